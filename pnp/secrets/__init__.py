"""The second line of defence: looking for secrets in the finished files."""

from pnp.game.model import GM
from pnp.game.view import has_secrets
from pnp.render.edition import Edition


def needs_scan(edition: Edition) -> bool:
    game = edition.whole
    packets = game.spec.packets
    has_gm_products = any(product.audience == GM for product in game.spec.products.values())
    if (packets and packets.roster) or has_gm_products or any(has_secrets(game, name) for name in game.tables):
        return True
    if not (packets and packets.each):
        return False
    # Only here, so that a plain deck never loads the Markdown parser.
    from pnp.products.typed_text import any_is_personal

    return any_is_personal(edition)
