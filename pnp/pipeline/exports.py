"""Noticing that an earlier export no longer shows the game as it is."""

from collections.abc import Sequence
from dataclasses import replace

from pnp.files import digest
from pnp.game.model import PUBLIC
from pnp.game.tables import owners_of
from pnp.game.theme import load_theme
from pnp.game.view import audience_of
from pnp.handouts.export.parts import TABLE
from pnp.handouts.export.rulebooks import read_rulebook, rulebook_names
from pnp.pipeline.manifest import BuiltFile
from pnp.problems import Problem, Report
from pnp.products.kind import kind_of
from pnp.render.edition import Edition
from pnp.render.options import Options
from pnp.render.templating import Templates
from pnp.tables.model import Row


def with_decks(edition: Edition, files: Sequence[BuiltFile]) -> tuple[BuiltFile, ...]:
    """Each exported file, marked with the state of the deck that it shows."""
    return tuple(replace(file, deck=_state(edition, file)) if file.kind == "export" else file for file in files)


def is_stale(edition: Edition, file: BuiltFile) -> bool:
    return file.kind == "export" and file.deck != _state(edition, file)


def outdated(edition: Edition, kept: Sequence[BuiltFile]) -> tuple[Problem, ...]:
    """Notes, not warnings: the game is sound, and `--strict` must not fail for an export that is merely old."""
    report, old = Report(), dict[str, list[str]]()
    for product in dict.fromkeys(file.product for file in kept if is_stale(edition, file)):
        name, _, format = product.partition(":")
        if name == TABLE or name in edition.whole.spec.products:
            old.setdefault(format, []).append(name)
        else:
            report.note(f"the {format} export of {name} is of a deck that the game no longer has", hint="delete it")
    for format, names in old.items():
        report.note(
            f"the {format} export of {', '.join(names)} is out of date", hint=f"run `pnp export {format}` again"
        )
    return report.problems


def _state(edition: Edition, file: BuiltFile) -> str:
    return _state_of(edition, file.product.partition(":")[0])


def _state_of(edition: Edition, name: str) -> str:
    """A digest of every face, count and owner, whatever this run's size, layout and ink."""

    def read() -> str:
        plain = edition.once("plain edition", lambda: _plain(edition))
        game = plain.whole
        if name == TABLE:
            public = [each for each in game.spec.products if audience_of(game, each) == PUBLIC]
            return digest(repr([state for each in public if (state := _state_of(edition, each)) != "gone"]).encode())[
                :16
            ]
        if name in rulebook_names(plain):
            book, _ = read_rulebook(plain, name)
            return book.job.key[:16] if book else "unread"
        if name not in game.spec.products or not kind_of(game, name).cut_out:
            return "gone"
        with plain.report.catching():
            if deck := kind_of(game, name).deck(plain, name, audience_of(game, name), backs=True):
                pieces = [
                    (p.front.key, p.back and p.back.key, p.copies, _owners(plain, name, p.row)) for p in deck.pieces
                ]
                return digest(repr(sorted(pieces, key=repr)).encode("utf-8", "replace"))[:16]
        return "unread"

    return edition.once(("deck state", name), read)


def _owners(edition: Edition, name: str, row: Row) -> tuple[str, ...]:
    game = edition.whole
    each = game.spec.products[name].each
    return owners_of(game.tables, game.spec.tables, each, row) if each else ()


def _plain(edition: Edition) -> Edition:
    """The same run with no other options, and a report of its own: its problems were told, or not asked for."""
    game, report = edition.whole, Report()
    game = replace(game, theme=load_theme(game.spec.theme, game.document, report))
    templates = Templates(game.folder, report, edition.templates.additions, game.policy.own_files)
    return Edition(game, Options(run=edition.options.run), report, templates, text=edition.text)
