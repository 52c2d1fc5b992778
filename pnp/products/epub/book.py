"""An e-book's parts: its front matter, a file for each chapter with its footnotes, an index and the credits."""

import re
from base64 import b64decode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element, SubElement

from pnp.game.model import PUBLIC, Game
from pnp.markdown.convert import Article, to_html
from pnp.markdown.elements import HEADINGS, text_of
from pnp.markdown.footnotes import CALL, NOTES
from pnp.markdown.outline import Titles, take_titles
from pnp.press.art import icons
from pnp.problems import Position, Report
from pnp.products.epub.schema import Spec
from pnp.products.epub.xhtml import EpubPart, link_parts, made_valid
from pnp.products.pages.book import curled_titles, front_and_chapters, front_role
from pnp.products.site.web_fonts import web_fonts, with_web_names
from pnp.products.srd.book import credits_page, words_of
from pnp.products.srd.inline import icon_name
from pnp.products.srd.pictures import WebPictures
from pnp.render.edition import Edition
from pnp.render.marks import MARK, marks_in, value_of
from pnp.words import alphabet, tr

# Older readers refuse a file of more than 300 kB, and all are slow to open one.
_MOST_LETTERS = 80_000
_FRONT_TYPES = {"title": "titlepage", "copyright": "copyright-page", "brief": "frontmatter", "text": "frontmatter"}
_OUTSIDE_CSS = re.compile(r"""@import[^;]*;|url\(\s*(?!["']?data:)[^)]*\)""", re.I)


@dataclass(frozen=True)
class EBook:
    """`files` are the styles, pictures and fonts. The first `front` parts come before the contents."""

    titles: Titles
    identifier: str
    rights: str
    parts: tuple[EpubPart, ...]
    files: dict[str, bytes]
    icons: frozenset[str]
    words: dict[str, str]
    front: int


def read_ebook(edition: Edition, name: str, audience: str) -> EBook | None:
    return edition.once(("e-book", name, audience), lambda: _read(edition, name, audience))


def _read(edition: Edition, name: str, audience: str) -> EBook | None:
    context, report = edition.context(audience), edition.report
    game, pictures = context.game, WebPictures(edition.whole.folder, report)
    product, (before, chapters) = game.product(name, Spec), front_and_chapters(edition, name, audience)
    if not chapters:
        return None
    everything = to_html(
        [*before, *chapters], context, link=lambda here, there, anchor: f"#{anchor}", picture=pictures.in_chapter,
        one_document=True,
    )  # fmt: skip
    fronts, articles = everything[: len(before)], everything[len(before) :]
    first = articles[0].headings[0].text if articles[0].headings else ""
    titles = take_titles(edition, name, articles, band=True)
    # The product's key, such as `ebook`, is no part of a book's title.
    titles = titles if product.title or titles.label == first else replace(titles, label="")
    own = uuid5(NAMESPACE_URL, repr((titles.title, titles.author, titles.language, name)))
    titles = curled_titles(edition, titles)
    front, parts = _front(fronts, titles), _chapters(articles, titles)
    _place_footnotes(everything, [*front, *parts])
    if not any(text_of(part.body) or part.body.find(".//img") is not None for part in parts):
        if not report.failed:
            report.error("there is no text to print", Position(chapters[0].file), "write some, or leave it out")
        return None
    art = ""
    with report.catching(game.at("products", name, "cover_art")):
        art = pictures.of_file(product.cover_art) if product.cover_art else ""
    shown = {icon for article in everything for icon in article.icons} | (
        {game.theme.icon} - {""} if not art else set()
    )
    credits = credits_page(edition, shown)
    if not any(part.role == "titlepage" for part in front):
        front.insert(0, _title_page(titles, art, audience != PUBLIC))
    parts = [*front, *parts, *_index([*front, *parts], game.spec.language)]
    parts.append(EpubPart("credits.xhtml", credits.title, "copyright-page", credits.article.root))
    files = dict(pictures.files)
    for part in parts:
        files |= _draw_icons(part.body, game)
        made_valid(part.body)
    link_parts(parts)
    css, words = _stylesheet(edition, name), {"contents": tr("Contents"), "cover": tr("Cover")}
    fonts = web_fonts(game, "".join([*words.values(), *(text_of(part.body) for part in parts), "—↑"]), report)
    files |= fonts.files | {"book.css": (fonts.css + with_web_names(css)).encode()}
    identifier = _isbn(game, name, report) or own.urn
    shown |= credits.article.icons
    return EBook(titles, identifier, game.spec.licence, tuple(parts), files, frozenset(shown), words, len(front))


