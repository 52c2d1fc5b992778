"""The words in a game's own designs, for its translator."""

import re
from collections.abc import Iterator

from pnp.game.model import PUBLIC, Game
from pnp.game.translation.texts import SourceText, has_words, quoted_in
from pnp.game.view import audience_of
from pnp.problems import Report
from pnp.products.designs.keys import WORDED
from pnp.products.designs.kinds import all_keys
from pnp.products.designs.load import Designs
from pnp.products.designs.model import LIVE, Design, Setting
from pnp.tables.model import Cell

_FORMULA = re.compile(r"[=<>(\[]|\w ?[*/] ?\w|\s[-+]\s|^['\"]|\w\.\w")


def design_texts(game: Game) -> Iterator[SourceText]:
    """In a game with restricted products, only a design that a public one names outright is public."""
    products = game.spec.products
    public = [name for name in products if audience_of(game, name) == PUBLIC]
    named = {str(value).casefold() for name in public for _, value in products[name] if isinstance(value, str)}
    designs = Designs(game.folder, Report())
    for file in game.folder.glob("designs/*.y*ml") if game.policy.own_files else ():
        if design := designs.find(file):
            is_public = len(public) == len(products) or design.name.casefold() in named
            for about, setting, is_source in _worded(design):
                for words, needed in _words(game, setting, is_source):
                    yield SourceText(words, setting.position, f"design {design.name}: {about}", is_public, needed)


def _worded(design: Design) -> Iterator[tuple[str, Setting, bool]]:
    for box in design.walk():
        for name, setting in box.settings.items():
            if name in WORDED and setting.own:
                yield box.name, setting, all_keys()[name].source
    shown = {
        word
        for box in design.walk()
        for name, each in box.settings.items()
        if name in WORDED
        for word in re.findall(r"\w+", str(each.typed))
    }
    yield from ((name, setting, False) for name, setting in design.values.items() if setting.own and name in shown)


def _words(game: Game, setting: Setting, is_source: bool) -> Iterator[tuple[str, bool]]:
    """Each text, and whether it is sure to be printed."""
    for text in filter(has_words, _leaves(setting.typed)):
        if not is_source or setting.lookup or LIVE.search(text):
            yield text, True
        elif _FORMULA.search(text) and not text.endswith((".", "!", "?")):
            yield from ((each, False) for each in quoted_in(text) if has_words(each))
        elif not any(table.column(text) for table in game.tables.values()) and not re.fullmatch(r"\w+( \w+)?", text):
            yield text, True


def _leaves(cell: Cell) -> Iterator[str]:
    if isinstance(cell, str):
        yield cell
    else:
        for each in [value for key, value in cell.items() if key != "by"] if isinstance(cell, dict) else cell:
            yield from _leaves(each)
