"""The text that a product is made from, as it was typed."""

import posixpath
import re
from collections.abc import Iterable, Iterator

from pnp.game.model import Game
from pnp.game.schema.products import TypedPart
from pnp.game.translation.pages import translated_page
from pnp.markdown.embeds import embeds_in
from pnp.problems import Report
from pnp.render.addresses import beside
from pnp.render.edition import Edition
from pnp.render.keeping import kept
from pnp.render.stories import has_passages, prose_in
from pnp.tables.model import plain
from pnp.tables.text import decode

_INCLUDE = re.compile(r"""\binclude\(\s*(?:file\s*=\s*)?["']([^"'\n]+)["']\s*[,)]""")
_WORKED_OUT_INCLUDE = re.compile(r"""\binclude\((?!\s*(?:file\s*=\s*)?["'][^"'\n]+["']\s*[,)])""")
_IMPORT = re.compile(r"""\{%[-+]?\s*(?:from|import|include)\s*["']([^"'\n]+)["']""")
_PAGE_SUFFIXES = (".md", ".markdown", ".txt")


def is_page(text: str) -> bool:
    return text.lower().endswith(_PAGE_SUFFIXES) and "\n" not in text


def text_of(game: Game, file: str) -> str:
    """Blank for a file that cannot be read, which is reported by whatever prints it."""
    with Report().catching():
        file = translated_page(game, file) if is_page(file) else file
        return decode(game.folder.read(file), file, Report())
    return ""


def page_files(game: Game, product: str) -> list[str]:
    files: list[str] = []
    for pattern in game.spec.products[product].page_patterns():
        with Report().catching():
            files += map(posixpath.normpath, game.folder.glob(pattern))
    return files


def included_by(game: Game, file: str, text: str) -> list[str]:
    """The files that a text, typed in `file`, includes or embeds by name."""
    names = (*_INCLUDE.findall(text), *(each.file for *_, each in embeds_in(game.folder, file, text)))
    return [beside(file, name) if text_of(game, beside(file, name)) else beside("", name) for name in names]


def with_included(game: Game, files: Iterable[str]) -> list[str]:
    """These files, and all that they include by name."""
    found = list(dict.fromkeys(beside("", file) for file in files))
    for file in found:
        for other in included_by(game, file, text_of(game, file)):
            if other not in found:
                found.append(other)
    return found


def typed_texts(game: Game, product: str) -> list[str]:
    """Its pages, its sections, the Markdown of its rows, and all that those include, import or print."""
    spec = game.spec.products[product]
    table = game.tables.get(spec.each or "")
    texts = [(file, text_of(game, file)) for file in page_files(game, product)]
    texts += [(each, text_of(game, each)) if is_page(each) else ("", each) for each in _words(spec.typed_parts())]
    if any("house_rules" in text for _, text in texts):
        texts += [("", rule) for rule in game.spec.house_rules]
    for name in game.tables:
        if name == spec.each or any(name in text for _, text in texts):
            texts += [(cell.position.file, cell.source) for cell in prose_in(game.tables[name])]
    files = [other for file, text in texts for other in included_by(game, file, text)]
    if table and any("include(" in text for _, text in texts):
        files += [text for row in table.rows for cell in row.cells.values() if is_page(text := plain(cell))]
    found = [*(text for _, text in texts), *(text_of(game, file) for file in with_included(game, files))]
    if game.spec.packets and game.spec.packets.each and any(map(_WORKED_OUT_INCLUDE.search, found)):
        # It could be any page.
        found += [text_of(game, file) for file in game.folder.glob("**/*.md")]
    for text in found:
        for imported in (text_of(game, at + name) for name in _IMPORT.findall(text) for at in ("templates/", "")):
            if imported not in found:
                found.append(imported)
    return found


def _words(parts: Iterable[TypedPart]) -> Iterator[str]:
    for part in parts:
        yield from (*part.words, *_words(part.parts))


def is_personal(edition: Edition, product: str) -> bool:
    """Whether it has passages for some readers alone."""
    return edition.once(("personal", product), lambda: any(map(has_passages, typed_texts(edition.whole, product))))


def any_is_personal(edition: Edition) -> bool:
    """Such passages are secrets, even in a game that hides nothing else."""
    spec = edition.whole.spec
    has_players = bool(spec.packets and spec.packets.each)
    return has_players and any(
        _has_passages(edition.leader or edition, f"{name} as typed", name) for name in spec.products
    )


@kept
def _has_passages(edition: Edition, desk: str, product: str) -> bool:
    return is_personal(edition, product)
