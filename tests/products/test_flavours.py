"""The Markdown of Obsidian, the Homebrewery, MkDocs and Notion, read back from the tree and from what is published."""

import re

import markdown as mkdocs_markdown
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from pnp import load_game
from pnp.markdown.chapters import Chapter, render_chapters
from pnp.markdown.convert import to_html
from pnp.problems import Report
from pnp.products.editions import open_edition
from pnp.products.stamps import chapter_digest
from pnp.render import cell_text
from pnp.render.options import Options
from tests.support import build, problems_of, write_files

GAME = "format: 1\ntitle: Bog\npackets: {kit: no}\nproducts:\n  rules: {pages: rules/*.md}\n"
BREW = "\\page\n"


def converted(edition, chapters):
    return to_html(
        chapters,
        edition.context("public"),
        link=lambda here, there, anchor: f"{there.file}#{anchor}",
        picture=lambda chapter, address, place: chapter.pictures.get(address, address),
        curly_quotes=False,
    )


def game_of(folder, files):
    edition = open_edition(load_game(write_files(folder, {"game.yaml": GAME, **files})), Options(), Report())
    articles = converted(edition, render_chapters(edition, "rules", "public"))
    return articles, [(str(each.position), each.severity, each.message, each.hint) for each in edition.report.problems]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    game = load_game(write_files(tmp_path_factory.mktemp("bog"), {"game.yaml": GAME}))

    def read(text):
        edition = open_edition(game, Options(), Report())
        (article,) = converted(edition, [Chapter("a.md", "A", text)])
        html = re.sub(r' (?:data-pnp[\w-]*|id)="[^"]*"|\n| short\b|<div class="page-break"></div>', "", article.html)
        return html, [each.message for each in edition.report.problems]

    return read


def box(tone, title, text):
    head = title and f'<p class="box-title"><b>{title}</b></p>'
    return f'<blockquote class="box call-out call-out-{tone}">{head}<p>{text}</p></blockquote>'


FORMS = {
    "> [!warning] Deep *water*\n> Swim.": box("warning", "Deep <em>water</em>", "Swim."),
    "> [!TIP]-\n> Swim.": box("tip", "Tip", "Swim."),
    '!!! danger "Eels"\n    Swim.': box("danger", "Eels", "Swim."),
    '???+ note inline end ""\n\n    Swim.': box("note", "", "Swim."),
    ":::tip[Eels]\nSwim.\n:::": box("tip", "Eels", "Swim."),
    "/// warning | Eels\nSwim.\n///": box("warning", "Eels", "Swim."),
    "```ad-info\ntitle: Eels\ncollapse: open\nSwim.\n```": box("note", "Eels", "Swim."),
    '=== "Boat"\n    Row.': '<blockquote class="box"><p class="box-title"><b>Boat</b></p><p>Row.</p></blockquote>',
    "<aside>\n**Tip: **rest\n\n</aside>": "<aside><p><strong>Tip: </strong>rest</p></aside>",
    '<aside>\n<img src="/icons/a.svg" width="40px" /> *Rest*\n\n</aside>': "<aside><p><em>Rest</em></p></aside>",
    "<figure markdown>\n*Map*\n</figure>": "<figure><p><em>Map</em></p></figure>",
    "![Map](m.png){ width=30% .big }": '<figure><img src="m.png" alt="Map" width="30%"></figure>',
    "![Map|120](m.png)": '<figure><img src="m.png" alt="Map" width="120"></figure>',
    "![[m.png|120x80]]": '<figure><img src="m.png" alt="" width="120" height="80"></figure>',
    "==Hot== H~2~O 2^3^ ++esc++": "<p><mark>Hot</mark> H<sub>2</sub>O 2<sup>3</sup> <kbd>esc</kbd></p>",
    "Mud\n:   Slow.": "<dl><dt>Mud</dt><dd>Slow.</dd></dl>",
    "[TOC]\n\n3 HP\n\n*[HP]: Health": '<p>3 <abbr title="Health">HP</abbr></p>',
    "##\u00a0Eels": "<h2>Eels</h2>",
    "## Eels { #fish .big }": "<h2>Eels</h2>",
    "**AC** :: 12\n**HP** :: 3": '<div class="facts"><p><strong>AC</strong> 12</p><p><strong>HP</strong> 3</p></div>',
    "{{note\n##### Eels\n}}": '<blockquote class="box"><p class="box-title"><b>Eels</b></p></blockquote>',
    "{{wide\n{{pen *b*}}\n:\n}}\n{{pageNumber,auto}}": '<div class="wide"><p><span><em>b</em></span></p></div>',
    "a\n\\column\nb\n\\page": '<p>a</p><div class="column-break"></div><p>b</p>',
}


