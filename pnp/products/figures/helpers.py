"""The page helpers that show real pieces. A page that uses them cannot go stale."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from pnp.press import sizes
from pnp.press.impose.outlines import Point
from pnp.problems import Report, error, suggest
from pnp.products.figures import arranging, choosing
from pnp.products.figures.arranging import Arrow, Part, PlacedPiece
from pnp.products.figures.callouts import explain
from pnp.products.figures.components import Component, components_of, counted
from pnp.products.figures.drafting import Draft
from pnp.products.figures.steps import THUMBNAIL, PicturedStep, strip
from pnp.products.figures.waiting import waiting
from pnp.render import cell_text
from pnp.render.edition import Edition
from pnp.render.helpers.context import Context, Record
from pnp.render.helpers.odds_charts import COLUMN_MM
from pnp.render.marks import block_mark, inline_mark
from pnp.render.run import RUN
from pnp.words import listed, tr

MAX_PIECES = 200
# In mm: the least width of what is held like a card.
_HELD = 45.0


def functions(context: Context) -> dict[str, Callable[..., object]]:
    pictures = _Pictures(context)
    names = ("picture_of", "row_of", "fan_of", "diagram", "piece", "components", "step")
    helpers = {"arrow": arrow, "steps": steps, **{name: getattr(pictures, name) for name in names}}
    return waiting(context, helpers) if context.whole and not context.edition else helpers


def arrow(start: object = None, end: object = None, caption: object = "") -> Arrow:
    """From one place to another on the table, or on to the next piece of a row, as in `arrow("becomes")`."""
    if end is None and isinstance(start, str) and not caption:
        return Arrow(caption=start)
    ends = (each if each is None else _point(each) if _is_list(each) else str(each) for each in (start, end))
    return Arrow(next(ends), next(ends), str(caption))


def steps(*each: object, again: object = "", large: bool = False) -> str:
    """Each `step()` in a strip. `again` is the words on an arrow from the last back to the first."""
    return strip(list(_flat(each)), str(again), bool(large))


class _Pictures:
    def __init__(self, context: Context) -> None:
        self._context, self._audience = context, context.game.audience

    @property
    def _edition(self) -> Edition:
        if not isinstance(self._context.edition, Edition) or RUN.get().page is None:
            raise error("pieces cannot be shown or counted here", hint="put this in a page, or in a sheet's `rules`")
        return self._context.edition

    def piece(
        self, product: object, name: object = None, *, at: object = None, on: object = "", turn: object = 0,
        face_down: bool = False, stack: object = 1, caption: object = "",
    ) -> PlacedPiece:  # fmt: skip
        """One piece for a row, a fan or a diagram."""
        if type(stack) is not int or stack < 1:
            raise error(f'"{stack}" is not a number of pieces', hint="write stack=5")
        if not isinstance(turn, int | float) or not abs(turn) <= 360:
            raise error(f'"{turn}" is not an angle', hint="give degrees clockwise, as in turn=90")
        shown = choosing.find(self._edition, self._audience, product, name, bool(face_down))
        spaces = ", ".join(map(str, _flat([on])))
        return PlacedPiece(shown, None if at is None else _point(at), spaces, turn, stack, str(caption))

    def picture_of(
        self, product: object, name: object = None, callouts: object = None, *, face_down: bool = False,
        caption: object = "", mm: object = None,
    ) -> str:  # fmt: skip
        """A product's real piece, with lines to the boxes that `callouts` names."""
        if _is_list(name) and not callouts:
            return self.row_of(product, name, caption=caption, mm=mm)
        piece = self.piece(product, name, face_down=face_down)
        if not callouts:
            return self._arranged([piece], arranging.row([piece], _width(mm), mm is not None), caption, mm)
        if not isinstance(callouts, Mapping):
            raise error("callouts must pair boxes with words", hint='as in callouts={"cost": "What you pay"}')
        draft, said = self._draft(), {str(box): str(words) for box, words in callouts.items()}
        explain(draft, piece.shown, said, _width(mm), mm is not None)
        draft.versions += [list(said), mm]
        notes = "; ".join(f"{box}: {cell_text.to_plain(words)}" for box, words in said.items())
        return draft.finished(f"{piece.shown.description} ({notes})", str(caption))

    def row_of(self, *pieces: object, caption: object = "", mm: object = None) -> str:
        """A product and some of its pieces; or any `piece()`, `arrow()` and words between them."""
        parts = self._parts(pieces)
        return self._arranged(parts, arranging.row(parts, _width(mm), mm is not None), caption, mm)

    def fan_of(self, *pieces: object, caption: object = "", mm: object = None) -> str:
        """As they are held in the hand."""
        parts = self._parts(pieces)
        held = [each for each in parts if isinstance(each, PlacedPiece) and not each.caption]
        if len(held) < len(parts):
            raise error("a fan has no room for arrows, or words by its pieces", hint="use row_of(…), or caption=…")
        return self._arranged(held, arranging.fan(held, _width(mm), mm is not None), caption, mm, "fan")

    def diagram(self, *pieces: object, caption: object = "", mm: object = None) -> str:
        """Each `piece()` at its place on the table, and any `arrow()`."""
        given = list(_flat(pieces))
        parts = [each for each in given if isinstance(each, PlacedPiece | Arrow)]
        if len(parts) < len(given) or not any(isinstance(each, PlacedPiece) for each in parts):
            raise error("a diagram is made of piece() and arrow()", hint='as in diagram(piece("board", at=[0, 0]))')
        arranged = arranging.table(self._draft(), parts, _width(mm), mm is not None)
        return self._arranged(parts, arranged, caption, mm, "table")

    def step(self, title: object, text: object = "", *picture: object) -> PicturedStep:
        """Its picture is dice, icons, signs or `piece()`."""
        parts = list(_flat(picture))
        return PicturedStep(str(title), str(text), lambda height: self._small(parts, height))

    def _small(self, parts: Sequence[object], height: float = THUMBNAIL) -> str:
        """Pieces that follow one another are one picture."""
        words: list[str] = []
        for is_piece, run in groupby(parts, lambda each: isinstance(each, PlacedPiece)):
            if not is_piece:
                words += map(str, run)
                continue
            held = [each for each in run if isinstance(each, PlacedPiece)]
            is_hand = bool(held[1:]) and all(each.size[1] > 1.2 * each.size[0] > _HELD for each in held)
            arrange, _ = (arranging.fan if is_hand else arranging.row)(held, COLUMN_MM, False)
            # A counter stays smaller than a board.
            scale = min(0.6, height / max(each.size[1] for each in held))
            words.append(self._arranged(held, (arrange, scale), "", None, "small" if height == THUMBNAIL else "step"))
        return " ".join(words)

    def components(self, *more: object, pictures: bool = False, without: object = ()) -> str:
        """A list of all that is cut out, and then `more`: words, or a list of a picture and words."""
        found, names = components_of(self._edition, self._audience), choosing.cut_out(self._edition.whole)
        for name in (left_out := list(map(str, _flat([without])))):
            if name not in names:
                raise error(f'"{name}" is not a product with pieces', hint=suggest(name, names))
        lines = [self._listed(each, pictures) for each in found if each.name not in left_out]
        for each in more:
            *picture, words = (" ".join(str(part).split()) for part in list(_flat([each])) or [""])
            shown = inline_mark("component-picture", " ".join(picture)) if pictures else ""
            lines.append(f"{shown} {words}".strip())
        if not lines:
            raise error("the game has no pieces that this reader knows of", hint="add a product such as cards")
        return block_mark("components-shown" if pictures else "components", "\n".join(f"- {line}" for line in lines))

    def _listed(self, component: Component, pictured: bool) -> str:
        line = counted(self._edition.whole, component)
        if not pictured:
            return line
        picture = ""
        with Report().catching():
            shown = choosing.find(self._edition, self._audience, component.name, None, component.deck is None)
            picture = self._small([PlacedPiece(replace(shown, description=shown.title))])
        return f"{inline_mark('component-picture', picture)} {line}"

    def _draft(self) -> Draft:
        return Draft(self._edition, self._context)

    def _parts(self, given: Sequence[object]) -> list[Part]:
        first, *rest = list(_flat(given)) or [None]
        if isinstance(first, str):
            if not given[1:]:
                deck = choosing.deck_of(self._edition, self._audience, first)
                rest = [Record("", deck.table, each.row) for each in deck.pieces[: MAX_PIECES + 1]]
            parts: list[Part] = [x if isinstance(x, PlacedPiece | Arrow) else self.piece(first, x) for x in rest]
        else:
            parts = [each if isinstance(each, PlacedPiece | Arrow) else str(each) for each in (first, *rest)]
        if not any(isinstance(each, PlacedPiece) for each in parts):
            raise error("there are no pieces to show", hint='name a product and its pieces: "cards", ["Elf", "Orc"]')
        return parts

    def _arranged(
        self, parts: Sequence[Part], how: tuple[arranging.Arrange, float], caption: object, mm: object, kind: str = ""
    ) -> str:
        draft = arranging.fitted(self._draft, *how, _width(mm))
        draft.versions += [kind, mm, *(_settings(each) for each in parts)]
        said = [words for each in parts if (words := _described(each, alone=len(parts) == 1))]
        return draft.finished(listed(said) if kind == "fan" else "; ".join(said), str(caption))


