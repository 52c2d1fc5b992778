"""Sheets, worksheets and mats, read back from their PDFs."""

import io
import re
from textwrap import indent

import pikepdf
import pytest
from PIL import Image

from pnp import load_game
from pnp.game.schema.products import ProductSpec
from pnp.game.theme import bundled_themes
from pnp.problems import Report
from pnp.products.editions import open_edition
from pnp.products.sheets import document as sheets
from pnp.products.sheets.schema import BlockSpec, ItemSpec, Spec
from pnp.render.helpers.sheets import relationship_svg
from pnp.render.options import Options
from tests.press.measure import assert_sound, find_word
from tests.support import (
    NIGHT_FERRY,
    ROOT,
    build,
    ink_coverage,
    page_images,
    page_texts,
    pdf_text,
    problems_of,
    write_files,
)

MM = 72 / 25.4
CAST = """\
- name: Ada
  vita: 4
  order: Flame
  pool: {Sword: 2d8, Oath: d12}
  past: A [fencer](skill) from [Kraków](place).
  ties: {Bo: envy}
  plot: Steal the zither
  truth: Ada is a heron
- name: Bo
  vita: 7
  order: Frost
  pool: {Lute: 1d8, Luck: d4}
  past: A [baker](skill).
  ties: {Ada: awe}
  plot: Sink the quince barge
  truth: Bo is asleep
"""
GAME = """\
format: 1
title: Trial
params: {goal: 6}
tables:
  cast:
    file: cast.yaml
    secret: [plot]
    gm: [truth]
    ties: ties
    marks: {histories: {column: past, kinds: [skill, place]}}
    references: {order: orders}
  orders: {rows: [{name: Flame, die: d6}, {name: Frost, die: d10}]}
  powers:
    rows:
      - {name: Kindle, order: Flame, rank: 1}
      - {name: Inferno, order: Flame, rank: 9}
      - {name: Rime, order: Frost, rank: 1}
    references: {order: orders}
  gear: {owner: cast, rows: [{name: Xylophone, owner: Ada}, {name: Yardstick, owner: Bo}, {name: Zeppelin}]}
products:
  sheets:
"""
FIRST_SECTION_LINE = GAME.count("\n") + 4
SECTIONS = """\
- {stats: [vita, Twice: vita * 2, Order die: order.die], width: 1/2}
- {tracks: [{label: Life, value: vita, ticked: "2"}, Goal: goal], width: 1/2}
- {dice: pool}
- {text: past, width: 1/2}
- {table: histories, width: 1/2}
- {text: plot, width: 1/2}
- {ties: yes, width: 1/2}
- {grid: cast, title: Edge, columns: [Foe, {label: Points, boxes: 3}]}
- {from: powers, where: order == row.order and rank <= row.vita, width: 1/2}
- {from: gear, width: 1/2}
- {rules: "Reach **{{ params.goal }}** to win, {{ row.name }}."}
- {checks: [Weary], when: vita > 5}
"""


def game_with(folder, sections, keys="each: cast", cast=CAST):
    product = indent(f"{keys}\ntemplate: sheet\nsections:\n{indent(sections, '  ')}", "    ")
    return write_files(folder / "trial", {"game.yaml": GAME + product, "cast.yaml": cast})


def fields(path, page=0):
    """Each field's value, and its box in mm from the foot of the page, by its name in its own sheet."""
    with pikepdf.open(path) as pdf:
        return {
            re.sub(r" \(\d+\)$", "", str(each.T)): (str(each.V), [float(edge) / MM for edge in each.Rect])
            for each in pdf.pages[page].Annots
        }


def values(path, page=0):
    return {name: value for name, (value, _) in fields(path, page).items()}


@pytest.fixture(scope="module")
def ferry(tmp_path_factory):
    return build(NIGHT_FERRY, tmp_path_factory.mktemp("ferry"), "--only", "sheets", "--strict")


