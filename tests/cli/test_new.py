import json
import subprocess

import jsonschema
import openpyxl
import pytest
import yaml
from click.testing import CliRunner
from PIL import Image

from pnp import load_game
from pnp.cli.main import main
from pnp.files import CONTENT, TEMPLATES
from pnp.game.schema.for_editors import game_schema
from pnp.game.sources import games_in
from pnp.game.tables import owners_of
from tests.support import NIGHT_FERRY, ROOT, build, pnp, write_files


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def new(folder, *options):
    result = pnp("new", folder, *options)
    assert result.exit_code == 0, result.stderr
    return folder


def test_the_starter_builds_clean_and_has_one_of_everything(tmp_path):
    folder = new(tmp_path / "owl's-night")
    built = build(folder, tmp_path / "out", "--strict", "--paper", "a4")
    assert "note:" not in built.stderr
    assert {entry["kind"] for entry in built.files} >= {"cards", "sheets", "pages", "markdown", "site", "packet"}
    assert "Owl's Night" in built.text(product="rules").replace("’", "'")
    assert "output/" in (folder / ".gitignore").read_text().split()


def test_a_new_game_names_a_schema_that_it_meets(tmp_path):
    text = (new(tmp_path / "g") / "game.yaml").read_text("utf-8")
    schema = json.loads(
        (tmp_path / "g" / text.splitlines()[0].removeprefix("# yaml-language-server: $schema=")).read_bytes()
    )
    jsonschema.validate(yaml.safe_load(text), schema)


def test_git_ignores_none_of_the_starter():
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    files = [path for path in (TEMPLATES / "starter").rglob("*") if path.is_file()]
    assert not subprocess.run(["git", "check-ignore", *files], cwd=ROOT, capture_output=True).stdout
    assert not any(path.name.startswith(".") for path in files)


@pytest.mark.parametrize("existing", ["game.yaml", "cards.csv", "rules", "rules/1-the-job.md"])
def test_nothing_is_written_if_anything_is_in_the_way(tmp_path, existing):
    write_files(tmp_path, {existing: "mine"})
    result = pnp("new", tmp_path)
    assert result.exit_code == 1
    assert "already" in result.stderr
    assert contents(tmp_path) == {existing: b"mine"}


def test_an_existing_gitignore_is_kept(tmp_path):
    result = pnp("new", write_files(tmp_path, {".gitignore": "*.bak\n"}))
    assert (tmp_path / ".gitignore").read_text() == "*.bak\n"
    assert result.exit_code == 0
    assert "add a line `output/`" in result.stderr


def test_a_copy_has_the_games_files_but_not_its_output(tmp_path):
    original = write_files(tmp_path / "a", {**contents(NIGHT_FERRY), "output/a/x.pdf": "x", ".git/HEAD": "x"})
    copy = contents(new(tmp_path / "c", "--from", new(tmp_path / "b", "--from", original)))
    assert copy.keys() == contents(NIGHT_FERRY).keys() | {".gitignore", "game.schema.json"}
    assert copy["game.yaml"].partition(b"\n")[2] == (NIGHT_FERRY / "game.yaml").read_bytes()


def test_a_bundled_game_is_copied_by_name(tmp_path):
    bundled = games_in(CONTENT)[0]
    assert load_game(new(tmp_path / "mine", "--from", bundled.name)).title == load_game(bundled).title


def test_a_spreadsheet_with_owners_and_art_becomes_a_game_with_packets(tmp_path):
    sheet = "Spell,Art,Owner\nFrost,images\\ice.png,Ann\nFlame,,Bo: the Bold\nFog,,\n"
    write_files(tmp_path, {"my # spells.csv": sheet, "images/unused.png": ""})
    Image.new("RGB", (900, 900), "blue").save(tmp_path / "images/ice.png")
    folder = new(tmp_path / "spells", "--from", tmp_path / "my # spells.csv")
    assert [path.name for path in (folder / "images").iterdir()] == ["ice.png"]
    built = build(folder, tmp_path / "out", "--strict", "--paper", "a4")
    packet = built.text(kind="packet", audience="player:Ann")
    assert "Frost" in packet and "Flame" not in packet
    assert built.entries(kind="packet", audience="player:Bo: the Bold")


