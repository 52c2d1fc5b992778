"""Cards and tokens as a kind of product."""

from dataclasses import replace
from typing import cast

from pnp.game.model import Game
from pnp.press.sizes import card_size
from pnp.problems import Report
from pnp.products.deck import Deck, Piece, plan_deck
from pnp.products.kind import ProductKind, deck_for
from pnp.products.pieces.cards import read_deck
from pnp.products.pieces.review import review
from pnp.products.pieces.schema import Spec
from pnp.products.pieces.shapes import is_tile, wants_cut_lines
from pnp.products.pieces.stamping import beyond_stamp
from pnp.products.plan import Insert, Output, Plan
from pnp.products.share import Bundle, Handout, PacketSection, fields_of
from pnp.render.edition import Edition
from pnp.words import original, tr


class Kind(ProductKind):
    place = 2
    cut_out = True

    def plan(self, edition: Edition, name: str, audience: str, paper: str) -> Plan:
        deck = read_deck(edition, name, audience)
        if not deck or not deck.pieces:
            return Plan()
        return plan_deck(edition, deck, paper, wants_cut_lines(edition.whole.product(name, Spec)))

    def review(self, edition: Edition, name: str) -> None:
        review(edition, name)

    def deck(self, edition: Edition, name: str, audience: str, backs: bool = False) -> Deck | None:
        return read_deck(edition, name, audience, backs)

    def is_flat(self, game: Game, name: str) -> bool:
        return not game.product(name, Spec).fold

    def items(self, edition: Edition, name: str, audience: str, paper: str) -> list[Handout]:
        deck, table = read_deck(edition, name, audience), edition.whole.spec.products[name].each or ""
        # The quantity shows in how many are held.
        quantity = edition.whole.tables[table].roles.get("qty", "")
        return [
            Handout(each.title or "Untitled", each.stamp, each.copies, fields, each, beyond_stamp(edition, name, each))
            for each in (deck.pieces if deck else ())
            for fields in [fields_of(edition, table, each.row, quantity)]
        ]

    def form(self, game: Game, name: str) -> dict[str, str]:
        product, size = game.product(name, Spec), ""
        with Report().catching():
            # In figures, so that another name for the same size is no change.
            measured = card_size(product.size)
            size = f"{round(measured.width, 1):g}x{round(measured.height, 1):g}mm"
        outside = game.tables[product.each or ""].first_of(product.sealed_by() or ())
        return {"size": size, "shape": product.shape, "fold": product.fold or "", "outside": str(original(outside))}

    def section(self, edition: Edition, bundle: Bundle, paper: str) -> PacketSection:
        deck = deck_for(edition, bundle.product, bundle.audience)
        assert deck is not None
        pieces = tuple(replace(cast(Piece, item.source), copies=item.copies) for item in bundle.items)
        # The whole packet goes through the printer one way.
        bound = replace(deck, pieces=pieces, imposition=replace(deck.imposition, flip="long", bound=True))
        return PacketSection(
            [deck.check], [Insert(bundle.title, plan_deck(edition, bound, paper).files[0], plain=False)]
        )

    def backs_as_typed(self, edition: Edition, name: str) -> str | None:
        product = edition.whole.product(name, Spec)
        return product.back or "" if product.fold or (edition.options.layout or product.layout) == "single" else None

    def how_to_print(self, edition: Edition, file: Output) -> str:
        product, options = edition.whole.product(file.product, Spec), edition.options
        if product.fold:
            return tr("single-sided; cut out, and fold on the dashes")
        layout = options.layout or product.layout
        if layout == "duplex" and (options.flip or product.flip) == "long":
            return tr("double-sided, flipped on the long edge")
        if layout == "duplex":
            return tr("double-sided, flipped on the short edge")
        return tr("single-sided; fold on the dashes, glue, then cut") if layout == "gutterfold" else tr("single-sided")

    def noun(self, game: Game, name: str) -> str:
        product = game.product(name, Spec)
        by_shape = "token" if product.shape == "round" else "tile" if is_tile(product) else "card"
        return {"standee": "standee", "tent": "tent", "sealed": "letter"}.get(product.fold or "", by_shape)
