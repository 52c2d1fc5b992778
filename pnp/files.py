"""The only way in to a game's files: nothing outside its folder can be read, and every read is noted."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from pnp.problems import NOWHERE, PnpError, Position, error, suggest

MAX_FILE_BYTES = 100 * 2**20

_PACKAGE = Path(__file__).resolve().parent
# A wheel keeps the data folders inside the package; a checkout keeps them at its root.
DATA = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
TEMPLATES, ASSETS, CONTENT = DATA / "templates", DATA / "assets", DATA / "content"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass(frozen=True)
class Folder:
    """A game's folder. `seen` maps each question asked of it to the answer, so a cache can ask again.

    Patterns skip the pages that are translations into one of its `languages`, such as `rules.de.md`.
    """

    root: Path
    seen: dict[tuple[str, str], str] = field(default_factory=dict, compare=False, repr=False)
    languages: tuple[str, ...] = ()

    def locate(self, name: str, position: Position = NOWHERE) -> Path:
        """The real path of `name`, which may use backslashes and need not exist."""
        try:
            typed = name.strip().replace("\\", "/")
            # macOS stores accents decomposed, and editors type them composed.
            spellings = [typed, unicodedata.normalize("NFC", typed), unicodedata.normalize("NFD", typed)]
            found = next((each for each in spellings if os.path.lexists(self.root / each)), typed)
            path = (self.root / found).resolve()
        except (OSError, ValueError, RuntimeError) as failure:
            raise self._refusal(name, f'"{name}" is not a usable file name', position, str(failure)) from None
        if not path.is_relative_to(self.root):
            hint = "copy the file into the game's folder; links and .. may not lead out of it"
            raise self._refusal(name, f'"{name}" is outside the game\'s folder', position, hint)
        return path

    def has(self, name: str, position: Position = NOWHERE) -> bool:
        found = os.path.isfile(self.locate(name, position))
        self.seen.setdefault(("has", name), str(found))
        return found

    def read(self, name: str, position: Position = NOWHERE) -> bytes:
        """The bytes of a file. `position` is where the user named it."""
        path = self.locate(name, position)
        if not self.has(name):
            raise error(f'there is no file "{name}"', position, mistyped_path(name) or self._missing_hint(path))
        try:
            if path.stat().st_size > MAX_FILE_BYTES:
                message = f'"{name}" is larger than the limit of {MAX_FILE_BYTES // 2**20} MB'
                raise self._refusal(name, message, position, "split it, or save it smaller")
            data = path.read_bytes()
        except OSError as failure:
            hint = "close any program that has it open, and check its permissions"
            raise self._refusal(name, f'cannot read "{name}": {failure.strerror}', position, hint) from None
        self.seen.setdefault(("read", name), digest(data))
        return data

    def refused(self, name: str) -> None:
        """Ask again for a file that was locked, too large or out of bounds. It is noted only if it still is."""
        with suppress(PnpError):
            self.read(name)

    def saved_at(self, name: str) -> float:
        """When a file was last saved, in seconds. 0 if it is not there."""
        saved = 0.0
        with suppress(OSError):
            saved = os.path.getmtime(self.locate(name))
        self.seen.setdefault(("saved_at", name), str(saved))
        return saved

    def glob(self, pattern: str, position: Position = NOWHERE) -> list[str]:
        """The files that match, in reading order (2 before 10), without editors' temporary files."""
        if not any(mark in pattern for mark in "*?[") or self.has(pattern, position):
            return [pattern.replace("\\", "/")] if self.has(pattern, position) else []
        typed = pattern.strip().replace("\\", "/")
        if os.path.isabs(typed) or ".." in typed.split("/"):
            raise error(f'"{pattern}" is outside the game\'s folder', position, "use a pattern such as rules/*.md")
        try:
            paths = [path for path in self.root.glob(typed) if not path.name.startswith((".", "~$"))]
        except ValueError:
            raise error(f'"{pattern}" is not a usable pattern', position, "use a pattern such as rules/*.md") from None
        if not typed.startswith("output/"):
            # A pattern such as **/*.md must not take in the last build.
            paths = [path for path in paths if not path.is_relative_to(self.root / "output")]
        names = sorted((p.relative_to(self.root).as_posix() for p in paths if not p.is_dir()), key=_reading_order)
        self.seen.setdefault(("glob", pattern), "\n".join(names))
        skipped = tuple(f".{tag.lower()}{suffix}" for tag in self.languages for suffix in (".md", ".markdown"))
        return [name for name in names if not name.lower().endswith(skipped)]

    def unchanged(self, seen: dict[tuple[str, str], str]) -> bool:
        """Whether every question in an earlier `seen` still gets the same answer."""
        again = Folder(self.root)
        try:
            for question, name in seen:
                getattr(again, question)(name)
        except PnpError:
            return False
        self.note(again.seen)
        return all(again.seen.get(key) == answer for key, answer in seen.items())

    def still(self, seen: Mapping[tuple[str, str], str]) -> bool:
        """As `unchanged`, but this folder's own answers stand, and it asks nothing past the first that differs."""
        try:
            for (question, name), answer in seen.items():
                if (question, name) not in self.seen:
                    getattr(self, question)(name)
                if self.seen.get((question, name)) != answer:
                    return False
        except PnpError:
            return False
        return True

    def note(self, seen: Mapping[tuple[str, str], str]) -> None:
        """Add what another process saw. The first answer stands, so a file saved during a build counts as changed."""
        for question, answer in seen.items():
            self.seen.setdefault(question, answer)

    def _refusal(self, name: str, message: str, position: Position, hint: str) -> PnpError:
        """Noted, since the caller may carry on without the file."""
        self.seen.setdefault(("refused", name), "True")
        return error(message, position, hint)

    def _missing_hint(self, path: Path) -> str:
        try:
            beside = [p.relative_to(self.root).as_posix() for p in sorted(path.parent.iterdir()) if p.is_file()]
        except (OSError, ValueError):
            beside = []
        if found := self._elsewhere(path):
            return f'did you mean "{found}"?'
        if not beside:
            return "file names are relative to the game's folder"
        return suggest(path.relative_to(self.root).as_posix(), beside)

    def _elsewhere(self, path: Path) -> str:
        """A file of that name, or that and an ending, in the game's folder or in one just inside it."""
        names: list[str] = []
        with suppress(OSError, ValueError):
            inside = (each.name for each in os.scandir(self.root) if each.is_dir(follow_symlinks=False))
            folders = sorted(name for name in inside if name != "output" and not name.startswith("."))
            for folder in ("", *(f"{name}/" for name in folders[:20])):
                names += sorted(folder + name for name in os.listdir(self.root / folder) if "." in name)
        wanted = path.name.casefold()
        same = (name for name in names if f"/{name.casefold()}".endswith(f"/{wanted}"))
        alike = (name for name in names if f"/{name.casefold().rpartition('.')[0]}".endswith(f"/{wanted}"))
        return next((name for name in (*same, *alike) if self.root / name != path), "")


def mistyped_path(name: str) -> str:
    """A hint for a path that YAML did not read as it was meant, or ""."""
    if not name.isprintable():
        return "inside double quotes YAML reads \\n, \\t and the like as other characters: write the path with /"
    return "take out the curly quotes" if name.startswith(("“", "‘")) else ""


def _reading_order(name: str) -> list[tuple[int, str]]:
    return [(int(digits or 0), text) for digits, text in re.findall(r"([0-9]{0,18})([^0-9]*)", name.casefold())]
