"""Keys of a product that gives each row a sheet."""

from pnp.game.schema.base import Section


class SheetOptions(Section):
    blank: bool = True
    """Also make a sheet with nothing filled in."""
