"""What the workbench asks of every view."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from textual.containers import Vertical

from voytui.document import Plot, Table
from voytui.tui.open_text import Reading
from voytui.tui.widgets.grid import Grid

if TYPE_CHECKING:
    from voytui.tui.workbench import Workbench

WAITING = "Measuring…"


class View(Vertical):
    def __init__(self, reading: Reading, bench: "Workbench") -> None:
        super().__init__()
        self.reading, self.bench = reading, bench
        self._drawn_for: object = None

    def catch_up(self) -> None:
        """Redraw if the analysis or a study has come in since the last time."""
        state = (self.reading.analysis, len(self.reading.studies))
        if state != self._drawn_for:
            self._drawn_for = state
            self.draw()

    def draw(self) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        self.screen.set_focus(next(each for each in self.query("*") if each.focusable and each.display))

    def show(self, target: Any) -> None:
        """Go to what another view led here for."""

    def place(self) -> Any:
        """What `restore` needs to bring the view back to where it is now."""

    def restore(self, place: Any) -> None:
        """For a view that `show` can move."""

    def step_back(self, has_trail: bool) -> bool:
        """Handle Escape within the view, if there is a step to take there."""
        return False

    def table(self) -> Callable[[], Table] | None:
        """The table that an export would write: the one in focus, as it is filtered and sorted."""
        focused = self.screen.focused
        grid = focused if isinstance(focused, Grid) else next(iter(self.query(Grid)), None)
        return grid.exporter() if grid and grid.count else None

    def plot(self) -> Plot | None:
        return None
