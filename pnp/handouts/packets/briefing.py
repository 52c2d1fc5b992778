"""The pages at the front of the GM's packet: the envelopes, the cast and its secrets, and who holds what."""

from collections.abc import Sequence

from markupsafe import Markup

from pnp.game.products import product_title
from pnp.game.view import PILE, hidden_columns, is_sealed
from pnp.handouts.packets.knowledge import who_knows
from pnp.handouts.packets.paperwork import listed, paperwork, titled
from pnp.handouts.packets.sealed import stuffing
from pnp.handouts.packets.settings import included, keeps_secrets, settings_of
from pnp.markdown.words import words_in
from pnp.press.art import icons
from pnp.press.sizes import paper_size
from pnp.products.players import Player, characters, players
from pnp.products.share import Bundle, Handout, PacketSection
from pnp.render import cell_text
from pnp.render.edition import Edition
from pnp.render.helpers.context import Passage
from pnp.secrets.passages import passages_of
from pnp.tables.marks import MARK
from pnp.tables.model import Cell, Prose, plain
from pnp.tables.values import excerpt, is_picture
from pnp.words import capitalised, named, tr

_SHORT, _MOST_COLUMNS = 24, 4
# A longer story is on its player's sheet, and the GM is only reminded of it.
_LONGEST_STORY = 600
_NAMES = ("name", "title")


def briefing(edition: Edition, shares: Sequence[Sequence[Bundle]], own: Sequence[Bundle], paper: str) -> PacketSection:
    """`shares` are the players' bundles, in their order, and `own` are the GM's."""
    game, cast = edition.whole, players(edition)
    held = [{bundle.product: bundle for bundle in share} for share in shares]
    products = {name: bundle for name in included(game) for share in held if (bundle := share.get(name))}
    dealt = [name for name in products if not _is_same_for_all([share.get(name) for share in held])]
    host, counted = settings_of(game).host_title, dealt
    if not host and keeps_secrets(edition):
        # Whoever prints it plays too, and who has a faction's letter is the faction's secret.
        counted = [name for name in dealt if len({share[name].count if name in share else 0 for share in held}) == 1]
    pile = {bundle.product: bundle for bundle in own if bundle.audience == PILE}
    envelopes = [
        {
            "name": player.both_names,
            "label": player.label if player.disguised else "",
            "player": player.seat.player if player.seat else "",
            "counts": [share[name].count if name in share else 0 for name in counted],
        }
        for player, share in zip(cast, held, strict=True)
    ]
    unplayed = [each for each in characters(edition) if not each.plays]
    kept = {(bundle.product, bundle.audience): bundle for bundle in own}
    holdings = []
    for name in dict.fromkeys([*pile, *dealt, *(name for name, who in kept if who.startswith("player:"))]):
        each = game.spec.products[name].each or ""
        if each and game.spec.tables[each].owner and not is_sealed(game, name):
            holders = [(row["name"], share.get(name)) for row, share in zip(envelopes, held, strict=True)]
            holders += [(cell_text.to_plain(each.name), kept.get((name, each.audience))) for each in unplayed]
            holders += [(tr("The common pile"), pile[name])] if name in pile else []
            value = game.tables[each].roles.get("value", "")
            rows = [{"name": who, "pieces": [_piece(i, value) for i in b.items] if b else []} for who, b in holders]
            holdings.append({"title": product_title(game, name), "holders": rows})
    return paperwork(
        edition,
        "packet-gm",
        tr("{host}’s packet", host=capitalised(host)) if host else tr("For the table"),
        paper,
        envelopes=envelopes,
        dealt=[product_title(game, name) for name in counted],
        shared=[listed(bundle) for name, bundle in products.items() if name not in dealt],
        own=[listed(bundle) for bundle in own if not bundle.sealed],
        stuffing=stuffing(edition, [*zip(cast, shares, strict=True), (None, own)]),
        # Where nobody runs the game, whoever prints it plays too.
        characters=[_character(edition, player) for player in (*cast, *unplayed) if host],
        holdings=holdings if host else [],
        knowledge=who_knows(edition) if host else None,
        passages=[_passage(each) for each in passages_of(edition) if host],
        figures=_map(edition, paper) if host else {},
    )


def _is_same_for_all(bundles: Sequence[Bundle | None]) -> bool:
    """Players who read different languages get different copies, even of what is public."""
    return all(bundle and bundle.shared and bundle is bundles[0] for bundle in bundles)


def _passage(passage: Passage) -> dict[str, object]:
    place = str(passage.text.places[0])
    return {"names": list(passage.names), "place": place, "html": cell_text.to_html(words_in(passage.text))}


