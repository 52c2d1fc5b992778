"""What makes layout quicker must not move a letter. WeasyPrint without it gives the expected page."""

import gc
import io
import random
import re
import weakref
from collections import Counter
from contextlib import nullcontext, suppress
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import quote
from xml.etree.ElementTree import tostring

import pikepdf
import pypdfium2
import pytest
import tinycss2
import tinyhtml5
import weasyprint.css
import weasyprint.draw.text
import weasyprint.svg
from PIL import ImageChops
from weasyprint.formatting_structure.boxes import TextBox
from weasyprint.layout import block, column
from weasyprint.text import line_break

from pnp.press import fonts
from pnp.press.jobs import CardJob, DocumentJob, Style
from pnp.press.layout.run import lay_out
from pnp.press.layout.time_limit import Overdue, time_limit
from pnp.press.weasy import blocks, boxes, columns, glyphs, lines, own_sheets, shortcuts, styles, typeset

CSS = """
    @page { size: 130mm 90mm; margin: 8mm } body { font: 9pt/1.3 "Source Sans 3" } .columns { columns: 2 }
    h2 { margin: 9pt 0 2pt; break-after: avoid } p, ol { margin: 3pt 0 5pt } table { break-inside: avoid }
    blockquote { margin: 6pt 0; padding: 3pt; border: 1pt solid } div.bare { margin: 7pt 0 }
    b { margin-inline-start: 4%; padding: 0 2pt; font-size: 1.2em } i { float: right; width: 20% }
    .lead::first-line { font-size: 12pt } .fixed { height: 12pt }
"""
LOOKS = [
    "",
    "body { text-align: center; text-indent: 2em } td { text-align: right; line-height: 2 }",
    'body { text-align: justify; font-family: "Alegreya"; line-height: normal }',
    "p { white-space: pre-wrap; line-height: 0.8 } li { direction: rtl }",
]
WORDS = re.split(" ", "a To of Wary, “off” self-made 2d6+1 and/or well—met café Ж 50% (AV) extraordinary x\xa0y fit.")


class Unshared(styles.Styles.__base__):
    def __init__(self, html, *others):
        super().__init__(html, *others)
        html.styles = None


def document(seed):
    chance, numbers = random.Random(seed), iter(range(10_000))

    def words(most):
        return " ".join(f"w{next(numbers)}" for _ in range(chance.randint(1, most)))

    kinds = [
        lambda: f"<h2>{words(3)}</h2><p>{words(25)}</p>",
        lambda: f"<p>{words(20)} <b>{words(3)}</b> {words(20)}</p>",
        lambda: f"<ol><li>{words(12)}<li><p>{words(12)}</p></ol>",
        lambda: f"<table><tr><td>{words(2)}<td>{words(5)}<tr><td>{words(2)}<td>{words(5)}</table>",
        lambda: f"<blockquote><p>{words(20)}</p></blockquote>",
        lambda: f'<div class="bare"><p class="lead">{words(20)}</p></div><p></p>',
        lambda: f'<p><i>{words(1)}</i>{words(20)}</p><p class="fixed">{words(2)}</p>',
    ]
    sets = ("".join(chance.choice(kinds)() for _ in range(chance.randint(2, 7))) for _ in range(3))
    return "<hr>".join(f'<div class="columns">{each}</div>' for each in sets)


def letters(job):
    found = []
    for page in pypdfium2.PdfDocument(lay_out([job])[0].pdf):
        text = page.get_textpage()
        found.append((text.get_text_range(), [n for at in range(text.count_chars()) for n in text.get_charbox(at)]))
    return found


def take_the_long_way(monkeypatch):
    for (owner, name), original in shortcuts.replaced.items():
        monkeypatch.setattr(owner, name, original)
    monkeypatch.setattr(blocks.Shelf, "in_use", lambda self: nullcontext())
    monkeypatch.setattr(weasyprint.css, "StyleFor", Unshared)
    monkeypatch.setattr(lines, "remembered_line", line_break.split_first_line)
    monkeypatch.setattr(columns, "remembered_line", line_break.split_first_line)


def afresh(job):
    """A stylesheet with a name is parsed whole."""
    return replace(job, style=replace(job.style, sheets=(("whole.css", job.style.sheets[0][1]),)))


@pytest.mark.parametrize("seed", range(8))
def test_every_letter_is_where_it_would_be_without_shortcuts(tmp_path, monkeypatch, seed):
    job = DocumentJob(Style(str(tmp_path), (("", CSS + LOOKS[seed % len(LOOKS)]),)), document(seed))
    quick = letters(job)
    take_the_long_way(monkeypatch)
    assert quick == [(text, pytest.approx(edges, abs=0.01)) for text, edges in letters(afresh(job))]


