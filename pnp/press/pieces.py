"""A card's face, laid out once and then placed as often as it is needed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from pnp.files import digest


@dataclass(frozen=True)
class FontFile:
    """A font as a drawing names it. `blob` is the whole file; it is cut down when a PDF embeds it."""

    blob: str
    index: int
    name: str
    flags: int
    axes: tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class PdfStream:
    """An image, group or pattern. Small ones carry their `data`, and images name a `blob`."""

    key: str
    entries: Mapping[str, Any]
    data: bytes = b""
    blob: str = ""


@dataclass(frozen=True)
class Drawing:
    """PDF operators and what they name, free of the document that they were laid out in.

    `glyphs` gives the width and the text of each glyph used. Units are points, with the origin at the bottom left
    corner of the trimmed card.
    """

    key: str
    content: bytes
    resources: Mapping[str, Any]
    glyphs: Mapping[FontFile, Mapping[int, tuple[int, str]]]
    blobs: frozenset[str]

    def as_form(self, box: Sequence[float], matrix: Sequence[float]) -> PdfStream:
        """For another drawing to show. That one has to list its `glyphs` and `blobs`."""
        form = {"Type": "/XObject", "Subtype": "/Form", "BBox": list(box), "Matrix": list(matrix)}
        return PdfStream(digest(f"{self.key} {form}".encode()), {**form, "Resources": self.resources}, self.content)

    def __reduce__(self) -> tuple[object, ...]:
        return _shared, (self.key, self.content, self.resources, self.glyphs, self.blobs)


_DRAWINGS: WeakValueDictionary[str, Drawing] = WeakValueDictionary()


def _shared(key: str, *fields: Any) -> Drawing:
    """Cards that share a frame come from the cache one by one, and would each hold a copy of it."""
    return _DRAWINGS.setdefault(key, Drawing(key, *fields))


class BoxPlace(NamedTuple):
    """Where a design's box came to lie, in mm from the top left corner of the cut, before its turn of `angle`."""

    name: str
    left: float
    top: float
    width: float
    height: float
    angle: float


@dataclass(frozen=True)
class Face:
    """One side of a card: drawings from the bottom up. Sizes are mm; the ink runs `bleed` past the trim.

    On a `turned` face, the `boxes` are placed as if it were turned back clockwise.
    """

    width: float
    height: float
    bleed: float
    layers: tuple[Drawing, ...]
    boxes: tuple[BoxPlace, ...] = ()
    turned: bool = False
    spaces: tuple[BoxPlace, ...] = ()
    # The part of each bare box that its words or pips take up.
    inked: tuple[BoxPlace, ...] = ()
