"""Everything that a layout may load: the game's folder, the bundled assets, and nothing else."""

import mimetypes
import re
from collections.abc import Mapping
from email.message import EmailMessage
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urljoin, urlsplit
from urllib.request import DataHandler, Request

from weasyprint.urls import URLFetcher, URLFetcherResponse, iri_to_uri

from pnp.files import ASSETS, Folder
from pnp.press.collage import STAND_IN, stand_in
from pnp.press.jobs import Fault
from pnp.press.sizes import Size
from pnp.problems import PnpError, Problem, error

# Made-up places, so that a PDF's bytes do not depend on where its folder is.
GAME_URL, ASSETS_URL = "file:///pnp-game/", "file:///pnp-assets/"
_NOT_PICTURES = (".css", ".ttf", ".otf", ".ttc", ".woff", ".woff2")


class _Loaded(NamedTuple):
    data: bytes
    mime: str
    flaw: str = ""


class Fetcher(URLFetcher):  # type: ignore[misc]
    """Notes each refusal in `faults`, since WeasyPrint only logs them and inside an SVG does not even do that.

    A picture is prepared for `box`, or for the size in its URL: `orc.png?box=55x30`, in mm. A URL that also names the
    picture's digest (`&v=...`) is loaded once in each process, and with `&ink=rrggbb` black or white art takes that
    colour.
    """

    def __init__(self, folder: Folder, box: Size, figures: Mapping[str, str] | None = None) -> None:
        # The base class would set up network handlers, which nothing here may use.
        self._fail_on_errors = False
        self.folder, self.box, self.figures = folder, box, figures or {}
        self.faults: list[Fault] = []

    def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
        try:
            data, mime, flaw = self._load(url)
        except PnpError as failure:
            name = picture_name(url)
            self.faults += [Fault(p.severity, p.message, p.hint, text=name, kind="file") for p in failure.problems]
            raise
        if flaw:
            self.faults.append(
                Fault("warning", flaw, "save it as PNG, at 300 dpi", text=picture_name(url), kind="file")
            )
        # Given a file URL for a picture, WeasyPrint would go back to the disk for it.
        address = "pnp:picture" if mime in ("image/png", "image/jpeg") else url
        return URLFetcherResponse(address, data, _headers(mime))

    def _load(self, url: str) -> _Loaded:
        parts, name = urlsplit(url), picture_name(url)
        if url.startswith(STAND_IN):
            return _Loaded(stand_in(url.removeprefix(STAND_IN)), "image/png")
        if parts.scheme == "data":
            return _inline(url, self.box)
        if parts.scheme != "file":
            message, hint = f'"{url}" is on the web, and was not fetched', "save it in the game's folder"
            raise PnpError([Problem("warning", message, hint=hint)])
        if not url.startswith((GAME_URL, ASSETS_URL)):
            raise error(f'"{name}" is outside the game\'s folder', hint="copy the file into the game's folder")
        if name in self.figures:
            return _Loaded(self.figures[name].encode(), "image/svg+xml")
        folder = self.folder if url.startswith(GAME_URL) else Folder(ASSETS.resolve())
        if name.lower().endswith(_NOT_PICTURES):
            return _Loaded(folder.read(name), mimetypes.guess_type(name)[0] or "application/octet-stream")
        query = {key: values[0] for key, values in parse_qs(parts.query).items()}
        size = re.fullmatch(r"(\d{1,3}(?:\.\d+)?)x(\d{1,3}(?:\.\d+)?)", query.get("box", ""))
        box = Size(max(float(size[1]), 1), max(float(size[2]), 1)) if size else self.box
        if re.fullmatch(r"[0-9a-f]{64}", query.get("v", "")):
            return _versioned(folder.root, name, box, query["v"], query.get("ink", ""))
        return _prepared(folder.read(name), name, box)


def picture_name(url: str) -> str:
    """A URL as the designer would name the file."""
    if not url.startswith("file:"):
        return url[:60]
    path = unquote(urlsplit(url).path)
    return path.removeprefix(urlsplit(GAME_URL).path).removeprefix(urlsplit(ASSETS_URL).path)


def file_named(address: str) -> str:
    """The `picture_name` of an address as it stands in a job's HTML."""
    try:
        return picture_name(iri_to_uri(urljoin(GAME_URL, address.strip())))
    except ValueError:
        return address


@lru_cache(maxsize=16)
def _headers(mime: str) -> EmailMessage:
    """They take longer to parse than a small drawing does."""
    headers = EmailMessage()
    headers["Content-Type"] = mime
    return headers


@lru_cache(maxsize=128)
def _inline(url: str, box: Size) -> _Loaded:
    try:
        response = DataHandler().data_open(Request(url))
    except ValueError:
        raise error(f'"{url[:40]}…" is not a valid data address', hint="save the picture as a file") from None
    data, mime = response.read(), response.headers.get_content_type()
    if mime == "text/css" or "font" in mime:
        return _Loaded(data, mime)
    return _prepared(data, "inline.svg" if "svg" in mime else "an inline picture", box)


@lru_cache(maxsize=64)
def _versioned(root: Path, name: str, box: Size, version: str, ink: str) -> _Loaded:
    folder = Folder(root)
    data = folder.read(name)
    if folder.seen["read", name] != version:
        raise error(f'"{name}" changed during the build', hint="build again")
    if re.fullmatch("[0-9a-f]{6}", ink):
        from pnp.press.art.pictures import DPI
        from pnp.press.art.tint import follows_text, tinted

        if follows_text(data, name):
            return _Loaded(tinted(data, name, f"#{ink}", round(box.width * DPI / 25.4)), "image/png")
    return _prepared(data, name, box)


def _prepared(data: bytes, name: str, box: Size) -> _Loaded:
    from pnp.press.art.pictures import for_press

    art = for_press(data, name, box)
    return _Loaded(art.data, art.mime, art.flaw)
