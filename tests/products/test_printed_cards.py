"""Cards and art, from a designer's files to the measured PDF."""

import io
import math
import random

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageChops

from tests.press.measure import MM, assert_sound, enters, find_word, sheets
from tests.support import build, ink_coverage, page_images, pdf_text, pnp, problems_of, write_files

# The title stands 12 mm in from the top left corner, so it shows where a side is and which way up.
CORNER = '<p style="position: absolute; top: 10mm; left: 10mm; margin: 0; font-size: 8pt">{{ %s }}</p>'
PLAIN = {"templates/front.html": CORNER % "card.title", "templates/rear.html": CORNER % "back.text"}
OWN = "template: front, back_template: rear"


def game(folder, rows, keys="", files=None, top=""):
    text = f"format: 1\ntitle: Proof\nauthor: Zoë\n{top}\ntables: {{cards: cards.csv}}\n"
    text += f"products:\n  cards: {{each: cards, {keys}}}\n"
    return write_files(folder / "game", {"game.yaml": text, "cards.csv": rows, **(files or {})})


def printed(source, *options):
    return build(source, source.parent / "out", *options).path(kind="cards").read_bytes()


def saved(image, kind, **options):
    target = io.BytesIO()
    image.save(target, kind, **options)
    return target.getvalue()


def pictures(data):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        streams = [each for each in pdf.objects if isinstance(each, pikepdf.Stream)]
        return [(int(each.Width), int(each.Height)) for each in streams if each.get("/Subtype") == "/Image"]


def area_of(image, colour):
    """The box round every pixel near a colour."""
    red, green, blue = ImageChops.difference(image, Image.new("RGB", image.size, colour)).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue).point(lambda level: 255 * (level < 12)).getbbox()


def cuts_of(sheet, axis):
    """Where the marks say to cut. Marks that run off no card's corner, such as the measuring bar's, are shorter."""
    lines = [line for line in sheet.cuts if abs(line[0][axis] - line[1][axis]) < 0.01 and 2 < math.dist(*line) < 9]
    return sorted({round(line[0][axis], 2) for line in lines})


@pytest.mark.parametrize(
    ("keys", "options", "page", "card"),
    [
        ("", [], (215.9, 279.4), (63.5, 88.9)),
        ("size: tarot", ["--paper", "a3", "--flip", "short"], (297, 420), (69.85, 120.65)),
        ("orientation: landscape", ["--paper", "a4"], (297, 210), (88.9, 63.5)),
        ("bleed: 1/8in, flip: short", [], (279.4, 215.9), (63.5, 88.9)),
        ("gap: 3, margin: 12mm", ["--size", "2x3in", "--paper", "legal"], (215.9, 355.6), (50.8, 76.2)),
        ("size: mini", ["--paper", "a5", "--back-offset", "-1.5,2mm"], (148, 210), (44.45, 63.5)),
        ("size: 50x70mm, back_offset: [1, -2]", ["--paper", "tabloid"], (279.4, 431.8), (50, 70)),
    ],
)
def test_four_cards_with_no_back_then_two_with(keys, options, page, card, tmp_path):
    rows = "name,back\nF1,\nF2,\nF3,\nF4,\nF5,F5\nF6,F6\n"
    data = printed(game(tmp_path, rows, f"{OWN}, layout: duplex, {keys}", PLAIN), *options)
    assert_sound(data, tmp_path)
    front, back = sheets(data)
    assert (front.width, front.height) == pytest.approx(page)
    sideways = ("short" in f"{keys} {options}") == (front.width > front.height)
    right, down = (-1.5, 2) if "--back-offset" in options else (1, -2) if "back_offset" in keys else (0, 0)
    assert not any(find_word(data, 1, f"F{n}") for n in range(1, 5))
    for number in range(1, 7):
        [((x, y), _)] = find_word(data, 0, f"F{number}")
        left, top = (max(cut for cut in cuts_of(front, axis) if cut < at) for axis, at in enumerate((x, y)))
        assert (x - left, y - top) == pytest.approx((11, 12), abs=1)
        for axis, far_edge in enumerate((left + card[0], top + card[1])):
            assert pytest.approx(far_edge, abs=0.02) in cuts_of(front, axis)
        assert not any(enters(line, (left, top, left + card[0], top + card[1]), 0.02) for line in front.cuts)
        if number > 4:
            [((u, v), _)] = find_word(data, 1, f"F{number}")
            u, v = u - right, v - down
            through = (back.width - u, v) if sideways else (u, back.height - v)
            assert through == pytest.approx((left + card[0] - (x - left), y), abs=0.1)


