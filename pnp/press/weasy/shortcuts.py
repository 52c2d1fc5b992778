"""Quicker ways to the same values, for three things that WeasyPrint works out most often."""

from typing import Any

from weasyprint.css import ComputedStyle
from weasyprint.css.computed_values import PHYSICAL_FUNCTIONS
from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES
from weasyprint.formatting_structure import boxes
from weasyprint.layout import inline
from weasyprint.layout.percent import resolve_percentages
from weasyprint.text.line_break import strut

_compute = ComputedStyle.__missing__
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
_LENGTHS = (
    *(f"{limit}{axis}" for limit in ("", "min_", "max_") for axis in ("width", "height")),
    *(name.format(side) for name in ("margin_{}", "padding_{}", "border_{}_width") for side in _SIDES),
)
_IN_A_LINE = (boxes.TextBox, boxes.InlineBox, boxes.LineBox)


def take_shortcuts() -> None:
    ComputedStyle.__missing__ = _value
    inline.strut = _strut
    inline.resolve_percentages = _resolve_lengths


def _value(style: Any, key: str) -> Any:
    """Most properties are set by no rule."""
    cascaded = style.cascaded
    if key not in cascaded and (key not in _LOGICAL or cascaded.keys().isdisjoint(_LOGICAL[key])):
        if key in _CONSTANT:
            value = style[key] = _CONSTANT[key]
            return value
        if key in _FROM_PARENT and style.parent_style is not None:
            value = style[key] = style.parent_style[key]
            return value
    return _compute(style, key)


def _strut(style: Any) -> Any:
    try:
        return style.known_strut
    except AttributeError:
        style.known_strut = strut(style)
        return style.known_strut


def _resolve_lengths(box: Any, container: Any) -> None:
    """Every run of text in a paragraph has the same margins and borders."""
    if type(box) not in _IN_A_LINE or not isinstance(container, boxes.Box):
        resolve_percentages(box, container)
        return
    known, room = vars(box.style).setdefault("known_lengths", {}), (container.width, container.height)
    if room in known:
        vars(box).update(known[room])
    else:
        resolve_percentages(box, container)
        known[room] = {name: getattr(box, name) for name in _LENGTHS}
