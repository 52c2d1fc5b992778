"""Bytes to text, however the file was saved."""

import codecs
import re

from pnp.problems import Position, Report, error, suggest

# UTF-32 comes first, since its mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_USUAL = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "cp850", "mac-roman", "shift-jis", "gbk", "big5", "euc-kr")
_NOT_FOR_FILES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined", "utf-7")
_SAVE_AS_UTF8 = "save the file as UTF-8, or name its encoding with --encoding (in game.yaml, `encoding:`)"


def decode(data: bytes, file: str, report: Report, encoding: str | None = None) -> str:
    """The text of a file, with no byte-order mark and with every line ending in a plain newline."""
    return decode_and_name(data, file, report, encoding)[0]


def decode_and_name(data: bytes, file: str, report: Report, encoding: str | None = None) -> tuple[str, str]:
    """The text of a file, and the encoding that it was read in."""
    asked = _codec(encoding, file) if encoding else None
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    # A mark is certain, so it outranks an --encoding that was meant for another of the game's files.
    name = marked or asked or _unmarked_utf16(data)
    if name is None and data.rstrip(b"\0").count(0) > 3:
        raise error("this is not a text file", Position(file), "save it again as UTF-8 text, or mend its name's ending")
    try:
        text = data.decode(name or "utf-8")
    except UnicodeDecodeError as failure:
        line = len(re.findall(r"\r\n?|\n", data[: failure.start].decode(name or "utf-8", "replace"))) + 1
        if name:
            raise error(f"the text here is not valid {name}", Position(file, line), _SAVE_AS_UTF8) from None
        from pnp.tables.legacy import decode_legacy

        text, name = decode_legacy(data)
        example = re.search(r"[A-Za-z]{0,20}[^\0-\x7f]\w{0,20}", text[:1_000_000])
        shown = f', which gives "{example[0]}"' if example else ""
        message = f"the file is not UTF-8, so its encoding was guessed: {name}{shown}"
        report.warning(message, Position(file, line), f"if letters look wrong, {_SAVE_AS_UTF8}")
    # Ctrl-Z and zeros are how some older programs end a file.
    text = text.lstrip("\ufeff").rstrip("\0\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        raise error(
            "there is a zero byte here, which is not text",
            Position(file, text.count("\n", 0, text.index("\0")) + 1),
            _SAVE_AS_UTF8,
        )
    if name is None and not text.isascii():
        _warn_if_garbled(text, file, report)
    elif asked and not marked and not str(name).startswith("utf") and _is_plainly_utf8(data):
        report.warning(f"this file looks like UTF-8, and was read as {name}", Position(file), "leave the encoding out")
    return text, name or "utf-8"


def _is_plainly_utf8(data: bytes) -> bool:
    return not data.isascii() and "\ufffd" not in data.decode("utf-8", "replace")


def _codec(encoding: str, file: str) -> str:
    name = {"ansi": "cp1252", "windows": "cp1252", "mac": "mac-roman"}.get(encoding.strip().lower(), encoding)
    try:
        b"a".decode(name, "ignore")
        if (found := codecs.lookup(name).name) not in _NOT_FOR_FILES:
            return found
    except (LookupError, ValueError):
        pass
    raise error(f'"{encoding}" is not a known encoding', Position(file), suggest(encoding, _USUAL))


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[:4096:2].count(0), data[1:4096:2].count(0)
    if len(data) % 2 or max(even, odd) < max(2, 8 * min(even, odd), min(len(data), 4096) // 40):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _warn_if_garbled(text: str, file: str, report: Report) -> None:
    """UTF-8 that was once opened as cp1252 and saved again is valid, and wrong."""
    if found := re.search("Ã[\xa1-\xbc‰]|â€[™œ“”˜¦\x9d]|\ufffd", text):
        position = Position(file, text.count("\n", 0, found.start()) + 1)
        hint = "it was once opened in the wrong encoding and saved: export it again from the original, or retype it"
        report.warning(f'"{found[0]}" looks like a garbled letter', position, hint)
