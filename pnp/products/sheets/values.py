"""Working out what a section of a sheet names: a column, a formula, or text with live values."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from pnp.engine.operators import truth
from pnp.game.casting import WORDS
from pnp.game.schema.tables import TableSpec
from pnp.game.tables.entry import Entry
from pnp.game.tables.formulas import Formulas, as_cell, names_used
from pnp.game.view import Hidden, hidden_columns, host_alone
from pnp.problems import PnpError, Position, error, suggest
from pnp.products.sheets.model import Value
from pnp.render import cell_text
from pnp.render.edition import Edition
from pnp.render.helpers.context import Context, Record
from pnp.tables.marks import Mark, split_marks
from pnp.tables.model import Cell, Row, Table, identifier, plain
from pnp.words import capitalised, named, tr

if TYPE_CHECKING:
    from pnp.products.designs.draw import Drawn

# How each kind of marked word is drawn, in the order of its table's `kinds`. Each is easy to copy with a pen.
MARK_LOOKS = ("solid", "boxed", "dashed", "double", "ringed", "dotted")
_LIVE = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.S)
_ROW_CELL = re.compile(r"""\brow\b(?:\.(\w+)|\[["']([^"']+)["']\])?""")


@dataclass(frozen=True)
class Reader:
    """One row as its sheet may show it. On a blank sheet, `row` is empty and every column is `unknown`.

    `peers` are the rows as the public knows them, from which a blank sheet takes its shape. `read` gathers the
    columns that were asked for, `names` the fields that were made, and `places` where each value was typed.
    """

    edition: Edition
    context: Context
    table_name: str
    table: Table
    row: Row
    unknown: frozenset[str] = frozenset()
    blank: bool = False
    peers: tuple[Row, ...] = ()
    parent: "Reader | None" = None
    read: set[str] = field(default_factory=set)
    names: Counter[str] = field(default_factory=Counter)
    places: dict[str, Position] = field(default_factory=dict)
    scenes: list["Drawn"] = field(default_factory=list)

    @property
    def spec(self) -> TableSpec:
        return self.edition.whole.spec.tables.get(self.table_name) or TableSpec()

    @property
    def record(self) -> Record:
        return Record(self.table_name or "this list", self.table, self.row)

    @property
    def secret_columns(self) -> frozenset[str]:
        return frozenset(filter(None, map(self.table.column, self._hidden.secret)))

    @property
    def _hidden(self) -> Hidden:
        game, name = self.edition.whole, self.table_name
        return (
            self.edition.once(("hidden", name), lambda: hidden_columns(game, name)) if name in game.tables else Hidden()
        )

    def within(self, table_name: str, table: Table, row: Row) -> "Reader":
        """A reader for a row of a list or of another table, to which `row` still means the sheet's own."""
        return Reader(
            self.edition, self.context, table_name, table, row, parent=self, names=self.names, places=self.places
        )

    def column(self, name: str) -> str | None:
        return self.table.column_meant(name)

    def required_column(self, name: str) -> str:
        if column := self.column(name) or self.table.column(name):
            return column
        self._refuse_hidden([identifier(name)])
        where = f'the table "{self.table_name}" has no column' if self.table_name else "these entries have no"
        hint = f'{suggest(name, self.table.columns)} (for an empty place to fill in, write `{name}: ""`)'
        raise error(f'{where} "{name}"', hint=hint)

    def cell(self, source: str, position: Position) -> Cell:
        """What a column, a formula or a live text gives. It is blank if it needs what is not known."""
        if _LIVE.search(source):
            return "" if self.needs_unknown(source) else self.text(source, position)
        if column := self.column(source):
            self.read.add(column)
            return self.row.cells[column]
        return as_cell(self._formula(source)) if source.strip() else ""

    def holds(self, formula: str) -> bool:
        """What cannot be known is taken to hold, so that a blank sheet has every section."""
        value = self._formula(formula)
        return value is None or truth(value)

    def text(self, source: str, position: Position, markdown: bool = False) -> str:
        """Text with its `{{ }}` worked out. Those that need what is not known become a gap to write in."""
        self.read.update(self._columns_in(source))
        gap = "\\_" * 6 if markdown else "_" * 6
        source = _LIVE.sub(lambda m: gap if m[0][1] == "{" and self.needs_unknown(m[0]) else m[0], source)
        variables: dict[str, Any] = {"blank": self.blank}
        if self.parent:
            variables |= {"row": self.parent.record, "entry": self.record}
        elif self.table_name:
            variables["row"] = self.record
        return self.edition.templates.render_text(source, position, self.context, variables, markdown)

    def words(self, source: str, position: Position) -> Markup:
        return cell_text.to_html(self.text(source, position), self.context.report, position)

    def needs_unknown(self, source: str) -> bool:
        asks_for_members = self.blank and any("members(" in each for each in _LIVE.findall(source))
        return asks_for_members or not self.unknown.isdisjoint(self._columns_in(source))

    def usual(self, source: str, position: Position) -> list[Cell]:
        """For a blank sheet: what `source` gives for each row, if the public may know."""
        others = (replace(self, row=row, unknown=self.secret_columns, blank=False, read=set()) for row in self.peers)
        return [cell for other in others if (cell := other.cell(source, position))]

    def field_name(self, *words: object) -> str:
        name = " ".join(" ".join(cell_text.to_plain(str(word)) for word in words).split())[:80] or "Field"
        self.names[name] += 1
        return name if self.names[name] == 1 else f"{name} {self.names[name]}"

    def value(self, cell: Cell, position: Position, *name: object) -> Value:
        """A cell ready to print, as a form field unless it has markup."""
        text = _spelt_out(cell)
        kinds = self.mark_kinds()
        parts = []
        for part in split_marks(text) if kinds else [text]:
            if isinstance(part, Mark):
                look = mark_look(kinds, part.kind)
                parts.append(Markup('<span class="mark {}">{}</span>').format(look, cell_text.to_html(part.word)))
            else:
                # Cell text is trimmed, but the spaces round a marked word must stay.
                edges = (part[: len(part) - len(part.lstrip())], part[len(part.rstrip()) :] if part.strip() else "")
                before, after = (Markup("<br>") * edge.count("\n") or edge for edge in edges)
                parts.append(before + cell_text.to_html(part, self.context.report, position) + after)
        html = Markup("").join(parts)
        source = self.source(position)
        return Value("" if "<" in html.replace(Markup("<br>"), "") else self.field_name(*name), html, len(text), source)

    def source(self, position: Position) -> str:
        """A `data-field` for what was typed there."""
        name = f"value-{len(self.places)}"
        self.places[name] = position
        return name

    def empty(self, *name: object) -> Value:
        return Value(self.field_name(*name))

    def mark_kinds(self) -> list[str]:
        own = [kind for marks in self.spec.marks.values() for kind in marks.kinds]
        return list(dict.fromkeys(own)) or (self.parent.mark_kinds() if self.parent else [])

    def place_of(self, source: str, position: Position) -> Position:
        """Where to send the designer about a value: to its cell, if it has one."""
        column = self.column(source)
        return self.row.at(column) if column and self.row.position.file else position

    def _columns_in(self, source: str) -> set[str]:
        if live := _LIVE.findall(source):
            names = [dotted or quoted for text in live for dotted, quoted in _ROW_CELL.findall(text)]
            roles: Mapping[Any, str] = self.table.roles
            found = {self.table.column(n) or roles.get("title" if n.lower() in ("", *WORDS) else n) for n in names}
            return {column for column in found if column}
        if column := self.column(source):
            return {column}
        names = names_used(source)
        if "row" in names:
            names += re.findall(r"\brow\.(\w+)", source)
        return {column for name in names if (column := self.table.column(name))}

    def _formula(self, formula: str) -> Any:
        game = self.context.game
        self._refuse_hidden(names_used(formula))
        specs = {name: spec for name, spec in game.spec.tables.items() if name in game.tables}
        params = dict(game.params) | ({"row": dict(self.parent.row.cells)} if self.parent else {})
        entry = Entry(self.table_name, self.spec, game.document, self.context.report)
        try:
            bound = Formulas(entry, specs, game.tables, params).bind(formula, self.table)
            self.read.update(self._columns_in(formula))
            if self.parent:
                self.parent.read.update(
                    filter(None, map(self.parent.table.column, re.findall(r"\brow\.(\w+)", formula)))
                )
            return None if self.needs_unknown(formula) else bound.value(self.row)
        except PnpError as failure:
            if failure.problems or self.context.report.failed:
                raise
            raise error(
                f'"{formula}" needs a row that this reader may not see', hint="make that table public"
            ) from None

    def _refuse_hidden(self, names: Iterable[str]) -> None:
        hidden = {identifier(column) for column in self._hidden.gm}
        for name in names:
            if name in hidden and not self.table.column(name):
                hint = "list it under `secret` in place of `gm` if the player may know it"
                raise error(
                    f'the column "{name}" is {host_alone(self.edition.whole)}, and cannot be on a sheet', hint=hint
                )


