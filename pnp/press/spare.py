"""Giving the spare height of each page to the boxes that can use it, such as ruled notes and drawing frames.

A `data-row` is a strip across the page, made of `data-column`s. A `data-grow` box inside one is made taller, to the
foot of its column and then by its row's share of the page. An element with `data-if-room="MM"` and `hidden` is shown
at the end, as tall as what is left of the last page, if that is at least MM.
"""

from collections.abc import Callable
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.document import Document

from pnp.press.weasy.boxes import PX_PER_MM
from pnp.press.weasy.inputs import blocks

# Left over, so that rounding cannot push a row on to the next page.
_SAFETY_PX = 2


def share_out(root: Element, document: Document, render: Callable[[], Document]) -> Document:
    """`document`, or else `render()` once the elements under `root` have been given its spare height."""
    heights: dict[Element, float] = {}
    seen: set[Element] = set()
    left = 0.0
    for page in document.pages:
        rows = _marked(page._page_box, "data-row")
        foot = page._page_box.content_box_y() + page._page_box.height - _SAFETY_PX
        left = max(foot - max(map(_bottom, rows), default=foot), 0)
        growing = [row for row in rows if _marked(row, "data-grow")]
        for row in growing:
            for column in _marked(row, "data-column"):
                _stretch(column, left / len(growing), heights, seen)
        left = 0 if growing else left
    closing = root.find(".//*[@data-if-room]")
    if closing is not None and left >= float(closing.attrib["data-if-room"]) * PX_PER_MM:
        closing.attrib.pop("hidden", None)
        _restyle(closing, f"height: {left:.2f}px")
    elif not heights:
        return document
    for element, height in heights.items():
        _restyle(element, f"min-height: {height:.2f}px")
    again = render()
    return again if len(again.pages) == len(document.pages) else document


def _stretch(column: Any, share: float, heights: dict[Element, float], seen: set[Element]) -> None:
    boxes = _marked(column, "data-grow")
    if not boxes:
        return
    foot = column.content_box_y() + column.height + column.padding_bottom
    gain = (share + max(foot - max(map(_bottom, column.children)), 0)) / len(boxes)
    for box in boxes:
        if box.element in seen:
            # It runs over from the page before, so it has no one height.
            heights.pop(box.element, None)
        elif gain > _SAFETY_PX:
            heights[box.element] = gain + (
                box.border_height() if box.style["box_sizing"] == "border-box" else box.height
            )
        seen.add(box.element)


def _marked(box: Any, attribute: str) -> list[Any]:
    return [each for each in blocks(box) if attribute in each.element.attrib]


def _bottom(box: Any) -> float:
    return float(box.position_y + box.margin_height())


def _restyle(element: Element, declaration: str) -> None:
    element.set("style", f"{element.get('style', '')}; {declaration}".lstrip("; "))
