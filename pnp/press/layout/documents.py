"""Laying out a whole document: fitting it to its pages, and making sure that every word is on them.

A template can ask for more on its `<html>`: `data-fill="1.2"` lets type grow that much to fill the last page, and
`data-multiple="4"` keeps just enough of the pages that hold an id `spare-…` to make up a multiple of four.
An element with `data-running` is a running head, which some pages do without.
Fitting sets the root's `font-size`, and `--small`: a size for tables and notes that stops at 9 pt too.
"""

import gc
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import Any, cast
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from pnp.press.jobs import DocumentJob, Fault, Laid, broken_word
from pnp.press.layout import collages, reflow
from pnp.press.layout.locate import files_in, located, own_text, with_uses
from pnp.press.layout.spare import share_out
from pnp.press.scenes import SceneJob
from pnp.press.weasy import boxes, inserts
from pnp.press.weasy.pages import Measure, Stray, letters_in, measure
from pnp.press.weasy.typeset import Typesetter

MIN_BODY_PT = 9.0
_MIN_TABLE_PT = 8.0
_MOST_MENDS, _MOST_TRIES = 8, 5
# The power of the type size that length goes with, until two trials give a better figure.
_GROWTH = 1.8
_FULL = 0.955
_SMALL = 0.92
# In points: sizes closer than this look the same.
_CLOSE = 0.12
# Characters of HTML. The boxes of such a book take tens of megabytes, so it keeps one layout at a time.
_LONG = 100_000
_NOT_PRINTED = ("head", "script", "style", "template", "textarea", "select", "button")
_ENDLESS = "@page { size: 300mm 100000mm !important } * { columns: auto !important; max-lines: none !important }"


@dataclass(frozen=True)
class _Trial:
    """The document at one type size. `pages` and `found.filled` leave out spare pages."""

    document: Any
    pages: list[Any]
    found: Measure
    resized: bool

    @property
    def size(self) -> float:
        return round(self.found.root_size / boxes.PX_PER_PT, 2)

    @property
    def length(self) -> float:
        return len(self.pages) - 1 + self.found.filled[len(self.pages) - 1]


def lay_out(batch: Sequence[DocumentJob]) -> list[Laid]:
    layouts: dict[str, _Layout] = {}
    return [_layout_of(job, layouts).laid for job in batch]


def _layout_of(job: DocumentJob, layouts: dict[str, "_Layout"]) -> "_Layout":
    if job.key not in layouts:
        layouts[job.key] = _Layout(job, _layout_of(job.leader, layouts) if job.leader else None)
    return layouts[job.key]


