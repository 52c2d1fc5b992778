"""What a helper is given.

A helper module has `functions(context) -> dict[str, Callable]`. Helpers return Markdown or plain values, and raise
`problems.error(message, hint=...)`; the page adds the file and line, and carries on.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Protocol

from pnp.engine.params import Param
from pnp.files import digest
from pnp.game.casting import called
from pnp.game.model import GM, Game
from pnp.problems import Position, Report, error
from pnp.render import cell_text
from pnp.render.helpers.texts import Joined, ParamText, as_typed
from pnp.render.traced import Traced
from pnp.tables.model import Prose, Row, Table
from pnp.words import listed, named

# Stands for one of `Context.inserts` until the page is whole, and its margin is known.
INSERT = re.compile("\ufdd1([0-9]{1,9})\ufdd2")


@dataclass(frozen=True)
class Include:
    file: str
    section: str | None
    level: int | None


@dataclass(frozen=True)
class HouseRules:
    pass


@dataclass(frozen=True)
class HelperCall:
    """One that cannot be made yet. It is for a reader who knows what `audience` does, and may hold other calls."""

    name: str
    arguments: Sequence[object]
    named: Mapping[str, object]
    audience: str

    def made(self, helper: Callable[[str], Callable[..., object]]) -> object:
        def given(value: object) -> object:
            if isinstance(value, HelperCall):
                return value.made(helper)
            return list(map(given, value)) if isinstance(value, list) else value

        return helper(self.name)(*map(given, self.arguments), **{key: given(each) for key, each in self.named.items()})

    def __str__(self) -> str:
        within = "steps(…)" if self.name == "step" else "row_of(…), fan_of(…) or diagram(…)"
        raise error(f"{self.name}() prints nothing by itself", hint=f"put it in {within}")


Wanted = Include | HouseRules | HelperCall
# The characters who all read something. None is the GM, and none at all is the public.
Readers = tuple[str, ...] | None


def readers_of(audience: str) -> Readers:
    name = audience.removeprefix("player:")
    return None if audience == GM else (name,) if name != audience else ()


@dataclass(frozen=True)
class Passage:
    """Markdown for some characters alone. `names` are as typed, and may be those of groups."""

    text: Traced
    names: tuple[str, ...]
    readers: frozenset[str]


# By place, words and names.
Passages = dict[tuple[Position, str, tuple[str, ...]], Passage]


class Store(Protocol):
    """Somewhere to keep things between builds."""

    def get(self, key: str) -> Any: ...
    def put(self, key: str, value: object) -> None: ...


class HelperSource(Protocol):
    """The `Edition`, which the helpers of the layers above need."""

    def helper(self, context: "Context", name: str) -> Callable[..., str]: ...


@dataclass(frozen=True)
class Context:
    """`game` is the reader's view. `figures` gathers the SVG files that the Markdown refers to.

    `odds` are the answers given so far, and `store` keeps them between builds. `whole` has the secrets too, for
    helpers that tell `readers` apart, and `passages` are those that the GM's copies have shown.
    """

    game: Game
    report: Report
    store: Store | None = None
    figures: dict[str, str] = field(default_factory=dict)
    odds: dict[Any, Any] = field(default_factory=dict)
    inserts: list[Wanted] = field(default_factory=list)
    whole: Game | None = None
    readers: Readers = ()
    passages: Passages = field(default_factory=dict)
    edition: HelperSource | None = field(default=None, repr=False, compare=False)

    def pictured(self, product: object, titles: Sequence[str]) -> str:
        """Those of a product's pieces, small, for an example."""
        if self.whole is None and self.edition is None:
            raise error("pieces cannot be shown here", hint="put this in a page, or in a sheet's `rules`")
        if not titles:
            return ""
        call = HelperCall("row_of", [product, list(titles)], {"mm": min(24 * len(titles), 76)}, self.game.audience)
        return str(call.made(partial(self.edition.helper, self))) if self.edition else self.insert(call)

    def awaits_pieces(self, markdown: str) -> bool:
        return any(
            isinstance(each, HelperCall) for n in INSERT.findall(markdown) for each in self.inserts[int(n) :][:1]
        )

    def insert(self, wanted: Wanted) -> str:
        self.inserts.append(wanted)
        return f"\ufdd1{len(self.inserts) - 1}\ufdd2"

    def figure(self, svg: str, name: str = "figure") -> str:
        """Keep a drawing, and return the path to put in `![alt](path)`."""
        path = f"figures/{name}-{digest(svg.encode())[:10]}.svg"
        self.figures[path] = svg
        return path


@dataclass(frozen=True)
class MechanicName:
    """What a mechanic's name means in a page; `context.game.mechanics[name]` is the mechanic."""

    name: str

    def __str__(self) -> str:
        return self.name


class Record(Mapping[str, Any]):
    """A row as templates see it: `row.card_name` or `row["Card Name"]`, with whole numbers as numbers."""

    def __init__(self, table_name: str, table: Table, row: Row) -> None:
        self.table_name, self.table, self.row = table_name, table, row

    def __getitem__(self, name: str) -> Any:
        column = self.table.column(name) or self.table.roles.get(name)  # type: ignore[call-overload]
        if column is None:
            raise KeyError(name)
        return typed_cell(self.row.cells.get(column, ""))

    def __iter__(self) -> Iterator[str]:
        return iter(self.table.columns)

    def __len__(self) -> int:
        return len(self.table.columns)

    def __str__(self) -> str:
        return self.table.text(self.row, "title")


class Records(tuple[Record, ...]):
    """A table as templates see it: a list of rows, where `cast["Ines"]` finds one by its title."""

    name: str

    @classmethod
    def of(cls, name: str, table: Table) -> "Records":
        records = cls(Record(name, table, row) for row in table.rows)
        records.name = name
        return records


class People(list[Record]):
    """Printed, they are their names in this run."""

    @property
    def text(self) -> Joined:
        names = [called(each.table.text(each.row, "title")) for each in self]
        made = Joined(listed(names))
        made.markdown = listed([cell_text.to_markdown(name) for name in names])
        return made

    def __str__(self) -> str:
        return str(self.text)


def typed_cell(cell: Any) -> Any:
    if isinstance(cell, list):
        return [typed_cell(each) for each in cell]
    if isinstance(cell, dict):
        return {key: typed_cell(each) for key, each in cell.items()}
    if isinstance(cell, Prose):
        text = Joined(cell)
        text.markdown = cell.markdown
        return text
    # Only where the number prints exactly as typed: +1 and 010 stay text.
    digits = cell.removeprefix("-")
    whole = digits.isascii() and digits.isdigit() and len(cell) < 16 and str(int(cell)) == cell
    return int(cell) if whole else as_typed(cell)


def page_params(value: object) -> Any:
    """Params as templates see them: text prints as a cell does, and `0.10` counts as a number."""
    if isinstance(value, list):
        return [page_params(each) for each in value]
    if isinstance(value, Mapping):
        return {key: page_params(each) for key, each in value.items()}
    if isinstance(value, Param) and named(value) is not value:
        return as_typed(named(str(value)))
    if isinstance(value, Param):
        return ParamText.of(value, value._name, value._position)
    return as_typed(value) if isinstance(value, str) else value
