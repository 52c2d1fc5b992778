"""A book's cover: back, spine and front as one face, drawn by a design."""

from dataclasses import dataclass

from pnp.markdown.outline import Titles
from pnp.press.jobs import CardJob
from pnp.press.writing import is_rtl_language
from pnp.products.designs.draw import draw
from pnp.products.designs.faults import FaceFaults, Origins, box_problems
from pnp.products.designs.load import Designs
from pnp.products.designs.model import Canvas
from pnp.products.pages.book import with_book_quotes
from pnp.products.pages.printers import BLEED, INCH
from pnp.products.pages.schema import Spec
from pnp.products.pages.shape import Page
from pnp.products.plan import Check
from pnp.render.art import look_at
from pnp.render.edition import Edition
from pnp.render.helpers.basics import art_url
from pnp.tasks import Results

# In mm. On a thinner spine, 6 pt type could not keep 1/16 in from both folds.
_THINNEST_LETTERED = 5.8
# Art that is this much wider than the front runs round the back too.
_WRAPS = 1.6


@dataclass(frozen=True)
class CheckCover(Check):
    job: CardJob
    origins: Origins

    def check(self, edition: Edition, results: Results) -> None:
        faces = [FaceFaults("", self.origins, results[self.job].faults)]
        edition.report.extend(each.problem for each in box_problems(faces))


def draw_cover(
    edition: Edition, name: str, audience: str, page: Page, titles: Titles, spine: float = 0, lettered: bool = False
) -> CheckCover | None:
    """The front is on the right, unless the book reads from the right. None after an error."""
    game, context = edition.whole, edition.context(audience)
    product = game.product(name, Spec)
    design = Designs(game.folder, edition.report).find(product.cover_design, game.at("products", name, "cover_design"))
    if design is None:
        return None
    art, place = "", game.at("products", name, "cover_art")
    with edition.report.catching(place):
        art = product.cover_art if product.cover_art and art_url(context, product.cover_art, None, place) else ""
    look = look_at(game.folder, art) if art else None
    wraps = look and not look.subject and look.shape > _WRAPS * page.width / page.height
    blurb = edition.templates.render_text(product.blurb, game.at("products", name, "blurb"), context, {}, False)
    far = page.width + spine
    book = {
        **{key: getattr(titles, key) for key in ("title", "subtitle", "label", "author", "version")},
        "blurb": with_book_quotes(edition, blurb.strip()),
        "art": art,
        "art_place": "none" if not look else "emblem" if look.subject else "wrap" if wraps else "front",
        "width": round(page.width, 3),
        "height": round(page.height, 3),
        "spine": round(spine, 3),
        "front": 0 if front_is_left(titles) else round(far, 3),
        "back": round(far, 3) if front_is_left(titles) else 0,
        "spine_text": lettered and spine >= _THINNEST_LETTERED,
        "barcode": round(far + INCH / 4 if front_is_left(titles) else page.width - 2.25 * INCH, 3),
    }
    canvas = Canvas(page.width + far, page.height, bleed=BLEED, safe=INCH / 4, orientation="upright")
    drawn = draw(edition, audience, design, canvas, variables={"book": book})
    return CheckCover(drawn.job, drawn.origins)


def front_is_left(titles: Titles) -> bool:
    return is_rtl_language(titles.language)
