"""A double-sided sheet that shows how far a printer drifts between the sides.

The front has a cross through the centre of the page, and the back has numbered rungs at those distances from its
own centre. If backs land 2 mm to the right, the cross shows through at the rung for -2: the offset that undoes it.
The centre is the same for either flip.
"""

import io
from collections.abc import Sequence

import pikepdf
from reportlab.pdfgen.canvas import Canvas

from pnp.press.charts.frame import wrapped
from pnp.press.impose.grid import Flip
from pnp.press.impose.legend import Band, draw_scale
from pnp.press.impose.titles import Titles
from pnp.press.impose.words import sheet_words
from pnp.press.pdf.finish import finish
from pnp.press.pdf.pen import Style, font, new_canvas
from pnp.press.sizes import POINTS_PER_MM, Size, paper_name
from pnp.words import ENGLISH, current, speaking, tr

_STEP = 0.5
_RUNGS = 12
_PITCH = 4.0
_FIRST_RUNG = 14.0
_ARM = _FIRST_RUNG + _RUNGS * _PITCH + 4
_NUMBERS = 8.5 / POINTS_PER_MM
# The words keep to the corners, so that nothing shows through behind the rungs.
_CLEAR_OF_ARMS = 18.0

_WAYS: tuple[tuple[Size, Flip], ...] = ((Size(1, 2), "long"), (Size(2, 1), "short"))

_Paragraph = tuple[str, Style, float]


def calibration_sheet(page: Size, flip: Flip = "long", titles: Titles | None = None) -> bytes:
    """Front and back. `page` is the paper, turned as the cards' sheets are."""
    titles = titles or Titles()
    with speaking(current() if can_word(titles) else ENGLISH):
        front, back, language = _front_words(page, flip), _back_words(), current().tag
    way = "landscape" if page.width > page.height else "portrait"
    target = io.BytesIO()
    canvas = new_canvas(target, page)
    _start_page(canvas, titles, page)
    canvas.setLineWidth(0.35)
    canvas.lines([(-_ARM, 0, _ARM, 0), (0, -_ARM, 0, _ARM)])
    _draw_words(canvas, titles, page, *front)
    canvas.showPage()
    _start_page(canvas, titles, page)
    _draw_rungs(canvas)
    _draw_words(canvas, titles, page, *back)
    canvas.showPage()
    titles.save(canvas)
    title = f"Back offset calibration, {paper_name(page)} {way}"
    with pikepdf.open(target) as pdf:
        titles.put_in(pdf, {}).finish()
        return finish(pdf, title=title, author="pnp", language=language, duplex=flip)


def can_word(titles: Titles) -> bool:
    """Whether some font has the letters of the sheet in the current language."""
    fronts = (_front_words(page, flip) for page, flip in _WAYS)
    return titles.can_set(repr([*fronts, _back_words()]))


def _front_words(page: Size, flip: Flip) -> tuple[list[_Paragraph], list[_Paragraph]]:
    words = sheet_words()
    printing = (words.long_edge if flip == "long" else words.short_edge).replace("{paper}", paper_name(page))
    if page.width > page.height:
        turning = tr("Then turn the sheet over. It holds good for cards on landscape pages.")
    else:
        turning = tr("Then turn the sheet over. It holds good for cards on portrait pages.")
    why = tr("Most printers put the back of a sheet slightly off its front. This sheet measures how far.")
    return [
        (tr("Line up your card backs"), "Bold", 1.8),
        (why, "Regular", 1),
        (tr("{sentence}.", sentence=printing), "Bold", 1),
        (turning, "Regular", 1),
    ], [
        (tr("For a true reading"), "Bold", 1.2),
        (tr("Use the printer, tray and settings that you will use for the cards."), "Regular", 1),
        (tr("If your card is too thick to see through, prick both ends of each line with a pin."), "Regular", 1),
        (tr("Sheets vary a little. Print two or three, and take the middle reading."), "Regular", 1),
    ]


def _back_words() -> tuple[list[_Paragraph], list[_Paragraph]]:
    return [
        (tr("Hold this up to a light"), "Bold", 1.8),
        (tr("Keep these words upright and facing you. The cross on the front shows through."), "Regular", 1),
        (tr("X is the number of the rung that the upright line runs along."), "Bold", 1),
        (tr("Y is the number of the rung that the level line runs along."), "Bold", 1),
    ], [
        ("X = _______    Y = _______", "Bold", 1.2),
        (tr("Keep any minus sign, and build with"), "Regular", 1),
        ("--back-offset X,Y", "Bold", 1.2),
        (tr("That moves the backs X mm to the right and Y mm down."), "Regular", 1),
    ]


def _start_page(canvas: Canvas, titles: Titles, page: Size) -> None:
    """From here on, units are mm, upward from the centre."""
    draw_scale(canvas, titles, Band(page, "right" if page.width > page.height else "bottom", 7), "")
    canvas.scale(POINTS_PER_MM, POINTS_PER_MM)
    canvas.translate(page.width / 2, page.height / 2)


def _draw_rungs(canvas: Canvas) -> None:
    """Each arm has one sign, and starts from 0 near the centre, where a skewed sheet matters least."""
    canvas.setLineWidth(0.25)
    for sign in (-1, 1):
        for rung in range(_RUNGS + 1):
            value, along = sign * rung * _STEP, sign * (_FIRST_RUNG + rung * _PITCH)
            # Whole numbers go on one side of the rungs and halves on the other, to leave room for both.
            side = 1 if rung % 2 else -1
            canvas.setFont(font("Regular" if rung % 2 else "Bold"), _NUMBERS)
            # With a point in any language, as it is typed after --back-offset.
            figure = f"{value + 0:g}".replace("-", "−")
            canvas.line(value, -along - 1.7, value, -along + 1.7)
            canvas.drawCentredString(value + side * 5, -along - _NUMBERS / 3, figure)
            canvas.line(along - 1.7, -value, along + 1.7, -value)
            canvas.drawCentredString(along, -value - side * 3.2 - _NUMBERS / 3, figure)
    canvas.setFont(font("Bold"), 5)
    for sign in (-1, 1):
        canvas.drawCentredString(sign * -9, sign * -(_ARM - 4) - 1.6, "X")
        canvas.drawCentredString(sign * (_ARM - 4), sign * 7 - 1.6, "Y")


def _draw_words(
    canvas: Canvas, titles: Titles, page: Size, first: Sequence[_Paragraph], second: Sequence[_Paragraph]
) -> None:
    """One block in the top left corner, and one in the bottom right."""
    small = min(page.width, page.height) < 200
    size, margin = (7.5 / POINTS_PER_MM, 11.0) if small else (11 / POINTS_PER_MM, 16.0)
    width = min(page.width / 2 - margin - _CLEAR_OF_ARMS, 95)
    corners = ((-_CLEAR_OF_ARMS - width, min(page.height / 2 - margin, 100)), (_CLEAR_OF_ARMS, -_CLEAR_OF_ARMS - 2))
    for (x, y), paragraphs in zip(corners, (first, second), strict=True):
        for text, style, scale in paragraphs:
            canvas.setFont(font(style), size * scale)
            y -= (taken := titles.paragraph(canvas, x, y, text, size * scale, width, style))
            for line in () if taken else wrapped(text, width, style, size * scale):
                y -= size * scale * 1.25
                canvas.drawString(x, y, line)
            y -= size * 0.6
