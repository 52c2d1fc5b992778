"""How many copies of a row to print."""

import re

from pnp.problems import Position, Report, error
from pnp.tables.model import Row, Table
from pnp.tables.values import excerpt

MAX_COPIES = 50_000

# Three zeros after the mark are left out: 1.000 is one in London and a thousand in Berlin.
_WHOLE = re.compile(r"[+x×]? ?(\d+)(?:[.,](?:0{0,2}|0{4,}))? ?[x×]?", re.IGNORECASE)


def copies(table: Table, row: Row) -> int:
    """A blank quantity, or a table with none, means one copy."""
    text = table.text(row, "qty").strip()
    if not text:
        return 1
    position = row.at(table.roles.get("qty"))
    whole = _WHOLE.fullmatch(text)
    if not whole:
        hint = "use digits alone, such as 2; blank means one copy, and 0 leaves the row out"
        raise error(f'the quantity "{excerpt(text)}" is not a whole number of 0 or more', position, hint)
    if len(whole[1]) > 20 or int(whole[1]) > MAX_COPIES:
        hint = "print fewer, and print the file several times"
        raise error(f"the quantity {excerpt(text)} is over the limit of {MAX_COPIES:,} copies", position, hint)
    return int(whole[1])


def total_copies(table: Table, report: Report) -> int:
    """The size of the deck. Reports every bad quantity, and a total over the limit."""
    total = 0
    for row in table.rows:
        with report.catching():
            total += copies(table, row)
    if total > MAX_COPIES:
        message = f"the quantities add up to {total:,}, over the limit of {MAX_COPIES:,} copies"
        report.error(message, Position(table.file), "print fewer, or split the table")
    return total
