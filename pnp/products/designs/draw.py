"""A design and a row, as a job for the press."""

import re
from collections.abc import Callable, Collection, Mapping
from copy import copy as shallow_copy
from dataclasses import dataclass, replace
from functools import lru_cache
from html import escape

from pnp.game.hands import card_notes, rule_columns
from pnp.game.tables.formulas import warn_of_letter_case
from pnp.press.jobs import MIN_TEXT_PT
from pnp.press.scenes import Color, Font, Item, Paragraph, SceneJob, Shape, Span, Text
from pnp.press.sizes import Size
from pnp.problems import NOWHERE, Position
from pnp.products.designs import keys
from pnp.products.designs.box import BoxReader, ShownContent
from pnp.products.designs.faults import Origin, Origins
from pnp.products.designs.items import items_of
from pnp.products.designs.kinds import all_keys
from pnp.products.designs.literals import column_hint
from pnp.products.designs.model import Box, Canvas, Design
from pnp.products.designs.values import Names, Values
from pnp.render import cell_text
from pnp.render.edition import Edition
from pnp.render.keywords import Keywords
from pnp.tables.model import Role, Row, Table, plain
from pnp.tables.values import is_no, is_yes
from pnp.words import named

_NO_ROW = Row({}, NOWHERE)
_NEVER_FIELDS: tuple[Role, ...] = ("qty", "back", "art", "icon", "id")
# What tells one copy of a card from another.
_OF_A_COPY = frozenset({"number", "total", "stamp"})
_SHORT = 16
_ONE_BRACE = re.compile(r"(?<!\{)\{(?:row\.)?(\w[\w ]*)\}(?!\})")


@dataclass(frozen=True)
class Drawn:
    """`own_html` is what the game's own boxes show, which a stamp has to cover."""

    job: SceneJob
    origins: Origins
    own_html: str


@dataclass(frozen=True)
class Pose:
    """All that went into one `job`, so that the same face can be drawn again from another design."""

    drawer: "Drawer"
    design: Design
    canvas: Canvas
    row: Row
    variables: Mapping[str, object]
    instead: Mapping[str, str] | None
    of_copy: Mapping[str, object]
    job: SceneJob

    def drawn_by(self, design: Design, drawer: "Drawer | None" = None) -> Drawn:
        """For many rows, it is quicker to give them all one `drawer.afresh()`."""
        drawer = drawer or self.drawer.afresh()
        return drawer.sitting(design, self.canvas, self.row, self.variables, self.instead).drawn(**self.of_copy)


def witnesses(edition: Edition) -> list[Callable[[Pose], None]]:
    """Whatever is put in this list is told of every face that the edition draws."""
    return edition.once("design witnesses", list)


def draw(
    edition: Edition, audience: str, design: Design, canvas: Canvas, table: str = "", row: Row | None = None,
    variables: Mapping[str, object] | None = None,
) -> Drawn:  # fmt: skip
    """One face. `row` is from the `audience`'s view of `table`. Mistakes go to the edition's report."""
    drawer = edition.once(("drawer", audience, table), lambda: Drawer(edition, audience, table))
    return drawer.sitting(design, canvas, row, variables).drawn()


