"""A table as a deck: one job for each different face."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import TypeVar

from pnp.game.model import GM, PUBLIC, player
from pnp.game.products import product_rows
from pnp.game.tables.pictures import illustrated, picture_roles
from pnp.press import sizes
from pnp.press.impose.grid import Imposition
from pnp.press.impose.outlines import POLYGONS
from pnp.problems import Position, Report
from pnp.products.deck import Deck, Piece
from pnp.products.designs.load import Designs
from pnp.products.designs.model import Canvas
from pnp.products.pieces import shapes
from pnp.products.pieces.card_data import CardReader
from pnp.products.pieces.card_layout import CardLayout
from pnp.products.pieces.designed import Choices, Designed, Faces, Register
from pnp.products.pieces.rows import as_printed, blank_row
from pnp.products.pieces.schema import Spec
from pnp.products.pieces.stamping import card_stamp
from pnp.products.pieces.templated import Templated, html_name
from pnp.products.pieces.unprinted import unprinted
from pnp.products.stamps import Stamp
from pnp.render import cell_text
from pnp.render.edition import Edition
from pnp.tables.model import Row, Table
from pnp.tables.quantity import copies, total_copies
from pnp.words import tr

T = TypeVar("T")
_TOKEN_SIZE = 40


def read_deck(edition: Edition, name: str, audience: str, backs: bool = False) -> Deck | None:
    """The deck's jobs, or None after an error in its settings. `backs` asks for them whatever the layout."""
    return edition.once(("deck", name, audience, backs), lambda: draft_deck(edition, name, audience, backs))


def draft_deck(
    edition: Edition, name: str, audience: str, backs: bool, designs: Designs | None = None,
    only: Callable[[Row], bool] | None = None,
) -> Deck | None:  # fmt: skip
    """As `read_deck`, but afresh: with `designs` that are not yet saved, and for `only` some of the rows."""
    context, report = edition.context(audience), edition.report
    game, product = context.game, edition.whole.product(name, Spec)
    settings = edition.once(("card settings", name), lambda: _settings(edition, name))
    if settings is None:
        return None
    imposition, layout = settings
    table = as_printed(edition, name, audience, _rows_dealt(edition, name, audience), designs)
    whole = edition.whole.tables[product.each or ""]
    counted, hide = Report(), unprinted(edition.whole, name)
    if not total_copies(table, counted) and not product.blanks and not counted.failed and audience in (GM, PUBLIC):
        hint = "add a row under the header" if not whole.rows else "check the quantities, and the product's `where`"
        rules = edition.whole.spec.tables.get(product.each or "")
        if audience == PUBLIC and rules and (rules.owner or rules.audience == GM):
            hint = f'every row of "{product.each}" is secret: take `audience: public` off the product'
        report.error("the deck is empty: there are no cards to print", Position(whole.file, 1), hint)
    report.extend(counted.problems)
    is_token = layout.round or max(layout.width, layout.height) < _TOKEN_SIZE
    front_template = html_name(product.template or ("token" if is_token else "card"))
    own_template = game.policy.own_files and any(map(game.folder.has, (f"templates/{front_template}", front_template)))
    has_design = bool(
        product.design or product.back_design or edition.options.design or shapes.usual_designs(product)[1]
    )
    if not own_template or product.design or edition.options.design or (product.fold and not product.template):
        spec = edition.whole.spec.tables[product.each or ""]
        roles = picture_roles(whole, spec, hide, game.folder, report)
        table, whole = illustrated(table, roles), illustrated(whole, roles)
    backs = backs or imposition.layout != "single" or bool(product.fold)
    if not backs and (product.back or product.back_design or any(table.text(row, "back") for row in table.rows)):
        message = f"the backs of {name} are not printed, since the layout is single-sided"
        report.note(message, game.at("products", name), "use --layout duplex or --layout gutterfold")

    outline, may_continue = shapes.outline_of(imposition), product.overflow == "continue"
    stamped = (shapes.is_card(product) and not is_token) or product.fold == "sealed"
    canvas = Canvas(layout.width, layout.height, layout.bleed, layout.safe, outline, may_continue, stamped=stamped)

    @cache
    def templated(turned: bool) -> Templated:
        size = imposition.card.turned if turned else imposition.card
        own = CardLayout.of(size, imposition.bleed, layout.safe, layout.round, product.type_size)
        return Templated(edition, name, audience, table, own, front_template, own_template)

    def registered() -> Register:
        dealt = replace(as_printed(edition, name, GM, _rows_dealt(edition, name, GM)), roles=whole.roles)
        gms = CardReader(edition.context(GM), name, dealt, whole, layout, "")
        everything = Designed(Choices(edition, name, GM, dealt), whole, canvas, gms)
        everything.note_left_off()
        everything.note_empty_frames()
        return everything.register()

    reader, choices = templated(False).reader, Choices(edition, name, audience, table, designs)
    designed = Designed(choices, whole, canvas, reader) if has_design else None
    register = edition.once(("card register", name), registered) if has_design else Register({}, {}, 0)

    by_template: set[int] = set()

    def piece(row: Row, count: int) -> Piece:
        fronts = designed and designed.faces("design", row, count, register)
        stamp = register.stamps.get(id(row.position), Stamp())
        if not fronts:
            turned = canvas.turns(choices.orientation(row))
            job, stamp = templated(turned).front(row)
            by_template.add(id(row))
            job = replace(job, width=job.height, height=job.width, turned=True) if turned else job
            fronts = Faces((job,), left_off=tuple(filter(None, map(whole.column, hide))))
        reverse = designed.faces("back_design", row, count, register) if designed and backs else None
        if not reverse and product.fold in ("standee", "tent"):
            reverse = fronts
        reverse = reverse or Faces((templated(False).back(row),) if backs else ())
        title, back = cell_text.to_plain(table.text(row, "title")), next(iter(reverse.jobs), None)
        later, origins = (fronts.jobs[1:], reverse.jobs[1:]), (fronts.origins, reverse.origins)
        return Piece(row, title, count, fronts.jobs[0], back, stamp, later, origins, fronts.left_off)

    pieces = []
    for row in table.rows if only is None else [row for row in table.rows if only(row)]:
        count = 1
        with report.catching():
            count = copies(table, row)
        if count:
            pieces.append(piece(row, count))
    if only is None and (blank := blank_row(edition, name, audience, table)):
        made = piece(blank, 1)
        stamp = made.stamp or card_stamp(edition, name, blank, "", "")
        pieces.append(replace(made, title=tr("Blank card"), copies=product.blanks, stamp=stamp))
    if by_template and choices.typed("design").strip() and "{" not in choices.typed("design"):
        # Its design cannot be read, and what the default card makes of the rows is beside the point.
        return None
    if cropped := edition.once(
        ("much cropped", name), lambda: [e for e in reader.much_cropped if id(e) in by_template]
    ):
        more = f", and of {len(cropped) - 1} more in the deck" if cropped[1:] else ""
        hint = "crop it yourself, or set `art_fit: whole` or `art_focus` on the product in game.yaml"
        report.note(f"over half of this card's art is cropped away{more}", cropped[0].position, hint)
    return Deck(name, audience, table, tuple(pieces), imposition)