@pytest.mark.parametrize(
    ("cells", "owners", "note"),
    [
        (["Smith, John", "Smith, Jane"], ["Smith, John", "Smith, Jane"], "one person, and so are 1 more"),
        (["Smith, John; Doe, Jane"], ["Smith, John|Doe, Jane"], "one person"),
        (["Smith, John, Ann", "Smith, John", "Ann"], ["Smith, John|Ann", "Smith, John", "Ann"], "one person"),
        (["King, Al, Jr.", "Al", "Al, Jr."], ["King, Al, Jr.", "Al", "Al, Jr."], "one person"),
        (["Ann, Bo", "Ann"], ["Ann|Bo", "Ann"], 'a.csv:2: note: the owner "Ann, Bo" is taken for several people'),
        (["Ann, Bo, Cy"], ["Ann|Bo|Cy"], "several people"),
        (["Ann, Bo", "bo", "Ann", "GM, Ann", ""], ["Ann|Bo", "Bo", "Ann", "Ann", ""], ""),
    ],
)
def test_a_comma_may_be_part_of_an_owners_name(tmp_path, cells, owners, note):
    write_files(tmp_path, {"a.csv": "Name,Owner\n" + "".join(f'C{n},"{cell}"\n' for n, cell in enumerate(cells))})
    said = pnp("new", tmp_path / "g", "--from", tmp_path / "a.csv").stderr
    assert note in said if note else "note:" not in said
    game = load_game(tmp_path / "g")
    assert ["|".join(owners_of(game.tables, game.spec.tables, "cards", r)) for r in game.tables["cards"].rows] == owners


def test_a_workbook_is_wrapped_where_it_lies(tmp_path):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name in ("Rules", "2nd deck"):
        sheet = book.create_sheet(name)
        for row in (["Name", "Qty", "Text"], [f"{name} card", 2, "Draw."], ["Other", 1, "Discard."]):
            sheet.append(row)
    book.save(tmp_path / "decks.xlsx")
    game = load_game(new(tmp_path, "--from", tmp_path / "decks.xlsx"))
    assert [table.text(table.rows[0], "title") for table in game.tables.values()] == ["Rules card", "2nd deck card"]
    assert not game.problems
    jsonschema.validate(yaml.safe_load((tmp_path / "game.yaml").read_bytes()), game_schema())


@pytest.mark.parametrize(("source", "message"), [("nowhere.csv", "there is no game or file"), ("a.docx", "not a kind")])
def test_a_bad_source_leaves_no_folder(tmp_path, source, message):
    result = pnp("new", tmp_path / "g", "--from", write_files(tmp_path, {"a.docx": "x"}) / source)
    assert (result.exit_code, (tmp_path / "g").exists()) == (1, False)
    assert message in result.stderr


def completions(shell, line):
    last = line.split(" ")[-1] if shell == "fish" else str(line.count(" "))
    env = {"_PNP_COMPLETE": f"{shell}_complete", "COMP_WORDS": line, "COMP_CWORD": last}
    return CliRunner().invoke(main, env=env, prog_name="pnp").stdout


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_the_shell_is_offered_games_and_paths(shell, tmp_path, monkeypatch):
    name = games_in(CONTENT)[0].name
    monkeypatch.chdir(write_files(tmp_path, {f"{name[:2]}-mine/game.yaml": ""}))
    offered = completions(shell, f"pnp new x --from {name[:2]}")
    assert name in offered and f"{name[:2]}-mine/" in offered
    assert completions(shell, "pnp new x --from ./").startswith("file")
    assert "calibrate" in completions(shell, "pnp ca")


def test_a_page_brings_every_picture_that_it_shows(tmp_path):
    for name in ("plain.png", "old map.png", "named.png", "tagged.png", "quoted.png"):
        Image.new("RGB", (9, 9)).save(tmp_path / name)
    (tmp_path / "rules.md").write_text(
        '# Rules\n\n![](plain.png) ![](old%20map.png) ![a][n] <img src="tagged.png"> `![](quoted.png)`\n\n'
        "![](gone.png)\n\n[n]: named.png\n"
    )
    said = pnp("new", tmp_path / "g", "--from", tmp_path / "rules.md").stderr
    assert {each.stem for each in (tmp_path / "g").glob("*.png")} == {"plain", "old map", "named", "tagged"}
    assert said.count("warning") == 1 and "rules.md:5: warning: a picture was not copied" in said
