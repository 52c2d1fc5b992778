"""A sheet as its template is given it: rows of blocks, with every value worked out. Lengths are in mm."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from markupsafe import Markup

from pnp.products.sheets.clock import Segment

GAP = 5.0
PANEL_PADDING = 3.0


@dataclass(frozen=True)
class Value:
    """Text in its place. With a `name` it is a form field; text with markup has none, and is only printed."""

    name: str = ""
    html: Markup = field(default_factory=Markup)
    length: int = 0
    source: str = ""


@dataclass(frozen=True)
class Tick:
    name: str
    ticked: bool = False
    caption: str = ""
    segment: Segment | None = None


@dataclass(frozen=True)
class BlockItem:
    """One field, stat, die, track, zone, or cell of a table. Each kind of block uses the parts that it needs."""

    label: Markup = field(default_factory=Markup)
    value: Value = Value()
    hint: Markup = field(default_factory=Markup)
    icon: str = ""
    ticks: tuple[Tick, ...] = ()
    parts: tuple["BlockItem", ...] = ()
    look: str = ""
    x: float = 0
    y: float = 0
    width: float = 0


@dataclass(frozen=True)
class Block:
    """`width` is the room inside it. `lines` are rows of items, and `legend` explains marks or kinds of tie."""

    kind: str
    width: float
    title: Markup = field(default_factory=Markup)
    icon: str = ""
    hint: Markup = field(default_factory=Markup)
    secret: bool = False
    panel: bool = False
    grow: bool = False
    size: str = "normal"
    shape: str = "square"
    numbered: bool = False
    long: bool = False
    # A story, cut at its page breaks.
    parts: tuple[Markup, ...] = ()
    columns: tuple[BlockItem, ...] = ()
    lines: tuple[tuple[BlockItem, ...], ...] = ()
    legend: tuple[BlockItem, ...] = ()
    across: int = 1
    value: Value = Value()
    rule_count: int = 0
    height: float = 0
    card: tuple[float, float] = (0, 0)
    sides: int = 1
    picture: str = ""
    emblem: str = ""
    strips: tuple["Strip", ...] = ()


@dataclass(frozen=True)
class Strip:
    """Blocks that stand side by side, each with its outer width."""

    blocks: tuple[Block, ...]
    widths: tuple[float, ...]
    new_page: bool = False


@dataclass(frozen=True)
class SheetPage:
    width: float
    height: float
    margin: float
    band: bool
    footer: bool

    @property
    def foot(self) -> float:
        return max(self.margin, 16) if self.footer else self.margin

    @property
    def text_width(self) -> float:
        return self.width - 2 * self.margin

    @property
    def text_height(self) -> float:
        return self.height - self.margin - self.foot


@dataclass(frozen=True)
class Sheet:
    """`title` is the row's name, `name` the field that holds it, and `label` the product's name."""

    title: str
    label: str
    name: BlockItem | None
    heading: tuple[BlockItem, ...]
    portrait: str
    portrait_source: str
    emblem: str
    has_portrait: bool
    strips: tuple[Strip, ...]
    notes: str
    secret_label: str
    fillable: bool


def ticks_in(strips: Iterable[Strip], kinds: Collection[str] = ()) -> Iterator[str]:
    """Each run of boxes, dots or segments, as in `110`, where 1 is filled. With `kinds`, only in such blocks."""
    for block in (block for strip in strips for block in strip.blocks):
        yield from ticks_in(block.strips, kinds)
        items = [each for line in block.lines for item in line for each in (item, *item.parts) if each.ticks]
        if not kinds or block.kind in kinds:
            yield from ("".join(str(int(tick.ticked)) for tick in item.ticks) for item in items)
