"""A mend for WeasyPrint's HTML parser.

It caches its patterns under the wrong key, so it builds one again for every attribute and run of text: half its time.
"""

import re
from collections.abc import Iterable

from tinyhtml5 import inputstream


class _Patterns(dict[tuple[Iterable[str], bool], re.Pattern[str]]):
    def __missing__(self, key: tuple[Iterable[str], bool]) -> re.Pattern[str]:
        characters, opposite = key
        self[key] = re.compile(f"[{'' if opposite else '^'}{re.escape(''.join(characters))}]+")
        return self[key]


def mend_parser() -> None:
    inputstream.characters_until_regex = _Patterns()