@pytest.mark.parametrize("look", LOOKS)
def test_glyphs_are_drawn_where_weasyprint_draws_them(tmp_path, monkeypatch, look):
    html = f"<p>{' '.join(WORDS)} <b>AVATAR</b> <em>To Wary</em></p><h2 style='letter-spacing: .1em'>Tavern</h2>"
    job = DocumentJob(Style(str(tmp_path), (("", CSS + look),)), html)
    quick = letters(job)
    monkeypatch.setattr(weasyprint.draw.text, "draw_first_line", glyphs.draw_first_line)
    # WeasyPrint rounds each kern toward zero, which adds up along a line.
    assert quick == [(text, pytest.approx(edges, abs=0.25)) for text, edges in letters(job)]


@pytest.mark.parametrize("seed", range(6))
def test_a_paragraph_breaks_as_pango_breaks_it(tmp_path, seed):
    chance, counted = random.Random(seed), Counter()
    family = fonts.TEXT_FAMILIES[seed]
    wrap = ["hyphens: auto", "overflow-wrap: anywhere", "white-space: nowrap", "", "", ""][seed]
    css = f'p {{ font: {chance.uniform(6, 14):.2f}pt "{family}"; font-variant-ligatures: none; {wrap} }}'
    page = typeset.Typesetter(Style(str(tmp_path), (("", css),))).render('<p lang="en">Text').pages[0]
    style = next(box.style for box in boxes._descendants(page._page_box) if hasattr(box, "text"))
    context = SimpleNamespace(dictionaries={})
    for _ in range(60):
        text = " ".join(chance.choices(WORDS, k=chance.randint(1, 25))) + chance.choice(["", " "])
        width = chance.choice([0, None, *(chance.uniform(10, 400) for _ in range(6))])
        while text:
            quick, slow = (
                split(text, style, context, width, 0) for split in (lines.remembered_line, lines.split_first_line)
            )
            assert (quick[0].text, *quick[1:]) == (slow[0].text, *slow[1:]), (text, width)
            counted[bool(quick[0].cut_from)] += 1
            text = text.encode()[slow[2] :].decode().lstrip() if slow[2] else ""
    assert counted[True] > 30


def test_a_line_that_is_too_long_by_its_last_space_keeps_its_words(tmp_path, monkeypatch):
    def first_lines():
        paragraphs = (f'<p style="width: {60 + step / 2}px">Draw two cards <b>now</b></p>' for step in range(80))
        page = typeset.Typesetter(Style(str(tmp_path), (("", CSS + "@page { size: 9in 90in }"),)))
        found = boxes._descendants(page.render("".join(paragraphs)).pages[0]._page_box)
        return [len(box.text.split()) for box in found if getattr(box, "text", "").startswith("Draw")]

    mended = first_lines()
    assert mended == sorted(mended) and {2, 3} <= set(mended)
    monkeypatch.setattr(columns, "mended_line", lines.split_first_line)
    assert first_lines() != mended, "WeasyPrint has been mended, so the patch can go"


@pytest.mark.parametrize(
    "drawing",
    [
        "<path d='M1 1H9L5 9Z' fill='red' stroke='navy'/>",
        "<circle cx='5' cy='5' r='9' fill='teal' fill-opacity='.5'/>",
        "<linearGradient id='g'><stop/><stop offset='1' stop-color='red'/></linearGradient><path d='M0 0H9V9Z' fill='url(#g)'/>",  # noqa: E501
        "<text y='8' font-size='9'>A</text>",
    ],
)
def test_an_ornament_looks_as_weasyprint_draws_it(tmp_path, monkeypatch, drawing):
    svg = quote(f"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 10 10' width='10' height='10'>{drawing}</svg>")
    css = f'p {{ padding: 4mm; color: #0008; background: url("data:image/svg+xml,{svg}") 9% 50% / 16mm no-repeat }}'
    job = DocumentJob(Style(str(tmp_path), (("", CSS + css),)), "<p>One<p>Two<p>Three")

    def pixels():
        return pypdfium2.PdfDocument(lay_out([job])[0].pdf)[0].render().to_pil().convert("RGB")

    quick = pixels()
    take_the_long_way(monkeypatch)
    assert sum(quick.convert("L").histogram()[:220]) > 500
    assert max(high for _, high in ImageChops.difference(quick, pixels()).getextrema()) < 8