def _front(articles: Sequence[Article], titles: Titles) -> list[EpubPart]:
    """A part for each file, with a title page and a copyright page first."""
    parts = []
    for number, article in enumerate(articles, 1):
        role, body = front_role(article), Element("body")
        page = body if role == "text" else SubElement(body, "div", {"class": f"{role}-page"})
        page.extend(block for block in article.root if block.get(MARK) != NOTES)
        title = article.headings[0].text if article.headings else titles.whole
        parts.append(EpubPart(f"front-{number}.xhtml", title, _FRONT_TYPES[role], body))
    return sorted(parts, key=lambda part: [*_FRONT_TYPES.values()].index(part.role))


def _chapters(articles: Sequence[Article], titles: Titles) -> list[EpubPart]:
    """A part starts at each top heading, and in a very long chapter at some block further on."""
    parts: list[EpubPart] = []
    letters = 0
    for block in (block for article in articles for block in article.root if block.get(MARK) != NOTES):
        is_long = letters > _MOST_LETTERS * (1 if block.tag in HEADINGS else 1.5)
        if not parts or is_long or (block.tag == "h1" and (letters or parts[-1].body.find(".//img") is not None)):
            title = words_of(block) if block.tag == "h1" else parts[-1].title if parts else ""
            parts.append(EpubPart(f"chapter-{len(parts) + 1}.xhtml", title or titles.title, "chapter", Element("body")))
            letters = 0
        parts[-1].body.append(block)
        letters += len(text_of(block))
    return parts


def _place_footnotes(articles: Sequence[Article], parts: Sequence[EpubPart]) -> None:
    notes = {
        note.attrib["id"]: note for article in articles for each in marks_in(article.root, NOTES) for note in each[0]
    }
    numbers: dict[str, int] = {}
    for part in parts:
        _add_footnotes(part.body, notes, numbers)


def _add_footnotes(body: Element, notes: dict[str, Element], numbers: dict[str, int]) -> None:
    """Each note goes under the chapter that first calls it. Readers that can, show it in a bubble."""
    listed = Element("section", {"class": NOTES, "epub:type": "footnotes"})
    calls = list(marks_in(body, CALL))
    for call in calls:
        link, wanted = call[0], call[0].get("href", "")[1:]
        link.attrib |= {"epub:type": "noteref", "role": "doc-noteref"}
        if (note := notes.pop(wanted, None)) is not None:
            numbers[wanted] = len(listed) + 1
            note.tag, call.attrib["id"] = "aside", f"{wanted}-call"
            note.attrib |= {"class": "footnote", "epub:type": "footnote", "role": "doc-footnote"}
            if not len(note) or note[0].tag != "p":
                note.insert(0, Element("p"))
            back = Element("a", href=f"#{wanted}-call", role="doc-backlink")
            back.text, back.tail, note[0].text = f"{numbers[wanted]}.", f" {note[0].text or ''}", None
            note[0].insert(0, back)
            listed.append(note)
            calls += marks_in(note, CALL)
        link.text = str(numbers.get(wanted, link.text))
    body.extend([listed] if len(listed) else [])


