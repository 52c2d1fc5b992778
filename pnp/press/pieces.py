"""A card's face, laid out once and then placed as often as it is needed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Drawing:
    """PDF operators and what they name, free of the document that they were laid out in.

    Units are points, with the origin at the bottom left corner of the trimmed card.
    """

    key: str
    content: bytes
    resources: Mapping[str, Any]
    glyphs: Mapping[str, Mapping[int, tuple[int, str]]]
    blobs: frozenset[str]


@dataclass(frozen=True)
class Face:
    """One side of a card: drawings from the bottom up. Sizes are mm; the ink runs `bleed` past the trim."""

    width: float
    height: float
    bleed: float
    layers: tuple[Drawing, ...]
