"""Art and footnotes that leave the text, for the head or foot of a page or for a page of their own. Units are CSS px.

WeasyPrint has no page floats, and its footnotes do not work in our columns. So each page is laid out, and again with
less room if its text calls for something. The HTML says what is wanted:

| Attribute | On |
|---|---|
| `data-inserts` | The last child of `<body>`, which holds the inserts |
| `data-insert`, `data-key` | Each insert: `top`, `bottom`, `note`, `page` (the next) or `over` (this); its name |
| `data-bleeds` | An insert that is placed from the edge of the paper, not from the margin |
| `data-opens` | A `top` one that may stand over a chapter's title |
| `data-calls` | Anything in the text: the names of the inserts that go with it |
| `data-drifts` | A block that lets the next paragraphs pass, if it would leave a gap at the foot of a page |
| `data-yields` | A whole block that breaks, or a figure that drifts, rather than leave this share of a page empty |
| `data-lets-go` | Text that keeps with the next block, unless this share of the page is left below it |
| `data-bare` | Anything whose page has no running `head`, no `foot`, or neither |
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from typing import Any

from weasyprint.formatting_structure import boxes
from weasyprint.layout import block
from weasyprint.layout import page as pages
from weasyprint.layout.block import block_container_layout, block_level_layout

from pnp.press.weasy.boxes import _descendants
from pnp.press.weasy.page_lists import PageLists
from pnp.press.weasy.wrapping import mended_wrapping

# Shares of a page: the most that art may take from the text, that art and notes may, and that may stay empty.
_MOST_ART, _MOST_TAKEN, _MOST_EMPTY = 0.72, 0.82, 0.2
_MOST_PASSED = 6
_SIDES = ("left", "right", "recto", "verso")
_SUBHEADINGS = ("h2", "h3", "h4", "h5", "h6")
_PASSING = ("p", "ul", "ol", "dl")

# What `block_level_layout` gives: the box, where the next page resumes, the break between them, and more.
_Flow = tuple[Any, ...]


@dataclass
class _Book:
    """What lasts from page to page. A page is laid out again when a page number in it becomes known."""

    inserts: dict[str, Any]
    lists: PageLists
    end: dict[int, Any]
    called_on: dict[str, int] = field(default_factory=dict)
    waiting_at: dict[int, list[str]] = field(default_factory=dict)
    furthest: int = 0
    # The figures that would leave too much of this page empty.
    adrift: set[Any] = field(default_factory=set)

    @classmethod
    def of(cls, root: Any) -> "_Book":
        body, inserts = root.children[-1], []
        if body.children and "data-inserts" in _attributes(body.children[-1]):
            *body.children, holder = body.children
            inserts = [each for each in holder.children if "data-key" in _attributes(each)]
        by_key = {each.element.get("data-key"): each for each in inserts}
        return cls(by_key, PageLists(root), {len(root.children) - 1: {len(body.children): None}})


class _Sheet:
    """One page, as it is given its inserts."""

    def __init__(self, context: Any, book: _Book, page: Any) -> None:
        self.context, self.book, self.page = context, book, page
        self.placed: dict[str, Any] = {}

    def kind(self, key: str) -> str:
        return str(self.book.inserts[key].element.get("data-insert"))

    def of_kind(self, *kinds: str) -> list[Any]:
        return [box for key, box in self.placed.items() if self.kind(key) in kinds]

    @property
    def above(self) -> float:
        return sum(self._taken(box, self.page.margin_top) for box in self.of_kind("top"))

    @property
    def below(self) -> float:
        return sum(self._taken(box, self.page.margin_bottom) for box in self.of_kind("bottom", "note"))

    def _taken(self, box: Any, margin: float) -> float:
        outside = margin + self.page.bleed["top"] if "data-bleeds" in box.element.attrib else 0
        return float(max(box.margin_height() - outside, 0))

    def add(self, key: str, most: float = inf) -> bool:
        """False if its place is taken, or the inserts would then have more than that share of the page."""
        if self.kind(key) != "note" and self.of_kind(self.kind(key)):
            return False
        box = self.book.inserts[key].deepcopy()
        box.position_x, box.position_y = self.page.content_box_x(), 0
        if self.kind(key) == "note" and self.of_kind("note"):
            # Only the first has the rule above it.
            box.style = box.style.copy()
            box.style["background_image"], box.style["padding_top"] = (("none", None),), box.style["padding_bottom"]
        self.placed[key] = block_level_layout(self.context, box, -inf, None, self.page, True, [], [], [])[0]
        if self.above + self.below > most * self.page.height:
            del self.placed[key]
        return key in self.placed

    def around(self, text: Sequence[Any]) -> list[Any]:
        """The page's children, with each insert moved to its place."""
        page, bleed = self.page, self.page.bleed["top"]
        foot = page.content_box_y() + page.height
        for box in (*self.of_kind("bottom"), *reversed(self.of_kind("note")), *self.of_kind("top", "page", "over")):
            bleeds = "data-bleeds" in box.element.attrib
            top = -bleed if bleeds else page.content_box_y()
            if box.element.get("data-insert") in ("bottom", "note"):
                top = (page.margin_height() + bleed if bleeds else foot) - box.margin_height()
                foot = min(foot, top)
            box.translate((-bleed if bleeds else page.content_box_x()) - box.position_x, top - box.position_y)
        return [*self.of_kind("top"), *text, *self.of_kind("bottom", "note", "page", "over")]

    def calls(self, *laid: Any) -> list[str]:
        """The inserts that these boxes are the first to call for."""
        number, book = self.context.current_page, self.book
        names = (name for box in laid for each in _descendants(box) for name in _words(each, "data-calls"))
        return [key for key in dict.fromkeys(names) if key in book.inserts and book.called_on.get(key, inf) >= number]


