"""Tiles and folded pieces, measured in their finished PDFs."""

import math
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import ImageStat

from pnp.game.theme import bundled_themes
from tests.press.measure import find_word, letters, sheets
from tests.press.test_type import needs_desktop_fonts
from tests.products.pieces.geometry import game, landed, middle, near, off_line, same_points, sides
from tests.support import build, page_images, problems_of

TILES = "Name,Qty,Back Name\nForest,14,Stump\nLake,9,Ice\n"
LETTERS = "Name,Trigger,Text\nWell,Dusk,The well was poisoned.\n"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiles")
    products = [
        "hexes: {each: tiles, shape: hex, size: 50mm, layout: duplex}",
        "flat: {each: tiles, shape: hex, size: 40mm, orientation: landscape, layout: duplex, flip: short}",
        "strips: {each: tiles, shape: hex, size: 50mm, nest: straight}",
        "bled: {each: tiles, shape: hex, size: 30mm, bleed: 1.5, gap: 1, marks: lines}",
        "triangles: {each: tiles, shape: triangle, size: 60mm, layout: duplex}",
        "gutter: {each: tiles, shape: triangle, size: 45mm, layout: gutterfold}",
        "chits: {each: tiles, shape: rounded, size: 20mm, radius: 4}",
        "heroes: {each: tiles, fold: standee, size: 25x40mm, base: 12}",
        "tents: {each: letters, fold: tent, size: 100x50mm}",
        "letters: {each: letters, fold: sealed, outside: trigger, audience: public}",
    ]
    return build(game(folder, products, tiles_csv=TILES, letters_csv=LETTERS), folder / "out")


def pdf(built, name):
    return built.path(product=name, kind="cards")


def cut_paths(built, name, group=0):
    root = ElementTree.parse(built.folder / name).getroot()
    pairs = (re.findall(r"[ML] (\S+),(\S+)|C \S+ \S+ (\S+),(\S+)", path.get("d")) for path in root[group])
    return root, [[(float(a or c), float(b or d)) for a, b, c, d in each] for each in pairs]


def test_hexes_measure_their_size_across_the_flats_and_share_edges(built):
    page = landed(pdf(built, "hexes"))[0]
    assert len(page) == 20
    for tile in page:
        assert [math.dist(*side) for side in sides(tile.clip)] == pytest.approx([50 / math.sqrt(3)] * 6, abs=0.1)
        assert min(math.dist(tile.middle, other.middle) for other in page if other is not tile) == pytest.approx(
            50, abs=0.1
        )


@pytest.mark.parametrize("name", ["strips", "triangles"])
def test_straight_cuts_cross_no_tile(built, name):
    page = landed(pdf(built, name))[0]
    assert len(page) == {"strips": 13, "triangles": 23}[name]
    for line in (side for tile in page for side in sides(tile.clip)):
        for other in page:
            offsets = [off_line(corner, line) for corner in other.clip]
            assert min(offsets) > -0.1 or max(offsets) < 0.1


@pytest.mark.parametrize(("name", "flip"), [("hexes", "long"), ("flat", "short"), ("triangles", "long")])
def test_each_back_lands_behind_its_own_front(built, name, flip):
    pages, sheet = landed(pdf(built, name)), sheets(pdf(built, name).read_bytes())[0]
    sideways = (sheet.height > sheet.width) == (flip == "long")
    pairs = set()
    for fronts, backs in zip(pages[::2], pages[1::2], strict=True):
        for front in fronts:
            through = [(sheet.width - x, y) if sideways else (x, sheet.height - y) for x, y in front.clip]
            [back] = [each for each in backs if same_points(each.clip, through)]
            assert back.up == (front.up if sideways else (0, -front.up[1]))
            pairs.add((front.form, back.form))
    assert len(pairs) == len({back for _, back in pairs}) == 2
    assert "Stump" in built.text(product=name, kind="cards")


