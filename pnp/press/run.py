"""The one entrance to the press, for this process or a worker."""

from collections.abc import Sequence
from typing import cast

from pnp.press.jobs import CardJob, DocumentJob, Job, Laid
from pnp.press.pango import load_weasyprint


def batch_key(job: Job) -> object:
    """Jobs with equal keys can be laid out together."""
    if isinstance(job, CardJob):
        return (job.style.root, job.style.key, job.width, job.height, job.bleed, job.safe, job.round)
    return (job.style.root, job.key)


def lay_out(batch: Sequence[Job]) -> list[Laid]:
    load_weasyprint()
    if isinstance(batch[0], CardJob):
        from pnp.press import cards

        return cards.lay_out(cast(Sequence[CardJob], batch))
    from pnp.press import documents

    return [documents.lay_out(cast(DocumentJob, job)) for job in batch]
