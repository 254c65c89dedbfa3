"""Where the text changes, and which of its pages are alike."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from voytui.document import Heatmap
from voytui.engine.keyness import Mark
from voytui.report import page_report
from voytui.studies.page_labels import Section
from voytui.studies.page_study import MOST_CLUSTERS, Cluster, Page, PageStudy, study_pages
from voytui.tui.background import once
from voytui.tui.bases.sheets import SHEET_HELP, Panel, PlotPanel, Sheet, SheetView
from voytui.tui.keys import NO_KEY, key
from voytui.tui.messages import Go, WordChoice, to_words
from voytui.tui.open_text import Reading
from voytui.tui.widgets.heatmap import SquareMap
from voytui.tui.widgets.rows import Rows
from voytui.verdicts.wording import plural


def _map(study: PageStudy) -> Heatmap:
    return replace(page_report.page_map(study), caption="Stronger is more alike; ┬ is a change.")


class PagesView(SheetView):
    HELP = (
        "Clusters and changes are found from the glyph pairs alone, and any labels are laid over them "
        f"afterwards. {SHEET_HELP}\n\n"
        "On the map, ▼ is the cursor and ┬ a change. Left and right move by a page, and Page Up and Page "
        "Down from change to change. Enter on a page or a change opens its text, and on a cluster or a "
        "section lists the words that mark it.\n\n"
        "+ and - ask for more or fewer clusters, and i opens the page's image."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("plus", "clusters(1)", "More clusters", show=True, id="more_clusters"),
        key("minus", "clusters(-1)", "Fewer clusters", id="fewer_clusters"),
        key(NO_KEY, "own_clusters", "As many clusters as stand apart"),
    ]

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.map = SquareMap(self._describe_page)
        self.study: PageStudy | None = None
        self._asked: int | None = None
        # The analysis has all of this but the topics.
        self._whole = once(partial(study_pages, reading.text, seed=reading.run_options.seed))

    def draw(self) -> None:
        """It need not wait for the rest of the analysis."""
        if self.reading.analysis and not self._asked:
            self._was_studied(self.reading.analysis.pages)
        else:
            self.in_background(lambda _: self._whole(clusters=self._asked), self._was_studied)

    def _was_studied(self, study: PageStudy) -> None:
        self.study = study
        super().draw()

    def _ask_for(self, clusters: int | None) -> None:
        self._asked = clusters
        self.draw()

    def action_clusters(self, more: int) -> None:
        if self.study and (judged := sum(cluster.pages for cluster in self.study.clusters)):
            wanted = (self._asked or len(self.study.clusters)) + more
            self._ask_for(max(1, min(wanted, judged, MOST_CLUSTERS)))

    def action_own_clusters(self) -> None:
        self._ask_for(None)

    def sheets(self) -> list[Sheet]:
        if not (study := self.study):
            return []
        grouping = page_report.grouping(study)
        about = f"{page_report.rebinding(study)} {grouping}".strip()
        sheets = [Sheet("Map", [Panel("Map", partial(_map, study))], about)] if len(study.map.rows) else []
        changes = Panel("Changes", partial(page_report.change_table, study), lambda row: Go("text", row.word))
        sheets.append(Sheet("Changes", [changes], page_report.changing(study)))
        clusters = [Panel("Clusters", partial(page_report.cluster_table, study), self._to_cluster)]
        if matching := page_report.matching(study):
            clusters.append(Panel("Against labels", partial(page_report.agreement_table, study)))
        sheets.append(Sheet("Clusters", clusters, f"{grouping} {matching or ''}"))
        topics: list[Panel] = [PlotPanel("By scale", lambda: page_report.information_plot(self._whole()))]
        if study.sections:
            topics.insert(0, Panel("Keywords", partial(page_report.section_table, study), self._to_section))
            topics.append(Panel("Shared", lambda: page_report.shared_keyword_table(self._whole()), slow=True))
        sheets.append(Sheet("Topics", topics))
        if study.bifolios:
            bifolios = Panel("Bifolios", partial(page_report.bifolio_table, study))
            sheets.append(Sheet("Bifolios", [bifolios], page_report.pairing(study)))
        pages = Panel("Pages", partial(page_report.page_table, study), lambda page: Go("text", page.start))
        return [*sheets, Sheet(f"All {study.unit}s", [pages])]

    def text_line(self) -> int | None:
        position = self.grid.field("start") if self.grid.display else None
        if self.study and self.map.display:
            position = self._page_under_cursor(self.study).start
        return None if position is None else int(self.reading.text.line_of[position])

    def _page_under_cursor(self, study: PageStudy) -> Page:
        return study.pages[int(study.map.rows[self.map.column])]

    def _describe_page(self) -> str:
        if not (study := self.study):
            return ""
        page = self._page_under_cursor(study)
        name = page.page if study.unit == "page" else f"Block {page.page}"
        size = plural(page.words, self.reading.unit)
        nearest = self.map.heatmap.columns[page_report.most_alike(study, self.map.column)]
        return f"{name} · {size} · cluster {page.cluster} · most like {nearest}"

    def on_rows_selected(self, event: Rows.Selected) -> None:
        if event.rows is self.map and self.study:
            self.post_message(Go("text", self._page_under_cursor(self.study).start))

    def _to_marks(self, marks: Iterable[Mark], title: str) -> Go:
        return to_words(WordChoice(ids=[self.reading.text.index[mark.word] for mark in marks], title=title))

    def _to_cluster(self, cluster: Cluster) -> Go:
        return self._to_marks(cluster.marks, f"Marks of cluster {cluster.cluster}")

    def _to_section(self, section: Section) -> Go:
        return self._to_marks(section.keywords, f"Marks of {section.name}")
