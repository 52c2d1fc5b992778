"""Keys of a deck that would do nothing, or would go wrong only on the day of printing."""

import posixpath

from pnp.game import colors
from pnp.game.model import Game
from pnp.game.products import product_rows
from pnp.game.view import is_for_gm, sealed_products
from pnp.problems import Report, suggest
from pnp.products.pieces.lost_keywords import note_lost_keywords
from pnp.products.pieces.schema import Spec
from pnp.products.pieces.unprinted import kept_out_of_seal
from pnp.render.edition import Edition
from pnp.render.own_files import read_own_files
from pnp.tables.model import Table
from pnp.tables.values import excerpt
from pnp.words import original

_BELONGS_TO = (
    ("radius", "shape", "rounded"),
    ("nest", "shape", "hex"),
    ("base", "fold", "standee"),
    ("outside", "fold", "sealed"),
)


def review(edition: Edition, name: str) -> None:
    game, product = edition.whole, edition.whole.product(name, Spec)
    _check_types(game, name, game.tables[product.each or ""], edition.report)
    _check_colors(game.tables[product.each or ""], edition.report)
    _check_also_sealed(game, name, edition.report)
    _note_kept_out(game, name, edition.report)
    note_lost_keywords(game, name, edition.report)
    for key, owner, wanted in _BELONGS_TO:
        if key in product.model_fields_set and getattr(product, owner) != wanted:
            message, hint = f'"{key}" does nothing here', f"it is for `{owner}: {wanted}`"
            edition.report.warning(message, game.at("products", name, key), hint)
    if product.design and "{" not in product.design:
        for key in sorted(product.model_fields_set & {"template", "type_size", "art_fit", "art_focus"}):
            hint = "take it out, and change the design: `pnp design NAME` copies a bundled one"
            message = f'"{key}" does nothing, since {name} has a design'
            edition.report.warning(message, game.at("products", name, key), hint)
    # Backs are not drawn for a single-sided layout.
    back = product.back_template.removesuffix(".html")
    if back != "back" and product.layout == "single" and not edition.templates.exists(f"{back}.html"):
        own = (posixpath.basename(file).removesuffix(".html") for file in read_own_files(game))
        place = game.at("products", name, "back_template")
        edition.report.warning(f'there is no template "{back}"', place, suggest(back, ["back", *own]))


def _check_colors(table: Table, report: Report) -> None:
    """Other words in that column are simply a field, but one that is nearly a colour was meant to be one."""
    first = {original(table.text(row, "color")): row for row in reversed(table.rows)}
    for typed, row in reversed(first.items()):
        if typed and (hint := colors.misspelt(typed)):
            message = f'"{excerpt(typed)}" is not a colour, so the piece has its usual one'
            report.warning(message, row.at(table.roles.get("color")), hint)


def _check_also_sealed(game: Game, name: str, report: Report) -> None:
    """A row that one product seals is kept from its owner in every other."""
    each, packets = game.spec.products[name].each or "", game.spec.packets
    if not (packets and packets.each and game.spec.tables[each].owner) or is_for_gm(game, name):
        return
    sealing = sealed_products(game, each)
    own = set(map(id, product_rows(game, name, Report()).rows)) if sealing and name not in sealing else set()
    for other in sealing if own else ():
        if not own.isdisjoint(map(id, product_rows(game, other, Report()).rows)):
            message = f'the rows that "{other}" seals are left out of "{name}" in the players\' packets'
            hint = f'give each its own rows with `where`, or give "{name}" `audience: gm`'
            report.warning(message, game.at("products", name), hint)


def _note_kept_out(game: Game, name: str, report: Report) -> None:
    product = game.product(name, Spec)
    table = game.tables[product.each or ""]
    known = {*map(table.column, product.hide), table.roles.get("qty"), table.roles.get("owner")}
    if columns := [each for each in kept_out_of_seal(game, name) if each not in known]:
        message = f'a player opens the pieces of "{name}", so they go without the hidden {", ".join(columns)}'
        hint = "to print a column inside, take it off the table's `gm` list; or else list it under `hide`"
        report.note(message, game.at("products", name, "fold"), hint)


def _check_types(game: Game, name: str, table: Table, report: Report) -> None:
    """A colour or an icon for a type that no card has would never be seen."""
    product = game.product(name, Spec)
    types = dict.fromkeys(filter(None, (original(table.text(row, "type")) for row in table.rows)))
    if not table.rows or any("{" in each for each in types):
        return
    # Decks may share one list of colours, and a table may allow types that no row has yet.
    decks = {each.each for each in game.spec.products.values() if each.each in game.tables}
    known = {
        original(game.tables[deck].text(row, "type")).casefold()
        for deck in filter(None, decks)
        for row in game.tables[deck].rows
    }
    for column, choices in game.spec.tables[product.each or ""].types.items():
        if table.column(column) == table.roles.get("type") and isinstance(choices, list | tuple):
            known |= {str(choice).casefold() for choice in choices}
    no_types = f'give the table "{product.each}" a column called Type'
    for key, given in (("colors", product.colors), ("icons", product.icons)):
        for kind in given:
            if kind.casefold() not in known:
                message = f'no card has the type "{kind}", so this line of `{key}` does nothing'
                report.warning(
                    message, game.at("products", name, key, kind), suggest(kind, types) if types else no_types
                )
    if product.type_backs and not types:
        message = "no card has a type, so `type_backs` does nothing"
        report.warning(message, game.at("products", name, "type_backs"), no_types)
