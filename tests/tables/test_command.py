import json

from tests.support import pnp
from tests.tables.savers import as_xlsx


def table(path, data, *options):
    path.write_bytes(data)
    return pnp("table", path, *options)


def test_text_shows_what_was_assumed_and_each_role(tmp_path):
    result = table(tmp_path / "my deck.csv", "Deck\nName;Qty;Cost\nÉpée;3;1\n".encode("cp1252"))
    lines = [" ".join(line.split()) for line in result.stdout.splitlines() if line]
    assert lines == [
        "my deck.csv: 1 row, 3 columns, 3 cards", "format CSV", "separator semicolon", "encoding cp1252",
        "header line 2", "Column Role", "Name title", "Qty qty", "Cost labelled field", "Line Name Qty Cost",
        "3 Épée 3 1",
    ]  # fmt: skip
    assert "warning" in result.stderr
    assert result.exit_code == 0


def test_json_is_alone_on_stdout(tmp_path):
    result = table(tmp_path / "a.csv", b"Elf,3\n", "--format", "json", "--columns", "Name, Qty")
    assert json.loads(result.stdout) == {"columns": ["Name", "Qty"], "rows": [{"Name": "Elf", "Qty": "3"}]}


def test_json_joins_the_sheets_by_role(tmp_path):
    data = as_xlsx(A=[["Name", "Qty"], ["Elf", 2]], B=[["Text", "Title"], ["Hits", "Orc"]])
    assert json.loads(table(tmp_path / "a.xlsx", data, "--format", "json").stdout)["rows"] == [
        {"Name": "Elf", "Qty": "2", "Text": ""},
        {"Name": "Orc", "Qty": "", "Text": "Hits"},
    ]


def test_a_bad_or_missing_file_exits_1(tmp_path):
    result = table(tmp_path / "deck.csv", b'Name\n"Elf')
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("deck.csv:2: error:")
    missing = pnp("table", tmp_path / "dek.csv")
    assert missing.exit_code == 1
    assert 'did you mean "deck.csv"?' in missing.stderr
