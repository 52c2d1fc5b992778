"""The worker processes."""

import contextlib
import gc
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

from pnp.press.layout.pango import load_weasyprint
from pnp.problems import PnpError

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess
    from multiprocessing.synchronize import Semaphore

T = TypeVar("T")
_MOST_WORKERS = 8
# A new worker has time to import these before the first plan gives it anything to do.
_WANTED_SOON = (
    "pnp.press.layout.cards",
    "pnp.press.layout.documents",
    "pnp.press.impose.sheets",
)
_MOST_UNCOLLECTED = 250_000
# So many collections look at new objects alone, before one goes through the remembered lines and styles too.
_QUICK_COLLECTIONS = 16


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


class Pool:
    """`size` is how many workers are at work: none until `start`."""

    def __init__(self) -> None:
        self.size = 0
        self._executor: ProcessPoolExecutor | None = None
        self._processes: set[BaseProcess] = set()
        self._places: Semaphore

    def start(self, size: int, one_spare: bool = False) -> None:
        """Each worker gets WeasyPrint ready at once, while the main process is still reading the game.

        A spare one sleeps until it is woken. Forked only then, it would start with all of that game in its memory.
        """
        import multiprocessing
        from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

        # A fork starts at once, but is safe only on Linux, and only with no other thread running.
        can_fork = sys.platform == "linux" and threading.active_count() == 1
        asked = os.environ.get("PNP_START_METHOD") or multiprocessing.get_start_method(allow_none=True)
        context = multiprocessing.get_context("fork" if can_fork and asked != "spawn" else "spawn")
        others = set(multiprocessing.active_children())
        self.size, self._places = size - one_spare, context.Semaphore(size - one_spare)
        self._executor = ProcessPoolExecutor(size, context, _get_ready, (self._places,))
        _close_in_turn(self._executor._call_queue._reader)  # type: ignore[attr-defined]
        # An executor starts its processes only when it is given something to do.
        # One that is killed already is reported by the next `submit`, like any other.
        with _ctrl_c_held_back():
            with contextlib.suppress(BrokenExecutor):
                for _ in range(size):
                    self._executor.submit(int)
            self._processes = set(multiprocessing.active_children()) - others

    def wake_spare(self) -> None:
        self._places.release()
        self.size += 1

    def submit(self, work: Callable[..., T], *arguments: object) -> "Future[T]":
        """If a worker has been killed, the future says so."""
        from concurrent.futures import BrokenExecutor, Future

        assert self._executor
        try:
            return self._executor.submit(_work, work, *arguments)
        except BrokenExecutor as failure:
            lost = Future[T]()
            lost.set_exception(failure)
            return lost

    def close(self) -> None:
        """Whatever the workers are doing is no longer wanted."""
        executor: Any = self._executor
        if executor is None:
            return
        for process in self._processes:
            process.kill()
        # The executor's threads would wait for ever on a message that a killed worker had half read or half written.
        executor._call_queue._reader.close()
        executor._result_queue._writer.close()
        executor.shutdown()
        self._executor, self.size = None, 0


def collecting_afterwards(work: Callable[[], T]) -> T:
    """Layout makes a great many objects that live until it ends, so collecting on the way is wasted time."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return work()
    finally:
        # Collecting takes a tenth as long as the layout, and a small build can end before it is ever due.
        young, collections, _ = gc.get_count()
        if young > gc.get_threshold()[0]:
            gc.collect(2 if collections > _QUICK_COLLECTIONS else 0)
        if was_collecting:
            gc.enable()


def _close_in_turn(pipe: "Connection") -> None:
    """`Pool.close` and the executor's own threads all close it. If two did at once, one would die and the rest hang."""
    turn, close = threading.Lock(), pipe.close

    def close_in_turn() -> None:
        with turn:
            close()

    pipe.close = close_in_turn  # type: ignore[method-assign]


@contextlib.contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A worker inherits this, so Ctrl-C cannot reach it before it has got as far as ignoring it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _get_ready(places: "Semaphore") -> None:
    # Ctrl-C is for the main process to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    places.acquire()
    gc.disable()
    gc.set_threshold(_MOST_UNCOLLECTED)
    with contextlib.suppress(PnpError):
        load_weasyprint()
        from pnp.press.weasy.typeset import warm_up

        for module in _WANTED_SOON:
            import_module(module)
        warm_up()
    gc.freeze()


def _work(work: Callable[..., T], *arguments: object) -> T:
    return collecting_afterwards(lambda: work(*arguments))


def _leave_with_parent() -> None:
    import multiprocessing

    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
