"""Markdown that does not mean what it seems to is told at its line, and only the parser says what is a block."""

import pytest

from tests.support import build, pdf_text, problems_of, write_files

HEAD = "format: 1\ntitle: T\n"
TABLE = "| a | b |\n|---|---|\n| 1 | 2 |\n"


def told(tmp_path, text):
    files = {"game.yaml": HEAD + "products: {srd: {pages: r.md, as: markdown}}\n", "r.md": f"# Rules\n\n{text}\n"}
    return [(each["line"] - 2, each["message"]) for each in problems_of(write_files(tmp_path, files))]


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("Rest.\n##Camping", 2, "is no heading"),
        ("#Camping", 1, "is no heading"),
        ("Take:\n• rope\n• oil", 3, "is no list"),
        ("1.Roll\n2.Move", 2, "is no list"),
        ("Look.\n![Map](my map.png)", 2, "prints as typed"),
        ("See [the rules] (#rules).", 1, "prints as typed"),
        ("**Legs:** far\n**Wits:** quick", 2, "runs on"),
        ("Roll.\nTake 2*3 or 4*5.", 2, 'the star in "2*3"'),
        ("The scene ends.\n---", 1, "make it a heading"),
        ("\tThis is how a paragraph starts in a word processor.", 1, "prints as code"),
        (TABLE + "Then move.", 4, "becomes a row"),
        ("a | b\n--|--\n{% for n in [1] %}\n{{ n }} | 2\n{% endfor %}", 4, "not in the table"),
        ("1. Roll:\n  - Legs", 2, "not indented enough"),
    ],
)
def test_a_slip_is_told_at_its_line(tmp_path, text, line, said):
    ((at, message),) = told(tmp_path, text)
    assert at == line and said in message


def test_what_is_meant_is_not_remarked_on(tmp_path):
    meant = [
        "\\##Camping", "#1 wins", "#draft", "`##Camping`", "-1 to hit\n-2 to run", "**Legs:** far\\\n**Wits:** quick",
        "2 * 3, 2*3 and `4*5`", "Camping\n---", "    roll 2d6", TABLE + '{{ index("A") }}', "1. Roll:\n   - Legs",
        "Then:", "1. Roll\n- Legs", "A hit [2] (or more).", "```\n##Camping\n```",
    ]  # fmt: skip
    assert told(tmp_path, "\n\n".join(meant)) == []


@pytest.mark.parametrize(
    ("keys", "cell", "is_told"),
    [
        ("sections: [{text: Text}]", "Past\n====\nA sailor.", True),
        ("sections: [{text: Text}]", "## *Past*\nA sailor.", True),
        ("sections: [{text: Text}]", "```\n# root\n```", False),
        ("document: letter", "| Owed |\n|---|\n| 3 |", True),
        ("document: letter", "Who | Owed\n--|--\nAda | 3", True),
        ("document: letter", "```\na | b\n--|--\n```", False),
        ("document: letter", "Signal thus:\n- | -", False),
    ],
)
def test_a_cell_is_taken_for_markdown_only_if_the_parser_finds_a_block(tmp_path, keys, cell, is_told):
    settings = HEAD + f"tables: {{cast: cast.csv}}\nproducts:\n  sheets: {{as: sheets, each: cast, {keys}}}\n"
    found = problems_of(write_files(tmp_path, {"game.yaml": settings, "cast.csv": f'Name,Text\nAda,"{cell}"\n'}))
    assert ["not Markdown" in each["message"] for each in found] == [True] * is_told, found


def test_the_gm_gets_a_readers_table_whole_though_it_has_no_closing_bars(tmp_path):
    settings = "tables: {cast: cast.csv}\nproducts: {rules: {pages: r.md, audience: gm}}\n"
    page = '# Rules\n\n{% call only_for("Ada") %}\n| Who | Owed\n|---|---\n| Bo | 3\n{% endcall %}\n'
    files = {"game.yaml": HEAD + settings + "packets: {each: cast, kit: no}\n", "cast.csv": "Name\nAda\n", "r.md": page}
    text = pdf_text(build(write_files(tmp_path / "g", files), tmp_path / "out").folder / "secret/rules-letter.pdf")
    assert "Ada] Bo 3" in text and "|" not in text
