"""Reading the laid-out boxes: where the text is, and whether it stays inside what holds it. Units are CSS px."""

from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any
from xml.etree.ElementTree import Element

import weasyprint.layout
from weasyprint.formatting_structure import boxes
from weasyprint.images import RasterImage
from weasyprint.layout.absolute import AbsolutePlaceholder

from pnp.press.jobs import Spot

PX_PER_MM, PX_PER_PT = 96 / 25.4, 96 / 72
_SLACK = 0.4
# Where ink reaches from the baseline, in em. Line boxes are taller, and would raise false alarms.
_ABOVE, _BELOW = 0.68, 0.2

Rectangle = tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Text:
    """A run of text on one line. `typed` is false for what CSS made up, such as a bullet."""

    text: str
    ink: Rectangle
    field: str
    typed: bool
    turned: bool
    heading: bool
    element: Element | None


@dataclass(slots=True)
class Holder:
    """A box of fixed size, and the text that has to stay in it. Ratios above 1 mean that some does not."""

    element: Element
    area: Rectangle
    clips: bool
    texts: list[Text] = field(default_factory=list)
    too_wide: float = 1.0
    too_tall: float = 1.0
    first_outside: Text | None = None

    def hold(self, text: Text, line_width: float) -> None:
        self.texts.append(text)
        left, top, right, bottom = self.area
        start, high, end, low = text.ink
        past_side = max(max(end - right, 0) + max(left - start, 0), end - start - line_width)
        past_end = max(low - bottom, 2 * (top - high))
        if past_side > _SLACK:
            self.too_wide = max(self.too_wide, 1 + past_side / max(min(right - left, line_width), 1))
        if past_end > _SLACK:
            self.too_tall = max(self.too_tall, 1 + past_end / max(bottom - top, 1))
        if self.first_outside is None and max(past_side, past_end) > _SLACK:
            self.first_outside = text

    def letters_that_fit(self) -> int:
        """How many typed characters, spaces apart, come before the first line that runs over the bottom."""
        inside = list(takewhile(lambda text: text.ink[3] <= self.area[3] + _SLACK, self.texts))
        # A heading goes over with its text.
        while len(inside) > 1 and inside[-1].heading:
            inside.pop()
        return sum(len("".join(text.text.split())) for text in inside if text.typed)


@dataclass(slots=True)
class Survey:
    holders: list[Holder] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    font_sizes: dict[Element, float] = field(default_factory=dict)


def survey(page: Any) -> Survey:
    """Measure a page. Any box with a fixed height, or with hidden overflow, is a holder."""
    found = Survey()
    for root in _children(page._page_box):
        _survey(root, found, (), page.width, "", False)
    return found


def _survey(box: Any, found: Survey, holders: tuple[Holder, ...], width: float, name: str, turned: bool) -> None:
    style, element = box.style, box.element
    typed = "::" not in (box.element_tag or "")
    if type(box) is boxes.TextBox:
        if box.text.strip() and style["visibility"] == "visible":
            size, baseline, x = style["font_size"], box.position_y + box.baseline, box.position_x
            # A space at the end of a line has width but no ink.
            end = x + box.width - (size * 0.3 if box.text[-1] == " " else 0)
            ink = (x, baseline - size * _ABOVE, end, baseline + size * _BELOW)
            text = Text(box.text, ink, name, typed, turned, box.element_tag in ("h1", "h2", "h3", "h4", "dt"), element)
            found.texts.append(text)
            for holder in holders:
                holder.hold(text, width if holder is holders[-1] and typed else float("inf"))
        return
    if element is not None and type(box) is not boxes.LineBox:
        name = element.get("data-field", name)
        if typed:
            found.font_sizes.setdefault(element, style["font_size"])
        if isinstance(box, boxes.BlockContainerBox | boxes.FlexContainerBox | boxes.GridContainerBox):
            width, placed = box.border_width(), style["position"] == "absolute"
            if style["transform"]:
                holders, turned = (), True
            elif placed:
                # It may stand outside its parent on purpose, but never outside the card or a box that clips.
                holders = tuple(each for each in holders if each is found.holders[0] or each.clips)
            pinned = placed and style["top"] != "auto" and style["bottom"] != "auto"
            hides = style["overflow"] != "visible"
            if pinned or hides or style["height"] != "auto" or _has_max_height(style):
                left, top = box.padding_box_x(), box.padding_box_y()
                holder = Holder(element, (left, top, left + box.padding_width(), top + box.padding_height()), hides)
                found.holders.append(holder)
                holders = (*holders, holder)
    for child in _children(box):
        _survey(child, found, holders, width, name, turned)


def settle(page: Any) -> None:
    """Share out spare height: `data-middle` centres a box's content, and a last child with `data-sink` drops.

    Flex layout would do the same at nearly three times the cost.
    """
    for box in _descendants(page._page_box):
        if type(box) is not boxes.BlockBox or box.element is None or not box.children:
            continue
        children = [child for child in box.children if child.is_in_normal_flow()]
        if not children or children[-1].element is None or box.style["position"] != "absolute":
            continue
        last = children[-1]
        spare = box.content_box_y() + box.height - (last.position_y + last.margin_height())
        if spare <= 0:
            continue
        sink = last.element.get("data-sink") if last.element is not box.element else None
        if sink is not None and (len(children) > 1 or sink != "unless-alone"):
            children.pop().translate(dy=spare)
        if "data-middle" in box.element.attrib:
            for child in children:
                child.translate(dy=spare / 2)


