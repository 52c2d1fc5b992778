"""The secrets of live Markdown that no cell shows: passages for some readers alone, pictures and included files."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pnp.game.model import GM, Game, player
from pnp.game.view import Guarded, audience_of, sealed_products
from pnp.markdown.chapters import render_chapters
from pnp.markdown.parser import pictures_in
from pnp.markdown.words import words_in
from pnp.problems import Position
from pnp.products.kind import kind_of
from pnp.products.players import players
from pnp.products.typed_text import included_by, is_page, is_personal, text_of, typed_texts, with_included
from pnp.render.cell_text import to_plain
from pnp.render.edition import Edition
from pnp.render.helpers.context import Passage, Passages
from pnp.render.helpers.readers import cast_name
from pnp.render.keeping import kept
from pnp.render.stories import has_passages
from pnp.secrets.handed import in_files, picture_file
from pnp.secrets.model import Secret
from pnp.tables.model import Prose
from pnp.words import listed


def passages_of(edition: Edition) -> list[Passage]:
    """Every one, found by working out the GM's copy of whatever has any."""
    context = edition.context(GM)
    # A table's cells are worked out for a reader when the table is asked for.
    list(context.game.tables.values())
    found = dict(context.passages)
    for name, product in edition.whole.spec.products.items():
        if (product.printed or audience_of(edition.whole, name) == GM) and is_personal(edition, name):
            found |= _passages_in(edition, name)
    return [found[key] for key in sorted(found, key=lambda key: (key[0].file, key[0].line or 0, *key[1:]))]


@kept
def _passages_in(edition: Edition, name: str) -> Passages:
    product = edition.whole.spec.products[name]
    if product.pages:
        for key in product.page_keys:
            render_chapters(edition, name, GM, key)
    elif product.printed:
        kind_of(edition.whole, name).work_out_passages(edition, name)
    return dict(edition.context(GM).passages)


def check_delivery(edition: Edition, included: Iterable[str]) -> None:
    """The GM's copy says who gets each passage, which is untrue of one in a page that no packet has."""
    if not (passages := [each for each in passages_of(edition) if each.readers]):
        return
    game = edition.whole
    _check_sealed(edition)
    handed = [text for name in included for text in typed_texts(game, name) if has_passages(text)]
    for passage in passages:
        place = passage.text.places[0]
        if is_page(place.file) and not any(text in text_of(game, place.file) for text in handed):
            message = f"this passage is for {listed(passage.names)}, but no player's packet has this page"
            edition.report.warning(message, place, "list its product under `include` in packets")


def _check_sealed(edition: Edition) -> None:
    """Sealed pieces are printed for the GM, who cannot tell one copy from another."""
    game, cast = edition.whole, [each.name for each in players(edition)]
    for guarded in (Guarded(game, name) for name in game.tables if sealed_products(game, name)):
        for row, owners in zip(guarded.whole.rows, guarded.owners, strict=True):
            holders = owners if guarded.spec.owner or guarded.spec.secret else cast
            for cell in row.cells.values() if id(row) in guarded.sealed else ():
                if isinstance(cell, Prose) and (
                    missed := [who for who in holders if edition.cell_for(cell, player(who)) != cell]
                ):
                    message = f"every copy of a sealed piece is the same, so it lacks the passage for {listed(missed)}"
                    hint = f"move the passage to a row of its own, with {', '.join(missed)} as its owner"
                    if not guarded.spec.owner:
                        hint += f", in a sealed table that has `owner: {cast_name(game)}`"
                    edition.report.warning(message, _first_passage(edition, cell, missed), hint)


def _first_passage(edition: Edition, cell: Prose, readers: list[str]) -> Position:
    start = cell.position
    lines = range(start.line or 0, (start.line or 0) + cell.source.count("\n") + 1)
    places = (each.text.places[0] for each in passages_of(edition) if each.readers.intersection(readers))
    return next((at for at in places if not at.sheet and at.file == start.file and at.line in lines), start)


def in_passages(edition: Edition) -> Iterator[Secret]:
    for passage in passages_of(edition):
        readers, place = frozenset(map(player, passage.readers)), passage.text.places[0]
        secret = Secret(to_plain(words_in(passage.text)), readers, listed(passage.names), "only_for", place)
        yield secret
        yield from _pictures_of(edition.whole, passage.text, secret)


def _pictures_of(game: Game, markdown: str, like: Secret) -> Iterator[Secret]:
    return (replace(like, text=picture_file(game, like.position.file, address)) for address in pictures_in(markdown))


def beyond_words(edition: Edition, cell: Prose, like: Secret) -> Iterator[Secret]:
    """What a cell shows besides its own words. An included file may well be meant for others too."""
    game = edition.whole
    yield from _pictures_of(game, cell.markdown, like)
    files = with_included(game, included_by(game, cell.position.file, cell.source))
    yield from in_files(game, files, replace(like, declared=False))
