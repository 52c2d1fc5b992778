"""Mistakes in the `mechanics` section, and in the inputs of a question."""

import pytest

from pnp import PnpError, odds
from tests.engine.recipes import game_of, recipe

# A mechanic's own keys follow, from line 7 of game.yaml.
HEAD = "params: {strong: 10}\ntables: {cast: {rows: [{name: Ines, nerve: 1}]}}\nmechanics:\n  rule:\n"


def problems(*lines):
    with pytest.raises(PnpError) as caught:
        game_of(HEAD + "".join(f"    {line}\n" for line in lines))
    return caught.value.problems


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        (["steps:", "  total: 2d6 + strng"], 8, 'did you mean "strong"'),
        (["steps:", "  total: 2d6 +"], 8, "at character 6"),
        (["steps:", "  a: b", "  b: d6"], 8, '"b" is used before its step'),
        (["steps:", "  strong: d6"], 8, '"strong" is already a param'),
        (["given: {a: 1}", "steps:", "  a: d6"], 9, '"a" is already an input'),
        (["given: {who: 1}", "steps: {a: d6}"], 7, '"who" is reserved'),
        (["steps: {odds: d6}"], 7, '"odds" is reserved'),
        (["steps: {d6: d6}"], 7, "cannot be a name"),
        (["steps:", "  best: {2d6+d8}"], 8, "quotes"),
        (["steps:", "  best: [1, 2]"], 8, "quotes"),
        (["steps: {best: max(d6, d8), b: best}"], 7, "quotes"),
        (["steps: {best: d6}", "outcomes: {Hit: min(best, 2, 3) > 1, Miss: else}"], 8, "quotes"),
        (["steps: {a: d6}", "outcomes:", "  Miss: else", "  Hit: a > 3"], 10, "can never happen"),
        (["start: {a: 0}", "steps: {a: d6}"], 6, "no outcome to end it"),
        (["steps:", "  a: {choose: [x, y]}"], 8, "nothing says how to choose"),
        (["steps:", "  a: {chose: [x, y]}"], 8, 'did you mean "choose"'),
        (["steps:", "  a: {choose: [go, stop], policy: \"'go'\"}", "  b: a == 'stpo'"], 9, 'did you mean "stop"'),
        (["steps: {a: d6}", "outcomes: {Win: else}", "goal: Wim"], 9, 'did you mean "Win"'),
        (["given: {hero: cast.Inez}", "steps: {a: d6}"], 7, 'did you mean "Ines"'),
        (["given: {hero: cast.Ines}", "steps:", "  a: d6 + hero.nerv"], 9, 'did you mean "nerve"'),
        (["decks: {pile: casts}", "steps: {a: d6}"], 7, 'did you mean "cast"'),
        (["steps: {a: draw(strong)}"], 7, "is not a deck"),
        (["steps:", "  a: '{d6 + strong}kh1'"], 8, "a mixed pool holds only dice"),
        (["steps: {a: d6}", "say:", "  a: '{whoo} rolls.'"], 9, 'did you mean "who"'),
        (["steps: {a: d6}", "say:", "  b: Hello."], 9, "not a step or an outcome"),
    ],
)
def test_a_mistake_is_reported_at_its_line(lines, line, words):
    (problem,) = problems(*lines)
    assert (problem.position.file, problem.position.line) == ("game.yaml", line)
    assert words in str(problem)


def test_every_mistake_is_reported_in_one_run():
    found = problems("steps:", "  a: x + y", "  b: 2d", "outcomes:", "  Hit: a > z")
    assert [problem.position.line for problem in found] == [8, 8, 9, 11]


