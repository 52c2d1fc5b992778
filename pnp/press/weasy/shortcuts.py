"""Quicker ways to the same values, for what WeasyPrint works out most often."""

from functools import lru_cache
from math import inf
from operator import attrgetter
from typing import Any

from cssselect2 import compile_selector_list
from tinycss2 import serialize
from weasyprint import document, draw, layout
from weasyprint.css import ComputedStyle, validation
from weasyprint.css.computed_values import PHYSICAL_FUNCTIONS
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES
from weasyprint.draw import draw_page
from weasyprint.formatting_structure import boxes
from weasyprint.layout import absolute, background, block, inline, preferred, table
from weasyprint.layout.background import layout_box_backgrounds
from weasyprint.layout.percent import resolve_percentages
from weasyprint.pdf import fonts
from weasyprint.text import line_break
from weasyprint.text.fonts import get_hb_object_data
from weasyprint.text.line_break import strut

from pnp.press.weasy.lines import remembered_line
from pnp.press.weasy.ornaments import draw_ornament
from pnp.press.weasy.plain_lines import next_line
from pnp.press.weasy.styles import is_anonymous

_compute, _flows = ComputedStyle.__missing__, boxes.Box.is_in_normal_flow
# These depend on one another, or on the parent in a way of their own.
_ENTANGLED = {"position", "float", "display", "page", *(key for key in INITIAL_VALUES if "text_decoration_" in key)}
_FROM_PARENT = INHERITED - _ENTANGLED
_CONSTANT = {
    key: value for key, value in INITIAL_VALUES.items() if key not in INHERITED | INITIAL_NOT_COMPUTED | _ENTANGLED
}
# Other names by which a property can be set, such as `margin-inline-start` for `margin-left`.
_LOGICAL = {
    key: tuple({name(block="ttb", inline=direction) for direction in ("ltr", "rtl")})
    for key, name in PHYSICAL_FUNCTIONS.items()
}
_SIDES = ("top", "right", "bottom", "left")
_LINES = {f"{line}_width": f"{line}_style" for line in ("outline", *(f"border_{side}" for side in _SIDES))}
_LENGTHS = (
    *(f"{limit}{axis}" for limit in ("", "min_", "max_") for axis in ("width", "height")),
    *(name.format(side) for name in ("margin_{}", "padding_{}", "border_{}_width") for side in _SIDES),
)
_NO_LENGTHS = dict.fromkeys(_LENGTHS, 0) | {"width": "auto", "height": "auto", "max_width": inf, "max_height": inf}
_INLINE = (boxes.TextBox, boxes.LineBox)
_lengths_of = attrgetter(*_LENGTHS)
_compiled = lru_cache(maxsize=4096)(compile_selector_list)
# WeasyPrint's own, for tests to compare with.
replaced: dict[tuple[object, str], object] = {}


def take_shortcuts() -> None:
    can_break = lru_cache(maxsize=4096)(line_break.can_break_text)
    for owner, name, quicker in (
        (ComputedStyle, "__missing__", _value),
        (boxes.Box, "is_in_normal_flow", _is_in_normal_flow),
        *((module, "resolve_percentages", _resolve_lengths) for module in (absolute, block, inline, table)),
        *((module, "can_break_text", can_break) for module in (inline, preferred)),
        (inline, "strut", _strut),
        (inline, "get_next_linebox", next_line),
        # An SVG's text is set letter by letter.
        (line_break, "split_first_line", remembered_line),
        # The sheets for each paper and ink have the same selectors.
        (validation, "compile_selector_list", lambda tokens: _compiled(serialize(tokens))),
        # Every PDF would have its own copy of each whole font file.
        (fonts, "get_hb_object_data", lru_cache(maxsize=32)(get_hb_object_data)),
        (background, "layout_box_backgrounds", _place_backgrounds),
        (draw, "draw_background_image", draw_ornament),
    ):
        replaced[owner, name] = getattr(owner, name)
        setattr(owner, name, quicker)
    # Backgrounds wait until a page is painted, since most layouts are trials and boxes may yet be moved.
    layout.layout_backgrounds = lambda page, load: setattr(page, "load_image", load)
    document.draw_page = _paint


def _value(style: Any, key: str) -> Any:
    """Most properties are set by no rule."""
    cascaded = style.cascaded
    if key not in cascaded and (key not in _LOGICAL or cascaded.keys().isdisjoint(_LOGICAL[key])):
        if key in _CONSTANT:
            value = style[key] = _CONSTANT[key]
            return value
        if key in _LINES and style[_LINES[key]] == "none":
            value = style[key] = 0
            return value
        if key in _FROM_PARENT and style.parent_style is not None:
            value = style[key] = style.parent_style[key]
            return value
    return _compute(style, key)


def _strut(style: Any) -> Any:
    try:
        return style.known_strut
    except AttributeError:
        style.known_strut = _strut(style.parent_style) if is_anonymous(style) else strut(style)
        return style.known_strut


def _is_in_normal_flow(box: Any) -> bool:
    style = box.style
    return (style["float"] == "none" and style["position"] == "static") or bool(_flows(box))


def _resolve_lengths(box: Any, containing_block: Any) -> None:
    """Boxes of one style in the same room have the same margins and borders."""
    if type(box) in _INLINE and is_anonymous(box.style):
        vars(box).update(_NO_LENGTHS)
        return
    if box.style["border_collapse"] == "collapse":
        resolve_percentages(box, containing_block)
        return
    is_box = isinstance(containing_block, boxes.Box)
    room = (containing_block.width, containing_block.height) if is_box else tuple(containing_block)
    known = vars(box.style).setdefault("known_lengths", {})
    if room in known:
        vars(box).update(known[room])
    else:
        resolve_percentages(box, containing_block)
        known[room] = dict(zip(_LENGTHS, _lengths_of(box), strict=True))


def _paint(page: Any, stream: Any) -> None:
    background.layout_backgrounds(page, page.load_image)
    draw_page(page, stream)


def _place_backgrounds(page: Any, box: Any, load: Any, *others: Any, **named: Any) -> None:
    """Most boxes are lines and runs of text, which have none."""
    if type(box) in _INLINE and is_anonymous(getattr(box.style, "laid", box.style)):
        box.background = None
        for child in box.all_children():
            _place_backgrounds(page, child, load)
    else:
        layout_box_backgrounds(page, box, load, *others, **named)
