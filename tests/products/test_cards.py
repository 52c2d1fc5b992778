"""Decks, read back from the finished PDF."""

import csv
import io
import random
import re
from collections import Counter

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageChops

from pnp.files import ASSETS
from pnp.game import colors
from pnp.game.theme import bundled_themes
from pnp.press.art import icons
from pnp.render import cell_text
from tests.support import build, ink_coverage, page_images, page_texts, pdf_text, pnp, problems_of, write_files

MM = 72 / 25.4


def as_csv(*rows):
    target = io.StringIO()
    csv.writer(target).writerows(rows)
    return target.getvalue().encode()


def deck(tmp_path, *rows, options=()):
    write_files(tmp_path, {"deck.csv": as_csv(*rows)})
    return build(tmp_path / "deck.csv", tmp_path / "out", *options)


def game(tmp_path, *rows, product="", top="", files=None):
    config = (
        f"format: 1\ntitle: Trial\n{top}\ntables: {{cards: cards.csv}}\nproducts:\n  cards: {{each: cards{product}}}\n"
    )
    return write_files(tmp_path / "trial", {"game.yaml": config, "cards.csv": as_csv(*rows), **(files or {})})


def numbered_words(count):
    return [f"w{number}q" for number in range(count)]


def type_sizes(pdf):
    """The printed size of each character, in points."""
    sizes = []
    for page in pypdfium2.PdfDocument(pdf):
        text, matrix = page.get_textpage(), pypdfium2.raw.FS_MATRIX()
        for index in range(text.count_chars()):
            if text.get_text_range(index, 1).strip():
                pypdfium2.raw.FPDFText_GetMatrix(text, index, matrix)
                sizes.append(pypdfium2.raw.FPDFText_GetFontSize(text, index) * abs(complex(matrix.a, matrix.b)))
    return sizes


def test_every_copy_is_printed_with_searchable_text(tmp_path):
    built = deck(tmp_path, ["Name", "Qty"], ["Elf", "7"], ["Office Staff", ""], ["Ghost", "0"], ["Orc", "3.0"])
    entry = built.entry(kind="cards")
    assert (entry["path"], entry["pages"], entry["cards"], entry["audience"]) == ("cards-letter.pdf", 2, 11, "public")
    text = built.text(kind="cards")
    assert [text.count(name) for name in ("Elf", "Office Staff", "Ghost", "Orc")] == [7, 1, 0, 3]
    assert "2 pages, 11 cards" in built.stdout
    with pikepdf.open(built.path(kind="cards")) as pdf:
        assert not [
            each for each in pdf.objects if isinstance(each, pikepdf.Stream) and each.get("/Subtype") == "/Image"
        ]


@pytest.mark.parametrize(("size", "wanted"), [("poker", (63.5, 88.9)), ("70x45mm", (70, 45))])
def test_a_card_prints_at_its_size(tmp_path, size, wanted):
    template = "<style>.card {background: #f00}</style>"
    folder = game(tmp_path, ["name"], ["One"], product=", template: red", files={"templates/red.html": template})
    (page,) = page_images(build(folder, tmp_path / "out", "--size", size).path(kind="cards"), dpi=508)
    left, top, right, bottom = ImageChops.subtract(*page.split()[:2]).point(lambda level: 255 * (level > 127)).getbbox()
    assert ((right - left) / 20, (bottom - top) / 20) == pytest.approx(wanted, abs=0.101)


def test_a_yaml_list_with_nested_fields_shows_no_python(tmp_path):
    rows = "- name: Wolf\n  tags: [fast, grey]\n  attacks:\n    Bite: {damage: 1d6, note: no}\n  time: 10:4\n"
    write_files(tmp_path, {"beasts.yaml": rows})
    text = build(tmp_path / "beasts.yaml", tmp_path / "out").text(kind="cards")
    assert all(words in text for words in ("Wolf", "fast, grey", "Bite", "Damage 1d6", "Note no", "10:4"))
    assert not re.search(r"[{}\[\]']", text)


