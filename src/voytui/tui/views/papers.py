"""The two papers' own rules and figures, apart from the answers."""

from functools import partial

from voytui.document import Table
from voytui.papers.amancio_table import table_one
from voytui.report.papers import PAPERS, Paper
from voytui.report.reference_reports import table_one_document
from voytui.studies.analysis import Analysis
from voytui.tui.background import once
from voytui.tui.bases.sheets import SHEET_HELP, Panel, PlotPanel, Sheet, SheetView

_TITLES = {
    "amancio": "Measurements",
    "parzen-bursts": "Intermittency",
    "parzen-assortativity": "Assortativity",
    "parzen-paths": "Path length",
    "doubled": "Repeated bigrams",
    "panel": "Languages",
    "books": "Books",
    "laws": "Laws",
    "zipf": "Zipf",
    "heaps": "Heaps",
    "counts": "Counts",
    "degrees": "Degree",
    "clustering": "Clustering",
    "nu": "ν",
    "densities": "Languages",
    "map": "Language map",
}
"""By the names that reports know them by, in an order that sets each plot after its table."""


class PapersView(SheetView):
    HELP = (
        "What the rules of Amancio et al. (2013) and of Espitia and Larralde (2019) say of this text, in "
        "their own terms, to set beside their published figures. They are not voytui's answers, which the "
        f"overview gives. {SHEET_HELP}"
    )

    def sheets(self) -> list[Sheet]:
        if not (analysis := self.reading.analysis):
            return []
        return [*(_sheet_of(paper, analysis) for paper in PAPERS), _real_texts(analysis)]


def _sheet_of(paper: Paper, analysis: Analysis) -> Sheet:
    panels: list[Panel] = []
    for name in dict.fromkeys([*_TITLES, *paper.tables, *paper.figures]):
        title = _TITLES.get(name, name.capitalize())
        if name in paper.tables:
            panels.append(Panel(title, partial(paper.tables[name], analysis)))
        elif name in paper.figures:
            panels.append(PlotPanel(title, partial(paper.figures[name], analysis)))
    return Sheet(paper.title, panels, paper.summary(analysis))


def _real_texts(analysis: Analysis) -> Sheet:
    length = analysis.judged.tokens

    @once
    def tables() -> list[Table]:
        return table_one_document(table_one(analysis.reference, length)).tables

    panels = [
        Panel("Table 1", lambda: tables()[0], slow=True),
        Panel("Variation", lambda: tables()[1], slow=True),
    ]
    about = (
        f"Amancio et al.'s Table 1 for the real texts at {length:,} words, and how much each measurement "
        "varies among them: v = sd / mean, with 95% intervals."
    )
    return Sheet("Real texts", panels, about)
