"""Work that must not make a key wait."""

import threading
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import TypeVar

from textual.dom import DOMNode

from voytui.errors import Cancelled, VoytuiError
from voytui.progress import Progress
from voytui.tui.content import tell

Result = TypeVar("Result")
_running: list["Job"] = []


def jobs_in(node: DOMNode) -> list["Job"]:
    """The running jobs of an app, a screen or a widget and of all within it, the oldest first."""
    return [job for job in _running if node in job.owners]


def once(make: Callable[..., Result]) -> Callable[..., Result]:
    """As `functools.cache`, but a second job waits for the first one's result and repeats no work."""
    cached = cache(make)
    lock = threading.Lock()

    def locked(**arguments: Hashable) -> Result:
        with lock:
            return cached(**arguments)

    return locked


class Job:
    """Runs on a daemon thread, since Textual waits for its own workers' threads before it exits.

    Callbacks run on the owner's message loop, and never after `cancel` or quitting. A job that
    `must_finish`, such as the writing of a file, cannot be cancelled, and quitting waits for it.
    """

    def __init__(self, owner: DOMNode, *, must_finish: bool = False) -> None:
        self.must_finish = must_finish
        self.error: VoytuiError | None = None
        self.stage = ""
        self.share_done = 0.0
        self.owners: Sequence[DOMNode] = ()
        self._owner = owner
        self._cancelled = threading.Event()

    @property
    def running(self) -> bool:
        return self in _running

    def start(
        self,
        work: Callable[[Progress], Result],
        on_done: Callable[[Result], object],
        on_error: Callable[[VoytuiError], object] | None = None,
    ) -> "Job":
        """By default an error is shown as a notice."""

        def run() -> None:
            try:
                outcome = partial(on_done, work(Progress(self._note_progress, self._cancelled)))
            except Cancelled:
                return
            except Exception as error:
                # A fault in one run must not cost the user the other open texts.
                unforeseen = VoytuiError(f"Failed with {type(error).__name__}: {error}")
                self.error = error if isinstance(error, VoytuiError) else unforeseen
                outcome = partial(on_error or self._complain, self.error)
            with suppress(RuntimeError):  # The app's loop has closed.
                if not self._owner.call_later(self._finish, outcome):
                    self.cancel()

        self.owners = self._owner.ancestors_with_self
        _running.append(self)
        threading.Thread(target=run, daemon=not self.must_finish).start()
        return self

    def cancel(self) -> None:
        if self.running and not self.must_finish:
            _running.remove(self)
            self._cancelled.set()

    def _note_progress(self, stage: str, done: int, total: int) -> None:
        self.stage = stage
        self.share_done = done / max(total, 1)

    def _complain(self, error: VoytuiError) -> None:
        tell(self._owner, str(error), error=True)

    def _finish(self, outcome: Callable[[], object]) -> object:
        if not self.running:
            return None
        _running.remove(self)
        return outcome() if self._owner.app.is_running else None
