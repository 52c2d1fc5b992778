"""The second line of defence: looking for secrets in the finished files."""

from pnp.game.model import Game
from pnp.game.view import has_secrets


def needs_scan(game: Game) -> bool:
    has_roster = bool(game.spec.packets and game.spec.packets.roster)
    return has_roster or any(has_secrets(game, name) for name in game.tables)