@pytest.fixture(scope="module")
def trial(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trial")
    return build(game_with(folder, SECTIONS), folder / "out", "--strict", "--only", "sheets")


def test_a_table_needs_no_sections(ferry, tmp_path):
    entry = ferry.entry(kind="sheets", audience="gm")
    assert (entry["path"], entry["pages"]) == ("secret/sheets-letter.pdf", 3)
    path = ferry.folder / entry["path"]
    agenda = "Learn which of them watched her husband drown."
    expected = {"Name": "Łucja", "Role": "The widow in grey", "Nerve": "1", "Charm": "1", "Agenda": agenda, "Notes": ""}
    assert values(path, 2) == expected
    assert [text.count(agenda) for text in page_texts(path)] == [0, 0, 1]
    assert "SECRET" in page_texts(path)[0]
    assert_sound(path.read_bytes(), tmp_path)


def test_notes_reach_the_foot_of_the_page(ferry):
    _, (_, bottom, _, top) = fields(ferry.path(kind="sheets", audience="gm"))["Notes"]
    assert bottom < 18 and top > 100


def test_the_blank_sheet_is_public_and_holds_no_row(trial):
    path = trial.path(kind="sheets", audience="public")
    assert path.name == "sheets-blank-letter.pdf"
    text = pdf_text(path)
    assert not re.search("Ada|Bo\\b|fencer|Sword|Flame|zither|envy|Kindle|Xylophone|heron", text)
    assert "Reach 6 to win, ______." in text
    assert "Weary" in text
    assert sum(name.startswith("Life ") for name in values(path)) == 7


def test_sections_show_the_row(trial):
    path = trial.path(kind="sheets", audience="gm")
    ada = values(path)
    assert (ada["Vita"], ada["Twice"], ada["Order die"]) == ("4", "8", "d6")
    assert [value for name, value in ada.items() if name.startswith("Life ")] == ["/Yes", "/Yes", "/Off", "/Off"]
    assert sum(name.startswith("Goal ") for name in ada) == 6
    assert (ada["Dice 1"], ada["Dice 1 count"], ada["Dice 1 die"]) == ("Sword", "2", "d8")
    assert (ada["Edge 1 Foe"], ada["Edge 1 Points 3"]) == ("Bo", "/Off")
    first, second = page_texts(path)
    assert "A fencer from Kraków" in first
    assert "Reach 6 to win, Ada." in first
    assert "Weary" in second and "Weary" not in first


def test_a_sheet_holds_only_its_own_players_secrets(trial):
    first, second = page_texts(trial.path(kind="sheets", audience="gm"))
    words = "zither|quince|heron|asleep|Xylophone|Yardstick|Zeppelin|Kindle|Inferno|Rime"
    assert re.findall(words, first) == ["zither", "Kindle", "Xylophone"]
    assert re.findall(words, second) == ["quince", "Rime", "Yardstick"]


def test_a_player_gets_the_same_job_as_the_gm_and_no_blank():
    edition = open_edition(load_game(NIGHT_FERRY), Options(), Report())
    (job,) = sheets.plan(edition, "sheets", "player:Corwin", "a4").files[0].needs
    fresh = open_edition(load_game(NIGHT_FERRY), Options(), Report())
    assert job.key == sheets.plan(fresh, "sheets", "gm", "a4").files[0].needs[1].key
    assert "cabin nine" in job.html and "ledger" not in job.html
    assert not any("cabin nine" in each.html for each in sheets.plan(edition, "sheets", "public", "a4").files[0].needs)


def test_a_long_sheet_runs_on_and_loses_nothing(tmp_path):
    traits = "".join(f"    Knack {n}: {'Rather long words. ' * 7}End{n}.\n" for n in range(30))
    story = " ".join(f"w{n}x" for n in range(1500))
    cast = f"- name: {'W' * 90}\n  gear: [Rope, {{Lamp: lit}}]\n  story: {story}\n  traits:\n{traits}"
    game = "format: 1\ntitle: T\ntables: {cast: cast.yaml}\nproducts: {s: {each: cast, template: sheet, blank: no}}"
    built = build(
        write_files(tmp_path / "long", {"game.yaml": game, "cast.yaml": cast}), tmp_path / "out", "--only", "s"
    )
    text = built.text(kind="sheets")
    assert built.entry(kind="sheets")["pages"] > 2
    assert re.findall(r"End(\d+)\.", text) == [str(n) for n in range(30)]
    assert " ".join(re.findall(r"w\d+x", text)) == story
    assert "W" * 90 in text.replace(" ", "")
    assert not re.search(r"[\[\]{}']", text)


def test_a_mat_holds_cards_for_two_sides_and_a_worksheet_grows(tmp_path):
    mat = game_with(tmp_path, "- {zones: [North, East, South, West], sides: 2}", keys="title: Mat")
    for paper in ("a4", "letter"):
        built = build(mat, tmp_path / paper, "--paper", paper, "--only", "sheets", "--strict")
        (text,) = page_texts(built.path(kind="sheets"))
        assert text.count("North") == text.count("West") == 2
    sections = (
        "- {frame: Me, width: 1/2, grow: yes}\n- {lines: 2, title: Log, width: 1/2, grow: yes}\n- {tracks: {Hits: 3}}"
    )
    built = build(
        game_with(tmp_path, sections + "\n- {ring: 5, new_page: yes}", keys="notes: no"),
        tmp_path / "w",
        "--only",
        "sheets",
    )
    path = built.path(kind="sheets")
    _, (_, bottom, _, top) = fields(path)["Log"]
    assert top - bottom > 190
    assert fields(path)["Hits 1"][1][1] < 24
    assert list(fields(path, 1)) == [f"Name {n}" for n in range(1, 6)]


@pytest.mark.parametrize(
    ("section", "message", "hint"),
    [
        ("{stats: [vitta]}", 'has no column "vitta"', 'did you mean "vita"?'),
        ("{text: truth}", "is for the GM alone", "secret"),
        ("{stats: {Sum: vita + gaol}}", '"gaol"', "goal"),
        ("{tracks: {Life: goal * 100}}", "not a number of boxes", "0 to 200"),
        ("{text: past, list: pool}", "cannot be both text and list", ""),
        ("{title: Empty}", "needs one of these keys", ""),
        ("{text: past, numbered: yes}", '"numbered" does nothing in a section of text', "tracks"),
        ("{lines: 2, width: half}", "not a share of the page", "1/2"),
        ("{lines: 2, tilte: A}", 'unknown key "tilte"', "title"),
        ("{from: power}", 'no table "power"', "powers"),
        ("{table: histories, columns: [wrod]}", '"wrod"', "word"),
        ('{rules: "{{ params.gaol }}"}', '"gaol"', "goal"),
        ("{zones: [A], sides: 2, card: jumbo}", "do not fit", "smaller"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, section, message, hint):
    report = Report()
    with report.catching():
        game = load_game(game_with(tmp_path, f"- {{lines: 1}}\n- {section}"))
        sheets.plan(open_edition(game, Options(), report), "sheets", "gm", "a4")
    (problem,) = [each for each in report.problems if each.severity == "error"]
    assert message in problem.message and hint in problem.hint
    assert str(problem.position) == f"game.yaml:{FIRST_SECTION_LINE + 1}"


def test_a_bad_cell_names_its_row(tmp_path):
    game = game_with(tmp_path, "- {tracks: [vita]}", cast=CAST.replace("vita: 7", "vita: lots"))
    assert [(each["file"], each["line"]) for each in problems_of(game)] == [("cast.yaml", 10)]


@pytest.mark.parametrize("theme", bundled_themes())
def test_low_ink_saves_ink_and_keeps_every_word(tmp_path, theme):
    game = game_with(tmp_path, SECTIONS, keys="each: cast\nblank: no\nwhere: vita == 4")
    (game / "game.yaml").write_text(f"theme: {theme}\n" + (game / "game.yaml").read_text("utf-8"), "utf-8")
    full, lean = (
        build(game, tmp_path / str(len(more)), "--strict", "--only", "sheets", *more).path(kind="sheets")
        for more in ((), ("--low-ink",))
    )
    assert ink_coverage(lean.read_bytes()) < max(ink_coverage(full.read_bytes()) / 2, 0.05)
    assert sorted(pdf_text(lean).split()) == sorted(pdf_text(full).split())


def test_own_templates_portraits_and_print_only_sheets(tmp_path):
    picture = io.BytesIO()
    Image.new("RGB", (900, 900), "#00c800").save(picture, "PNG")
    files = {
        "game.yaml": """\
            format: 1
            title: T
            tables: {cast: {rows: [{name: Zoë, art: z.png, awake: yes}]}}
            products:
              own: {each: cast, template: my-sheet}
              paper: {each: cast, template: sheet, fillable: no, layout: duplex}
            """,
        "templates/my-sheet.html": '<input name="Who" value="{{ row.name }}"><input type="checkbox" name="Up" checked>',
        "z.png": picture.getvalue(),
    }
    built = build(write_files(tmp_path / "g", files), tmp_path / "out", "--only", "own,paper", "--strict")
    assert values(built.folder / "own-letter.pdf") == {"Who": "Zoë", "Up": "/Yes"}
    assert values(built.folder / "own-blank-letter.pdf")["Who"] == ""
    paper = built.folder / "paper-letter.pdf"
    with pikepdf.open(paper) as pdf:
        assert "/AcroForm" not in pdf.Root
        assert pdf.Root.ViewerPreferences.Duplex == "/DuplexFlipLongEdge"
    assert "Zoë" in pdf_text(paper) and "✓" in pdf_text(paper)
    (image,) = page_images(paper)
    assert {colour: count for count, colour in image.getcolors(10**6)}[0, 200, 0] > 10_000


def test_equal_builds_give_equal_bytes(ferry, tmp_path):
    again = build(NIGHT_FERRY, tmp_path, "--only", "sheets", "--no-cache")
    assert again.entries(kind="sheets") == ferry.entries(kind="sheets")


def test_the_map_has_every_name_and_tells_one_way_ties_from_mutual_ones(tmp_path):
    third = "- {name: C & <D>, order: Flame, ties: {Ada: fear}}\n"
    svg = relationship_svg(load_game(game_with(tmp_path, "- {lines: 1}", cast=CAST + third)), "cast")
    assert set(re.findall(r">([^<]+)</text>", svg)) == {"Ada", "Bo", "C &amp; &lt;D&gt;", "Both ways", "One way"}
    # The key has one of each too.
    assert (svg.count("<polygon"), svg.count('stroke-width="0.90"')) == (2, 2)


def test_the_manual_has_every_key_and_its_examples_build(tmp_path):
    manual = (ROOT / "docs" / "sheets.md").read_text("utf-8")
    keys = {
        field.alias or name
        for model in (Spec, BlockSpec, ItemSpec)
        for name, field in model.model_fields.items()
        if model is not Spec or name not in ProductSpec.model_fields
    }
    assert {key for key in keys if not re.search(rf"[`{{ ]{key}[`:]", manual)} == set()
    _, *examples = re.findall(r"```yaml\nproducts:\n(.*?)```", manual, re.S)
    head = (NIGHT_FERRY / "game.yaml").read_text("utf-8").partition("products:")[0]
    files = {name: (NIGHT_FERRY / name).read_bytes() for name in ("cast.yaml", "cards.csv")}
    game = write_files(tmp_path, {**files, "game.yaml": f"{head}products:\n{''.join(examples)}"})
    assert problems_of(game) == []


def test_a_lone_short_secret_heads_its_own_panel(tmp_path):
    files = {
        "game.yaml": "format: 1\ntitle: Manor\ntables: {cast: {file: cast.csv, secret: [faction]}}\n"
        "products: {sheets: {each: cast, template: sheet, fillable: no, blank: no}}",
        "cast.csv": "name,faction\nWidow,Heirs\n",
    }
    text = build(write_files(tmp_path / "manor", files), tmp_path / "out", "--only", "sheets").text(product="sheets")
    assert text.upper().index("FACTION") < text.index("Heirs")


def test_a_pennant_with_nothing_beside_it_on_one_side_is_still_centred(tmp_path):
    settings = "format: 1\ntitle: OHO\npaper: a4\ntheme: {base: epic, icon: key}\ntables: {cast: c.csv}\n"
    files = {"game.yaml": settings + "products: {sheets: {each: cast, as: sheets}}\n", "c.csv": "Name\nAda\n"}
    built = build(write_files(tmp_path / "game", files), tmp_path / "out", "--only", "sheets")
    first, last = find_word((built.folder / "sheets-a4.pdf").read_bytes(), 0, "OHO")[0]
    assert (first[0] + last[0]) / 2 == pytest.approx(210 / 2, abs=1)