class _Layout:
    def __init__(self, job: DocumentJob, leader: "_Layout | None") -> None:
        self.job, self.leader = job, leader
        # The pages as they were written, and what is wrong with them in any ink, until another ink takes them.
        self._pages: tuple[Any, list[Fault]] | None = None
        # The type size, if fitting chose it, and the number of pages.
        self.fitted: tuple[float | None, int] = (None, 0)
        self._added_css = ""
        self.root: Element

    def _start(self) -> None:
        self.setter = Typesetter(self.job.style, figures=dict(self.job.figures))
        self.html = self.setter.parse(self.job.html)
        self.root = self.html.etree_element
        if self.job.scenes:
            from pnp.press.layout.scenes import place_fields

            place_fields(self.root, self._scenes)

    @cached_property
    def _scenes(self) -> list[Laid]:
        from pnp.press.scene import faces

        return [faces.lay_out([cast(SceneJob, scene)])[0] for scene in self.job.scenes]

    def _best(self) -> _Trial:
        self._start()
        if self.leader:
            size, count = self.leader.fitted
            self._added_css = self.leader._added_css
            trial = self._mended(size)
            found = trial.found
            if len(trial.pages) == count and not (found.wide_tables or found.too_wide or found.off_page):
                return trial
            self._start()
        while True:
            trial = self._fitted(self._mended())
            added = "".join(css for pages, css in self.job.if_longer if len(trial.pages) > pages)
            if len(added) <= len(self._added_css):
                return trial
            self._added_css = added
            del trial

    @property
    def _has_inserts(self) -> bool:
        return "<div data-inserts" in self.job.html

    @cached_property
    def laid(self) -> Laid:
        self._pages = document, faults = (self.leader and self._repainted(self.leader)) or self._finished()
        if self.job.forms:
            from pnp.press.pdf import forms

            pdf, unfit = forms.write(self.setter, document, pdf_tags=self.job.tagged)
        else:
            pdf, unfit = self.setter.write(document, pdf_tags=self.job.tagged), []
        seen = {**(self.leader.setter.folder.seen if self.leader else {}), **self.setter.folder.seen}
        if self.job.scenes:
            from pnp.press.layout import scenes

            pdf, unfit = scenes.painted(pdf, document.pages, self._scenes), [*unfit, *scenes.faults_of(self._scenes)]
            seen |= {question: answer for scene in self._scenes for question, answer in scene.seen.items()}
        pdf, pictured = collages.put_in(pdf, dict(self.job.figures))
        for name, each in pictured.items():
            unfit += [replace(fault, at=files_in(self.root).get(name, ())) for fault in each.faults]
            seen |= each.seen
        found = located((*with_uses(self.setter.faults, self.root), *faults, *unfit), self.root)
        return Laid(tuple(found), seen, pdf=pdf, pages=len(document.pages))

    def _repainted(self, leader: "_Layout") -> tuple[Any, list[Fault]] | None:
        """The leader's pages in this ink, if they differ in nothing else."""
        # Repainting changes the pages, so the leader is written first.
        pages, leader._pages = leader.laid and leader._pages, None
        job, model = self.job, leader.job
        (text, names), (models_text, models_names) = _without_figures(job), _without_figures(model)
        figures = {(theirs, dict(job.figures)[ours]) for theirs, ours in zip(models_names, names, strict=False)}
        alike = replace(job, style=model.style, html=model.html, figures=model.figures, leader=None) == model
        if not alike or text != models_text or len(figures) != len(dict(figures)):
            return None
        self.setter, self.root = Typesetter(job.style, figures=dict(figures)), leader.root
        return pages if pages and self.setter.repaint(pages[0], leader.setter) else None

    def _finished(self) -> tuple[Any, list[Fault]]:
        trial = self._best()
        self.fitted = (trial.size if trial.resized else None, len(trial.pages))
        faults = [*self._too_long(trial), *self._misplaced(trial), *self._dropped(trial)]
        document = trial.document
        spare = document.pages[len(trial.pages) :]
        wanted = -len(trial.pages) % int(self._number("data-multiple"))
        document.pages = trial.pages + (spare[-wanted:] if wanted else [])
        for page in document.pages:
            faults += self.setter.inspect(page)
            if self._has_inserts:
                inserts.clear_margins(page)
            if " data-width=" in self.job.html or " data-height=" in self.job.html:
                faults += _shrunk(page)
                boxes.clear_foot(page)
        if self.job.forms:
            document = share_out(self.root, document, lambda: self._render(trial.size).document)
        return document, faults

    def _number(self, attribute: str) -> float:
        try:
            value = float(self.root.get(attribute, "1"))
        except ValueError:
            return 1
        return value if 1 <= value <= 64 else 1

    def _render(self, size: float | None, css: str = "") -> _Trial:
        if len(self.job.html) > _LONG:
            gc.collect()
        reflow.lift_wide(self.root)
        css += reflow.squeeze_css(self.root, MIN_BODY_PT if self.job.fit else _MIN_TABLE_PT)
        if size:
            small = max(size * _SMALL, min(size, MIN_BODY_PT))
            css += f"html {{ font-size: {size}pt !important; --small: {small:.2f}pt !important }}"
        with inserts.placing_inserts() if self._has_inserts else nullcontext():
            document = self.setter.render(self.html, self._added_css + css)
        pages = list(document.pages)
        while len(pages) > 1 and "data-multiple" in self.root.attrib and _is_spare(pages[-1]):
            pages.pop()
        return _Trial(document, pages, measure(document.pages), size is not None)

    def _mended(self, size: float | None = None, gently: bool = False) -> _Trial:
        """Lay out, and again for as long as something too wide can be helped."""
        left = _MOST_MENDS
        while True:
            trial = self._render(size)
            tables, texts = trial.found.wide_tables, trial.found.too_wide
            steps = [reflow.mend_table(self.root, table, excess, gently) for table, excess in tables.items()]
            steps += [reflow.break_words(element) for element in texts if element is not None and not gently]
            if not any(steps) or not (left := left - 1):
                return trial
            del trial

    def _fitted(self, first: _Trial) -> _Trial:
        """The largest type at which the text keeps to its pages."""
        fit, count, base = self.job.fit, len(first.pages), first.size
        smallest, largest = min(base, MIN_BODY_PT), base * self._number("data-fill")
        # A booklet's pages are small, so more of them can be laid out again in the same time.
        most_pages = 16 if self._number("data-multiple") > 1 else 4
        if fit:
            goal = min(fit, count)
            # A lone sheet has to look full. Over several pages, very large type only looks padded.
            largest = largest if goal == 1 or self._number("data-multiple") > 1 else (base + largest) / 2
        elif largest > base and 1 < count <= most_pages and first.length % 1 < 0.05 * min(count, 4):
            # A few lines alone on the last page are worth slightly smaller type.
            goal, smallest = count - 1, max(smallest, base * 0.94)
        else:
            return first

        def fits(trial: _Trial) -> bool:
            found, before = trial.found, first.found
            worse = len(found.wide_tables) > len(before.wide_tables) or len(found.too_wide) > len(before.too_wide)
            return len(trial.pages) <= goal and not worse and not (found.off_page and trial.size > smallest)

        good, bad = (first, None) if fits(first) else (None, first)
        latest, growth = first, _GROWTH
        for attempt in range(_MOST_TRIES + 1):
            if good and (good.length > goal - 1 + _FULL or attempt == _MOST_TRIES):
                break
            size = latest.size * ((goal - 0.02) / max(latest.length, 0.05)) ** (1 / growth)
            if good and bad:
                span = bad.size - good.size
                size = min(max(size, good.size + span * 0.3), bad.size - span * 0.3)
            elif bad:
                size = min(size, bad.size - 0.15) if attempt < _MOST_TRIES - 1 else smallest
            size = min(max(math.floor(size * 20) / 20, smallest), largest)
            if (good and size < good.size + _CLOSE) or (bad and size > bad.size - 0.01):
                break
            earlier, latest = latest, self._mended(size, gently=True)
            if latest.size != earlier.size and latest.length * earlier.length > 0:
                measured = math.log(latest.length / earlier.length) / math.log(latest.size / earlier.size)
                growth = min(max(measured, 0.8), 3)
            good, bad = (latest, bad) if fits(latest) else (good, latest)
        return good or (latest if fit else first)

    def _too_long(self, trial: _Trial) -> Iterator[Fault]:
        fit = self.job.fit
        if not fit or len(trial.pages) <= fit:
            return
        over = [text for page in trial.found.texts[fit : len(trial.pages)] for text in page]
        words = sum(len(text.split()) for text in over)
        share = max(1, round(100 * (trial.length - fit) / fit))
        pages = "1 page" if fit == 1 else f"{fit} pages"
        message = f"the text is about {share}% too long for {pages}, even at {trial.size:g} pt"
        start = " ".join(" ".join(over).split()[:6])
        hint = f'{words} words run over, from "{start}": cut as much, or allow more pages'
        yield Fault("error", message, hint, kind="length")

    def _misplaced(self, trial: _Trial) -> Iterator[Fault]:
        found = trial.found
        for table, excess in found.wide_tables.items():
            first = next((text.strip() for text in table.itertext() if text.strip()), "")
            stray = Stray(first, table.get("data-field", ""), boxes.spots(table))
            yield _fault(stray, f"starts a table that is {excess - 1:.0%} too wide", "give it fewer columns")
        for stray in found.too_wide.values():
            yield _fault(stray, "is wider than its box", "shorten it, or give it more room")
        for stray in found.broken.values():
            # A sheet's widths are its designer's to mend. Elsewhere, words with no field are pnp's own paperwork.
            if self.job.forms or stray.field:
                yield broken_word(stray.text, stray.field, "warning" if self.job.forms else "note", stray.at)
        for stray in found.off_page.values() if not found.wide_tables else ():
            yield _fault(stray, "runs off the page", "shorten it, or let what holds it break across pages")
        for page in trial.pages:
            for holder in boxes.survey(page).holders:
                if holder.too_tall > 1 and (text := holder.first_outside) and letters_in(text.text):
                    inside = takewhile(text.__ne__, holder.texts)
                    before = sum(letters_in(each.text) for each in inside if each.element is text.element)
                    stray = Stray(text.text.strip(), text.field, boxes.spots(text.element, before))
                    yield _fault(stray, "does not fit in its box", "shorten it, or give it more room")

    def _dropped(self, trial: _Trial) -> Iterator[Fault]:
        letters = trial.found.letters
        short = [(each, stray) for each, stray in _texts(self.root, "") if letters[each] < letters_in(stray.text)]
        if short:
            # What a stylesheet hides is missing from an endless page too.
            endless = self._render(trial.size, _ENDLESS).found.letters
            for element, stray in short:
                if letters[element] < min(endless[element], letters_in(stray.text)):
                    hint = "shorten it, or let what holds it break across pages"
                    yield _fault(stray, "does not fit on its page, and would be cut short", hint)


