"""Chapters as checked HTML, with their links, pictures and icons in place. Every product starts from this."""

import posixpath
import re
from collections.abc import Callable, Iterable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from html import escape
from urllib.parse import unquote
from xml.etree.ElementTree import Element, tostring

import tinyhtml5
from markupsafe import Markup

from pnp.game.model import Game
from pnp.game.sources import MARKDOWN_SUFFIXES
from pnp.game.theme import icon_hint
from pnp.markdown import footnotes, house_rules
from pnp.markdown.anchors import Heading, anchor_of, name_anchors
from pnp.markdown.blocks import recognise
from pnp.markdown.chapters import Chapter
from pnp.markdown.elements import Flaw, line_of, remove, sizes_in_pixels
from pnp.markdown.embeds import file_named
from pnp.markdown.sources import renamed_headings
from pnp.markdown.spans import BY_NAME
from pnp.markdown.unknown import OTHERS_ICONS
from pnp.press.art import icons
from pnp.press.collage import CollageFigure
from pnp.problems import PnpError, Position, Problem, Report, error, nearest
from pnp.render import cell_text
from pnp.render.addresses import WEB_ADDRESS, beside
from pnp.render.helpers.context import Context
from pnp.render.marks import MARK, marks_in

_SAFE_SCHEME = re.compile(r"(?:https?|mailto|ftp|tel):", re.I)
# By `Policy.missing`. A lone file often travels without its neighbours, so fewer of its dead links are listed.
_MOST_DEAD_LINKS = {"warning": 4, "error": 13}
# Pixels to a millimetre of a picture of pieces: half as large again as in print, as the type is.
_ON_A_SCREEN = 5.7

Link = Callable[[Chapter, Chapter, str], str]
Picture = Callable[[Chapter, str, Position], str]


@dataclass(frozen=True)
class Article:
    """A chapter as HTML. `anchors` leads from the names that links use to ids."""

    chapter: Chapter
    root: Element
    headings: list[Heading]
    anchors: dict[str, str]
    icons: set[str] = field(default_factory=set)

    @property
    def html(self) -> Markup:
        return Markup("".join(tostring(block, "unicode", method="html") for block in self.root))


def to_html(
    chapters: Sequence[Chapter],
    context: Context,
    *,
    link: Link,
    picture: Picture,
    icon: Callable[[str], str] = cell_text.icon_html,
    one_document: bool = False,
    curly_quotes: bool = True,
) -> list[Article]:
    """Convert chapters that may link to one another, and report what is wrong in them.

    `link(here, there, id)` and `picture(chapter, address, place)` give the addresses to use. With `one_document`, ids
    are distinct across the chapters, each chapter's start has one, and `data-field` says where an element is from.
    """
    articles, told = [], set[str]()
    for number, chapter in enumerate(chapters, 1):
        tree = chapter.tree(context, curly_quotes)
        root = deepcopy(tree.root)
        context.report.extend(chapter.problems)
        of_notes = footnotes.gather(root, chapter.place, partial(_typed, context.game))
        _tell((*tree.flaws, *of_notes), chapter, context, told)
        articles.append(article := Article(chapter, root, *name_anchors(root, f"c{number}-" * one_document)))
        for old, new in renamed_headings(context.game, chapter.file).items():
            if new in article.anchors:
                article.anchors.setdefault(old, article.anchors[new])
        _place_icons(article, root, context.report, icon)
        _place_pictures(article, context.report, picture)
        recognise(root)
        # A picture's title has only now become its caption.
        for figure in [each for each in root.iter("figure") if ":" in each.findtext("figcaption", "")]:
            _place_icons(article, figure, context.report, icon)
    _place_links(articles, context, link)
    for together in [articles] if one_document else [[each] for each in articles]:
        house_rules.add_key([each.root for each in together])
    for number, article in enumerate(articles, 1):
        for element in article.root.iter():
            if (line := element.attrib.pop("data-field", "")) and one_document:
                element.set("data-field", f"{number}:{line}")
            if element.tag == "img" and not one_document:
                sizes_in_pixels(element)
    return articles


def origin_of(field: str, places: Sequence[Sequence[Position]], lines_down: int = 0) -> Position | None:
    """Where an element of one document was typed, from its `data-field` and each chapter's `places`."""
    number, _, line = field.partition(":")
    if not (number.isdecimal() and line.isdecimal() and 0 < int(number) <= len(places)):
        return None
    lines = places[int(number) - 1]
    place = lines[min(int(line) + lines_down, len(lines)) - 1]
    return place if place.file else None


def _typed(game: Game, file: str) -> bytes:
    with Report().catching():
        return game.folder.read(file)
    return b""


