"""The text itself, with a word or a search's matches lit."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from voytui.display import printable
from voytui.errors import VoytuiError
from voytui.searching.matches import Matches, exactly, find, find_place
from voytui.searching.query import Term, escaped
from voytui.tui.bases.view import View
from voytui.tui.content import plain
from voytui.tui.keys import key
from voytui.tui.messages import Copy, to_search, to_word
from voytui.tui.open_text import Reading
from voytui.tui.widgets.reader import Reader
from voytui.tui.widgets.search import SYNTAX_HELP, SearchLine

_LONGEST_WORDING = 40


class TextView(View):
    HELP = (
        "The text as it was read, with each line's number or name. / finds a word, or else the words that "
        "contain what you typed, and n and N step through the matches. Enter opens the lit word's detail, "
        "and a shows all the matches together. d sets the reading under each line, where there is a "
        f"key.\n\n{SYNTAX_HELP}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("slash", "search", "Find", show=True),
        key("n", "step(1)", "Next", show=True, id="next"),
        key("N", "step(-1)", "Previous", show=True, id="previous"),
        key("a", "all_matches", "All matches together"),
        key("y", "copy_word", "Copy the word"),
    ]

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.reader = Reader(reading.text)
        self.search = SearchLine(reading)
        self.status = Static("Press / to find a word, a phrase or a page.", classes="status")
        self._terms: list[Term] = []

    def compose(self) -> ComposeResult:
        yield self.reader
        yield self.search
        yield self.status

    def draw(self) -> None:
        key = self.reading.shown_key
        if key and not key.has_words:
            self.reader.show_beneath(key.read_each, "joined backwards" if key.reversal else "joined")
        else:
            self.reader.show_beneath(key.read_each if key else None)

    def show(self, target: tuple[int, int]) -> None:
        position, length = target
        text = self.reading.text
        if not length:
            self.reader.go_to_token(position)
            self.status.update(plain(f"At {self._place_of(position)}"), layout=False)
            return
        self._terms = [Term(escaped(word)) for word in text.spelt(text.ids[position : position + length])]
        matches = exactly(text, position, length)
        self._go_to(matches, int(matches.positions.searchsorted(position)))

    def _place_of(self, position: int) -> str:
        text = self.reading.text
        return text.place(position) if "page" in text.lines else f"line {text.place(position)}"

    def _go_to(self, matches: Matches, number: int) -> None:
        number %= len(matches)
        self.reader.go_to_match(matches, number)
        where = f": {number + 1:,} of {len(matches):,}, at {self._place_of(int(matches.positions[number]))}"
        self.status.update(
            plain(matches.wording(number), "bold", _LONGEST_WORDING) + plain(where), layout=False
        )

    def _go_on_from_the_cursor(self, matches: Matches, step: int = 1) -> None:
        following = int(matches.positions.searchsorted(self.reader.token_at_cursor()))
        self._go_to(matches, following if step > 0 else following - 1)

    def place(self) -> Any:
        return self._terms, self.reader.matches, self.reader.number, self.reader.cursor

    def restore(self, place: Any) -> None:
        self._terms, matches, number, cursor = place
        if matches:
            self._go_to(matches, number)
        self.reader.move_to(cursor, centre=True)

    def action_step(self, step: int) -> None:
        if not (matches := self.reader.matches):
            return
        if self.reader.at_match:
            self._go_to(matches, self.reader.number + step)
        else:
            self._go_on_from_the_cursor(matches, step)

    def action_search(self) -> None:
        self.search.value = ""
        self.search.open()

    def on_search_line_abandoned(self) -> None:
        self.screen.set_focus(self.reader)
        self.search.display = False

    def on_input_submitted(self) -> None:
        self.on_search_line_abandoned()
        query = self.search.value.strip()
        text = self.reading.text
        terms = self.search.terms
        position = find_place(text, query)

        def show(matches: Matches) -> None:
            if len(matches):
                self._terms = terms
                self._go_on_from_the_cursor(matches)
            else:
                self._refuse(VoytuiError(f"Nothing matches {query}"))

        if position is not None:
            self.show((position, 0))
        elif query:
            if len(terms) == 1 and terms[0].is_plain and not len(find(text, terms)):
                terms = [terms[0].anywhere()]
            self.search.look_up(terms, show, self._refuse)

    def _refuse(self, error: VoytuiError) -> None:
        self.status.update(plain(str(error), "$text-error"), layout=False)

    def on_rows_selected(self) -> None:
        if not (matches := self.reader.matches):
            return
        if matches.length > 1:
            self.action_all_matches()
        else:
            self.post_message(to_word(int(self.reading.text.ids[matches.positions[self.reader.number]])))

    def action_all_matches(self) -> None:
        self.post_message(to_search(" ".join(map(str, self._terms))))

    def action_copy_word(self) -> None:
        if self.reader.matches:
            self.post_message(Copy(printable(self.reader.matches.wording(self.reader.number))))
