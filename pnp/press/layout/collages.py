"""Painting a collage, and putting it in the place that a document has kept for it."""

import io
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby

import pikepdf

from pnp.press.collage import KEY_LENGTH, Collage, CollageFigure, Line, Pasted, Path, Point
from pnp.press.jobs import Fault, Laid
from pnp.press.layout import cards
from pnp.press.layout.together import batch_key
from pnp.press.pdf.embed import Embedder
from pnp.press.pieces import Drawing, Face, FontFile, PdfStream
from pnp.press.scenes import SceneJob
from pnp.press.sizes import POINTS_PER_MM

_SHADOW = (0.35, 0.45)
_DPI, _MOST_PIXELS = 400, 2200


def painted(collage: Collage) -> Laid:
    """One face. The faults are those of its words alone, since each piece's own product tells of the rest."""
    from pnp.press.scene import faces as scenes

    laid: dict[str, Laid] = {}
    for _, alike in groupby(collage.jobs, batch_key):
        jobs = list(alike)
        drawn = [job for job in jobs if isinstance(job, SceneJob)]
        results = scenes.lay_out(drawn) if drawn else cards.lay_out(jobs)
        laid |= {job.key: each for job, each in zip(jobs, results, strict=True)}
    faces = {key: each.faces[0] for key, each in laid.items() if each.faces}
    forms: dict[str, PdfStream] = {}

    def shown(key: str, piece: Pasted | None = None) -> Iterator[str]:
        face, k = faces[key], POINTS_PER_MM
        corners = ((0.0, face.height), (1 / k, face.height), (0.0, face.height - 1 / k))
        (x, y), across, up = map(piece.placed, corners) if piece else corners
        yield _numbers(across[0] - x, across[1] - y, up[0] - x, up[1] - y, x, y) + " cm"
        for layer in face.layers:
            form = layer.as_form((0, 0, face.width * k, face.height * k), (1, 0, 0, 1, 0, 0))
            forms[name := f"F{form.key[:12]}"] = form
            yield f"/{name} Do"

    steps = [_numbers(POINTS_PER_MM, 0, 0, -POINTS_PER_MM, 0, collage.height * POINTS_PER_MM) + " cm 1 j 1 J"]
    for piece in collage.pieces:
        cut = _path(piece.path())
        if collage.shadows:
            steps.append(f"q /Shadow gs 0 g 1 0 0 1 {_numbers(*_SHADOW)} cm {cut} f Q")
        steps.append(f"1 g {cut} f")
        if piece.job and piece.job.key in faces:
            steps += [f"q {cut} W n", *shown(piece.job.key, piece), "Q"]
        steps.append(f"0.3 G 0.15 w {cut} S")
    steps += [_line(line, "#ffffff", 0.22) for line in collage.lines]
    steps += [_line(line, line.color, 0) for line in collage.lines]
    steps += shown(collage.words.key) if collage.words and collage.words.key in faces else ()
    glyphs: dict[FontFile, dict[int, tuple[int, str]]] = {}
    for layer in (layer for face in faces.values() for layer in face.layers):
        for file, used in layer.glyphs.items():
            glyphs.setdefault(file, {}).update(used)
    blobs = {name: blob for each in laid.values() for name, blob in each.blobs.items()}
    resources = {"XObject": forms, "ExtGState": {"Shadow": {"ca": 0.22}}}
    drawing = Drawing(collage.key, "\n".join(("q", *steps, "Q")).encode(), resources, glyphs, frozenset(blobs))
    seen = {question: answer for each in laid.values() for question, answer in each.seen.items()}
    faults = laid[collage.words.key].faults if collage.words else ()
    errors = tuple(_of_a_caption(each) for each in faults if each.severity == "error")
    return Laid(errors, seen, (Face(collage.width, collage.height, 0, (drawing,)),), blobs)


