"""The `packets` section."""

from typing import Annotated

from pydantic import BeforeValidator, Field

from pnp.game.schema.base import OneOrMore, Section


class QuestionSpec(Section):
    """A question on the feedback form."""

    ask: str = Field(min_length=1)
    """The question."""
    scale: tuple[str, ...] = ()
    """The words for the two ends of a scale from 1 to 5, such as `[Lost, Sure]`."""
    choices: tuple[str, ...] = ()
    """Answers to tick."""


Question = Annotated[
    QuestionSpec, BeforeValidator(lambda value: {"ask": value} if isinstance(value, str) else value, str | QuestionSpec)
]


class PacketsSpec(Section):
    each: str | None = None
    """The table that has one row for each player. Without it, only the public kit is made."""
    where: str = ""
    """A formula that picks the players from that table. The GM gets the pieces of the other characters."""
    include: OneOrMore[str] = ()
    """The products in a player's packet, in order. By default, all that are printed and not the GM's alone."""
    gm: OneOrMore[str] | None = None
    """The products in the GM's packet. By default, the pages that players get and those with `audience: gm`."""
    welcome: str = ""
    """A few words for every cover. They may hold live values."""
    questions: tuple[Question, ...] | None = None
    """The feedback form's questions. There are general ones by default; `[]` leaves the form out."""
    link: str = ""
    """A web address, printed with its QR code on the feedback form."""
    same_length: bool = False
    """Pad every player's packet to the length of the longest, so that thickness gives nothing away."""
    roster: str = ""
    """A spreadsheet with the columns player, character and email. Addresses go only into the e-mail drafts."""
    kit: bool = True
    """Make the public playtest kit, a zip of all that is public."""
    needs: OneOrMore[str] = ()
    """What players need besides paper, such as dice, for the kit's read-me. It may hold live values."""
    allow: OneOrMore[str] = ()
    """Secret passages, pictures, GM pages or columns (as `cards.title`) that may appear in other readers' files."""