def mark_look(kinds: list[str], kind: str) -> str:
    """The classes for a kind of marked word, or "" if it is not one."""
    folded = [each.casefold() for each in kinds]
    if kind.casefold() not in folded:
        return ""
    number = folded.index(kind.casefold())
    return f"{MARK_LOOKS[number % len(MARK_LOOKS)]} kind-{number % len(MARK_LOOKS)}"


def label_of(column: str) -> str:
    words = tr("Name") if column in ("name", "Name") and named(column) is column else named(column)
    words = words.replace("_", " ").strip()
    return capitalised(words)


def entries_of(cell: Cell) -> list[dict[str, Cell]]:
    """Any cell as rows. A map's keys go under `name`, and its plain values under `value`."""
    return list(_entries(cell))


def _entries(cell: Cell) -> Iterator[dict[str, Cell]]:
    if isinstance(cell, dict):
        for key, value in cell.items():
            if isinstance(value, dict):
                yield {"name": key, **{("value" if identifier(k) == "name" else k): v for k, v in value.items()}}
            else:
                yield {"name": key, "value": value}
    elif isinstance(cell, list):
        for each in cell:
            if isinstance(each, dict):
                yield from _entries(each) if len(each) == 1 and "name" not in each else [each]
            else:
                yield {"name": each}
    else:
        for part in filter(None, map(str.strip, re.split("[;\n]" if re.search("[;\n]", cell) else ",", cell))):
            name, colon, value = part.partition(": ")
            yield {"name": name, "value": value} if colon and len(name) < 40 and ":" not in name else {"name": part}


def _spelt_out(cell: Cell) -> str:
    if isinstance(cell, str):
        return named(cell)
    lines = (
        [named(plain(each)) for each in cell]
        if isinstance(cell, list)
        else [plain({named(k): v}) for k, v in cell.items()]
    )
    return ("\n" if any("," in line or len(line) > 30 for line in lines) else ", ").join(lines)
