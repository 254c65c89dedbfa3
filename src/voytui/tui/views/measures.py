"""The 29 measurements, and what the selected one means."""

from collections.abc import Iterator
from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content

from voytui.document import Plot, figure
from voytui.engine.catalogue import FREQUENT_WORDS, MEASUREMENTS, Description
from voytui.report.plots import reference_plot
from voytui.report.tables import measurement_table
from voytui.report.word_table import ESTIMATE_NOTE
from voytui.studies.analysis import Analysis
from voytui.tui.bases.view import WAITING, View
from voytui.tui.content import plain
from voytui.tui.keys import key
from voytui.tui.messages import Go, WordChoice, to_words
from voytui.tui.widgets.boxes import Box
from voytui.tui.widgets.grid import Grid
from voytui.tui.widgets.prose import Prose


def _figures(analysis: Analysis, about: Description) -> Iterator[str]:
    measured = analysis.measured[about.key]
    if about.normalised:
        shuffles = f"{figure(measured.shuffled_mean, 'n')} ± {figure(measured.shuffled_sd, 'n')}"
        yield f"The text has {figure(measured.raw, 'n')}, and shuffled {analysis.null} {shuffles}."
    if real := analysis.ranges.get(about.key):
        unit = " × shuffled" if about.normalised else ""
        span = f"{figure(real.low, 'n')} to {figure(real.high, 'n')}{unit}"
        yield f"Real texts: {span}; this one {figure(real.value, 'n')}."
        passing = real.passing_kinds
        yield f"Generated texts that mostly pass too: {', '.join(passing) or 'none'}."
    if measured.estimated:
        yield ESTIMATE_NOTE
    yield f"In the literature: {about.term} ({about.symbol})."


class MeasuresView(View):
    HELP = (
        "Text is the measurement of the text itself. × shuffled is that as a multiple of what its words "
        "give in random order, so 1 means that word order makes no difference. Shape draws a pattern of "
        "three words, where a→b means that b follows a somewhere.\n\nThe gauge sets the text (●) against "
        "the middle 95% of real texts of the same length (━); an arrow is off the scale.\n\nEnter lists "
        "the words behind a measurement, and p plots it among real texts. P has the papers' own figures "
        "for it."
    )
    BINDINGS: ClassVar[list[BindingType]] = [key("p", "plot", "Plot", show=True)]

    def compose(self) -> ComposeResult:
        self.grid = Grid(empty=WAITING)
        self.meaning = Prose(id="meaning")
        yield Box(self.grid, self.meaning, id="panes")

    def draw(self) -> None:
        if self.reading.analysis:
            self.grid.show(measurement_table(self.reading.analysis))
            self.grid.move_to(self.grid.cursor)

    def show(self, target: str) -> None:
        self.grid.move_to_row(list(MEASUREMENTS).index(target))

    def on_rows_moved(self) -> None:
        if not (analysis := self.reading.analysis) or not self.grid.count:
            return
        about = MEASUREMENTS[self.grid.field("key")]
        heading = Content.styled(f"{about.name}. ", "bold")
        paragraphs = [
            heading + plain(f"{about.meaning} {about.reading}"),
            *map(plain, _figures(analysis, about)),
        ]
        self.meaning.update(Content("\n\n" if self.screen.has_class("-wide") else "\n").join(paragraphs))
        self.explanation = "\n\n".join(paragraph.plain for paragraph in paragraphs)

    def on_rows_selected(self) -> None:
        about = MEASUREMENTS[self.grid.field("key")]
        counts = self.reading.text.counts
        query = f">={np.sort(counts)[-FREQUENT_WORDS:][0]}" if about.key.endswith("*") else ""
        self.post_message(to_words(WordChoice(query, about.word_column)))

    def action_plot(self) -> None:
        if self.grid.count:
            self.post_message(Go("plots", self.grid.field("key")))

    def plot(self) -> Plot | None:
        return (
            reference_plot(self.reading.analysis, self.grid.field("key")) if self.reading.analysis else None
        )
