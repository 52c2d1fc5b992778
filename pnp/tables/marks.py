"""Words marked in running text, such as `[fighter](affinity)` or, with a value, `[fighter](affinity d6)`."""

import re
from typing import NamedTuple

# A kind is one word, so a Markdown link to a page or an address is not a mark.
MARK = re.compile(r"\[(?P<word>[^\[\]]{1,200})\]\((?P<kind>\w[\w-]{0,60})(?::? (?P<value>[^()\n]{1,60}))?\)")


class Mark(NamedTuple):
    word: str
    kind: str
    value: str = ""


def split_marks(text: str) -> list[str | Mark]:
    """The text in order, as plain stretches and marks."""
    parts: list[str | Mark] = []
    done = 0
    for found in MARK.finditer(text):
        mark = Mark(" ".join(found["word"].split()), found["kind"], (found["value"] or "").strip())
        parts += [text[done : found.start()], mark]
        done = found.end()
    return [part for part in [*parts, text[done:]] if part]
