"""Laying out a batch of scenes, each as one face or as several if its text runs on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from pnp.press.jobs import MAX_PARTS, MIN_TEXT_PT, Fault, Laid
from pnp.press.pieces import BoxPlace, Drawing, Face
from pnp.press.scene import preflight
from pnp.press.scene.arrange import Arrangement, Crowded, Placed
from pnp.press.scene.fit import Fit, Fitter
from pnp.press.scene.geometry import Rect
from pnp.press.scene.imprint import imprint_among
from pnp.press.scene.paint import Ink, ItemPainter
from pnp.press.scene.pictures import Pictures
from pnp.press.scenes import Group, Item, Length, Paragraph, SceneJob, Span, Text, walk
from pnp.press.sizes import POINTS_PER_MM
from pnp.press.weasy.fontconfig import FontSet
from pnp.press.weasy.shaping import Shaper
from pnp.press.weasy.typeset import Typesetter

# Ornament that takes more operators than this is a layer of its own, stored once for all the cards that share it.
_WORTH_A_LAYER = 500
# The height of the line that says which part of a card this is, in mm.
_MARK = 2.8
# In mm, at the least size of type.
_WIDEST_LETTER = 2.2


def lay_out(jobs: Sequence[SceneJob]) -> list[Laid]:
    """The jobs have one style and size."""
    batch = _Batch(jobs[0])
    with batch.setter.listening():
        return [batch.laid(job) for job in jobs]


@lru_cache(maxsize=4)
def _fitter(font_set: FontSet, language: str) -> Fitter:
    return Fitter(Shaper(font_set, language))


class _Batch:
    def __init__(self, first: SceneJob) -> None:
        self.setter = Typesetter(first.style)
        self.fitter = _fitter(self.setter.font_set, first.style.language)
        self.pictures = Pictures(first.style, self.setter.folder)
        self._painted: dict[object, Ink] = {}

    def laid(self, job: SceneJob) -> Laid:
        arrangements, faults = self._arranged(job)
        sound, faces, blobs = not faults, [], dict[str, bytes]()
        for arrangement in arrangements:
            checked = list(preflight.check(arrangement.placed, job, self.pictures)) if sound else []
            if job.imprint and sound:
                checked += self._add_imprint(arrangement, job, job.imprint)
            layers = []
            for ink in self._layers(arrangement.placed, job):
                layers.append(ink.drawing(job))
                faults += ink.faults
                blobs |= ink.blobs
            faces.append(_face(job, layers, arrangement.placed))
            faults += checked
        for each in arrangements[0].placed:
            if isinstance(text := each.item.content, Text) and (fault := self.setter.lacks(text.font.family)):
                faults.append(replace(fault, field=each.item.name))
        faults += (*self.setter.faults, *self.setter.lent())
        return Laid(tuple(dict.fromkeys(faults)), self.setter.folder.seen, tuple(faces), blobs)

    def _add_imprint(self, arrangement: Arrangement, job: SceneJob, text: Text) -> list[Fault]:
        ems = self.fitter.lines(text, job.width, Fit())[0].line.width
        item = imprint_among(arrangement.placed, job, text, ems, self.pictures)
        if item is None or item.at is None:
            hint = "give it a box with `text: stamp`, or add the line `stamp: no` to the design"
            return [Fault("note", "the design leaves no room for the stamp", hint, kind="design")]
        rect = Rect(*(length.mm for length in item.at))
        arrangement.place(item, rect, Placed(item, rect), Fit())
        return []

    def _arrange(self, job: SceneJob, instead: dict[str, Item]) -> Arrangement:
        arrangement, whole, rect = (
            Arrangement(self.fitter, instead),
            Item("", content=Group(job.items)),
            Rect(0, 0, *job.canvas),
        )
        arrangement.place(whole, rect, Placed(whole, rect), Fit())
        return arrangement

    def _arranged(self, job: SceneJob) -> tuple[list[Arrangement], list[Fault]]:
        first, instead = self._arrange(job, {}), dict[str, Item]()
        if not first.crowded:
            return [first], []
        body = next((each for item in job.items for each in walk(item) if each.continues), None)
        if body and (instead := _spilled(first.crowded, body)):
            first = self._arrange(job, instead)
        parts: dict[str, list[Item]] = {}
        for item, room, _ in first.crowded if job.may_continue else ():
            may_run_on = _texts(item) and (not body or item.name == body.name)
            cut = self.fitter.parts(item, room.inset(0, 0, _MARK, 0)) if may_run_on else None
            if cut and len(cut) <= MAX_PARTS:
                parts[item.name] = [_marked(part, n, len(cut), item, room) for n, part in enumerate(cut, 1)]
        if stuck := [each for each in first.crowded if each.item.name not in parts]:
            return [first], [_no_room(each, job) for each in stuck]
        arrangements = []
        for number in range(max(map(len, parts.values()), default=1)):
            now = {
                name: each[number] if each[number:] else each[0]._replace(content=None) for name, each in parts.items()
            }
            arrangements.append(self._arrange(job, instead | now))
        return arrangements, [_no_room(each, job) for arrangement in arrangements for each in arrangement.crowded]

    def _layers(self, placed: Sequence[Placed], job: SceneJob) -> Iterator[Ink]:
        layer = Ink()
        for is_ornament, run in groupby(placed, lambda each: each.item.content is None):
            ink = Ink()
            for each in run:
                ink.add(self._ink(each, job))
            if is_ornament and sum(map(len, ink.operators)) > _WORTH_A_LAYER:
                yield from (layer, ink) if layer.operators else (ink,)
                layer = Ink()
            else:
                layer.add(ink)
        yield layer

    def _ink(self, placed: Placed, job: SceneJob) -> Ink:
        key = None if placed.lines else (placed, job.outline, job.turned)
        if key is None or key not in self._painted:
            self._painted[key] = ItemPainter(placed, job, self.fitter.shaper, self.pictures).paint()
        return self._painted[key]


def _face(job: SceneJob, layers: list[Drawing], placed: Sequence[Placed]) -> Face:
    boxes, spaces = dict[str, BoxPlace](), list[BoxPlace]()
    inked = list[BoxPlace]()
    for each in placed:
        if each.item.name and each.item.name not in boxes:
            boxes[each.item.name] = _place(each.item.name, each)
            if not (each.item.fill or each.item.border) and (rect := each.inked):
                inked.append(_place(each.item.name, each._replace(rect=rect)))
        # Two tracks both have a space 0, so each space also goes by its box's name, as "score 0".
        names = (called for name in each.item.spaces if name for called in (name, f"{each.item.name} {name}"))
        spaces += (_place(name, each) for name in names)
    places = tuple(boxes.values())
    return Face(job.width, job.height, job.bleed, tuple(layers), places, job.turned, tuple(spaces), tuple(inked))


def _place(name: str, placed: Placed) -> BoxPlace:
    _, rect, matrix, *_ = placed
    x, y = matrix.apply((rect.left + rect.width / 2, rect.top + rect.height / 2))
    left, top = round(x - rect.width / 2, 3), round(y - rect.height / 2, 3)
    return BoxPlace(name, left, top, round(rect.width, 3), round(rect.height, 3), matrix.angle)


def _texts(item: Item) -> list[tuple[Item, Text]]:
    return [(each, each.content) for each in walk(item) if isinstance(each.content, Text)]


def _spilled(crowded: Sequence[Crowded], body: Item) -> dict[str, Item]:
    """Text with no room moves to the top of the body, and leaves its first letters as a pointer."""
    own, instead, moved = {each.name for each in walk(body)}, dict[str, Item](), list[Paragraph]()
    model = next((text for _, text in _texts(body)), None)
    for item, room, _ in crowded:
        if isinstance(text := item.content, Text) and item.name not in (*own, *instead):
            for each in text.paragraphs:
                moved.append(each._replace(spans=tuple(s._replace(bold=True, box=item.name) for s in each.spans)))
            start = Span(text.paragraphs[0].text[: max(int(room.width / _WIDEST_LETTER) - 2, 0)] + "…")
            instead[item.name] = item._replace(content=text._replace(paragraphs=(Paragraph((start,)),)))
    if not moved or model is None:
        return {}
    if isinstance(body.content, Group):
        lead = Item("", None, model._replace(paragraphs=tuple(moved)))
        return instead | {body.name: body._replace(content=body.content._replace(items=(lead, *body.content.items)))}
    return instead | {body.name: body._replace(content=model._replace(paragraphs=(*moved, *model.paragraphs)))}


def _heading(whole: Item, room: Rect) -> str:
    """The start of the largest words, if they are a heading. Only the first part has them whole."""
    texts = [text for _, text in _texts(whole)]
    largest = max(texts, key=lambda text: text.size)
    longest = max(texts, key=lambda text: sum(len(each.text) for each in text.paragraphs))
    words = "".join(span.text for span in largest.paragraphs[0].spans if not (span.icon or span.picture))
    most = int(room.width / _WIDEST_LETTER) - 6
    if largest is longest or not largest.font.bold or most < 4:
        return ""
    return (words if len(words) <= most else words[:most].rstrip() + "…") + "\u200e · "


def _marked(part: Item, number: int, count: int, whole: Item, room: Rect) -> Item:
    """The part, over a line that says which it is, and of what."""
    heading = _heading(whole, room) if number > 1 else ""
    source = max(_texts(whole), key=lambda each: each[1].size)[0].name
    words = (Paragraph((Span(f"{heading}{number}/{count}{' →' * (number < count)}", box=source),)),)
    text = _texts(whole)[0][1]._replace(paragraphs=words, size=MIN_TEXT_PT, align="right", valign="bottom")
    body = Item("", None, part.content, grow=True)
    if isinstance(part.content, Group):
        # What is placed in the group keeps its place.
        placed = tuple(each for each in part.content.items if each.at)
        body = body._replace(content=part.content._replace(items=(*(e for e in part.content.items if not e.at),)))
        return part._replace(content=Group((*placed, body, Item("", None, text, height=Length(_MARK)))))
    return part._replace(content=Group((body, Item("", None, text, height=Length(_MARK)))))


def _no_room(crowded: Crowded, job: SceneJob) -> Fault:
    texts = [(each.name, " ".join(p.text for p in text.paragraphs)) for each, text in _texts(crowded.item)]
    if not texts:
        hint = "make it taller, or its boxes shorter"
        return Fault("error", "is too short for the boxes in it", hint, crowded.item.name, kind="design")
    if crowded.item.at and min(crowded.room.width, crowded.room.height) < MIN_TEXT_PT / POINTS_PER_MM:
        # No cell is short enough, so it is the design that has to change.
        message = f"is too small for any text, even at {MIN_TEXT_PT:g} pt"
        return Fault("error", message, "make it larger, or its `padding` less", crowded.item.name, kind="design")
    name, words = max(texts, key=lambda each: len(each[1]))
    hint = f'shorten it, or make the box "{crowded.item.name or name}" larger'
    if 1 < crowded.over < 1000:
        hint = hint.replace("shorten it", f"cut about {max(1, round(100 * (1 - 1 / crowded.over)))}% of it")
    hint += "" if job.may_continue else ", or set `overflow: continue` on the product"
    return Fault(
        "error", f"does not fit, even at {MIN_TEXT_PT:g} pt", hint, name or crowded.item.name, words[:80], kind="fit"
    )
