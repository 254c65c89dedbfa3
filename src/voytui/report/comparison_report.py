"""The report on a comparison."""

from voytui.display import listed
from voytui.document import Block, Bullets, Document, Listing, Section
from voytui.report import comparison_tables as tables
from voytui.report.citations import AMANCIO
from voytui.report.comparison_plots import distance_map, family_plot, usage_plot
from voytui.report.provenance import inputs_sections
from voytui.studies.comparison import Comparison, Pair
from voytui.studies.comparison.summary import contrasts_of, is_related
from voytui.verdicts.wording import p_phrase

_MOST_NAMED = 3
_MOST_DETAILED = 3


def comparison_document(comparison: Comparison) -> Document:
    ranked = tables.ranked_pairs(comparison)
    opening: list[Block] = [comparison.summary, Bullets(comparison.notes)]
    if len(ranked) == 1:
        detailed = ranked
        distances: list[Block] = [tables.family_table(ranked[0]), family_plot(comparison)]
    elif comparison.by:
        detailed = comparison.pairs if len(comparison.pairs) <= _MOST_DETAILED else []
        opening += [distance_map(comparison), tables.pair_table(comparison)]
        distances = [tables.scorecard(comparison)]
    else:
        detailed = ranked[:_MOST_DETAILED]
        opening += [tables.ranking_table(comparison), tables.scorecard(comparison), family_plot(comparison)]
        distances = [tables.pair_table(comparison)]
    usage = [block for pair in detailed for block in _usage_blocks(pair)]
    marks = [tables.mark_table(part) for part in comparison.parts if len(comparison.parts) > 2 or not usage]
    sections = [
        Section("Comparison", opening),
        Section("Glyphs and words", usage),
        Section("Distance", [*distances, *map(tables.gap_table, detailed)]),
        Section(
            "Each part", [tables.part_table(comparison), *marks, tables.shared_keyword_table(comparison)]
        ),
        Section("Side by side", [tables.measurement_table(comparison)]),
        Section("To repeat", [Listing(comparison.command)]),
        *inputs_sections(comparison.runs, AMANCIO),
    ]
    return Document(_title(comparison), _subtitle(comparison), sections)


def _title(comparison: Comparison) -> str:
    first, *others = comparison.columns
    if len(comparison.columns) <= _MOST_NAMED:
        return listed(comparison.columns)
    if comparison.by:
        return f"{len(comparison.columns)} parts, by {comparison.by}"
    return f"{first} and {len(others)} others"


def _subtitle(comparison: Comparison) -> str:
    return f"A comparison of {listed(comparison.readings)}" + (
        f", by {comparison.by}" if comparison.by else ""
    )


def _usage_blocks(pair: Pair) -> list[Block]:
    if not (pair.vocabulary and is_related(pair)):
        return []
    contrasts = contrasts_of(pair)
    findings = [
        f"their {kind} {'differ' if contrast.differs else 'show no clear difference'} "
        f"({p_phrase(contrast.p)})"
        for kind, contrast in contrasts.items()
    ]
    return [
        f"{pair.a} and {pair.b}: {listed(findings)}. The test deals their {pair.vocabulary.units} between "
        "them at random.",
        *(usage_plot(pair, kind) for kind in contrasts),
        *(tables.marker_table(pair, kind, contrast) for kind, contrast in contrasts.items()),
    ]
