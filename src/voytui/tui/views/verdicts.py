"""Each verdict with the figures behind it, and the reference that it rests on."""

from functools import partial

from voytui.document import Table
from voytui.report import tables
from voytui.report.reference_reports import credits_document, credits_of
from voytui.studies.analysis import Analysis
from voytui.tui.bases.sheets import Sheet, SheetView
from voytui.tui.bases.titles import title_of
from voytui.verdicts import CAVEAT, HEADLINES
from voytui.verdicts.verdict import Verdict


class VerdictsView(SheetView):
    HELP = (
        "Each answer, with the evidence for it. Choose a sheet with the arrows; Enter or Tab moves into its "
        "table. There, Enter on a measurement opens it, and Enter on a language compares the text with it. "
        f"P shows what the papers' own rules say.\n\n{CAVEAT}"
    )

    def sheets(self) -> list[Sheet]:
        if not (analysis := self.reading.analysis):
            return []
        return [
            Sheet("answers", "Answers"),
            *(sheet for key in HEADLINES for sheet in _sheets_of(key, analysis.verdicts[key])),
            Sheet("evidence", "More evidence"),
            Sheet("controls", "Controls", partial(tables.control_table, analysis)),
            Sheet("glyphs", "Spelling", partial(tables.glyph_table, analysis)),
            Sheet("credits", "Real texts", partial(_credits, analysis), _CREDITS, slow=True),
        ]


_CREDITS = "The real texts that the answers rest on. voytui holds figures from them, and none of their text."


def _sheets_of(key: str, verdict: Verdict) -> list[Sheet]:
    """The question's own sheet has its summary, and the first of its tables that has any rows."""
    made = {name: make(verdict) for name, make in verdict.TABLES.items()}
    first, *others = [name for name, table in made.items() if len(table)] or list(made)[:1]
    sheets = [Sheet(key, verdict.TITLE, partial(made.__getitem__, first), verdict.summary)]
    sheets += [
        Sheet(f"{key}.{name}", f" {title_of(name)}", partial(made.__getitem__, name)) for name in others
    ]
    for name, make in verdict.FIGURES.items():
        sheets.append(Sheet(f"{key}.{name}.figure", f" {title_of(name)}, plotted", partial(make, verdict)))
    return sheets


def _credits(analysis: Analysis) -> Table:
    return credits_document(credits_of(analysis.reference)).tables[0]
