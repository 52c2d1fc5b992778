"""What the shell offers when Tab is pressed."""

import glob
import os

import click
from click.shell_completion import CompletionItem


def complete_source(ctx: click.Context, param: click.Parameter, incomplete: str) -> list[CompletionItem]:
    """The bundled games and the paths that start with what has been typed."""
    from pnp.files import CONTENT
    from pnp.game.sources import games_in

    games = [game.name for game in games_in(CONTENT) if game.name.startswith(incomplete.lower())]
    if not games:
        # The shell knows best how to quote a path and step into folders.
        return [CompletionItem(incomplete, type="file")]
    # Asking the shell for paths would discard the games, so here the paths are listed too.
    paths = sorted(glob.glob(glob.escape(incomplete) + "*"))
    return [
        *(CompletionItem(game, help="bundled game") for game in games if game not in paths),
        *(CompletionItem(path + "/" if os.path.isdir(path) else path) for path in paths),
    ]
