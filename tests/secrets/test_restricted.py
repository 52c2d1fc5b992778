"""Each way in which something comes to be restricted, and each way in which a hidden column can shape the public."""

import json
import pickle

import pytest

from pnp import load_game
from pnp.game.view import view
from pnp.problems import Report
from pnp.products.editions import open_edition
from pnp.render.options import Options
from pnp.secrets.gm_list import check_gm_list
from pnp.secrets.inventory import secrets_of
from pnp.secrets.search import Search
from pnp.secrets.shaping import check_shaping
from tests.handouts.casts import picture
from tests.support import build, pnp, problems_of, write_files

STORY = "You smothered the old duke with a velvet pillow on midwinter night."
CAST = """\
name,side,hideout,item,file,note
Ada Quill,Traitor,Lighthouse,Master Key,ada.md,Burn this page after reading it. Ada owes the baker money.
Bram,Loyal,,,,Burn this page after reading it.
"""
FILES = {"cast.csv": CAST, "ada.md": f"## Past\n\n{STORY}\n\n![Her](face.png)\n", "face.png": picture((200, 30, 90))}
HIDDEN = "cast: {file: cast.csv, secret: [side, hideout, item, file, note]}"


def game_in(folder, tables=HIDDEN, products="", packets="kit: no", files=()):
    spec = f"format: 1\ntitle: Ferry\ntables: {{{tables}}}\nproducts: {{{products}}}\npackets: {{{packets}}}\n"
    return write_files(folder, {**FILES, "rules.md": "# Rules\n\nRow.\n", "game.yaml": spec, **dict(files)})


def secrets_in(folder):
    """As another process would get them."""
    return pickle.loads(pickle.dumps(secrets_of(open_edition(load_game(folder), Options(), Report()))))


def scan_file(secrets, path, audience, data):
    return [leak.problem() for leak in Search(secrets).leaks(path, audience, data)]


@pytest.fixture(scope="module")
def secrets(tmp_path_factory):
    return secrets_in(game_in(tmp_path_factory.mktemp("ferry")))


@pytest.mark.parametrize(
    ("name", "text", "severity", "quote"),
    [
        ("a.md", "Go to the LIGHT-\nHOUSE.", "error", "LIGHT- HOUSE"),
        ("a.html", "<p><b>Light</b>house</p>", "error", "Lighthouse"),
        ("a.md", "The master\nkey turns.", "error", "master key"),
        (
            "a.md",
            "He smothered the old duke with a velvet pillow on midwinter night",
            "error",
            "smothered the old duke",
        ),
        ("a.md", "Quill is the traitor. Row.", "warning", "Quill is the traitor"),
        ("a.html", "<tr><td>Bram</td><td>Loyal</td></tr>", "warning", "Bram Loyal"),
        ("a.md", "A light house", None, ""),
        ("a.md", "Ask the master. Key points follow.", None, ""),
        ("a.md", "# The master\nKey points", None, ""),
        ("a.md", "- master\n- key", None, ""),
        ("a.html", "<td>master</td><td>key</td>", None, ""),
        ("a.md", "Ada rows. One of you is the traitor.", None, ""),
        ("a.md", "Bram is the traitor.", None, ""),
        ("a.md", "Burn this page after reading it.", None, ""),
    ],
)
def test_what_matches(secrets, name, text, severity, quote):
    found = scan_file(secrets, name, "public", text.encode())
    assert [each.severity for each in found] == [severity] * bool(severity)
    assert all(f'may read: "{quote}' in each.message for each in found)


def test_the_pictures_of_a_file_that_a_hidden_cell_names_are_its_readers_alone(secrets):
    found = [scan_file(secrets, "a.png", reader, FILES["face.png"]) for reader in ("player:Ada Quill", "player:Bram")]
    assert [[str(each.position) for each in problems] for problems in found] == [[], ["ada.md:5"]]


def test_blocks_are_told_apart_in_a_pdf(tmp_path):
    rules = "## The master\n\nKey points follow: a light house, and Ada\n\nTraitor is a word\n\nBram is loyal to all.\n"
    [problem] = problems_of(
        game_in(tmp_path, products="rules: {pages: rules.md, columns: 1}", files={"rules.md": rules})
    )
    assert (problem["severity"], problem["line"]) == ("warning", 7) and '"Bram is loyal to all"' in problem["message"]


OPEN_FILE = "cast: {file: cast.csv, secret: [side]}"
SHEET = "sheets: {each: cast, template: sheet, sections: [%s]}"