def test_cell_text_prints_as_typed(tmp_path):
    typed = [
        "R&D: roll <4 if <involved>",
        "2d8*2d10*",
        "{{ 7*7 }}",
        "10:30:15",
        "*At end",
        "Łódź Привет Ωμέγα ♠ ⚀ ⚔ 🍷",
    ]
    built = deck(tmp_path, ["title", "text"], *([f"C{n}", text] for n, text in enumerate(typed)), options=["--strict"])
    printed = built.text(kind="cards").replace(" ", "")
    assert [text for text in typed if text.replace(" ", "") not in printed] == []


def test_a_line_of_nothing_but_icons_prints_them_larger(tmp_path):
    folder = game(tmp_path, ["title", "text"], ["Purse", ":two-coins:\nPay :anchor: to moor."])
    page = pypdfium2.PdfDocument(build(folder, tmp_path / "out").path(kind="cards"))[0].get_textpage()
    letters = [chr(pypdfium2.raw.FPDFText_GetUnicode(page, at)) for at in range(page.count_chars())]
    alone, inline = (
        pypdfium2.raw.FPDFText_GetFontSize(page, letters.index(icons.character(name)))
        for name in ("two-coins", "anchor")
    )
    assert alone > 1.3 * inline
    assert "span" not in "".join(letters)


def test_an_unknown_icon_prints_as_typed_with_the_nearest_names(tmp_path):
    built = deck(tmp_path, ["title", "text"], ["A", "Pay :two-coins: and :brodsword:"])
    assert ":brodsword:" in built.text(kind="cards") and icons.character("two-coins") in built.text(kind="cards")
    assert re.search(r"deck.csv:2: warning: .*:brodsword:.*\n  hint: .*broadsword", built.stderr)
    credits = (built.folder / "credits.md").read_text()
    assert "Delapouite" in credits and "two coins" in credits.lower().replace("-", " ") and "Lorc" not in credits


def test_long_text_shrinks_and_longer_text_continues_with_no_word_lost(tmp_path):
    shrunk, continued = numbered_words(1100)[:150], numbered_words(1100)[150:]
    rows = [["Short", " ".join(shrunk)], ["Long", "<b>" + " ".join(continued)]]
    built = deck(tmp_path, ["title", "text"], *rows, ["T" * 90, "x" * 60], ["Many words " * 30, ""])
    text = built.text(kind="cards")
    assert re.findall(r"w\d+q", text) == shrunk + continued
    assert text.count("Short") == 1 and text.count("Long") > 2
    assert "T" * 90 in text.replace(" ", "") and "x" * 60 in text.replace(" ", "") and "Many words " * 30 in text + " "
    assert built.entry(kind="cards")["cards"] == 4
    assert "deck.csv:3: warning" in built.stderr and "continuation" in built.stderr
    assert min(type_sizes(built.path(kind="cards"))) >= 5.99


def test_no_text_strays_outside_its_card(tmp_path):
    chance = random.Random(4)
    cells = lambda most: " ".join("M" * chance.randint(1, 14) for _ in range(chance.randint(0, most)))  # noqa: E731
    rows = [[cells(8) or "M", cells(1), cells(4), cells(70), cells(12), cells(20)] for _ in range(12)]
    built = deck(tmp_path, ["title", "value", "type", "text", "flavor", "other"], *rows, options=["--size", "mini"])
    seen = 0
    for page in pypdfium2.PdfDocument(built.path(kind="cards")):
        text, (width, height) = page.get_textpage(), page.get_size()
        # Eighteen mini cards fill a landscape sheet, six by three, and are centred on it.
        left, bottom = (width / MM - 6 * 44.45) / 2, (height / MM - 3 * 63.5) / 2
        for index in (n for n in range(text.count_chars()) if text.get_text_range(n, 1) == "M"):
            x0, y0, x1, y1 = (edge / MM for edge in text.get_charbox(index))
            assert all(2.9 <= (x - left) % 44.45 <= 44.45 - 2.9 for x in (x0, x1))
            assert all(2.9 <= (y - bottom) % 63.5 <= 63.5 - 2.9 for y in (y0, y1))
            seen += 1
    assert seen >= sum(cell.count("M") for row in rows for cell in row)


