"""The one parser. A text becomes tokens once, and they become a tree in which `data-field` is an element's line."""

import re
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from xml.etree.ElementTree import Element

import tinyhtml5
from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore, smartquotes, text_join
from markdown_it.token import Token

from pnp.markdown import boxes, footnotes, homebrewery, passages, rules, spans
from pnp.markdown.anchors import take_own_anchors
from pnp.markdown.blocks import drop_kramdown, lower_box_headings
from pnp.markdown.elements import Flaw, cleaned, closed_tags, line_of, read_styles, screened
from pnp.markdown.slips import slips
from pnp.markdown.unknown import unknown_forms
from pnp.press.weasy.parsing import mend_parser

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_ONLY_SPACES = re.compile(r"^[^\S\n]+$", re.M)
# On many Mac keyboards, the key held for # also makes the space after it a no-break one.
_AFTER_HASHES = re.compile("^(#{2,6}|#(?=\u00a0\\D))\u00a0", re.M)
_PLACED = ("paragraph_open", "heading_open", "list_item_open", "table_open", "tr_open", "fence", "code_block")
_PLACED_INLINE = ("link_open", "image", "footnote_ref")
_MAX_DEPTH = 60

mend_parser()


@dataclass(frozen=True)
class Tree:
    """`root` is shared, and must not be changed."""

    root: Element
    flaws: tuple[Flaw, ...]


@dataclass(frozen=True)
class _Tokens:
    tokens: list[Token]
    flaws: tuple[Flaw, ...]


def tree_of(markdown: str, live: bool = False, quotes: tuple[str, ...] = ()) -> Tree:
    """With `live`, the text has been through a template, whose loops leave blank lines."""
    return _tree_of(markdown, live, quotes, boxes.usual_titles())


# A page is asked for by each paper and ink, and again by the SRD, the site and the e-book.
@lru_cache(maxsize=256)
def _tree_of(markdown: str, live: bool, quotes: tuple[str, ...], titles: tuple[str, ...]) -> Tree:
    """`titles` only keeps one language's trees apart from another's."""
    is_labelled = live and passages.may_have_labels(markdown)
    parser, parsed = _parser(), _parse(passages.with_whole_links(markdown) if is_labelled else markdown, live, titles)
    state = StateCore("", parser, {}, [_own_copy(token) for token in parsed.tokens])
    _curl(state, quotes)
    text_join(state)
    html = cleaned(parser.renderer.render(state.tokens, parser.options, {}))
    root = tinyhtml5.parse(f"<!DOCTYPE html><body>{html}", namespace_html_elements=False).find("body")
    level = [root]
    for _ in range(_MAX_DEPTH):
        level = [child for element in level for child in element]
    if level:
        message, hint = "lists, quotes or tags are nested too deep", "close each tag that you open"
        return Tree(Element("body"), (Flaw(line_of(level[0]), message, hint, "error"),))
    flaws = (*parsed.flaws, *read_styles(root))
    if "{:" in markdown:
        drop_kramdown(root)
    if is_labelled:
        passages.show_labels(root)
    take_own_anchors(root)
    lower_box_headings(root)
    return Tree(root, flaws)


def blocks_of(markdown: str) -> list[Token]:
    """The blocks alone, for cutting a text before it is put together with others."""
    tokens: list[Token] = []
    _parser().block.parse(_readable(markdown), _parser(), {"flaws": []}, tokens)
    return tokens


def has_block(text: str, kind: str, *signs: str) -> bool:
    """Whether it would have such a block, read as Markdown. A text with none of the `signs` is not worth parsing."""
    return any(sign in text for sign in signs) and any(each.type == f"{kind}_open" for each in blocks_of(text))


def curled(text: str, quotes: Sequence[str]) -> str:
    """Words that are not Markdown, with the quotes that a page would give them."""
    parts = re.split(r"(<[^<>]*>)", text)
    tokens = [Token("html_inline" if at % 2 else "text", "", 0, content=part) for at, part in enumerate(parts)]
    _curl(StateCore("", _parser(), {}, [Token("inline", "", 0, content=text, children=tokens)]), quotes)
    return "".join(token.content for token in tokens)


def _curl(state: StateCore, quotes: Sequence[str]) -> None:
    if quotes:
        state.md.options["quotes"] = list(quotes)
        smartquotes(state)


def pictures_in(markdown: str) -> dict[str, int]:
    """The address of each picture, and a line that shows it."""
    if "![" not in markdown and "<img" not in markdown.lower():
        return {}
    return {image.attrib["src"]: line_of(image) for image in tree_of(markdown).root.iter("img") if image.get("src")}


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("js-default", {"html": True, "typographer": True})
    # Quotes are curled later, in a copy, since the SRD keeps them straight.
    parser.disable(["replacements", "smartquotes", "text_join"])
    for plugin in (rules.plugin, footnotes.plugin, boxes.plugin, spans.plugin, homebrewery.plugin):
        parser.use(plugin)
    # Addresses stay as typed, for messages and for the SRD. `to_html` decides which are safe.
    parser.normalizeLink = lambda url: url  # type: ignore[method-assign]
    return parser


def _readable(markdown: str) -> str:
    return _ONLY_SPACES.sub("", _AFTER_HASHES.sub(r"\1 ", _CONTROL.sub(" ", markdown)))


@lru_cache(maxsize=64)
def _parse(markdown: str, live: bool, titles: tuple[str, ...]) -> _Tokens:
    text, closed = _readable(markdown), closed_tags(markdown)
    flaws: list[Flaw] = []
    tokens = _parser().parse(text, {"live": live, "brew": not live and homebrewery.is_brew(text), "flaws": flaws})
    for token, line in _with_lines(tokens):
        if token.type in ("html_block", "html_inline"):
            token.content = screened(token.content, line, closed, flaws)
        elif token.type in _PLACED + _PLACED_INLINE or (token.nesting == 1 and token.attrs):
            token.attrSet("data-field", line + (token.type == "fence"))
    lines = text.split("\n")
    return _Tokens(tokens, (*flaws, *unknown_forms(text, tokens), *_lost_cells(tokens, lines), *slips(tokens, lines)))


def _with_lines(tokens: Sequence[Token]) -> Iterator[tuple[Token, int]]:
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        yield token, line
        for child in token.children or ():
            yield child, line + (child.map[0] if child.map else 0)


def _own_copy(token: Token) -> Token:
    if not token.children:
        return copy(token) if token.type in ("text", "text_special") else token
    return token.copy(children=[_own_copy(child) for child in token.children])


def _lost_cells(tokens: Sequence[Token], lines: Sequence[str]) -> Iterator[Flaw]:
    columns = 0
    for before, token in pairwise(tokens):
        columns = 0 if before.type == "table_open" else columns + (token.type == "th_open")
        if token.type == "tr_open" and token.map and columns:
            cells = escapedSplit(lines[token.map[0]].lstrip("> \t").removeprefix("|"))
            if any(cell.strip() for cell in cells[columns:]):
                message = "this row has more cells than the table has columns, so the last are left out"
                yield Flaw(token.map[0] + 1, message, r"add a column, or write \| for a bar inside a cell", None)
        elif before.type == "paragraph_open" and before.map and (row := re.match(r"\|.*\|$", token.content, re.M)):
            hint = "a table needs a header, then |---|---| with as many columns"
            yield Flaw(before.map[0] + 1, f'"{row[0][:40]}" looks like a row, but is not in a table', hint, kind="row")
