"""One word's detail, or all that a pattern or a phrase matches, with the whole screen to itself."""

from functools import partial
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from voytui.errors import VoytuiError
from voytui.searching.matches import MARKS, Matches, find_place
from voytui.tui.bases.view import View
from voytui.tui.content import plain
from voytui.tui.keys import STAR_KEY, key
from voytui.tui.messages import Go, Star
from voytui.tui.widgets.detail import Detail
from voytui.tui.widgets.search import SYNTAX_HELP, SearchLine

_INVITATION = "Type a word, a phrase, a pattern, or the name of a page."


class SearchView(View):
    HELP = (
        "The strips show where the matches fall, and where they fall in a shuffled copy. Below is each in "
        f"context: choose Left or Right with ← →, and sort by that context with [ or ]. {MARKS}\n\n"
        "A word has the words directly before and after it and those one character away, each with its "
        "count (n), and words whose counts rise and fall with its own (r is 1 for a perfect match). A search "
        "has its rate in each part of the text, and its different forms. Tab moves between the lists, and "
        f"Enter opens a row.\n\n/ finds whole words, or else parts of words. {SYNTAX_HELP}"
    )
    BINDINGS: ClassVar[list[BindingType]] = [key("slash", "search", "Search", show=True), STAR_KEY]
    _sought: int | str = ""

    def compose(self) -> ComposeResult:
        self.search = SearchLine(self.reading)
        self.detail = Detail(self.reading)
        yield self.search
        yield self.detail

    def draw(self) -> None:
        if self.detail.word is not None:
            self.restore(self.place())

    def repaint(self) -> None:
        self.detail.show_places()

    def show(self, target: int | str) -> None:
        """A word's id, or a query. An empty one has the user type it."""
        self._sought = target
        self.search.display = isinstance(target, str)
        self.search.set_quietly(target if isinstance(target, str) else "")
        if isinstance(target, str):
            self.on_input_changed()
        else:
            self.detail.show_word(target)
        self.screen.set_focus(self.detail.concordance if self.detail.has_matches else self.search)

    def on_input_changed(self) -> None:
        self._sought = query = self.search.value.strip()
        self.search.forget()
        if not query:
            self.detail.say(plain(_INVITATION, "$foreground-muted"))
        elif find_place(self.reading.text, query) is not None:
            self.detail.say(plain(f"Enter goes to {query} in the text."))
        else:
            self.search.look_up(self.search.terms, self._was_found, self._refuse)

    def _was_found(self, matches: Matches) -> None:
        term, *others = self.search.terms
        if len(matches) or others or not term.is_plain:
            self.detail.show_matches(matches)
        else:
            inside = partial(self.detail.show_matches, remark="inside longer words")
            self.search.look_up([term.anywhere()], inside, self._refuse)

    def _refuse(self, error: VoytuiError) -> None:
        self.detail.say(plain(str(error), "$text-error"))

    def on_input_submitted(self) -> None:
        position = find_place(self.reading.text, self.search.value)
        if position is not None:
            self.post_message(Go("text", position))
        elif self.detail.has_matches:
            self.screen.set_focus(self.detail.concordance)

    async def on_search_line_abandoned(self) -> None:
        await self.run_action("screen.back")

    def place(self) -> Any:
        return self._sought, [grid.row for grid in self.detail.grids]

    def restore(self, place: Any) -> None:
        sought, rows = place
        if isinstance(sought, int):
            self.search.display = False
            self._sought = sought
            self.detail.show_word(sought)
        elif sought != self._sought:
            self.show(sought)
        for grid, row in zip(self.detail.grids, rows, strict=True):
            grid.move_to_row(row)

    def action_search(self) -> None:
        self.search.open()

    def action_star(self) -> None:
        if self.detail.word is not None:
            self.post_message(Star(self.detail.word))
