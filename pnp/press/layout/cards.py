"""Laying out a batch of cards in one document, and lifting each out as a face."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, SubElement

from pnp.press.jobs import MAX_PARTS, CardJob, Fault, Laid, broken_word
from pnp.press.layout.fit import Fitting, fitting_css
from pnp.press.layout.locate import located, with_uses
from pnp.press.layout.together import batch_key, has_html_styling
from pnp.press.pieces import BoxPlace, Drawing, Face
from pnp.press.sizes import POINTS_PER_MM, Size
from pnp.press.weasy import boxes
from pnp.press.weasy.pages import measure
from pnp.press.weasy.paint import Painter
from pnp.press.weasy.typeset import Typesetter, missing_glyphs

_MOST_KEPT_FRAMES = 200
# WeasyPrint drops whatever runs past a page. On a page this long nothing does, so overflow can be measured.
_PAGE = """
@page {{ size: {width}mm 100000mm !important; margin: 0 !important }}
html, body {{ margin: 0 !important; padding: 0 !important }}
pnp-side {{ display: block; break-after: page }}
pnp-side > .card {{
  position: relative !important; box-sizing: border-box !important; margin: 0 !important;
  width: {width}mm !important; height: {height}mm !important; display: flow-root
}}
"""
_NO_PAGE_BREAKS = ".card * { break-before: auto !important; break-after: auto !important; page: auto !important }"


def lay_out(jobs: Sequence[CardJob]) -> list[Laid]:
    """Lay out cards of one style and size. Only those that overflow are laid out again."""
    if not jobs[0].turned:
        return _Batch(jobs).run()
    results = _Batch([replace(job, width=job.height, height=job.width, turned=False) for job in jobs]).run()
    return [replace(laid, faces=tuple(map(_turned, laid.faces))) for laid in results]


def _turned(face: Face) -> Face:
    edges = (-face.bleed, -face.bleed, face.width + face.bleed, face.height + face.bleed)
    box, matrix = [edge * POINTS_PER_MM for edge in edges], (0, 1, -1, 0, face.height * POINTS_PER_MM, 0)
    forms = [(layer, layer.as_form(box, matrix)) for layer in face.layers]
    layers = (replace(d, key=form.key, content=b"/Face Do", resources={"XObject": {"Face": form}}) for d, form in forms)
    return Face(face.height, face.width, face.bleed, tuple(layers), face.boxes, turned=True)


class _Layer(NamedTuple):
    drawing: Drawing
    faults: list[Fault]
    blobs: dict[str, bytes]
    fields: tuple[BoxPlace, ...]


@lru_cache(maxsize=8)
def _kept_frames(shape: object) -> dict[str, _Layer]:
    return {}


class _Batch:
    def __init__(self, jobs: Sequence[CardJob]) -> None:
        self.jobs, self.shape = jobs, jobs[0]
        bleed = self.shape.bleed
        self.setter = Typesetter(self.shape.style, Size(self.shape.width + 2 * bleed, self.shape.height + 2 * bleed))
        self.painter = Painter()
        self.placed: set[Fault] = set()
        self.hints = has_html_styling(self.shape)
        self.css = _PAGE.format(width=self.shape.width, height=self.shape.height)
        self.shell = self.setter.parse(f'<html lang="{escape(self.shape.style.language)}"><body></body></html>')

    def run(self) -> list[Laid]:
        fittings = [Fitting(self._parse(job.html, "card"), job.may_continue) for job in self.jobs]
        painted = self._fit_and_paint(fittings)
        parts = [list(fitting.parts()) for fitting in fittings]
        sides = list(zip(self.jobs, parts, strict=True))
        frames = self._frames(
            {job.continued_frame if part.part > 1 else job.frame for job, each in sides for part in each}
        )
        # A file that would not load is laid at the door of the cards that name it, or else of them all.
        shared = [fault for fault in self.setter.faults if fault not in self.placed]
        results = []
        for job, each in sides:
            faces, faults = [], []
            blobs: dict[str, bytes] = {}
            for part in each:
                frame = job.continued_frame if part.part > 1 else job.frame
                layers = [*([frames[frame]] if frame else []), painted[id(part)]]
                drawings = tuple(layer.drawing for layer in layers)
                faces.append(Face(job.width, job.height, job.bleed, drawings, layers[-1].fields))
                for layer in layers:
                    faults += layer.faults
                    blobs |= layer.blobs
            results.append(Laid(tuple(dict.fromkeys(faults + shared)), self.setter.folder.seen, tuple(faces), blobs))
        return results

    def _frames(self, wanted: set[str]) -> dict[str, _Layer]:
        """Frames that depend on no file are kept for this process's later batches."""
        kept = _kept_frames(batch_key(self.shape))
        fittings = {html: Fitting(self._parse(html, "card frame"), False) for html in sorted(wanted - {"", *kept})}
        painted = self._fit_and_paint(list(fittings.values()))
        new = {html: painted[id(fitting)] for html, fitting in fittings.items()}
        if not self.setter.folder.seen and not self.setter.faults and len(kept) < _MOST_KEPT_FRAMES:
            kept.update(new)
        return kept | new

    def _parse(self, html: str, kind: str) -> Element:
        # Each on its own, so that a tag left open in one card cannot swallow the next.
        card: Element = self.setter.parse(f"<body>{html}").etree_element.find("body")
        card.tag = "div"
        card.attrib = {"class": kind}
        return card

    def _fit_and_paint(self, waiting: list[Fitting]) -> dict[int, _Layer]:
        painted = {}
        while waiting:
            again = []
            for fitting, page in zip(waiting, self._render([fitting.card for fitting in waiting]), strict=True):
                boxes.settle(page)
                survey = boxes.survey(page)
                fitting.may_continue &= fitting.part < MAX_PARTS
                if fitting.adjust(survey):
                    again.append(fitting)
                    continue
                painted[id(fitting)] = self._paint(fitting, page, survey)
                if fitting.rest is not None:
                    again.append(fitting.rest)
            waiting = again
        return painted

    def _render(self, cards: list[Element]) -> list[Any]:
        body = self.shell.etree_element.find("body")
        body.clear()
        for card in cards:
            SubElement(body, "pnp-side").append(card)
        css = self.css + fitting_css(cards)
        with boxes.without_margin_boxes():
            pages: list[Any] = self.setter.render(self.shell, css, presentational_hints=self.hints).pages
            if len(pages) != len(cards):
                pages = self.setter.render(self.shell, css + _NO_PAGE_BREAKS, presentational_hints=self.hints).pages
        return pages

    def _paint(self, fitting: Fitting, page: Any, survey: boxes.Survey) -> _Layer:
        shape, under = self.shape, b""
        if colour := boxes.background_of(page, fitting.card):
            # A plain background runs into the bleed without the template having to know about it.
            area = (-shape.bleed, -shape.bleed, shape.width + 2 * shape.bleed, shape.height + 2 * shape.bleed)
            under = b"q %.4f %.4f %.4f rg %.3f %.3f %.3f %.3f re f Q\n" % (*colour, *(n * POINTS_PER_MM for n in area))
        with self.setter.listening():
            drawing, missing = self.painter.paint(page, shape.height * POINTS_PER_MM, under)
        faults = [*fitting.faults, *self.setter.inspect(page), *missing_glyphs(missing, [page])]
        if not fitting.faults:
            faults += self._unsafe(survey)
        if fitting.breaks_words and not fitting.faults:
            faults += (broken_word(each.text, each.field, at=each.at) for each in measure([page]).broken.values())
        unloaded = [each for each in with_uses(self.setter.fetcher.faults, fitting.card) if each.at]
        self.placed.update(unloaded)
        faults = located(faults + unloaded, fitting.card)
        fields = []
        for name, edges in boxes.field_areas(page, survey).items():
            left, top, right, bottom = (round(edge / boxes.PX_PER_MM, 2) for edge in edges)
            fields.append(BoxPlace(name, left, top, right - left, bottom - top, 0))
        return _Layer(drawing, faults, {name: self.painter.blobs[name] for name in drawing.blobs}, tuple(fields))

    def _unsafe(self, survey: boxes.Survey) -> list[Fault]:
        shape, faults = self.shape, {}
        for text in survey.texts:
            left, top, right, bottom = (edge / boxes.PX_PER_MM for edge in text.ink)
            clear = min(left, top, shape.width - right, shape.height - bottom)
            # An icon fills the middle of its square, not the corners.
            if shape.round and len(text.text) > 1:
                across = max(abs(x - shape.width / 2) for x in (left, right))
                down = max(abs(y - shape.height / 2) for y in (top, bottom))
                clear = min(shape.width, shape.height) / 2 - math.hypot(across, down)
            if clear < shape.safe - 0.1 and not text.turned and text.field not in faults:
                message = f"is {max(clear, 0):.1f} mm from the cut, outside the safe area"
                hint = f"keep text {shape.safe:g} mm from the edge, or change `safe` on the product"
                at = boxes.spots(text.element)
                faults[text.field] = Fault("warning", message, hint, text.field, text.text.strip(), kind="fit", at=at)
        return list(faults.values())
