"""Giving every item its place, and every line of text its start."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pnp.press.scene.fit import ASCENT, TIGHTEST, Fit, Fitter, flows, inside, stacked
from pnp.press.scene.geometry import UPRIGHT, Matrix, Rect
from pnp.press.scenes import Align, Group, Item, Picture, Pips, Point, Shape, Text
from pnp.press.weasy.shaping import Line

_SHARES = {"left": 0.0, "top": 0.0, "center": 0.5, "middle": 0.5, "right": 1.0, "bottom": 1.0}
_SIDES = {n: tuple((x, y / (n - 1)) for y in range(n) for x in (0.0, 1.0)) for n in (2, 3, 4)}
# Where playing cards have their pips, as shares of the way across and down.
_CARD_PIPS: dict[int, tuple[Point, ...]] = {
    1: ((0.5, 0.5),),
    2: ((0.5, 0), (0.5, 1)),
    3: ((0.5, 0), (0.5, 0.5), (0.5, 1)),
    4: _SIDES[2],
    5: (*_SIDES[2], (0.5, 0.5)),
    6: _SIDES[3],
    7: (*_SIDES[3], (0.5, 0.25)),
    8: (*_SIDES[3], (0.5, 0.25), (0.5, 0.75)),
    9: (*_SIDES[4], (0.5, 0.5)),
    10: (*_SIDES[4], (0.5, 1 / 6), (0.5, 5 / 6)),
}


class PlacedLine(NamedTuple):
    line: Line
    left: float
    baseline: float


class Placed(NamedTuple):
    """An item in `rect`, which `matrix` turns. `clips` cut its fill and picture, and never its text.

    `broken` is the first word that the end of a line cuts in two. `box` is its name, or else that of what holds it.
    """

    item: Item
    rect: Rect
    matrix: Matrix = UPRIGHT
    opacity: float = 1.0
    clips: tuple[tuple[Shape, Rect, Matrix], ...] = ()
    lines: tuple[PlacedLine, ...] = ()
    em: float = 0.0
    broken: str = ""
    box: str = ""
    pips: tuple[Rect, ...] = ()

    @property
    def inked(self) -> Rect | None:
        """The part of `rect` that its words or pips take up."""
        points = [corner for pip in self.pips for corner in pip.corners]
        for line, left, baseline in self.lines:
            points += ((left, baseline - self.em * ASCENT), (left + line.width * self.em, baseline + self.em / 5))
        return Rect.around(points) if points else None

    @property
    def bounds(self) -> Rect:
        """The upright rectangle round it, once it is turned."""
        return Rect.around([self.matrix.apply(corner) for corner in self.rect.corners])


class Crowded(NamedTuple):
    """An item whose text has no room. `over` is the height that it needs, as a multiple of what it has."""

    item: Item
    room: Rect
    over: float


@dataclass
class Arrangement:
    """`instead` has the items to draw in place of others of the same name."""

    fitter: Fitter
    instead: Mapping[str, Item] = field(default_factory=dict)
    placed: list[Placed] = field(default_factory=list)
    crowded: list[Crowded] = field(default_factory=list)

    def place(self, item: Item, rect: Rect, parent: Placed, fit: Fit) -> None:
        if item.name in self.instead:
            item = item._replace(content=self.instead[item.name].content, padding=self.instead[item.name].padding)
        matrix = parent.matrix.turned(item.rotate, rect) if item.rotate else parent.matrix
        here = Placed(item, rect, matrix, parent.opacity * item.opacity, parent.clips, box=item.name or parent.box)
        content = item.content
        if content is None or not isinstance(content, Text | Group | Pips):
            self.placed.append(here)
            return
        room = inside(item, rect)
        if flows(item):
            found = self.fitter.fit(item, room, fit)
            if found is None and fit != TIGHTEST:
                needed = self.fitter.content_height(item, room, TIGHTEST)
                self.crowded.append(Crowded(item, room, needed / max(room.height, 0.1)))
            fit = found or TIGHTEST
        if isinstance(content, Text):
            broken = self.fitter.broken_word(content, room.width, fit) if fit.breaking else ""
            self.placed.append(here._replace(lines=self._lines(content, room, fit), em=fit.em(content), broken=broken))
        elif isinstance(content, Pips):
            pips = list(_pips(content, room))
            self.placed.append(here._replace(pips=tuple(square for _, square in pips)))
            for pip, square in pips:
                self.place(pip, square, here, Fit())
        else:
            self._group(content, here, room, fit)

    def _group(self, group: Group, here: Placed, room: Rect, fit: Fit) -> None:
        item, within = here.item, here
        self.placed.append(here._replace(item=item._replace(content=None, border=None)))
        if group.clip:
            within = here._replace(clips=(*here.clips, (item.shape, here.rect, here.matrix)))
        stack = iter(self._across(group, room, fit) if group.across else self._down(group, room, fit))
        for each in group.items:
            if each.at:
                (left, top, width, height), box = each.at, here.rect
                x, y = box.left + left.of(box.width), box.top + top.of(box.height)
                self.place(each, Rect(x, y, max(width.of(box.width), 0), max(height.of(box.height), 0)), within, Fit())
            else:
                self.place(each, next(stack), within, Fit() if each.height else fit)
        if item.border:
            self.placed.append(here._replace(item=Item(item.name, shape=item.shape, border=item.border)))

    def _down(self, group: Group, room: Rect, fit: Fit) -> Iterator[Rect]:
        items = stacked(group)
        heights = [min(self.fitter.height(each, room, fit), 10 * room.height) for each in items]
        spare = max(room.height - sum(heights) - group.gap * (len(items) - 1), 0)
        growing = [each.grow or (isinstance(each.content, Picture) and not each.height) for each in items]
        top = room.top + (0 if any(growing) else spare * _SHARES[group.valign])
        for each, height, grows in zip(items, heights, growing, strict=True):
            height += spare / sum(growing) if grows else 0
            width = each.width.of(room.width) if each.width else room.width
            yield Rect(room.left + (room.width - width) * _share(group.align, group.rtl), top, width, height)
            top += height + group.gap

    def _across(self, group: Group, room: Rect, fit: Fit) -> Iterator[Rect]:
        widths = self.fitter.widths(group, room, fit)
        whole, done = sum(widths) + group.gap * (len(widths) - 1), 0.0
        start = room.left + (room.width - whole) * _share(group.align, group.rtl)
        for each, width in zip(stacked(group), widths, strict=True):
            height = each.height.of(room.height) if each.height else room.height
            left = start + (whole - done - width if group.rtl else done)
            yield Rect(left, room.top + (room.height - height) * _SHARES[group.valign], width, height)
            done += width + group.gap

    def _lines(self, text: Text, room: Rect, fit: Fit) -> tuple[PlacedLine, ...]:
        em, lines = fit.em(text), self.fitter.lines(text, room.width, fit)
        one_line = room.height < Fit().em(text) * (1 + text.leading)
        spare = max(room.height - lines[-1].top - em, 0)
        first = room.top + spare * _SHARES[text.valign or ("middle" if one_line else "top")] + em * ASCENT
        return tuple(
            PlacedLine(
                line,
                room.left + (room.width - line.width * em) * _share(text.align, text.paragraphs[paragraph].rtl),
                first + top,
            )
            for line, paragraph, top in lines
        )


def _share(align: Align, rtl: bool = False) -> float:
    return _SHARES.get(align, float((align == "start") == rtl))


def _pips(pips: Pips, room: Rect) -> Iterator[tuple[Item, Rect]]:
    count = len(pips.items)
    if pips.arrange == "cards" and count in _CARD_PIPS:
        side = min(room.width / 2.9, room.height / 4.3, pips.largest or math.inf)
        for pip, (x, y) in zip(pips.items, _CARD_PIPS[count], strict=True):
            square = Rect(room.left + x * (room.width - side), room.top + y * (room.height - side), side, side)
            yield pip._replace(rotate=180 * (y > 0.5)), square
        return
    if not count:
        return
    across = room.width >= room.height
    long, short = (room.width, room.height) if across else (room.height, room.width)
    # The gap shrinks with the pips.
    spacing = 1 + pips.gap / max(min(short, pips.largest or short), 0.1)

    def side_with(lines: int) -> float:
        sides = (long / (1 + (math.ceil(count / lines) - 1) * spacing), short / (1 + (lines - 1) * spacing))
        return min(*sides, pips.largest or math.inf)

    # One line is easier to count, so a second has to gain something.
    lines = max(range(1, count + 1), key=lambda n: side_with(n) * (1.2 if n == 1 else 1))
    side, each_line = side_with(lines), math.ceil(count / lines)
    shares = (_share(pips.align, pips.rtl), _SHARES[pips.valign])
    along_share, aside_share = shares if across else shares[::-1]
    for number, pip in enumerate(pips.items):
        line, place = divmod(number, each_line)
        in_line = min(each_line, count - line * each_line)
        place = in_line - 1 - place if pips.rtl and across else place
        along = (long - side * (1 + (in_line - 1) * spacing)) * along_share + place * side * spacing
        aside = (
            short - side * (1 + (math.ceil(count / each_line) - 1) * spacing)
        ) * aside_share + line * side * spacing
        x, y = (along, aside) if across else (aside, along)
        yield pip, Rect(room.left + x, room.top + y, side, side)
