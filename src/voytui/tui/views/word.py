"""One word's detail, with the whole screen to itself."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType

from voytui.tui.views.view import View
from voytui.tui.views.words import STAR_KEY, toggle_star
from voytui.tui.widgets.detail import WordDetail


class WordView(View):
    HELP = (
        "The strips show where the word falls, and where it falls in a shuffled copy. Below them is every "
        "occurrence in context: choose Left or Right with ← →, and sort by that context with [ or ].\n\n"
        "The lists are the words directly before and after it (few different ones make it selective), words "
        "one character away, and words whose counts rise and fall with its own.\n\n"
        "Tab moves between them. Enter opens a line in the text, or goes to a word."
    )
    BINDINGS: ClassVar[list[BindingType]] = [STAR_KEY]

    def compose(self) -> ComposeResult:
        self.detail = WordDetail(self.reading, self.bench.go)
        yield self.detail

    def draw(self) -> None:
        self.detail.places.refresh()

    def show(self, target: int) -> None:
        self.detail.show(target)

    def place(self) -> Any:
        return self.detail.word, [grid.row for grid in self.detail.grids]

    def restore(self, place: Any) -> None:
        self.detail.show(place[0])
        for grid, row in zip(self.detail.grids, place[1], strict=True):
            grid.move_to_row(row)

    def action_star(self) -> None:
        toggle_star(self, self.detail.word)
