"""A view made of pages: a list of them at the side, and a summary, table and note for each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import Static

from voytui.document import Table
from voytui.engine.catalogue import MEASUREMENTS
from voytui.tui.base import plain
from voytui.tui.views.view import WAITING, View
from voytui.tui.widgets.grid import Grid, Special
from voytui.tui.widgets.menu import Menu

# Where to look for a feature that is not itself one of the measurements.
_NEAREST_MEASUREMENT = {"nu": "C", "ha": "M", "tw": "M", "to": "gamma_N", "pa": "k", "tr": "s"}


@dataclass(frozen=True)
class Page:
    id: str
    title: str
    table: Callable[[], Table] | None = None
    """None for a heading."""
    summary: str = ""


class PagedView(View):
    def compose(self) -> ComposeResult:
        self.menu, self.grid = Menu(classes="side"), Grid()
        self.summary, self.note = Static(WAITING, classes="summary"), Static(classes="note")
        self._pages: dict[str, Page] = {}
        self.page: Page | None = None
        yield Horizontal(self.menu, Vertical(self.summary, self.grid, self.note))

    def pages(self) -> list[Page]:
        raise NotImplementedError

    def draw(self) -> None:
        self._pages = {page.id: page for page in self.pages()}
        self.menu.clear_options()
        for page in self._pages.values():
            self.menu.add(plain(page.title), page.id) if page.table else self.menu.add_heading(page.title)
        if self._pages:
            self.turn_to(
                self.page.id if self.page else next(page.id for page in self._pages.values() if page.table)
            )

    def turn_to(self, id: str) -> None:
        page = self._pages.get(id)
        if page and page.table and page is not self.page:
            self.page, table = page, page.table()
            self.menu.highlighted = self.menu.get_option_index(id)
            self.grid.sorted_by, self.grid.column = None, 0
            self.grid.show(table, special={"gauge": Special(style="drawn", exported=False)})
            self.grid.move_to(0)
            for widget, text in ((self.summary, page.summary), (self.note, table.note)):
                widget.update(plain(text))
                widget.display = bool(text)

    def show(self, target: Any) -> None:
        self.turn_to(target)
        self.screen.set_focus(self.grid)

    def place(self) -> Any:
        return self.page and self.page.id, self.grid.row

    def restore(self, place: Any) -> None:
        self.turn_to(place[0])
        self.grid.move_to_row(place[1])

    def step_back(self, has_trail: bool) -> bool:
        inside = self.grid.has_focus and not has_trail
        if inside:
            self.screen.set_focus(self.menu)
        return inside

    def on_option_list_option_highlighted(self) -> None:
        if option := self.menu.highlighted_option:
            self.turn_to(str(option.id))

    def on_option_list_option_selected(self) -> None:
        self.screen.set_focus(self.grid)

    def on_rows_selected(self) -> None:
        """A row leads to the word, glyph, measurement or language that it names."""
        value, text = self.grid.value, self.reading.text
        if value("kind") == "glyph":
            glyph = "".join(f"\\U{ord(sign):08x}" if not sign.isalnum() else sign for sign in value("item"))
            pattern = {"start": f"/^{glyph}", "end": f"/{glyph}$"}.get(value("place").split()[0], f"/{glyph}")
            self.bench.go("words", (pattern, "count"))
        elif (word := value("word") or value("item")) in text.index:
            self.bench.go("word", text.index[word])
        elif name := value("key"):
            name = name.removeprefix("raw_")
            measurement = name if name in MEASUREMENTS else _NEAREST_MEASUREMENT.get(name[:2])
            self.bench.go("measures", measurement) if measurement else self.bench.go("words", ("", "count"))
        elif value("code"):
            from voytui.tui.commands import run_comparison

            run_comparison(self.bench, self.reading, languages=[value("code")])
