"""One way to call WeasyPrint: bundled fonts, a closed fetcher, and nothing that goes wrong in silence."""

import logging
import re
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from weasyprint import CSS, HTML
from weasyprint.css.counters import CounterStyle
from weasyprint.document import Document

from pnp.files import ASSETS, Folder
from pnp.press import fonts, writing
from pnp.press.art.icons import STAND_IN
from pnp.press.jobs import Fault, Style
from pnp.press.sizes import Size
from pnp.press.weasy import boxes
from pnp.press.weasy.columns import mended_layout
from pnp.press.weasy.direction import set_directions
from pnp.press.weasy.fetch import GAME_URL, Fetcher, picture_name
from pnp.press.weasy.fontconfig import FontSet
from pnp.press.weasy.glyphs import mend_glyphs
from pnp.press.weasy.inputs import rule_lines
from pnp.press.weasy.markers import mend_markers
from pnp.press.weasy.own_icons import IconPictures, keep_room
from pnp.press.weasy.own_sheets import Selectors, rules_in
from pnp.press.weasy.parsing import mend_parser
from pnp.press.weasy.plain_tags import prune_tags
from pnp.press.weasy.repaint import repaint
from pnp.press.weasy.shortcuts import take_shortcuts
from pnp.press.weasy.styles import forget_styles, look_afresh, share_styles
from pnp.problems import Position, nearest

LOW_DPI = 150
_PAGE_BOX = Size(216, 297)
_NO_FILES = Fetcher(Folder(ASSETS), _PAGE_BOX)
# The name of an at-rule may be spelt with escapes.
_READS_FILES = re.compile(r"@(?:font-face|import|color-profile|[\w-]*\\)", re.I)

mend_parser()
mend_glyphs()
mend_markers()
take_shortcuts()
share_styles()


@dataclass(frozen=True)
class _Sheet:
    css: CSS
    counters: CounterStyle
    faults: tuple[Fault, ...]


@dataclass(frozen=True)
class _Sheets:
    font_set: FontSet
    css: tuple[CSS, ...]
    counters: CounterStyle
    faults: tuple[Fault, ...]
    seen: dict[tuple[str, str], str]


