"""Reading a row for the card templates: each known column in its place, and every other one as a labelled field."""

import re
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from markupsafe import Markup

from pnp.game import colors
from pnp.game.hands import card_notes, rule_columns, symbols_of
from pnp.game.theme import checked_icon
from pnp.press.art import icons
from pnp.problems import PnpError, Position, Problem
from pnp.products.pieces.art_fit import fit, is_sideways
from pnp.products.pieces.card_layout import CardLayout, DeckLook, Needs
from pnp.products.pieces.card_values import Back, CardValues, Field, Symbol
from pnp.products.pieces.schema import Spec
from pnp.products.pieces.unprinted import unprinted
from pnp.render import cell_text
from pnp.render.art import look_at
from pnp.render.helpers.basics import art_url
from pnp.render.helpers.context import Context
from pnp.render.keywords import Keywords, without_reminders
from pnp.tables.model import Cell, Role, Row, Table, plain
from pnp.tables.values import is_no, is_picture, is_yes
from pnp.words import capitalised, named, original

# Past these lengths on a poker card, a cell moves from its small box to the body, where there is room.
_ROOM: Mapping[Role, int] = {"value": 6, "type": 34, "owner": 30, "id": 10}
_STAT = re.compile(r"[-+−$€£]?[0-9][^\n]{0,8}|[0-9]*d[0-9]{1,3}")
_SHORT = 16
_LEAST_CONTRAST = 2.5
# A colour is pale if its contrast with white is under this. Made dark enough for white words, yellow would be olive.
_PALE = 2.1
_MUCH_CROPPED = 0.5
_OWNED_WINDOW = 2


@dataclass(frozen=True)
class _Draft:
    """A card before it is arranged. `art` is its picture's name."""

    card: CardValues
    needs: Needs
    art: str


