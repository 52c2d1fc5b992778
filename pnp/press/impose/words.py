"""What the press prints round cards, folded pieces, boards and boxes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from pnp.press.impose.nets import FoldKind
from pnp.words import ENGLISH, current, later, speaking, tr

T = TypeVar("T")


def in_margins(make: Callable[[], T]) -> T:
    """Notes on boards and boxes have one font, so in a language whose letters it lacks they are in English."""
    made = make()
    if current() is ENGLISH:
        return made
    from pnp.press.pdf.pen import can_print

    if can_print(repr(made)):
        return made
    with speaking(ENGLISH):
        return make()


def how_to_fold(kind: FoldKind) -> str:
    return _FOLDS[kind]()


_FOLDS = {
    "standee": later("Fold back at the head and glue; fold the feet out"),
    "tent": later("Cut out, and fold back on the dashes"),
    "sealed": later("Fold the top back, close like a card, tape shut"),
}


class SheetWords(NamedTuple):
    """What a sheet of cards says, with its blanks still open."""

    one_side: str
    blank_back: str
    long_edge: str
    short_edge: str
    folded: str
    scale: str
    offset: str
    page: str
    fronts: str
    backs: str


def sheet_words() -> SheetWords:
    return SheetWords(
        tr("Print on {paper} at actual size (100%), single-sided"),
        tr("Print on {paper} at actual size (100%), double-sided (blank back)"),
        tr("Print on {paper} at actual size (100%), double-sided, flip on long edge"),
        tr("Print on {paper} at actual size (100%), double-sided, flip on short edge"),
        tr("{printing}; fold on the dashes, glue, then cut"),
        tr("If a bar measures wrong, turn off “fit to page”"),
        tr("Back offset {offset} mm"),
        tr("page {number} of {total}"),
        tr("fronts", context="of cards"),
        tr("backs", context="of cards"),
    )


@dataclass(frozen=True)
class Words:
    """Phrases that still have their blanks. The press is in no language, so they are looked up while planning."""

    advice: str
    scale: str
    page: str
    sheet: str
    lay_over: str
    lies_under: str
    butts: str
    map: str
    map_size: str
    overlap_steps: tuple[str, ...]
    butted_steps: tuple[str, ...]
    glue: str
    box_steps: str
    box_parts: str

    @classmethod
    def now(cls, bound: bool = False) -> "Words":
        """`bound` sheets go into a file that is printed on both sides."""
        return in_margins(lambda: cls._spoken(bound))

    @classmethod
    def _spoken(cls, bound: bool) -> "Words":
        return cls(
            tr("Print on {paper} at actual size (100%), double-sided (blank back)")
            if bound
            else tr("Print on {paper} at actual size (100%), single-sided"),
            tr("If a bar measures wrong, turn off “fit to page”"),
            tr("page {number} of {total}"),
            tr("Sheet {sheet}"),
            tr("Cut along the marks, and lay this edge over {sheet}"),
            tr("{sheet} covers this edge, up to the dashes"),
            tr("Cut along the marks, and join this edge to {sheet}"),
            tr("Assembly map"),
            tr("Size when joined: {size}. Sheets: {count}."),
            (
                tr("Cut each sheet along its solid marks. Leave the edges that have dashed marks as they are."),
                tr("Start at A1. Lay each cut edge over its neighbour, up to the dashes: {mm} mm is covered."),
                tr("Glue the sheets into rows, and then the rows together, from the top down."),
            ),
            (
                tr("Cut each sheet along its solid marks."),
                tr("Start at A1. Lay the sheets edge to edge, and tape them from behind or glue them to a board."),
            ),
            tr("Glue", context="written on a flap"),
            tr("Cut the solid line and fold back the dashes. Glue the side tab, then the bottom."),
            tr("Cut out both parts. Glue each tab behind the other part’s free side, then the bottom."),
        )
