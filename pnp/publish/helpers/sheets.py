"""Helpers for sheets."""

from collections.abc import Callable
from typing import Any

from pnp.publish.helpers.context import Context


def functions(context: Context) -> dict[str, Callable[..., Any]]:
    return {}
