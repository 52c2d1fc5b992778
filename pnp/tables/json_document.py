"""JSON to plain data with positions. Numbers stay as typed; comments and trailing commas are forgiven."""

import json
import re

from pnp.problems import PnpError, Position, Report, error
from pnp.tables.tree import Document, TreeBuilder
from pnp.tables.values import excerpt

_TOKEN = re.compile(r'(?:\s|//[^\n]*+|/\*.*?\*/)*+("(?:[^"\\\n]++|\\.)*+"|[-+.\w]++|.|\Z)', re.DOTALL)
_BARE = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?|true|false|null|NaN|-?Infinity")
_CLOSERS = {"{": "}", "[": "]"}


def parse_json(text: str, file: str, report: Report) -> Document:
    """Several values in a row, as in JSON Lines, become one list."""
    tree = TreeBuilder(file, report)
    closers: list[str] = []
    expected = "a value"
    line, counted = 1, 0
    for found in _TOKEN.finditer(text):
        token = found[1]
        if not token:
            break
        line += text.count("\n", counted, found.start(1))
        counted = found.start(1)
        between_items = expected != "a colon" and (tree.wants_key or closers[-1:] == ["]"])
        if between_items and token == closers[-1]:
            closers.pop()
            tree.close()
        elif (expected, token) in (("a comma", ","), ("a colon", ":")):
            expected = "a value"
            continue
        elif expected != "a value":
            raise _unexpected(expected, token, Position(file, line))
        elif tree.wants_key:
            tree.key(_string(token, "a key in double quotes", Position(file, line)), line)
            expected = "a colon"
            continue
        elif token in _CLOSERS:
            closers.append(_CLOSERS[token])
            tree.open({} if token == "{" else [], line)
            continue
        elif _BARE.fullmatch(token):
            tree.scalar("" if token in ("null", "NaN") else token, line)
        else:
            tree.scalar(_string(token, "a value", Position(file, line)), line)
        expected = "a comma" if closers else "a value"
    if closers:
        raise error(
            f"the file ends before its closing {closers[-1]}", Position(file, line), "it may have been cut short"
        )
    return tree.document()


def _string(token: str, expected: str, position: Position) -> str:
    if len(token) < 2 or token[0] != '"':
        raise _unexpected(expected, token, position)
    if "\\" not in token:
        return token[1:-1]
    try:
        text: str = json.loads(token, strict=False)
        text.encode()
    except ValueError:
        hint = "type a backslash twice, or use / between folders"
        raise error(f"{excerpt(token)} has a backslash code that means nothing", position, hint) from None
    return text


def _unexpected(expected: str, token: str, position: Position) -> PnpError:
    hint = 'text goes in straight double quotes, on one line, with commas between items: {"name": "Elf", "qty": 3}'
    return error(f"this is not valid JSON: expected {expected}, and found {excerpt(token)}", position, hint)
