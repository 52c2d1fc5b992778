"""Markdown that is sound, but hardly means what its writer did. Each kind is told once."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it.token import Token

from pnp.markdown.elements import Flaw

_SAID = {
    "hashes": ('"{}" prints as typed, and is no heading', "put a space after the last #"),
    "items": ('"{}" runs on as text, and is no list', 'start each line with "- " or "1. ", with the space'),
    "address": (
        '"{}" prints as typed',
        "put no space between ] and (, and write an address with spaces as (<a b.png>)",
    ),
    "labels": ('"{}" runs on from the line above', "for a line of its own, end the line above with \\"),
    "times": ('the star in "{}" starts italics, and is not printed', "write × or \\*"),
    "underlined": ('the dashes under "{}" make it a heading', "for a dividing line, leave a blank line above them"),
    "indented": ('"{}" is indented, so it prints as code', "take out the tab or spaces that start it"),
    "last row": ('"{}" becomes a row of the table above', "leave a blank line after the table"),
    "lost row": ('"{}" looks like a row, but is not in the table above', "start each row of the table with |"),
    "nesting": ('"{}" is not indented enough to stand under the item above', "start it under that item's first letter"),
}
# These change what the words say. The rest only look wrong.
_GRAVE = ("times", "address", "lost row")
_AS_TYPED = {
    # One sign and a small letter is a tag, in Obsidian.
    "hashes": re.compile(r"^(?:#{2,6}|#(?![a-z]))[^\W\d_].*"),
    "address": re.compile(r"!?\[[^\[\]]*\] ?\((?:https?://[^()]*|#[^\W\d][\w-]*|[^()]*\.(?i:png|jpe?g|svg|webp|md))\)"),
}
_ITEM = re.compile(r"(?:[•●▪◦]|(?:-|\d\d?\.)[^\W\d_]{2})")
# Longer lines may well be the sentences of one paragraph.
_LABEL = re.compile(r"\*\*[^*]{1,24}(?::\*\*|\*\*:).{0,40}$")


def slips(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[Flaw]:
    for kind, line, words in _found(tokens, lines):
        message, hint = _SAID[kind]
        shown = " ".join(re.sub(r"<[^<>]*>", "", words).split())
        shown = shown if len(shown) <= 40 else shown[:39] + "…"
        yield Flaw(line + 1, message.format(shown), hint, "warning" if kind in _GRAVE else "note", kind)


def _found(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[tuple[str, int, str]]:
    row = item = ""
    for before, token in pairwise([Token("", "", 0), *tokens]):
        if not token.map or token.map[0] >= len(lines):
            continue
        at, typed = token.map[0], lines[token.map[0]]
        if token.type == "inline":
            yield from _in_words(token, at, before.type == "paragraph_open")
            if before.type == "heading_open" and before.markup == "-" and token.content.endswith((".", "。")):
                yield "underlined", at, token.content
        elif token.type == "code_block" and re.match(r"\W?\w+(?: \S+){7,}[.!?]\W?$", token.content, re.M):
            yield "indented", at, token.content
        elif token.type == "tr_open":
            if "|" in row and "|" not in typed and re.sub(r"<[^<>]*>", "", typed).strip("> "):
                yield "last row", at, typed
            row = typed
        elif token.type == "paragraph_open" and before.type == "table_close":
            if 0 < typed.count("|") == row.count("|") and not typed.lstrip("> ").startswith("|"):
                yield "lost row", at, typed
        elif token.type == "bullet_list_open" and before.type == "ordered_list_close":
            if _indent(typed) > _indent(item):
                yield "nesting", at, typed
        elif token.type == "list_item_open" and token.info:
            item = typed


def _in_words(inline: Token, at: int, is_paragraph: bool) -> Iterator[tuple[str, int, str]]:
    typed, down = inline.content.split("\n"), 0
    for before, token in pairwise([Token("softbreak", "", 0), *(inline.children or ())]):
        down = min(token.map[0], len(typed) - 1) if token.map and token.type != "text" else down
        if token.type == "text":
            for kind, pattern in _AS_TYPED.items():
                may_be = kind != "hashes" or (is_paragraph and before.type == "softbreak")
                if may_be and (found := pattern.search(token.content)):
                    yield kind, at + down, found[0]
        elif token.type == "em_open" and before.content[-1:].isdigit():
            if found := re.search(r"\w*\d\*\w+", typed[down]):
                yield "times", at + down, found[0]
        elif token.type == "softbreak" and down + 1 < len(typed):
            above, down = typed[down].strip(), down + 1
            for kind, pattern in (("items", _ITEM), ("labels", _LABEL)):
                if pattern.match(above) and pattern.match(typed[down].strip()):
                    yield kind, at + down, typed[down]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip("> "))
