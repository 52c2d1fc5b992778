"""Where a template failed, and what to tell its writer."""

import re
import traceback
from collections.abc import Mapping
from dataclasses import replace
from types import FrameType
from typing import Any

from jinja2 import (
    TemplateNotFound,
    TemplateSyntaxError,
    UndefinedError,
)
from jinja2.exceptions import SecurityError

from pnp.files import TEMPLATES
from pnp.game.view import host_alone
from pnp.problems import PnpError, Position, Problem, Recurring, error, suggest
from pnp.render.helpers.context import Context, Record
from pnp.render.helpers.texts import CellText
from pnp.render.run import Runaway
from pnp.render.sandbox import MORE_NAMES, Absent
from pnp.tables.model import plain
from pnp.tables.values import excerpt

# `{% extends "pnp/card.html" %}` reaches the bundled file even where the game has one of that name.
BUNDLED = "pnp/"


def innermost_line(failure: BaseException) -> tuple[str, int | None]:
    """The last place in the game's own files that the failure passed through."""
    frames: list[tuple[FrameType, int]] = list(traceback.walk_tb(failure.__traceback__))
    callers = list(traceback.walk_stack(frames[0][0].f_back)) if frames and frames[0][0].f_back else []
    for frame, line in [*reversed(frames), *callers]:
        template = frame.f_globals.get("__jinja_template__")
        if template is not None and not (template.filename or BUNDLED).startswith(BUNDLED):
            return template.filename, template.get_corresponding_lineno(line)
    return "", None


def with_row(problem: Problem, failure: BaseException, record: object, start: Position) -> Problem:
    """A sound line that fails on some rows' cells names those rows, unless it `start`s in one of their cells."""
    if not isinstance(record, Record) or not (row := record.row).position.file:
        return problem
    if isinstance(failure, Absent):
        is_the_rows = failure.hint is not None and failure.name in map(plain, row.cells.values())
    else:
        is_the_rows = isinstance(failure, PnpError | TypeError | ValueError | ArithmeticError)
    if not is_the_rows or start in map(row.at, row.cells):
        return problem
    title = excerpt(str(record))
    called = f'"{title}"' if title else "the row"
    told = replace(problem, message=f"for {called} at {row.position}, {problem.message}")
    return Recurring.of(told, problem, row.position, title or str(row.position))


def explained(failure: BaseException, names: Mapping[str, Any], context: Context) -> PnpError:
    said = str(getattr(failure, "message", None) or failure)
    if isinstance(failure, PnpError):
        return failure
    if isinstance(failure, Runaway | RecursionError | MemoryError):
        reason = said if isinstance(failure, Runaway) else "it calls itself without end"
        return error(f"the template was stopped: {reason}", hint="look for a loop that runs far longer than you meant")
    if isinstance(failure, TemplateNotFound):
        bundled = sorted(path.stem for path in TEMPLATES.glob("*.html"))
        own = [
            name.removeprefix("templates/").removesuffix(".html") for name in context.game.folder.glob("templates/*")
        ]
        missing = str(failure.name).removesuffix(".html")
        return error(f'there is no template "{missing}"', hint=suggest(missing, [*own, *bundled]))
    if isinstance(failure, TemplateSyntaxError):
        line = "".join((failure.source or "").split("\n")[failure.lineno - 1 : failure.lineno])
        code = " ".join(re.findall(r"\{[{%].*?(?:[}%]\}|$)", re.sub(r"\"[^\"]*\"|'[^']*'", "''", line)))
        curly = re.search("[“”‘’]", code)
        hint = 'use straight quotes (") inside {{ }}' if curly else "check that each {{ }}, {% %} and quote is closed"
        if not curly and re.search(r"\b\d+[dD](?:\d|[fF]\b)", code):
            hint = 'put quotes round dice, as in chance("2d6 >= 7")'
        if spaced := re.search(r"\brow\.(\w+) (?!(?:if|else|or|and|not|in|is)\b)(\w+)", code):
            hint = f"write a space in a column's name as _: row.{spaced[1]}_{spaced[2]}"
        return error(f"cannot read this line: {said}", hint=hint)
    if isinstance(failure, SecurityError):
        return error(f"a template may not do this: {said}", hint="templates can use only the game's own data")
    if isinstance(failure, UndefinedError):
        if not isinstance(failure, Absent):
            return error(said, hint="check the spelling")
        if failure.hint is not None:
            return error(said, hint=failure.hint)
        name, game = failure.name, context.game
        if name in names[MORE_NAMES] and name not in (*game.params, *game.spec.tables):
            return error(f"{name} is a helper, and prints nothing until it is called", hint=f"write {name}(…)")
        if re.match(r"[dD]\d", name) or any(name in each.outcome_names for each in game.mechanics.values()):
            return error(f'unknown name "{name}"', hint=f'put quotes round a formula or an outcome: "{name}"')
        if name in game.params:
            return error(f'unknown name "{name}"', hint=f"write params.{name}")
        if name in game.spec.tables and game.spec.tables[name].audience == "gm":
            return error(f'the table "{name}" is {host_alone(game)}', hint="give the product `audience: gm`")
        if (name in game.spec.tables or name in game.declared("mechanics")) and context.report.failed:
            # It could not be loaded, and that has been said.
            return PnpError([])
        if isinstance(row := names.get("row"), Record) and name in row:
            return error(f'unknown name "{name}"', hint=f"write row.{name}")
        return error(f'unknown name "{name}"', hint=suggest(name, sorted({*names, *names[MORE_NAMES]} - {MORE_NAMES})))
    if isinstance(failure, TypeError) and CellText.__name__ in said:
        return error(
            "a cell that is blank or holds words cannot be used here",
            hint='fill in a whole number, or write "(column or 0)"',
        )
    return error(f"cannot work this out: {said}", hint="check that each value is of the kind that is needed here")
