"""Character sheets, filled and blank, and worksheets and mats."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pnp.game.casting import called
from pnp.game.model import GM, PUBLIC, player
from pnp.game.products import product_rows, product_title
from pnp.game.tables import owners_of
from pnp.game.tables.pictures import illustrated, picture_roles
from pnp.game.theme import checked_icon
from pnp.game.view import Guarded, audience_of, has_secrets, hidden_columns
from pnp.press.art import icons
from pnp.press.jobs import DocumentJob
from pnp.press.sizes import length, paper_size
from pnp.problems import NOWHERE, error
from pnp.products import stamps
from pnp.products.for_stamps import for_stamps, row_for_stamps
from pnp.products.kind import file_title
from pnp.products.names import placed, slug
from pnp.products.plan import About, Output, Plan
from pnp.products.sheets.boxes import values
from pnp.products.sheets.defaults import default_heading, default_sections
from pnp.products.sheets.joining import JoinSheets
from pnp.products.sheets.layout import flattened, strips_of
from pnp.products.sheets.model import BlockItem, Sheet, SheetPage, ticks_in
from pnp.products.sheets.papers import paper_of
from pnp.products.sheets.schema import BlockSpec, ItemSpec, Spec
from pnp.products.sheets.section import SheetSection
from pnp.products.sheets.tasks import CheckSheets, Leaf
from pnp.products.sheets.values import Reader, label_of
from pnp.products.typed_text import is_personal
from pnp.render import cell_text
from pnp.render.art import marked
from pnp.render.edition import Edition
from pnp.render.helpers.basics import art_url
from pnp.tables.model import Row, Table, plain
from pnp.tables.values import is_no
from pnp.words import tr

_MARGIN, _MAT_MARGIN, _NARROWEST = 13.0, 7.5, 100.0
_PORTRAIT = (30.0, 30.0)


def plan(edition: Edition, name: str, audience: str, paper: str) -> Plan:
    game = edition.whole
    product = game.product(name, Spec)
    files: list[tuple[str, str, list[Leaf]]] = []
    if leaves := leaves_for(edition, name, audience, paper):
        files.append(("", audience, leaves))
    if product.each and audience in (PUBLIC, GM):
        if not game.tables[product.each].rows or (not leaves and audience == audience_of(game, name)):
            edition.report.warning(f'no rows are left for "{name}"', game.at("products", name), "check its `where`")
        if product.blank:
            reader = GM if game.spec.tables[product.each].audience == GM else PUBLIC
            if reader in (PUBLIC, audience):
                files.append(("blank", reader, [leaf_for(edition, name, paper, None, reader)]))
    return _plan(edition, name, paper, files)


def plan_blank(edition: Edition, name: str, paper: str) -> Plan:
    """The public blank sheet alone, if the product has one."""
    product = edition.whole.product(name, Spec)
    if not (product.each and product.blank) or edition.whole.spec.tables[product.each].audience == GM:
        return Plan()
    return _plan(edition, name, paper, [("blank", PUBLIC, [leaf_for(edition, name, paper, None, PUBLIC)])])


def _plan(edition: Edition, name: str, paper: str, files: list[tuple[str, str, list[Leaf]]]) -> Plan:
    """Each file is the suffix of its name, its audience and its sheets."""
    game, page = edition.whole, _page(edition, name, paper)
    product, tasks = game.product(name, Spec), []
    duplex: Any = None if product.layout != "duplex" else "long" if page.height >= page.width else "short"
    for variant, audience, leaves in files:
        path = placed(edition.file_name("-".join(filter(None, (slug(name), variant))), paper), audience)
        shown = frozenset(icon for leaf in leaves for icon in icons.found_in(leaf.job.html))
        file = Output(path, b"", name, product.kind, audience, paper, icons=shown, variant=variant)
        sheets = [(leaf.title, leaf.job) for leaf in leaves]
        tasks.append(JoinSheets(sheets, duplex, About.of(game, file_title(game, file)), file))
    return Plan([CheckSheets(name, leaves) for _, _, leaves in files], tasks)


def leaves_for(edition: Edition, name: str, audience: str, paper: str) -> list[Leaf]:
    """The filled sheets that `audience` gets. A row's sheet is the same job in every file that holds it."""
    game = edition.whole
    each = game.product(name, Spec).each
    public = audience == PUBLIC or (audience_of(game, name) == PUBLIC and not is_personal(edition, name))
    if not each:
        return [leaf_for(edition, name, paper, None, PUBLIC if public else audience)]
    spec, table = game.spec.tables[each], game.tables[each]
    if audience != GM and (spec.audience == GM or (audience == PUBLIC and spec.owner)):
        return []

    def holders() -> list[tuple[Row, tuple[str, ...]]]:
        rows = product_rows(game, name, edition.report).rows
        if audience_of(game, name) == PUBLIC and Guarded(game, each).order_is_secret:
            places = {id(row.position): at for at, row in enumerate(edition.context(PUBLIC).game.tables[each].rows)}
            rows = tuple(sorted(rows, key=lambda row: places.get(id(row.position), 0)))
        if spec.owner:
            return [(row, owners_of(game.tables, game.spec.tables, each, row)) for row in rows]
        return [(row, (table.text(row, "title"),)) for row in rows]

    rows = edition.once(("sheet rows", name), holders)
    if (who := audience.removeprefix("player:")) != audience:
        cast = game.spec.packets.each if game.spec.packets else None
        if spec.owner or each == cast or table.find(who):
            rows = [(row, (who,)) for row, owners in rows if who in owners]
        elif is_personal(edition, name) and not has_secrets(game, each):
            rows = [(row, (who,)) for row, _ in rows]
        else:
            public = True
    leaves = []
    for row, owners in rows:
        # A row that several own has a version for each of them, and the GM's copy is none of those.
        reader = PUBLIC if public else player(owners[0]) if len(owners) == 1 and spec.audience != GM else GM
        key = ("sheet", name, paper, reader, id(row))
        leaves.append(edition.once(key, lambda row=row, reader=reader: leaf_for(edition, name, paper, row, reader)))  # type: ignore[misc]
    return leaves


