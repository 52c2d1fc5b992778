"""Page references, and the index that closes a book."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, SubElement

from pnp.markdown.anchors import Heading
from pnp.markdown.chapters import Chapter
from pnp.markdown.convert import Article, origin_of
from pnp.markdown.elements import HEADINGS, remove, text_of
from pnp.problems import Position, Report, suggest
from pnp.render.marks import MARK, marks_in, value_of
from pnp.words import alphabet, tr

_TEXTS = (*HEADINGS, "p", "li", "td", "dt", "dd")


@dataclass
class _Entry:
    term: str
    targets: list[str] = field(default_factory=list)
    see: dict[str, Position] = field(default_factory=dict)
    under: dict[str, "_Entry"] = field(default_factory=dict)


def number_references(articles: Sequence[Article], report: Report) -> None:
    """The stylesheet gives each its number. A dead link can print as text, but here there would be a hole."""
    for article in articles:
        for mark in marks_in(article.root, "page-of"):
            for link in mark.iter("a"):
                if "href" not in link.attrib:
                    hint = "it must name a heading or a page that this product prints"
                    report.error("page_of() has no page to give", _place(link, articles), hint)
                link.text, link[:] = None, []


def anchor_entries(articles: Sequence[Article]) -> dict[str, _Entry]:
    """Turn each mark into a bare anchor. Terms that differ only in letter case are one entry."""
    entries: dict[str, _Entry] = {}
    for article in articles:
        _move_to_subjects(article.root)
    marks = [mark for article in articles for mark in marks_in(article.root, "index")]
    for number, mark in enumerate(marks):
        term, under, see = (value_of(mark, name) for name in ("term", "under", "see"))
        among = entries.setdefault(under.casefold(), _Entry(under)).under if under else entries
        entry = among.setdefault(term.casefold(), _Entry(term))
        if see:
            entry.see[see] = _place(mark, articles)
        else:
            entry.targets.append(f"index:{number}")
        mark.tag, mark.attrib = "a", {"id": f"index:{number}"}
    return entries


def _move_to_subjects(root: Element) -> None:
    """A lone mark goes with what follows, perhaps overleaf, unless it is the text before that is about its word."""
    for at, block in enumerate(root):
        if block.tag != "p" or block.find("span") is None or text_of(block):
            continue
        ends_section = all(each.tag in HEADINGS for each in root[at + 1 : at + 2])
        start = next((n for n in reversed(range(at)) if root[n].tag in HEADINGS or not ends_section), 0)
        end = next((n for n in range(at + 2, len(root)) if root[n].tag in HEADINGS), len(root))
        before = [each for earlier in root[start:at] for each in earlier.iter() if each.tag in _TEXTS]
        for mark in [each for each in block if each.get(MARK) == "index"]:
            word = (value_of(mark, "under") or value_of(mark, "term")).casefold()
            homes = [each for each in before if word in text_of(each).casefold()]
            # A heading counts for more than a mention in the next section.
            after = root[at + 1 : at + 2 if root[start] in homes and ends_section else end]
            if homes and not any(word in text_of(each).casefold() for each in after):
                remove(block, mark)
                mark.tail = None
                homes[-1].append(mark)


def index_of(entries: dict[str, _Entry], language: str, report: Report) -> Article:
    root, title = Element("body"), tr("Index")
    SubElement(root, "h1", id="index:").text = title
    listed = SubElement(root, "div", {"class": "wide index-entries", "data-pnp": "index-entries"})

    def add(entry: _Entry, level: str) -> None:
        line = SubElement(listed, "p", {"class": level})
        line.text = entry.term
        pages = SubElement(line, "span", {"data-pages": ""})
        for target in entry.targets:
            SubElement(pages, "a", href=f"#{target}").text = ","
        for other, place in entry.see.items():
            if other.casefold() not in entries:
                hint = suggest(other, [each.term for each in entries.values()])
                report.warning(f'the index has no entry "{other}" to see', place, hint)
            wording = tr("see also {other}", other=other) if entry.targets else tr("see {other}", other=other)
            SubElement(line, "span", {"class": "see"}).text = f" {wording}"

    initial = None
    for entry in _sorted(entries, language):
        if (letter := alphabet.initial(entry.term, language)) != initial:
            initial = letter
            SubElement(listed, "p", {"class": "letter"}).text = letter
        add(entry, "term")
        for lesser in _sorted(entry.under, language):
            add(lesser, "term lesser")
    return Article(Chapter("", title, ""), root, [Heading(1, title, "index:")], {"": "index:"})


def _sorted(entries: dict[str, _Entry], language: str) -> list[_Entry]:
    return [entries[term] for term in sorted(entries, key=lambda term: (alphabet.sort_key(term, language), term))]


def _place(element: Element, articles: Sequence[Article]) -> Position:
    places = [article.chapter.places for article in articles]
    return origin_of(element.get("data-field", ""), places) or Position(articles[0].chapter.file)
