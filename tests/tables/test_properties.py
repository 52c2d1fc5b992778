import csv

from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.tables.number_format import shown
from tests.tables.savers import FIXTURES, as_csv, as_json, as_ods, as_xlsx, as_yaml, read, read_grid, unzipped, zipped

WAYS = [
    ("a.csv", as_csv),
    ("a.csv", lambda rows: as_csv(rows, delimiter=";", lineterminator="\n").encode("utf-8-sig")),
    ("a.csv", lambda rows: "My deck\n\n" + as_csv(rows, quoting=csv.QUOTE_ALL, lineterminator="\r")),
    ("a.txt", lambda rows: as_csv(rows, delimiter="|")),
    ("a.tsv", lambda rows: as_csv(rows, delimiter="\t").encode("utf-16")),
    ("a.yaml", lambda rows: as_yaml(rows, allow_unicode=True, width=20)),
    ("a.yaml", lambda rows: as_yaml(rows, default_flow_style=True)),
    ("a.json", as_json),
    ("a.json", lambda rows: as_json(rows, indent="\t", ensure_ascii=False)),
    ("a.xlsx", lambda rows: as_xlsx(Deck=rows)),
    ("a.ods", as_ods),
]
PIECES = [*"ab 1,;|\t\n\"'#:-*&<>{}[]%éЖ字🍷", "no", "0.10", "null", "Name", "Text", ": ", '""']
cells = st.lists(st.sampled_from(PIECES), max_size=8).map(lambda pieces: "".join(pieces).strip())


@st.composite
def tables(draw):
    others = draw(st.lists(st.sampled_from(["Text", "Value", "id", "class", "Hit, or miss", "Coût"]), unique=True))
    header = draw(st.permutations(["Name", *others]))
    row = st.lists(cells, min_size=len(header), max_size=len(header)).filter(lambda row: any(row) and row != header)
    return [header, *draw(st.lists(row, min_size=1, max_size=6))]


@given(tables())
def test_any_table_saved_any_way_reads_back_equal(rows):
    for name, save in WAYS:
        assert read_grid(name, save(rows)) == rows, save(rows)


SOUND = [["Name", "Qty", "Text"], ["Épée", "3", 'Say "hi",\nthen go'], ["Elf", "", "x"]]
NESTED = "a: &a {x: [1, 'b']}\ncards:\n  - <<: *a\n    name: \"E\\tf\"\n    text: |\n      One\n  - name: Orc # c\n"
FILES = [
    *((name, data if isinstance(data := save(SOUND), bytes) else data.encode()) for name, save in WAYS),
    *((path.name, path.read_bytes()) for path in sorted(FIXTURES.iterdir())),
    ("a.yaml", NESTED.encode()),
]
insertions = st.one_of(st.binary(max_size=3), st.text("\"'{}[]<>:,-*&!#|\\\n\t 09e", max_size=3).map(str.encode))
edits = st.lists(st.tuples(st.integers(0, 9973), st.sampled_from([0, 1, 2, 9, 10**6, None]), insertions), max_size=4)


def damaged(data, changes):
    for place, removed, inserted in changes:
        at = len(data) * place // 9973
        data = data[:at] + inserted + data[at + (len(inserted) if removed is None else removed) :]
    return data


@settings(max_examples=500)
@given(st.sampled_from(range(len(FILES))), edits, st.integers(0, 5))
def test_no_damaged_file_gives_a_traceback(which, changes, part):
    name, data = FILES[which]
    if part and data.startswith(b"PK"):
        parts = unzipped(data)
        chosen = [path for path in parts if any(word in path for word in ("sheet", "content.", "styles", "Strings"))]
        path = chosen[part % len(chosen)]
        data = zipped(parts | {path: damaged(parts[path], changes)})
    else:
        data = damaged(data, changes)
    found, problems = read(name, data)
    assert found or problems[-1].severity == "error"
    assert all(problem.position.file == name for problem in problems)
    assert all(tuple(row.cells) == table.columns for table in found for row in table.rows)


@settings(max_examples=300)
@given(st.floats(), st.lists(st.sampled_from([*'0#?.,%/;"\\_*[]@ ymdhs8', "E+", "[h]", "[>1]", "AM/PM"]), max_size=9))
def test_any_number_can_be_shown_in_any_format(value, code):
    assert isinstance(shown(value, "".join(code)), str)
