"""Typing game.yaml by its schema. A faulty part is reported and left out, so that the rest is still checked."""

import copy
import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from pnp.game.kinds import implied_kind
from pnp.game.languages import TAG
from pnp.game.schema.base import descriptions
from pnp.game.schema.game import FORMAT, GameSpec
from pnp.game.schema.products import ProductSpec, kinds_with, spec_of
from pnp.problems import Report, error, nearest, suggest
from pnp.tables.yaml_document import Document, told_as_stray

Path = tuple[str | int, ...]

_EXPECTED = {
    "int": ("a whole number", "write it in digits, such as 2"),
    "float": ("a number", "write it in digits, such as 1.5"),
    "finite": ("a number", "write it in digits, such as 1.5"),
    "bool": ("yes or no", "write yes or no"),
    "string_type": ("text", "put it in quotes if it starts with { or [, or holds a colon or a comma"),
    "dict": ("a set of `key: value` lines", "put each key on a line of its own, indented under this one"),
    "model": ("a set of `key: value` lines", "put each key on a line of its own, indented under this one"),
    "tuple": ("a list", "write it as [one, two], or as lines that start with a dash"),
    "list": ("a list", "write it as [one, two], or as lines that start with a dash"),
}
_SECTIONS = ("params", "tables", "mechanics", "dice", "products")
_OTHER_SPELLINGS = {"license": "licence", "colours": "colors", "name": "title", "parameters": "params"}
_OTHER_WORDS = {"circle": "round", "disc": "round", "square": "rectangle", "double-sided": "duplex", "double": "duplex"}


def validate(document: Document, report: Report) -> tuple[GameSpec, set[Path]]:
    """The sound parts of the file, and the paths of those left out."""
    if not isinstance(document.data, dict):
        hint = "start it with the lines `format: 1` and `title: My Game`"
        raise error(f"{document.file} does not describe a game", document.position(), hint)
    data: dict[str, Any] = copy.deepcopy(document.data)
    _check_format(data.get("format"), document)
    left_out: set[Path] = set()
    for name, field in GameSpec.model_fields.items():
        if data.get(name) == "" and not field.is_required():
            del data[name]
    while True:
        try:
            return GameSpec.model_validate(data), left_out
        except ValidationError as failure:
            found = _most_telling(failure.errors(), data)
        for path, details in found.items():
            # A key that is missing or empty because it was left out has been reported already.
            explained = any(gone[: len(path)] == path or gone[:-1] == path[:-1] for gone in left_out)
            is_told = details["type"] == "extra_forbidden" and told_as_stray(str(path[-1]), report)
            if not is_told and not (explained and details["type"] in ("missing", "too_short", "value_error")):
                message, hint = _explain(path, details, _product_at(path, data))
                is_stray = details["type"] == "extra_forbidden" and len(path) == 1
                if is_stray and (section := _section_meant(str(path[0]), document.data)):
                    hint = f'if it belongs under "{section}", indent it with two spaces'
                report.error(message, document.position(*path), hint)
        for path, details in found.items():
            left_out.add(_leave_out(data, path[:-1] if details["type"] == "missing" else path))
        data = {"format": str(FORMAT), "title": "Untitled"} | data


def _section_meant(key: str, typed: Any) -> str:
    """The section above an unknown key at the margin, which may only have lost its indent."""
    known = [each for each in takewhile(lambda each: each != key, typed) if each in GameSpec.model_fields]
    is_misspelt = key in _OTHER_SPELLINGS or nearest(key, GameSpec.model_fields, cutoff=0.75)
    return known[-1] if known and known[-1] in _SECTIONS and not is_misspelt else ""


def _check_format(stated: object, document: Document) -> None:
    if not isinstance(stated, str) or not re.fullmatch(r"-?[0-9]{1,9}", stated) or int(stated) == FORMAT:
        return
    if int(stated) > FORMAT:
        message = f"this game is in format {stated}, and this version of pnp reads format {FORMAT}"
        raise error(message, document.position("format"), "upgrade pnp to open it")
    raise error(f"there is no format {stated}", document.position("format"), f"write `format: {FORMAT}`")


def _most_telling(errors: Sequence[ErrorDetails], data: object) -> dict[Path, ErrorDetails]:
    """One error for each place. Where a key may take several shapes, the one that got furthest is meant."""
    found: dict[Path, ErrorDetails] = {}
    for details in errors:
        path, value = [], data
        for step in details["loc"]:
            if (isinstance(value, dict) and step in value) or (isinstance(value, list) and isinstance(step, int)):
                path.append(step)
                value = value[step]  # type: ignore[index]
        missing = [details["loc"][-1]] if details["type"] == "missing" else []
        found.setdefault((*path, *missing), details)
    return {path: details for path, details in found.items() if not any(_inside(other, path) for other in found)}


