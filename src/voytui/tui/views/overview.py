"""The answers in plain sentences, the top keywords and the reading notes."""

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from voytui.document import Answer
from voytui.report.analysis_report import answers
from voytui.report.provenance import describe_text
from voytui.studies.records import text_record
from voytui.tui.base import plain
from voytui.tui.glance import answer_content
from voytui.tui.views.view import WAITING, View
from voytui.tui.views.words import show_words
from voytui.tui.widgets.grid import Grid
from voytui.tui.widgets.menu import Menu
from voytui.verdicts import CAVEAT, HEADLINES

_ROOMY = 30


class OverviewView(View):
    HELP = (
        "Three questions, each answered by comparing the text with its own words shuffled, or with real and "
        "generated texts of the same length. p is the chance of so extreme a result if the text were "
        "shuffled (first question) or ordinary prose (second).\n\n"
        "Keywords are words that come in bursts, as the names of topics do. The strip beside each shows "
        "where it falls, from the start of the text to its end. "
        "A keyword with q under 0.05 is burstier than chance.\n\n"
        "Enter on an answer or a word leads to its evidence, and Escape leads back. Tab moves between panes."
    )

    def compose(self) -> ComposeResult:
        yield Menu(id="answers")
        yield Static(CAVEAT, classes="note")
        with Horizontal():
            yield Grid(empty="No word occurs five times.")
            yield VerticalScroll(Static(id="notes"))

    def draw(self) -> None:
        reading, menu = self.reading, self.query_one(Menu)
        waiting = {name: Answer(question.QUESTION, "", WAITING) for name, question in HEADLINES.items()}
        highlighted = menu.highlighted or 0
        menu.clear_options()
        for name, each in (answers(reading.analysis) if reading.analysis else waiting).items():
            menu.add(answer_content(each.question, each.answer, each.summary), name)
            if self.app.size.height >= _ROOMY:
                menu.add_heading("")
        menu.highlighted = highlighted
        show_words(
            self.query_one(Grid),
            reading,
            reading.words.keywords(),
            ("word", "count", "omega", "q"),
            "Keyword",
        )
        notes = [
            *reading.text.notes,
            *(reading.analysis.judged.notes if reading.analysis else []),
        ]
        lines = [
            Content.styled("Reading notes", "bold"),
            plain(describe_text(text_record(reading.text))),
            *(plain(f"· {note}") for note in notes),
        ]
        self.query_one("#notes", Static).update(Content("\n").join(lines))

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        self.bench.go("verdicts", event.option_id)

    def on_rows_selected(self) -> None:
        self.bench.go("word", self.query_one(Grid).row)
