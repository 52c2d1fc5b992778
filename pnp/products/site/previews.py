"""The pictures of a site's downloads."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

from pnp.game.model import PUBLIC
from pnp.problems import Report
from pnp.products.plan import FileTask
from pnp.tasks import Results, Task

_PREVIEW_DPI = 50
# Each a PDF's path and a JPEG.
Previews = Sequence[tuple[str, bytes]]


@dataclass(frozen=True)
class FirstPages(Task[Previews]):
    """A picture of the first page of each public PDF that a task makes."""

    cost = 2

    files: FileTask

    def run(self, results: Results, report: Report) -> Previews:
        return [(file.path, preview_of(file.data)) for file in results[self.files] if file.audience == PUBLIC]


def preview_of(pdf: bytes) -> bytes:
    from pnp.press.pdf.raster import page_image

    picture = io.BytesIO()
    page_image(pdf, dpi=_PREVIEW_DPI).convert("RGB").save(picture, "JPEG", quality=82)
    return picture.getvalue()