def leaf_for(edition: Edition, name: str, paper: str, row: Row | None, audience: str) -> Leaf:
    game = edition.whole
    product, place = game.product(name, Spec), game.at("products", name)
    if product.document:
        return _document_leaf(edition, name, paper, row, audience)
    template = (product.template or "sheet").removesuffix(".html")
    if (
        not product.each
        and not product.sections
        and template == "sheet"
        and not game.folder.has("templates/sheet.html")
    ):
        raise error(f'product "{name}" has nothing to show', place, "add `each: TABLE`, or `sections`")
    reader, page = _reader(edition, name, row, audience), _page(edition, name, paper)
    sheet = _sheet(edition, name, reader, page)
    variables: dict[str, Any] = {"sheet": sheet, "page": page, "blank": reader.blank}
    variables["stamp"] = "" if reader.blank else stamps.PLACEHOLDER
    if product.each:
        variables["row"] = reader.record
    html = edition.templates.render(f"{template}.html", reader.context, variables, place)
    drawn = "".join(each.job.html for each in reader.scenes)
    # A clock or a rating says its numbers without a word.
    gauges = " ".join(ticks_in(sheet.strips, ("clocks", "ratings")))
    stamp = stamps.Stamp() if reader.blank else _stamp(edition, name, paper, row, reader, f"{html}{drawn} {gauges}")
    if product.each and not product.sections and template == "sheet" and not game.folder.has("templates/sheet.html"):
        # After the stamp, which must stay as it is in release records that were made without the picture.
        whole, spec = game.tables[product.each], game.spec.tables[product.each]
        roles = edition.once(
            ("picture roles", name), lambda: picture_roles(whole, spec, product.hide, game.folder, edition.report)
        )
        if roles:
            reader = replace(_reader(edition, name, row, audience), table=illustrated(reader.table, roles))
            variables["sheet"] = _sheet(edition, name, reader, page)
            html = edition.templates.render("sheet.html", reader.context, variables, place)
    html = stamps.stamped(html, stamp)
    figures = tuple(sorted((path, svg) for path, svg in reader.context.figures.items() if path in html))
    story = 'class="story-text"' in html
    style = edition.once(
        ("sheet style", name, paper, story), lambda: edition.style(name, "sheet", page=page, has_story=story)
    )
    scenes = tuple(each.job for each in reader.scenes)
    job = DocumentJob(style, html, figures, product.fit, tagged=True, forms=True, scenes=scenes)
    key = (name, audience, paper, row and row.position)
    origins, ticks = [each.origins for each in reader.scenes], tuple(ticks_in(sheet.strips))
    return Leaf(sheet.title, row, edition.following(key, job), stamp, reader.places, origins, ticks)


