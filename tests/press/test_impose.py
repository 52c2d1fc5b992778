import io
import math
from dataclasses import replace
from itertools import combinations

import pikepdf
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from pnp.press.impose.grid import Imposition, grid_for
from pnp.press.impose.sheets import impose
from pnp.press.pdf.finish import finish
from pnp.press.pdf.raster import face_images, page_image
from pnp.press.sizes import CARD_SIZES, PAPERS, Size
from pnp.problems import PnpError
from tests.press.measure import assert_sound, enters, letters, numbered_face, page_texts, sheets
from tests.support import ink_coverage

A4, LETTER, POKER = PAPERS["a4"], PAPERS["letter"], CARD_SIZES["poker"]
BACK = 10_000
RED, WHITE = (255, 0, 0), (255, 255, 255)

sides = st.floats(20, 130).map(lambda side: round(side, 2))
impositions = st.builds(
    Imposition,
    paper=st.sampled_from(list(PAPERS.values())),
    card=st.sampled_from(list(CARD_SIZES.values())) | st.builds(Size, sides, sides),
    shape=st.sampled_from(["rectangle", "rectangle", "round"]),
    layout=st.sampled_from(["duplex", "duplex", "gutterfold", "single"]),
    flip=st.sampled_from(["long", "short"]),
    bleed=st.sampled_from([0, 1.5, 3.175]),
    gap=st.sampled_from([0, 0.5, 2, 6]),
    margin=st.sampled_from([6.35, 5, 12]),
    marks=st.sampled_from(["corners", "lines"]),
    back_offset=st.sampled_from([(0, 0), (1.5, -2), (-3, 0.5)]),
)


def printed(imposition, count, has_back=lambda number: True, label="Night Ferry"):
    card = imposition.card
    cards = [(numbered_face(n, card), numbered_face(BACK + n, card) if has_back(n) else None) for n in range(count)]
    duplex = imposition.flip if imposition.layout == "duplex" else None
    return finish(impose(cards, imposition, {}, label=label), title="T", author="A", language="en", duplex=duplex)


def seen_from_the_front(point, sheet, imposition):
    """Turns the real sheet over, on a printer whose drift the offset undoes."""
    x, y = (place - shift for place, shift in zip(point, imposition.back_offset, strict=True))
    hinge = max(sheet.width, sheet.height) if imposition.flip == "long" else min(sheet.width, sheet.height)
    return (sheet.width - x, y) if hinge == sheet.height else (x, sheet.height - y)


def folded_over(point, sheet):
    [((x0, y0), (x1, _))] = sheet.folds
    return (2 * x0 - point[0], point[1]) if x0 == pytest.approx(x1) else (point[0], 2 * y0 - point[1])


@settings(max_examples=100, deadline=None)
@given(impositions, st.integers(1, 26), st.integers(1, 4))
def test_every_sheet_is_right(imposition, count, backs_on_every):
    try:
        grid_for(imposition)
    except PnpError:
        reject()
    found = sheets(printed(imposition, count, lambda n: n % backs_on_every == 0), imposition.card)
    fronts, backs = (found[::2], found[1::2]) if imposition.layout == "duplex" else (found, found)
    assert [n for sheet in fronts for n in sheet.faces if n < BACK] == list(range(count))
    for front, back in zip(fronts, backs, strict=True):
        assert sorted((front.width, front.height)) == pytest.approx([imposition.paper.width, imposition.paper.height])
        backed = [n for n in front.faces if n < BACK and n % backs_on_every == 0 and imposition.layout != "single"]
        assert [n - BACK for n in back.faces if n >= BACK] == backed
        for number in backed:
            (left, top), (right, bottom) = front.faces[number]
            behind = [
                folded_over(p, back) if back is front else seen_from_the_front(p, back, imposition)
                for p in back.faces[BACK + number]
            ]
            # The right way up: the back's top left corner is behind the front's top right.
            assert [*behind[0], *behind[1]] == pytest.approx([right, top, left, bottom], abs=0.01)
        assert_cards_are_placed_well(front, imposition)
        assert_every_edge_is_marked(front)
    for sheet in found:
        clear = -imposition.bleed if imposition.marks == "corners" else 0
        assert not any(enters(line, box, clear + 0.01) for line in sheet.cuts + sheet.folds for box in sheet.boxes())


