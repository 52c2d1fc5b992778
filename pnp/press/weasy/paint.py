"""Painting one laid-out page into a `Drawing`, without writing a PDF.

Each page gets resources of its own, so a card never carries its neighbours' art or glyphs, and it comes out the same
whichever cards it was laid out with.
"""

import copy
from typing import Any

import pydyf
from weasyprint.pdf.stream import Stream

from pnp.files import digest
from pnp.press.pieces import Drawing, FontFile, PdfStream

_LAB = {"lab-d50": (0.3457 / 0.3585, 1, 0.2958 / 0.3585), "lab-d65": (0.3127 / 0.3290, 1, 0.3583 / 0.3290)}


class Painter:
    """Paints the pages of one batch. `blobs` gathers the fonts and images that the drawings name."""

    def __init__(self) -> None:
        self.blobs: dict[str, bytes] = {}
        self._loaded: dict[int, Any] = {}
        self._fonts: dict[tuple[str, int], str] = {}
        self._images: dict[str, PdfStream] = {}

    def paint(self, page: Any, height: float, under: bytes = b"") -> tuple[Drawing, set[int]]:
        """The top `height` points of a page over the operators `under`, and the characters that no font had."""
        for font in self._loaded.values():
            font.widths, font.to_unicode, font.missing = {}, {}, {}
        images: dict[str, Any] = {}
        resources = {kind: pydyf.Dictionary() for kind in ("ExtGState", "XObject", "Pattern", "Shading", "ColorSpace")}
        stream = Stream(self._loaded, (0, 0, page.width, page.height), resources, images, None, {}, None)
        stream.transform(d=-1, f=height)
        page.paint(stream, 0.75)

        content = under + _operators(stream)
        used_here = (font for font in self._loaded.values() if font.to_unicode or f"/{font.hash} ".encode() in content)
        fonts = sorted(used_here, key=lambda font: font.hash)
        files = {font.hash: self._font_file(font) for font in fonts}
        glyphs: dict[FontFile, dict[int, tuple[int, str]]] = {}
        for font in fonts:
            used = {glyph: (font.widths[glyph], text) for glyph, text in font.to_unicode.items()}
            glyphs.setdefault(files[font.hash], {}).update(used)
        blobs = {file.blob for file in glyphs}

        def plain(value: Any) -> Any:
            if isinstance(value, pydyf.Stream):
                entries = {key: each for key, each in value.extra.items() if key != "Resources"}
                data = _operators(value)
                own = {"Resources": named(value.extra["Resources"], data)} if "Resources" in value.extra else {}
                return _stream(plain(entries) | own, data=data)
            if isinstance(value, dict):
                return {str(key): plain(each) for key, each in value.items()}
            if isinstance(value, list | tuple):
                return [plain(each) for each in value]
            return value.decode() if isinstance(value, bytes) else value

        def named(kinds: dict[str, Any], content: bytes) -> dict[str, Any]:
            found = {kind: plain(kinds[kind]) for kind in ("ExtGState", "XObject", "Pattern", "Shading") if kinds[kind]}
            for name in images.keys() & found.get("XObject", {}).keys():
                image = found["XObject"][name] = self._image(name, images[name])
                blobs.update(each.blob for each in (image, image.entries.get("SMask")) if each)
            found["Font"] = {name: file for name, file in files.items() if f"/{name} ".encode() in content}
            found["ColorSpace"] = {
                name: ["/Lab", {"WhitePoint": list(white), "Range": [-125, 125, -125, 125]}]
                for name, white in _LAB.items()
                if name.encode() in content
            }
            return {kind: entries for kind, entries in found.items() if entries}

        tree = named(resources, content)
        drawing = Drawing(digest(content + repr(tree).encode()), content, tree, glyphs, frozenset(blobs))
        return drawing, {code for font in fonts for code in font.missing}

    def _font_file(self, font: Any) -> FontFile:
        identity = (font.hash, len(font.file_content))
        if identity not in self._fonts:
            if font.png or font.svg or font.colr:
                # A colour font's glyphs are drawn as pictures; this leaves blanks under them.
                font = copy.copy(font)
                font.clean({}, False)
            self._fonts[identity] = self._keep(font.file_content)
        axes = {"wght": float(font.weight), **font.variations} if "fvar" in font.tables else {}
        name = font.name.decode(errors="replace").split("+", 1)[1]
        return FontFile(self._fonts[identity], font.index & 0xFFFF, name, font.flags, tuple(sorted(axes.items())))

    def _image(self, name: str, use: dict[str, Any]) -> PdfStream:
        if name not in self._images:
            self._images[name] = self._picture(use["image"].get_x_object(use["interpolate"], 1))
        return self._images[name]

    def _picture(self, image: pydyf.Stream) -> PdfStream:
        entries = {
            key: self._picture(value) if key == "SMask" else dict(value) if isinstance(value, dict) else value
            for key, value in image.extra.items()
        }
        return _stream(entries, blob=self._keep(image.stream[0].data))

    def _keep(self, data: bytes) -> str:
        name = digest(data)
        self.blobs[name] = data
        return name


def _operators(stream: pydyf.Stream) -> bytes:
    return b"\n".join(item if type(item) is bytes else pydyf._to_bytes(item) for item in stream.stream)


def _stream(entries: dict[str, Any], data: bytes = b"", blob: str = "") -> PdfStream:
    return PdfStream(digest(repr((entries, blob)).encode() + data), entries, data, blob)
