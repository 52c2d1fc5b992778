"""Only what has changed since a release: for each player, with a slip, and for the GM, with the whole list."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial
from typing import Any

from pnp.game.model import GM, player
from pnp.game.products import product_title
from pnp.game.view import is_sealed
from pnp.handouts.packets.binding import Binder, bundle_section, inserts_of, plan_sections
from pnp.handouts.packets.bundles import of_gm, of_player
from pnp.handouts.packets.changes import Changes, Holder, Key, PieceChange, Swap, compare, with_redrawn_apart
from pnp.handouts.packets.cover import addressed
from pnp.handouts.packets.paperwork import paperwork, titled
from pnp.handouts.packets.record import RecordedPiece, Release, release_of_run
from pnp.handouts.packets.sealed import gathered, stuffing
from pnp.handouts.packets.settings import keeps_secrets, settings_of
from pnp.handouts.packets.snapshot import snapshot
from pnp.problems import error
from pnp.products.for_stamps import for_stamps
from pnp.products.plan import Plan, Planning
from pnp.products.players import Player, as_read_by, players
from pnp.products.share import Bundle, PacketSection
from pnp.render.edition import Edition
from pnp.tasks import Results
from pnp.words import capitalised, commas, later, named, original, speaking, tr

REPRINT = "reprint"
_LONG_TEXT = 300
_CHANGES = {
    "new": later("new"),
    "removed": later("removed"),
    "renamed": later("renamed"),
    "changed": later("changed"),
    "moved": later("moved", context="to another holder"),
    "recounted": later("recounted", context="held in another number"),
}


@dataclass(frozen=True)
class _Revision:
    old: Release
    new: Release
    changes: Changes
    entries: Mapping[Key, RecordedPiece]


@dataclass(frozen=True)
class PlanReprints(Planning):
    def run(self, edition: Edition, results: Results) -> Plan:
        if not edition.whole.policy.playtested:
            raise error("--since needs a game's folder, where releases are kept", hint="make one with `pnp new`")
        revision = _revision(edition)
        if revision and not revision.changes:
            edition.report.note(f'nothing has changed since release "{revision.old.release}", so there is no reprint')
        return Plan.of(_plan(edition, revision, paper) for paper in edition.papers if revision and revision.changes)


def titles_held_before(edition: Edition) -> Iterator[tuple[str, str]]:
    """A slip names the pieces to take out, and some of them are now another player's secret."""
    if revision := _revision(edition):
        listed_as = {original(each.name): each.listed_as for each in players(edition)}
        for who, swap in revision.changes.swaps.items():
            yield from (
                (revision.entries[key].title, listed_as.get(who, player(who)))
                for key in swap.take_out
                if who is not None
            )


def _revision(edition: Edition) -> _Revision | None:
    def make() -> _Revision | None:
        with edition.report.catching():
            old = release_of_run(
                edition.whole.folder, edition.options.since or "", edition.roster, edition.options.language
            )
            new = snapshot(edition, "")
            old = with_redrawn_apart(old, new)
            return _Revision(old, new, compare(old, new), {entry.key: entry for entry in (*old.pieces, *new.pieces)})
        return None

    return edition.once("revision", make)


def _plan(edition: Edition, revision: _Revision, paper: str) -> Plan:
    changes, since = revision.changes, revision.old.release
    files: list[tuple[str, str, str, list[PacketSection]]] = []
    needs: list[tuple[Player | None, list[Bundle]]] = []
    for each in players(edition):
        if swap := changes.swaps.get(original(each.name)):
            theirs, reader = as_read_by(edition, each)
            with speaking(theirs.whole.language):
                given = {**addressed(theirs, reader), **_lists(theirs, revision, swap)}
                slip = paperwork(theirs, "packet-slip", tr("Changes"), paper, since=since, **given)
                needs.append((each, _wanted(theirs, of_player(theirs, reader, paper), swap)))
                pieces = [bundle_section(theirs, bundle, paper) for bundle in needs[-1][1] if not bundle.sealed]
                title = tr("changes for {name}", name=reader.shown)
            files.append((f"reprints/{each.slug}", title, each.listed_as, [slip, *pieces]))
    own = _wanted(edition, of_gm(edition, paper, leftovers=True), changes.swaps[None]) if None in changes.swaps else []
    needs.append((None, own))
    summary = paperwork(
        edition,
        "packet-changes",
        tr("Changes"),
        paper,
        stuffing=stuffing(edition, needs),
        **_summary(edition, revision),
    )
    printed = [*(each for each in own if not each.sealed), *gathered([each for _, held in needs for each in held])]
    pieces = [bundle_section(edition, bundle, paper) for bundle in printed]
    files.append(("changes", tr("all changes"), GM, [summary, *pieces]))
    binder = Binder(edition, paper, REPRINT, "reprint")
    bound = [binder.bind(stem, title, reader, inserts_of(parts)) for stem, title, reader, parts in files]
    return plan_sections((section for *_, sections in files for section in sections), bound)


