"""Each verdict with the figures behind it, and the reference that it rests on."""

from functools import cache, partial

from voytui.document import Table
from voytui.papers.amancio_table import table_one
from voytui.report import tables
from voytui.report.reference_reports import credits_document, credits_of, table_one_document
from voytui.tui.views.pages import Page, PagedView
from voytui.verdicts import CAVEAT
from voytui.verdicts.verdict import Verdict


def _pages_of(key: str, verdict: Verdict) -> list[Page]:
    """Its first table goes under the question's own name, and any others under theirs."""
    first, *others = verdict.TABLES.items()
    return [
        Page(key, verdict.TITLE, partial(first[1], verdict), verdict.summary),
        *(
            Page(name, f" {name.capitalize()}", partial(make, verdict), verdict.summary)
            for name, make in others
        ),
    ]


class VerdictsView(PagedView):
    HELP = (
        "Our calibrated answer comes first, with the papers' own figures beside it. Choose a page on the "
        "left; Enter or Tab moves into its table. There, Enter on a measurement opens it, and Enter on a "
        f"language compares the text with it.\n\n{CAVEAT}"
    )

    def pages(self) -> list[Page]:
        if not (analysis := self.reading.analysis):
            return []
        length = analysis.judged.tokens

        @cache
        def reference_tables() -> list[Table]:
            return table_one_document(table_one(analysis.reference, length)).tables

        at_length = (
            "Paper 1's Table 1 for the reference, at this text's length. “new” is a text in each language."
        )
        return [
            Page("answers", "Answers"),
            *(page for key, verdict in analysis.verdicts.items() for page in _pages_of(key, verdict)),
            Page("evidence", "Evidence"),
            Page("controls", "Controls", partial(tables.control_table, analysis)),
            Page("glyphs", "Glyphs", partial(tables.glyph_table, analysis)),
            Page("laws", "Laws", partial(tables.TABLES["laws"], analysis)),
            Page("reference", "Reference"),
            Page("table", "Table 1", lambda: reference_tables()[0], at_length),
            Page(
                "variation", "Variation", lambda: reference_tables()[1], "v = sd / mean, with 95% intervals."
            ),
            Page("credits", "Credits", lambda: credits_document(credits_of(analysis.reference)).tables[0]),
        ]