@pytest.mark.parametrize(
    ("name", "arguments", "words"),
    [
        ("move", {"stats": 1}, 'did you mean "stat"'),
        ("move", {"stat": "high"}, 'stat must be a number, not "high"'),
        ("move", {"given": "Strong Hit"}, 'did you mean "Strong hit"'),
        ("move", {"given": "outcome != 'Mis'"}, 'did you mean "Miss"'),
        ("move", {"given": "total > 12"}, "never holds"),
        ("move", {"of": "rounds"}, "does not repeat"),
        ("move", {"of": "totl"}, 'did you mean "total"'),
        ("conflict", {"a": "3d4+2d"}, "at character 7"),
        ("fight", {"power": "jynx"}, 'did you mean "jinx"'),
        ("duel", {"hero": "Corwn"}, 'did you mean "Corwin"'),
        ("test", {"kinds": ["bond", "bond"]}, "no two histories on a roll may be of one kind"),
    ],
)
def test_a_wrong_input_is_explained(name, arguments, words):
    with pytest.raises(PnpError, match=words):
        odds(name, recipe(name), **arguments)


def test_a_word_may_be_spelt_like_a_param():
    game = game_of(
        "params: {bonus: 5}\nmechanics: {hit: {given: {power: bonus}, steps: {a: bonus * (power == 'bonus')}}}"
    )
    assert (odds("hit", game).mean, odds("hit", game, power="none").mean) == (5, 0)


def test_params_may_be_dice_and_defaults():
    game = game_of("params: {blade: 2d4, usual: 3}\nmechanics: {hit: {given: {edge: usual}, steps: {a: blade + edge}}}")
    assert (odds("hit", game).mean, odds("blade - blade + sides(blade)", game).mean) == (8, 4)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (["steps: {a: 2d6}", "outcomes: {Hit: 7-9, Miss: else}"], "7 <= a <= 9"),
        (["steps: {a: 2d6}", "outcomes: {Hit: 10, Miss: else}"], "does not say what is compared"),
        (["steps: {a: 2d6}", "outcomes: {Hit: 10+, Miss: else}"], "a >= 10"),
        (["steps: {a: 2d6}", "outcomes: {Hit: a > 7, Miss: otherwise}"], 'write "else"'),
        (["steps: {a: d6}", "outcomes: {Hit: a == 1 or 2, Miss: else}"], "a in [1, 2]"),
        (["steps: {a: d6}", "outcomes: {Hit: a > 1 AND a < 4, Miss: else}"], '"and" in small letters'),
        (["steps:", "  a: “2d6 + 1”"], 'straight quotes: "2d6 + 1"'),
        (["steps:", "  a: 3d6x10"], "write * 10"),
        (["decks: {p: playing cards}", "steps: {c: draw(p), r: c.suit == 'Hearts'}"], 'did you mean "hearts"'),
        (["decks: {p: playing cards}", "steps: {c: 'draw(p, 2)', r: \"count(c.rank, 'Ace')\"}"], 'never "Ace"'),
        (["decks: {p: cast}", "steps: {c: draw(p), r: c == 'Ines'}"], "c.title == 'Ines'"),
    ],
)
def test_a_slip_that_would_give_wrong_odds_is_refused(lines, words):
    (problem,) = problems(*lines)
    assert problem.position.line == 8
    assert words in str(problem)


def test_a_word_that_no_row_has_is_a_warning():
    game = game_of(HEAD + "    given: {hero: cast}\n    steps: {a: hero.name == 'Inez', b: hero.name == 'Ines'}\n")
    (problem,) = game.problems
    assert (problem.severity, problem.hint) == ("warning", 'did you mean "Ines"?')


@pytest.mark.parametrize(("given", "hint"), [("strong", "Strong hit"), ("mode == 'wlid'", "wild")])
def test_a_misspelt_event_is_refused(given, hint):
    rule = ["given: {mode: {options: [calm, wild]}}", "steps: {a: 2d6}", "outcomes: {Strong hit: a > 9, Miss: Else}"]
    with pytest.raises(PnpError) as caught:
        odds("rule", game_of(HEAD + "".join(f"    {line}\n" for line in rule)), given=given)
    assert hint in caught.value.problems[0].hint


def test_python_is_told_of_a_misspelt_outcome_and_of_a_game_that_is_not_loaded():
    with pytest.raises(PnpError, match='did you mean "Miss"'):
        odds("move", recipe("move")).chance("Mis")
    with pytest.raises(PnpError, match="load_game"):
        odds("move", "my-game")