def test_gutterfold_with_a_shared_back(tmp_path):
    data = printed(game(tmp_path, "name,qty\nFace,5\n", f"{OWN}, back: Rear", PLAIN), "--layout", "gutterfold")
    assert [[len(find_word(data, page, word)) for word in ("Face", "Rear")] for page in (0, 1)] == [[4, 4], [1, 1]]
    assert [len(sheet.folds) for sheet in sheets(data)] == [1, 1]


@pytest.mark.parametrize(("shape", "corner_is_inked"), [("round", False), ("rectangle", True)])
def test_tokens(shape, corner_is_inked, tmp_path):
    files = {"templates/dot.html": '<div style="position: absolute; inset: -4mm; background: red"></div>'}
    keys = f"size: 1in, shape: {shape}, template: dot, bleed: 2"
    [image] = page_images(printed(game(tmp_path, "name\nCoin\n", keys, files)), dpi=127)
    left, top, right, bottom = area_of(image, "red")
    assert ((right - left) / 5, (bottom - top) / 5) == pytest.approx((29.4, 29.4), abs=0.45)
    assert (image.getpixel((left + 3, top + 3)) == (255, 0, 0)) == corner_is_inked


@pytest.mark.parametrize(
    "size", ["trading", "bridge", "tarot", "mini", "mini-euro", "square", "index", "business", "jumbo", "88x63mm"]
)
def test_the_default_card_suits_every_size(size, tmp_path):
    rows = "name,value,type,text,flavor\nHarbour Pilot,3,Ally,Move any ship two spaces.,She knows every reef.\n"
    text = pdf_text(printed(game(tmp_path, rows), "--size", size, "--layout", "duplex", "--strict")).casefold()
    assert all(word in text for word in rows.casefold().replace(",", " ").split()[5:])


def test_the_file_says_what_it_is_and_never_varies(tmp_path):
    source = game(tmp_path, "name,text\nŁódź,Привет ♠\n", "layout: duplex", top="language: pl")
    data = printed(source)
    moved = source.rename(tmp_path / "moved")
    assert printed(moved, "--no-cache") == data
    assert_sound(data, tmp_path)
    assert "w skali 100%, dwustronnie, długa krawędź" in pdf_text(data)
    with pikepdf.open(io.BytesIO(data)) as pdf:
        assert (pdf.docinfo.Title, pdf.docinfo.Author, pdf.Root.Lang) == ("Proof: Karty", "Zoë", "pl")
        preferences = pdf.Root.ViewerPreferences
        assert (preferences.PrintScaling, preferences.Duplex) == ("/None", "/DuplexFlipLongEdge")


@pytest.mark.parametrize("theme", ["classic", "gothic", "scifi", "storybook", "noir", "epic", "plain"])
def test_low_ink_saves_half_and_loses_no_word(theme, tmp_path):
    rows = "name,qty,value,type,text\nPilot,9,3,Ally,Move any ship.\n"
    source = game(tmp_path, rows, "layout: duplex", top=f"theme: {{base: {theme}}}")
    full, low = printed(source), printed(source, "--low-ink")
    assert ink_coverage(low) < max(ink_coverage(full) / 2, 0.05)
    assert set(pdf_text(full).split()) <= set(pdf_text(low).split())


