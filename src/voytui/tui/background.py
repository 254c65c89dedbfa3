"""Work that must not make a key wait, nor hold up quitting."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from textual.message_pump import MessagePump

from voytui.errors import Cancelled, VoytuiError
from voytui.progress import Progress

Result = TypeVar("Result")


class Job:
    """Runs on a daemon thread, since Textual waits for its own workers' threads before it exits.

    Callbacks run on the owner's message loop, and never after `cancel` or quitting.
    """

    def __init__(self, owner: MessagePump, on_progress: Callable[[str, int, int], None]) -> None:
        self._owner, self._cancelled = owner, threading.Event()
        self.progress = Progress(partial(self.tell, on_progress), self._cancelled)
        self.running = False

    def start(
        self,
        work: Callable[[Progress], Result],
        on_done: Callable[[Result], object],
        on_error: Callable[[VoytuiError], object],
    ) -> None:
        def run() -> None:
            try:
                outcome = partial(on_done, work(self.progress))
            except Cancelled:
                return
            except VoytuiError as error:
                outcome = partial(on_error, error)
            except Exception as error:
                # A fault in one run must not cost the user the other open texts.
                outcome = partial(on_error, VoytuiError(f"Failed with {type(error).__name__}: {error}"))
            self.tell(self._finish, outcome)

        self.running = True
        threading.Thread(target=run, daemon=True).start()

    def tell(self, callback: Callable[..., object], *arguments: object) -> None:
        def deliver() -> object:
            return (
                callback(*arguments) if self._owner.app.is_running and not self._cancelled.is_set() else None
            )

        with suppress(RuntimeError):  # The app's loop has closed.
            self._owner.call_later(deliver)

    def cancel(self) -> None:
        self.running = False
        self._cancelled.set()

    def _finish(self, outcome: Callable[[], object]) -> object:
        self.running = False
        return outcome()
