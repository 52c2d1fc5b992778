"""One piece, with lines from words beside it to the boxes that they explain."""

from collections.abc import Mapping
from typing import NamedTuple

from pnp.press.collage import Line, Pasted
from pnp.press.impose.outlines import Point
from pnp.press.layout.run import lay_out
from pnp.press.pieces import BoxPlace, Face
from pnp.press.scene.geometry import Rect
from pnp.problems import PnpError, error, suggest
from pnp.products.figures.choosing import Shown
from pnp.products.figures.drafting import Draft, Label, bounds, text_size
from pnp.render.edition import Edition
from pnp.tables.model import identifier

MAX_CALLOUTS = 16
# In mm: from the piece to the words, and between one call-out and the next.
_REACH, _APART = 4.5, 1.2
_TALLEST = 62.0


class _Callout(NamedTuple):
    text: str
    rect: Rect


def face_of(edition: Edition, shown: Shown) -> Face:
    """Laid out while planning, for the places of its boxes."""
    (laid,) = edition.once(("face", shown.job.key), lambda: lay_out([shown.job]))
    edition.whole.folder.seen.update(laid.seen)
    if not laid.faces:
        raise error(f'"{shown.title}" cannot be drawn', hint=laid.faults[0].message)
    return laid.faces[0]


def box_named(face: Face, shown: Shown, typed: str) -> BoxPlace:
    """By its own name, or by the column that fills it."""
    boxes = {identifier(box.name): box for box in reversed((*face.inked, *face.boxes, *face.spaces))}
    columns = [(column, identifier(box)) for column, box in shown.columns if identifier(box) in boxes]
    for name in (identifier(typed), *(box for column, box in columns if identifier(column) == identifier(typed))):
        if name in boxes:
            return boxes[name]
    if shown.errors:
        raise PnpError(shown.errors)
    names = [*(box.name for box in face.boxes), *(column for column, _ in columns)]
    raise error(f'"{shown.title}" shows no box or field "{typed[:40]}"', hint=suggest(typed, dict.fromkeys(names)))


def upright(shown: Shown) -> float:
    """The angle that brings a face which is printed on its side back to how it is read."""
    return 90 if shown.job.turned else 0


def on_face(face: Face, point: Point) -> Point:
    return (point[1], face.height - point[0]) if face.turned else point


def explain(draft: Draft, shown: Shown, callouts: Mapping[str, str], width: float, may_grow: bool) -> None:
    if len(callouts) > MAX_CALLOUTS:
        raise error(f"a picture may have {MAX_CALLOUTS} call-outs", hint="show the piece twice, with half on each")
    face, (across, down) = face_of(draft.edition, shown), shown.job.canvas
    boxes = [(text, box_named(face, shown, name)) for name, text in callouts.items()]
    both = len(boxes) > 5 or (len(boxes) > 1 and any(_side(box, across) < 0 for _, box in boxes))
    scale = width * (0.44 if both else 0.56) / across
    scale = scale if may_grow else min(scale, 1, _TALLEST / down)
    piece = draft.paste(shown, (0, 0), scale, upright(shown))
    sides: dict[int, list[_Callout]] = {-1: [], 1: []}
    # Boxes that lie to one side choose first, and wide ones even the sides out.
    for text, box in sorted(boxes, key=lambda each: -abs(each[1].left + each[1].width / 2 - across / 2)):
        side = _side(box, across) or (-1 if both and len(sides[-1]) < len(sides[1]) else 1)
        sides[side].append(_Callout(text, _rect(face, piece, box)))
    room = (width - across * scale - 2) / sum(map(bool, sides.values())) - _REACH - 1.5
    for side, found in sides.items():
        _set_beside(draft, bounds(piece), side, sorted(found, key=lambda each: _middle(each.rect)), max(room, 10))


def _side(box: BoxPlace, across: float) -> int:
    """The edge that a line can come from without crossing a neighbour, or 0 for either."""
    lean = (box.left + box.width / 2) / across - 0.5
    return 0 if abs(lean) < 0.03 or box.width > 0.5 * across else 1 if lean > 0 else -1


def _rect(face: Face, piece: Pasted, box: BoxPlace) -> Rect:
    x, y, sides = box.left + box.width / 2, box.top + box.height / 2, (box.width / 2, box.height / 2)
    across, down = sides[::-1] if round(box.angle / 90) % 2 else sides
    return Rect.around([piece.placed(on_face(face, (x + sign * across, y + sign * down))) for sign in (-1, 1)])


def _middle(rect: Rect) -> float:
    """Text starts at the top of a tall box."""
    return rect.top + min(rect.height / 2, max(2.5, rect.height / 4))


def _set_beside(draft: Draft, piece: Rect, side: int, callouts: list[_Callout], room: float) -> None:
    sizes = [text_size(each.text, room) for each in callouts]
    tops, foot = [], piece.top - _APART
    for each, (_, height) in zip(callouts, sizes, strict=True):
        tops.append(max(_middle(each.rect) - height / 2, foot + _APART))
        foot = tops[-1] + height
    # Those that were pushed below the piece move back up, as far as there is room.
    foot = max(piece.bottom, piece.top + sum(height + _APART for _, height in sizes) - _APART)
    for number in reversed(range(len(tops))):
        tops[number] = min(tops[number], foot - sizes[number][1])
        foot = tops[number] - _APART
    edge = piece.right if side > 0 else piece.left
    for each, (width, height), top in zip(callouts, sizes, tops, strict=True):
        start, y = edge + side * _REACH, _middle(each.rect)
        end = min(each.rect.right + 1.1, edge - 1) if side > 0 else max(each.rect.left - 1.1, edge + 1)
        points = ((start - side * 0.8, top + height / 2), (edge + side * 0.8, y), (end, y))
        draft.lines.append(Line(points, draft.accent, 0.25, "dot"))
        rect = Rect(start - width * (side < 0), top, width, height)
        draft.labels.append(Label(each.text, rect, "left" if side > 0 else "right"))
