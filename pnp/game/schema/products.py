"""The `products` section."""

from typing import Literal

from pydantic import Field

from pnp.game.schema.base import OneOrMore
from pnp.game.schema.cards import CardOptions
from pnp.game.schema.pages import PageOptions
from pnp.game.schema.publishing import PublishingOptions
from pnp.game.schema.sheets import SheetOptions

Kind = Literal["cards", "sheets", "pages", "markdown", "site"]


class ProductSpec(CardOptions, SheetOptions, PageOptions, PublishingOptions):
    each: str | None = None
    """The table whose rows become cards or sheets."""
    pages: OneOrMore[str] = ()
    """Markdown files, or patterns such as `rules/*.md`."""
    as_: Literal["pdf", "cards", "sheets", "markdown", "site"] = Field("pdf", alias="as")
    """What to make. Pages give a PDF, and rows give cards unless the template is `sheet`."""
    title: str | None = None
    """The product's name in print. By default, its key."""
    audience: Literal["public", "gm"] | None = None
    """Who may read it. Pages are public; rows are for the GM if their table has secrets."""
    where: str | None = None
    """A formula that picks the rows."""
    hide: OneOrMore[str] = ()
    """Columns that the default templates leave out."""
    template: str | None = None
    """A bundled template, or one in the game's `templates` folder."""
    style: OneOrMore[str] = ()
    """Stylesheets to add for this product alone."""
    layout: Literal["single", "duplex", "gutterfold", "booklet", "zine"] = "single"
    """How it is arranged on the paper. Booklet and zine are for pages; duplex and gutterfold give cards backs."""
    orientation: Literal["portrait", "landscape"] | None = None
    """Landscape turns a card or a page sideways."""
    margin: str | None = None
    """The edge of the paper that stays clear."""

    @property
    def kind(self) -> Kind:
        if self.as_ != "pdf":
            return self.as_
        if self.pages:
            return "pages"
        return "sheets" if "sheet" in (self.template or "") else "cards"
