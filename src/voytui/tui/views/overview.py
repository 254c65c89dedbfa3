"""The answers in plain sentences, the top keywords and the reading notes."""

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from voytui.tui.bases.view import View
from voytui.tui.content import plain
from voytui.tui.glance import DECIPHERED, answer_content, answers_of, opening_content, opening_lines
from voytui.tui.open_text import Reading
from voytui.tui.widgets.answers import Answer
from voytui.tui.widgets.word_grid import WordGrid

if TYPE_CHECKING:
    from voytui.studies.analysis import Analysis

_QUESTIONS = ("shuffled", "natural", "language")
"""The keys of `verdicts.HEADLINES`, which takes too long to import before the keywords show."""
_KEYWORD_NOTE = "Intermittency: how far a word comes in bursts. q under 0.05 beats chance."


class OverviewView(View):
    HELP = (
        "Each question is answered by comparing the text with its own words shuffled, or with real and "
        "generated texts of the same length. Enter on an answer gives it in full, with its evidence.\n\n"
        "Keywords are words that come in bursts, as the names of topics do. The strip beside each shows "
        "where it falls, from the start of the text to its end. "
        "Intermittency is near 1 by chance, and q under 0.05 is burstier than chance.\n\n"
        "Where a key is trusted, the opening stands deciphered at the top. d sets readings beside the words "
        "and under the text, and 7 shows the key.\n\n"
        "Tab moves between panes, Enter opens a word, and Escape leads back."
    )

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.opening = Static(id="opening")
        self.opening.display = False
        self.answers = {name: Answer(id=name) for name in _QUESTIONS}
        self.caveat = Static(classes="note")
        columns = ("word", "count", "intermittency", "q")
        self.keywords = WordGrid(reading, columns, title="Keyword", empty="No word occurs five times.")
        self.notes = Static(id="notes")

    def compose(self) -> ComposeResult:
        yield self.opening
        yield from self.answers.values()
        yield self.caveat
        yield Horizontal(self.keywords, VerticalScroll(self.notes, id="reading"))
        yield Static(_KEYWORD_NOTE, classes="status")

    def draw(self) -> None:
        reading = self.reading
        text = reading.text
        source = [text.format, text.encoding, text.transcriber and f"transcriber {text.transcriber}"]
        notes = [*text.notes, f"Read as {', '.join(filter(None, source))}."]
        if analysis := reading.analysis_as_left:
            notes += analysis.judged.notes
            self._show_answers(analysis)
            self._show_opening(opening_lines(analysis))
        else:
            self.answers[_QUESTIONS[0]].update(plain(reading.status))
        self.keywords.show_words(reading.words.keywords())
        lines = [
            Content.styled("Reading notes", "bold"),
            *(plain(f"· {note}") for note in notes),
        ]
        self.notes.update(Content("\n").join(lines))

    def _show_answers(self, analysis: "Analysis") -> None:
        # The keywords must not wait for this to load.
        from voytui.verdicts import CAVEAT

        for name, answer in answers_of(analysis).items():
            self.answers[name].update(answer_content(*answer))
        self.caveat.update(CAVEAT)

    def _show_opening(self, lines: list[str]) -> None:
        state = self.reading.decipherment
        self.opening.display = bool(lines)
        if lines and state:
            label = "Your key" if state.is_changed else DECIPHERED
            self.opening.update(opening_content(lines, label if state.is_trusted else "Not trusted"))
