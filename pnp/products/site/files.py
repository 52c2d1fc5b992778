"""The files of a site: plain pages with relative links, and the same as a zip."""

import re
from collections.abc import Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from html import unescape
from itertools import groupby
from xml.etree.ElementTree import Element

from markupsafe import Markup

from pnp.files import TEMPLATES
from pnp.game.model import PUBLIC
from pnp.markdown.elements import HEADINGS
from pnp.press.art import icons
from pnp.press.weasy.direction import set_directions
from pnp.press.writing import RTL_LETTER, tidy
from pnp.problems import Position
from pnp.products.archives import zipped
from pnp.products.credits import licence_url
from pnp.products.names import placed
from pnp.products.plan import FileTask, GameTask, Output, Plan
from pnp.products.site.chapters import Divided, divided
from pnp.products.site.contents import Link, link_to
from pnp.products.site.downloads import Download, check_downloads, downloads, plan_downloads
from pnp.products.site.editions import editions_of
from pnp.products.site.own_icons import icon_rules, labelled_icon, with_web_icons
from pnp.products.site.previews import FirstPages, Previews
from pnp.products.site.schema import Spec
from pnp.products.site.search import search_script
from pnp.products.srd.book import DOWNLOADS, HOME, Book, WebPage, credits_page, gather
from pnp.products.srd.pictures import WebPictures
from pnp.render import template_words
from pnp.render.addresses import WEB_ADDRESS, beside
from pnp.render.edition import Edition
from pnp.render.keeping import kept
from pnp.tables.values import PICTURE_SUFFIXES
from pnp.tasks import Results
from pnp.words import tr

ITCH_MAX_FILES = 1000
# Past this, each page lists only its own headings, since the site would grow as the square of its length.
_MOST_LISTED = 60_000
_PHONE = "(max-width: 44rem)"
_CSS_ADDRESS = re.compile(
    r"""(@import\s*)(?:"([^"]*)"|'([^']*)')|url\(\s*(?:"([^"]*)"|'([^']*)'|([^)]*?))\s*\)""", re.I
)


def plan(edition: Edition, name: str, audience: str) -> Plan:
    _read(edition, name, audience)
    check_downloads(edition.whole, name, edition.report)
    offered, previews = plan_downloads(edition, name)
    return Plan(offered.checks, [WriteSite(name, audience, offered.files, previews)])


@dataclass(frozen=True)
class WriteSite(GameTask[Sequence[Output]]):
    cached = False

    name: str
    audience: str
    downloads: Sequence[FileTask]
    previews: Sequence[FirstPages]

    def run(self, edition: Edition, results: Results) -> Sequence[Output]:
        pdfs = tuple(file for task in self.downloads for file in results[task] if file.audience == PUBLIC)
        previews = tuple(pair for task in self.previews for pair in results[task])
        return _outputs(edition, self.name, self.audience, pdfs, previews)


@kept
def _outputs(edition: Edition, name: str, audience: str, pdfs: Sequence[Output], previews: Previews) -> list[Output]:
    files, shown = _files(edition, name, audience, pdfs, previews)
    if len(files) > ITCH_MAX_FILES:
        message = f"the site has {len(files):,} files, and itch.io takes at most {ITCH_MAX_FILES:,}"
        edition.report.note(message, edition.whole.at("products", name), "list fewer tables under `reference`")
    outputs = {f"{name}/{path}": data for path, data in sorted(files.items())} | {f"{name}.zip": _zipped(files)}
    return [
        Output(placed(path, audience), data, name, "site", audience, icons=frozenset(shown.get(path, ())))
        for path, data in outputs.items()
    ]


def _read(edition: Edition, name: str, audience: str) -> tuple[Book, str]:
    def read() -> tuple[Book, str]:
        book = gather(edition, name, audience, ".html", labelled_icon)
        return book, _stylesheet(edition, name, book.pictures)

    return edition.once(("site", name, audience), read)


