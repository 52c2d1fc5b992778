"""Real pieces in pages, read back from the finished files."""

import io
import re
import zipfile
from pathlib import Path

import pikepdf
import pypdfium2
import pytest
from PIL import Image

from tests.support import build, page_images, pdf_text, pnp, problems_of, write_files

GAME = """
    format: 1
    title: Glade
    paper: a4
    packets: {each: cast, kit: no}
    tables:
      cards: {file: cards.csv, gm: [notes]}
      tiles: tiles.csv
      cast: cast.csv
      plots: {file: plots.csv, owner: cast}
      traps: {file: traps.csv, audience: gm}
    mechanics:
      luck: {decks: {pile: {table: tiles}}, steps: {got: "draw(pile, 2)", size: len(got)}}
      hit: {steps: {total: 2d6}}
    products:
      cards: {each: cards, audience: public}
      tiles: {each: tiles, shape: hex, size: 30mm, design: plain}
      board: {as: board, size: 200x120mm, design: field}
      plots: {each: plots}
      traps: {each: traps}
      rules: {pages: rules.md}
      srd: {pages: rules.md, as: markdown, reference: []}
      ebook: {pages: rules.md, as: epub}
"""
FILES = {
    "game.yaml": GAME,
    "cards.csv": "Name,Qty,Cost,Text,Notes\nElf,3,2,Shoots from afar.,Is the turncoat\nOrc,4,1,Hits hard.,\n",
    "tiles.csv": "Name,Qty,Color\nWood,5,#00c000\nTown,1,#0000c0\n",
    "cast.csv": "Name\nAda\nBram\n",
    "plots.csv": "Name,Owner,Text\nPoisoner,Ada,You salted the vicar.\nForger,Bram,You wrote the second will.\n",
    "traps.csv": "Name,Text\nPitfall,The floor gives way.\n",
    "designs/plain.yaml": """
        boxes:
          ground: {at: [0, 0, 100%, 100%], fill: "{{ row.color }}"}
          label: {text: name, at: [5, 14, 20, 6], align: center, fill: "#ffffff", color: "#000000"}
    """,
    "designs/field.yaml": """
        boxes:
          ground: {at: [0, 0, 100%, 100%], fill: "#ffff00"}
          land: {grid: square, at: [0, 0, 200, 120], cell: 40, lines: "#ffff00"}
    """,
}
RULES = """
    # Rules

    {{ components("2 dice") }}

    {{ picture_of("cards", "Elf", callouts={"cost": "What you pay", "text": "What it does"}) }}

    {{ steps(step("Roll", "One die.", die(4)), step("Draw", "A plot.", piece("plots", face_down=true)),
        again="Repeat") }}
"""
TABLE = """
    # Rules

    {{ diagram(piece("board"), piece("tiles", "Town", on="land D2"), piece("tiles", "Wood", at=[10, 70]), mm=100) }}
"""


def game(folder, rules, **changes):
    return write_files(folder / "glade", FILES | {"rules.md": rules} | changes)


def rules_of(folder, output):
    return build(folder, output, "--only", "rules").folder / "rules-a4.pdf"


def stamp_of(pdf):
    return re.findall(r"\w{4}·\w{3}", pdf_text(pdf))[-1]


def place_of(pdf, words):
    text = pypdfium2.PdfDocument(pdf.read_bytes())[0].get_textpage()
    return text.get_charbox(text.search(words).get_next()[0])


def area_of(image, colour):
    mask = Image.new("L", image.size)
    pixels = image.convert("RGB").tobytes()
    near = (all(abs(pixels[at + n] - colour[n]) < 12 for n in range(3)) for at in range(0, len(pixels), 3))
    mask.putdata([255 * each for each in near])
    return mask.getbbox()


def test_large_steps_show_their_pieces_twice_as_tall(tmp_path):
    heights = []
    for large in ("false", "true"):
        rules = f'{{{{ steps(step("Draw", "A card.", piece("cards", "Elf")), large={large}) }}}}'
        built = build(game(tmp_path / large, rules), tmp_path / large / "out", "--only", "srd")
        (picture,) = built.folder.glob("srd/**/pieces-*.png")
        with Image.open(picture) as image:
            heights.append(image.height)
    assert heights[1] / heights[0] == pytest.approx(2, abs=0.2)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("figures")
    return build(game(folder, RULES), folder / "out", "--only", "rules", "--only", "srd", "--only", "ebook").folder


