"""The key beside the text that it reads. Its letters can be changed, pinned and sought again."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from voytui.ciphers.key import Key
from voytui.errors import VoytuiError
from voytui.progress import Progress
from voytui.reference.key_tables import KEYS
from voytui.reference.store import load_reference
from voytui.studies.decipherment import Decipherment
from voytui.text.rules import format_rules, parse_rules
from voytui.tui.background import Job
from voytui.tui.bases.key_wording import KEY_HELP, about_glyph, offers, standing
from voytui.tui.bases.view import WAITING, View
from voytui.tui.content import plain, tell
from voytui.tui.keys import key
from voytui.tui.messages import ChooseLanguage, Redraw, SaveKey
from voytui.tui.open_text import UNWRITABLE, Reading
from voytui.tui.widgets.boxes import Box, SideBySide
from voytui.tui.widgets.hypothesis import HYPOTHESIS_HELP, HypothesisPanel
from voytui.tui.widgets.key_grid import KeyGrid, LetterLine
from voytui.tui.widgets.keyed_reader import KeyedReader
from voytui.tui.widgets.prose import Prose
from voytui.tui.widgets.rows import Rows
from voytui.verdicts.language import LanguageVerdict
from voytui.verdicts.wording import plural

_RUNNING_TOKENS = 400
_LONGEST_GLYPH = 20


class KeyView(View):
    HELP = f"{KEY_HELP}\n\n{HYPOTHESIS_HELP}"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("p,space", "pin", "Pin", show=True),
        key("u", "undo", "Undo", show=True),
        key("a", "search_again", "Again", show=True),
        key("w", "search_widest", "Widest", show=True),
        key("L", "language", "Language", show=True),
        key("s", "save_key", "Save", show=True),
        key("n", "step(1)", "The glyph's next place", id="next"),
        key("N", "step(-1)", "Its previous place", id="previous"),
    ]

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.standing = Static(WAITING, id="standing")
        self.summary = Prose(classes="summary")
        self.hypothesis = HypothesisPanel(reading)
        self.grid = KeyGrid()
        self.reader = KeyedReader(reading.text)
        self.running = Static(id="running")
        self.status = Static(classes="status")
        self.prompt = Static()
        self.line = LetterLine()
        self.typing = SideBySide(self.prompt, self.line, id="typing")
        self.grid.display = False
        self.running.display = False
        self.typing.display = False
        self._search = Job(self)
        self._news = ""

    def compose(self) -> ComposeResult:
        yield self.standing
        yield self.summary
        yield self.hypothesis
        yield SideBySide(self.grid, Box(self.reader, self.running), id="panes")
        yield self.status
        yield self.typing

    def on_mount(self) -> None:
        text = self.reading.text
        if line := self.reading.trial.line:
            self.reader.go_to_token(min(int(text.line_of.searchsorted(line)), len(text) - 1))

    def draw(self) -> None:
        self.hypothesis.draw()
        if not (state := self.reading.decipherment):
            return
        shown = state.key
        self.standing.update(standing(state))
        offered = "" if shown else offers(state, self._has_key_tables)
        has_room = not (shown or self.reading.text.original)
        self.summary.update(plain(state.search.summary if has_room else state.search.brief) + offered)
        self.set_class(shown is not None, "-keyed")
        if self.grid.display != (shown is not None):
            self.grid.display = shown is not None
            if self.display:
                self.screen.set_focus(self.grid if shown else self.reader)
        self._show(shown)

    @property
    def _has_key_tables(self) -> bool:
        """The shipped reference has them, and a user's own was loaded with the text."""
        path = self.reading.run_options.reference
        try:
            return not path or KEYS in load_reference(path).parts
        except VoytuiError:
            # Its file has gone since, which the next search will report.
            return True

    def take_focus(self) -> None:
        self.screen.set_focus(self.grid if self.grid.display else self.reader)

    def _show(self, shown: Key | None) -> None:
        if shown:
            self.grid.show_key(shown)
        self._show_text(shown)

    def _show_text(self, shown: Key | None) -> None:
        entry = self.grid.entry if shown else None
        self.reader.show_key(shown, entry.glyph if entry else None)
        self.status.update(plain(self._news or (about_glyph(shown, entry) if shown and entry else "")))
        self._show_running_text()

    def _show_running_text(self) -> None:
        """Letters that stand under signs, or under a line written backwards, are hard to read as words."""
        shown = self.reader.key
        self.running.display = bool(shown and (not shown.has_words or shown.reversal in ("lines", "text")))
        if shown and self.running.display:
            start = next(iter(self.reader.tokens_shown()), 0)
            self.running.update(plain(shown.reading(self.reading.text.window(start, _RUNNING_TOKENS))))

    def on_rows_moved(self, event: Rows.Moved) -> None:
        entry = self.grid.entry
        if event.rows is self.reader:
            self.reading.trial.line = self.reader.text_line()
            self._show_running_text()
        elif self.reader.key and entry and entry.glyph != self.reader.glyph:
            self._news = ""
            self._show_text(self.reader.key)
            self.reader.reveal_glyph()

    def _take(self, state: Decipherment, news: str = "") -> None:
        self._go_to([*self.reading.key_work.steps, state], news)

    def _go_to(self, steps: list[Decipherment], news: str) -> None:
        if not self.reading.key_work.go_to(steps):
            tell(self, UNWRITABLE, error=True)
        self._changed(news)

    def _changed(self, news: str) -> None:
        self._news = news
        self.post_message(Redraw())

    def on_rows_selected(self) -> None:
        state = self.reading.decipherment
        entry = self.grid.entry
        if state and state.key and entry:
            self.prompt.update(plain(entry.glyph, "bold $text-accent", _LONGEST_GLYPH) + " stands for ")
            self._show_typing(True)
            self.line.open(entry.letter or "", state.key.alphabet)
        elif state and state.search.best:
            self._take(state.forced())

    def _show_typing(self, is_typing: bool) -> None:
        self.typing.display = is_typing
        self.status.display = not is_typing

    def on_input_changed(self) -> None:
        shown = self.reading.key_work.key
        if shown and self.grid.entry and self.typing.display:
            self._show(shown.pinning(self.grid.entry.glyph, self.line.value))

    def on_input_submitted(self) -> None:
        state = self.reading.decipherment
        if state and (entry := self.grid.entry):
            rule = {entry.glyph: self.line.value}
            if parse_rules(format_rules(rule)) != rule:
                tell(self, "A rules file could not hold that. Type a letter, a few, or one space.", True)
                return
            self._take(state.pinning(entry.glyph, self.line.value))
        self.on_letter_line_abandoned()

    def on_letter_line_abandoned(self) -> None:
        self.take_focus()
        self.on_input_blurred()

    def on_input_blurred(self) -> None:
        if self.typing.display:
            self._show_typing(False)
            self._show(self.reading.key_work.key)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("pin", "save_key") or self.reading.key_work.key is not None

    def action_pin(self) -> None:
        state = self.reading.decipherment
        entry = self.grid.entry
        if not (state and state.key and entry):
            return
        if entry.pinned:
            self._take(state.unpinning(entry.glyph))
        elif entry.letter is None:
            self.on_rows_selected()
        else:
            self._take(state.pinning(entry.glyph, entry.letter))

    def action_undo(self) -> None:
        steps = self.reading.key_work.steps
        if self._search.running:
            self._search.cancel()
            self._changed("The search was stopped.")
        elif len(steps) > 1:
            self._go_to(steps[:-1], "Undone.")
        else:
            self._changed("There is nothing to undo.")

    def action_step(self, direction: int) -> None:
        self.reader.step(direction)

    def action_search_again(self) -> None:
        if state := self.reading.decipherment:
            self._seek(state.language)

    def action_search_widest(self) -> None:
        if state := self.reading.decipherment:
            self._seek(state.language, wide=True)

    def action_language(self) -> None:
        self.post_message(ChooseLanguage(self._seek))

    def action_save_key(self) -> None:
        self.post_message(SaveKey())

    def _seek(self, language: str | None, wide: bool = False) -> None:
        state = self.reading.decipherment
        analysis = self.reading.analysis
        if not (state and analysis):
            return

        def work(progress: Progress) -> LanguageVerdict:
            progress.report("Searching for a key")
            return state.search_again(language, wide, analysis.reference, progress)

        self._search = self.in_background(work, partial(self._was_sought, language, wide), self._was_refused)
        self._changed("Searching… u stops it.")

    def _was_refused(self, error: VoytuiError) -> None:
        tell(self, str(error), error=True)
        self._changed("")

    def _was_sought(self, language: str | None, wide: bool, search: LanguageVerdict) -> None:
        """Pins that were made meanwhile are laid over what it found."""
        before = self.reading.decipherment
        assert before
        if not search.best:
            self._changed(search.summary)
            return
        after = before.after(search, language, wide)
        news = "The search found a key." if after.key else "The search found no key to show."
        if before.key and after.key:
            old = before.key.letters
            changed = sum(old.get(glyph) != letter for glyph, letter in after.key.letters.items())
            news = f"The search changed {plural(changed, 'letter')}. u takes it back."
        self._take(after, news)