def _title_page(titles: Titles, art: str, secret: bool) -> EpubPart:
    body = Element("body")
    page = SubElement(body, "div", {"class": "title-page"})
    if art:
        # As it was drawn, so that the scan for secrets knows it, which it might not on the cover.
        SubElement(page, "img", src=art, alt="")
    version = tr("version {version}", version=titles.version) if titles.version else ""
    lines = {"title": titles.title, "subtitle": titles.subtitle, "label": titles.label, "author": titles.author}
    for kind, text in (lines | {"version": version, "secret": tr("GM only") if secret else ""}).items():
        if text:
            SubElement(page, "p", {"class": f"book-{kind}"}).text = text
    return EpubPart("title.xhtml", titles.whole, "titlepage", body)


def _index(parts: Sequence[EpubPart], language: str) -> Iterator[EpubPart]:
    """With no pages to number, an entry leads to its places by their headings."""
    entries: dict[tuple[str, ...], dict[str, str]] = {}
    heading = ""
    for number, element in enumerate(each for part in parts for each in part.body.iter()):
        heading = words_of(element) if element.tag in HEADINGS else heading
        if element.get(MARK) == "index":
            term, under, see = (value_of(element, key) for key in ("term", "under", "see"))
            entries.setdefault((under or term,), {})
            places = entries.setdefault((under, term) if under else (term,), {})
            anchor = "" if see else element.attrib.setdefault("id", f"index-{number}")
            places.setdefault(tr("see {other}", other=see) if see else heading or parts[0].title, anchor)
    body = Element("body")
    SubElement(body, "h1").text = title = tr("Index")
    for terms in sorted(entries, key=lambda terms: [(alphabet.sort_key(each, language), each) for each in terms]):
        entry = SubElement(body, "p", {"class": f"index-{len(terms)}"})
        entry.text = terms[-1] + (": " if entries[terms] else "")
        for at, (words, anchor) in enumerate(entries[terms].items(), 1):
            place = SubElement(entry, "a", href=f"#{anchor}") if anchor else SubElement(entry, "i")
            place.text, place.tail = words, ", " if at < len(entries[terms]) else ""
    yield from [EpubPart("index.xhtml", title, "backmatter", body)] if entries else []


def _draw_icons(body: Element, game: Game) -> dict[str, bytes]:
    """As pictures, since a reader may set the whole book in a font of their own."""
    files = {}
    for element in body.iter("span"):
        if name := icon_name(element):
            if own := icons.own(name):
                kind, _, coded = (
                    own.for_web(name, game.theme.accent)[0].removeprefix("data:image/").partition(";base64,")
                )
                path, data = f"icons/{name}.{kind.removesuffix('+xml')}", b64decode(coded)
            else:
                path, data = f"icons/{name}.svg", icons.svg(name, game.theme.accent, "64").encode()
            element.tag, element.text, files[path] = "img", None, data
            element.attrib = {"class": "icon", "src": path, "alt": name.replace("-", " ")}
    return files


def _stylesheet(edition: Edition, name: str) -> str:
    sheets = []
    for file, css in edition.style(name, "epub").sheets[1:]:
        for found in _OUTSIDE_CSS.finditer(css) if file else ():
            place = Position(file, css.count("\n", 0, found.start()) + 1)
            edition.report.warning(f"{found[0][:80]} is left out of the e-book", place, "put pictures in its pages")
        sheets.append(_OUTSIDE_CSS.sub(lambda found: "" if found[0][0] == "@" else "none", css) if file else css)
    return "\n".join(sheets)


def _isbn(game: Game, name: str, report: Report) -> str:
    typed = game.product(name, Spec).isbn or ""
    digits = re.sub(r"(?i)^isbn(?:-13)?:?|[\s‐-―-]", "", typed)
    weighed = re.fullmatch("97[89][0-9]{10}", digits) and sum(map(int, digits + digits[1::2] * 2))
    if typed and (not weighed or weighed % 10):
        hint = "check it digit by digit: there are 13, and the first are 978 or 979"
        report.error(f'"{typed}" is not an ISBN', game.at("products", name, "isbn"), hint)
    return digits and f"urn:isbn:{digits}"
