"""`pnp odds` and `pnp roll`."""

import csv
import json
import re
import subprocess
import sys
from decimal import Decimal

import pytest
from PIL import Image

from tests.support import NIGHT_FERRY, pdf_text, pnp


def as_json(*arguments):
    return json.loads(pnp("odds", *arguments, "--format", "json").stdout)


def test_json_for_numbers_truths_and_names():
    numbers = as_json("2d6")
    assert (numbers["outcomes"][0], numbers["mean"]) == ({"outcome": 2, "exact": "1/36", "probability": 1 / 36}, "7")
    assert as_json("d4 > 1") == {
        "outcomes": [
            {"outcome": False, "exact": "1/4", "probability": 0.25},
            {"outcome": True, "exact": "3/4", "probability": 0.75},
        ]
    }
    names = as_json("move", "--game", NIGHT_FERRY, "--set", "stat=+1")["outcomes"]
    assert [(each["outcome"], each["exact"]) for each in names] == [
        ("Strong hit", "5/18"),
        ("Weak hit", "4/9"),
        ("Miss", "5/18"),
    ]
    assert 0 < as_json("d6!")["cut_off"] < 1e-9


def test_a_fraction_longer_than_python_likes_to_print():
    top, bottom = as_json("2000d1000cs1000 == 2000")["outcomes"][1]["exact"].split("/")
    assert (top, Decimal(bottom)) == ("1", Decimal("1e6000"))


def test_text_has_bars_the_mean_and_the_spread():
    text = pnp("odds", "2d6").stdout
    assert re.search(r" 7 +16\.67% +58\.33% +█{40}\n", text)
    assert "mean 7, range 2 to 12, standard deviation 2.42" in text


def test_a_real_risk_is_not_rounded_away():
    assert re.search(r"false +>99\.99%.*\ntrue +<0\.01%", pnp("odds", "9d6 == 9").stdout)


def test_formulas_and_values_stand_side_by_side():
    assert (
        "| 4 | 25.00% | 25.00% | 16.67% | 50.00% |"
        in pnp("odds", "d4", "d(n)", "--set", "n=6", "--format", "markdown").stdout
    )
    rows = list(csv.reader(pnp("odds", "d(n)", "--set", "n=1", "--set", "n=2", "--format", "csv").stdout.splitlines()))
    assert rows[:3] == [
        ["formula", "outcome", "exact", "probability"],
        ["d(n) n=1", "1", "1", "1.0"],
        ["d(n) n=2", "1", "1/2", "0.5"],
    ]


def test_a_formula_may_start_with_a_minus_sign():
    assert as_json("-d4")["mean"] == "-5/2"


def test_a_mechanic_is_found_in_the_working_folder(monkeypatch):
    monkeypatch.chdir(NIGHT_FERRY)
    assert as_json("move", "--of", "total", "--given", "Strong hit")["mean"] == "32/3"


def test_plots(tmp_path):
    for name in ("odds.svg", "odds.png", "odds.pdf"):
        assert pnp("odds", "2d6", "d12", "--plot", tmp_path / name).exit_code == 0
    assert "<svg" in (tmp_path / "odds.svg").read_text("utf-8")
    assert Image.open(tmp_path / "odds.png").width > 1000
    assert "2d6 against d12" in pdf_text(tmp_path / "odds.pdf")


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["2d6r<2"], 1, "Roll20"),
        (["mov", "--game", NIGHT_FERRY], 1, 'did you mean "move"'),
        (["2d6", "--set", "stat=1"], 1, 'no input "stat"'),
        (["2d6", "--set", "stat"], 2, "stat=1"),
        (["2d6", "--plot", "odds.gif"], 2, ".svg"),
        (["2d6", "--formt", "json"], 2, "--formt"),
    ],
)
def test_mistakes(arguments, code, words):
    result = pnp("odds", *arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert words in result.stderr


def test_a_seeded_roll_repeats_and_its_working_adds_up():
    text = pnp("roll", "4d6kh3 + 2", "--seed", 7).stdout
    assert text == pnp("roll", "4d6kh3 + 2", "--seed", 7).stdout
    kept, dropped = ([int(face) for face in re.findall(pattern, text)] for pattern in (r"\[(\d)\]\*", r"\((\d)\)"))
    assert (len(kept), len(dropped)) == (3, 1)
    assert dropped[0] <= min(kept)
    assert text.endswith(f"Result: {sum(kept) + 2}\n")


def test_a_roll_shows_each_round():
    text = pnp("roll", "chase", "--game", NIGHT_FERRY, "--seed", 1).stdout
    assert "Round 2" in text
    assert text.endswith(f"Result: {'Escape' if text.count('*') >= 4 else 'Caught'}\n")


def test_plain_dice_load_no_heavy_library():
    script = "import sys, pnp.cli.main as m; m.main(['odds', '4d6kh3'], standalone_mode=False); print(*sys.modules)"
    loaded = (
        subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
        .stdout.decode(errors="replace")
        .split()
    )
    assert not {"pydantic", "rich", "jinja2", "reportlab", "weasyprint", "pnp.game.load"} & set(loaded)


def test_words_in_csv_stay_text_in_a_spreadsheet_and_numbers_stay_numbers():
    def outcomes(formula):
        return [row["outcome"] for row in csv.DictReader(pnp("odds", formula, "--format", "csv").stdout.splitlines())]

    assert outcomes("'=SUM(A1)' if d2 == 1 else 'x'") == ["'=SUM(A1)", "x"]
    assert outcomes("dF") == ["-1", "0", "1"]
