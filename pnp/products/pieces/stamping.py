"""A card's stamp, whatever draws it."""

import re

from pnp.game.hands import card_notes, rule_columns
from pnp.game.own_icons import uses_a_design
from pnp.game.symbols import symbols_of
from pnp.game.view import hidden_columns, is_for_gm
from pnp.products.deck import Piece
from pnp.products.for_stamps import for_stamps, row_for_stamps
from pnp.products.pieces.schema import Spec
from pnp.products.stamps import Stamp, drawn_digest, row_stamp
from pnp.render import cell_text
from pnp.render.edition import Edition
from pnp.render.keywords import Keywords
from pnp.tables.model import Row, plain
from pnp.tables.values import is_picture
from pnp.words import original

_BORROWED = re.compile(r"data-optional>.*?</i>|\?v=[0-9a-f]{64}")


def card_stamp(edition: Edition, name: str, row: Row, html: str, shown_id: str) -> Stamp:
    """`html` is what the game's own template or design prints, and `shown_id` the row's id where that is printed."""
    game = edition.whole
    if not game.policy.playtested:
        return Stamp()
    table = game.spec.products[name].each or ""
    unprinted = {game.tables[table].roles.get("qty", ""), *rule_columns(game, table)}
    with for_stamps(edition):
        notes = [*card_notes(game, table, row)]
    # A game with neither key may have a record from a release whose stamps knew nothing of its icons.
    if game.spec.keywords or (game.icons and game.icons.files and uses_a_design(game.spec)):
        notes += _borrowed(edition, name, row)
    return row_stamp(edition, name, row, html, shown_id, notes, unprinted)


def beyond_stamp(edition: Edition, name: str, piece: Piece) -> str:
    """For `Handout.drawn`: what game.yaml puts on a card, and the `gm` columns of a card that only the GM gets."""
    game, product, row = edition.whole, edition.whole.product(name, Spec), piece.row
    each = product.each or ""
    table, known = game.tables[each], game.spec.symbols
    kind = original(table.text(row, "type")).casefold()
    by_type = next((icon for key, icon in product.icons.items() if key.casefold() == kind), "")
    has_own = table.text(row, "art") or table.text(row, "icon")
    icons = ["" if has_own else by_type or product.icon or ""]
    if known and (column := table.roles.get("symbols", "")) not in piece.left_off:
        icons += [known[key].icon or "" for key in symbols_of(row.cells.get(column, ""), known) if key in known]
    # By the product's own layout, so that an option of one build reprints nothing.
    has_back = (product.layout != "single" or product.fold) and not table.text(row, "back")
    back = product.back or "" if has_back else ""
    cells = []
    if is_for_gm(game, name):
        for_gm = edition.once(("gm columns", each), lambda: hidden_columns(game, each).gm)
        printed = row_for_stamps(edition, each, row).cells
        columns = sorted(for_gm - {*piece.left_off, table.roles.get("qty", "")})
        cells = [text for column in columns if (text := plain(printed.get(column, "")))]
    words = " ".join([*(f":{icon.strip(':')}:" for icon in icons if icon), back, *cells])
    return drawn_digest(edition, words, filter(is_picture, cells), words)


def _borrowed(edition: Edition, name: str, row: Row) -> list[str]:
    """The reminders and the game's own icons that the row's cells call for. A change to one changes the card."""
    game = edition.whole
    keywords, product = edition.once("keywords", lambda: Keywords(game)), game.spec.products[name]
    table = game.tables[product.each or ""]
    unseen = {*map(table.column, product.hide), *hidden_columns(game, product.each or "").gm}
    unseen |= {column for role, column in table.roles.items() if role in ("title", "type", "flavor", "owner")}
    texts = [f":{table.text(row, 'icon').strip(':').lower()}:" if table.roles.get("icon") not in unseen else ""]
    texts += [plain(cell) for column, cell in row.cells.items() if column not in unseen]
    return _BORROWED.findall("".join(keywords.marked(cell_text.to_html(text), set()) for text in texts))