def _piece(item: Handout, value: str) -> dict[str, object]:
    return {
        "title": titled(item.title),
        "copies": item.copies,
        "stamp": str(item.stamp),
        "value": item.fields.get(value, ""),
    }


def _character(edition: Edition, player: Player) -> dict[str, object]:
    game = edition.whole
    name = settings_of(game).each or ""
    cast, hidden = game.tables[name], edition.once(("hidden", name), lambda: hidden_columns(game, name))
    unshown = {cast.roles.get("title"), cast.roles.get("art"), cast.roles.get("icon"), cast.roles.get("color")}
    fields = [
        {
            "label": named(column).replace("_", " "),
            "html": _html(cell, whole=column in hidden.gm),
            "table": _table(cell),
            "short": len(plain(cell)) <= _SHORT,
            "hidden": "gm" if column in hidden.gm else "secret" if column in hidden.secret else "",
        }
        for column, cell in player.row.cells.items()
        # A portrait's file is of no use to read. A hidden one is listed, since it may be what the secret is.
        if column not in unshown
        and plain(cell)
        and (column in hidden.gm | hidden.secret or not is_picture(plain(cell)))
    ]
    host = settings_of(game).host_title
    icon = cast.text(player.row, "icon").strip(":").lower()
    return {
        "name": player.both_names,
        "label": player.label if player.disguised else "",
        "player": player.seat.player if player.seat else "" if player.plays else tr("played by the {host}", host=host),
        "icon": icon if icons.exists(icon) else "",
        "fields": fields,
    }


def _table(cell: Cell) -> dict[str, object] | None:
    """A list of maps reads best as a table, if it has few columns and some entry fills them all. Names come first."""
    entries = [each for each in cell if isinstance(each, dict)] if isinstance(cell, list) else []
    keys = sorted(dict.fromkeys(key for each in entries for key in each), key=lambda key: key.lower() not in _NAMES)
    if len(entries) < 2 or len(entries) < len(cell) or not 1 < len(keys) <= _MOST_COLUMNS:
        return None
    if max(map(len, entries)) < len(keys):
        return None
    rows = [[_html(each.get(key, ""), True) for key in keys] for each in entries]
    return {"headings": [named(key).replace("_", " ") for key in keys], "rows": rows}


def _html(cell: Cell, inside: bool = False, whole: bool = False) -> Markup:
    if isinstance(cell, Prose) and len(cell) > _LONGEST_STORY and not whole:
        lines = (line for line in cell.split("\n") if not line.startswith("<b>"))
        opening = excerpt(cell_text.to_plain(" ".join(lines)), _LONGEST_STORY // 2)
        length = tr("{n} word in all", "{n} words in all", n=len(cell.split()))
        return Markup('{} <span class="aside">{}</span>').format(opening, length)
    if isinstance(cell, str):
        return cell_text.to_html(MARK.sub(r"\1", cell))
    if isinstance(cell, dict):
        cell = {key: each for key, each in cell.items() if plain(each)}
    if isinstance(cell, dict) and inside and (name := next((key for key in cell if key.lower() in _NAMES), None)):
        rest = {key: each for key, each in cell.items() if key != name}
        # One value beside a name needs no label, unless it is a bare number.
        alone = len(rest) == 1 and not plain(*rest.values()).lstrip("+-").isdigit()
        details = Markup(", ").join(
            _html(each, True) if alone else Markup("<i>{}:</i> {}").format(named(key), _html(each, True))
            for key, each in rest.items()
        )
        return _html(cell[name], True) + (Markup(" ({})").format(details) if rest else "")
    if isinstance(cell, dict):
        parts = [Markup("<i>{}:</i> {}").format(named(key), _html(each, True)) for key, each in cell.items()]
    else:
        parts = [_html(each, True) for each in cell]
    if inside or all(len(part) <= _SHORT for part in parts):
        return Markup(", ").join(parts)
    return Markup("").join(Markup('<span class="line">{}</span>').format(part) for part in parts)


def _map(edition: Edition, paper: str) -> dict[str, str]:
    game, name = edition.whole, settings_of(edition.whole).each or ""
    ties = game.spec.tables[name].ties
    if ties is None or game.tables[name].column(ties.column) is None:
        return {}
    from pnp.render.helpers.sheets import relationship_svg

    # A handful of names need not take half a page.
    width = min(paper_size(paper).width - 30, 260, 95 + 7 * len(game.tables[name].rows))
    return {"figures/ties.svg": relationship_svg(game, name, width)}
