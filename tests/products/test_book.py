import io
import re
import runpy
import zipfile

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageDraw

from pnp.problems import PnpError
from pnp.products.pages.printers import PRINTERS
from pnp.words import alphabet
from tests.press.test_type import needs_desktop_fonts
from tests.printed import assert_flat, assert_pdfx
from tests.support import ROOT, build, page_images, page_texts, pdf_text, problems_of, write_files

PROSE = "Extraordinarily uncomfortable lighthouse keepers misunderstand international meteorological conventions. "
SECRET = "The hound is the first keeper, drowned at midwinter"
ONE = f"""
# Chapter 1: Coast

{PROSE * 3}Called.[^a] {{{{ index("Zebra") }}}}{{{{ index("Éclair") }}}} Turn to p{{{{ page_of("#far-rule") }}}}.

{{{{ figure("art/clear.png", place="right") }}}}

{PROSE * 6}

{PROSE * 30}

{{{{ figure("art/red.png", place="top") }}}}

{PROSE * 20}{{{{ index("zebra") }}}}{{{{ index("Zebra") }}}} Again.[^b]

{{{{ figure("art/blue.png", place="page") }}}}

[^a]: First note.
[^b]: Second note.
"""
TWO = """
# Road

{{ stat_block(beasts["Hound"]) }}

{{ roll_table(beasts, "d6", "name") }}

{% call sidebar("Aside", place="bottom") %}
Sidebar words.
{% endcall %}

{{ page_break() }}

## Far rule

Arrived. {{ index("stripes", under="Zebra") }}
"""


def png(size, color):
    Image.new("RGBA", size, color).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def game(folder, keys, files=(), top="packets: {kit: no}"):
    settings = f"format: 1\ntitle: Lamps\nauthor: Ada\n{top}\nproducts:\n  book: {{pages: rules/*.md, {keys}}}\n"
    return write_files(folder / "game", {"game.yaml": settings, **dict(files)})


def chapters(count, start=3):
    return {f"rules/{n}.md": f"# Tower {n}\n\nStub.\n" for n in range(start, start + count)}


def page_with(texts, words):
    (number,) = [number for number, text in enumerate(texts, 1) if words in text]
    return number


def text_box(path, number):
    """The left and right of a page's body text, in inches from the page's own edges."""
    page = pypdfium2.PdfDocument(path.read_bytes())[number - 1]
    text = page.get_textpage()
    boxes = [text.get_rect(at) for at in range(text.count_rects())]
    return min(box[0] for box in boxes) / 72, (page.get_width() - max(box[2] for box in boxes)) / 72


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("book")
    files = {
        "rules/1.md": ONE,
        "rules/2.md": TWO,
        **chapters(8),
        "front/1-thanks.md": "For the keepers.\n",
        "front/2-copyright.md": "Our own small print.\n",
        "beasts.csv": f'name,hp,might,weight,truth\nHound,6,12,2,"{SECRET}"\nGull,1,2,1,\n',
        "cast.csv": "name\nInes\n",
        "art/red.png": png((1000, 500), "red"),
        "art/blue.png": png((1000, 1480), "blue"),
        "art/clear.png": png((400, 400), (0, 128, 0, 128)),
    }
    top = (
        "tables: {cast: cast.csv, beasts: {file: beasts.csv, secret: [truth]}}\npackets: {each: cast, include: [book]}"
    )
    kinds = {"srd": "markdown", "site": "site", "ebook": "epub"}
    others = "".join(f"}}\n  {name}: {{pages: rules/*.md, as: {kind}" for name, kind in kinds.items())
    return build(game(folder, "page_size: 6x9in, printer: kdp, front: front/*.md" + others, files, top), folder / "out")


@pytest.fixture(scope="module")
def texts(built):
    return page_texts(built.folder / "book-interior.pdf")