def test_the_pdf_has_the_real_card_as_vectors(built):
    pdf = built / "rules-a4.pdf"
    assert all(words in pdf_text(pdf) for words in ("Elf", "Shoots from afar.", "What you pay", "Repeat"))
    with pikepdf.open(pdf) as opened:
        assert not [each for each in opened.objects if isinstance(each, pikepdf.Stream) and "/Width" in each]
    # A call-out is level with what it explains, within a line or two.
    assert place_of(pdf, "What you pay")[1] == pytest.approx(place_of(pdf, "Shoots")[1], abs=150)
    assert place_of(pdf, "What it does")[1] == pytest.approx(place_of(pdf, "Shoots")[1], abs=8)


def test_components_are_counted_and_secret_ones_are_not(built):
    listed = re.findall(r"^- (.*)", (built / "srd/docs/rules.md").read_text("utf-8"), re.M)
    assert listed == ["**7** Cards", "**6** Tiles", "**1** Board", "Plots", "2 dice"]


def test_the_srd_and_the_ebook_have_described_pictures(built):
    page = (built / "srd/docs/rules.md").read_text("utf-8")
    (card, card_words), (_, back_words) = re.findall(r'<img src="([^"]+)" alt="([^"]+)"', page)
    assert "Shoots from afar." in card_words and "What you pay" in card_words and back_words == "Plots, face down"
    assert Image.open(built / "srd/docs" / card).width > 800
    with zipfile.ZipFile(next(built.glob("*.epub"))) as book:
        picture = next(name for name in book.namelist() if name.endswith(card))
        assert Image.open(io.BytesIO(book.read(picture))).width > 800


def test_no_secret_reaches_a_public_picture(built):
    texts = pdf_text(built / "rules-a4.pdf") + (built / "srd/docs/rules.md").read_text("utf-8")
    assert not re.search("turncoat|Poisoner|vicar|Pitfall|Traps", texts)


def test_a_diagram_puts_pieces_at_their_true_places(tmp_path):
    [page] = page_images(rules_of(game(tmp_path, TABLE), tmp_path / "out"), dpi=72)
    left, top, right, _ = area_of(page, (255, 255, 0))
    for colour, middle in (((0, 0, 192), (140, 60)), ((0, 192, 0), (25, 87.3))):
        box, mm = area_of(page, colour), (right - left) / 200
        assert ((box[0] + box[2]) / 2 - left) / mm == pytest.approx(middle[0], abs=1.5)
        assert ((box[1] + box[3]) / 2 - top) / mm == pytest.approx(middle[1], abs=1.5)
        assert (box[2] - box[0]) / mm == pytest.approx(30, abs=2)


def test_the_page_and_its_stamp_follow_the_pictured_card_alone(tmp_path):
    page = '# Rules\n\n{{ fan_of("cards", cards | selectattr("name", "eq", "Elf")) }}\n'
    first = stamp_of(rules_of(game(tmp_path, page), tmp_path / "out"))
    others = FILES["cards.csv"].replace("Hits hard", "Hits softly").replace("turncoat", "hero")
    assert stamp_of(rules_of(game(tmp_path, page, **{"cards.csv": others}), tmp_path / "out")) == first
    edited = rules_of(game(tmp_path, page, **{"cards.csv": others.replace("3,2", "3,917")}), tmp_path / "out")
    assert "917" in pdf_text(edited) and stamp_of(edited) != first


def test_examples_show_their_dice_and_cards(tmp_path):
    page = '# Rules\n\n{{ example(luck, rolled=["Town", "Wood"], pictured="tiles") }}\n\n'
    page += "{{ example(hit, rolled=[3, 4], pictured=true) }}\n"
    text = (build(game(tmp_path, page), tmp_path / "out", "--only", "srd").folder / "srd/docs/rules.md").read_text()
    assert sorted(re.findall('<img[^>]* alt="([^"]*)"', text)[0].split("; ")) == ["Town", "Wood"]
    assert re.findall(r"<kbd[^>]*>(\d)", text.split("\n>\n")[-1])[:2] == ["3", "4"]


