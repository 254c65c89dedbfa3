"""The text's layout, and the comparisons, sensitivity studies and batches that have been run."""

from functools import partial

from voytui.document import Document, Table
from voytui.report.tables import layout_table
from voytui.tui.views.pages import Page, PagedView


class StudiesView(PagedView):
    HELP = (
        "Layout shows the words and glyphs that favour a place in the line or paragraph.\n\n"
        "c compares the text with its own parts, a generated control, a reference language or another open "
        "text. S reruns it under other readings, with any other open transliterations. B analyses a whole "
        "folder. The results stay here, and comparisons and sensitivity studies go into the exported report."
    )

    def pages(self) -> list[Page]:
        pages = []
        if analysis := self.reading.analysis:
            more = "Press c to compare, S for a sensitivity study, or B for a batch."
            pages.append(Page("layout", "Layout", partial(layout_table, analysis), more))
        for number, (title, document, _) in enumerate(self.reading.studies):
            pages.append(Page(str(number), title))
            pages += [
                Page(
                    f"{number}.{place}",
                    table.title.removeprefix("Marks of "),
                    partial(_same, table),
                    _summary(document, table, place),
                )
                for place, table in enumerate(document.tables)
            ]
        return pages

    def show(self, target: int) -> None:
        """A study's number."""
        super().show(f"{target}.0")


def _same(table: Table) -> Table:
    return table


def _summary(document: Document, table: Table, place: int) -> str:
    return table.title if place else " ".join(document.opening or [document.subtitle])
