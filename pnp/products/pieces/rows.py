"""A deck's rows as they are printed: by their names in this run, with no secrets on what all can see, and blanks."""

from dataclasses import replace

from pnp.game.casting import as_played
from pnp.game.model import GM, PUBLIC
from pnp.game.view import PILE, hidden_columns
from pnp.products.designs.load import Designs
from pnp.products.pieces.designed import Choices
from pnp.products.pieces.schema import Spec
from pnp.products.pieces.unprinted import unprinted
from pnp.render.edition import Edition
from pnp.render.helpers.context import INSERT
from pnp.tables.model import Prose, Row, Table


def as_printed(edition: Edition, name: str, audience: str, table: Table, designs: Designs | None = None) -> Table:
    game, title = edition.whole, table.roles.get("title", "")
    each = game.product(name, Spec).each or ""
    hidden = hidden_columns(game, each)
    secret = (hidden.secret | hidden.gm) - {title}
    choices = Choices(edition, name, audience, table, designs)
    left_off = set(map(table.column, unprinted(game, name)))

    def printed(row: Row) -> Row:
        design = choices.design("design", row) if secret else None
        cells = {column: "" for column in secret if column in row.cells} if design and design.public else {}
        for column, cell in row.cells.items():
            if isinstance(cell, Prose) and column not in cells and column not in left_off:
                _tell_what_is_left_off(edition, name, cell)
        played = as_played(row.cells.get(title, ""))
        if not cells and played is row.cells.get(title, played):
            return row
        return replace(row, cells={**row.cells, **cells, **({title: played} if title else {})})

    return replace(table, rows=tuple(map(printed, table.rows)))


def _tell_what_is_left_off(edition: Edition, name: str, cell: Prose) -> None:
    if "![" in cell.markdown or "<img" in cell.markdown:
        message = f'the pictures in this Markdown are not on the pieces of "{name}"'
        edition.report.note(message, cell.position, "name a card's picture in a column called Art")
    if INSERT.search(cell.markdown):
        message = f'what this Markdown includes, pictures or counts is not on the pieces of "{name}"'
        edition.report.note(message, cell.position, "a piece gets only the words that are typed here")


def blank_row(edition: Edition, name: str, audience: str, table: Table) -> Row | None:
    """Blank cards are nobody's, so no player is dealt them."""
    if not edition.whole.product(name, Spec).blanks or audience not in (GM, PUBLIC, PILE):
        return None
    return Row(dict.fromkeys(table.columns, ""), edition.whole.at("products", name, "blanks"))
