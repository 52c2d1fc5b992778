"""Checking sheets once they are laid out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pnp.press.jobs import SCENE_FIELD, DocumentJob
from pnp.problems import Position
from pnp.products import stamps
from pnp.products.cells import likeliest_columns
from pnp.products.designs.faults import FaceFaults, Origins, box_problems
from pnp.products.plan import Check
from pnp.render.edition import Edition
from pnp.tables.model import Row
from pnp.tasks import Results


@dataclass(frozen=True)
class Leaf:
    """One sheet. `row` is None for a blank one and for a worksheet. `places` are those of its `data-field`s."""

    title: str
    row: Row | None
    job: DocumentJob
    stamp: stamps.Stamp
    places: Mapping[str, Position]
    origins: Sequence[Origins] = ()
    ticks: tuple[str, ...] = ()


@dataclass(frozen=True)
class CheckSheets(Check):
    product: str
    leaves: Sequence[Leaf]

    def check(self, edition: Edition, results: Results) -> None:
        for leaf in self.leaves:
            for fault in results[leaf.job].faults:
                if fault.field.startswith(SCENE_FIELD):
                    number, _, box = fault.field.removeprefix(SCENE_FIELD).partition(" ")
                    face = FaceFaults("", leaf.origins[int(number)], [replace(fault, field=box)])
                    edition.report.extend(each.problem for each in box_problems([face]))
                    continue
                position = leaf.places.get(fault.field)
                if leaf.row is not None and fault.kind == "length":
                    fault = replace(fault, message=f'the sheet of "{leaf.title}": {fault.message}')
                elif leaf.row is not None and not position and (columns := likeliest_columns(fault, leaf.row)):
                    position = leaf.row.at(columns[0])
                edition.report_faults([fault], position or edition.whole.at("products", self.product))
