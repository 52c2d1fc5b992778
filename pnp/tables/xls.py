"""Excel 97-2003 sheets to grids."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any

import xlrd

from pnp.tables.grid import Budget, Grid
from pnp.tables.number_format import BUILT_IN, shown


def xls_sheets(data: bytes, file: str) -> list[tuple[str, bool, Callable[[], Grid]]]:
    """Each sheet's name, whether it is hidden, and a way to read it."""
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, on_demand=True, logfile=io.StringIO()
    )
    budget = Budget()
    # xlrd has no public way to tell that a sheet is hidden short of loading it.
    return [
        (name, bool(book._sheet_visibility[index]), partial(_grid, book, index, Grid(file, name, budget)))
        for index, name in enumerate(book.sheet_names())
    ]


def _grid(book: Any, index: int, grid: Grid) -> Grid:
    sheet = book.sheet_by_index(index)
    for row in range(sheet.nrows):
        for column, (kind, value) in enumerate(zip(sheet.row_types(row), sheet.row_values(row), strict=True)):
            if kind == xlrd.XL_CELL_TEXT:
                grid.put(row + 1, column, value)
            elif kind == xlrd.XL_CELL_BOOLEAN:
                grid.put(row + 1, column, "TRUE" if value else "FALSE")
            elif kind == xlrd.XL_CELL_ERROR:
                grid.put(row + 1, column, text := xlrd.error_text_from_code[value])
                grid.warn_failed(row + 1, column, text)
            elif kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                number = book.xf_list[sheet.cell_xf_index(row, column)].format_key
                code = BUILT_IN.get(number) or book.format_map[number].format_str or "General"
                grid.put(row + 1, column, shown(float(value), code, bool(book.datemode)))
    for first, end, column, _ in sheet.merged_cells:
        grid.merge_down(first + 1, end, column)
    book.unload_sheet(index)
    return grid
