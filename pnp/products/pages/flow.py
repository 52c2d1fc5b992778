"""What a reader wants to find together: a short rule, a roll, a chapter's opening. See parts/flow.css."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from xml.etree.ElementTree import Element

from pnp.markdown.convert import Article
from pnp.markdown.elements import HEADINGS, add_class, has_class, text_of
from pnp.press.sizes import POINTS_PER_MM
from pnp.products.pages.shape import Page

# In lines: the longest rule that is never split, and the least of a chapter that may end a page.
_SHORT_RULE, _OPENING = 5, 8
# In em: the mean width of a letter, and of a die with the space after it.
_LETTER, _DIE = 0.48, 1.9
# In em: the size of a step's picture in parts/figures.css, and the room that an arrow takes beside it.
_STEP_SIZE, _STEP_GAP = 1.65, 1.8
# More examples than this in one document would make a wall of boxes.
_FEW_EXAMPLES = 3
# Shares of a book's page that may stay empty: for a table, one that takes a heading with it, a box, and a broken text.
_TABLE_GAP, _HEADED_GAP, _BOX_GAP, _TEXT_GAP = 0.2, 0.14, 0.3, 0.08
_LAST_WORDS = re.compile(r"(?<=\s)\S{1,12}\s+\S{1,9}(?=\s*$)")
# Keeping things together leaves gaps, which must never be what makes a text too long for its pages.
_LET_GO = """
.unbroken:not(.leads), .ushers:not(.leads) { break-inside: auto !important; break-after: auto !important }
.follows-rule { break-before: auto !important } .pool { white-space: normal !important }
"""


def keep_together(articles: Sequence[Article], page: Page) -> None:
    width = page.column_width * POINTS_PER_MM / page.size
    examples = [block for article in articles for block in article.root if has_class(block, "example")]
    for example in examples if len(examples) > _FEW_EXAMPLES else ():
        add_class(example, "one-of-many")
    for article in articles:
        _mark_blocks(article.root, int(width / _LETTER), page)
        if page.facing:
            _limit_gaps(article.root)
        for block in article.root:
            across = page.width - 2 * page.margin if has_class(block, "wide") else page.column_width
            for strip in (each for each in block.iter("div") if has_class(each, "steps")):
                _share_strip(strip.findall("ol/li"), across * POINTS_PER_MM / page.size / (1.1 if page.fit else 1))
        for text in _prose(article.root):
            if has_class(text, "with-dice"):
                # Fitting may enlarge the type, and a box is narrower than its column.
                _tie_dice(text, 0.66 * width)
            # A book is justified and hyphenated, and a line left short would gape.
            if not page.facing and width > 14 and len(text_of(text)) * _LETTER > 0.7 * width:
                _tie_last_words(text)


def if_too_long(page: Page) -> tuple[tuple[int, str], ...]:
    return ((page.fit, _LET_GO),) if page.fit else ()


def is_table(block: Element) -> bool:
    return has_class(block, "table") or has_class(block, "roll-table")


def _limit_gaps(root: Element) -> None:
    for at, block in enumerate(root):
        before = root[max(at - 2, 0) : at]
        is_headed = any(each.tag in HEADINGS for each in before) and "data-lets-go" not in before[-1].attrib
        share = (_HEADED_GAP if is_headed else _TABLE_GAP) if is_table(block) else _BOX_GAP
        for each in block.iter() if is_table(block) else [block]:
            if has_class(each, "short") or each.tag == "figure":
                each.set("data-yields", str(share))


def _mark_blocks(root: Element, letters: int, page: Page) -> None:
    """`letters` is how many a line holds."""
    for text in (each for block in root for each in (block if block.tag in ("ul", "ol") else [block])):
        if (
            text.tag in ("p", "li")
            and not page.facing
            and letters < len(text_of(text)) <= _SHORT_RULE * max(letters, 45)
        ):
            add_class(text, "unbroken")
    for block, following in pairwise(root):
        if block.tag in ("p", "ul", "ol") and any(has_class(each, "short") for each in (following, *following[:1])):
            is_example = has_class(following, "example") and page.columns == 1
            if page.facing and (is_table(following) or is_example) and len(text_of(block)) > 3 * letters:
                # To send its last lines over, it would stop in mid-sentence above the gap.
                add_class(block, "ushers")
                block.set("data-lets-go", str(_TEXT_GAP))
            elif is_table(following):
                add_class(block, "ushers")
            elif is_example:
                add_class(following, "follows-rule")
    lines = _OPENING
    for block in root:
        lines = 0 if has_class(block, "chapter") and not has_class(block, "new-page") else lines
        lines += 2 if block.tag in HEADINGS else 1 + len(text_of(block)) // letters
        if lines < _OPENING and block.tag == "p" and block is not root[-1]:
            add_class(block, "unbroken ushers")


def _share_strip(steps: Sequence[Element], room: float) -> None:
    """A step with many dice gets more of the strip's `room` em, and if that is too little all the pictures shrink."""
    pictures = [each for step in steps for each in step if has_class(each, "step-picture")]
    needs = list(map(_picture_width, pictures))
    if len(needs) != len(steps) or max(needs, default=0) + _STEP_GAP <= room / max(len(steps), 1):
        return
    for scale in (1, 0.9, 0.8, 0.7, 0.6):
        widths = [max(need * scale + _STEP_GAP, 0.8 * room / len(steps)) for need in needs]
        if sum(widths) <= room:
            break
    for step, picture, width in zip(steps, pictures, widths, strict=True):
        step.set("style", f"box-sizing:border-box;width:{0.995 * width / sum(widths):.1%}")
        picture.set("style", f"font-size:{_STEP_SIZE * scale:.2f}em")


