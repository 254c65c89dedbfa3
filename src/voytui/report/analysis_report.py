"""The report on one text."""

from collections.abc import Collection

from voytui.document import Answer, Block, Bullets, Document, Section, Table
from voytui.report import tables
from voytui.report.glyph_report import glyph_findings
from voytui.report.page_report import page_findings
from voytui.report.plots import FIGURES
from voytui.report.provenance import citations, describe_text, record_lines
from voytui.studies.analysis import Analysis
from voytui.studies.records import repeat_command, run_record, text_record
from voytui.verdicts import CAVEAT

_KEYWORDS = 20
KEYWORD_NOTE = (
    "Keywords come in bursts, as the names of topics do. Ω ranks them. p is the chance of such bursts at "
    "random, and q < 0.05 keeps false discoveries to one in twenty. p stops at 1e-15. Info is Montemurro and "
    "Zanette's measure."
)


def answers(analysis: Analysis) -> dict[str, Answer]:
    return {
        key: Answer(verdict.QUESTION, verdict.short_answer, verdict.summary)
        for key, verdict in analysis.verdicts.items()
        if verdict.HEADLINE
    }


def analysis_document(analysis: Analysis, starred: Collection[str] = (), figures: bool = False) -> Document:
    text, words = analysis.text, analysis.words
    everything = tables.word_table(words)
    keywords = everything.only(*tables.KEYWORD_COLUMNS).take(words.keywords(_KEYWORDS))
    stars = everything.take(text.ids_of(starred))
    scale = analysis.information.scale
    by_information = ", ".join(word[:40] for word in text.spelt(words.keywords(10, "information")))
    layout = tables.layout_table(analysis, 4)
    keyword_blocks: list[Block] = [
        Table("", keywords.columns, KEYWORD_NOTE)
        if keywords
        else "No readable word occurs five times, so there are no keywords.",
        f"By information, in parts of {scale:,} words: {by_information}." if scale and by_information else "",
    ]
    record = record_lines(run_record(text, analysis.options), analysis.reference_sha256)
    evidence: list[Block] = []
    for verdict in analysis.verdicts.values():
        evidence += verdict.tables() if verdict.HEADLINE else [*verdict.tables(), verdict.summary]
    sections = [
        Section(
            "Verdicts",
            [*answers(analysis).values(), " ".join([*analysis.judged.notes, CAVEAT])],
        ),
        Section("Reading notes", [Bullets(text.notes)]),
        Section("Keywords", keyword_blocks),
        Section(
            "Starred words", [Table("", stars.only(*tables.KEYWORD_COLUMNS, "selectivity", "degree").columns)]
        ),
        Section(
            "Measurements",
            [tables.measurement_table(analysis), tables.glyph_table(analysis), tables.law_table(analysis)],
        ),
        Section("Evidence for the verdicts", [*evidence, tables.control_table(analysis)]),
        Section("Glyphs and word structure", glyph_findings(analysis.structure)),
        Section("Where the text changes", page_findings(analysis.pages)),
        Section("Layout", [layout or layout.note]),
        Section("Figures", [plot(analysis) for plot in FIGURES.values() if figures]),
        Section(
            "Run record",
            [Bullets([*record, f"To repeat: {repeat_command(text, analysis.options)}"])],
        ),
        citations(text.format == "ivtff"),
    ]
    return Document(text.name, describe_text(text_record(text)), sections)
