"""Progress reports, cancellation and the one way that work is spread over threads."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from voytui.errors import Cancelled

Item = TypeVar("Item")
Result = TypeVar("Result")


class Progress:
    """Passed to long work. Calls `callback(stage, done, total)`; `cancel()` stops the work."""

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
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return jobs or usable or 1


def in_threads(
    work: Callable[[Item], Result], items: Sequence[Item], jobs: int | None
) -> Iterator[Result]:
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
