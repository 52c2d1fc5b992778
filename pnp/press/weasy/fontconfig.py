"""The fonts that a layout can use."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from weasyprint.pdf.fonts import Font
from weasyprint.text.ffi import ffi, fontconfig, pangoft2
from weasyprint.text.fonts import FontConfiguration

from pnp.press import fonts

# Pango asks for the family "emoji". Colour emoji are bitmaps and differ from machine to machine.
_OUTLINE_EMOJI = b"""<?xml version="1.0"?><fontconfig><match target="pattern">
<test qual="any" name="family"><string>emoji</string></test>
<edit name="family" mode="prepend_first" binding="strong"><string>Noto Emoji</string></edit>
<edit name="color" mode="assign_replace" binding="strong"><bool>false</bool></edit>
</match></fontconfig>"""


class FontSet:
    """The installed fonts, and `files` as well. `refused` are the files that are not fonts."""

    def __init__(self, files: Iterable[Path]) -> None:
        self.config = FontConfiguration()
        self._known: dict[str, bool] = {}
        self._files = list(files)
        native = self.config._config
        fontconfig.FcConfigParseAndLoadFromMemory(native, _OUTLINE_EMOJI, True)
        self.refused = {
            path for path in self._files if not fontconfig.FcConfigAppFontAddFile(native, os.fsencode(path))
        }
        pangoft2.pango_fc_font_map_config_changed(ffi.cast("PangoFcFontMap *", self.config.font_map))

    def has(self, family: str) -> bool:
        if family not in self._known:
            pattern = ffi.gc(fontconfig.FcPatternCreate(), fontconfig.FcPatternDestroy)
            fontconfig.FcPatternAddString(pattern, b"family", family.encode())
            match = fontconfig.FcFontMatch(self.config._config, pattern, ffi.new("FcResult *"))
            self._known[family] = match != ffi.NULL and _folded(family) in map(_folded, _families(match))
        return self._known[family]

    def families(self) -> set[str]:
        found: set[str] = set()
        for which in (fontconfig.FcSetSystem, fontconfig.FcSetApplication):
            listed = fontconfig.FcConfigGetFonts(self.config._config, which)
            for number in range(listed.nfont if listed != ffi.NULL else 0):
                found.update(_families(listed.fonts[number]))
        return found


def _families(pattern: Any) -> list[str]:
    names: list[str] = []
    text = ffi.new("FcChar8 **")
    while fontconfig.FcPatternGetString(pattern, b"family", len(names), text) == fontconfig.FcResultMatch:
        names.append(ffi.string(text[0]).decode(errors="replace"))
    return names


def _folded(family: str) -> str:
    return family.replace(" ", "").casefold()


def _subset(font: Font, to_unicode: dict[int, str], hinting: bool) -> None:
    if to_unicode:
        font.file_content = fonts.subset(font.file_content, to_unicode, font.index)
        font.index = 0


# WeasyPrint's own subsetting takes over a second a document where the system lacks harfbuzz-subset.
Font.subset = _subset
