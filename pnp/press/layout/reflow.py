"""Changing a document's elements so that wide things fit.

WeasyPrint's own `column-span` loses its place at page breaks, so a `.columns` element is cut in two round each
`.wide` child instead.
"""

import copy
from xml.etree.ElementTree import Element

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
# Fewer letters than this make a line or two in each column, which reads worse than running across.
_FEW_LETTERS = 330
_MOST_SQUEEZE = 1.22
_SQUEEZE_CSS = """
table[data-squeezed] {{ font-size: {size}pt !important }}
table[data-squeezed] td, table[data-squeezed] th {{ padding-left: .22em !important; padding-right: .22em !important }}
table[data-squeezed] td:first-child {{ white-space: normal !important }}
[data-broken], [data-broken] * {{ overflow-wrap: anywhere !important; white-space: normal !important }}
[data-broken=all], [data-broken=all] * {{ word-break: break-all !important }}
pre[data-broken], pre[data-broken] * {{ white-space: pre-wrap !important }}
"""


def squeeze_css(root: Element, size: float) -> str:
    """Every element has to be tried against these rules, so a document that needs none of them gets none."""
    is_needed = any("data-squeezed" in each.attrib or "data-broken" in each.attrib for each in root.iter())
    return _SQUEEZE_CSS.format(size=size) if is_needed else ""


def lift_wide(root: Element) -> None:
    """Take each `.wide` out of its columns, along with a heading and a few words that lead up to it."""
    for parent in list(root.iter()):
        for columns in [child for child in parent if _has(child, "columns")]:
            if any(_has(child, "wide") for child in columns):
                at = list(parent).index(columns)
                parent[at : at + 1] = _cut(columns)


def mend_table(root: Element, table: Element, excess: float, gently: bool) -> bool:
    """Take the next step towards fitting a table that is `excess` times too wide. False if none is left."""
    if "data-squeezed" not in table.attrib and (gently or excess < _MOST_SQUEEZE):
        table.set("data-squeezed", "")
        return True
    if gently:
        return False
    parents = {child: parent for parent in root.iter() for child in parent}
    block = table
    while block in parents and not _has(parents[block], "columns"):
        block = parents[block]
    if block in parents:
        block.set("class", f"{block.get('class', '')} wide".strip())
        table.attrib.pop("data-squeezed", None)
        return True
    if "data-squeezed" not in table.attrib:
        table.set("data-squeezed", "")
        return True
    return _deal_columns(parents[table], table, excess) or break_words(table)


def break_words(element: Element) -> bool:
    """Let words too long for a line break, or failing that any word. False if they already may."""
    before = element.get("data-broken")
    element.set("data-broken", "long" if before is None else "all")
    return before != "all"


def _deal_columns(parent: Element, table: Element, excess: float) -> bool:
    """Share a table's columns among several tables, each of which repeats the first."""
    counts = {len(row) for row in table.iter("tr")}
    joined = any("colspan" in cell.attrib or "rowspan" in cell.attrib for cell in table.iter())
    if joined or len(counts) != 1 or (count := counts.pop()) < 3 or table.find(".//table") is not None:
        return False
    each = max(1, -(-(count - 1) // (int(excess * 1.1) + 1)))
    parts = []
    for start in range(1, count, each):
        part = copy.deepcopy(table)
        for row in part.iter("tr"):
            row[:] = [row[0], *row[start : start + each]]
        part.tail = table.tail if start + each >= count else None
        parts.append(part)
    at = list(parent).index(table)
    parent[at : at + 1] = parts
    return True


def _cut(columns: Element) -> list[Element]:
    pieces: list[Element] = []
    run: list[Element] = []

    def close(blocks: list[Element]) -> None:
        if _is_brief(blocks):
            pieces.extend(blocks)
        else:
            pieces.append(Element(columns.tag, columns.attrib))
            pieces[-1].extend(blocks)

    for child in columns:
        if not _has(child, "wide"):
            run.append(child)
            continue
        start = len(run)
        if child.tag not in _HEADINGS:
            leads = (at for at, block in enumerate(run) if block.tag in _HEADINGS and _is_brief(run[at:]))
            start = next(leads, start)
        close(run[:start])
        pieces += [*run[start:], child]
        run = []
    close(run)
    return pieces


def _is_brief(blocks: list[Element]) -> bool:
    plain = all(block.tag in ("p", "a", *_HEADINGS) for block in blocks)
    return plain and sum(len(text) for block in blocks for text in block.itertext()) < _FEW_LETTERS


def _has(element: Element, name: str) -> bool:
    return name in element.get("class", "").split()
