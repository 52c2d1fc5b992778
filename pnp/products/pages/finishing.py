"""Making laid-out pages into a file: trimmed, or folded as a booklet or a zine."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pnp.press.jobs import DocumentJob
from pnp.press.sizes import paper_size
from pnp.problems import Report
from pnp.products.pages.trimming import Trimming
from pnp.products.plan import About, Output
from pnp.tasks import Results, Task


@dataclass(frozen=True)
class FinishPages(Task[Sequence[Output]]):
    job: DocumentJob
    layout: str
    about: About
    file: Output
    trimming: Trimming | None = None

    def run(self, results: Results, report: Report) -> Sequence[Output]:
        import pikepdf

        with pikepdf.open(io.BytesIO(results[self.job].pdf)) as pages:
            sheets = pages
            if self.trimming:
                self.trimming.apply(pages, results)
            if self.layout in ("booklet", "zine"):
                from pnp.press.impose import folding

                fold = folding.booklet if self.layout == "booklet" else folding.zine
                sheets = fold(pages, paper_size(self.file.paper or ""))
            box = pikepdf.Rectangle(pikepdf.Array(sheets.pages[0].MediaBox))
            sides: Any = None if self.layout != "duplex" else "long" if box.height >= box.width else "short"
            sides = sides or ("long" if self.trimming and self.layout == "single" else None)
            return [replace(self.file, data=self.about.finish(sheets, sides), pages=len(sheets.pages))]
