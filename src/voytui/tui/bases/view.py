"""What the workbench asks of every view."""

from collections.abc import Callable
from typing import Any, TypeVar

from voytui.document import Picture, Table
from voytui.errors import VoytuiError
from voytui.progress import Progress
from voytui.tui.background import Job, jobs_in
from voytui.tui.open_text import Reading
from voytui.tui.widgets.boxes import Box
from voytui.tui.widgets.grid import Grid
from voytui.tui.widgets.rows import Rows

Result = TypeVar("Result")
WAITING = "Measuring…"


class View(Box):
    """It is made anew for each reading, at its first visit or soon after the analysis ends.

    It shows what is in `reading`, and asks for anything else by posting one of `tui.messages`.
    """

    def __init__(self, reading: Reading) -> None:
        super().__init__()
        self.reading = reading
        self.is_stale = True
        self._jobs: dict[str, Job] = {}

    def draw(self) -> None:
        """Called before it first shows, and again after the analysis comes in or a `Redraw`."""

    def catch_up(self) -> None:
        if self.is_stale:
            self.is_stale = False
            self.draw()

    def repaint(self) -> None:
        """After a star has changed."""
        for rows in self.query(Rows):
            rows.redraw()

    def in_background(
        self,
        work: Callable[[Progress], Result],
        on_done: Callable[[Result], object],
        on_error: Callable[[VoytuiError], object] | None = None,
        name: str = "",
    ) -> Job:
        """Do work off the UI thread, in place of any earlier work of this name.

        What it reports shows as the progress bar. It must touch no widget: `on_done` does that.
        """
        if name in self._jobs:
            self._jobs[name].cancel()
        self._jobs[name] = Job(self).start(work, on_done, on_error)
        return self._jobs[name]

    def on_unmount(self) -> None:
        for job in jobs_in(self):
            job.cancel()

    def take_focus(self) -> None:
        focusable = (each for each in self.query("*") if each.can_focus and each.display)
        self.screen.set_focus(next(focusable, None))

    def show(self, target: Any) -> None:
        """Go to what another view led here for."""

    def place(self) -> Any:
        """What `restore` needs to bring the view back to where it is now."""

    def restore(self, place: Any) -> None:
        """For a view that `show` can move."""

    def step_back(self, has_trail: bool) -> bool:
        """Handle Escape within the view, if there is a step to take there."""
        return False

    def text_line(self) -> int | None:
        """The row of `text.lines` that a cursor is on, if the view has such a cursor."""
        lines = (rows.text_line() for rows in self.query(Rows))
        return next((line for line in lines if line is not None), None)

    def table(self) -> Callable[[], Table] | None:
        """The table that an export would write: the one in focus, as it is filtered and sorted."""
        shown = [grid for grid in self.query(Grid) if grid.display and grid.count]
        shown.sort(key=lambda grid: not grid.has_focus)
        return shown[0].exporter() if shown else None

    def plot(self) -> Picture | None:
        """The figure that an export would write."""
        return None
