"""Reading a build's files back, and reporting each secret once, at the place where it was repeated."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from pnp.game.languages import page_file
from pnp.game.model import GM, PUBLIC, Game
from pnp.game.translation.pages import translated_page
from pnp.game.view import audience_of, the_host
from pnp.markdown.chapters import render_chapters
from pnp.problems import Position, Problem, Report
from pnp.products.plan import GameTask, Output
from pnp.products.typed_text import is_page, page_files, text_of
from pnp.render.edition import Edition
from pnp.render.roster import seats
from pnp.secrets.backs import check_backs
from pnp.secrets.inventory import with_editions
from pnp.secrets.misspelt import check_spelling
from pnp.secrets.model import Leak, Secret, Secrets
from pnp.secrets.phrases import BLOCK, Phrases, key_of
from pnp.secrets.search import Search, picture_leaks
from pnp.secrets.shaping import check_shaping
from pnp.tasks import Node, Results, Task

_SOURCES = (".md", ".markdown", ".html", ".css", ".svg", ".yaml", ".yml", ".csv", ".tsv", ".json")
_SEARCHES: dict[str, Search] = {}


@dataclass(frozen=True)
class GatherSecrets(GameTask[Secrets]):
    stage = "looking for secrets"

    language: str = ""
    # Editions that are not being built. Their secrets count too.
    unbuilt: tuple[str, ...] = ()

    def run(self, edition: Edition, results: Results) -> Secrets:
        return with_editions(edition.in_language(self.language), self.unbuilt)


@dataclass(frozen=True)
class _Known(Task[Secrets]):
    """Keyed by the secrets themselves, so that an edit to anything else leaves earlier scans standing."""

    cost = 0

    secrets: Secrets

    def run(self, results: Results, report: Report) -> Secrets:
        return self.secrets


@dataclass(frozen=True)
class ScanFiles(Task[Sequence[Leak]]):
    """`files` are each a path and its data."""

    stage = "looking for secrets"

    known: _Known
    audience: str
    files: Sequence[tuple[str, bytes]]

    def run(self, results: Results, report: Report) -> Sequence[Leak]:
        # One search serves all of a build's scans in a process, since the site and the kit hold copies of other files.
        if (search := _SEARCHES.get(self.known.key)) is None:
            _SEARCHES.clear()
            search = _SEARCHES[self.known.key] = Search(results[self.known])
        return [leak for path, data in self.files for leak in search.leaks(path, self.audience, data)]


def scan(
    edition: Edition,
    outputs: Sequence[Output],
    get: Callable[[Sequence[Node[object]]], Results],
    known: Iterable[tuple[str, str]] = (),
) -> None:
    """Report whatever gives a secret away. `known` are texts that an audience has a right to besides its own."""
    known = list(known)
    check_shaping(edition.whole, edition.report)
    check_spelling(edition.whole, edition.report)
    if any(output.cards for output in outputs):
        check_backs(edition)
    # A page that is not translated, or a player's own packet, may give a secret away in another language.
    others = {edition.whole.written_in, *(seat.language for seat in seats(edition))} - {"", edition.whole.spec.language}
    unbuilt = tuple(tag for tag in edition.whole.spec.languages if tag not in others)
    _scan_for(GatherSecrets("", unbuilt), edition, outputs, get, known)
    for language in sorted(others):
        _scan_for(GatherSecrets(language), edition.in_language(language), outputs, get, known)


def _scan_for(
    gathering: GatherSecrets,
    edition: Edition,
    outputs: Sequence[Output],
    get: Callable[[Sequence[Node[object]]], Results],
    known: Iterable[tuple[str, str]],
) -> None:
    gathered = get([gathering]).outcome(gathering)
    edition.report.extend(gathered.problems)
    if gathered.value is None:
        return
    # Credits name the icons that a file shows.
    known = sorted({*known, *((icon, output.audience) for output in outputs for icon in output.icons)})
    readers = gathered.value.audiences
    secrets = gathered.value.telling((text, [readers.get(audience, audience)]) for text, audience in known)
    groups: dict[tuple[str, str], list[tuple[str, bytes]]] = {}
    for output in (each for each in outputs if each.audience != GM or secrets.addresses):
        groups.setdefault((output.product, output.audience), []).append((output.path, output.data))
    names = BLOCK.join(name for output in outputs for name in _names_in(output))
    groups["manifest", PUBLIC] = [("manifest.json", names.encode())]
    shared = _Known(secrets)
    scans = [ScanFiles(shared, audience, files) for (_, audience), files in groups.items()]
    results = get(scans)
    edition.report.extend(problem for each in scans for problem in results.outcome(each).problems)
    leaks = [leak for each in scans for leak in results.outcome(each).value or ()]
    edition.report.extend(merged(edition.whole, [*leaks, *_drawings(edition, outputs, secrets)]))


def _names_in(output: Output) -> list[str]:
    """What the manifest says of a file, in parts. Its folders, its paper and its type say nothing of its reader."""
    *folders, file = output.path.split("/")
    stem = posixpath.splitext(file)[0].removesuffix(f"-{output.paper}")
    return [*folders, stem, output.audience.removeprefix("player:")]


def merged(game: Game, leaks: Iterable[Leak]) -> Iterator[Problem]:
    """One problem for each cell, picture or restricted page, however many files hold it."""
    leaks = list(leaks)
    found = {(each.secret.text, each.secret.position, each.path) for each in leaks if each.kind == "phrase"}
    groups: dict[tuple[Secret | str, str], list[Leak]] = {}
    for leak in leaks:
        secret = leak.secret
        if leak.kind != "short" or (secret.text, secret.position, leak.path) not in found:
            on_page = leak.kind == "phrase" and not secret.column
            groups.setdefault((secret.position.file if on_page else secret, leak.severity), []).append(leak)
    for first, *others in groups.values():
        files = {each.path for each in others if each.secret == first.secret} - {first.path}
        passages = {each.secret for each in others} - {first.secret}
        yield replace(first, host=the_host(game)).problem(len(files), len(passages), _typed_at(game, first))


def _drawings(edition: Edition, outputs: Sequence[Output], secrets: Secrets) -> Iterator[Leak]:
    """An SVG becomes part of a PDF's page, so it is looked for among the pictures that the pages name."""
    game = edition.whole
    drawings = {key for key, cell in secrets.pictures.items() if cell.text.lower().endswith(".svg")}
    for name in (
        name for name, product in game.spec.products.items() if drawings and product.pages and product.printed
    ):
        packed = [each for each in outputs if each.kind == "packet" and each.audience != GM]
        holders = [each for each in outputs if each.product == name] or packed
        if holders and audience_of(game, name) == PUBLIC:
            keys = game.spec.products[name].page_keys
            chapters = [chapter for key in keys for chapter in render_chapters(edition, name, PUBLIC, key)]
            files = [file for chapter in chapters for file in chapter.pictures.values()]
            files += game.spec.products[name].pictures()
            reader = secrets.audiences.get(holders[0].audience, holders[0].audience)
            for key in sorted(drawings & {game.folder.seen.get(("read", file), "") for file in files}):
                yield from (replace(leak, path=holders[0].path) for leak in picture_leaks(secrets, [key], reader))


