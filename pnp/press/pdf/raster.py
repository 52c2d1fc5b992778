"""PDF pages and card faces as pixels."""

import ctypes
import io
import math
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing

import pikepdf
import pypdfium2
from PIL import Image

from pnp.press.pieces import Face
from pnp.press.sizes import POINTS_PER_MM

# PDFium crashes if two threads are inside it at once, even with different documents.
_PDFIUM = threading.RLock()
# In ems: the furthest that the next line, and the next word, of one paragraph may start.
_LINE_SPACING, _WORD_SPACING = 1.65, 2.5


def page_image(pdf: bytes, page: int = 0, *, dpi: float = 150) -> Image.Image:
    """One page, counted from 0, in RGB on white."""
    [image] = page_images(pdf, [page], dpi=dpi)
    return image


def page_images(
    pdf: bytes, pages: Iterable[int] | None = None, *, dpi: float = 150, clear: bool = False
) -> Iterator[Image.Image]:
    """Each of `pages`, or else every page, one at a time. Form fields show their values. `clear` leaves no paper."""
    with _PDFIUM:
        document = pypdfium2.PdfDocument(pdf)
        document.init_forms()
        numbers = range(len(document)) if pages is None else pages
    try:
        for number in numbers:
            with _PDFIUM:
                page = document[number]
                bitmap = page.render(
                    scale=dpi / 72, rev_byteorder=True, fill_color=(255, 255, 255, 0 if clear else 255)
                )
                image = bitmap.to_pil()
                # With three channels it is a copy already.
                image = image if image.mode == "RGB" else image.convert("RGBA" if clear else "RGB")
                bitmap.close()
                page.close()
            yield image
    finally:
        with _PDFIUM:
            document.close()


def face_images(
    faces: Sequence[Face],
    blobs: Mapping[str, bytes],
    *,
    dpi: float = 300,
    bleed: float = 0.0,
    pixels: tuple[int, int] | None = None,
    clear: bool = False,
) -> Iterator[Image.Image]:
    """Each face with `bleed` mm round its trim. With `pixels`, that area fills exactly so many."""
    from pnp.press.pdf.embed import Embedder

    if not faces:
        return
    with pikepdf.new() as pdf:
        embedder = Embedder(pdf, blobs)
        for face in faces:
            sides = (face.width + 2 * bleed, face.height + 2 * bleed)
            width, height = pixels or [max(1, int(side * dpi / 25.4 + 0.5 + 1e-6)) for side in sides]
            across, down = width / sides[0], height / sides[1]
            # One point to a pixel, so that no rounding can add a row of white.
            matrix = (across / POINTS_PER_MM, 0, 0, down / POINTS_PER_MM, bleed * across, bleed * down)
            page = pikepdf.Dictionary(
                Type=pikepdf.Name.Page,
                MediaBox=[0, 0, width, height],
                Resources={"/XObject": {"/Face": embedder.form(face)}},
                Contents=pdf.make_stream(" ".join(f"{part:.6f}" for part in matrix).encode() + b" cm /Face Do"),
            )
            pdf.pages.append(pikepdf.Page(page))
        embedder.finish()
        target = io.BytesIO()
        pdf.save(target, compress_streams=False, fix_metadata_version=False)
    yield from page_images(target.getvalue(), dpi=72, clear=clear)


def face_image(face: Face, blobs: Mapping[str, bytes], *, dpi: float = 300, bleed: float = 0.0) -> Image.Image:
    [image] = face_images([face], blobs, dpi=dpi, bleed=bleed)
    return image


def png_bytes(image: Image.Image, dpi: float) -> bytes:
    target = io.BytesIO()
    image.save(target, "PNG", dpi=(dpi, dpi), compress_level=3)
    return target.getvalue()


def page_texts(pdf: bytes) -> list[str]:
    """The text of each page, with any that is hidden or lies off its edge."""
    texts = []
    with _PDFIUM, closing(pypdfium2.PdfDocument(pdf)) as document:
        for number in range(len(document)):
            with closing(document[number]) as page, closing(page.get_textpage()) as text:
                texts.append(text.get_text_range())
    return texts


def page_blocks(pdf: bytes, number: int, block: str, cell: str, seam: str) -> str:
    """The text of a page, counted from 0, with marks for what its spacing shows.

    `block` stands before a line that is set apart or in another size, and `cell` at a wide gap in a line. `seam`
    replaces a space that PDFium only guessed at, as it does between letters that are spaced out.
    """
    raw, x, y, matrix = pypdfium2.raw, ctypes.c_double(), ctypes.c_double(), pypdfium2.raw.FS_MATRIX()
    parts, gap, last = [], "", None
    with (
        _PDFIUM,
        closing(pypdfium2.PdfDocument(pdf)) as document,
        closing(document[number]) as page,
        closing(page.get_textpage()) as text,
    ):
        for at in range(text.count_chars()):
            letter = chr(raw.FPDFText_GetUnicode(text, at))
            if letter.isspace():
                gap = gap or seam if raw.FPDFText_IsGenerated(text, at) else " "
                continue
            raw.FPDFText_GetCharOrigin(text, at, x, y)
            raw.FPDFText_GetMatrix(text, at, matrix)
            scale = math.hypot(matrix.a, matrix.b) or 1
            size = raw.FPDFText_GetFontSize(text, at) * scale or 1
            if last:
                # In ems, along the line and down from it, whichever way the text is turned.
                right, up, em = x.value - last[0], y.value - last[1], max(size, last[2])
                along = (right * matrix.a + up * matrix.b) / scale / em
                down = (right * matrix.b - up * matrix.a) / scale / em
                if abs(down) > 0.7:
                    is_apart = down > _LINE_SPACING or abs(size - last[2]) > 0.1 * em
                    gap = block if is_apart else "\n"
                elif abs(along) > _WORD_SPACING:
                    gap = cell
            parts += [gap, letter]
            gap, last = "", (x.value, y.value, size)
    return "".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
