from dataclasses import replace

import pytest

from pnp.engine.hands import Card, HandRules
from pnp.engine.hands.combat import Refusal, Scene, Stakes, attack, bargain, give, join, learns, next_day, respond

RULES = HandRules(stakes={"flight": "flight", "killing": "a killing"})
WIN, FLEE = Stakes("I win"), Stakes("I flee", frozenset(["flight"]))
A3, B1 = Card(0, "Fencer", 3, ("A",), "Ada"), Card(1, "Quick", 1, ("B",), "Ada")
A2, C2 = Card(2, "Clerk", 2, ("A",), "Bram"), Card(3, "Sly", 2, ("C",), "Bram")
GIANT = Card(4, "Giant", 5, ("A",), "Cleo")
AXE = Card(5, "Axe", 4, holder="Ada", forces=("killing",))
LEAP = Card(6, "Leap", 9, holder="Ada", only_for=("flight",))
PRAYER = Card(7, "Prayer", 4, holder="Ada", per_day=1)
GRUDGE = Card(8, "Grudge", 4, holder="Bram", only=("lost",))
LOVE = Card(9, "Love", 4, holder="Bram", only_with=("Cleo",))


def opened(*cards, stakes=WIN, scene=None):
    return attack(scene or Scene(RULES), ["Ada"], ["Bram"], stakes, cards or [A3])


def test_sides_answer_until_one_gives():
    scene = give(respond(opened(), "Bram", FLEE, [A2, C2]), "Ada", [A3])
    assert (scene.outcome.winner.players, scene.outcome.winner.stakes, scene.outcome.margin) == (("Bram",), FLEE, 1)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (lambda: respond(opened(A3, B1), "Bram", WIN, [A2, C2]), "higher than 4, and this hand totals 4"),
        (lambda: respond(opened(), "Ada", WIN, [A3, B1]), "it is for Bram to answer"),
        (lambda: respond(opened(), "Bram", None, [A2, C2]), "must name stakes"),
        (lambda: respond(opened(), "Bram", WIN, [GIANT]), "Giant belongs to Cleo"),
        (lambda: respond(opened(), "Cleo", WIN, [GIANT]), "Cleo is not in this combat"),
        (lambda: respond(opened(), "Bram", WIN, [A2, C2], ["Cleo"]), "stakes touch only those in the combat"),
        (lambda: respond(opened(), "Bram", WIN, [GRUDGE]), "Only after losing a combat"),
        (lambda: respond(opened(), "Bram", WIN, [LOVE]), "Only if Cleo is in the combat"),
        (lambda: respond(join(opened(), ["Cleo"], "Bram"), "Bram", WIN, [A2, GIANT]), "Clerk and Giant both bear A"),
        (lambda: give(opened(), "Bram", []), "must show at least one card"),
        (lambda: give(opened(), "Bram", [A3]), "Fencer belongs to Ada"),
        (lambda: join(give(opened(), "Bram", [A2]), ["Cleo"], "Ada"), "the combat is over"),
        (lambda: join(give(join(opened(), ["Cleo"], None), "Bram", [A2]), ["Bram"], "Cleo"), "stays out"),
        (lambda: opened(scene=opened()), "already under way"),
        (lambda: opened(A3, A3), "played twice"),
        (lambda: opened(LEAP), "Only when the stake is flight"),
        (lambda: opened(LEAP, AXE, stakes=FLEE), "Only when the stake is flight"),
        (lambda: bargain(opened(LEAP, stakes=FLEE), "Ada", WIN), "Only when the stake is flight"),
        (lambda: next_day(opened()), "still under way"),
    ],
)
def test_a_refusal_gives_its_reason(move, reason):
    with pytest.raises(Refusal, match=reason):
        move()


def test_a_forced_stake_outlasts_bargaining_but_not_its_card():
    scene = bargain(opened(AXE), "Ada", Stakes("I only scare him"))
    assert scene.sides[0].kinds == {"killing"}
    scene = respond(join(scene, ["Cleo"], "Bram"), "Bram", WIN, [GIANT])
    assert respond(scene, "Ada", None, [A3, PRAYER]).sides[0].kinds == set()


def test_a_daily_card_lasts_one_whole_combat_and_returns_next_day():
    scene = respond(join(opened(PRAYER), ["Cleo"], "Bram"), "Cleo", WIN, [GIANT])
    scene = give(respond(scene, "Ada", None, [PRAYER, A3]), "Bram", [A2])
    with pytest.raises(Refusal, match="Once a day"):
        opened(PRAYER, scene=scene)
    assert opened(PRAYER, scene=next_day(scene)).to_beat == 4


def test_losing_unlocks_a_card_for_the_next_combat():
    scene = opened(scene=give(opened(), "Bram", [A2]))
    assert respond(scene, "Bram", WIN, [GRUDGE]).to_beat == 4


def test_three_sides_answer_in_the_order_declared():
    scene = join(respond(opened(), "Bram", WIN, [A2, C2]), ["Cleo"], None)
    assert scene.sides[scene.turn].players == ("Cleo",)
    scene = give(respond(scene, "Cleo", FLEE, [GIANT]), "Ada", [A3])
    assert scene.outcome is None
    assert give(scene, "Bram", [A2]).outcome.winner.players == ("Cleo",)


@pytest.mark.parametrize(("shown", "margin", "full"), [([A2], 2, True), ([A2, C2], 0, False)])
def test_a_margin_is_measured_from_the_best_that_the_losers_showed(shown, margin, full):
    outcome = give(opened(A3, B1, scene=Scene(replace(RULES, margin=2))), "Bram", shown).outcome
    assert (outcome.margin, outcome.full) == (margin, full)


def test_senses_count_only_when_the_option_is_on():
    card, on = replace(A3, sensed_by=("Smell",)), replace(RULES, senses=True)
    assert [learns(RULES, card, []), learns(on, card, ["sight"]), learns(on, card, ["smell"])] == [True, False, True]
