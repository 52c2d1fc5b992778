"""Finding the pieces that a page names, among those that its reader may see."""

import re
from dataclasses import dataclass, replace
from html import unescape

from pnp.game.model import GM, PUBLIC, Game
from pnp.game.products import product_title
from pnp.game.view import has_secrets, hidden_columns, is_for_gm
from pnp.press.collage import Cut
from pnp.press.impose.outlines import Outline
from pnp.press.jobs import CardJob
from pnp.problems import PnpError, Problem, error, suggest
from pnp.products.deck import Deck, Piece
from pnp.products.kind import deck_for, kind_of
from pnp.render import cell_text
from pnp.render.edition import Edition
from pnp.render.helpers.context import Record
from pnp.tables.model import folded, plain
from pnp.words import original, tr

# Cards are drawn with the corners that a printer gives them.
_CORNER = 0.045
_FOR_THE_GM = "only a page with `audience: gm` can show it"


@dataclass(frozen=True)
class Shown:
    """One side of a piece. `version` changes only when its print does, and `columns` lead to the boxes they fill.

    `errors` are its product's, which may have cost it a box.
    """

    job: CardJob
    outline: Cut
    title: str
    description: str
    version: str
    columns: tuple[tuple[str, str], ...] = ()
    errors: tuple[Problem, ...] = ()


def cut_out(game: Game) -> list[str]:
    return [name for name in game.spec.products if kind_of(game, name).cut_out]


def deck_seen(edition: Edition, name: str, audience: str, backs: bool = False) -> Deck | None:
    """None if there is nothing in it for this reader. The product tells of its own mistakes."""
    game = edition.whole
    each = game.spec.products[name].each
    if audience != GM and is_for_gm(game, name):
        return None
    if each and not getattr(edition.context(audience).game.tables.get(each), "rows", ()):
        return None
    with edition.report.apart():
        deck = deck_for(edition, name, audience, backs)
    return deck if deck and deck.pieces else None


def deck_of(edition: Edition, audience: str, product: object, backs: bool = False) -> Deck:
    game = edition.whole
    name = _product_named(game, product)
    if deck := deck_seen(edition, name, audience, backs):
        return deck
    if not deck_seen(edition, name, GM, backs) and (errors := _errors(edition, name, GM, backs)):
        raise PnpError(errors)
    each = game.spec.products[name].each
    if audience != GM and (is_for_gm(game, name) or (each and has_secrets(game, each))):
        raise error(f'every piece of "{name}" is secret from this page\'s reader', hint=_FOR_THE_GM)
    raise error(f'"{name}" has no pieces to show', hint="check its table, its `where` and its other keys")


def _errors(edition: Edition, name: str, audience: str, backs: bool) -> tuple[Problem, ...]:
    with edition.report.apart() as found:
        deck_for(edition, name, audience, backs)
    return tuple(each for each in found.problems if each.severity == "error")


def with_whole_cast(edition: Edition, deck: Deck, backs: bool = False) -> Deck:
    """A player is dealt only their own character's piece, but may see the others as anyone may."""
    game = edition.whole
    each = game.spec.products[deck.name].each
    is_cast = each and game.spec.packets and game.spec.packets.each == each
    public = deck_seen(edition, deck.name, PUBLIC, backs) if is_cast and deck.audience not in (GM, PUBLIC) else None
    own = {id(piece.row.position) for piece in deck.pieces}
    others = [piece for piece in public.pieces if id(piece.row.position) not in own] if public else []
    return replace(deck, pieces=(*deck.pieces, *others)) if others else deck


def find(edition: Edition, audience: str, product: object, wanted: object, face_down: bool) -> Shown:
    """With nothing `wanted`, the first piece."""
    game = edition.whole
    name = _product_named(game, product)
    is_unseen_pile = face_down and wanted is None and not deck_seen(edition, name, audience, backs=True)
    deck = (is_unseen_pile and _with_one_back(edition, name)) or deck_of(edition, audience, name, face_down)
    deck = deck if wanted is None else with_whole_cast(edition, deck, face_down)
    piece = deck.pieces[0] if wanted is None else _piece_named(game, deck, wanted)
    if face_down:
        return _back(game, deck, piece, wanted is not None)
    return replace(front(game, deck, piece), errors=_errors(edition, name, deck.audience, False))


