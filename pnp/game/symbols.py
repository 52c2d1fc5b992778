"""The one reading of a symbols cell."""

import re
import unicodedata
from collections.abc import Collection

from pnp.tables.model import Cell, plain

_ICON = re.compile(r":[a-z][a-z0-9-]*:")
_NONE = ("-", "–", "—")


def symbols_of(cell: Cell, known: Collection[str] = ()) -> tuple[str, ...]:
    """`AB`, `A, B` and `Fire Ice` are two symbols each. One that is not `known` comes back as typed."""
    spelling = {key.casefold(): key for key in known} | {key: key for key in known}
    found: list[str] = []
    for part in re.split(r"[,;/+|\n]", plain(cell)):
        whole = part.strip().casefold() in spelling
        for word in [part.strip()] if whole else _ICON.sub(r" \g<0> ", part).split():
            if key := spelling.get(word) or spelling.get(word.casefold()):
                found.append(key)
            elif word not in _NONE:
                found += _run(word, known)
    return tuple(found)


def _run(word: str, known: Collection[str]) -> list[str]:
    """Letters or signs typed with nothing between them."""
    signs: list[str] = []
    for char in word:
        joined = unicodedata.category(char) in ("Mn", "Me", "Cf", "Sk") or (signs and signs[-1].endswith("\u200d"))
        if signs and joined:
            signs[-1] += char
        else:
            signs.append(char)
    if known:
        lettered = any(sign in known for sign in signs) and (word.isupper() or all(sign in known for sign in signs))
        return signs if lettered else [word]
    # With no list to go by, ABD and BA are runs of letters, and FIRE is a word.
    letters = word.isalpha() and word.isupper() and (len(word) == 2 or signs == sorted(signs))
    return signs if letters or not any(char.isalnum() for char in word) else [word]
