"""Working out what a design names for one row: a column, a formula, a lookup, or text with live values."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache

from pnp.engine.operators import Fields, frozen, spoken, truth
from pnp.game.schema.tables import TableSpec
from pnp.game.tables.entry import Entry
from pnp.game.tables.formulas import Bound, Formulas, names_used
from pnp.problems import PnpError, Position, Report, error, nearest, suggest
from pnp.products.designs.model import LIVE, Box, Design, Setting
from pnp.render.helpers.context import Context, Record, typed_cell
from pnp.render.templating import Templates
from pnp.tables.model import Cell, Row, Table, folded, identifier, in_original, in_original_cell, plain
from pnp.tables.roles import HEADERS, role_of
from pnp.tables.values import is_picture
from pnp.words import ENGLISH, Translated, named, speaking

_ROW_CELL = re.compile(r"""\brow(?:\.(\w+)|\[["']([^"']+)["']\])""")
_OPERATOR = re.compile(r"""[=<>/%(\[]|\w ?\* ?\w|\s[-+]|\b(?:not|and|or)\b(?!.*[.!?]$)|[-+]\s*$|^['"]""")
_YES_OR_NO = ("yes", "no", "true", "false")
_SOURCES = ("text", "picture", "repeat", "when")


class RowFailure(PnpError):
    """A sound formula that cannot be worked out from this row's cells."""


class Names:
    """What the names in one design mean for one table.

    `whole` has every column, so that one that is hidden from a reader is blank to them, and no mistake. `instead`
    gives names the columns that stand in for them, as on a card's back.
    """

    def __init__(
        self, design: Design, context: Context, templates: Templates, table_name: str, whole: Table,
        hide: Collection[str] = (), instead: Mapping[str, str] | None = None,
    ) -> None:  # fmt: skip
        self.design, self.context, self.templates, self.table_name = design, context, templates, table_name
        self.hidden = {whole.column(name) for name in hide}
        instead = instead or {}
        # Each column that is there to be printed, with the real one that holds it.
        self.fields = {name: name for name in whole.columns if name not in instead.values()} | dict(instead)
        # Each name that a row answers to, with its real column or "".
        self.origins = {column: column for column in whole.columns} | self.fields
        roles = {role: name for name in instead if (role := role_of(name))} | dict(whole.roles)
        for role, column in roles.items():
            spare = (header for header in HEADERS[role] if header not in map(identifier, self.origins))
            self.origins |= dict.fromkeys(spare, self.origins[column])
        known = Table("", tuple(self.origins), ())
        for name, headers in design.columns.items():
            found = (self.origins[match] for header in headers if (match := known.column(header)))
            self.origins[known.column(name) or name] = next((each for each in found if each not in self.hidden), "")
        self.table = replace(whole, columns=tuple(self.origins), rows=())
        self._formulas: dict[tuple[str, tuple[str, ...]], Bound | PnpError | None] = {}
        self.reads = {box: self._reads(box) for box in design.boxes}
        self.words = frozenset[str]().union(*self.reads.values())
        self.checked = False
        self._columns: dict[Setting, list[str]] = {}

    def column(self, source: str) -> str | None:
        return self.table.column_meant(source)

    def columns_in(self, setting: Setting, is_source: bool) -> list[str]:
        """The real columns that a setting reads."""
        if setting not in self._columns:
            names = cells_named(plain(setting.typed))
            for source in _sources(setting, is_source):
                names += [source] if self.column(source) else names_used(source)
            self._columns[setting] = [self.origins[column] for name in names if (column := self.table.column(name))]
        return self._columns[setting]

    @cached_property
    def used(self) -> frozenset[str]:
        settings = [(each, key in _SOURCES) for box in self.design.walk() for key, each in box.settings.items()]
        settings += [(each, False) for name, each in self.design.values.items() if name in self.words]
        return frozenset(column for each in settings for column in self.columns_in(*each))

    def formula(self, source: str, variables: tuple[str, ...]) -> Bound | None:
        """None for plain words, which print as they are."""
        if (source, variables) not in self._formulas:
            try:
                self._formulas[source, variables] = self._bind(source, variables)
            except PnpError as failure:
                self._formulas[source, variables] = failure
        if isinstance(found := self._formulas[source, variables], PnpError):
            raise PnpError(found.problems)
        return found

    def _bind(self, source: str, variables: tuple[str, ...]) -> Bound | None:
        if is_picture(source) or source.lower() in _YES_OR_NO:
            return None
        game = self.context.game
        extra = [name for name in (*self.design.values, *variables) if not self.table.column(name)]
        table = replace(self.table, columns=(*self.table.columns, *extra))
        specs = {name: spec for name, spec in game.spec.tables.items() if name in game.tables}
        entry = Entry(self.table_name, specs.get(self.table_name) or TableSpec(), game.document, self.context.report)
        try:
            own = game.tables.get(self.table_name, table).rows if self.table_name in names_used(source) else ()
            rows = tuple(Row(dict.fromkeys(table.columns, "") | {**row.cells}, row.position) for row in own)
            return Formulas(entry, specs, game.tables, game.params).bind(source, replace(table, rows=rows))
        except PnpError as failure:
            if not failure.problems:
                raise error(f'"{source}" needs a table that this reader may not see', hint="make it public") from None
            columns, words = self.table.columns, re.findall(r"[^\W\d]\w*", source)
            if _OPERATOR.search(source) or re.fullmatch(r"\w+(\.\w+)+", source):
                if spaced := next((each for each in columns if " " in each and folded(each) in folded(source)), ""):
                    hint = f"in a formula, the column {spaced} is spelt {identifier(spaced)}"
                    raise PnpError(replace(each, hint=hint) for each in failure.problems) from None
                if any(nearest(word, (*table.columns, *game.params), cutoff=0.75) for word in words) or "==" in source:
                    raise
            elif (close := nearest(source, columns, cutoff=0.8)) or re.fullmatch(r"\w+( \w+)?", source):
                hint = suggest(source, close or self.fields)
                hint += "" if nearest(source, columns) else "; fixed words go under `label`"
                if not self.fields and (name := source.lower()) in ("art", "title"):
                    hint = f"for the product's own, write {'box' if 'box' in variables else 'card'}.{name}"
                raise error(f'there is no column "{source}"', hint=hint) from None
            return None

    def _reads(self, box: Box) -> frozenset[str]:
        """The names that a box's look hangs on. With none but `theme`, `game` and `params`, it is drawn once."""
        waiting = [(each, key in _SOURCES) for inner in box.walk() for key, each in inner.settings.items()]
        found: set[str] = set()
        while waiting:
            setting, is_source = waiting.pop()
            text = plain(setting.typed)
            named = (set(re.findall(r"\w+", text.casefold())) & self.design.values.keys()) - found
            waiting += [(self.design.values[name], False) for name in named]
            sources = list(_sources(setting, is_source))
            found |= named | {*re.findall(r"\w+", " ".join((*LIVE.findall(text), *sources))), *["row"] * bool(sources)}
        return frozenset(found)


@lru_cache(maxsize=1024)
def _words_in(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"(?<![\w.])\w+", " ".join(LIVE.findall(text))))


def cells_named(text: str) -> list[str]:
    """The columns that live text reads as `row.name` or `row["Name"]`."""
    return [dotted or quoted for dotted, quoted in _ROW_CELL.findall(text)]


def _sources(setting: Setting, is_source: bool) -> Iterator[str]:
    if setting.lookup:
        yield plain(setting.lookup["by"])
    elif is_source and not setting.is_live:
        yield plain(setting.typed)


class Values:
    """One row, as a design sees it. `variables` are the other names that it may use."""

    def __init__(self, names: Names, row: Row, variables: Mapping[str, object]) -> None:
        self.names, self.typed, self.variables = names, row, variables
        cells = {name: row.cells.get(column, "") for name, column in names.origins.items()}
        self.row = Row(cells, row.position)
        self._named: dict[str, Cell | None] = {}

    def with_variables(self, **more: object) -> "Values":
        return Values(self.names, self.typed, {**self.variables, **more})

    def literal(self, setting: Setting) -> Cell:
        """What was typed, after any lookup, and with its live values worked out."""
        typed = setting.typed
        if (lookup := setting.lookup) is not None:
            by = folded(plain(in_original_cell(self.source(Setting(lookup["by"], setting.position), words=False))))
            choices = {folded(name): each for name, each in lookup.items() if name != "by"}
            if by and by not in choices and "else" not in choices:
                names = [name for name in lookup if name != "by"]
                message = f'"{plain(self.source(Setting(lookup["by"], setting.position)))}" is not in the lookup'
                raise error(message, hint=f"{suggest(by, names)}; or add it, or an `else`, at {setting.position}")
            typed = choices.get(by, choices.get("else", ""))
        return self._live(typed, setting.position) if setting.is_live else typed

    def source(self, setting: Setting, words: bool = True) -> Cell:
        """What a column, a formula or live text gives. With `words`, what is none of them stands for itself."""
        if setting.is_live or not isinstance(source := setting.typed, str):
            return self.literal(setting)
        if column := self.names.column(source):
            return self.row.cells[column]
        if not source:
            return ""
        bound = self.names.formula(source, tuple(self.variables))
        if bound is None:
            if words:
                return source
            raise error(f'"{source}" is neither a column nor a formula', hint=suggest(source, self.names.table.columns))
        extra = {
            name: self._extra(name) for name in map(identifier, bound.getters) if not self.names.table.column(name)
        }
        try:
            return _as_cell(bound.value(Row({**self.row.cells, **extra}, self.row.position) if extra else self.row))
        except PnpError as failure:
            raise RowFailure(failure.problems) from None

    def holds(self, setting: Setting) -> bool:
        cell = setting.typed if plain(setting.typed).lower() in _YES_OR_NO else self.source(setting, words=False)
        return truth(frozen(cell.strip() if isinstance(cell, str) else cell))

    def named(self, name: str) -> Cell:
        """One of the design's `values`."""
        setting = self.names.design.values[name]
        if name not in self._named:
            self._named[name], found = None, Report()
            with found.catching(self.place_of(setting, False)):
                self._named[name] = (
                    named(found_value) if isinstance(found_value := self.literal(setting), str) else found_value
                )
            self.names.context.report.extend(found.problems)
            self._named[name] = self._named[name] or ""
        if (value := self._named[name]) is None:
            raise error(f'the value "{name}" is worked out from itself', setting.position, "give it another name")
        return value

    def column_of(self, setting: Setting, is_source: bool) -> str:
        """The column with most to say of those that a setting reads, or ""."""
        columns = self.names.columns_in(setting, is_source)
        return max(columns, key=lambda column: len(plain(self.typed.cells.get(column, ""))), default="")

    def place_of(self, setting: Setting, is_source: bool) -> Position:
        """Where to send the designer about a value: to its cell, if it is no more than that."""
        text = plain(setting.typed)
        is_cell = (
            setting.lookup or self.names.column(text) or re.fullmatch(rf"\{{\{{ *{_ROW_CELL.pattern} *\}}\}}", text)
        )
        column = self.column_of(setting, is_source) if is_cell and self.row.position.file else ""
        return self.typed.at(column) if column else setting.position

    def _extra(self, name: str) -> Cell:
        return self.named(name) if name in self.names.design.values else _as_cell(self.variables.get(name))

    def _live(self, typed: Cell, position: Position) -> Cell:
        if not isinstance(typed, str):
            return [self._live(each, position) for each in typed]
        if "{" not in typed:
            return typed
        text = self._rendered(named(typed), position, self.row, lambda cell: cell)
        if self.names.context.game.language is ENGLISH:
            return text
        # Colours, sizes and files go by what the original gives.
        with speaking(ENGLISH):
            rule = self._rendered(typed, position, in_original(self.row), in_original_cell)
        return text if text == rule else Translated.of(text, rule)

    def _rendered(self, typed: str, position: Position, row: Row, read: Callable[[Cell], Cell]) -> str:
        names = self.names
        values = [name for name in _words_in(typed) if name in names.design.values]
        variables = {"row": Record(names.table_name, names.table, row), **self.variables}
        variables |= {name: _as_value(read(self.named(name))) for name in values}
        with names.context.report.copying() as told:
            text = names.templates.render_text(typed, position, names.context, variables, markdown=False)
        if told.failed:
            # That has been said, and what is left of the text would only seem to be another mistake.
            raise PnpError([])
        return text


def _as_value(cell: Cell) -> object:
    """A named test has been printed on its way here, and the word False would count as true."""
    return cell == "True" if cell in ("True", "False") else typed_cell(cell)


def _as_cell(value: object) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return [_as_cell(each) for each in value]
    if isinstance(value, Fields | Mapping):
        return {key: _as_cell(each) for key, each in value.items()}
    return "" if value is None else value if isinstance(value, str) else spoken(frozen(value))
