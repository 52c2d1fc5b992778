"""A page's text with its live values and includes worked out. Every line keeps the place where it was typed."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial

from pnp.game.model import Game
from pnp.game.translation.pages import translated_page
from pnp.markdown.anchors import anchor_of, heading_words
from pnp.markdown.embeds import embeds_in
from pnp.markdown.homebrewery import braces_in
from pnp.markdown.parser import blocks_of, tree_of
from pnp.problems import NOWHERE, Position, Problem, Report, error, suggest
from pnp.render import unclosed
from pnp.render.addresses import beside, moved
from pnp.render.edition import Edition
from pnp.render.helpers.context import INSERT, Context, HelperCall, Include
from pnp.render.same_values import review_page
from pnp.render.stories import has_passages
from pnp.render.traced import Traced, joined, lines_of, made_at, stripped, substituted, typed_at
from pnp.tables.text import decode

MAX_CHAPTER_LENGTH = 5_000_000
_MAX_INCLUDE_DEPTH = 12
_BLOCK_LINES = 3
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n((?:#.*\n)*[\w-]+:.*\n(?:.*\n)*?|)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_FRONT_KEY = re.compile(r"""^(\w+):[ \t]*(?:"(.*)"|'(.*)'|([^|>\[{\s].*?))[ \t]*$""", re.M)


@dataclass(frozen=True)
class PageSource:
    """`about` is the front matter."""

    text: Traced
    about: Mapping[str, str]


def read_page(edition: Edition, context: Context, file: str, including: tuple[str, ...] = ()) -> PageSource:
    """Each file is worked out once for each audience, whoever asks for it."""
    return edition.once(("page", context.game.audience, file), lambda: _read(edition, context, file, including))


def typed_page(game: Game, page: str, file: str, report: Report, place: Position = NOWHERE) -> str:
    """The text of `file`, which is the page itself or its translation. `place` is where it was named."""
    typed = decode(game.folder.read(file, place), file, report, game.encoding)
    if file != page:
        review_page(game, page, file, typed, report)
    return typed


def stem_of(file: str) -> str:
    """A page's name, without a number that only orders it, or the id that Notion adds."""
    return re.sub(r"^\d+[-_. ]+(?=.)| [0-9a-f]{32}$", "", posixpath.splitext(posixpath.basename(file))[0])


def house_rules(edition: Edition, context: Context) -> Traced:
    """The game's house rules as a Markdown list, with their live values worked out."""
    pieces: list[str] = []
    for number, rule in enumerate(context.game.spec.house_rules):
        place = context.game.at("house_rules", number)
        text = edition.templates.render_text(rule, place, context, {})
        if not text.strip() and has_passages(rule):
            # An empty bullet would show that others have a rule more.
            continue
        pieces += ["\n", made_at("- " + text.strip().replace("\n", "\n    "), place)]
    return joined(pieces[1:])


def with_inserts(edition: Edition, context: Context, text: Traced, including: tuple[str, ...]) -> Traced:
    """`including` ends with the file that the text is from."""
    for first, last, note in reversed([*embeds_in(context.game.folder, including[-1], text)]):
        text = Traced.of(text[:first] + context.insert(note) + text[last:], text.places)
    length = len(text)

    def insert(match: re.Match[str], place: Position) -> str:
        nonlocal length
        for wanted in context.inserts[int(match[1]) :][:1]:
            with edition.report.catching(place):
                if isinstance(wanted, Include):
                    found = _included(edition, context, wanted, including)
                elif isinstance(wanted, HelperCall):
                    found = _called(edition, wanted, place)
                else:
                    found = house_rules(edition, context)
                length += len(found)
                if length > MAX_CHAPTER_LENGTH:
                    raise error(f"this page grows past {MAX_CHAPTER_LENGTH:,} characters", hint="include less")
                return _fitted(stripped(found), text[text.rfind("\n", 0, match.start()) + 1 : match.start()])
        return ""

    return substituted(text, INSERT, insert)


def _read(
    edition: Edition, context: Context, file: str, including: tuple[str, ...], untranslated: bool = False
) -> PageSource:
    game = context.game
    first_file, file = file, file if untranslated else translated_page(game, file)
    typed = typed_page(game, first_file, file, edition.report)
    # Before the live values, so not by the parser, whose plugin also takes any text between two rules for it.
    front = _FRONT_MATTER.match(typed)
    about = {key.lower(): "".join(value) for key, *value in _FRONT_KEY.findall(front[1])} if front else {}
    text = typed[front.end() :] if front else typed
    start = Position(file, (front[0].count("\n") if front else 0) + 1)
    if game.policy.live_pages:
        page = _worked_out(edition, context, text, start)
    else:
        page = typed_at(text, start)
        for each in unclosed.in_markdown(typed, live=False):
            edition.report.warning(each.message, Position(file, each.line), each.hint)
    return PageSource(with_inserts(edition, context, page, (*including, first_file)), about)


def renamed_headings(game: Game, file: str) -> dict[str, str]:
    """From a page's anchors in the original to those in this edition. They are paired by their order."""
    if (other := translated_page(game, file)) == file or not game.folder.has(file):
        return {}
    texts = (decode(game.folder.read(each), each, Report()) for each in (file, other))
    old, new = ([name or anchor_of(words) for _, words, name in _titles(text)] for text in texts)
    return dict(zip(old, new, strict=True)) if len(old) == len(new) else {}


def _worked_out(edition: Edition, context: Context, text: str, start: Position) -> Traced:
    """A page that fails because of the Homebrewery's braces is told so, and not what Jinja makes of them."""
    braces = {flaw.kind: flaw for flaw in reversed([*braces_in(text)])}
    if not braces:
        return made_at(edition.templates.render_text(text, start, context, {}), start)
    with edition.report.apart() as found:
        page = made_at(edition.templates.render_text(text, start, context, {}), start)
    places = typed_at(text, start).places
    ours = [Problem("error", each.message, places[each.line - 1], each.hint) for each in sorted(braces.values())]
    lines = {problem.position.line for problem in found.problems if problem.severity == "error"}
    # Jinja may only give up some lines into a block.
    blamed = any(line and 0 <= line - (each.position.line or 0) <= _BLOCK_LINES for line in lines for each in ours)
    edition.report.extend(ours if blamed else found.problems)
    return page


def _fitted(text: Traced, lead: str) -> str:
    """Inside a box or a list, every line needs the marks that the first one has."""
    if lead.strip(" >"):
        return joined(["\n\n", text, "\n\n"]) if "\n" in text else text
    return joined([Traced.of(text.replace("\n", "\n" + lead), text.places), "" if lead else "\n"])


def _called(edition: Edition, call: HelperCall, place: Position) -> Traced:
    context = edition.context(call.audience)
    made = partial(call.made, partial(edition.helper, context))
    return made_at(edition.templates.render_text("{{ made() }}", place, context, {"made": made}), place)


def _included(edition: Edition, context: Context, wanted: Include, including: tuple[str, ...]) -> Traced:
    if not wanted.file.strip():
        # A row's cell may be blank.
        return made_at("")
    nearby = beside(including[-1], wanted.file)
    file = nearby if not nearby.startswith("..") and context.game.folder.has(nearby) else beside("", wanted.file)
    if file in including or len(including) > _MAX_INCLUDE_DEPTH:
        raise error(f'"{file}" includes itself, or includes go too deep', hint=" includes ".join((*including, file)))
    text = read_page(edition, context, file, including).text
    if wanted.section is not None:
        number = None
        if translated_page(context.game, file) != file and _number_of(wanted.section, titles := _titles(text)) is None:
            # A page that is not yet translated asks for the heading by its original words.
            first = _titles(_read(edition, context, file, including, untranslated=True).text)
            number = _number_of(wanted.section, first) if len(first) == len(titles) else None
        text = _section(text, translated_page(context.game, file), wanted.section, number)
    return moved(_at_level(text, wanted.level) if wanted.level else text, file, including[-1])


@lru_cache(maxsize=16)
def _headings(text: str) -> dict[int, int]:
    """The level of each line that starts with a heading's `#`."""
    lines = text.split("\n")
    found = {token.map[0]: int(token.tag[1]) for token in blocks_of(text) if token.type == "heading_open" and token.map}
    return {at: level for at, level in found.items() if lines[at].lstrip(" ").startswith("#")}


def _titles(text: str) -> list[tuple[int, str, str]]:
    """The line, words and id of each heading."""
    lines = text.split("\n")
    headings = ((at, heading) for at in _headings(text) for heading in tree_of(lines[at].lstrip()).root[:1])
    return [(at, heading_words(heading), heading.get("id", "")) for at, heading in headings]


def _number_of(wanted: str, titles: list[tuple[int, str, str]]) -> int | None:
    for number, (_, words, name) in enumerate(titles):
        if anchor_of(words) == anchor_of(wanted) or (name and name == wanted.lstrip("#")):
            return number
    return None


def _section(text: Traced, file: str, wanted: str, number: int | None) -> Traced:
    levels, titles = _headings(text), _titles(text)
    if number is None and (number := _number_of(wanted, titles)) is None:
        raise error(f'"{file}" has no heading "{wanted}"', hint=suggest(wanted, [words for _, words, _ in titles]))
    at = titles[number][0]
    end = next((line for line, other in levels.items() if line > at and other <= levels[at]), None)
    return lines_of(text, at + 1, end)


def _at_level(text: Traced, level: int) -> Traced:
    lines, levels = text.split("\n"), _headings(text)
    top = min(levels.values(), default=level)
    for at, own in levels.items():
        lines[at] = "#" * min(own - top + level, 6) + lines[at].lstrip(" ")[own:]
    return Traced.of("\n".join(lines), text.places)