def _tell(flaws: Iterable[Flaw], chapter: Chapter, context: Context, told: set[str]) -> None:
    for flaw in sorted(flaws, key=lambda each: each.line):
        # A live value that failed has left a gap, which may be all that is wrong with the stars round it.
        if flaw.kind == "stars" and any(each.position == chapter.place(flaw.line) for each in context.report.problems):
            continue
        if not flaw.kind or flaw.kind not in told:
            told.add(flaw.kind)
            severity = flaw.severity or context.game.policy.missing
            context.report.extend([Problem(severity, flaw.message, chapter.place(flaw.line), flaw.hint)])


def _place_icons(article: Article, within: Element, report: Report, icon: Callable[[str], str]) -> None:
    line, unknown = 0, set[str]()

    def split(text: str | None, in_row: bool) -> tuple[str | None, list[Element]]:
        """The text before the first icon, and the icons, each with the text after it as its tail."""
        nonlocal line
        # The line breaks between a row's cells were not typed.
        first, line = line, line + (text.count("\n") if text and not in_row else 0)
        if not text or ":" not in text:
            return text, []
        html, done, at = "", 0, 0
        while match := cell_text.ICON.search(text, at):
            at = match.end() - 1
            if icons.exists(match[1]):
                article.icons.add(match[1])
                html += escape(text[done : match.start()]) + str(icon(match[1]))
                done = at = match.end()
            elif (
                not text[: match.start()][-1:].isalnum()
                and match[1] not in unknown
                and not match[1].startswith(OTHERS_ICONS)
            ):
                unknown.add(match[1])
                place = article.chapter.place(first + text.count("\n", 0, at))
                report.warning(f"there is no icon {match[0]}, so it prints as typed", place, icon_hint(match[1]))
        if not done:
            return text, []
        parsed = tinyhtml5.parse(f"<body>{html}{escape(text[done:])}", namespace_html_elements=False).find("body")
        for each in parsed.iter():
            each.tag = each.tag.rpartition("}")[2]
            each.attrib = {key: value for key, value in each.attrib.items() if not key.startswith("{")}
        return parsed.text, list(parsed)

    def visit(element: Element) -> None:
        nonlocal line
        line = line_of(element) or line
        if element.tag not in ("code", "pre"):
            element.text, children = split(element.text, element.tag == "tr")
            for child in element:
                visit(child)
                child.tail, more = split(child.tail, element.tag == "tr")
                children += [child, *more]
            element[:] = children

    visit(within)


def _place_pictures(article: Article, report: Report, picture: Picture) -> None:
    urls = {"": ""}
    for parent in list(article.root.iter()):
        for image in parent.findall("img"):
            address, place = image.get("src", ""), article.chapter.place(line_of(image))
            if address not in urls:
                urls[address] = ""
                with report.catching(place):
                    urls[address] = picture(article.chapter, address, place)
            if urls[address]:
                image.set("src", urls[address])
                if isinstance(figure := article.chapter.figures.get(address), CollageFigure):
                    article.icons.update(figure.collage.icons)
                    if urls[address] != address:
                        # It has become pixels, which have no size of their own.
                        image.set("width", f"{figure.collage.width * _ON_A_SCREEN:.0f}")
            else:
                image.tail = image.get("alt", "") + (image.tail or "")
                remove(parent, image)


def _place_links(articles: Sequence[Article], context: Context, link: Link) -> None:
    dead: list[Problem] = []
    for article in articles:
        # Where there are no pages to count, `page_of` names the place instead.
        to_name = {element for mark in marks_in(article.root, "page-of") for element in mark}
        for element in article.root.iter("a"):
            address = element.attrib.pop("href", "").strip()
            try:
                if element.get(MARK) == BY_NAME:
                    if found := _named_target(address, article, articles, context.game):
                        element.set("href", link(article.chapter, found[0].chapter, found[0].anchors[found[1]]))
                elif _SAFE_SCHEME.match(address):
                    element.set("href", address)
                elif address.lower().startswith(("www.", "//")):
                    element.set("href", "https://" + address.lstrip("/"))
                elif address and (found := _target(address, article, articles, context.game)):
                    there, anchor = found
                    if address.startswith("#") and there is article:
                        anchor = _in_own_file(article, element, anchor)
                    element.set("href", link(article.chapter, there.chapter, there.anchors[anchor]))
                    if element in to_name:
                        named = (each.text for each in there.headings if each.id == there.anchors[anchor])
                        element.text = next(named, element.text if anchor else there.chapter.title)
            except PnpError as failure:
                place = article.chapter.place(line_of(element))
                dead += [Problem("warning", each.message, place, each.hint) for each in failure.problems]
    if len(dead) > (most := _MOST_DEAD_LINKS[context.game.policy.missing]):
        summary = f"{len(dead) - most + 1} more links, from here on, lead nowhere"
        dead[most - 1 :] = [Problem("warning", summary, dead[most - 1].position, "they print as plain text")]
    context.report.extend(dead)


