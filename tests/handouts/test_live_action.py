"""Characters in Markdown, runs, passages, sealed pieces, and packets that fit their game."""

import io
import re
import shutil

import pikepdf
import pytest
from PIL import Image

from pnp.game.casting import read_pronouns
from pnp.game.load import load_game
from pnp.handouts.packets.briefing import briefing
from pnp.handouts.packets.bundles import of_player
from pnp.press.layout.run import lay_out
from pnp.problems import NOWHERE, PnpError, Report
from pnp.products.editions import open_edition
from pnp.products.players import players
from pnp.render.options import Options
from tests.handouts.casts import everything_in, picture
from tests.support import Built, build, page_texts, pdf_text, pnp, write_files

GAME = """\
format: 1
title: Low Tide
paper: a5
params: {bell: ten, guests: 3}
tables:
  cast: {file: cast/*.md, secret: [text, faction], groups: faction}
  factions: {file: factions/*.md, owner: cast}
  memories: {file: memories.csv, owner: cast}
products:
  rules: {pages: rules.md}
  sheets: {each: cast, template: sheet, blank: no, fillable: no}
  factions: {each: factions, template: sheet, blank: no}
  badges: {each: cast, design: badge}
  memories: {each: memories, fold: sealed, size: 80x55mm}
packets: {each: cast, roster: roster.csv, kit: no, questions: [], credit_players: no, cover: [art], host: Warden}
"""
FILES = {
    "game.yaml": GAME,
    "rules.md": """\
        # Rules

        The bell rings at {{ params.bell }}.

        {% call only_for("Reds") %}
        Knock and say vorpalistic to enter.
        {% endcall %}
        """,
    "cast/ada.md": """\
        ---
        name: Ada
        faction: Reds
        art: ada.png
        ---
        ## Past

        You buried the quillonback. {{ cast["Bram"].called }} saw it, and {{ cast["Bram"].they }}
        {{ cast["Bram"].verb("is", "are") }} keeping it to {{ cast["Bram"].themself }}.

        - A goal

        <img src="map.png" alt="The map" width="30mm">

        {% call only_for("GM") %}She is the zanzibarite heir.{% endcall %}
        """,
    "cast/bram.md": "---\nfaction: Reds\npronouns: he/him\n---\n# Bram\n\nYou sold the marrowgate.\n",
    "cast/cy.md": "You saw Ada with the tindersnipe.\n",
    "cast/ada.png": picture((200, 30, 30), (800, 800)),
    "cast/map.png": picture((20, 160, 60)),
    "factions/reds.md": """\
        ---
        name: The cell
        owner: Reds
        ---
        Members: {{ members(row) }}. {% call only_for("Bram") %}You are the snickerwick.{% endcall %}
        """,
    "memories.csv": "Name,Owner,Trigger,Text\nFlashback,Ada,Open at the bell,It was grimblethorpe.\n",
    "roster.csv": """\
        Run,Player,Character,Email,Pronouns,Played as
        Friday,Ann Moss,Ada,ann@example.org,,
        Friday,Bo Lind,Bram,,,
        Friday,Cal Reyes,Cy,,,
        Sat 2/3,Dee Okafor,Ada,,,
        Sat 2/3,Eli Marsh,Bram,,they,Bryn
        """,
}
READERS = {
    "quillonback": {"Ada"},
    "marrowgate": {"Bram"},
    "tindersnipe": {"Cy"},
    "vorpalistic": {"Ada", "Bram"},
    "snickerwick": {"Bram"},
    "zanzibarite": set(),
    "grimblethorpe": set(),
    "flashback": set(),
}


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("games") / "tide", FILES)


@pytest.fixture(scope="module")
def built(game, tmp_path_factory):
    return build(game, tmp_path_factory.mktemp("out"), "--strict")


def packet(built, name):
    return pdf_text(built.folder / f"secret/packets/{name}-a5.pdf")


