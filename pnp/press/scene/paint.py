"""Placed items as PDF operators."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, product

from pnp.files import digest
from pnp.press.art import icons
from pnp.press.jobs import Fault
from pnp.press.pieces import Drawing, FontFile, PdfStream
from pnp.press.scene import shapes
from pnp.press.scene.arrange import Placed, PlacedLine
from pnp.press.scene.fit import inside
from pnp.press.scene.geometry import UPRIGHT, Matrix, Rect, numbers
from pnp.press.scene.pictures import Pictures
from pnp.press.scenes import Color, Fill, Icon, Paragraph, Picture, Point, SceneJob, Shape, Stroke, Text
from pnp.press.sizes import POINTS_PER_MM
from pnp.press.weasy.shaping import Shaper
from pnp.press.weasy.typeset import LOW_DPI, missing_glyphs

# How near the cut a box must come to touch it, in mm.
TOUCHING = 0.26
# The tangent of about 11 degrees, and the width of a faked bold's outline in em.
_SLANT, _THICKENING = 0.2, 0.035
# Neighbouring tiles overlap by this, or a viewer would show a hairline between them.
_SEAM = 0.05
_PLAIN = Shape()
_GROUP = {"Type": "/Group", "S": "/Transparency"}


@dataclass
class Ink:
    """Operators in mm, with what they name."""

    operators: list[str] = field(default_factory=list)
    resources: dict[tuple[str, str], object] = field(default_factory=dict)
    glyphs: dict[FontFile, dict[int, tuple[int, str]]] = field(default_factory=dict)
    blobs: dict[str, bytes] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)

    def add(self, other: "Ink") -> None:
        self.operators += other.operators
        self.resources |= other.resources
        self.blobs |= other.blobs
        self.faults += other.faults
        for file, glyphs in other.glyphs.items():
            self.glyphs.setdefault(file, {}).update(glyphs)

    def named(self, kind: str, value: object) -> str:
        name = kind[0] + digest((value.key if isinstance(value, PdfStream) else repr(value)).encode())[:10]
        self.resources[kind, name] = value
        return f"/{name}"

    def drawing(self, job: SceneJob) -> Drawing:
        k = POINTS_PER_MM
        matrix = (0, k, k, 0, 0, 0) if job.turned else (k, 0, 0, -k, 0, job.height * k)
        content = "\n".join(
            ("q {:.6f} {:.6f} {:.6f} {:.6f} {:.4f} {:.4f} cm 1 j".format(*matrix), *self.operators, "Q")
        )
        resources: dict[str, dict[str, object]] = {}
        for (kind, name), value in sorted(self.resources.items()):
            resources.setdefault(kind, {})[name] = value
        # Every resource is named for its content, so the operators say all.
        return Drawing(digest(content.encode()), content.encode(), resources, self.glyphs, frozenset(self.blobs))


class ItemPainter:
    """Paints one placed item into `ink`."""

    def __init__(self, placed: Placed, job: SceneJob, shaper: Shaper, pictures: Pictures) -> None:
        self.placed, self.job, self.shaper, self.pictures, self.ink = placed, job, shaper, pictures, Ink()
        self.write = self.ink.operators.append

    def paint(self) -> Ink:
        placed, item, content = self.placed, self.placed.item, self.placed.item.content
        turn = f"{numbers(*placed.matrix)} cm" if placed.matrix != UPRIGHT else ""
        if item.fill or item.border or item.pattern or isinstance(content, Picture):
            self.write("q")
            for shape, rect, matrix in placed.clips:
                points = " ".join(f"{numbers(*matrix.apply(p))} l" for p in shapes.polygon(shape, rect))
                self.write(f"{shapes.operators(shape, rect) if matrix == UPRIGHT else points.replace('l', 'm', 1)} W n")
            self.write(turn)
            self._ground()
            self.write("Q")
        if isinstance(content, Text | Icon):
            self.write(f"q {turn}")
            lines, em = (placed.lines, placed.em) if isinstance(content, Text) else self._icon(content)
            self._text(lines, em, content.color, content.outline)
            self.write("Q")
        self.ink.faults = [replace(fault, field=fault.field or placed.box) for fault in self.ink.faults]
        return self.ink

    def _ground(self) -> None:
        item, rect, shape = self.placed.item, self.placed.rect, self.placed.item.shape
        cut, bled = self._bled()
        whole = shape == self.job.outline and all(abs(a - b) < TOUCHING for a, b in zip(rect, cut, strict=True))
        if whole or shape == _PLAIN:
            self._shape(shapes.operators(_PLAIN, bled), bled, cut)
            if item.border:
                hole = shapes.operators(shape, rect.shrunk(item.border.width))
                if item.border.dashed:
                    self._stroke(item.border, shape, rect)
                else:
                    self.write(f"q {self._color(item.border.color)} {numbers(*bled)} re {hole} f* Q")
            return
        # Any other shape meets the bleed with its own reflection.
        for flip in _reflections(rect, cut, bled) if shape.kind != "line" else [UPRIGHT]:
            self.write("q" if flip == UPRIGHT else f"q {numbers(*bled)} re W n {numbers(*flip)} cm")
            if shape.kind != "line":
                # The border covers the edge of the fill, which would otherwise show as a fringe.
                under = rect.shrunk(item.border.width / 2) if item.border else rect
                self._shape(shapes.operators(shape, under), rect, cut)
            if item.border:
                self._stroke(item.border, shape, rect)
            self.write("Q")

    def _bled(self) -> tuple[Rect, Rect]:
        """The cut as the item sees it, and the item's rectangle carried into the bleed where it touches the cut."""
        rect, matrix = self.placed.rect, self.placed.matrix
        cut = Rect.around([matrix.undo(corner) for corner in Rect(0, 0, *self.job.canvas).corners])
        if matrix.a * matrix.b:
            return cut, rect
        gaps = (rect.top - cut.top, cut.right - rect.right, cut.bottom - rect.bottom, rect.left - cut.left)
        return cut, rect.inset(*(min(-self.job.bleed - gap, 0) if gap < TOUCHING else 0 for gap in gaps))

    def _shape(self, path: str, bounds: Rect, cut: Rect) -> None:
        item = self.placed.item
        if item.fill and len(item.fill.colors) == 1:
            self.write(f"q {self._color(item.fill.colors[0])} {path} f Q")
        elif item.fill:
            self.write(f"q {path} W n {self._gradient(item.fill, bounds)} Q")
        if item.pattern:
            colors = f"{self._color(item.pattern.color)} {self._color(item.pattern.color, 'RG')}"
            marks = shapes.pattern_operators(
                item.pattern, self.placed.rect.shrunk(-self.job.bleed * (bounds != self.placed.rect))
            )
            self.write(f"q {path} W n {colors} {marks} Q")
        if isinstance(item.content, Picture):
            padded = self.placed.rect.inset(*item.padding)
            clip = shapes.operators(item.shape, padded) if any(item.padding) else path
            self.write(f"q {clip} W n")
            self._picture(item.content, padded, cut, padded if any(item.padding) else bounds)
            self.write("Q")

    def _stroke(self, stroke: Stroke, shape: Shape, rect: Rect) -> None:
        path = shapes.operators(shape, rect if shape.kind == "line" else rect.shrunk(stroke.width / 2))
        dash = f"[{numbers(max(stroke.width * 3, 1), max(stroke.width * 2, 0.7))}] 0 d" if stroke.dashed else ""
        self.write(f"q {self._color(stroke.color, 'RG')} {numbers(stroke.width)} w {dash} {path} S Q")

    def _color(self, color: Color, operator: str = "rg") -> str:
        return f"{numbers(*_channels(color))} {operator}{self._alpha(color.alpha, 'ca' if operator == 'rg' else 'CA')}"

    def _alpha(self, alpha: float, *keys: str) -> str:
        alpha = round(alpha * self.placed.opacity, 3)
        return f" {self.ink.named('ExtGState', dict.fromkeys(keys, alpha))} gs" if alpha < 1 else ""

    def _gradient(self, fill: Fill, bounds: Rect) -> str:
        rect, alphas = self.placed.rect, {color.alpha for color in fill.colors}
        shading = self.ink.named("Shading", _shading(fill, rect, [_channels(color) for color in fill.colors]))
        if len(alphas) == 1:
            return f"{self._alpha(alphas.pop(), 'ca')} {shading} sh"
        levels = _shading(fill, rect, [[color.alpha] for color in fill.colors])
        mask = self._mask("/Luminosity", "/Levels sh", {"Shading": {"Levels": levels}}, bounds.shrunk(-1))
        return f"{mask}{self._alpha(1, 'ca')} {shading} sh"

    def _mask(self, kind: str, operators: str, resources: dict[str, dict[str, object]], box: Rect) -> str:
        entries = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "BBox": [box.left, box.top, box.right, box.bottom],
            "Group": {**_GROUP, "CS": "/DeviceGray" if kind == "/Luminosity" else "/DeviceRGB"},
            "Resources": resources,
        }
        form = PdfStream(digest(repr((operators, entries)).encode()), entries, operators.encode())
        return self.ink.named("ExtGState", {"SMask": {"Type": "/Mask", "S": kind, "G": form}}) + " gs"

    def _picture(self, picture: Picture, room: Rect, cut: Rect, bounds: Rect) -> None:
        source = self.pictures.source(picture.url)
        if isinstance(source, Fault):
            self.ink.faults.append(source)
            return
        if not room.width * room.height:
            return
        _, _, width, height = rect = source.rect_in(room, picture)
        form = self.pictures.form(picture.url, source.shape, width, height)
        self.ink.add(Ink([], {}, {file: dict(each) for file, each in form.drawing.glyphs.items()}, form.blobs))
        self.ink.faults += form.faults
        if source.pixels and (dpi := 25.4 * min(source.pixels[0] / width, source.pixels[1] / height)) < LOW_DPI:
            message = f'"{source.name}" prints at {dpi:.0f} dpi, and will look blurred'
            hint = f"use a picture of about {width * 300 / 25.4:.0f} by {height * 300 / 25.4:.0f} pixels"
            self.ink.faults.append(Fault("warning", message, hint, text=source.name, kind="file"))
        stream, square = form.stream, f"{numbers(width, 0, 0, -height, rect.left, rect.bottom)} cm"
        if picture.tint and source.takes_tint(picture.recolours):
            mask = self._mask("/Alpha", f"{square} /Art Do", {"XObject": {"Art": stream}}, rect)
            drawn = f"{mask} {self._color(picture.tint)} {numbers(*rect)} re f"
        else:
            if self.placed.opacity < 1:
                # As a group, so that the parts of a drawing do not show through one another.
                stream = replace(stream, key=f"{stream.key} group", entries={**stream.entries, "Group": _GROUP})
            drawn = f"{self._alpha(1, 'ca', 'CA')} {square} {self.ink.named('XObject', stream)} Do"
        for flip in _reflections(rect, cut, bounds):
            self.write(f"q {drawn} Q" if flip == UPRIGHT else f"q {numbers(*flip)} cm {drawn} Q")

    def _icon(self, icon: Icon) -> tuple[Sequence[PlacedLine], float]:
        room, paragraph, font = inside(self.placed.item, self.placed.rect), Paragraph((icon.span,)), icon.font
        left, top, width, height = (0, -icons.ASCENT, 1, 1) if icon.span.icon else self.shaper.ink(paragraph, font)
        em = min(room.width / (width or 1), room.height / (height or 1))
        # A letter that filled its box would look larger than an icon.
        em *= 0.8 if icon.span.text.isalnum() else 1
        x, y = (
            room.left + room.width / 2 - (left + width / 2) * em,
            room.top + room.height / 2 - (top + height / 2) * em,
        )
        return [PlacedLine(self.shaper.shape(paragraph, font, 1000, False)[0], x, y)], em

    def _text(self, lines: Sequence[PlacedLine], em: float, color: Color, outline: Stroke | None) -> None:
        ink, plain, filled = self.ink, [], []
        for line, left, baseline in lines:
            for run in line.runs:
                x, face = left + run.start * em, run.face
                if run.missing:
                    ink.faults += (replace(each, field=run.span.box) for each in missing_glyphs(map(ord, run.missing)))
                if run.span.picture:
                    square = Rect(x, baseline - em * icons.ASCENT, em, em)
                    self._picture(Picture(run.span.picture, "whole", tint=color), square, square, square)
                if face is None:
                    continue
                if face.coloured:
                    message = f'the font "{face.family}" is made of pictures, which a design cannot print'
                    ink.faults.append(Fault("error", message, "use an outline font, or save the picture as an icon"))
                ink.resources["Font", face.name], ink.blobs[face.file.blob] = face.file, face.data
                ink.glyphs.setdefault(face.file, {}).update(run.glyphs)
                matrix = f"{em:.4f} 0 {_SLANT * em * run.slanted:.3f} {-em:.4f} {x:.3f} {baseline:.3f}"
                plain.append(f"/{face.name} 1 Tf {matrix} Tm {run.operators}")
                filled.append(f"2 Tr {plain[-1]} 0 Tr" if run.thickened else plain[-1])
        if outline:
            pen = f"{self._color(outline.color, 'RG')} {numbers(2 * outline.width)} w"
            # Not marked as having no words: pdfium would then lose the real text too, and the leak scan with it.
            self.write(f"q {pen} BT 1 Tr {' '.join(plain)} ET Q")
        pen = f"{self._color(color, 'RG')} {numbers(em * _THICKENING)} w" if filled != plain else ""
        self.write(f"{self._color(color)} {pen} BT {' '.join(filled)} ET")


