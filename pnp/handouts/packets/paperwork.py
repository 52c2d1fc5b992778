"""The pages that pnp writes itself: covers, checklists, forms and lists."""

import string
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from pnp.game.model import PUBLIC
from pnp.game.schema.packets import QuestionSpec
from pnp.handouts.packets.settings import is_two_sided, keeps_secrets, settings_of
from pnp.press.jobs import DocumentJob, Style
from pnp.press.sizes import paper_size
from pnp.products.kind import kind_named
from pnp.products.pages.shape import COLUMN_GAP, Page
from pnp.products.plan import Check, Insert
from pnp.products.share import Bundle, PacketSection
from pnp.render.edition import Edition
from pnp.render.keeping import kept
from pnp.tasks import Results
from pnp.words import tr

UNTITLED = "Untitled"


@dataclass(frozen=True)
class CheckPaperwork(Check):
    job: DocumentJob

    def check(self, edition: Edition, results: Results) -> None:
        edition.report_faults(results[self.job].faults, edition.whole.at("packets"))


def paperwork(
    edition: Edition, template: str, title: str, paper: str, forms: bool = False, **variables: Any
) -> PacketSection:
    """The template sees the public view, and beyond that only what it is given. `figures` are SVG, by path."""
    game, (page, style) = edition.whole, _look(edition, "packet style", paper)
    variables |= {"page": page, "label": title, "has_secrets": edition.once("secrecy", lambda: keeps_secrets(edition))}
    variables |= {"host": settings_of(game).host_title, "two_sided": is_two_sided(game)}
    html = edition.templates.render(f"{template}.html", edition.context(PUBLIC), variables, game.at("packets"))
    job = DocumentJob(style, html, tuple(variables.get("figures", {}).items()), tagged=True, forms=forms)
    return PacketSection([CheckPaperwork(job)], [Insert(title, job)])


@kept
def _look(edition: Edition, desk: str, paper: str) -> tuple[Page, Style]:
    size = paper_size(paper)
    page = Page(
        width=size.width, height=size.height, margin=14.0, columns=2 if size.width > 160 else 1, gap=COLUMN_GAP,
        size=10.5, fit=None, band=True, cover=False, contents=False, new_page=False, layout="single", multiple=1,
    )  # fmt: skip
    return page, edition.style(None, "pages", "packet", page=page)


def titled(title: str) -> str:
    """An item's title, which is kept in English where it has none of its own."""
    return tr("Untitled") if title == UNTITLED else title


def listed(bundle: Bundle) -> dict[str, object]:
    """A bundle as plain data for a checklist."""
    items = [{"title": titled(item.title), "copies": item.copies, "stamp": str(item.stamp)} for item in bundle.items]
    if len(items) == 1 and bundle.items[0].title == UNTITLED:
        items[0]["title"] = bundle.title
    is_own_sheet = (bundle.product, bundle.count, bundle.shared) == ("sheets", 1, False) and bundle.title == tr(
        "Sheets"
    )
    title = tr("Your sheet") if is_own_sheet else bundle.title
    return {
        "title": title,
        "kind": bundle.kind,
        "cut_out": kind_named(bundle.kind).cut_out,
        "sealed": bundle.sealed,
        "count": bundle.count,
        "pieces": items,
    }


def feedback_form(edition: Edition, paper: str) -> list[PacketSection]:
    """The same for every player. There is none if the game has neither questions nor a link."""

    def make() -> list[PacketSection]:
        spec = settings_of(edition.whole)
        questions = _usual_questions() if spec.questions is None else spec.questions
        if not questions and not spec.link:
            return []
        asked = [question.model_dump() for question in questions]
        extras = {"questions": asked, "link": spec.link, "qr": _qr_code(spec.link), "cast": bool(spec.each)}
        return [paperwork(edition, "packet-feedback", tr("Feedback"), paper, forms=True, **extras)]

    return edition.once(("feedback form", paper), make)


def _usual_questions() -> tuple[QuestionSpec, ...]:
    return (
        QuestionSpec(ask=tr("How much did you enjoy the game?"), scale=(tr("Not at all"), tr("Very much"))),
        QuestionSpec(ask=tr("How clear were the rules?"), scale=(tr("I was lost"), tr("All was clear"))),
        QuestionSpec(ask=tr("How was its length?"), choices=(tr("Too short"), tr("About right"), tr("Too long"))),
        QuestionSpec(ask=tr("What was the best moment?")),
        QuestionSpec(ask=tr("Where were you confused, bored or stuck?")),
        QuestionSpec(ask=tr("If you could change one thing, what would it be?")),
    )


def _qr_code(link: str) -> Markup:
    if not link:
        return Markup()
    import segno

    try:
        # A reader has to guess the encoding of any other letter.
        code = segno.make(quote(link, safe=string.punctuation), error="m", micro=False)
    except segno.DataOverflowError:
        # The settings' check has refused so long a link.
        return Markup()
    side = len(code.matrix)
    # Filled squares: some printers thin the strokes that QR libraries draw.
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(code.matrix) for x, dark in enumerate(row) if dark)
    box = f"-4 -4 {side + 8} {side + 8}"
    return Markup(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><path d="{squares}"/></svg>')
