"""Boards and mats as a kind of product."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from pnp.game.model import Game
from pnp.game.products import product_title
from pnp.press import sizes
from pnp.press.impose.tiling import Tiling, tiling_for
from pnp.press.impose.words import Words
from pnp.press.jobs import CardJob
from pnp.problems import Report
from pnp.products.board.read import Board, read_board
from pnp.products.board.schema import Spec
from pnp.products.deck import Deck, Piece
from pnp.products.imposing import titles_beside
from pnp.products.kind import ProductKind
from pnp.products.names import placed, slug
from pnp.products.plan import About, Insert, Output, Plan
from pnp.products.share import Bundle, Handout, PacketSection, fields_of
from pnp.render.edition import Edition
from pnp.tasks import Results, Task
from pnp.words import tr


@dataclass(frozen=True)
class TileBoards(Task[Sequence[Output]]):
    """`boards` has a face and a title for each copy."""

    boards: Sequence[tuple[CardJob, str]]
    tiling: Tiling
    words: Words
    about: About
    file: Output

    def run(self, results: Results, report: Report) -> Sequence[Output]:
        from pnp.press.impose.boards import tiled

        faces = [(results[job].faces[0], title) for job, title in self.boards]
        with tiled(faces, self.tiling, results.blobs, self.words, titles_beside(self.boards[0][0])) as pdf:
            return [replace(self.file, data=self.about.finish(pdf), pages=len(pdf.pages))]


@dataclass(frozen=True)
class WholeBoards(Task[Sequence[Output]]):
    """For a copy shop."""

    boards: Sequence[CardJob]
    bleed: float
    about: About
    file: Output

    def run(self, results: Results, report: Report) -> Sequence[Output]:
        from pnp.press.impose.boards import whole

        with whole([results[job].faces[0] for job in self.boards], self.bleed, results.blobs) as pdf:
            return [replace(self.file, data=self.about.finish(pdf), pages=len(pdf.pages))]


class Kind(ProductKind):
    place = 3
    cut_out = True

    def plan(self, edition: Edition, name: str, audience: str, paper: str) -> Plan:
        board = read_board(edition, name, audience)
        if board is None or not board.deck.pieces:
            return Plan()
        sheets, deck = _sheets(edition, board, paper), board.deck
        path = placed(edition.file_name(slug(name), "one-page"), audience)
        file = replace(sheets.file, path=path, paper=None, variant="one page")
        whole = WholeBoards([piece.front for piece in deck.pieces], deck.imposition.bleed, sheets.about, file)
        return Plan([deck.check], [sheets], beside=[whole])

    def review(self, edition: Edition, name: str) -> None:
        game = edition.whole
        for key in sorted(game.product(name, Spec).model_fields_set & {"template", "style"}):
            hint = "a board is drawn by a `design`; `pnp design board` copies the usual one"
            edition.report.warning(f'"{key}" does nothing here', game.at("products", name, key), hint)

    def is_for_the_table(self, game: Game, name: str) -> bool:
        each, packets = game.spec.products[name].each, game.spec.packets
        return not (each and (game.spec.tables[each].owner or (packets and each == packets.each)))

    def deck(self, edition: Edition, name: str, audience: str, backs: bool = False) -> Deck | None:
        board = read_board(edition, name, audience)
        return board.deck if board else None

    def items(self, edition: Edition, name: str, audience: str, paper: str) -> list[Handout]:
        deck, table = self.deck(edition, name, audience), edition.whole.spec.products[name].each
        return [
            Handout(each.title, each.stamp, each.copies, fields_of(edition, table, each.row) if table else {}, each)
            for each in (deck.pieces if deck else ())
        ]

    def section(self, edition: Edition, bundle: Bundle, paper: str) -> PacketSection:
        board = read_board(edition, bundle.product, bundle.audience)
        assert board is not None
        pieces = tuple(replace(cast(Piece, item.source), copies=item.copies) for item in bundle.items)
        sheets = _sheets(edition, replace(board, deck=replace(board.deck, pieces=pieces)), paper, bound=True)
        return PacketSection([board.deck.check], [Insert(bundle.title, sheets, plain=False)])

    def how_to_print(self, edition: Edition, file: Output) -> str:
        return tr("single-sided; cut and join as marked")

    def noun(self, game: Game, name: str) -> str:
        return "board"


def _sheets(edition: Edition, board: Board, paper: str, bound: bool = False) -> TileBoards:
    game, deck, imposition = edition.whole, board.deck, board.deck.imposition
    tiling = tiling_for(imposition.card, sizes.paper_size(paper), imposition.margin, board.overlap, imposition.bleed)
    path = placed(edition.file_name(slug(deck.name), paper), deck.audience)
    file = Output(path, b"", deck.name, Spec.kind, deck.audience, paper, icons=deck.icons)
    boards = [(piece.front, f"{game.title}: {piece.title}") for piece in deck.pieces for _ in range(piece.copies)]
    return TileBoards(boards, tiling, Words.now(bound), About.of(game, product_title(game, deck.name)), file)
