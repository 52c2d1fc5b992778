"""Which cell of a row a fault is in, where a game's own template does not say."""

import re
from collections import Counter

from pnp.press.jobs import Fault
from pnp.render import cell_text
from pnp.tables.model import Row, plain

_WORD = re.compile(r"\w+|\S")


def likeliest_columns(fault: Fault, row: Row) -> list[str]:
    """Of the cells that hold the fault's words, the one that best accounts for the element that they stand in.

    There are several if nothing tells them apart.
    """
    wanted = _folded(fault.text).rstrip("-‐")
    around = Counter(_WORD.findall(_folded(fault.within) or wanted))
    scores = {}
    for column, cell in row.cells.items():
        text = _folded(cell_text.to_plain(plain(cell)).replace("\\", "/"))
        if wanted and (wanted in text or (len(text) > 3 and text in wanted)):
            words = Counter(_WORD.findall(text))
            scores[column] = ((words & around).total(), -(words - around).total())
    return [column for column, score in scores.items() if score == max(scores.values())]


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())