@contextmanager
def placing_inserts() -> Iterator[None]:
    pages.block_level_layout, block.block_container_layout = _lay_out, _whole_or_yielding
    try:
        with mended_wrapping():
            yield
    finally:
        pages.block_level_layout, block.block_container_layout = block_level_layout, block_container_layout


def clear_margins(page: Any) -> None:
    """Take off the running head and foot where something on the page asks for that."""
    sheet = page._page_box
    bare = {word for box in _descendants(sheet) for word in _words(box, "data-bare")}
    sides = tuple(side for word, side in (("head", "@top"), ("foot", "@bottom")) if word in bare)
    sheet.children = [
        each for each in sheet.children if not (isinstance(each, boxes.MarginBox) and each.at_keyword.startswith(sides))
    ]


def _lay_out(context: Any, root: Any, *others: Any, **named: Any) -> _Flow:
    if not root.is_for_root_element:
        return tuple(block_level_layout(context, root, *others, **named))
    _, resume_at, page, page_is_empty, positioned, *_ = others
    if "book" not in vars(context):
        context.book = _Book.of(root)
    book: _Book = context.book
    number, sheet = context.current_page, _Sheet(context, book, page)
    book.called_on = {key: at for key, at in book.called_on.items() if at != number}
    book.lists.fill()
    context.sheet = sheet
    top, before = root.position_y, (len(positioned), len(context.excluded_shapes), dict(context.broken_out_of_flow))

    def flow(box: Any = root, start: Any = resume_at) -> _Flow:
        del positioned[before[0] :], context.excluded_shapes[before[1] :]
        context.broken_out_of_flow = dict(before[2])
        box.position_y = top + sheet.above
        book.adrift.clear()
        return tuple(block_level_layout(context, box, sheet.below, start, page, page_is_empty, *[positioned] * 2, []))

    waiting, arrival = list(book.waiting_at.get(number, ())), context.page_maker[number - 1][1]
    # Nothing may wait past the end of its chapter.
    opening = number > 1 and arrival["break"] in _SIDES
    if waiting and _alone(sheet, waiting, always=opening or resume_at == book.end):
        laid, _, _, *rest = flow(root.copy_with_children([]), None)
        resume_at, turn = None if resume_at == book.end else resume_at, dict(arrival)
    else:
        laid, resume_at, turn, *rest = _with_text(sheet, waiting, opening, flow, root)
    waiting = [key for key in waiting if key not in sheet.placed]
    if resume_at is None and root.children:
        waiting += [key for key in book.inserts if key not in book.called_on]
        resume_at, turn = (book.end, {"break": "any", "page": ""}) if waiting else (None, turn)
    book.called_on |= {key: number for key in waiting if key not in book.called_on}
    laid.children = sheet.around(laid.children)

    stale = book.lists.note(laid, number)
    if book.waiting_at.get(number + 1, []) != waiting:
        stale.append(number + 1)
    book.waiting_at[number + 1], book.furthest = waiting, max(book.furthest, number)
    for each in (each for each in stale if each == number or each < len(context.page_maker)):
        context.page_maker[each - 1][-1]["content_changed"] = True
    return laid, resume_at, turn, *rest


