"""Putting the faces of pieces on sheets, and writing their cut lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from pnp.press.impose.cut_lines import sheet_svg
from pnp.press.impose.grid import Imposition, grid_for
from pnp.press.jobs import CardJob
from pnp.press.pieces import Face
from pnp.problems import Report
from pnp.products.plan import About, Output
from pnp.tasks import Results, Task

if TYPE_CHECKING:
    from pnp.press.impose.titles import Titles

# The kind that the manifest gives an SVG, so that a product's own kind still finds only PDFs.
CUT_LINES = "cut-lines"


@dataclass(frozen=True)
class ImposeDeck(Task[Sequence[Output]]):
    """`pieces` are each front and back, and how many copies. `file` lacks only its data and pages."""

    pieces: Sequence[tuple[CardJob, CardJob | None, int]]
    imposition: Imposition
    about: About
    file: Output

    def run(self, results: Results, report: Report) -> Sequence[Output]:
        from pnp.press.impose.sheets import impose

        faces: list[tuple[Face, Face | None]] = []
        for front, back, copies in self.pieces:
            faces += [(face, results[back].faces[0] if back else None) for face in results[front].faces] * copies
        titles = titles_beside(self.pieces[0][0]) if self.pieces else None
        with impose(faces, self.imposition, results.blobs, label=self.about.title, titles=titles) as pdf:
            return [replace(self.file, data=self.about.finish(pdf), pages=len(pdf.pages))]


@dataclass(frozen=True)
class WriteCutLines(Task[Sequence[Output]]):
    """For a full sheet, and for the last if that has fewer. `file` is the PDF that they go with."""

    cost = 0

    fronts: Sequence[tuple[CardJob, int]]
    imposition: Imposition
    file: Output

    def run(self, results: Results, report: Report) -> Sequence[Output]:
        grid, count = grid_for(self.imposition), sum(len(results[job].faces) * copies for job, copies in self.fronts)
        counts = {"": min(count, grid.per_sheet)}
        if count > grid.per_sheet and count % grid.per_sheet:
            counts["-last"] = count % grid.per_sheet
        return [cut_file(self.file, which, sheet_svg(self.imposition, grid, n)) for which, n in counts.items()]


def titles_beside(job: CardJob) -> "Titles":
    """For the margins of sheets that hold this face, with the fonts that it has."""
    from pnp.press.impose.titles import Titles
    from pnp.press.layout.run import lay_out

    return Titles(job.style, lay_out)


def cut_file(pdf: Output, which: str, svg: str) -> Output:
    path = f"{pdf.path.removesuffix('.pdf')}-cut{which}.svg"
    return Output(path, svg.encode(), pdf.product, CUT_LINES, pdf.audience, pdf.paper, variant="cut lines")