def edited(game, folder, name, old, new):
    if not (copy := folder / "tide").exists():
        shutil.copytree(game, copy)
    text = (copy / name).read_text("utf-8")
    assert old in text
    (copy / name).write_text(text.replace(old, new), "utf-8")
    return copy


def test_every_planted_word_is_in_the_right_hands_and_no_others(built):
    found = {word: set() for word in READERS}
    for entry in built.files:
        text, colours = everything_in(entry["path"], (built.folder / entry["path"]).read_bytes())
        for word in (word for word in READERS if word in text):
            found[word].add(entry["audience"].removeprefix("player:"))
        if entry["audience"] not in ("gm", "player:Ada"):
            assert not any(green > 140 > red for red, green, _ in colours), entry["path"]
        assert entry["audience"] != "public" or "annmoss" not in text
    assert found == {word: {*readers, "gm"} for word, readers in READERS.items()}


def test_a_story_is_set_as_markdown_and_follows_the_casting(built):
    text = packet(built, "ada")
    assert "Bram saw it, and he is keeping it to himself." in text and "• A goal" in text and "##" not in text
    assert "Members: Ada and Bram." in text and "Open at the bell" in text and "tell the Warden" in text
    assert "Members: Ada and Bram." in built.text(product="factions")
    assert "REDS" not in built.text(product="badges").upper()


def test_the_host_is_told_who_gets_and_knows_what(built):
    text = pdf_text(built.folder / "secret/gm-packet-a5.pdf")
    assert "Ada Ann Moss Open at the bell Flashback" in text and "Warden only" in text
    assert "Nobody’s text names Cy." in text
    assert "You saw Ada with the tindersnipe." in text.partition("Who knows what")[2]


def test_a_packet_is_tagged_and_its_fields_are_in_the_tree(built):
    with pikepdf.open(built.folder / "secret/packets/ada-a5.pdf") as pdf:
        root = pdf.Root.StructTreeRoot
        parents = dict(zip(root.ParentTree.Nums.as_list()[::2], root.ParentTree.Nums.as_list()[1::2], strict=True))
        assert pdf.Root.MarkInfo.Marked
        pages = [page for page in pdf.pages if "/Contents" in page]
        assert all(tag.Pg.objgen == page.objgen for page in pages for tag in parents[page.StructParents])
        widgets = [(page, each) for page in pages for each in page.get("/Annots", []) if each.Subtype == "/Widget"]
        assert widgets and all(page.Tabs == "/S" for page, _ in widgets)
        assert all(parents[each.StructParent].K[0].Obj.objgen == each.objgen for _, each in widgets)


def test_a_run_has_its_own_cast_folder_and_releases(game, tmp_path):
    copy = shutil.copytree(game, tmp_path / "tide")
    result = pnp(
        "build", copy, "-o", tmp_path, "--jobs", 1, "--run", "Sat 2/3", "--set", "bell=noon", "--only", "packets"
    )
    assert 'warning: nobody plays "Cy" in the run "Sat 2/3"' in result.stderr
    run = Built(tmp_path / "tide@Sat 2-3", [], "", "")
    assert "Bryn saw it, and they are keeping it to themself." in packet(run, "ada")
    assert "The bell rings at noon." in packet(run, "cy")
    assert "Bram" not in packet(run, "bram") and packet(run, "bram").count("Bryn") >= 4
    assert pnp("release", copy, "one", "--run", "sat 2/3").exit_code == 0
    assert (copy / "releases/one@sat 2-3.yaml").is_file()
    other = pnp("build", copy, "-o", tmp_path, "--since", "one", "--only", "rules")
    assert 'there is no release "one" of the run "Friday"' in other.stderr


