"""The names of a view's sheets, or of a sheet's panels, along one line."""

from itertools import accumulate
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from voytui.display import printable
from voytui.report.cells import width_of
from voytui.tui.keys import key
from voytui.tui.widgets.menu import Menu
from voytui.tui.widgets.rows import Piece

_WIDEST_TITLE = 40
_ARROW_CELLS = 2


class SheetList(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("left,h", "move(-1)", "Left", id="left"),
        key("right,l", "move(1)", "Right", id="right"),
        key("down,j", "app.focus_next", "Down", id="down"),
        key("up,k", "app.focus_previous", "Up", id="up"),
    ]
    has_scroll_bar = False
    _first_shown = 0

    def _label(self, row: int) -> str:
        return f"{'›' if row == self.cursor else ' '}{printable(self.items[row].title, _WIDEST_TITLE)} "

    def _along_the_line(self) -> range:
        """The items that fit. They scroll only as far as the cursor needs."""
        ends = [0, *accumulate(width_of(self._label(row)) for row in range(self.count))]
        room = self.room - _ARROW_CELLS
        first = min(self._first_shown, self.cursor)
        while first < self.cursor and ends[self.cursor + 1] - ends[first] > room:
            first += 1
        self._first_shown = first
        fitting = sum(end - ends[first] <= room for end in ends[first + 1 :])
        return range(first, first + max(fitting, 1))

    def pieces(self, row: int) -> list[Piece]:
        if not self.count:
            return []
        shown = self._along_the_line()
        return [
            ("«" if shown.start else " ", "muted"),
            *((self._label(each), "cursor" if each == self.cursor else "") for each in shown),
            ("»" if shown.stop < self.count else "", "muted"),
        ]

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if self.count:
            shown = self._along_the_line()
            ends = accumulate((width_of(self._label(row)) for row in shown), initial=1)
            self.move_to(shown.start - 1 + sum(end <= event.x for end in ends))
