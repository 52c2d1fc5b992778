"""How a product is made. Planning reads the game, and gives a `Plan`: tasks that check its layouts and make its files.

Equal tasks are done once, whichever products, papers or packets ask for them.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pnp.game.model import Game
from pnp.press.jobs import DocumentJob
from pnp.problems import PnpError
from pnp.tasks import Node, Outcome, Results, T_co

if TYPE_CHECKING:
    import pikepdf

    from pnp.render.edition import Edition


@dataclass(frozen=True)
class Output:
    """A finished file. `path` is relative to the game's output folder, and `icons` are those that it shows.

    `variant` tells it from its product's main file on that paper, as "blank" does.
    """

    path: str
    data: bytes
    product: str
    kind: str
    audience: str
    paper: str | None = None
    pages: int | None = None
    cards: int | None = None
    icons: frozenset[str] = frozenset()
    variant: str = ""


FileTask = Node[Sequence[Output]]


class GameTask(Node[T_co], ABC):
    """Work that also reads the game, and so stays in the cache only until a file that was read changes.

    Its problems go to `edition.report`.
    """

    @abstractmethod
    def run(self, edition: "Edition", results: Results) -> T_co: ...


class Check(GameTask[None]):
    """Reports the faults of the jobs among its fields, each at its place in the game."""

    stage = "laying out"
    cost = 0
    tolerant = True

    def run(self, edition: "Edition", results: Results) -> None:
        if stopped := [each for outcome in results.outcomes.values() for each in outcome.problems]:
            raise PnpError(stopped)
        self.check(edition, results)

    @abstractmethod
    def check(self, edition: "Edition", results: Results) -> None: ...


@dataclass(frozen=True)
class Plan:
    """`more` is planning that is still to do. `early` is work that a later plan will ask for, and best starts now.

    `beside` makes files that go only in the output folder, and into no kit, site or packet.
    """

    checks: Sequence[Check] = ()
    files: Sequence[FileTask] = ()
    more: Sequence["Planning"] = ()
    early: Sequence[Node[object]] = ()
    beside: Sequence[FileTask] = ()

    @classmethod
    def of(cls, plans: Iterable["Plan"]) -> "Plan":
        plans = list(plans)
        return cls(
            [each for plan in plans for each in plan.checks],
            [each for plan in plans for each in plan.files],
            [each for plan in plans for each in plan.more],
        )


class Planning(GameTask[Plan]):
    """What a command asks the graph for."""

    stage = "planning"

    @property
    def turn(self) -> int:
        """Of the plans that are asked for together, those with a lower number are made first."""
        return 2

    def follow_ups(self, outcome: Outcome[Plan]) -> Iterable[Node[object]]:
        plan = outcome.value or Plan()
        # After an error the layouts are still checked, so that one run finds every problem.
        return (
            *sorted(plan.more, key=lambda each: each.turn),
            *plan.checks,
            *(() if outcome.failed else (*plan.files, *plan.early)),
        )


@dataclass(frozen=True)
class About:
    """What a PDF says of itself."""

    title: str
    author: str
    language: str

    @classmethod
    def of(cls, game: Game, title: str) -> "About":
        return cls(f"{game.title}: {title}", game.spec.author or game.title, game.spec.language)

    def finish(self, pdf: "pikepdf.Pdf | bytes", duplex: Literal["long", "short"] | None = None) -> bytes:
        from pnp.press.pdf.finish import finish

        return finish(pdf, title=self.title, author=self.author, language=self.language, duplex=duplex)


@dataclass(frozen=True)
class Insert:
    """A document, or a task that makes one PDF. If it is `plain`, nothing has to line up behind its pages."""

    title: str
    source: DocumentJob | FileTask
    plain: bool = True
