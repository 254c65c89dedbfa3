"""The tables of one text's analysis, for the reports and the app alike."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from voytui.display import unit_of
from voytui.document import Column, Drawing, Table
from voytui.engine import Measured
from voytui.engine.catalogue import MEASUREMENTS, MOTIFS
from voytui.engine.glyphs import HEADLINE
from voytui.engine.layout import PLACES
from voytui.report import glyph_report, page_report
from voytui.report.drawings import gauge, motif_drawing
from voytui.report.formats import named
from voytui.report.papers import PAPERS
from voytui.report.word_table import ESTIMATE, ESTIMATE_NOTE, word_table
from voytui.studies.analysis import Analysis
from voytui.verdicts import QUESTIONS
from voytui.verdicts.ranges import MeasurementRange

_IN_WORD_STRUCTURE = ("length", "length_sd")


def measured_table(measured: Measured) -> Table:
    """Return the measurements against the text's own shuffles."""
    found = measured.measurements
    names = [
        f"{MEASUREMENTS[key].name} {ESTIMATE}" if each.estimated else MEASUREMENTS[key].name
        for key, each in found.items()
    ]
    shapes = [motif_drawing(MOTIFS[key]) if key in MOTIFS else Drawing("", "") for key in found]

    def column(key: str, title: str, spec: str) -> Column:
        return Column(key, title, [getattr(each, key) for each in found.values()], spec)

    of_shapes = "In a shape, a→b means that b follows a somewhere."
    note = (
        "× shuffled is the text's value over its shuffles' mean, so 1 means that word order makes no "
        f"difference. {of_shapes}"
    )
    return Table(
        "Measurements",
        [
            Column("key", "Key", list(found)),
            Column("name", "Measurement", names),
            Column("shape", "Shape", shapes, help=of_shapes),
            column("raw", "Text", "n"),
            column("X", "× shuffled", ".3f"),
        ],
        f"{note} {ESTIMATE_NOTE}" if measured.estimated else note,
        subjects=[MEASUREMENTS[key] for key in found],
        data_only=[column("epsilon", "ε", ".3f"), column("D", "D", ".1f")],
    )


def measurement_table(analysis: Analysis) -> Table:
    """Return the measurements against shuffles and against real texts."""
    table = measured_table(analysis.measured)
    ranges = [analysis.ranges.get(key, MeasurementRange(None)) for key in MEASUREMENTS]
    of_gauges = (
        f"The gauge sets the text (●) against the middle 95% of real texts of {analysis.judged.tokens:,} "
        "words (━), by its rank among them."
    )
    if analysis.judged.notes:
        of_gauges += " It is for the text as the verdicts measure it, and not for the values shown."
    gauges = Column("gauge", "Real texts", list(map(gauge, ranges)), help=of_gauges)
    data_only = [*table.data_only, Column("c", "c", [each.c for each in ranges], ".2f")]
    if not analysis.ranges:
        return replace(table, data_only=[gauges, *data_only])
    return replace(
        table, columns=[*table.columns, gauges], data_only=data_only, note=f"{table.note} {of_gauges}"
    )


def control_table(analysis: Analysis) -> Table:
    """Return, for each measurement, how many generators fall within the range of real texts."""
    ranges = analysis.ranges
    kinds = list(next(iter(ranges.values())).controls) if ranges else []
    rows = [
        {"key": key, "name": MEASUREMENTS[key].name, "inside": each.inside, "kinds": len(each.passing_kinds)}
        for key, each in ranges.items()
    ]
    table = Table.of(
        "Which measurements can be faked",
        rows,
        ("key", "Key"),
        ("name", "Measurement"),
        ("inside", "This text passes"),
        ("kinds", f"Generators, of {len(kinds)}", "d"),
        note="A text passes if it is within the range of real texts, and a generator if most of its texts "
        "are. Passing a measurement that generators also pass is no evidence of language. As CSV, the "
        "table has each generator's share.",
    )
    shares = [Column(kind, kind, [each.controls[kind] for each in ranges.values()], ".0%") for kind in kinds]
    return replace(table, data_only=shares)


def glyph_table(analysis: Analysis) -> Table:
    """Return the entropies and word lengths, against the range of real texts."""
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


def entropy_table(analysis: Analysis) -> Table:
    """Return the glyph statistics that the table of word structure lacks."""
    table = glyph_table(analysis)
    rows = np.flatnonzero([key not in _IN_WORD_STRUCTURE for key in table["key"]])
    note = "The lower the entropy, the easier the next glyph is to guess."
    if not analysis.ranges:
        table = table.only("key", "name", "value")
    return replace(table.take(rows), title="Entropy of glyphs", note=note)


def layout_table(analysis: Analysis, top: int | None = None) -> Table:
    """Return the `top` words and glyphs that favour each place in the line or the paragraph."""
    text = analysis.text
    # A sign is its own only glyph, and would be listed twice.
    names = {"words": unit_of(text.tokenising)} | ({"glyphs": "glyph"} if text.has_words else {})
    rows = [
        vars(each) | {"place": PLACES[place], "kind": names[kind], "at": place, "of": kind}
        for place, kinds in analysis.layout.items()
        for kind, found in kinds.items()
        if kind in names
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
    **{name: make for paper in PAPERS for name, make in paper.tables.items()},
}


def table_maker(name: str) -> Callable[[Analysis], Table]:
    """Return the function that makes the table of this name, or refuse with a list of the names."""
    return named(TABLES, name, "table")
