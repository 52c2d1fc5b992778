"""A release: what each reader was handed, as a file in the game's folder. docs/playtest.md gives its format."""

import re
from typing import Any

from pydantic import Field, NonNegativeInt, PositiveInt, ValidationError

from pnp.files import Folder
from pnp.game.roster import Roster, same_run
from pnp.game.schema.base import Section
from pnp.game.sources import run_in_path
from pnp.problems import PnpError, Position, Problem, Report, error, suggest
from pnp.tables.text import decode
from pnp.tables.yaml_document import parse_yaml

FORMAT = 1
FOLDER = "releases"
_NAME = re.compile(r"\w(?:[\w. -]{0,58}\w)?")
_HEADER = "# Written by `pnp release`: who was handed what. It holds the game's secrets. Do not edit it.\n"
_RESTORE = "restore it from a backup or from git, or make a new release"


class RecordedPiece(Section):
    """A piece. Each player holds `everyone` copies besides those in `players`."""

    product: str
    title: str
    stamp: str
    players: dict[str, PositiveInt] = Field(default_factory=dict)
    everyone: NonNegativeInt = 0
    gm: NonNegativeInt = 0
    fields: dict[str, str] = Field(default_factory=dict)
    digest: str = Field(pattern=r"^[0-9a-f]{16}$")

    @property
    def key(self) -> tuple[str, str]:
        return self.product, self.digest

    @property
    def id(self) -> str:
        return self.stamp.rpartition("·")[0]


class Release(Section):
    """`count` is the number of pieces, by which a file that was cut short is known.

    `drawn` has a `Handout.drawn` by the digest of its piece, and `forms` a `ProductKind.form` by its product.
    """

    format: int
    release: str
    game: str
    version: str = ""
    run: str = ""
    players: tuple[str, ...] = ()
    params: dict[str, str] = Field(default_factory=dict)
    odds: dict[str, dict[str, str]] = Field(default_factory=dict)
    count: NonNegativeInt
    pieces: tuple[RecordedPiece, ...]
    drawn: dict[str, str] = Field(default_factory=dict)
    forms: dict[str, dict[str, str]] = Field(default_factory=dict)


def file_of(name: str, run: str | None = None, language: str | None = None) -> str:
    if not _NAME.fullmatch(name):
        raise error(
            f'"{name}" cannot be the name of a release', hint="use letters, digits, dots and dashes, as in v0.3"
        )
    edition = (f"@{run_in_path(run).casefold()}" if run else "") + (f"+{language}" if language else "")
    return f"{FOLDER}/{name}{edition}.yaml"


def as_text(release: Release) -> str:
    import yaml

    data: dict[str, Any] = release.model_dump(mode="json", exclude_defaults=True)
    return _HEADER + yaml.safe_dump(data, allow_unicode=True, sort_keys=False, width=120)


def release_of_run(folder: Folder, name: str, roster: Roster, language: str | None = None) -> Release:
    """A release that was recorded with no --run is of the run that was then the first."""
    run, usual = roster.run, file_of(name, None, language)
    if folder.has(own := file_of(name, run, language)) and run:
        return read_release(folder, own)
    if folder.has(usual):
        release = read_release(folder, usual)
        if not run or same_run(release.run or roster.runs[0], run):
            return release
    files = (path[len(FOLDER) + 1 : -len(".yaml")].partition("+") for path in folder.glob(f"{FOLDER}/*.yaml"))
    stems = [stem.partition("@") for stem, _, tag in files if tag == (language or "")]
    names = [
        stem for stem, _, of in stems if stem != name and (same_run(of, run) if of else run in ("", *roster.runs[:1]))
    ]
    hint = suggest(name, names) if names else "record one with `pnp release` when you hand the packets out"
    of_edition = f' of the run "{run}"' * bool(run) + f' in "{language}"' * bool(language)
    raise error(f'there is no release "{name}"{of_edition}', hint=hint)


def read_release(folder: Folder, file: str) -> Release:
    found = Report()
    try:
        document = parse_yaml(decode(folder.read(file), file, found), file, found)
        found.raise_if_failed()
    except PnpError as failure:
        raise PnpError(_damaged(each.message, each.position) for each in failure.problems[:1]) from None
    stated = document.data.get("format") if isinstance(document.data, dict) else None
    if not isinstance(stated, str) or not re.fullmatch(r"[1-9][0-9]{0,8}", stated):
        raise PnpError([_damaged("it does not state its format", Position(file, 1))])
    if int(stated) > FORMAT:
        message = f"this release is in format {stated}, and this pnp reads formats up to {FORMAT}"
        raise error(message, document.position("format"), "upgrade pnp")
    try:
        release = Release.model_validate(document.data)
    except ValidationError as failure:
        fault = failure.errors()[0]
        raise PnpError(
            [_damaged(f"{fault['loc'][-1]}: {fault['msg'].lower()}", document.position(*fault["loc"]))]
        ) from None
    if release.count != len(release.pieces):
        message = f"it lists {len(release.pieces)} of its {release.count} pieces"
        raise PnpError([_damaged(message, document.position("count"))])
    known = set(release.players)
    for number, entry in enumerate(release.pieces):
        if stranger := next((name for name in entry.players if name not in known), None):
            raise PnpError([_damaged(f'"{stranger}" is not among its players', document.position("pieces", number))])
    return release


def _damaged(reason: str, position: Position) -> Problem:
    return Problem("error", f"this release record is damaged: {reason}", position, _RESTORE)
