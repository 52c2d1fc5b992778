"""CSV and its kin.

The `csv` module either refuses a hand-typed `"Run!" she said` or drops its quotes, lets an unclosed quote swallow
the rows below, and cannot tell the line of a cell. So cells are split here.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from pnp.problems import PnpError, Position, error
from pnp.tables.grid import Grid
from pnp.tables.limits import too_large
from pnp.tables.roles import role_of
from pnp.tables.values import excerpt

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|"}
# Read with the line end as its separator, a file has one column.
_ONE_COLUMN = "\n"
# Wider than any spreadsheet, so that padding with empty columns never matters.
_WIDEST = 20_000
_QUOTED = re.compile(r' *+"((?:[^"]++|"")*+)"')
_SAMPLE_ROWS, _SAMPLE_LENGTH = 200, 300_000


def read_delimited(text: str, file: str, separator: str | None = None) -> tuple[Grid, str]:
    """The cells of a file, and the name of the separator that was used."""
    if declared := re.match(r'"?sep=([^\n"])"?[,;\t]*(?=\n|\Z)', text, re.IGNORECASE):
        separator, text = separator or declared[1], text[declared.end() :]
    mark = _named(separator, file) if separator else _guess(text[:_SAMPLE_LENGTH], file)
    grid = Grid(file)
    for number, cells, later_lines in _records(text, mark, grid):
        for column, cell in enumerate(cells):
            if cell:
                grid.put(number, column, cell)
        if line := grid.lines.get(number):
            line.width, line.later_lines = len(cells), later_lines
    names = {mark: name for name, mark in SEPARATORS.items()} | {_ONE_COLUMN: "none (one column)"}
    return grid, names.get(mark, f'"{mark}"')


def _named(separator: str, file: str) -> str:
    mark = {**SEPARATORS, "\\t": "\t", "space": " "}.get(separator.lower(), separator)
    if len(mark) != 1 or mark == '"':
        hint = "give one character, or one of " + ", ".join(SEPARATORS)
        raise error(f'"{excerpt(separator)}" cannot be a separator', Position(file), hint)
    return mark


def _records(text: str, mark: str, grid: Grid) -> Iterator[tuple[int, list[str], dict[int, int] | None]]:
    """Each row's first line, its cells, and the lines of cells that start further down."""
    either = re.escape(mark) + r"\n"
    blank = re.compile(rf'(?:(?:[{re.escape(mark.strip(_ONE_COLUMN))} ]++|""(?=[{either}]))*+\n++)++')
    bare, after_quote = re.compile(rf"[^{either}]*"), re.compile(rf" *?(?=[{either}]|\Z)")
    at, number = 0, 1
    while at < len(text):
        if skipped := blank.match(text, at):
            number, at = number + text.count("\n", at, skipped.end()), skipped.end()
        end = text.find("\n", at)
        line = text[at : end if end >= 0 else None]
        first, later_lines = number, {}
        if '"' not in line:
            cells, at = line.split(mark, _WIDEST), at + len(line) + 1
        else:
            cells = []
            while len(cells) <= _WIDEST:
                if number != first:
                    later_lines[len(cells)] = number
                quoted = _QUOTED.match(text, at)
                if quoted and (found := after_quote.match(text, quoted.end())):
                    cells.append(quoted[1].replace('""', '"'))
                    number += quoted[1].count("\n")
                else:
                    found = bare.match(text, at)
                    assert found
                    _check_stray_quote(found[0], quoted, grid, number)
                    cells.append(found[0])
                at = found.end() + 1
                if text[at - 1 : at] in ("\n", ""):
                    break
        if len(cells) > _WIDEST:
            raise too_large("cells in a row", _WIDEST, grid.at(first), "check the file's separator and line ends")
        yield first, cells, later_lines or None
        number += 1


def _check_stray_quote(cell: str, quoted: re.Match[str] | None, grid: Grid, number: int) -> None:
    if not cell.lstrip(" ").startswith('"'):
        return
    hint = 'put quotes round the whole cell, and type each quote inside it twice: "He said ""run"", and ran"'
    if quoted is None or "\n" in quoted[1]:
        raise error(f"the quote that opens {excerpt(cell)} is never closed", grid.at(number), hint)
    if cell.count('"') % 2 or '\\"' in cell:
        grid.warn(number, 0, f"the quotes in {excerpt(cell)} do not pair up, so they are printed as typed", hint)


def _guess(sample: str, file: str) -> str:
    """The separator that shows a header, and under it the most rows of one width."""
    usual = "\t" if file.lower().endswith((".tsv", ".tab")) else ","
    # Tabs are rarely text and commas often are, which settles a tie.
    scores = {mark: _score(sample, mark, file) for mark in ("\t", ";", ",", "|")}
    best = max(scores, key=scores.__getitem__)
    known, evenness = scores[best][:2]
    top = sample.lstrip().partition("\n")[0]
    alone = not any(mark in top for mark in scores)
    if alone and (role_of(top) == "title" or (not known and (role_of(top) or evenness <= 0.5))):
        return _ONE_COLUMN
    return best if evenness else usual


def _score(sample: str, mark: str, file: str) -> tuple[int, float, int]:
    rows: list[list[str]] = []
    scratch = Grid(file)
    try:
        for _, cells, _ in islice(_records(sample, mark, scratch), _SAMPLE_ROWS):
            rows += [cells] if any(cells) else []
    except PnpError:
        # The sample may end inside a cell, and a real mistake is reported when the file is read.
        rows.append([])
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return 0, 0, 0
    width, count = widths.most_common(1)[0]
    headers = (cells for cells in rows[:20] if len(cells) > 1 and (cells is rows[0] or len(cells) >= width))
    known = max((len({role_of(cell) for cell in cells[:100]} - {None}) for cells in headers), default=0)
    # One known word in one stray line is no header.
    known = known if 2 * widths.total() >= len(rows) or len(rows[0]) > 1 else 0
    return known, max(count - len(scratch.problems), 0.5) / len(rows), width