def test_mistakes_and_secrets_are_errors_at_their_lines(tmp_path):
    cases = {
        'picture_of("plots", "Poisoner")': "secret from this page's reader",
        'picture_of("traps", face_down=true)': "secret from this page's reader",
        'row_of("traps")': "secret from this page's reader",
        'picture_of("cards", "Elv")': 'no piece "Elv"',
        'picture_of("card", "Elf")': 'no product "card"',
        'picture_of("cards", "Elf", callouts={"notes": "x"})': 'no box or field "notes"',
        'picture_of("board", face_down=true)': "no back",
        'diagram(piece("board"), piece("tiles", on="Z9"))': 'no piece or space "Z9"',
        'diagram(piece("board"), piece("tiles"))': "has no place",
        'piece("tiles")': "prints nothing by itself",
        'row_of("tiles", ["Wood"] * 201)': "limited to 200",
        'picture_of("tiles", mm=0)': "cannot be 0 mm",
    }
    folder = game(tmp_path, "".join(f"{{{{ {call} }}}}\n" for call in cases))
    found = {each["line"]: each for each in problems_of(folder) if Path(each["file"]).suffix == ".md"}
    assert {
        call: words in found[line]["message"] for line, (call, words) in enumerate(cases.items(), 1)
    } == dict.fromkeys(cases, True)
    assert "vicar" not in repr(found) and "Forger" not in repr(found)


def test_a_back_that_tells_cards_apart_stays_secret(tmp_path):
    plots = "Name,Owner,Back\nPoisoner,Ada,Guilty\nForger,Bram,Innocent\n"
    folder = game(tmp_path, '{{ picture_of("plots", face_down=true) }}', **{"plots.csv": plots})
    assert any("secret from this page's reader" in each["message"] for each in problems_of(folder))


def test_the_gm_sees_every_piece(tmp_path):
    settings = GAME + "      notes: {pages: notes.md, audience: gm}\n"
    notes = '# Notes\n\n{{ row_of(piece("plots", "Poisoner"), piece("traps")) }}\n\n{{ components() }}\n'
    folder = game(tmp_path, "# Rules", **{"game.yaml": settings, "notes.md": notes})
    text = pdf_text(next(build(folder, tmp_path / "out", "--only", "notes").folder.rglob("notes-a4.pdf")))
    assert all(
        words in text for words in ("You salted the vicar.", "The floor gives way.", "2 Plots", "1 card (Traps)")
    )


def test_a_sheets_stamp_follows_the_card_that_it_shows(tmp_path):
    aid = """      aid: {each: cast, template: sheet, sections: [{rules: "{{ picture_of('cards', 'Elf') }}"}]}\n"""
    stamps = []
    for cards in (FILES["cards.csv"], FILES["cards.csv"].replace("3,2", "3,9")):
        folder = game(tmp_path, "# Rules", **{"game.yaml": GAME + aid, "cards.csv": cards})
        text = pdf_text(build(folder, tmp_path / "out", "--only", "aid").folder / "aid-a4.pdf")
        stamps.append(set(re.findall(r"\w{4}·\w{3}", text)))
    # Ada's sheet, Bram's, and the card.
    assert len(stamps[0]) == 3 and not stamps[0] & stamps[1]


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("en", ["**2** cards (Deck)", "**2** Spells", "**1** card", "**2** tokens (Boss)"]),
        ("de", ["**2** Karten (Deck)", "**2** Karten (Spells)", "**1** Karte", "**2** Marker (Boss)"]),
    ],
)
def test_a_components_title_is_never_made_to_follow_a_number_that_it_does_not_suit(tmp_path, language, lines):
    settings = f"""
        format: 1
        title: T
        language: {language}
        tables: {{two: {{rows: [name: A, name: B]}}, one: {{rows: [name: A]}}}}
        products:
          deck: {{each: two}}
          spells: {{each: two}}
          cards: {{each: one}}
          boss: {{each: two, shape: round, size: 30mm}}
          srd: {{pages: r.md, as: markdown}}
        """
    folder = write_files(tmp_path / "g", {"game.yaml": settings, "r.md": "# R\n\n{{ components() }}"})
    text = (build(folder, tmp_path / "out", "--only", "srd").folder / "srd/docs/r.md").read_text("utf-8")
    assert re.findall(r"^- (.*)", text, re.M) == lines