def test_front_matter_comes_first_and_chapters_open_on_the_right(texts):
    order = [page_with(texts, words) for words in ("Our own small print", "For the keepers", "Contents", "Called.")]
    assert order == [2, 3, 5, 7] and "Lamps" in texts[0]
    assert all(number % 2 for number, text in enumerate(texts, 1) if "Stub." in text)
    assert texts[3] == texts[5] == ""
    assert not re.search(r"\bBook\b|\w{4}·\w{3}", " ".join(texts))


def test_margins_and_running_heads_are_mirrored(built, texts):
    path, even = built.folder / "book-letter.pdf", page_with(texts, "Arrived.")
    (inner, outer), (left, right) = text_box(path, 7), text_box(path, 8)
    assert inner > outer + 0.1 and (left, right) == pytest.approx((outer, inner), abs=0.03)
    assert "LAMPS" in texts[even - 1].replace(" ", "") and "LAMPS" not in texts[6].replace(" ", "")


def test_references_notes_and_the_index_name_the_true_pages(texts):
    far, again = page_with(texts, "Arrived."), page_with(texts, "Again.")
    assert f"Turn to p{far}." in texts[6] and re.search(rf"Far rule[ .]*{far}\b", texts[4])
    assert (page_with(texts, "First note."), page_with(texts, "Second note.")) == (7, again)
    assert f"E Éclair, 7 Z Zebra, 7, {again} stripes, {far}" in texts[page_with(texts, "Éclair") - 1]


def test_words_are_hyphenated_and_none_is_lost(texts):
    assert re.search(r"[a-z][-‐] ?[a-z]", texts[6])
    assert re.sub(r"[-‐] ?", "", " ".join(texts)).count("keepers") == 59 + 1


def test_art_bleeds_off_the_page(built, texts):
    pages = page_images(built.folder / "book-interior.pdf", 20)
    assert sum(page.getpixel((0, 0)) == page.getpixel((page.width - 2, 0)) == (255, 0, 0) for page in pages) == 1
    (plate,) = [n for n, page in enumerate(pages, 1) if page.getpixel((0, 0)) == (0, 0, 255)]
    assert pages[plate - 1].getpixel((pages[0].width - 2, pages[0].height - 2)) == (0, 0, 255)
    assert plate + 1 == page_with(texts, "Sidebar words.") and texts[plate - 1] == ""


def test_kdp_gets_its_own_sizes(built, texts):
    interior, cover = (pikepdf.open(built.folder / f"book-{part}.pdf") for part in ("interior", "cover"))
    assert len(texts) % 2 == 0 and built.entry(path="book-interior.pdf")["pages"] == len(texts)
    assert {tuple(map(float, page.MediaBox)) for page in interior.pages} == {(0, 0, 6.125 * 72, 9.25 * 72)}
    assert [float(page.TrimBox[0]) for page in interior.pages[:2]] == [0, 9]
    width = 12.25 + len(texts) * 0.002252
    assert list(map(float, cover.pages[0].MediaBox)) == pytest.approx([0, 0, width * 72, 9.25 * 72], abs=0.01)
    assert_flat(interior)
    assert_flat(cover)
    screen = pikepdf.open(built.folder / "book-letter.pdf")
    assert list(map(float, screen.pages[0].MediaBox)) == [0, 0, 432, 648]


def test_the_printers_files_are_in_no_packet_kit_or_site(built):
    kit = zipfile.ZipFile(built.folder / "playtest-kit.zip").namelist()
    assert [name.partition("/")[2] for name in kit if "book" in name] == ["letter/book-letter.pdf"]
    made = sorted(each["path"] for each in built.files if re.search("interior|cover", each["path"]))
    assert made == ["book-cover.pdf", "book-interior.pdf"]
    (packet,) = built.folder.glob("secret/packets/*.pdf")
    assert pdf_text(packet).count("Arrived.") == 1


