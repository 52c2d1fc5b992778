"""The `products` section: the keys that every kind of product has. A kind's own are in its package."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from pydantic import Field, PlainValidator

from pnp.game.kinds import KINDS, STATED, implied_kind, module_of
from pnp.game.schema.base import OneOrMore, Section

if TYPE_CHECKING:
    Stated = str
else:
    Stated = Literal[STATED]


@dataclass(frozen=True)
class RowLooks:
    """How a deck shows each type of row, so that a reference page can do the same."""

    title: str | None
    icon: str | None
    icons: dict[str, str]
    colors: dict[str, str]


@dataclass(frozen=True)
class TypedPart:
    """Words and a picture that game.yaml gives to the rows for which `when` holds, or to a blank copy."""

    path: tuple[str | int, ...]
    when: str | None
    on_blank: bool
    words: tuple[str, ...]
    picture: str | None
    parts: tuple["TypedPart", ...]


class ProductSpec(Section):
    kind: ClassVar[str]
    layouts: ClassVar[tuple[str, ...]] = ("single", "duplex")
    # The key that says what it is made from, and whether it can do without.
    made_from: ClassVar[Literal["each", "pages"] | None] = None
    stands_alone: ClassVar[bool] = False
    # The keys that name Markdown files, in the order of reading.
    page_keys: ClassVar[tuple[str, ...]] = ("pages",)
    # Whether it is a PDF, made once for each paper.
    printed: ClassVar[bool] = True

    each: str | None = None
    """The table whose rows become cards or sheets."""
    pages: OneOrMore[str] = ()
    """Markdown files, or patterns such as `rules/*.md`."""
    as_: Stated = Field("pdf", alias="as")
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
    def printed_once(self) -> bool:
        """Whether the playtest kit has it in one printing, and not on both papers in both inks."""
        return False

    def templates(self) -> list[str]:
        """The templates that its keys name."""
        return [self.template] if self.template else []

    def page_patterns(self) -> tuple[str, ...]:
        """All the Markdown files that its keys name."""
        return tuple(pattern for key in self.page_keys for pattern in getattr(self, key))

    def pictures(self) -> list[str]:
        """The files that its keys may name as pictures."""
        return []

    def sealed_by(self) -> tuple[str, ...] | None:
        """For pieces that are handed out shut: the headers of the column that shows outside."""
        return None

    def commonplaces(self) -> tuple[str, ...]:
        """The columns whose words are no secret by themselves, such as a letter's date."""
        return ()

    def typed_parts(self) -> tuple[TypedPart, ...]:
        return ()

    def row_looks(self) -> RowLooks | None:
        return None


def spec_of(kind: str) -> type[ProductSpec]:
    spec: type[ProductSpec] = module_of(kind, "schema").Spec
    return spec


def kinds_with(key: str) -> list[str]:
    return [kind for kind in KINDS if key in spec_of(kind).model_fields]


def _by_kind(typed: object) -> ProductSpec:
    return spec_of(implied_kind(typed if isinstance(typed, dict) else {})).model_validate(typed)


Product = Annotated[ProductSpec, PlainValidator(_by_kind)]
