"""Every word, the keywords first, with the detail of the one under the cursor."""

from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from voytui.arrays import Ints
from voytui.document import Plot
from voytui.errors import VoytuiError
from voytui.report.analysis_report import KEYWORD_NOTE
from voytui.report.plots import keyword_plot
from voytui.searching.matches import Matches, find_place
from voytui.tui.bases.view import View
from voytui.tui.content import plain
from voytui.tui.keys import NO_KEY, PLOT_KEY, key
from voytui.tui.messages import Go, WordChoice, to_search
from voytui.tui.open_text import Reading
from voytui.tui.widgets.boxes import Box
from voytui.tui.widgets.chart import Chart
from voytui.tui.widgets.detail import Detail
from voytui.tui.widgets.search import SYNTAX_HELP, SearchLine
from voytui.tui.widgets.word_grid import WordGrid
from voytui.verdicts.wording import plural

_COLUMN_HINT = "→ chooses a column, and explains it"
_COLUMNS = (
    *("word", "count", "omega", "intermittency", "selectivity", "q", "p", "information"),
    *("degree", "clustering", "path_length", "repeats", "path_length_estimated"),
)


class KeywordsView(View):
    HELP = (
        f"Every word, the keywords first. {KEYWORD_NOTE} Words that occur under five times have no score. "
        "Selectivity is how often a word reuses the same neighbours.\n\n"
        "← and → choose a column, which the line under the list explains, and [ and ] sort by it. Tab moves "
        "into the detail, and Enter opens it in full.\n\n"
        "/ narrows the list as you type, to the words that contain what you typed; a then shows all their "
        f"occurrences together. {SYNTAX_HELP}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("slash", "search", "Search", show=True),
        key(NO_KEY, "filter", "Filter by count"),
        key("a", "all_matches", "All matches together"),
        PLOT_KEY,
    ]

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.grid = WordGrid(reading, _COLUMNS, empty="No word matches.")
        self.search = SearchLine(reading)
        self.detail = Detail(reading)
        self.chart = Chart()
        self.chart.display = False
        self.status = Static(classes="status")
        self._choice = WordChoice()
        self._listed: Ints = np.arange(0)
        self._found = ""
        self._problem = ""

    def compose(self) -> ComposeResult:
        yield Box(Box(self.grid, self.search, self.status, id="list"), self.detail, self.chart, id="panes")

    def draw(self) -> None:
        word = self.grid.row
        self._listed = self.reading.words.ranked()
        self.grid.show_words(self._listed)
        self.detail.word = None
        self._narrow(word)
        self._show_plot(self.chart.display)

    def repaint(self) -> None:
        super().repaint()
        self.detail.show_places()

    def _narrow(self, word: int | None = None) -> None:
        """To what the query finds, with the cursor on this word if it is among them."""
        query = self.search.value
        self.search.display = bool(query) or self.search.has_focus
        terms = self.search.terms
        if len(terms) == 1:
            terms = [terms[0].anywhere()]

        def show(matches: Matches) -> None:
            passes = matches.passes[0] if matches.length == 1 else matches.word_counts() > 0
            chosen = self._listed[passes[self._listed]]
            if self._choice.ids is not None:
                chosen = chosen[np.isin(chosen, self._choice.ids)]
            self._problem = ""
            self._found = self._describe(matches) if query.strip() else self._choice.title
            self.grid.choose(chosen)
            self.grid.move_to_row(word)

        self.search.look_up(terms, show, self._refuse)

    def _describe(self, matches: Matches) -> str:
        if find_place(self.reading.text, self.search.value) is not None:
            return f"Enter goes to {self.search.value.strip()} in the text"
        times = plural(len(matches), "time")
        if matches.length > 1:
            return f"the phrase occurs {times}; Enter shows where"
        return f"matches occur {times}; a shows them all"

    def _refuse(self, error: VoytuiError) -> None:
        self._problem = str(error)
        self.on_rows_moved()

    def on_rows_moved(self) -> None:
        grid = self.grid
        column = grid.table.columns[grid.column]
        parts = [
            f"{min(grid.cursor + 1, grid.count):,} of {grid.count:,}",
            f"{column.title}: {column.help}" if column.help else self._found or _COLUMN_HINT,
        ]
        if self.search.has_focus or self._choice.title:
            parts[1] = self._found
        status = (
            plain(self._problem, "$text-error") if self._problem else plain(" · ".join(filter(None, parts)))
        )
        self.status.update(status, layout=False)
        if grid.row is None:
            self.detail.say(plain(""))
        elif self.detail.word != grid.row:
            self.detail.show_word(grid.row)

    def on_input_changed(self) -> None:
        self._narrow()

    def on_input_submitted(self) -> None:
        self.search.display = bool(self.search.value)
        self.screen.set_focus(self.grid)
        position = find_place(self.reading.text, self.search.value)
        if position is not None:
            self._set_query("", None)
            self.post_message(Go("text", position))
        elif len(self.search.terms) > 1:
            self.action_all_matches()

    def on_search_line_abandoned(self) -> None:
        self.screen.set_focus(self.grid)
        self._set_query("", self.grid.row)

    def _set_query(self, query: str, word: int | None) -> None:
        self.search.set_quietly(query)
        self._narrow(word)

    def show(self, target: WordChoice | str) -> None:
        """Some words, or "plot"."""
        if isinstance(target, str):
            self._show_plot(True)
            return
        self._choice = target
        self._set_query(target.query, None)
        self.grid.sort(target.sort_by, descending=True)

    def place(self) -> Any:
        return replace(self._choice, query=self.search.value), self.grid.sorted_by, self.grid.row

    def restore(self, place: Any) -> None:
        choice, sorted_by, word = place
        if choice.ids is not self._choice.ids or (choice.query, sorted_by, word) != (
            self.search.value,
            self.grid.sorted_by,
            self.grid.row,
        ):
            self._choice = choice
            self.grid.sorted_by = sorted_by
            self._set_query(choice.query, word)

    def step_back(self, has_trail: bool) -> bool:
        if self.detail.has_focus_within:
            self.screen.set_focus(self.grid)
            return True
        narrowed = bool(self.search.value) or self._choice.ids is not None
        if narrowed:
            self._choice = WordChoice()
            self._set_query("", self.grid.row)
        return narrowed and not has_trail

    def action_search(self) -> None:
        self.search.open()

    def action_filter(self) -> None:
        self.search.set_quietly(f"{self.search.value} >=".lstrip())
        self.search.open()

    def action_all_matches(self) -> None:
        query = self.search.value
        term, *others = self.search.terms
        if term.is_plain and not others:
            query = str(term.anywhere())
        self.post_message(to_search(query))

    def action_plot(self) -> None:
        self._show_plot(not self.chart.display)

    def _show_plot(self, is_wanted: bool) -> None:
        """In place of the detail."""
        self.chart.display = is_wanted
        self.detail.display = not is_wanted
        if plot := self.plot():
            self.chart.show(plot)

    def plot(self) -> Plot | None:
        return keyword_plot(self.reading.analysis) if self.reading.analysis and self.chart.display else None