def test_an_edit_reprints_for_its_readers_and_a_sealed_one_through_the_host(game, tmp_path):
    copy = edited(game, tmp_path, "rules.md", "Rules", "Rules")
    assert pnp("release", copy, "one").exit_code == 0
    edited(game, tmp_path, "factions/reds.md", "snickerwick", "snickerwock")
    edited(game, tmp_path, "memories.csv", "It was", "It was not")
    edited(game, tmp_path, "cast/ada.md", "zanzibarite heir", "zanzibarite aunt")
    again = build(copy, tmp_path / "out", "--since", "one", "--only", "rules")
    texts = {each["audience"]: pdf_text(again.folder / each["path"]) for each in again.entries(product="reprint")}
    assert set(texts) == {"player:Ada", "player:Bram", "gm"}
    assert "snickerwock" in texts["player:Bram"] and "Open at the bell" in texts["player:Ada"]
    assert not {"grimblethorpe.", "Flashback", "quillonback.", "Members:"} & set(texts["player:Ada"].split())
    assert "It was not grimblethorpe." in texts["gm"]


@pytest.mark.parametrize(
    ("name", "old", "new", "file", "line", "words"),
    [
        ("rules.md", '"Reds"', '"Red"', "rules.md", 5, '"Red" is neither a character nor a group'),
        ("rules.md", "The bell", '{{ members("Reds") }}', "rules.md", 3, 'who is in "Reds" is a secret'),
        ("cast/ada.md", "A goal", "{{ row.nmae }}", "cast/ada.md", 11, 'no column "nmae"'),
        ("cast/ada.md", "A goal", '{{ cast["Bram"].faction }}', "cast/ada.md", 11, "gets blanks"),
        ("cast/bram.md", "he/him", "banana", "cast/bram.md", 3, "is not a set of pronouns"),
        ("roster.csv", "Reyes,Cy", "Reyes,Ada", "roster.csv", 4, 'Ann Moss and Cal Reyes in the run "Friday"'),
        ("game.yaml", "host:", "allow: [cast.sied], host:", "game.yaml", 15, '"cast.sied" is listed under `allow`'),
        ("game.yaml", "[art]", "[faction]", "game.yaml", 15, "anyone may see a cover"),
    ],
)
def test_mistakes_are_told_at_their_lines(game, tmp_path, name, old, new, file, line, words):
    # A release finds these without laying anything out.
    told = pnp("release", edited(game, tmp_path, name, old, new), "one").stderr
    assert [each.partition(": ")[0] for each in told.splitlines() if words in each] == [f"{file}:{line}"], told


@pytest.mark.parametrize(
    ("words", "whose"),
    [
        ("Knock and say vorpalistic to enter.", "Reds"),
        ("You sold the marrowgate.", "Bram"),
        ("It was grimblethorpe.", "the Warden"),
    ],
)
def test_the_scan_knows_passages_stories_and_sealed_insides(game, tmp_path, words, whose):
    copy = edited(game, tmp_path, "rules.md", "The bell", f"{words} The bell")
    told = pnp("build", copy, "-o", tmp_path / "out", "--only", "rules", "--jobs", 1).stderr
    assert f"error: a secret of {whose}," in told and "is in rules-a5.pdf" in told


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--run", "Fryday"], 'no run "Fryday"'),
        (["--set", "bel=1"], 'no param "bel"'),
        (["--set", "guests=x"], "number"),
    ],
)
def test_an_unknown_run_or_param_is_refused(game, options, words):
    result = pnp("release", game, "never", *options)
    assert result.exit_code == 1 and words in result.stderr


@pytest.mark.parametrize(
    ("typed", "forms", "plural"),
    [
        ("", "they them their theirs themself", True),
        ("She / Her / Hers", "she her her hers herself", False),
        ("he/they", "he him his his himself", False),
        ("any", "they them their theirs themself", True),
        ("ze/hir", "ze hir hir hirs hirself", False),
        ("ve, ver, vis, vis, verself", "ve ver vis vis verself", False),
        ("they/them/their/theirs/themselves", "they them their theirs themselves", True),
        ("thon/thon/thons/thons/thonself/plural", "thon thon thons thons thonself", True),
    ],
)
def test_pronouns_as_people_write_them(typed, forms, plural):
    found = read_pronouns(typed, NOWHERE)
    assert (" ".join(found.forms), found.plural) == (forms, plural)


