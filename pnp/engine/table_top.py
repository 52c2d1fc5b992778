"""Real dice and real cards: seeded, or as the designer gives them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

from pnp.engine.decks import Deck
from pnp.engine.dice import ROLLING, Die, Face, Modifier, Reading, Roll, explosion_depth, stopping_faces
from pnp.engine.operators import as_number, spoken
from pnp.problems import error, suggest

_SUIT_LETTERS = str.maketrans("♠♥♦♣", "SHDC")


@dataclass(frozen=True)
class Thrown:
    """One die on the table. `earlier` are faces that were rerolled, and `parts` those that add up to its value."""

    face: Face
    earlier: tuple[int, ...] = ()
    parts: tuple[int, ...] = ()
    dropped: bool = False
    marked: bool = False


class SeededTable:
    def __init__(self, seed: str | int | None) -> None:
        self._random = Random(seed)

    def _one_of(self, things: Sequence[int]) -> int:
        # random() is the one method whose results Python promises to keep from version to version.
        return things[int(self._random.random() * len(things))]

    def face(self, die: Die) -> int:
        return self._one_of(die.faces)

    def card(self, deck: Deck, left: Sequence[int]) -> int:
        return self._one_of(left)


class GivenTable:
    """Faces and cards in the order that they are asked for. They may be grouped in lists, for the eye."""

    def __init__(self, rolled: Any) -> None:
        self._given = list(_flat(rolled))
        self._used = 0

    def _next(self, what: str) -> Any:
        if self._used == len(self._given):
            hint = "give every face in step order, left to right, with rerolls and explosions after their roll"
            raise error(f"rolled has too few values: after {self._used}, {what} is still needed", hint=hint)
        self._used += 1
        return self._given[self._used - 1]

    def face(self, die: Die) -> int:
        given = self._next(f"a {die.name}")
        if not isinstance(face := as_number(given), int) or face not in die.faces:
            hint = f"it is value {self._used} of rolled; a {die.name} shows {die.faces[0]} to {die.faces[-1]}"
            raise error(f"a {die.name} cannot show {spoken(given)}", hint=hint)
        return face

    def card(self, deck: Deck, left: Sequence[int]) -> int:
        given = spoken(self._next(f"a card from {deck.name}"))
        wanted = given.casefold(), given.translate(_SUIT_LETTERS).upper()
        for place in left:
            label = deck.cards[place].label
            if label.casefold() == wanted[0] or label.translate(_SUIT_LETTERS) == wanted[1]:
                return place
        labels = dict.fromkeys(deck.cards[place].label for place in left)
        raise error(f'there is no "{given}" left in {deck.name}', hint=suggest(given, labels))

    def check_all_used(self) -> None:
        if spare := self._given[self._used :]:
            hint = f"play ends after {self._used}; remove {spoken(tuple(spare))}"
            raise error(f"rolled has too many values: {len(self._given)}", hint=hint)


Table = SeededTable | GivenTable


def _flat(values: Any) -> Iterable[Any]:
    if isinstance(values, list | tuple | range):
        for each in values:
            yield from _flat(each)
    else:
        yield values


def throw(roll: Roll, table: Table) -> tuple[Thrown, ...]:
    dice = [Thrown(face) for face in roll.held]
    dice += [Thrown(Face(table.face(die), die)) for count, die in roll.dice for _ in range(count)]
    for modifier in roll.modifiers:
        if modifier.kind in ROLLING:
            dice = [after for each in dice for after in _again(each, modifier, roll.size, table)]
        else:
            dice = sifted(dice, Reading("sum", (modifier,)), mark=False)
    return tuple(dice)


def in_play(dice: Iterable[Thrown]) -> list[Face]:
    return [each.face for each in dice if not each.dropped]


def sifted(dice: Sequence[Thrown], reading: Reading, mark: bool = True) -> list[Thrown]:
    """The same dice, with those that the reading leaves out dropped, and those that it picks out marked."""
    places = [place for place, each in enumerate(dice) if not each.dropped]
    kept = {places[place] for place in reading.kept(in_play(dice))}
    result = list(dice)
    for place in places:
        if place not in kept:
            result[place] = replace(dice[place], dropped=True, marked=False)
        elif mark and reading.modifiers:
            counts = reading.success.matches(dice[place].face.value) if reading.success else len(kept) < len(places)
            result[place] = replace(dice[place], marked=counts)
    return result


def _again(thrown: Thrown, modifier: Modifier, dice: int, table: Table) -> list[Thrown]:
    die = thrown.face.die
    if thrown.dropped or not modifier.matches(thrown.face.value, die):
        return [thrown]
    if modifier.kind == "rr":
        stopping_faces(die, modifier)
    most = {"ro": 1, "rr": None}[modifier.kind] if modifier.kind[0] == "r" else explosion_depth(die, modifier, dice)
    faces = [table.face(die)]
    while len(faces) != most and modifier.matches(faces[-1], die):
        faces.append(table.face(die))
    if modifier.kind == "!":
        return [thrown, *(Thrown(Face(value, die)) for value in faces)]
    before = thrown.parts or (thrown.face.value,)
    if modifier.kind == "!!":
        return [Thrown(Face(thrown.face.value + sum(faces), die), thrown.earlier, (*before, *faces))]
    return [Thrown(Face(faces[-1], die), (*thrown.earlier, *before, *faces[:-1]))]
