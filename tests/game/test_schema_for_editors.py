import pytest
import yaml
from jsonschema import Draft7Validator

from pnp.files import CONTENT, TEMPLATES
from pnp.game.schema.for_editors import game_schema
from pnp.game.schema.game import GameSpec
from pnp.game.sources import games_in
from tests.support import NIGHT_FERRY

SCHEMA = game_schema()
START = "format: 1\ntitle: 1984\n"


def faults(text):
    return [error.message for error in Draft7Validator(SCHEMA).iter_errors(yaml.safe_load(text))]


def test_it_is_a_schema_that_describes_every_key():
    Draft7Validator.check_schema(SCHEMA)
    assert SCHEMA["properties"].keys() == GameSpec.model_fields.keys()
    assert all(key["description"] for key in SCHEMA["properties"].values())


@pytest.mark.parametrize(
    "game", [TEMPLATES / "starter/game", NIGHT_FERRY, *games_in(CONTENT)], ids=lambda path: path.name
)
def test_every_game_meets_it(game):
    assert faults((game / "game.yaml").read_text("utf-8")) == []


@pytest.mark.parametrize(
    "text",
    [
        "version: 0.3",
        "language: no",
        "paper: A4",
        "paper: [letter, a4]",
        "theme: noir",
        "theme: {base: noir, capitals: 'yes'}",
        "tables:\nproducts:",
        "tables: {cards: cards.csv}",
        "tables: {cast: {file: a.csv, secret: agenda, ties: ties, header: none, rename: }}",
        "mechanics: {m: {given: {a: 0, b: true}, steps: {c: 3}, goal: Win}}",
        "hands: {cards: cards, limits: {hands: 2}, senses: false}",
        "products: {c: {each: cards, bleed: 3, back_offset: [1, -0.5]}, r: {pages: a.md, fit: '1'}}",
    ],
)
def test_it_accepts_what_the_model_does(text):
    GameSpec.model_validate({key: value for key, value in yaml.load(START + text, yaml.BaseLoader).items() if value})
    assert faults(START + text) == []


@pytest.mark.parametrize(
    "text",
    [
        "titel: x",
        "paper: a44",
        "theme: {colours: {}}",
        "tables: {cards: {fiel: a.csv}}",
        "tables: {cast: {ties: {column: a, at_lest: 1}}}",
        "mechanics: {m: {step: {}}}",
        "products: {c: {eech: cards}}",
        "products: {c: {as: website}}",
        "products: {r: {pages: a.md, fit: one}}",
    ],
)
def test_it_refuses_a_misspelling(text):
    assert faults(START + text)
