"""The design editor, in a real browser."""

import io
import os

import pytest
import yaml
from PIL import Image, ImageChops, ImageStat

from pnp.files import TEMPLATES
from tests.browsers import expect
from tests.support import write_files

GAME = """\
format: 1
title: Keep   # for now
paper: a4
tables: {cards: cards.csv}
products:
  cards: {each: cards, design: own}  # the deck
"""
DESIGN = """\
# My card.
boxes:
  name:  {text: name,  at: [10, 6, 40, 8], size: "{{ 6 + 6 }}"}   # the title
  # What it does.
  rules:
    text: text
    at: [10, 100% - 38.9, 40, 12]
  gem:   {shape: round, at: [40, 25, 10, 10], fill: "#ff0000"}
"""
MARKUP = "<img src=x onerror=document.title=1>"
ROWS = f"name,text\nElf,Quick.\nOrc,Slow and very strong.\n{MARKUP},Odd.\n"
FILES = {"game.yaml": GAME, "cards.csv": ROWS, "designs/own.yaml": DESIGN}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def settled(page):
    expect(page.locator("#editor")).to_have_attribute("aria-busy", "false")


def saved(page, file):
    button(page, "Save").click()
    expect(page.locator("#editor-status")).to_have_text("Saved")
    return file.read_text("utf-8")


def drag(page, handle, across, down, release=True):
    """By so many mm."""
    scale, box = page.locator("#frames-of-boxes").bounding_box()["width"] / 63.5, handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + across * scale, y + down * scale, steps=2)
    if release:
        page.mouse.up()
    return scale


@pytest.fixture
def design(page, show, game):
    show(FILES)
    button(page, "Edit design").click()
    button(page, "name").wait_for()
    return game / "designs" / "own.yaml"


def test_keys_move_a_box_and_save_changes_only_that(page, design, game, server):
    button(page, "name").focus()
    for key in ("ArrowRight", "ArrowRight", "ArrowUp", "Shift+ArrowDown", "Control+z", "Control+ArrowLeft", "Tab"):
        page.keyboard.press(key)
    for key in ("ArrowDown", "Control+z", "Control+Shift+z"):
        page.keyboard.press(key)
    assert design.read_text() == DESIGN
    assert saved(page, design) == DESIGN.replace("[10, 6, 40, 8]", "[11, 5.5, 39.5, 8]").replace("38.9", "38.4")
    assert (game / "game.yaml").read_text() == GAME and os.listdir(design.parent) == ["own.yaml"]

    button(page, "gem").focus()
    for key in ("r", "Control+d"):
        page.keyboard.press(key)
    expect(button(page, "gem_2")).to_be_focused()
    for key in ("b", "Enter"):
        page.keyboard.press(key)
    page.get_by_label("Fill", exact=True).fill("#0000ff")
    page.keyboard.press("Enter")
    page.get_by_label("Opacity").fill("lots")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text('it cannot be "lots"')
    button(page, "rules").click()
    page.keyboard.press("Delete")
    boxes = yaml.safe_load(saved(page, design))["boxes"]
    assert list(boxes) == ["name", "gem_2", "gem"]
    assert boxes["gem_2"] == {"shape": "round", "at": [42, 27, 10, 10], "fill": "#0000ff", "rotate": 5}

    # The picture that was edited is the one that the build then makes.
    settled(page)
    state = server.until(lambda state: not state["building"] and "blue" in colours(server, game, state), game=game.name)
    proof = page.request.get(page.locator("#proof").evaluate("image => image.src").split("pixels")[0] + "pixels=400")
    assert sum(ImageStat.Stat(ImageChops.difference(built(server, game, state), opened(proof.body()))).mean) == 0


def opened(data):
    return Image.open(io.BytesIO(data)).convert("RGB")


def built(server, game, state):
    key = state["product"]["deck"]["cards"][0]["fronts"][0]
    reply = server.get(f"/picture/{key}", game=game.name, product="cards", pixels=400)
    # A build may have replaced the picture since the state was asked for.
    return opened(reply.body) if reply.status == 200 else Image.new("RGB", (1, 1))


def colours(server, game, state):
    return ["blue"] * ((0, 0, 255) in {each for _, each in built(server, game, state).getcolors(2**24)})