def _shrunk(page: Any) -> Iterator[Fault]:
    for image, side, stated, drawn in boxes.shrunk_pictures(page):
        name = unquote(image.get("src", "").partition("?")[0])[:200]
        message = f'"{name}" is given a {side} of {stated:g} mm, and there is room for only {drawn:.0f} mm'
        hint = "make it smaller, or change the product's `page_size` or `margin`"
        yield Fault("warning", message, hint, text=name, at=boxes.spots(image))


def _without_figures(job: DocumentJob) -> tuple[list[str], list[str]]:
    """The HTML between the names of its figures, and those names. A figure is named for its content."""
    names = "|".join(re.escape(name) for name, _ in job.figures)
    parts = re.split(f"({names})", job.html) if names else [job.html]
    return parts[::2], parts[1::2]


def _is_spare(page: Any) -> bool:
    return any(name.startswith("spare-") for name in page.anchors)


def _texts(element: Element, field: str) -> Iterator[tuple[Element, Stray]]:
    """Each element with the text that stands directly in it."""
    if "hidden" in element.attrib or "data-running" in element.attrib:
        return
    if isinstance(element.tag, str) and element.tag not in _NOT_PRINTED and not element.tag.startswith("{"):
        field = element.get("data-field", field)
        if text := " ".join(own_text(element)).strip():
            yield element, Stray(text, field, boxes.spots(element))
        for child in element:
            yield from _texts(child, field)


def _fault(stray: Stray, what: str, hint: str) -> Fault:
    text = " ".join(stray.text.split())
    return Fault("error", f'"{text[:40]}{"…" * (len(text) > 40)}" {what}', hint, stray.field, text[:40], at=stray.at)