class CardReader:
    """Makes the cards of one product. `whole` is its table with every row, so that all readers get the same colours."""

    def __init__(
        self, context: Context, name: str, table: Table, whole: Table, layout: CardLayout, bundled: str
    ) -> None:
        """`bundled` is the front's template, or blank where the game has its own."""
        self.context, self.table, self.layout, self.bundled = context, table, layout, bundled
        self.default_card = bundled == "card.html"
        self.much_cropped: list[Row] = []
        game, report = context.game, context.report
        self.product = game.product(name, Spec)
        self.name, self.table_name = name, self.product.each or ""
        self.hidden = set(map(table.column, unprinted(context.whole or game, name))) | rule_columns(
            game, self.table_name
        )
        self.icon = checked_icon(self.product.icon or "", game.at("products", name, "icon"), report)
        self.type_icons = {
            kind.casefold(): checked_icon(icon, game.at("products", name, "icons", kind), report)
            for kind, icon in self.product.icons.items()
        }
        self.type_colors = type_palette(
            {original(whole.text(row, "type")).casefold() for row in whole.rows}, game.theme.palette
        )
        for kind, color in self.product.colors.items():
            with report.catching(game.at("products", name, "colors", kind)):
                self.type_colors[kind.casefold()] = colors.parse(color)
        self._whole_card = (layout.width + 2 * layout.bleed, layout.height + 2 * layout.bleed)
        self._shapes = {column: _shape(row.cells.get(column, "") for row in whole.rows) for column in table.columns}
        self._readable: dict[str, str] = {}
        self._keywords, self._reminded = Keywords(game), set[str]()
        self._drafts: dict[int, tuple[_Draft, list[Problem]]] = {}

    def card(self, row: Row) -> CardValues:
        layout, theme, shared = self.layout, self.context.game.theme, self._shared_look
        draft, problems = self._drafts.get(id(row)) or (self._draft(row), [])
        self.context.report.extend(problems)
        card, art, look = draft.card, draft.art, shared or layout.look_for([draft.needs])
        window, text_size = layout.arrange(draft.needs, look.window)
        # One size for all the windows that have text under them, so that a picture is prepared and stored once.
        tallest = layout.windows[-3 if window < len(layout.windows) - 2 else -1]
        art_box = (layout.width - 2 * layout.border, tallest) if self.default_card else self._whole_card
        return replace(
            card,
            art=art_url(self.context, art, art_box) if art else "",
            art_style=self._art_style(row, art, window, card.color) if art else "",
            icon=card.icon or (cell_text.icon_html(theme.icon) if theme.icon and window and not art else Markup()),
            window=window,
            text_size=text_size,
            centred=look.centred and draft.needs.is_short(window),
            flush_title=look.flush_title or draft.needs.has_value,
            flush_type=look.flush_type or draft.needs.has_symbols,
            light_border=self.product.border == "light",
        )

    @cached_property
    def _shared_look(self) -> DeckLook | None:
        """What the default cards of a deck have in common, so that they line up in a row and in a hand."""
        if not self.default_card:
            return None
        spec, roles = self.context.game.spec.tables.get(self.table_name), self.table.roles
        if spec and spec.owner:
            # Each reader has other rows. A look that came from them would differ between packets, and tell of secrets.
            return DeckLook(_OWNED_WINDOW, False, "value" in roles, "symbols" in roles)
        for row in self.table.rows:
            # A row's problems are told only if it is printed.
            with self.context.report.apart() as found:
                draft = self._draft(row)
            self._drafts[id(row)] = draft, list(found.problems)
        return self.layout.look_for([draft.needs for draft, _ in self._drafts.values()])

    def _draft(self, row: Row) -> _Draft:
        table, game, layout = self.table, self.context.game, self.layout
        placed = self.hidden | {table.roles.get(role) for role in ("qty", "back")}
        known: dict[str, Markup] = {}
        self._reminded = set()
        transferable = table.text(row, "transferable")
        if is_yes(transferable):
            placed |= {table.roles.get("owner")}
        if is_yes(transferable) or is_no(transferable):
            placed |= {table.roles.get("transferable")}
        roles: tuple[Role, ...] = ("title", "value", "type", "text", "flavor", "revelation", "owner", "id")
        for role in roles:
            column, text, known[role] = table.roles.get(role), table.text(row, role), Markup()
            if column is None or column in placed or (role == "text" and not isinstance(row.cells[column], str)):
                continue
            text = self.context.game.called(text) if role == "owner" else text
            has_small_box = self.default_card and role in _ROOM
            if not has_small_box or (_length(text) <= _ROOM[role] * min(layout.unit, 1) and "\n" not in text):
                html = self._html(text, row, column)
                html = self._keywords.marked(html, self._reminded) if role in ("text", "revelation") else html
                known[role] = _with_large_icons(html) if role == "text" and self.default_card else html
                placed |= {column}

        symbols = self._symbols(row) if table.roles.get("symbols") not in placed else ()
        art, icon, color = self._art(row), self._icon(row), self._color(row)
        shown_as: Mapping[Role, object] = {"symbols": symbols, "art": art, "icon": icon}
        placed |= {table.roles.get(role) for role, shown in shown_as.items() if shown}
        if not self.names_color(row, all_in_it=False):
            placed |= {table.roles.get("color")}
        kind = original(table.text(row, "type")).casefold()
        icon = icon or self.type_icons.get(kind) or self.icon
        fields = tuple(
            self._field(column, column, cell, row)
            for column, cell in row.cells.items()
            if column not in placed and plain(cell)
        )
        notes = tuple(cell_text.to_html(note) for note in card_notes(game, self.table_name, row))

        prose = [known["text"], known["flavor"], known["revelation"], *notes, *_prose(fields)]
        # A long title may have to spill into the body.
        spilt = [length] if (length := _length(known["title"])) > 60 * min(layout.unit, 1) ** 2 else []
        paragraphs = [_length(line) for html in prose for line in html.split("<br>") if html] + spilt
        stats = sum(field.shape == "stat" for field in fields)
        extra = layout.unit * (9.5 * -(-stats // 5) + (6 if known["revelation"] else 0))
        needs = Needs(
            paragraphs,
            extra,
            picture="art" if art else "icon" if icon else "",
            has_type=bool(known["type"]),
            has_value=bool(known["value"]),
            has_symbols=bool(symbols),
            has_labels=any(each.shape in ("long", "group") for each in fields),
        )
        # Reminders may take room from the picture, but are not worth the smallest type.
        if self._reminded and not layout.fits(needs, 2 if art else 1, 1):
            lines = (line for html in prose for line in without_reminders(html).split("<br>") if html)
            needs = replace(needs, paragraphs=[*map(_length, lines), *spilt])
        card = CardValues(
            title=known["title"],
            value=known["value"],
            type=known["type"],
            text=known["text"],
            flavor=known["flavor"],
            revelation=known["revelation"],
            owner=known["owner"],
            id=known["id"],
            symbols=symbols,
            notes=notes,
            fields=fields,
            labels={role: _label(column) for role, column in table.roles.items()},
            art="",
            art_style="",
            icon=cell_text.icon_html(icon) if icon else Markup(),
            initial=next((letter.upper() for letter in known["title"].striptags() if letter.isalnum()), ""),
            color=self._legible(color or self.type_colors.get(kind) or game.theme.accent),
        )
        return _Draft(card, needs, art)

    def names_color(self, row: Row, all_in_it: bool) -> bool:
        """A colour's name may be a rule of the game, so it is printed, unless the piece is itself of that colour."""
        is_name = self.table.text(row, "color").replace(" ", "").isalpha()
        return not self._color(row) or (is_name and (self.context.game.theme.low_ink or not all_in_it))

    def pale(self, row: Row) -> str:
        """The row's own colour, if dark words have to stand on it."""
        theme, color = self.context.game.theme, self._color(row, "#8a8070", 0.12)
        is_pale = color and colors.contrast(self._color(row, share=0), "#ffffff") < _PALE
        return color if is_pale and not theme.low_ink and colors.contrast(color, theme.dark) >= 3 else ""

    def look(self, row: Row | None, own: bool = True) -> tuple[str, str]:
        """A row's colour and icon. Without `own` they are its type's, and with no row the game's."""
        theme = self.context.game.theme
        if row is None:
            return self._legible(theme.accent), theme.icon
        kind = original(self.table.text(row, "type")).casefold()
        color = (own and self._color(row)) or self.type_colors.get(kind) or theme.accent
        return self._legible(color), (own and self._icon(row)) or self.type_icons.get(kind) or self.icon or theme.icon

    def back(self, row: Row) -> Back:
        own = self.table.text(row, "back")
        text = own or self.product.back or ""
        position = row.at(self.table.roles.get("back")) if own else self.context.game.at("products", self.name, "back")
        if not is_picture(text):
            html = cell_text.to_html(text, self.context.report, position)
            kind = self.table.text(row, "type") if self.product.type_backs else ""
            if not kind:
                return Back("", html)
            # The row's own colour and icon would tell it from others of its type.
            color = self._legible(self.type_colors.get(original(kind).casefold()) or self.context.game.theme.accent)
            words = Markup(" · ").join(filter(None, (cell_text.to_html(kind), html)))
            return Back(
                "", words, color, self.type_icons.get(original(kind).casefold()) or self.context.game.theme.icon
            )
        with self.context.report.catching(position):
            return self._pictured_back(text, position)
        return Back("", Markup())

    def _pictured_back(self, file: str, position: Position) -> Back:
        game, layout, (width, height) = self.context.game, self.layout, self._whole_card
        look = look_at(game.folder, file)
        rules = [f"background: {self._legible(game.theme.accent)}"] if look.tone == "light" else []
        if is_sideways(look, layout.width, layout.height, layout.bleed):
            # Anticlockwise, so that it is upright again when a print service stands the card up.
            width, height = height, width
            rules += [
                f"left: {(layout.width - width) / 2:.3f}mm; top: {(layout.height - height) / 2:.3f}mm",
                f"width: {width:.3f}mm; height: {height:.3f}mm; transform: rotate(-90deg)",
            ]
        return Back(art_url(self.context, file, (width, height), position), Markup(), art_style="; ".join(rules))

    def _art_style(self, row: Row, art: str, window: int, color: str) -> str:
        game, layout = self.context.game, self.layout
        look, is_token = look_at(game.folder, art), self.bundled == "token.html"
        behind = color if is_token and not game.theme.low_ink else game.theme.paper
        tone = {"light": "#ffffff", "dark": "#000000"}.get(look.tone)
        is_lost = tone and colors.contrast(tone, behind) < _LEAST_CONTRAST
        ground = "" if not is_lost else color if look.tone == "light" else game.theme.light
        shape = (layout.width - 2 * layout.border) / max(layout.windows[window], 1)
        shape = layout.width / layout.height if is_token else shape
        margin = game.theme.paper if game.theme.low_ink else colors.mix(color, game.theme.dark, 0.55)
        fitted = fit(look, shape, self.product.art_fit, self.product.art_focus, ground, margin)
        if self.bundled and fitted.lost > _MUCH_CROPPED:
            self.much_cropped.append(row)
        return fitted.style

    def _html(self, text: str, row: Row, column: str) -> Markup:
        return cell_text.to_html(text, self.context.report, row.at(column))

    def _field(self, column: str, key: str, cell: Cell, row: Row) -> Field:
        if isinstance(cell, list) and all(isinstance(each, str) and len(each) <= 2 * _SHORT for each in cell):
            cell = plain(cell)
        if isinstance(cell, str):
            shape = self._shapes.get(column, "long") if key == column and len(key) <= 18 else "long"
            html = self._html(cell, row, column)
            is_rules = column not in self.table.roles.values() or column == self.table.roles.get("text")
            return Field(column, _label(key), shape, self._keywords.marked(html, self._reminded) if is_rules else html)
        entries = cell.items() if isinstance(cell, dict) else (("", each) for each in cell)
        parts = tuple(self._field(column, name, each, row) for name, each in entries if name or plain(each))
        return Field(column, _label(key), "group", Markup(), parts)

    def _symbols(self, row: Row) -> tuple[Symbol, ...]:
        known, column = self.context.game.spec.symbols, self.table.roles.get("symbols", "")
        keys = symbols_of(row.cells.get(column, ""), known)
        room = 20 if self.table.text(row, "type") else 38
        if self.default_card and sum(min(_length(key), 12) + 2 for key in keys) > room * min(self.layout.unit, 1):
            return ()
        specs = (known.get(key) for key in keys)
        return tuple(
            Symbol(
                self._html(key, row, column),
                spec.name if spec else "",
                cell_text.icon_html(spec.icon) if spec and spec.icon else Markup(),
            )
            for key, spec in zip(keys, specs, strict=True)
        )

    def _art(self, row: Row) -> str:
        """The picture's name, if it can be used."""
        column, name = self.table.roles.get("art"), self.table.text(row, "art")
        if name and column not in self.hidden:
            with self.context.report.catching(row.at(column)):
                return name if art_url(self.context, name, None, row.at(column)) else ""
        return ""

    def _icon(self, row: Row) -> str:
        column = self.table.roles.get("icon")
        name = self.table.text(row, "icon") if column not in self.hidden else ""
        # An emoji or a word in this column is simply a field.
        looks_like_name = re.fullmatch(r":?[a-zA-Z0-9][a-zA-Z0-9-]*:?", name)
        return checked_icon(name, row.at(column), self.context.report) if looks_like_name else ""

    def _color(self, row: Row, grey: str = "#30343c", share: float = 0.42) -> str:
        typed = self.table.text(row, "color")
        try:
            color = colors.parse(typed) if typed else ""
        except PnpError:
            return ""
        # The pure colours that names such as "blue" stand for are garish beside any theme's.
        return colors.mix(color, grey, share) if typed.replace(" ", "").isalpha() else color

    def _legible(self, color: str) -> str:
        if color not in self._readable:
            theme = self.context.game.theme
            self._readable[color] = colors.readable(color, theme.paper if theme.low_ink else theme.light)
        return self._readable[color]


def type_palette(kinds: set[str], palette: tuple[str, ...]) -> dict[str, str]:
    """A colour for each type, from its name, so that adding or moving a row seldom recolours the others."""
    chosen: dict[str, str] = {}
    free: list[str] = []
    for kind in sorted(kinds - {""}):
        free = free or list(palette)
        start = zlib.crc32(kind.encode("utf-8", "replace")) % len(palette)
        chosen[kind] = next(color for color in palette[start:] + palette[:start] if color in free)
        free.remove(chosen[kind])
    return chosen


def _shape(cells: Iterable[Cell]) -> str:
    """One shape for a whole column, so that its field has the same place on every card."""
    shape = "stat"
    for text in filter(None, map(plain, cells)):
        if len(text) > _SHORT or "\n" in text:
            return "long"
        shape = shape if _STAT.fullmatch(original(text)) else "short"
    return shape


def _label(header: str) -> str:
    words = named(header).replace("_", " ").strip()
    return capitalised(words)


def _with_large_icons(html: Markup) -> Markup:
    """A line of nothing but icons is a picture, as it is in a page."""
    line = r'(?:^|(?<=<br>))(?:<span class="icon"[^>]*>.</span> *)+(?=<br>|$)'
    return Markup(re.sub(line, r'<span class="icons">\g<0></span>', str(html)))


def _length(text: str) -> int:
    """About how many letters wide some cell text or HTML is."""
    if "<" in text or ":" in text or "*" in text:
        text = cell_text.ICON.sub(lambda name: "mm" if icons.exists(name[1]) else name[0], text)
        text = re.sub(r"</?(b|i|span)\b[^>]*>|\*\*", "", text)
    return len(text) if text.isascii() else sum(2 if letter > "\u2e7f" else 1 for letter in text)


def _prose(fields: tuple[Field, ...]) -> Iterator[Markup]:
    if short := [field for field in fields if field.shape == "short"]:
        yield Markup("   ".join(f"{field.label} {field.html}" for field in short))
    for field in fields:
        if field.shape in ("long", "group"):
            yield Markup(f"{field.label} {field.html}")
            yield from _prose(field.parts)
