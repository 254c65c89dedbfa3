"""One word's detail, with the whole screen to itself."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from voytui.searching.matches import MARKS
from voytui.tui.bases.view import View
from voytui.tui.keys import STAR_KEY
from voytui.tui.messages import Star
from voytui.tui.widgets.detail import WordDetail


class WordView(View):
    HELP = (
        "The strips show where the word falls, and where it falls in a shuffled copy. q is the chance that "
        "bursts like its own are a false alarm.\n\n"
        "Below them is every occurrence in context: choose Left or Right with ← →, and sort by that context "
        f"with [ or ]. {MARKS}\n\n"
        "The lists are the words directly before and after it and words one character away, each with its "
        "count (n), and words whose counts rise and fall with its own (r is 1 for a perfect match).\n\n"
        "Tab moves between them. Enter opens a line in the text, or goes to a word."
    )
    BINDINGS: ClassVar[list[BindingType]] = [STAR_KEY]

    def compose(self) -> ComposeResult:
        self.detail = WordDetail(self.reading)
        yield self.detail

    def draw(self) -> None:
        if self.detail.word is not None:
            self.restore(self.place())

    def repaint(self) -> None:
        self.detail.show_places()

    def show(self, target: int) -> None:
        self.detail.show(target)

    def place(self) -> Any:
        return self.detail.word, [grid.row for grid in self.detail.grids]

    def restore(self, place: Any) -> None:
        word, rows = place
        self.detail.show(word)
        for grid, row in zip(self.detail.grids, rows, strict=True):
            grid.move_to_row(row)

    def action_star(self) -> None:
        if self.detail.word is not None:
            self.post_message(Star(self.detail.word))
