"""YAML to plain data with positions. Only the parser's events are used, so nothing is typed or constructed."""

import re
from typing import Any

import yaml

from pnp.problems import PnpError, Position, Report, error, suggest
from pnp.tables.tree import Document, Place, TreeBuilder, TreeValue
from pnp.tables.values import excerpt
from pnp.tables.yaml_mistakes import explain, quote_hint

__all__ = ["Document", "parse_yaml"]

# libyaml is some twenty times faster, and every PyYAML wheel has it.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_FORBIDDEN = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_HARMLESS_TAGS = re.compile(r"tag:yaml\.org,2002:(str|int|float|bool|null|map|seq|omap|timestamp)")


def parse_yaml(text: str, file: str, report: Report) -> Document:
    """Raises `PnpError` when the text cannot be read; lesser problems, such as a duplicate key, go to `report`."""
    if found := _FORBIDDEN.search(text):
        position = Position(file, text.count("\n", 0, found.start()) + 1)
        raise error(
            f"there is an invisible control character here (U+{ord(found[0]):04X})", position, "retype the line"
        )
    reader = _Reader(re.split("[\n\x85\u2028\u2029]", text), TreeBuilder(file, report))
    try:
        for event in yaml.parse(text, _LOADER):
            reader.take(event)
    except yaml.MarkedYAMLError as failure:
        raise explain(failure, reader.lines, file, reader.inside_brackets) from None
    except (yaml.YAMLError, ValueError) as failure:
        raise error(f"this is not valid YAML: {excerpt(str(failure), 80)}", Position(file)) from None
    for name, line in reader.unused.items():
        message = f'the value starts with &, so "&{name}" is taken for an anchor and left out, yet nothing uses it'
        report.warning(message, Position(file, line), quote_hint(reader.lines[line - 1]))
    reader.tree.roots[:] = [root for root in reader.tree.roots if root.value != ""]
    return reader.tree.document()


class _Reader:
    def __init__(self, lines: list[str], tree: TreeBuilder) -> None:
        self.lines, self.tree = lines, tree
        self.anchors: dict[str, TreeValue] = {}
        self.unused: dict[str, int] = {}
        self.starts: list[Any] = []

    @property
    def inside_brackets(self) -> bool:
        return bool(self.starts and self.starts[-1].flow_style)

    def take(self, event: Any) -> None:
        line = event.start_mark.line + 1
        if getattr(event, "tag", None) and not _HARMLESS_TAGS.fullmatch(event.tag):
            raise self._unquoted("!", "a tag", line)
        if isinstance(event, yaml.ScalarEvent):
            self._scalar(event, line)
        elif isinstance(event, yaml.AliasEvent):
            self._alias(str(event.anchor), line)
        elif isinstance(event, yaml.CollectionStartEvent):
            is_map = isinstance(event, yaml.MappingStartEvent)
            if self.tree.wants_key:
                raise self._unquoted(*(("{", "a set of keys") if is_map else ("[", "a list")), line)
            self.starts.append(event)
            self.tree.open({} if is_map else [], line)
        elif isinstance(event, yaml.CollectionEndEvent):
            node = self.tree.close()
            if anchor := self.starts.pop().anchor:
                self.anchors[anchor] = node

    def _scalar(self, event: Any, line: int) -> None:
        text, bare = event.value, not event.style
        is_key = self.tree.wants_key
        if bare:
            self._check_bare(event, is_key, line)
        if is_key:
            self.tree.key(text, line, merging=bare and text == "<<")
        else:
            text = "" if bare and not event.tag and text in ("null", "~") else text
            self.tree.scalar(text, line)
        if event.anchor:
            if bare and not is_key:
                self.unused[event.anchor] = line
            self.anchors[event.anchor] = TreeValue(text, Place(line), 1, len(text))

    def _check_bare(self, event: Any, is_key: bool, line: int) -> None:
        """Catch the unquoted values that are valid YAML and yet lose part of what was typed."""
        end, text = event.end_mark, event.value
        after = self.lines[end.line][end.column : end.column + 40] if end.line < len(self.lines) else ""
        report, file = self.tree.report, self.tree.file
        if self.inside_brackets and is_key and not after.lstrip().startswith(":"):
            hint = 'put quotes round a value that has a comma or starts with {, as in {total: "max(a, b)"}'
            if ":" in text:
                hint = "put a space after the colon"
            report.error(_stray(text), Position(file, line), hint)
        elif self.inside_brackets and after.startswith(",") and text.count("(") > text.count(")"):
            hint = 'inside { } or [ ], put quotes round a value that has a comma, as in "max(a, b)"'
            raise error(f'the comma after "{excerpt(text)}" cuts the value short', Position(file, line), hint)
        elif is_key and text.startswith("\xa0"):
            hint = "they come from pasting: indent the line again with the space bar"
            raise error("this line is indented with non-breaking spaces", Position(file, line), hint)
        elif not is_key and (comment := re.match(r" (#(?:[0-9]\w*|[0-9a-fA-F]{6}\b|[0-9a-fA-F]{3}$))", after)):
            hint = quote_hint(self.lines[end.line]) + "; for a comment, put a space after the #"
            report.warning(f'"{comment[1]}" starts a comment, and is left out', Position(file, end.line + 1), hint)

    def _alias(self, name: str, line: int) -> None:
        node = self.anchors.get(name)
        self.unused.pop(name, None)
        if node is None:
            hint = quote_hint(self.lines[line - 1])
            if self.anchors:
                hint = f"{suggest(name, self.anchors)} If it is text, {hint}"
            message = f'"*{name}" starts with *, so YAML looks for a finished &{name} above it, and there is none'
            raise error(message, Position(self.tree.file, line), hint)
        if not self.tree.wants_key:
            self.tree.repeat(node, line)
        elif isinstance(node.value, str):
            self.tree.key(node.value, line)
        else:
            raise self._unquoted("*", "an alias", line)

    def _unquoted(self, mark: str, meaning: str, line: int) -> PnpError:
        message = f"a value that starts with {mark} needs quotes, or YAML takes it for {meaning}"
        return error(message, Position(self.tree.file, line), quote_hint("".join(self.lines[line - 1 : line])))


def _stray(text: str) -> str:
    return f'"{excerpt(text)}" stands inside {{ }} with no value'


def told_as_stray(key: str, report: Report) -> bool:
    """Whether an unknown key is only the rest of a value that lacks its quotes, as has been said."""
    return any(problem.message == _stray(key) for problem in report.problems)
