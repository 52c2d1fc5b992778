"""Products that are meant for the GM, but that nothing keeps from the players."""

from pnp.game.model import GM, PUBLIC, Game
from pnp.game.view import audience_of, the_host
from pnp.problems import Report
from pnp.products.typed_text import page_files, with_included
from pnp.render.edition import Edition
from pnp.secrets import needs_scan


def check_gm_list(edition: Edition) -> None:
    """`gm:` only fills the GM's packet, but it reads as if it hid what it lists."""
    game, report = edition.whole, edition.report
    packets, products = game.spec.packets, game.spec.products
    if packets is None:
        return
    public = [name for name in products if audience_of(game, name) == PUBLIC]
    for number, name in enumerate(packets.gm or ()):
        if name not in public or name in packets.included or products[name].audience:
            continue
        if products[name].pages:
            others = [other for other in public if other != name and products[other].pages]
            published = with_included(game, (file for other in others for file in page_files(game, other)))
            is_meant = not set(published).isdisjoint(with_included(game, page_files(game, name)))
            if not packets.include and not others and len(packets.gm or ()) > 1:
                # The only public pages, listed beside the GM's own, are the rules.
                is_meant = True
        else:
            # In a game without secrets, the GM is simply whoever brings the cards.
            is_meant = bool(packets.include) and not needs_scan(edition)
        if not is_meant:
            readers = "anyone may read it" + ", and every player's packet has it" * (not packets.include)
            report.warning(
                f'"{name}" is listed for {the_host(game)}\'s packet, but {readers}',
                game.at("packets", "gm", number),
                "give the product `audience: gm` to hide it, or `audience: public` if it is no secret",
            )


def check_gm_pages(game: Game, report: Report) -> None:
    """A pattern such as `*.md` easily takes in the GM's pages too, and the scan knows only the tables' secrets."""
    products = game.spec.products
    if not any(product.pages and product.audience == GM for product in products.values()):
        return
    files: dict[str, list[str]] = {}
    for name, product in products.items():
        # Patterns that cannot be used are reported by their product.
        with Report().catching():
            files[name] = [file for pattern in product.pages for file in game.folder.glob(pattern)]
    public_sets = [set(own) for name, own in files.items() if products[name].audience != GM]
    for secret, own in files.items():
        # A GM's site is often made from just the pages of the public one, with the secrets in them showing.
        is_twin = not products[secret].printed and set(own) in public_sets
        for name, public in files.items() if own and products[secret].audience == GM and not is_twin else ():
            if products[name].audience != GM and set(own) <= set(public):
                message = f'all of {the_host(game)}\'s "{secret}" is also in "{name}", which anyone may read'
                report.warning(message, game.at("products", name, "pages"), f"leave {own[0]} out of its `pages`")
