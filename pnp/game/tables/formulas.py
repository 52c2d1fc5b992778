"""The keys that hold formulas: `computed`, `where` and `require`."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pnp.engine.operators import Fields, frozen, rank, spoken, truth
from pnp.engine.parser import parse
from pnp.engine.syntax import compared_words, names_in
from pnp.engine.values import check, exact_value
from pnp.game.schema.tables import TableSpec
from pnp.game.tables.entry import Entry, with_column
from pnp.game.tables.links import field_of, named_in
from pnp.problems import PnpError, Position, Report, error, nearest
from pnp.tables.limits import MAX_TEXT_LENGTH, check_length, too_large
from pnp.tables.model import Cell, Row, Table, identifier, plain
from pnp.tables.values import excerpt
from pnp.words import original

# A formula that reads a whole table does so once for each row.
MAX_ROW_PAIRS = 4_000_000
_ROW_SUFFIX = "__row"


def names_used(formula: str) -> list[str]:
    """The names in a formula, spelt as columns are. A broken formula is reported when it is run."""
    try:
        return [identifier(name) for name in names_in(parse(formula))] if formula else []
    except PnpError:
        return []


@dataclass(frozen=True)
class Bound:
    """A formula that has been checked, with a way to get each of its names from a row."""

    formula: str
    getters: Mapping[str, Callable[[Row], Any]]

    def value(self, row: Row) -> Any:
        return exact_value(self.formula, {name: get(row) for name, get in self.getters.items()})


class _Unavailable(PnpError):
    """The formula needs a table or a row that is missing, which is reported elsewhere."""


@dataclass(frozen=True)
class Formulas:
    entry: Entry
    specs: Mapping[str, TableSpec]
    tables: Mapping[str, Table]
    params: Mapping[str, Any]

    def filtered(self, table: Table) -> Table:
        if not self.entry.spec.where:
            return table
        values = self._values(self.entry.spec.where, table, self.entry.at("where"))
        rows = tuple(row for row, value in zip(table.rows, values, strict=True) if value is None or truth(value))
        if table.rows and not rows:
            message = f'`where` leaves no rows in "{self.entry.name}"'
            self.entry.report.warning(message, self.entry.at("where"), "words are compared letter for letter")
        return replace(table, rows=rows)

    def with_computed(self, table: Table) -> Table:
        length = 0
        for name, formula in self.entry.spec.computed.items():
            position, cells = self.entry.at("computed", name), []
            for value in self._values(formula, table, position):
                cells.append(as_cell(value))
                check_length(text := plain(cells[-1]), position)
                if (length := length + len(text)) > MAX_TEXT_LENGTH // 4:
                    raise too_large("computed characters", MAX_TEXT_LENGTH // 4, position, "compute less")
            table = with_column(table, table.column(name) or name, cells)
        return table

    def check_rules(self, table: Table) -> None:
        for path, formula, message in self._rules():
            position = self.entry.at("require", *path)
            columns = [c for name in names_used(formula) if (c := table.column(name))]
            for row, value in zip(table.rows, self._values(formula, table, position), strict=True):
                if value is None or truth(value):
                    continue
                who = _called(table, row)
                facts = [f"{column} is {excerpt(plain(row.cells[column]), 60) or 'blank'}" for column in columns]
                facts += [
                    f"{name} is {excerpt(spoken(frozen(cell)))}"
                    for name, cell in self.params.items()
                    if identifier(name) in names_used(formula) and not table.column(name)
                ]
                rule = f"{position} requires {formula}" if message else f"the rule is at {position}"
                self.entry.report.error(
                    (f"{who}: {message}" if message else f"{who} breaks the rule {formula}")
                    + f" ({', '.join(facts)})" * bool(facts),
                    row.at(columns[0]) if len(columns) == 1 else row.position,
                    rule,
                )

    def _rules(self) -> Iterator[tuple[tuple[str | int, ...], str, str]]:
        """Each rule's place under `require`, its formula and its message."""
        rules = self.entry.spec.require
        listed = isinstance(rules, list | tuple)
        for index, rule in enumerate(rules if listed else [rules] if rules else []):
            path: tuple[str | int, ...] = (index,) if listed else ()
            if isinstance(rule, str):
                yield path, rule, ""
            elif isinstance(rule, dict) and all(isinstance(message, str) for message in rule.values()):
                yield from (((*path, formula), formula, message) for formula, message in rule.items())
            else:
                hint = 'write "nerve > 0", or with a message, "nerve > 0": Everyone has some nerve'
                self.entry.report.error("a rule must be a formula", self.entry.at("require", *path), hint)

    def _values(self, formula: str, table: Table, position: Position) -> Iterator[Any]:
        """The formula's value for each row, or None where it failed. Failures are reported."""
        bound = None
        with self.entry.report.catching(position):
            bound = self.bind(formula, table) if table.columns else None
        if bound:
            warn_of_letter_case(formula, table, position, self.entry.report)
        for row in table.rows:
            try:
                yield bound.value(row) if bound else None
            except PnpError as failure:
                self.entry.report.extend(problem for problem in failure.problems if problem.position.file)
                for problem in (each for each in failure.problems if not each.position.file):
                    message = f"{_called(table, row)}: {problem.message}, in {excerpt(formula, 80)} ({position})"
                    self.entry.report.error(message, row.position, problem.hint)
                yield None

    def bind(self, formula: str, table: Table) -> Bound:
        """Columns come first, then params, then tables; a name's letter case is free."""
        getters: dict[str, Callable[[Row], Any]] = {}
        formula = self._with_linked_rows(formula, table, getters)
        whole = {identifier(name): name for name in self.specs}
        params = {identifier(name): value for name, value in self.params.items()}
        for name in names_in(parse(formula)):
            spelt = identifier(name)
            if name in getters:
                continue
            if column := table.column(name):
                getters[name] = lambda row, column=column: row.cells[column]  # type: ignore[misc]
            elif spelt in params or spelt == "params":
                getters[name] = _constant(frozen(params.get(spelt, self.params)))
            elif spelt in whole:
                other = table if whole[spelt] == self.entry.name else self._table(whole[spelt])
                if len(other.rows) * len(table.rows) > MAX_ROW_PAIRS:
                    raise error(f'"{name}" has too many rows to read for each row here', hint="use `references`")
                getters[name] = _constant(tuple(_fields(other, row) for row in other.rows))
            elif spelt == "row":
                getters[name] = lambda row: _fields(table, row)
        visible = [*map(identifier, table.columns), *params, *whole]
        check(formula, dict.fromkeys([*visible, *getters]))
        return Bound(formula, getters)

    def _with_linked_rows(self, formula: str, table: Table, getters: dict[str, Callable[[Row], Any]]) -> str:
        """`domain` stays the text in the cell, and `domain.die` reads the row that it names."""
        links = dict(self.entry.spec.references)
        if self.entry.spec.owner and "owner" in table.roles:
            links[table.roles["owner"]] = self.entry.spec.owner
        for path, target in links.items():
            steps = [identifier(step) for step in ([path] if table.column(path) else path.split("."))]
            alias = "_".join(steps) + _ROW_SUFFIX
            pattern = r"""(['"‘“][^'"’”]*['"’”])|(?<![\w.])""" + r"\.".join(steps) + r"(?=\.[^\W\d])"
            formula = re.sub(pattern, lambda found, alias=alias: found[1] or alias, formula, flags=re.I)  # type: ignore[misc]
            if alias in formula:
                getters[alias] = _follower(table, path, self._table(target))
        return formula

    def _table(self, name: str) -> Table:
        if name not in self.tables:
            raise _Unavailable([])
        return self.tables[name]


