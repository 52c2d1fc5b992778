"""What goes wrong in layout is reported once, where it was typed."""

import io

import pytest
from PIL import Image

from tests.support import problems_of, write_files

GAME = "format: 1\ntitle: T\npackets: {kit: no}\nparams: {n: 3}\ntables: {cards: c.csv}\nproducts:\n"
NO_GLYPH = "\U0010fffd"


def places(folder, files, severities=("error", "warning")):
    found = problems_of(write_files(folder, {"c.csv": "Name\nElf\nOrc\nImp\n", **files}))
    return sorted(f"{each['file']}:{each['line']}" for each in found if each["severity"] in severities)


def test_what_a_stylesheet_or_a_template_names_is_reported_there(tmp_path):
    files = {
        "game.yaml": GAME + "  cards: {each: cards}\n",
        "styles/card.css": "/* url(nope.png) */\n\n.card { background: url(nope.png) }\n"
        "\np { font: bold 9pt/1.2 Nonesuch, serif }",
        "templates/card.html": '<p>{{ card.title }}</p>\n<img src="art/logo.png">',
    }
    wanted = ["styles/card.css:3", "styles/card.css:5", "templates/card.html:2"]
    assert places(tmp_path, files, ["error"]) == wanted


def test_a_fault_in_a_page_keeps_its_line_through_loops_and_includes(tmp_path):
    page = (
        "---\ntitle: R\n---\n# Rules\n\n{# dot.png #}Save it as dot.png.\n\n{% for n in range(9) %}\n- {{ n }}\n"
        '{% endfor %}\n\n{{ include("more.md") }}\n\nLook:\nhere ![](dot.png)\n\n| A | B |\n|---|---|\n| 1 | 2 |\n'
        "| {{ params.n }} | \U0010fffc |\n"
    )
    files = {
        "game.yaml": GAME + "  rules: {pages: r.md}\n",
        "r.md": page,
        "more.md": "## More\n\nOne,\ntwo \U0010fffd.\n",
        "dot.png": dot(),
    }
    assert places(tmp_path, files) == ["more.md:4", "r.md:15", "r.md:20"]


def test_a_fault_on_a_sheet_is_at_the_cell_that_it_shows(tmp_path):
    cast = "- name: Ada\n  unused: \U0010fffd\n  motto: Onward \U0010fffd\n"
    product = "  sheets: {each: cards, as: sheets, blank: no, heading: [], sections: [{text: motto}]}\n"
    files = {"game.yaml": GAME.replace("c.csv", "c.yaml") + product, "c.yaml": cast}
    assert places(tmp_path, files) == ["c.yaml:3"]


@pytest.mark.parametrize(
    ("keys", "files", "place"),
    [
        ("design: d", {"designs/d.yaml": 'boxes:\n  a: {text: "{{ row.cost + 1 }}", at: [5, 5, 40, 9]}'},
         "designs/d.yaml:2"),
        ("design: d", {"designs/d.yaml": 'boxes:\n  a: {at: [5, 5, "{{ row.cost | round }}", 9]}'}, "designs/d.yaml:2"),
        ("template: t", {"templates/t.html": "<p>\n{{ 6 // row.cost }}</p>"}, "templates/t.html:2"),
        ("design: \"{{ 'item' if row.cost > 1 }}\"", {}, "game.yaml:7"),
    ],
)  # fmt: skip
def test_a_live_value_that_fails_on_a_blank_cell_names_its_rows(tmp_path, keys, files, place):
    files = {
        **files,
        "game.yaml": GAME + f"  cards: {{each: cards, {keys}}}\n",
        "c.csv": "Name,Cost\nElf,2\nOrc,\nImp,\n",
    }
    (problem,) = [each for each in problems_of(write_files(tmp_path, files)) if each["severity"] == "error"]
    assert f"{problem['file']}:{problem['line']}" == place
    assert all(words in problem["message"] for words in ('"Orc" at c.csv:3', "blank", '"Imp"'))
    assert "Elf" not in problem["message"]


def test_a_misspelt_column_is_no_fault_of_a_row(tmp_path):
    files = {"game.yaml": GAME + "  cards: {each: cards, template: t}\n", "templates/t.html": "{{ row.cots }}"}
    (problem,) = problems_of(write_files(tmp_path, {**files, "c.csv": "Name,Cost\nElf,2\nOrc,\n"}))
    assert "c.csv" not in problem["message"]


def dot(side=20):
    Image.new("RGB", (side, side)).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def rules(text):
    return {"game.yaml": GAME + "  rules: {pages: r.md}\n", "r.md": text, "dot.png": dot(200)}


def deck(rows, keys="", **files):
    """The rows are YAML, so that each cell has a line of its own."""
    game = GAME.replace("c.csv", "c.yaml") + f"  cards: {{each: cards, {keys}}}\n"
    return {"game.yaml": game, "c.yaml": rows, "dot.png": dot(200), **files}


