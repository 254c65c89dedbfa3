"""The 29 measurements, and what the selected one means."""

from typing import ClassVar

import numpy as np
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.widgets import Static

from voytui.document import Plot, figure
from voytui.engine.catalogue import FREQUENT_WORDS, MEASUREMENTS
from voytui.report.plots import reference_plot
from voytui.report.tables import ESTIMATE_NOTE, measurement_table
from voytui.tui.bases.view import WAITING, View
from voytui.tui.content import plain
from voytui.tui.keys import key
from voytui.tui.messages import Go, WordChoice, to_words
from voytui.tui.widgets.boxes import Box
from voytui.tui.widgets.grid import Grid


class MeasuresView(View):
    HELP = (
        "X is the text's value divided by the mean of its shuffles, so 1 means that word order makes no "
        "difference. ε is its error, and D = |X − 1| / ε. c is paper 1's compatibility with its fifteen "
        "languages.\n\n"
        "The gauge sets the text (●) against the middle 95% of real texts of the same length (━); an arrow "
        "is off the scale.\n\nEnter lists the words behind a measurement, and p plots it among real texts."
    )
    BINDINGS: ClassVar[list[BindingType]] = [key("p", "plot", "Plot", show=True)]

    def compose(self) -> ComposeResult:
        self.grid = Grid(empty=WAITING)
        self.meaning = Static(id="meaning")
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
        each = analysis.measured[about.key]
        real = analysis.ranges.get(about.key)
        lines = [
            Content.assemble(
                (f"{about.symbol}  {about.name}. ", "bold"), plain(f"{about.meaning} {about.reading}")
            )
        ]
        if about.normalised:
            shuffles = f"{figure(each.shuffled_mean, 'n')} ± {figure(each.shuffled_sd, 'n')}"
            lines.append(plain(f"Text {figure(each.raw, 'n')}; shuffled {analysis.null} {shuffles}."))
        if real:
            passing = ", ".join(kind for kind, share in real.controls.items() if share >= 0.5) or "none"
            span = f"{figure(real.low, 'n')} to {figure(real.high, 'n')}"
            lines.append(
                plain(
                    f"Real texts: {span}; this one {figure(real.value, 'n')}. Controls mostly in that "
                    f"range: {passing}."
                )
            )
        lines += [plain(ESTIMATE_NOTE)] if each.estimated else []
        self.meaning.update(
            Content("\n\n" if self.screen.has_class("-wide") else "\n").join(lines), layout=False
        )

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
