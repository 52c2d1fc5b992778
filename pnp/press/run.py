"""The one entrance to the press, for this process or a worker."""

import re
from collections.abc import Sequence
from typing import cast

from pnp.press.jobs import CardJob, DocumentJob, Job, Laid
from pnp.press.pango import load_weasyprint

_HTML_STYLING = re.compile(r" (?:width|height|v?align|bgcolor|border|color|size|start|cellpadding|cellspacing)=")


def batch_key(job: Job) -> object:
    """Jobs with equal keys can be laid out together."""
    if isinstance(job, CardJob):
        return (
            job.style.root,
            job.style.key,
            job.width,
            job.height,
            job.bleed,
            job.safe,
            job.round,
            has_html_styling(job),
        )
    return (job.style.root, job.key)


def has_html_styling(job: Job) -> bool:
    """Attributes such as `<img width=...>`. Obeying them slows every element down, so it is done only when needed."""
    return _HTML_STYLING.search(job.html) is not None


def lay_out(batch: Sequence[Job]) -> list[Laid]:
    load_weasyprint()
    if isinstance(batch[0], CardJob):
        from pnp.press import cards

        return cards.lay_out(cast(Sequence[CardJob], batch))
    from pnp.press import documents

    return [documents.lay_out(cast(DocumentJob, job)) for job in batch]
