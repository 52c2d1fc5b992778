"""A character's file shows and counts the real pieces, as far as its reader may know them."""

import pytest

from tests.handouts.test_live_action import packet
from tests.support import build, pdf_text, pnp, problems_of, write_files

FILES = {
    "game.yaml": """\
        format: 1
        title: T
        paper: a5
        tables:
          cast: {file: characters/*.md, secret: [text], markdown: [motto]}
          items: {file: items.csv, owner: cast}
          coins: {rows: [{name: Penny, qty: 7}]}
        products:
          sheets: {each: cast, template: sheet}
          items: {each: items}
          coins: {each: coins, shape: round, size: 25mm}
          badges: {each: cast}
          book: {pages: book.md, audience: gm}
        packets: {each: cast, kit: no, questions: [], include: [sheets]}
        """,
    "items.csv": "name,owner,text\nKey,Ada,Opens the vorpalistic door.\nKnife,Bo,It is frumiously sharp.\n",
    "book.md": '{{ cast["Bo"].text }}',
    "characters/ada.md": """\
        ---
        motto: Onward.
        ---
        {{ components() }}

        {{ row_of(piece("badges", row), arrow("holds"), piece("items", "Key")) }}

        {{ steps(step("Pay", "One coin.", piece("coins"))) }}
        """,
    "characters/bo.md": '{{ fan_of("items", items | selectattr("name")) }}',
}


def test_each_sees_their_own_pieces_and_the_picture_follows_an_edit(tmp_path):
    game = write_files(tmp_path / "g", FILES)
    built = build(game, tmp_path / "out", "--strict")
    ada, bo = packet(built, "ada"), packet(built, "bo")
    assert "7 Coins" in ada and "2 Badges" in ada and "2 Items" not in ada and "One coin" in ada and "Penny" in ada
    assert "vorpalistic" in ada and "frumiously" not in ada and "frumiously" in bo and "vorpalistic" not in bo
    assert "frumiously" in built.text(product="book")
    assert 'ada.md:4: note: what this Markdown includes, pictures or counts is not on the pieces of "badges"' in (
        built.stderr
    )

    assert pnp("release", game, "one").exit_code == 0
    write_files(game, {"items.csv": FILES["items.csv"].replace("vorpalistic", "manxomelike")})
    built = build(game, tmp_path / "out", "--since", "one")
    [reprint] = (built.folder / "secret/reprints").iterdir()
    assert reprint.name == "ada-a5.pdf" and "manxomelike" in pdf_text(reprint) and "manxomelike" in packet(built, "ada")


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ('Hi.\n\n{{ picture_of("items", "Key") }}', 3, '"items" has no piece "Key"'),
        ('---\nmotto: \'{{ picture_of("items", "Knife") }}\'\n---\nHi.', 2, 'every piece of "items" is secret'),
        ('{{ piece("coins") }}', 1, "piece() prints nothing by itself"),
        ('Hi.\n{{ picture_of("coins", colour=1) }}', 2, "picture_of() is called wrongly"),
    ],
)
def test_anothers_piece_and_other_mistakes_are_told_at_their_lines(tmp_path, text, line, message):
    game = write_files(tmp_path / "g", FILES | {"characters/bo.md": text})
    [found] = [each for each in problems_of(game) if each["severity"] == "error"]
    assert (found["file"], found["line"]) == ("characters/bo.md", line) and message in found["message"]
