"""All that the rest of pnp knows of a kind of product. The kinds are listed in `pnp.game.kinds`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from functools import cache
from typing import ClassVar

from pnp.game.kinds import module_of
from pnp.game.model import GM, PUBLIC, Game
from pnp.game.products import product_title
from pnp.game.view import audience_of
from pnp.products.deck import Deck
from pnp.products.plan import Insert, Output, Plan
from pnp.products.share import Bundle, Handout, PacketSection
from pnp.render.edition import Edition
from pnp.render.keeping import kept
from pnp.words import grouped, later, tr

_COUNTED = {
    "piece": later("{count} piece", "{count} pieces"),
    "page": later("{count} page", "{count} pages"),
    "card": later("{count} card", "{count} cards"),
    "token": later("{count} token", "{count} tokens"),
    "tile": later("{count} tile", "{count} tiles"),
    "standee": later("{count} standee", "{count} standees"),
    "tent": later("{count} tent", "{count} tents", context="a folded sign for the table"),
    "letter": later("{count} letter", "{count} letters"),
    "board": later("{count} board", "{count} boards"),
    "box": later("{count} box", "{count} boxes"),
}


class ProductKind(ABC):
    """A kind needs only `plan`. One that is printed needs `items` too, to be in packets and releases."""

    # Where it comes in a packet.
    place: ClassVar[int] = 0
    # Whether its PDF is cut into pieces. It then has a `deck`, which is previewed and exported face by face.
    cut_out: ClassVar[bool] = False
    # For one that is browsed: how the path of its first page ends.
    home: ClassVar[str] = ""

    @abstractmethod
    def plan(self, edition: Edition, name: str, audience: str, paper: str) -> Plan:
        """The product as `audience` gets it. `paper` is blank unless it is printed."""

    def review(self, edition: Edition, name: str) -> None:
        """Report mistakes in its keys that making it would not show."""
        return

    def builds_on(self, game: Game, name: str) -> Iterable[str]:
        """The products that `--only` makes along with it."""
        return ()

    def has_public_part(self, game: Game, name: str) -> bool:
        return audience_of(game, name) == PUBLIC

    def plan_public(self, edition: Edition, name: str, paper: str) -> Plan:
        """Whatever of it anyone may have."""
        return plan_product(edition, name, PUBLIC, paper)

    def items(self, edition: Edition, name: str, audience: str, paper: str) -> list[Handout]:
        """What `audience` is handed."""
        return []

    def form(self, game: Game, name: str) -> dict[str, str]:
        """The keys that make its pieces other objects, though no stamp follows them. A change has them reprinted."""
        return {}

    def work_out_passages(self, edition: Edition, name: str) -> None:
        """Work out its text as the GM reads it, which leaves each of its `only_for` passages in the GM's context."""
        self.items(edition, name, GM, edition.papers[0])

    def section(self, edition: Edition, bundle: Bundle, paper: str) -> PacketSection:
        """The pages of a packet that hold these items."""
        plan = plan_product(edition, bundle.product, bundle.audience, paper)
        plain = edition.whole.spec.products[bundle.product].layout == "single"
        copies = max((item.copies for item in bundle.items), default=1)
        return PacketSection(plan.checks, [Insert(bundle.title, file, plain) for file in plan.files[:1]] * copies)

    def deck(self, edition: Edition, name: str, audience: str, backs: bool = False) -> Deck | None:
        """Its pieces, if it is cut out and its keys are sound. `backs` asks for them whatever the layout."""
        return None

    def is_flat(self, game: Game, name: str) -> bool:
        """Whether its `deck` lies in a pile that a box could hold."""
        return False

    def is_for_the_table(self, game: Game, name: str) -> bool:
        """Whether the players share one, so that it goes in the GM's packet and not in each of theirs."""
        return False

    def backs_as_typed(self, edition: Edition, name: str) -> str | None:
        """If its backs are not printed, what the rows that have none of their own would get."""
        return None

    def published_tables(self, game: Game, name: str) -> Iterable[str]:
        """The tables whose public rows it lists."""
        return ()

    def how_to_print(self, edition: Edition, file: Output) -> str:
        return tr("double-sided") if edition.whole.spec.products[file.product].layout == "duplex" else ""

    def noun(self, game: Game, name: str) -> str:
        """What one of its pieces is called."""
        return "piece"


def kind_of(game: Game, name: str) -> ProductKind:
    return kind_named(game.spec.products[name].kind)


@cache
def kind_named(kind: str) -> ProductKind:
    found: ProductKind = module_of(kind, "kind").Kind()
    return found


@kept
def plan_product(edition: Edition, name: str, audience: str, paper: str = "") -> Plan:
    with edition.report.catching(edition.whole.at("products", name)):
        return kind_of(edition.whole, name).plan(edition, name, audience, paper)
    return Plan()


@kept
def public_plan(edition: Edition, name: str, paper: str) -> Plan:
    return kind_of(edition.whole, name).plan_public(edition, name, paper)


@kept
def deck_for(edition: Edition, name: str, audience: str, backs: bool = False) -> Deck | None:
    return kind_of(edition.whole, name).deck(edition, name, audience, backs)


@kept
def items_of(edition: Edition, name: str, audience: str, paper: str) -> tuple[Handout, ...]:
    return tuple(kind_of(edition.whole, name).items(edition, name, audience, paper))


def printed_products(game: Game) -> list[str]:
    return [name for name, product in game.spec.products.items() if product.printed]


def public_products(game: Game) -> list[str]:
    """Those that are printed, and of which anyone may have some part."""
    return [name for name in printed_products(game) if kind_of(game, name).has_public_part(game, name)]


def file_title(game: Game, file: Output) -> str:
    return product_title(game, file.product) + (f" ({variant_name(file.variant)})" if file.variant else "")


def variant_name(variant: str) -> str:
    return {"blank": tr("blank", context="a sheet with nothing filled in"), "one page": tr("one page")}.get(
        variant, variant
    )


def counted(noun: str, count: int) -> str:
    """`noun` is what a kind calls its pieces, or `page`."""
    return _COUNTED.get(noun, _COUNTED["piece"])(n=count, count=grouped(count))
