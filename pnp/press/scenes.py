"""What a face is made of, once its values are worked out. Lengths are mm, type sizes are points, and y runs down."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pnp.press.jobs import CardJob

Align = Literal["start", "left", "center", "right", "end"]
VerticalAlign = Literal["top", "middle", "bottom"]
Point = tuple[float, float]


class Length(NamedTuple):
    """So many mm, and a share of whatever holds the box."""

    mm: float = 0.0
    share: float = 0.0

    def of(self, whole: float) -> float:
        return self.mm + self.share * whole


Area = tuple[Length, Length, Length, Length]
WHOLE: Area = (Length(), Length(), Length(0, 1), Length(0, 1))


def area(left: float, top: float, width: float, height: float) -> Area:
    return (Length(left), Length(top), Length(width), Length(height))


class Color(NamedTuple):
    code: str
    alpha: float = 1.0


class Fill(NamedTuple):
    """One colour, or a gradient through several. `angle` is clockwise from running right; None is from the middle."""

    colors: tuple[Color, ...]
    angle: float | None = 90.0


class Stroke(NamedTuple):
    color: Color
    width: float
    dashed: bool = False


class Shape(NamedTuple):
    """`kind` is one of `shapes.KINDS`. With `points`, as shares of the box, it is the polygon through them."""

    kind: str = "rectangle"
    radius: float = 0.0
    corners: int = 0
    inner: float = 0.0
    points: tuple[Point, ...] = ()


class Pattern(NamedTuple):
    kind: str
    color: Color
    step: float


class Span(NamedTuple):
    """A stretch of text in one style, or a `picture` as high as the letters. What is `optional` yields to the rest.

    `box` is the one that it came from, if it had to move to another.
    """

    text: str
    bold: bool = False
    italic: bool = False
    icon: bool = False
    picture: str = ""
    optional: bool = False
    box: str = ""


class Paragraph(NamedTuple):
    spans: tuple[Span, ...]
    rtl: bool = False

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


class Font(NamedTuple):
    """`tracking` is the extra space between letters, in em."""

    family: str
    bold: bool = False
    italic: bool = False
    tracking: float = 0.0


class Text(NamedTuple):
    """With no `valign` it starts at the top, or in the middle of a box that has room for only one line."""

    paragraphs: tuple[Paragraph, ...]
    font: Font
    size: float
    color: Color
    align: Align = "start"
    valign: VerticalAlign | None = None
    leading: float = 1.2
    outline: Stroke | None = None


class Picture(NamedTuple):
    """`focus` is the share of what is cropped that comes off the left and the top.

    Art that is all black or all white takes the `tint`, and with `recolours` so does art of any one colour.
    """

    url: str
    fit: Literal["cover", "whole", "stretch"] = "cover"
    focus: Point = (0.5, 0.5)
    tint: Color | None = None
    recolours: bool = False


class Icon(NamedTuple):
    """One character, as large as its box allows."""

    span: Span
    color: Color
    outline: Stroke | None = None
    font: Font = Font("Source Sans 3")


class Group(NamedTuple):
    """Items that have an `at` are placed within the group, and the others are stacked."""

    items: tuple["Item", ...]
    across: bool = False
    gap: float = 0.0
    align: Align = "start"
    valign: VerticalAlign = "top"
    clip: bool = False
    rtl: bool = False


class Pips(NamedTuple):
    """Items in equal squares, as large as will stay in the box and at most `largest`."""

    items: tuple["Item", ...]
    arrange: Literal["line", "cards"] = "line"
    gap: float = 0.5
    align: Align = "start"
    valign: VerticalAlign = "top"
    largest: float = 0.0
    rtl: bool = False


class Item(NamedTuple):
    """A box. In a stack it has no `at`, and may have a `width` or `height`, or `grow` to take the spare room.

    `padding` is top, right, bottom and left. Text that fits nowhere else moves to the item that `continues`.
    """

    name: str
    at: Area | None = WHOLE
    content: Text | Picture | Icon | Group | Pips | None = None
    shape: Shape = Shape()
    fill: Fill | None = None
    border: Stroke | None = None
    pattern: Pattern | None = None
    padding: tuple[float, float, float, float] = (0, 0, 0, 0)
    opacity: float = 1.0
    rotate: float = 0.0
    width: Length | None = None
    height: Length | None = None
    grow: bool = False
    continues: bool = False
    # What a rulebook may call it, if it is a space of a board.
    spaces: tuple[str, ...] = ()


def walk(item: Item) -> Iterator[Item]:
    yield item
    if isinstance(item.content, Group | Pips):
        for each in item.content.items:
            yield from walk(each)


@dataclass(frozen=True)
class SceneJob(CardJob):
    """A face drawn from `items`. Its `html` is not laid out: it lists the words, icons and pictures that are shown.

    `imprint` is small print that has no box, and goes wherever there is room.
    """

    items: tuple[Item, ...] = ()
    outline: Shape = Shape()  # noqa: RUF009
    imprint: Text | None = None
