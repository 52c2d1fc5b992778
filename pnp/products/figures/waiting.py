"""The same helpers for a row's Markdown, which is worked out before any piece is, since pieces may print its words.

Each call waits until the text is put in a page or on a sheet. A piece never holds the result, so nothing is circular.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import wraps
from typing import Any

from jinja2 import Undefined

from pnp.game.model import GM, PUBLIC
from pnp.products.figures.arranging import Arrow
from pnp.render.helpers.context import Context, HelperCall, Record

Helpers = dict[str, Callable[..., Any]]
_PARTS = ("piece", "step")


def waiting(context: Context, helpers: Helpers) -> Helpers:
    def put_off(name: str) -> Callable[..., object]:
        @wraps(helpers[name])
        def noted(*arguments: object, **named: object) -> object:
            audience = context.game.audience
            # A player's deck of the cast has their own card alone, which is not what the box holds.
            audience = PUBLIC if name == "components" and audience != GM else audience
            call = HelperCall(name, _data(arguments), _data(named), audience)
            if name == "steps" and not _has_pieces(call):
                # Its words stay part of the text.
                return call.made(helpers.__getitem__)
            return call if name in _PARTS else context.insert(call)

        return noted

    return helpers | {name: put_off(name) for name in helpers if name != "arrow"}


def _data(value: object) -> Any:
    """Plain data, which can be read twice, and digested with the rest of the game."""
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    if value is None or isinstance(value, str | int | float | Arrow | HelperCall):
        return value
    if isinstance(value, Record):
        return Record(value.table_name, replace(value.table, rows=()), value.row)
    if isinstance(value, Mapping):
        return {key: _data(each) for key, each in value.items()}
    return [_data(each) for each in value] if isinstance(value, Iterable) else str(value)


def _has_pieces(value: object) -> bool:
    if isinstance(value, HelperCall):
        return value.name == "piece" or _has_pieces(value.arguments)
    return isinstance(value, list) and any(map(_has_pieces, value))