def test_helpers_read_well_elsewhere_and_keep_secrets(built, texts):
    srd = "".join(path.read_text("utf-8") for path in (built.folder / "srd").rglob("*.md"))
    assert re.search(r"\[Far rule\]\([^)]*#far-rule\)", srd) and re.search(r"\| 1–4 +\| Hound", srd)
    assert "Zebra" not in srd and "data-pnp" not in srd and "Sidebar words." in srd and "![" in srd
    site = "".join(path.read_text("utf-8") for path in (built.folder / "site").rglob("*.html"))
    with zipfile.ZipFile(built.path(kind="epub")) as archive:
        ebook = "".join(archive.read(name).decode() for name in archive.namelist() if name.endswith("html"))
    for text in (srd, site, ebook, " ".join(texts)):
        assert "Hound" in text and "midwinter" not in text


def test_a_secret_typed_into_a_hyphenated_book_is_found(tmp_path):
    truth = (PROSE * 2).strip()
    files = {"rules/1.md": f"# One\n\nSo. {truth}\n", "beasts.csv": f"name,truth\nHound,{truth}\n"}
    top = "packets: {kit: no}\ntables: {beasts: {file: beasts.csv, secret: [truth]}}"
    problems = problems_of(game(tmp_path, "book: yes, page_size: 75x120mm", files, top))
    assert any(each["severity"] == "error" and "book-letter.pdf" in each["message"] for each in problems)


def test_drivethru_gets_pdfx_a_multiple_of_twelve_and_the_spine_that_it_is_told(tmp_path):
    files = {**chapters(6), "rules/1.md": '# One\n\n{{ figure("a.png") }}\n', "a.png": png((700, 300), (9, 0, 40, 240))}
    built = build(game(tmp_path, "page_size: 100x150mm, printer: drivethru, spine: 2mm", files), tmp_path / "out")
    interior, cover = (pikepdf.open(built.folder / f"book-{part}.pdf") for part in ("interior", "cover"))
    assert len(interior.pages) == 24 and page_texts(built.folder / "book-interior.pdf")[-1] == ""
    assert (0, 0, 0, 1) in assert_pdfx(interior)[1] and assert_pdfx(cover)[0] > 150
    assert float(cover.pages[0].MediaBox[2]) == pytest.approx((202 / 25.4 + 0.25) * 72, abs=0.01)


def test_a_thick_book_gets_a_wider_gutter_and_words_on_its_spine(tmp_path):
    files = {"rules/1.md": "# One\n\n" + "Leaf.\n\n{{ page_break() }}\n\n" * 152 + "End.\n"}
    built = build(game(tmp_path, "page_size: 6x9in, printer: lulu, cover: no", files), tmp_path / "out")
    count = built.entry(path="book-interior.pdf")["pages"]
    assert text_box(built.folder / "book-interior.pdf", 9)[0] == pytest.approx(1 + 0.125, abs=0.02)
    cover = pikepdf.open(built.folder / "book-cover.pdf")
    assert float(cover.pages[0].MediaBox[2]) == pytest.approx((12.25 + count / 444 + 0.06) * 72, abs=0.01)
    assert pdf_text(built.folder / "book-cover.pdf").count("Lamps") == 3


@pytest.mark.parametrize(
    ("printer", "pages", "said"),
    [("lulu", 20, "12 too few"), ("lulu", 803, "3 too many"), ("kdp", 22, "2 too few"), ("kdp", 829, "1 too many")],
)
def test_a_book_that_cannot_be_bound_says_by_how_much(printer, pages, said):
    with pytest.raises(PnpError) as failure:
        PRINTERS[printer].bound(pages)
    assert said in failure.value.problems[0].message


def srd_of(folder, text, table="name,weight\nA,\nB,\nC,\n"):
    files = {"rules/1.md": f"# One\n\n{text}\n", "t.csv": table}
    return game(folder, "as: markdown", files, "tables: {t: t.csv}")