def test_a_drag_follows_the_pointer_before_the_picture_and_snaps(page, design):
    gem, held = button(page, "gem"), []
    start, picture = gem.bounding_box(), page.locator("#proof").get_attribute("src")
    page.route("**/design/draw?*", lambda route: held.append(route) if not held else route.continue_())
    # Its left edge comes within 0.3 mm of the safe area, and its top near nothing but the grid.
    scale = drag(page, gem, -36.7, 6.1, release=False)
    now = gem.bounding_box()
    assert [(now[axis] - start[axis]) / scale for axis in "xy"] == pytest.approx([-37, 6], abs=0.05)
    assert page.locator("#proof").get_attribute("src") == picture
    page.mouse.up()
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    settled(page)
    assert gem.bounding_box() == pytest.approx(now, abs=0.1)

    # To the middle of the box `name`, and then a quarter turn.
    drag(page, page.locator("#grips .se"), 16.8, 2.1)
    settled(page)
    drag(page, page.locator("#grips .turn"), 20, 6 + 24 / scale)
    drag(page, button(page, "name"), 5, 5, release=False)
    page.keyboard.press("Escape")
    page.mouse.up()
    page.get_by_role("option", name="gem").drag_to(
        page.get_by_role("option", name="rules"), target_position={"x": 50, "y": 26}
    )
    gem_line = '  gem:   {shape: round, at: [3, 31, 27, 12], fill: "#ff0000", rotate: 90}\n'
    assert saved(page, design) == DESIGN.rpartition("  gem")[0].replace("  # What", f"{gem_line}  # What")


def test_adding_boxes_and_finding_the_hardest_rows(page, design, game):
    Image.new("RGB", (900, 900), "green").save(game / "moss patch.png")
    for typed, name in [("text", "text"), ("MOSS", "moss_patch"), ("two coins", "two_coins")]:
        button(page, "Add a box").click()
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(button(page, name)).to_be_focused()
    boxes = yaml.safe_load(saved(page, design))["boxes"]
    assert (boxes["text"]["text"], boxes["moss_patch"]["picture"]) == ("text", "moss patch.png")
    assert boxes["two_coins"]["icon"] == "two-coins"
    for _ in range(3):
        button(page, "Undo").click()

    row = page.get_by_label("Row", exact=True)
    button(page, "rules").focus()
    button(page, "Longest text").click()
    expect(row).to_have_value("1")
    button(page, "Next row").click()
    expect(row.locator(":checked")).to_contain_text(MARKUP)
    button(page, "Next row").click()
    write_files(game, {"cards.csv": ROWS + "Troll," + "Grows back. " * 40 + "\nImp,Small.\n"})
    button(page, "Next problem (1)").click()
    expect(row).to_have_value("3")
    expect(button(page, "rules")).to_contain_class("error")
    expect(page.locator("#piece-problems")).to_contain_text("does not fit")
    assert page.title() == "Keep · pnp"


def test_no_work_is_lost_to_a_change_on_disk_a_failed_save_or_leaving(page, design):
    def nudge():
        button(page, "name").focus()
        page.keyboard.press("ArrowRight")
        settled(page)

    def conflict(theirs, answer):
        design.write_text(theirs)
        button(page, "Save").click()
        expect(page.get_by_role("dialog")).to_contain_text("designs/own.yaml has changed on disk")
        assert design.read_text() == theirs
        button(page, answer).click()

    nudge()
    conflict(DESIGN + "# Theirs.\n", "Keep both")
    both = DESIGN.replace("[10, 6", "[10.5, 6") + "# Theirs.\n"
    assert saved(page, design) == both
    nudge()
    conflict(DESIGN, "Use the file on disk")
    expect(page.get_by_label("Left", exact=True)).to_have_value("10")
    button(page, "Undo").click()
    conflict(DESIGN + "# Again.\n", "Overwrite it with mine")
    expect(page.locator("#editor-status")).to_have_text("Saved")
    assert design.read_text() == both.replace("10.5", "11")
    design.write_text(DESIGN)
    expect(page.get_by_label("Left", exact=True)).to_have_value("10")

    nudge()
    design.chmod(0o444)
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_contain_text('Cannot write "designs/own.yaml": it is read-only')
    button(page, "Back to the editor").click()
    design.chmod(0o644)
    page.route("**/design/*", lambda route: route.abort())
    nudge()
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("pnp serve does not answer")
    button(page, "Back to the editor").click()
    page.unroute("**/design/*")

    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload" and design.read_text() == DESIGN
    asked.value.dismiss()
    button(page, "Done").click()
    button(page, "Save and leave").click()
    expect(page.locator("#editor")).to_be_hidden()
    assert design.read_text() == DESIGN.replace("[10, 6", "[11, 6")