def test_a_picture_is_blurred_only_where_it_is_large(tmp_path):
    text = "# Rules\n\nSmall: ![](dot.png){width=10mm}\n\nLarge,\nand lower: ![](dot.png){width=70mm}\n"
    assert places(tmp_path, rules(text)) == ["r.md:6"]


def test_a_character_is_missing_only_where_it_is_drawn(tmp_path):
    text = f"# Rules\n\n*{NO_GLYPH}*\n\nOne,\n**two**\nthree {NO_GLYPH}\nfour.\n"
    assert places(tmp_path, {**rules(text), "styles/pages.css": "em { display: none }"}) == ["r.md:7"]


def test_a_word_is_broken_only_where_it_is_large(tmp_path):
    text = "# Rules\n\nUnquestionably so,\nand again\n**and\nUnquestionably** so.\n"
    files = {**rules(text), "styles/pages.css": "strong { font-size: 110pt }"}
    assert places(tmp_path, files, ["note"]) == ["r.md:6"]


def test_an_endless_word_is_not_the_first_that_starts_like_it(tmp_path):
    assert places(tmp_path, rules(f"# Rules\n\n{'ha' * 10}\n\nOne,\n{'ha' * 600}\n")) == ["r.md:6"]


def test_a_fault_in_a_caption_is_at_its_picture(tmp_path):
    text = f'# Rules\n\nWords.\n\n{{{{ diagram(piece("cards", "Elf", at=[0, 0], caption="{NO_GLYPH}")) }}}}\n'
    files = {**rules(text), "game.yaml": GAME + "  rules: {pages: r.md}\n  cards: {each: cards}\n"}
    assert places(tmp_path, files) == ["r.md:5"]


def test_a_missing_picture_is_no_fault_of_a_card_whose_own_has_a_longer_name(tmp_path):
    rows = "- name: Elf\n  file: ot.png\n- name: Dot\n  file: dot.png\n- name: Save it as ot.png\n  file: dot.png\n"
    template = '{{ card.title }}<img style="width: 9mm" src="{{ row.file }}">'
    assert places(tmp_path, deck(rows, "template: t", **{"templates/t.html": template}), ["error"]) == ["c.yaml:2"]


@pytest.mark.parametrize("keys", ["", "design: item", "design: d"])
def test_text_that_moves_or_runs_on_keeps_its_cell(tmp_path, keys):
    rows = f"- name: {'Long ' * 60}\U0010fffc\n  text: {'Draw a card. ' * 300}{NO_GLYPH}\n"
    design = "boxes:\n  a: {text: name, at: [5, 5, 50, 6]}\n  b: {text: text, at: [5, 15, 50, 60], continues: yes}\n"
    files = deck(rows, f"overflow: continue, {keys}", **{"designs/d.yaml": design})
    assert places(tmp_path, files, ["error"]) == ["c.yaml:1", "c.yaml:2"]


@pytest.mark.parametrize("keys", ["", "size: 30x30mm", "as: sheets, blank: no"])
def test_blurred_art_is_at_its_own_cell(tmp_path, keys):
    files = deck("- name: Elf\n  art: dot.png\n  text: See dot.png\n", keys)
    assert places(tmp_path, {**files, "dot.png": dot()}) == ["c.yaml:2"]


def test_a_letter_names_the_part_that_is_at_fault(tmp_path):
    rows = f"- name: Letter {NO_GLYPH}\n  text: Come at once.\n  signed: {NO_GLYPH}\n"
    assert places(tmp_path, deck(rows, "document: letter")) == ["c.yaml:3"]


TIGHT = '<div style="height: 1mm; overflow: hidden">{}</div>'


@pytest.mark.parametrize(
    ("template", "named"),
    [
        (TIGHT.format("{{ row.name }}") + "{{ row.text }}", 'field "name" of'),
        (TIGHT.format("{{ row.text }}"), 'field "text" of'),
        (TIGHT.format("<b>{{ row.text[:4] }}</b>{{ row.text[4:] }}"), 'field "text" of'),
        # No trace of a value would outlast these.
        (TIGHT.format('{{ "%s %s" | format(row.text, row.cost) | upper }}'), 'field "text" of'),
        ("{% set t = row.text[5:] %}" + TIGHT.format("{{ t }}"), 'field "text" of'),
        (TIGHT.format("{{ row.suit }}"), 'field "type" or "suit" of'),
    ],
)
def test_a_template_with_no_fields_names_the_cell_that_fills_the_box(tmp_path, template, named):
    rows = "- {name: Fire, text: Fire burns twice, old: Fire burns twice or more, cost: 2, type: Hex, suit: Hex}\n"
    found = problems_of(write_files(tmp_path, deck(rows, "template: t", **{"templates/t.html": template})))
    (problem,) = [each for each in found if each["severity"] == "error"]
    assert problem["message"].startswith(named)


def test_an_unknown_name_is_no_fault_of_a_row_that_holds_the_word(tmp_path):
    (problem,) = problems_of(
        write_files(tmp_path, deck("- name: Elf\n", "template: t", **{"templates/t.html": "{{ Elf }}"}))
    )
    assert problem["message"] == 'unknown name "Elf"'
