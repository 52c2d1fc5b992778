"""Finding a design and reading it. A faulty key is reported at its line and left out, so that one run finds all."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from pnp.files import Folder
from pnp.press import sizes
from pnp.problems import NOWHERE, Position, Report, error, suggest
from pnp.products.designs import bundled, keys, literals
from pnp.products.designs.colors import check_colors
from pnp.products.designs.kinds import KINDS, all_keys
from pnp.products.designs.model import Box, Design, Setting
from pnp.tables.model import Cell, identifier, plain
from pnp.tables.text import decode
from pnp.tables.values import is_no
from pnp.tables.yaml_document import Document, parse_yaml, told_as_stray

MAX_BOXES, MAX_BYTES, MAX_BASES = 500, 500_000, 10
_OTHER_WORDS = {
    "colour": "color", "background": "fill", "image": "picture", "art": "picture", "font_size": "size", "if": "when",
    "rotation": "rotate", "angle": "rotate", "stroke": "border", "position": "at", "x": "at", "y": "at", "left": "at",
    "top": "at", "children": "boxes", "group": "boxes", "vertical_align": "valign", "line_height": "leading",
}  # fmt: skip
KeyPath = tuple[str, ...]


class Designs:
    """A game's designs, each read once. `unsaved` has texts to use in place of files, by names such as `creature`."""

    def __init__(self, folder: Folder, report: Report, unsaved: Mapping[str, str] | None = None) -> None:
        self._folder, self._report, self._unsaved = folder, report, unsaved or {}
        self._read: dict[object, Design | None] = {}

    def find(self, name: str, position: Position = NOWHERE, cell: Position | None = None) -> Design | None:
        """None after an error that leaves nothing to draw. `position` is the key that names it, perhaps by a `cell`."""
        with self._report.catching(cell or position):
            return self._find(name, position, ())
        return None

    def file_of(self, name: str) -> str | None:
        """The game's own file for a design, whatever the letter case."""
        if re.search(r"\.ya?ml$", name, re.I) and self._folder.has(name):
            return name
        own = self._folder.glob("designs/*.y*ml")
        return next((file for file in own if _stem(file).casefold() == _stem(name).casefold()), None)

    def _find(self, typed: str, position: Position, extending: tuple[str, ...]) -> Design | None:
        name = _stem(typed)
        file = self.file_of(typed) or (f"designs/{name}.yaml" if name in self._unsaved else None)
        # A design may extend the bundled one that it replaces, and a bundled one never extends the game's.
        from_bundled = bool(extending) and (extending[-1] == file or extending[-1].startswith(bundled.PREFIX))
        if bundled.spelt(name) in bundled.names() and (file is None or from_bundled):
            file = bundled.PREFIX + bundled.spelt(name)
        if file is None:
            own = map(_stem, self._folder.glob("designs/*.y*ml"))
            hint = suggest(name, dict.fromkeys((*own, *bundled.gallery())))
            raise error(f'there is no design "{name[:80]}"', position if extending else NOWHERE, hint)
        if file in extending or len(extending) > MAX_BASES:
            what = "itself" if file in extending else f"more than {MAX_BASES} others"
            raise error(f'the design "{name}" extends {what}', position, "take out one `extends`")
        key = (file, position if file.startswith(bundled.PREFIX) else None)
        if key not in self._read:
            self._read[key] = None
            self._read[key] = self._design(name, file, position, (*extending, file))
        return self._read[key]

    def _design(self, name: str, file: str, position: Position, extending: tuple[str, ...]) -> Design | None:
        own = not file.startswith(bundled.PREFIX)
        if not own:
            text = bundled.text_of(file.removeprefix(bundled.PREFIX))
        elif (unsaved := self._unsaved.get(_stem(file))) is None:
            text = decode(self._folder.read(file, position), file, self._report)
        else:
            text = unsaved
        if len(text) > MAX_BYTES:
            raise error(f"this design is over the limit of {MAX_BYTES:,} characters", Position(file), "split it")
        reader = _Reader(parse_yaml(text, file, self._report), None if own else position, self._report)
        base = Design(name)
        if parent := reader.word("extends"):
            found = self._find(parent, reader.at("extends"), extending)
            if found is None:
                return None
            base = found
        return reader.design(replace(base, name=name, position=reader.at()))


def _stem(name: str) -> str:
    return re.sub(r"^designs/|\.ya?ml$", "", name.strip().replace("\\", "/"), flags=re.I)


