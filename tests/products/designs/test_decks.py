"""Whole decks in designs: numbers, backs, stamps, secrets and exports; the bundled designs; and the guide."""

import csv
import re
import runpy

import pytest
from PIL import Image

from pnp.game.theme import bundled_themes
from pnp.press.layout.run import lay_out
from pnp.products.designs import bundled
from tests.products.designs.drawing import BLUE, RED, WHITE, Card, deck_of, drawn, game, striped
from tests.support import ROOT, build, pdf_text, pnp, problems_of, write_files

NUMBERED = """
boxes:
  name:   {text: "{{ row.name }} {{ card.number }}/{{ card.total }} {{ stamp }}", at: [5, 5, 53, 8]}
  rules:  {text: "{{ row.text }} +{{ params.bonus }}", at: [5, 20, 53, 30]}
"""
SECRET_GAME = """\
format: 1
title: Trial
paper: a4
params: {bonus: 1}
tables:
  cast: cast.csv
  cards: {file: cards.csv, owner: cast, gm: [truth]}
products:
  cards: {each: cards, design: mine}
packets: {each: cast, kit: no}
"""


def test_numbers_count_copies_in_the_pdf_and_in_exports(tmp_path):
    table = "Name,Text,Qty\n" + "".join(f"Card{letter},x,2\n" for letter in "ABC") + "Never,x,0\n"
    folder = game(tmp_path / "trial", NUMBERED, table, top="params: {bonus: 1}\n")
    built = build(folder, tmp_path / "out")
    expected = [(f"Card{'AABBCC'[n]}", f"{n + 1}/6") for n in range(6)]
    assert re.findall(r"(Card\w) (\d/\d)", built.text(kind="cards")) == expected
    assert pnp("export", "png", folder, "-o", tmp_path / "out").exit_code == 0
    (counts,) = (built.folder / "export").rglob("*.csv")
    rows = list(csv.reader(counts.read_text("utf-8").splitlines()))[1:]
    assert len({(counts.parent / row[2]).read_bytes() for row in rows}) == 6


def test_a_stamp_follows_words_and_not_numbers_places_or_ink(tmp_path):
    def stamp(design=NUMBERED, first="", bonus=1, **options):
        game(tmp_path, design, f"Name,Text\n{first}Elf,x\n", top=f"params: {{bonus: {bonus}}}\n")
        return deck_of(tmp_path, **options).pieces[-1].stamp

    assert stamp() == stamp(first="Orc,y\n") == stamp(NUMBERED.replace("20", "25")) == stamp(low_ink=True)
    assert stamp() != stamp(bonus=2) and stamp() != stamp(NUMBERED.replace("+", "plus "))


def test_a_public_decks_numbers_give_away_no_hidden_quantity(tmp_path):
    top = "format: 1\ntitle: Trial\nparams: {bonus: 1}\ntables: {cards: {file: cards.csv, gm: [qty]}}\n"
    products = "products: {cards: {each: cards, design: mine, audience: public}}\npackets: {kit: no}"
    files = {"game.yaml": top + products, "cards.csv": "Name,Text,Qty\nElf,x,3\nOrc,y,2\n"}
    built = build(write_files(tmp_path / "trial", {**files, "designs/mine.yaml": NUMBERED}), tmp_path / "out")
    assert re.findall(r"(Elf|Orc) (\d/\d)", built.text(kind="cards")) == [("Elf", "1/2"), ("Orc", "2/2")]


def test_a_secret_decks_numbers_give_away_no_owner(tmp_path):
    rows = "".join(f"Card{n:02d},{'Ada' if n < 6 else 'Bob'},Plain words {n},Zebrafish{n}\n" for n in range(12))
    files = {"game.yaml": SECRET_GAME, "cast.csv": "Name\nAda\nBob\n", "cards.csv": "Name,Owner,Text,Truth\n" + rows}
    design = NUMBERED + "  truth: {text: truth, at: [5, 60, 53, 8]}\n"
    built = build(write_files(tmp_path / "trial", {**files, "designs/mine.yaml": design}), tmp_path / "out")
    card = r"(Card\d\d) (\d+)/12 (\S+)"
    whole = re.findall(card, built.text(kind="cards", audience="gm"))
    assert [int(number) for _, number, _ in sorted(whole, key=lambda each: each[2])] == list(range(1, 13))
    ada = pdf_text(built.path(kind="packet", audience="player:Ada"))
    assert set(re.findall(card, ada)) == set(whole[:6]) and "Zebrafish" not in ada
    assert sorted(int(number) for _, number, _ in whole[:6]) != list(range(1, 7))


