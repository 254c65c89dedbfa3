"""The report on one text: a short main part with the answers, and appendices with the rest."""

from collections.abc import Collection, Sequence

from voytui.document import Answer, Block, Bullets, Column, Document, Listing, Section, Table
from voytui.report import tables
from voytui.report.citations import METHODS, Work, bibtex, citations, transliteration_works
from voytui.report.glyph_report import glyph_findings
from voytui.report.methods import methods_section
from voytui.report.page_report import page_findings
from voytui.report.papers import PAPERS
from voytui.report.plots import FIGURES, VERDICT_PLOTS
from voytui.report.provenance import describe_text, record_lines
from voytui.report.word_table import KEYWORD_COLUMNS, word_table
from voytui.studies.analysis import Analysis
from voytui.studies.images import page_images
from voytui.studies.records import input_record, repeat_command, run_record, text_record
from voytui.verdicts import CAVEAT

_KEYWORDS = 20
_BY_INFORMATION = 10
_LONGEST_WORD = 40
_LAYOUT_ROWS = 4
_FIGURES_A_PAPER = 2
_FALSE_DISCOVERY_RATE = 0.05
_NO_CLEAR_KEYWORD = "None of these stands out: chance alone could gather each of them as much."
KEYWORD_NOTE = (
    "Keywords come in bursts, as the names of topics do. Intermittency is near 1 for a word placed at "
    "random, and the score Ω weighs that by the count. p is the chance of such bursts at random, and stops "
    "at 1e-15; q < 0.05 keeps false discoveries to one in twenty. Information is what the word tells of the "
    "place in the text, in bits."
)


def answers(analysis: Analysis) -> dict[str, Answer]:
    """Return the answer to each headline question, by its verdict's key."""
    return {
        key: Answer(verdict.QUESTION, verdict.short_answer, verdict.summary)
        for key, verdict in analysis.verdicts.items()
        if verdict.HEADLINE
    }


def analysis_document(
    analysis: Analysis, starred: Collection[str] = (), figures: bool = False, studies: Sequence[Section] = ()
) -> Document:
    """Return the whole report. Of each verdict's and study's tables, the main part has only the first."""

    def drawn(*names: str) -> list[Block]:
        return [FIGURES[name](analysis) for name in names] if figures else []

    text = analysis.text
    verdicts = [_first_table(verdict.tables()) for verdict in analysis.verdicts.values() if verdict.HEADLINE]
    evidence = [block for main, _ in verdicts for block in main]
    more_evidence = [block for _, rest in verdicts for block in rest]
    glyphs, more_glyphs = _first_table(glyph_findings(analysis.structure))
    pages, more_pages = _first_table(page_findings(analysis.pages))
    layout = tables.layout_table(analysis, _LAYOUT_ROWS)
    main = [
        verdict_section(analysis),
        Section("Evidence for the verdicts", [*drawn(*VERDICT_PLOTS), *evidence]),
        Section("The opening under the key", analysis.verdicts.language.reading_blocks()),
        Section("Reading notes", [Bullets(text.notes)]),
        Section("Keywords", [*drawn("keywords", "strips"), *keyword_blocks(analysis)]),
        Section("Starred words", [_star_table(analysis, starred)]),
        Section("Measurements", [tables.measurement_table(analysis)]),
        Section("Glyphs and word structure", [*glyphs, *drawn("h2", "pairs")]),
        Section("Where the text changes", [*pages, *drawn("pages")]),
        *studies,
        methods_section(analysis),
        _record_section(analysis),
        citations(works_of(analysis), reference=True),
    ]
    appendices = {
        "Further evidence": [*more_evidence, tables.control_table(analysis)],
        "Glyphs, pages and lines": [
            tables.entropy_table(analysis),
            *more_glyphs,
            *more_pages,
            layout or layout.note,
        ],
    }
    for paper in PAPERS:
        appendices[paper.title] = [
            paper.summary(analysis),
            *(make(analysis) for make in paper.tables.values()),
            *drawn(*list(paper.figures)[:_FIGURES_A_PAPER]),
        ]
    appendices["BibTeX"] = [Listing(bibtex(works_of(analysis)))]
    sections = [*main, *(Section(title, blocks, appendix=True) for title, blocks in appendices.items())]
    return Document(text.name, describe_text(text_record(text)), sections, page_images(text))


def works_of(analysis: Analysis) -> list[Work]:
    """Return the works to cite for an analysis: its transliteration's, and its methods'."""
    return [*transliteration_works(input_record(analysis.text, analysis.options)), *METHODS]


def verdict_section(analysis: Analysis) -> Section:
    """Return the headline answers, each with its exhibits, and the caveats."""
    blocks: list[Block] = []
    for key, answer in answers(analysis).items():
        blocks += [answer, *analysis.verdicts[key].exhibits()]
    return Section("Verdicts", [*blocks, " ".join([*analysis.judged.notes, CAVEAT])])


def keyword_blocks(analysis: Analysis) -> list[Block]:
    """Return the table of keywords by intermittency, and a sentence with those by information."""
    words = analysis.words
    keywords = word_table(words).only(*KEYWORD_COLUMNS).take(words.keywords(_KEYWORDS))
    blocks: list[Block] = [
        Table("", _with_readings(keywords, analysis), KEYWORD_NOTE)
        if keywords
        else "No readable word occurs five times, so there are no keywords."
    ]
    if keywords and not any(q < _FALSE_DISCOVERY_RATE for q in keywords["q"]):
        blocks.insert(0, _NO_CLEAR_KEYWORD)
    informative = [row["word"][:_LONGEST_WORD] for row in analysis.information.keywords[:_BY_INFORMATION]]
    if informative and analysis.information.scale:
        blocks.append(
            f"By information, in parts of {analysis.information.scale:,} words: {', '.join(informative)}."
        )
    return blocks


def _first_table(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """The blocks up to and with the first table, and those after it."""
    end = next((place + 1 for place, block in enumerate(blocks) if isinstance(block, Table)), len(blocks))
    return list(blocks[:end]), list(blocks[end:])


def _with_readings(words: Table, analysis: Analysis) -> list[Column]:
    """Each word's reading stands beside it, where a key is trusted."""
    language = analysis.verdicts.language
    if not (language.trusted and language.best):
        return words.columns
    spelt, *numbers = words.columns
    return [spelt, Column("reading", "Reading", language.best.read_each(list(spelt.values))), *numbers]


def _star_table(analysis: Analysis, starred: Collection[str]) -> Table:
    stars = word_table(analysis.words).take(analysis.text.ids_of(starred))
    return Table("", _with_readings(stars.only(*KEYWORD_COLUMNS, "selectivity", "degree"), analysis))


def _record_section(analysis: Analysis) -> Section:
    record = record_lines(run_record(analysis.text, analysis.options), analysis.reference_sha256)
    more = (
        f"With -o, --table gives any of {', '.join(tables.TABLES)} as .csv or .tex, and --figure any of "
        f"{', '.join(FIGURES)} as .svg, .pdf or .png."
    )
    command = Listing(repeat_command(analysis.text, analysis.options))
    return Section("Run record", [Bullets(record), more, "To repeat:", command])