def test_backgrounds_and_corners_are_painted_as_weasyprint_paints_them(tmp_path, monkeypatch):
    css = """
        .lead::first-line { background: gold } h2 { background: red }
        blockquote { border-start-start-radius: 9pt } td { box-shadow: 2pt 2pt teal } b { background: pink }
        ol { position: relative } li > p { position: absolute; background: lime } body { background: ivory }
    """
    job = DocumentJob(Style(str(tmp_path), (("", CSS + css),)), document(1) + document(2))
    quick = [page.render().to_pil() for page in pypdfium2.PdfDocument(lay_out([job])[0].pdf)]
    take_the_long_way(monkeypatch)
    assert quick == [page.render().to_pil() for page in pypdfium2.PdfDocument(lay_out([job])[0].pdf)]
    assert {(255, 215, 0), (255, 0, 0)} <= {each for page in quick for _, each in page.getcolors(2**20)}


def test_a_stylesheet_is_cut_only_between_its_rules():
    css = r"""a { content: "}" } /* } */ b::after { content: '{\'' } @page { @top { content: "x" } } .c\} { top: 0 } """
    parsed = [tinycss2.parse_stylesheet(part, True, True) for part in own_sheets.rules_in(css)]
    assert [len(rules) for rules in parsed] == [1, 1, 1, 1, 0]
    assert tinycss2.serialize(rule for rules in parsed for rule in rules) == tinycss2.serialize(
        tinycss2.parse_stylesheet(css, True, True)
    )


def test_pruned_tags_hold_the_same_content_in_the_same_order(tmp_path, monkeypatch):
    html = f'<html lang="en"><p id="a"><a href="#a"><b>Link</b></a> <span>on</span></p>{document(3)}'
    html += "<div><div>Name</div><div>Rank</div></div>"
    job = DocumentJob(Style(str(tmp_path), (("", CSS),)), html, tagged=True)

    def reading():
        """Each piece of content with the tags round it, which must agree with the PDF's index of them."""
        pdf = pikepdf.open(io.BytesIO(lay_out([job])[0].pdf))
        index = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree)

        def walk(tag, path):
            for kid in tag.K:
                if isinstance(kid, int):
                    assert index[tag.Pg.StructParents][kid].objgen == tag.objgen
                    # A division counts only where it is what sets its own text apart.
                    yield tag.Pg.StructParents, kid, re.sub("/Div(?=/)", "", path)
                elif "/Obj" in kid:
                    assert index[kid.Obj.StructParent].objgen == tag.objgen
                    yield str(kid.Obj.Subtype), path
                else:
                    assert kid.P.objgen == tag.objgen
                    yield from walk(kid, path + str(kid.S) * (kid.S not in ("/Span", "/NonStruct")))

        return list(walk(pdf.Root.StructTreeRoot, "")), len(pdf.objects)

    pruned, few = reading()
    monkeypatch.setattr(typeset, "prune_tags", None)
    whole, many = reading()
    assert pruned == whole and len(whole) > 20 and few < many * 0.8
    assert [path for *_, path in pruned[-2:]] == ["/Document/Div"] * 2


@pytest.mark.parametrize(
    "css",
    [
        "body { overflow: hidden; height: 4mm }",
        "p { width: 30vw } li::marker { color: red }",
        "b { float: footnote } p::first-letter { font-size: 20pt }",
        "p { --size: red; font-size: var(--size) }",
    ],
)
def test_a_document_does_not_depend_on_those_laid_out_before_it(tmp_path, monkeypatch, css):
    style = Style(str(tmp_path), (("", css),))
    html = '<p id="a">One <b>two</b></p><ol><li style="color: {}">three<li lang="de">vier</ol>'
    job = DocumentJob(style, html.format("red"))
    _, later = lay_out([DocumentJob(style, html.format("blue")), job])
    monkeypatch.setattr(weasyprint.css, "StyleFor", Unshared)
    [alone] = lay_out([job])
    assert (later.pdf, later.faults) == (alone.pdf, alone.faults)


def test_a_length_that_goes_by_the_page_is_not_kept_for_other_paper(tmp_path):
    def width(paper):
        css = f"@page {{ size: {paper}px 400px; margin: 0 }} p {{ width: 50vw }}"
        page = typeset.Typesetter(Style(str(tmp_path), (("", css),))).render("<p>Text").pages[0]
        return next(box.width for box in boxes._descendants(page._page_box) if box.element_tag == "p")

    assert [width(300), width(500), width(300)] == [150, 250, 150]


