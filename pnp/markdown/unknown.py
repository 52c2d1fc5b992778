"""Forms of other programs that print as typed. Each kind gets one warning."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from pnp.markdown.code import marks_outside_code, without_code
from pnp.markdown.elements import Flaw

_OUR_ICONS = "use one of pnp's, such as :crossed-swords:"
_FORMS = (
    (
        # Two signs alone may be a price.
        r"^[ >]*\$\$ *$(?=\n.*[\\^_=])|\$\$[^$\n]*[\\^_=][^$\n]*\$\$"
        r"|\$[^$\n]*\\(?:frac|times|sqrt|sum|cdot)\b[^$\n]*\$"
        r"|(?<![\w$\\])\$[A-Za-z(][^$\n]{0,200}?[\^_=][^$\n]{0,200}?(?<!\s)\$(?![\w$])",
        "mathematics between $ signs",
        "write it in plain text, such as 2 × level, or as a picture",
    ),
    (r"\{(?:\+\+|--|~~|==)[^\n]{1,500}?(?:\+\+|--|~~|==)\}", "a tracked change", "accept or reject it"),
    (r"<%[-_*]? .{1,500}?%>", "a Templater command", "run it in Obsidian first"),
    (r"\$\[[^\]\n]{1,99}\](?!\()", "a Homebrewery variable", "write its value; a game has params for this"),
    (r":(?:df|ei|gi|fa[bsr]?)_\w+:", "a Homebrewery icon", _OUR_ICONS),
    (r":(?:material|fontawesome|octicons)-[a-z0-9-]+:", "a MkDocs icon", _OUR_ICONS),
    (
        r"\{%-? *(?:include|link|assign|tabs?|hint)\b[^\n]{0,500}?%\}",
        "a site's template tag",
        "write what it gives",
    ),
)
_ANY = "|".join(f"({pattern})" for pattern, _, _ in _FORMS)
_STARRED = re.compile(r"(?<![\w*])\*\*[^*]{0,200}?[^\W\d_][^*]{0,200}\*\*")
OTHERS_ICONS = ("material-", "fontawesome-", "octicons-")


def unknown_forms(text: str, blocks: Sequence[Token]) -> Iterator[Flaw]:
    first = {found.lastindex or 1: found for found in reversed([*marks_outside_code(_ANY, without_code(text, blocks))])}
    for number, found in first.items():
        _, what, hint = _FORMS[number - 1]
        message = f"{what} is not understood, and prints as typed, here and further on"
        yield Flaw(text.count("\n", 0, found.start()) + 1, message, hint, kind=what)
    yield from _bold_as_typed(blocks)


def _bold_as_typed(blocks: Sequence[Token]) -> Iterator[Flaw]:
    """Word processors export `**Bus—**Choice` and `**Bus **`, neither of which CommonMark closes."""
    for block in (each for each in blocks if "**" in each.content and "\\*" not in each.content):
        for token in block.children or ():
            if token.type == "text" and (found := _STARRED.search(token.content)):
                line = (block.map or [0])[0] + block.content.partition(found[0][:12])[0].count("\n") + 1
                hint = "for bold, put spaces outside the stars and none inside; to keep a star, write \\*"
                yield Flaw(line, f'the stars of "{found[0][:60]}" print as typed', hint, "note", "stars")
