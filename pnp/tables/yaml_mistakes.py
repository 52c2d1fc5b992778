"""Turn a YAML parser's complaint into the mistake that a writer made."""

import re

import yaml

from pnp.problems import PnpError, Position, error
from pnp.tables.limits import too_deep

_LINE = re.compile(r"""(?P<lead>\s*(?:- +)*)(?P<key>[^\s'"{\[*][^:]*:[ \t]+)?(?P<value>.*)""", re.DOTALL)
_QUOTED = re.compile(r"""(?:"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+')""", re.DOTALL)
_BARE_LIVE = re.compile(r"(?:(?<=[:,] )|(?<=\[))(?:\{\{.*?\}\}[^,{}\[\]]*)+")
_BARE_COLOUR = re.compile(r"[ \[](#(?:[0-9a-fA-F]{3}){1,2})\b.*[]}]")
_LONGEST_LINE = 2_000


def _parts(line: str) -> tuple[str, str]:
    found = _LINE.match(line[:_LONGEST_LINE])
    assert found
    return found["key"] or "", found["value"].strip()


def quote_hint(line: str) -> str:
    """The line as it should have been typed."""
    key, value = _parts(line)
    if re.fullmatch(r"\{[\w ]+: .*\}|\[.*\]", value) and (live := _BARE_LIVE.search(value)):
        return f"put quotes round the value inside the brackets: {_quoted(live[0].strip())}"
    if not value or len(key + value) > 90:
        return "put quotes round the whole value"
    return f"put quotes round the whole value: {key}{_quoted(value)}"


def _quoted(value: str) -> str:
    return "'" + value.replace("'", "''") + "'" if '"' in value or "\\" in value else f'"{value}"'


def explain(failure: yaml.MarkedYAMLError, lines: list[str], file: str, inside_brackets: bool) -> PnpError:
    """The mistake is told from the type of the failure and from what stands at its marks, never from its words."""
    is_scanning = isinstance(failure, yaml.scanner.ScannerError)
    inside_brackets &= not is_scanning
    # Where the thing that was being read starts, and where it could not go on.
    start, end = failure.context_mark, failure.problem_mark
    reading, rest = _text_from(start, lines), _text_from(end, lines)
    read = reading[: len(reading) - len(rest)]
    last = len(lines) - 1
    at = min(end.line, last) if end else 0
    began = min(start.line, last) if start else at

    def mistake(index: int, message: str, hint: str) -> PnpError:
        return error(message, Position(file, index + 1), hint)

    # Newer versions of libyaml have a limit of their own, which they may reach while looking ahead.
    if is_scanning and reading == rest and rest.startswith(("[", "{")):
        return too_deep(Position(file, at + 1))
    if re.match(r"[ -]*\t", lines[at]):
        return mistake(at, "this line is indented with a tab, which YAML does not allow", "indent with spaces")
    if re.match(r" *\xa0", lines[at]):
        return mistake(at, "this line is indented with non-breaking spaces", "indent it again with the space bar")
    for index in (at, began, max(at - 1, 0)):
        if re.match(r"[ -]*[\w ]+:\xa0", lines[index][:_LONGEST_LINE]):
            return mistake(index, "a non-breaking space follows the colon", "retype it with the space bar")
    in_quotes = is_scanning and read.startswith(("'", '"')) and not _QUOTED.match(read)
    if in_quotes and read[0] == '"' and re.search(r"\\[xuU]?\Z", read + "\\" * rest.startswith("\\")):
        hint = "use single quotes round the value, or / between folders"
        return mistake(at, "inside double quotes, a backslash starts a special code", hint)
    if in_quotes:
        return mistake(began, "the quote that opens here is never closed", "add the closing quote")
    if is_scanning and start and end and start.line < end.line and not read.startswith(("|", ">")):
        hint = "write key: value, with a space after the colon; text that runs on must be indented further"
        return mistake(began, "this line has no key", hint)
    for index in range(max(min(began, at - 3), 0), at + 1) if inside_brackets else ():
        if found := _BARE_COLOUR.search(_QUOTED.sub("", lines[index][:_LONGEST_LINE])):
            message = f'"{found[1]}" starts a comment, which hides the rest of the line'
            return mistake(index, message, f'put quotes round it: "{found[1]}"')
    if inside_brackets and began != at:
        return mistake(began, "the bracket that opens here is not closed", "close it, or " + quote_hint(lines[began]))
    if cause := _needs_quotes(lines[at], inside_brackets):
        return mistake(at, *cause)
    # A quote left open runs on to the next one, and the parser only stumbles there.
    for index in range(at - 1, max(began, at - 200) - 1, -1):
        value = _parts(lines[index])[1]
        if value[:1] in ("'", '"') and value.count(value[0]) == 1 and value[0] in lines[at]:
            return mistake(index, "the quote that opens here is never closed", "add the closing quote")
    if is_scanning and not reading and rest.startswith(":"):
        if at and re.fullmatch(r"\s*(- +)?[\w-]+(:\S.*)?", lines[at - 1][:_LONGEST_LINE]):
            return mistake(at - 1, "this key needs a colon and a space after it", "write key: value")
        hint = 'line it up with the keys beside it; if it continues the text above, put quotes round text with ": "'
        return mistake(at, "this line is indented further than the key above it", hint)
    if read.startswith(("|", ">")) if is_scanning else start and not inside_brackets:
        hint = "keys of one section, and the dashes of one list, must start in the same column"
        return mistake(at, "this line does not line up with those above it", hint)
    hint = "check the indentation, quotes and brackets near here"
    return mistake(at, f"this is not valid YAML: {failure.problem}", hint)


