"""The faces of a deck that are drawn by designs: which design a row gets, its stamp, and its numbers."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, NamedTuple

from pnp.game.model import GM, PUBLIC
from pnp.game.view import hidden_columns
from pnp.press.jobs import CardJob
from pnp.press.sizes import Size
from pnp.problems import Position, Problem, Recurring, Report
from pnp.products.designs import literals
from pnp.products.designs.draw import Drawer, Sitting
from pnp.products.designs.faults import Origins
from pnp.products.designs.load import Designs
from pnp.products.designs.model import Canvas, Design
from pnp.products.designs.values import cells_named
from pnp.products.pieces import shapes
from pnp.products.pieces.card_data import CardReader
from pnp.products.pieces.schema import Spec
from pnp.products.pieces.stamping import card_stamp
from pnp.products.pieces.unprinted import meant_to_be_read, unprinted
from pnp.products.stamps import Stamp, code
from pnp.render import cell_text
from pnp.render.edition import Edition
from pnp.render.helpers.context import Record
from pnp.tables.model import Role, Row, Table, identifier, in_original, plain
from pnp.tables.quantity import copies
from pnp.tables.roles import role_of
from pnp.tables.values import is_picture

Side = Literal["design", "back_design"]
_LONGEST_ID = 10
_NOT_FOR_PRINT: tuple[Role, ...] = ("qty", "id", "back", "color", "icon", "owner", "transferable")


class Faces(NamedTuple):
    """One job for all the copies of a side, or one for each if they are numbered."""

    jobs: tuple[CardJob, ...]
    origins: Origins | None = None
    left_off: tuple[str, ...] = ()


class Choices:
    """What a product's `design`, `back_design` and `orientation` come to, for the rows of `table`."""

    def __init__(
        self, edition: Edition, name: str, audience: str, table: Table, designs: Designs | None = None
    ) -> None:
        self.edition, self.name, self.audience, self.table = edition, name, audience, table
        self.product = edition.whole.product(name, Spec)
        self.designs = designs or Designs(edition.whole.folder, edition.report)
        self._found: dict[tuple[str, Side], Design | None] = {}

    def typed(self, side: Side) -> str:
        chosen = self.edition.options.design if side == "design" and shapes.is_card(self.product) else None
        return chosen or getattr(self.product, side) or ""

    def design(self, side: Side, row: Row) -> Design | None:
        """None for a row that has the usual card or back, and after an error."""
        name, position = self._value(side, self.typed(side), row)
        if not name and side == "back_design" and shapes.is_two_faced(self.product, _back_columns(self.table)):
            return self.design("design", row)
        return self._named(name or self._usual(side, row), side, position)

    def plain_back(self, row: Row) -> Design | None:
        """For a row that has nothing for the other face."""
        return self._named(self._usual("back_design", row), "back_design", self._at("back_design"))

    def _usual(self, side: Side, row: Row) -> str:
        if side == "back_design" and self.product.fold in ("standee", "tent"):
            return shapes.usual_designs(self.product)[1] if self.table.text(row, "back") or self.product.back else ""
        return shapes.usual_designs(self.product)[side == "back_design"]

    def _named(self, name: str, side: Side, position: Position) -> Design | None:
        if name and not self._found.get((name, side)):
            self._found[name, side] = self.designs.find(name, self._at(side), position)
        return self._found.get((name, side))

    def orientation(self, row: Row) -> str:
        """Blank unless it is a live value."""
        typed = self.product.orientation or ""
        name, position = self._value("orientation", typed if "{" in typed else "", row)
        with self.edition.report.catching(position):
            return name and literals.choice(
                ("portrait", "landscape"), {"upright": "portrait", "sideways": "landscape"}
            )(name)
        return ""

    def shape(self) -> tuple[Size | None, str]:
        """The size and the orientation on which the fronts' designs agree, if they do."""
        rows = self.table.rows if "{" in self.typed("design") else self.table.rows[:1]
        designs = {self.design("design", row) for row in rows}
        sizes = {Size(*sorted((e.size.width, e.size.height))) if e and e.size else None for e in designs}
        ways = {each.orientation if each else "" for each in designs}
        return (sizes.pop() if len(sizes) == 1 else None), (ways.pop() if len(ways) == 1 else "")

    def _at(self, key: str) -> Position:
        return self.edition.whole.at("products", self.name, key)

    def _value(self, key: str, typed: str, row: Row) -> tuple[str, Position]:
        """With the cell that it came from, if there is just one."""
        position = self._at(key)
        if "{" not in typed:
            return typed.strip(), position
        variables = {"row": Record(self.product.each or "", self.table, in_original(row))}
        text = self.edition.templates.render_text(
            typed, position, self.edition.context(self.audience), variables, False
        )
        columns = {self.table.column(name) for name in cells_named(typed)}
        return text.strip(), row.at(columns.pop()) if len(columns) == 1 else position


