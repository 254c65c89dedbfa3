"""The one table of how each kind of study is reported."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from voytui.document import Document, Picture, Section, Table
from voytui.report import glyph_report, page_report
from voytui.report.citations import WHAT_TO_CITE
from voytui.report.comparison_plots import COMPARISON_PLOTS
from voytui.report.comparison_report import comparison_document
from voytui.report.comparison_tables import COMPARISON_TABLES
from voytui.report.formats import FIGURE_FORMATS, REPORT_FORMATS, TABLE_FORMATS, named
from voytui.report.key_report import key_document, key_table
from voytui.report.search_report import concordance_table, search_document
from voytui.report.sensitivity_report import sensitivity_document
from voytui.studies.comparison import Comparison
from voytui.studies.glyph_study import GlyphStudy
from voytui.studies.key_study import KeyStudy
from voytui.studies.page_study import PageStudy
from voytui.studies.searches import Search
from voytui.studies.stability import Sensitivity
from voytui.studies.study import Study


@dataclass(frozen=True)
class _Report:
    """Tables and figures are by name, and the first is the default."""

    document: Callable[[Any], Document]
    tables: Mapping[str, Callable[[Any], Table]] = field(default_factory=dict)
    figures: Mapping[str, Callable[[Any], Picture]] = field(default_factory=dict)


_REPORTS: dict[type[Study], _Report] = {
    Comparison: _Report(comparison_document, COMPARISON_TABLES, COMPARISON_PLOTS),
    GlyphStudy: _Report(
        glyph_report.glyph_document,
        {"glyphs": glyph_report.glyph_use_table, "similar": glyph_report.similar_word_table},
        {"pairs": glyph_report.pair_map, "decay": glyph_report.decay_plot},
    ),
    KeyStudy: _Report(key_document, {"key": key_table}),
    PageStudy: _Report(
        page_report.page_document,
        {
            "pages": page_report.page_table,
            "similarity": page_report.similarity_table,
            "bifolios": page_report.bifolio_table,
            "topics": page_report.shared_keyword_table,
        },
        {"pages": page_report.page_map, "information": page_report.information_plot},
    ),
    Search: _Report(search_document, {"concordance": concordance_table}),
    Sensitivity: _Report(sensitivity_document),
}


def study_formats(study: Study) -> tuple[str, ...]:
    """Return the formats of reports, and those of tables and figures if this kind of study has any."""
    report = _REPORTS[type(study)]
    tables = TABLE_FORMATS if report.tables else ()
    figures = FIGURE_FORMATS if report.figures else ()
    return (*REPORT_FORMATS, *tables, *figures)


def study_document(study: Study) -> Document:
    """Return the whole report on a study of any kind, ready for any format."""
    return _REPORTS[type(study)].document(study)


def study_sections(study: Study) -> list[Section]:
    """Without what to cite, for a page that has more on it."""
    return [section for section in study_document(study).sections if section.title != WHAT_TO_CITE]


def study_table(study: Study, name: str | None) -> Table:
    """Return the study's table of this name, by default its first. An unknown name is refused."""
    return named(_REPORTS[type(study)].tables, name, "table")(study)


def study_figure(study: Study, name: str | None) -> Picture:
    """Return the study's figure of this name, by default its first. An unknown name is refused."""
    return named(_REPORTS[type(study)].figures, name, "figure")(study)