def _settings(part: Part) -> object:
    return (part.at, part.on, part.turn, part.stack) if isinstance(part, PlacedPiece) else repr(part)


def _described(part: Part, alone: bool) -> str:
    if isinstance(part, str):
        return cell_text.to_plain(part)
    if isinstance(part, Arrow):
        start, end = (each if isinstance(each, str) else "" for each in (part.start, part.end))
        words = f"{start} → {end}".strip()
    else:
        words = part.shown.description if alone else part.shown.title
        words = f"{part.stack} × {words}" if part.stack > 1 else words
        words = tr("{piece} on {space}", piece=words, space=part.on) if part.on else words
    return f"{words} ({cell_text.to_plain(part.caption)})" if part.caption else words


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


def _flat(values: Iterable[object]) -> Iterator[object]:
    count = 0
    for value in values:
        for each in _flat(value) if isinstance(value, Iterable) and _is_list(value) else (value,):
            if (count := count + 1) > MAX_PIECES:
                raise error(f"a picture is limited to {MAX_PIECES} pieces", hint="show a pile with stack=…")
            yield each


def _length(value: object) -> float:
    if isinstance(value, int | float) and abs(value) <= 10_000:
        return float(value)
    text = str(value).strip()
    return (-1 if text.startswith("-") else 1) * sizes.length(text.removeprefix("-"))


def _point(value: object) -> Point:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise error(f'"{str(value)[:40]}" is not a place', hint="give left and top in mm, as in [20, 45]")
    return _length(value[0]), _length(value[1])


def _width(mm: object) -> float:
    if mm is not None and not 5 <= _length(mm) <= 400:
        raise error(f"a picture cannot be {mm} mm wide", hint="use 5 to 400")
    return COLUMN_MM if mm is None else _length(mm)
