"""Keep both: what becomes of edits on a file that has changed, and what is said of it."""

from pathlib import Path

import pytest
import yaml
from pydantic import TypeAdapter

from pnp.files import Folder
from pnp.preview.editor.edits import DesignText
from pnp.preview.editor.merging import merged
from pnp.preview.editor.requests import Edit
from tests.preview.test_edits import after, move

A, B = {"label": "A", "at": [1, 1, 9, 9], "fill": "red"}, {"label": "B", "at": [20, 20, 9, 9]}
MOVED, NEW = A | {"at": [2, 1, 9, 9]}, {"label": "New", "at": [5, 5, 5, 5]}
NUDGE, FILL = move("a", 1, 0, 0, 0), {"do": "set", "box": "a", "values": {"fill": "green"}}
ADD = {"do": "add", "box": "c", "values": {"label": "New", "at": ["4", "5", "5", "5"]}}
CASES = {
    "apart": ({"a": A, "b": NEW}, [NUDGE], {"a": MOVED, "b": NEW}, []),
    "renamed": ({"z": A | {"size": 9}}, [NUDGE], {"z": MOVED | {"size": 9}}, ['"a" is now called "z"']),
    "twins": ({"y": A, "z": A}, [NUDGE, NUDGE], {"y": A, "z": A}, ['Moving the box "a" is left out']),
    "replaced": ({"z": NEW}, [FILL], {"z": NEW}, ['Changing the box "a" is left out']),
    "both deleted": ({"b": B}, [{"do": "delete", "box": "a"}], {"b": B}, []),
    "same name": ({"c": A}, [ADD, move("c", 1, 0, 0, 0)], {"c": A, "c_2": NEW}, ['yours is called "c_2"']),
    "name taken": (
        {"a": A, "c": NEW},
        [{"do": "rename", "box": "a", "name": "c"}, move("c", 1, 0, 0, 0)],
        {"a": MOVED, "c": NEW},
        ['Renaming the box "a" is left out: there is a box "c" already'],
    ),
    "same key": (
        {"a": A | {"fill": "blue"}},
        [FILL, {"do": "rename", "box": "a", "name": "c"}],
        {"c": A | {"fill": "green"}},
        ['`fill` of the box "a": the file\'s blue becomes green'],
    ),
    "changed and deleted": ({"a": MOVED, "b": B}, [{"do": "delete", "box": "a"}], {"b": B}, ["has changed it"]),
}


@pytest.mark.parametrize(("theirs", "edits", "wanted", "told"), CASES.values(), ids=CASES)
def test_nothing_of_either_side_goes_without_a_word(theirs, edits, wanted, told):
    def source(boxes):
        lines = (f"  {name}: {yaml.safe_dump(box, default_flow_style=True)}" for name, box in boxes.items())
        return DesignText(Folder(Path(__file__).parent.resolve()), "designs/x.yaml", "boxes:\n" + "".join(lines), {})

    kept, notes = merged(source({"a": A, "b": B}), source(theirs), TypeAdapter(list[Edit]).validate_python(edits), 1)
    assert yaml.safe_load(after(source(theirs).text, *(edit.model_dump() for edit in kept)).text)["boxes"] == wanted
    assert len(notes) == len(told) and all(words in note for words, note in zip(told, notes, strict=True))
