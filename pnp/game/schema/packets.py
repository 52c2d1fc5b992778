"""The `packets` section."""

from pnp.game.schema.base import OneOrMore, Section


class PacketsSpec(Section):
    each: str
    """The table that has one row for each player."""
    include: OneOrMore[str] = ()
    """The products in a packet, in order."""
