"""Keys of a product that is made from Markdown pages."""

from pydantic import PositiveInt

from pnp.game.schema.base import Section


class PageOptions(Section):
    fit: PositiveInt | None = None
    """The most pages that the PDF may have."""