def test_a_gutterfold_mirrors_nested_tiles_across_its_fold(built):
    page, [fold] = landed(pdf(built, "gutter"))[0], sheets(pdf(built, "gutter").read_bytes())[0].folds
    fronts, backs = page[: len(page) // 2], page[len(page) // 2 :]
    for front, back in zip(fronts, backs, strict=True):
        assert sorted(off_line(p, fold) for p in front.clip) == pytest.approx(
            sorted(-off_line(p, fold) for p in back.clip), abs=0.1
        )
        assert min(abs(off_line(p, fold)) for p in front.clip) > 4.9


@pytest.mark.parametrize("name", ["hexes", "strips", "triangles"])
def test_marks_lie_along_real_edges_and_reach_every_corner(built, name):
    page, marks = landed(pdf(built, name))[0], sheets(pdf(built, name).read_bytes())[0].cuts
    edges, corners = [side for tile in page for side in sides(tile.clip)], [c for tile in page for c in tile.clip]
    beside = [mark for mark in marks if any(math.dist(mark[0], corner) < 0.6 for corner in corners)]
    assert all(any(near(mark[0], corner) for mark in beside) for corner in corners)
    assert all(any(all(abs(off_line(end, edge)) < 0.1 for end in mark) for edge in edges) for mark in beside)


def test_bleed_and_gap_move_tiles_apart_and_leave_the_cut_its_size(built):
    page, cuts = landed(pdf(built, "bled"))[0], cut_paths(built, "bled-a4-cut.svg")[1]
    assert min(math.dist(a.middle, b.middle) for a, b in combinations(page, 2)) == pytest.approx(34, abs=0.1)
    for tile, cut in zip(page, cuts, strict=True):
        assert near(tile.middle, middle(cut))
        assert [abs(off_line(middle(cut), side)) for side in sides(cut)] == pytest.approx([15] * 6, abs=0.1)
        assert [abs(off_line(tile.middle, side)) for side in sides(tile.clip)] == pytest.approx([16.5] * 6, abs=0.1)


def test_cut_lines_lie_over_the_printed_sheets(built):
    for name, file, page in (
        ("hexes", "cut", 0),
        ("hexes", "cut-last", 2),
        ("triangles", "cut", 0),
        ("chits", "cut", 0),
    ):
        (root, cuts), sheet = cut_paths(built, f"{name}-a4-{file}.svg"), sheets(pdf(built, name).read_bytes())[page]
        assert (root.get("width"), root.get("height")) == (f"{sheet.width:.0f}mm", f"{sheet.height:.0f}mm")
        assert all(same_points(cut, tile.clip) for cut, tile in zip(cuts, landed(pdf(built, name))[page], strict=True))
    assert [math.dist(*side) for side in sides(cuts[0])] == pytest.approx([4 * math.sqrt(2), 12] * 4, abs=0.1)


@pytest.mark.parametrize(("name", "size", "foot"), [("heroes", (25, 40), 12), ("tents", (100, 50), 0)])
def test_both_faces_of_a_folded_piece_stand_upright(built, name, size, foot):
    (back, front, *rest), sheet = landed(pdf(built, name))[0], sheets(pdf(built, name).read_bytes())[0]
    assert front.size == pytest.approx(size, abs=0.1) == back.size
    # Their heads meet at the ridge.
    assert same_points(front.corners[:2], back.corners[:2]) and (front.up, back.up) == ((0, -1), (0, 1))
    ridge = front.corners[0][1]
    folds = [ridge, *[ridge - size[1], ridge + size[1]] * bool(foot)]
    assert all(any(abs(a[1] - y) + abs(b[1] - y) < 0.1 for a, b in sheet.folds) for y in folds)
    level = [line[0][1] for line in sheet.cuts if len(line) == 2 and abs(line[0][1] - line[1][1]) < 0.01]
    assert not any(abs(y - fold) < 0.1 for y in level for fold in folds)
    assert all(any(abs(y - ridge - way * (size[1] + foot)) < 0.1 for y in level) for way in (-1, 1))
    assert [each.size for each in rest[:2] if foot] == [pytest.approx((25, foot), abs=0.1)] * 2 * bool(foot)


def test_a_sealed_piece_shows_its_trigger_and_hides_its_words_between_patterns(built):
    path = pdf(built, "letters")
    panels, image = landed(path)[0], page_images(path, dpi=127)[0].convert("L")
    across, down = sorted(sheets(path.read_bytes())[0].folds, key=lambda fold: abs(fold[0][1] - fold[1][1]))

    def layer(point):
        """From the front, once the top half is folded back and the left half then goes round behind the right."""
        return {(True, True): 0, (True, False): 1, (False, False): 2, (False, True): 3}[
            point[0] > down[0][0], point[1] > across[0][1]
        ]

    assert [layer(start) for start, _ in find_word(path.read_bytes(), 0, "Dusk")] == [0]
    assert [layer(start) for start, _ in find_word(path.read_bytes(), 0, "poisoned")] == [2]
    for panel in (each for each in panels if layer(each.middle) in (1, 3)):
        x, y = (round(5 * each) for each in panel.middle)
        cells = [
            image.crop((u, v, u + 40, v + 40)) for u in range(x - 220, x + 200, 40) for v in range(y - 140, y + 120, 40)
        ]
        assert all(30 < ImageStat.Stat(cell).mean[0] < 170 for cell in cells)
    assert [each.size for each in panels] == [pytest.approx((95, 65), abs=0.1)] * 4


@pytest.mark.parametrize(
    "keys", ["shape: hex, size: 220mm", "shape: triangle, size: 260mm", "fold: tent, size: 200x160mm"]
)
def test_a_piece_that_is_too_large_is_told_a_size_that_works(tmp_path, keys):
    def problems(keys):
        return problems_of(game(tmp_path, [f"it: {{each: tiles, {keys}}}"], tiles_csv="Name\nElf\n"))

    [problem] = problems(keys)
    size = re.search("`(size: .*?)`", problem["hint"])[1]
    assert problem["line"] == 6 and "`paper: " in problem["hint"]
    assert problems(re.sub("size: .*", size, keys)) == []


def test_mistakes(tmp_path):
    products = {
        "a: {each: tiles, shape: hex, size: 50x80mm}": "`size: 50mm`",
        "b: {each: tiles, shape: rounded, size: 20mm, radius: 15}": "`radius: 10mm`",
        "c: {each: tiles, fold: tent, layout: duplex}": "take `layout` out",
        "d: {each: tiles, fold: sealed, outside: nme}": '"Name"',
        "e: {each: tiles, base: 10}": "`fold: standee`",
    }
    found = {each["line"]: each["hint"] for each in problems_of(game(tmp_path, products, tiles_csv="Name\nElf\n"))}
    assert all(hint in found[line] for line, hint in enumerate(products.values(), 6)), found


@pytest.mark.parametrize(("number", "theme"), list(enumerate(bundled_themes())))
def test_the_usual_looks_are_sound_in_every_theme_and_ink(tmp_path, number, theme):
    products = [
        "a: {each: tiles, shape: hex, layout: duplex}",
        "b: {each: tiles, shape: triangle, layout: duplex, back: Wild}",
        "c: {each: tiles, shape: rounded, size: 1in}",
        *(f"{fold}: {{each: tiles, fold: {fold}}}" for fold in ("standee", "tent", "sealed")),
        f"board: {{as: board, size: {('10x8in', 'a5', '12in, design: map')[number % 3]}}}",
        "mats: {as: board, each: tiles}",
        f"box: {{as: box, holds: {'ac'[number % 2]}, count: {1 + 12 * number}}}",
    ]
    folder = game(
        tmp_path, products, f"theme: {theme}", tiles_csv="Name,Icon,Value,Type\nOld Mill,windmill,12,Town\nBog,,,\n"
    )
    assert build(folder, tmp_path / "out", *["--low-ink"] * (number % 2)).stderr == ""


def test_a_one_inch_chit_keeps_a_print_services_safe_area(tmp_path):
    chits = "chits: {each: tiles, shape: round, size: 1in, safe: 1/8in, design: tile, back_design: tile-back, "
    chits += "back: The second great age, layout: duplex}"
    folder = game(tmp_path, [chits], tiles_csv="Name,Value,Icon\nStone wall,10,castle\n")
    data = build(folder, tmp_path / "out", "--strict").path(product="chits", kind="cards").read_bytes()
    # The chit is the only thing in colour, so its middle is that of the coloured pixels.
    left, top, right, bottom = (
        page_images(data, 254)[0].convert("HSV").getchannel("S").point(lambda s: s > 60).getbbox()
    )
    centre = ((left + right) / 20, (top + bottom) / 20)
    assert (right - left) / 10 == pytest.approx(25.4, abs=0.4)
    for word in ("Stone", "wall", "10"):
        ends = min(find_word(data, 0, word), key=lambda each: math.dist(each[0], centre))
        # A letter's corner is within 1.3 mm of its middle.
        assert all(math.dist(each, centre) + 1.3 < 25.4 / 2 - 25.4 / 8 for each in ends), word


@needs_desktop_fonts
@pytest.mark.parametrize("product", ["{each: tiles}", "{as: board, size: 12x12in}", "{as: box, holds: cards}"])
def test_a_sheets_margin_has_its_title_in_any_script(tmp_path, product):
    title = "לילה"
    products = ["cards: {each: tiles}", f"piece: {product[:-1]}, title: {title}}}"]
    built = build(game(tmp_path, products, tiles_csv=TILES), tmp_path / "out", "--only", "piece")
    data = (built.folder / "piece-a4.pdf").read_bytes()
    for page in range(len(page_images(data, 10))):
        found = {letter: box for letter, box in letters(data, page) if letter in title and box[3] < 12}
        (start, _), *_ = find_word(data, page, "Print")
        assert found.keys() == set(title) and all(abs(box[3] - start[1]) < 2 for box in found.values())
        assert found["ה"][0] < found["י"][0] < start[0]


PLAYERS = "Name,Color,Icon,Value\nWasp,yellow,bee,1\nMole,purple,bee,5\n"


@pytest.mark.parametrize("keys", ["shape: hex", "shape: triangle", "fold: standee", "shape: round, design: tile"])
def test_a_yellow_piece_is_yellow_and_does_not_spell_out_its_colour(tmp_path, keys):
    folder = game(tmp_path, [f"pieces: {{each: players, {keys}}}"], players_csv=PLAYERS)
    made = build(folder, tmp_path / "out", "--strict")
    assert "Color" not in made.text(product="pieces", kind="cards")
    colors = page_images(pdf(made, "pieces"))[0].getcolors(10**6)
    assert sum(count for count, (red, green, blue) in colors if min(red, green) > 215 and blue < 90) > 400
    # In low ink, only the word tells the pieces apart.
    assert "yellow" in build(folder, tmp_path / "low", "--low-ink").text(product="pieces", kind="cards")


def test_a_colour_cell_that_is_no_colour_is_printed(tmp_path):
    folder = game(tmp_path, ["tiles: {each: tiles, shape: hex}"], tiles_csv="Name,Color\nFord,Red/Green\n")
    assert "Red/Green" in build(folder, tmp_path / "out").text(product="tiles", kind="cards")


def test_the_usual_token_names_its_colour_as_format_1_did(tmp_path):
    folder = game(tmp_path, ["coins: {each: players, shape: round, size: 20mm}"], players_csv=PLAYERS)
    assert "Color yellow" in build(folder, tmp_path / "out").text(product="coins", kind="cards")


def test_a_narrow_card_has_room_for_its_stamp(tmp_path):
    folder = game(tmp_path, ["cards: {each: players, size: 25x40mm}"], players_csv="Name\nWasp\n")
    assert re.search(r"\w{4}·\w{3}", build(folder, tmp_path / "out").text(product="cards", kind="cards"))


@pytest.mark.parametrize(
    ("product", "color", "hint"),
    [
        ("each: tiles, shape: hex", "ligth green", '"lightgreen"'),
        ("each: tiles", "#12345", "six digits"),
        ("each: tiles, shape: circle", "red", '"round"'),
        ("each: tiles, shape: standee", "red", "`fold: standee`"),
        ("each: tiles, shape: hex, size: 4", "red", "5 mm or more"),
        ("each: tiles, back: Sun, moon, layout: duplex", "red", "has a comma"),
    ],
)
def test_a_slip_is_told_once_with_its_own_cure(tmp_path, product, color, hint):
    [problem] = problems_of(game(tmp_path, [f"tiles: {{{product}}}"], tiles_csv=f"Name,Color\nFord,{color}\n"))
    assert hint in problem["hint"]


def test_a_tiny_board_with_no_unit_is_a_warning(tmp_path):
    problems = problems_of(game(tmp_path, ["board: {as: board, size: 42x30}"]))
    assert any("42x30cm" in each["hint"] for each in problems)