def _files(
    edition: Edition, name: str, audience: str, pdfs: Sequence[Output], previews: Previews
) -> tuple[dict[str, bytes], dict[str, set[str]]]:
    """The site's files, and the icons that each output shows."""
    from pnp.products.site.web_fonts import page_with_web_names, web_fonts, with_web_names

    game, (book, css) = edition.context(audience).game, _read(edition, name, audience)
    listed, files = downloads(game, pdfs, dict(previews))
    in_pdfs = {icon for pdf in pdfs for icon in pdf.icons}
    owed = book.icons | in_pdfs | ({game.theme.icon} - {""})
    chapters = divided(book.pages, numbered=audience != PUBLIC)
    while True:
        pages = (*chapters.pages, credits_page(edition, owed))
        texts = _pages(edition, name, audience, replace(chapters, pages=pages), listed, book.pictures.narrow)
        # A game's own template may show further icons, which are owed a credit too.
        drawn = icons.found_in("".join(texts.values()))
        if drawn <= owed:
            break
        owed |= drawn
    shown = {f"{name}/{path}": icons.found_in(text) for path, text in texts.items()}
    shown[f"{name}.zip"] = set(filter(icons.is_bundled, owed))
    fonts = web_fonts(game, unescape("".join(texts.values())) + css, edition.report)
    tints = dict.fromkeys(re.findall(r"entry color-([0-9a-f]{6})", "".join(texts.values())))
    texts = {path: page_with_web_names(text) for path, text in texts.items()}
    css = with_web_names(css) + icon_rules(texts.values())
    texts |= {
        "site.css": css + "".join(f".color-{tint} {{ --own: #{tint} }}\n" for tint in tints) + fonts.css,
        "site.js": (TEMPLATES / "site" / "site.js").read_text("utf-8"),
        "search.js": search_script(pages),
        "favicon.svg": _favicon(game.theme.icon, game.theme.dark, game.theme.trim),
    }
    texts |= {_narrow_path(path): svg for path, svg in book.pictures.narrow.items()}
    files |= {path: text.encode("utf-8", "replace") for path, text in texts.items()}
    return files | book.pictures.files | fonts.files, shown


def _pages(
    edition: Edition, name: str, audience: str, book: Divided, listed: Sequence[Download], narrow: Collection[str]
) -> dict[str, str]:
    context, game = edition.context(audience), edition.whole
    bodies = {f"{page.slug}.html": _body(page, game.spec.language, narrow) for page in book.pages}
    links = [link_to(page) for page in book.pages]
    headings = sum(each.tag in HEADINGS for page in book.pages if page.group == "Rules" for each in page.article.root)
    if listed:
        links.insert(-1, Link(f"{DOWNLOADS}.html", tr("Print and play"), "About"))
    template = game.spec.products[name].template or "site/page"
    shared = {
        **template_words.GLOBALS,
        "pages": links,
        "groups": [(group, list(members)) for group, members in groupby(links[1:], lambda link: link.group)],
        "downloads": listed,
        "whole_outline": headings * len(links) <= _MOST_LISTED,
        "dark_mode": _has_dark_mode(edition, name),
        "licence_url": licence_url(game.spec.licence),
    }
    # A chapter that was cut from a long page is named for its title, and so differently in each language.
    parts = {slug for slugs in book.parts.values() for slug in slugs}
    texts = {}
    for number, link in enumerate(links):
        title, body, way = bodies.get(link.address, (Markup(), Markup(), "auto"))
        slug = link.address.removesuffix(".html")
        moved = Markup("").join(
            Markup('<a id="{0.id}" href="{0.address}">{0.text} →</a>').format(each) for each in book.moved.get(slug, ())
        )
        variables = {
            **shared,
            "page": link,
            "kind": {f"{HOME}.html": "home", f"{DOWNLOADS}.html": "downloads"}.get(link.address, link.group.lower()),
            "heading": title or link.title,
            # A long reference page would pass the limit on what a template may write.
            "body": Markup("<!-- body -->") if body.strip() or moved else "",
            "has_text": bool(body.strip()),
            "chapters": [each for each in links if each.address.removesuffix(".html") in book.parts.get(slug, ())],
            "text_direction": way,
            "editions": editions_of(edition, name, audience, f"{HOME}.html" if slug in parts else link.address),
            "before": links[number - 1] if number else None,
            "after": links[number + 1] if links[number + 1 :] else None,
        }
        file = template.removesuffix(".html") + ".html"
        text = edition.templates.render(file, context, variables, game.at("products", name, "template"))
        body += Markup('<div class="moved">{}</div>').format(moved) if moved else ""
        texts[link.address] = with_web_icons(text.replace("<!-- body -->", body))
    return texts


