"""The two papers' own rules and figures, apart from the answers."""

from functools import cache, partial

from voytui.document import Table
from voytui.papers.amancio_table import table_one
from voytui.report.papers import PAPERS
from voytui.report.reference_reports import table_one_document
from voytui.studies.analysis import Analysis
from voytui.tui.bases.sheets import Sheet, SheetView
from voytui.tui.bases.titles import title_of


class PapersView(SheetView):
    HELP = (
        "What the rules of Amancio et al. (2013) and of Espitia and Larralde (2019) say of this text, in "
        "their own terms, to set beside their published figures. They are not voytui's answers, which the "
        "overview gives. Choose a sheet with the arrows; Enter or Tab moves into its table."
    )

    def sheets(self) -> list[Sheet]:
        if not (analysis := self.reading.analysis):
            return []
        sheets = []
        for number, paper in enumerate(PAPERS):
            sheets.append(Sheet(str(number), paper.title))
            for place, (name, make) in enumerate(paper.tables.items()):
                summary = "" if place else paper.summary(analysis)
                sheets.append(Sheet(f"table {name}", title_of(name), partial(make, analysis), summary))
            for name, plot in paper.figures.items():
                sheets.append(Sheet(f"plot {name}", title_of(name), partial(plot, analysis), slow=True))
        return sheets + _reference_sheets(analysis)


def _reference_sheets(analysis: Analysis) -> list[Sheet]:
    length = analysis.judged.tokens

    @cache
    def tables() -> list[Table]:
        return table_one_document(table_one(analysis.reference, length)).tables

    about = f"Amancio et al.'s Table 1, worked out for the real texts at {length:,} words."
    variation = "How much each measurement varies among real texts: v = sd / mean, with 95% intervals."
    return [
        Sheet("reference", "Real texts"),
        Sheet("table", "Table 1", lambda: tables()[0], about, slow=True),
        Sheet("variation", "Variation", lambda: tables()[1], variation, slow=True),
    ]
