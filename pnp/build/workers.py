"""Laying out batches of jobs on a pool of processes."""

import gc
import math
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from pnp.press.jobs import CardJob, Job, Laid
from pnp.press.pango import load_weasyprint
from pnp.press.run import batch_key, lay_out
from pnp.problems import error

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

# Larger documents lay out no faster, and memory grows with them.
CHUNK = 54
# Below this many cards, starting workers takes longer than it saves. A document counts as this many.
_WORTH_A_POOL = 24
_MOST_WORKERS = 8


def default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


class Workers:
    """Started when first needed, after the imports, and then shared by every product and game of a run."""

    def __init__(self, count: int | None = None) -> None:
        self._count = count or default_workers()
        self._pool: ProcessPoolExecutor | None = None

    def lay_out(self, jobs: Sequence[Job]) -> Iterator[tuple[Sequence[Job], list[Laid]]]:
        """Each batch with its results, as they are finished."""
        load_weasyprint()
        batches = _batches(jobs, self._count)
        if self._count == 1 or len(batches) == 1 or sum(map(_cost, batches)) <= _WORTH_A_POOL:
            yield from ((batch, _lay_out(batch)) for batch in batches)
            return
        from concurrent.futures import BrokenExecutor, as_completed

        try:
            waiting = {self._started().submit(_lay_out, batch): batch for batch in batches}
            for future in as_completed(waiting):
                yield waiting.pop(future), future.result()
        except BrokenExecutor:
            self.close()
            hint = "the last good output is untouched; if memory ran out, build again with --jobs 1"
            raise error("a worker process was killed before it had finished", hint=hint) from None

    def close(self) -> None:
        if self._pool is not None:
            # Whatever they are still doing is no longer wanted.
            for process in list((self._pool._processes or {}).values()):
                process.kill()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    def _started(self) -> "ProcessPoolExecutor":
        if self._pool is None:
            import multiprocessing
            from concurrent.futures import ProcessPoolExecutor

            # A fork inherits the imports, but is safe only on Linux, and only with no other thread running.
            can_fork = sys.platform == "linux" and threading.active_count() == 1
            chosen = multiprocessing.get_start_method(allow_none=True)
            method = os.environ.get("PNP_START_METHOD") or ("fork" if can_fork and chosen != "spawn" else "spawn")
            if method == "fork":
                import pnp.press.cards  # noqa: F401
            self._pool = ProcessPoolExecutor(self._count, multiprocessing.get_context(method), _prepare_worker)
        return self._pool


def _prepare_worker() -> None:
    import multiprocessing

    # Ctrl-C is for the main process to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    load_weasyprint()
    gc.freeze()

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=leave_with_parent, daemon=True).start()


def _lay_out(batch: Sequence[Job]) -> list[Laid]:
    # Layout makes a great many objects that live until it ends, so collecting on the way is wasted time.
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return lay_out(batch)
    finally:
        gc.collect(0)
        if was_collecting:
            gc.enable()


def _cost(batch: Sequence[Job]) -> int:
    return len(batch) if isinstance(batch[0], CardJob) else _WORTH_A_POOL


def _batches(jobs: Sequence[Job], workers: int) -> list[Sequence[Job]]:
    """Even chunks, as many as share out equally among the workers, with the dearest first."""
    groups: dict[object, list[Job]] = {}
    for job in jobs:
        groups.setdefault(batch_key(job), []).append(job)
    batches: list[Sequence[Job]] = []
    for group in groups.values():
        count = math.ceil(len(group) / CHUNK)
        if len(group) > _WORTH_A_POOL:
            count = math.ceil(count / workers) * workers
        size = math.ceil(len(group) / count)
        batches += [group[start : start + size] for start in range(0, len(group), size)]
    return sorted(batches, key=lambda batch: -sum(len(job.html) for job in batch))
