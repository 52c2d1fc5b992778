"""Keys of an e-book."""

from pnp.game.schema.base import OneOrMore
from pnp.game.schema.products import ProductSpec


class Spec(ProductSpec):
    kind = "epub"
    made_from = "pages"
    page_keys = ("front", "pages")
    layouts = ("single",)
    printed = False

    front: OneOrMore[str] = ()
    """Markdown files for the pages before the contents, as in a book."""
    cover_art: str | None = None
    """A picture for the cover and the title page, in place of the theme's emblem."""
    isbn: str | None = None
    """The e-book's own ISBN, of 13 digits, if it has one."""

    def pictures(self) -> list[str]:
        return [self.cover_art] if self.cover_art else []
