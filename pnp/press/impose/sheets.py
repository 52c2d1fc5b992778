"""Cards on sheets: each face is stored once, as vectors, and placed wherever a copy of it goes."""

import io
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import pikepdf
from reportlab.pdfgen.canvas import Canvas

from pnp.press.impose.grid import CardSlot, Imposition, SheetGrid, grid_for
from pnp.press.impose.legend import Legend, draw_advice, draw_number, draw_scale, legend_for
from pnp.press.impose.marks import CLEARANCE, TICK, Edges, draw_creases, draw_cut_marks, draw_fold, in_millimetres
from pnp.press.impose.outlines import Segment, rectangle
from pnp.press.impose.panels import plain_face
from pnp.press.impose.placing import Placement, place
from pnp.press.impose.titles import Titles
from pnp.press.impose.words import how_to_fold, sheet_words
from pnp.press.pdf.finish import ask_for_sides
from pnp.press.pdf.pen import new_canvas
from pnp.press.pieces import Face
from pnp.press.sizes import paper_name
from pnp.problems import error
from pnp.words import ENGLISH, speaking
from pnp.words.phrases import filled

Card = tuple[Face, Face | None]
_Side = Literal["fronts", "backs"]


@dataclass(frozen=True)
class _Page:
    side: _Side
    cards: Sequence[Card]


def impose(
    cards: Sequence[Card],
    imposition: Imposition,
    blobs: Mapping[str, bytes],
    *,
    label: str = "",
    titles: Titles | None = None,
) -> pikepdf.Pdf:
    """Sheets for `cards`, which holds a front and a back for each copy. `label` names the deck in the margin."""
    grid = grid_for(imposition)
    if not cards:
        raise error("there are no cards to print", hint="give at least one card a quantity above 0")
    # Fronts and backs alternate even where a sheet has no backs, or every later sheet would be out of step.
    sides: tuple[_Side, ...] = ("fronts", "backs") if imposition.layout == "duplex" else ("fronts",)
    starts = range(0, len(cards), grid.per_sheet)
    pages = [_Page(side, cards[start : start + grid.per_sheet]) for start in starts for side in sides]

    titles = titles or Titles()
    pdf = pikepdf.open(_marked_pages(pages, grid, _legible(imposition, titles), label, titles))
    embedder = titles.put_in(pdf, blobs)
    for page, sheet in zip(pages, pdf.pages, strict=True):
        placements = _folded(page, grid, imposition) if imposition.fold else _flat(page, grid, imposition)
        place(sheet, grid.page, placements, embedder)
    embedder.finish()
    ask_for_sides(pdf, imposition.flip if imposition.layout == "duplex" else "one")
    return pdf


def _legible(imposition: Imposition, titles: Titles) -> Imposition:
    """English is better than advice with letters missing."""
    fold = imposition.fold
    if titles.can_set("".join((*imposition.words, fold.advice if fold else ""))):
        return imposition
    with speaking(ENGLISH):
        return replace(imposition, words=sheet_words(), fold=fold and replace(fold, advice=how_to_fold(fold.kind)))


def _faces(page: _Page, grid: SheetGrid) -> list[Face | None]:
    fronts: list[Face | None] = [front for front, _ in page.cards]
    backs = [back for _, back in page.cards]
    return fronts + backs if grid.fold else backs if page.side == "backs" else fronts


def _slots(page: _Page, grid: SheetGrid) -> tuple[CardSlot, ...]:
    fronts, backs = grid.fronts[: len(page.cards)], grid.backs[: len(page.cards)]
    return fronts + backs if grid.fold else backs if page.side == "backs" else fronts


def _flat(page: _Page, grid: SheetGrid, imposition: Imposition) -> Iterator[Placement]:
    for face, slot in zip(_faces(page, grid), _slots(page, grid), strict=True):
        if face is not None:
            yield Placement(face, slot.x, slot.y, imposition.cut(slot, imposition.bleed), 180 * slot.turned)


def _folded(page: _Page, grid: SheetGrid, imposition: Imposition) -> Iterator[Placement]:
    """Only the outer edges of a net bleed."""
    assert imposition.fold is not None
    flat, bleed = imposition.flat, imposition.bleed
    for (front, back), slot in zip(page.cards, grid.fronts, strict=False):
        for panel in imposition.net.panels:
            face = {"front": front, "back": back or front}.get(panel.role) or plain_face(panel, imposition.fold, bleed)
            width, height = panel.size.width, panel.size.height
            spare = (panel.x, panel.y, flat.width - panel.x - width, flat.height - panel.y - height)
            left, top, right, bottom = (bleed * (each < 0.01) for each in spare)
            x, y = slot.x + panel.x, slot.y + panel.y
            clip = rectangle(x - left, y - top, left + width + right, top + height + bottom)
            yield Placement(face, x, y, clip, panel.turn)


