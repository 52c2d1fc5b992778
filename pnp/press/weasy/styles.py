"""Computed styles, shared by all elements that have the same parent style and match the same rules.

WeasyPrint shares them within one layout. Here they outlast it, so that the next sheet of a set, or the same document
on other paper, computes only what is new. Layout writes to the styles of pseudo-elements, so each has its own.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any

import tinycss2
import weasyprint.css
from cssselect2 import ElementWrapper
from weasyprint.css import (
    AnonymousStyle,
    ComputedStyle,
    InitialStyle,
    StyleFor,
    declaration_precedence,
    find_style_attributes,
)
from weasyprint.css.validation import preprocess_declarations

_MOST_REMEMBERED = 2_500
# Fitting changes an element's own style, which is no reason for it to match other rules.
_UNSTYLED = {"style": ""}

Cascade = dict[str, tuple[Any, Any]]


@dataclass(eq=False)
class Rules:
    """What applies to an element: a cascade for itself, under None, and one for each of its pseudo-elements."""

    style: Any
    cascades: dict[str | None, Cascade]


class _PageSizes(dict[str, Any]):
    """Notes that a length was given in a unit such as `vw`, and so holds only for this size of page."""

    was_read = False

    def __getitem__(self, key: str) -> Any:
        self.was_read = True
        return super().__getitem__(key)


@dataclass
class _Memory:
    rules: dict[object, Rules] = field(default_factory=dict)
    cascades: dict[object, tuple[dict[str | None, Cascade], object]] = field(default_factory=dict)
    page_sizes: _PageSizes = field(default_factory=_PageSizes)


class _Tree(ElementWrapper):  # type: ignore[misc]
    """Keeps its elements, and the rules that each matches in a stylesheet, for as long as the HTML is unchanged."""

    state: object = None

    @cached_property
    def _elements(self) -> list[Any]:
        # Under a root of their own, or they would make a circle with this one.
        return list(ElementWrapper.from_html_root(self.etree_element).iter_subtree())

    @cached_property
    def _matches(self) -> dict[Any, list[Any]]:
        return {}

    def iter_subtree(self) -> Iterator[Any]:
        return iter(self._elements)

    def query_all(self, *tags: str) -> Iterator[Any]:
        """WeasyPrint asks only for tags, such as `style` and `meta`, which may be in an SVG's namespace."""
        return (each for each in self._elements if each.local_name in tags)

    def matches_in(self, sheet: Any) -> list[Any]:
        if sheet not in self._matches:
            self._matches[sheet] = list(map(sheet.matcher.match, self._elements))
        return self._matches[sheet]


def look_afresh(html: Any) -> None:
    """Call before each layout, since the element tree may have been changed."""
    state = [
        (each, each.tag, each.text, each.tail, len(each), each.attrib | _UNSTYLED) for each in html.etree_element.iter()
    ]
    if state != getattr(html.wrapper_element, "state", None):
        html.wrapper_element = _Tree.from_html_root(html.etree_element, content_language=None)
        html.wrapper_element.state = state


