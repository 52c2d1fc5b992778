"""The preview's page, in a real browser."""

import os
import shutil

import pytest

from tests.cli.previews import PATIENCE, SECRET_GAME, previewing, running
from tests.support import write_files

playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
expect = playwright.expect
BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None)
pytestmark = pytest.mark.skipif(BROWSER is None, reason="no Chromium or Chrome was found on PATH")
QUIET = ["gpu", "quic", "background-networking", "component-update", "sync"]
MARKUP = "<img src=x onerror=document.title=1>"


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE * 1000)
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    flags = ["--no-first-run", *(f"--disable-{name}" for name in QUIET)]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=BROWSER, args=flags, chromium_sandbox=not is_root)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1200, "height": 700}) as context:
        page, failures = context.new_page(), []
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", failures.append)
        page.asked = []
        page.on("request", lambda request: page.asked.append(request.url))
        yield page
        assert failures == []


def test_a_save_changes_one_picture_and_keeps_the_place(page, tmp_path):
    rows = f"title,qty,text\n{MARKUP},2,First.\n" + "".join(f"Card {number},1,Plain.\n" for number in range(1, 12))
    deck = write_files(tmp_path, {"deck.csv": rows}) / "deck.csv"
    with running(deck) as client:
        page.goto(client.address)
        status, stage, figures = page.locator("#status"), page.locator("#stage"), page.locator("figure")
        expect(status).to_have_text("Up to date")
        expect(figures.first.locator("figcaption")).to_have_text(f"{MARKUP}×2")
        page.get_by_role("button", name="Both").click()
        page.locator("#guides").check()
        trim, safe = (figures.first.locator(line).first.bounding_box() for line in (".trim", ".safe"))
        assert trim["width"] / trim["height"] == pytest.approx(63.5 / 88.9, abs=0.005)
        assert (safe["x"] - trim["x"]) / trim["width"] * 63.5 == pytest.approx(3, abs=0.1)

        stage.evaluate("stage => { stage.scrollTop = 700; window.sameLoad = true }")
        page.locator("img").evaluate_all("images => images.forEach(image => image.loading = 'eager')")
        expect(page.locator("#grid .face.loaded")).to_have_count(24)
        edited = figures.nth(5).locator("img").first
        source, before, count = edited.get_attribute("src"), edited.screenshot(), len(page.asked)
        top = stage.evaluate("stage => stage.scrollTop")
        deck.write_text(rows.replace("Card 5,1,Plain.", "Card 5,1,Fancy."))
        expect(edited).not_to_have_attribute("src", source)
        edited.evaluate("image => image.decode()")
        expect(status).to_have_text("Up to date")
        assert edited.screenshot() != before
        assert len([url for url in page.asked[count:] if "/picture/" in url]) == 1

        deck.write_text(rows.replace("Card 5,1", "Card 5,<b>lots</b>"))
        problem = page.locator("#problem-list li")
        expect(problem.locator("code")).to_have_text("deck.csv:7")
        expect(problem.locator(".message")).to_contain_text("<b>lots</b>")
        expect(problem.locator(".hint")).to_be_visible()
        expect(page.get_by_text("last good build")).to_be_visible()
        expect(figures).to_have_count(12)
        deck.write_text(rows)
        expect(page.locator("#problems")).to_be_hidden()
        assert stage.evaluate("stage => [stage.scrollTop, window.sameLoad]") == [top, True] and top > 0
        expect(page.locator("#guides")).to_be_checked()

        figures.nth(5).locator("button").click()
        page.keyboard.press("ArrowRight")
        expect(page.locator("#closer-title")).to_have_text("Card 6")
        expect(page.locator("#closer .face.loaded")).to_have_count(2)
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Print sheets").click()
        page.reload()
        expect(page.locator("figcaption")).to_have_text(["Page 1", "Page 2"])
        assert page.title() == "Deck · pnp" and all(url.startswith(client.address) for url in page.asked)
    expect(status).to_contain_text("Not connected")


def test_views_and_a_site_that_keeps_its_page_and_runs_no_script_of_the_game_s(page, tmp_path):
    rules = "# Rules\n\n" + "Take turns.\n\n" * 60
    script = "<script>document.documentElement.dataset.ran = 1</script>"
    template = f'{{% extends "pnp/site/page.html" %}}{{% block head %}}{script}{{% endblock %}}'
    write_files(tmp_path, {**SECRET_GAME, "rules.md": rules, "templates/site/page.html": template})
    with previewing(tmp_path) as client:
        client.built()
        page.goto(client.address)
        expect(page.locator("figcaption")).to_have_text(["Poisoned Fan", "Hollow Cane"])
        page.get_by_label("View as").select_option(label="Bram")
        expect(page.locator("figcaption")).to_have_text(["Hollow Cane"])
        expect(page.get_by_role("link", name="Plot")).to_have_count(0)
        page.get_by_role("link", name="Packet").click()
        expect(page.locator("#facts")).to_contain_text("bram-letter.pdf")
        expect(page.locator(".pages .face.loaded").first).to_be_visible()

        page.get_by_role("link", name="Site").click()
        site = page.frame_locator("iframe").first
        site.get_by_role("link", name="Start reading").click()
        expect(site.locator("article p")).to_have_count(60)
        facts = """async root => [root.dataset.ran, root.className, self.origin, root.innerHTML.includes('dataset.ran'),
            [...await document.fonts.ready].some(font => font.status === 'loaded')]"""
        assert site.locator("html").evaluate(facts) == [None, "scripted", "null", True, True]
        site.get_by_label("Search").fill("turns")
        expect(site.locator(".results a").first).to_be_visible()

        page.evaluate("addEventListener('message', ({data}) => window.told = data.top)")
        site.locator("html").evaluate(
            "() => { document.activeElement.blur(); scrollTo({top: 600, behavior: 'instant'}) }"
        )
        page.wait_for_function("() => window.told === 600")
        (tmp_path / "rules.md").write_text(rules + "Then stop.\n")
        client.built()
        expect(site.locator("article p")).to_have_count(61)
        assert site.locator("html").evaluate("() => scrollY") == 600
        expect(page.get_by_label("View as")).to_have_value("player:Bram")
