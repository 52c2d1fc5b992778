"""The keys that any box may have. A kind of box may add its own."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from pnp.press.scene import shapes
from pnp.products.designs import literals
from pnp.tables.model import Cell

# The keys whose values are printed, and so translated.
WORDED = ("text", "label", "caption")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True, eq=False)
class Key(Generic[T_co]):
    """A `source` is a column, a formula or live text. An `inherited` key passes from a group to its boxes."""

    name: str
    parse: Callable[[Cell], T_co]
    about: str
    choices: tuple[str, ...] = ()
    source: bool = False
    inherited: bool = False


def choice_key(name: str, about: str, *choices: str, inherited: bool = False, **also: str) -> Key[str]:
    return Key(name, literals.choice(choices, also), about, choices, inherited=inherited)


def source_key(name: str, about: str) -> Key[str]:
    return Key(name, literals.word, about, source=True)


AT = Key("at", literals.area, "Left, top, width and height, from the top left corner of the cut or of its group.")
WHEN = source_key("when", "The box is drawn only if this holds. Blank, 0 and `no` do not.")
SHAPE = choice_key(
    "shape",
    "`panel` and `medallion` follow the theme, and `piece` is the outline of the piece itself.",
    *shapes.KINDS, "panel", "medallion", "piece",
    rect="rectangle", square="rectangle", hearts="heart", diamonds="diamond", clubs="club", spades="spade",
    hex="polygon", hexagon="polygon", oval="round",
)  # fmt: skip
RADIUS = Key("radius", literals.distance, "The size of a rounded or shaped corner: 2 mm unless given.")
CORNERS = Key("corners", literals.whole(3, 60), "How many a polygon has (6), or a star (5).")
INNER = Key("inner", literals.share, "How far out a star's inner corners are: 45% unless given.")
POINTS = Key("points", literals.points, "A polygon of your own, as pairs of per cent across and down the box.")
FILL = Key("fill", literals.blends, "A colour, or a list of colours for a gradient.")
GRADIENT = Key("gradient", literals.direction, "`down`, `up`, `left`, `right`, `diagonal`, `radial`, or degrees.")
PATTERN = choice_key("pattern", "A pattern over the fill.", *shapes.PATTERNS, "theme", "plain", none="plain")
PATTERN_COLOR = Key("pattern_color", literals.blend, "The pattern's colour: a shade off the fill unless given.")
BORDER = Key(
    "border", literals.line, "A width, a colour and perhaps `dashed`, as in `0.4 trim`. It lies inside the box."
)
OPACITY = Key("opacity", literals.share, "From 0% to 100%.")
ROTATE = Key("rotate", literals.number(-360, 360, "deg", "°"), "Degrees clockwise, about the middle of the box.")
PADDING = Key("padding", literals.padding, "Room inside the edge: one length, [down, across], or four from the top.")
MIRROR = choice_key(
    "mirror",
    "Draw it again: `yes` upside down in the opposite corner, or upright `across`, `down` or in all `corners`.",
    "yes", "no", "across", "down", "corners",
    true="yes", false="no",
)  # fmt: skip
LOW_INK = choice_key("low_ink", "`keep` its fill in low ink, or `hide` the box there.", "auto", "keep", "hide")
UNDER = Key("under", literals.word, "With `extends`: the box that this one is drawn just before.")
ALIGN = choice_key(
    "align",
    "Across the box. `start` is the left, or the right for text that runs right to left.",
    "start", "left", "center", "right", "end",
    inherited=True, middle="center",
)  # fmt: skip
VALIGN = choice_key("valign", "From top to bottom.", "top", "middle", "bottom", center="middle")
FONT = Key("font", literals.word, "The theme's `title`, `text` or `label` font, or a family's name.", inherited=True)
SIZE = Key("size", literals.number(4, 1000, "pt"), "In points: 9 unless given. It shrinks to fit.", inherited=True)
COLOR = Key("color", literals.blend, "Of text, or of a one-colour icon or picture.", inherited=True)
BOLD = Key("bold", literals.yes, "The `title` font is bold unless this is `no`.", inherited=True)
ITALIC = Key("italic", literals.yes, "Set the text in italics.", inherited=True)
CAPITALS = Key("capitals", literals.yes, "Set the text in capitals.", inherited=True)
TRACKING = Key(
    "tracking", literals.number(-10, 100, "%"), "Space between letters, in per cent of the size.", inherited=True
)
LEADING = Key(
    "leading",
    literals.number(0.7, 4),
    "From line to line, as a multiple of the size: 1.2. A typed line break adds 0.3 to it.",
    inherited=True,
)
OUTLINE = Key(
    "outline", literals.line, "A line round letters or an icon, for words over art: `0.3 dark`.", inherited=True
)
KEYWORDS = choice_key(
    "keywords",
    "How [keywords](cards.md#keywords) are set. Rules text has `reminders`; a title, type, flavour or label, `plain`.",
    "reminders", "bold", "plain",
    inherited=True, yes="reminders", no="plain",
)  # fmt: skip
CONTINUES = Key(
    "continues", literals.yes, "This text or group runs on to further cards, and takes text that fits nowhere else."
)
WIDTH = Key("width", literals.extent, "In a stack, in place of `at`.")
HEIGHT = Key("height", literals.extent, "In a stack, in place of `at`. Text is otherwise as tall as it needs.")
GROW = Key("grow", literals.yes, "In a stack, take the room that is left over.")
GAP = Key("gap", literals.distance, "Between the boxes of a stack (1 mm), or between pips (0.5 mm).")
REPEAT = Key(
    "repeat",
    literals.entries,
    "A number of times to draw the box as a pip, or a list with a pip for each `item`.",
    source=True,
)
ARRANGE = choice_key("arrange", "`cards` sets up to ten pips as on a playing card.", "line", "cards")
PIP = Key("pip", literals.distance, "The largest that a pip may be.")

COMMON: tuple[Key[object], ...] = (
    AT, WHEN, SHAPE, RADIUS, CORNERS, INNER, POINTS, FILL, GRADIENT, PATTERN, PATTERN_COLOR, BORDER, OPACITY, ROTATE,
    PADDING, ALIGN, VALIGN, FONT, SIZE, COLOR, BOLD, ITALIC, CAPITALS, TRACKING, LEADING, OUTLINE, CONTINUES, REPEAT,
    ARRANGE, PIP, GAP, WIDTH, HEIGHT, GROW, KEYWORDS, MIRROR, LOW_INK, UNDER,
)  # fmt: skip

OF_A_DESIGN = {
    "extends": "Another design, whose boxes come first. Boxes of the same name are merged.",
    "about": "A line that says what the design is for.",
    "size": "The size that it was drawn for. On any other, its lengths and type are scaled to fit.",
    "orientation": "`portrait` or `landscape`. On a card that lies the other way, the design is turned.",
    "public": "`yes` for a piece that everyone sees, such as a badge. Secret columns are then blank on it.",
    "stamp": "`no` leaves the stamp off. Otherwise, if no box shows it, it is printed small wherever there is room.",
    "columns": "Names for columns, each with the headers that may hold it. It is blank if the table has none of them.",
    "values": "Named colours, live values and lookups, for any box to use.",
    "boxes": "The boxes by name, drawn in this order.",
}
