"""The best hand at each cost, exactly.

Cards are taken or left one at a time. Part-built hands that leave the same choices open share a state, which keeps
only its best hand at each cost. A symbol is forgotten after its last card, and the cards are ordered to make that soon.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TypeAlias

from pnp.engine.hands.holding import Free, Holding
from pnp.engine.hands.legality import playable
from pnp.engine.hands.rules import Card, HandRules, Situation
from pnp.problems import error

MAX_STEPS = 3_000_000
MAX_CARDS = 1_000
MAX_CONDITIONS = 10

Cost: TypeAlias = Callable[[Card], int]
# Symbols in use, what the allies have free, and how many cards (counted only as far as the rules care).
_State: TypeAlias = tuple[int, int, int]


@dataclass(frozen=True)
class Hand:
    cards: tuple[Card, ...]
    total: int
    cost: int


def revelations(card: Card) -> int:
    return 1 if card.revelation else 0


def ladder(rules: HandRules, cards: Sequence[Card], situation: Situation, cost: Cost = revelations) -> list[Hand]:
    """The hands worth their cost, cheapest first: each totals more than any legal hand that costs less.

    Among equals, the one with fewer cards wins, and then the one whose cards stand earlier in `cards`.
    """
    usable = [card for card in cards if playable(card, situation)]
    return _rungs(usable, _search(rules, usable, situation, cost))


def best_hand(rules: HandRules, cards: Sequence[Card], situation: Situation, cost: Cost = revelations) -> Hand | None:
    """The cheapest of the highest hands, or None where no hand is legal."""
    return next(reversed(ladder(rules, cards, situation, cost)), None)


def cheapest_hand(
    rules: HandRules, cards: Sequence[Card], situation: Situation, beat: int, cost: Cost = revelations
) -> Hand | None:
    """The highest of the cheapest hands that total more than `beat`."""
    return next((hand for hand in ladder(rules, cards, situation, cost) if hand.total > beat), None)


def idle_cards(
    rules: HandRules, cards: Sequence[Card], side: Sequence[str], cost: Cost = revelations, among: Sequence[Card] = ()
) -> list[Card]:
    """The side's cards (or those `among` them) that are never worth playing, whichever of the cards' conditions hold.

    Every hand with such a card loses to one without it: higher at no more cost, as high for less, or else shorter.
    """
    own = [card for card in cards if not card.holder or card.holder in side]
    idle = list(among or own)
    situation = Situation(tuple(side))
    for usable in _usable_sets(own, situation):
        rungs = _rungs(usable, _search(rules, usable, situation, cost))
        worthy = {(hand.cost, hand.total, len(hand.cards)) for hand in rungs}
        idle = [card for card in idle if not any(card in hand.cards for hand in rungs)]
        for card in [card for card in idle if card in usable]:
            with_it = _rungs(usable, _search(rules, usable, situation, cost, required=card))
            if any((hand.cost, hand.total, len(hand.cards)) in worthy for hand in with_it):
                idle.remove(card)
        if not idle:
            break
    return idle


def _usable_sets(cards: Sequence[Card], situation: Situation) -> list[list[Card]]:
    """Each set of the cards that some situation makes playable."""
    switches: dict[tuple[str, str, str], None] = {}
    for card in cards:
        holder = card.holder or situation.side[0]
        switches |= {("only", holder, each): None for each in card.only}
        switches |= {("with", who, ""): None for who in card.only_with if who not in situation.side}
        switches |= {("stake", kind, ""): None for kind in card.only_for + card.forces}
        switches |= {("used", str(card.key), ""): None} if card.per_day else {}
    if any(card.only_for for card in cards) and any(card.forces for card in cards):
        switches["stake", "", ""] = None  # Some other stake, which shuts out the first kind and not the second.
    if len(switches) > MAX_CONDITIONS:
        message = f"these cards have {len(switches)} conditions to combine, past the limit of {MAX_CONDITIONS}"
        raise error(message, hint="ask about fewer players at once")
    found: dict[tuple[Card, ...], None] = {}
    for size in range(len(switches) + 1):
        for chosen in combinations(switches, size):
            then = replace(
                situation,
                others=tuple(who for kind, who, _ in chosen if kind == "with"),
                stakes=frozenset(stake for kind, stake, _ in chosen if kind == "stake"),
                circumstances=frozenset((who, each) for kind, who, each in chosen if kind == "only"),
                used={card.key: card.per_day or 0 for card in cards if ("used", str(card.key), "") in chosen},
            )
            found[tuple(card for card in cards if playable(card, then))] = None
    return [list(usable) for usable in found]


def _search(
    rules: HandRules, cards: Sequence[Card], situation: Situation, cost: Cost, required: Card | None = None
) -> dict[int, int]:
    """The best score at each cost. A score packs the total, then shortness, then one bit for each card."""
    if len(cards) > MAX_CARDS:
        raise error(f"{len(cards):,} cards on one side is past the limit of {MAX_CARDS:,}", hint="name fewer players")
    holding = Holding(rules.limits, situation.side)
    order = _order(cards, holding)
    bits = {symbol: 1 << n for n, symbol in enumerate(dict.fromkeys(s for card in cards for s in card.symbols))}
    masks = [sum(bits[symbol] for symbol in cards[index].symbols) for index in order]
    frees = [holding.empty]
    states: dict[_State, dict[int, int]] = {(0, 0, 0): {0: 0}}
    counted_to = rules.fewest if rules.most is None else rules.most
    steps = 0
    for done, index in enumerate(order, 1):
        card, mask, live = cards[index], masks[done - 1], 0
        for later in masks[done:]:
            live |= later
        gain = ((card.value * (len(cards) + 1) - 1) << len(cards)) + (1 << (len(cards) - 1 - index))
        price = cost(card)
        frees, left, taken = _shares(holding, frees, card, [cards[later] for later in order[done:]])
        after: dict[_State, dict[int, int]] = {}
        for (used, free, count), scores in states.items():
            moves = [] if card is required else [((used & live, left[free], count), 0, 0)]
            if not used & mask and count != rules.most:
                more = min(count + 1, counted_to)
                moves += [(((used | mask) & live, way, more), price, gain) for way in taken[free]]
            for state, extra, added in moves:
                best = after.setdefault(state, {})
                for spent, score in scores.items():
                    held = best.get(spent + extra)
                    if held is None or score + added > held:
                        best[spent + extra] = score + added
            steps += len(moves) * (len(scores) + 2)
            if steps > MAX_STEPS:
                message = f"finding the best hand takes more than the limit of {MAX_STEPS:,} steps"
                raise error(message, hint="use fewer allies, or fewer different symbols on cards that have several")
        states = {state: _worth_keeping(scores) for state, scores in after.items()}
    final: dict[int, int] = {}
    for (_, _, count), scores in states.items():
        for spent, score in scores.items() if count >= rules.fewest else ():
            final[spent] = max(score, final.get(spent, score))
    return final


def _shares(
    holding: Holding, frees: list[Free], card: Card, later: list[Card]
) -> tuple[list[Free], list[int], list[list[int]]]:
    """The next list of ways to share out, and where in it each way leads when the card is left and when taken."""
    if not card.needs:
        return frees, list(range(len(frees))), [[index] for index in range(len(frees))]
    heavy = [each for each in later if each.needs]
    bound = list({holding.bearer(each): each for each in heavy}.values())
    holding.check(len(frees))
    places: dict[Free, int] = {}

    def place(free: Free) -> int:
        return places.setdefault(holding.settle(free, bound) if heavy else holding.empty, len(places))

    left = [place(free) for free in frees]
    taken = [sorted({place(way) for way in holding.take(free, card)}) for free in frees]
    return list(places), left, taken


def _worth_keeping(scores: dict[int, int]) -> dict[int, int]:
    if len(scores) == 1:
        return scores
    kept: dict[int, int] = {}
    highest = None
    for spent in sorted(scores):
        if highest is None or scores[spent] > highest:
            highest = kept[spent] = scores[spent]
    return kept


def _order(cards: Sequence[Card], holding: Holding) -> list[int]:
    """Greedily keep few symbols open. The player that a card is bound to counts as a symbol; other cards go last."""
    ties: list[list[str | int]] = [
        [*card.symbols, *([] if (bearer := holding.bearer(card)) is None else [bearer])] for card in cards
    ]
    waiting = [index for index in range(len(cards)) if ties[index]]
    remaining = Counter(tie for each in ties for tie in each)
    opened: set[str | int] = set()
    order = []

    def widening(index: int) -> tuple[int, int, int]:
        new = sum(tie not in opened for tie in ties[index])
        closed = sum(remaining[tie] == 1 for tie in ties[index])
        return new - closed, min(remaining[tie] for tie in ties[index]), new

    while waiting:
        order.append(index := min(waiting, key=widening))
        waiting.remove(index)
        opened.update(ties[index])
        remaining.subtract(ties[index])
    return order + [index for index in range(len(cards)) if not ties[index]]


def _rungs(cards: Sequence[Card], scores: dict[int, int]) -> list[Hand]:
    rungs: list[Hand] = []
    for spent, score in sorted(scores.items()):
        chosen = tuple(card for index, card in enumerate(cards) if score >> (len(cards) - 1 - index) & 1)
        total = sum(card.value for card in chosen)
        if not rungs or total > rungs[-1].total:
            rungs.append(Hand(chosen, total, spent))
    return rungs