def test_art_is_upright_and_true(tmp_path, monkeypatch):
    lying = Image.new("RGB", (900, 900), "#ff00ff")
    lying.paste("#00ffff", (0, 0, 450, 900))
    exif = Image.Exif()
    exif[0x0112] = 6  # The stored picture's left side is the top.
    clear = Image.new("RGBA", (600, 600))
    clear.paste("#0000ff", (200, 200, 400, 400))
    files = {
        "images/turned.jpg": saved(lying, "JPEG", exif=exif),
        "images/press.jpg": saved(Image.new("CMYK", (900, 900), (255, 0, 255, 0)), "JPEG"),
        "images/clear.png": saved(clear, "PNG"),
    }
    rows = "name,art\nA,images\\turned.jpg\nB,images/press.jpg\nC,./images/clear.png\n"
    monkeypatch.chdir(tmp_path.parent)
    red = {"templates/red.html": '<img src="{{ card.art }}" style="background: red; width: 40mm">'}
    for keys, own in (("", {}), ("template: red", red)):
        [page] = page_images(printed(game(tmp_path, rows, keys, files | own), "--strict"))
        top, bottom = area_of(page, "#00ffff"), area_of(page, "#ff00ff")
        assert top[3] <= bottom[1] + 1 and top[0] == pytest.approx(bottom[0], abs=2)
        assert area_of(page, "#00ff00")
    left, top, _, _ = area_of(page, "#0000ff")
    assert page.getpixel((left - 8, top - 8)) == (255, 0, 0)


def test_fine_art_on_ninety_cards_is_scaled_and_stored_once(tmp_path):
    photograph = Image.frombytes("RGB", (40, 40), random.Random(1).randbytes(4800)).resize((3000, 3000))
    rows = "name,art\n" + "".join(f"Card {n},big.jpg\n" for n in range(90))
    data = printed(game(tmp_path, rows, files={"big.jpg": saved(photograph, "JPEG", dpi=(1200, 1200))}))
    [(width, _)] = pictures(data)
    with pypdfium2.PdfDocument(data) as pdf:
        left, _, right, _ = next(pdf[0].get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE], max_depth=9)).get_bounds()
    assert 295 <= width / ((right - left) / MM / 25.4) <= 360
    assert len(data) < 700_000


def test_svg_stays_vector(tmp_path):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3" fill="#f0f"/></svg>'
    data = printed(game(tmp_path, "name,art,back\nA,a.svg,a.svg\n", "layout: duplex", {"a.svg": svg}), "--strict")
    assert pictures(data) == []
    assert all(area_of(page, "#ff00ff") for page in page_images(data))


def test_every_fault_in_art_is_reported_at_its_row(tmp_path):
    whole = saved(Image.effect_noise((900, 900), 60), "JPEG")
    files = {"cut.jpg": whole[: len(whole) // 2], "text.png": "Not found", "bad.svg": "<svg>"}
    files["tiny.png"] = saved(Image.new("RGB", (60, 60)), "PNG")
    names = ["gone.png", "cut.jpg", "text.png", "bad.svg", "https://example.org/orc.png", "tiny.png"]
    source = game(tmp_path, "name,art\n" + "".join(f"Card,{name}\n" for name in names), files=files)
    problems = problems_of(source)
    assert [(p["file"], p["line"], p["severity"]) for p in problems] == [
        ("cards.csv", line, "error" if line < 6 else "warning") for line in range(2, 8)
    ]
    assert all(name in problem["message"] for name, problem in zip(names, problems, strict=True))
    assert "dpi" in problems[-1]["message"]


@pytest.mark.parametrize(
    ("text", "template", "severity", "words"),
    [
        ("word " * 900, "", "error", "does not fit"),
        (
            "word " * 900,
            '<div style="height: 30mm; margin: 5mm; overflow: hidden">{{ row.text }}</div>',
            "error",
            "fit",
        ),
        ("Private \U000f0abc use", "", "error", "U+F0ABC"),
        ("Too close", '<div style="position: absolute; left: 1mm; top: 20mm">{{ row.text }}</div>', "warning", "safe"),
    ],
    ids=["overflow", "own template", "glyph", "safe area"],
)
def test_preflight_names_file_row_and_field(text, template, severity, words, tmp_path):
    keys = "template: mine" if template else ""
    source = game(
        tmp_path, f"name,text\nFine,\nFaulty,{text}\n", keys, {"templates/mine.html": template} if template else {}
    )
    [problem] = problems_of(source)
    assert (problem["file"], problem["line"], problem["severity"]) == ("cards.csv", 3, severity)
    assert words in problem["message"] and '"text"' in problem["message"]


def test_a_card_larger_than_the_paper(tmp_path):
    result = pnp("build", game(tmp_path, "name\nMap\n", "size: 300x400mm"), "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "game.yaml:7: error: a card of 300 x 400 mm is larger than Letter paper" in result.stderr
    assert not (tmp_path / "out").exists()