def test_a_change_on_disk_that_cannot_be_read_is_not_lost_either(page, design):
    button(page, "name").focus()
    page.keyboard.press("ArrowRight")
    settled(page)
    design.write_text(DESIGN + "  seal: {at: [5, 70, 9, 9], fill: red\n")
    button(page, "Save").click()
    expect(page.get_by_role("dialog")).to_contain_text("designs/own.yaml:9: the bracket")
    expect(page.get_by_role("dialog").get_by_role("button")).to_have_text(["Cancel", "Overwrite it with mine"])
    button(page, "Cancel").click()
    design.write_text(theirs := DESIGN + "  seal: {at: [5, 70, 9, 9], fill: red}\n")
    button(page, "Save").click()
    button(page, "Keep both").click()
    assert saved(page, design) == theirs.replace("[10, 6", "[10.5, 6")


def test_keep_both_follows_a_renamed_box_and_first_says_what_it_cannot_keep(page, design):
    for name in ("name", "gem"):
        button(page, name).focus()
        page.keyboard.press("ArrowRight")
    settled(page)
    design.write_text(theirs := DESIGN.replace("  name: ", "  title:").rpartition("  gem")[0])
    button(page, "Save").click()
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_text(
        [
            'The box "name" is now called "title", and your edits follow it.',
            'Moving the box "gem" is left out: the file no longer has that box.',
        ]
    )
    button(page, "Keep both").click()
    assert saved(page, design) == theirs.replace("[10, 6", "[10.5, 6")


def test_saving_and_leaving_do_not_hide_that_an_edit_was_refused(page, design):
    button(page, "gem").click()
    page.get_by_label("Opacity").fill("lots")
    page.keyboard.press("Control+s")
    expect(page.locator("#editor-status")).to_have_text("Saved")
    expect(page.get_by_role("alert")).to_contain_text('it cannot be "lots"')
    page.get_by_label("Opacity").fill("heaps")
    button(page, "Done").click()
    expect(page.get_by_role("dialog")).to_contain_text('it cannot be "heaps"')
    button(page, "Leave").click()
    expect(page.locator("#editor")).to_be_hidden()
    assert design.read_text() == DESIGN


def test_a_late_picture_does_not_put_the_disk_in_place_of_newer_work(page, design):
    button(page, "name").focus()
    page.keyboard.press("ArrowRight")
    saved(page, design)
    settled(page)
    held = []
    page.route("**/design/draw*", lambda route: route.continue_() if held else held.append(route))
    button(page, "Next row").click()
    while not held:
        page.wait_for_timeout(10)
    button(page, "Undo").click()
    design.write_text(DESIGN + "# Theirs.\n")
    held[0].continue_()
    settled(page)
    expect(page.locator("#editor-status")).to_have_text("Unsaved changes")


def test_a_product_with_no_design_starts_from_the_gallery(page, show, game):
    settings = GAME.replace(", design: own", "") + "  tiles: {each: cards, shape: hex, size: 50mm}\n"
    page.set_viewport_size({"width": 390, "height": 600})
    show({"game.yaml": settings.replace("\n", "\r\n").encode(), "cards.csv": "name,text\nElf,Quick.\n"})
    button(page, "Enlarge Elf").click()
    button(page, "Edit design").click()
    button(page, "Creature").locator("img").wait_for()
    button(page, "Creature").click()
    button(page, "plate").wait_for()
    assert not (game / "designs").exists()
    assert page.evaluate("document.querySelector('#editor').scrollWidth") <= 390
    copy = saved(page, game / "designs" / "creature.yaml")
    assert copy.endswith((TEMPLATES / "designs" / "creature.yaml").read_text("utf-8"))
    wanted = settings.replace("{each: cards}", "{each: cards, design: creature}").replace("\n", "\r\n")
    assert (game / "game.yaml").read_bytes() == wanted.encode()

    button(page, "Done").click()
    page.get_by_role("link", name="Tiles").click()
    expect(page.locator("#heading")).to_have_text("Tiles")
    button(page, "Edit design").click()
    expect(page.locator("#editor-file")).to_have_text("Will be saved as designs/tile.yaml")
    assert len(page.locator("#piece-guides .trim").get_attribute("points").split()) == 6
