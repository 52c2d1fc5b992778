"""Mends for WeasyPrint's HTML parser.

It caches its patterns under the wrong key, so it builds one again for every attribute and run of text: half its time.
"""

import re
from collections.abc import Iterable

from tinyhtml5 import inputstream, parser


class _Patterns(dict[tuple[Iterable[str], bool], re.Pattern[str]]):
    def __missing__(self, key: tuple[Iterable[str], bool]) -> re.Pattern[str]:
        characters, opposite = key
        self[key] = re.compile(f"[{'' if opposite else '^'}{re.escape(''.join(characters))}]+")
        return self[key]


class _Parser(parser.HTMLParser):  # type: ignore[misc]
    """Its parts hold one another, and would keep each tree in memory until a slow collection."""

    def parse(self, *arguments: object, **options: object) -> object:
        try:
            return super().parse(*arguments, **options)
        finally:
            nodes = [self.tree.document]
            for node in nodes:
                node.parent = None
                nodes += node.children
            self.tree.__dict__.clear()
            self.__dict__.clear()


def mend_parser() -> None:
    parser.HTMLParser = _Parser
    inputstream.characters_until_regex = _Patterns()
