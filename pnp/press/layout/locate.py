"""From the element that a fault was met in to its place: the `data-field` round it, and how many lines into that."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from xml.etree.ElementTree import Element

from pnp.press.art.icons import PICTURE_ATTRIBUTE
from pnp.press.jobs import Fault, Spot
from pnp.press.weasy.fetch import file_named

_ADDRESSES = ("src", "href", "data", PICTURE_ATTRIBUTE)
_CSS_ADDRESS = re.compile(r"""url\(\s*["']?([^"')]*)""")
_LETTER = re.compile(r"[^\W_]")
# What a cell's own markup makes.
_EMPHASIS = ("b", "i", "strong", "em")


def located(faults: Iterable[Fault], root: Element) -> list[Fault]:
    """Each fault once. Of several spots that it was met at, the first that has a field is given."""
    spots: dict[Fault, list[Spot]] = {}
    for fault in faults:
        spots.setdefault(fault, []).extend(fault.at)
    parents = {child: parent for parent in root.iter() for child in parent} if any(spots.values()) else {}
    return [_placed(fault, each, parents) for fault, each in spots.items()]


def with_uses(faults: Sequence[Fault], root: Element) -> list[Fault]:
    """What is wrong with a file itself is met at each element that loads the file."""
    uses = files_in(root) if faults else {}
    return [replace(each, at=uses.get(each.text, ())) if each.kind == "file" else each for each in faults]


def files_in(root: Element) -> dict[str, tuple[Spot, ...]]:
    uses: dict[str, tuple[Spot, ...]] = {}
    for element in root.iter():
        for name in map(file_named, _loaded_by(element)):
            uses[name] = (*uses.get(name, ()), Spot(element))
    return uses


def own_text(element: Element) -> list[str]:
    """What stands directly in it: before its first child, and after each."""
    return [element.text or "", *(child.tail or "" for child in element)]


def _loaded_by(element: Element) -> Iterator[str]:
    for key, value in element.attrib.items():
        if key.rpartition("}")[2] in _ADDRESSES and element.tag != "a":
            yield value
        yield from _CSS_ADDRESS.findall(value)


def _placed(fault: Fault, spots: list[Spot], parents: dict[Element, Element]) -> Fault:
    for spot in spots:
        holder, lines = spot.element, _lines_into(spot)
        while "data-field" not in holder.attrib and holder in parents:
            holder, before = parents[holder], list(parents[holder]).index(holder)
            lines += _lines_before(holder, before) + own_text(holder)[before].count("\n")
        if field := holder.get("data-field"):
            # The line breaks between a row's cells were not typed.
            return replace(fault, at=(), field=field, lines_down=0 if holder.tag == "tr" else lines)
    if not spots:
        return fault
    holder = spots[0].element
    while holder.tag in _EMPHASIS and holder in parents:
        holder = parents[holder]
    return replace(fault, at=(), within=" ".join(holder.itertext()))


def _lines_into(spot: Spot) -> int:
    mark = re.compile(re.escape(spot.character)) if spot.character else _LETTER
    marks = ((n, each) for n, text in enumerate(own_text(spot.element)) for each in mark.finditer(text))
    for children, found in islice(marks, spot.letters, None):
        return _lines_before(spot.element, children) + found.string.count("\n", 0, found.start())
    return 0


def _lines_before(element: Element, children: int) -> int:
    """The line breaks from its start to the end of so many children."""
    texts = [*own_text(element)[:children], *(text for child in element[:children] for text in child.itertext())]
    return "".join(texts).count("\n")