@pytest.mark.parametrize(
    ("tables", "products", "severity"),
    [
        (OPEN_FILE, SHEET % "{rules: ada.md, when: side == 'Traitor'}", "warning"),
        (OPEN_FILE, SHEET % "{sections: [{text: %s}], when: name != 'Bram'}" % STORY, "warning"),
        (OPEN_FILE, SHEET % "{rules: '{{ include(row.file) }}'}", "warning"),
        (OPEN_FILE, SHEET % "{rules: ada.md}", None),
        (OPEN_FILE, "a: {each: cast, template: sheet, where: name != 'Bram', sections: [{rules: ada.md}]}", "warning"),
        (OPEN_FILE, "aid: {template: sheet, audience: gm, sections: [{rules: ada.md}]}", "warning"),
        (OPEN_FILE, "plot: {pages: plot.md, audience: gm}", "warning"),
        (f"clues: {{rows: [{{name: A, text: {STORY}}}]}}", "clues: {each: clues, audience: gm}", "warning"),
        (f"{HIDDEN}, everyone: cast.csv", "", "error"),
        (HIDDEN, f"rules: {{pages: rules.md, title: {STORY}}}", "error"),
    ],
)
def test_text_is_secret_however_it_came_to_be_restricted(tmp_path, tables, products, severity):
    game = game_in(tmp_path, tables, products, files={"plot.md": '{{ include("ada.md") }}'})
    found = scan_file(secrets_in(game), "a.md", "public", STORY.encode())
    assert [each.severity for each in found] == [severity] * bool(severity)


@pytest.mark.parametrize(
    ("tables", "products", "packets", "warns"),
    [
        (HIDDEN, "a: {each: cast, audience: public, where: side == 'Loyal'}", "", True),
        (HIDDEN, "a: {each: cast, audience: public, where: side == 'Loyal'}", "allow: [cast.side]", False),
        (HIDDEN, "a: {each: cast, where: side == 'Loyal'}", "each: cast", False),
        (f"{HIDDEN}, b: {{file: cast.csv, where: side == 'Loyal'}}", "a: {each: b}", "", True),
        (f"{HIDDEN}, b: {{rows: [{{name: X, n: 1}}], gm: [n]}}", "a: {each: b, where: n > 0}", "each: cast", True),
        (HIDDEN, "a: {pages: ada.md}", "each: cast, gm: [a]", True),
        (HIDDEN, "a: {pages: ada.md}, b: {pages: rules.md}", "each: cast, include: [b], gm: [a, b]", True),
        (HIDDEN, "a: {pages: ada.md, audience: public}", "each: cast, gm: [a]", False),
        (HIDDEN, "a: {pages: ada.md}, b: {pages: ada.md, as: site}", "each: cast, gm: [a]", False),
        ("b: {rows: [{name: X, n: 1, t: '{{ row.n + 1 }}'}], gm: [n], live: [t]}", "", "", True),
        ("b: {rows: [{name: X, n: 1}], gm: [n], computed: {m: n + 1}}", "", "", False),
    ],
)
def test_settings_that_give_a_secret_away(tmp_path, tables, products, packets, warns):
    game, report = load_game(game_in(tmp_path, tables, products, packets)), Report()
    check_gm_list(open_edition(game, Options(), report))
    check_shaping(game, report)
    assert [each.severity for each in (*game.problems, *report.problems)] == ["warning"] * warns


@pytest.mark.parametrize("key", ["gm", "secret"])
def test_a_computed_column_is_hidden_however_it_reads_a_hidden_one(tmp_path, key):
    hidden = ["row['Dark plot']", "row[which]", "row[usual]", "row", "b", "b[0]['DARK PLOT']", "[row]"]
    shown = ["row['Job']", "row[other]", "len(b)", "job == 'Dark plot'", "job in ['Dark plot']", "b[0].job"]
    row = {"Name": "Ann", "Dark plot": "poisoned the well", "Job": "cook", "Which": "dark plot", "Other": "Job"}
    computed = {f"c{number}": formula for number, formula in enumerate([*shown, *hidden])}
    tables = {"b": {"rows": [row], key: "Dark plot", "computed": computed}}
    settings = {"format": 1, "title": "T", "params": {"usual": "Dark plot"}, "tables": tables}
    game = load_game(write_files(tmp_path, {"game.yaml": json.dumps(settings)}))
    assert sum("poisoned" in str(cell) for cell in game.tables["b"].rows[0].cells.values()) == 1 + len(hidden)
    [seen] = view(game, "public").tables["b"].rows
    assert [computed[column] for column in seen.cells if column in computed] == shown


def test_a_copy_of_a_file_is_read_as_its_own_kind(secrets):
    search, data = Search(secrets), STORY.encode()
    assert [len(search.leaks(name, "public", data)) for name in ("a.bin", "a.md")] == [0, 1]


