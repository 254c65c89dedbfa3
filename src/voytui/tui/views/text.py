"""The text itself, with a word or a search's matches lit."""

from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from voytui.searching.matches import Matches
from voytui.searching.query import escaped
from voytui.tui.bases.view import View
from voytui.tui.content import copy, plain
from voytui.tui.keys import key
from voytui.tui.messages import to_search
from voytui.tui.widgets.reader import Reader

_LONGEST_WORDING = 40


class TextView(View):
    HELP = (
        "The text as it was read, with each line's number or name. / finds a word, a phrase, a pattern or a "
        "page; Enter on a match shows it here, and n and N step through the others. Enter opens the lit "
        "word's detail. d sets a key's reading under each line, and i opens the page's image."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("n", "step(1)", "Next", show=True, id="next"),
        key("N", "step(-1)", "Previous", id="previous"),
        key("y", "copy_word", "Copy the word"),
    ]

    def compose(self) -> ComposeResult:
        self.reader = Reader(self.reading.text)
        self.status = Static("Press / to find a word, a phrase or a page.", classes="status")
        yield self.reader
        yield self.status

    def draw(self) -> None:
        key = self.reading.shown_key
        if key and not key.has_words:
            self.reader.show_beneath(key.read_each, "joined backwards" if key.reversal else "joined")
        else:
            self.reader.show_beneath(key.read_each if key else None)

    def show(self, target: int | tuple[Matches, int]) -> None:
        """A token's position; or matches to light, and the number of the one to go to."""
        if isinstance(target, tuple):
            self._go_to(*target)
        else:
            self.reader.go_to_token(target)
            self.status.update(plain(f"At {self._place_of(target)}"), layout=False)

    def _place_of(self, position: int) -> str:
        text = self.reading.text
        return text.place(position) if "page" in text.lines else f"line {text.place(position)}"

    def _go_to(self, matches: Matches, number: int) -> None:
        number %= len(matches)
        self.reader.go_to_match(matches, number)
        where = f": {number + 1:,} of {len(matches):,}, at {self._place_of(int(matches.positions[number]))}"
        wording = plain(matches.wording(number), "bold", _LONGEST_WORDING)
        self.status.update(wording + plain(where), layout=False)

    def place(self) -> Any:
        return self.reader.matches, self.reader.number, self.reader.cursor

    def restore(self, place: Any) -> None:
        matches, number, cursor = place
        if matches:
            self._go_to(matches, number)
        self.reader.move_to(cursor, centre=True)

    def action_step(self, step: int) -> None:
        """From the last match, or from the cursor if it has moved since."""
        if not (matches := self.reader.matches):
            return
        if self.reader.at_match:
            self._go_to(matches, self.reader.number + step)
        else:
            following = int(matches.positions.searchsorted(self.reader.token_at_cursor()))
            self._go_to(matches, following if step > 0 else following - 1)

    def on_rows_selected(self) -> None:
        if matches := self.reader.matches:
            start = matches.positions[self.reader.number]
            words = self.reading.text.ids[start : start + matches.length]
            phrase = " ".join(map(escaped, self.reading.text.spelt(words)))
            self.post_message(to_search(phrase if len(words) > 1 else int(words[0])))

    def action_copy_word(self) -> None:
        if self.reader.matches:
            copy(self, self.reader.matches.wording(self.reader.number))
