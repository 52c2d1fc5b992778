"""pnp's own words: the catalogues, plurals and numbers, rewording, and old records."""

import re
import runpy
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from pnp import words
from pnp.markdown.blocks import recognise
from pnp.markdown.elements import has_class
from pnp.press.impose.words import sheet_words
from pnp.press.pdf.pen import can_print
from pnp.words import Language, speaking, tr
from pnp.words.language import SHIPPED
from tests.languages.games import edit, read
from tests.support import ROOT, build, pdf_text, pnp, write_files

needs_japanese = pytest.mark.skipif(not Path("/usr/share/fonts/truetype/wqy").exists(), reason="needs WenQuanYi")
SCRIPT = runpy.run_path(str(ROOT / "assets" / "scripts" / "gather_words.py"))
PAGE = """\
    {{ chance("2d6 >= 7") }} {{ mean("3d6") }} {{ params.roll }} {{ mean("3d6") | float * 2 }}

    {{ example("5d6cs>=4", who="Ola", rolled=[4, 5, 1, 1, 1]) }}

    {{ odds(["2d6", "d12"], 7) }}
    """


def game_in(folder, language, more=""):
    settings = (
        f"format: 1\ntitle: T\nlanguage: {language}\nparams: {{roll: 2d6}}\nproducts: {{rules: {{pages: r.md}}}}\n"
    )
    return write_files(folder, {"game.yaml": settings + more, "r.md": PAGE})


@pytest.fixture(scope="module")
def phrases():
    return SCRIPT["gather"]()


def faults(entries, phrases):
    def marks(text):
        return sorted(set(re.findall(r"\{\w+\}", text))), text.count("**")

    known = {entry.key: entry for entry in entries}
    for phrase in phrases:
        entry = known.pop(phrase.key, None)
        if entry is None or not entry.is_ready or entry.plural != phrase.plural:
            yield f"not translated: {phrase.source}"
        elif any(marks(form) != marks(phrase.source) for form in entry.forms):
            yield f"other blanks: {phrase.source}"
    yield from (f"no longer printed: {entry.source}" for entry in known.values())


@pytest.mark.parametrize("tag", SHIPPED)
def test_each_catalogue_has_every_phrase_with_its_blanks(tag, phrases):
    assert len(phrases) > 400
    assert list(faults(SCRIPT["catalogue"](tag).entries, phrases)) == [], "run assets/scripts/gather_words.py"


def test_a_missing_phrase_and_a_lost_blank_are_noticed(phrases):
    entries = [each for each in SCRIPT["catalogue"]("pl").entries if each.source != "Example"]
    entries = [
        replace(each, forms=(*each.forms[:2], "kart")) if each.source == "{n} card" else each for each in entries
    ]
    assert sorted(faults(entries, phrases)) == ["not translated: Example", "other blanks: {n} card"]


@pytest.mark.parametrize(
    ("tag", "figures", "example"),
    [
        ("en", "58.3% 10.5 2d6 21", r"\*\*Example\.\*\* Ola rolls .*: 2 successes"),
        ("de", "58,3 % 10,5 2W6 21", r"\*\*Beispiel\.\*\* Ola würfelt .*: 2 Erfolge.*Wahrscheinlichkeiten"),
        ("pl", "58,3% 10,5 2k6 21", r"\*\*Przykład\.\*\* Ola wyrzuca .*: 2 sukcesy.*\| k12 \| 8,3% \|"),
        ("pt-BR", "58,3% 10,5 2d6 21", r"\*\*Exemplo\.\*\* Ola rola .*: 2 sucessos"),
        ("ja", "58.3% 10.5 2D6 21", r"\*\*例\*\* Olaの出目は.*成功数2。"),
    ],
)
def test_a_page_follows_the_language(tmp_path, tag, figures, example):
    _, text, problems = read(game_in(tmp_path, tag))
    assert problems == [] and text.startswith(figures) and re.search(example, text, re.S)


def test_translated_examples_and_percentages_keep_their_look():
    root = fromstring(
        "<div><blockquote><p><strong>Beispiel.</strong> So.</p></blockquote>"
        "<table><tbody><tr><td>Ana</td><td>58,3\xa0%</td></tr></tbody></table></div>"
    )
    with speaking(Language("de")):
        recognise(root)
    assert has_class(root[0], "example")
    assert [cell.text for cell in root.findall(".//td[@class='number']")] == ["58,3\xa0%"]


def test_plurals_lists_and_quotes():
    with speaking(Language("pl")):
        counts = [tr("{n} card", "{n} cards", n=n) for n in (1, 2, 5, 12, 22)]
    assert counts == ["1 karta", "2 karty", "5 kart", "12 kart", "22 karty"]
    with speaking(Language("fr")):
        assert tr("{n} card", "{n} cards", n=0) == "0 carte" and words.quoted("oui") == "«\xa0oui\xa0»"
        assert words.listed("abc") == "a, b et c" and words.listed("ab", either=True) == "a ou b"
    assert words.listed("abc") == "a, b and c"


def test_only_japanese_margins_need_the_press():
    for tag in SHIPPED:
        with speaking(Language(tag)):
            assert can_print("".join(sheet_words())) == (tag != "ja"), tag


