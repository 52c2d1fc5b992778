"""Laying each block of a column out once, however many heights the columns are tried at."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from weasyprint.formatting_structure.boxes import BlockBox
from weasyprint.layout import block

from pnp.press.weasy.boxes import _descendants, _has_max_height

_lay_out_block = block.block_level_layout


@dataclass(frozen=True, slots=True)
class _Whole:
    """A block that was laid out unbroken, with the margins that it lets through and the list markers that it holds."""

    box: Any
    next_page: dict[str, Any]
    margins_above: tuple[float, ...]
    margins_below: tuple[float, ...]
    absolute: tuple[Any, ...]


class Shelf:
    """The blocks of one set of columns. A block that fits where it is wanted is moved there."""

    def __init__(self, children: Any) -> None:
        self._children = children
        self._wanted = {id(child) for child in children if child.style["position"] == "static"}
        self._kept: dict[int, _Whole] = {}

    @contextmanager
    def in_use(self) -> Iterator[None]:
        before, block.block_level_layout = block.block_level_layout, self._lay_out
        try:
            yield
        finally:
            block.block_level_layout = before

    def note_break(self, rest: Any) -> None:
        """WeasyPrint can break a block after laying it out, and the first part then shares its lines."""
        for index, inside in (rest or {}).items():
            if inside is not None:
                self._kept.pop(id(self._children[index]), None)

    def _lay_out(self, context: Any, box: Any, bottom_space: float, skip_stack: Any, *others: Any, **named: Any) -> Any:
        if id(box) not in self._wanted:
            return _lay_out_block(context, box, bottom_space, skip_stack, *others, **named)
        _, page_is_empty, absolute, fixed, margins, *first_styles, _, max_lines = others
        # At the top of a later page, margins may be cut away.
        at_top = page_is_empty and context.current_page > 1
        ordinary = not (skip_stack or context.excluded_shapes or any(first_styles) or at_top) and max_lines is None
        if ordinary and (whole := self._kept.get(id(box))):
            laid = whole.box
            top = box.position_y + block.collapse_margin([*margins, *whole.margins_above]) - laid.margin_top
            if not context.overflows_page(bottom_space, top + laid.margin_top + laid.border_height()):
                laid.translate(box.position_x - laid.position_x, top - laid.position_y)
                margins.extend(whole.margins_above)
                absolute.extend(whole.absolute)
                return laid, None, dict(whole.next_page), list(whole.margins_below), False, None
            if not page_is_empty and block.avoid_page_break(box.style["break_inside"], context):
                return None, None, {"break": "any", "page": None}, [], False, None
        # Every layout of a block moves its pictures and list markers, which are shared with the one that was kept.
        self._kept.pop(id(box), None)
        above, placed, pinned = len(margins), len(absolute), len(fixed)
        result = _lay_out_block(context, box, bottom_space, skip_stack, *others)
        laid, rest, next_page, below, collapses_through, _ = result
        unbroken = laid is not None and rest is None and not collapses_through
        if ordinary and unbroken and len(margins) > above and len(fixed) == pinned and _is_self_contained(laid):
            self._kept[id(box)] = _Whole(
                laid, dict(next_page), tuple(margins[above:]), tuple(below), tuple(absolute[placed:])
            )
        return result


def _is_self_contained(laid: Any) -> bool:
    """Nothing in it can stick out of it, or is noted anywhere else."""
    return not any(
        box.style["float"] != "none"
        or box.footnote
        or box.note
        or (type(box) is BlockBox and (box.is_running() or box.style["column_count"] != "auto" or _can_spill(box)))
        for box in _descendants(laid)
    )


def _can_spill(box: Any) -> bool:
    return bool(box.children) and (box.style["height"] != "auto" or _has_max_height(box.style))
