"""One reader's share of a product: the items that they are handed, and the pages that put those in a packet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pnp.game.model import PUBLIC
from pnp.game.view import hidden_columns
from pnp.products.plan import Check, Insert
from pnp.products.stamps import Stamp
from pnp.render.edition import Edition
from pnp.tables.model import Row, plain
from pnp.words import tr


@dataclass(frozen=True)
class Handout:
    """A card, a sheet or a whole document. `fields` are a row's cells, or a digest of each of a document's files.

    `source` is for the product's kind to know it again by. `drawn` is a digest of what it shows that stamps have never
    covered, and cannot now without every released game being reprinted.
    """

    title: str
    stamp: Stamp
    copies: int
    fields: Mapping[str, str]
    source: object = None
    drawn: str = ""

    @property
    def row(self) -> Row | None:
        row: Row | None = getattr(self.source, "row", None)
        return row


@dataclass(frozen=True, eq=False)
class Bundle:
    """Items made from the view of `audience`. Readers who share a bundle share the object.

    They are `picked` if other readers may get another part of that view, and `sealed` if they are handed out shut.
    """

    product: str
    title: str
    kind: str
    audience: str
    items: tuple[Handout, ...]
    picked: bool = False
    sealed: bool = False

    @property
    def count(self) -> int:
        return sum(item.copies for item in self.items)

    @property
    def shared(self) -> bool:
        return self.audience == PUBLIC and not self.picked


@dataclass(frozen=True)
class PacketSection:
    """A part of a packet."""

    checks: Sequence[Check]
    inserts: Sequence[Insert]


def common_pile(title: str) -> str:
    return tr("{product}: the common pile", product=title)


def fields_of(edition: Edition, table: str, row: Row, *left_out: str) -> dict[str, str]:
    """Without the owner, which shows in who holds it, and without the GM's notes."""
    game = edition.whole
    hidden = {*left_out, *edition.once(("gm columns", table), lambda: hidden_columns(game, table).gm)}
    hidden |= {game.tables[table].roles.get("owner", "")} if game.spec.tables[table].owner else set()
    return {column: plain(cell) for column, cell in row.cells.items() if cell and column not in hidden}