def test_a_secret_word_or_picture_on_a_public_design_is_caught(tmp_path):
    settings = SECRET_GAME.replace("  cards: {each: cards, design: mine}", "  badges: {each: cast, design: mine}")
    table = "Name,Owner,Text,Truth,Art\nKey,Ada,The mayor poisoned the well at midnight,,clue.png\n"
    files = {"game.yaml": settings, "cast.csv": "Name\nAda\nBob\n", "cards.csv": table, "clue.png": striped(RED, BLUE)}
    for content in ("label: The mayor poisoned the well at midnight, outline: white", "picture: clue.png"):
        write_files(tmp_path, {**files, "designs/mine.yaml": f"boxes:\n  leak: {{{content}, at: [5, 5, 30, 40]}}\n"})
        assert any(p["severity"] == "error" and "secret" in p["message"] for p in problems_of(tmp_path)), content


def test_rows_differ_in_design_and_orientation_and_share_one_back(tmp_path):
    files = {
        "designs/wide.yaml": "orientation: landscape\nboxes:\n  top: {at: [0, 0, 100%, 10], fill: red}\n",
        "designs/tall.yaml": "boxes:\n  top: {at: [0, 0, 100%, 10], fill: blue}\n",
        "cards.csv": "Name,Type,Kind,Way\nA,One,wide,\nB,Two,tall,\nC,One,tall,landscape\nDefault,Two,,landscape\n",
        "game.yaml": "format: 1\ntitle: Trial\ntables: {cards: cards.csv}\nproducts:\n  cards:\n    each: cards\n"
        '    design: "{{ row.kind }}"\n    orientation: "{{ row.way }}"\n    back_design: crest\n    layout: duplex\n',
    }
    wide, tall, turned, default = drawn(write_files(tmp_path, files))
    assert {(card.face.width, card.face.height) for card in (wide, tall, turned, default)} == {(63.5, 88.9)}
    assert [(card.at(5, 44), card.at(30, 5)) for card in (wide, tall, turned)] == [
        (RED, WHITE), (WHITE, BLUE), (BLUE, WHITE),
    ]  # fmt: skip
    left, top, right, bottom = default.where("Default")
    assert bottom - top > 2 * (right - left) and right < 20
    assert len({piece.back.key for piece in deck_of(tmp_path).pieces}) == 1
    write_files(tmp_path, {"cards.csv": "Name,Kind,Way\nA,tall,\nB,wid,\n"})
    (problem,) = problems_of(tmp_path)
    assert (problem["file"], problem["line"]) == ("cards.csv", 3) and '"wide"' in problem["hint"]


def test_double_faced_cards(tmp_path):
    table = "Name,Text,Health,Back Name,Back Text,Back Attack\n"
    table += "Shepherd,By day.,22,Wolf,By night.,44\nSheep,Baa.,,,,\n"
    folder = game(tmp_path, "extends: creature\n", table, "back_design: creature, layout: duplex")
    two_faced, plain = deck_of(folder).pieces
    front, back, usual = (Card(lay_out([job])[0]).text for job in (two_faced.front, two_faced.back, plain.back))
    assert re.match(r"Shepherd By day. 22 1/2", front.removeprefix("S ")), front
    assert re.fullmatch(r"Wolf By night. \W*44 22 1/2", back.removeprefix("W ")), back
    assert usual == "Trial"
    (front, _) = drawn(game(tmp_path, "extends: creature\n", table, "back_design: crest, layout: duplex"))
    assert "Wolf" in front.text