class Drawer:
    """Draws the rows of one table for one audience. `whole` stands for the table where it has more roles."""

    def __init__(
        self, edition: Edition, audience: str, table: str = "", whole: Table | None = None, hide: Collection[str] = ()
    ) -> None:
        self.edition, self.context, self.table_name, self.hide = edition, edition.context(audience), table, hide
        self.whole = whole or edition.whole.tables.get(table, Table("", (), ()))
        self.style = edition.once("design style", lambda: replace(edition.style(None), sheets=()))
        self.keywords = Keywords(edition.whole) if edition.whole.spec.keywords else None
        # Columns that `card.others` leaves out, though no box shows them.
        self.unlisted: set[str] = set()
        self.fixed: dict[object, tuple[list[Item], list[ShownContent]]] = {}
        self._names: dict[object, Names] = {}
        self.witnesses = witnesses(edition)

    def afresh(self) -> "Drawer":
        """One that remembers no design, and has no witnesses."""
        other = shallow_copy(self)
        other.fixed, other._names, other.witnesses = {}, {}, []
        return other

    def sitting(
        self, design: Design, canvas: Canvas, row: Row | None = None, variables: Mapping[str, object] | None = None,
        instead: Mapping[str, str] | None = None,
    ) -> "Sitting":  # fmt: skip
        """`variables["card"]` adds to what `card` holds. `instead` maps columns to those that stand in for them."""
        return Sitting(self, self.names(design, instead), canvas, row or _NO_ROW, variables or {}, instead)

    def names(self, design: Design, instead: Mapping[str, str] | None = None) -> Names:
        key = (design, *(instead or {}).items())
        if key not in self._names:
            templates = self.edition.templates
            self._names[key] = Names(design, self.context, templates, self.table_name, self.whole, self.hide, instead)
        return self._names[key]

    def card(self, names: Names, row: Row) -> dict[str, object]:
        """What a design knows as `card`, unless its product knows better."""
        game, table = self.context.game, self.whole
        title = cell_text.to_plain(plain(row.cells.get(names.origins.get(table.roles.get("title", ""), ""), "")))
        has_owner = not is_yes(table.text(row, "transferable")) and table.roles.get("owner") not in names.hidden
        return {
            "number": 1,
            "total": 1,
            "color": game.theme.accent,
            "pale": "",
            "icon": game.theme.icon,
            "initial": next((letter.upper() for letter in title if letter.isalnum()), ""),
            "owner": self.edition.whole.called(table.text(row, "owner")) if has_owner else "",
            # A colour's name may be a rule of the game. A code is only a colour.
            "others": self.others(names, row, table.text(row, "color").replace(" ", "").isalpha()),
        }

    def others(self, names: Names, row: Row, with_color: bool) -> str:
        """The cells that no box reads, as labelled fields."""
        game, table = self.context.game, self.whole
        transferable = table.text(row, "transferable")
        placed = {
            *self.unlisted,
            *names.used,
            *names.hidden,
            *rule_columns(game, self.table_name),
            *map(table.roles.get, _NEVER_FIELDS),
        }
        placed |= {table.roles.get("transferable")} if is_yes(transferable) or is_no(transferable) else set()
        placed |= {table.roles.get("owner")} if is_yes(transferable) or "owner" in names.words else set()
        placed |= set() if with_color else {table.roles.get("color")}
        listed = names.fields if "others" in names.words else {}
        unplaced = (name for name, column in listed.items() if placed.isdisjoint((name, column)))
        cells = {name: text for name in unplaced if (text := plain(row.cells.get(listed[name], "")))}
        cells |= {c: self.edition.whole.called(text) for c, text in cells.items() if c == table.roles.get("owner")}
        headings = {c: named(c).replace("_", " ") for c in cells}
        fields = {c: f"<b>{head[:1].upper()}{head[1:]}</b>\xa0{cells[c]}" for c, head in headings.items()}
        short = " \u2002".join(field for column, field in fields.items() if len(cells[column]) <= _SHORT)
        long = [field.replace("\xa0", " ", 1) for column, field in fields.items() if len(cells[column]) > _SHORT]
        notes = [f"<b>{note}</b>" for note in card_notes(game, self.table_name, row)] if self.table_name else []
        return "\n".join(filter(None, (*notes, short, *long)))


