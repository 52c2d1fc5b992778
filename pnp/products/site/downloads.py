"""The public PDFs that a site offers."""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from pnp.game.model import Game
from pnp.game.products import product_title
from pnp.problems import Report, suggest
from pnp.products.kind import counted, kind_of, public_plan, public_products, variant_name
from pnp.products.names import distinct_slugs, slug
from pnp.products.plan import Output, Plan
from pnp.products.site.previews import FirstPages, preview_of
from pnp.products.site.schema import Spec
from pnp.render.edition import Edition
from pnp.words import number


@dataclass(frozen=True)
class File:
    address: str
    paper: str
    size: str


@dataclass(frozen=True)
class Download:
    """One printed thing, on each of its papers."""

    title: str
    amount: str
    preview: str
    files: tuple[File, ...]


def check_downloads(game: Game, name: str, report: Report) -> None:
    products, where = game.spec.products, game.at("products", name, "downloads")
    declared = game.declared("products")
    for wanted in game.product(name, Spec).downloads or ():
        if wanted not in declared:
            report.error(f'there is no product "{wanted}"', where, suggest(wanted, declared))
        elif wanted not in products:
            continue
        elif not products[wanted].printed:
            report.error(f'"{wanted}" makes no PDF to download', where, "list cards, sheets or pages")
        elif not kind_of(game, wanted).has_public_part(game, wanted):
            report.error(f'"{wanted}" is not public, so a site cannot offer it', where, "take it out of `downloads`")


def plan_downloads(edition: Edition, name: str) -> tuple[Plan, list[FirstPages]]:
    game, public = edition.whole, public_products(edition.whole)
    chosen = game.product(name, Spec).downloads
    names = public if chosen is None else [each for each in dict.fromkeys(chosen) if each in public]
    plans = [[public_plan(edition, each, paper) for paper in edition.papers] for each in names]
    return Plan.of(chain(*plans)), [FirstPages(task) for first, *_ in plans for task in first.files]


def downloads(
    game: Game, pdfs: Sequence[Output], previews: Mapping[str, bytes]
) -> tuple[list[Download], dict[str, bytes]]:
    """What to list, and the files that the list refers to."""
    stems = [posixpath.basename(pdf.path).removesuffix(".pdf") for pdf in pdfs]
    # Whoever saves the file should be able to tell later which game it belongs to.
    (prefix,) = distinct_slugs([game.name], "game", ascii_only=True)
    groups: dict[tuple[str, str], list[tuple[Output, str]]] = {}
    for pdf, stem, safe in zip(pdfs, stems, distinct_slugs(stems, "file", ascii_only=True), strict=True):
        words = [word for word in stem.removeprefix(slug(pdf.product)).split("-") if word and word != pdf.paper]
        groups.setdefault((pdf.product, " ".join(words)), []).append((pdf, f"downloads/{prefix}-{safe}"))
    listed: list[Download] = []
    files: dict[str, bytes] = {}
    for (product, variant), members in groups.items():
        first, address = members[0]
        files |= {f"{path}.pdf": pdf.data for pdf, path in members}
        files[f"{address}.jpg"] = previews.get(first.path) or preview_of(first.data)
        amount = _counted(first.cards, kind_of(game, product).noun(game, product)) or _counted(first.pages, "page")
        papers = (File(f"{path}.pdf", (pdf.paper or "pdf").capitalize(), _size(pdf.data)) for pdf, path in members)
        title = product_title(game, product) + (f" ({variant_name(variant)})" if variant else "")
        listed.append(Download(title, amount, f"{address}.jpg", tuple(papers)))
    return listed, files


def _counted(count: int | None, thing: str) -> str:
    return counted(thing, count) if count else ""


def _size(data: bytes) -> str:
    return number(f"{len(data) / 1e6:.1f} MB") if len(data) >= 1e6 else f"{max(1, round(len(data) / 1e3))} kB"
