"""Checking the `packets` section against the rest of the game, and what it leaves to be chosen."""

import re
from collections.abc import Sequence

from pnp.game.model import GM, PUBLIC, Game
from pnp.game.schema.packets import PacketsSpec
from pnp.game.view import (
    audience_of,
    has_secrets,
    hidden_columns,
    host_alone,
    is_for_gm,
    is_sealed,
    sealed_products,
    the_host,
)
from pnp.handouts.packets.cover import cover_columns
from pnp.problems import Position, Report, suggest
from pnp.products.kind import kind_of, printed_products
from pnp.products.players import Player, characters, players
from pnp.products.typed_text import any_is_personal
from pnp.render.edition import Edition
from pnp.render.roster import name_list
from pnp.secrets.allowing import check_allowed
from pnp.secrets.unguarded import check_unguarded
from pnp.tables.model import Row, folded
from pnp.tables.values import excerpt
from pnp.words import ENGLISH, speaking

_MOST_CHOICES, _LONGEST_LINK = 12, 500


def settings_of(game: Game) -> PacketsSpec:
    return game.spec.packets or PacketsSpec()


def is_two_sided(game: Game) -> bool:
    return settings_of(game).sides == "two"


def keeps_secrets(edition: Edition) -> bool:
    game = edition.whole
    return (
        any(has_secrets(game, name) for name in game.tables)
        or any(audience_of(game, name) != PUBLIC for name in game.spec.products)
        or any_is_personal(edition)
    )


def included(game: Game) -> list[str]:
    """The products in a player's packet, in order."""
    spec, printed = settings_of(game), printed_products(game)
    usual = [name for name in printed if not is_sealed(game, name) and not _is_shared(game, name)]
    names = dict.fromkeys(spec.included or sorted(usual, key=lambda name: kind_of(game, name).place))
    # Whoever owns a sealed piece gets it, though it is no part of their file.
    names |= {name: None for name in printed if is_sealed(game, name) and _has_owners(game, name)}
    return [name for name in names if spec.each and name in printed and not is_for_gm(game, name)]


def for_gm(game: Game) -> list[str]:
    """The products in the GM's packet, in order."""
    chosen, printed = settings_of(game).gm, printed_products(game)
    dealt = included(game)
    if chosen is not None:
        # The GM prints the players' sealed pieces in any case.
        return [n for n in dict.fromkeys(chosen) if n in printed and not (n in dealt and is_sealed(game, n))]
    pages = [name for name in dealt if game.spec.products[name].pages and settings_of(game).host_title]
    kept = [name for name in printed if (is_sealed(game, name) or _is_shared(game, name)) and name not in dealt]
    return pages + [name for name in printed if is_for_gm(game, name) or name in kept]


def _is_shared(game: Game, name: str) -> bool:
    return kind_of(game, name).is_for_the_table(game, name)


def _has_owners(game: Game, product: str) -> bool:
    return bool(game.spec.tables[game.spec.products[product].each or ""].owner)


def check_settings(edition: Edition) -> None:
    game, report = edition.whole, edition.report
    spec = settings_of(game)
    if spec.each:
        _check_cast(game, spec.each, report)
    else:
        for key in ("where", "include", "gm", "welcome", "same_length", "cover", "who_knows"):
            if getattr(spec, key):
                hint = "add `each: TABLE`, naming the table that has one row for each player"
                report.error(f'"{key}" needs players to make packets for', game.at("packets", key), hint)
    _check_products(game, "include", spec.included, report)
    _check_portions(game, report)
    cover_columns(game, report)
    check_allowed(game, report)
    _check_products(game, "gm", spec.gm or (), report)
    if spec.link and (not re.fullmatch(r"https?://[^\s<>\"]+", spec.link) or len(spec.link.encode()) > _LONGEST_LINK):
        hint = f"write it in full, starting with https://, and in at most {_LONGEST_LINK} characters"
        report.error(f'"{excerpt(spec.link)}" is not a web address', game.at("packets", "link"), hint)
    for number, question in enumerate(spec.questions or ()):
        place = game.at("packets", "questions", number)
        if question.scale and (len(question.scale) != 2 or question.choices):
            hint = "give the words for its two ends, as in `scale: [Lost, Sure]`, and no `choices`"
            report.error("this scale cannot be drawn", place, hint)
        if len(question.choices) > _MOST_CHOICES:
            report.error(f"a question may have at most {_MOST_CHOICES} choices", place, "split it in two")
    _check_casting(edition)
    _check_names(edition)
    for each in characters(edition):
        if each.seat and each.seat.email and not each.plays:
            message = f"{each.seat.player} gets no packet and no draft, since `where` leaves out their character"
            report.note(message, each.seat.position, f"that character's pieces are in {the_host(game)}'s packet")
    if spec.gm:
        from pnp.secrets.gm_list import check_gm_list

        check_gm_list(edition)


