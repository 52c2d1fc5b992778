"""The columns that a deck leaves off its pieces."""

import re

from pnp.game.hands import rule_columns
from pnp.game.model import Game
from pnp.game.view import hidden_columns
from pnp.products.pieces.schema import Spec
from pnp.tables.model import identifier, plain

_SENTENCE = re.compile(r"\w \w+ \w+ \w")


def unprinted(game: Game, name: str) -> tuple[str, ...]:
    return (*game.product(name, Spec).hide, *kept_out_of_seal(game, name))


def meant_to_be_read(game: Game, name: str) -> set[str]:
    """The columns of rules or sentences that no other product is made from. Any other may be only data."""
    product = game.product(name, Spec)
    each = product.each or ""
    table, spec = game.tables[each], game.spec.tables[each]
    others = (other for other in game.spec.products.values() if other.each == each and other is not product)
    # Products that each take some of the rows do not print one another's.
    if any(not (other.where and product.where) for other in others):
        return set()
    worded = {c for c in table.columns if any(_SENTENCE.search(plain(row.cells.get(c, ""))) for row in table.rows)}
    worded |= {table.roles.get("text", ""), table.roles.get("flavor", "")}
    worded -= {table.roles.get("title", ""), table.roles.get("type", "")}
    worded -= {*rule_columns(game, each), *hidden_columns(game, each).gm}
    computed_from = re.findall(r"\w+", " ".join(spec.computed.values()).casefold())
    return {column for column in worded if identifier(column) not in computed_from}


def kept_out_of_seal(game: Game, name: str) -> tuple[str, ...]:
    """A sealed piece is made from the GM's view, but a player opens it. Without its name and text it would be empty."""
    product = game.product(name, Spec)
    if (outside := product.sealed_by()) is None or not product.each or product.each not in game.tables:
        return ()
    table, for_gm = game.tables[product.each], hidden_columns(game, product.each).gm
    needed = (table.roles.get("title"), table.roles.get("text"), table.first_of(outside))
    return tuple(column for column in table.columns if column in for_gm and column not in needed)
