"""The small mark on each piece, such as `K7QD·3FB`: an id, and a version that changes only when the piece does.

Both come from what the piece itself shows, so a stamp tells nothing to someone who cannot already read the piece.
Release records hold these digests: a change to how they are made would have every game reprinted in full.
"""

import json
import re
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from html import escape, unescape

from pnp.files import digest
from pnp.game.view import audience_of, hidden_columns
from pnp.problems import Report
from pnp.products.for_stamps import for_stamps, row_for_stamps
from pnp.render.cell_text import ICON, as_first_escaped
from pnp.render.edition import Edition
from pnp.render.marks import inline_mark
from pnp.tables.model import Role, Row, Table, folded, identifier, plain
from pnp.tables.values import is_picture, is_yes
from pnp.words import original

# Stands for the stamp in a template's output, until that output has been digested.
PLACEHOLDER = "\ufdd0stamp\ufdd0"
# No vowels, so that it spells nothing, and nothing to mistake for 0 or 1.
_LETTERS = "23456789BCDFGHJKMNPQRSTVWXZ"
_DIGEST_LENGTH = 16
_NAMING_ROLES: tuple[Role, ...] = ("id", "title")
_UNREAD = re.compile(r"<(style|title)\b.*?</\1>|<div class=\"footer\b.*?</div>", re.S)
_PICTURE_DIGEST = re.compile(r"\?v=([0-9a-f]{64})")
_RECOUNTED = re.compile(r'<span [^>]*data-pnp-stamped="([^"]*)"[^>]*>(.*?)</span>')
_PICTURED_PIECES = re.compile(r"figures/pieces-([0-9a-f]{12})")


@dataclass(frozen=True)
class Stamp:
    """False, and blank in print, where pieces are not stamped."""

    id: str = ""
    digest: str = ""

    def __str__(self) -> str:
        return f"{self.id}·{code(self.digest, 3)}" if self else ""

    def __bool__(self) -> bool:
        return bool(self.id)


def code(text: str, length: int) -> str:
    number = int(digest(text.encode("utf-8", "replace")), 16)
    return "".join(_LETTERS[number // len(_LETTERS) ** place % len(_LETTERS)] for place in range(length))


def document_stamp(edition: Edition, name: str, audience: str = "") -> Stamp:
    """The stamp of a product that is made from pages, or of the version that one `audience` gets."""
    if not edition.whole.policy.playtested:
        return Stamp()
    from pnp.markdown.chapters import render_chapters

    with for_stamps(edition) as edition:
        reader = audience or audience_of(edition.whole, name)
        chapters = render_chapters(edition, name, reader, "front") + render_chapters(edition, name, reader)
    return _stamp(code(name, 4), [chapter_digest(edition, each.markdown, each.pictures.values()) for each in chapters])


def chapter_digest(edition: Edition, markdown: str, pictures: Iterable[str]) -> str:
    markdown = _RECOUNTED.sub(lambda mark: unescape(mark[1]), markdown)
    # A chart's file is named for its drawing, which differs in low ink. Its description holds its figures.
    words = re.sub(r"(figures/[\w-]+)-[0-9a-f]{10}\.svg", r"\1", as_first_escaped(markdown)).split()
    return _digest([words, sorted(_picture(edition, file) for file in pictures)])


def recounted(markdown: str, stamped: str) -> str:
    """Words that print in place of those that released stamps have digested."""
    return inline_mark("recounted", markdown, stamped=stamped)


def drawn_digest(edition: Edition, markdown: str = "", pictures: Iterable[str] = (), shapes: object = ()) -> str:
    """For `Handout.drawn`: the game's own icons in a text, other pictures, and shapes that have no words."""
    files = edition.whole.icons.files if edition.whole.icons else {}
    shown = {*pictures, *(files[name] for name in ICON.findall(markdown) if name in files)}
    counts = [words for _, words in _RECOUNTED.findall(markdown)]
    # Added at the end, since a record is compared only as far as its own digest goes.
    more = _digest(counts)[:4] if counts else ""
    return _digest([sorted(_picture(edition, file) for file in shown), shapes])[:8] + more


def row_stamp(
    edition: Edition,
    name: str,
    row: Row,
    html: str = "",
    shown_id: str = "",
    notes: Sequence[object] = (),
    unprinted: Set[str] = frozenset(),
) -> Stamp:
    """The stamp of a card or a sheet, for its row in any view.

    `html` adds whatever else its template prints, and `shown_id` is the designer's own id, where that is printed.
    `notes` are printed besides the cells, and the `unprinted` columns are not.
    """
    game = edition.whole
    if not game.policy.playtested:
        return Stamp()
    product = game.spec.products[name]
    table = game.tables.get(product.each or "", Table("", (), ()))
    unseen = edition.once(("unstamped columns", name), lambda: _unseen_columns(edition, name, table)) | unprinted
    if is_yes(table.text(row, "transferable")):
        unseen = unseen | {table.roles.get("owner", "")}
    row = row_for_stamps(edition, product.each or "", row)
    cells = {identifier(column): cell for column, cell in row.cells.items() if cell and column not in unseen}
    texts = [*(cell for cell in cells.values() if isinstance(cell, str)), *product.pictures()]
    html = _RECOUNTED.sub(lambda mark: unescape(mark[1]).replace("**", " "), html)
    content = [
        cells,
        [_picture(edition, text) for text in texts if is_picture(text)],
        notes,
        unescape(re.sub(r"<[^>]*>", " ", _UNREAD.sub("", html))).replace(PLACEHOLDER, "").split(),
        _PICTURE_DIGEST.findall(html) + _PICTURED_PIECES.findall(html),
    ]
    names = (cells.get(identifier(table.roles.get(role, ""))) for role in _NAMING_ROLES)
    known_as = next(filter(None, names), None) or dict(sorted(cells.items()))
    return _stamp(shown_id or code(f"{name} {folded(plain(original(known_as)))}", 4), content)


def stamped(html: str, stamp: Stamp) -> str:
    return html.replace(PLACEHOLDER, escape(str(stamp)))


def _unseen_columns(edition: Edition, name: str, table: Table) -> frozenset[str]:
    game, product = edition.whole, edition.whole.spec.products[name]
    if product.each is None or product.each not in game.tables:
        return frozenset()
    columns = {table.column(column) or "" for column in product.hide} | hidden_columns(game, product.each).gm
    return frozenset(columns)


def _picture(edition: Edition, file: str) -> str:
    """A file that cannot be read is reported by the product that shows it."""
    folder, name = edition.whole.folder, file.strip().replace("\\", "/")
    if ("read", name) not in folder.seen:
        with Report().catching():
            folder.read(name)
    return folder.seen.get(("read", name), "")


def _stamp(identity: str, content: object) -> Stamp:
    return Stamp(identity, _digest([identity, content]))


def _digest(content: object) -> str:
    return digest(json.dumps(content, sort_keys=True).encode())[:_DIGEST_LENGTH]
