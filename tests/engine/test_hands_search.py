"""The hand search, against a brute force that shares no code with it."""

import random
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.engine.hands import Card, HandRules, Limit, Situation, search
from pnp.engine.hands.legality import refusals
from pnp.engine.hands.search import best_hand, cheapest_hand, idle_cards, ladder
from pnp.problems import PnpError

PLAYERS = ("Ada", "Bram", "Cleo")
TWO_HANDS = HandRules(limits=(Limit("hands", 2),))


def deck(*specs):
    return [Card(key, f"c{key}", value, tuple(symbols), **more) for key, (symbols, value, more) in enumerate(specs)]


def some(*choices):
    return st.sampled_from([(), (), (), *((choice,) for choice in choices)])


@st.composite
def games(draw, most_cards=8):
    side = PLAYERS[: draw(st.integers(1, 3))]
    sharing = st.sampled_from(["lend", "pool", "never"])
    limits = tuple(
        Limit(name, draw(st.integers(1, 3)), draw(sharing)) for name in ("hands", "back")[: draw(st.integers(0, 2))]
    )
    rules = HandRules(
        limits=limits, fewest=draw(st.sampled_from([1, 1, 2])), most=draw(st.sampled_from([None, None, 3]))
    )
    cards = [
        Card(
            key,
            f"c{key}",
            draw(st.integers(-2, 6)),
            tuple(draw(st.lists(st.sampled_from("ABCD"), max_size=2, unique=True))),
            holder=draw(st.sampled_from(side)),
            lendable=draw(st.booleans()),
            revelation=draw(st.sampled_from(["", "secret"])),
            needs=tuple((limit.name, n) for limit in limits if (n := draw(st.sampled_from([0, 0, 1, 2])))),
            only=draw(some("lost")),
            only_with=draw(some("Dorn")),
            per_day=draw(st.sampled_from([None, None, None, None, 1])),
            **draw(st.sampled_from([{}, {}, {}, {"only_for": ("flight",)}, {"forces": ("killing",)}])),
        )
        for key in range(draw(st.integers(0, most_cards)))
    ]
    situation = Situation(
        side,
        draw(st.sampled_from([(), ("Dorn",)])),
        draw(st.frozensets(st.sampled_from(["flight", "killing"]))),
        frozenset((who, "lost") for who in side if draw(st.booleans())),
        {card.key: 1 for card in cards if card.per_day and draw(st.booleans())},
    )
    return rules, cards, situation


def legal(rules, hand, at):
    symbols = [symbol for card in hand for symbol in card.symbols]
    if len(set(symbols)) < len(symbols) or not rules.fewest <= len(hand) <= (rules.most or 99):
        return False
    for card in hand:
        if (
            (card.only and (card.holder, "lost") not in at.circumstances)
            or (card.only_with and "Dorn" not in at.others)
            or (card.per_day and card.key in at.used)
            or (card.only_for and at.stakes != {"flight"})
            or (card.forces and "killing" not in at.stakes)
        ):
            return False
    heavy = [card for card in hand if card.needs]

    def holds(bearers, limit):
        loads = [(who, card, dict(card.needs).get(limit.name, 0)) for who, card in zip(bearers, heavy, strict=True)]
        if limit.sharing == "pool":
            return sum(n for _, _, n in loads) <= limit.each * len(at.side)
        lent = [card for who, card, n in loads if n and who != card.holder]
        fits = all(sum(n for who, _, n in loads if who == player) <= limit.each for player in at.side)
        return fits and all(card.lendable and limit.sharing == "lend" for card in lent)

    return any(all(holds(way, limit) for limit in rules.limits) for way in product(at.side, repeat=len(heavy)))


def every_hand(cards):
    return [hand for size in range(len(cards) + 1) for hand in combinations(cards, size)]


def measure(hand):
    return sum(card.value for card in hand), sum(bool(card.revelation) for card in hand), len(hand)


def unbeaten(hands):
    scores = {measure(hand) for hand in hands}

    def beaten(total, cost, size):
        return any(t >= total and c <= cost and ((t, c) != (total, cost) or s < size) for t, c, s in scores)

    return [hand for hand in hands if not beaten(*measure(hand))]


@settings(max_examples=150, deadline=None)
@given(games())
def test_the_ladder_and_legality_agree_with_brute_force(game):
    rules, cards, at = game
    hands = [hand for hand in every_hand(cards) if legal(rules, hand, at)]
    assert [hand for hand in every_hand(cards) if not refusals(rules, hand, at)] == hands
    found = ladder(rules, cards, at)
    assert [(hand.total, hand.cost, len(hand.cards)) for hand in found] == sorted(set(map(measure, unbeaten(hands))))
    assert all(hand.cards in hands for hand in found)