def test_a_caption_is_never_lost_against_the_next_piece(tmp_path):
    page = """
        # Rules

        {{ diagram(piece("cards", "Elf", caption="Market"), piece("cards", "Orc", at=[0, 98], caption="Middle"),
            piece("cards", "Orc", at=[0, 196], caption="Last"), mm=22) }}
    """
    pdf = rules_of(game(tmp_path, page), tmp_path / "out")
    [image] = page_images(pdf, dpi=288)
    text = pypdfium2.PdfDocument(pdf.read_bytes())[0].get_textpage()
    for caption in ("Market", "Middle", "Last"):
        start, count = text.search(caption).get_next()
        boxes = [text.get_charbox(at) for at in range(start, start + count)]
        left, right, foot = 4 * boxes[0][0], 4 * boxes[-1][2], image.height - 4 * min(box[1] for box in boxes)
        # The paper, or a tag's white ground, runs on under its letters.
        assert image.crop((left, foot + 1, right, foot + 3)).convert("L").getextrema()[0] > 200, caption


PERSONAL = {
    "game.yaml": """
        format: 1
        title: Glade
        packets: {each: cast, kit: no}
        tables: {cast: {file: cast.csv, secret: [aim]}}
        products:
          rules: {pages: rules.md}
          cards: {each: cast}
          aid: {each: cast, template: sheet, sections: [{rules: "{{ components() }}"}]}
    """,
    "cast.csv": "Name,Role,Aim\nAda,Cook,Poison\nBram,Groom,Arson\nCy,Maid,Theft\n",
    "rules.md": '# Rules\n\n{{ components() }}\n\n{% call only_for("Ada") %}\nWait.\n{% endcall %}\n',
}


def test_a_players_own_copy_counts_and_shows_the_whole_casts_pieces(tmp_path):
    page = PERSONAL["rules.md"] + '\n{{ row_of("cards", ["Ada", "Bram"]) }}\n'
    built = build(write_files(tmp_path / "g", PERSONAL | {"rules.md": page}), tmp_path / "out", "--only", "packets")
    text = pdf_text(built.folder / "secret/packets/ada-letter.pdf")
    assert text.count("3 Cards") == 2 and "Groom" in text and "Arson" not in text


def test_that_count_keeps_released_stamps_and_is_reprinted_when_it_changes(tmp_path):
    folder = write_files(tmp_path / "g", PERSONAL)
    built = build(folder, tmp_path / "out", "--only", "packets")
    assert {"3QW6·PSB", "HKXC·MWT", "MBFR·GBS"} <= set(
        re.findall(r"\w{4}·\w{3}", pdf_text(built.folder / "secret/packets/ada-letter.pdf"))
    )
    assert pnp("release", folder, "first").exit_code == 0
    write_files(folder, {"cast.csv": PERSONAL["cast.csv"] + "Di,Nurse,Fraud\n"})
    built = build(folder, tmp_path / "out", "--only", "rules", "--since", "first")
    assert "4 Cards" in built.text(kind="reprint", audience="player:Ada")


PIPS = """
    boxes:
      name: {text: name, at: [5, 5, 50, 8]}
      pips: {repeat: cost, fill: "#ff00ff", at: [5, 40, 50, 5], align: left}
"""


def with_pips(folder, design):
    rules = '{{ picture_of("cards", "Elf", callouts={"pips": "What you pay", "name": "Who"}) }}'
    settings = GAME.replace("audience: public}", "audience: public, design: pips}")
    return game(folder, rules, **{"game.yaml": settings, "designs/pips.yaml": design})


def test_a_call_out_comes_to_the_pips_and_not_to_the_empty_end_of_their_box(tmp_path):
    pdf = rules_of(with_pips(tmp_path, PIPS), tmp_path / "out")
    left, *_ = area_of(page_images(pdf, 72)[0], (255, 0, 255))
    assert left - 80 < place_of(pdf, "What you pay")[0] < left


@pytest.mark.parametrize("slip", ["[5, 40, 50]", "[5, 40, 50, 5"])
def test_a_page_is_not_blamed_for_a_mistake_in_a_design(tmp_path, slip):
    folder = with_pips(tmp_path, PIPS.replace("[5, 40, 50, 5]", slip))
    assert {each["file"] for each in problems_of(folder) if each["severity"] == "error"} == {"designs/pips.yaml"}
    alone = pnp("build", folder, "-o", tmp_path / "out", "--only", "rules")
    assert alone.exit_code and "designs/pips.yaml" in alone.stderr
