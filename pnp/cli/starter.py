"""The first files of a game: the starter, a copy of another game, or a game made round one file."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pnp.files import TEMPLATES, Folder
from pnp.game import sources
from pnp.game.products import RESERVED
from pnp.game.schema.for_editors import SCHEMA_FILE, SCHEMA_LINE, schema_text
from pnp.problems import Position, Report, error
from pnp.products.names import distinct_slugs
from pnp.tables.model import Table, folded, plain
from pnp.tables.roles import picture_columns, role_of
from pnp.tables.values import entries, excerpt, is_picture, split_names

_STARTER = TEMPLATES / "starter"
_IGNORE = ".gitignore"
# Not a file among the templates, where git and the wheel's builder would obey it.
_IGNORED = b"# What pnp makes can be made again, and holds the players' secrets.\noutput/\n"
_SUFFIX = re.compile(r"(jr|sr|esq|ph\.?d|m\.?d|ii|iii|iv)\.?", re.I)
_TAKEN_NAMES = (*RESERVED, "cast", "rules", "srd", "site", "game", "params", "tables", "theme", "text", "icon", "art")


@dataclass(frozen=True)
class _Deck:
    name: str
    sheet: str
    title_column: str
    owned: bool


def new_game(
    folder: Path, source: str | None, report: Report, *, sheet: str | None = None, encoding: str | None = None
) -> list[Path]:
    """Write a game, and return the files written. If any file is in the way, nothing is written."""
    if os.path.lexists(folder) and not os.path.isdir(folder):
        raise error(f'"{folder}" is a file', hint="name a folder, which need not exist yet")
    if sources.is_game(folder):
        raise error(f'"{folder}" holds a game already', hint="name another folder; nothing is ever overwritten")
    title = _title(folder)
    if source is None:
        files = _files_in(_STARTER / "game")
        files["game.yaml"] = files["game.yaml"].replace(b"title: My Game", f"title: {_yaml(title)}".encode())
    elif (found := sources.resolve(source)).is_dir():
        files = _files_in(found)
    else:
        files = _wrapped(found.resolve(), title, report, sheet, encoding)
    report.raise_if_failed()
    game_file = next(name for name in sources.GAME_FILES if name in files)
    files[game_file] = _with_schema_line(files[game_file])
    files |= {SCHEMA_FILE: schema_text().encode(), _IGNORE: _IGNORED}
    if os.path.lexists(folder / _IGNORE):
        del files[_IGNORE]
        if not re.search(rb"(?m)^/?output\b", _contents(folder / _IGNORE) or b""):
            hint = "add a line `output/` to it, since the output holds the players' secrets"
            report.warning("this file was left as it is", Position(str(folder / _IGNORE)), hint)
    return _write(folder, files, report)


def _title(folder: Path) -> str:
    words = " ".join(re.split(r"[-_\s]+", Path(os.path.abspath(folder)).name)).strip() or "My Game"
    return " ".join(word.capitalize() for word in words.split()) if words.islower() else words


def _yaml(text: str) -> str:
    bare = re.fullmatch(r"[^\W\d][\w .-]*", text) and text == text.strip()
    return text if bare else json.dumps(text, ensure_ascii=not text.isprintable())


def _with_schema_line(game: bytes) -> bytes:
    if game.startswith((b"\xff\xfe", b"\xfe\xff")):
        game = game.decode("utf-16", "replace").encode()
    rest = re.sub(rb"(?m)^# yaml-language-server:.*\n", b"", game.removeprefix(b"\xef\xbb\xbf"))
    return SCHEMA_LINE.encode() + b"\n" + rest


def _files_in(root: Path) -> dict[str, bytes]:
    folder = Folder(root.resolve())
    names = (name for name in folder.glob("**/*") if not re.search(r"^output/|(^|/)(\.|__pycache__/)", name))
    return {name: folder.read(name) for name in names}


def _wrapped(file: Path, title: str, report: Report, sheet: str | None, encoding: str | None) -> dict[str, bytes]:
    from jinja2 import Environment

    from pnp.tables.read import read_tables

    beside, is_page = Folder(file.parent), file.suffix.lower() in sources.MARKDOWN_SUFFIXES
    tables = [] if is_page else read_tables(beside, file.name, report, sheet=sheet, encoding=encoding)
    owners = _owners(tables, report)
    # The spreadsheet gives way where its name is one that the game needs.
    name = f"cards-{file.name}" if file.name.lower() in (*sources.GAME_FILES, "cast.yaml", SCHEMA_FILE) else file.name
    files = {name: beside.read(file.name)}
    if not is_page:
        files["rules.md"] = (_STARTER / "wrapper" / "rules.md").read_bytes()
    if owners:
        rows = "".join(f"- name: {_yaml(owner)}\n" for owner in owners)
        files["cast.yaml"] = f"# One entry for each player. Add any field that you like.\n{rows}".encode()
    for picture, position in _shown_in(name, files[name]) if is_page else _pictures(tables):
        found = Report()
        with found.catching():
            data = beside.read(picture)
            files[beside.locate(picture).relative_to(beside.root).as_posix()] = data
        for problem in found.problems:
            report.warning(f"a picture was not copied: {problem.message}", position, problem.hint)
    environment = Environment(trim_blocks=True, keep_trailing_newline=True)
    environment.filters["yaml"] = _yaml
    template = environment.from_string((_STARTER / "wrapper" / "game.yaml").read_text("utf-8"))
    rules = name if is_page else "rules.md"
    decks = _decks(tables, bool(owners))
    game = template.render(title=title, file=name, encoding=encoding, decks=decks, owners=owners, rules=rules)
    return {"game.yaml": game.encode(), **files}


def _decks(tables: Sequence[Table], has_owners: bool) -> list[_Deck]:
    sheets = [table.assumed.get("sheet", "") for table in tables]
    slugs = distinct_slugs(sheets, "cards", ascii_only=True) if tables[1:] else ["cards"]
    decks = []
    for table, sheet, slug in zip(tables, sheets, slugs, strict=False):
        name = slug.replace("-", "_")
        name = f"deck_{name}" if name in _TAKEN_NAMES or not name.isidentifier() else name
        title = table.roles.get("title", "")
        guessed = title if role_of(title) != "title" else ""
        decks.append(_Deck(name, sheet, guessed, has_owners and "owner" in table.roles))
    return decks


def _owners(tables: Sequence[Table], report: Report) -> list[str]:
    """`Ann, Bo` is two people and `Smith, John` is one. With no cast yet, only the other cells can tell which."""
    texts: dict[str, Position] = {}
    for table in tables:
        for row in table.rows if (column := table.roles.get("owner")) else ():
            cell = row.cells[column or ""]
            for text in re.split("[;\n]", cell) if isinstance(cell, str) else entries(cell):
                texts.setdefault(text.strip(" ,"), row.at(column))
    known = {"gm", *(folded(text) for text in texts if "," not in text)}
    names: dict[str, str] = {}
    guesses: dict[str, list[str]] = {"one person": [], "several people": []}
    # The shortest first, so that `Smith, John` is known by the time of `Smith, John, Ann`.
    for text in sorted(texts, key=lambda text: text.count(",")):
        parts = split_names(text, lambda name: folded(name) in known)
        if not known.issuperset(map(folded, parts)):
            if is_one := _is_one_name(text, parts, known):
                parts = [text]
            guesses["one person" if is_one else "several people"].append(text)
            known.update(map(folded, parts))
    for text in texts:
        for name in split_names(text, lambda name: folded(name) in known):
            names.setdefault(folded(name), name)
    for reading, (first, *more) in ((reading, found) for reading, found in guesses.items() if found):
        message = f'the owner "{excerpt(first)}" is taken for {reading}' + f", and so are {len(more)} more" * bool(more)
        report.note(message, texts[first], "if that is wrong, mend the names in cast.yaml")
    return [name for key, name in names.items() if key != "gm"]


def _is_one_name(text: str, parts: Sequence[str], known: set[str]) -> bool:
    pieces = entries(text)
    if _SUFFIX.fullmatch(pieces[-1]):
        return len(pieces) <= 3
    return len(pieces) == 2 and known.isdisjoint(map(folded, parts))


def _shown_in(page: str, data: bytes) -> Iterator[tuple[str, Position]]:
    from pnp.markdown.parser import pictures_in
    from pnp.render.addresses import WEB_ADDRESS, beside

    for address, line in pictures_in(data.decode(errors="replace")).items():
        if not WEB_ADDRESS.match(address):
            yield beside(page, address), Position(page, line)


def _pictures(tables: Sequence[Table]) -> Iterator[tuple[str, Position]]:
    seen = set()
    for table in tables:
        columns = (table.roles.get("art"), table.roles.get("back"), *(column for _, column in picture_columns(table)))
        for row in table.rows:
            for column in filter(None, columns):
                if is_picture(name := plain(row.cells[column])) and "://" not in name and name not in seen:
                    seen.add(name)
                    yield name, row.at(column)


def _contents(path: Path) -> bytes | None:
    with suppress(OSError):
        return path.read_bytes()
    return None


def _write(folder: Path, files: Mapping[str, bytes], report: Report) -> list[Path]:
    # A file that is there already with the same bytes, as a spreadsheet wrapped where it lies, is not in the way.
    wanted = {folder / name: data for name, data in sorted(files.items()) if _contents(folder / name) != data}
    for path in wanted:
        parents = (folder / each for each in path.relative_to(folder).parents)
        blocked = next((each for each in parents if os.path.lexists(each) and not os.path.isdir(each)), path)
        if os.path.lexists(blocked):
            report.error(f'"{blocked}" is there already', hint="move it, or name another folder; nothing was written")
    report.raise_if_failed()
    for path, data in wanted.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(data)
        except OSError as failure:
            raise error(
                f'cannot write "{path}": {failure.strerror}', hint="name a folder that you may write to"
            ) from None
    return list(wanted)
