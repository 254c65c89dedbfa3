"""A view made of sheets. A sheet is a summary and a few panels, each a table or a figure with its note."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, cast

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from voytui.document import Picture, Plot, Table
from voytui.engine.catalogue import MEASUREMENTS
from voytui.tui.bases.view import WAITING, View
from voytui.tui.content import plain
from voytui.tui.keys import PLOT_KEY
from voytui.tui.messages import CompareWithLanguage, Go, to_search
from voytui.tui.open_text import Reading
from voytui.tui.widgets.chart import Chart, caption_of
from voytui.tui.widgets.grid import Grid
from voytui.tui.widgets.heatmap import CellMap, SquareMap
from voytui.tui.widgets.menu import Item
from voytui.tui.widgets.prose import Prose
from voytui.tui.widgets.rows import Rows
from voytui.tui.widgets.sheet_list import SheetList

Body = Table | Picture
Follow = Callable[[Any], Message | None]
SHEET_HELP = "← and → choose a sheet, ↓ goes to its panels, and Enter into its table."


@dataclass(frozen=True, eq=False)
class Panel:
    title: str
    make: Callable[[], Body]
    follow: Follow | None = None
    """What Enter posts, given the row's subject. By default, a row leads to its word or measurement."""
    slow: bool = False
    """Whether it is made in the background."""


@dataclass(frozen=True, eq=False)
class PlotPanel(Panel):
    """A plot of the table before it. On a tall screen the two stand together."""

    slow: bool = True


@dataclass(frozen=True)
class Sheet:
    title: str
    panels: Sequence[Panel]
    summary: str = ""


