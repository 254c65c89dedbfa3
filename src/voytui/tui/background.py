"""Work that must not make a key wait."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from textual.message import Message
from textual.message_pump import MessagePump

from voytui.errors import Cancelled, VoytuiError
from voytui.progress import Progress
from voytui.tui.content import tell

Result = TypeVar("Result")


class Job:
    """Runs on a daemon thread, since Textual waits for its own workers' threads before it exits.

    Callbacks run on the owner's message loop, and never after `cancel` or quitting. A job that
    `must_finish`, such as the writing of a file, cannot be cancelled, and quitting waits for it.
    """

    @dataclass
    class Changed(Message):
        """It has started or ended."""

        job: "Job"

    def __init__(self, owner: MessagePump, *, must_finish: bool = False) -> None:
        self.must_finish = must_finish
        self.running = False
        self.error: VoytuiError | None = None
        self.stage = ""
        self.share_done = 0.0
        self._owner = owner
        self._cancelled = threading.Event()

    def start(
        self,
        work: Callable[[Progress], Result],
        on_done: Callable[[Result], object],
        on_error: Callable[[VoytuiError], object] | None = None,
    ) -> "Job":
        """By default an error is shown as a notice."""

        def run() -> None:
            try:
                result = work(Progress(self._note_progress, self._cancelled))
            except Cancelled:
                return
            except Exception as error:
                # A fault in one run must not cost the user the other open texts.
                unforeseen = VoytuiError(f"Failed with {type(error).__name__}: {error}")
                self.error = error if isinstance(error, VoytuiError) else unforeseen
                self.call(self._finish, partial(on_error or self._complain, self.error))
            else:
                self.call(self._finish, partial(on_done, result))

        self.running = True
        self._announce()
        threading.Thread(target=run, daemon=not self.must_finish).start()
        return self

    def call(self, callback: Callable[..., object], *arguments: object) -> None:
        """From the job's thread, have something done on the owner's loop."""

        def deliver() -> object:
            if self._owner.app.is_running and not self._cancelled.is_set():
                return callback(*arguments)
            return None

        with suppress(RuntimeError):  # The app's loop has closed.
            self._owner.call_later(deliver)

    def cancel(self) -> None:
        if not self.must_finish:
            self.running = False
            self._cancelled.set()

    def _note_progress(self, stage: str, done: int, total: int) -> None:
        self.stage = stage
        self.share_done = done / max(total, 1)

    def _announce(self) -> None:
        # Textual stops a message at its sender, which must therefore not be a screen on the way up.
        self._owner.post_message(self.Changed(self).set_sender(self._owner))

    def _complain(self, error: VoytuiError) -> None:
        tell(self._owner, str(error), error=True)

    def _finish(self, outcome: Callable[[], object]) -> object:
        self.running = False
        self._announce()
        return outcome()
