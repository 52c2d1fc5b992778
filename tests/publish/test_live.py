"""Live values outside pages. Nothing here is laid out."""

import pytest

from pnp import load_game
from pnp.problems import Report
from pnp.publish.edition import Edition
from pnp.publish.options import Options
from tests.support import write_files

TOP = "format: 1\ntitle: Trial\nparams: {luck: 7}\n"


def edition_of(folder, yaml, **files):
    return Edition.of(load_game(write_files(folder, {"game.yaml": TOP + yaml, **files})), Options(), Report())


@pytest.mark.parametrize(
    ("cell", "is_meant"),
    [
        ("Add {{ params.luck }}.", True),
        ("{{ 7*7 }} {{2 * params['luck']}}", True),
        ("{% if params.luck %}Yes{% endif %}", True),
        ("{{ chance('d6 > 3') }}", True),
        ("{{ 7*7 }}", False),
        ("{{ params.other }} {{ my.params.luck }} {{ shout('x') }} {{ chance }}", False),
        ("params.luck {{ x }} chance(1)", False),
    ],
)
def test_a_live_value_in_a_plain_column_is_a_warning_only_if_plainly_meant(tmp_path, cell, is_meant):
    cards = {"a.csv": f"Name,Text\nElf,Runs\nOrc,{cell}\n"}
    edition = edition_of(tmp_path, "tables: {cards: a.csv}", **cards)
    assert edition.whole.tables["cards"].rows[1].cells["Text"] == cell
    assert [(each.severity, str(each.position), each.hint) for each in edition.report.problems] == [
        ("warning", "a.csv:3", 'add `live: [Text]` to the table "cards" in game.yaml')
    ] * is_meant


def test_a_column_gets_one_warning_and_none_once_it_is_live(tmp_path):
    cards = {"a.csv": "Name,Text\n" + "Orc,{{ params.luck }}\n" * 3}
    [problem] = edition_of(tmp_path, "tables: {cards: {file: a.csv, live: name}}", **cards).report.problems
    assert problem.message == (
        '{{ params.luck }} prints as typed, since the column "Text" is not live (2 more rows like this)'
    )
    assert "`live: [name, Text]`" in problem.hint
    edition = edition_of(tmp_path, "tables: {cards: {file: a.csv, live: text}}")
    assert (edition.whole.tables["cards"].rows[0].cells["Text"], edition.report.problems) == ("7", ())
