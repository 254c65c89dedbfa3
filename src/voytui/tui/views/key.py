"""The key beside the text that it reads. Its letters can be changed, pinned and sought again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.widgets import Static

from voytui.ciphers.library import library_of
from voytui.ciphers.sample import as_code
from voytui.ciphers.tasks import parsed_cribs
from voytui.display import listed
from voytui.errors import VoytuiError
from voytui.progress import Progress
from voytui.studies.decipherment import Decipherment
from voytui.text.rules import format_rules, parse_rules
from voytui.tui.background import Job
from voytui.tui.bases.key_panes import KeyPanes
from voytui.tui.bases.key_wording import KEY_HELP, findings, standing
from voytui.tui.bases.view import WAITING
from voytui.tui.content import tell
from voytui.tui.keys import key
from voytui.tui.messages import ChooseLanguage, Redraw, SaveKey
from voytui.tui.open_text import UNWRITABLE, Reading
from voytui.tui.widgets.hypothesis import HYPOTHESIS_HELP, HypothesisPanel
from voytui.tui.widgets.key_grid import Question
from voytui.tui.widgets.prose import Prose
from voytui.verdicts.wording import plural


class KeyView(KeyPanes):
    HELP = f"{KEY_HELP}\n\n{HYPOTHESIS_HELP}"
    BINDINGS: ClassVar[list[BindingType]] = [
        key("p,space", "pin", "Pin", show=True),
        key("C", "crib", "Crib", show=True),
        key("u", "undo", "Undo", show=True),
        key("a", "search_again(False)", "Again", show=True),
        key("w", "search_again(True)", "Widest", show=True, id="search_widest"),
        key("s", "save_key", "Save", show=True),
        key("slash", "find", "Find", show=True, id="search"),
        key("x", "code", "Code", show=True),
        key("L", "language", "Language", show=True),
        key("n", "step(1)", "Next place or match", id="next"),
        key("N", "step(-1)", "The previous one", id="previous"),
    ]

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.standing = Static(WAITING, id="standing")
        self.summary = Prose(classes="summary")
        self.hypothesis = HypothesisPanel(reading)
        self._search = Job(self)
        self._has_resumed = False

    def compose(self) -> ComposeResult:
        yield from (self.standing, self.summary, self.hypothesis)
        yield from super().compose()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("pin", "code", "save_key"):
            return self.reading.key_work.key is not None
        return self.reader.display if action in ("find", "step") else self.reading.decipherment is not None

    def draw(self) -> None:
        self.hypothesis.draw()
        if not (state := self.reading.decipherment):
            return
        self.standing.update(standing(state))
        self.summary.update(findings(state))
        self.set_class(state.key is not None, "-keyed")
        if not self.typing.display:
            self.show_key(state.key)
        if state.key and state.gained is None:
            self.in_background(partial(self._measure, state), partial(self._was_measured, state), name="bits")
        if state.last_run and not self._has_resumed:
            self._has_resumed = True
            self._seek(state.language)

    def _measure(self, state: Decipherment, _: Progress) -> Decipherment:
        assert self.reading.analysis
        return state.measured(library_of(self.reading.analysis.reference))

    def _was_measured(self, before: Decipherment, after: Decipherment) -> None:
        work = self.reading.key_work
        work.steps = [after if each is before else each for each in work.steps]
        self.post_message(Redraw())

    def _take(self, state: Decipherment, news: str = "") -> None:
        self._go_to([*self.reading.key_work.steps, state], news)

    def _go_to(self, steps: list[Decipherment], news: str) -> None:
        if not self.reading.key_work.go_to(steps):
            tell(self, UNWRITABLE, error=True)
        self._changed(news)

    def _changed(self, news: str) -> None:
        self.news = news
        self.post_message(Redraw())

    def _ask_for_pins(self, question: Question, pins: Callable[[str], dict[str, str]]) -> None:
        """The text follows what is typed."""
        self.ask(
            replace(
                question,
                preview=lambda typed: self.show_key(self.state.pinning(pins(typed)).key),
                submit=lambda typed: self._take(self.state.pinning(pins(typed))),
            )
        )

    def on_rows_selected(self) -> None:
        if not (state := self.reading.decipherment):
            return
        if state.key and (entry := self.entry):
            letters = sorted(state.key.alphabet)
            question = Question(f"{entry.glyph} stands for", str, str, entry.letter or "", "nothing", letters)
            self._ask_for_pins(question, partial(_typed_pin, entry.glyph))
        elif state.only_tested_rules or state.last_run:
            self._seek(state.language)
        elif state.search.best and not state.key:
            self._take(replace(state, is_forced=True))

    def action_crib(self) -> None:
        self._ask_for_crib(self.in_text)

    def _ask_for_crib(self, is_here: bool) -> None:
        other = partial(self._ask_for_crib, not is_here) if self.reader.display else None
        if is_here:
            question = Question("Crib from the cursor on:", str, placeholder="↓ for anywhere", other=other)
            self._ask_for_pins(
                question, partial(self.reader.places.pins_for, self.reader.key, self.reader.place)
            )
        else:
            given = ", ".join(self.state.cribs)
            hint = "with commas between" + ("; ↓ for one at the cursor" if other else "")
            self.ask(Question("Cribs that occur anywhere:", self._give_cribs, str, given, hint, other=other))

    def _give_cribs(self, typed: str) -> None:
        cribs = tuple(filter(None, map(str.strip, typed.split(","))))
        parsed_cribs(cribs)
        self._take(replace(self.state, cribs=cribs))
        self._seek(self.state.language)

    def action_pin(self) -> None:
        if (entry := self.entry) and entry.pinned:
            self._take(self.state.unpinning(entry.glyph))
        elif entry and entry.letter is not None:
            self._take(self.state.pinning({entry.glyph: entry.letter}))
        else:
            self.on_rows_selected()

    def action_code(self) -> None:
        if (entry := self.entry) and entry.pinned and entry.letter == as_code(entry.glyph):
            self._take(self.state.unpinning(entry.glyph))
        elif entry:
            self._take(self.state.pinning({entry.glyph: as_code(entry.glyph)}))

    def action_undo(self) -> None:
        steps = self.reading.key_work.steps
        if self._search.running:
            self._search.cancel()
            self._changed("The search was stopped. a or w starts another.")
        elif len(steps) > 1:
            self._go_to(steps[:-1], "Undone.")
        else:
            self._changed("There is nothing to undo.")

    def action_search_again(self, wide: bool) -> None:
        self._seek(self.state.language, wide)

    def action_language(self) -> None:
        self.post_message(ChooseLanguage(self._seek))

    def action_save_key(self) -> None:
        self.post_message(SaveKey())

    def _seek(self, language: str | None, wide: bool = False) -> None:
        state = self.state
        analysis = self.reading.analysis
        assert analysis

        def work(progress: Progress) -> Decipherment:
            progress.report("Searching for a key")
            library = library_of(analysis.reference)
            return state.searched_again(language, wide, library, progress).measured(library)

        self._search = self.in_background(work, partial(self._was_sought, state), self._was_refused)
        where = " on top of the hypothesis" if state.text.original else ""
        kinds = ", among the kinds that your pins fit" if wide and state.pins else ""
        self._changed(f"Searching{where}{kinds}… u stops it.")

    def _was_refused(self, error: VoytuiError) -> None:
        tell(self, str(error), error=True)
        if self.state.last_run:
            self.reading.key_work.steps = [replace(self.state, last_run={})]
        self._changed("")

    def _was_sought(self, asked: Decipherment, found: Decipherment) -> None:
        """Pins that were made meanwhile are laid over what it found."""
        before = self.state
        if before.pins != asked.pins:
            found = replace(found, pins=before.pins, gained=None)
        news = "The search found a key." if found.key else "The search found no key to trust."
        if before.key and found.key:
            changed = len(found.key.letters.items() - before.key.letters.items())
            news = f"The search changed {plural(changed, 'letter')}. u takes it back."
        if found.key and found.alignment:
            absent = [
                each.plain
                for each in parsed_cribs(found.cribs)
                if not found.alignment.find(found.key, each.plain).size
            ]
            news = f"The best key does not give {listed(absent)}. {news}" if absent else news
        if before.last_run:
            self._go_to([found], "")
        else:
            self._take(found, news)


def _typed_pin(glyph: str, letter: str) -> dict[str, str]:
    if parse_rules(format_rules({"a": letter})) != {"a": letter}:
        raise VoytuiError("A rules file could not hold that. Type a letter, a few, or one space.")
    return {glyph: letter}
