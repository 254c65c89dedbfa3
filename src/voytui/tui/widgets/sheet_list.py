"""The list of a view's sheets: down the side, or along one line where the screen is narrow."""

from itertools import accumulate
from typing import ClassVar

from textual import events
from textual.binding import BindingType

from voytui.report.cells import fitted, width_of
from voytui.tui.keys import key
from voytui.tui.widgets.menu import Menu
from voytui.tui.widgets.rows import Piece

_WIDEST_TITLE = 40
_ARROW_CELLS = 2


class SheetList(Menu):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("left,h", "move(-1)", "Up", id="left"),
        key("right,l", "move(1)", "Down", id="right"),
    ]
    _first_shown = 0

    def _label(self, row: int) -> str:
        title = self.row_text(row).strip()
        if width_of(title) > _WIDEST_TITLE:
            title = fitted(title, _WIDEST_TITLE)
        if self.items[row].id is None:
            return f" {title}:"
        return f"›{title} " if row == self.cursor else f" {title} "

    def _along_the_line(self) -> range:
        """The items that fit. They scroll only as far as the cursor needs."""
        ends = [0, *accumulate(width_of(self._label(row)) for row in range(self.count))]
        room = self.room - _ARROW_CELLS
        first = min(self._first_shown, self.cursor)
        if first and self.items[first - 1].id is None:
            first -= 1
        while first < self.cursor and ends[self.cursor + 1] - ends[first] > room:
            first += 1
        self._first_shown = first
        fitting = sum(end - ends[first] <= room for end in ends[first + 1 :])
        return range(first, first + max(fitting, 1))

    def pieces(self, row: int) -> list[Piece]:
        if self.size.height > 1 or not self.count:
            return super().pieces(row)
        shown = self._along_the_line()
        pieces = [("«" if shown.start else " ", "muted")]
        for each in shown:
            part = "header" if self.items[each].id is None else "cursor" if each == self.cursor else ""
            pieces.append((self._label(each), part))
        return [*pieces, ("»" if shown.stop < self.count else "", "muted")]

    @property
    def has_scroll_bar(self) -> bool:
        return self.size.height > 1 and super().has_scroll_bar

    def on_click(self, event: events.Click) -> None:
        if self.size.height == 1 and self.count:
            event.prevent_default()
            shown = self._along_the_line()
            ends = accumulate((width_of(self._label(row)) for row in shown), initial=1)
            self.move_to(shown.start - 1 + sum(end <= event.x for end in ends))
