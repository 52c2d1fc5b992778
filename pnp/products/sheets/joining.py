"""Joining sheets into a file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pnp.press.jobs import DocumentJob
from pnp.problems import Report
from pnp.products.plan import About, Output
from pnp.tasks import Results, Task


@dataclass(frozen=True)
class JoinSheets(Task[Sequence[Output]]):
    """`sheets` have their titles, for the bookmarks."""

    sheets: Sequence[tuple[str, DocumentJob]]
    duplex: Literal["long", "short"] | None
    about: About
    file: Output

    def run(self, results: Results, report: Report) -> Sequence[Output]:
        from pnp.press.pdf.finish import ask_for_sides
        from pnp.press.pdf.merge import Part, merge

        parts = [Part(results[job].pdf, title) for title, job in self.sheets]
        # Printed on both sides, one player's secrets must not be on the back of another's sheet.
        merged = merge(parts, fresh_leaf=bool(self.duplex) and len(parts) > 1)
        if not self.duplex and len(parts) > 1:
            ask_for_sides(merged, "one")
        return [replace(self.file, data=self.about.finish(merged, self.duplex), pages=len(merged.pages))]
