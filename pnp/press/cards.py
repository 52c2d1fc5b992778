"""Laying out a batch of cards in one document, and lifting each out as a face."""

import math
from collections.abc import Sequence
from dataclasses import replace
from html import escape, unescape
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element, SubElement

from pnp.press.fit import Fitting
from pnp.press.jobs import CardJob, Fault, Laid
from pnp.press.pieces import Drawing, Face
from pnp.press.sizes import Size
from pnp.press.typeset import Typesetter, missing_glyphs
from pnp.press.weasy import boxes
from pnp.press.weasy.paint import Painter

MAX_PARTS = 200
_POINTS_PER_MM = 72 / 25.4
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


def lay_out(jobs: Sequence[CardJob]) -> list[Laid]:
    """Lay out cards of one style and size. Only those that overflow are laid out again."""
    return _Batch(jobs).run()


class _Batch:
    def __init__(self, jobs: Sequence[CardJob]) -> None:
        self.jobs, self.shape = jobs, jobs[0]
        bleed = self.shape.bleed
        self.setter = Typesetter(self.shape.style, Size(self.shape.width + 2 * bleed, self.shape.height + 2 * bleed))
        self.painter = Painter()
        self.css = _PAGE.format(width=self.shape.width, height=self.shape.height)
        self.shell = self.setter.parse(f'<html lang="{escape(self.shape.style.language)}"><body></body></html>')

    def run(self) -> list[Laid]:
        frames = list(dict.fromkeys(job.frame for job in self.jobs if job.frame))
        sides = [
            *((frame, "card frame", False) for frame in frames),
            *((j.html, "card", j.may_continue) for j in self.jobs),
        ]
        fittings = [Fitting(self._parse(html, kind), may_continue) for html, kind, may_continue in sides]
        painted = self._fit_and_paint(fittings)
        frame_of = {frame: painted[id(fitting)] for frame, fitting in zip(frames, fittings, strict=False)}
        sources = [unquote(unescape(job.html + job.frame)) for job in self.jobs] if self.setter.faults else []
        results = []
        for number, (job, first) in enumerate(zip(self.jobs, fittings[len(frames) :], strict=True)):
            under, faults = ((frame_of[job.frame][0],), list(frame_of[job.frame][1])) if job.frame else ((), [])
            faces = []
            part: Fitting | None = first
            while part is not None:
                drawing, found = painted[id(part)]
                faces.append(Face(job.width, job.height, job.bleed, (*under, drawing)))
                faults += found
                part = part.rest
            # A file that would not load is laid at the door of the cards that name it, or else of them all.
            for fault in self.setter.faults:
                if fault.text in sources[number] or not any(fault.text in source for source in sources):
                    faults.append(fault)
            blobs = {name: self.painter.blobs[name] for face in faces for each in face.layers for name in each.blobs}
            results.append(Laid(tuple(dict.fromkeys(faults)), self.setter.folder.seen, tuple(faces), blobs))
        return results

    def _parse(self, html: str, kind: str) -> Element:
        # Each on its own, so that a tag left open in one card cannot swallow the next.
        card: Element = self.setter.parse(f"<body>{html}").etree_element.find("body")
        card.tag = "div"
        card.attrib = {"class": kind}
        return card

    def _fit_and_paint(self, waiting: list[Fitting]) -> dict[int, tuple[Drawing, list[Fault]]]:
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
        pages: list[Any] = self.setter.render(self.shell, self.css).pages
        if len(pages) != len(cards):
            # A template asked for page breaks, which mean nothing on a card.
            unbroken = ".card * { break-before: auto !important; break-after: auto !important; page: auto !important }"
            pages = self.setter.render(self.shell, self.css + unbroken).pages
        return pages

    def _paint(self, fitting: Fitting, page: Any, survey: boxes.Survey) -> tuple[Drawing, list[Fault]]:
        shape, under = self.shape, b""
        if colour := boxes.background_of(page, fitting.card):
            # A plain background runs into the bleed without the template having to know about it.
            area = (-shape.bleed, -shape.bleed, shape.width + 2 * shape.bleed, shape.height + 2 * shape.bleed)
            under = b"q %.4f %.4f %.4f rg %.3f %.3f %.3f %.3f re f Q\n" % (*colour, *(n * _POINTS_PER_MM for n in area))
        with self.setter.listening():
            drawing, missing = self.painter.paint(page, shape.height * _POINTS_PER_MM, under)
        faults = [*fitting.faults, *self.setter.inspect(page)]
        for fault in missing_glyphs(missing):
            faults.append(replace(fault, field=next((t.field for t in survey.texts if fault.text in t.text), "")))
        if not fitting.faults:
            faults += self._unsafe(survey)
        return drawing, faults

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
                faults[text.field] = Fault("warning", message, hint, text.field, text.text.strip())
        return list(faults.values())