def test_markdown_files_as_people_save_them(tmp_path):
    files = {
        "game.yaml": "format: 1\ntitle: T\ntables: {cast: cast/*.md}",
        "cast/1-ada.md": "\ufeff---\r\nName: Ada\r\nRole: Cook\r\n---\r\n\r\nOne.\r\n\r\n---\r\n\r\nTwo.".encode(),
        "cast/1-ada.de.md": "Eins.",
        "cast/2-old_tom.md": "Three.",
        "cast/10.md": "\n---\ntitle: Zed\nrole: Mate\n---\n",
    }
    cast = load_game(write_files(tmp_path, files)).tables["cast"]
    assert [tuple(row.cells.values()) for row in cast.rows] == [
        ("Ada", "Cook", "One.\n\n---\n\nTwo."),
        ("Old Tom", "", "Three."),
        ("Zed", "Mate", ""),
    ]
    with pytest.raises(PnpError, match=r"10\.md:1: error: the front matter is never closed"):
        load_game(write_files(tmp_path, {"cast/10.md": "---\nname: Zed\n\nText"}))


def test_a_game_with_no_host_and_no_secrets_on_one_side_of_the_paper(tmp_path):
    files = {
        "game.yaml": """\
            format: 1
            title: Picnic
            paper: a4
            tables:
              cast: {rows: [{name: Ada, book: Cook, purse: 2}, {name: Bram, book: Scout, purse: 3}]}
              coins: {rows: [{name: Penny, qty: 50}]}
              moves: {rows: [{name: Stir, book: Cook}, {name: Track, book: Scout}]}
              news: {rows: [{name: Rain}, {name: Ants}, {name: Wasps}]}
            products:
              coins: {each: coins, layout: duplex}
              moves: {each: moves}
              news: {each: news}
              spares: {each: news, blanks: 4}
            packets:
              each: cast
              include: [coins: purse, moves: {where: book == row.book}, news: {deal: 1}]
              host: no
              sides: one
              kit: no
              questions: []
            """
    }
    built = build(write_files(tmp_path / "picnic", files), tmp_path / "out")
    packets = {each["path"].rpartition("/")[2][:-7]: each for each in built.entries(product="packets")}
    assert {name: each["cards"] for name, each in packets.items()} == {
        "ada": 4, "bram": 5, "table-packet": 1, "all-packets": 10
    }  # fmt: skip
    texts = {name: pdf_text(built.folder / each["path"]) for name, each in packets.items()}
    assert "Stir" in texts["ada"] and "Track" not in texts["ada"] and "Track" in texts["bram"]
    for news in ("Rain", "Ants", "Wasps"):
        assert sum(news in texts[name] for name in ("ada", "bram", "table-packet")) == 1
    assert all(page.strip() for page in page_texts(built.folder / packets["all-packets"]["path"]))
    assert not any(word in texts["all-packets"].lower() for word in ("gm", "secret", "eyes", "sealed", "both sides"))
    assert built.entry(product="spares")["cards"] == 7


def test_a_stuffing_list_runs_on_over_pages(tmp_path):
    names = [f"Guest{number}" for number in range(45)]
    files = {
        "game.yaml": "format: 1\ntitle: Ball\ntables: {cast: cast.csv, notes: {file: notes.csv, owner: cast}}\n"
        "products: {notes: {each: notes, fold: sealed}}\npackets: {each: cast, host: no}",
        "cast.csv": "\n".join(["Name", *names]),
        "notes.csv": "\n".join(["Name,Owner,Trigger", *(f"Note,{name},Cue of {name}" for name in names)]),
    }
    edition = open_edition(load_game(write_files(tmp_path, files)), Options(), Report())
    shares = [of_player(edition, each, "a5") for each in players(edition)]
    [laid] = lay_out([briefing(edition, shares, [], "a5").inserts[0].source])
    assert not laid.faults and all(f"{name} Cue of {name} " in pdf_text(laid.pdf) for name in names[::11])


