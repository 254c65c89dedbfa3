"""The answers in plain sentences, the top keywords and the reading notes."""

from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from voytui.tui.bases.view import WAITING, View
from voytui.tui.content import plain
from voytui.tui.glance import DECIPHERED, answer_content, opening_content, opening_lines
from voytui.tui.keys import STAR_KEY
from voytui.tui.messages import Go, Star, to_word
from voytui.tui.open_text import Reading
from voytui.tui.widgets.answers import Answers
from voytui.tui.widgets.word_grid import WordGrid

if TYPE_CHECKING:
    from voytui.studies.analysis import Analysis


class OverviewView(View):
    HELP = (
        "Each question is answered by comparing the text with its own words shuffled, or with real and "
        "generated texts of the same length. p is the chance of so extreme a result if the text were "
        "shuffled (first question) or a real text (second).\n\n"
        "Keywords are words that come in bursts, as the names of topics do. The strip beside each shows "
        "where it falls, from the start of the text to its end. "
        "A keyword with q under 0.05 is burstier than chance.\n\n"
        "Where a key is trusted, the opening stands deciphered at the top. d sets readings beside the words "
        "and under the text, and K shows the key.\n\n"
        "Enter on an answer or a word leads to its evidence, and Escape leads back. Tab moves between panes."
    )
    BINDINGS: ClassVar[list[BindingType]] = [replace(STAR_KEY, show=False)]

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.opening = Static(id="opening")
        self.opening.display = False
        self.answers = Answers()
        self.caveat = Static(WAITING, classes="note")
        columns = ("word", "count", "omega", "q")
        self.keywords = WordGrid(reading, columns, title="Keyword", empty="No word occurs five times.")
        self.notes = Static(id="notes")

    def compose(self) -> ComposeResult:
        yield self.opening
        yield self.answers
        yield self.caveat
        yield Horizontal(self.keywords, VerticalScroll(self.notes, id="reading"))

    def draw(self) -> None:
        reading = self.reading
        text = reading.text
        source = [text.format, text.encoding, text.transcriber and f"transcriber {text.transcriber}"]
        notes = [*text.notes, f"Read as {', '.join(filter(None, source))}."]
        if analysis := reading.analysis_as_left:
            notes += analysis.judged.notes
            self._show_answers(analysis)
            self._show_opening(opening_lines(analysis))
        self.keywords.show_words(reading.words.keywords())
        lines = [
            Content.styled("Reading notes", "bold"),
            *(plain(f"· {note}") for note in notes),
        ]
        self.notes.update(Content("\n").join(lines))

    def _show_answers(self, analysis: "Analysis") -> None:
        # The keywords must not wait for these to load.
        from voytui.report.analysis_report import answers
        from voytui.verdicts import CAVEAT

        given = answers(analysis).items()
        self.answers.show(
            {name: answer_content(each.question, each.answer, each.summary) for name, each in given}
        )
        self.caveat.update(CAVEAT)
        self.explanation = "\n\n".join(f"{each.question} {each.summary}" for _, each in given)

    def _show_opening(self, lines: list[str]) -> None:
        state = self.reading.decipherment
        self.opening.display = bool(lines)
        if lines and state:
            label = "Your key" if state.is_changed else DECIPHERED
            self.opening.update(opening_content(lines, label if state.is_trusted else "Not trusted"))

    def on_answers_chosen(self, event: Answers.Chosen) -> None:
        self.post_message(Go("verdicts", event.name))

    def on_rows_selected(self) -> None:
        if self.keywords.row is not None:
            self.post_message(to_word(self.keywords.row))

    def action_star(self) -> None:
        if self.keywords.has_focus and self.keywords.row is not None:
            self.post_message(Star(self.keywords.row))
