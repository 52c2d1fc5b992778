"""ODS sheets to grids. An ODS file stores each cell's text as it is shown, so no number format is applied."""

from pnp.tables.archive import Archive, Attributes
from pnp.tables.grid import Budget, Grid
from pnp.tables.limits import MAX_CELL_LENGTH, MAX_CELLS, check_length, too_large
from pnp.tables.number_format import shown

_CELLS = ("table-cell", "covered-table-cell")
# Comments and drawings hang on a cell, and their text is not the cell's.
_ASIDES = frozenset(["annotation", "frame", "custom-shape", "shapes", "g", "rect", "dde-links", "tracked-changes"])
_STORED = ("string-value", "date-value", "time-value", "boolean-value")
_WIDEST = 20_000


def ods_sheets(archive: Archive) -> list[tuple[Grid, bool]]:
    """Each sheet, and whether it is hidden."""
    reader = _Reader(archive.file)
    archive.parse("content.xml", reader.start, reader.end, reader.text)
    return reader.sheets


class _Reader:
    def __init__(self, file: str) -> None:
        self.sheets: list[tuple[Grid, bool]] = []
        self.grid = Grid(file, "", Budget())
        self.style, self.hidden_styles = "", set[str]()
        self.row = self.column = self.row_repeats = self.asides = self.paragraphs = self.length = 0
        self.cell: Attributes = {}
        self.runs: list[str] = []
        self.filled: list[tuple[int, str]] = []
        self.merges: list[tuple[int, int, int]] = []

    def start(self, tag: str, prefixed: Attributes) -> None:
        self.asides += tag in _ASIDES
        if self.asides:
            return
        attributes = {key.rpartition(":")[2]: value for key, value in prefixed.items()}
        if tag in _CELLS:
            self.cell, self.runs, self.length = attributes, [], 0
        elif tag in ("p", "h"):
            self.paragraphs += 1
            self.text("\n" if self.runs else "")
        elif tag == "s":
            self.text(" " * min(int(attributes.get("c", 1)), MAX_CELL_LENGTH + 1))
        elif tag in ("tab", "line-break"):
            self.text("\t" if tag == "tab" else "\n")
        elif tag == "table-row":
            self.column, self.filled = 0, []
            self.row_repeats = max(1, int(attributes.get("number-rows-repeated", 1)))
        elif tag == "table":
            self.grid, self.row, self.merges = Grid(self.grid.file, attributes.get("name", ""), self.grid.budget), 1, []
            self.sheets.append((self.grid, attributes.get("style-name") in self.hidden_styles))
            if len(self.sheets) > 10_000:
                raise ValueError("it has too many sheets")
        elif tag == "style":
            self.style = attributes.get("name", "")
        elif tag == "table-properties" and attributes.get("display") == "false":
            self.hidden_styles.add(self.style)

    def text(self, text: str) -> None:
        if self.paragraphs and not self.asides:
            self.runs.append(text)
            self.length += len(text)
            if self.length > MAX_CELL_LENGTH:
                check_length("".join(self.runs), self.grid.at(self.row, self.column))

    def end(self, tag: str) -> None:
        if self.asides:
            self.asides -= tag in _ASIDES
        elif tag in ("p", "h"):
            self.paragraphs -= 1
        elif tag in _CELLS:
            repeats = max(1, int(self.cell.get("number-columns-repeated", 1)))
            if tag == "table-cell":
                self._end_cell(repeats)
            self.column += repeats
        elif tag == "table-row":
            for number in range(self.row, self.row + self.row_repeats) if self.filled else ():
                for column, text in self.filled:
                    self.grid.put(number, column, text)
            self.row += self.row_repeats
        elif tag == "table":
            for merge in self.merges:
                self.grid.merge_down(*merge)

    def _end_cell(self, repeats: int) -> None:
        cell = self.cell
        text = "".join(self.runs) if self.runs else _stored(cell)
        if cell.get("value-type") == "error" or ("formula" in cell and text.startswith(("Err:", "#N/A", "#DIV/0!"))):
            self.grid.warn_failed(self.row, self.column, text)
        elif "formula" in cell and not (text or self.runs or "string-value" in cell):
            self.grid.warn_unsaved(self.row, self.column)
        if not text.strip():
            return
        if self.column + repeats > _WIDEST:
            raise too_large(
                "cells in a row", _WIDEST, self.grid.at(self.row), "delete the columns that are not printed"
            )
        self.filled += [(self.column + offset, text) for offset in range(repeats)]
        if (rows := int(cell.get("number-rows-spanned", 1))) > 1 and len(self.merges) < MAX_CELLS:
            self.merges.append((self.row, self.row + rows - 1, self.column))


def _stored(cell: Attributes) -> str:
    """The value of a cell that a script wrote with no text."""
    if "value" not in cell:
        return next((cell[key] for key in _STORED if key in cell), "")
    number = float(cell["value"])
    return shown(number * 100) + "%" if cell.get("value-type") == "percentage" else shown(number)
