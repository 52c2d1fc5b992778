import re
import shlex
import shutil

import pytest
import yaml

from tests.handouts.casts import picture
from tests.support import ROOT, build, page_texts, pnp, write_files

# A game with a record that pnp 0.1 wrote. Never write it again: every later version must read it, and agree with it.
SAVED = ROOT / "tests" / "fixtures" / "lock-keepers"


@pytest.fixture
def game(tmp_path):
    return shutil.copytree(SAVED, tmp_path / "lock-keepers")


def edit(game, file, *swaps):
    text = (game / file).read_text("utf-8")
    for old, new in swaps:
        assert old in text
        text = text.replace(old, new)
    write_files(game, {file: text})


def reprints(game):
    """For each reader, the text of the pages and the number of cards."""
    built = build(game, game.parent / "out", "--only", "rules", "--since", "first")
    entries = built.entries(kind="reprint")
    return {e["audience"].removeprefix("player:"): (page_texts(built.folder / e["path"]), e["cards"]) for e in entries}


def slip(pages):
    out, _, into = pages[1].partition("Put in")
    titles = r"Windlass|Brass Crank|Skeleton Keyring|Tide Table|Towrope|Bilge Pump|Rules"
    return re.findall(titles, out), re.findall(titles, into)


def test_reordering_rows_and_a_new_version_change_nothing(game):
    for file in ("cards.csv", "cast.csv"):
        header, *rows = (game / file).read_text("utf-8").splitlines()
        write_files(game, {file: "\n".join([header, *reversed(rows)])})
    edit(game, "game.yaml", ('version: "1"', 'version: "2"\ntheme: noir\npaper: a4'))
    assert reprints(game) == {}
    assert pnp("release", game, "second").exit_code == 0
    first, second = (yaml.safe_load((game / "releases" / f"{n}.yaml").read_text("utf-8")) for n in ("first", "second"))
    assert first["pieces"] == second["pieces"] and first["odds"]["heave"] == {"Open": "41.67%", "Stuck": "58.33%"}


def test_only_the_affected_player_gets_only_the_changed_card(game):
    edit(game, "cards.csv", ("Windlass,1,2", "Windlass,1,7"))
    made = reprints(game)
    assert made.keys() == {"Ada", "gm"}
    pages, cards = made["Ada"]
    assert slip(pages) == (["Windlass"], ["Windlass"]) and cards == 1 and "Windlass" not in pages[0]
    old, new = re.findall(r"\b\w{4}·\w{3}\b", pages[1])
    assert old[:4] == new[:4] and old != new and new in pages[2] and "Keyring" not in " ".join(pages)
    assert "value 2 7" in made["gm"][0][0]


def test_renamed_moved_removed_and_recounted_cards(game):
    edit(
        game, "cards.csv",
        ("Windlass", "Brass Crank"), ("any gate.,Ada", "any gate.,Cy"), ("Tide Table,2", "Tide Table,5"),
        ("Towrope,1,1,Pull a boat one length.,Ben,\n", ""), ("Bilge Pump,3", "Bilge Pump,4"),
    )  # fmt: skip
    made = reprints(game)
    assert [sorted(titles) for titles in slip(made["Ada"][0])] == [["Skeleton Keyring", "Windlass"], ["Brass Crank"]]
    assert slip(made["Ben"][0]) == (["Towrope"], ["Tide Table"])
    assert slip(made["Cy"][0]) == ([], ["Skeleton Keyring"]) and "Ada" not in " ".join(made["Cy"][0])
    assert {who: cards for who, (_, cards) in made.items()} == {"Ada": 1, "Ben": 3, "Cy": 1, "gm": 1}
    listed = " ".join(made["gm"][0])
    for words in ("renamed", "title Windlass Brass Crank", "moved", "held by Ada Cy", "removed", "Ben ×2 Ben ×5"):
        assert words in listed


def test_a_changed_rule_reaches_everyone_and_the_gm_sees_the_odds_move(game):
    edit(game, "game.yaml", ("hard: 8", "hard: 9"))
    made = reprints(game)
    for who in ("Ada", "Ben", "Cy"):
        assert (
            slip(made[who][0]) == (["Rules"], ["Rules"]) and "9 or more" in made[who][0][2] and len(made[who][0]) == 4
        )
    listed = " ".join(made["gm"][0])
    assert "hard 8 9" in listed and "heave: Open 41.67% 27.78%" in listed


def test_a_renamed_character_keeps_what_does_not_print_the_name(game):
    edit(game, "cast.csv", ("Ada,", "Adela,"))
    edit(game, "cards.csv", (",Ada,", ",Adela,"))
    made = reprints(game)
    assert made.keys() == {"Adela", "gm"} and slip(made["Adela"][0]) == (["Windlass"], ["Windlass"])
    assert "Ada is now called Adela" in made["gm"][0][0]


def test_a_sheet_is_reprinted_for_its_own_words_and_not_for_a_new_version(game):
    edit(game, "game.yaml", ("products:", "products:\n  sheets: {each: cast, template: sheet}"))
    assert pnp("release", game, "first", "--force").exit_code == 0
    edit(game, "game.yaml", ('version: "1"', 'version: "2"\npaper: a4'))
    edit(game, "cast.csv", ("the piano", "the harpsichord"))
    made = reprints(game)
    assert made.keys() == {"Ben", "gm"} and "harpsichord" in made["Ben"][0][2] and len(made["Ben"][0]) == 4


