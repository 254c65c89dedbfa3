"""The text's layout, and the comparisons, sensitivity studies and batches that have been run."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from voytui.document import Column, Picture, Table, figure
from voytui.engine.usage import Marker
from voytui.report.tables import layout_table
from voytui.searching.query import escaped
from voytui.tui.bases.sheets import Body, Sheet, SheetView
from voytui.tui.messages import Go, WordChoice, to_word, to_words
from voytui.tui.open_text import Reading, StudyRun
from voytui.tui.widgets.heatmap import CellMap

_INVITATION = "Press c to compare, S for a sensitivity study, or B for a batch."
_GLYPH_QUERIES = {"paragraph_start": "{}*", "line_start": "{}*", "line_end": "*{}", "first_line": "*{}*"}


class StudiesView(SheetView):
    map: CellMap
    HELP = (
        "Layout shows the words and glyphs that favour a place in the line or paragraph.\n\n"
        "c compares the text with its own parts, a generated control, a reference language or another open "
        "text. Mark several with Tab to rank them. "
        "S reruns it under other readings, with any other open transliterations. B analyses a whole "
        "folder. The results stay here, and comparisons and sensitivity studies go into the exported report."
    )

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.map = CellMap(self._describe_cell, shares=False)
        self.map.column = 1

    def _describe_cell(self) -> str:
        heatmap = self.map.heatmap
        value = figure(heatmap.values[self.map.cursor, self.map.column], ".2f")
        return (
            f"{heatmap.rows[self.map.cursor]} and {heatmap.columns[self.map.column]}: {heatmap.scale} {value}"
        )

    def sheets(self) -> list[Sheet]:
        sheets = []
        if analysis := self.reading.analysis:
            sheets.append(
                Sheet("layout", "Layout", partial(layout_table, analysis), _INVITATION, self._follow)
            )
        for number, run in enumerate(self.reading.studies):
            sheets += _sheets_of(number, run)
        return sheets

    def _follow(self, row: Mapping[str, Any]) -> Go:
        if row["of"] == "glyphs":
            return to_words(WordChoice(_GLYPH_QUERIES[row["at"]].format(escaped(row["item"]))))
        return to_word(self.reading.text.index[row["item"]])

    def show(self, target: int) -> None:
        """A study's number."""
        super().show(f"{target}.0")


def _sheets_of(number: int, run: StudyRun) -> list[Sheet]:
    document = run.document
    blocks = [block for section in document.without() for block in section.blocks]
    bodies: list[Body] = [*document.tables, *(block for block in blocks if isinstance(block, Picture))]
    sheets = [Sheet(str(number), f"{number + 1} {run.title}")]
    for place, body in enumerate(bodies or [Table("Summary", [Column("", "", [])])]):
        about = f"{body.title}." if place else " ".join(document.opening or [document.subtitle])
        summary = f"Run on {run.run_on}. {about}"
        of_glyphs = isinstance(body, Table) and body.columns[0].key == "glyphs"
        follow = _to_words_holding if of_glyphs else None
        sheets.append(Sheet(f"{number}.{place}", body.title, partial(_same, body), summary, follow))
    return sheets


def _to_words_holding(marker: Marker) -> Go:
    before = "*" if marker.parts[0] else ""
    after = "*" if marker.parts[-1] else ""
    return to_words(WordChoice(before + escaped("".join(marker.parts)) + after))


def _same(body: Body) -> Body:
    return body
