"""The SRD as a static site in the game's theme."""

from pnp.publish.site.files import plan

__all__ = ["plan"]