def _check_casting(edition: Edition) -> None:
    """A roster with no runs may be meant for only a few names, so there it is just a note."""
    roster, report = edition.roster, edition.report
    if not any(seat.character for seat in roster.everyone) or report.failed:
        return
    for run in roster.runs if roster.runs and edition.options.run is None else (roster.run,):
        cast = {seat.character for seat in roster.seats_in(run) if seat.player}
        if uncast := [f'"{each.name}"' for each in players(edition) if each.name not in cast]:
            tell = report.warning if run and run == roster.run else report.note
            with speaking(ENGLISH):
                message = f"nobody plays {name_list(uncast)}" + f' in the run "{run}"' * bool(run)
            hint = (
                f"add a row for each to the roster, or leave them to {the_host(edition.whole)} with `where` in packets"
            )
            tell(message, Position(settings_of(edition.whole).roster), hint)


def _check_names(edition: Edition) -> None:
    """Two covers with one name on them are easily handed to the wrong players."""
    taken: dict[str, Player] = {}
    for each in players(edition):
        if (first := taken.setdefault(folded(each.shown), each)) is not each and (seat := each.seat or first.seat):
            message = f'"{first.name}" and "{each.name}" are both called "{each.shown}" in this run'
            edition.report.warning(message, Position(seat.position.file), "give one of them another Played as")


def _check_portions(game: Game, report: Report) -> None:
    spec = settings_of(game)
    for number, share in enumerate(spec.include):
        place, product = game.at("packets", "include", number), game.spec.products.get(share.product)
        table = game.spec.tables.get(product.each or "") if product else None
        if product and not table and (share.where or share.deal):
            report.error(f'"{share.product}" has no rows to pick or deal', place, "use `copies`, or nothing")
        elif product and table and share.deal:
            if table.owner or product.each == spec.each or is_sealed(game, share.product):
                report.error(f'"{share.product}" cannot be dealt', place, "give its rows owners instead")
            elif share.where or share.copies:
                report.error("`deal` cannot go with `where` or `copies`", place, "use one or the other")
    for name in (*included(game), *for_gm(game)) if spec.sides == "one" else ():
        if game.spec.products[name].layout == "booklet":
            message = f'"{name}" is a booklet, which needs both sides of the paper'
            report.error(message, game.at("packets", "sides"), "give it another layout, or leave it out of the packets")


def _check_cast(game: Game, name: str, report: Report) -> None:
    place, declared = game.at("packets", "each"), game.declared("tables")
    if name not in game.tables:
        if name not in declared:
            report.error(f'there is no table "{name}"', place, suggest(name, declared))
        return
    cast, spec = game.tables[name], game.spec.tables[name]
    if not cast.rows:
        report.error(f'there are no players: the table "{name}" has no rows', place, "add a row for each character")
    if spec.audience == GM or spec.owner:
        hint = "hide columns with `secret:` or `gm:` in its place"
        key = "owner" if spec.owner else "audience"
        report.error(f'the players\' table "{name}" cannot have this `{key}`', game.at("tables", name, key), hint)
    for product in sealed_products(game, name):
        hint = f"put the sealed pieces in a table of their own, with `owner: {name}`"
        report.error("players know their own row, so it cannot be sealed", game.at("products", product, "fold"), hint)
    if cast.roles.get("title") in hidden_columns(game, name).gm:
        report.error("players must know their own names", game.at("tables", name, "gm"), "list it under `secret:`")
    if not report.failed:
        check_unguarded(game, name, report)
    seen: dict[str, Row] = {}
    # Where other rows name these, the same has been said already.
    named = spec.ties or any(name in (other.owner, *other.references.values()) for other in game.spec.tables.values())
    for row in () if named else cast.rows:
        title = cast.text(row, "title")
        if not title:
            report.error("this player's row has no name", row.position, "fill in its Name or Title")
        elif (first := seen.setdefault(folded(title), row)) is not row:
            message = f'"{excerpt(title)}" is in "{name}" twice: it is also at {first.position}'
            report.error(message, row.position, "give each row its own name")


def _check_products(game: Game, key: str, names: Sequence[str], report: Report) -> None:
    declared, cast = game.declared("products"), settings_of(game).each
    for number, name in enumerate(names):
        place, product = game.at("packets", key, number), game.spec.products.get(name)
        if product is None:
            if name not in declared:
                report.error(f'there is no product "{name}"', place, suggest(name, declared))
        elif not product.printed:
            report.error(f'"{name}" is not printed, so it cannot be in a packet', place, "take it out")
        elif name in names[:number]:
            report.error(f'"{name}" is listed twice', place, "take one out")
        elif key == "include" and is_for_gm(game, name):
            hint = "list it under `gm:`, or take away its `audience: gm`"
            report.error(f'"{name}" is {host_alone(game)}, so it cannot be in a player\'s packet', place, hint)
        elif key == "include" and product.each and cast in game.tables:
            owner = game.spec.tables[product.each].owner
            if owner not in (None, cast):
                message = f'the rows of "{name}" are owned by the {owner}, but packets are for the {cast}'
                report.error(message, place, "name the same table in `owner:` and in `each:`")