class SheetView(View):
    """A subclass lists its `sheets`, and gives the `map` that draws any heat maps among them."""

    BINDINGS: ClassVar[list[BindingType]] = [PLOT_KEY]
    map: CellMap | SquareMap

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.menu = SheetList()
        self.panel_menu = SheetList(id="panels")
        self.summary = Prose(WAITING, classes="summary")
        self.grid = Grid(empty="Nothing to list.")
        self.map = CellMap()
        self.chart = Chart()
        self.note = Prose(classes="note")
        self.bodies: dict[Panel, Body] = {}
        self._sheets: dict[str, Sheet] = {}
        self._filled: dict[Widget, Body] = {}

    def sheets(self) -> list[Sheet]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        for pane in (self.panel_menu, *self._panes):
            pane.display = False
        yield from (self.menu, self.summary, self.panel_menu, *self._panes, self.note)

    @property
    def _panes(self) -> tuple[Widget, ...]:
        return self.grid, self.map, self.chart

    @property
    def sheet(self) -> Sheet | None:
        return self._sheets.get(self.menu.current or "")

    @property
    def panel(self) -> Panel | None:
        panels = self.sheet.panels if self.sheet else ()
        return panels[self.panel_menu.cursor] if self.panel_menu.cursor < len(panels) else None

    def draw(self) -> None:
        place = self.place()
        self._sheets = {sheet.title: sheet for sheet in self.sheets()}
        self.bodies = {}
        self.menu.show(Item(title, title) for title in self._sheets)
        self.restore(place)

    def turn_to(self, sheet: str | None, panel: str | None = None) -> None:
        """Both by their titles. The first stands in for one that is not there."""
        with self.prevent(Rows.Moved):
            self.menu.highlight(sheet)
            panels = self.sheet.panels if self.sheet else ()
            self.panel_menu.show((Item(each.title, each.title) for each in panels), at=panel)
        self.panel_menu.display = len(panels) > 1
        self.refresh_bindings()
        self.show_panels()

    def _partner(self) -> Panel | None:
        """The plot of the chosen table, or the table of the chosen plot."""
        panels = self.sheet.panels if self.sheet else ()
        at = self.panel_menu.cursor
        if isinstance(self.panel, PlotPanel):
            return next((each for each in reversed(panels[:at]) if not isinstance(each, PlotPanel)), None)
        return next((each for each in panels[at + 1 : at + 2] if isinstance(each, PlotPanel)), None)

    @property
    def _shown(self) -> list[Panel]:
        return list(filter(None, [self.panel, self._partner() if self.screen.has_class("-tall") else None]))

    def show_panels(self) -> None:
        if not (sheet := self.sheet):
            self.summary.update(plain(self.reading.status))
            return
        bodies = list(map(self._body, self._shown))
        panes = [self._fill(body) for body in bodies if body is not None]
        if any(isinstance(each, PlotPanel) for each in self._shown):
            panes.append(self.chart)
        for pane in self._panes:
            pane.display = pane in panes
        note = "\n".join(WAITING if body is None else self.note_of(body) for body in bodies).strip()
        for widget, text in ((self.summary, sheet.summary), (self.note, note)):
            widget.update(Content("\n").join(map(plain, text.split("\n"))))
            widget.display = bool(text)

    def note_of(self, body: Body) -> str:
        return body.note if isinstance(body, Table) else caption_of(body)

    def _body(self, panel: Panel) -> Body | None:
        """None while it is being made."""
        if panel not in self.bodies:
            if panel.slow:
                kind = type(panel).__name__
                self.in_background(lambda _: panel.make(), partial(self._was_made, panel), name=kind)
            else:
                self.bodies[panel] = panel.make()
        return self.bodies.get(panel)

    def _was_made(self, panel: Panel, body: Body) -> None:
        self.bodies[panel] = body
        self.show_panels()

    def _fill(self, body: Body) -> Widget:
        """Put the body in the pane for its kind, unless it is there, and give that pane."""
        pane: Any = (
            self.grid if isinstance(body, Table) else self.chart if isinstance(body, Plot) else self.map
        )
        if self._filled.get(pane) is not body:
            self._filled[pane] = body
            if pane is self.grid:
                self.grid.reset()
            pane.show(body)
        return cast(Widget, pane)

    def on_resize(self) -> None:
        self.show_panels()

    def _enter_pane(self) -> None:
        """A plot takes no focus, which then stays on its name."""
        panes = () if isinstance(self.panel, PlotPanel) else (self.grid, self.map)
        self.screen.set_focus(next(each for each in (*panes, self.panel_menu, self.menu) if each.display))

    def show(self, target: tuple[str, ...]) -> None:
        """A sheet's title, and perhaps a panel's."""
        self.turn_to(*target)
        self._enter_pane()

    def place(self) -> Any:
        return self.menu.current, self.panel_menu.current, self.grid.row

    def restore(self, place: Any) -> None:
        sheet, panel, row = place
        self.turn_to(sheet, panel)
        self.grid.move_to_row(row)

    def step_back(self, has_trail: bool) -> bool:
        inside = not self.menu.has_focus and not has_trail
        if inside:
            self.screen.set_focus(self.menu)
        return inside

    def plot(self) -> Picture | None:
        return next((body for body in map(self.bodies.get, self._shown) if isinstance(body, Picture)), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "plot" or self._partner() is not None

    def action_plot(self) -> None:
        """From a table to its plot, and back."""
        if partner := self._partner():
            self.turn_to(self.menu.current, partner.title)
            self._enter_pane()

    def on_rows_moved(self, event: Rows.Moved) -> None:
        if isinstance(event.rows, SheetList):
            self.turn_to(
                self.menu.current, self.panel_menu.current if event.rows is self.panel_menu else None
            )

    def on_rows_selected(self, event: Rows.Selected) -> None:
        if isinstance(event.rows, SheetList):
            self._enter_pane()
        if event.rows is not self.grid or self.grid.row is None:
            return
        follow = next((each.follow for each in self._shown if each.follow), None)
        message = follow(self.grid.table.subjects[self.grid.row]) if follow else self._follow_by_keys()
        if message:
            self.post_message(message)

    def _follow_by_keys(self) -> Message | None:
        """To the word, the measurement or the language that the row has, if it has one."""
        field = self.grid.field
        word = field("word") or field("item")
        if word in self.reading.text.index:
            return to_search(self.reading.text.index[word])
        key = str(field("key")).removeprefix("raw_")
        if key in MEASUREMENTS:
            return Go("verdicts", key)
        return CompareWithLanguage(code) if (code := field("code")) else None
