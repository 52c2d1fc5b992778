"""Keys of a product that is made from Markdown pages."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, PositiveInt

from pnp.game.schema.base import OneOrMore
from pnp.game.schema.products import ProductSpec

_ANY_CASE = BeforeValidator(lambda name: name.lower() if isinstance(name, str) else name)


class Spec(ProductSpec):
    kind = "pages"
    layouts = ("single", "duplex", "booklet", "zine")
    made_from = "pages"
    page_keys = ("front", "pages")

    fit: PositiveInt | None = None
    """The most pages that the PDF may have. Type grows or shrinks to fill them, but never goes under 9 pt."""
    columns: int | None = Field(None, ge=1, le=4)
    """Columns of text. By default two, or one on a small page."""
    type_size: float | None = Field(None, ge=6, le=36)
    """The size of body text, in points."""
    page_size: str | None = None
    """A page that is not the size of the paper, such as `a5`, `half-letter` or `6x9in`."""
    cover: bool | None = None
    """Start with a cover. By default booklets, zines and long books do."""
    cover_art: str | None = None
    """A picture for the cover, in place of the theme's emblem."""
    contents: bool | None = None
    """List the headings with their page numbers. By default long books do."""
    new_page: bool | None = None
    """Start a page at each top heading. By default books with long chapters do."""
    band: bool | None = None
    """Put the title band on the first page. By default it is there unless there is a cover."""
    book: bool | None = None
    """Facing pages, front matter and chapters that open on the right. `printer` and `front` imply it."""
    front: OneOrMore[str] = ()
    """Markdown files for the pages before a book's contents, such as a dedication."""
    printer: Annotated[Literal["lulu", "kdp", "drivethru"], _ANY_CASE] | None = None
    """Also make the interior and the wraparound cover that this service asks for."""
    stock: Annotated[Literal["white", "cream", "premium"], _ANY_CASE] = "white"
    """The paper of a book from `kdp`, on which its spine depends."""
    spine: str | None = None
    """The width of the spine, such as `0.31in`, in place of the one that pnp works out."""
    blurb: str = ""
    """The words on the back of a book's cover."""
    cover_design: str = "cover"
    """The design that draws a book's cover."""

    @property
    def is_book(self) -> bool:
        return bool(self.book or self.printer or self.front)

    @property
    def printed_once(self) -> bool:
        return self.is_book

    def pictures(self) -> list[str]:
        return [self.cover_art] if self.cover_art else []