def test_the_mended_parser_gives_the_same_tree_and_compiles_each_pattern_once(monkeypatch):
    html, compiled, compile_pattern = document(1) + "<p title='a &amp; b'>x &lt; y<!-- z -->", [], re.compile
    letters(DocumentJob(Style(".", ()), "<p>The press is loaded."))
    mended = tostring(tinyhtml5.parse(html))
    monkeypatch.setattr(re, "compile", lambda *given: compiled.append(given) or compile_pattern(*given))
    tinyhtml5.parse(html)
    assert not compiled
    monkeypatch.setattr(tinyhtml5.inputstream, "characters_until_regex", {})
    assert tostring(tinyhtml5.parse(html)) == mended
    assert len(compiled) > len(set(compiled)), "the parser has been mended, so the patch can go"


def test_a_parsed_tree_is_freed_without_a_collection(monkeypatch):
    def is_freed():
        gc.disable()
        try:
            return weakref.ref(tinyhtml5.parse(document(1)).find(".//{*}p"))() is None
        finally:
            gc.enable()

    assert is_freed()
    monkeypatch.setattr(tinyhtml5.parser, "HTMLParser", tinyhtml5.parser.HTMLParser.__base__)
    assert not is_freed(), "the parser has been mended, so the patch can go"


def test_a_card_is_the_same_with_margin_boxes(tmp_path, monkeypatch):
    card = CardJob(Style(str(tmp_path), (("", CSS),)), "<p>Draw <b>two</b> cards.", 63, 88, 3, 3)
    [quick] = lay_out([card])
    monkeypatch.setattr(boxes, "without_margin_boxes", nullcontext)
    assert b"TJ" in quick.faces[0].layers[0].content
    assert lay_out([card])[0].faces == quick.faces


def test_a_layout_that_swallows_the_time_limit_is_stopped_all_the_same():
    with pytest.raises(Overdue), time_limit(0):
        with suppress(BaseException):
            while True:
                pass
        while True:
            pass


def test_laid_out_text_is_freed_without_a_collection(tmp_path):
    def texts():
        return sum(type(each) is TextBox for each in gc.get_objects())

    colour, plain = (Style(str(tmp_path), (("", f"{CSS} p {{ color: {ink} }}"),)) for ink in ("red", "black"))
    first = DocumentJob(colour, "<p>Draw <b>two</b> cards.</p>" * 40, fit=2, forms=True)
    gc.collect()
    gc.disable()
    try:
        before = texts()
        assert all(laid.pages for laid in lay_out([first, replace(first, style=plain, leader=first)]))
        assert lay_out([CardJob(colour, "<p>Draw <b>two</b> cards.", 63, 88, 3, 3)])[0].faces
        assert texts() == before
    finally:
        gc.enable()


def test_ctrl_c_is_not_taken_for_a_fault_in_an_svg(tmp_path, monkeypatch):
    def interrupted(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(weasyprint.svg.SVG, "draw", interrupted)
    with pytest.raises(KeyboardInterrupt):
        lay_out([DocumentJob(Style(str(tmp_path), ()), '<svg width="9" height="9"><path d="M0 0H9V9Z"/></svg>')])


@pytest.mark.parametrize("rows", [9, 14])
def test_columns_are_balanced_as_weasyprint_balances_them_in_fewer_tries(tmp_path, monkeypatch, rows):
    table = "<table>" + "".join(f"<tr><td>{row}<td>Result" for row in range(rows)) + "</table>"
    html = f'<div class="columns"><p>Roll.</p>{table}<p>Then roll again.</p>{table}{table}'
    setter = typeset.Typesetter(Style(str(tmp_path), (("", CSS + "@page { size: a4 }"),)))
    tries, lay_out_box = [], block.block_box_layout

    def counted(context, box, *others, **named):
        tries.append(box.is_column)
        return lay_out_box(context, box, *others, **named)

    def balanced():
        tries.clear()
        laid = boxes._descendants(setter.render(html).pages[0]._page_box)
        return [(box.text, round(box.position_x)) for box in laid if type(box) is TextBox], sum(tries)

    monkeypatch.setattr(block, "block_box_layout", counted)
    ours, few = balanced()
    monkeypatch.setattr(columns, "_columns_layout", column.columns_layout)
    theirs, many = balanced()
    assert ours == theirs and len({left for text, left in ours if text == "Result"}) == 2
    assert few * 2 < many, "WeasyPrint has been mended, so the patch can go"