class Styles(StyleFor):  # type: ignore[misc]
    """The styles of one layout. It is left on the HTML, as `styles`."""

    def __init__(self, html: Any, sheets: Any, hints: bool, font_config: Any, target_collector: Any) -> None:
        memory: _Memory = vars(font_config).setdefault("remembered_styles", _Memory())
        if len(memory.rules) > _MOST_REMEMBERED or memory.page_sizes.was_read:
            memory.page_sizes.was_read = False
            memory.rules.clear()
            memory.cascades.clear()
        memory.page_sizes.update(box=None, area=None)
        self.html, self.hints, self.font_config, self.initial_page_sizes = html, hints, font_config, memory.page_sizes
        self._sheets = sheets
        self._cascaded_styles: dict[object, Cascade] = {}
        self._computed_styles: dict[tuple[Any, str | None], Any] = {}
        self.rules: dict[Any, Rules] = {}
        html.styles = self
        inline: dict[Any, list[Any]] = {}
        for specificity, element, declarations, _ in find_style_attributes(html.etree_element, hints, html.base_url):
            inline.setdefault(element, []).append((specificity, declarations))
        tree: _Tree = html.wrapper_element
        by_sheet = [tree.matches_in(sheet) for sheet, _, _ in sheets]
        for wrapper, *matches in zip(tree.iter_subtree(), *by_sheet, strict=True):
            element, parent = wrapper.etree_element, wrapper.parent and self.rules[wrapper.parent.etree_element]
            own = inline.get(element, ())
            # A rule is known by the identity of its declarations, which are kept with the cascade.
            matched = (own and repr(plain(own)), *[id(match[3]) for each in matches for match in each])
            if (rules := memory.rules.get(key := (parent, matched))) is None:
                if matched not in memory.cascades:
                    memory.cascades[matched] = self._cascades(own, matches), matches
                cascades = memory.cascades[matched][0]
                rules = Rules(self._style(parent, cascades[None], None), cascades)
                if not _is_written_to(element.tag, cascades[None]):
                    memory.rules[key] = rules
            self.rules[element], self._computed_styles[element, None] = rules, rules.style
            if target_collector and rules.style["anchor"]:
                target_collector.collect_anchor(rules.style["anchor"])

    def __call__(self, element: Any, pseudo_type: str | None = None) -> Any:
        if pseudo_type and (rules := self.rules.get(element)) and (element, pseudo_type) not in self._computed_styles:
            if pseudo_type not in rules.cascades:
                return None
            self._computed_styles[element, pseudo_type] = self._style(rules, rules.cascades[pseudo_type], pseudo_type)
        return super().__call__(element, pseudo_type)

    def _style(self, parent: Rules | None, cascade: Cascade, pseudo_type: str | None) -> Any:
        root = self.rules[self.html.etree_element].style if parent else InitialStyle(self.font_config)
        place = (self.html.base_url, self.font_config, self.initial_page_sizes)
        style = ComputedStyle(parent and parent.style, cascade, pseudo_type, root, *place)
        # A style with nothing computed yet is an empty dict, which WeasyPrint takes for no style.
        style.__missing__("anchor")
        return style

    def _cascades(self, own: Any, matches: list[Any]) -> dict[str | None, Cascade]:
        cascades: dict[str | None, Cascade] = {None: {}}

        def add(pseudo_type: str | None, declarations: Any, origin: str, layer: float, specificity: Any) -> None:
            cascade = cascades.setdefault(pseudo_type, {})
            for name, value, important in declarations:
                weight = (declaration_precedence(origin, important), layer, specificity)
                if name not in cascade or cascade[name][1] <= weight:
                    cascade[name] = value, weight

        for specificity, declarations in own:
            add(None, preprocess_declarations(self.html.base_url, declarations), "author", inf, specificity)
        for (sheet, origin, fixed), found in zip(self._sheets, matches, strict=True):
            for specificity, _, pseudo_type, (declarations, layer) in found:
                order = inf if layer is None else sheet.layers.index(layer)
                add(pseudo_type, declarations, origin, order, fixed or specificity)
        return cascades


def share_styles() -> None:
    weasyprint.css.StyleFor = Styles


def forget_styles(font_config: Any) -> None:
    """A faulty value is logged as it is computed, so it has to be computed for every document that has it."""
    vars(font_config).pop("remembered_styles", None)


def is_anonymous(style: Any) -> bool:
    """It only inherits. A copy is not, since a first line's properties may have been written to it."""
    return type(style) is AnonymousStyle and style is style.parent_style.anonymous_style


def plain(value: Any) -> Any:
    """A CSS value in a form that can be compared: tokens are equal only to themselves."""
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    if isinstance(value, tinycss2.ast.Node):
        return value.message if value.type == "error" else value.serialize()
    return value


def _is_written_to(tag: str, cascade: Cascade) -> bool:
    """Layout gives a note its anchor, moves the root's overflow to the page, and shows a root that is hidden."""
    if tag in ("html", "body") and ("overflow" in cascade or cascade.get("display", [()])[0] == ("none",)):
        return True
    return "position" in cascade and "note()" in repr(cascade["position"][0])
