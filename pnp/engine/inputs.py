"""A mechanic's inputs: what kind each is, and whether a value suits it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from pnp.engine.mechanic import Input, Kind, Mechanic
from pnp.engine.operators import BINARY, Fields, as_number, frozen, items, spoken
from pnp.engine.params import Param, not_a_number
from pnp.engine.parser import parse
from pnp.engine.shorthand import spelt_out
from pnp.engine.syntax import Dice, names_in, walk
from pnp.engine.values import holds
from pnp.problems import PnpError, Report, error, nearest, suggest


class Forbidden(PnpError):
    """The inputs are each sound, but break the mechanic's `require`."""


def looks_like_dice(value: object) -> bool:
    return isinstance(value, str) and bool(re.match(r"[-+\d\s(){*]*([dD](\d|[%({]|[fF]\b)|(?<=\d)[wW]\d)", value))


def is_dice(value: object) -> bool:
    """Whether this is text such as `2d6+1`, which is rolled when a step reads it."""
    return looks_like_dice(value) and has_only_dice(value)


@lru_cache(maxsize=1024)
def has_only_dice(text: str) -> bool:
    try:
        tree = parse(text)
    except PnpError:
        return False
    return not names_in(tree) and any(isinstance(node, Dice) for node in walk(tree))


def input_for(name: str, default: object, options: tuple[str, ...] = ()) -> Input:
    """The input that a default shows."""
    if isinstance(default, Fields):
        return Input("row", default)
    if default == "" or isinstance(default, Mapping):
        raise error(f'"{name}" needs a default', hint="give a number, dice, a word, a list or a row such as cast.Ines")
    kind: Kind = "list" if isinstance(default, list | tuple) else "dice" if looks_like_dice(default) else "word"
    if as_number(default) is not None and not isinstance(default, bool):
        kind = "number"
    return Input(kind, _suited(name, Input(kind, default, options), default), options)


def bind(mechanic: Mechanic, given: Mapping[str, object]) -> dict[str, Any]:
    """Every input's value. Rows must have been looked up already."""
    report, values = Report(), {}
    for name in given:
        if name not in mechanic.inputs:
            choices = [*mechanic.inputs, *nearest(name, mechanic.params)]
            report.error(f'{mechanic.name} has no input "{name}"', hint=suggest(name, choices))
    for name, wanted in mechanic.inputs.items():
        with report.catching():
            values[name] = _suited(name, wanted, given.get(name, wanted.default))
    report.raise_if_failed()
    for condition, message in mechanic.require.items():
        if not holds(condition, {**mechanic.params, **values}):
            found = ", ".join(
                f"{name} is {spoken(values[name])}" for name in names_in(parse(condition)) if name in values
            )
            report.error(message or f"{mechanic.name} requires {condition}", hint=found)
    if report.failed:
        raise Forbidden(report.problems)
    return values


def _suited(name: str, wanted: Input, value: object) -> Any:
    value = frozen(value)
    if wanted.kind == "list":
        value = items(value)
    for each in value if wanted.kind == "list" else [value]:
        if wanted.options and not BINARY["in"](each, wanted.options):
            raise error(f'{name} cannot be "{spoken(each)}"', hint=suggest(spoken(each), wanted.options))
    if wanted.kind in ("number", "dice"):
        if (found := as_number(value)) is not None:
            return found
        # `bonus: 0` is the natural default for "dice, or none", so a number's place may be taken by dice.
        if isinstance(value, str) and is_dice(spelt := spelt_out(value)):
            return spelt.strip()
        if looks_like_dice(value):
            parse(value)
        if isinstance(value, Param):
            raise not_a_number(value)
        needs = "a number" if wanted.kind == "number" else "dice or a number"
        raise error(f'{name} must be {needs}, not "{spoken(value)}"')
    if wanted.kind == "row" and not isinstance(value, Fields):
        raise error(f'{name} must be a row of {wanted.table}, not "{spoken(value)}"')
    if wanted.kind == "word" and isinstance(value, tuple | Fields):
        raise error(f'{name} must be one word, not "{spoken(value)}"')
    return value