def _whole_or_yielding(context: Any, box: Any, bottom_space: float, *others: Any, **named: Any) -> Any:
    asked = _attributes(box)
    if "data-yields" in asked and _is_hole(context, box.position_y, bottom_space, asked["data-yields"]):
        if box.element_tag == "figure":
            context.book.adrift.add(box.element)
        else:
            box = box.copy()
            box.style = box.style.copy()
            box.style["break_inside"] = "auto"
    found = block_container_layout(context, box, bottom_space, *others, **named)
    # Columns reuse a block at other heights, where the answer would differ.
    laid, share = found[0], not context.in_column and asked.get("data-lets-go")
    if laid and share and _is_hole(context, laid.position_y + laid.margin_height(), bottom_space, share):
        laid.style = laid.style.copy()
        laid.style["break_after"] = "auto"
    return found


def _is_hole(context: Any, top: float, bottom_space: float, share: str) -> bool:
    """Columns that are being balanced end above the foot of the page, and leave none."""
    sheet = context.sheet
    is_full = not context.in_column or bottom_space < sheet.below + 1
    return bool(is_full and context.page_bottom - bottom_space - top > float(share) * sheet.page.height)


def _alone(sheet: _Sheet, waiting: list[str], always: bool) -> bool:
    """Place what has been waiting. True if the page is then to have no text."""
    whole = sheet.kind(waiting[0]) in ("page", "over")
    if whole or not sheet.add(waiting[0], _MOST_ART):
        return sheet.add(waiting[0])
    for key in waiting[1:]:
        if sheet.kind(key) not in ("page", "over"):
            sheet.add(key, 1 if always else _MOST_ART)
    return always


def _with_text(sheet: _Sheet, waiting: list[str], opening: bool, flow: Callable[[], _Flow], root: Any) -> _Flow:
    """Lay the text out round whatever it calls for. What is called and finds no room joins `waiting`."""
    book, number = sheet.book, sheet.context.current_page

    def settled() -> _Flow:
        found = flow()
        # Later pages resume by position, so the order may change only before there are any.
        for _ in range(_MOST_PASSED if number > book.furthest else 0):
            if not _let_pass(root, found[1], book.adrift):
                break
            found = flow()
        return found

    found, count = settled(), len(sheet.placed)
    art = [key for key in sheet.calls(found[0]) if sheet.kind(key) != "note"]
    for at, key in enumerate(art):
        kind, is_next = sheet.kind(key), all(each in sheet.placed for each in (*waiting, *art[:at]))
        over_title = opening and kind == "top" and "data-opens" not in book.inserts[key].element.attrib
        if kind == "over" or (is_next and kind != "page" and not over_title):
            sheet.add(key, _MOST_ART)
    if len(sheet.placed) > count:
        found = settled()

    def notes_called() -> list[str]:
        return [key for key in sheet.calls(found[0], *sheet.placed.values()) if sheet.kind(key) == "note"]

    # Text that passes a drifting block may bring more notes with it.
    tried: list[str] = []
    while notes := [key for key in notes_called() if key not in tried]:
        tried += notes
        if [key for key in notes if sheet.add(key, _MOST_TAKEN)]:
            found = settled()
    # A note goes over with the line that it pushed off the page. A long one would leave a hole, so it goes alone.
    pushed = [sheet.placed.pop(key) for key in set(tried) - set(notes_called()) if key in sheet.placed]
    if sum(box.margin_height() for box in pushed) > _MOST_EMPTY * sheet.page.height:
        found = settled()
    called = dict.fromkeys([*sheet.calls(found[0], *sheet.placed.values()), *sheet.placed])
    waiting += [key for key in called if key not in waiting]
    book.called_on |= {key: number for key in called if book.called_on.get(key, inf) >= number}
    return found


def _let_pass(box: Any, resume_at: Any, adrift: set[Any]) -> bool:
    """If the page ends before a block that drifts, change it round with the next paragraph and its heading."""
    while resume_at and len(resume_at) == 1:
        ((at, resume_at),) = resume_at.items()
        children = list(getattr(box, "children", ()))
        if at >= len(children) or isinstance(children[at], boxes.LineBox):
            break
        if resume_at is None and ("data-drifts" in _attributes(children[at]) or children[at].element in adrift):
            tags = [each.element_tag for each in children[at + 1 : at + 4]]
            end = at + 2 + next((n for n, tag in enumerate(tags) if tag not in _SUBHEADINGS), len(tags))
            if end <= len(children) and children[end - 1].element_tag in _PASSING:
                box.children = [*children[:at], *children[at + 1 : end], children[at], *children[end:]]
                return True
        box = children[at]
    return False


def _attributes(box: Any) -> dict[str, str]:
    return {} if box.element is None else box.element.attrib


def _words(box: Any, attribute: str) -> list[str]:
    return _attributes(box).get(attribute, "").split()