def field_areas(page: Any, found: Survey) -> dict[str, Rectangle]:
    """Where each field's words lie, and the first picture or emblem, which goes by `art`."""
    areas: dict[str, Rectangle] = {}
    for text in (each for each in found.texts if each.field):
        sides = zip((min, min, max, max), areas.get(text.field, text.ink), text.ink, strict=True)
        left, top, right, bottom = (pick(one, other) for pick, one, other in sides)
        areas[text.field] = (left, top, right, bottom)
    for box in _descendants(page._page_box):
        if box.element is not None and {"art", "emblem"} & {*box.element.get("class", "").split()}:
            left, top = box.border_box_x(), box.border_box_y()
            return {"art": (left, top, left + box.border_width(), top + box.border_height())} | areas
    return areas


def spots(element: Element | None, letters: int = 0) -> tuple[Spot, ...]:
    """What stands in a page's margin may have no element."""
    return () if element is None else (Spot(element, letters),)


def spots_showing(pages: Iterable[Any], characters: Set[str]) -> dict[str, list[Spot]]:
    """Where each of these characters is drawn."""
    found: dict[str, list[Spot]] = {}
    for box in (box for page in pages for box in _descendants(page._page_box)) if characters else ():
        if box.element is not None and box.style["visibility"] == "visible":
            # An SVG's words have no boxes.
            text = "".join(box.element.itertext()) if isinstance(box, boxes.ReplacedBox) else getattr(box, "text", "")
            for character in characters & set(text):
                found.setdefault(character, []).append(Spot(box.element, character=character))
    return found


def families_and_pictures(page: Any) -> tuple[set[str], list[tuple[Any, float]]]:
    """The first-choice font families of a page's text, and each bitmap's box with its printed dpi."""
    families, pictures = set(), []
    for box in _descendants(page._page_box):
        if type(box) is boxes.TextBox:
            families.add(box.style["font_family"][0])
        elif isinstance(box, boxes.ReplacedBox) and isinstance(box.replacement, RasterImage) and box.width * box.height:
            across, down = box.replacement.width * 96 / box.width, box.replacement.height * 96 / box.height
            fits_inside = box.style["object_fit"] in ("contain", "scale-down")
            pictures.append((box, max(across, down) if fits_inside else min(across, down)))
    return families, pictures


def shrunk_pictures(page: Any) -> Iterator[tuple[Element, str, float, float]]:
    """Pictures that print smaller than their `data-width` or `data-height`: the side, and both lengths in mm."""
    for box in _descendants(page._page_box):
        if not isinstance(box, boxes.ReplacedBox) or box.element is None:
            continue
        stated = {side: box.element.get(f"data-{side}", "") for side in ("width", "height")}
        drawn = {"width": box.width, "height": box.height}
        on_page = min((page.height - box.content_box_y()) / (box.height or 1), 1)
        one_side = any(stated.values()) and not all(stated.values())
        if one_side and (ratio := box.replacement.get_intrinsic_size(1, box.style["font_size"])[2]):
            drawn = {"width": min(box.width, box.height * ratio), "height": min(box.height, box.width / ratio)}
        for side, text in stated.items():
            length = drawn[side] * on_page / PX_PER_MM
            if text.replace(".", "", 1).isdecimal() and length < float(text) - 0.5:
                yield box.element, side, float(text), length
                break


def clear_foot(page: Any) -> None:
    """Take the footer off a page whose picture has a stated size that reaches into it."""
    sheet = page._page_box
    foot = sheet.content_box_y() + sheet.height + 2 * PX_PER_MM
    for box in _descendants(sheet):
        sized = isinstance(box, boxes.ReplacedBox) and box.element.attrib.keys() & {"data-width", "data-height"}
        if sized and box.content_box_y() + box.height > foot:
            sheet.children = [each for each in sheet.children if not isinstance(each, boxes.MarginBox)]


def background_of(page: Any, element: Element) -> tuple[float, ...] | None:
    """The element's background colour as RGB, if it is opaque."""
    for box in _descendants(page._page_box):
        if box.element is element:
            colour = box.style["background_color"]
            return tuple(colour.to("srgb").coordinates) if getattr(colour, "alpha", 0) == 1 else None
    return None


@contextmanager
def without_margin_boxes() -> Iterator[None]:
    """Cards have no running heads, and styling sixteen empty ones for each takes a seventh of the layout time."""
    make = weasyprint.layout.make_margin_boxes
    weasyprint.layout.make_margin_boxes = lambda *arguments: ()
    try:
        yield
    finally:
        weasyprint.layout.make_margin_boxes = make


def release(document: Any) -> None:
    """Cut the layout's context loose from its boxes, so that they are freed as soon as the document is."""
    held = vars(document.pages[0]._page_box.load_image.keywords["context"])
    for name in held.keys() - {"font_config", "get_image_from_uri"}:
        del held[name]


def _has_max_height(style: Any) -> bool:
    return bool(getattr(style["max_height"], "value", float("inf")) != float("inf"))


def _children(box: Any) -> list[Any]:
    return [child._box if type(child) is AbsolutePlaceholder else child for child in getattr(box, "children", ())]


def _descendants(box: Any) -> Iterator[Any]:
    waiting = [box]
    while waiting:
        box = waiting.pop()
        yield box
        waiting += reversed(_children(box))
