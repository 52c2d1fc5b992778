"""A board's keys and rows, as a deck of large pieces."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from pnp.game import colors
from pnp.game.model import GM, player
from pnp.game.products import product_rows, product_title
from pnp.game.view import hidden_columns
from pnp.press import sizes
from pnp.press.impose.grid import Imposition
from pnp.press.sizes import Size
from pnp.problems import Report
from pnp.products.board.schema import Spec
from pnp.products.deck import Deck, Piece
from pnp.products.designs.draw import Drawer
from pnp.products.designs.load import Designs
from pnp.products.designs.model import LEAST_BLEED, Canvas, Design
from pnp.products.stamps import row_stamp
from pnp.render import cell_text
from pnp.render.edition import Edition
from pnp.tables.model import Row, Table
from pnp.tables.quantity import copies

T = TypeVar("T")
_USUAL = Size(406.4, 406.4)
_SMALL = 65


@dataclass(frozen=True)
class Board:
    deck: Deck
    overlap: float


def read_board(edition: Edition, name: str, audience: str) -> Board | None:
    """None after an error in its keys."""
    return edition.once(("board", name, audience), lambda: _read(edition, name, audience))


def _read(edition: Edition, name: str, audience: str) -> Board | None:
    game, product, found = edition.whole, edition.whole.product(name, Spec), Report()

    def read(key: str, parse: Callable[[str], T], text: str | None, otherwise: T) -> T:
        with found.catching(game.at("products", name, key)):
            return parse(text) if text else otherwise
        return otherwise

    usual = "board-art" if product.art else "mat" if product.each else "board"
    named_at = game.at("products", name, "design" if product.design else "art")
    design = Designs(game.folder, edition.report).find(product.design or usual, named_at)
    size = read("size", sizes.board_size, product.size, (design and design.size) or _USUAL)
    if max(size.width, size.height) < _SMALL and re.fullmatch(r"[\d.,x×* ]+", product.size or ""):
        hint = f"a size with no unit is in mm: write {product.size}cm, {product.size}in or {product.size}mm"
        found.warning(f"this board is only {size}", game.at("products", name, "size"), hint)
    if product.orientation and (size.width > size.height) != (product.orientation == "landscape"):
        size = size.turned
    bleed, margin, overlap, safe = (
        read(key, sizes.length, getattr(product, key), otherwise)
        for key, otherwise in (("bleed", 0.0), ("margin", 6.35), ("overlap", 0.0), ("safe", 0.0))
    )
    edition.report.extend(found.problems)
    if found.failed or design is None:
        return None
    canvas = Canvas(size.width, size.height, max(bleed, LEAST_BLEED), safe, orientation="upright")
    table = _rows(edition, name, audience)
    if design.public and product.each:
        hidden = hidden_columns(game, product.each)
        blanks = dict.fromkeys((hidden.secret | hidden.gm) & set(table.columns) - {table.roles.get("title", "")}, "")
        table = replace(table, rows=tuple(replace(row, cells={**row.cells, **blanks}) for row in table.rows))
    drawer = Drawer(edition, audience, product.each or "", hide=product.hide)
    pieces = (_piece(edition, name, drawer, design, canvas, table, row) for row in table.rows)
    imposition = Imposition(sizes.paper_size(edition.papers[0]), size, bleed=bleed, margin=margin)
    return Board(
        Deck(name, audience, table, tuple(each for each in pieces if each.copies), imposition, "board"), overlap
    )


def _rows(edition: Edition, name: str, audience: str) -> Table:
    """Those that this reader is dealt. A board with no table has one blank row."""
    game, each = edition.whole, edition.whole.spec.products[name].each
    if not each:
        return Table("", (), (Row({}, game.at("products", name)),))
    picked = product_rows(game, name, edition.report)
    if not picked.rows:
        edition.report.error(
            f"{name} has no rows to draw", game.at("products", name), "check its table and its `where`"
        )
    if audience == GM:
        return picked
    places, table = {id(row.position) for row in picked.rows}, edition.context(audience).game.tables.get(each)
    rows = [row for row in (table.rows if table else ()) if id(row.position) in places]
    if audience.startswith("player:") and game.spec.packets and each == game.spec.packets.each:
        rows = [row for row in rows if player(picked.text(row, "title")) == audience]
    return replace(table or picked, rows=tuple(rows))


def _piece(
    edition: Edition, name: str, drawer: Drawer, design: Design, canvas: Canvas, table: Table, row: Row
) -> Piece:
    game, product, count = edition.whole, edition.whole.product(name, Spec), 1
    card = {
        "art": product.art or "",
        "title": product_title(game, name),
        "icon": table.text(row, "icon") or game.theme.icon,
    }
    with edition.report.catching(row.at(table.roles.get("color"))):
        count = copies(table, row)
        if color := table.text(row, "color"):
            card["color"] = colors.readable(colors.parse(color), "#ffffff")
    sitting = drawer.sitting(design, canvas, row, {"card": card})
    unprinted = {table.roles.get("qty", "")}
    html = f"{sitting.drawn().job.html} {canvas.width} {canvas.height}"
    stamp = row_stamp(edition, name, row, html, unprinted=unprinted)
    drawn = sitting.drawn(stamp=str(stamp))
    title = cell_text.to_plain(table.text(row, "title")) or product_title(game, name)
    count *= product.copies
    return Piece(row, title, count, drawn.job, None, stamp, origins=(drawn.origins, None), left_off=sitting.left_off)
