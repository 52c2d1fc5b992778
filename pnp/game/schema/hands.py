"""The `hands:` section: how cards with values and symbols make a hand."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from pnp.game.schema.base import OneOrMore, Section


def _formula(value: object) -> object:
    return str(value) if isinstance(value, int) else value


Formula = Annotated[str, BeforeValidator(_formula)]


class LimitSpec(Section):
    each: Formula
    """How many each player has: a number, or a formula of params."""
    sharing: Literal["lend", "pool", "never"] = "lend"
    """Among allies. `lend`: any one of them may hold a transferable card. `pool`: only the sum counts. `never`."""
    notes: dict[int, str] = Field(default_factory=dict)
    """What a card prints, by how many it needs, such as `{2: Two-handed.}`."""


def _limit(value: object) -> object:
    return {"each": value} if isinstance(value, str | int) else value


class ColumnsSpec(Section):
    only: str = "only"
    """The column of circumstances that must all be true of the card's holder."""
    only_with: str = "only with"
    """The column of characters, one of whom must be in the combat."""
    only_for: str = "only for"
    """The column of the kinds of stake that the card may be played for."""
    per_day: str = "per day"
    """The column that says in how many combats a day the card may be played."""
    forces: str = "forces"
    """The column of the kinds of stake that the card adds to its side's stakes."""
    sensed_by: str = "sensed by"
    """The column of senses, one of which an onlooker needs to learn the revelation."""


class WordingSpec(Section):
    limit: str | None = None
    """For a card that takes part of a limit. Takes {count} and {limit}."""
    limit_both: str | None = None
    """For a card that takes two of two. Takes {count} and {limit}."""
    limit_all: str | None = None
    """For a card that takes all of three or more. Takes {count} and {limit}."""
    only: str | None = None
    """Takes {circumstance}."""
    only_with: str | None = None
    """Takes {who}."""
    only_for: str | None = None
    """Takes {stake}."""
    per_day: str | None = None
    """Takes {times}, such as "once", and {count}."""
    forces: str | None = None
    """Takes {stake}."""
    sensed_by: str | None = None
    """Takes {sense}."""


class HandsSpec(Section):
    cards: OneOrMore[str]
    """The tables whose rows are played in hands."""
    limits: dict[str, Annotated[LimitSpec, BeforeValidator(_limit)]] = Field(default_factory=dict)
    """What each player has only so many of, such as `hands: 2`. A column of the same name says what a card needs."""
    fewest: Formula = "1"
    """The fewest cards in a hand."""
    most: Formula | None = None
    """The most cards in a hand."""
    margin: Formula = "0"
    """The lead that wins full stakes rather than lesser ones. 0 turns this off."""
    senses: Formula = "0"
    """1 if an onlooker needs one of a card's senses to learn its revelation."""
    stakes: dict[str, str] = Field(default_factory=dict)
    """The kinds of stake that cards name, each with its words in a sentence."""
    circumstances: dict[str, str] = Field(default_factory=dict)
    """What cards may require, each with its words after "Only", such as `night: at night`. `lost` is built in."""
    columns: ColumnsSpec = Field(default_factory=ColumnsSpec)
    """Other headers for the columns that hold special rules."""
    wording: WordingSpec = Field(default_factory=WordingSpec)
    """Other sentences for cards to print."""