class Sitting:
    """One row before one design. Boxes that are the same on every copy are worked out once."""

    def __init__(
        self, drawer: Drawer, names: Names, canvas: Canvas, row: Row, variables: Mapping[str, object],
        instead: Mapping[str, str] | None,
    ) -> None:  # fmt: skip
        self._drawer, self._names, self._canvas, self._row = drawer, names, canvas, row
        self._given, self._instead = variables, instead
        size = Size(canvas.width, canvas.height)
        self._turned = canvas.turns(names.design.orientation)
        size = size.turned if self._turned else size
        self._scale = names.design.scale_on(size)
        given = variables.get("card")
        self._card = drawer.card(names, row) | (dict(given) if isinstance(given, Mapping) else {})
        measures = {"width": size.width, "height": size.height, "bleed": canvas.bleed, "safe": canvas.safe}
        self._variables = {"size": measures, "stamp": "", **variables}
        self._kept: dict[object, tuple[list[Item], list[ShownContent]]] = {}

    @property
    def is_numbered(self) -> bool:
        """Whether its copies differ."""
        return {"card", "number"} <= self._names.words

    @property
    def left_off(self) -> tuple[str, ...]:
        """The columns that no box reads."""
        names, drawer = self._names, self._drawer
        unread = (drawer.unlisted if "others" in names.words else set(drawer.whole.columns)) - names.used
        return tuple(column for column in drawer.whole.columns if column in unread or column in names.hidden)

    def drawn(self, **copy: object) -> Drawn:
        """`copy` gives the `number`, `total` and `stamp` of one copy."""
        names, canvas, card = self._names, self._canvas, self._card | copy
        stamp = copy.get("stamp", self._variables["stamp"]) if names.design.stamp else ""
        values = Values(names, self._row, {**self._variables, "card": card, "stamp": stamp})
        if not names.checked:
            names.checked = True
            self._check(values)
        varying = {"row", "item", *values.variables}
        items, shown = list[Item](), list[ShownContent]()
        for box in names.design.boxes:
            reads = names.reads[box]
            kept = {} if reads & _OF_A_COPY else self._kept if reads & varying else self._drawer.fixed
            key = (names, box, canvas, card["color"])
            if key not in kept:
                reader = self._reader(box, values)
                kept[key] = (items_of(reader), reader.shown)
            items += kept[key][0]
            shown += kept[key][1]
        job = SceneJob(
            self._drawer.style, _listed(shown), canvas.width, canvas.height, canvas.bleed, canvas.safe,
            round=canvas.outline == Shape("round"), may_continue=canvas.may_continue, items=tuple(items),
            outline=canvas.outline, turned=self._turned, imprint=self._imprint(str(stamp)),
        )  # fmt: skip
        for witness in self._drawer.witnesses:
            witness(Pose(self._drawer, names.design, canvas, self._row, self._given, self._instead, copy, job))
        return Drawn(job, _origins(values, shown), _listed([each for each in shown if names.design.owns(each.setting)]))

    def _imprint(self, stamp: str) -> Text | None:
        """Reprint slips name pieces by their stamps, so a design that says nothing of its own still gets it."""
        design, theme = self._names.design, self._drawer.context.game.theme
        if not (stamp and self._canvas.stamped and design.is_own) or "stamp" in self._names.words:
            return None
        return Text((Paragraph((Span(stamp),)),), Font(theme.label_font), MIN_TEXT_PT, Color(theme.ink))

    def _reader(self, box: Box, values: Values) -> BoxReader:
        return BoxReader(
            box, values, self._scale, self._canvas.outline, str(self._card["color"]), keywords=self._drawer.keywords
        )

    def _check(self, values: Values) -> None:
        """A box that this row hides may still name a column wrongly."""
        table = self._drawer.context.game.tables.get(self._drawer.table_name)
        for box in self._names.design.walk():
            for name, setting in box.settings.items():
                key, source = all_keys()[name], setting.lookup["by"] if setting.lookup else setting.typed
                for braced in _ONE_BRACE.finditer(plain(source)) if setting.own else ():
                    if self._names.column(braced[1]):
                        message, hint = f'"{braced[0]}" is printed as it is typed', column_hint(braced[1])
                        self._drawer.context.report.warning(message, setting.position, hint)
                if (
                    (key.source or setting.lookup)
                    and source
                    and not isinstance(source, list)
                    and not setting.is_live
                    and not self._names.column(plain(source))
                ):
                    with self._reader(box, values).reporting(key):
                        variables = (*values.variables, *["item"] * ("repeat" in box.settings))
                        if self._names.formula(plain(source), variables) and setting.own and table:
                            warn_of_letter_case(plain(source), table, setting.position, self._drawer.context.report)


def _listed(shown: list[ShownContent]) -> str:
    return "".join(f'<p data-field="{escape(each.box)}">{each.html}</p>' for each in shown)


def _origins(values: Values, shown: list[ShownContent]) -> dict[str, Origin]:
    origins = dict(_typed_at(values.names.design))
    for each in shown:
        if column := values.column_of(each.setting, each.is_source):
            origins[each.box] = origins[each.box]._replace(column=column, cell=values.typed.at(column))
    return origins


@lru_cache(maxsize=32)
def _typed_at(design: Design) -> dict[str, Origin]:
    origins = {"": Origin(design.position, design.position)}

    def visit(box: Box, font: Position) -> None:
        font = box.settings[keys.FONT.name].position if keys.FONT.name in box.settings else font
        origins[box.name] = Origin(box.position, font)
        for each in box.boxes:
            visit(each, font)

    for box in design.boxes:
        visit(box, box.position)
    return origins
