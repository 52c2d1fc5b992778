"""Odds that others have published, and the reference figures of the bundled games' designs."""

from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from pnp import odds
from tests.engine.recipes import game_of, recipe


@cache
def paired_dice():
    return game_of("""
        mechanics:
          roll:
            given: {a: 1, b: 1}
            steps:
              red: (a)d6
              blue: (b)d6
              wins: (highest(red) > highest(blue)) + (min(a, b) > 1 and highest(red, 2) > highest(blue, 2))
    """)


def band(m, b):
    low, high = b.split("..")
    return odds(f"{low} <= 2d6 + m <= {high}", m=m).chance(True)


# What gives each table's cells, and what its source multiplies them by.
RULES = {
    "risk-roll": (lambda a, b, k: odds("roll", paired_dice(), a=a, b=b).chance(int(k)), 1),
    "risk-battle": (lambda a, b: odds("battle", recipe("battle"), attackers=a, defenders=b).chance("Taken"), 1),
    "blades-action": (lambda **cell: odds("((n)d6kh1 if n else 2d6kl1) >= t", **cell).chance(True), 1),
    "blades-critical": (lambda n: odds("(n)d6cs6 >= 2", n=n).chance(True), 1),
    "dungeon-world": (band, 100),
    "fate": (lambda k: odds("4dF").chance(int(k)), 1),
    "drop-lowest": (lambda k: odds("4d6dl1").mean if k == "mean" else odds("4d6dl1").chance(int(k)) * 1296, 1),
    "savage-worlds": (lambda **cell: odds("1d(s)!! >= t", **cell).chance(True), 100),
    "forbidden-lands": (lambda n: odds("count((n)d6, 6)", n=n).at_least(1), 100),
    "gurps": (lambda t: odds("3d6").at_most(int(t)), 100),
}


def published():
    tables = {}
    for block in Path(__file__).with_name("published.txt").read_text("utf-8").split("\n[")[1:]:
        title, *cells = block.strip().splitlines()
        tables[title.partition("]")[0]] = [cell.split() for cell in cells]
    return tables


@pytest.mark.parametrize(("table", "cells"), published().items(), ids=published())
def test_every_published_cell(table, cells):
    rule, scale = RULES[table]
    for inputs, printed, exact in cells:
        found = rule(**dict(each.split("=") for each in inputs.split(",")))
        assert found == Fraction(exact), inputs
        assert abs(found * scale - Fraction(printed)) <= Fraction(1, 10 ** len(printed.partition(".")[2])), inputs


def percents(*chances, digits=2):
    return pytest.approx([float(chance) * 100 for chance in chances], abs=0.5001 * 10**-digits)


@pytest.mark.parametrize(
    ("bonus", "low", "high", "mean", "expected"),
    [
        (0, 1, 20, 10.5, [55, 35, 15]),
        ("d4", 2, 24, 13, [67.5, 47.5, 27.5]),
        ("2d4", 3, 28, 15.5, [80, 60, 40]),
        ("3d4", 4, 32, 18, [91.33, 72.5, 52.5]),
        ("2d8", 3, 36, 19.5, [93.44, 79.22, 60]),
        ("3d6", 4, 38, 21, [97.08, 85.88, 67.48]),
        ("4d12", 5, 68, 36.5, [99.97, 99.69, 98.51]),
    ],
)
def test_degrees_of_success(bonus, low, high, mean, expected):
    total = odds("check", recipe("check"), bonus=bonus, of="total")
    assert (min(total.outcomes), max(total.outcomes), total.mean) == (low, high, mean)
    chances = list(odds("check", recipe("check"), bonus=bonus).outcomes.values())
    assert expected == percents(sum(chances[1:]), sum(chances[2:]), sum(chances[3:]))


@pytest.mark.parametrize(("target", "expected"), [(10, "1527/1600"), (18, "2073/3200")])
def test_the_best_reroll_of_one_die(target, expected):
    assert odds("inspired_check", recipe("check"), target=target).chance("Success") == Fraction(expected)


WORLDLY, KNIGHT, YOUTH = "4d4+2d6+2d8+1d10+1d12", "3d4+2d6+2d8+1d10+2d12", "1d4+1d6+2d8+2d10+2d12"


@pytest.mark.parametrize(("pool", "mean"), [(WORLDLY, 14.853), (KNIGHT, 16.502), (YOUTH, 17.145), ("5d4", 6.895)])
def test_the_mean_of_the_best_two(pool, mean):
    assert round(float(odds("{a}kh2", a=pool).mean), 3) == mean


@pytest.mark.parametrize(
    ("pool", "keep", "expected"),
    [
        (KNIGHT, 2, [60.31, 8.24, 31.45]),
        (KNIGHT, 3, [62.57, 6.36, 31.07]),
        (YOUTH, 2, [66.43, 7.84, 25.73]),
        (YOUTH, 3, [69.68, 5.73, 24.59]),
    ],
)
def test_pool_against_pool(pool, keep, expected):
    assert expected == percents(*odds("conflict", recipe("conflict"), a=pool, b=WORLDLY, keep=keep).outcomes.values())


def test_highest_die_against_highest_die():
    game = recipe("attack")
    even = odds("attack", game)
    assert (1 - even.chance("Miss"), even.chance("Wound"), even.chance("Fatal")) == (427 / 1024, 735 / 4096, 0)
    assert odds("attack", game, intensity=12, trait=10, foe_intensity=10).chance("Fatal") == Fraction(371, 1200)
    assert percents(odds("opening", game, given="first").chance("Hit")) == [56.62]


@pytest.mark.parametrize(
    ("foe", "expected"),
    [
        (4, [69.7036, 97.1817, 95.8741, 92.9678]),
        (6, [20.8905, 71.8185, 69.7868, 64.5618]),
        (8, [4.9356, 22.6039, 24.5200, 34.0242]),
    ],
)
def test_coins_spent_as_well_as_possible(foe, expected):
    cases = [{"coins": 0}, {"power": "reroll"}, {"power": "bonus"}, {"power": "jinx"}]
    wins = [odds("fight", recipe("fight"), foe=foe, **case).chance("Win") for case in cases]
    assert expected == percents(*wins, digits=4)


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"), [(3, 3, [7.46, 27.34, 40.17, 25.02]), (4, 2, [34.53, 14.54, 48.45, 2.48])]
)
def test_playing_cards(mine, theirs, expected):
    assert expected == percents(*odds("venue", recipe("venue"), mine=mine, theirs=theirs).outcomes.values())


@pytest.mark.parametrize(
    ("formula", "expected"), [("d6 % 2 == 1", "1/2"), ("d20 >= 16", "1/4"), ("2d6 == 7", "6/36"), ("2d6 == 12", "1/36")]
)
def test_first_lessons(formula, expected):
    assert odds(formula).chance(True) == Fraction(expected)
