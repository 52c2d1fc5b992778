"""What the text of a cell means."""

import re
import unicodedata
from collections.abc import Callable

from pnp.tables.model import Cell, folded, plain

__all__ = [
    "PICTURE_SUFFIXES", "clean", "entries", "excerpt", "folded", "is_no", "is_picture", "is_yes", "looks_like_number",
    "split_names",
]  # fmt: skip

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg", ".webp", ".gif", ".bmp", ".tif", ".tiff")
_YES = frozenset([
    "yes", "y", "true", "t", "1", "1.0", "x", "on", "✓", "✔", "☑", "✅",
    "oui", "ja", "sí", "si", "sim", "да", "vrai", "wahr",
])  # fmt: skip
_NO = frozenset([
    "", "no", "n", "false", "f", "0", "0.0", "-", "–", "—", "off", "✗", "☐",
    "non", "nein", "não", "нет", "faux", "falsch",
])  # fmt: skip
_MOST_PARTS_IN_A_NAME = 4
_NUMBER = re.compile(r"[-+−]?(?:[0-9][0-9,. \xa0]{0,30}|[.,][0-9]{1,30}) ?%?")
_BREAK = re.compile(r"\r\n?|[\v\f\x85\u2028\u2029]|<br ?/?>|\\n", re.IGNORECASE | re.ASCII)
# Terminal colours, pasted with the text, and control characters.
_UNSEEN = re.compile("\x1b\\[[0-9;]{0,20}m|[\0-\x08\x0e-\x1f\x7f\ufeff]")


def is_yes(text: str) -> bool:
    return text.strip().casefold() in _YES


def is_no(text: str) -> bool:
    """Blank counts as no. A word that is neither yes nor no is false for both."""
    return text.strip().casefold() in _NO


def looks_like_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def is_picture(text: str) -> bool:
    return text[-5:].lower().endswith(PICTURE_SUFFIXES)


def clean(text: str) -> str:
    """A cell as a card shows it: trimmed, with every way of typing a line break made one."""
    if not text.isprintable() or "<" in text or "\\" in text:
        text = _UNSEEN.sub("", text).strip()
        # In `images\night.png` the backslash parts folders.
        typed = ("\\N", "\\n") if is_picture(text) else ("\\N",)
        text = _BREAK.sub(lambda found: found[0] if found[0] in typed else "\n", text).strip("\u200b")
    return unicodedata.normalize("NFC", text).strip()


def entries(cell: Cell) -> list[str]:
    """The items of a list, the keys of a map, or the parts of text between commas, semicolons or line breaks."""
    parts = re.split(r"[,;\n]", cell) if isinstance(cell, str) else map(plain, cell)
    return [part.strip() for part in parts if part.strip()]


def split_names(text: str, is_name: Callable[[str], object]) -> list[str]:
    """As `entries`, but parts that make a known name together, such as `Smith, John`, stay together."""
    if text and is_name(text):
        return [text]
    pieces, names, start = re.split(r"([,;\n])", text), [], 0
    while start < len(pieces):
        ends = range(min(start + 2 * _MOST_PARTS_IN_A_NAME - 1, len(pieces)), start + 1, -2)
        end = next((end for end in ends if is_name("".join(pieces[start:end]).strip())), start + 1)
        names.append("".join(pieces[start:end]).strip())
        start = end + 1
    return [name for name in names if name]


def excerpt(text: str, length: int = 40) -> str:
    """The start of some text, on one line, for a message."""
    line = " ".join(text[: length * 4].split())
    return line if len(line) <= length else line[: length - 1] + "…"