@pytest.mark.parametrize(
    ("dice", "weights", "rolls"),
    [
        ("d66", ",,", ["11–26", "31–46", "51–66"]),
        ("2d6", "5,3,3", ["2–6", "7–9", "10–12"]),
        ("2d6", "15,6,15", ["2–6", "7", "8–12"]),
        ("d%", "5%,0,95%", ["1–5", "6–100"]),
        ("", "2,1,1", ["1–2", "3", "4"]),
    ],
)
def test_rolls_are_shared_out_by_weight(tmp_path, dice, weights, rolls):
    table = "name,weight\n" + "".join(f"{name},{each}\n" for name, each in zip("ABC", weights.split(","), strict=True))
    built = build(srd_of(tmp_path, f'{{{{ roll_table(t, "{dice}") }}}}', table), tmp_path / "out")
    text = (built.folder / "book/game.md").read_text("utf-8")
    assert re.findall(r"\| +([\d–]+) +\| [ABC] ", text) == rolls


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ('roll_table(t, "d2")', "1 too few for 3 rows"),
        ('roll_table(t, "big")', "not a roll"),
        ('figure("a.png", place="rihgt")', "not a place"),
        ("stat_block(t)", "needs one row"),
        ('stat_block(t["A"], "hp")', 'no column "hp"'),
    ],
)
def test_a_helper_that_is_called_wrongly_says_where(tmp_path, call, said):
    (problem,) = [each for each in problems_of(srd_of(tmp_path, f"{{{{ {call} }}}}")) if each["severity"] == "error"]
    assert said in problem["message"] and (problem["file"], problem["line"]) == ("rules/1.md", 3)


def test_plain_pages_in_columns_have_footnotes_and_refuse_a_reference_to_nowhere(tmp_path):
    text = f"# One\n\nCalled.[^a]\n\n{PROSE * 9}\n\n# Two\n\n{{{{ page_break() }}}}\n\nEnd.\n\n[^a]: The note.\n"
    source = game(tmp_path, "columns: 2", {"rules/1.md": text})
    assert page_with(page_texts(build(source, tmp_path / "out").path(product="book")), "The note.") == 1
    write_files(source, {"rules/1.md": '# One\n\n{{ page_of("#gone") }}\n'})
    assert any(each["severity"] == "error" and each["line"] == 3 for each in problems_of(source))


def test_justified_text_follows_an_outline_and_a_long_note_leaves_no_hole(tmp_path):
    art = Image.new("RGBA", (600, 900))
    ImageDraw.Draw(art).polygon([(600, 0), (600, 900), (0, 900)], "yellow")
    art.save(data := io.BytesIO(), "PNG")
    words = "Die Leuchtturmwärterin beobachtet außergewöhnliche Wetterveränderungen an der Küste. "
    figure = '{{ figure("a.png", place="right") }}'
    text = f"# Eins\n\n{figure}\n\n{words * 12}\n\n# Zwei\n\n{words * 3}Ruf.[^a]\n\n[^a]: {words * 28}\n"
    files, top = {"rules/1.md": text, "a.png": data.getvalue()}, "language: de\npackets: {kit: no}"
    path = build(game(tmp_path, "book: yes, page_size: a5", files, top), tmp_path / "out").path(product="book")
    assert page_with(page_texts(path), "Ruf.") % 2
    page = page_images(path, 72)[4]
    rows = [[page.getpixel((x, y)) for x in range(page.width)] for y in range(page.height)]
    beside = [row for row in rows if (255, 255, 0) in row]
    assert not any(red < 200 for row in beside for red, _, _ in row[row.index((255, 255, 0)) :])
    reach = [max((x for x, (red, _, _) in enumerate(row) if red < 120), default=0) for row in beside]
    assert max(reach[:20]) > max(reach[150:170]) + 50