def test_in_a_game_overflow_is_an_error_unless_it_may_continue(tmp_path):
    rows = (["title", "Rule"], ["Fine", "ok"], ["Wall", " ".join(numbered_words(420))])
    (problem,) = problems_of(game(tmp_path, *rows))
    assert (problem["severity"], problem["file"], problem["line"]) == ("error", "cards.csv", 3)
    assert 'field "Rule" of card "Wall" does not fit' in problem["message"] and "overflow: continue" in problem["hint"]
    built = build(
        game(tmp_path, *rows, product=", overflow: continue"), tmp_path / "out", "--strict", "--only", "cards"
    )
    assert re.findall(r"w\d+q", built.text(kind="cards")) == numbered_words(420)


def test_a_designers_own_template_is_fitted_and_checked(tmp_path):
    template = """
        <div style="margin: 5mm; height: 20mm; overflow: hidden; font-size: 14pt">{{ row.lore }}</div>
        <div style="position: absolute; left: 0.5mm; top: 50mm">{{ row.class }}</div>"""
    rows = [["Fits", " ".join(numbered_words(40)), ""], ["Over", "word " * 400, ""], ["Edge", "x", "Bard"]]
    folder = game(tmp_path, ["name", "lore", "class"], *rows, files={"templates/card.html": template})
    over, edge = problems_of(folder)
    assert (over["severity"], over["line"]) == ("error", 3) and 'field "lore"' in over["message"]
    assert (edge["severity"], edge["line"]) == ("warning", 4) and 'field "class"' in edge["message"]
    assert "safe area" in edge["message"]


def test_one_cards_styles_and_open_tags_do_not_reach_the_next(tmp_path):
    template = "<style>p { color: {{ row.hue }}; font-size: 60pt; margin: 20pt }</style><table><td><p>{{ row.name }}"
    folder = game(tmp_path, ["name", "hue"], ["H", "red"], ["H", "blue"], files={"templates/card.html": template})
    (page,) = page_images(build(folder, tmp_path / "out", "--only", "cards").path(kind="cards"))
    counts = Counter({color: count for count, color in page.getcolors(2**20)})
    assert counts[255, 0, 0] > 50 and counts[0, 0, 255] > 50


def test_a_character_that_no_font_has_names_the_card(tmp_path):
    (problem,) = problems_of(game(tmp_path, ["title", "text"], ["Fine", "ok"], ["Rune", "see \U0010fffd here"]))
    assert (problem["severity"], problem["line"]) == ("error", 3)
    assert all(part in problem["message"] for part in ("U+10FFFD", '"Rune"', '"text"'))


def test_a_misspelt_font_is_an_error_and_the_games_own_font_is_used(tmp_path):
    (problem,) = problems_of(game(tmp_path, ["title"], ["A"], top="theme: {fonts: {title: Cinzle}}"))
    assert (problem["file"], problem["line"], problem["hint"]) == ("game.yaml", 3, 'did you mean "Cinzel"?')

    folder = game(
        tmp_path, ["title"], ["AAA"], top="theme: {fonts: {title: Blocks}}", files={"fonts/b.otf": cff_font()}
    )
    built = build(folder, tmp_path / "out", "--strict", "--only", "cards")
    with pikepdf.open(built.path(kind="cards")) as pdf:
        names = [
            str(each.FontName) for each in pdf.objects if isinstance(each, pikepdf.Dictionary) and "/FontFile3" in each
        ]
    assert len(names) == 1 and "Blocks" in names[0] and "AAA" in built.text(kind="cards")


