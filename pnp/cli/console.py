"""Problems and colour on the terminal."""

import os
import re
from collections.abc import Iterable
from typing import Any

import click

from pnp.problems import Problem

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}


def styled(text: str, **style: Any) -> str:
    """Colour for a terminal. click strips it again when the output is piped."""
    return text if os.environ.get("NO_COLOR") else click.style(text, **style)


def printable(text: str) -> str:
    """Text from a user's file, without the control codes that a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def show_problems(problems: Iterable[Problem]) -> None:
    for problem in problems:
        label = f"{problem.severity}:"
        coloured = styled(label, fg=_COLOURS[problem.severity], bold=True)
        click.echo(printable(str(problem)).replace(label, coloured, 1), err=True)
