"""Sheets as a kind of product."""

from typing import cast

from pnp.game.model import GM, PUBLIC, Game
from pnp.game.products import product_title
from pnp.game.tables import owners_of
from pnp.game.view import PILE, audience_of, is_for_gm
from pnp.products.kind import ProductKind
from pnp.products.plan import Insert, Plan
from pnp.products.share import Bundle, Handout, PacketSection, common_pile, fields_of
from pnp.products.sheets.document import leaf_for, leaves_for, plan, plan_blank
from pnp.products.sheets.schema import Spec
from pnp.products.sheets.tasks import CheckSheets, Leaf
from pnp.products.stamps import drawn_digest
from pnp.render.edition import Edition


class Kind(ProductKind):
    place = 1

    def plan(self, edition: Edition, name: str, audience: str, paper: str) -> Plan:
        return plan(edition, name, audience, paper)

    def work_out_passages(self, edition: Edition, name: str) -> None:
        # Even the GM's copy of a sheet is its player's.
        for leaf in leaves_for(edition, name, GM, edition.papers[0]):
            leaf_for(edition, name, edition.papers[0], leaf.row, GM)

    def has_public_part(self, game: Game, name: str) -> bool:
        return audience_of(game, name) == PUBLIC or (game.product(name, Spec).blank and not is_for_gm(game, name))

    def plan_public(self, edition: Edition, name: str, paper: str) -> Plan:
        if audience_of(edition.whole, name) == PUBLIC:
            return super().plan_public(edition, name, paper)
        with edition.report.catching(edition.whole.at("products", name)):
            return plan_blank(edition, name, paper)
        return Plan()

    def items(self, edition: Edition, name: str, audience: str, paper: str) -> list[Handout]:
        game, table = edition.whole, edition.whole.spec.products[name].each or ""
        leaves, title = (
            leaves_for(edition, name, GM if audience == PILE else audience, paper),
            product_title(game, name),
        )
        if audience == PILE:
            title = common_pile(title)
            leaves = [
                each for each in leaves if each.row and not owners_of(game.tables, game.spec.tables, table, each.row)
            ]
        return [
            Handout(leaf.title or title, leaf.stamp, 1, fields, leaf, drawn_digest(edition, shapes=leaf.ticks))
            for leaf in leaves
            for fields in [fields_of(edition, table, leaf.row) if leaf.row else {}]
        ]

    def section(self, edition: Edition, bundle: Bundle, paper: str) -> PacketSection:
        leaves = [cast(Leaf, item.source) for item in bundle.items for _ in range(item.copies)]
        inserts = [Insert(f"{bundle.title}: {leaf.title}" if leaves[1:] else bundle.title, leaf.job) for leaf in leaves]
        return PacketSection([CheckSheets(bundle.product, leaves)], inserts)
