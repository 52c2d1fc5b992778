"""Helpers that depend on who is reading: passages for some characters alone, and the members of a group."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from pnp.game.model import GM, Game
from pnp.game.tables.links import groups_in, named_in
from pnp.game.view import hidden_columns
from pnp.problems import NOWHERE, Position, error, suggest
from pnp.render import cell_text
from pnp.render.helpers.context import INSERT, Context, Passage, People, Record
from pnp.render.helpers.layout import Caller, box, passage_of
from pnp.render.labels import label_for
from pnp.render.run import RUN
from pnp.render.traced import Traced, joined, made_at
from pnp.tables.model import Row, Table, folded
from pnp.words import listed, original
from pnp.words import named as translated

_BLOCK = re.compile(r"\n|^(?:[#>|]|[-*+] |\d+[.)] )")
_ROWS, _ROW_START = re.compile(r"\|.*(?:\s*\n\|.*)*"), re.compile(r"^\|", re.M)
_LAST_PICTURE = re.compile(r"(?:!\[.*[])}]|<img\b[^<>]*>)\s*$")
_UNDER_HEADER = re.compile(r"^\|(?: *:?-+:? *\|)+ *$", re.M)


def functions(context: Context) -> dict[str, Callable[..., Any]]:
    @cache
    def cast() -> "_Cast":
        return _Cast(context.whole or context.game)

    def only_for(*names: Any, text: str = "", caller: Caller = None) -> str:
        """A passage that only these characters and groups get. The GM's copy has every one, with its readers."""
        if context.whole is None:
            hint = "put it in a page, a row's Markdown, or a sheet's section of `rules`"
            raise error("only_for() cannot stand here, where every reader gets the same words", hint=hint)
        if not names or not (text or caller):
            raise error("only_for() needs readers and a passage", hint='write {% call only_for("Ada") %}…{% endcall %}')
        named = [str(original(each)) for name in names for each in (name if isinstance(name, list | tuple) else [name])]
        readers = frozenset(who for name in named for who in cast().named(name))
        if context.readers == () and not (context.game.spec.packets and context.game.spec.packets.each):
            message = (
                "passages for some readers are left out of public files, and this game has no packets to put them in"
            )
            context.report.warning(message, context.game.at("packets"), "add `packets: {each: TABLE}` to game.yaml")
        if context.readers is not None:
            return passage_of(text, caller) if context.readers and readers.issuperset(context.readers) else ""
        passage = passage_of(text, caller)
        if not caller:
            # Words in quotes have no line of their own.
            passage = made_at(str(passage), Position((RUN.get().page or NOWHERE).file))
        # An include has another number in each page that works it out.
        key = (passage.places[0], INSERT.sub("", str(passage)), tuple(named))
        context.passages[key] = Passage(passage, tuple(named), readers)
        label = cell_text.to_markdown(label_for(listed(map(translated, named))))
        if _ROWS.fullmatch(passage.strip()) and not _UNDER_HEADER.search(passage):
            # A box would cut their table in two.
            return Traced.of(_ROW_START.sub(lambda start: f"{start[0]} \\[**{label}**\\]", passage), passage.places)
        # No line breaks before a bracket unless it is let, and a picture may have filled the line.
        end = "\u200b" * bool(_LAST_PICTURE.search(passage) or context.awaits_pieces(passage)) + "\\]"
        return box(label, passage) if _BLOCK.search(passage) else joined([f"\\[**{label}:** ", passage, end])

    def members(group: Any) -> People:
        """The characters in a group, or the owners of a row. Where groups are secret, only members may ask."""
        is_owned = isinstance(group, Record) and "owner" in group.table.roles
        name = group.table.text(group.row, "owner") if is_owned else str(original(group))
        everyone = cast().named(name)
        is_open = cast().groups_are_public or (context.readers and set(everyone).issuperset(context.readers))
        if context.readers is not None and not is_open:
            hint = f'put it between {{% call only_for("{name}") %}} and {{% endcall %}}, or on a piece that they own'
            raise error(f'who is in "{name}" is a secret from some who read this', hint=hint)
        return People(cast().record(who) for who in everyone)

    return {"only_for": only_for, "members": members}


def cast_name(game: Game) -> str:
    """The table of characters: the one that has packets, or else owns things, has groups or keeps secrets."""
    specs = game.spec.tables
    names = [game.spec.packets.each if game.spec.packets else None, *(spec.owner for spec in specs.values())]
    names += [name for name, spec in specs.items() if spec.groups or spec.secret]
    return next((name for name in names if name in game.tables), "") or ""


class _Cast:
    def __init__(self, game: Game) -> None:
        self._name = cast_name(game)
        if not self._name:
            raise error("this game has no characters", hint="add `packets: {each: TABLE}` to game.yaml")
        self._table, spec = game.tables[self._name], game.spec.tables[self._name]
        self._groups, hidden = groups_in(self._table, spec), hidden_columns(game, self._name)
        self._hidden = hidden.secret | hidden.gm
        self.groups_are_public = bool(spec.groups) and self._table.column(spec.groups or "") not in self._hidden
        self._gm = {GM, folded(game.spec.packets.host_title) if game.spec.packets else GM}

    def named(self, text: str) -> list[str]:
        """The titles of those whom a text names, as an Owner cell would."""
        rows: list[Row] = []
        for name in named_in(text, self._table):
            if row := self._table.find(name):
                rows.append(row)
            elif folded(name) in self._groups:
                rows += self._groups[folded(name)][1]
            elif folded(name) not in self._gm:
                known = [
                    *(self._table.text(each, "title") for each in self._table.rows),
                    *(n for n, _ in self._groups.values()),
                ]
                raise error(f'"{name}" is neither a character nor a group', hint=suggest(name, [*known, "GM"]))
        return list(dict.fromkeys(self._table.text(row, "title") for row in rows))

    def record(self, name: str) -> Record:
        """The name, and all that is public."""
        table, row = self._table, self._table.find(name)
        assert row is not None
        gone = self._hidden - {table.roles.get("title")}
        cells = {column: cell for column, cell in row.cells.items() if column not in gone}
        roles = {role: column for role, column in table.roles.items() if column not in gone}
        return Record(self._name, Table(table.file, tuple(cells), (), roles), replace(row, cells=cells))
