"""The small print round a sheet of cards: what it is, how to print it, and a bar to check the scale by."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from reportlab.pdfgen.canvas import Canvas

from pnp.press.impose.marks import Edges
from pnp.press.impose.outlines import Point
from pnp.press.impose.titles import Titles
from pnp.press.impose.words import Words
from pnp.press.pdf.pen import Style, can_print, font, shortened, text_width
from pnp.press.sizes import POINTS_PER_MM, Size, paper_name
from pnp.words.phrases import filled

Edge = Literal["top", "bottom", "left", "right"]

_TYPE = 7 / POINTS_PER_MM
_HEIGHT = 2.7
_BASELINE = 0.65
_GREY = 0.2
# With this much room, a line clears both the cut marks and the edge that printers cannot reach.
_AMPLE_ROOM = 12.5
_LEAST_ROOM = 6.0
_END_MARGIN = 10.0
_BAR_AND_SPACE = 54.0


@dataclass(frozen=True)
class Band:
    """A line of type along one edge of the page, `inset` mm in from it."""

    page: Size
    edge: Edge
    inset: float

    @property
    def length(self) -> float:
        return (self.page.width if self.edge in ("top", "bottom") else self.page.height) - 2 * _END_MARGIN


@dataclass(frozen=True)
class Legend:
    """The bands that there is room for, and the part of the page that they leave to the marks."""

    heading: Band | None
    scale: Band | None
    clear: Edges


def legend_for(page: Size, ink: Edges) -> Legend:
    """Above and below the cards if there is room, or else in whichever margins are wider."""
    rooms: dict[Edge, float] = {
        "top": ink.top,
        "bottom": page.height - ink.bottom,
        "left": ink.left,
        "right": page.width - ink.right,
    }
    level = rooms["top"] + rooms["bottom"] >= min(2 * _AMPLE_ROOM, rooms["left"] + rooms["right"]) - 1e-6
    edges: tuple[Edge, Edge] = ("top", "bottom") if level else ("left", "right")
    heading, scale = (
        Band(page, edge, min(max(rooms[edge] - 6.35, 1.5), 8.0)) if rooms[edge] >= _LEAST_ROOM else None
        for edge in edges
    )
    taken = dict.fromkeys(rooms, 0.0) | {band.edge: band.inset + _HEIGHT + 0.3 for band in (heading, scale) if band}
    clear = Edges(taken["left"], taken["top"], page.width - taken["right"], page.height - taken["bottom"])
    return Legend(heading, scale, clear)


def draw_legend(
    canvas: Canvas,
    titles: Titles,
    page: Size,
    ink: Edges,
    label: str,
    number: tuple[int, int],
    words: Words,
    note: str = "",
) -> Edges:
    """All of it, for page `number[0]` of `number[1]`, printed on one side. Gives what is left for the marks."""
    legend, numbered = legend_for(page, ink), filled(words.page, {"number": number[0], "total": number[1]})
    if legend.heading:
        advice = filled(words.advice, {"paper": paper_name(page)})
        draw_advice(canvas, titles, legend.heading, advice, label, numbered)
        draw_number(canvas, titles, legend.heading, numbered)
    if legend.scale:
        draw_scale(canvas, titles, legend.scale, note or words.scale)
    return legend.clear


def write(
    canvas: Canvas, text: str, at: Point, size: float, *, turn: int = 0, centred: bool = True, style: Style = "Regular"
) -> None:
    """One line, on a canvas that is `in_millimetres`. `turn` is clockwise."""
    with writing_at(canvas, at, turn):
        canvas.setFont(font(style), size)
        (canvas.drawCentredString if centred else canvas.drawString)(0, 0, text)


@contextmanager
def writing_at(canvas: Canvas, at: Point, turn: int = 0) -> Iterator[None]:
    """Within the block, the origin of a canvas that is `in_millimetres` starts an upright line of type."""
    canvas.saveState()
    canvas.translate(*at)
    canvas.rotate(turn)
    canvas.scale(1, -1)
    canvas.setFillGray(_GREY)
    yield
    canvas.restoreState()


def draw_advice(canvas: Canvas, titles: Titles, band: Band, advice: str, label: str, longest_number: str) -> None:
    """The label, then how to print. The far end is left for the page's number."""
    room = band.length - titles.width(longest_number, _TYPE) - 4
    with _along(canvas, band):
        canvas.translate(0, _BASELINE)
        if can_print(advice):
            advice = shortened(advice, _TYPE, room)
        elif titles.width(advice, _TYPE) > room:
            titles.draw(canvas, advice, _TYPE, room)
            return
        end = titles.draw(canvas, label, _TYPE, room - titles.width(f"  ·  {advice}", _TYPE))
        titles.write(canvas, end, 0, f"  ·  {advice}" if end else advice, _TYPE)


def draw_number(canvas: Canvas, titles: Titles, band: Band, number: str) -> None:
    with _along(canvas, band):
        titles.write(canvas, band.length - titles.width(number, _TYPE), _BASELINE, number, _TYPE)


def draw_scale(canvas: Canvas, titles: Titles, band: Band, note: str) -> None:
    """Two measuring bars, since a ruler may have either unit, and a note if it fits."""
    with _along(canvas, band):
        at = _draw_bar(canvas, 0, 10, 5, "50 mm")
        if at + _BAR_AND_SPACE + 6 <= band.length:
            at = _draw_bar(canvas, at, 12.7, 4, "2 in")
        if at <= (start := band.length - titles.width(note, _TYPE)):
            titles.write(canvas, start, _BASELINE, note, _TYPE)


def _draw_bar(canvas: Canvas, start: float, step: float, steps: int, name: str) -> float:
    end = start + step * steps
    canvas.setLineWidth(0.15)
    ticks = [(start + n * step, 0.5, start + n * step, 1.5 if 0 < n < steps else 2.4) for n in range(steps + 1)]
    canvas.lines([(start, 0.5, end, 0.5), *ticks])
    canvas.drawString(end + 1.2, _BASELINE, name)
    return end + 1.2 + text_width(name, _TYPE) + 4


@contextmanager
def _along(canvas: Canvas, band: Band) -> Iterator[None]:
    """Draw in mm from the start of the band. Both side bands read upward, so one turn of the sheet shows both."""
    page = band.page
    x, y = {
        "top": (_END_MARGIN, page.height - band.inset - _HEIGHT),
        "bottom": (_END_MARGIN, band.inset),
        "left": (band.inset + _HEIGHT, _END_MARGIN),
        "right": (page.width - band.inset, _END_MARGIN),
    }[band.edge]
    cos, sin = (POINTS_PER_MM, 0.0) if band.edge in ("top", "bottom") else (0.0, POINTS_PER_MM)
    canvas.saveState()
    canvas.transform(cos, sin, -sin, cos, x * POINTS_PER_MM, y * POINTS_PER_MM)
    canvas.setFont(font(), _TYPE)
    canvas.setFillGray(_GREY)
    canvas.setStrokeGray(_GREY)
    yield
    canvas.restoreState()
