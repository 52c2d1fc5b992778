"""The `tables` section of game.yaml: reading each table, shaping it, and checking its rows."""

from pnp.game.tables.links import owners_of, ties_of
from pnp.game.tables.load import load_tables

__all__ = ["load_tables", "owners_of", "ties_of"]
