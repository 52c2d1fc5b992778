"""A row as a paper from the game's world, such as a letter or a page of a ledger."""

from collections.abc import Mapping
from dataclasses import dataclass

from markupsafe import Markup

from pnp.game.theme import checked_icon
from pnp.markdown.parser import has_block
from pnp.problems import error
from pnp.products.sheets.story import markdown_value
from pnp.products.sheets.values import Reader
from pnp.render import cell_text
from pnp.render.art import marked
from pnp.render.helpers.basics import art_url
from pnp.tables.model import Prose, plain

_CREST = (60.0, 28.0)


@dataclass(frozen=True)
class Paper:
    """A row's title is the designer's name for it, and is not on the paper. `sources` has each part's `data-field`."""

    kind: str
    heading: Markup
    place: Markup
    date: Markup
    to: Markup
    signed: Markup
    text: Markup
    picture: str
    emblem: str
    sources: Mapping[str, str]


def paper_of(reader: Reader, kind: str) -> Paper:
    table, row, context = reader.table, reader.row, reader.context

    sources = {}

    def part(*headers: str) -> Markup:
        column = table.first_of(headers)
        sources[headers[0]] = reader.source(row.at(column))
        return cell_text.to_html(plain(row.cells[column]), context.report, row.at(column)) if column else Markup()

    if (column := table.roles.get("text")) is None:
        raise error(
            f'the rows of "{reader.table_name}" have no text', hint="add a column Text, or write them in Markdown"
        )
    if isinstance(cell := row.cells[column], Prose):
        text = markdown_value(reader, cell.markdown, cell.position, top=2).html
    else:
        if has_block(plain(cell), "table", "|"):
            message = "this text has a table, but its column is not Markdown, so the table prints as typed"
            hint = f'add `markdown: [{column}]` to the table "{reader.table_name}" in game.yaml'
            context.report.warning(message, row.at(column), hint)
        lines = filter(str.strip, plain(cell).split("\n"))
        text = Markup("").join(Markup("<p>{}</p>").format(cell_text.to_html(line)) for line in lines)
    art, at = table.text(row, "art"), row.at(table.roles.get("art"))
    sources |= {"text": reader.source(row.at(column)), "picture": reader.source(at)}
    return Paper(
        kind, part("heading", "letterhead"), part("place"), part("date"), part("to"), part("signed", "from"), text,
        picture=marked(art_url(context, art, _CREST, at), context.game.folder, art) if art else "",
        emblem=checked_icon(table.text(row, "icon"), row.at(table.roles.get("icon")), context.report),
        sources=sources,
    )  # fmt: skip