def test_a_game_without_players_reprints_for_the_gm(game):
    edit(game, "game.yaml", ("packets:\n  each: cast\n", ""))
    assert pnp("release", game, "first", "--force").exit_code == 0
    edit(game, "cards.csv", ("Tide Table,2,1", "Tide Table,2,6"))
    [(who, (pages, cards))] = reprints(game).items()
    assert (who, cards) == ("gm", 2) and "Windlass" not in " ".join(pages)


def test_a_release_is_never_replaced_unasked(game):
    saved = (game / "releases" / "first.yaml").read_bytes()
    edit(game, "cards.csv", ("Windlass", "Crank"))
    result = pnp("release", game, "first")
    assert result.exit_code == 1 and "--force" in result.stderr
    assert (game / "releases" / "first.yaml").read_bytes() == saved
    assert pnp("release", game, "first", "--force").exit_code == 0
    assert "title: Crank" in (game / "releases" / "first.yaml").read_text("utf-8")


@pytest.mark.parametrize("name", ["../up", "a/b", ".", ""])
def test_a_release_stays_in_its_folder(game, name):
    result = pnp("release", game, name)
    assert result.exit_code == 1 and "cannot be the name of a release" in result.stderr


def test_a_game_with_errors_is_not_released(game):
    edit(game, "cards.csv", (",Ben,", ",Bne,"))
    assert pnp("release", game, "second").exit_code == 1 and not (game / "releases" / "second.yaml").exists()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text.replace("format: 1", "format: 2"), "first.yaml:2: error: this release is in format 2"),
        (lambda text: text[: text.rindex("- product")], "is damaged: it lists"),
        (lambda text: text[:-9], "is damaged: digest"),
        (lambda text: text.replace("pieces:", "<<<<<<< HEAD\npieces:"), "is damaged"),
        (lambda text: text.replace("Ben: 2", "Bob: 2"), '"Bob" is not among its players'),
        (lambda text: "", "is damaged"),
    ],
)
def test_a_newer_or_damaged_record_is_refused(game, damage, message):
    path = game / "releases" / "first.yaml"
    path.write_text(damage(path.read_text("utf-8")), "utf-8")
    result = pnp("build", game, "-o", game.parent / "out", "--only", "rules", "--since", "first")
    assert result.exit_code == 1 and message in result.stderr


def test_an_unknown_release_gets_a_suggestion(game):
    result = pnp("build", game, "-o", game.parent / "out", "--only", "rules", "--since", "frist")
    assert result.exit_code == 1 and 'did you mean "first"?' in result.stderr


def test_a_lone_file_is_told_the_commands_that_give_it_a_release(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"my decks/cards.csv": "name\nOar\n"}))
    refused = pnp("release", "my decks/cards.csv", "one")
    commands = re.findall(r"`pnp (.*?)`", refused.stderr)
    assert refused.exit_code == 1 and [pnp(*shlex.split(each)).exit_code for each in commands] == [0, 0]
    assert (tmp_path / "my-game" / "releases" / "one.yaml").is_file()


def test_a_repainted_picture_is_explained_to_the_gm(tmp_path):
    files = {
        "game.yaml": "format: 1\ntitle: Ferry\ntables: {cards: cards.csv}\nproducts: {cards: {each: cards}}",
        "cards.csv": "name,art\nOar,oar.png\n",
        "oar.png": picture("red"),
    }
    game = write_files(tmp_path / "ferry", files)
    assert pnp("release", game, "one").exit_code == 0
    built = build(
        write_files(game, {"oar.png": picture("blue")}), tmp_path / "out", "--only", "cards", "--since", "one"
    )
    assert "a picture, a live value" in built.text(kind="reprint")


def test_only_a_game_that_comes_with_pnp_is_refused_as_bundled(tmp_path, monkeypatch):
    settings = "format: 1\ntitle: Mine\nlanguages: de\ntables: {a: {rows: [{name: Oar}]}}\nproducts: {a: {each: a}}"
    game = write_files(tmp_path / "content" / "mine", {"game.yaml": settings})
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    for command in (("release", "mine", "a"), ("release", "~/content/mine", "b"), ("translate", "mine", "de")):
        assert pnp(*command).exit_code == 0
    assert {path.name for path in game.glob("*/*")} == {"a.yaml", "b.yaml", "de.po"}
    assert "is a bundled game" in pnp("release", "reveal", "a").stderr


DRAWN = {
    "game.yaml": """\
        format: 1
        title: T
        tables: {cast: {rows: [{name: Ada}]}}
        products:
          rules: {pages: rules.md, cover_art: cover.png}
          harm: {each: cast, template: sheet, sections: [{sections: [{tracks: {Harm: 5}}]}]}
          doom: {each: cast, template: sheet, sections: [{clocks: {Doom: 4}}]}
        packets: {each: cast, kit: no}
        """,
    "rules.md": "# Rules\n\nPay :my-coin:.",
    **dict.fromkeys(("cover.png", "icons/my-coin.png", "icons/my-gem.png"), picture((200, 30, 30))),
}