def _marked_pages(
    pages: list[_Page], grid: SheetGrid, imposition: Imposition, label: str, titles: Titles
) -> io.BytesIO:
    """Every page, with all but its cards. Pages with as many cards on the same side share one drawing."""
    target = io.BytesIO()
    canvas = new_canvas(target, grid.page)
    legends = {side: _legend(side, grid, imposition) for side in {page.side for page in pages}}
    longest_number = _number(len(pages), len(pages), "fronts", imposition)
    for name, page in {_drawing_name(page): page for page in pages}.items():
        canvas.beginForm(name)
        legend = legends[page.side]
        _draw_marks(canvas, page, grid, imposition, legend.clear)
        if legend.heading:
            draw_advice(canvas, titles, legend.heading, _advice(imposition), label, longest_number)
        if legend.scale:
            draw_scale(canvas, titles, legend.scale, _note(page.side, imposition))
        canvas.endForm()
    for number, page in enumerate(pages, 1):
        canvas.doForm(_drawing_name(page))
        if heading := legends[page.side].heading:
            draw_number(canvas, titles, heading, _number(number, len(pages), page.side, imposition))
        canvas.showPage()
    titles.save(canvas)
    return target


def _drawing_name(page: _Page) -> str:
    return f"{page.side}{len(page.cards)}"


def _legend(side: _Side, grid: SheetGrid, imposition: Imposition) -> Legend:
    slots = grid.fronts + grid.backs if grid.fold else grid.backs if side == "backs" else grid.fronts
    card, bleed = imposition.flat, imposition.bleed
    xs, ys = [slot.x for slot in slots], [slot.y for slot in slots]
    ink = Edges(min(xs) - bleed, min(ys) - bleed, max(xs) + card.width + bleed, max(ys) + card.height + bleed)
    return legend_for(grid.page, ink)


def _draw_marks(canvas: Canvas, page: _Page, grid: SheetGrid, imposition: Imposition, within: Edges) -> None:
    with in_millimetres(canvas, grid.page):
        draw_cut_marks(canvas, _slots(page, grid), imposition, within, on_backs=page.side == "backs")
        if imposition.fold:
            draw_creases(canvas, _creases(_slots(page, grid), imposition, within))
        if grid.fold == "vertical":
            draw_fold(canvas, grid.fold, grid.page.width / 2, (within.top, within.bottom))
        elif grid.fold == "horizontal":
            draw_fold(canvas, grid.fold, grid.page.height / 2, (within.left, within.right))


def _creases(slots: Sequence[CardSlot], imposition: Imposition, within: Edges) -> list[Segment]:
    """One line through all the pieces that share a fold, and on into the margins, where a ruler can find it."""
    lines: dict[tuple[int, float], list[float]] = {}
    for slot in slots:
        for (ax, ay), (bx, by) in imposition.net.folds:
            if ay == by:
                lines.setdefault((0, round(slot.y + ay, 4)), []).extend((slot.x + ax, slot.x + bx))
            else:
                lines.setdefault((1, round(slot.x + ax, 4)), []).extend((slot.y + ay, slot.y + by))
    reach, creases = imposition.bleed + CLEARANCE + TICK, list[Segment]()
    for (upright, at), along in lines.items():
        low, high = (within.top, within.bottom) if upright else (within.left, within.right)
        start, end = max(min(along) - reach, low), min(max(along) + reach, high)
        creases.append(((at, start), (at, end)) if upright else ((start, at), (end, at)))
    return creases


def _advice(imposition: Imposition) -> str:
    words = imposition.words
    advice = words.blank_back if imposition.bound else words.one_side
    if imposition.layout == "duplex":
        advice = words.long_edge if imposition.flip == "long" else words.short_edge
    advice = filled(advice, {"paper": paper_name(imposition.paper)})
    return filled(words.folded, {"printing": advice}) if imposition.layout == "gutterfold" else advice


def _note(side: _Side, imposition: Imposition) -> str:
    right, down = imposition.back_offset
    if side == "backs" and (right or down):
        return filled(imposition.words.offset, {"offset": f"{right:g},{down:g}"})
    return imposition.fold.advice if imposition.fold else imposition.words.scale


def _number(number: int, total: int, side: _Side, imposition: Imposition) -> str:
    words = imposition.words
    which = f" ({words.backs if side == 'backs' else words.fronts})" if imposition.layout == "duplex" else ""
    return filled(words.page, {"number": number, "total": total}) + which
