"""From a target to finished files in memory, checked and scanned. Nothing is written here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from pnp.pipeline.graph import Graph
from pnp.pipeline.runner import Progress, Runner, no_progress
from pnp.problems import Report
from pnp.products.plan import Output, Plan, Planning
from pnp.render.edition import Edition
from pnp.secrets import needs_scan
from pnp.tasks import Node, Results


@dataclass(frozen=True)
class Made:
    edition: Edition
    outputs: Sequence[Output]


def files_of(
    runner: Runner, graph: Graph, target: Planning, report: Report, progress: Progress = no_progress
) -> list[Output] | None:
    """Every problem goes to `report`. None if any of them is an error."""

    def get(nodes: Sequence[Node[object]]) -> Results:
        results = runner.get(graph, nodes, progress)
        report.extend(problem for outcome in results.outcomes.values() for problem in outcome.problems)
        return results

    with report.catching():
        plan = Plan.of(_plans(target, get))
        get(plan.checks)
        if not report.failed:
            results = get(plan.files)
            return None if report.failed else [file for task in plan.files for file in results[task]]
    return None


def make(
    runner: Runner, graph: Graph, target: Planning, report: Report, progress: Progress = no_progress
) -> Made | None:
    """The files, once they have been searched for secrets."""
    outputs = files_of(runner, graph, target, report, progress)
    edition = runner.game(graph).edition if outputs is not None else None
    if outputs is None or edition is None:
        return None
    # A leak is traced to the files that were read, and the cache or a worker may have done the reading.
    edition.whole.folder.note(graph.folder.seen)
    if needs_scan(edition):
        from pnp.secrets.scan import scan

        with edition.report.apart() as found, found.catching():
            scan(edition, outputs, partial(runner.get, graph, progress=progress), _held_before(edition))
        report.extend(found.problems)
        graph.folder.note(edition.whole.folder.seen)
    return None if report.failed else Made(edition, outputs)


def _plans(target: Planning, get: Callable[[Sequence[Node[object]]], Results]) -> Iterator[Plan]:
    plan = get([target]).outcome(target).value or Plan()
    yield plan
    for more in plan.more:
        yield from _plans(more, get)


def _held_before(edition: Edition) -> Iterable[tuple[str, str]]:
    if not edition.options.since:
        return ()
    from pnp.handouts.packets.reprints import titles_held_before

    return titles_held_before(edition)
