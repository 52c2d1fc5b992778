"""Pieces in a row, in a fan, or at their places on the table."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from pnp.press.collage import Line, Pasted
from pnp.press.impose.outlines import Point
from pnp.press.scene.geometry import Rect
from pnp.problems import PnpError, Report, error, suggest
from pnp.products.figures.callouts import face_of, on_face, upright
from pnp.products.figures.choosing import Shown
from pnp.products.figures.drafting import LINE, Draft, Label, bounds, text_size
from pnp.tables.model import folded

_MOST_ON_A_TABLE = 400
_GAP, _ARROW = 2.5, 7.0
# In mm, unless a width is asked for.
_TALLEST_ONE, _TALLEST_ROW, _TALLEST_TABLE = 62.0, 42.0, 110.0
_CAPTION = 26.0
# The edge of a caption's room, which its letters leave clear.
_SLACK = 0.5
# The type size of a + or an = between pieces.
_SIGN = 15.0


@dataclass(frozen=True)
class PlacedPiece:
    """What `piece()` gives. `at` is its top left corner on the table, or with `on` how far it lies off the middle."""

    shown: Shown
    at: Point | None = None
    on: str = ""
    turn: float = 0.0
    stack: int = 1
    caption: str = ""

    def __str__(self) -> str:
        raise error("piece() prints nothing by itself", hint="put it in row_of(…), fan_of(…) or diagram(…)")

    @property
    def size(self) -> tuple[float, float]:
        """Of the room that it takes."""
        rect = bounds(Pasted(None, self.shown.outline, (0, 0), 1, self.turn + upright(self.shown)))
        return rect.width, rect.height

    def pasted(self, draft: Draft, at: Point, scale: float, turn: float = 0.0) -> Pasted:
        return draft.paste(self.shown, at, scale, self.turn + turn + upright(self.shown), self.stack)


@dataclass(frozen=True)
class Arrow:
    """Each end is a point, or names a piece or a space. In a row it has no ends."""

    start: Point | str | None = None
    end: Point | str | None = None
    caption: str = ""

    def __str__(self) -> str:
        raise error("arrow() prints nothing by itself", hint="put it in row_of(…) or diagram(…)")


Part = PlacedPiece | Arrow | str
Arrange = Callable[[Draft, float], None]


def fitted(blank: Callable[[], Draft], arrange: Arrange, scale: float, width: float) -> Draft:
    """Words keep their size, so the pieces shrink until all is within the width."""
    for _ in range(12):
        arrange(draft := blank(), scale)
        if (over := draft.extent.width / width) <= 1.001:
            return draft
        scale /= max(over, 1.01)
    raise error(f"this picture does not fit in {width:g} mm", hint="give it a larger `mm`, or fewer pieces and words")


def row(parts: Sequence[Part], width: float, may_grow: bool) -> tuple[Arrange, float]:
    sizes = [each.size for each in parts if isinstance(each, PlacedPiece)]
    tallest = max(height for _, height in sizes)

    def arrange(draft: Draft, scale: float) -> None:
        left = 0.0
        for part in parts:
            if isinstance(part, PlacedPiece):
                own = part.size[0] * scale + min(part.stack - 1, 4) * 0.45
                room = max(own, text_size(part.caption, max(own, width / len(parts) - _GAP - 2))[0])
                part.pasted(draft, (left + room / 2, 0), scale)
                below = part.size[1] * scale / 2 + 1.2 + 1.2 * (part.stack > 1)
                draft.caption(part.caption, left + room / 2, below, room)
            elif isinstance(part, Arrow):
                room, height = text_size(part.caption, 14)
                room = max(room, _ARROW)
                draft.lines.append(Line(((left, 0), (left + room, 0)), draft.accent, 0.6, "arrow"))
                draft.caption(part.caption, left + room / 2, -height - 1.2, 14)
            elif len(part) == 1:
                draft.labels.append(Label(part, Rect(left - 1, -4, (room := 4) + 2, 8), size=_SIGN))
            else:
                room, height = text_size(part, 18)
                draft.caption(part, left + room / 2, -height / 2, 18)
            left += room + (_GAP if isinstance(part, PlacedPiece) else _GAP * 0.8)

    scale = width / sum(across for across, _ in sizes)
    return arrange, scale if may_grow else min(scale, 1, (_TALLEST_ROW if parts[1:] else _TALLEST_ONE) / tallest)


def fan(pieces: Sequence[PlacedPiece], width: float, may_grow: bool) -> tuple[Arrange, float]:
    across, down = (max(each.size[side] for each in pieces) for side in (0, 1))
    step = min(11, 56 / max(len(pieces) - 1, 1))
    # The hand is this far below the middle, so that about half of each piece shows.
    reach = 0.48 * across / math.radians(11)

    def arrange(draft: Draft, scale: float) -> None:
        for number, piece in enumerate(pieces):
            angle = (number - (len(pieces) - 1) / 2) * step
            x, y = math.sin(math.radians(angle)), -math.cos(math.radians(angle))
            piece.pasted(draft, (x * reach * scale, y * reach * scale), scale, angle)

    return arrange, width / across if may_grow else min(width / across, 1, _TALLEST_ROW / down)


def table(draft: Draft, parts: Sequence[PlacedPiece | Arrow], width: float, may_grow: bool) -> tuple[Arrange, float]:
    layout = _Table(draft)
    for piece in (each for each in parts if isinstance(each, PlacedPiece)):
        layout.put(piece)
    arrows = [(layout.ends(each), each.caption) for each in parts if isinstance(each, Arrow)]
    rects = [bounds(pasted) for _, pasted in layout.pieces]
    whole = Rect.around([point for each in rects for point in ((each.left, each.top), (each.right, each.bottom))])

    def arrange(draft: Draft, scale: float) -> None:
        pasted = [piece.pasted(draft, (true.at[0] * scale, true.at[1] * scale), scale) for piece, true in layout.pieces]
        covered = list(map(bounds, pasted))

        def lies_on(others: Iterable[Rect], text: str, x: float, top: float, widest: float) -> bool:
            across, down = text_size(text, widest)
            left, right, bottom = x - across / 2 + _SLACK, x + across / 2 - _SLACK, top + down - _SLACK
            return any(o.left < right and left < o.right and o.top < bottom and top + _SLACK < o.bottom for o in others)

        def caption(text: str, x: float, top: float, widest: float) -> None:
            draft.caption(text, x, top, widest, lies_on(covered, text, x, top, widest))

        for (piece, _), rect in zip(layout.pieces, covered, strict=True):
            below = 0.9 + min(piece.stack - 1, 4) * 0.45
            top, widest = rect.bottom + below, max(rect.width, _CAPTION)
            tips = ((x * scale, y * scale) for ends, _ in arrows for x, y in ends)
            middle, above = rect.left + rect.width / 2, rect.top - 0.6 - text_size(piece.caption, widest)[1]
            taken = [*covered, *(each.rect for each in draft.labels)]
            crowded_below, crowded_above = (lies_on(taken, piece.caption, middle, y, widest) for y in (top, above))
            has_arrow = any(rect.left < x < rect.right and abs(y - rect.bottom) < LINE for x, y in tips)
            caption(piece.caption, middle, above if has_arrow or (crowded_below and not crowded_above) else top, widest)
        for ends, text in arrows:
            (x, y), (to_x, to_y) = points = tuple((x * scale, y * scale) for x, y in ends)
            draft.lines.append(Line(points, draft.accent, 0.6, "arrow"))
            across, down = text_size(text, _CAPTION)
            aside = (across / 2 + 1.2, -down / 2) if abs(to_y - y) > abs(to_x - x) else (0, -down - 1.4)
            caption(text, (x + to_x) / 2 + aside[0], (y + to_y) / 2 + aside[1], _CAPTION)

    scale = width / whole.width
    return arrange, scale if may_grow else min(scale, 1, _TALLEST_TABLE / whole.height)


class _Table:
    """At true size."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.pieces: list[tuple[PlacedPiece, Pasted]] = []

    def put(self, piece: PlacedPiece) -> None:
        if piece.at is None and not piece.on and self.pieces:
            raise error(f'"{piece.shown.title}" has no place', hint='give it at=[left, top] in mm, or on="a space"')
        (x, y), (width, height) = piece.at or (0, 0), piece.size
        angle = piece.turn + upright(piece.shown)
        for start in [each.middle for each in self._all_named(piece.on)] if piece.on else [(width / 2, height / 2)]:
            self.pieces.append((piece, Pasted(None, piece.shown.outline, (start[0] + x, start[1] + y), 1, angle)))
        if len(self.pieces) > _MOST_ON_A_TABLE:
            raise error(f"a diagram is limited to {_MOST_ON_A_TABLE} pieces", hint="show a pile with stack=…")

    def ends(self, arrow: Arrow) -> tuple[Point, Point]:
        """One that names a piece or a space stops at its edge."""
        if arrow.start is None or arrow.end is None:
            raise error("an arrow on the table needs two ends", hint='as in arrow([10, 20], "Draw pile")')
        start, end = (self._named(at) if isinstance(at, str) else Rect(*at, 0, 0) for at in (arrow.start, arrow.end))
        (x, y), (to_x, to_y) = start.middle, end.middle
        if not (length := math.hypot(to_x - x, to_y - y)):
            raise error("this arrow starts where it ends", hint="give it two places")
        across, down = abs(to_x - x) or 1e-9, abs(to_y - y) or 1e-9
        edges = (min(each.width / across, each.height / down) / 2 for each in (start, end))
        first, last = (share + 2 * bool(share) / length for share in edges)
        if (taken := first + last) > 0.7:
            # Between neighbours it has to reach into both to be seen.
            first, last = 0.3 * first / taken, 0.3 * last / taken
        return (x + (to_x - x) * first, y + (to_y - y) * first), (to_x - (to_x - x) * last, to_y - (to_y - y) * last)

    def _all_named(self, typed: str) -> list[Rect]:
        """Several are typed as in a table's Space column, "B3, C4", unless the comma is part of one name."""
        with Report().catching():
            return [self._named(typed)]
        names = [each.strip() for each in typed.split(",") if each.strip()] or [typed]
        return list(map(self._named, names[: _MOST_ON_A_TABLE + 1]))

    def _named(self, typed: str) -> Rect:
        """A piece by its caption or title, or else a space or a box of one."""
        for piece, pasted in self.pieces:
            if folded(typed) in (folded(piece.caption), folded(piece.shown.title)):
                return bounds(pasted)
        names = [name for piece, _ in self.pieces for name in (piece.caption, piece.shown.title) if name]
        for piece, pasted in self.pieces:
            face = face_of(self._draft.edition, piece.shown)
            for box in (*face.spaces, *face.boxes):
                names.append(box.name)
                if folded(typed) == folded(box.name):
                    corners = ((box.left, box.top), (box.left + box.width, box.top + box.height))
                    return Rect.around([pasted.placed(on_face(face, each)) for each in corners])
        if errors := [each for piece, _ in self.pieces for each in piece.shown.errors]:
            raise PnpError(errors)
        hint = suggest(typed, [name for name in dict.fromkeys(names) if name])
        raise error(f'there is no piece or space "{typed[:40]}" on the table yet', hint=hint)
