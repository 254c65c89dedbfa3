"""Where the text changes, and which of its pages are alike."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.binding import BindingType

from voytui.document import Heatmap
from voytui.engine.keyness import Mark
from voytui.report import page_report
from voytui.studies.analysis import Analysis
from voytui.studies.page_labels import Section
from voytui.studies.page_study import MOST_CLUSTERS, Cluster, Page, PageStudy, study_pages
from voytui.tui.bases.sheets import Sheet
from voytui.tui.bases.study_view import StudyView
from voytui.tui.keys import key
from voytui.tui.messages import Go, WordChoice, to_text, to_words
from voytui.tui.open_text import Reading
from voytui.tui.widgets.heatmap import SquareMap
from voytui.tui.widgets.rows import Rows
from voytui.verdicts.wording import plural


def _map(study: PageStudy) -> Heatmap:
    return replace(page_report.page_map(study), caption="Stronger is more alike; ┬ is a change.")


class PagesView(StudyView[PageStudy]):
    map: SquareMap
    HELP = (
        "Clusters and changes are found from the glyph pairs alone, and any labels are laid over them "
        "afterwards. Choose a sheet with the arrows; Enter or Tab moves into it.\n\n"
        "On the map, ▼ is the cursor and ┬ a change. Left and right move by a page, and Page Up and Page "
        "Down from change to change. Enter on a page or a change opens its text, and on a cluster or a "
        "section lists the words that mark it.\n\n"
        "+ and - ask for more or fewer clusters, and = lets the text decide again."
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        key("plus", "clusters(1)", "More clusters", show=True, id="more_clusters"),
        key("minus", "clusters(-1)", "Fewer clusters", id="fewer_clusters"),
        key("equals_sign", "own_clusters", "As many clusters as stand apart"),
    ]

    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.map = SquareMap(self._describe_page)
        self._asked: int | None = None

    def study_in(self, analysis: Analysis) -> PageStudy:
        return analysis.pages

    def study_alone(self) -> PageStudy:
        return study_pages(self.reading.text, clusters=self._asked, seed=self.reading.run_options.seed)

    def _ask_for(self, clusters: int | None) -> None:
        self._asked = clusters
        self.run_study(self.study_alone)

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
        sheets = []
        if len(study.map.rows):
            sheets.append(Sheet("map", "Map", partial(_map, study), grouping))
        changes = partial(page_report.change_table, study)
        sheets.append(
            Sheet(
                "changes", "Changes", changes, page_report.changing(study), lambda row: to_text(row.word, 0)
            )
        )
        clusters = partial(page_report.cluster_table, study)
        sheets.append(Sheet("clusters", "Clusters", clusters, grouping, self._to_cluster))
        if matching := page_report.matching(study):
            sheets.append(Sheet("labels", "Labels", partial(page_report.agreement_table, study), matching))
        if study.sections:
            sections = partial(page_report.section_table, study)
            sheets.append(Sheet("sections", "Keywords", sections, follow=self._to_section))
        pages = partial(page_report.page_table, study)
        sheets.append(Sheet("pages", f"All {study.unit}s", pages, follow=lambda page: to_text(page.start, 0)))
        return sheets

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
            self.post_message(to_text(self._page_under_cursor(self.study).start, 0))

    def _to_marks(self, marks: Iterable[Mark], title: str) -> Go:
        return to_words(WordChoice(ids=[self.reading.text.index[mark.word] for mark in marks], title=title))

    def _to_cluster(self, cluster: Cluster) -> Go:
        return self._to_marks(cluster.marks, f"Marks of cluster {cluster.cluster}")

    def _to_section(self, section: Section) -> Go:
        return self._to_marks(section.keywords, f"Marks of {section.name}")
