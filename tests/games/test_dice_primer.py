import re
from fractions import Fraction
from itertools import product

import pytest

from pnp import load_game, odds
from tests.games.editing import edited_copy
from tests.support import ROOT, build, ink_coverage, pnp

PRIMER = ROOT / "content" / "dice-primer"


def changed(tmp_path, old, new):
    return edited_copy(PRIMER, tmp_path, ("game.yaml", old, new))


def page_of(built, name):
    text = (built.folder / "srd" / "docs" / f"{name}.md").read_text("utf-8")
    return " ".join(text.split())


def counted(event, *sides):
    rolls = list(product(*(range(1, each + 1) for each in sides)))
    return Fraction(sum(event(*roll) for roll in rolls), len(rolls))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return build(PRIMER, tmp_path_factory.mktemp("primer"), "--only", "srd", "--strict")


def test_the_lesson_gives_the_reference_figures(built):
    one, two = page_of(built, "one-die"), page_of(built, "two-dice")
    assert "3/6 = **1/2**" in one
    assert "16 or more is 5/20 = **1/4**" in one
    assert "about 16.67%. Three of those make 50.01%" in one
    assert "6 × 6 = **36**" in two
    assert "chance 2/36, but two sixes only 1/36" in two
    assert "7 is 6/36, and 12 is 1/36" in two
    assert "| Ways | 1 | 2 | 3 | 4 | 5 | 6 | 5 | 4 | 3 | 2 | 1 |" in two
    assert "A sum of 7: 6 of 36" in two


def test_percentile_dice_give_each_number_once():
    game = load_game(PRIMER)
    for skill in (1, 35, 99):
        assert odds("percentile", game, under=skill).chance("Success") == Fraction(skill, 100)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("The trapdoor", counted(lambda a: a % 2 == 0, 8)),
        ("The blessing", counted(lambda a: a + 2 >= 16, 20)),
        ("The overlap", counted(lambda a: a % 2 == 0 or a >= 10, 12)),
        ("The tavern", 6 * 20),
        ("The twins", counted(lambda a, b: a == b, 6, 6)),
        ("The wager", counted(lambda a, b: a + b not in (6, 7, 8), 6, 6)),
        ("The duel", counted(lambda a, b: a > b, 6, 6)),
        ("The odd couple", f"{counted(lambda a, b: a + b >= 10, 4, 8) * 32}/32 against 6/36"),
        ("The second chance", f"{1 - 0.65**2:.2%}"),
        ("The fumble", f"{1 - 0.95**10:.1%}"),
        ("The gambler", counted(lambda a, b: a + b == 7, 6, 6)),
        ("The duke’s puzzle", "25 make 9 and 27 make 10"),
    ],
)
def test_each_answer_agrees_with_a_count(built, exercise, answer):
    assert exercise in page_of(built, "exercises")
    assert str(answer) in re.search(rf"\| {exercise} \|([^|]*)\|", page_of(built, "answers"))[1]


def test_a_new_target_changes_the_rules_odds_answers_and_srd_together(tmp_path):
    folder = changed(tmp_path, "target: 16", "target: 13")
    built = build(folder, tmp_path / "out", "--only", "rules,srd", "--paper", "a4", "--strict")
    assert built.entry(product="rules")["pages"] == 1
    assert "13 or more is 8/20 = 2/5" in built.text(product="rules")
    assert "13 or more is 8/20 = **2/5**" in page_of(built, "one-die")
    assert "| +0 | 40.0% |" in page_of(built, "odds")
    assert "**1/2.** A roll of 11 is now enough" in page_of(built, "answers")


def test_a_target_that_an_example_misses_fails_at_that_example(tmp_path):
    result = pnp("build", changed(tmp_path, "target: 16", "target: 18"), "-o", tmp_path / "out", "--only", "srd")
    assert result.exit_code == 1
    assert re.search(r'1-one-die\.md:\d+: error: this example expects "Success"', result.stderr)


def test_low_ink_reaches_the_charts(tmp_path):
    built = build(PRIMER, tmp_path, "--only", "rules", "--paper", "a4", "--low-ink", "--strict")
    assert ink_coverage(built.path(product="rules").read_bytes()) < 0.05
