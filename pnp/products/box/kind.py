"""A tuck box as a kind of product."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from pnp.game.model import Game
from pnp.game.products import product_title
from pnp.press import sizes
from pnp.press.art import icons
from pnp.press.impose.cut_lines import svg
from pnp.press.impose.tuck_box import BoxSheet, box_sheets
from pnp.press.impose.words import Words, in_margins
from pnp.press.jobs import CardJob
from pnp.problems import Report
from pnp.products.box.measure import Measured, measure
from pnp.products.box.schema import Spec
from pnp.products.designs.draw import Drawer
from pnp.products.designs.faults import FaceFaults, Origins, box_problems
from pnp.products.designs.load import Designs
from pnp.products.designs.model import Canvas
from pnp.products.imposing import cut_file, titles_beside
from pnp.products.kind import ProductKind
from pnp.products.names import placed, slug
from pnp.products.plan import About, Check, Insert, Output, Plan
from pnp.products.share import Bundle, Handout, PacketSection
from pnp.products.stamps import Stamp, row_stamp
from pnp.render.edition import Edition
from pnp.tables.model import Row
from pnp.tasks import Results, Task
from pnp.words import number, tr

_KEYS = {"front": "design", "back": "back_design", "side": "side_design", "end": "end_design"}


@dataclass(frozen=True)
class CheckPanels(Check):
    jobs: Mapping[str, CardJob]
    origins: Mapping[str, Origins]

    def check(self, edition: Edition, results: Results) -> None:
        faces = (
            FaceFaults(f"the box's {role}", self.origins[role], results[job].faults) for role, job in self.jobs.items()
        )
        edition.report.extend(each.problem for each in box_problems(faces))


@dataclass(frozen=True)
class ImposeBox(Task[Sequence[Output]]):
    jobs: Mapping[str, CardJob]
    sheets: Sequence[BoxSheet]
    words: Words
    notes: Sequence[str]
    about: About
    file: Output

    def run(self, results: Results, report: Report) -> Sequence[Output]:
        from pnp.press.impose.boxes import impose_box

        faces = {role: results[job].faces[0] for role, job in self.jobs.items()}
        titles, title = titles_beside(self.jobs["front"]), self.about.title
        with impose_box(faces, self.sheets, results.blobs, self.words, titles, label=title, notes=self.notes) as pdf:
            return [replace(self.file, data=self.about.finish(pdf), pages=len(pdf.pages))]


@dataclass(frozen=True)
class WriteBoxCuts(Task[Sequence[Output]]):
    cost = 0

    sheets: Sequence[BoxSheet]
    file: Output

    def run(self, results: Results, report: Report) -> Sequence[Output]:
        drawn = (
            svg(s.page, [p.cut for p in s.parts], [fold for p in s.parts for fold in p.folds]) for s in self.sheets
        )
        return [cut_file(self.file, which, text) for which, text in zip(("", "-last"), drawn, strict=False)]


@dataclass(frozen=True)
class _Drawn:
    measured: Measured
    panels: CheckPanels
    stamp: Stamp


class Kind(ProductKind):
    place = 4

    def plan(self, edition: Edition, name: str, audience: str, paper: str) -> Plan:
        if (drawn := _drawn(edition, name, audience)) is None:
            return Plan()
        sheets = _imposed(edition, name, audience, paper, drawn)
        return Plan([drawn.panels], [sheets], beside=[WriteBoxCuts(sheets.sheets, sheets.file)])

    def review(self, edition: Edition, name: str) -> None:
        game = edition.whole
        for key in sorted(
            game.product(name, Spec).model_fields_set & {"template", "style", "orientation", "where", "hide"}
        ):
            edition.report.warning(f'"{key}" does nothing for a box', game.at("products", name, key), "take it out")

    def is_for_the_table(self, game: Game, name: str) -> bool:
        return True

    def items(self, edition: Edition, name: str, audience: str, paper: str) -> list[Handout]:
        drawn = _drawn(edition, name, audience)
        return [Handout(product_title(edition.whole, name), drawn.stamp, 1, {})] if drawn else []

    def section(self, edition: Edition, bundle: Bundle, paper: str) -> PacketSection:
        drawn = _drawn(edition, bundle.product, bundle.audience)
        assert drawn is not None
        sheets = replace(_imposed(edition, bundle.product, bundle.audience, paper, drawn), words=Words.now(bound=True))
        return PacketSection([drawn.panels], [Insert(bundle.title, sheets, plain=False)])

    def how_to_print(self, edition: Edition, file: Output) -> str:
        return tr("single-sided, on card; cut, fold and glue as marked")

    def noun(self, game: Game, name: str) -> str:
        return "box"


def _drawn(edition: Edition, name: str, audience: str) -> _Drawn | None:
    return edition.once(("box", name, audience), lambda: _draw(edition, name, audience))


def _draw(edition: Edition, name: str, audience: str) -> _Drawn | None:
    game, product = edition.whole, edition.whole.product(name, Spec)
    if (measured := measure(edition, name)) is None:
        return None
    box, designs, drawer = measured.box, Designs(game.folder, edition.report), Drawer(edition, audience)
    facts = {"width": box.width, "height": box.height, "depth": box.depth, "notch": box.notch}
    facts |= {"count": measured.cards if measured.is_public else 0}
    words = {"art": product.art or "", "text": product.text or game.spec.subtitle, "title": product.title or game.title}
    sittings = {}
    for role, size in box.faces.items():
        if design := designs.find(getattr(product, _KEYS[role]), game.at("products", name, _KEYS[role])):
            safe = min(3, round(min(size.width, size.height) / 8, 1))
            canvas = Canvas(size.width, size.height, safe=safe, orientation="upright")
            sittings[role] = drawer.sitting(design, canvas, None, {"box": facts | words})
    if len(sittings) < len(_KEYS):
        return None
    html = "".join(each.drawn().job.html for each in sittings.values())
    stamp = row_stamp(edition, name, Row({}, game.at("products", name)), html, notes=[box.width, box.height, box.depth])
    faces = {role: each.drawn(stamp=str(stamp)) for role, each in sittings.items()}
    jobs, origins = {role: each.job for role, each in faces.items()}, {r: each.origins for r, each in faces.items()}
    return _Drawn(measured, CheckPanels(jobs, origins), stamp)


def _fits(drawn: _Drawn, size: str) -> str:
    mm = number(f"{drawn.measured.thickness:g}")
    if not drawn.measured.is_public:
        return tr("{size} mm, for cards that are {mm} mm thick", size=size, mm=mm)
    return tr(
        "{size} mm, for {n} card that is {mm} mm thick",
        "{size} mm, for {n} cards that are {mm} mm thick",
        n=drawn.measured.count, size=size, mm=mm,
    )  # fmt: skip


def _imposed(edition: Edition, name: str, audience: str, paper: str, drawn: _Drawn) -> ImposeBox:
    game, product, box, jobs = edition.whole, edition.whole.product(name, Spec), drawn.measured.box, drawn.panels.jobs
    margin = 6.35
    with edition.report.catching(game.at("products", name, "margin")):
        margin = sizes.length(product.margin) if product.margin else margin
    sheets = box_sheets(box, sizes.paper_size(paper), margin)
    path, shown = placed(edition.file_name(slug(name), paper), audience), "".join(job.html for job in jobs.values())
    file = Output(path, b"", name, Spec.kind, audience, paper, icons=frozenset(icons.found_in(shown)))
    size = " x ".join(number(f"{side:.1f}") for side in (box.width, box.height, box.depth))
    note = in_margins(lambda: _fits(drawn, size))
    return ImposeBox(jobs, sheets, Words.now(), [note], About.of(game, product_title(game, name)), file)