def as_png(collage: Collage) -> tuple[bytes, Laid]:
    """For a screen, with enough pixels to zoom in on a card's text."""
    from pnp.press.pdf.raster import face_images, png_bytes

    laid, dpi = painted(collage), min(_DPI, _MOST_PIXELS * 25.4 / max(collage.width, collage.height))
    # Dark words need their paper, where the page behind may be dark too.
    [image] = face_images(laid.faces, laid.blobs, dpi=dpi, clear=collage.words is None)
    return png_bytes(image, dpi), laid


def put_in(data: bytes, figures: Mapping[str, str]) -> tuple[bytes, dict[str, Laid]]:
    """A form that fills the unit square can take a picture's place, so it keeps its position, order and tag.

    Also gives what was painted, by the name of its figure.
    """
    named = {name: each.collage for name, each in figures.items() if isinstance(each, CollageFigure)}
    collages = {each.key: each for each in named.values()}
    if not collages:
        return data, {}
    with pikepdf.open(io.BytesIO(data)) as pdf:
        pictures = [
            (each, key)
            for each in pdf.objects
            if isinstance(each, pikepdf.Stream) and each.get("/Width") == KEY_LENGTH and each.get("/Height") == 1
            if each.get("/Filter") == "/FlateDecode" and (key := each.read_bytes().decode("latin-1")) in collages
        ]
        laid = {key: painted(collages[key]) for key in sorted({key for _, key in pictures})}
        embedder = Embedder(pdf, {name: blob for each in laid.values() for name, blob in each.blobs.items()})
        for picture, key in pictures:
            face = laid[key].faces[0]
            scale = _numbers(1 / face.width / POINTS_PER_MM, 0, 0, 1 / face.height / POINTS_PER_MM, 0, 0, places=9)
            picture.write(f"{scale} cm /Collage Do".encode())
            for name in set(picture.keys()) - {"/Length", "/Type"}:
                del picture[name]
            picture.Subtype, picture.BBox = pikepdf.Name.Form, [0, 0, 1, 1]
            picture.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(Collage=embedder.form(face)))
        embedder.finish()
        target = io.BytesIO()
        pdf.save(target, deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.generate)
    return target.getvalue(), {name: laid[each.key] for name, each in named.items() if each.key in laid}


def _of_a_caption(fault: Fault) -> Fault:
    if fault.kind != "fit":
        return replace(fault, field="")
    return Fault("error", f'the caption "{fault.text[:40]}" does not fit', "shorten it", text=fault.text)


def _line(line: Line, color: str, wider: float) -> str:
    rgb = _numbers(*(part / 255 for part in bytes.fromhex(color[1:7])))
    *points, end = line.points
    tip = ""
    if line.tip == "dot":
        tip = f"{_numbers(1.3 + 2 * wider)} w {_through([end, (end[0] + 0.01, end[1])])} S"
    elif line.tip == "arrow":
        x, y = end[0] - points[-1][0], end[1] - points[-1][1]
        size = (1.2 + 2 * line.width) / (math.hypot(x, y) or 1)
        base = (end[0] - x * size, end[1] - y * size)
        wings = [(base[0] + side * y * size, base[1] - side * x * size) for side in (0.5, -0.5)]
        tip, end = f"{_numbers(0.1 + 2 * wider)} w {_through([end, *wings])} b", base
    return f"{rgb} RG {rgb} rg {_numbers(line.width + 2 * wider)} w {_through([*points, end])} S {tip}"


def _through(points: Iterable[Point]) -> str:
    return " ".join(f"{_numbers(*point)} {'l' if number else 'm'}" for number, point in enumerate(points))


def _path(path: Path) -> str:
    start, *steps = (" ".join(_numbers(*point) for point in step) + (" c" if step[1:] else " l") for step in path)
    return " ".join((start[:-1] + "m", *steps, "h"))


def _numbers(*values: float, places: int = 5) -> str:
    return " ".join(f"{value:.{places}f}".rstrip("0").rstrip(".") for value in values)