def assert_cards_are_placed_well(sheet, imposition):
    edge = imposition.margin + imposition.bleed - 0.01
    for left, top, right, bottom in sheet.boxes():
        assert (right - left, bottom - top) == pytest.approx((imposition.card.width, imposition.card.height), abs=0.01)
        assert min(left, top, sheet.width - right, sheet.height - bottom) >= edge
        assert not any(enters(fold, (left, top, right, bottom), -4.99) for fold in sheet.folds)
    fronts = [box for number, box in zip(sheet.faces, sheet.boxes(), strict=True) if number < BACK]
    for one, other in combinations(fronts, 2):
        assert not enters((one[:2], one[2:]), other, 0.01 - 2 * imposition.bleed - imposition.gap)


def assert_every_edge_is_marked(sheet):
    """A ruler needs a mark on both sides of the card."""
    for box in sheet.boxes():
        for axis in (0, 1):
            for edge in (box[axis], box[axis + 2]):
                along = [
                    p[1 - axis] for line in sheet.cuts if all(abs(q[axis] - edge) < 0.01 for q in line) for p in line
                ]
                assert min(along) < box[1 - axis] - 1
                assert max(along) > box[3 - axis] + 1


@pytest.mark.parametrize("paper", PAPERS.values())
def test_a_full_sheet_is_centred(paper):
    imposition = Imposition(paper, CARD_SIZES["mini"], gap=2)
    [sheet] = sheets(printed(imposition, grid_for(imposition).per_sheet), imposition.card)
    lefts, tops, rights, bottoms = zip(*sheet.boxes(), strict=True)
    assert (min(lefts), min(tops)) == pytest.approx((sheet.width - max(rights), sheet.height - max(bottoms)), abs=0.01)


@pytest.mark.parametrize(
    ("imposition", "advice"),
    [
        (Imposition(LETTER, POKER, layout="duplex"), "Letter at actual size (100%), double-sided, flip on long edge"),
        (Imposition(LETTER, POKER, layout="duplex", flip="short", back_offset=(3, -3)), "flip on short edge"),
        (Imposition(A4, POKER, marks="lines"), "A4 at actual size (100%), single-sided"),
        (Imposition(A4, POKER, layout="gutterfold"), "fold on the dashes, glue, then cut"),
        (Imposition(PAPERS["a5"], POKER, layout="gutterfold"), "fold on the dashes, glue, then cut"),
        (Imposition(LETTER, Size(12.7, 12.7), "round"), "single-sided"),
    ],
)
def test_each_sheet_says_how_to_print_it(imposition, advice, tmp_path):
    data = printed(imposition, grid_for(imposition).per_sheet + 1)
    assert_sound(data, tmp_path)
    found = sheets(data, imposition.card)
    for number, (text, sheet) in enumerate(zip(page_texts(data), found, strict=True)):
        for words in ("Night Ferry", advice, f"page {number + 1} of {len(found)}", "50 mm"):
            assert words in text
        assert any(math.dist(*line) == pytest.approx(50, abs=0.01) for line in sheet.cuts)
        for box in (box for letter, box in letters(data, number) if letter.strip()):
            assert not any(enters((box[:2], box[2:]), card) for card in sheet.boxes())
            assert not any(enters(line, box) for line in sheet.cuts + sheet.folds)


def test_small_print_on_a_full_letter_sheet_is_within_a_printers_reach():
    data = printed(Imposition(LETTER, POKER), 9)
    assert all(6.3 < box[0] < box[2] < 215.9 - 6.3 for letter, box in letters(data, 0) if letter.strip())


