"""A figure in the making: pieces, lines and words anywhere on an endless sheet, which is then cut round them."""

import math
import textwrap
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from unicodedata import east_asian_width

from pnp.files import digest
from pnp.game import colors
from pnp.press import writing
from pnp.press.collage import Collage, CollageFigure, Line, Pasted
from pnp.press.impose.outlines import Point, flattened
from pnp.press.scene.geometry import Rect
from pnp.press.scenes import Align, Color, Fill, Font, Item, SceneJob, Shape, Stroke, Text, area
from pnp.problems import error
from pnp.products.designs.spans import paragraphs
from pnp.products.figures.choosing import Shown
from pnp.render import cell_text
from pnp.render.edition import Edition
from pnp.render.helpers.context import Context
from pnp.render.labels import plainly_labelled

MAX_WORDS, MAX_HEIGHT = 300, 250.0
# In mm: a line, and a letter a little wider than most fonts' mean.
LINE, _LETTER = 3.25, 1.36
_MARGIN = 0.8
# What a piece adds to a pile, and the most that are drawn.
_STEP, _MOST_EDGES = 0.45, 4


class Label(NamedTuple):
    """A `tag` has a ground of its own, for it lies on a board."""

    text: str
    rect: Rect
    align: Align = "center"
    tag: bool = False
    size: float = 8.0


def text_size(text: str, widest: float) -> tuple[float, float]:
    """Room enough for it, in lines that are no wider than `widest`."""
    if len(text) > MAX_WORDS:
        raise error(f"a caption is over the limit of {MAX_WORDS} letters", hint="put the rest in the page")
    plain = cell_text.to_plain(cell_text.ICON.sub("MM", text))
    plain = "".join(each * (1 + (east_asian_width(each) == "W")) for each in plain)
    letter = _LETTER * (1 + 0.3 * sum(map(str.isupper, plain)) / max(len(plain), 1))
    room = max(1, math.floor(widest / letter))
    lines = [line for part in plain.split("\n") for line in textwrap.wrap(part, room, break_long_words=False)]
    return max(map(len, lines), default=0) * letter + 1.5, len(lines) * LINE + 0.4


def bounds(piece: Pasted) -> Rect:
    return Rect.around(flattened(piece.path(), 4))


@dataclass
class Draft:
    edition: Edition
    context: Context
    pieces: list[Pasted] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    # What the page's stamp follows.
    versions: list[object] = field(default_factory=list)

    @property
    def accent(self) -> str:
        return colors.readable(self.context.game.theme.accent, "#ffffff")

    def paste(self, shown: Shown, at: Point, scale: float, angle: float = 0, stack: int = 1) -> Pasted:
        top = Pasted(shown.job, shown.outline, at, scale, angle)
        for depth in range(min(stack - 1, _MOST_EDGES), 0, -1):
            self.pieces.append(top._replace(job=None, at=(at[0] + depth * _STEP, at[1] + depth * _STEP)))
        self.pieces.append(top)
        self.versions.append(shown.version)
        return top

    def caption(self, text: str, middle: float, top: float, widest: float, tag: bool = False) -> None:
        if text:
            width, height = text_size(text, widest)
            self.labels.append(Label(text, Rect(middle - width / 2, top, width, height), tag=tag))

    @property
    def extent(self) -> Rect:
        rects = [*map(bounds, self.pieces), *(each.rect for each in self.labels)]
        points = [point for each in rects for point in ((each.left, each.top), (each.right, each.bottom))]
        points += [(x + side, y + side) for line in self.lines for x, y in line.points for side in (-0.6, 0.6)]
        return Rect.around(points).inset(-_MARGIN, -_MARGIN, -_MARGIN, -_MARGIN)

    def finished(self, description: str, caption: str) -> str:
        """As Markdown."""
        whole, theme = self.extent, self.context.game.theme
        if whole.height > MAX_HEIGHT:
            raise error(f"this picture would be {whole.height:.0f} mm tall", hint="give it a smaller `mm`")

        def moved(point: Point) -> Point:
            return round(point[0] - whole.left, 3), round(point[1] - whole.top, 3)

        pieces = tuple(each._replace(at=moved(each.at)) for each in self.pieces)
        lines = tuple(each._replace(points=tuple(map(moved, each.points))) for each in self.lines)
        items = tuple(self._item(each, moved((each.rect.left, each.rect.top))) for each in self.labels)
        width, height = round(whole.width, 2), round(whole.height, 2)
        style = self.edition.once("design style", lambda: replace(self.edition.style(None), sheets=()))
        html = " ".join(cell_text.to_html(each.text, self.context.report) for each in self.labels)
        words = SceneJob(style, html, width, height, 0, 0, items=items) if items else None
        figure = CollageFigure.of(Collage(width, height, pieces, lines, words, not theme.low_ink))
        # A stamp digests this much of the figure's name, and not the rest, which follows the ink and pnp's own look.
        path = self.context.figure(figure, f"pieces-{digest(repr(self.versions).encode())[:12]}")
        alt, title = (cell_text.escape_markdown(" ".join(each.split())) for each in (description, caption))
        title = f' "{title.replace(chr(34), "&quot;")}"' if title else ""
        return f"![{alt}]({path}{title})"

    def _item(self, label: Label, at: Point) -> Item:
        game = self.context.game
        words = paragraphs(cell_text.to_html(plainly_labelled(label.text)), writing.is_rtl_language(game.spec.language))
        font, ink = Font(game.theme.label_font), Color(game.theme.ink)
        text = Text(words, font, label.size, ink, label.align, "middle", 1.12)
        item = Item("", area(*at, label.rect.width, label.rect.height), text)
        if not label.tag:
            return item
        return item._replace(
            shape=Shape("rounded", 1), fill=Fill((Color("#ffffff"),)), border=Stroke(Color(self.accent), 0.15)
        )