@pytest.mark.parametrize("text", FORMS)
def test_a_form_is_understood(read, text):
    assert read(text) == (FORMS[text], [])


@pytest.mark.parametrize(
    "text",
    [
        "Roll [[1d6+2]] or tick [[x]], [[2]].",
        "50%% or d%% and 20%%",
        "a == b == c, 2^3+4^2, 2^[level], C++ and D++",
        "!!! DANGER !!!",
        "It costs $$ or $$$, and {cost: 3}.",
        "Takes\n~ 10 minutes",
        "A :: B and {{ name }}",
    ],
)
def test_a_games_own_signs_print_as_typed(read, text):
    assert read(text) == (f"<p>{text}</p>".replace("\n", ""), [])


@pytest.mark.parametrize(
    "text",
    [
        "a %%MAYOR%% b",
        "a\n\n%%\nMAYOR\n\n# MAYOR\n%%\nb",
        "a %% MAYOR\n\n- MAYOR ![MAYOR](x.png)\n\nMAYOR %% b",
        "a <!-- MAYOR\n\nMAYOR --> b",
        "| a |\n|-|\n| b <!-- MAYOR | MAYOR --> %% MAYOR | MAYOR %% |",
        "> a\n> %%MAYOR\n> MAYOR%%\n> b",
        "<div>a %%MAYOR%% b</div>",
        "a\n[//]: # (MAYOR)\nb {>> MAYOR <<}",
        "a\n{::comment}\nMAYOR\n{:/comment}\nb",
        "%%\n```\nMAYOR\n%%\na %%MAYOR%% b",
        "!!! note\n\n    a %%MAYOR%% b",
    ],
)
def test_a_comment_is_never_shown(read, text):
    html, problems = read(text)
    words = re.sub("<[^>]*>|Note", " ", html).split()
    assert "MAYOR" not in html
    assert ("".join(words), problems) == ("ab", [])


def test_comments_in_code_stay_and_an_open_one_is_told(read):
    assert read("`%%a%%` \\%%b\n\n    %%c%%")[0] == "<p><code>%%a%%</code> %%b</p><pre><code>%%c%%</code></pre>"
    html, (problem,) = read("a\n\n%% MAYOR\n\nMAYOR")
    assert html == "<p>a</p>"
    assert "never closed" in problem


def test_each_unknown_form_gets_one_warning(read):
    text = "$$x^2$$ :df_d6: :material-sword: {++new++}\n\n```mermaid\nA\n```\n\n![](m.png) {position:absolute}\n\n"
    _, problems = read(BREW + 2 * text)
    assert len(problems) == len(set(problems)) == 6
    assert all("not understood" in each for each in problems)


