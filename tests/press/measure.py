"""Measures finished PDFs in mm from the top left corner, with no help from the code that made them."""

import io
from dataclasses import dataclass, field

import pikepdf
import pypdfium2

from pnp.press.pieces import Drawing, Face

MM = 72 / 25.4


@dataclass
class Sheet:
    width: float
    height: float
    # For each numbered face, where its top left and bottom right corners landed.
    faces: dict = field(default_factory=dict)
    cuts: list = field(default_factory=list)
    folds: list = field(default_factory=list)
    curves: list = field(default_factory=list)

    def boxes(self):
        corners = self.faces.values()
        return [(min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1])) for a, b in corners]


def numbered_face(number, size, bleed=4.0, colour="1 0 0"):
    """A block of colour that carries its number as a marked point."""
    area = " ".join(f"{n * MM:.4f}" for n in (-bleed, -bleed, size.width + 2 * bleed, size.height + 2 * bleed))
    content = f"/Number{number} MP {colour} rg {area} re f".encode()
    return Face(size.width, size.height, bleed, (Drawing(f"{number}{size}", content, {}, {}, frozenset()),))


def sheets(data, card=None):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        found = []
        for page in pdf.pages:
            width, height = (float(side) / MM for side in list(page.mediabox)[2:])
            found.append(Sheet(width, height))
            _follow(page.obj, pikepdf.Matrix(1 / MM, 0, 0, -1 / MM, 0, height), found[-1], card)
        return found


def _follow(stream, matrix, sheet, card):
    saved, dashed, path, curved = [], False, [], False
    for operands, operator in pikepdf.parse_content_stream(stream):
        match str(operator):
            case "q":
                saved.append((matrix, dashed))
            case "Q":
                matrix, dashed = saved.pop()
            case "cm":
                matrix = pikepdf.Matrix(*map(float, operands)) @ matrix
            case "d":
                dashed = len(operands[0]) > 0
            case "m" | "l" | "c" as step:
                point = matrix.transform(tuple(map(float, operands[-2:])))
                path = [*path, [point]] if step == "m" else [*path[:-1], [*path[-1], point]]
                curved |= step == "c"
            case "S":
                (sheet.curves if curved else sheet.folds if dashed else sheet.cuts).extend(path)
                path, curved = [], False
            case "n" | "f":
                path, curved = [], False
            case "MP":
                corners = ((0, card.height * MM), (card.width * MM, 0))
                sheet.faces[int(str(operands[0]).removeprefix("/Number"))] = [matrix.transform(c) for c in corners]
            case "Do":
                form = stream.Resources.XObject[operands[0]]
                if form.Subtype == "/Form":
                    _follow(
                        form, pikepdf.Matrix(*map(float, form.get("/Matrix", (1, 0, 0, 1, 0, 0)))) @ matrix, sheet, card
                    )


def enters(line, box, tolerance=0.01):
    """Whether a level or upright line has any part inside a box."""
    xs, ys = zip(*line, strict=True)
    left, top, right, bottom = box
    return (
        max(xs) > left + tolerance
        and min(xs) < right - tolerance
        and max(ys) > top + tolerance
        and min(ys) < bottom - tolerance
    )


def page_texts(data):
    with pypdfium2.PdfDocument(data) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def letters(data, number):
    """Each character of a page, with its box."""
    with pypdfium2.PdfDocument(data) as pdf:
        page = pdf[number]
        text, height = page.get_textpage(), page.get_height()
        boxes = [(text.get_text_range(n, 1), text.get_charbox(n)) for n in range(text.count_chars())]
        return [(c, (x0 / MM, (height - y1) / MM, x1 / MM, (height - y0) / MM)) for c, (x0, y0, x1, y1) in boxes]


def find_word(data, number, word):
    """The middles of the first and the last letter of `word`, for each time that it is on the page."""
    found = letters(data, number)
    middles = [((box[0] + box[2]) / 2, (box[1] + box[3]) / 2) for _, box in found]
    text = "".join(character or " " for character, _ in found)
    return [(middles[at], middles[at + len(word) - 1]) for at in range(len(text)) if text.startswith(word, at)]


def fonts_not_embedded(data):
    with pikepdf.open(io.BytesIO(data)) as pdf:
        fonts = [o for o in pdf.objects if isinstance(o, pikepdf.Dictionary) and o.get("/Type") == "/Font"]
        return [
            str(font.BaseFont)
            for font in fonts
            if font.Subtype != "/Type0" and not any("FontFile" in key for key in font.get("/FontDescriptor", {}))
        ]


def assert_sound(data, folder):
    (folder / "checked.pdf").write_bytes(data)
    # pikepdf carries qpdf itself, so the program need not be installed.
    job = pikepdf.Job(["qpdf", "--check", str(folder / "checked.pdf")])
    job.run()
    assert job.exit_code == 0
    assert fonts_not_embedded(data) == []