def cff_font():
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.t2CharStringPen import T2CharStringPen

    pen = T2CharStringPen(600, None)
    pen.moveTo((50, 0)), pen.lineTo((50, 600)), pen.lineTo((550, 600)), pen.lineTo((550, 0)), pen.closePath()
    font, square = FontBuilder(1000, isTTF=False), pen.getCharString()
    font.setupGlyphOrder([".notdef", "A"])
    font.setupCharacterMap({65: "A"})
    font.setupCFF("Blocks", {"FullName": "Blocks"}, {".notdef": square, "A": square}, {})
    font.setupHorizontalMetrics({".notdef": (600, 50), "A": (600, 50)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Blocks", "styleName": "Regular"})
    font.setupOS2(), font.setupPost()
    font.save(target := io.BytesIO())
    return target.getvalue()


def test_chinese_wraps_and_hebrew_runs_from_the_right(tmp_path):
    write_files(tmp_path, {"deck.csv": as_csv(["title", "text"], ["A", "汉字换行" * 20], ["B", "אבג דהו!"])})
    if any("no font has" in problem["message"] for problem in problems_of(tmp_path / "deck.csv")):
        pytest.skip("no Chinese or Hebrew font is installed")
    page = pypdfium2.PdfDocument(build(tmp_path / "deck.csv", tmp_path / "out").path(kind="cards"))[0]
    text = page.get_textpage()
    boxes = [(text.get_text_range(n, 1), text.get_charbox(n)) for n in range(text.count_chars())]
    chinese = [box for letter, box in boxes if letter == "汉"]
    assert len(chinese) == 20 and max(box[2] for box in chinese) - min(box[0] for box in chinese) < 58 * MM
    x = {letter: box[0] for letter, box in boxes}
    assert x["א"] > x["ג"] > x["ד"] > x["!"]


def test_an_owner_is_printed_unless_the_card_changes_hands(tmp_path):
    rows = (["title", "owner", "transferable"], ["Sword", "Corwin", "yes"], ["Oath", "Ines", "no"])
    text = deck(tmp_path, *rows).text(kind="cards")
    assert "Ines" in text and "Corwin" not in text


def test_an_empty_deck_and_bad_quantities_are_errors(tmp_path):
    assert "deck is empty" in problems_of(game(tmp_path, ["title", "qty"], ["A", "0"]))[0]["message"]
    found = problems_of(game(tmp_path, ["title", "qty"], ["A", "two"], ["B", "1"], ["C", "-1"]))
    assert [(problem["severity"], problem["line"]) for problem in found] == [("error", 2), ("error", 4)]


@pytest.mark.parametrize("theme", bundled_themes())
def test_each_theme_is_legible_and_low_ink_loses_nothing(tmp_path, theme):
    look = bundled_themes()[theme]
    for text, grounds in (
        *((text, (look["paper"], look["tint"], "#ffffff")) for text in ("ink", "muted", "accent")),
        ("light", (look["dark"], look["accent"], *look["palette"])),
    ):
        assert min(colors.contrast(look[text], ground) for ground in grounds) >= 4.5

    header = ["title", "qty", "value", "type", "symbols", "icon", "text", "revelation", "cost"]
    row = ["Torch", "9", "3", "Item", "AB", "torch", "Light a room.", "I fear the dark.", "2"]
    folder = game(tmp_path, header, row, product=", layout: duplex", top=f"theme: {{base: {theme}, icon: anchor}}")
    full = build(folder, tmp_path / "full", "--strict", "--only", "cards").path(kind="cards")
    low = build(folder, tmp_path / "low", "--strict", "--only", "cards", "--low-ink").path(kind="cards")
    assert ink_coverage(low.read_bytes()) < ink_coverage(full.read_bytes()) / 2
    assert [page.split() for page in page_texts(low)] == [page.split() for page in page_texts(full)]
    # White text on a white ground would still be found by a search, so look for the title's ink too.
    page = pypdfium2.PdfDocument(low)[0]
    text = page.get_textpage()
    left, bottom, right, top = text.get_charbox(text.search("Torch").get_next()[0])
    image, height = page.render(scale=2).to_pil().convert("L"), page.get_height()
    darkest, lightest = image.crop((2 * left, 2 * (height - top), 2 * right, 2 * (height - bottom))).getextrema()
    assert darkest < 80 and lightest > 240


def test_contrast_matches_the_published_figures():
    assert colors.contrast("#000000", "#ffffff") == pytest.approx(21)
    assert colors.contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


def test_a_card_carries_only_its_own_art(tmp_path):
    files = {}
    for name, color in (("red", "#f00"), ("blue", "#00f")):
        Image.new("RGB", (900, 900), color).save(target := io.BytesIO(), "PNG")
        files[f"{name}.png"] = target.getvalue()
    folder = game(tmp_path, ["name", "art"], ["A", "red.png"], ["B", "blue.png"], ["C", "blue.png"], files=files)
    with (folder / "game.yaml").open("a") as config:
        config.write("  some: {each: cards, where: \"name != 'A'\"}\n")
    with pikepdf.open(build(folder, tmp_path / "out", "--only", "cards,some").path(product="some")) as pdf:
        (image,) = [
            each for each in pdf.objects if isinstance(each, pikepdf.Stream) and each.get("/Subtype") == "/Image"
        ]
        assert pikepdf.PdfImage(image).as_pil_image().convert("RGB").getpixel((5, 5)) == pytest.approx(
            (0, 0, 255), abs=3
        )


def test_bundled_fonts_ship_with_their_licences():
    families = {path.name.split("-")[0] for path in (ASSETS / "fonts").glob("*.ttf")}
    assert families and all(
        "Open Font License" in (ASSETS / "fonts" / f"{f}-LICENSE.txt").read_text() for f in families
    )


def test_a_card_larger_than_the_paper_is_an_error(tmp_path):
    result = pnp("build", game(tmp_path, ["title"], ["A"]), "-o", tmp_path / "out", "--size", "300x400mm")
    assert result.exit_code == 1 and "error" in result.stderr and not (tmp_path / "out").exists()
    assert pnp("build", tmp_path / "trial", "--size", "pokr").exit_code == 2


def test_tokens_print_their_names(tmp_path):
    folder = game(tmp_path, ["title", "icon", "qty"], ["Coin", "two-coins", "5"], product=", size: 25mm, shape: round")
    assert (
        pdf_text(build(folder, tmp_path / "out", "--strict", "--only", "cards").path(kind="cards")).count("Coin") == 5
    )


def test_cards_use_the_engines_helpers(tmp_path):
    top = "mechanics: {try: {given: {n: 0}, steps: {total: d6 + n}, outcomes: {Hit: total >= 6, Miss: else}}}"
    template = """{% extends "pnp/card.html" %}{% block body %}
        <p>Hits {{ chance(try, "Hit", n=row.bonus) }}</p>{{ markdown(odds(try, n=[row.bonus, 3])) }}
        {{ markdown(example(try, who=row.name, n=row.bonus, rolled=[5], expect="Hit")) }}
        {{ markdown(bar_chart("2d4")) }}{% endblock %}"""
    folder = game(tmp_path, ["name", "bonus"], ["Bow", "1"], top=top, files={"templates/card.html": template})
    built = build(folder, tmp_path / "out", "--strict", "--only", "cards", "--size", "95x250mm")
    text = built.text(kind="cards")
    assert all(words in text for words in ("Hits 33.3%", "66.7%", "Example")) and not re.search(r"[|*<]", text)


def test_type_backs_show_the_type_and_nothing_of_the_row(tmp_path):
    rows = [("Title", "Type", "Back", "Icon", "Color")]
    rows += [
        ("Gale", "Storm", "minor", "anchor", "#008000"),
        ("Squall", "Storm", "minor", "", ""),
        ("Lull", "Calm", "", "", ""),
    ]
    product = ', layout: duplex, type_backs: true, icons: {Storm: tornado}, colors: {Storm: "#000080", Calm: "#800000"}'
    built = build(game(tmp_path, *rows, product=product), tmp_path / "out", "--only", "cards", "--strict")
    backs = page_texts(built.path(product="cards"))[1]
    assert (backs.count("Storm · minor"), backs.count("Calm"), backs.count("Gale")) == (2, 1, 0)
    assert backs.count(cell_text.icon_html("tornado").striptags()) == 2
    inks = Counter({ink: count for count, ink in page_images(built.path(product="cards"))[1].getcolors(2**24)})
    assert inks[0, 0, 128] > inks[128, 0, 0] > 1000
    assert inks[0, 128, 0] == 0


def test_type_size_sets_the_text_of_cards(tmp_path):
    def height_of_text(name, points):
        folder = game(tmp_path / name, ("Title", "Text"), ("Pip", "Zoom"), product=f", type_size: {points}")
        pdf = build(folder, tmp_path / name / "out", "--only", "cards", "--strict").path(product="cards")
        text = pypdfium2.PdfDocument(pdf.read_bytes())[0].get_textpage()
        _, bottom, _, top = text.get_charbox(text.search("Zoom").get_next()[0])
        return top - bottom

    assert height_of_text("large", 18) == pytest.approx(2 * height_of_text("small", 9), rel=0.02)


def test_a_live_cell_reads_the_live_cells_of_tables_above_it(tmp_path):
    perks = '  perks: {live: text, rows: [{name: Luck, text: "Add {{ params.luck }}."}]}\n'
    cards = "  cards: {live: text, rows: [{name: Ines, text: \"{{ perks['Luck'].text }}\"}]}\n"
    top = "format: 1\ntitle: Trial\nparams: {luck: 7}\nproducts: {cards: {each: cards}}\ntables:\n"
    above = write_files(tmp_path / "above", {"game.yaml": top + perks + cards})
    assert "Add 7." in build(above, tmp_path / "out", "--only", "cards").text(product="cards")
    below = write_files(tmp_path / "below", {"game.yaml": top + cards + perks})
    result = pnp("build", below, "--only", "cards", "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "game.yaml:6: error: this cell reads a {{ }} value that is not worked out yet" in result.stderr


def test_a_picture_is_stored_once_whatever_the_size_of_its_window(tmp_path):
    Image.effect_noise((3000, 1000), 40).save(target := io.BytesIO(), "JPEG")
    write_files(tmp_path, {"a.jpg": target.getvalue()})
    built = deck(tmp_path, ["name", "art", "text"], ["Short", "a.jpg", "Hi."], ["Long", "a.jpg", "word " * 60])
    with pikepdf.open(built.path(kind="cards")) as pdf:
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        assert sum(each.get("/Subtype") == "/Image" for each in streams) == 1


def test_a_decks_cards_line_up_whatever_their_text_and_spare_the_border(tmp_path):
    rows = [["Name", "Type", "Value", "Icon", "Text"], ["Ash", "Qq", "3", "anchor", "Rest."]]
    rows += [["Ash", "Qq", "", "", "Row hard. " * 9], ["Ash", "Qq", "", "anchor", "Row hard. " * 22]]
    source = game(tmp_path / "a", *rows, product=", border: light")
    light = build(source, tmp_path / "light", "--only", "cards").path(kind="cards")
    text = pypdfium2.PdfDocument(light)[0].get_textpage()
    letters = [(text.get_text_range(at, 2), text.get_charbox(at)) for at in range(text.count_chars())]
    types, titles = ([box for start, box in letters if start == wanted] for wanted in ("Qq", "As"))
    assert len(types) == 3 and len({round(box[1]) for box in types}) == 1
    assert [(box[0] - titles[0][0]) / MM for box in titles] == pytest.approx([0, 63.5, 127], abs=0.1)
    dark = build(game(tmp_path / "b", *rows), tmp_path / "dark", "--only", "cards")
    assert ink_coverage(light.read_bytes()) < 0.7 * ink_coverage(dark.path(kind="cards").read_bytes())
    assert pdf_text(light) == dark.text(kind="cards")