@needs_japanese
@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("", ["実際のサイズ", "1／1ページ", "山折り"]),
        # No font has a letter of this block.
        (
            'words: {"page {number} of {total}": "\U000e1000{number} {total}"}',
            ["actual size", "page 1 of 1", "fold back"],
        ),
    ],
)
def test_margins_are_in_japanese_if_some_font_has_their_letters(tmp_path, more, said):
    settings = "format: 1\ntitle: T\nlanguage: ja\npaper: a4\npackets: {kit: no}\ntables: {cards: c.csv}\n"
    settings += f"products: {{tents: {{each: cards, fold: tent}}}}\n{more}"
    made = build(write_files(tmp_path / "g", {"game.yaml": settings, "c.csv": "Name\nAxe\n"}), tmp_path / "out")
    text = pdf_text(made.folder / "tents-a4.pdf").replace(" ", "")
    assert all(each.replace(" ", "") in text for each in said), text


def test_another_language_is_english_with_one_note(tmp_path):
    _, text, (note,) = read(game_in(tmp_path, "nl"))
    assert "58.3%" in text and "**Example.**" in text
    assert note.startswith('game.yaml:3: note: pnp has no words of its own in "nl"')


def test_a_game_rewords_any_label(tmp_path):
    english = 'words: {Example: In play, "{roll}: {n} success": ["{roll}: one hit", "{roll}: {n} hits"]}'
    assert re.search(r"\*\*In play\.\*\* Ola rolls .*: 2 hits", read(game_in(tmp_path, "en", english))[1])
    assert "**Voorbeeld.**" in (text := read(game_in(tmp_path, "nl", "words: {nl: {Example: Voorbeeld}}"))[1])
    assert "58,3%" in text
    problems = read(game_in(tmp_path, "de", 'words:\n  Exampel: x\n  "{who} rolls {dice}": "{who} wirft {die}"'))[2]
    assert problems[0].startswith("game.yaml:7: warning") and 'did you mean "Example"?' in problems[0]
    assert problems[1].startswith("game.yaml:8: error: there is nothing to put in {die}")


def test_an_english_game_loads_no_catalogue(tmp_path):
    script = f"""if True:
        import sys
        from pnp.cli.main import main
        main(["check", {str(game_in(tmp_path, "en", "packets: {kit: no}"))!r}], standalone_mode=False)
        print([name for name in sys.modules if name.startswith(("babel", "pnp.game.translation.catalogue"))])"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT, check=True)
    assert ran.stdout.splitlines()[-1] == "[]"


def test_an_unedited_german_game_reprints_nothing_against_an_old_record(tmp_path):
    game = shutil.copytree(ROOT / "tests" / "fixtures" / "leuchtturm", tmp_path / "leuchtturm")
    built = build(game, tmp_path / "out", "--since", "first")
    assert 'nothing has changed since release "first"' in built.stderr and not built.entries(kind="reprint")
    packet = built.text(audience="player:Antje", kind="packet")
    for german in ("Beispiel.", "58,3 %", "2W6", "„gelingt“", "Einmal pro Tag.", "In dieser Mappe", "Exakte"):
        assert german in packet
    stamps = re.findall(r"stamp: (\S+)", (game / "releases" / "first.yaml").read_text("utf-8"))
    printed = " ".join(built.text(product=name, variant=None) for name in ("rules", "cards", "marken"))
    assert sum(stamp in printed for stamp in stamps) == 5

    edit(game, "game.yaml", "params:", "words: {Example: Im Spiel}\nparams:")
    slip = build(game, tmp_path / "out", "--since", "first", "--only", "rules").text(
        kind="reprint", audience="player:Bente"
    )
    assert "Herausnehmen Such" in slip and "Im Spiel." in slip and "Laterne" not in slip


def test_a_call_out_with_no_title_is_titled_in_the_games_language(tmp_path):
    for tag, titles in (("en", ("Warning", "Tip")), ("de", ("Warnung", "Tipp"))):
        game = (
            f"format: 1\ntitle: T\nlanguage: {tag}\nproducts: {{srd: {{pages: r.md, as: site}}}}\npackets: {{kit: no}}"
        )
        page = "# R\n\n> [!warning]\n> One\n\n!!! tip\n    Two\n"
        built = build(write_files(tmp_path / tag, {"game.yaml": game, "r.md": page}), tmp_path / "out")
        html = "".join(each.read_text("utf-8") for each in built.folder.rglob("*.html"))
        assert all(f"<b>{title}</b>" in html for title in titles)


@pytest.mark.parametrize(
    ("tag", "words"),
    [("de", "Gegen das Licht"), ("nl", "Hold this up"), pytest.param("ja", "光にかざして", marks=needs_japanese)],
)
def test_the_calibration_sheet_takes_a_language(tmp_path, tag, words):
    told = pnp("calibrate", "-o", tmp_path, "--language", tag).stderr
    for name in ("calibration-letter.pdf", "calibration-letter-landscape.pdf"):
        text = pdf_text(tmp_path / name)
        assert words in text and "−1.5" in text and ("in English" in told) == (tag == "nl")


def test_a_call_out_s_title_is_not_kept_from_a_build_in_another_language(tmp_path):
    for language, title in (("en", "Note"), ("de", "Anmerkung")):
        settings = f"format: 1\ntitle: T\nlanguage: {language}\nproducts: {{srd: {{pages: r.md, as: markdown}}}}\n"
        game = write_files(tmp_path / language, {"game.yaml": settings, "r.md": "# Tides\n\n> [!note]\n> Ebb.\n"})
        assert title in (build(game, tmp_path / "out").folder / "srd" / "docs" / "r.md").read_text("utf-8")
