import pytest

from pnp.game.hands import card_notes, rule_columns, symbols_of
from pnp.game.load import load_game
from pnp.problems import PnpError
from tests.support import write_files

GAME = """\
format: 1
title: Duel
params: {arms: 2}
symbols: {A: {name: Aspect}, B: {name: Brawn}}
tables: {cards: cards.csv}
hands:
  cards: cards
  limits: {hands: arms}
  stakes: {flight: flight, killing: a killing}
  circumstances: {night: at night}
"""
HEADER = "Title,Value,Symbols,Hands,Only,Only With,only_for,Per day,Forces,Owner\n"


def load(folder, rows, game=GAME, header=HEADER):
    return load_game(write_files(folder, {"game.yaml": game, "cards.csv": header + rows}))


def errors(*arguments):
    with pytest.raises(PnpError) as failure:
        load(*arguments)
    return [str(problem) for problem in failure.value.problems if problem.severity == "error"]


def notes(game):
    return [card_notes(game, "cards", row) for row in game.tables["cards"].rows]


@pytest.mark.parametrize(
    ("cell", "known", "symbols"),
    [
        ("AB", "ABC", "A B"),
        ("A, b", "ABC", "A B"),
        (["C", "AB"], "ABC", "C A B"),
        ("AZ", "ABC", "A Z"),
        ("Cab", "ABC", "Cab"),
        ("fire ICE", ["Fire", "Ice"], "Fire Ice"),
        ("Fire Ice", [], "Fire Ice"),
        ("FIRE", [], "FIRE"),
        ("ABD", [], "A B D"),
        ("🔥❄️", [], "🔥 ❄️"),
        (":fire::snowflake-1:", [], ":fire: :snowflake-1:"),
        ("—", "ABC", ""),
    ],
)
def test_a_symbols_cell_is_read_however_it_is_typed(cell, known, symbols):
    assert symbols_of(cell, list(known)) == tuple(symbols.split())


def test_a_symbol_may_have_a_space_in_it():
    assert symbols_of("cold iron, Salt", ["Cold Iron", "Salt"]) == ("Cold Iron", "Salt")


def test_cards_print_each_special_rule(tmp_path):
    game = load(
        tmp_path, 'Axe,3,,2,,,,,killing,Ada\nLeap,+4,A,1,"lost, night",ada,Flight,once,,Bram\nFist,1,B,,,,,3,,\n'
    )
    assert notes(game) == [
        ["Needs both hands.", "Your stakes must include a killing."],
        [
            "Needs one of your hands.",
            "Only after losing a combat and at night.",
            "Only if Ada is in the combat.",
            "Only when the stake is flight.",
            "Once a day.",
        ],
        ["Three times a day."],
    ]
    assert rule_columns(game, "cards") == {"Hands", "Only", "Only With", "only_for", "Per day", "Forces"}


def test_the_sentence_follows_the_limit_and_the_designers_wording(tmp_path):
    game = GAME.replace("arms: 2", "arms: 4") + '  wording: {per_day: "{Times} a night."}\n  columns: {per_day: Uses}\n'
    assert notes(load(tmp_path, "Axe,3,2,2\n", game, "Title,Value,Hands,Uses\n")) == [
        ["Needs two of your hands.", "Twice a night."]
    ]


def test_every_bad_cell_is_reported_at_its_line(tmp_path):
    rows = "Axe,three,AZ,-1,,,,,kiling,Ada\nLeap,4,AA,,nite,Adda,,0,,Bram\nOdd,1,,,,,flight,,killing,\n"
    found = errors(tmp_path, rows)
    assert [problem.split("\n")[0] for problem in found] == [
        'cards.csv:2: error: Value "three" is not a whole number',
        'cards.csv:2: error: symbol "Z" is not among the symbols in game.yaml',
        'cards.csv:2: error: Hands "-1" is not a whole number of 0 or more',
        'cards.csv:2: error: Forces "kiling" is not in hands.stakes',
        'cards.csv:3: error: symbol "A" is on this card twice',
        'cards.csv:3: error: Only "nite" is not in hands.circumstances',
        'cards.csv:3: error: Only With "Adda" is not a character of this game',
        'cards.csv:3: error: Per day "0" is not a whole number of 1 or more',
        'cards.csv:4: error: "Odd" forces a stake that it may not be played for',
    ]
    assert 'did you mean "killing"?' in found[3]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("cards: cards\n", "cards: crads\n", 'game.yaml:7: error: there is no table "crads"'),
        ("{hands: arms}", "{hnds: 2}", 'game.yaml:8: error: no table of cards has a column "hnds"'),
        ("{hands: arms}", "{hands: arms - 3}", "game.yaml:8: error: limits hands must be a whole number of 0 or more"),
        (
            "circumstances: {night: at night}",
            'wording: {only: "{who}"}',
            "game.yaml:10: error: there is nothing to put",
        ),
    ],
)
def test_a_mistake_in_the_section_is_reported_at_its_line(tmp_path, old, new, problem):
    (found,) = errors(tmp_path, "Axe,3,,,,,,,,\n", GAME.replace(old, new))
    assert found.startswith(problem)


def test_a_card_that_nobody_could_play_is_pointed_out(tmp_path):
    game = load(tmp_path, "Ram,3,,3,,,,,,\nKey,,,,,,,,,\n")
    assert [(problem.severity, problem.message) for problem in game.problems] == [
        ("warning", '"Ram" needs 3 hands, and a player has 2'),
        ("note", '"Key" has no value, so it is in no hand'),
    ]
