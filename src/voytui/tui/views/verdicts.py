"""Each verdict with the figures behind it, and the reference that it rests on."""

from collections.abc import Callable
from functools import partial
from typing import Any

from voytui.document import Table
from voytui.report import tables
from voytui.report.reference_reports import credits_document, credits_of
from voytui.studies.analysis import Analysis
from voytui.tui.bases.sheets import Body, Sheet, SheetView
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
    """Its first table goes under the question's own name, and any others, and its figures, under theirs."""
    makers: list[tuple[str, Callable[[Any], Body]]] = [*verdict.TABLES.items(), *verdict.FIGURES.items()]
    first, *others = makers
    return [
        Sheet(key, verdict.TITLE, partial(first[1], verdict), verdict.summary),
        *(
            Sheet(f"{key}.{number}", f" {name.capitalize()}", partial(make, verdict))
            for number, (name, make) in enumerate(others)
        ),
    ]


def _credits(analysis: Analysis) -> Table:
    return credits_document(credits_of(analysis.reference)).tables[0]
