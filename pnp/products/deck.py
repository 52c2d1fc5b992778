"""Pieces that are cut out: checking their faces, and planning their sheets."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import zip_longest
from typing import TYPE_CHECKING

from pnp.game.products import product_title
from pnp.press import sizes
from pnp.press.art import icons
from pnp.press.impose.grid import Imposition, grid_for
from pnp.press.jobs import CardJob, Fault
from pnp.products.cells import likeliest_columns
from pnp.products.designs.faults import FaceFaults, Origins, box_problems
from pnp.products.imposing import ImposeDeck, WriteCutLines
from pnp.products.names import placed, slug
from pnp.products.plan import About, Check, Output, Plan
from pnp.products.stamps import Stamp
from pnp.render.edition import Edition
from pnp.tables.model import Row, Table
from pnp.tables.values import excerpt
from pnp.tasks import Results

if TYPE_CHECKING:
    pass


@dataclass(frozen=True)
class Piece:
    """One row of a deck. `back` is None where backs were not asked for.

    `later` are the fronts and the backs of the copies after the first, where those are numbered. `origins` place the
    boxes of a front and a back that designs drew. `left_off` are columns that the front is known not to show.
    """

    row: Row
    title: str
    copies: int
    front: CardJob
    back: CardJob | None
    stamp: Stamp
    later: tuple[tuple[CardJob, ...], tuple[CardJob, ...]] = ((), ())
    origins: tuple[Origins | None, Origins | None] = (None, None)
    left_off: tuple[str, ...] = ()

    @property
    def prints(self) -> list[tuple[CardJob, CardJob | None, int]]:
        """Each front and back, and how many copies. A reprint of fewer than all has the highest numbers."""
        if not any(self.later):
            return [(self.front, self.back, self.copies)]
        pairs = [(self.front, self.back), *zip_longest(*self.later)]
        return [(front or self.front, back or self.back, 1) for front, back in pairs[len(pairs) - self.copies :]]


@dataclass(frozen=True)
class Deck:
    """A product's cards as one audience gets them. `imposition` has the paper of the first sheet size asked for."""

    name: str
    audience: str
    table: Table
    pieces: tuple[Piece, ...]
    imposition: Imposition
    # What a message calls one of them.
    noun: str = "card"

    @property
    def jobs(self) -> list[CardJob]:
        return [
            job for piece in self.pieces for job in (piece.front, piece.back, *piece.later[0], *piece.later[1]) if job
        ]

    @cached_property
    def check(self) -> "CheckDeck":
        return CheckDeck(replace(self, table=replace(self.table, rows=())))

    @cached_property
    def icons(self) -> frozenset[str]:
        return frozenset(icons.found_in("".join({job.html + job.frame for job in self.jobs})))


@dataclass(frozen=True)
class CheckDeck(Check):
    """Reports each fault at its row and field."""

    deck: Deck

    def check(self, edition: Edition, results: Results) -> None:
        designed = []
        for piece in self.deck.pieces:
            for job, later, origins in zip((piece.front, piece.back), piece.later, piece.origins, strict=True):
                faults = [fault for each in (job, *later) if each for fault in results[each].faults]
                noun = self.deck.noun
                card = f'{noun} "{excerpt(piece.title)}"' if piece.title else f"the {noun} at {piece.row.position}"
                for fault in faults:
                    if origins and not edition.named_at(fault):
                        designed.append(
                            FaceFaults(card if job is piece.front else f"the back of {card}", origins, [fault])
                        )
                    else:
                        _report_fault(edition, self.deck, piece, fault, on_back=job is piece.back)
        edition.report.extend(each.problem for each in box_problems(designed))
        continued = [piece for piece in self.deck.pieces if len(results[piece.front].faces) > 1]
        # In game.yaml, continuation cards have to be asked for.
        if continued and not edition.whole.policy.has_settings:
            titles = ", ".join(f'"{excerpt(piece.title, 30)}"' for piece in continued[:3])
            others = f" and {len(continued) - 3} more" if len(continued) > 3 else ""
            message = f"the text of {titles}{others} does not fit at 6 pt, and runs on to continuation cards"
            edition.report.warning(message, continued[0].row.position, "shorten it, or try --size tarot")


def plan_deck(edition: Edition, deck: Deck, paper: str, cut_lines: bool = False) -> Plan:
    game, imposition = edition.whole, replace(deck.imposition, paper=sizes.paper_size(paper))
    with edition.report.catching(game.at("products", deck.name, "size")):
        grid_for(imposition)
    path, kind = placed(edition.file_name(slug(deck.name), paper), deck.audience), game.spec.products[deck.name].kind
    count = sum(piece.copies for piece in deck.pieces)
    file = Output(path, b"", deck.name, kind, deck.audience, paper, cards=count, icons=deck.icons)
    pieces = [each for piece in deck.pieces for each in piece.prints]
    sheets = ImposeDeck(pieces, imposition, About.of(game, product_title(game, deck.name)), file)
    cuts = [WriteCutLines([(front, copies) for front, _, copies in pieces], imposition, file)] if cut_lines else []
    return Plan([deck.check], [sheets], beside=cuts)


def _report_fault(edition: Edition, deck: Deck, piece: Piece, fault: Fault, on_back: bool) -> None:
    if not fault.text or fault.kind == "font" or edition.named_at(fault):
        # It is the same on every card.
        edition.report_faults([fault], edition.whole.at("products", deck.name))
        return
    table, row = deck.table, piece.row
    column = table.roles.get(fault.field) or table.column(fault.field or "?")  # type: ignore[call-overload]
    columns = [column] if column else likeliest_columns(fault, row)
    column, named = next(iter(columns), None), " or ".join(f'"{each}"' for each in columns)
    card = f'card "{excerpt(piece.title)}"' if piece.title else "this card"
    part = f"field {named}" if column else "the back" if on_back else f'the text "{excerpt(fault.text, 24)}"'
    if fault.kind == "fit":
        message = f"{part} of {card} {fault.message}"
    else:
        message = f"{fault.message}, in {f'{part} of ' if column else ''}{card}"
    edition.report_faults([replace(fault, message=message)], row.at(column))