def _has_dark_mode(edition: Edition, name: str) -> bool:
    """A game's own styles were written for a light page, and might leave dark text on a dark one."""
    product = edition.whole.product(name, Spec)
    if product.dark is not None:
        return product.dark
    has_styles = any(file for file, _ in edition.style(name, "site").sheets)
    return not (has_styles or product.template or edition.templates.source_of("site/page.html"))


def _body(page: WebPage, language: str, narrow: Collection[str]) -> tuple[Markup, Markup, str]:
    """The page's top heading, the rest, and the `dir` of both."""
    root = deepcopy(page.article.root)
    root.set("dir", "auto")
    tidy(root)
    for image in [each for each in root.iter("img") if each.get("src") in narrow]:
        own, image.tag, image.attrib = Element("img", image.attrib), "picture", {}
        image.extend([Element("source", media=_PHONE, srcset=_narrow_path(own.attrib["src"])), own])
    if any(map(RTL_LETTER.search, root.itertext())):
        set_directions(root, language)
    opening, _, rest = str(replace(page.article, root=root).html).partition("</h1>")
    anchor = page.article.root[0].get("id")
    way = root.attrib["dir"]
    title = Markup(opening.partition(">")[2])
    return Markup('<span id="{}">{}</span>').format(anchor, title) if anchor else title, Markup(rest), way


def _narrow_path(chart: str) -> str:
    return chart.removesuffix(".svg") + "-narrow.svg"


def _stylesheet(edition: Edition, name: str, pictures: WebPictures) -> str:
    def localised(file: str, css: str) -> str:
        def address(match: re.Match[str]) -> str:
            typed = next((group for group in match.groups()[1:] if group), "")
            if typed.startswith(("data:", "#")):
                return match[0]
            position = Position(file, css.count("\n", 0, match.start()) + 1)
            if match[1] or WEB_ADDRESS.match(typed) or not typed.lower().endswith(PICTURE_SUFFIXES):
                hint = "a stylesheet may name only pictures in the game's folder; fonts go in its fonts folder"
                edition.report.warning(f'"{typed[:200]}" is left out of the site', position, hint)
            else:
                with edition.report.catching(position):
                    nearby = beside(file, typed)
                    return f'url("{pictures.of_file(nearby if pictures.folder.has(nearby) else typed)}")'
            return f'{match[1] or ""}url("data:,")'

        return _CSS_ADDRESS.sub(address, css)

    sheets = edition.style(name, "site", *["site/dark"] * _has_dark_mode(edition, name)).sheets
    return "\n".join(localised(file, css) if file else css for file, css in sheets)


def _favicon(icon: str, ground: str, color: str) -> str:
    diamond = f'<path fill="{color}" d="M1024 100L1948 1024L1024 1948L100 1024Z"/>'
    sign = icons.svg_element(icon, color) if icon else diamond
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-256 -256 2560 2560">'
        f'<rect x="-256" y="-256" width="2560" height="2560" rx="480" fill="{ground}"/>'
        f"{sign}</svg>\n"
    )


def _zipped(files: Mapping[str, bytes]) -> bytes:
    return zipped(sorted(files.items()), lambda path: not path.endswith((".pdf", ".woff", ".jpg", ".png")))
