"""The text itself, with a word lit."""

from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from voytui.errors import VoytuiError
from voytui.tui.base import plain
from voytui.tui.keys import key
from voytui.tui.views.view import View
from voytui.tui.widgets.reader import Reader
from voytui.tui.widgets.search import SearchLine, matching


class TextView(View):
    HELP = (
        "The text as it was read, with each line's number or locus. / finds a word, or else the commonest "
        "word that matches, and n and N step through its occurrences. Enter opens the lit word's detail."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("slash", "search", "Find", show=True),
        key("n", "step(1)", "Next", show=True, id="next"),
        key("N", "step(-1)", "Previous", show=True, id="previous"),
        key("y", "copy_word", "Copy the word"),
    ]

    def compose(self) -> ComposeResult:
        self.reader, self.search = Reader(self.reading.text), SearchLine("a word to find")
        self.status = Static("Press / to find a word.", classes="status")
        yield from (self.reader, self.search, self.status)

    def draw(self) -> None:
        """The text does not change with the analysis."""

    @property
    def word(self) -> int | None:
        return None if self.reader.position is None else int(self.reading.text.ids[self.reader.position])

    def show(self, target: int) -> None:
        text = self.reading.text
        self.reader.open_at(target)
        positions = self.reading.concordance.positions(text.ids[target])
        place = text.place(target) if "page" in text.lines else f"line {text.place(target)}"
        where = f"{positions.searchsorted(target) + 1:,} of {len(positions):,}, at {place}"
        self.status.update(
            plain(text.vocabulary[text.ids[target]], "bold", 40) + plain(f": {where}"), layout=False
        )

    def place(self) -> int | None:
        return self.reader.position

    def restore(self, place: int | None) -> None:
        if place is not None:
            self.show(place)

    def _go_to(self, word: int, start: int, step: int) -> None:
        """The word's first occurrence from `start` on, or its last before it."""
        positions = self.reading.concordance.positions(word)
        self.show(int(positions[(positions.searchsorted(start) - (step < 0)) % len(positions)]))

    def action_step(self, step: int) -> None:
        if self.word is not None and self.reader.position is not None:
            here = (
                self.reader.position + (step > 0) if self.reader.at_current else self.reader.token_at_cursor()
            )
            self._go_to(self.word, here, step)

    def action_search(self) -> None:
        self.search.value = ""
        self.search.open()

    def on_search_line_abandoned(self) -> None:
        self.screen.set_focus(self.reader)
        self.search.display = False

    def on_input_submitted(self) -> None:
        self.on_search_line_abandoned()
        text, query = self.reading.text, self.search.value.strip()
        try:
            passing = matching(text, query, self.reading.stars)
            if not passing.any() and query not in text.index:
                raise VoytuiError(f"No word matches {query}")
        except VoytuiError as error:
            self.status.update(plain(str(error), "$text-error"), layout=False)
            return
        word = text.index.get(query, text.index.get(query.lower(), int(np.argmax(text.counts * passing))))
        self._go_to(word, self.reader.token_at_cursor(), 1)

    def on_rows_selected(self) -> None:
        if self.word is not None:
            self.bench.go("word", self.word)

    def action_copy_word(self) -> None:
        if self.word is not None:
            self.reader.copy(plain(self.reading.text.vocabulary[self.word]).plain.rstrip("\u200e"))
