"""The public playtest kit: one zip of all that anyone may print, on both papers, in colour and in low ink."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import cast

from pnp.game.model import PUBLIC
from pnp.game.products import product_title
from pnp.game.theme import load_theme
from pnp.game.view import audience_of
from pnp.handouts.packets.paperwork import feedback_form
from pnp.handouts.packets.settings import settings_of
from pnp.press.art import icons
from pnp.press.jobs import DocumentJob
from pnp.press.sizes import paper_name, paper_size
from pnp.problems import Problem, Report
from pnp.products.archives import zipped
from pnp.products.credits import credits_markdown
from pnp.products.kind import counted, file_title, kind_of, printed_products, public_products
from pnp.products.names import slug
from pnp.products.pages.finishing import FinishPages
from pnp.products.plan import About, GameTask, Output, Plan, Planning
from pnp.render.edition import Edition
from pnp.render.keeping import kept
from pnp.render.roster import name_list, playtesters
from pnp.tasks import Results
from pnp.words import commas, sentences, tr

KIT = "kit"
_PAPERS = ("a4", "letter")
_FEEDBACK = "feedback form"


@dataclass(frozen=True)
class _Printing:
    paper: str
    low_ink: bool

    @property
    def folder(self) -> str:
        return self.paper + "-low-ink" * self.low_ink

    @property
    def name(self) -> str:
        return commas([paper_name(paper_size(self.paper)), *[tr("low ink")] * self.low_ink])


@dataclass(frozen=True)
class KitPart:
    """One product in one printing. Unless the designer `asked` for that one, its errors only keep it out of the kit."""

    name: str
    printing: _Printing
    asked: bool
    plan: Plan
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class PlanKit(Planning):
    cached = False

    def run(self, edition: Edition, results: Results) -> Plan:
        game, names = edition.whole, public_products(edition.whole)
        if not names:
            if KIT in edition.options.only:
                message = "there is no playtest kit, since nothing that is printed is public"
                edition.report.note(message, game.at("products"))
            return Plan()
        parts = [part for name in (*names, _FEEDBACK) for part in parts_of(edition, name)]
        edition.report.extend(problem for part in parts if part.asked for problem in part.problems)
        return Plan([check for part in parts if part.asked for check in part.plan.checks], [PackKit(parts)])


@dataclass(frozen=True)
class PackKit(GameTask[Sequence[Output]]):
    tolerant = True
    cached = False

    parts: Sequence[KitPart]

    def run(self, edition: Edition, results: Results) -> Sequence[Output]:
        folders: dict[_Printing, list[Output]] = {}
        omitted: dict[tuple[str, str, Problem], list[_Printing]] = {}
        for part in self.parts:
            found = [each for task in (*part.plan.checks, *part.plan.files) for each in results.outcome(task).problems]
            if problem := next((each for each in (*part.problems, *found) if each.severity == "error"), None):
                omitted.setdefault((part.name, part.printing.paper, problem), []).append(part.printing)
            elif files := [file for task in part.plan.files for file in results[task] if file.audience == PUBLIC]:
                folders.setdefault(part.printing, []).extend(files)
        for (name, paper, problem), inks in omitted.items():
            where = paper_name(paper_size(paper)) if inks[1:] else inks[0].name
            message = f'the playtest kit has no "{name}" for {where}: {problem.message}'
            edition.report.note(message, problem.position, problem.hint)
        if not folders:
            return []
        shown = frozenset[str]().union(*(file.icons for files in folders.values() for file in files))
        members = {f"{each.folder}/{file.path}": file.data for each, files in folders.items() for file in files}
        members["README.txt"] = _read_me(edition, list(folders.items())).encode("utf-8", "replace")
        members["credits.md"] = credits_markdown(edition.whole, filter(icons.exists, shown)).encode("utf-8", "replace")
        data = _zipped(f"{slug(edition.whole.title, 'game')}-playtest-kit", members)
        return [Output("playtest-kit.zip", data, KIT, "packet", PUBLIC, icons=shown)]


@kept
def parts_of(edition: Edition, name: str) -> list[KitPart]:
    """A public product on both papers, in both inks."""

    def part(ink: Edition, paper: str) -> KitPart:
        with ink.report.apart() as found:
            plan = (
                _plan_form(ink, paper) if name == _FEEDBACK else kind_of(ink.whole, name).plan_public(ink, name, paper)
            )
        asked = ink is edition and paper in edition.papers
        return KitPart(name, _Printing(paper, ink.whole.theme.low_ink), asked, plan, found.problems)

    inks = [edition, edition.once("other ink", lambda: _in_other_ink(edition))]
    papers = sorted(_PAPERS, key=lambda paper: paper not in edition.papers)
    if name != _FEEDBACK and edition.whole.spec.products[name].printed_once:
        inks, papers = inks[:1], papers[:1]
    return [part(ink, paper) for ink in inks for paper in papers]


def _in_other_ink(edition: Edition) -> Edition:
    game = edition.whole
    low_ink = not game.theme.low_ink
    theme = game.theme.with_low_ink() if low_ink else load_theme(game.spec.theme, game.document, Report())
    options = replace(edition.options, low_ink=low_ink)
    return replace(edition, whole=replace(game, theme=theme), options=options, leader=edition, _memory={})


def _plan_form(edition: Edition, paper: str) -> Plan:
    spec = settings_of(edition.whole)
    if not (spec.each or spec.questions or spec.link) or not (form := feedback_form(edition, paper)):
        return Plan()
    file = Output(edition.file_name("feedback-form", paper), b"", _FEEDBACK, "pages", PUBLIC, paper)
    job = cast(DocumentJob, form[0].inserts[0].source)
    file = replace(file, icons=frozenset(icons.found_in(job.html)))
    return Plan(form[0].checks, [FinishPages(job, "single", About.of(edition.whole, tr("Feedback")), file)])


def _read_me(edition: Edition, folders: Sequence[tuple[_Printing, Sequence[Output]]]) -> str:
    game, spec = edition.whole.spec, settings_of(edition.whole)
    first, files = min(folders, key=lambda pair: (-len(pair[1]), pair[0].low_ink, pair[0].paper))
    about = [
        game.subtitle,
        game.version and tr("Version {version}", version=game.version),
        game.author and tr("By {author}", author=game.author),
    ]
    cut = any(file.cards for file in files)
    hidden = any(audience_of(edition.whole, name) != PUBLIC for name in printed_products(edition.whole))
    where = tr("The game's secret pieces are kept by whoever runs it.")
    where = where if spec.host_title else tr("The game's secret pieces come in the players' own packets.")
    chosen = sorted(folders, key=lambda pair: pair[0].folder)
    advice = tr(
        'Print at actual size (100%), never "fit to page". The names below are those in {folder}.', folder=first.folder
    )
    sections = [
        (tr("{title}: playtest kit", title=game.title), [*filter(None, [*about, game.credits])]),
        (
            tr("Choose one folder"),
            [f"- {each.folder}: {each.name}{_lacking(edition, own, files)}" for each, own in chosen],
        ),
        (tr("What to print"), [advice, "", *(_instruction(edition, file) for file in files)]),
        (tr("What else you need"), [f"- {need}" for need in (*spec.needs, *[tr("Scissors, or a paper cutter")] * cut)]),
        (tr("What is not here"), [where] * hidden),
        (tr("Tell us how it went"), [spec.link]),
        (tr("Playtested by"), [name_list(playtesters(edition))]),
    ]
    lines = []
    for heading, texts in sections:
        if any(texts):
            lines += [heading, "=" * len(heading), *map(_wrapped, texts), ""]
    return "\n".join([*lines, tr("See credits.md for the licences of the text, the fonts and the icons."), ""])


def _lacking(edition: Edition, files: Sequence[Output], fullest: Sequence[Output]) -> str:
    names = sorted({file.product for file in fullest} - {file.product for file in files})
    titles = [product_title(edition.whole, name) if name != _FEEDBACK else tr("feedback form") for name in names]
    return f" ({tr('without {products}', products=commas(titles))})" if titles else ""


def _instruction(edition: Edition, file: Output) -> str:
    game, title, how, piece = edition.whole, tr("Feedback form, one for each player"), "", ""
    if file.product != _FEEDBACK:
        kind = kind_of(game, file.product)
        title, how, piece = file_title(game, file), kind.how_to_print(edition, file), kind.noun(game, file.product)
    counts = [counted(noun, count) for count, noun in ((file.pages, "page"), (file.cards, piece)) if count]
    told = (tr("{sentence}.", sentence=each) for each in (title, commas(filter(None, [*counts, how]))))
    return f"- {file.path}: {sentences(told)}"


def _wrapped(text: str) -> str:
    indent = "  " * text.startswith("- ")
    return textwrap.fill(text, 78, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def _zipped(folder: str, members: dict[str, bytes]) -> bytes:
    """With no dates, and no compression: PDFs have their own, and another zlib would give other bytes."""
    return zipped(((f"{folder}/{name}", members[name]) for name in sorted(members)), lambda path: False)