def test_each_sheet_has_its_own_file_and_the_blank_has_nobodys(tmp_path):
    sections = "{rules: '{{ include(row.file) }}'}, {checks: [Sink it], when: name == 'Bram'}, {text: item, when: item}"
    built = build(game_in(tmp_path / "g", products=SHEET % sections), tmp_path / "out")
    filled, blank = built.text(audience="gm"), built.text(audience="public", kind="sheets")
    assert filled.count(STORY) == filled.count("Sink it") == 1
    assert "duke" not in blank and "Sink" not in blank and "item" in blank.lower()


def test_older_public_files_are_removed_or_named(tmp_path):
    products, out = (
        "srd: {pages: rules.md, as: markdown}, b: {pages: rules.md, as: markdown, reference: []}",
        tmp_path / "o",
    )
    folder = build(game_in(tmp_path / "g", "cast: cast.csv", products), out).folder
    page = next(path for path in folder.rglob("*.md") if "Lighthouse" in path.read_text("utf-8"))
    text, game = page.read_bytes(), game_in(tmp_path / "g", HIDDEN, products)
    assert "was removed" in build(game, out, "--only", "b", "--strict").stderr and not page.exists()
    assert build(game, out).stderr == ""
    (folder / "copy.md").write_bytes(text)
    assert "warning: the older file copy.md shows a secret of Ada Quill" in build(game, out).stderr
    assert pnp("build", game, "-o", out, "--strict").exit_code == 1
    (folder / "copy.md").unlink()
    assert build(game, out).stderr == ""


def test_an_older_deck_that_shows_a_short_secret_is_removed(tmp_path):
    products, out = (
        "a: {each: cast, audience: public, hide: [note, file]}, b: {pages: rules.md, as: markdown}",
        tmp_path / "o",
    )
    deck = build(game_in(tmp_path / "g", "cast: cast.csv", products), out, "--only", "a").path(kind="cards")
    said = build(game_in(tmp_path / "g", OPEN_FILE, products), out, "--only", "b").stderr
    assert 'shows the hidden column "side"' in said and not deck.exists()
    build(tmp_path / "g", out, "--only", "a")
    assert build(tmp_path / "g", out, "--only", "b").stderr == "" and deck.exists()


def test_a_build_does_not_write_over_what_it_read(tmp_path):
    game = game_in(tmp_path / "g", "", "srd: {pages: srd/docs/a.md, as: markdown}", files={"srd/docs/a.md": "{{ 1 }}"})
    result = pnp("build", game, "-o", tmp_path, "--jobs", "1")
    assert result.exit_code == 1 and "would write over" in result.stderr
    assert (game / "srd/docs/a.md").read_text() == "{{ 1 }}" and not (game / "manifest.json").exists()


def test_the_folder_of_another_run_is_named_until_it_is_built_again(tmp_path):
    def built(tables, *options):
        roster = {"r.csv": "Run,Player,Character\n,Ann,Ada Quill\nFri,Bo,Bram\nSat,Cy,Bram\n"}
        products, packets = "srd: {pages: rules.md, as: markdown}", "each: cast, kit: no, roster: r.csv"
        game = game_in(tmp_path / "g", tables, products, packets, roster) if tables else tmp_path / "g"
        return pnp("build", game, "-o", tmp_path / "o", "--jobs", "1", "--only", "srd", *options).stderr

    assert built("cast: cast.csv", "--run", "Sat") == ""
    for tables in (HIDDEN, ""):
        assert "warning: the public files in g@Sat are not safe to share" in built(tables)
    assert built("", "--run", "Sat") == built("") == ""


@pytest.mark.parametrize(("shown", "severity"), [("![](art/map.png)", "error"), (STORY, "warning")])
def test_what_a_character_embeds_is_as_secret_as_their_file(tmp_path, shown, severity):
    files = {"cast/ada.md": "![[map.png]]\n\n![[Past]]\n", "cast/bo.md": "Row.", "notes/Past.md": STORY}
    files |= {"art/map.png": picture((9, 99, 199)), "rules.md": f"# Rules\n\n{shown}\n"}
    products = "srd: {pages: rules.md, as: markdown}, sheets: {each: cast, template: sheet, blank: no}"
    game = game_in(tmp_path / "g", "cast: {file: cast/*.md, secret: [text]}", products, files=files)
    told = [each for each in problems_of(game) if "anyone may read" in each["message"]]
    assert [(each["severity"], each["file"], each["line"]) for each in told] == [(severity, "rules.md", 3)]
    assert STORY in build(game, tmp_path / "o", "--only", "sheets").text(product="sheets")
