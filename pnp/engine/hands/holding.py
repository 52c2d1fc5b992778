"""Sharing cards out among allies, within each player's limits."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from pnp.engine.hands.rules import Card, Limit
from pnp.problems import error

MAX_WAYS = 5_000

Room: TypeAlias = tuple[int, ...]
# What the side has left of the pooled limits, and what each player has left of the others.
Free: TypeAlias = tuple[Room, tuple[Room, ...]]


class Holding:
    """Players stay in order only while cards that are bound to them remain: after that they are all alike."""

    def __init__(self, limits: Sequence[Limit], side: Sequence[str]) -> None:
        self._side = list(side)
        self._pooled = [limit for limit in limits if limit.sharing == "pool"]
        self._personal = [limit for limit in limits if limit.sharing != "pool"]
        pool = tuple(limit.each * len(side) for limit in self._pooled)
        self.empty: Free = (pool, (tuple(limit.each for limit in self._personal),) * len(side))

    def bearer(self, card: Card) -> int | None:
        """The place in the side of the one player who can hold the card, or None if any can."""
        needed = [limit for limit in self._personal if card.need(limit.name)]
        if not needed or len(self._side) == 1 or card.holder not in self._side:
            return None
        lent = card.lendable and all(limit.sharing == "lend" for limit in needed)
        return None if lent else self._side.index(card.holder)

    def take(self, free: Free, card: Card) -> list[Free]:
        """What may be left once somebody holds the card."""
        pool = _less(free[0], card, self._pooled)
        if pool is None:
            return []
        rooms, bearer = free[1], self.bearer(card)
        places = range(len(rooms)) if bearer is None else [bearer]
        left = ((place, _less(rooms[place], card, self._personal)) for place in places)
        ways = ((pool, (*rooms[:place], room, *rooms[place + 1 :])) for place, room in left if room is not None)
        return list(dict.fromkeys(ways))

    def settle(self, free: Free, later: Iterable[Card]) -> Free:
        """One spelling for all the states that are the same to the `later` cards."""
        named = {self.bearer(card) for card in later}
        # Where every later card is bound, what the other players have left no longer matters.
        rooms = free[1] if None in named else self.empty[1]
        alike = iter(sorted(room for place, room in enumerate(rooms) if place not in named))
        return free[0], tuple(room if place in named else next(alike) for place, room in enumerate(free[1]))

    def fits(self, cards: Sequence[Card]) -> bool:
        heavy = sorted((card for card in cards if card.needs), key=lambda card: self.bearer(card) is None)
        ways = {self.empty}
        for done, card in enumerate(heavy, 1):
            ways = {self.settle(way, heavy[done:]) for free in ways for way in self.take(free, card)}
            self.check(len(ways))
        return bool(ways)

    def check(self, ways: int) -> None:
        if ways > MAX_WAYS:
            message = f"sharing these cards among {len(self._side)} allies passes the limit of {MAX_WAYS:,} ways"
            raise error(message, hint="use fewer allies, or give a limit `sharing: pool`")


def _less(room: Room, card: Card, limits: Sequence[Limit]) -> Room | None:
    left = tuple(have - card.need(limit.name) for have, limit in zip(room, limits, strict=True))
    return None if any(each < 0 for each in left) else left
