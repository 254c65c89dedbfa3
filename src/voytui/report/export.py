"""Any result, in any format that suits it. The heavy renderers load only when asked for."""

from collections.abc import Callable, Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

from voytui.document import Document, Picture, Section, Table
from voytui.errors import VoytuiError
from voytui.files import Content, PathLike, check_writable, write_atomically
from voytui.report.analysis_report import analysis_document
from voytui.report.as_csv import to_csv
from voytui.report.as_latex import to_latex
from voytui.report.as_markdown import to_markdown
from voytui.report.as_text import to_text
from voytui.report.citations import WHAT_TO_CITE, bibtex
from voytui.report.comparison_plots import COMPARISON_PLOTS
from voytui.report.comparison_report import comparison_document
from voytui.report.comparison_tables import COMPARISON_TABLES
from voytui.report.formats import (
    ANALYSIS_FORMATS,
    FIGURE_FORMATS,
    NETWORK_FORMATS,
    REPORT_FORMATS,
    TABLE_FORMATS,
    format_of,
)
from voytui.report.glyph_report import glyph_document, glyph_use_table, pair_map
from voytui.report.key_report import key_document, key_table
from voytui.report.page_report import page_document, page_map, page_table
from voytui.report.plots import figure_maker
from voytui.report.search_report import concordance_table, search_document
from voytui.report.sensitivity_report import sensitivity_document
from voytui.report.tables import table_maker
from voytui.serialise import to_json
from voytui.studies.analysis import Analysis
from voytui.studies.comparison import Comparison
from voytui.studies.glyph_study import GlyphStudy
from voytui.studies.key_study import KeyStudy
from voytui.studies.page_study import PageStudy
from voytui.studies.searches import Search
from voytui.studies.stability import Sensitivity
from voytui.studies.study import Study

Found = TypeVar("Found")

STUDY_DOCUMENTS: dict[type, Callable[[Any], Document]] = {
    Comparison: comparison_document,
    Sensitivity: sensitivity_document,
    GlyphStudy: glyph_document,
    PageStudy: page_document,
    KeyStudy: key_document,
    Search: search_document,
}
# By name. The first is the default.
STUDY_TABLES: dict[type, Mapping[str, Callable[[Any], Table]]] = {
    Search: {"concordance": concordance_table},
    Comparison: COMPARISON_TABLES,
    GlyphStudy: {"glyphs": glyph_use_table},
    PageStudy: {"pages": page_table},
    KeyStudy: {"key": key_table},
}
STUDY_FIGURES: dict[type, Mapping[str, Callable[[Any], Picture]]] = {
    Comparison: COMPARISON_PLOTS,
    GlyphStudy: {"pairs": pair_map},
    PageStudy: {"pages": page_map},
}


def export(
    result: Analysis | Study,
    path: PathLike,
    *,
    format: str | None = None,
    starred: Collection[str] = (),
    figure: str | None = None,
    table: str | None = None,
    studies: Sequence[Study] = (),
) -> None:
    """Write a result to a file, in the format that its suffix names. An input is never overwritten.

    Parameters
    ----------
    result : Analysis or a study
    path : path
        `.html`, `.md`, `.json` and `.txt` give the report, `.csv` and `.tex` a table, and `.svg`, `.pdf` and
        `.png` a figure. An analysis also has `.graphml` and `.gexf` for its network, and `.bib`.
    format : str, optional
        Overrides the suffix.
    starred : collection of str
        Words that an analysis's report lists beside its keywords.
    figure, table : str, optional
        Which of the result's figures or tables. A wrong name's error lists them all.
    studies : sequence of studies
        Are added to an analysis's report.

    Examples
    --------
    >>> import voytui
    >>> analysis = voytui.analyze(voytui.Text.from_words("a b a c a b b".split()))
    >>> voytui.export(analysis, "words.csv", table="words")
    >>> open("words.csv").readline().split(",")[:2]
    ['word', 'count']
    """
    path = Path(path)
    allowed = formats_for(result)
    if format and format not in allowed:
        raise VoytuiError(f"Unknown format {format!r}. Give one of {', '.join(allowed)}.")
    format = format or format_of(path, allowed, "text")
    check_writable(path, [each for shown in (result, *studies) for each in shown.sources])
    write_atomically(
        path, render(result, format, starred=starred, figure=figure, table=table, studies=studies)
    )


def formats_for(result: Analysis | Study) -> tuple[str, ...]:
    if isinstance(result, Analysis):
        return ANALYSIS_FORMATS
    tables = TABLE_FORMATS if type(result) in STUDY_TABLES else ()
    figures = FIGURE_FORMATS if type(result) in STUDY_FIGURES else ()
    return (*REPORT_FORMATS, *tables, *figures)


def render(
    result: Analysis | Study,
    format: str,
    *,
    starred: Collection[str] = (),
    figure: str | None = None,
    table: str | None = None,
    studies: Sequence[Study] = (),
) -> Content:
    if format in TABLE_FORMATS:
        chosen = (
            table_maker(table or "words")
            if isinstance(result, Analysis)
            else _named(STUDY_TABLES[type(result)], table, "table")
        )
        return (to_csv if format == "csv" else to_latex)(chosen(cast(Any, result)))
    if format in FIGURE_FORMATS:
        drawn = (
            figure_maker(figure or "keywords")
            if isinstance(result, Analysis)
            else _named(STUDY_FIGURES[type(result)], figure, "figure")
        )
        return render_plot(drawn(cast(Any, result)), format)
    if not isinstance(result, Analysis):
        return render_findings(result, study_document, format)
    if format == "bibtex":
        return bibtex()
    if format in NETWORK_FORMATS:
        from voytui.report.as_network import to_network

        return to_network(result.words, format)
    if format == "json":
        stars = result.words.rows(result.text.ids_of(starred))
        more = {"starred": stars, "studies": [study.to_dict() for study in studies]}
        return to_json(result.to_dict() | {key: value for key, value in more.items() if value})
    appended = [section for study in studies for section in study_sections(study)]
    return render_document(analysis_document(result, starred, format == "html", appended), format)


def _named(makers: Mapping[str, Found], name: str | None, kind: str) -> Found:
    if name and name not in makers:
        raise VoytuiError(f"There is no {kind} {name!r}. Give one of {', '.join(makers)}.")
    return makers[name or next(iter(makers))]


def render_plot(plot: Picture, format: str) -> bytes:
    from voytui.report.figures import to_figure

    return to_figure(plot, format)


def study_document(study: Study) -> Document:
    return STUDY_DOCUMENTS[type(study)](study)


def study_sections(study: Study) -> list[Section]:
    """Without what to cite, for a page that has more on it."""
    return [section for section in study_document(study).sections if section.title != WHAT_TO_CITE]


def render_findings(found: Found, document: Callable[[Found], Document], format: str) -> str:
    return to_json(found) if format == "json" else render_document(document(found), format)


def render_document(document: Document, format: str) -> str:
    if format == "html":
        from voytui.report.as_html import to_html

        return to_html(document)
    return to_markdown(document) if format == "markdown" else to_text(document)
