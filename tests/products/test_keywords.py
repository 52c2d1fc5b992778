"""Keywords in bold, their reminders, and the glossary."""

import ctypes
import re

import pypdfium2
import pytest

from pnp.game.load import load_game
from pnp.render.cell_text import to_html
from pnp.render.keywords import Keywords
from tests.support import build, problems_of, write_files

FILES = {
    "game.yaml": """\
        format: 1
        title: Aviary
        keywords: words
        tables:
          words: words.csv
          cards: cards.csv
        products:
          cards: {each: cards}
          drawn: {each: cards, design: spell}
          rules: {pages: rules.md}
        packets: {kit: no}
        """,
    "words.csv": "Name,Reminder\nFlying,Only birds block it.\n"
    "Armor X,Prevent X damage.\nFirst strike,Hits <1 & runs.\n",
    "cards.csv": f"Name,Text,Flavor\nHawk,Gains flying.,Armor rusts.\nWall,Armor 3. {'More words go here. ' * 36},\n",
    "rules.md": "# Words\n\n{{ glossary() }}\n",
}


def bold_words(pdf):
    """Those of the text font's bold weight, as the PDF's own fonts tell."""
    text, name = pypdfium2.PdfDocument(pdf)[0].get_textpage(), ctypes.create_string_buffer(200)
    letters = ""
    for place in range(text.count_chars()):
        name.value = b""
        pypdfium2.raw.FPDFText_GetFontInfo(text.raw, place, name, 200, None)
        letters += chr(pypdfium2.raw.FPDFText_GetUnicode(text.raw, place)) if b"Bold" in name.value else " "
    return re.findall(r"\w+", letters)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("keywords") / "aviary", FILES)
    return build(folder, folder.parent / "out", "--strict")


@pytest.mark.parametrize("product", ["cards", "drawn"])
def test_a_keyword_is_bold_and_has_its_reminder_where_there_is_room(built, product):
    text, bold = built.text(product=product), bold_words(built.path(product=product))
    assert "Gains flying. (Flying: Only birds block it.)" in text and "Prevent" not in text
    assert text.count("here") == 36
    assert "flying" in bold and bold.count("Armor") == 1 and "Gains" not in bold


def test_the_glossary_is_in_order(built):
    entries = "Armor X. Prevent X damage. First strike. Hits <1 & runs. Flying. Only birds block it."
    assert entries in built.text(product="rules")


def test_a_changed_reminder_changes_the_stamps_of_its_cards_alone(built, tmp_path):
    changed = FILES | {"words.csv": FILES["words.csv"].replace("birds", "bats")}
    again = build(write_files(tmp_path / "aviary", changed), tmp_path / "out", "--only", "cards")
    before, after = (re.findall(r"\b\w{4}·\w{3}\b", each.text(product="cards")) for each in (built, again))
    assert [old == new for old, new in zip(before, after, strict=True)] == [False, True]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("Armor 2", "<b>Armor 2</b> (Prevent 2 damage.)"),
        ("Armor 1d6+2", "<b>Armor 1d6+2</b> (Prevent 1d6+2 damage.)"),
        ("Armor 1/2.", "<b>Armor 1/2</b>. (Prevent 1/2 damage.)"),
        ("Armor 1.5", "<b>Armor 1.5</b> (Prevent 1.5 damage.)"),
        ("Armor: 2-4", "<b>Armor: 2-4</b> (Prevent 2-4 damage.)"),
        ("Armor 50%", "<b>Armor 50%</b> (Prevent 50% damage.)"),
        ("**Armor** 2", "<b>Armor</b> 2 (Prevent 2 damage.)"),
        ("A & Armor **12**", "A &amp; <b>Armor</b> <b>12</b> (Armor: Prevent 12 damage.)"),
        ("Armor 2, 3 if hurt", "<b>Armor 2</b>, 3 if hurt (Armor: Prevent 2 damage.)"),
        ("Armor 2 or Armor 3", "<b>Armor 2</b> or <b>Armor 3</b> (Armor: Prevent X damage.)"),
        ("Armor 1.5th", "<b>Armor</b> 1.5th (Armor: Prevent X damage.)"),
        ("Armory of flyingfish", "Armory of flyingfish"),
        ("**Flying**\nFlying", "<b>Flying</b> (Only birds block it.)<br><b>Flying</b>"),
        ("Flying (my own words)", "<b>Flying</b> (my own words)"),
        ("A FIRST  STRIKE & <3", "A <b>FIRST  STRIKE</b> &amp; &lt;3 (First strike: Hits &lt;1 &amp; runs.)"),
    ],
)
def test_what_counts_as_a_keyword(tmp_path, typed, printed):
    html = Keywords(load_game(write_files(tmp_path, FILES))).marked(to_html(typed), set())
    assert re.sub(r"</?(span|i)\b[^>]*>", "", html) == printed


@pytest.mark.parametrize(
    ("hiding", "printed"), [("gm: reminder", "<b>Flying</b>"), ("secret: name", "Flying"), ("audience: gm", "Flying")]
)
def test_a_card_tells_nothing_that_is_hidden(tmp_path, hiding, printed):
    game = FILES["game.yaml"].replace("words.csv", f"{{file: words.csv, {hiding}}}")
    assert Keywords(load_game(write_files(tmp_path, FILES | {"game.yaml": game}))).marked("Flying", set()) == printed


def test_a_table_that_is_not_there_is_an_error_at_the_key(tmp_path):
    game = "format: 1\ntitle: T\nkeywords: word\ntables: {words: words.csv}\n"
    found = problems_of(write_files(tmp_path, FILES | {"game.yaml": game}))[0]
    assert (found["line"], found["hint"]) == (3, 'did you mean "words"?')


def test_a_reminder_that_a_translation_loses_is_told(tmp_path):
    files = {
        "game.yaml": "format: 1\ntitle: T\nlanguages: [de]\nkeywords: words\npackets: {kit: no}\n"
        "tables: {words: words.csv, cards: cards.csv}\nproducts: {cards: {each: cards}}\n",
        "words.csv": "Name,Reminder,Name DE,Reminder DE\nFlying,Skips walls.,Fliegend,Umgeht Mauern.\n",
        "cards.csv": "Name,Text,Text DE\nOwl,Flying.,Fliegend.\nBat,It is flying.,Sie fliegt.\nCat,Naps.,Döst.\n",
    }
    built = build(write_files(tmp_path / "g", files), tmp_path / "out")
    assert "lacks the keyword" not in built.stderr
    told = [each for each in problems_of(tmp_path / "g", "--language", "de") if "keyword" in each["message"]]
    assert [(each["file"], each["line"]) for each in told] == [("cards.csv", 3)]
    assert '"Bat" lacks the keyword "Fliegend"' in told[0]["message"]
