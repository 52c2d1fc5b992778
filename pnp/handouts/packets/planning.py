"""A packet for each player, one for the GM, and one file of them all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

from pnp.game.model import GM
from pnp.handouts.packets.binding import Binder, bundle_section, inserts_of, plan_sections
from pnp.handouts.packets.briefing import briefing
from pnp.handouts.packets.bundles import of_gm
from pnp.handouts.packets.cover import addressed
from pnp.handouts.packets.joining import Thickest
from pnp.handouts.packets.languages import in_own_language
from pnp.handouts.packets.mail import draft
from pnp.handouts.packets.paperwork import feedback_form, listed, paperwork
from pnp.handouts.packets.sealed import gathered
from pnp.handouts.packets.settings import included, is_two_sided, settings_of
from pnp.products.plan import Insert, Plan, Planning
from pnp.products.players import Player, as_read_by, players
from pnp.products.share import Bundle, PacketSection
from pnp.render.edition import Edition
from pnp.secrets.passages import check_delivery
from pnp.tasks import Results
from pnp.words import speaking, tr

PACKETS = "packets"


@dataclass(frozen=True)
class PlanPackets(Planning):
    cached = False

    paper: str

    def run(self, edition: Edition, results: Results) -> Plan:
        return _plan(edition, self.paper)


class _Parts(NamedTuple):
    """One player's sections. Those that are `sealed` are printed elsewhere, but checked in the player's language."""

    body: list[PacketSection]
    form: list[PacketSection]
    sealed: list[PacketSection]
    filler: list[PacketSection]


def _plan(edition: Edition, paper: str) -> Plan:
    cast, spec = players(edition), settings_of(edition.whole)
    if not cast:
        return Plan()
    check_delivery(edition, included(edition.whole))
    shares = [in_own_language(edition, player, paper) for player in cast]
    parts = [_parts(*as_read_by(edition, player), share, paper) for player, share in zip(cast, shares, strict=True)]
    own = of_gm(edition, paper)
    printed = [*(bundle for bundle in own if not bundle.sealed), *gathered([*chain(*shares), *own])]
    gm = [briefing(edition, shares, own, paper), *(bundle_section(edition, bundle, paper) for bundle in printed)]
    # With nobody to run the game, there is a last packet only if something has to lie on the table.
    gm = gm if spec.host_title or printed else []
    binder, packets, drafts = Binder(edition, paper, PACKETS, "packet"), [], []
    contents = [inserts_of(each.body) for each in parts]
    thickest = Thickest(contents, is_two_sided(edition.whole))
    for player, own_parts, inserts in zip(cast, parts, contents, strict=True):
        theirs, reader = as_read_by(edition, player)
        packet = replace(binder, edition=theirs).bind(
            f"{PACKETS}/{player.slug}", reader.shown, player.listed_as, inserts
        )
        padding = (replace(inserts_of(own_parts.filler)[0], title=""), thickest) if own_parts.filler else None
        packets.append(replace(packet, padding=padding, last=inserts_of(own_parts.form)))
        if player.seat and player.seat.email and paper == edition.papers[0]:
            with speaking(theirs.whole.language):
                drafts.append(draft(theirs, reader, player.seat, packets[-1]))
    if spec.host_title:
        packets.append(binder.bind("gm-packet", tr("the {host}’s packet", host=spec.host_title), GM, inserts_of(gm)))
    elif gm:
        packets.append(binder.bind("table-packet", tr("for the table"), GM, inserts_of(gm)))
    wholes = list(map(Insert, [*(player.shown for player in cast), spec.host_title or tr("For the table")], packets))
    files = [*packets, binder.bind("all-packets", tr("all packets"), GM, wholes), *drafts]
    return plan_sections([*(section for each in parts for section in chain(*each)), *gm], files)


def _parts(edition: Edition, player: Player, share: Sequence[Bundle], paper: str) -> _Parts:
    with speaking(edition.whole.language):
        form, welcome = feedback_form(edition, paper), settings_of(edition.whole).welcome
        given: dict[str, Any] = {**addressed(edition, player), "welcome": welcome, "has_form": bool(form)}
        cover = paperwork(edition, "packet", tr("Player’s packet"), paper, contents=list(map(listed, share)), **given)
        body = [cover, *(bundle_section(edition, bundle, paper) for bundle in share if not bundle.sealed)]
        is_apart = bool(player.seat and player.seat.language)
        sealed = [bundle_section(edition, each, paper) for each in share if each.sealed and is_apart]
        return _Parts(body, form, sealed, edition.once(("filler", paper), lambda: _filler(edition, paper)))


def _filler(edition: Edition, paper: str) -> list[PacketSection]:
    return [paperwork(edition, "packet-notes", tr("Notes"), paper)] if settings_of(edition.whole).same_length else []