def test_the_list_of_changes_quotes_only_the_paragraph_that_changed(tmp_path):
    story = "".join(f"On day {day} you walked along the shore and counted gulls.\n\n" for day in range(9))
    spec = (
        "format: 1\ntitle: T\ntables: {cast: cast/*.md}\nproducts: {sheets: {each: cast, template: sheet, blank: no}}"
    )
    game = write_files(tmp_path / "g", {"game.yaml": spec, "cast/ada.md": story})
    assert pnp("release", game, "one").exit_code == 0
    write_files(game, {"cast/ada.md": story.replace("4 you walked", "4 you swam")})
    built = build(game, tmp_path / "out", "--since", "one", "--only", "sheets")
    listed = page_texts(built.folder / "secret/changes-letter.pdf")[0]
    assert "4 you walked" in listed and "4 you swam" in listed and "day 3" not in listed


PASSAGE = '{{ only_for("Ada", text="Say vorpalistic.") }}'


def small_game(folder, files, products="rules: {pages: rules.md}", packets="", more=""):
    spec = "format: 1\ntitle: T\npaper: a5\ntables:\n  cast: {rows: [name: Ada, name: Bo]}\n"
    spec += f"{more}\nproducts: {{{products}}}\npackets: {{each: cast, kit: no, questions: [], {packets}}}\n"
    return write_files(folder / "g", {"game.yaml": spec, **files})


@pytest.mark.parametrize("page", ["{{ include('parts/' ~ 'a.md') }}", "{{ house_rules() }}", "![[a]]"])
def test_a_passage_reaches_its_reader_however_the_page_gets_it(tmp_path, page):
    game = small_game(
        tmp_path, {"rules.md": f"Hi.\n\n{page}", "parts/a.md": PASSAGE}, more=f"house_rules: ['{PASSAGE}']"
    )
    built = build(game, tmp_path / "out", "--only", "packets", "--strict")
    assert "vorpalistic" in packet(built, "ada") and "vorpalistic" not in packet(built, "bo")
    assert "read no further" in packet(built, "bo")


def test_a_passage_that_no_packet_has_is_told(tmp_path):
    files = {"rules.md": "Hi.", "lore.md": f"Lore. {PASSAGE}"}
    game = small_game(tmp_path, files, "rules: {pages: rules.md}, lore: {pages: lore.md}", "include: [rules]")
    said = build(game, tmp_path / "out", "--only", "packets").stderr
    assert "lore.md: warning: this passage is for Ada, but no player's packet has this page" in said


def test_an_edit_to_front_matter_is_reprinted(tmp_path):
    files = {"rules.md": "Hi.", "front.md": f"For Mum. {PASSAGE}"}
    game = small_game(tmp_path, files, "rules: {pages: rules.md, front: front.md}")
    assert pnp("release", game, "one").exit_code == 0
    write_files(game, {"front.md": files["front.md"].replace("Say", "Shout")})
    built = build(game, tmp_path / "out", "--since", "one", "--only", "rules")
    assert [path.name for path in (built.folder / "secret/reprints").iterdir()] == ["ada-a5.pdf"]


def test_with_no_host_the_list_of_changes_does_not_say_who_holds_what(tmp_path):
    files, table = {"roles.csv": "Name,Owner,Text\nWerewolf,Ada,Bite.\n"}, "  roles: {file: roles.csv, owner: cast}"
    game = small_game(tmp_path, files, "roles: {each: roles}", "host: no", table)
    assert pnp("release", game, "one").exit_code == 0
    write_files(game, {"roles.csv": files["roles.csv"].replace("Bite", "Howl")})
    secret = build(game, tmp_path / "out", "--since", "one", "--only", "roles").folder / "secret"
    listed = pdf_text(secret / "changes-a5.pdf")
    assert "1 piece has changed. 1 player has a file" in listed and "Werewolf" not in listed
    assert "Howl" in pdf_text(secret / "reprints/ada-a5.pdf")