class _Reader:
    """`named_at` stands for every line of a bundled design."""

    def __init__(self, document: Document, named_at: Position | None, report: Report) -> None:
        self.document, self.named_at, self.report = document, named_at, report
        if not isinstance(document.data, dict):
            hint = "start it with the line `boxes:`, and put each box on an indented line under that"
            raise error("this file does not describe a design", Position(document.file, 1), hint)
        self.data: dict[str, Cell] = document.data
        self.values: dict[str, Setting] = {}

    def at(self, *path: str) -> Position:
        position = self.document.position(*path)
        return self.named_at or replace(position, line=position.line or 1)

    def word(self, key: str) -> str:
        with self.report.catching(self.at(key)):
            return literals.word(self.data.get(key, ""))
        return ""

    def design(self, base: Design) -> Design:
        for key, value in self.data.items():
            if key not in keys.OF_A_DESIGN:
                is_box = isinstance(value, dict) and value.keys() & all_keys().keys()
                hint = "if it is a box, indent it under `boxes:`" if is_box else suggest(key, keys.OF_A_DESIGN)
                self.report.error(f'unknown key "{key}" in a design', self.at(key), hint)
        size, orientation = base.size, base.orientation
        with self.report.catching(self.at("size")):
            if typed := self.word("size"):
                size = sizes.card_size(typed)
                orientation = "landscape" if size.width > size.height else "portrait" * (size.width < size.height)
        with self.report.catching(self.at("orientation")):
            if typed := self.word("orientation"):
                orientation = literals.choice(("portrait", "landscape", "any"))(typed).replace("any", "")
        if size and orientation and (size.width > size.height) != (orientation == "landscape"):
            size = size.turned
        columns = {
            identifier(name): tuple(map(plain, headers if isinstance(headers, list) else [headers]))
            for name, headers in self._entries(self.data.get("columns"), ("columns",))
        }
        self.values = {**base.values} | {
            identifier(name): self._setting(typed, ("values", name))
            for name, typed in self._entries(self.data.get("values"), ("values",))
        }
        boxes = self._merged(base.boxes, self.data.get("boxes"), ("boxes",))
        design = Design(base.name, base.position, boxes, size, orientation, {**base.columns, **columns}, self.values)
        with self.report.catching(self.at("public")):
            design = replace(design, public=literals.yes(self.data["public"]) if "public" in self.data else base.public)
        with self.report.catching(self.at("stamp")):
            design = replace(design, stamp=literals.yes(self.data["stamp"]) if "stamp" in self.data else base.stamp)
        self._check(design)
        return design

    def _entries(self, cell: "Cell | None", path: KeyPath) -> Iterator[tuple[str, Cell]]:
        if isinstance(cell, dict):
            yield from cell.items()
        elif cell:
            hint = "put each on a line of its own as `name: …`, indented, and with no dash before it"
            self.report.error(f'"{path[-1]}" must be a set of `key: value` lines', self.at(*path), hint)

    def _setting(self, typed: Cell, path: KeyPath) -> Setting:
        return Setting(typed, self.at(*path), self.named_at is None)

    def _merged(self, base: tuple[Box, ...], typed: "Cell | None", path: KeyPath) -> tuple[Box, ...]:
        """A box of the base is changed where it stands, even inside a group."""
        boxes = base
        for name, entries in self._entries(typed, path):
            # As it now stands, since an earlier line may have changed a box inside it.
            now = boxes if any(each.name == name for box in base for each in box.walk()) else ()
            old = next((each for box in now for each in box.walk() if each.name == name), None)
            new = self._box(old or Box(name, NOWHERE, {}), entries, (*path, name))
            under = new.settings.get("under") if isinstance(entries, dict) and "under" in entries else None
            if under and (names := [e.name for box in boxes for e in box.walk() if e.name != name]):
                if under.typed in names:
                    boxes = _changed(_changed(boxes, name, ()), plain(under.typed), (new,), keep=True)
                    continue
                hint = suggest(plain(under.typed), names)
                self.report.error(f'there is no box "{plain(under.typed)}" above this one', under.position, hint)
            boxes = _changed(boxes, name, (new,)) if old else (*boxes, new)
        return boxes

    def _box(self, old: Box, typed: Cell, path: KeyPath) -> Box:
        known, settings, boxes = all_keys(), dict[str, Setting](), old.boxes
        found, is_cut_short = Report(), False
        for spelt, value in self._entries(typed, path):
            name, setting = identifier(spelt).replace("colour", "color"), self._setting(value, (*path, spelt))
            if name == "boxes":
                settings[name], boxes = replace(setting, typed=""), self._merged(boxes, value, (*path, spelt))
            elif name not in known and told_as_stray(spelt, self.report):
                is_cut_short = True
            elif name not in known:
                hint = suggest(_OTHER_WORDS.get(name, name), known)
                if not value and not spelt.isidentifier():
                    hint = "inside { }, a value that holds a comma needs quotes round it"
                found.error(f'unknown key "{spelt}" in the box "{old.name}"', setting.position, hint)
            else:
                settings[name] = (
                    setting if self._is_sound(known[name], setting, old.name, found) else self._setting("", path)
                )
        kinds = [name for name in settings if name in KINDS]
        if kinds[1:]:
            message = f'the box "{old.name}" has both `{kinds[0]}` and `{kinds[1]}`'
            found.error(message, settings[kinds[1]].position, "a box holds one thing: make a second box")
        kind = kinds[0] if kinds else old.kind
        allowed = {key.name for key in (*keys.COMMON, *(KINDS[kind].keys if kind else ()))}
        for name in settings.keys() - allowed - KINDS.keys():
            owners = " or ".join(f"`{owner}`" for owner, each in KINDS.items() if known[name] in each.keys)
            message = f'`{name}` does nothing in the box "{old.name}"'
            found.error(message, settings[name].position, f"it is for a box with {owners}")
        self.report.extend(found.problems)
        if found.failed or is_cut_short:
            # Drawn without the faulty key, it would only add warnings of its own.
            settings["when"] = self._setting("no", path)
        kept = {name: each for name, each in old.settings.items() if name in allowed}
        return Box(old.name, self.at(*path), kept | settings, boxes if kind == "boxes" else (), kind)

    def _is_sound(self, key: keys.Key[object], setting: Setting, box: str, report: Report) -> bool:
        found, lookup = Report(), setting.lookup
        with found.catching():
            if isinstance(setting.typed, dict) and lookup is None and key.name not in KINDS:
                hint = "to look it up, write {by: COLUMN, First: …, else: …}; a live value needs quotes round it"
                raise error("it has no `by`", hint=hint)
            if lookup is not None and (not isinstance(lookup["by"], str) or not lookup["by"] or len(lookup) < 2):
                raise error(
                    "a lookup needs a column and its choices", hint="write {by: faction, Fire: red, else: gray}"
                )
            for typed in [each for name, each in lookup.items() if name != "by"] if lookup else [setting.typed]:
                if not Setting(typed, NOWHERE).is_live and (typed or not lookup):
                    if not typed:
                        raise error("it is empty", hint='fill it in; a colour needs quotes, as in "#8a1c1c"')
                    check_colors(key.parse(typed), self.values)
        for problem in found.problems:
            report.error(f'`{key.name}` of the box "{box}": {problem.message}', setting.position, problem.hint)
        return not found.failed

    def _check(self, design: Design) -> None:
        boxes, seen = list(design.walk()), set()
        if len(boxes) > MAX_BOXES:
            raise error(f"this design has more than {MAX_BOXES} boxes", self.at("boxes"), "use `repeat` for pips")
        if not boxes and not self.report.failed and not (design.values or design.columns):
            self.report.error("this design has no boxes", self.at("boxes"), "add one under `boxes:`")
        for box in boxes:
            if box.name in seen:
                self.report.error(f'there are two boxes called "{box.name}"', box.position, "rename one of them")
            seen.add(box.name)
            if "at" in box.settings and (sized := box.settings.keys() & {"width", "height"}):
                message = f'the box "{box.name}" has both `at` and `{min(sized)}`'
                self.report.error(message, box.settings[min(sized)].position, "`at` is left, top, width and height")
        for box in (inner for group in boxes for inner in group.boxes if "at" not in inner.settings):
            if (mirror := box.settings.get("mirror")) and not is_no(plain(mirror.typed)):
                message = f'`mirror` does nothing in the box "{box.name}", which is stacked'
                self.report.error(message, mirror.position, "mirror its group, or give it an `at`")
        for box in design.boxes:
            if "at" not in box.settings:
                hint = "add `at: [left, top, width, height]`, in mm"
                if "extends" in self.data:
                    hint += f"; or to change a box of the base, {suggest(box.name, sorted(seen - {box.name}))}"
                self.report.error(f'the box "{box.name}" has no `at`', box.position, hint)


def _changed(boxes: tuple[Box, ...], name: str, new: tuple[Box, ...], keep: bool = False) -> tuple[Box, ...]:
    """With `new` in place of the box of that name, or before it."""
    changed: list[Box] = []
    for box in boxes:
        if box.name == name:
            changed += (*new, box) if keep else new
        else:
            changed.append(replace(box, boxes=_changed(box.boxes, name, new, keep)) if box.boxes else box)
    return tuple(changed)