def test_the_guide_works_as_it_is_written(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs/scripts")
    guide = runpy.run_path(str(ROOT / "docs/scripts/book_guide.py"))
    guide["write_game"](tmp_path / "game", finished=False, scale=0.55)
    built = build(tmp_path / "game", tmp_path / "out", "--only", "book", "--strict")
    texts = page_texts(built.folder / "book-letter.pdf")
    assert f"page {page_with(texts, '11–16 Fog')}." in " ".join(texts)
    guide["write_game"](tmp_path / "game", finished=True, scale=0.55)
    (problem,) = problems_of(tmp_path / "game")
    assert "too few for Lulu" in problem["message"]


def test_an_entry_on_the_page_of_the_index_has_its_number(tmp_path):
    game = "format: 1\ntitle: T\npaper: a4\npackets: {kit: no}\nproducts: {rules: {pages: r.md}}"
    text = '# R\n\nOne.{{ index("Doors") }}{{ page_break() }}Two.{{ index("Doors") }}{{ index("Keys") }}'
    built = build(write_files(tmp_path / "g", {"game.yaml": game, "r.md": text}), tmp_path / "out")
    assert re.search("Doors, 1, 2 .*Keys, 2", page_texts(built.path(kind="pages"))[1])


def test_the_cover_can_be_read_on_white_art(tmp_path):
    game = "format: 1\ntitle: T\nsubtitle: Sub\nauthor: Me\npackets: {kit: no}\n"
    game += "products: {book: {pages: r.md, title: Guide, book: yes, page_size: 6x9in, cover_art: a.png}}"
    files = {"game.yaml": game, "r.md": "# R\n\nOne.", "a.png": png((1200, 1800), "white")}
    assert problems_of(write_files(tmp_path, files)) == []


@pytest.mark.parametrize(
    ("language", "ordered", "initials"),
    [
        ("pl", ["Cyna", "Ćma", "Luk", "Łaska", "Zupa", "Źle", "Żaba"], "CĆLŁZŹŻ"),
        ("es", ["Ánimo", "Arco", "Nube", "Ñame"], "AANÑ"),
        ("sv-FI", ["2 män", "Arm", "Zon", "Ål", "Öl"], "#AZÅÖ"),
        ("de", ["Äbte", "Acker", "Straße", "Strasser"], "AASS"),
    ],
)
def test_an_index_follows_the_languages_alphabet(language, ordered, initials):
    assert sorted(set(ordered), key=lambda term: alphabet.sort_key(term, language)) == ordered
    assert "".join(alphabet.initial(term, language) for term in ordered) == initials


@needs_desktop_fonts
def test_the_lines_of_an_arabic_book_start_at_one_edge(tmp_path):
    text = "هذا نص عربي طويل يملأ السطور حتى نرى كيف تبدو الحواف في الكتاب المطبوع. " * 4
    spec = "format: 1\ntitle: T\nlanguage: ar\nproducts: {b: {pages: r.md, book: yes, page_size: a5, cover: no}}"
    game = write_files(tmp_path / "g", {"game.yaml": spec, "r.md": f"{text}\n\n{text}"})
    pages = pypdfium2.PdfDocument(build(game, tmp_path / "out").path(product="b"))
    page = max((each.get_textpage() for each in pages), key=lambda each: each.count_chars())
    lines = {}
    for at in (at for at in range(page.count_chars()) if "\u0600" < page.get_text_range(at, 1) < "\u06ff"):
        _, bottom, right, _ = page.get_charbox(at, loose=True)
        lines[round(bottom)] = max(lines.get(round(bottom), 0), right)
    assert len(lines) > 5 and max(lines.values()) - min(lines.values()) < 4


def test_titles_and_the_blurb_have_the_quotes_of_the_text(tmp_path):
    keys = """page_size: 6x9in, printer: kdp, blurb: "It's **Ada's**."}\n  ebook: {pages: rules/*.md, as: epub"""
    folder = game(tmp_path, keys, chapters(11), 'packets: {kit: no}\nsubtitle: The Widow\'s "Stair"')
    made = build(folder, tmp_path / "out").folder
    assert "It’s Ada’s." in pdf_text(made / "book-cover.pdf")
    assert "The Widow’s “Stair”" in page_texts(made / "book-interior.pdf")[0]
    with zipfile.ZipFile(made / "ebook.epub") as ebook:
        (name,) = (each for each in ebook.namelist() if each.endswith("title.xhtml"))
        assert "The Widow’s “Stair”" in ebook.read(name).decode()