def test_a_passage_may_be_rows_of_a_table(tmp_path):
    page = '| A | B |\n|-|-|\n| 1 | one |\n{% call only_for("Ada") %}\n| 2 | two |\n{% endcall %}\n| 3 | three |\n'
    built = build(small_game(tmp_path, {"rules.md": page}), tmp_path / "out", "--only", "packets", "--strict")
    assert "1 one 2 two 3 three" in packet(built, "ada") and "1 one 3 three" in packet(built, "bo")
    assert "1 one [Only for Ada] 2 two 3 three" in pdf_text(built.folder / "secret/gm-packet-a5.pdf")


def test_two_characters_who_are_played_under_one_name_are_told(tmp_path):
    files = {"rules.md": "Hi.", "r.csv": "Player,Character,Played as\nAnn,Ada,bo\nTom,Bo,\n"}
    said = pnp("release", small_game(tmp_path, files, packets="roster: r.csv"), "one").stderr
    assert 'r.csv: warning: "Ada" and "Bo" are both called "Bo"' in said


def test_the_host_can_read_a_passage_in_an_address_a_caption_or_code(tmp_path):
    page = (
        "# Top\n\nSee [the map](https://example.org/{{ @vorpal }}), [the top](rules.md{{ @#top }}) and [the key][k].\n"
        "Type `{{ @sesame }}` [here](nowhere.md).\n\n[k]: https://example.org/{{ @brass }}\n\n"
        '![](a.png "Cellar {{ @stone }}")\n\n{{ figure("a.png", caption="Attic " ~ @trunk ) }}\n\n![[parts/p]]'
    )
    Image.new("RGB", (900, 90)).save(strip := io.BytesIO(), "PNG")
    pages = {"rules.md": page, "parts/p.md": "[Back]({{ @../rules.md }})"}
    files = {name: re.sub(r"@(\S+)", r'only_for("Ada", text="\1")', text) for name, text in pages.items()}
    built = build(small_game(tmp_path, files | {"a.png": strip.getvalue()}), tmp_path / "out", "--only", "packets")
    assert re.findall(r"(\S+) warning: the link", built.stderr) == ["rules.md:4:"]
    wanted = (
        "See the map (https://example.org/[Only for Ada: vorpal]), the top (rules.md[Only for Ada: #top]) and the key "
        "(https://example.org/[Only for Ada: brass]). Type [Only for Ada: sesame] here. Cellar [Only for Ada: stone] "
        "Attic [Only for Ada: trunk] Back ([Only for Ada: ../rules.md])"
    )
    assert wanted.replace(" ", "") in pdf_text(built.folder / "secret/gm-packet-a5.pdf").replace(" ", "")
    assert "Cellar stone Attic trunk" in packet(built, "ada") and "Cellar Attic" in packet(built, "bo")


def test_the_hint_for_a_passage_in_a_shared_sealed_piece_gets_it_delivered(tmp_path):
    note = "---\nname: %s\nowner: %s\nwhen: At dusk\n---\n"
    orders, passage = note % ("Orders", "Ada, Bo") + "Meet.\n\n", '{% call only_for("Ada") %}vorpalistic{% endcall %}'
    table = "  notes: {file: notes/*.md, owner: cast}"
    game = small_game(tmp_path, {"notes/a.md": orders + passage}, "notes: {each: notes, fold: sealed}", more=table)
    said = build(game, tmp_path / "out", "--only", "packets", "--paper", "a4").stderr
    assert "a.md:8: warning: every copy" in said and "to a row of its own, with Ada as its owner" in said
    write_files(game, {"notes/a.md": orders, "notes/b.md": note % ("Aside", "Ada") + passage})
    built = build(game, tmp_path / "out", "--only", "packets", "--paper", "a4", "--strict")
    stuffed = pdf_text(built.folder / "secret/gm-packet-a4.pdf")
    assert re.search(r"Ada At dusk Orders \S+ At dusk Aside \S+ Bo At dusk Orders \S+ The cast", stuffed)
    assert "Aside vorpalistic" in stuffed
