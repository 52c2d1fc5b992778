"""A variable font is fixed at each weight that is used, by parts of fontTools that are imported only then."""

import subprocess
import sys

import pypdfium2
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from tests.support import ROOT, write_files


def write_font(path):
    """Its one letter, Q, is a bar 0.2 em wide at weight 400, and 0.6 em at 700."""
    pen, font = TTGlyphPen(None), FontBuilder(1000)
    pen.moveTo((100, 0))
    for corner in ((100, 700), (300, 700), (300, 0)):
        pen.lineTo(corner)
    pen.closePath()
    font.setupGlyphOrder([".notdef", "Q"])
    font.setupCharacterMap({ord("Q"): "Q"})
    font.setupGlyf({".notdef": TTGlyphPen(None).glyph(), "Q": pen.glyph()})
    font.setupHorizontalMetrics({".notdef": (800, 0), "Q": (800, 100)})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Bars", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.setupFvar([("wght", 400, 400, 700, "Weight")], [])
    wider = TupleVariation({"wght": (0, 1, 1)}, [(0, 0), (0, 0), (400, 0), (400, 0), *[(0, 0)] * 4])
    font.setupGvar({"Q": [wider]})
    path.parent.mkdir()
    font.save(path)


def test_each_weight_prints_as_the_font_draws_it(tmp_path):
    settings = "format: 1\ntitle: Bars\ntheme: {fonts: {text: Bars}}\nproducts: {rules: {pages: rules.md}}\n"
    write_files(tmp_path / "bars", {"game.yaml": settings, "rules.md": "# Rules\n\nQ **Q**\n"})
    write_font(tmp_path / "bars" / "fonts" / "Bars.ttf")
    # In a process of its own, since the tests' has all of fontTools already.
    command = ["-m", "pnp", "build", tmp_path / "bars", "-o", tmp_path / "out", "--only", "rules", "--jobs", "1"]
    subprocess.run([sys.executable, *command], cwd=ROOT, check=True, capture_output=True)
    [file] = (tmp_path / "out").rglob("rules*.pdf")
    text = pypdfium2.PdfDocument(file)[0].get_textpage()
    start = text.get_text_range().index("Q Q")
    shapes = [(right - left) / (top - foot) for left, foot, right, top in map(text.get_charbox, (start, start + 2))]
    assert [round(shape * 7) for shape in shapes] == [2, 6]
