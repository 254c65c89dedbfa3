"""Any result, in any format that suits it. The heavy renderers and the studies load only when asked for."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from voytui.document import Document, Picture, Section, Table
from voytui.errors import VoytuiError
from voytui.files import Content, PathLike, check_writable, write_atomically
from voytui.report.analysis_report import analysis_document, works_of
from voytui.report.as_csv import to_csv
from voytui.report.as_latex import to_latex
from voytui.report.as_markdown import to_markdown
from voytui.report.as_text import to_text
from voytui.report.citations import bibtex
from voytui.report.formats import (
    ANALYSIS_FORMATS,
    FIGURE_FORMATS,
    NETWORK_FORMATS,
    TABLE_FORMATS,
    format_of,
)
from voytui.report.plots import figure_maker
from voytui.report.publishing import linked, numbered
from voytui.report.tables import table_maker
from voytui.serialise import to_json
from voytui.studies.analysis import Analysis
from voytui.studies.study import Study

Found = TypeVar("Found")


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
    content = render(result, format, starred=starred, figure=figure, table=table, studies=studies, path=path)
    write_atomically(path, content)


def formats_for(result: Analysis | Study) -> tuple[str, ...]:
    """Return the formats that this kind of result can be written in."""
    if isinstance(result, Analysis):
        return ANALYSIS_FORMATS
    from voytui.report.study_reports import study_formats

    return study_formats(result)


def render(
    result: Analysis | Study,
    format: str,
    *,
    starred: Collection[str] = (),
    figure: str | None = None,
    table: str | None = None,
    studies: Sequence[Study] = (),
    path: Path | None = None,
) -> Content:
    """Return what `export` writes. Links to images on disk are relative to `path`, the report's own."""
    if not isinstance(result, Analysis):
        return _render_study(result, format, figure, table, path)
    if format in TABLE_FORMATS:
        return _render_table(table_maker(table or "words")(result), format)
    if format in FIGURE_FORMATS:
        return render_plot(figure_maker(figure or "keywords")(result), format)
    if format == "bibtex":
        return bibtex(works_of(result))
    if format in NETWORK_FORMATS:
        from voytui.report.as_network import to_network

        return to_network(result.words, format)
    if format == "json":
        stars = result.words.rows(result.text.ids_of(starred))
        more = {"starred": stars, "studies": [study.to_dict() for study in studies]}
        return to_json(result.to_dict() | {key: value for key, value in more.items() if value})
    appended = _sections_of(studies) if studies else []
    document = analysis_document(result, starred, format == "html", appended)
    return _render_report(result, document, format, path)


def _render_study(
    study: Study, format: str, figure: str | None, table: str | None, path: Path | None
) -> Content:
    from voytui.report.study_reports import study_document, study_figure, study_table

    if format in TABLE_FORMATS:
        return _render_table(study_table(study, table), format)
    if format in FIGURE_FORMATS:
        return render_plot(study_figure(study, figure), format)
    return to_json(study) if format == "json" else _render_report(study, study_document(study), format, path)


def _render_report(result: Analysis | Study, document: Document, format: str, path: Path | None) -> str:
    if format == "html":
        from voytui.report.key_report import interlinear_sections

        # It goes last, so that every table has the same number in every format.
        document = replace(document, sections=[*document.sections, *interlinear_sections(result)])
    return render_document(numbered(linked(document, path.parent if path else Path())), format)


def _sections_of(studies: Sequence[Study]) -> list[Section]:
    from voytui.report.study_reports import study_sections

    return [section for study in studies for section in study_sections(study)]


def _render_table(table: Table, format: str) -> str:
    return to_csv(table) if format == "csv" else to_latex(table)


def render_plot(plot: Picture, format: str) -> bytes:
    """Return the bytes of a plot or heatmap as an SVG, PDF or PNG file."""
    from voytui.report.figures import to_figure

    return to_figure(plot, format)


def render_findings(found: Found, document: Callable[[Found], Document], format: str) -> str:
    """Return what was found as JSON, or else its `document` as HTML, Markdown or text."""
    return to_json(found) if format == "json" else render_document(document(found), format)


def render_document(document: Document, format: str) -> str:
    """Return the document as HTML or Markdown, or as plain text for any other format."""
    if format == "html":
        from voytui.report.as_html import to_html

        return to_html(document)
    return to_markdown(document) if format == "markdown" else to_text(document)
