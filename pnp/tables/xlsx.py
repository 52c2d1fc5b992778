"""XLSX sheets to grids.

openpyxl gives a cell's formula or its saved value, never both, and fills in every empty cell up to a stray one.
One pass over the XML avoids both.
"""

import posixpath
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import lru_cache, partial

from pnp.problems import Position
from pnp.tables.archive import Archive, Attributes
from pnp.tables.grid import Budget, Grid
from pnp.tables.limits import MAX_CELLS, too_large
from pnp.tables.number_format import BUILT_IN, shown

_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")


def xlsx_sheets(archive: Archive) -> list[tuple[str, bool, Callable[[], Grid]]]:
    """Each sheet's name, whether it is hidden, and a way to read it."""
    main = next(path for kind, path in _related(archive, "").values() if kind == "officeDocument")
    related = _related(archive, main)
    parts = dict(related.values())
    found = _elements(archive, main, "sheet", "workbookPr", "calcPr")
    from_1904 = any(attributes.get("date1904") in ("1", "true") for attributes in found)
    unworked = any(attributes.get("fullCalcOnLoad") in ("1", "true") for attributes in found)
    strings, formats = _strings(archive, parts.get("sharedStrings")), _formats(archive, parts.get("styles"))
    budget = Budget()

    def read(name: str, path: str) -> Grid:
        sheet = _Sheet(Grid(archive.file, name, budget), strings, formats, from_1904)
        archive.parse(path, sheet.start, sheet.end, sheet.text)
        # Some programs that cannot calculate save 0 for every formula, and ask the next one to work them out.
        for row, column in sheet.zeros if unworked and not sheet.has_results else ():
            sheet.grid.warn_zeroed(row, column)
        return sheet.grid

    sheets: list[tuple[str, bool, Callable[[], Grid]]] = []
    for attributes in found:
        link = next((value for key, value in attributes.items() if key.endswith(":id")), None)
        if link and related[link][0] == "worksheet":
            name, hidden = attributes["name"], attributes.get("state", "visible") != "visible"
            sheets.append((name, hidden, partial(read, name, related[link][1])))
    return sheets


def _elements(archive: Archive, path: str, *tags: str) -> list[Attributes]:
    found: list[Attributes] = []

    def start(tag: str, attributes: Attributes) -> None:
        if tag in tags:
            found.append(attributes)
            if len(found) > 10_000:
                raise ValueError("it has too many parts")

    archive.parse(path, start)
    return found


def _related(archive: Archive, path: str) -> dict[str, tuple[str, str]]:
    folder, name = posixpath.split(path)
    links = _elements(archive, posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship")
    targets = (posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/") for link in links)
    return {link["Id"]: (link["Type"].rpartition("/")[2], path) for link, path in zip(links, targets, strict=True)}


class _Text:
    """Gathers the runs of one piece of text, without the pronunciation guides of Japanese cells."""

    def __init__(self) -> None:
        self.runs: list[str] = []
        self.reading = self.guide = False

    def mark(self, tag: str, inside: bool) -> None:
        if tag == "rPh":
            self.guide = inside
        elif tag in ("t", "v"):
            self.reading = inside and not self.guide

    def add(self, text: str) -> None:
        if self.reading:
            self.runs.append(text)

    def take(self) -> str:
        text, self.runs = "".join(self.runs), []
        return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x00" in text else text


def _strings(archive: Archive, path: str | None) -> list[str]:
    strings: list[str] = []
    text = _Text()

    def end(tag: str) -> None:
        text.mark(tag, False)
        if tag == "si":
            strings.append(text.take())
            if len(strings) > MAX_CELLS:
                raise too_large("cells in a file", MAX_CELLS, Position(archive.file))

    if path and path in archive:
        archive.parse(path, lambda tag, _: text.mark(tag, True), end, text.add)
    return strings


def _formats(archive: Archive, path: str | None) -> list[str]:
    """The format code of each cell style."""
    codes, numbers, section = dict(BUILT_IN), [], ""

    def start(tag: str, attributes: Attributes) -> None:
        nonlocal section
        if tag in ("numFmts", "cellStyleXfs", "cellXfs", "dxfs"):
            section = tag
        elif (section, tag) == ("numFmts", "numFmt"):
            codes[int(attributes["numFmtId"])] = attributes.get("formatCode", "")
        elif (section, tag) == ("cellXfs", "xf"):
            numbers.append(int(attributes.get("numFmtId", 0)))

    if path and path in archive:
        archive.parse(path, start)
    return [codes.get(number, "General") for number in numbers]


@lru_cache(maxsize=1024)
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError("a cell has no address")
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(reversed(letters))) - 1


def _address(reference: str) -> tuple[int, int]:
    letters = reference.rstrip("0123456789")
    return int(reference[len(letters) :]), _column(letters)


class _Sheet:
    def __init__(self, grid: Grid, strings: list[str], formats: list[str], from_1904: bool) -> None:
        self.grid, self.strings, self.formats, self.from_1904 = grid, strings, formats, from_1904
        self.value = _Text()
        self.text = self.value.add
        self.row, self.column = 0, -1
        self.cell: Attributes = {}
        self.formula = self.saved = self.has_results = False
        self.zeros: list[tuple[int, int]] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self.cell, self.formula, self.saved = attributes, False, False
            self.column += 1
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), -1
        elif tag == "f":
            self.formula = True
        elif tag == "mergeCell":
            corners = attributes["ref"].split(":")
            (first, column), (last, _) = _address(corners[0]), _address(corners[-1])
            self.grid.merge_down(first, last, column)
        else:
            self.saved = self.saved or tag == "v"
            self.value.mark(tag, True)

    def end(self, tag: str) -> None:
        if tag != "c":
            self.value.mark(tag, False)
            return
        if "r" in self.cell:
            self.column = _column(self.cell["r"].rstrip("0123456789"))
        stored, kind = self.value.take(), self.cell.get("t", "n")
        if stored:
            self.grid.put(self.row, self.column, self._shown(stored, kind))
            if self.formula and stored == "0":
                self.zeros.append((self.row, self.column))
            elif self.formula:
                self.has_results = True
            if kind == "e":
                self.grid.warn_failed(self.row, self.column, stored)
        elif self.formula and not (kind == "str" and self.saved):
            self.grid.warn_unsaved(self.row, self.column)

    def _shown(self, stored: str, kind: str) -> str:
        if kind == "s":
            return self.strings[int(stored)]
        if kind == "b":
            return "TRUE" if stored in ("1", "true") else "FALSE"
        style = int(self.cell.get("s", 0))
        code = self.formats[style] if style < len(self.formats) else "General"
        if kind == "d" and re.match("[0-9]{4}-", stored):
            moment = datetime.fromisoformat(stored).replace(tzinfo=None)
            days = (moment - datetime(1899, 12, 30)) / timedelta(days=1)
            return shown(days, BUILT_IN[14] if code == "General" else code)
        return shown(float(stored), code, self.from_1904) if kind == "n" else stored