class Typesetter:
    """Lays out HTML in one style. Afterwards `faults` and `folder.seen` say what happened on the way."""

    def __init__(self, style: Style, box: Size = _PAGE_BOX, figures: Mapping[str, str] | None = None) -> None:
        self.style = style
        self.folder = Folder(Path(style.root))
        self.fetcher = Fetcher(self.folder, box, figures)
        self._sheets = _sheets(style)
        if not self.folder.unchanged(self._sheets.seen):
            _sheets.cache_clear()
            self._sheets = _sheets(style)
            self.folder.seen.update(self._sheets.seen)
        self._images: dict[str, Any] = {}
        self._icons: dict[str, Any] = {}
        self._logged: list[Fault] = []

    @property
    def faults(self) -> tuple[Fault, ...]:
        return tuple(dict.fromkeys((*self._sheets.faults, *self.fetcher.faults, *self._logged)))

    def parse(self, html: str) -> HTML:
        """The result's `etree_element` may be changed before it is rendered."""
        parsed = HTML(string=html, base_url=GAME_URL, url_fetcher=self.fetcher)
        root = parsed.etree_element
        if STAND_IN in html:
            keep_room(root)
        writing.tidy(root)
        if writing.RTL_LETTER.search(unescape(html)) or writing.is_rtl_language(root.get("lang", "")):
            set_directions(root, self.style.language)
        return parsed

    def render(self, html: str | HTML, css: str = "", **options: Any) -> Document:
        """Lay out a document, with `css` after the style's own sheets."""
        parsed = self.parse(html) if isinstance(html, str) else html
        look_afresh(parsed)
        with self.listening(), mended_layout():
            document = parsed.render(
                font_config=self._sheets.font_set,
                counter_style=CounterStyle(self._sheets.counters),
                stylesheets=[*self._sheets.css, *([_self_contained("", css).css] if css else [])],
                cache=self._images,
                **options,
            )
        document.styles = vars(parsed).pop("styles")
        boxes.release(document)
        return document

    def repaint(self, document: Document, leader: "Typesetter") -> bool:
        """Give the `leader`'s document this style and these figures. False if it would have to be laid out again."""
        ours, theirs = self._sheets, leader._sheets
        if (ours.font_set, ours.counters, len(ours.css)) != (theirs.font_set, theirs.counters, len(theirs.css)):
            return False
        sheets = dict(zip(theirs.css, ours.css, strict=True))
        self._images.update(leader._images)
        figures = [url for url in self._images if picture_name(url) in self.fetcher.figures]
        self._logged += (*leader.fetcher.faults, *leader._logged)
        with self.listening():
            return repaint(document, sheets, self._images, figures, self.fetcher)

    def write(self, document: Document, **options: Any) -> bytes:
        """The PDF, which `finish` will compress. Characters that no font has are added to `faults`."""
        # An attachment would carry a whole file of the game, secrets and all, inside a page.
        document.metadata.attachments = []
        for page in document.pages:
            rule_lines(page)
            page.links = [link for link in page.links if link[0] != "attachment"]
        with self.listening():
            pdf: bytes = document.write_pdf(finisher=prune_tags, uncompressed_pdf=True, **options)
        missing = {code for font in document.fonts.values() for code in font.missing}
        self._logged += missing_glyphs(missing, document.pages)
        self._logged += self.lent()
        return pdf

    def inspect(self, page: Any) -> list[Fault]:
        """Fonts that are not there or were borrowed, and pictures too coarse for the size at which they print."""
        faults = self.lent()
        families, pictures = boxes.families_and_pictures(page)
        faults += filter(None, map(self.lacks, sorted(families)))
        for box, dpi in pictures:
            if dpi < LOW_DPI:
                image = box.replacement
                name = picture_name(next(url for url, each in self._images.items() if each is image))
                message = f'"{name}" prints at {dpi:.0f} dpi, and will look blurred'
                wanted = f"{image.width * 300 / dpi:.0f} by {image.height * 300 / dpi:.0f}"
                hint = f"use a picture of about {wanted} pixels"
                faults.append(Fault("warning", message, hint, text=name, at=boxes.spots(box.element)))
        return faults

    @property
    def font_set(self) -> FontSet:
        return self._sheets.font_set

    def lacks(self, family: str) -> Fault | None:
        """The fault of a font that is not there."""
        if family in fonts.GENERIC or self.font_set.has(family):
            return None
        close = nearest(family, (*fonts.TEXT_FAMILIES, *self.font_set.families()))
        hint = f'did you mean "{close[0]}"?' if close else "put its .ttf or .otf file in the game's fonts folder"
        return Fault("error", f'there is no font "{family}"', hint, text=family, kind="font")

    @contextmanager
    def listening(self) -> Iterator[None]:
        """Turn what WeasyPrint logs into faults."""
        self._sheets.font_set.activate()
        with _captured_log() as messages, IconPictures(GAME_URL, self.fetcher, self.font_set, self._icons).in_use():
            yield
        if messages:
            forget_styles(self._sheets.font_set)
        for message in messages:
            if message.startswith(("Failed to render SVG", "Failed to load inline SVG")):
                self._logged.append(Fault("error", "an SVG picture could not be drawn", "save it again as plain SVG"))
            elif message.startswith(("Ignored", "Invalid")):
                self._logged.append(Fault("warning", f"a style was not used: {message}", "check its spelling"))

    def lent(self) -> list[Fault]:
        """A note for each installed font that has stood in since the last call."""
        lent, notes = self._sheets.font_set.lent, []
        for family, characters in sorted(lent.items()):
            scripts = {_script(each) for each in characters if each.isalpha()} or {"some symbols"}
            hint = "to print the same on every computer, put a font for it in the game's fonts folder"
            for script in sorted(scripts):
                notes.append(Fault("note", f'this computer\'s font "{family}" was used for {script}', hint))
        lent.clear()
        return notes


def warm_up() -> None:
    """Load the fonts before the first job arrives."""
    _font_set(())