def test_a_label_is_cut_to_fit_and_loses_only_what_the_font_lacks():
    [text] = page_texts(printed(Imposition(A4, POKER), 1, label="Łódź 龍\nПривет " + "long " * 90))
    assert "Łódź Привет long" in text
    assert "… · Print on A4" in text


def test_ink_stops_at_the_bleed():
    def colour(imposition, x, y):
        data = printed(imposition, 1)
        [(left, top, _, _)] = sheets(data, imposition.card)[0].boxes()
        return page_image(data, dpi=127).getpixel((int((left + x) * 5), int((top + y) * 5)))

    card = Imposition(PAPERS["a5"], Size(40, 40), bleed=2, marks="none")
    token = replace(card, shape="round")
    assert [colour(card, -1.6, -1.6), colour(card, -2.4, 10)] == [RED, WHITE]
    diagonal = [20 - radius / math.sqrt(2) for radius in (21.6, 22.5)]
    assert [colour(token, at, at) for at in diagonal] == [RED, WHITE]


@pytest.mark.parametrize(("marks", "curves"), [("corners", 4), ("lines", 1)])
def test_round_tokens_are_outlined(marks, curves):
    imposition = Imposition(A4, Size(25, 25), "round", marks=marks)
    [sheet] = sheets(printed(imposition, 10), imposition.card)
    for left, top, _, _ in sheet.boxes():
        distances = [[math.dist(point, (left + 12.5, top + 12.5)) for point in curve] for curve in sheet.curves]
        assert sum(all(d < 12.7 for d in curve) for curve in distances) == curves
        assert min(map(min, distances)) > 12.49


def test_no_marks_and_no_cards():
    [sheet] = sheets(printed(Imposition(A4, POKER, marks="none"), 9), POKER)
    assert all(y > 285 for line in sheet.cuts for _, y in line)
    with pytest.raises(PnpError, match="no cards"):
        impose([], Imposition(A4, POKER), {})


def test_copies_and_marks_are_stored_once():
    cards = [(numbered_face(1, POKER), numbered_face(2, POKER))] * 540
    pdf = impose(cards, Imposition(A4, POKER, layout="duplex"), {})
    assert len(pdf.pages) == 120
    assert sum(isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Form" for o in pdf.objects) == 4


@pytest.mark.parametrize(
    ("layout", "flip", "sides"),
    [
        ("single", "long", "/Simplex"),
        ("duplex", "long", "/DuplexFlipLongEdge"),
        ("duplex", "short", "/DuplexFlipShortEdge"),
    ],
)
def test_the_print_dialog_is_preset_and_the_bytes_never_vary(layout, flip, sides):
    imposition = Imposition(A4, POKER, layout=layout, flip=flip)
    data = printed(imposition, 3)
    printed(imposition, 1, label="Other letters: Ωμέγα")
    assert data == printed(imposition, 3)
    with pikepdf.open(io.BytesIO(data)) as pdf:
        assert (pdf.Root.ViewerPreferences.Duplex, pdf.Root.ViewerPreferences.PrintScaling) == (sides, "/None")


@pytest.mark.parametrize(("options", "pixels"), [({}, (750, 1050)), ({"bleed": 3.175}, (825, 1125))])
def test_a_face_fills_its_image_to_the_last_pixel(options, pixels):
    [image] = face_images([numbered_face(1, POKER, bleed=3.175)], {}, **options)
    assert image.size == pixels
    assert image.getcolors() == [(pixels[0] * pixels[1], RED)]


def test_ink_coverage():
    card = Size(105, 148.5)
    pdf = impose([(numbered_face(1, card, colour="0 0 0"), None)], Imposition(A4, card, margin=0, marks="none"), {})
    assert ink_coverage(finish(pdf, title="", author="", language="en")) == pytest.approx(0.25, abs=0.01)
