"""Titles and advice in the margins of a sheet, in any script."""

import unicodedata
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import pikepdf
from reportlab.pdfgen.canvas import Canvas

from pnp.press.jobs import Job, Laid, Style
from pnp.press.pdf import pen
from pnp.press.pdf.embed import Embedder
from pnp.press.pieces import Face
from pnp.press.scenes import Color, Font, Group, Item, Paragraph, SceneJob, Span, Text
from pnp.press.sizes import POINTS_PER_MM
from pnp.press.writing import runs_rtl

# A title is set once at this size in mm, on a face with room to spare, and is then scaled.
_EM, _WIDTH, _HEIGHT, _BASELINE, _TALL = 4.0, 2000.0, 8.0, 2.7, 200.0
_LONGEST = 200


class Titles:
    """ReportLab has one font and cannot shape, so a title that it lacks letters for is set as a card's text is.

    The canvas gets an empty form for it, which `put_in` fills. `style` has the fonts, and `lay_out` is the press.
    """

    def __init__(
        self, style: Style | None = None, lay_out: Callable[[Sequence[Job]], list[Laid]] | None = None
    ) -> None:
        self._style, self._lay_out = style and replace(style, sheets=()), lay_out
        self._set: dict[tuple[str, pen.Style, float], Face | None] = {}
        self._forms: dict[str, Face] = {}
        self._blobs: dict[str, bytes] = {}

    def draw(self, canvas: Canvas, title: str, size: float, room: float, weight: pen.Style = "Regular") -> float:
        """As much as fits in `room`, from the canvas's origin and in its colour for text. Gives the width taken."""
        title = " ".join(unicodedata.normalize("NFC", title).split())[:_LONGEST]
        while (face := self._face(title, weight)) and (width := face.boxes[-1].width * size / _EM) > room:
            kept = min(int(len(title) * room / width), len(title) - 2)
            title = title[:kept].rstrip() + "…" if kept > 0 else ""
        if face is None:
            title = pen.shortened(pen.printable(title), size, room, weight)
        canvas.saveState()
        canvas.setFont(pen.font(weight), size)
        self.write(canvas, 0, 0, title, size, weight)
        canvas.restoreState()
        return self.width(title, size, weight)

    def can_set(self, text: str) -> bool:
        return pen.can_print(text) or self._face("".join(sorted(set(text))), "Regular") is not None

    def width(self, line: str, size: float, weight: pen.Style = "Regular") -> float:
        face = self._face(line, weight)
        return face.boxes[-1].width * size / _EM if face else pen.text_width(line, size, weight)

    def write(self, canvas: Canvas, x: float, y: float, line: str, size: float, weight: pen.Style = "Regular") -> None:
        """As `drawString` does, on a canvas that has this size and weight of type."""
        if face := self._face(line, weight):
            self._show(canvas, face, x, y - _BASELINE * size / _EM, size)
        else:
            canvas.drawString(x, y, line)

    def paragraph(
        self, canvas: Canvas, x: float, top: float, text: str, size: float, room: float, weight: pen.Style
    ) -> float:
        """In lines no wider than `room`. Gives the height taken, or 0 for a text that is ReportLab's to draw."""
        if (face := self._face(text, weight, room * _EM / size)) is None:
            return 0
        self._show(canvas, face, x, top - _TALL * size / _EM, size)
        return face.boxes[-1].height * size / _EM

    def save(self, canvas: Canvas) -> None:
        """A canvas has to know every form that it shows."""
        for name in self._forms:
            canvas.beginForm(name)
            canvas.endForm()
        canvas.save()

    def put_in(self, pdf: pikepdf.Pdf, blobs: Mapping[str, bytes]) -> Embedder:
        """Gives the embedder to go on with, so that a font which the pieces share is stored once."""
        embedder = Embedder(pdf, ChainMap(self._blobs, blobs))  # type: ignore[arg-type]
        # A title may be shown by a page, or by a form that pages share.
        objects = pdf.objects if self._forms else ()
        for holder in [each for each in objects if isinstance(each, pikepdf.Dictionary | pikepdf.Stream)]:
            forms = holder.get("/Resources", pikepdf.Dictionary()).get("/XObject", pikepdf.Dictionary())
            for name, face in self._forms.items():
                if f"/FormXob.{name}" in forms:
                    forms[f"/FormXob.{name}"] = embedder.form(face)
        return embedder

    def _show(self, canvas: Canvas, face: Face, x: float, y: float, size: float) -> None:
        name = f"Title{next(at for at, each in enumerate(self._set.values()) if each is face)}"
        self._forms[name] = face
        canvas.saveState()
        canvas.translate(x, y)
        canvas.scale(*[size / _EM / POINTS_PER_MM] * 2)
        canvas.doForm(name)
        canvas.restoreState()

    def _face(self, title: str, weight: pen.Style, wrap: float = 0) -> Face | None:
        """None if ReportLab can print it, or no font can. It is one line, unless `wrap` gives a width."""
        if not (self._style and self._lay_out) or pen.can_print(title):
            return None
        if (key := (title, weight, wrap)) not in self._set:
            line = Paragraph((Span(title),), runs_rtl(title, False))
            text = Text((line,), Font("Source Sans 3", weight == "Bold"), _EM * POINTS_PER_MM, Color("#333333"))
            stack = Group((Item("title", None, text),), across=not wrap, valign="top" if wrap else "middle")
            sides = (wrap, _TALL) if wrap else (_WIDTH, _HEIGHT)
            (laid,) = self._lay_out([SceneJob(self._style, "", *sides, 0, 0, items=(Item("", content=stack),))])
            self._blobs |= laid.blobs
            self._set[key] = None if any(each.severity == "error" for each in laid.faults) else laid.faces[0]
        return self._set[key]