class Designed:
    """Draws the rows of a deck. `whole` is its table with every column, and `reader` gives each row its colour."""

    def __init__(self, choices: Choices, whole: Table, canvas: Canvas, reader: CardReader) -> None:
        self.choices, self._canvas, self._reader, product = choices, canvas, reader, choices.product
        self._twins = (
            _back_columns(whole) if product.back_design or shapes.is_two_faced(product, _back_columns(whole)) else {}
        )
        self._outside = shapes.outside_column(choices.edition, choices.name, whole)
        hide = unprinted(choices.edition.whole, choices.name)
        self._drawer = Drawer(choices.edition, choices.audience, product.each or "", whole, hide)
        steering = cells_named(f"{product.design} {product.back_design} {product.orientation}")
        self._drawer.unlisted = {*self._on_backs(), self._outside, *(whole.column(name) or "" for name in steering)}

    def _on_backs(self) -> set[str]:
        """The Back columns, if a back is drawn from them. Otherwise they are fields like any other."""
        designs = {self.choices.design("back_design", row) for row in self.choices.table.rows if self._twins}
        used = {column for design in designs if design for column in self._drawer.names(design).used}
        return set(self._twins.values()) if used & self._twins.keys() else used & {*self._twins.values()}

    def sitting(self, side: Side, row: Row, for_stamp: bool = False) -> Sitting | None:
        design, canvas, instead = self.choices.design(side, row), self._canvas, None
        if design is None:
            return None
        if side == "design":
            canvas = replace(canvas, orientation=self.choices.orientation(row))
        else:
            canvas, used = replace(canvas, may_continue=False), self._drawer.names(design).used
            has_twins = any(plain(row.cells.get(column, "")) for column in self._twins.values())
            if used & self._twins.keys() and not used & {*self._twins.values()}:
                if has_twins:
                    instead = self._twins
                elif (design := self.choices.plain_back(row)) is None:
                    return None
            # A second face lies as the first does. A back that rows share must not tell them apart.
            is_second = has_twins and used & {*self._twins, *self._twins.values()}
            if is_second and (not design.orientation or design is self.choices.design("design", row)):
                canvas = replace(canvas, orientation=self.choices.orientation(row))
        # A back that many cards share must not tell their types apart, unless that is wanted.
        is_own = side == "design" or instead or self.choices.product.type_backs
        face = replace(row, cells={**row.cells, **{k: row.cells.get(v, "") for k, v in (instead or {}).items()}})
        color, icon = self._reader.look(face, side == "design" or bool(instead)) if is_own else self._reader.look(None)
        back = self.choices.table.text(row, "back") or self.choices.product.back or ""
        card = {"color": color, "icon": icon, "outside": plain(row.cells.get(self._outside, ""))}
        card |= {"back_art": back * is_picture(back), "back_text": back * (not is_picture(back))}
        names = self._drawer.names(design, instead)
        shows_color = {"card", "pale"} <= names.words
        if shows_color and (side == "design" or instead) and not _adds_to_pale(design):
            card["pale"] = self._reader.pale(face)
        # Released stamps have digested `others` as the drawer words it.
        if not for_stamp and "others" in names.words and self.choices.table.text(face, "color"):
            all_in_it = shows_color and not self.choices.table.text(face, "art")
            card["others"] = self._drawer.others(names, row, self._reader.names_color(face, all_in_it))
        return self._drawer.sitting(design, canvas, row, {"card": card}, instead)

    def faces(self, side: Side, row: Row, count: int, register: "Register") -> Faces | None:
        if (sitting := self.sitting(side, row)) is None:
            return None
        stamp, first = register.stamps.get(id(row.position), Stamp()), register.numbers.get(id(row.position), 1)
        numbers = range(first, first + (count if sitting.is_numbered else 1))
        # A sealed piece has to be told from others without being opened.
        shown = str(stamp) if side == "design" or self.choices.product.fold else ""
        drawn = [sitting.drawn(number=n, total=register.total, stamp=shown) for n in numbers]
        return Faces(tuple(each.job for each in drawn), drawn[0].origins, sitting.left_off)

    def note_left_off(self) -> None:
        """Nobody chose what a bundled design shows, and a game's own may be older than a column of rules."""
        table, game, left_off = self.choices.table, self.choices.edition.whole, dict[Design, dict[str, None]]()
        never = {*self._drawer.unlisted, *map(table.roles.get, _NOT_FOR_PRINT)}
        worded = meant_to_be_read(game, self.choices.name)
        for row in table.rows:
            design, back = self.choices.design("design", row), self.choices.design("back_design", row)
            if design and design.boxes and "others" not in (names := self._drawer.names(design)).words:
                placed = never | names.used | names.hidden | (self._drawer.names(back).used if back else set())
                unplaced = (c for c in table.columns if c not in placed and (c in worded or not design.is_own))
                left_off.setdefault(design, {}).update({c: None for c in unplaced if plain(row.cells.get(c, ""))})
        for design, columns in left_off.items():
            # A key that is at fault has been left out, with whatever it read.
            if columns and not (design.is_own and self.choices.edition.report.failed):
                where = design.position.file if design.is_own else f"a copy of it (`pnp design {design.name}`)"
                self.choices.edition.report.note(
                    f'the design "{design.name}" has no place for {", ".join(columns)}',
                    game.at("products", self.choices.name, "design"),
                    f"add a box to {where}, or else list them under `hide`",
                )

    def note_empty_frames(self) -> None:
        """Where most rows have art, one that has none is likely to have been forgotten."""
        table, column = self.choices.table, self.choices.table.roles.get("art")
        bare = [row for row in table.rows if not table.text(row, "art") and table.text(row, "qty") != "0"]
        for row in bare if 2 * len(bare) < len(table.rows) else ():
            if (design := self.choices.design("design", row)) is None or not design.is_own:
                continue
            names, boxes = self._drawer.names(design), list(design.walk())
            settings = [(box, key, each) for box in boxes for key, each in box.settings.items()]
            readers = [(box, key) for box, key, each in settings if column in names.columns_in(each, True)]
            # A design that reads the column twice has its own way with a blank.
            if len(readers) == 1 and readers[0][1] == "picture" and "when" not in readers[0][0].settings:
                message = f'{column} is blank, so the box "{readers[0][0].name}" has no picture'
                hint = f"name one, or give the box `when: {column}` to leave it out"
                problem = Problem("note", message, row.at(column), hint)
                self.choices.edition.report.extend([Recurring.of(problem, readers[0][0].position, row.position, "")])

    def register(self) -> "Register":
        """Of a `Designed` that has the whole deck, for the GM."""
        edition, name, table = self.choices.edition, self.choices.name, self.choices.table
        game, product = edition.whole, self.choices.product
        hidden, stamps, counts = hidden_columns(game, product.each or ""), {}, {}
        unseen = hidden.gm | hidden.secret if product.audience == PUBLIC else hidden.gm
        for row in table.rows:
            seen = replace(row, cells={**row.cells, **dict.fromkeys(unseen, "")})
            with Report().catching():
                # A public deck has one of each card if its quantities are hidden, and its numbers must not tell them.
                counts[id(row.position)] = copies(table, seen if product.audience == PUBLIC else row)
            if game.policy.playtested and counts.get(id(row.position)):
                stamps[id(row.position)] = self._stamp(seen)
        rows, spec = [row for row in table.rows if id(row.position) in counts], game.spec.tables[product.each or ""]
        if spec.owner or GM in (spec.audience, product.audience):
            # In the table's order, cards with one owner would have numbers in a run.
            rows.sort(key=lambda row: (str(stamps.get(id(row.position))), code(f"{name} {row.cells}", 12)))
        numbers, total = {}, 0
        for row in rows:
            numbers[id(row.position)], total = total + 1, total + counts[id(row.position)]
        return Register(stamps, numbers, total)

    def _stamp(self, row: Row) -> Stamp:
        sides: tuple[Side, ...] = ("design", "back_design")
        designs = [(side, design) for side in sides if (design := self.choices.design(side, row))]
        sittings = [self.sitting(side, row, for_stamp=True) for side, design in designs if design.is_own]
        html = "".join(each.drawn().own_html for each in sittings if each)
        own_id = cell_text.to_plain(self.choices.table.text(row, "id"))
        is_shown = len(own_id) <= _LONGEST_ID and self.choices.table.roles.get("id") not in self._reader.hidden
        return card_stamp(self.choices.edition, self.choices.name, row, html, own_id * is_shown)


class Register(NamedTuple):
    """Each row's stamp and first number, by the identity of its position, which every view of the row shares."""

    stamps: Mapping[int, Stamp]
    numbers: Mapping[int, int]
    total: int


def _adds_to_pale(design: Design) -> bool:
    """Boxes that a game adds to a bundled tile may count on its ground being dark."""
    return design.is_own and any(not each.own and "card.pale" in plain(each.typed) for each in design.values.values())


def _back_columns(table: Table) -> dict[str, str]:
    """Each column that has a twin for the other face, as Name has Back Name. If any has, Back Cost needs no Cost."""
    twins = {}
    for column in table.columns:
        if found := re.fullmatch(r"back_(.+)|(.+)_back", identifier(column)):
            name, role = found[1] or found[2], role_of(found[1] or found[2])
            twins[table.column(name) or (table.roles.get(role, name) if role else name)] = column
    twins = {front: back for front, back in twins.items() if front != table.roles.get("back")}
    return twins if twins.keys() & set(table.columns) else {}
