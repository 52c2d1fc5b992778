"""What each audience may know. Anything else is absent from their view, so no template can print it."""

from dataclasses import replace

from pnp.game.model import GM, PUBLIC, Game
from pnp.game.tables import owners_of
from pnp.tables.model import Row, Table


def view(game: Game, audience: str) -> Game:
    """The whole `game` as `audience` knows it."""
    if audience == game.audience:
        return game
    reader = audience.removeprefix("player:") if audience != PUBLIC else None
    tables = {
        name: _visible(game, name, table, reader)
        for name, table in game.tables.items()
        if game.spec.tables[name].audience != GM
    }
    return replace(game, tables=tables, audience=audience)


def has_secrets(game: Game, table: str) -> bool:
    spec = game.spec.tables[table]
    return bool(spec.owner or spec.secret or spec.gm or spec.audience == GM)


def audience_of(game: Game, product: str) -> str:
    """Who may read the file that holds the whole of a product."""
    spec = game.spec.products[product]
    return spec.audience or (GM if spec.each and has_secrets(game, spec.each) else PUBLIC)


def _visible(game: Game, name: str, table: Table, reader: str | None) -> Table:
    if not has_secrets(game, name):
        return table
    spec = game.spec.tables[name]
    secret = {table.column(column) for column in spec.secret}
    gone = {table.column(column) for column in spec.gm} | (secret if reader is None else set())
    rows = []
    for row in table.rows:
        owners = owners_of(game.tables, game.spec.tables, name, row) if spec.owner else (table.text(row, "title"),)
        if reader in owners or not spec.owner:
            cells = {
                column: cell if reader in owners or column not in secret else ""
                for column, cell in row.cells.items()
                if column not in gone
            }
            rows.append(Row(cells, row.position, row.positions))
    return replace(
        table,
        columns=tuple(column for column in table.columns if column not in gone),
        rows=tuple(rows),
        roles={role: column for role, column in table.roles.items() if column not in gone},
    )