def warn_of_letter_case(formula: str, table: Table, position: Position, report: Report) -> None:
    """`status != 'draft'` keeps a row that says Draft, which would then be printed."""
    for name, word in compared_words(parse(formula)):
        if not (column := table.column(name)):
            continue
        for row in table.rows:
            if (cell := plain(row.cells[column])).casefold() == word.casefold() and rank(cell) != rank(word):
                hint = f"{position} compares letter for letter; to allow any case, list the choices under `types`"
                report.warning(f'"{cell}" does not match "{word}" in {excerpt(formula, 80)}', row.at(column), hint)
                break
        cells = dict.fromkeys(original(plain(row.cells[column])) for row in table.rows)
        is_absent = word.isalpha() and word.casefold() not in map(str.casefold, cells)
        if is_absent and (close := nearest(word, (each for each in cells if len(each) < 40), cutoff=0.8)):
            report.note(f'no row has "{word}" as its {column}', position, f'did you mean "{close[0]}"?')


def _constant(value: object) -> Callable[[Row], Any]:
    return lambda _: value


def _follower(table: Table, path: str, target: Table) -> Callable[[Row], Any]:
    def follow(row: Row) -> Any:
        cell = field_of(table, row, path)
        found = [target.find(name) for name in named_in(cell, target)]
        rows = tuple(_fields(target, each) for each in found if each)
        if len(rows) < len(found):
            raise _Unavailable([])
        return rows[0] if len(rows) == 1 and isinstance(cell, str) else rows or ""

    return follow


def _fields(table: Table, row: Row) -> Fields:
    return Fields(row.cells, table.text(row, "title"))


def _called(table: Table, row: Row) -> str:
    title = table.text(row, "title")
    return f'"{excerpt(title)}"' if title else "this row"


def as_cell(value: object) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return [as_cell(item) for item in value]
    if isinstance(value, Fields):
        return {key: as_cell(item) for key, item in value.items()}
    return "" if value is None else spoken(value)
