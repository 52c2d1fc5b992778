"""The keys that name, type and derive columns: `rename`, `roles`, `types` and `marks`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from pnp.game.tables.entry import Entry, with_column
from pnp.problems import Position, error, suggest
from pnp.tables.marks import Mark, split_marks
from pnp.tables.model import Cell, Role, Table, folded, identifier, plain
from pnp.tables.roles import HEADERS, find_roles, role_of
from pnp.tables.values import entries, excerpt, is_no, is_yes


def _text_like(pattern: str) -> Callable[[Cell], bool]:
    return lambda cell: isinstance(cell, str) and re.fullmatch(pattern, cell) is not None


def _is_dice(cell: Cell) -> bool:
    from pnp.engine.inputs import has_only_dice

    return cell == "0" or has_only_dice(plain(cell))


# For each type: what to call it, an example, and its test.
TYPES: Mapping[str, tuple[str, str, Callable[[Cell], bool]]] = {
    "text": (
        "text",
        'put quotes round text that starts with [ or {, or holds ": "',
        lambda cell: isinstance(cell, str),
    ),
    "number": ("a number", "write digits, such as 3, -1 or 0.5", _text_like(r"[-+−]?([0-9]+(\.[0-9]+)?|\.[0-9]+)")),
    "integer": ("a whole number", "write digits, such as 3 or -1", _text_like(r"[-+−]?[0-9]+(\.0{1,2})?")),
    "yes/no": ("yes or no", "write yes or no", lambda cell: is_yes(plain(cell)) or is_no(plain(cell))),
    "dice": ("dice", "write dice such as d8 or 2d6+1", _is_dice),
    "list": ("a list", "write its items with commas between them", lambda cell: not isinstance(cell, dict)),
    "map": ("a set of keys", "write it in YAML as {key: value}", lambda cell: isinstance(cell, dict)),
}
_OTHER_SPELLINGS = {"int": "integer", "float": "number", "bool": "yes/no", "boolean": "yes/no", "string": "text"}


def with_new_names(entry: Entry, table: Table) -> Table:
    names: dict[str, str] = {}
    for old, new in entry.spec.rename.items():
        if column := entry.column(table, old, "rename", old):
            names[column] = new.strip()
    if not names:
        return table
    columns = [names.get(column, column) for column in table.columns]
    for old, new in names.items():
        if not new or sum(folded(column) == folded(new) for column in columns) > 1:
            reason = f'there is already a column "{new}"' if new else "the new name is blank"
            raise error(f'cannot rename "{old}": {reason}', entry.at("rename", old), "give each column its own name")
    rows = tuple(row.renamed(names) for row in table.rows)
    # A column keeps its part under a new name, so renaming Qty never changes how many cards print.
    found = find_roles(columns, rows)
    kept = {role: names[old] for role, old in table.roles.items() if old in names and names[old] not in found.values()}
    return replace(table, columns=tuple(columns), rows=rows, roles=kept | found)


def with_roles(entry: Entry, table: Table, computed: bool = False) -> Table:
    """Called once for the file's own columns, and again once the computed ones exist."""
    derived = {identifier(name) for name in (*entry.spec.computed, *entry.spec.marks)}
    roles: dict[Role, str] = dict(table.roles)
    if computed:
        roles = find_roles([c for c in table.columns if identifier(c) in derived], table.rows) | roles
    for typed, name in entry.spec.roles.items():
        role = role_of(typed)
        if role is None:
            entry.report.error(f'"{typed}" is not a role', entry.at("roles", typed), suggest(typed, HEADERS))
        elif name in ("", "none"):
            roles.pop(role, None)
        elif (computed or identifier(name) not in derived) and (column := entry.column(table, name, "roles", typed)):
            chosen = set(map(role_of, entry.spec.roles))
            roles = {part: other for part, other in roles.items() if other != column or part in chosen} | {role: column}
    return replace(table, roles=roles)


def with_types(entry: Entry, table: Table, computed: bool) -> Table:
    """Checks the file's own columns, or the computed ones. Text typed as a list becomes one; blanks always pass."""
    derived = set(map(identifier, entry.spec.computed))
    for name, kind in entry.spec.types.items():
        if (identifier(name) in derived) == computed and (column := entry.column(table, name, "types", name)):
            with entry.report.catching():
                convert = _converter(column, kind, entry.at("types", name))
                cells = [row.cells[column] for row in table.rows]
                for index, row in enumerate(table.rows):
                    with entry.report.catching(row.at(column)):
                        cells[index] = convert(cells[index]) if cells[index] else ""
                table = with_column(table, column, cells)
    return table


def _converter(column: str, kind: Any, position: Position) -> Callable[[Cell], Cell]:
    if isinstance(kind, list):
        choices = {folded(plain(choice)): plain(choice) for choice in kind}

        def choose(cell: Cell) -> Cell:
            if isinstance(cell, list):
                return [choose(item) for item in cell]
            if folded(text := plain(cell)) not in choices:
                message = f'{column} "{excerpt(text)}" is not one of its choices'
                raise error(message, hint=suggest(text[:100], choices.values()))
            return choices[folded(text)]

        return choose
    name = _OTHER_SPELLINGS.get(name := folded(plain(kind)), name)
    if name not in TYPES:
        raise error(f'"{excerpt(name)}" is not a type', position, suggest(name, TYPES))
    noun, hint, accepts = TYPES[name]

    def check(cell: Cell) -> Cell:
        if not accepts(cell):
            raise error(f'{column} "{excerpt(plain(cell))}" is not {noun}', hint=hint)
        return [*entries(cell)] if name == "list" and isinstance(cell, str) else cell

    return check


def with_marks(entry: Entry, table: Table) -> Table:
    for name, spec in entry.spec.marks.items():
        if table.column(name):
            entry.report.error(f'there is already a column "{name}"', entry.at("marks", name), "choose another name")
            continue
        source = entry.column(table, spec.column, "marks", name, "column")
        kinds = {folded(kind): kind for kind in spec.kinds}
        found = []
        for row in table.rows:
            marks = [part for part in split_marks(plain(row.cells.get(source or "", ""))) if isinstance(part, Mark)]
            for mark in marks:
                if folded(mark.kind) not in kinds:
                    message = f'"{mark.word}" is marked as "{mark.kind}", which is not a kind of {name}'
                    entry.report.error(message, row.at(source), suggest(mark.kind, spec.kinds))
            found.append(_each_once([mark._replace(kind=kinds.get(folded(mark.kind), mark.kind)) for mark in marks]))
        fields = Mark._fields if any(mark.value for marks in found for mark in marks) else ("word", "kind")
        cells: list[Cell] = [[{key: getattr(mark, key) for key in fields} for mark in marks] for marks in found]
        table = with_column(table, name, cells, source)
    return table


def _each_once(marks: list[Mark]) -> list[Mark]:
    first: dict[tuple[str, str], Mark] = {}
    for mark in marks:
        first.setdefault((folded(mark.word), mark.kind), mark)
    return list(first.values())
