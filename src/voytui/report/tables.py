"""The tables of one text's analysis, for the reports and the app alike."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial

import numpy as np

from voytui.document import Column, Table, figure
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.glyphs import HEADLINE
from voytui.engine.layout import PLACES
from voytui.engine.words import COLUMNS, WordTable
from voytui.errors import VoytuiError
from voytui.report import glyph_report, page_report
from voytui.report.gauges import gauge
from voytui.studies.analysis import Analysis
from voytui.verdicts import QUESTIONS
from voytui.verdicts.ranges import Range

ESTIMATE = "≈"
ESTIMATE_NOTE = f"{ESTIMATE} marks an estimate from sampled words, good to about 0.2% for L."
_WORD_COLUMNS = {
    "count": ("Count", ",d"),
    "intermittency": ("I", ".2f"),
    "omega": ("Ω", ".2f"),
    "selectivity": ("Select.", ".2f"),
    "degree": ("Degree", ",.0f"),
    "clustering": ("Clust.", ".3f"),
    "path_length": ("Path", ".2f"),
    "p": ("p", "p"),
    "q": ("q", "p"),
    "information": ("Info", ".5f"),
    "repeats": ("Repeats", ",.0f"),
}
_LAWS = {
    "zipf": "Zipf's rank law",
    "heaps": "Heaps' law",
    "frequency": "Power law of counts",
    "degree": "Power law of degrees",
}
KEYWORD_COLUMNS = ("word", "count", "intermittency", "omega", "p", "q", "information")


def word_table(words: WordTable, *, ready_only: bool = False) -> Table:
    """A row for each word id. `ready_only` leaves blank the columns that are not yet worked out."""
    columns = [Column("word", "Word", words.text.vocabulary)]
    for key, (title, spec) in _WORD_COLUMNS.items():
        values = np.full(len(words), np.nan) if ready_only and key not in words.known else words[key]
        columns.append(
            Column(
                key, title + ESTIMATE * (key == "path_length" and words.estimated), values, spec, COLUMNS[key]
            )
        )
    if words.estimated:
        columns.append(Column("path_length_estimated", "Estimated", [True] * len(words)))
    return Table("Words", columns, ESTIMATE_NOTE * words.estimated)


def measurement_table(analysis: Analysis) -> Table:
    rows = []
    for key, each in analysis.measured.measurements.items():
        against = analysis.ranges.get(key, Range(None))
        names = {"key": key, "name": MEASUREMENTS[key].name + f" {ESTIMATE}" * each.estimated}
        rows.append(asdict(each) | vars(against) | names | {"gauge": gauge(against)})
    judged = analysis.judged
    note = (
        "X is the text's value over its shuffles' mean, ε its error, and D = |X − 1| / ε. c is paper 1's "
        "compatibility with its panel. The gauge sets the text (●) against the middle 95% of real texts of "
        f"{judged.tokens:,} words (━)."
    )
    if judged.notes:
        note += " c and the gauge use the figures that the verdicts do, not X as shown."
    return Table.of(
        "Measurements",
        rows,
        ("key", "Key"),
        ("name", "Measurement"),
        ("raw", "Raw", "n"),
        ("X", "X", ".3f"),
        ("epsilon", "± ε", ".3f"),
        ("D", "D", ".1f"),
        ("c", "c", ".2f"),
        ("gauge", "Real texts"),
        note=f"{note} {ESTIMATE_NOTE}" if analysis.measured.estimated else note,
    )


def control_table(analysis: Analysis) -> Table:
    ranges = analysis.ranges
    kinds = list(next(iter(ranges.values())).controls) if ranges else []
    rows = [{"key": key, "inside": each.inside, **each.controls} for key, each in ranges.items()]
    return Table.of(
        "Which controls pass each measurement",
        rows,
        ("key", "Key"),
        ("inside", "Text"),
        *(
            (kind, kind.replace("random-", "").replace("self-", "").replace("-cipher", ""), ".0%")
            for kind in kinds
        ),
        note="Is the text within the range of real texts, and what share of each kind of generated text is? "
        "Passing a measurement that the controls also pass is no evidence of language.",
    )


def glyph_table(analysis: Analysis) -> Table:
    glyphs = analysis.glyphs
    rows = [
        vars(each) | {"key": key, "name": HEADLINE[key], "gauge": gauge(each)}
        for key, each in glyphs.statistics.items()
    ]
    return Table.of(
        "Glyphs",
        rows,
        ("key", "Key"),
        ("name", "Statistic"),
        ("value", "Text", ".2f"),
        ("low", "From", ".2f"),
        ("high", "To", ".2f"),
        ("gauge", "Real texts"),
        note=glyphs.summary,
    )


def law_table(analysis: Analysis) -> Table:
    at = analysis.clustering.at
    return Table.of(
        "Laws",
        [vars(each) | {"law": _LAWS[key]} for key, each in vars(analysis.laws).items()],
        ("law", "Law"),
        ("exponent", "Exponent", ".3f"),
        ("error", "Error", ".3f"),
        ("x_min", "From", "d"),
        ("p", "p", "p"),
        note="Shuffled text obeys these laws too; p is worked out with --power-law-p. At "
        f"{at.vocabulary:,} types ({at.tokens:,} words), ν(0) = {figure(at.nu0)}, ν(1) = "
        f"{figure(at.nu1)}, ν′H(0) = {figure(at.hapax0)} and ν′H(1) = {figure(at.hapax1)}.",
    )


def layout_table(analysis: Analysis, top: int | None = None) -> Table:
    rows = [
        vars(each) | {"place": PLACES[place], "kind": kind[:-1]}
        for place, kinds in analysis.layout.items()
        for kind, found in kinds.items()
        for each in found[:top]
    ]
    return Table.of(
        "Layout",
        rows,
        ("place", "Favours the"),
        ("kind", "Kind"),
        ("item", "Item"),
        ("observed", "Seen", ",d"),
        ("expected", "Chance", ".1f"),
        ("ratio", "Ratio", ".1f"),
        ("q", "q", "p"),
        note="Against shuffles within each line, or within each paragraph for its first line. Only q < 0.05 "
        "is shown."
        if rows
        else "No word or glyph favours a place in the line or the paragraph (q < 0.05).",
    )


def _verdict_table(question: str, name: str, analysis: Analysis) -> Table:
    return QUESTIONS[question].TABLES[name](analysis.verdicts[question])


TABLES: dict[str, Callable[[Analysis], Table]] = {
    "words": lambda analysis: word_table(analysis.words).take(analysis.words.ranked()),
    "measurements": measurement_table,
    "glyphs": glyph_table,
    "laws": law_table,
    **{
        name: partial(_verdict_table, key, name)
        for key, question in QUESTIONS.items()
        for name in question.TABLES
    },
    "controls": control_table,
    "layout": layout_table,
    "structure": lambda analysis: glyph_report.structure_table(analysis.structure),
    "alphabet": lambda analysis: glyph_report.glyph_use_table(analysis.structure),
    "pairs": lambda analysis: glyph_report.pair_table(analysis.structure),
    "slots": lambda analysis: glyph_report.slot_table(analysis.structure),
    "beginnings": lambda analysis: glyph_report.beginning_table(analysis.structure),
    "endings": lambda analysis: glyph_report.ending_table(analysis.structure),
    "pages": lambda analysis: page_report.page_table(analysis.pages),
    "changes": lambda analysis: page_report.change_table(analysis.pages),
    "clusters": lambda analysis: page_report.cluster_table(analysis.pages),
    "sections": lambda analysis: page_report.section_table(analysis.pages),
}


def table_maker(name: str) -> Callable[[Analysis], Table]:
    if name not in TABLES:
        raise VoytuiError(f"There is no table {name!r}. Give one of {', '.join(TABLES)}.")
    return TABLES[name]
