"""Keywords that a card has in the original, but that its translation words otherwise and so prints no reminder of."""

from dataclasses import replace

from pnp.game.keywords import keywords_of
from pnp.game.model import Game
from pnp.game.products import product_rows
from pnp.problems import Report
from pnp.products.pieces.unprinted import unprinted
from pnp.render import cell_text
from pnp.render.keywords import Keywords
from pnp.tables.model import Row, in_original
from pnp.tables.values import excerpt


def note_lost_keywords(game: Game, name: str, report: Report) -> None:
    listed = game.spec.keywords or ""
    if game.spec.language == game.written_in or listed not in game.tables:
        return
    words, table = game.tables[listed], product_rows(game, name, Report())
    column = table.roles.get("text")
    if column is None or column in map(table.column, unprinted(game, name)):
        return
    source = replace(game, tables={**game.tables, listed: replace(words, rows=tuple(map(in_original, words.rows)))})
    pairs = zip(keywords_of(source, public=True), keywords_of(game, public=True), strict=False)
    translations = {old.name: new for old, new in pairs if new.reminder}
    before, after = Keywords(source), Keywords(game)

    def used(keywords: Keywords, row: Row) -> set[str]:
        found: set[str] = set()
        keywords.marked(cell_text.to_html(table.text(row, "text")), found)
        return found

    lost = [
        (row, translations[each])
        for row in table.rows
        for each in sorted(used(before, in_original(row)) & translations.keys())
        if translations[each].name not in used(after, row)
    ]
    for keyword in dict.fromkeys(keyword for _, keyword in lost):
        first, *more = (row for row, each in lost if each == keyword)
        others = f" and {len(more)} more" * bool(more)
        report.note(
            f'in this edition the text of "{excerpt(table.text(first, "title"))}"{others} lacks the keyword '
            f'"{keyword.word}", so its reminder is not printed',
            first.at(column),
            "use that very word in the translation, or type the reminder there",
        )