def missing_glyphs(codes: Iterable[int], pages: Iterable[Any] = ()) -> list[Fault]:
    """Any font may stand in for another, so a character that is missing is so wherever the `pages` show it."""
    hint = "put a font that has it in the game's fonts folder, or install one"
    missing = {each for each in map(chr, codes) if not writing.is_invisible(each)}
    shown, faults = boxes.spots_showing(pages, missing), []
    for each in sorted(missing):
        message = f'no font has the character "{each}" (U+{ord(each):04X})'
        faults.append(Fault("error", message, hint, text=each, at=tuple(shown.get(each, ()))))
    return faults


def _script(letter: str) -> str:
    if writing.is_wide(letter):
        return "Chinese, Japanese or Korean text"
    return f"{unicodedata.name(letter, 'some').split()[0].title()} text"


@lru_cache(maxsize=8)
def _sheets(style: Style) -> _Sheets:
    folder = Folder(Path(style.root))
    fetcher = Fetcher(folder, _PAGE_BOX)
    own = tuple((folder.locate(name), version) for name, version in style.fonts)
    # A stylesheet's own @font-face changes the set, which then cannot be shared.
    adds_fonts = any(_READS_FILES.search(css) for _, css in style.sheets)
    font_set = (_font_set.__wrapped__ if adds_fonts else _font_set)(own)
    hint = "use a TrueType or OpenType file"
    faults = [
        Fault("error", "this is not a font that can be used", hint, position=Position(name))
        for name, _ in style.fonts
        if folder.locate(name) in font_set.refused
    ]
    parsed, counters = [], CounterStyle()
    for file, css in style.sheets:
        sheet = _parse(file, css, fetcher, font_set) if _READS_FILES.search(css) else _self_contained(file, css)
        parsed.append(sheet.css)
        counters.update(sheet.counters)
        faults += sheet.faults
        faults += [replace(fault, position=Position(file)) for fault in fetcher.faults]
        fetcher.faults.clear()
    return _Sheets(font_set, tuple(parsed), counters, tuple(faults), folder.seen)


def _parse(file: str, css: str, fetcher: Fetcher, font_set: FontSet | None, matcher: Selectors | None = None) -> _Sheet:
    counters, faults = CounterStyle(), []
    with _captured_log() as messages:
        options = {"url_fetcher": fetcher, "font_config": font_set, "counter_style": counters, "matcher": matcher}
        parsed = CSS(string=css, base_url=GAME_URL + quote(file), **options)
    for message in messages:
        if not message.startswith("Failed to load"):
            line = re.search(r" at (\d+):\d+", message)
            place = Position(file, int(line[1]) if line else None)
            said = re.sub(r" at \d+:\d+", "", message).rstrip(".")
            faults.append(Fault("warning", f"a style was not used: {said}", "check its spelling", position=place))
    return _Sheet(parsed, counters, tuple(faults))


@lru_cache(maxsize=96)
def _self_contained(file: str, css: str) -> _Sheet:
    """Most sheets are the same from product to product, and one takes as long to parse as a page to lay out."""
    rules = [] if file or "@layer" in css else [_own_rule(rule) for rule in rules_in(css)]
    # A fault needs its line in the whole sheet.
    if not rules or any(rule.faults for rule in rules):
        return _parse(file, css, _NO_FILES, None)
    whole = _parse(file, "", _NO_FILES, None)
    for rule in rules:
        for selector, declarations in rule.css.matcher:
            whole.css.matcher.add_selector(selector, declarations)
        whole.css.page_rules += rule.css.page_rules
        whole.counters.update(rule.counters)
    return whole


@lru_cache(maxsize=4096)
def _own_rule(css: str) -> _Sheet:
    return _parse("", css, _NO_FILES, None, Selectors())


@lru_cache(maxsize=4)
def _font_set(own: tuple[tuple[Path, str], ...]) -> FontSet:
    return FontSet(path for path, _ in own)


@contextmanager
def _captured_log() -> Iterator[list[str]]:
    messages: list[str] = []

    def keep(record: logging.LogRecord) -> bool:
        # WeasyPrint takes even Ctrl-C for a fault in the SVG that it is drawing, and only logs it.
        if isinstance(sys.exception(), KeyboardInterrupt):
            raise KeyboardInterrupt
        messages.append(record.getMessage())
        return False

    logger = logging.getLogger("weasyprint")
    logger.addFilter(keep)
    try:
        yield messages
    finally:
        logger.removeFilter(keep)
