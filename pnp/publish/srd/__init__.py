"""The SRD as portable Markdown."""

from pnp.publish.srd.files import plan

__all__ = ["plan"]
