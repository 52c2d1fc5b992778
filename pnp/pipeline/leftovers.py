"""Older public files in the output folder, which may show what has since become secret.

Those that pnp wrote, and that are still as it wrote them, are removed. Any others are named.
"""

import glob
import os
import zipfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pnp.files import MAX_FILE_BYTES
from pnp.game.model import GM, PUBLIC
from pnp.game.view import audience_of, has_secrets
from pnp.pipeline import exports
from pnp.pipeline.manifest import MANIFEST, BuiltFile, read_manifest
from pnp.pipeline.staging import is_intact, sources_among, unlisted
from pnp.problems import Problem
from pnp.products.kind import kind_of
from pnp.render.edition import Edition
from pnp.secrets import needs_scan
from pnp.tables.values import excerpt, is_picture

if TYPE_CHECKING:
    from pnp.secrets.model import Leak
    from pnp.secrets.search import Search


class Leftovers:
    def __init__(self, edition: Edition, folder: Path, earlier: Sequence[BuiltFile]) -> None:
        self.edition, self.game, self.folder = edition, edition.whole, folder
        self.earlier = [file for file in earlier if file.audience == PUBLIC]

    def exposed(self, kept: Sequence[BuiltFile]) -> tuple[list[BuiltFile], list[Problem]]:
        """The files to remove, with notes that say why. A product goes whole, since half a site is of no use."""
        public = [file for file in kept if file.audience == PUBLIC] if needs_scan(self.edition) else []
        reasons: dict[str, str] = {}
        for file in public:
            if file.product not in reasons and (reason := self._reason(file)):
                reasons[file.product] = reason
        notes = []
        for product, reason in reasons.items():
            name, _, format = product.partition(":")
            what = f"the {format} export of {name}" if format else f'the older public copy of "{name}"'
            hint = f"run `pnp export {format}` again" if format else "build without --only to make it again"
            notes.append(Problem("note", f"{what} was removed, since {reason}", hint=hint))
        return [file for file in public if file.product in reasons], notes

    def strays(self, ours: Collection[str]) -> Iterator[Problem]:
        """A warning for each public file, other than `ours`, that shows a secret or may do so."""
        paths = unlisted(self.folder, ours) if needs_scan(self.edition) else []
        own, unread = sources_among(self.folder, paths, self.game.folder), dict[str, None]()
        hint = "pnp does not know that file as its own, so it leaves it: delete it, or move it into the secret folder"
        for path in (path for path in paths if path not in own):
            if leaks := self._leaks(path):
                yield Problem(
                    "warning", f"the older file {path} shows {_said(leaks[0])}", leaks[0].secret.position, hint
                )
            elif leaks is None:
                yield Problem("note", f"the older file {path} cannot be read, so it was not searched for secrets")
            elif path.startswith("export/") and is_picture(path):
                unread["/".join(path.split("/")[:3])] = None
        for path in unread:
            message = f"the pictures in {path} are of an older export, and may show what is now secret"
            yield Problem("warning", message, hint="delete that folder, and export again")

    def elsewhere(self) -> Iterator[Problem]:
        """A warning for the folder of each other run or language that shows what has become secret since its build."""
        for other in self._other_folders() if needs_scan(self.edition) else ():
            files = [file for file in read_manifest(other) if file.audience == PUBLIC and is_intact(other, file)]
            there = Leftovers(self.edition, other, files)
            # An export of another edition always differs from this one's.
            reasons = (there._reason(file) for file in files if file.kind != "export" or there._is_now_secret(file))
            if reason := next(filter(None, reasons), ""):
                hint = "build that run or language again, or delete its folder"
                yield Problem("warning", f"the public files in {other.name} are not safe to share: {reason}", hint=hint)

    def _other_folders(self) -> list[Path]:
        """One that was built after the last edit has been scanned for these same secrets."""
        game, found = self.game, []
        with suppress(OSError):
            read = (game.folder.root / path for way, path in game.folder.seen if way == "read")
            edited = max((path.stat().st_mtime for path in read if path.is_file()), default=0)
            for manifest in sorted(self.folder.parent.glob(f"{glob.escape(game.name)}*/{MANIFEST}")):
                is_ours = manifest.parent.name[len(game.name) :][:1] in ("", "@", "+")
                if is_ours and manifest.parent != self.folder and manifest.stat().st_mtime <= edited:
                    found.append(manifest.parent)
        return found

    def _reason(self, file: BuiltFile) -> str:
        product = self.game.spec.products.get(file.product.partition(":")[0])
        if self._is_now_secret(file):
            return f"that {'deck' if file.kind == 'export' else 'product'} is now secret"
        if file.path.endswith(".zip") and any(map(self._is_now_secret, self.earlier)):
            return "it may hold a product that is now secret"
        # Words that are drawn as pixels cannot be searched.
        may_hide = product is None or bool(product.each and has_secrets(self.game, product.each))
        if file.kind == "export" and may_hide and exports.is_stale(self.edition, file):
            return "it is out of date, and may show what is now secret"
        leaks = self._leaks(file.path)
        if leaks:
            return f"{file.path} shows {_said(leaks[0])}"
        lists_rows = (product and product.each and file.path.endswith(".pdf")) or "/reference/" in file.path
        column = self._hidden_field(file.path) if lists_rows and leaks is not None else ""
        return f'{file.path} shows the hidden column "{column}"' if column else ""

    def _hidden_field(self, path: str) -> str:
        """A card or an entry prints a short cell under its column's name, and in no sentence with its holder's."""
        from pnp.secrets.contents import FoundText, contents
        from pnp.secrets.phrases import words_of

        short = self._search.secrets.short
        for part in contents(path, (self.folder / path).read_bytes()) if short else ():
            text = f" {' '.join(words_of(part.text))} " if isinstance(part, FoundText) else ""
            for each in short:
                field = " ".join([*words_of(each.secret.column), *each.words])
                if f" {field} " in text and any(f" {' '.join(name)} " in text for name in each.names):
                    return each.secret.column
        return ""

    def _is_now_secret(self, file: BuiltFile) -> bool:
        name = file.product.partition(":")[0]
        product = self.game.spec.products.get(name)
        if product is None or audience_of(self.game, name) != GM:
            return False
        # The blank of a player's sheet is public.
        return not ("-blank-" in file.path and kind_of(self.game, name).has_public_part(self.game, name))

    def _leaks(self, path: str) -> "list[Leak] | None":
        """None for a file that is damaged or too large."""
        from pikepdf import PasswordError, PdfError
        from pypdfium2 import PdfiumError

        try:
            if os.path.getsize(self.folder / path) > MAX_FILE_BYTES:
                return None
            leaks = self._search.leaks(path, PUBLIC, (self.folder / path).read_bytes())
            return sorted(leaks, key=lambda leak: leak.severity != "error")
        except (
            OSError,
            ValueError,
            LookupError,
            RuntimeError,
            zipfile.BadZipFile,
            PdfError,
            PasswordError,
            PdfiumError,
        ):
            return None

    @cached_property
    def _search(self) -> "Search":
        from pnp.secrets.inventory import with_editions
        from pnp.secrets.search import Search

        icons = {icon for file in self.earlier for icon in file.icons}
        secrets = with_editions(self.edition, (self.game.written_in, *self.game.spec.languages))
        return Search(secrets.telling((icon, [PUBLIC]) for icon in icons))


def _said(leak: "Leak") -> str:
    return f'a secret of {leak.secret.owner}, "{excerpt(leak.quote or leak.secret.text, 60)}"'