def _reflections(rect: Rect, cut: Rect, bounds: Rect) -> Iterator[Matrix]:
    """The mirror images that carry `rect` from the cut out to `bounds`, and last the thing itself."""

    def flips(start: float, end: float, cut: Point, bounds: Point) -> list[Point]:
        before = [(-1.0, 2 * start + _SEAM)] if bounds[0] + _SEAM < start < cut[0] + TOUCHING else []
        after = [(-1.0, 2 * end - _SEAM)] if bounds[1] - _SEAM > end > cut[1] - TOUCHING else []
        return [*before, *after, (1, 0)]

    across = flips(rect.left, rect.right, (cut.left, cut.right), (bounds.left, bounds.right))
    down = flips(rect.top, rect.bottom, (cut.top, cut.bottom), (bounds.top, bounds.bottom))
    return (Matrix(a, 0, 0, d, e, f) for (a, e), (d, f) in product(across, down))


def _channels(color: Color) -> list[float]:
    return [round(level / 255, 4) for level in bytes.fromhex(color.code[1:])]


def gradient_line(fill: Fill, rect: Rect) -> tuple[Point, Point]:
    """From where the first colour is pure to where the last is."""
    x, y = rect.left + rect.width / 2, rect.top + rect.height / 2
    if fill.angle is None:
        return (x, y), (rect.right, rect.bottom) if rect.width != rect.height else (rect.right, y)
    cos, sin = math.cos(math.radians(fill.angle)), math.sin(math.radians(fill.angle))
    reach = (abs(rect.width * cos) + abs(rect.height * sin)) / 2
    return (x - reach * cos, y - reach * sin), (x + reach * cos, y + reach * sin)


def _shading(fill: Fill, rect: Rect, stops: list[list[float]]) -> dict[str, object]:
    start, end = gradient_line(fill, rect)
    coordinates = (*start, 0, *start, math.dist(start, end)) if fill.angle is None else (*start, *end)
    steps = [{"FunctionType": 2, "Domain": [0, 1], "C0": a, "C1": b, "N": 1} for a, b in pairwise(stops)]
    bounds = [n / len(steps) for n in range(1, len(steps))]
    joined = {"FunctionType": 3, "Domain": [0, 1], "Functions": steps, "Bounds": bounds, "Encode": [0, 1] * len(steps)}
    return {
        "ShadingType": 3 if fill.angle is None else 2,
        "ColorSpace": "/DeviceRGB" if len(stops[0]) == 3 else "/DeviceGray",
        "Coords": [round(each, 3) for each in coordinates],
        "Function": joined if bounds else steps[0],
        "Extend": [True, True],
    }
