"""What is kept together in a book leaves no hole, and the index is right wherever the pages break."""

import re

import pypdfium2
import pytest

from tests.products.test_book import game, page_with, png
from tests.support import build, page_texts

LINE = "The mules know the way better than you do, but do not care. "
ROWS = "| d12 | Find |\n|---|---|\n" + "".join(f"| {n} | Find{n}x |\n" for n in range(1, 13))
BLOCKS = {
    "table": f"{LINE * 6}\n\n{ROWS}",
    "headed": f"## Finds\n\nRoll for it.\n\n{ROWS}",
    "titled": f"{LINE}\n\n**Finds**\n\n{ROWS}",
    "roll table": '{{ roll_table(["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"]) }}',
    "box": "> **Finds**\n>\n" + f"> {LINE}\n>\n" * 13,
    "picture": "![A map](../map.png)",
}


def printed(tmp_path, text, keys="page_size: 6x9in"):
    files = {"rules/1.md": text, "map.png": png((1200, 1200), "red")}
    folder = game(tmp_path, f"book: yes, cover: no, contents: no, {keys}", files)
    return build(folder, tmp_path / "out").folder / "book-letter.pdf"


def swept(block, fillings):
    """The block at each height on a page, in chapters that end by themselves."""
    return "".join(
        f"# Part {n}\n\n" + "Fill.\n\n" * n + f"{block}\n\n" + f"{LINE * 4}\n\n" * 5 + "Finis.\n\n" for n in fillings
    )


def empty_share(page):
    """Of the text's height, in a 6 x 9 in book whose foot is under 55 pt."""
    lowest = min(bottom for each in page.get_objects() if (bottom := each.get_bounds()[1]) > 55)
    return (lowest - 65) / 515


@pytest.mark.parametrize("kind", BLOCKS)
def test_no_block_leaves_a_third_of_a_page_empty(tmp_path, kind):
    path = printed(tmp_path, swept(BLOCKS[kind], range(4, 22, 2)))
    pages = zip(pypdfium2.PdfDocument(path.read_bytes()), texts := page_texts(path), strict=True)
    gaps = [empty_share(page) for page, text in pages if "Fill." in text and "Finis." not in text]
    assert len(gaps) > 5 and max(gaps) < (0.33 if kind in ("box", "picture") else 0.28)
    if ROWS in BLOCKS[kind]:
        assert re.findall(r"Find(\d+)x", " ".join(texts)) == [str(n) for n in range(1, 13)] * 9
        assert all("d12 Find" in text for text in texts if re.search(r"Find\d", text))
        assert all("Find1x" in text for text in texts if "Finds" in text)


def test_a_paragraph_does_not_stop_in_mid_sentence_above_a_gap(tmp_path):
    path = printed(tmp_path, swept(f"Start. {LINE * 6} Stop.\n\n{ROWS}", range(10, 20)))
    pages = zip(pypdfium2.PdfDocument(path.read_bytes()), page_texts(path), strict=True)
    assert all(empty_share(page) < 0.15 for page, text in pages if "Start." in text and "Stop." not in text)


def test_columns_are_not_balanced_by_splitting_a_short_table(tmp_path):
    path = printed(tmp_path, f"# One\n\n{LINE}\n\n{ROWS}\n# Two\n\nStub.\n", "columns: 2")
    assert " ".join(page_texts(path)).count("d12 Find") == 1


@pytest.mark.parametrize(("title", "mention"), [("One", ""), ("Parcels", "Some hold parcels.")])
def test_a_lone_index_mark_stays_with_its_subject(tmp_path, title, mention):
    text = '\n\nParcels tick.\n\n{{ index("parcels") }}{{ index("Shelter") }}\n\n# Two\n\nHuts stand.\n'
    texts = page_texts(printed(tmp_path, f"# {title}{text}{mention}"))
    assert f"parcels, {page_with(texts, 'Parcels tick')}" in texts[-1]
    assert f"Shelter, {page_with(texts, 'Huts stand')}" in texts[-1]


@pytest.mark.parametrize("count", [7, 8, 9])
def test_a_term_does_not_end_a_column_of_the_index_without_its_lesser_entries(tmp_path, count):
    marks = "".join(f'{{{{ index("a{n % 6}") }}}}{{{{ index("z{n}", under="Ant") }}}}' for n in range(count))
    *_, page = pypdfium2.PdfDocument(printed(tmp_path, f"# One\n\nText.{marks}\n\n# Two\n\nStub.").read_bytes())
    text = page.get_textpage()
    term, lesser = (text.get_charbox(text.search(word).get_next()[0])[0] for word in ("Ant", "z0"))
    assert 0 < lesser - term < 20