def front(game: Game, deck: Deck, piece: Piece) -> Shown:
    table, title = deck.table, piece.title or product_title(game, deck.name)
    text = "" if table.roles.get("text") in piece.left_off else cell_text.to_plain(table.text(piece.row, "text"))
    columns = [(column, str(role)) for role, column in table.roles.items()]
    columns += [(origin.column, box) for box, origin in (piece.origins[0] or {}).items() if origin.column]
    description = f"{title}: {text}" if text else title
    return Shown(piece.front, _outline(deck), title, description, piece.stamp.digest, tuple(columns))


def _back(game: Game, deck: Deck, piece: Piece, named: bool) -> Shown:
    if piece.back is None:
        raise error(f'"{deck.name}" has no back to show', hint="show it face up")
    title = tr("{name}, face down", name=piece.title if named else product_title(game, deck.name))
    # Not the piece's stamp, which follows its front too.
    version = [_words(piece.back).replace(str(piece.stamp), "").split(), re.findall(r"\?v=(\w+)", piece.back.html)]
    return Shown(piece.back, _outline(deck), title, title, repr(version))


def _with_one_back(edition: Edition, name: str) -> Deck | None:
    """A secret deck whose backs are all alike, since the whole table sees that much of it."""
    game = edition.whole
    deck = None if is_for_gm(game, name) else deck_seen(edition, name, GM, backs=True)
    back = deck and deck.pieces[1:] and deck.pieces[0].back
    if not deck or not back or any(not each.back or each.back.key != back.key for each in deck.pieces):
        return None
    hidden, row = hidden_columns(game, game.spec.products[name].each or ""), deck.pieces[0].row
    secrets = (folded(cell_text.to_plain(plain(row.cells.get(column, "")))) for column in hidden.secret | hidden.gm)
    printed = folded(f"{_words(back)} {back.picture}")
    return None if any(len(each) > 2 and each in printed for each in secrets) else replace(deck, pieces=deck.pieces[:1])


def _words(job: CardJob) -> str:
    return unescape(re.sub(r"<[^>]*>", " ", job.html))


def _outline(deck: Deck) -> Cut:
    card, shape = deck.imposition.card, deck.imposition.shape
    if shape == "rectangle" and deck.noun == "card" and not deck.imposition.fold:
        return Cut(card, Outline("rounded", card, _CORNER * min(card.width, card.height)).path())
    return Cut(card, Outline(shape, card, deck.imposition.radius).path())


def _product_named(game: Game, product: object) -> str:
    choices = cut_out(game)
    if not isinstance(product, str):
        raise error("name the product in quotes", hint=f'as in "{next(iter(choices), "cards")}"')
    typed = str(original(product))
    for name in (*(each for each in choices if each == typed), *choices):
        if folded(name) == folded(typed):
            return name
    declared = game.declared("products")
    if typed in declared and typed not in game.spec.products:
        # It could not be loaded, and that has been said.
        raise PnpError([])
    what = f'"{typed}" has no pieces to cut out' if typed in declared else f'there is no product "{typed[:60]}"'
    raise error(what, hint=suggest(typed, choices) if choices else "add one, such as `cards: {each: cards}`")


def _piece_named(game: Game, deck: Deck, wanted: object) -> Piece:
    """By its row, its title in either language, or its id. Of two with one title, the first."""
    if isinstance(wanted, Record):
        for piece in deck.pieces:
            if piece.row.position is wanted.row.position:
                return piece
    typed = str(wanted.get("title", "") if isinstance(wanted, dict) else wanted)
    keys = {folded(cell_text.to_plain(str(each))) for each in (typed, original(wanted)) if isinstance(each, str)}
    for role in ("title", "id"):
        for piece in deck.pieces:
            cell = deck.table.text(piece.row, role)
            if cell and keys & {folded(cell_text.to_plain(str(each))) for each in (cell, original(cell))}:
                return piece
    hint, each = suggest(typed, [piece.title for piece in deck.pieces]), game.spec.products[deck.name].each
    if deck.audience != GM and each and has_secrets(game, each):
        hint += "; pieces that are secret from this page's reader are left out"
    raise error(f'"{deck.name}" has no piece "{typed[:60]}"', hint=hint)
