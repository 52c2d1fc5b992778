"""Planning how a packet is bound: its file, and the section that each bundle gives it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from pnp.handouts.packets.joining import Bind
from pnp.handouts.packets.settings import is_two_sided
from pnp.press.impose.grid import grid_for
from pnp.problems import PnpError
from pnp.products.imposing import ImposeDeck
from pnp.products.kind import kind_of
from pnp.products.names import placed
from pnp.products.plan import About, Insert, Output, Plan
from pnp.products.share import Bundle, PacketSection
from pnp.render.edition import Edition
from pnp.tasks import Task


@dataclass(frozen=True)
class Binder:
    """Plans the files of one `product` of the manifest, on one paper."""

    edition: Edition
    paper: str
    product: str
    kind: str

    def bind(self, stem: str, title: str, audience: str, inserts: Sequence[Insert]) -> Bind:
        path = placed(self.edition.file_name(stem, self.paper), audience)
        file = Output(path, b"", self.product, self.kind, audience, self.paper)
        return Bind(About.of(self.edition.whole, title), file, inserts, is_two_sided(self.edition.whole))


def bundle_section(edition: Edition, bundle: Bundle, paper: str) -> PacketSection:
    def make() -> PacketSection:
        section = kind_of(edition.whole, bundle.product).section(edition, bundle, paper)
        if is_two_sided(edition.whole):
            return section
        return replace(section, inserts=[_on_one_side(edition, bundle, insert) for insert in section.inserts])

    return edition.once(("section", bundle, paper), make)


def _on_one_side(edition: Edition, bundle: Bundle, insert: Insert) -> Insert:
    """Backs that would be printed behind their fronts are folded over instead."""
    deck = insert.source
    if not isinstance(deck, ImposeDeck) or deck.imposition.layout not in ("single", "duplex"):
        return insert
    imposition = replace(deck.imposition, bound=False)
    if imposition.layout == "duplex":
        imposition = replace(imposition, layout="gutterfold")
        try:
            grid_for(imposition)
        except PnpError:
            message = f'"{bundle.product}" has backs, and is too large to fold over in a single-sided packet'
            hint = "use `sides: two` or larger paper, or leave it out of the packets"
            edition.report.error(message, edition.whole.at("packets", "sides"), hint)
    return replace(insert, source=replace(deck, imposition=imposition))


def inserts_of(sections: Iterable[PacketSection]) -> list[Insert]:
    return [insert for section in sections for insert in section.inserts]


def plan_sections(sections: Iterable[PacketSection], files: Sequence[Task[Sequence[Output]]]) -> Plan:
    return Plan(list({check.key: check for section in sections for check in section.checks}.values()), files)
