"""Many documents as one, in which nothing shares a leaf with anything else."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pnp.press.art import icons
from pnp.press.jobs import DocumentJob
from pnp.problems import Report
from pnp.products.plan import About, Insert, Output
from pnp.tasks import Results, Task

Sides = Literal["one", "long", "short"]


@dataclass(frozen=True)
class _Document:
    """An insert, finished. `sides` is how it would be printed alone: on one side, or flipped on that edge."""

    title: str
    pdf: bytes
    pages: int
    sides: Sides
    icons: frozenset[str]
    cards: int = 0

    @classmethod
    def of(cls, insert: Insert, results: Results) -> "_Document":
        if isinstance(job := insert.source, DocumentJob):
            return cls(insert.title, results[job].pdf, results[job].pages, "long", frozenset(icons.found_in(job.html)))
        [file] = results[job]
        sides = "long" if insert.plain else _sides_asked(file.data)
        return cls(insert.title, file.data, file.pages or 0, sides, file.icons, file.cards or 0)

    def leaves(self, two_sided: bool) -> int:
        return self.pages if self.sides == "one" or not two_sided else -(-self.pages // 2)


@dataclass(frozen=True)
class Thickest(Task[int]):
    """The most leaves that any of these has."""

    cost = 0

    bodies: Sequence[Sequence[Insert]]
    two_sided: bool

    def run(self, results: Results, report: Report) -> int:
        return max(sum(_Document.of(each, results).leaves(self.two_sided) for each in body) for body in self.bodies)


@dataclass(frozen=True)
class Bind(Task[Sequence[Output]]):
    """`padding` is repeated after the `body` until that is as thick as the thickest. The `last` inserts follow it."""

    about: About
    file: Output
    body: Sequence[Insert]
    two_sided: bool
    padding: tuple[Insert, Thickest] | None = None
    last: Sequence[Insert] = ()

    def run(self, results: Results, report: Report) -> Sequence[Output]:
        import pikepdf

        from pnp.press.pdf.merge import Part, merge

        parts, start = [_Document.of(insert, results) for insert in self.body], 0
        if self.padding:
            filler, thickest = self.padding
            leaves = sum(part.leaves(self.two_sided) for part in parts)
            parts += [_Document.of(filler, results)] * (results[thickest] - leaves)
        parts += [_Document.of(insert, results) for insert in self.last]
        with merge(Part(part.pdf, part.title) for part in parts) as pdf:
            for part in parts if self.two_sided else ():
                for back in range(start + 1, start + 2 * part.leaves(True), 2):
                    if part.sides == "one" or back == start + part.pages:
                        size = pdf.pages[back - 1].mediabox
                        blank = pikepdf.Dictionary(Type=pikepdf.Name.Page, MediaBox=list(size.as_list()), Resources={})
                        pdf.pages.insert(back, pikepdf.Page(pdf.make_indirect(blank)))
                    elif part.sides == "short":
                        # A back that is upside down, flipped on the long edge, is the same as a short-edge flip.
                        pdf.pages[back].rotate(180, relative=True)
                start += 2 * part.leaves(True)
            data, pages = self.about.finish(pdf, "long" if self.two_sided else None), len(pdf.pages)
        shown, cards = frozenset[str]().union(*(part.icons for part in parts)), sum(part.cards for part in parts)
        return [replace(self.file, data=data, pages=pages, cards=cards, icons=shown)]


def _sides_asked(data: bytes) -> Sides:
    import pikepdf

    with pikepdf.open(io.BytesIO(data)) as pdf:
        asked = str(pdf.Root.get("/ViewerPreferences", pikepdf.Dictionary()).get("/Duplex", ""))
    return "one" if asked == "/Simplex" else "short" if asked == "/DuplexFlipShortEdge" else "long"
