"""Markdown pages as a PDF: a rule sheet, a book, a booklet or a zine."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pnp.game.model import GM, PUBLIC
from pnp.markdown.chapters import Chapter
from pnp.markdown.convert import Article, origin_of, to_html
from pnp.markdown.elements import HEADINGS
from pnp.markdown.outline import contents_of, sink_anchors, take_titles
from pnp.press.art import icons
from pnp.press.jobs import DocumentJob
from pnp.press.writing import is_rtl_language
from pnp.problems import PnpError, Position
from pnp.products.names import placed, slug
from pnp.products.pages import book, flow
from pnp.products.pages.finishing import FinishPages
from pnp.products.pages.inserts import Inserts
from pnp.products.pages.references import anchor_entries, index_of, number_references
from pnp.products.pages.schema import Spec
from pnp.products.pages.shape import Page, mark_wide, page_for, size_pictures
from pnp.products.pages.trimming import Trimming
from pnp.products.plan import About, Check, Output, Plan
from pnp.products.stamps import document_stamp
from pnp.render.addresses import WEB_ADDRESS
from pnp.render.art import marked
from pnp.render.edition import Edition
from pnp.render.helpers.basics import art_url
from pnp.render.helpers.context import Context
from pnp.render.roster import name_list, playtesters
from pnp.tasks import Results


def plan(edition: Edition, name: str, audience: str, paper: str) -> Plan:
    game, context = edition.whole, edition.context(audience)
    product, place = game.product(name, Spec), game.at("products", name)
    before, chapters = book.front_and_chapters(edition, name, audience)
    if not chapters:
        return Plan()
    if not any(chapter.markdown.strip() for chapter in chapters) and not edition.report.failed:
        edition.report.error("there is no text to print", Position(chapters[0].file), "write some, or leave it out")
    everything = to_html(
        [*before, *chapters],
        context,
        link=lambda here, there, anchor: f"#{anchor}",
        picture=partial(_picture, context),
        one_document=True,
    )
    front, articles = everything[: len(before)], everything[len(before) :]
    opening = next((block.get("data-field", "") for block in articles[0].root if block.tag in HEADINGS), "")
    heading = articles[0].headings[0].text if articles[0].headings else ""
    number_references(everything, edition.report)
    entries = anchor_entries(everything)
    titles = take_titles(edition, name, articles, product.band is not False)
    titles = book.book_titles(edition, name, titles) if product.is_book else titles
    for article in front:
        sink_anchors(article)
    articles += [index_of(entries, titles.language, edition.report)] if entries else []
    page = page_for(edition, name, paper, articles)
    inserts = _arranged(edition, product, page, front, articles)
    variables: dict[str, Any] = {
        "page": page,
        "titles": titles,
        "chapters": [{"title": each.chapter.title, "html": each.html} for each in articles],
        "contents": contents_of(articles) if page.contents else [],
        "cover_art": "" if product.is_book else _cover_art(edition, context, name, page),
        "stamp": "" if product.is_book else document_stamp(edition, name, audience),
        "playtesters": (thanked := playtesters(edition) if audience != GM else ()),
        "thanked": name_list(thanked),
        "secret": audience != PUBLIC and product.audience == "gm",
    }
    if product.is_book:
        variables |= {
            "front": list(map(book.front_page, front)),
            "icon_authors": book.icon_authors(edition, everything),
        }
    template = (product.template or ("pages-book" if product.is_book else "pages")).removesuffix(".html")
    html = edition.templates.render(f"{template}.html", context, variables, place) + inserts.html
    figures = {path: svg for each in everything for path, svg in each.chapter.figures.items()}
    sheets = ["pages", *["pages-book"] * product.is_book, *["pages-parts"] * inserts.used]
    style = edition.style(name, *sheets, page=page, from_right=is_rtl_language(titles.language))
    job = DocumentJob(
        replace(style, language=titles.language),
        html,
        tuple(sorted(figures.items())),
        page.fit,
        tagged=not page.folded,
        if_longer=(*book.wider_gutters(product, page), *flow.if_too_long(page)),
    )
    job = edition.following((name, audience, paper), job)
    limit = game.at("products", name, "fit" if product.fit else "layout")
    path, shown = placed(edition.file_name(slug(name), paper), audience), frozenset(icons.found_in(html))
    about = About(titles.whole, titles.author or titles.title, titles.language)
    file = Output(path, b"", name, product.kind, audience, paper, icons=shown)
    check = CheckPages(job, [each.chapter.places for each in everything], heading, opening, place, limit)
    if not product.is_book:
        return Plan([check], [FinishPages(job, product.layout, about, file)])

    from pnp.products.pages.cover import draw_cover
    from pnp.products.pages.paperback import PlanPaperback

    cover = draw_cover(edition, name, audience, page, titles) if product.cover is not False else None
    trimming = Trimming(cover.job if cover else None, is_rtl_language(titles.language))
    return Plan(
        [check, cover] if cover else [check],
        [FinishPages(job, product.layout, about, file, trimming)],
        # Only a build of the product itself follows this up, so packets, the kit and the site go without.
        [PlanPaperback(job, page, titles, about, file)] if product.printer and paper == edition.papers[0] else [],
    )


def _arranged(edition: Edition, product: Spec, page: Page, front: list[Article], articles: list[Article]) -> Inserts:
    size_pictures(front + articles)
    mark_wide(articles, page, always_turn=bool(product.new_page))
    if product.is_book:
        book.open_chapters(articles, page)
    inserts = Inserts(front + articles, page, edition.whole.folder)
    if product.is_book:
        book.mark_paragraphs(front + articles)
    flow.keep_together(articles, page)
    return inserts


@dataclass(frozen=True)
class CheckPages(Check):
    """`heading` is the first, and `opening` its field. `limit` is the key that says how many pages there may be."""

    job: DocumentJob
    places: Sequence[Sequence[Position]]
    heading: str
    opening: str
    place: Position
    limit: Position

    def check(self, edition: Edition, results: Results) -> None:
        for fault in results[self.job].faults:
            # The first heading may have moved to the band or the cover.
            field = fault.field or (self.opening if fault.text and fault.text in self.heading else "")
            usual = self.limit if fault.kind == "length" else self.place
            edition.report_faults([fault], origin_of(field, self.places, fault.lines_down) or usual)


def _picture(context: Context, chapter: Chapter, address: str, place: Position) -> str:
    if address in chapter.figures or address.startswith("data:image/"):
        return address
    try:
        file = address if WEB_ADDRESS.match(address) else chapter.pictures[address]
        return marked(art_url(context, file, None, place), context.game.folder, file)
    except PnpError as failure:
        raise PnpError(replace(each, severity=context.game.policy.missing) for each in failure.problems) from None


def _cover_art(edition: Edition, context: Context, name: str, page: Page) -> str:
    file, place = edition.whole.product(name, Spec).cover_art, edition.whole.at("products", name, "cover_art")
    with edition.report.catching(place):
        url = art_url(context, file, (page.width, page.height / 2), place) if file else ""
        return marked(url, context.game.folder, file or "")
    return ""
