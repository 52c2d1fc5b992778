"""The notation, against brute force and against icepool."""

from collections import Counter
from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp import PnpError, odds

COMPARE = {"": int.__eq__, ">=": int.__ge__, "<=": int.__le__}


def chances(die):
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


def modified(dice, modifier):
    """Each list of (face, sides) that one modifier can leave, with its chance."""
    kind, sign, number = modifier
    if kind in ("kh", "kl", "dh", "dl"):
        ranked = sorted(dice, reverse=kind[1] == "h")
        return [(ranked[:number] if kind[0] == "k" else ranked[number:], 1)]
    ways = []
    for face, sides in dice:
        faces = [each for each in range(1, sides + 1) if kind == "ro" or not COMPARE[sign](each, number)]
        ways.append([(each, sides) for each in faces] if COMPARE[sign](face, number) else [(face, sides)])
    results = list(product(*ways))
    return [(result, Fraction(1, len(results))) for result in results]


def brute_force(sizes, modifiers, read):
    rolls = list(product(*([(face, sides) for face in range(1, sides + 1)] for sides in sizes)))
    pools = [(roll, Fraction(1, len(rolls))) for roll in rolls]
    for modifier in modifiers:
        merged = Counter()
        for dice, chance in pools:
            for after, share in modified(dice, modifier):
                merged[tuple(sorted(after))] += chance * share
        pools = merged.items()
    found = Counter()
    for dice, chance in pools:
        found[read(sorted(face for face, _ in dice))] += chance
    return dict(found)


KEEPS = st.tuples(st.sampled_from(["kh", "kl", "dh", "dl"]), st.just(""), st.integers(0, 4))
REROLLS = st.sampled_from([("ro", "", 1), ("ro", "<=", 2), ("ro", ">=", 3), ("rr", "", 2), ("rr", ">=", 3)])
READS = {
    "POOL": sum,
    "POOLcs>=3": lambda faces: sum(face >= 3 for face in faces),
    "highest(POOL, 2)": lambda faces: faces[-2] if len(faces) > 1 else 0,
    "min(POOL)": lambda faces: min(faces, default=0),
    "count(POOL, 2)": lambda faces: faces.count(2),
    "matching(POOL)": lambda faces: max(Counter(faces).values(), default=0),
    "len(distinct(POOL))": lambda faces: len(set(faces)),
    "(1 in POOL) + 0": lambda faces: int(1 in faces),
}


@pytest.mark.parametrize("read", READS)
@settings(max_examples=25)
@given(st.lists(st.integers(2, 4), min_size=1, max_size=4), st.lists(KEEPS | REROLLS, max_size=3), st.booleans())
def test_any_pool_agrees_with_brute_force(read, sizes, modifiers, apart):
    # Brackets make each die a roll of its own, which the engine must then merge.
    dice = "+".join(f"(d{sides})" if apart else f"d{sides}" for sides in sizes)
    pool = "{" + dice + "}" + "".join(f"{kind}{sign}{number}" for kind, sign, number in modifiers)
    assert dict(odds(read.replace("POOL", pool)).outcomes) == brute_force(sizes, modifiers, READS[read])


