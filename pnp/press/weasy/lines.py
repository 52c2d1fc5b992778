"""Breaking text into lines, remembered.

Balancing columns, sizing tables and printing a page in a second ink all break the same text again.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import Any, TypeVar

from weasyprint.text.ffi import FROM_UNITS, TO_UNITS
from weasyprint.text.line_break import Layout, split_first_line

from pnp.press.weasy.lettering import Run, runs_of
from pnp.press.weasy.paragraphs import Paragraph
from pnp.press.weasy.styles import is_anonymous

T = TypeVar("T")
_MOST_REMEMBERED = 6_000
# What is left of a paragraph after some lines is known by so many of its last letters.
_TAIL = 24
# Everything that WeasyPrint reads from a style to set one line.
_line_style = itemgetter(
    "direction", "font_family", "font_feature_settings", "font_kerning", "font_language_override", "font_size",
    "font_stretch", "font_style", "font_variant_alternates", "font_variant_caps", "font_variant_east_asian",
    "font_variant_ligatures", "font_variant_numeric", "font_variant_position", "font_variation_settings", "font_weight",
    "hyphenate_character", "hyphenate_limit_chars", "hyphenate_limit_zone", "hyphens", "lang", "letter_spacing",
    "overflow_wrap", "tab_size", "text_decoration_line", "white_space", "word_break", "word_spacing",
)  # fmt: skip


class _Line(Layout):  # type: ignore[misc]
    """Pango sets it again only if that is needed: drawing often has its glyphs."""

    cut_from: tuple[Paragraph, int, int] | None = None

    def reactivate(self, style: Any) -> None:
        self.style = style

    def deactivate(self) -> None:
        self.__dict__.pop("layout", None)

    @cached_property
    def layout(self) -> Any:
        super().reactivate(self.style)
        return self.layout


class _Lettering:
    """What all styles share that set any line alike."""

    def __init__(self, style: Any) -> None:
        spaced = style["letter_spacing"] != "normal" or style["word_spacing"]
        is_plain = style["white_space"] in ("normal", "nowrap") and style["direction"] == "ltr" and not spaced
        self.layout = Layout(style) if is_plain and style["font_size"] >= 1 else None
        kept = vars(self.layout).items() if self.layout else ()
        self.metrics = {name: value for name, value in kept if name not in ("layout", "language", "style")}
        self.wraps = style["white_space"] == "normal"
        self.keeps_words = style["overflow_wrap"] == style["word_break"] == "normal"
        self.hyphenated = style["hyphenate_limit_chars"][0] if style["hyphens"] == "auto" else math.inf


@dataclass
class _Memory:
    """It belongs to the set of fonts, and goes when that does."""

    letterings: dict[str, _Lettering] = field(default_factory=dict)
    paragraphs: dict[tuple[str, _Lettering], tuple[str, Paragraph | None]] = field(default_factory=dict)
    lines: dict[object, Any] = field(default_factory=dict)
    runs: dict[object, list[Run]] = field(default_factory=dict)


def _memory_of(style: Any) -> tuple[_Memory, _Lettering]:
    try:
        known: tuple[_Memory, _Lettering] = style.line_memory
    except AttributeError:
        # A list's marker has its own `white_space` written in.
        if is_anonymous(style) and style["white_space"] == style.parent_style["white_space"]:
            known = style.line_memory = _memory_of(style.parent_style)
            return known
        memory: _Memory = vars(style.font_config).setdefault("line_memory", _Memory())
        if (key := repr(_line_style(style))) not in memory.letterings:
            _keep(memory.letterings, key, _Lettering(style))
        known = style.line_memory = memory, memory.letterings[key]
    return known


def _keep(known: dict[Any, T], key: object, value: T) -> T:
    if len(known) > _MOST_REMEMBERED:
        known.clear()
    known[key] = value
    return value


def remembered_line(text: str, style: Any, context: Any, width: float | None, *args: Any, **kwargs: Any) -> Any:
    """WeasyPrint's `split_first_line`."""
    memory, lettering = _memory_of(style)
    if lettering.layout and not any(args[:1]) and (plain := _plain_line(text, memory, lettering, width)):
        return plain
    words = (text, args[:1], lettering)
    found = memory.lines.get(key := (words, width, args, *kwargs.items()))
    # Text that fits with room to spare is the same line at any width.
    room = math.inf if width is None else width - style["font_size"]
    if found is None and (whole := memory.lines.get(words)) and whole[3] < room:
        found = whole
    if found is None:
        found = _keep(memory.lines, key, split_first_line(text, style, context, width, *args, **kwargs))
        if found[2] is None and found[3] < room and "\n" not in text:
            memory.lines[words] = found
    layout = object.__new__(_Line)
    layout.__dict__.update(vars(found[0]), max_width=width)
    return layout, *found[1:]


def _plain_line(text: str, memory: _Memory, lettering: _Lettering, width: float | None) -> Any:
    whole, paragraph = memory.paragraphs.get(key := (text[-_TAIL:], lettering), ("", None))
    if not whole.endswith(text):
        whole, paragraph = _keep(memory.paragraphs, key, (text, Paragraph.of(text, lettering.layout)))
    if paragraph is None or not text:
        return None
    start, room = len(whole) - len(text), width * TO_UNITS if width is not None and lettering.wraps else math.inf
    if not (found := paragraph.first_line(start, room, lettering.keeps_words, lettering.hyphenated)):
        return None
    end, resume = found
    layout, line = object.__new__(_Line), whole[start:end]
    layout.__dict__.update(lettering.metrics, text=line, max_width=width, cut_from=(paragraph, start, end))
    length, size = len(line.encode()), (paragraph.width(start, end), paragraph.height, paragraph.baseline)
    return layout, length, length + resume - end if resume < len(whole) else None, *(n * FROM_UNITS for n in size)


def remembered_runs(box: Any) -> list[Run]:
    layout, (memory, lettering) = box.pango_layout, _memory_of(box.style)
    if (runs := memory.runs.get(key := (layout.text, layout.justification_spacing, lettering))) is None:
        cut_from = getattr(layout, "cut_from", None)
        runs = _keep(memory.runs, key, [Paragraph.cut(*cut_from)] if cut_from else runs_of(layout))
    return runs


def mended_line(text: str, style: Any, context: Any, width: float | None, *args: Any, **kwargs: Any) -> Any:
    """Where a line is too long by just its last space, WeasyPrint keeps only the first word."""
    line = remembered_line(text, style, context, width, *args, **kwargs)
    _, length, resume_at, taken, _, _ = line
    if resume_at and width and taken < width * 0.7 and width < math.inf and b" " not in text.encode()[:length].strip():
        again = remembered_line(text, style, context, width - style["font_size"] / 2, *args, **kwargs)
        if again[1] > length and again[3] <= width:
            return again
    return line
