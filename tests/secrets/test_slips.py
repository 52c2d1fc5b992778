"""A writer's slips that would hand a hidden cell to a player."""

import pytest

from tests.support import build, pdf_text, problems_of, write_files

SEALED = """
    format: 1
    title: T
    tables:
      cast: {rows: [Ada, Bram]}
      memories:
        owner: cast
        gm: [notes, type, text, owner]
        rows: [{name: Coat, owner: Ada, trigger: At noon, text: It was wet., type: Implanted, notes: Never happened}]
    products:
      memories: {each: memories, fold: sealed%s}
    packets: {each: cast, kit: no}
"""
CAST = """
    format: 1
    title: T
    tables:
      cast: {file: cast/*.md, secret: [debt, ring], gm: [notes], groups: ring}
      papers: {file: papers/*.md, owner: cast}
    products:
      rules: {pages: rules.md}
"""


@pytest.mark.parametrize(
    ("keys", "is_told"), [("", True), (", template: card", True), (", hide: [notes, type]", False)]
)
def test_the_gms_columns_are_not_inside_a_sealed_piece(tmp_path, keys, is_told):
    built = build(write_files(tmp_path / "g", {"game.yaml": SEALED % keys}), tmp_path / "out")
    for file in ("memories-letter.pdf", "gm-packet-letter.pdf"):
        text = pdf_text(built.folder / "secret" / file).lower()
        assert "it was wet" in text and "never happened" not in text and "implanted" not in text
    assert "At noon" in pdf_text(built.folder / "secret/packets/ada-letter.pdf")
    assert ("without the hidden type, notes" in built.stderr) == is_told


@pytest.mark.parametrize(
    ("file", "keys", "told"),
    [
        ("cast/cy.md", "dept: 5", '"dept" looks like a slip for "debt", and as it is spelt it is not hidden'),
        ("cast/cy.md", "note: A liar", '"note" looks like a slip for "notes"'),
        ("papers/will.md", "onwer: Ada", "it gives the row to nobody"),
        ("cast/cy.md", "ring: The Cabbal", 'its one member gets nothing that is for "Cabal"'),
        ("cast/cy.md", "dept: Sales\ndebt: 5", ""),
        ("cast/cy.md", "ring: Team B", ""),
        ("cast/cy.md", "ring: Royalists", ""),
    ],
)
def test_a_slip_in_one_row_is_told_at_its_line(tmp_path, file, keys, told):
    files = {
        "game.yaml": CAST,
        "rules.md": "# Rules",
        "cast/ada.md": "---\ndebt: 4\nnotes: Sly\nring: Cabal, Team A, Loyalists\n---\nYou.",
        "papers/code.md": "---\nowner: Cabal, Team A, Loyalists\n---\nKnock.",
        file: f"---\nname: Cy\n{keys}\n---\nWords.",
    }
    found = problems_of(write_files(tmp_path, files))
    assert [(each["severity"], each["file"], each["line"]) for each in found] == [("warning", file, 3)] * bool(told)
    assert all(told in each["message"] for each in found)