def _text_from(mark: yaml.Mark | None, lines: list[str]) -> str:
    return "\n".join(lines[mark.line :])[mark.column :] if mark else ""


def _needs_quotes(line: str, inside_brackets: bool) -> tuple[str, str] | None:
    value, hint = _parts(line)[1], quote_hint(line)
    first = value[:1]
    if not first:
        return None
    if inside_brackets and (run_on := re.search(r"[{,] *(\w+: [^\s,:{}\[\]'\"]+) +(\w+): ", value)):
        hint = f"write {run_on[1]}, {run_on[2]}: … or, if that is all one value, put quotes round it"
        return f'a comma seems to be missing before "{run_on[2]}"', hint
    if inside_brackets and re.search(r"\[[^]{}]*\}", _QUOTED.sub("", value)):
        return "a [ on this line is not closed", "add a ] after the last item of the list"
    if inside_brackets and re.match(r"\[|\{[\w ]+: ", value):
        return "a value inside these brackets cannot be read", 'put quotes round it, as in {total: "{d8, d6}kh1"}'
    if first in "{[" and re.fullmatch(r"\{[\w ]+: .*\}|\[.*\]", value):
        return None
    if first in "{[*&!%@`|>," and not re.fullmatch(r"[|>][-+0-9]*|[*&][\w-]+", value):
        return f"a value that starts with {first} needs quotes", hint
    if first in "'\"":
        whole = re.fullmatch(r"""("(?:[^"\\]|\\.)*"|'(?:[^']|'')*')\s*(#.*|:(\s.*)?)?""", value)
        return None if whole or value.count(first) == 1 else ("the text goes on after its closing quote", hint)
    if first in "“‘" and ": " in value:
        return (
            'YAML does not take curly quotes as quotes, so the ": " inside them starts a key',
            'use straight quotes: "',
        )
    if _parts(line)[0] and (": " in value or value.endswith(":")):
        return 'a value that holds ": " needs quotes', hint
    if _parts(line)[0] and (value == "-" or value.startswith(("- ", "? "))):
        return f"a value that starts with {first} needs quotes", hint
    return None