def _rows_dealt(edition: Edition, name: str, audience: str) -> Table:
    """The product's `where` may read a column that this reader cannot, so it is judged on the whole table."""
    game, product = edition.whole, edition.whole.product(name, Spec)
    picked = edition.once(("card rows", name), lambda: product_rows(game, name, edition.report))
    if audience == GM:
        return picked
    table = edition.context(audience).game.tables.get(product.each or "", Table("", (), ()))
    rows = table.rows
    if product.where:
        # A view keeps each row's position as it is, and only its identity tells two rows on one line apart.
        places = {id(row.position) for row in picked.rows}
        rows = tuple(row for row in rows if id(row.position) in places)
    if audience.startswith("player:") and game.spec.packets and product.each == game.spec.packets.each:
        # A player sees the whole cast, but is handed only their own character's card.
        rows = tuple(row for row in rows if player(table.text(row, "title")) == audience)
    return replace(table, rows=rows)


def _settings(edition: Edition, name: str) -> tuple[Imposition, CardLayout] | None:
    game, options, found = edition.whole, edition.options, Report()
    product = game.product(name, Spec)

    def read(key: str, parse: Callable[[str], T], text: str, otherwise: T) -> T:
        with found.catching(game.at("products", name, key)):
            return parse(text)
        return otherwise

    size = read("size", sizes.card_size, product.size, sizes.CARD_SIZES["poker"])
    drawn_for, orientation = Choices(edition, name, GM, _rows_dealt(edition, name, GM)).shape()
    size = drawn_for if drawn_for and "size" not in product.model_fields_set else size
    if not shapes.is_plain(product) and not found.failed:
        with found.catching(game.at("products", name, "size")):
            size = shapes.size_of(product, size, drawn_for if product.design else None)
        orientation = "" if product.shape in POLYGONS or not product.design else orientation
    if product.orientation:
        orientation = "" if "{" in product.orientation else product.orientation
    # Tokens keep their size and shape when the command line resizes the cards.
    if options.size and shapes.is_card(product) and max(size.width, size.height) >= _TOKEN_SIZE:
        size = sizes.card_size(options.size)
    if orientation and product.shape != "triangle" and (size.width > size.height) != (orientation == "landscape"):
        size = size.turned
    imposition = Imposition(
        paper=sizes.paper_size(edition.papers[0]),
        card=size,
        shape=product.shape,
        layout=options.layout or product.layout,  # type: ignore[arg-type]
        flip=options.flip or product.flip,
        bleed=read("bleed", sizes.length, product.bleed, 0.0),
        gap=read("gap", sizes.length, product.gap, 0.0),
        margin=read("margin", sizes.length, product.margin or "6.35", 0.0),
        marks=product.marks,
        back_offset=options.back_offset or read("back_offset", sizes.offset, ",".join(product.back_offset), (0.0, 0.0)),
    )
    usual_safe = "1.5" if min(size.width, size.height) < _TOKEN_SIZE else "3"
    imposition = shapes.shaped(imposition, game, name, found)
    if shapes.is_tile(product):
        usual_safe = f"{min(3, 0.055 * min(size.width, size.height)):.1f}"
    safe = read("safe", sizes.length, product.safe or usual_safe, 0.0)
    if 3 * safe > min(size.width, size.height):
        message = f"a safe area of {safe:g} mm leaves no room on a card of {size}"
        found.error(message, game.at("products", name, "safe"), "2 to 3 mm is usual")
    edition.report.extend(found.problems)
    if found.failed:
        return None
    layout = CardLayout.of(size, imposition.bleed, safe, product.shape == "round", product.type_size)
    return imposition, layout
