"""A view made of sheets: a list of them, and for each a summary, a table or figure and a note."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget

from voytui.document import Picture, Plot, Table
from voytui.progress import Progress
from voytui.tui.bases.following import follow_row
from voytui.tui.bases.view import WAITING, View
from voytui.tui.content import plain
from voytui.tui.open_text import Reading
from voytui.tui.widgets.boxes import Box
from voytui.tui.widgets.chart import Chart, caption_of
from voytui.tui.widgets.grid import Grid
from voytui.tui.widgets.heatmap import CellMap, SquareMap
from voytui.tui.widgets.menu import Item
from voytui.tui.widgets.prose import Prose
from voytui.tui.widgets.rows import Rows
from voytui.tui.widgets.sheet_list import SheetList

Body = Table | Picture


@dataclass(frozen=True)
class Sheet:
    id: str
    title: str
    body: Callable[[], Body] | None = None
    """None for a heading."""
    summary: str = ""
    follow: Callable[[Any], Message | None] | None = None
    """What Enter posts, given the row's subject. By default, a row leads to its word or measurement."""
    slow: bool = False
    """Made in the background, ahead of need."""


class SheetView(View):
    """A subclass lists its `sheets`. One with heat maps among them sets `map` before it is composed."""

    map: CellMap | SquareMap | None = None

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.menu = SheetList()
        self.grid = Grid(empty="Nothing to list.")
        self.chart = Chart()
        self.summary = Prose(WAITING, classes="summary")
        self.note = Prose(classes="note")
        self.sheet: Sheet | None = None
        self._sheets: dict[str, Sheet] = {}
        self._bodies: dict[str, Body] = {}
        self._panes: list[Widget] = []

    def sheets(self) -> list[Sheet]:
        raise NotImplementedError

    def _fill(self, body: Body) -> Widget:
        """Put the body in the pane for its kind, and give that pane."""
        if isinstance(body, Table):
            self.grid.sorted_by = None
            self.grid.column = 0
            self.grid.show(body)
            self.grid.move_to(0)
            return self.grid
        if isinstance(body, Plot):
            self.chart.show(body)
            return self.chart
        assert self.map is not None
        self.map.show(body)
        return self.map

    def compose(self) -> ComposeResult:
        self._panes = [pane for pane in (self.grid, self.chart, self.map) if pane is not None]
        for pane in self._panes:
            pane.display = False
        yield Box(self.menu, Box(self.summary, *self._panes, self.note), id="panes")

    def draw(self) -> None:
        row = self.grid.row
        self.sheet = None
        self._sheets = {sheet.id: sheet for sheet in self.sheets()}
        self._bodies = {}
        items = (Item(sheet.title, sheet.id if sheet.body else None) for sheet in self._sheets.values())
        self.menu.show(items, at=self.menu.current)
        self.restore((self.menu.current, row))
        if slow := [sheet for sheet in self._sheets.values() if sheet.slow]:
            self._make_ahead(slow)

    def _make_ahead(self, waiting: list[Sheet]) -> None:
        sheet = self.sheet if self.sheet in waiting else waiting[0]

        def work(_: Progress) -> Body | None:
            return sheet.body() if sheet and sheet.body else None

        self.in_background(work, partial(self._was_made, waiting, sheet), name="sheets")

    def _was_made(self, waiting: list[Sheet], sheet: Sheet, body: Body) -> None:
        self._bodies[sheet.id] = body
        if sheet is self.sheet:
            self._show_sheet(sheet)
        if others := [each for each in waiting if each is not sheet]:
            self._make_ahead(others)

    def turn_to(self, id: str | None) -> None:
        sheet = self._sheets.get(id or "")
        if sheet and sheet.body and sheet is not self.sheet:
            self.sheet = sheet
            if self.menu.current != id:
                self.menu.highlight(id)
            if not sheet.slow and sheet.id not in self._bodies:
                self._bodies[sheet.id] = sheet.body()
            self._show_sheet(sheet)

    def _show_sheet(self, sheet: Sheet) -> None:
        body = self._bodies.get(sheet.id)
        shown = None if body is None else self._fill(body)
        for pane in self._panes:
            pane.display = pane is shown
        note = WAITING if body is None else body.note if isinstance(body, Table) else caption_of(body)
        for widget, text in ((self.summary, sheet.summary), (self.note, note)):
            widget.update(plain(text))
            widget.display = bool(text)
        self.explanation = "\n\n".join(filter(None, (sheet.summary, note)))

    def _enter_pane(self) -> None:
        self.screen.set_focus(
            next((pane for pane in self._panes if pane.display and pane.can_focus), self.menu)
        )

    def show(self, target: Any) -> None:
        """A sheet's id."""
        self.turn_to(target)
        self._enter_pane()

    def place(self) -> Any:
        return self.sheet and self.sheet.id, self.grid.row

    def restore(self, place: Any) -> None:
        id, row = place
        self.turn_to(id)
        self.grid.move_to_row(row)

    def step_back(self, has_trail: bool) -> bool:
        inside = not self.menu.has_focus and not has_trail
        if inside:
            self.screen.set_focus(self.menu)
        return inside

    def plot(self) -> Picture | None:
        body = self._bodies.get(self.sheet.id) if self.sheet else None
        return None if isinstance(body, Table) else body

    def on_menu_highlighted(self) -> None:
        self.turn_to(self.menu.current)

    def on_menu_chosen(self) -> None:
        self._enter_pane()

    def on_rows_selected(self, event: Rows.Selected) -> None:
        if event.rows is not self.grid or self.grid.row is None or not self.sheet:
            return
        if self.sheet.follow:
            message = self.sheet.follow(self.grid.table.subjects[self.grid.row])
        else:
            message = follow_row(self.reading.text, self.grid.field)
        if message:
            self.post_message(message)
