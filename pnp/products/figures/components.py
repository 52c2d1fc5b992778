"""What is in the box, counted from the products themselves."""

import re
from typing import NamedTuple

from pnp.game.model import GM, Game
from pnp.game.products import product_title
from pnp.game.view import hidden_columns, is_for_gm, sealed_products
from pnp.press.layout.run import lay_out
from pnp.products.deck import Deck, Piece
from pnp.products.figures.choosing import cut_out, deck_seen, with_whole_cast
from pnp.products.kind import kind_of
from pnp.products.stamps import recounted
from pnp.render import cell_text
from pnp.render.edition import Edition
from pnp.words import current, later, number

_NOUNS = {
    "card": later("{n} card", "{n} cards"),
    "token": later("{n} token", "{n} tokens"),
    "tile": later("{n} tile", "{n} tiles"),
    "standee": later("{n} standee", "{n} standees"),
    "board": later("{n} board", "{n} boards"),
    "piece": later("{n} piece", "{n} pieces"),
}


class Component(NamedTuple):
    """`total` is None where it is a secret. `deck` has the pieces in the reader's view, and `dealt` counts those."""

    name: str
    title: str
    total: int | None
    deck: Deck | None
    dealt: int | None = None


def components_of(edition: Edition, audience: str) -> list[Component]:
    game, found = edition.whole, []
    for name in cut_out(game):
        if audience != GM and is_for_gm(game, name):
            continue
        deck = deck_seen(edition, name, audience)
        if audience != GM and _count_is_secret(game, name):
            found.append(Component(name, product_title(game, name), None, deck))
        elif deck:
            count, dealt = (_count(edition, each) for each in (with_whole_cast(edition, deck), deck))
            found.append(Component(name, product_title(game, name), count, deck, dealt))
    return found


def counted(game: Game, component: Component) -> str:
    """As Markdown."""
    line = _line(game, component, component.total)
    return line if component.dealt == component.total else recounted(line, _line(game, component, component.dealt))


def _line(game: Game, component: Component, count: int | None) -> str:
    """A title that cannot follow a number, such as Deck, comes after what its pieces are called."""
    title = cell_text.to_markdown(component.title)
    if count is None:
        return title
    figure = f"**{number(str(count))}**"
    in_nouns = _NOUNS.get(kind_of(game, component.name).noun(game, component.name), _NOUNS["piece"])
    noun, one, many = (in_nouns(n=n).replace(str(n), "").strip().casefold() for n in (count, 1, 2))
    words = component.title.casefold().split()
    is_plural = bool(words) and re.fullmatch(r".*[^isu'’]s", words[-1]) is not None
    if noun in words or (current().is_english and is_plural != (count == 1)):
        return f"{figure} {title}"
    pieces = in_nouns(n=count).replace(str(count), figure, 1)
    # Japanese puts a word for counting after the noun.
    is_noun = component.title.casefold() in (one, many) or (not one.isascii() and component.title == one[:-1])
    return pieces if is_noun else f"{pieces} ({title})"


def _count_is_secret(game: Game, name: str) -> bool:
    each = game.spec.products[name].each
    if not each or each not in game.tables:
        return False
    hidden, quantity = hidden_columns(game, each), game.tables[each].roles.get("qty")
    return bool(game.spec.tables[each].owner or sealed_products(game, each)) or quantity in hidden.secret | hidden.gm


def _count(edition: Edition, deck: Deck) -> int:
    return sum(piece.copies * _cards_for(edition, piece) for piece in deck.pieces)


def _cards_for(edition: Edition, piece: Piece) -> int:
    """Text that runs on makes more cards."""
    if not piece.front.may_continue:
        return 1
    (laid,) = edition.once(("face", piece.front.key), lambda: lay_out([piece.front]))
    edition.whole.folder.note(laid.seen)
    return len(laid.faces) or 1