def _document_leaf(edition: Edition, name: str, paper: str, row: Row | None, audience: str) -> Leaf:
    product, place = edition.whole.product(name, Spec), edition.whole.at("products", name)
    if not product.each or product.sections:
        raise error("a document is made from a row's text", place, "add `each: TABLE`, and take out any `sections`")
    reader, page = _reader(edition, name, row, audience), _page(edition, name, paper)
    variables = {"paper": paper_of(reader, product.document or ""), "page": page, "row": reader.record}
    template = (product.template or "document").removesuffix(".html")
    html = edition.templates.render(
        f"{template}.html", reader.context, variables | {"stamp": stamps.PLACEHOLDER}, place
    )
    stamp = _stamp(edition, name, paper, row, reader, html)
    style = edition.once(("document style", name, paper), lambda: edition.style(name, "document", page=page))
    figures = tuple(sorted((path, svg) for path, svg in reader.context.figures.items() if path in html))
    job = DocumentJob(style, stamps.stamped(html, stamp), figures, product.fit, tagged=True)
    return Leaf(cell_text.to_plain(reader.table.text(reader.row, "title")), row, job, stamp, reader.places)


def _stamp(edition: Edition, name: str, paper: str, row: Row | None, reader: Reader, html: str) -> stamps.Stamp:
    if edition.for_stamps is edition:
        return stamps.row_stamp(edition, name, reader.row, html)
    with for_stamps(edition) as in_english:
        twin = row and row_for_stamps(edition, reader.table_name, row)
        return leaf_for(in_english, name, paper, twin, reader.context.game.audience).stamp


def _reader(edition: Edition, name: str, row: Row | None, audience: str) -> Reader:
    game, context = edition.whole, edition.context(audience)
    each = game.product(name, Spec).each
    if not each:
        return Reader(edition, context, "", Table("", (), ()), Row({}, NOWHERE))
    whole, spec = game.tables[each], game.spec.tables[each]
    hidden = hidden_columns(game, each)
    gone = frozenset() if spec.audience == GM else hidden.gm
    columns = tuple(column for column in whole.columns if column not in gone)
    roles = {role: column for role, column in whole.roles.items() if column not in gone}
    table = Table(whole.file, columns, context.game.tables[each].rows, roles)
    secret = hidden.secret
    unknown = frozenset(columns) if row is None else secret if audience == PUBLIC else frozenset()

    def cut(source: Row, hidden: frozenset[str]) -> Row:
        cells = {key: "" if key in hidden else edition.cell_for(source.cells[key], audience) for key in columns}
        return replace(source, cells=cells)

    if row is not None:
        return Reader(edition, context, each, table, cut(row, unknown), unknown)
    peers = () if spec.owner else tuple(cut(one, secret) for one in product_rows(game, name, edition.report).rows)
    return Reader(edition, context, each, table, Row(dict.fromkeys(columns, ""), NOWHERE), unknown, True, peers)


