"""The panes of the Key view, whose cursors follow one another, and the line that is typed in."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.widgets import Static

from voytui.ciphers.key import Key, KeyEntry
from voytui.display import isolated
from voytui.errors import VoytuiError
from voytui.studies.decipherment import Decipherment
from voytui.tui.bases.key_wording import about_glyph, offer
from voytui.tui.bases.view import View
from voytui.tui.content import plain
from voytui.tui.open_text import Reading
from voytui.tui.widgets.boxes import SideBySide
from voytui.tui.widgets.key_grid import AnswerLine, KeyGrid, Question
from voytui.tui.widgets.keyed_reader import KeyedReader
from voytui.tui.widgets.reader import Reader
from voytui.tui.widgets.rows import Rows
from voytui.verdicts.wording import plural

_LONGEST_PROMPT = 50
_FEWEST_RUNNING_ROWS = 3


class KeyPanes(View):
    """It changes nothing in the key. Without one, it shows the text as it is written."""

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.grid = KeyGrid()
        self.unkeyed = Reader(reading.text)
        self.reader = KeyedReader()
        self.running = Static(id="running")
        self.status = Static(classes="status")
        self.prompt = Static()
        self.line = AnswerLine()
        self.typing = SideBySide(self.prompt, self.line, id="typing")
        for hidden in (self.grid, self.reader, self.running, self.typing):
            hidden.display = False
        self.news = ""
        self._was_in_text = False

    def compose(self) -> ComposeResult:
        yield SideBySide(self.grid, self.unkeyed, self.reader, id="panes")
        yield from (self.running, self.status, self.typing)

    def on_mount(self) -> None:
        text = self.reading.text
        if line := self.reading.trial.line:
            self.unkeyed.go_to_token(min(int(text.line_of.searchsorted(line)), len(text) - 1))

    @property
    def state(self) -> Decipherment:
        assert self.reading.decipherment
        return self.reading.decipherment

    @property
    def in_text(self) -> bool:
        """Whether the user is working in the text, and not in the table."""
        return self.reader.display and (self._was_in_text if self.typing.display else self.reader.has_focus)

    @property
    def entry(self) -> KeyEntry | None:
        """That of the chosen sign. None where the cursor is on clear text or an unreadable sign."""
        entry = self.grid.entry if self.state.key else None
        return None if entry and self.in_text and entry.glyph != self.reader.sign else entry

    def show_key(self, shown: Key | None) -> None:
        places = self.state.alignment if shown else None
        loses_focus = self.grid.display != bool(shown) or (self.unkeyed if places else self.reader).has_focus
        self.grid.display = bool(shown)
        self.reader.display, self.unkeyed.display = bool(places), not places
        self.running.display = bool(shown and places and _is_hard_to_read(shown))
        if shown:
            self.grid.show_key(shown)
        if shown and places:
            self.reader.show(places, shown)
            if (entry := self.entry) and entry.glyph != self.reader.sign:
                self.reader.go_to_sign(entry.glyph)
        if self.display and loses_focus:
            self.take_focus()
        self._show_place()

    def take_focus(self) -> None:
        self.screen.set_focus(
            self.reader if self.in_text else self.grid if self.grid.display else self.unkeyed
        )

    def on_resize(self) -> None:
        self.call_after_refresh(self._show_place)

    def _show_place(self) -> None:
        if not (state := self.reading.decipherment):
            return
        said = offer(state)
        if self.reader.display and self.reader.sought:
            said = f"{plural(len(self.reader.matches), 'place')} found. n and N step through them."
        elif self.in_text and self.reader.places.is_unread[self.reader.place]:
            said = "The key does not read this passage, which is marked with ~."
        elif state.key:
            said = about_glyph(state.key, self.entry, state.alignment.steps if state.alignment else "")
        self.status.update(plain(self.news or said, "" if state.key else "$text-accent"), layout=False)
        if self.running.display:
            room = max(self.running.size.height, _FEWEST_RUNNING_ROWS) * (self.size.width - 2)
            self.running.update(self.reader.running_reading(room), layout=False)

    def on_rows_moved(self, event: Rows.Moved) -> None:
        entry = self.grid.entry
        if event.rows is not self.grid:
            self.reading.trial.line = event.rows.text_line() or 0
        if self.reader.display and entry and entry.glyph != self.reader.sign:
            if event.rows is self.reader:
                self.news = ""
                self.grid.go_to_glyph(self.reader.sign)
            elif self.grid.has_focus:
                self.news = ""
                self.reader.go_to_sign(entry.glyph)
        if event.rows is self.reader:
            self._show_place()

    def text_line(self) -> int | None:
        return (self.reader if self.reader.display else self.unkeyed).text_line()

    def ask(self, question: Question) -> None:
        self._was_in_text = self.in_text
        self.prompt.update(plain(question.prompt, "bold $text-accent", _LONGEST_PROMPT) + " ")
        self.typing.display, self.status.display = True, False
        self.line.ask(question)

    def on_input_changed(self) -> None:
        if self.typing.display:
            self._answer(self.line.question.preview)

    def on_input_submitted(self) -> None:
        if self._answer(self.line.question.submit):
            self.take_focus()
            self.on_input_blurred()

    def _answer(self, take: Callable[[str], object]) -> bool:
        """Return whether what is typed was taken. If not, the reason stands above it."""
        self.status.display = False
        try:
            take(self.line.value)
        except VoytuiError as error:
            self.status.update(plain(str(error), "$text-error"))
            self.status.display = True
        return not self.status.display

    def on_input_blurred(self) -> None:
        if self.typing.display and self.screen.focused is not self.line:
            self.typing.display, self.status.display = False, True
            self.show_key(self.state.key)

    def step_back(self, has_trail: bool) -> bool:
        """Escape ends the typing, and any search of the reading."""
        if not (self.typing.display or self.reader.sought):
            return False
        self._find("")
        self.take_focus()
        self.on_input_blurred()
        return True

    def action_find(self) -> None:
        self.ask(
            Question("Find in the reading:", self._find, self._find, self.reader.sought, "? is any letter")
        )

    def _find(self, sought: str) -> None:
        self.news = ""
        self.reader.find(sought.strip())
        self._show_place()

    def action_step(self, direction: int) -> None:
        self.reader.step(direction)


def _is_hard_to_read(key: Key) -> bool:
    """Return whether letters under their signs fail to make words, as they do if they run from the right."""
    return not (key.has_words and key.has_spaces) or isolated(key.alphabet[0]) != key.alphabet[0]
