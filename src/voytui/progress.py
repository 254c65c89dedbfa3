"""Progress reports, cancellation and how work is spread over threads or an executor."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from voytui.errors import Cancelled, VoytuiError

Item = TypeVar("Item")
Result = TypeVar("Result")

_IN_FLIGHT = 512
_MOST_WINDOWS_WORKERS = 61


class Progress:
    """Follows long work, and can stop it.

    Parameters
    ----------
    callback : callable, optional
        Is called as `callback(stage, done, total)`, perhaps from another thread.
    cancel : threading.Event, optional
        Setting it is the same as calling `cancel`.

    Examples
    --------
    >>> import voytui
    >>> progress = voytui.Progress(lambda stage, done, total: print(stage))
    >>> measured = voytui.measure(voytui.Text.from_words(["a", "b"]), shuffles=1, progress=progress)
    Measuring the text
    Shuffle 1 of 1
    Shuffle 1 of 1
    """

    def __init__(
        self,
        callback: Callable[[str, int, int], None] | None = None,
        cancel: threading.Event | None = None,
    ) -> None:
        self._callback = callback
        self._cancel = cancel or threading.Event()

    def cancel(self) -> None:
        """Make the work raise `Cancelled` at its next step. Safe from any thread."""
        self._cancel.set()

    def check(self) -> None:
        if self._cancel.is_set():
            raise Cancelled

    def report(self, stage: str, done: int = 0, total: int = 1) -> None:
        self.check()
        if self._callback:
            self._callback(stage, done, total)

    def quiet(self) -> "Progress":
        """For an inner step: cancelled with this one, but reports nothing."""
        return Progress(cancel=self._cancel)


def core_count(jobs: int | None) -> int:
    """Return `jobs`, or by default the number of cores that this process may use."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return jobs or usable or 1


def in_threads(work: Callable[[Item], Result], items: Sequence[Item], jobs: int | None) -> Iterator[Result]:
    """`map(work, items)` on threads, which serve because numpy releases the GIL."""
    workers = min(core_count(jobs), len(items))
    if workers <= 1:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(workers)
    try:
        yield from pool.map(work, items)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


@contextmanager
def alongside(work: Callable[[], Result], jobs: int | None) -> Iterator[Future[Result]]:
    """Does the work on another core while the block runs, or first if there is none."""
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        if core_count(jobs) == 1:
            wait([future])
        yield future


def on_executor(
    work: Callable[[Item], Result], items: Sequence[Item], executor: Executor | None, jobs: int | None
) -> Iterator[tuple[int, Result]]:
    """Each item's number and result, as they finish. With no executor, on threads."""
    if executor is None and min(core_count(jobs), len(items)) <= 1:
        yield from enumerate(map(work, items))
        return
    pool = executor or ThreadPoolExecutor(core_count(jobs))
    waiting = enumerate(items)
    running: dict[Future[Result], int] = {}
    try:
        while True:
            # A bounded number in flight keeps memory steady however many items there are.
            for number, item in islice(waiting, _IN_FLIGHT - len(running)):
                running[pool.submit(work, item)] = number
            if not running:
                return
            done = wait(running, return_when=FIRST_COMPLETED).done
            # Finished work is handed over before a failure ends the run.
            for future in sorted(done, key=lambda each: each.exception() is not None):
                yield running.pop(future), future.result()
    except BrokenExecutor:
        raise VoytuiError(
            "A worker process was killed, perhaps for want of memory. Run the command again, with --jobs 1 "
            "if it happens twice."
        ) from None
    finally:
        for future in running:
            future.cancel()
        if executor is None:
            pool.shutdown(cancel_futures=True)


def process_pool(jobs: int | None) -> Executor:
    """Faster than threads for many small texts, but a script that uses it needs a `__main__` guard."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    workers = core_count(jobs)
    if sys.platform == "win32":
        workers = min(workers, _MOST_WINDOWS_WORKERS)
    return ProcessPoolExecutor(workers, get_context("spawn"), _start_worker)


def _start_worker() -> None:
    """A worker leaves Ctrl+C to its parent, and does not outlive it."""
    from multiprocessing import parent_process

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()
    one_blas_thread()


def one_blas_thread() -> None:
    """Our matrices are small, so BLAS threads only spin. Takes effect if numpy is not yet loaded."""
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(name, "1")
