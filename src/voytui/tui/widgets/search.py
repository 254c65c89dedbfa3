"""The search line. It works out what its query finds, in the background where that can be slow."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from textual.binding import BindingType
from textual.message import Message
from textual.widgets import Input

from voytui.errors import VoytuiError
from voytui.progress import Progress
from voytui.searching.matches import Matches, find
from voytui.searching.query import Term, parse_query
from voytui.tui.background import Job
from voytui.tui.keys import key
from voytui.tui.open_text import Reading

SYNTAX = "word, two words, *edy, /pattern, >10, :starred, f26r"
SYNTAX_HELP = (
    "Words in a row are a phrase (chol daiin). * stands for any glyphs and ? for one (qok*dy), and \\ makes "
    "either stand for itself. A leading / makes a regular expression (/^ch.+y$). >10, <=3, =1 and 5..20 "
    "keep words with such a count, and :starred keeps starred words. The name of a page or a line (f26r, "
    "f26r.3) goes there."
)


class SearchLine(Input):
    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "abandon", "Leave", show=True, id="back")]

    @dataclass
    class Abandoned(Message):
        pass

    def __init__(self, reading: Reading) -> None:
        super().__init__(placeholder=SYNTAX, compact=True, select_on_focus=False)
        self.display = False
        self.cursor_blink = False
        self._reading = reading
        self._job = Job(self)
        self._next_search: Callable[[], None] | None = None

    @property
    def terms(self) -> list[Term]:
        return parse_query(self.value, self._reading.text)

    def open(self) -> None:
        self.display = True
        self.screen.set_focus(self)

    def set_quietly(self, query: str) -> None:
        with self.prevent(Input.Changed):
            self.value = query
        self.cursor_position = len(query)

    def look_up(
        self, terms: list[Term], on_found: Callable[[Matches], None], on_error: Callable[[VoytuiError], None]
    ) -> None:
        """Only the latest search is answered. One pattern runs at a time, however fast the typing."""
        text = self._reading.text
        stars = set(self._reading.stars)

        def start() -> None:
            self._job = Job(self).start(work, finish(on_found), finish(on_error))

        def work(progress: Progress) -> Matches:
            progress.report("Searching")
            return find(text, terms, stars)

        def finish(answer: Callable[[Any], None]) -> Callable[[object], None]:
            def deliver(outcome: object) -> None:
                if self._next_search is start:
                    answer(outcome)
                elif self._next_search:
                    self._next_search()

            return deliver

        if any(term.is_pattern for term in terms):
            self._next_search = start
            if not self._job.running:
                start()
        else:
            self.forget()
            on_found(find(text, terms, stars))

    def forget(self) -> None:
        """Leave unanswered any search that is under way."""
        self._next_search = None

    def action_abandon(self) -> None:
        self.forget()
        self.post_message(self.Abandoned())