def _picture_width(picture: Element) -> float:
    signs = [each for each in picture.iter() if each.tag in ("kbd", "img") or has_class(each, "icon")]
    letters = len(text_of(picture).replace(" ", "")) - sum(len(text_of(each)) for each in signs)
    return _STEP_SIZE * (sum(_sign_width(each) for each in signs) + max(letters, 0) * 0.75)


def _sign_width(sign: Element) -> float:
    return max(_DIE, 1 + len(text_of(sign)) * _LETTER)


def _prose(element: Element) -> Iterator[Element]:
    """Paragraphs and list items, but for those in a table or a strip of steps, where room is short."""
    for child in element:
        if child.tag == "p" or (child.tag == "li" and child.find("p") is None):
            yield child
        elif child.tag != "table" and not has_class(child, "steps"):
            yield from _prose(child)


def _tie_dice(text: Element, room: float) -> None:
    """Dice that follow one another share a line, as far as `room` em allows."""
    runs: list[list[Element]] = []
    used = room
    for child in text:
        die = child[0] if child.tag in ("b", "strong", "del") and len(child) == 1 and not child.text else child
        if die.tag != "kbd" or (die is not child and die.tail):
            used = room
            continue
        width = _sign_width(die)
        if used + width > room:
            runs.append([])
            used = 0
        runs[-1].append(child)
        used = room if (child.tail or "").strip() else used + width
    for run in (each for each in runs if each[1:]):
        pool, at = Element("span", {"class": "pool"}), list(text).index(run[0])
        pool.extend(run)
        pool.tail, run[-1].tail = run[-1].tail, None
        text[at : at + len(run)] = [pool]


def _tie_last_words(text: Element) -> None:
    """The mark of a house rule may follow them."""
    at = len(text)
    at -= bool(at and has_class(text[-1], "house-rule") and not (text[-1].tail or "").strip())
    words = (text[at - 1].tail if at else text.text) or ""
    if found := _LAST_WORDS.search(words):
        tied = Element("span", {"class": "last-words"})
        tied.text, tied[:] = words[found.start() :], text[at:]
        if at:
            text[at - 1].tail = words[: found.start()]
        else:
            text.text = words[: found.start()]
        text[at:] = [tied]
