"""Edits made again on a design that has changed on disk, with a sentence for whatever cannot be kept as it was."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pnp.preview.editor import yaml_text
from pnp.preview.editor.edits import DesignText, edited
from pnp.preview.editor.requests import Add, Edit, Order, Rename, Rewrite, Set
from pnp.problems import PnpError, error
from pnp.products.designs.model import Box

# Each box's name on the new file, by the name that the edits know it by. One that is not there has none.
Names = dict[str, str]
_DOING = {
    "move": "Moving",
    "turn": "Turning",
    "set": "Changing",
    "add": "Adding",
    "order": "Reordering",
    "rename": "Renaming",
    "duplicate": "Duplicating",
    "delete": "Deleting",
}


class Merged(NamedTuple):
    """`edits` can all be made on the new file."""

    edits: list[Edit]
    notes: list[str]


def merged(was: DesignText, theirs: DesignText, edits: Sequence[Edit], scale: float) -> Merged:
    """The `edits` are made on both texts in step, since a box that one of them makes may get another name on each."""
    renamed = _renamed(was.boxes, theirs.boxes)
    names: Names = {name: name for name in was.boxes if name in theirs.boxes} | renamed
    origins, finally_called = {new: old for old, new in names.items()}, {name: name for name in theirs.boxes}
    mine, both, kept, notes = was, theirs, list[Edit](), list[str]()
    for edit in (each for each in edits if not isinstance(each, Rewrite)):
        mine, my_name = edited(mine, edit, scale)
        if not isinstance(edit, Add) and edit.box in renamed:
            notes.append(f'The box "{edit.box}" is now called "{renamed[edit.box]}", and your edits follow it.')
        try:
            again = _with_names(edit, names)
            both, name = edited(both, again, scale)
        except PnpError as failure:
            # Deleting a box that has gone loses nothing.
            if edit.do != "delete" or edit.box in names:
                notes.append(f'{_DOING[edit.do]} the box "{edit.box}" is left out: {failure.problems[0].message}.')
            name = names.get(edit.box, "") if isinstance(edit, Rename) else ""
        else:
            kept.append(again)
            if isinstance(again, Rename):
                finally_called = {key: name if now == again.box else now for key, now in finally_called.items()}
            elif name != my_name:
                notes.append(f'The file has a box "{my_name}" too, so yours is called "{name}".')
        if my_name:
            renamed.pop(my_name, None)
            names = {old: new for old, new in {**names, my_name: name}.items() if new}
    for name, box in theirs.boxes.items():
        notes += _overruled(was.boxes.get(origins.get(name, "")), box, both.boxes.get(finally_called[name]))
    return Merged(kept, list(dict.fromkeys(notes)))


def _with_names(edit: Edit, names: Names) -> Edit:
    if isinstance(edit, Add | Rewrite):
        return edit
    if edit.box not in names:
        raise error("the file no longer has that box")
    changes: dict[str, object] = {"box": names[edit.box]}
    if isinstance(edit, Order):
        changes["before"] = names.get(edit.before, edit.before)
    elif isinstance(edit, Set) and isinstance(under := edit.values.get("under"), str):
        changes["values"] = edit.values | {"under": names.get(under, under)}
    return edit.model_copy(update=changes)


def _values(box: Box | None) -> dict[str, str]:
    settings = box.settings.items() if box else ()
    return {key: yaml_text.written(each.typed) for key, each in settings if key != "boxes"}


def _renamed(old: Mapping[str, Box], new: Mapping[str, Box]) -> Names:
    """A box that has gone is taken for one that has come if most of their settings agree, and no other's do as well."""

    def likeness(one: Box, other: Box) -> float:
        first, second = _values(one).items(), _values(other).items()
        return len(first & second) / max(len(first), len(second), 1) if one.kind == other.kind else 0

    gone, come = [name for name in old if name not in new], [name for name in new if name not in old]
    scores = {(was, now): score for was in gone for now in come if (score := likeness(old[was], new[now])) >= 0.5}
    return {
        was: now
        for (was, now), score in scores.items()
        if all(other < score for pair, other in scores.items() if (pair[0] == was) != (pair[1] == now))
    }


def _overruled(was: Box | None, theirs: Box, now: Box | None) -> Iterator[str]:
    """What the file has changed in a box, and the edits then change again."""
    before, changed, after = _values(was), _values(theirs), _values(now)
    if now is None:
        if was is None or before != changed:
            yield f'The box "{theirs.name}" is deleted, though the file has {"changed" if was else "added"} it.'
        return
    for key in {**before, **changed} if was else ():
        if before.get(key) != changed.get(key) != after.get(key):
            values = f"the file's {changed.get(key, 'blank')} becomes {after.get(key, 'blank')}"
            yield f'You both changed `{key}` of the box "{theirs.name}": {values}.'