def _summary(edition: Edition, revision: _Revision) -> dict[str, Any]:
    changes, keeper = revision.changes, capitalised(_keeper(settings_of(edition.whole).host_title))
    pieces, swaps, odds = changes.pieces, changes.swaps, changes.odds
    if _printer_plays(edition):
        pieces = [each for each in pieces if not any(entry and entry.players for entry in (each.old, each.new))]
        # The odds include each character's best hand.
        swaps, odds = {who: swap for who, swap in swaps.items() if who is None}, []
    return {
        "since": revision.old.release,
        "was": revision.old.version,
        "count": len(changes.pieces),
        "told": sum(who is not None for who in changes.swaps),
        "pieces": [_described(edition, change) for change in pieces],
        "swaps": [
            {"name": named(who) if who else keeper, "is_player": bool(who), **_lists(edition, revision, swap)}
            for who, swap in swaps.items()
        ],
        "renamed": {old: named(new) for old, new in changes.renamed.items()},
        "joined": list(map(named, changes.joined)),
        "left": list(changes.left),
        "settings": list(changes.params),
        "moved": list(odds),
    }


def _printer_plays(edition: Edition) -> bool:
    """Whether the list of changes is read by someone who must not learn what the others hold."""
    return not settings_of(edition.whole).host_title and keeps_secrets(edition)


def _wanted(edition: Edition, bundles: Sequence[Bundle], swap: Swap) -> list[Bundle]:
    wanted, parts = Counter(swap.put_in), []
    for bundle in bundles:
        items = []
        for item in bundle.items:
            key = (bundle.product, item.stamp.digest)
            if copies := min(item.copies, wanted[key]):
                wanted[key] -= copies
                items.append(replace(item, copies=copies))
        if items:
            # Players who need the same pieces of a shared product share the work.
            same = ("reprinted", bundle, *((item.stamp, item.copies) for item in items))
            parts.append(edition.once(same, partial(replace, bundle, items=tuple(items))))
    return parts


def _lists(edition: Edition, revision: _Revision, swap: Swap) -> dict[str, Any]:
    def listed(counts: Counter[Key]) -> list[dict[str, Any]]:
        entries = ((revision.entries[key], copies) for key, copies in counts.items())
        return [{**_named(edition, entry), "copies": copies} for entry, copies in entries]

    return {"take_out": listed(swap.take_out), "put_in": listed(swap.put_in)}


def _named(edition: Edition, entry: RecordedPiece) -> dict[str, object]:
    known = entry.product in edition.whole.spec.products
    product = product_title(edition.whole, entry.product) if known else entry.product
    sealed = known and is_sealed(edition.whole, entry.product)
    with for_stamps(edition):
        is_whole = known and entry.title == product_title(edition.whole, entry.product)
    title = product if is_whole else titled(entry.title)
    product = "" if product == title else product
    return {"title": title, "stamp": entry.stamp, "product": product, "sealed": sealed}


def _described(edition: Edition, change: PieceChange) -> dict[str, object]:
    entry = change.new or change.old
    assert entry is not None
    product = edition.whole.spec.products.get(entry.product)
    values = [(named(field), *_differing(old, new)) for field, old, new in change.values]
    if product and product.pages:
        values = [
            (file, "", tr("edited") if old and new else tr("added") if new else tr("left out"))
            for file, old, new in values
        ]
    host = settings_of(edition.whole).host_title
    if _printer_plays(edition):
        values = [(field, "", tr("edited")) for field, _, _ in values]
    holders = _holders(change.old, change.old_holders, host), _holders(change.new, change.new_holders, host)
    if change.ways == ["changed"] and not values:
        values.append((tr("not a cell"), "", tr("a picture, a live value or the template")))
    if holders[0] != holders[1]:
        values.append((tr("held by"), *holders))
    return {
        **_named(edition, entry),
        "was": change.old.stamp if change.old and change.old.stamp != entry.stamp else "",
        "what": ", ".join(change.ways),
        "told": commas(_CHANGES[each]() for each in change.ways),
        "holders": holders[0] if holders[0] == holders[1] else "",
        "values": values,
    }


def _differing(old: str, new: str) -> tuple[str, str]:
    """Of a long text, only the paragraphs that changed: nobody could find one word in two whole stories."""
    if min(len(old), len(new)) < _LONG_TEXT:
        return old, new
    before, after = old.split("\n"), new.split("\n")
    was, now = list[str](), list[str]()
    for kind, start, end, new_start, new_end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        was += ["…"] if kind == "equal" else before[start:end]
        now += ["…"] if kind == "equal" else after[new_start:new_end]
    return "\n".join(was), "\n".join(now)


def _holders(entry: RecordedPiece | None, counts: Mapping[Holder, int], host: str) -> str:
    if entry and entry.everyone:
        counts = {tr("every player"): entry.everyone, **({None: entry.gm} if entry.gm else {})}
    return ", ".join(
        (named(who) if who else _keeper(host)) + f" ×{count}" * (count > 1) for who, count in counts.items()
    )


def _keeper(host: str) -> str:
    return tr("the {host}", host=host) if host else tr("the table", context="where the game is played")