PIECES = [
    *"\n\n\n >|:`^*[]a",
    "%%",
    "{{note\n",
    "\n}}",
    "[[",
    "]]",
    "[^a]",
    "[^a]: ",
    "^[",
    "!!! tip\n    ",
    ":::tip\n",
]
PIECES += ["> [!a]", "\\page", "::", "==", "<aside>", "<!--", "-->", "{w:1}", "![]", "(b)", "- ", "{{a ", "```ad-a\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_no_mix_of_forms_fails(read, pieces):
    assert "Start" in read("Start\n\n" + "".join(pieces))[0]


@given(st.text("%=+:^!?/ a\\[]", max_size=12))
def test_a_cell_prints_in_a_page_as_on_a_card(read, cell):
    html, _ = read("Term\n" + cell_text.to_markdown(cell))
    assert re.sub("<[^>]*>", "", html).split("Term")[1].strip() == cell_text.to_plain(cell)


def test_escaping_a_cell_leaves_its_stamp():
    assert chapter_digest(None, cell_text.to_markdown("a%%b ==c== 2^3"), []) == chapter_digest(
        None, "a%%b ==c== 2^3", []
    )


def test_a_vault_links_and_embeds_by_name(tmp_path):
    page = """\
        [[combat|a]] [[Combat#Two foes]] [[Combat#^f00d1]] [[Secret plans]] [[Combta]]
        %% ![[Gear]] %%
        ![[MAP.png]]

        > ![[Gear#Rope]]
        """
    files = {
        "rules/Start.md": page,
        "rules/Combat.md": "# Fights\n## Two foes\nFlank. ^f00d1",
        "notes/deep/Gear.md": "# Rope\nTen %%MAYOR%% metres. :skul:\n# Lamp\nOil.",
        "notes/Secret plans.md": "x",
        "files/Map.png": "",
    }
    (_, start), problems = game_of(tmp_path, files)
    links = {each.text: each.get("href") for each in start.root.iter("a")}
    assert links == {
        "a": "rules/Combat.md#",
        "Combat › Two foes": "rules/Combat.md#two-foes",
        "Combat": "rules/Combat.md#block-f00d1",
        "Secret plans": None,
        "Combta": None,
    }
    assert start.root.find(".//img").get("src") == "files/Map.png"
    assert "".join(start.root.find("blockquote").itertext()).split() == ["Ten", "metres.", ":skul:"]
    assert [each[:2] for each in problems] == [("notes/deep/Gear.md:2", "warning"), ("rules/Start.md:1", "warning")]
    assert "Combat" in problems[1][3]


def test_footnotes_keep_to_their_own_file(tmp_path):
    page = "A[^1] B^[Two *b*] C[^1] D[^9]\n\n{{ include('x.md') }}\n[^1]: One\n\n[^8]: Lost"
    (article,), problems = game_of(tmp_path, {"rules/a.md": page, "x.md": "E[^1]\n\n[^1]: Three"})
    assert ["".join(each.itertext()).strip() for each in article.root.iter("li")] == ["One", "Two b", "Three"]
    assert ["".join(each.itertext()) for each in article.root.findall("p")] == ["A1 B2 C1 D[^9]", "E3", "[^8]: Lost"]
    assert [each[0] for each in problems] == ["rules/a.md:1", "rules/a.md:6"]


@pytest.mark.parametrize(
    ("braces", "ours"),
    [
        ("{{note\n**Speed** :: 20\n}}", "{% call box("),
        ("{{monster,frame\n## Troll\n}}", "{% call box("),
        ("{{wide\nText here.\n}}", "{% call wide()"),
        ("{{pageNumber,auto}}", "take it out"),
    ],
)
def test_homebrewery_braces_in_a_game_are_given_our_form(tmp_path, braces, ours):
    _, [(place, severity, message, hint)] = game_of(tmp_path, {"rules/a.md": f"# A\n\n{braces}\n"})
    assert (place, severity) == ("rules/a.md:3", "error")
    assert "Homebrewery" in message
    assert ours in hint


def test_the_srd_and_the_site_publish_forms_and_no_comments(tmp_path):
    page = "# Bog\n> [!tip] Eels\n> Mud[^m] now. %%MAYOR%%\n\n<!-- MAYOR -->\n[^m]: Wet.\n\n    Very."
    products = "  srd: {pages: a.md, as: markdown}\n  site: {pages: a.md, as: site}\n"
    game = write_files(tmp_path / "bog", {"game.yaml": GAME.rpartition("  rules")[0] + products, "a.md": page})
    out = build(game, tmp_path / "out").folder
    assert not [path for path in out.rglob("*.*") if b"MAYOR" in path.read_bytes()]
    assert "footnotes" in (out / "srd" / "mkdocs.yml").read_text("utf-8")
    for name in ("docs/a.md", "bog.md"):
        html = mkdocs_markdown.markdown((out / "srd" / name).read_text("utf-8"), extensions=["footnotes"])
        assert re.search(r'(?s)<strong>Eels</strong>.*Mud<sup.*<li id="fn:[^"]*">\s*<p>Wet.</p>\s*<p>Very.', html)


@pytest.mark.parametrize("shown", ["![[Plot]]", "![](art/twist.png)"])
def test_what_a_gms_page_embeds_is_secret(tmp_path, shown):
    files = {
        "game.yaml": GAME.replace(
            "{pages: rules/*.md}", "{pages: a.md, as: markdown}\n  gm: {pages: gm.md, audience: gm}"
        ),
        "gm.md": "# Guide\n\n![[Plot]]\n\n![[twist.png]]",
        "notes/Plot.md": "The mayor drowned the miller beneath the old stone weir last winter.",
        "a.md": "# Rules\n\n"
        + ("The mayor drowned the miller beneath the old stone weir last winter." if "Plot" in shown else shown),
    }
    game = write_files(tmp_path, files)
    (game / "art").mkdir()
    Image.effect_mandelbrot((400, 400), (-2, -1.5, 1, 1.5), 50).save(game / "art" / "twist.png")
    problems = problems_of(game)
    assert any("GM" in each["message"] for each in problems), problems


def test_a_characters_file_is_read_the_same_way_for_cards_and_reference_pages(tmp_path):
    game = "format: 1\ntitle: T\ntables:\n  cast: {file: cast/*.md}\nproducts:\n  srd: {pages: a.md, as: markdown}\n"
    ada = "# Ada\nKind.[^1] %%MAYOR%%\n\n> [!tip] Aim\n>\n> 3. Win [[Ben|him]].\n\n[^1]: Mostly."
    folder = write_files(tmp_path / "t", {"game.yaml": game, "a.md": "# A", "cast/ada.md": ada})
    text = (build(folder, tmp_path / "out").folder / "srd" / "docs" / "cast.md").read_text("utf-8")
    assert text.strip().rpartition("\n")[2] == "| Ada | Kind.<br><b>Aim</b><br>3. Win him.<br>Mostly. |"


@pytest.mark.parametrize(
    ("text", "count"), [("So $x^2$ it is.", 1), ("Pay $5 = 2 gems or US$ 3, then $a_b and $c.", 0)]
)
def test_inline_mathematics_is_told_from_prices(tmp_path, text, count):
    write_files(tmp_path, {"notes.md": f"# Sums\n\n{text}\n"})
    assert sum("mathematics" in each["message"] for each in problems_of(tmp_path / "notes.md")) == count


def test_a_footnote_goes_with_the_passage_that_calls_it(tmp_path):
    page = "A[^a] {{ srd_only('B[^b]') }} %% C[^c] %%\n\n[^a]: One\n[^b]: Two[^d]\n[^c]: Three\n[^d]: Four"
    (article,), problems = game_of(tmp_path, {"rules/a.md": page})
    assert ("".join(article.root.itertext()).split(), problems) == (["A1", "One"], [])


def test_the_addresses_in_a_rows_markdown_are_those_of_its_own_file(tmp_path):
    row = "## Wants\n\n[own](#wants) [toll](../../rules/b.md#toll) ![][face] ![[face.png]]\n\n[face]: face.png\n"
    files = {"folk/a/ann.md": "## Wants\n", "folk/b/bo.md": row + "\n:skul:", "rules/b.md": "# Toll\n"}
    files |= {"rules/a.md": "{% for each in folk %}\n{{ each.text }}\n{% endfor %}"}
    files |= {"game.yaml": GAME + "tables: {folk: folk/*/*.md}", "folk/a/face.png": "", "folk/b/face.png": ""}
    (article, _), problems = game_of(tmp_path, files)
    assert [each.get("href") for each in article.root.iter("a")] == ["rules/a.md#wants-1", "rules/b.md#toll"]
    assert [each.get("src") for each in article.root.iter("img")] == ["folk/b/face.png"] * 2
    assert [each[0] for each in problems] == ["folk/b/bo.md:7"]


@pytest.mark.parametrize(
    "hidden",
    ["<span hidden>MAYOR</span>", '<div style="Display: none"><b hidden="">MAYOR</b></div>', "<p hidden>MAYOR</p>"],
)
def test_what_html_hides_is_left_out(read, hidden):
    html, problems = read(f"A\n\n{hidden}\n\nB")
    assert re.sub("<[^>]*>", "", html) == "AB" and len(problems) == 1 and "is hidden" in problems[0]


def test_an_embed_that_becomes_a_link_is_told_once(tmp_path):
    files = {"rules/a.md": "[[b]]\n\n![[b#^4f2a1c]]\n\n- ![[b]]\n", "rules/b.md": "Rope. ^4f2a1c\n"}
    assert [each[:2] for each in game_of(tmp_path, files)[1]] == [("rules/a.md:3", "warning")]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("One.\n**Rest—**Heal one.", [4]),
        ("| A |\n|---|\n| x |\n| **Rest ** now |", [6]),
        ("**Rest:** 2**3 or d**2, `**code **` and \\*\\*this \\*\\*.", []),
    ],
)
def test_stars_that_make_no_bold_are_told(tmp_path, text, lines):
    write_files(tmp_path, {"notes.md": f"# Rules\n\n{text}\n"})
    assert [each["line"] for each in problems_of(tmp_path / "notes.md")] == lines
