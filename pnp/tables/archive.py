"""The zipped XML of XLSX and ODS, read as a stream so that memory follows the cells and not the file."""

import io
import zipfile
from collections.abc import Callable
from xml.parsers import expat

from pnp.problems import Position, error
from pnp.tables.limits import MAX_UNPACKED_BYTES, MAX_XML_TAGS, too_large

Attributes = dict[str, str]
_MAX_XML_DEPTH = 100
_MAX_TAG_BYTES = 4 * 2**20
_CHUNK = 2**18
_TRIM = "delete unused sheets, rows and columns, or save the sheet as CSV"


class Archive:
    def __init__(self, data: bytes, file: str) -> None:
        self.file = file
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in self._zip.infolist()}
        self._unpacked = self._tags = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._parts

    def parse(
        self,
        name: str,
        start: Callable[[str, Attributes], None],
        end: Callable[[str], None] | None = None,
        text: Callable[[str], None] | None = None,
    ) -> None:
        """Tags come without their prefixes, which differ from one program to another."""
        part = self._parts[name.lower()]
        # Only the parts that are read count, so pictures in a workbook are free. zipfile stops at the stated size.
        self._unpacked += part.file_size
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise too_large("MB for an unpacked workbook", MAX_UNPACKED_BYTES // 2**20, Position(self.file), _TRIM)
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("no spreadsheet program packs a file this way")
        depth = 0

        def opened(tag: str, attributes: Attributes) -> None:
            nonlocal depth
            depth += 1
            self._tags += 1
            if self._tags > MAX_XML_TAGS:
                raise too_large("XML tags in a workbook", MAX_XML_TAGS, Position(self.file), _TRIM)
            if depth > _MAX_XML_DEPTH:
                raise ValueError("its XML is nested too deeply")
            start(tag.rpartition(":")[2], attributes)

        def closed(tag: str) -> None:
            nonlocal depth
            depth -= 1
            if end:
                end(tag.rpartition(":")[2])

        def refuse(*_: object) -> None:
            hint = "open it in a spreadsheet program and save it again"
            raise error("this workbook declares its own XML entities, which are not read", Position(self.file), hint)

        parser = expat.ParserCreate(intern=None)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = opened, closed, text
        parser.StartDoctypeDeclHandler = refuse
        with self._zip.open(part) as stream:
            while chunk := stream.read(_CHUNK):
                parser.Parse(chunk)
                # expat reads an unfinished tag afresh with each chunk.
                if stream.tell() - parser.CurrentByteIndex > _MAX_TAG_BYTES:
                    raise ValueError("one of its XML tags is far too long")
        parser.Parse(b"", True)