def test_a_second_face_lies_as_its_front_does(tmp_path):
    design = "boxes:\n  top: {at: [0, 0, 100%, 10], fill: blue}\n  name: {text: name, at: [5, 20, 40, 8]}\n"
    table = "Name,Back Name,Way\nSiege,Ruin,landscape\nElf,Wolf,\nFord,,landscape\nImp,,\n"
    folder = game(tmp_path, design, table, 'back_design: mine, orientation: "{{ row.way }}", layout: duplex')
    siege, elf, ford, imp = deck_of(folder).pieces
    backs = [Card(lay_out([piece.back])[0]) for piece in (siege, elf)]
    assert [(back.at(5, 44), back.at(30, 5)) for back in backs] == [(BLUE, WHITE), (WHITE, BLUE)]
    assert ford.back.key == imp.back.key


# These are tried on their own pieces, in tests/products/pieces.
NOT_CARDS = {
    "cover",
    "board",
    "board-art",
    "map",
    "mat",
    "box",
    "box-back",
    "box-side",
    "letter",
    "seal",
    "standee",
    "tent",
}
NOT_CARDS |= {"tile", "tile-back", "triangle", "triangle-back"}
ROWS = (
    "Name,Type,Cost,Attack,Health,Text,Flavor,Rarity,Rank,Suit,Art\n"
    "Elf,Scout,1,2,3,Draw a card.,Swift.,Rare,7,hearts,art.png\n"
    f"The Most Ancient Keeper of the Northern Gate,Legendary Creature,10,12,12,{'Draw two cards. ' * 9},,,K,Cups,\n"
)


@pytest.mark.parametrize(("number", "name"), list(enumerate(n for n in bundled.gallery() if n not in NOT_CARDS)))
def test_a_bundled_design_is_sound_in_other_themes_sizes_and_inks(tmp_path, number, name):
    themes = list(bundled_themes())
    for turn, options in enumerate(({}, {"low_ink": True}, {"size": "tarot"}, {"size": "mini"})):
        if options.get("size") and name in ("badge", "sign"):
            continue
        top = f"theme: {themes[(number + 2 * turn) % len(themes)]}\n"
        top += "language: he\n" * (turn == 1)
        folder = game(tmp_path, f"extends: {name}\n", ROWS, "overflow: continue", top, art_png=striped(RED, BLUE))
        first, second = drawn(folder, **options)
        assert [(fault.field, fault.message) for fault in first.laid.faults + second.laid.faults] == [], options
        shown = {"crest": ["trial"], "badge": ["elf", "scout"]}.get(name, ["elf", "draw a card", "swift", "rare"])
        assert all(words in first.text.lower().replace("s c o u t", "scout") for words in shown), first.text


@pytest.mark.parametrize("name", ["creature", "full-art", "event", "spell", "item"])
def test_long_text_runs_on_whole_and_each_card_says_whose_it_is(tmp_path, name):
    words = [f"w{number}x" for number in range(330)]
    table = f"Name,Text,Flavor\nWyrm,{' '.join(words)},Farewell.\n"
    [card] = drawn(game(tmp_path, f"extends: {name}\n", table, "overflow: continue"))
    texts = [Card(card.laid, part).text for part in range(len(card.laid.faces))]
    assert not card.laid.faults and texts[1:] and all("Wyrm" in text for text in texts) and "Farewell" in texts[-1]
    assert re.findall(r"w\d+x", " ".join(texts)) == words


def test_a_playing_card_has_as_many_pips_as_its_rank_even_when_small(tmp_path):
    cards = drawn(game(tmp_path, "extends: playing-card\n", "Rank,Suit\n0,hearts\n1,hearts\n10,hearts\n", "size: mini"))
    assert [card.at(22.2, 31.7)[1] < 100 for card in cards[:2]] == [False, True]
    assert [fault for card in cards for fault in card.laid.faults] == []