d4, d6, d8, d10 = icepool.d4, icepool.d6, icepool.d8, icepool.d10


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("60D6", lambda: 60 @ d6),
        ("7d1 + 3d2", lambda: 3 @ icepool.d(2) + 7),
        ("30d6ro1", lambda: 30 @ d6.reroll([1], depth=1)),
        ("2d6rr1", lambda: 2 @ d6.reroll([1], depth="inf")),
        ("4df", lambda: 4 @ icepool.Die([-1, 0, 1])),
        ("d%", lambda: icepool.d100),
        ("d%%10", lambda: icepool.d100 % 10),
        ("d66", lambda: d6 * 10 + d6),
        ("2d66", lambda: 2 @ (d6 * 10 + d6)),
        ("d(66)", lambda: icepool.d(66)),
        ("0d6", lambda: icepool.Die([0])),
        ("(d4)d6", lambda: d4 @ d6),
        ("d(2*d4)", lambda: d4.map(lambda n: icepool.d(2 * n))),
        ("20d10kh7", lambda: d10.highest(20, 7)),
        ("9d8dh2dl3", lambda: d8.pool(9)[3:7].sum()),
        ("2d20kh", lambda: icepool.d20.highest(2)),
        ("{2d6, d10+1, 3}kl2", lambda: icepool.lowest(2 @ d6, d10 + 1, 3, keep=2)),
        ("4d6cs>=3+1", lambda: 4 @ (d6 >= 3) + 1),
        ("4d6cs>=3 >= 2", lambda: 4 @ (d6 >= 3) >= 2),
        ("4dFcs<=-1", lambda: 4 @ (icepool.d(3) == 1)),
        ("d6 != 3", lambda: d6 != 3),
        ("2 <= d6 <= 4", lambda: d6.map(lambda n: 2 <= n <= 4)),
        ("-d6 // 2 * d4 % 5", lambda: -d6 // 2 * d4 % 5),
        ("max(d6, d8) - abs(d4 - d6)", lambda: icepool.highest(d6, d8) - abs(d4 - d6)),
        ("d8 if d6 > 4 else 10 // d4", lambda: (d6 > 4).if_else(d8, d4.map(lambda n: 10 // n))),
        ("2 × d6 − 1 ≥ 7", lambda: d6 >= 4),
    ],
)
def test_the_notation_agrees_with_icepool(formula, expected):
    assert dict(odds(formula).outcomes) == chances(expected())


def test_a_thousand_dice():
    result = odds("1000d6")
    assert (result.mean, result.chance(1002), len(result.outcomes)) == (3500, Fraction(1001 * 500, 6**1000), 5001)


def extra_dice(sides, hot, depth):
    """One exploding die, as a die whose outcomes are tuples of faces."""
    if not depth:
        return icepool.Die([(face,) for face in range(1, sides + 1)])
    rest = extra_dice(sides, hot, depth - 1)
    return icepool.d(sides).map(
        lambda face: rest.map(lambda more: (face, *more), star=False) if face >= hot else (face,)
    )


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("d6!", lambda: d6.explode(depth=20)),
        ("3d6x", lambda: 3 @ d6.explode(depth=20)),
        ("d6!>=5", lambda: d6.explode([5, 6], depth=30)),
        ("3d6!!kh2", lambda: d6.explode(depth=20).highest(3, 2)),
        ("{d8!, d6!}kh1", lambda: icepool.highest(d8.explode(depth=20), d6.explode(depth=20))),
        ("2d4!kh2", lambda: (2 @ extra_dice(4, 4, 24)).map(lambda faces: sum(sorted(faces)[-2:]), star=False)),
        ("2d4!dl1", lambda: (2 @ extra_dice(4, 4, 24)).map(lambda faces: sum(sorted(faces)[1:]), star=False)),
        ("2d4!cs>=3", lambda: (2 @ extra_dice(4, 4, 24)).map(lambda faces: sum(f >= 3 for f in faces), star=False)),
        ("2d6kh1!", lambda: d6.highest(2).map(lambda face: d6.explode(depth=20) + 6 if face == 6 else face)),
        ("d6ro1!!", lambda: d6.reroll([1], depth=1).map(lambda n: d6.explode(depth=20) + 6 if n == 6 else n)),
    ],
)
def test_explosions_are_exact_up_to_their_stated_cut_off(formula, expected):
    result, deeper = odds(formula), chances(expected())
    assert sum(result.outcomes.values()) == 1
    assert 0 < result.cut_off < 1e-9
    assert (
        sum(abs(result.chance(each) - deeper.get(each, 0)) for each in {*result.outcomes, *deeper})
        <= 2.1 * result.cut_off
    )


def test_the_last_die_of_an_explosion_counts_its_face():
    result = odds("d6!")
    dice = max(result.outcomes) // 6
    assert (result.chance(6), result.chance(7), result.chance(6 * dice)) == (0, Fraction(1, 36), Fraction(1, 6**dice))
    assert result.cut_off == Fraction(1, 6 ** (dice - 1))


def test_dice_in_an_input_are_rolled_once():
    assert dict(odds("a - a", a="3d6").outcomes) == {0: 1}
    assert dict(odds("a - {a}kh1", a="2d6").outcomes) == chances(d6.lowest(2))
    assert dict(odds("{d4 + a}kh1", a=0).outcomes) == chances(d4)


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("2001d6", "limit of 2,000 dice"),
        ("d10001", "limit of 10,000 sides"),
        ("2000d100", "units of work"),
        ("1000d6 > 1000d8", "units of work"),
        ("d1000 * d1000", "limit of 200,000 states"),
        ("d20!>=2", "limit of 400 explosions"),
        ("(" * 40 + "d6" + ")" * 40, "limit of 30 levels"),
        ("-" * 500 + "1", "limit of 30 levels"),
        ("+".join(["d6"] * 200), "limit of 120 terms"),
        ("1" * 3000, "limit of 2,000 characters"),
        ("9" * 299 + " * d1000", "limit of 300 digits"),
        ("d1!", "never ends"),
        ("d6rr<=6", "never ends"),
        ("d0", "at least one side"),
        ("(0-1)d6", "cannot roll -1 dice"),
        ("6 // (d6 - 1)", "divides by zero"),
        ("{d6+1}kh1", "a mixed pool holds only dice"),
        ("(1.5)d6", "must be a whole number"),
        ("highest(2d6, 0)", "places count from 1"),
        ("nd6", r"\(n\)d6"),
        ("d6 + 'word'", '"word" is not a number'),
    ],
    ids=lambda each: each[:24],
)
def test_what_cannot_be_done_is_refused_by_name(formula, message):
    with pytest.raises(PnpError, match=message):
        odds(formula)