def _inside(path: Path, outer: Path) -> bool:
    return len(path) > len(outer) and path[: len(outer)] == outer


def _leave_out(data: Any, path: Path) -> Path:
    # Taking an item from a list would move the others to the wrong lines, so the whole list goes.
    path = next((path[:at] for at, step in enumerate(path) if isinstance(step, int)), path)
    for step in path[:-1]:
        data = data.get(step, {})
    if path:
        data.pop(path[-1], None)
    return path


def _product_at(path: Path, data: dict[str, Any]) -> type[ProductSpec] | None:
    """The schema of the product that this is inside. Kinds share keys, and mean different things by them."""
    return spec_of(implied_kind(data["products"][path[1]])) if len(path) > 2 and path[0] == "products" else None


def _explain(path: Path, details: ErrorDetails, product: type[ProductSpec] | None) -> tuple[str, str]:
    kind, given, context = details["type"], details["input"], details.get("ctx", {})
    key = next((step for step in reversed(path) if isinstance(step, str)), "the game")
    within = f" in {'.'.join(map(str, path[:-1]))}" if len(path) > 1 else ""
    models = _models_at(product, path[2:-1]) if product else _models_at(GameSpec, path[:-1])
    if product and kind == "extra_forbidden" and len(path) == 3 and (others := kinds_with(key)):
        message = f'"{key}" does nothing here: product "{path[1]}" makes {product.kind}'
        return message, f"it is for {' and '.join(others)}; take it out"
    if kind == "extra_forbidden":
        keys = [field.alias or name for model in models for name, field in model.model_fields.items()]
        if given == "" and not key.isidentifier():
            hint = "inside { }, a value that holds a comma needs quotes round it"
            return f'unknown key "{key}"{within}', "put a space after the colon" if ":" in key else hint
        return f'unknown key "{key}"{within}', suggest(_OTHER_SPELLINGS.get(key, key), keys)
    if kind == "missing":
        example = {"format": f"format: {FORMAT}", "title": "title: My Game"}.get(key, f"{key}: …")
        return f'"{key}" is missing{within}', f"add a line `{example}`"
    if kind == "literal_error":
        choices = re.findall(r"'([^']*)'", str(context["expected"]))
        if product and path[2:] == ("layout",):
            choices = list(product.layouts)
        typed = str(given).casefold()
        meant = _OTHER_WORDS[typed] if _OTHER_WORDS.get(typed) in choices else str(given)
        fields = product.model_fields.items() if product and len(path) == 3 else ()
        owner = next((name for name, field in fields if name != key and f"'{typed}'" in str(field.annotation)), "")
        return f"{key} cannot be {_shown(given)}", f"write `{owner}: {typed}`" if owner else suggest(meant, choices)
    if kind in ("too_short", "string_too_short"):
        return f"{key} is empty", "fill it in"
    for prefix, (expected, hint) in _EXPECTED.items():
        if kind.startswith(prefix):
            return f"{key} must be {expected}, not {_shown(given)}", hint
    said = details["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    if kind == "string_pattern_mismatch" and TAG in details["ctx"]["pattern"]:
        return f"{_shown(given)} is not a language tag", "use one such as de, ja or pt-BR"
    if kind == "string_pattern_mismatch":
        said = f"{_shown(given)} is not in the right form"
    described = (descriptions(model).get(key) for model in models if key in model.model_fields)
    return f"{key}: {said}", next(described, None) or "see the reference for game.yaml"


def _shown(value: object) -> str:
    if isinstance(value, str):
        return f'"{value[:40]}"' if value else "empty"
    return "a list" if isinstance(value, list | tuple) else "a set of keys"


def _models_at(root: type[BaseModel], path: Path) -> list[type[BaseModel]]:
    models: list[type[BaseModel]] = [root]
    names_next = False
    for step in path:
        if names_next or isinstance(step, int):
            names_next = False
            continue
        fields = [f for model in models for name, f in model.model_fields.items() if (f.alias or name) == step]
        if fields:
            models = [inner for field in fields for inner in _models_in(field.annotation)]
            names_next = any(getattr(field.annotation, "__origin__", None) is dict for field in fields)
    return models


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
