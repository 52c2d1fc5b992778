"""What makes pages a book: its keys, its front matter, and the way that its chapters open."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from xml.etree.ElementTree import Element

from markupsafe import Markup

from pnp.game.products import product_title
from pnp.markdown.anchors import NUMBERED, anchor_of
from pnp.markdown.chapters import Chapter, render_chapters
from pnp.markdown.convert import Article
from pnp.markdown.elements import HEADINGS, add_class, has_class, text_of
from pnp.markdown.outline import Titles
from pnp.markdown.parser import curled
from pnp.press.art.icons import STAND_IN, by_author
from pnp.products.pages.flow import is_table
from pnp.products.pages.printers import PRINTERS
from pnp.products.pages.schema import Spec
from pnp.products.pages.shape import Page
from pnp.render.edition import Edition
from pnp.words.style import quote_marks

_ROLES = {"title": "title", "title-page": "title", "copyright": "copyright", "copyright-page": "copyright"}
# In letters: the most in a dedication, and the fewest in a paragraph that starts with a large initial.
_BRIEF, _LEAST_OPENING = 400, 150
_PRINTER_KEYS, _BOOK_KEYS = ("stock", "spine", "blurb"), ("cover_design",)


@dataclass(frozen=True)
class FrontPage:
    """`role` is `title` or `copyright` for one that replaces pnp's own, `brief` for a few words, or else `text`."""

    role: str
    html: Markup


def review_keys(edition: Edition, name: str) -> None:
    game, report = edition.whole, edition.report
    product = game.product(name, Spec)
    if product.book is False and product.is_book:
        key = "printer" if product.printer else "front"
        report.error(f'"{key}" needs a book, but `book` is off', game.at("products", name, "book"), "take one out")
    if product.is_book and (product.layout == "zine" or (product.printer and product.layout == "booklet")):
        what = "a book for a printer" if product.printer else "a book"
        report.error(f"{what} cannot be a {product.layout}", game.at("products", name, "layout"), "take `layout` out")
    for key in (*_PRINTER_KEYS * (not product.printer), *_BOOK_KEYS * (not product.is_book)):
        if key in product.model_fields_set:
            hint = "add `book: yes`" if key in _BOOK_KEYS else "add `printer: lulu`, `kdp` or `drivethru`"
            report.warning(f'"{key}" does nothing here', game.at("products", name, key), hint)


def book_titles(edition: Edition, name: str, titles: Titles) -> Titles:
    """A product's key is no title."""
    game = edition.whole
    is_key = not game.spec.products[name].title and titles.label == product_title(game, name)
    is_idle = is_key or anchor_of(titles.label) == anchor_of(titles.title)
    return curled_titles(edition, replace(titles, label="") if is_idle else titles)


def curled_titles(edition: Edition, titles: Titles) -> Titles:
    keys = ("title", "subtitle", "label", "author")
    return replace(titles, **{key: with_book_quotes(edition, getattr(titles, key)) for key in keys})


def with_book_quotes(edition: Edition, text: str) -> str:
    """The cover and the title page have the same quotes as the chapters."""
    return curled(text, quote_marks() if edition.whole.policy.has_settings else ())


def front_and_chapters(edition: Edition, name: str, audience: str) -> tuple[list[Chapter], list[Chapter]]:
    """A file that `front` names is no chapter, though the pattern under `pages` takes it in."""
    front = render_chapters(edition, name, audience, "front")
    chapters = [each for each in render_chapters(edition, name, audience) if each not in front]
    if front and not chapters and not edition.report.failed:
        place = edition.whole.at("products", name)
        edition.report.error("every page is front matter", place, "name other files under `pages`")
    return front, chapters


def front_page(article: Article) -> FrontPage:
    return FrontPage(front_role(article), article.html)


def front_role(article: Article) -> str:
    stem = re.sub(r"^\d+[-_. ]*", "", posixpath.splitext(posixpath.basename(article.chapter.file))[0])
    role = _ROLES.get(re.sub(r"[_ ]", "-", (article.chapter.about.get("page") or stem).lower()))
    plain = all(block.tag in ("p", "blockquote", "div") for block in article.root)
    return role or ("brief" if plain and len(text_of(article.root)) < _BRIEF else "text")


def icon_authors(edition: Edition, articles: Sequence[Article]) -> list[str]:
    """Their licence asks that the book itself names them."""
    shown = {edition.whole.theme.icon, *(icon for article in articles for icon in article.icons)}
    return list(by_author(filter(None, shown)))


def open_chapters(articles: Sequence[Article], page: Page) -> None:
    for title in (block for article in articles for block in article.root if block.tag == "h1" and page.new_page):
        title.attrib |= {"data-bare": "head", "data-title": " ".join(text_of(title).replace(STAND_IN, "").split())}
        add_class(title, "new-page" * (not has_class(title, "new-page")))
        add_class(title, "long" * (len(text_of(title)) > 28))
        if found := NUMBERED.match(title.text or ""):
            number, joint = Element("span", {"class": "kicker"}), Element("span", {"class": "joint"})
            number.text, joint.text, joint.tail = found[1], found[2], found.string[found.end() :]
            title.text, title[:0] = None, [number, joint]


def mark_paragraphs(articles: Sequence[Article]) -> None:
    """One that follows another is indented, and the first of a chapter has a large initial."""
    before = Element("div")
    blocks = [block for article in articles for block in article.root if not has_class(block, "holder")]
    for block, after in pairwise([*blocks, before]):
        if block.tag == "p" and is_table(after) and _is_all_bold(block):
            add_class(block, "table-title")
        elif block.tag == "p" and before.tag == "p":
            add_class(block, "follows")
        elif block.tag == "p" and before.tag in HEADINGS and has_class(before, "new-page"):
            text = block.text or ""
            if text[:1].isupper() and len(text_of(block)) > _LEAST_OPENING:
                initial = Element("span", {"class": "initial"})
                initial.text, initial.tail, block.text = text[0], text[1:], None
                block.insert(0, initial)
                add_class(block, "opening")
        before = block


def _is_all_bold(block: Element) -> bool:
    return len(block) > 0 and block[0].tag in ("strong", "b") and text_of(block[0]) == text_of(block)


def wider_gutters(product: Spec, page: Page) -> tuple[tuple[int, str], ...]:
    """For each length of book at which the printer asks for more than the page has."""
    printer = PRINTERS.get(product.printer or "")
    if not printer or not page.facing:
        return ()
    widths = {pages: printer.gutter(pages + 1) for pages in printer.gutters}
    return tuple(
        (pages, f"html {{ --inner: {mm:.3f}mm !important }}")
        for pages, mm in widths.items()
        if mm > page.facing.inner + 0.01
    )
