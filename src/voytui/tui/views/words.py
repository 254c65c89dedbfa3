"""Every word, sortable and searchable, with the detail of the one under the cursor."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, Vertical
from textual.widgets import Static

from voytui.arrays import Ints
from voytui.document import Column
from voytui.engine.words import COLUMNS
from voytui.errors import VoytuiError
from voytui.report.tables import word_table
from voytui.settings.memory import set_star
from voytui.tui.base import app_of, plain
from voytui.tui.keys import key
from voytui.tui.open_text import Reading
from voytui.tui.views.view import View
from voytui.tui.widgets.detail import WordDetail
from voytui.tui.widgets.grid import Grid, Special
from voytui.tui.widgets.search import SYNTAX, SearchLine, matching
from voytui.tui.widgets.strips import strip

STAR_KEY = key("s,space", "star", "Star", show=True)
SEARCH_HELP = (
    "/ searches as you type. Plain text matches anywhere in a word; * and ? are wildcards for the whole word "
    "(qok*dy); a leading / makes a regular expression (/^ch.+y$). >10, <=3, =1 and 5..20 filter by count, "
    "and :starred keeps starred words. Terms combine.\n\n"
    "← and → choose a column, and [ and ] sort by it. Tab moves into the detail, and Enter opens it in full."
)


def show_words(grid: Grid, reading: Reading, rows: Ints, columns: Sequence[str], title: str = "Word") -> None:
    """Rows are word ids. A strip after the third column shows where each word falls."""
    text, index = reading.text, reading.concordance
    table = word_table(reading.words, ready_only=True)
    shown = [column for name in columns for column in table.columns if column.key == name]
    shown[0] = replace(shown[0], title=title)
    shown.insert(
        3, Column("where", "Where", range(text.types), help="Where it falls. Sorts by first occurrence.")
    )
    grid.marked = lambda word: text.vocabulary[word] in reading.stars
    where = Special(
        lambda word, width: strip(index.histogram(word, width)),
        lambda: np.arange(text.types),
        style="drawn",
        exported=False,
    )
    grid.show(
        replace(table, columns=shown),
        rows,
        {"where": where, "word": Special(order=lambda: np.argsort(index.alphabetical))},
    )


def toggle_star(view: View, word: int | None) -> None:
    if word is not None:
        text, stars = view.reading.text, view.reading.stars
        stars ^= {text.vocabulary[word]}
        if not set_star(text.sha256, text.vocabulary[word], text.vocabulary[word] in stars):
            app_of(view).tell(
                "Your data folder cannot be written, so stars last only until you quit.", error=True
            )
        view.query("Places").refresh()
        for each in view.bench.views.values():
            for grid in each.query(Grid):
                grid.redraw()


class WordsView(View):
    HELP = "Every word, commonest first.\n\n" + SEARCH_HELP
    SHOWN: ClassVar[tuple[str, ...]] = (
        "word",
        "count",
        "omega",
        *(name for name in COLUMNS if name not in ("count", "omega")),
        "path_length_estimated",
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("slash", "search", "Search", show=True),
        key("f", "filter", "Filter by count"),
        key("n", "step(1)", "Next match", id="next"),
        key("N", "step(-1)", "Previous match", id="previous"),
        STAR_KEY,
    ]

    def compose(self) -> ComposeResult:
        self.grid, self.search = Grid(empty="No word matches."), SearchLine(SYNTAX)
        self.detail, self.status = WordDetail(self.reading, self.bench.go), Static(classes="status")
        self._problem = ""
        yield Container(Vertical(self.grid, self.search, self.status, id="list"), self.detail, id="panes")

    def listed(self) -> Ints:
        return self.reading.words.ranked("count")

    def draw(self) -> None:
        word, self._listed = self.grid.row, self.listed()
        show_words(self.grid, self.reading, self._listed, self.SHOWN)
        self.detail.word = None
        self._filter(word)

    def _filter(self, word: int | None = None) -> None:
        try:
            passing, self._problem = matching(self.reading.text, self.search.value, self.reading.stars), ""
            self.grid.choose(self._listed[passing[self._listed]])
        except VoytuiError as error:
            self._problem = str(error)
        self.search.display = bool(self.search.value) or self.search.has_focus
        self.grid.move_to_row(word)

    def on_rows_moved(self) -> None:
        column = self.grid.table.columns[self.grid.column]
        about = f" · {column.title}: {column.help}" if column.help else ""
        status = f"{min(self.grid.cursor + 1, self.grid.count):,} of {self.grid.count:,}{about}"
        self.status.update(
            plain(self._problem, "$text-error") if self._problem else plain(status), layout=False
        )
        if self.detail.word != self.grid.row or self.grid.row is None:
            self.detail.show(self.grid.row)

    def on_rows_selected(self) -> None:
        self.bench.go("word", self.grid.row)

    def on_input_changed(self) -> None:
        self._filter()

    def on_input_submitted(self) -> None:
        self.search.display = bool(self.search.value)
        self.screen.set_focus(self.grid)

    def on_search_line_abandoned(self) -> None:
        self.screen.set_focus(self.grid)
        self._set_query("", self.grid.row)

    def _set_query(self, query: str, word: int | None) -> None:
        with self.search.prevent(SearchLine.Changed):
            self.search.value = query
        self._filter(word)

    def show(self, target: tuple[str, str]) -> None:
        """A query, and the column to sort by."""
        self._set_query(target[0], None)
        self.grid.sort(target[1], descending=True)

    def place(self) -> Any:
        return self.search.value, self.grid.sorted_by, self.grid.row

    def restore(self, place: Any) -> None:
        if place != self.place():
            query, self.grid.sorted_by, word = place
            self._set_query(query, word)

    def step_back(self, has_trail: bool) -> bool:
        if self.detail.has_focus_within:
            self.screen.set_focus(self.grid)
            return True
        filtered = bool(self.search.value)
        if filtered:
            self._set_query("", self.grid.row)
        return filtered and not has_trail

    def action_search(self) -> None:
        self.search.open()

    def action_filter(self) -> None:
        self.search.value = f"{self.search.value} >=".lstrip()
        self.search.cursor_position = len(self.search.value)
        self.search.open()

    def action_step(self, step: int) -> None:
        self.grid.move_to((self.grid.cursor + step) % max(self.grid.count, 1))

    def action_star(self) -> None:
        toggle_star(self, self.grid.row)