def _page(edition: Edition, name: str, paper: str) -> SheetPage:
    game = edition.whole
    product, size = game.product(name, Spec), paper_size(paper)
    mat = any(spec.sides == 2 for spec in flattened(product.sections))
    if (product.orientation or ("landscape" if mat else "portrait")) == "landscape":
        size = size.turned
    margin = _MAT_MARGIN if mat else _MARGIN
    with edition.report.catching(game.at("products", name, "margin")):
        asked = length(product.margin) if product.margin else margin
        if min(size.width, size.height) - 2 * asked < _NARROWEST:
            raise error(f"a margin of {asked:g} mm leaves no room on a page of {size}", hint="use a smaller one")
        margin = asked
    band = not mat if product.band is None else product.band
    return SheetPage(size.width, size.height, margin, band, footer=not mat)


def _sheet(edition: Edition, name: str, reader: Reader, page: SheetPage) -> Sheet:
    product, path = edition.whole.product(name, Spec), ("products", name)
    table, row, report = reader.table, reader.row, edition.report
    key = ("sheet sections", name, table.roles.get("art"))
    heading, sections = edition.once(key, lambda: _sections(edition, name, reader))
    title, named = called(table.text(row, "title")), None
    if column := table.roles.get("title"):
        label = label_of(column)
        named = BlockItem(cell_text.to_html(label), reader.value(title, row.at(column), label))
    section = SheetSection(BlockSpec.model_construct(fields=heading), path, reader, page, page.text_width)
    fields = tuple(values(section, "heading"))
    hidden = set(map(table.column, product.hide))
    art, icon = (None if table.roles.get(role) in hidden else table.roles.get(role) for role in ("art", "icon"))
    # A frame that shows the picture large takes the place of the small one.
    framed = any(spec.picture and table.column(spec.picture) in (art or "", icon or "") for spec in flattened(sections))
    portrait = emblem = ""
    if art and row.cells[art] and not framed:
        with report.catching(row.at(art)):
            portrait = art_url(reader.context, plain(row.cells[art]), _PORTRAIT, row.at(art))
            portrait = marked(portrait, edition.whole.folder, plain(row.cells[art]))
    if icon and not framed:
        emblem = checked_icon(plain(row.cells[icon]), row.at(icon), report)
    stated = product.model_fields_set
    return Sheet(
        title=cell_text.to_plain(title),
        label=product.title or ("" if name == "sheets" else product_title(edition.whole, name)),
        name=named,
        heading=fields,
        portrait=portrait,
        portrait_source=reader.source(row.at(art)) if portrait else "",
        emblem=emblem,
        has_portrait=bool(art or icon) and not framed,
        strips=strips_of(sections, (*path, "sections"), reader, page, page.text_width),
        notes="" if is_no(product.notes) or not page.footer else product.notes if "notes" in stated else tr("Notes"),
        secret_label=product.secret_label if "secret_label" in stated else tr("Secret"),
        fillable=product.fillable,
    )


def _sections(edition: Edition, name: str, reader: Reader) -> tuple[Sequence[ItemSpec], Sequence[BlockSpec]]:
    game = edition.whole
    product = game.product(name, Spec)
    if not product.each:
        return product.heading or (), product.sections
    table = replace(reader.table, rows=product_rows(game, name, edition.report).rows or game.tables[product.each].rows)
    hidden = {column for column in map(table.column, product.hide) if column}
    heading = product.heading
    if heading is None:
        heading = default_heading(table, {*hidden, *reader.secret_columns, *_named(table, product.sections)})
    hidden |= set(_named(table, [BlockSpec.model_construct(fields=heading)]))
    return heading, product.sections or default_sections(table, reader.spec, hidden, reader.secret_columns)


def _named(table: Table, sections: Sequence[BlockSpec]) -> Iterator[str]:
    """The columns that these sections show as short fields."""
    for item in (item for spec in flattened(sections) for item in spec.fields or ()):
        if column := table.column(item.value if isinstance(item.value, str) else item.label or ""):
            yield column