def _target(address: str, here: Article, articles: Sequence[Article], game: Game) -> tuple[Article, str] | None:
    """The chapter and anchor that a link leads to. A link to a page that this product leaves out is just text."""
    path, _, fragment = address.partition("#")
    anchor = unquote(fragment)
    if WEB_ADDRESS.match(path):
        raise error(f'the link "{address[:60]}" is not allowed', hint="use https:, mailto: or a page")
    file = beside(here.chapter.file, path) if path else here.chapter.file
    # A site's own links often leave the ending off, or have .html in its place. MkDocs makes a folder of each page.
    in_site = beside(here.chapter.file.removesuffix(".md") + "/", path)
    names = (file, re.sub(r"\.html?$", "", file) + ".md", f"{file}/index.md", path.endswith("/") and f"{in_site}.md")
    candidates = [each for each in articles if each.chapter.file in names]
    # An included page's own links, and links to it, lead to wherever its text now stands.
    candidates += [each for each in (here, *articles) if not path or file in each.chapter.files]
    if not candidates:
        if not game.policy.has_settings or file.startswith("..") or not game.folder.has(file):
            hint = _like(file, [each.chapter.file for each in articles])
            raise error(f'the link "{address}" leads to no page', hint=hint)
        if not file.lower().endswith(MARKDOWN_SUFFIXES):
            raise error(f'the link "{address}" leads to no page', hint="link to a Markdown file")
        return None
    return _heading_in(candidates, anchor, address)


def _in_own_file(article: Article, link: Element, anchor: str) -> str:
    """Files that are printed together may each have a heading of that name. A link means its own file's."""
    file = article.chapter.place(line_of(link)).file
    own = [each for each in article.headings if article.chapter.place(each.line).file == file]
    if any(each.id == article.anchors[anchor] for each in own):
        return anchor
    return next((each.id.removeprefix(article.anchors[""]) for each in own if anchor_of(each.text) == anchor), anchor)


def _named_target(address: str, here: Article, articles: Sequence[Article], game: Game) -> tuple[Article, str] | None:
    """A wiki link names a page in any folder, and a heading by its words."""
    name, _, anchor = address.partition("#")
    file = name if name.lower().endswith(MARKDOWN_SUFFIXES) else f"{name}.md"
    ending = "/" + posixpath.normpath(file).lstrip("./").casefold()
    holders = [each for each in articles if f"/{each.chapter.file.casefold()}".endswith(ending)] if name else [here]
    holders += [each for each in articles if any(f"/{own.casefold()}".endswith(ending) for own in each.chapter.files)]
    if holders:
        return _heading_in(holders, anchor.rpartition("#")[2], f"[[{address}]]")
    # Notes that were once apart may now be chapters with other names, or sections of one file.
    for there in (here, *articles):
        for wanted in (anchor_of(anchor), anchor_of(name)):
            if wanted and wanted in there.anchors and anchor_of(name) in there.anchors:
                return there, wanted
    if game.policy.has_settings and file_named(game.folder, here.chapter.file, file):
        return None
    pages = [posixpath.splitext(posixpath.basename(each.chapter.file))[0] for each in articles]
    raise error(f'the link "[[{address}]]" leads to no page', hint=_like(name, pages))


def _like(typed: str, pages: Iterable[str]) -> str:
    """With no list of the pages, which differs between products, and would have each of them tell it again."""
    close = nearest(typed, pages, cutoff=0.75)
    return f'did you mean "{close[0]}"?' if close else "it prints as plain text"


def _heading_in(candidates: Sequence[Article], anchor: str, address: str) -> tuple[Article, str]:
    for there in candidates:
        for name in (anchor, anchor.lower(), anchor_of(anchor) or anchor):
            if name in there.anchors:
                return there, name
        for heading in there.headings:
            if heading.text.casefold() == anchor.casefold():
                return there, heading.id.removeprefix(there.anchors[""])
    if anchor == "top":
        return candidates[0], ""
    close = nearest(anchor, candidates[0].anchors)
    hint = f'did you mean "#{close[0]}"?' if close else "write the heading in lower case, with dashes for spaces"
    raise error(f'the link "{address}" leads to no heading', hint=hint)