def test_a_lone_spreadsheet_takes_a_design_and_its_size(tmp_path):
    write_files(tmp_path, {"cast.csv": "Name,Role\nAda Thorne,Mayor\n"})
    assert "Ada Thorne" in build(tmp_path / "cast.csv", tmp_path / "out", "--design", "badge").text(kind="cards")
    assert pnp("export", "png", tmp_path / "cast.csv", "--design", "badge", "-o", tmp_path / "out").exit_code == 0
    assert {Image.open(path).size for path in (tmp_path / "out").rglob("*.png")} == {(1200, 900)}
    assert '"badge"' in pnp("build", tmp_path / "cast.csv", "--design", "bagde", "-o", tmp_path / "out").stderr


def test_every_snippet_of_the_guide_works(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs" / "scripts")
    script = runpy.run_path(str(ROOT / "docs" / "scripts" / "design_pictures.py"))
    guide = script["GUIDE"].read_text("utf-8")
    steps = list(script["steps"](guide))
    assert len(steps) == guide.count("<img ") > 5
    write_files(tmp_path, {name: striped(RED, BLUE) for name in script["ART"]})
    for name, files in steps:
        assert (ROOT / "docs" / "images" / f"{name}.webp").exists()
        problems = problems_of(write_files(tmp_path, files))
        assert [each for each in problems if "has no place for Text, Flavor" not in each["message"]] == [], name


def test_designs_with_one_base_keep_their_own_values(tmp_path):
    base = "values: {hue: red}\nboxes:\n  top: {at: [0, 0, 100%, 10], fill: hue}\n"
    game(tmp_path, base, "Name,Kind\nA,mine\nB,other\n", designs__other_yaml="extends: mine\nvalues: {hue: blue}\n")
    settings = (tmp_path / "game.yaml").read_text().replace("design: mine", 'design: "{{ row.kind }}"')
    assert [card.at(30, 5) for card in drawn(write_files(tmp_path, {"game.yaml": settings}))] == [RED, BLUE]


def test_the_column_that_picks_the_design_is_not_printed(tmp_path):
    game(tmp_path, "", "Name,Kind,Rarity\nElf,party,Rare\n")
    settings = (tmp_path / "game.yaml").read_text().replace("design: mine", 'design: "{{ row.kind }}"')
    (card,) = drawn(write_files(tmp_path, {"game.yaml": settings}))
    assert "Rare" in card.text and "party" not in card.text


def test_the_usual_back_says_nothing_of_art_that_a_design_crops(tmp_path):
    design, art = "boxes:\n  art: {picture: art, at: [5, 5, 20, 60]}", striped(RED, BLUE, size=(600, 1800))
    assert problems_of(game(tmp_path, design, "Name,Art\nElf,a.png", "layout: duplex", a_png=art)) == []


def test_a_design_with_no_box_for_its_stamp_gets_it_in_a_free_place(tmp_path):
    design = """
    boxes:
      ground: {at: [0, 0, 100%, 100%], fill: black}
      name:   {text: name, at: [5, 5, 50, 8], color: white}
      badge:  {text: name, at: [48, 74, 12, 12], shape: round, fill: white}
    """
    stamp = str(deck_of(game(tmp_path, design)).pieces[0].stamp)
    (card,) = drawn(tmp_path)
    left, top, right, bottom = card.where(stamp)
    assert left >= 3 and right < 48 and 80 < top < bottom <= 85.9 and not card.laid.faults
    assert card.image.crop([round(10 * each) + 30 for each in (left, top, right, bottom)]).getextrema()[0][1] > 130
    assert stamp not in drawn(game(tmp_path, design + "stamp: no\n"))[0].text
    assert drawn(game(tmp_path, design + "  own: {text: stamp, at: [5, 40, 30, 5]}\n"))[0].text.count("·") == 1
    assert "·" not in drawn(game(tmp_path, design, keys="shape: hex, size: 80mm"))[0].text


def test_a_title_that_no_font_can_print_leaves_no_colon(tmp_path):
    folder = game(tmp_path / "game", "boxes:\n  a: {fill: red, at: [5, 5, 9, 9]}\n", top="packets: {kit: no}\n")
    (folder / "game.yaml").write_text((folder / "game.yaml").read_text("utf-8").replace("Trial", "\U0010fffc"), "utf-8")
    text = build(folder, tmp_path / "out").text(product="cards")
    assert "Cards · Print on A4" in text and ": Cards" not in text
