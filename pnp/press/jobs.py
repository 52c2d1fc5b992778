"""What the press is asked to lay out, and what it gives back. Plain values that cross processes and caches."""

import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from pnp.files import digest
from pnp.press.pieces import Face
from pnp.problems import NOWHERE, Position, Severity
from pnp.tasks import Node

MIN_TEXT_PT = 6.0
# The most cards that one row's text may run on to.
MAX_PARTS = 200
_PICTURE = re.compile(r' src="([^"]*)')
# fit: a card's text has no room, and the message ends a sentence that names it. length: there are too many pages.
# file: one could not be used. font: a family is not there. design: a box is badly placed or coloured.
FaultKind = Literal["fit", "length", "file", "font", "design", "other"]
# The field of a fault in a document's scene is this, the scene's number, a space and the box's name.
SCENE_FIELD = "scene "


@dataclass(frozen=True)
class Style:
    """Stylesheets as (file, CSS) and the game's font files as (file, digest). URLs resolve inside `root`."""

    root: str
    sheets: tuple[tuple[str, str], ...]
    fonts: tuple[tuple[str, str], ...] = ()
    language: str = "en"

    @cached_property
    def key(self) -> str:
        # Without the root, so that a moved folder still finds its cache.
        return digest(repr((self.sheets, self.fonts, self.language)).encode())


@dataclass(frozen=True)
class Job(Node["Laid"]):
    stage = "laying out"
    cost = 24

    style: Style
    html: str

    @cached_property
    def key(self) -> str:
        """Names the result. Files that the layout fetches are checked apart, through `Laid.seen`."""
        values = [getattr(self, each.name) for each in fields(self) if each.name != "style"]
        values = [value.key if isinstance(value, Job) else value for value in values]
        return digest(repr((type(self).__name__, self.style.key, values)).encode("utf-8", "replace"))

    @property
    def needs(self) -> tuple[()]:
        return ()

    @property
    def picture(self) -> str:
        """The first that it shows."""
        return found[1] if (found := _PICTURE.search(self.html)) else ""


@dataclass(frozen=True)
class CardJob(Job):
    """One side of a card, in mm. `frame` is HTML drawn underneath, laid out once for all cards that share it.

    A `turned` face is drawn for the card lying the other way, and then turned anticlockwise to fit it.
    """

    cost = 1

    width: float
    height: float
    bleed: float
    safe: float
    round: bool = False
    frame: str = ""
    continued_frame: str = ""
    may_continue: bool = False
    turned: bool = False

    @property
    def canvas(self) -> tuple[float, float]:
        """The width and height as it is drawn."""
        return (self.height, self.width) if self.turned else (self.width, self.height)


@dataclass(frozen=True)
class DocumentJob(Job):
    """A whole HTML document. `figures` are (path, SVG) pairs that it may refer to as if they were files.

    `leader` is the same document in another ink. Its type size is tried first, so the two break at the same places.
    `scenes` are drawn on the elements that have a `data-scene`.
    `if_longer` is CSS to add if there are more than so many pages, as for a thick book's wider gutter.
    """

    figures: tuple[tuple[str, str], ...] = ()
    fit: int | None = None
    tagged: bool = False
    forms: bool = False
    leader: "DocumentJob | None" = None
    scenes: tuple[CardJob, ...] = ()
    if_longer: tuple[tuple[int, str], ...] = ()


class Spot(NamedTuple):
    """In the text that stands directly in an element: after so many `letters` and digits, or at a `character`."""

    element: Element
    letters: int = 0
    character: str = ""


@dataclass(frozen=True)
class Fault:
    """A problem in a job. Its place is a `position` in a stylesheet, or the `data-field` round it and `lines_down` it.

    `text` is the words, the file or the font concerned. Inside the press it is `at` the spots where it was met, from
    which `located` works out its place. One with no field is told the text of the element that it is `within`.
    """

    severity: Severity
    message: str
    hint: str = ""
    field: str = ""
    text: str = ""
    position: Position = NOWHERE
    kind: FaultKind = "other"
    lines_down: int = 0
    within: str = ""
    at: tuple[Spot, ...] = dataclasses.field(default=(), compare=False)


def broken_word(word: str, field: str, severity: Severity = "note", at: tuple[Spot, ...] = ()) -> Fault:
    """Mostly a note, since breaking is how cards and pages are meant to fit such a word."""
    message = f'the word "{word[:40]}{"…" * (len(word) > 40)}" has too little room, and is broken across lines'
    hint = "shorten it, give it more room, or type a hyphen where it may break"
    return Fault(severity, message, hint, field, word, at=at)


@dataclass(frozen=True)
class Laid:
    """A card gives `faces`, more than one if it continues, and the `blobs` that they name. A document gives `pdf`."""

    faults: tuple[Fault, ...] = ()
    seen: Mapping[tuple[str, str], str] = field(default_factory=dict)
    faces: tuple[Face, ...] = ()
    blobs: Mapping[str, bytes] = field(default_factory=dict)
    pdf: bytes = b""
    pages: int = 0