def _typed_at(game: Game, leak: Leak) -> Position | None:
    """Where the designer repeated it: in a page or a template first, and else in any other file."""
    folder, secret = game.folder, leak.secret
    # Sorted, since the order of reading depends on what was in the cache.
    read = sorted(name for question, name in folder.seen if question == "read")
    own = folder.seen.get(("read", secret.text))
    names = [secret.text, *(name for name in read if own and folder.seen["read", name] == own)]
    phrases = Phrases([leak.key or key_of(leak.quote)] if leak.quote else [])
    pages: dict[str, set[str]] = {}
    for product in game.spec.products:
        for file in page_files(game, product):
            for each in (file, *(page_file(file, tag) for tag in game.spec.languages)):
                pages.setdefault(each, set()).add(audience_of(game, product))
    for suffix in _SOURCES:
        for file in (name for name in read if name.lower().endswith(suffix)):
            # A page is read in its translation.
            shown = translated_page(game, file) if is_page(file) else file
            if secret.position.file in (file, shown):
                continue
            text = text_of(game, file)
            starts = [at for name in names if (at := text.find(name.rpartition("/")[2])) >= 0 and not leak.quote]
            line = text.count("\n", 0, min(starts)) + 1 if starts else phrases.line_in(text)
            if line and pages.get(file) != {GM}:
                return Position(shown, line)
    return None
