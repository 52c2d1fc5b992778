"""Markdown on a sheet: a short reminder, or a row's whole story."""

from itertools import groupby
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup

from pnp.markdown.chapters import Chapter, completed
from pnp.markdown.convert import Article, origin_of, to_html
from pnp.markdown.elements import HEADINGS, add_class, has_class
from pnp.markdown.parser import has_block
from pnp.problems import Position
from pnp.products.sheets.model import Block, Value
from pnp.products.sheets.section import SheetSection
from pnp.products.sheets.values import Reader
from pnp.render.addresses import beside
from pnp.render.art import marked
from pnp.render.helpers.basics import art_url
from pnp.render.marks import marks_in, value_of
from pnp.tables.model import Prose

# In mm, and in letters: a story that has this much of both is set in two columns.
_WIDE, _LONG = 150, 700


def markdown_value(reader: Reader, markdown: str, place: Position, top: int | None = None) -> Value:
    """`top` is the level that its highest headings take."""
    article = _article(reader, markdown, place, top)
    return Value("", article.html, len(article.chapter.markdown))


def _article(reader: Reader, markdown: str, place: Position, top: int | None) -> Article:
    context, game = reader.context, reader.context.game
    chapter = completed(reader.edition, context, markdown, place)

    def picture(chapter: Chapter, address: str, place: Position) -> str:
        file = chapter.pictures.get(address) or beside(chapter.file, address)
        return address if address in context.figures else marked(art_url(context, file, None, place), game.folder, file)

    (article,) = to_html(
        [chapter], context, link=lambda here, there, anchor: f"#{anchor}", picture=picture, one_document=bool(top)
    )
    for mark in marks_in(article.root, "figure"):
        _place(mark)
    if not top:
        for element in article.root.iter():
            # Two reminders may have a heading of the same name.
            element.attrib.pop("id", None)
    else:
        for element in article.root.iter("img"):
            sides = [(side, element.attrib.pop(side)) for side in ("width", "height") if side in element.attrib]
            element.set("style", ";".join(f"{side}:{size}{'px' * size[-1].isdigit()}" for side, size in sides))
        _rank(article.root, top)
        for element in (each for each in article.root.iter() if "data-field" in each.attrib):
            origin = origin_of(element.attrib["data-field"], [chapter.places])
            element.set("data-field", reader.source(origin or place))
    return article


def _place(mark: Element) -> None:
    """Art stands beside the text if it asks to. A sheet has no head or foot for it, so any other stays in the text."""
    side, width = value_of(mark, "place"), value_of(mark, "width")
    if (figure := mark.find("figure")) is None:
        return
    if side in ("left", "right"):
        margin = f"margin:1mm 0 2mm;margin-{'left' if side == 'right' else 'right'}:4mm"
        figure.set("style", f"float:{side};clear:both;width:{width or '42%'};max-width:62%;{margin}")
        # An inline block is one line, which no column's end can cut.
        whole = Element("div", style="display:inline-block;width:100%;vertical-align:top")
        whole.extend(figure)
        figure[:] = [whole]
        mark.set("style", "break-inside:avoid;break-after:avoid")
    elif width:
        figure.set("style", f"width:{width};max-width:100%;margin-left:auto;margin-right:auto")
    elif side == "wide":
        add_class(mark, "wide")


def story(section: SheetSection, cell: Prose) -> Block:
    article = _article(section.reader, cell.markdown, cell.position, top=2)
    value = Value("", article.html, len(article.chapter.markdown))
    across = section.spec.across or (2 if section.width > _WIDE and value.length > _LONG else 1)
    parts = _between_breaks(article)
    is_long = value.length > _LONG or len(parts) > 1
    return Block("story", section.width, value=value, across=across, long=is_long, parts=parts)


def _between_breaks(article: Article) -> tuple[Markup, ...]:
    """WeasyPrint ignores a page break inside columns, so each part has columns of its own."""
    parts = []
    for is_break, blocks in groupby(article.root, lambda block: has_class(block, "page-break")):
        if not is_break:
            parts.append(Markup("".join(tostring(block, "unicode", method="html") for block in blocks)))
    return tuple(parts)


def note_markdown(reader: Reader, column: str | None) -> None:
    """A heading in a cell is hardly meant to print as `##`."""
    if column and isinstance(cell := reader.row.cells.get(column), str) and has_block(cell, "heading", "#", "=", "--"):
        message = f'the headings in the column "{column}" print as typed, since it is not Markdown'
        place = reader.edition.whole.at("tables", reader.table_name)
        reader.context.report.note(message, place, f"add `markdown: [{column}]` to the table")


def _rank(root: Element, top: int) -> None:
    headings = [element for element in root.iter() if element.tag in HEADINGS]
    levels = sorted({element.tag for element in headings})
    for element in headings:
        element.tag = f"h{min(top + levels.index(element.tag), 6)}"
