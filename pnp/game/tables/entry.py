"""One table's entry in game.yaml, and the helpers that every step of loading it needs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pnp.game.schema.tables import TableSpec
from pnp.problems import Position, Report, suggest
from pnp.tables.limits import check_shape
from pnp.tables.model import Cell, Table
from pnp.tables.tree import Document


@dataclass(frozen=True)
class Entry:
    name: str
    spec: TableSpec
    document: Document
    report: Report

    def at(self, *path: str | int) -> Position:
        return self.document.position("tables", self.name, *path)

    def column(self, table: Table, name: str, *path: str | int) -> str | None:
        """The column that the key at `path` names. One that is missing is reported."""
        column = table.column(name)
        # An empty YAML file has no columns to check against.
        if column is None and table.columns:
            renamed = [new for old, new in self.spec.rename.items() if old.casefold() == name.casefold()]
            hint = f'it was renamed "{renamed[0]}"' if renamed and path[0] != "rename" else suggest(name, table.columns)
            self.report.error(f'the table "{self.name}" has no column "{name}"', self.at(*path), hint)
        return column


def with_column(table: Table, column: str, cells: Sequence[Cell], source: str | None = None) -> Table:
    """The table with a column added or replaced. Its cells stand where those of `source` do."""
    columns = table.columns if column in table.columns else (*table.columns, column)
    check_shape(len(table.rows), len(columns), table.position)
    rows = []
    for row, cell in zip(table.rows, cells, strict=True):
        positions: Mapping[str, Position] = {**row.positions, column: row.at(source)} if source else row.positions
        rows.append(replace(row, cells={**row.cells, column: cell}, positions=positions))
    return replace(table, columns=columns, rows=tuple(rows))
