"""Measuring the laid-out pages of a document. Units are CSS px."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes

from pnp.press.jobs import Spot
from pnp.press.weasy.boxes import _children, spots
from pnp.press.writing import word_across

_SLACK = 1.0
_CONTAINERS = (boxes.BlockContainerBox, boxes.FlexContainerBox, boxes.GridContainerBox)


@dataclass(frozen=True, slots=True)
class Stray:
    """Text that is not where it should be, and the `data-field` round it."""

    text: str
    field: str
    at: tuple[Spot, ...]


@dataclass(slots=True)
class Measure:
    """`filled` is the share of each page that is used, and `wide_tables` how many times too wide each one is.

    `broken` has each element's first word that is cut in two by the end of a line.
    """

    root_size: float = 16.0
    filled: list[float] = field(default_factory=list)
    texts: list[list[str]] = field(default_factory=list)
    wide_tables: dict[Element, float] = field(default_factory=dict)
    too_wide: dict[Element, Stray] = field(default_factory=dict)
    off_page: dict[Element, Stray] = field(default_factory=dict)
    broken: dict[Element, Stray] = field(default_factory=dict)
    letters: Counter[Element] = field(default_factory=Counter)


def measure(pages: Sequence[Any]) -> Measure:
    found = Measure()
    for page in pages:
        _measure_page(page, found)
    return found


def letters_in(text: str) -> int:
    return sum(map(str.isalnum, text))


def _joined(line: str, following: str, element: Element) -> str:
    """The word that runs on from one line of the element to the next, as it was typed, or ""."""
    if element.tag in ("code", "pre") or not word_across(line + following, len(line)):
        return ""
    # The stylesheet may have changed its capitals.
    wanted = (line + following.split()[0]).casefold()
    typed = (word for text in (element.text, *(child.tail for child in element)) for word in (text or "").split())
    whole = next((word for word in typed if wanted in word.casefold()), "")
    return word_across(whole, whole.casefold().find(wanted) + len(line))


def _measure_page(page: Any, found: Measure) -> None:
    sheet = page._page_box
    top = sheet.content_box_y()
    walk = _Walk(page, found, top + sheet.height, top)
    found.texts.append([])
    for root in _children(sheet):
        if root.element_tag == "html":
            found.root_size = root.style["font_size"]
        walk.visit(root, root, "", not isinstance(root, boxes.MarginBox), True)
    found.filled.append(min((walk.lowest - top) / max(sheet.height, 1), 1.0))


@dataclass(slots=True)
class _Walk:
    """Down one page: `lowest` is how far its text has reached, and `earlier` the last run of it."""

    page: Any
    found: Measure
    bottom: float
    lowest: float
    earlier: Any = None

    def visit(self, box: Any, holder: Any, name: str, flows: bool, checked: bool) -> None:
        element, style, found = box.element, box.style, self.found
        if type(box) is boxes.TextBox:
            if "::" in (box.element_tag or "") or not box.text.strip():
                return
            before = found.letters[element]
            found.letters[element] = before + letters_in(box.text)
            # A word is broken only when it has a line to itself.
            earlier, self.earlier = self.earlier, box
            goes_on = element is not None and earlier and earlier.element is element and " " not in earlier.text
            if goes_on and element not in found.broken and (word := _joined(earlier.text, box.text, element)):
                found.broken[element] = Stray(word, name, spots(element, before))
            if flows:
                found.texts[-1].append(box.text)
            if checked and style["visibility"] == "visible":
                start, baseline = box.position_x, box.position_y + box.baseline
                # A space at the end of a line has width but no ink.
                end = start + box.width - (style["font_size"] * 0.4 if box.text[-1] == " " else 0)
                foot = self.bottom + _SLACK if flows else self.page.height
                edge = holder.border_box_x() + holder.border_width()
                if end > edge + _SLACK and end - start > _SLACK:
                    found.too_wide.setdefault(holder.element, Stray(box.text.strip(), name, spots(element, before)))
                elif start < 0 or end > self.page.width or not 0 < baseline < foot:
                    found.off_page.setdefault(element, Stray(box.text.strip(), name, spots(element, before)))
            return
        if element is not None:
            name = element.get("data-field", name)
        flows = flows and style["position"] not in ("absolute", "fixed")
        checked = checked and not style["transform"]
        if flows and isinstance(box, boxes.LineBox | boxes.ReplacedBox | boxes.TableRowBox):
            self.lowest = max(self.lowest, box.position_y + box.height)
        for child in _children(box):
            if getattr(child, "is_table_wrapper", False) and child.element.tag == "table":
                width = max(each.border_width() for each in _children(child)) if child.children else 0
                if width > box.width + _SLACK:
                    found.wide_tables[child.element] = width / max(box.width, 1)
            self.visit(child, box if isinstance(box, _CONTAINERS) else holder, name, flows, checked)
