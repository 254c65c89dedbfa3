"""The report on one text: the answers, a few pictures, the tables behind them, and the papers' figures."""

from collections.abc import Collection, Iterable, Sequence

from voytui.document import Answer, Block, Bullets, Column, Document, Listing, Section, Table
from voytui.report import tables
from voytui.report.citations import WORKS, bibtex_section, citations
from voytui.report.glyph_report import glyph_findings
from voytui.report.methods import methods_section
from voytui.report.page_report import page_findings
from voytui.report.papers import PAPERS
from voytui.report.plots import FIGURES, VERDICT_PLOTS
from voytui.report.provenance import describe_text, record_lines
from voytui.report.word_table import KEYWORD_COLUMNS, word_table
from voytui.studies.analysis import Analysis
from voytui.studies.records import repeat_command, run_record, text_record
from voytui.verdicts import CAVEAT

_KEYWORDS = 20
_BY_INFORMATION = 10
_LONGEST_WORD = 40
_LAYOUT_ROWS = 4
_FALSE_DISCOVERIES = 0.05
_NO_CLEAR_KEYWORD = "None of these stands out: chance alone could gather each of them as much."
KEYWORD_NOTE = (
    "Keywords come in bursts, as the names of topics do. Intermittency is near 1 for a word placed at "
    "random, and the score Ω weighs that by the count. p is the chance of such bursts at random, and stops "
    "at 1e-15; q < 0.05 keeps false discoveries to one in twenty. Information is what the word tells of the "
    "place in the text, in bits."
)


def answers(analysis: Analysis) -> dict[str, Answer]:
    return {
        key: Answer(verdict.QUESTION, verdict.short_answer, verdict.summary)
        for key, verdict in analysis.verdicts.items()
        if verdict.HEADLINE
    }


def analysis_document(
    analysis: Analysis, starred: Collection[str] = (), figures: bool = False, studies: Sequence[Section] = ()
) -> Document:
    def drawn(*names: str) -> list[Block]:
        return [FIGURES[name](analysis) for name in names] if figures else []

    text = analysis.text
    layout = tables.layout_table(analysis, _LAYOUT_ROWS)
    glyphs = [*glyph_findings(analysis.structure), tables.predictability_table(analysis)]
    sections = [
        verdict_section(analysis),
        Section("At a glance", drawn(*VERDICT_PLOTS, "h2", "strips", "pages")),
        Section("The opening under the key", analysis.verdicts.language.reading_blocks()),
        Section("Reading notes", [Bullets(text.notes)]),
        Section("Keywords", [*keyword_blocks(analysis), *drawn("keywords")]),
        Section("Starred words", [_star_table(analysis, starred)]),
        Section("Evidence for the verdicts", [*_evidence(analysis), *drawn("reference")]),
        Section("Measurements", [tables.measurement_table(analysis), tables.control_table(analysis)]),
        Section("Glyphs and word structure", [*glyphs, *drawn("pairs", "lengths")]),
        Section("Where the text changes", page_findings(analysis.pages)),
        Section("Layout", [layout or layout.note]),
        *studies,
        methods_section(analysis),
        _record_section(analysis),
        citations(WORKS, reference=True, transliteration=text.format == "ivtff"),
    ]
    for paper in PAPERS:
        paper_tables = [make(analysis) for make in paper.tables.values()]
        blocks = [paper.summary(analysis), *paper_tables, *drawn(*paper.figures)]
        sections.append(Section(f"Appendix: {paper.title}", blocks, appendix=True))
    return Document(text.name, describe_text(text_record(text)), [*sections, bibtex_section()])


def verdict_section(analysis: Analysis) -> Section:
    blocks: list[Block] = []
    for key, answer in answers(analysis).items():
        blocks += [answer, *analysis.verdicts[key].exhibits()]
    return Section("Verdicts", [*blocks, " ".join([*analysis.judged.notes, CAVEAT])])


def keyword_blocks(analysis: Analysis) -> list[Block]:
    words = analysis.words
    keywords = word_table(words).only(*KEYWORD_COLUMNS).take(words.keywords(_KEYWORDS))
    blocks: list[Block] = [
        Table("", _with_readings(keywords, analysis), KEYWORD_NOTE)
        if keywords
        else "No readable word occurs five times, so there are no keywords."
    ]
    if keywords and not any(q < _FALSE_DISCOVERIES for q in keywords["q"]):
        blocks.insert(0, _NO_CLEAR_KEYWORD)
    informative = [row["word"][:_LONGEST_WORD] for row in analysis.information.keywords[:_BY_INFORMATION]]
    if informative and analysis.information.scale:
        blocks.append(
            f"By information, in parts of {analysis.information.scale:,} words: {', '.join(informative)}."
        )
    return blocks


def _with_readings(words: Table, analysis: Analysis) -> list[Column]:
    """Each word's reading stands beside it, where a key is trusted."""
    language = analysis.verdicts.language
    if not (language.trusted and language.best):
        return words.columns
    spelt, *figures = words.columns
    return [spelt, Column("reading", "Reading", language.best.read_each(list(spelt.values))), *figures]


def _star_table(analysis: Analysis, starred: Collection[str]) -> Table:
    stars = word_table(analysis.words).take(analysis.text.ids_of(starred))
    return Table("", _with_readings(stars.only(*KEYWORD_COLUMNS, "selectivity", "degree"), analysis))


def _evidence(analysis: Analysis) -> Iterable[Table]:
    in_appendix = {name for paper in PAPERS for name in paper.tables}
    for verdict in analysis.verdicts.values():
        yield from (make(verdict) for name, make in verdict.TABLES.items() if name not in in_appendix)


def _record_section(analysis: Analysis) -> Section:
    record = record_lines(run_record(analysis.text, analysis.options), analysis.reference_sha256)
    return Section(
        "Run record",
        [Bullets(record), "To repeat:", Listing(repeat_command(analysis.text, analysis.options))],
    )