@settings(max_examples=60, deadline=None)
@given(games(), st.integers(-2, 9))
def test_the_cheapest_win_at_any_cost_agrees_with_brute_force(game, beat):
    rules, cards, at = game

    def cost(card):
        return card.key * 7 % 5 - 1

    wins = [hand for hand in every_hand(cards) if legal(rules, hand, at) and measure(hand)[0] > beat]
    found = cheapest_hand(rules, cards, at, beat, cost)
    assert (found and found.cost) == min((sum(map(cost, hand)) for hand in wins), default=None)


@settings(max_examples=60, deadline=None)
@given(games(most_cards=4))
def test_idle_cards_agree_with_brute_force_over_every_situation(game):
    rules, cards, at = game
    daily = [card.key for card in cards if card.per_day]
    stakes = [*every_hand(["flight", "killing"]), ("killing", "other")]
    worthy = set()
    for others, kinds, losers, used in product([(), ("Dorn",)], stakes, every_hand(at.side), every_hand(daily)):
        then = Situation(
            at.side, others, frozenset(kinds), frozenset((who, "lost") for who in losers), dict.fromkeys(used, 1)
        )
        worthy.update(*unbeaten([hand for hand in every_hand(cards) if legal(rules, hand, then)]))
    assert idle_cards(rules, cards, at.side) == [card for card in cards if card not in worthy]


def test_a_card_with_two_symbols_shuts_out_both():
    allies = deck(("A", 3, {}), ("B", 1, {}), ("A", 2, {}), ("C", 2, {}))
    assert best_hand(HandRules(), allies, Situation()).total == 6
    wolf = deck(("AB", 9, {}), ("A", 3, {}), ("B", 1, {}), ("C", 2, {}))
    assert best_hand(HandRules(), wolf, Situation()).cards == (wolf[0], wolf[3])


def test_a_hand_is_never_empty_even_when_every_card_is_below_zero():
    assert best_hand(HandRules(), deck(("", -3, {}), ("", -1, {})), Situation()).total == -1
    assert best_hand(HandRules(), [], Situation()) is None


def test_three_allies_have_six_hands():
    knives = deck(*[("", 1, {"needs": (("hands", 1),), "holder": "Ada"})] * 9)
    assert best_hand(TWO_HANDS, knives, Situation(PLAYERS)).total == 6
    assert refusals(TWO_HANDS, knives[:3], Situation(("Ada",))) == ["c0, c1 and c2 need three hands, and Ada has two"]


def test_one_card_is_never_split_between_two_players():
    crates = deck(*[("", 1, {"needs": (("arms", 2),)})] * 3)
    totals = {
        sharing: best_hand(HandRules(limits=(Limit("arms", 3, sharing),)), crates, Situation(PLAYERS[:2])).total
        for sharing in ("lend", "pool")
    }
    assert totals == {"lend": 2, "pool": 3}


@pytest.mark.parametrize(("symbols", "most"), [(6, 3), (12, 3), (26, 2)])
def test_sixty_cards_and_twelve_allies_stay_far_inside_the_limit(symbols, most, monkeypatch):
    monkeypatch.setattr(search, "MAX_STEPS", search.MAX_STEPS // 5)
    rng, side = random.Random(symbols), tuple("abcdefghijkl")
    cards = [
        Card(key, "", rng.randint(1, 9), holder=rng.choice(side), needs=(("hands", rng.randint(1, 2)),))
        if key % 4 == 0
        else Card(
            key,
            "",
            rng.randint(1, 9),
            tuple(map(str, rng.sample(range(symbols), rng.randint(1, most)))),
            revelation="x" * (key % 2),
        )
        for key in range(60)
    ]
    best = best_hand(TWO_HANDS, cards, Situation(side))
    assert refusals(TWO_HANDS, best.cards, Situation(side)) == []
    assert all(refusals(TWO_HANDS, [*best.cards, card], Situation(side)) for card in cards)


def test_work_past_the_limit_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(search, "MAX_STEPS", 20_000)
    rng = random.Random(1)
    cards = [Card(key, "", 1, tuple(map(str, rng.sample(range(90), 3)))) for key in range(120)]
    with pytest.raises(PnpError, match="limit of 20,000 steps"):
        best_hand(HandRules(), cards, Situation())
