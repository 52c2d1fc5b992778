"""What every product of one build shares."""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from pnp.game.model import Game
from pnp.game.view import Views, view
from pnp.press.fonts import FONT_SUFFIXES
from pnp.press.jobs import Fault, Style
from pnp.problems import Position, Problem, Report
from pnp.publish.helpers.context import Context, Record
from pnp.publish.options import Options
from pnp.publish.sandbox import Store
from pnp.publish.templating import Templates
from pnp.tables.model import Cell, Row, Table
from pnp.tables.text import decode

T = TypeVar("T")


@dataclass(frozen=True)
class Edition:
    """`whole` is the game with all its secrets. Products are given a view of it by `context`."""

    whole: Game
    options: Options
    report: Report
    templates: Templates
    _memory: dict[Hashable, Any] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, game: Game, options: Options, report: Report, store: Store | None = None) -> "Edition":
        # A lone file's folder may be anyone's Downloads, so what lies beside it does not restyle it.
        templates = Templates(game.folder, report, own_templates=not game.lone, store=store)
        game = _with_live_cells(game, templates, report)
        return cls(
            replace(game, theme=game.theme.with_low_ink()) if options.low_ink else game, options, report, templates
        )

    def in_low_ink(self) -> "Edition":
        whole = replace(self.whole, theme=self.whole.theme.with_low_ink())
        return Edition(whole, replace(self.options, low_ink=True), self.report, self.templates)

    @property
    def papers(self) -> tuple[str, ...]:
        return (self.options.paper,) if self.options.paper else tuple(dict.fromkeys(self.whole.spec.paper))

    def context(self, audience: str) -> Context:
        """The game as `audience` knows it, ready for templates."""
        views = self.once("views", lambda: Views(self.whole))
        return self.once(("context", audience), lambda: Context(views.of(audience), self.report))

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Work that several papers, products or packets would otherwise repeat."""
        if key not in self._memory:
            self._memory[key] = make()
        made: T = self._memory[key]
        return made

    def style(self, product: str | None, *names: str, **variables: Any) -> Style:
        """`base.css` and each `NAME.css`, then the game's `styles/NAME.css`, then the product's own sheets.

        All are templates, with `theme` and `variables`.
        """
        game, context = self.whole, self.context("public")
        sheets = []
        for name in ("base", *names):
            css = self.templates.render(f"{name}.css", context, variables)
            sheets.append((self.templates.source_of(f"{name}.css") if css else "", css))
        added = [] if game.lone else [f"styles/{name}.css" for name in ("base", *names)]
        own = game.spec.products[product].style if product else ()
        for file in (*filter(game.folder.has, added), *own):
            with self.report.catching(game.at("products", product or "", "style")):
                text = decode(game.folder.read(file), file, self.report)
                # In CSS, `{#` is a brace before an id and not the start of a comment.
                css = self.templates.render_text(
                    text.replace("{#", "{ #"), Position(file, 1), context, variables, False
                )
                sheets.append((file.replace("\\", "/"), css))
        return Style(str(game.folder.root), tuple(sheets), self._fonts, game.spec.language)

    def file_name(self, stem: str, paper: str) -> str:
        return f"{stem}-{paper}{'-low-ink' if self.whole.theme.low_ink else ''}.pdf"

    def blame(self, faults: Iterable[Fault], position: Position) -> None:
        """Report the press's faults, at `position` unless they know better."""
        game = self.whole
        for fault in faults:
            fonts = game.spec.theme.fonts.model_dump() if game.spec.theme.fonts else {}
            role = next((role for role, family in fonts.items() if fault.message == f'there is no font "{family}"'), "")
            where = game.at("theme", "fonts", role) if role else fault.position if fault.position.file else position
            self.report.extend([Problem(fault.severity, fault.message, where, fault.hint)])

    @cached_property
    def _fonts(self) -> tuple[tuple[str, str], ...]:
        folder, fonts = self.whole.folder, []
        for name in folder.glob("fonts/**/*"):
            if name.lower().endswith(FONT_SUFFIXES):
                with self.report.catching(Position(name)):
                    folder.read(name)
                    fonts.append((name, folder.seen["read", name]))
        return tuple(fonts)


def _with_live_cells(game: Game, templates: Templates, report: Report) -> Game:
    """Work out the `{{ }}` of each table's `live` columns. They know their own row, and what is public.

    Tables are done from the top, so a live cell may read those of a table above its own.
    """
    for name in game.tables:
        if game.spec.tables[name].live:
            game = replace(game, tables={**game.tables, name: _live_table(game, name, templates, report)})
    return game


def _live_table(game: Game, name: str, templates: Templates, report: Report) -> Table:
    context, table = Context(view(game, "public"), report), game.tables[name]

    def live(cell: Cell, position: Position, variables: Mapping[str, Any]) -> Cell:
        if isinstance(cell, list):
            return [live(each, position, variables) for each in cell]
        if isinstance(cell, dict):
            return {key: live(each, position, variables) for key, each in cell.items()}
        text = templates.render_text(cell, position, context, variables, markdown=False)
        # Braces that the cell itself spells out, as in a raw block, are meant.
        if any(value not in cell for value in re.findall(r"\{\{.+?\}\}", text)):
            hint = "a live cell can read the live cells of tables above its own in game.yaml, and no others"
            report.error("this cell reads a {{ }} value that is not worked out yet", position, hint)
        return text

    columns = {table.column(column) for column in game.spec.tables[name].live}
    rows = []
    for row in table.rows:
        variables = {"row": Record(name, table, row)}
        cells = {k: live(cell, row.at(k), variables) if k in columns else cell for k, cell in row.cells.items()}
        rows.append(Row(cells, row.position, row.positions))
    return replace(table, rows=tuple(rows))
