"""The columns that a deck leaves off its pieces."""

from pnp.game.model import Game
from pnp.game.view import hidden_columns
from pnp.products.pieces.schema import Spec


def unprinted(game: Game, name: str) -> tuple[str, ...]:
    return (*game.product(name, Spec).hide, *kept_out_of_seal(game, name))


def kept_out_of_seal(game: Game, name: str) -> tuple[str, ...]:
    """A sealed piece is made from the GM's view, but a player opens it. Without its name and text it would be empty."""
    product = game.product(name, Spec)
    if (outside := product.sealed_by()) is None or not product.each or product.each not in game.tables:
        return ()
    table, for_gm = game.tables[product.each], hidden_columns(game, product.each).gm
    needed = (table.roles.get("title"), table.roles.get("text"), table.first_of(outside))
    return tuple(column for column in table.columns if column in for_gm and column not in needed)
