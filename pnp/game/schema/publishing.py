"""Keys of a product that is published as Markdown or as a site."""

from pnp.game.schema.base import Section


class PublishingOptions(Section):
    reference: tuple[str, ...] | None = None
    """The tables that get a reference page. By default, all that have public rows."""
