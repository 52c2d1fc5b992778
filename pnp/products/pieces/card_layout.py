"""The measures of the default card, in mm from the top left corner of the trim."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low
from typing import Literal

from pnp.press.sizes import Size
from pnp.products.designs.model import LEAST_BLEED

_MM_PER_PT = 25.4 / 72
_LINE_HEIGHT, _LETTER_WIDTH = 1.22, 0.47
_STAMP = 13.0


@dataclass(frozen=True)
class Needs:
    """What one card has to find room for: paragraphs of these lengths, and `extra` mm of boxes."""

    paragraphs: Sequence[int]
    extra: float
    picture: Literal["art", "icon", ""]
    has_type: bool
    has_value: bool
    has_symbols: bool
    has_labels: bool

    @property
    def has_bar(self) -> bool:
        return self.has_type or self.has_symbols

    @property
    def has_text(self) -> bool:
        return bool(self.paragraphs or self.extra)

    def is_short(self, window: int) -> bool:
        """Whether its text reads well when it is centred."""
        return sum(self.paragraphs) < (220 if window else 120) and not self.has_labels


@dataclass(frozen=True)
class DeckLook:
    """A title is flush, and not centred, to leave room for a value, and a type for symbols."""

    window: int
    centred: bool
    flush_title: bool
    flush_type: bool


@dataclass(frozen=True)
class CardLayout:
    """What templates know as `size`. `unit` is 1 on a poker card; `windows` are the heights that art may have.

    The last two are for cards with no text, and fill the panel.
    """

    width: float
    height: float
    bleed: float
    safe: float
    round: bool
    unit: float
    border: float
    inset: float
    head: float
    bar: float
    foot: float
    windows: tuple[float, ...]
    text_sizes: tuple[float, ...]

    @classmethod
    def of(cls, size: Size, bleed: float, safe: float, is_round: bool, type_size: float | None = None) -> "CardLayout":
        unit = min(min(size.width, size.height * 0.82) / 63.5, 1.5)
        border = max(safe - 0.3, 2.7 * min(unit, 1.2))
        head = border + 12.4 * max(unit, 0.8)
        foot = size.height - safe - 3.7
        bar = round(5.8 * max(unit, 0.85), 2)
        shares = (0, 0.22, 0.32, 0.43, 0.56)
        scale = max(min(unit, 1.25), 0.84)
        return cls(
            width=size.width,
            height=size.height,
            bleed=max(bleed, LEAST_BLEED),
            safe=safe,
            round=is_round,
            unit=round(unit, 3),
            border=round(border, 2),
            inset=round(border + 2.7 * unit, 2),
            head=round(head, 2),
            bar=bar,
            foot=round(foot, 2),
            windows=tuple(
                round(tall, 2) for tall in (*((foot - head) * s for s in shares), foot - head - bar, foot - head)
            ),
            text_sizes=tuple(type_size or round(points * scale, 1) for points in (8, 9, 10, 11)),
        )

    @property
    def stamp_left(self) -> float:
        """On a narrow card the stamp takes more than its usual share of the foot."""
        return min(0.6 * self.width, self.width - max(self.border + 1.6, self.safe) - _STAMP)

    def fits(self, needs: Needs, window: int, size: int) -> bool:
        """Only an estimate: the press shrinks whatever turns out not to fit."""
        room = self.foot - self.head - (self.bar if needs.has_bar else 0) - 4.5 * self.unit - needs.extra
        em = self.text_sizes[size] * _MM_PER_PT
        per_line = max((self.width - 2 * self.inset) / (em * _LETTER_WIDTH), 1)
        lines = sum(math.ceil(length / per_line) for length in needs.paragraphs)
        return (lines * _LINE_HEIGHT + len(needs.paragraphs) * 0.45) * em <= room - self.windows[window]

    def largest_window(self, needs: Needs, size: int) -> int:
        """Of those that have text under them. Art and an icon always get some room."""
        least = {"art": 2, "icon": 1, "": 0}[needs.picture]
        return next((each for each in range(len(self.windows) - 3, least, -1) if self.fits(needs, each, size)), least)

    def look_for(self, deck: Sequence[Needs]) -> DeckLook:
        window = self._shared_window(deck)
        return DeckLook(
            window,
            centred=sum(not needs.is_short(window) for needs in deck) <= len(deck) // 10,
            flush_title=any(needs.has_value for needs in deck),
            flush_type=any(needs.has_symbols for needs in deck),
        )

    def _shared_window(self, deck: Sequence[Needs]) -> int:
        """The window that suits a deck's usual card, and that nine cards in ten can have in the smallest type."""
        worded = [needs for needs in deck if needs.has_text]
        if not worded:
            return 0
        usual = median_low(self.largest_window(needs, 1) for needs in worded)
        window = min(usual, sorted(self.largest_window(needs, 0) for needs in worded)[len(worded) // 10])
        pictures = {needs.picture for needs in worded}
        # A deck with little to say gets emblems, rather than empty panels.
        return max(window, 2 if "art" in pictures else 1) if pictures - {""} else window if window >= 3 else 0

    def arrange(self, needs: Needs, shared: int) -> tuple[int, int]:
        """A card's window and size of type, as indexes. It has the deck's window unless its text needs the room."""
        if not needs.has_text:
            return len(self.windows) - (2 if needs.has_bar else 1), 1
        window = min(shared, self.largest_window(needs, 0))
        largest = len(self.text_sizes) - (2 if window else 1)
        return window, next((size for size in range(largest, 0, -1) if self.fits(needs, window, size)), 0)