@pytest.mark.parametrize(
    ("change", "expected", "stamps"),
    [
        (("Harm: 5", "Harm: 6"), ["Harm"], 1),
        (("Doom: 4", "Doom: 6"), ["Doom"], 2),
        ("cover.png", ["Rules"], 1),
        ("icons/my-coin.png", ["Rules"], 1),
        ("icons/my-gem.png", [], 0),
        (("title: T", "title: T\npaper: a5\ntheme: noir"), [], 0),
    ],
)
def test_a_change_with_no_words_is_reprinted(tmp_path, change, expected, stamps):
    game = write_files(tmp_path / "g", DRAWN)
    assert pnp("release", game, "first").exit_code == 0
    write_files(game, {change: picture((30, 30, 200))}) if isinstance(change, str) else edit(game, "game.yaml", change)
    pages = reprints(game).get("Ada", (["", ""], 0))[0]
    assert re.findall("Harm|Doom|Rules", pages[1].partition("Put in")[2]) == expected
    assert len(set(re.findall(r"\b\w{4}·\w{3}\b", pages[1]))) == stamps
    assert all(title in " ".join(pages[2:]).title() for title in expected if title != "Rules")


SEALED = ", fold: sealed"


@pytest.mark.parametrize(
    ("before", "after", "older", "told"),
    [
        ("", SEALED, False, "fold sealed"),
        ("", SEALED, True, "fold sealed"),
        (SEALED, "", True, "fold sealed"),
        (SEALED, SEALED, True, ""),
        (SEALED, f"{SEALED}, outside: hint", False, "outside when hint"),
        ("", ", size: tarot", False, "size 63.5x88.9mm"),
        ("", ", size: 2.5x3.5in, gap: 2", False, ""),
    ],
)
def test_a_piece_that_is_cut_or_folded_another_way_is_reprinted(tmp_path, before, after, older, told):
    spec = (
        "format: 1\ntitle: T\ntables: {cast: {rows: [name: Ada, name: Bo]}, cards: {file: cards.csv, owner: cast}}\n"
        "products: {rules: {pages: rules.md}, cards: {each: cards%s}}\npackets: {each: cast, kit: no}\n"
    )
    cards = "name,owner,when,hint,text\nWindlass,Ada,At dusk,Later,Say vorpalistic.\n"
    game = write_files(tmp_path / "g", {"game.yaml": spec % before, "cards.csv": cards, "rules.md": "Hi."})
    assert pnp("release", game, "first").exit_code == 0
    if older:
        record = game / "releases" / "first.yaml"
        record.write_text(record.read_text("utf-8").partition("\nforms:")[0], "utf-8")
    write_files(game, {"game.yaml": spec % after})
    made = {who: " ".join(pages) for who, (pages, _) in reprints(game).items()}
    assert made.keys() == ({"Ada", "gm"} if told else set())
    if told:
        assert "Take out" in made["Ada"] and told in re.sub(r" [–—]", "", made["gm"]) and "renamed" not in made["gm"]
        assert ("vorpalistic" in made["gm"], "vorpalistic" in made["Ada"]) == (SEALED in after, SEALED not in after)


CARDS = {
    "game.yaml": """
        format: 1
        title: T
        symbols: {F: {icon: fire}, I: {icon: snowflake-1}}
        tables:
          cast: {rows: [{name: Ada}]}
          lots:
            gm: [truth, notes]
            rows: [{name: Pear, type: Fruit, symbols: F, truth: A fake, notes: Dull}, {name: Vase, symbols: I}]
        products:
          rules: {pages: rules.md}
          lots: {each: lots, audience: public, icons: {Fruit: pear}, layout: duplex, back: For sale}
          answers: {each: lots, audience: gm, hide: [notes], design: spell}
        packets: {each: cast, kit: no}
        """,
    "rules.md": "# Rules",
}


@pytest.mark.parametrize(
    ("change", "for_ada", "for_gm"),
    [
        (("A fake", "Priceless"), [], 1),
        (("Dull", "Good"), [], 0),
        (("Fruit: pear", "Fruit: cherry"), ["Pear"], 0),
        (("snowflake-1", "drop"), ["Vase"], 1),
        (("For sale", "Sold"), ["Pear", "Vase"], 0),
        (("title: T", "title: T\ntheme: noir"), [], 0),
    ],
)
def test_a_card_is_reprinted_for_what_its_stamp_does_not_cover(tmp_path, change, for_ada, for_gm):
    game = write_files(tmp_path / "g", CARDS)
    assert pnp("release", game, "first").exit_code == 0
    edit(game, "game.yaml", change)
    made = reprints(game)
    assert sorted(re.findall("Pear|Vase", made.get("Ada", (["", ""], 0))[0][1].partition("Put in")[2])) == for_ada
    pages, cards = made.get("gm", ([], 0))
    assert (cards or 0) == for_gm and ("Priceless" in " ".join(pages)) == (change[1] == "Priceless")
