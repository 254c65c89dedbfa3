"""Each verdict with its evidence: the measurements, the real texts, and any studies that were run."""

from dataclasses import replace
from functools import partial

import numpy as np

from voytui.document import Table, formatted
from voytui.engine.catalogue import FREQUENT_WORDS, MEASUREMENTS, MOTIFS, Description
from voytui.report.plots import reference_plot
from voytui.report.reference_reports import credits_document, credits_of
from voytui.report.tables import measurement_table
from voytui.report.word_table import ESTIMATE_NOTE
from voytui.studies.analysis import Analysis
from voytui.tui.bases.sheets import SHEET_HELP, Body, Panel, PlotPanel, Sheet, SheetView
from voytui.tui.bases.study_sheets import made, study_sheet
from voytui.tui.messages import Go, WordChoice, to_words
from voytui.tui.widgets.rows import Rows
from voytui.verdicts import CAVEAT, HEADLINES
from voytui.verdicts.verdict import Verdict

_MEASURES = "Measures"
_CREDITS = "The real texts that the answers rest on. voytui holds their statistics, and none of their text."
_LEGEND = (
    "× shuffled is the text's value over its shuffles', so 1 means that word order makes no difference. The "
    "gauge sets the text (●) against 95% of real texts (━)."
)
_FOLDED = f"Motifs are the {len(MOTIFS)} ways for three words to be linked. Enter lists them."


class VerdictsView(SheetView):
    HELP = (
        f"Each answer, with the evidence for it. {SHEET_HELP} There, Enter on a measurement opens it, and "
        "then lists the words behind it. Enter on a language compares the text with it.\n\n"
        "c compares the text with its own parts, a generated control, a language or another open text. The "
        "palette (Ctrl+P) has a sensitivity study and a batch. Each result is a sheet here. In a comparison, "
        f"Enter on a pair shows what tells its two apart.\n\n{CAVEAT}"
    )
    _lists_motifs = False
    _measurement = "M"
    """The key of the one that is plotted."""

    def sheets(self) -> list[Sheet]:
        studies = [study_sheet(run) for run in self.reading.studies]
        if not (analysis := self.reading.analysis):
            return studies
        measures = [
            Panel("Table", partial(self._measures, analysis), self._to_words),
            PlotPanel("Among real texts", lambda: reference_plot(analysis, self._measurement)),
        ]
        real = Panel("Real texts", partial(_credits, analysis), slow=True)
        return [
            *(_sheet_of(analysis.verdicts[key]) for key in HEADLINES),
            Sheet(_MEASURES, measures, _LEGEND),
            Sheet("Real texts", [real], _CREDITS),
            *studies,
        ]

    def _measures(self, analysis: Analysis) -> Table:
        table = measurement_table(analysis)
        return table if self._lists_motifs else _with_motifs_folded(table)

    def show(self, target: str | tuple[str, ...]) -> None:
        """Also takes the key of a question, or of a measurement."""
        if isinstance(target, tuple):
            super().show(target)
        elif target in HEADLINES:
            super().show((HEADLINES[target].TITLE,))
        else:
            if target in MOTIFS and not self._lists_motifs:
                self._lists_motifs = True
                self.draw()
            super().show((_MEASURES,))
            self.grid.move_to_row(list(MEASUREMENTS).index(target))

    def on_rows_moved(self, event: Rows.Moved) -> None:
        if event.rows is self.grid and self.sheet and self.sheet.title == _MEASURES:
            if (key := self.grid.field("key")) and key != self._measurement:
                self._measurement = key
                self.bodies.pop(self.sheet.panels[1], None)
            self.show_panels()

    def note_of(self, body: Body) -> str:
        """Among the measures, it explains the one under the cursor."""
        analysis = self.reading.analysis
        if not (analysis and self.menu.current == _MEASURES and self.grid.display):
            return super().note_of(body)
        if not isinstance(body, Table):
            return ""
        key = self.grid.field("key")
        return _explained(analysis, MEASUREMENTS[key]) if key else _FOLDED

    def _to_words(self, about: Description | None) -> Go | None:
        if about is None:
            self.show(next(iter(MOTIFS)))
            return None
        query = f">={np.sort(self.reading.text.counts)[-FREQUENT_WORDS:][0]}" if "*" in about.key else ""
        return to_words(WordChoice(query, about.word_column))


def _sheet_of(verdict: Verdict) -> Sheet:
    """Its tables that have rows, each followed by the plot of its name. The key has a view of its own."""
    panels = []
    for name in dict.fromkeys([*verdict.TABLES, *verdict.FIGURES]):
        if name in verdict.TABLES and name != "key" and len(table := verdict.TABLES[name](verdict)):
            panels.append(made(table))
        if name in verdict.FIGURES and not (plot := verdict.FIGURES[name](verdict)).is_empty:
            panels.append(replace(made(plot), title=f"Plot of {name}"))
    return Sheet(verdict.TITLE, panels, verdict.summary)


def _with_motifs_folded(table: Table) -> Table:
    """The motifs' rows give way to one, which has no subject."""
    table = table.take(np.flatnonzero([key not in MOTIFS for key in table["key"]]))
    last = {"key": "m", "name": f"{len(MOTIFS)} motifs…"}
    columns = [
        replace(column, values=[*column.values, last.get(column.key, None if column.spec else "")])
        for column in table.columns
        if column.key != "shape"
    ]
    return replace(table, columns=columns, subjects=[*table.subjects, None], data_only=())


def _explained(analysis: Analysis, about: Description) -> str:
    measured = analysis.measured[about.key]
    sentences = [f"{about.name} ({about.symbol}): {about.meaning}", about.reading]
    if about.normalised:
        shuffles = f"{formatted(measured.shuffled_mean, 'n')} ± {formatted(measured.shuffled_sd, 'n')}"
        sentences.append(
            f"The text has {formatted(measured.raw, 'n')}, and shuffled {analysis.null} {shuffles}."
        )
    if real := analysis.ranges.get(about.key):
        unit = " × shuffled" if about.normalised else ""
        span = f"{formatted(real.low, 'n')} to {formatted(real.high, 'n')}{unit}"
        sentences.append(f"Real texts: {span}; this one {formatted(real.value, 'n')}.")
        sentences.append(f"Generated texts that mostly pass too: {', '.join(real.passing_kinds) or 'none'}.")
        if analysis.judged.notes:
            sentences.append("That range is for the text as the verdicts measure it.")
    return " ".join([*sentences, ESTIMATE_NOTE] if measured.estimated else sentences)


def _credits(analysis: Analysis) -> Table:
    return credits_document(credits_of(analysis.reference)).tables[0]
