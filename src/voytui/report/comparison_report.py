"""The report on a comparison."""

from voytui.display import listed
from voytui.document import Block, Bullets, Document, Listing, Section
from voytui.report import comparison_tables as tables
from voytui.report.citations import AMANCIO, GENERATORS
from voytui.report.comparison_plots import distance_map, family_plot, part_plot, usage_plot
from voytui.report.provenance import inputs_sections
from voytui.studies.comparison import Comparison, Pair
from voytui.studies.comparison.summary import contrasts_of, is_related
from voytui.verdicts.wording import p_phrase

_MOST_NAMED = 3
_MOST_DETAILED = 3


def comparison_document(comparison: Comparison) -> Document:
    """Return the summary, a section for each pair if few or closest, each part, and the command."""
    detailed = tables.ranked_pairs(comparison)[:_MOST_DETAILED]
    if comparison.by:
        detailed = comparison.pairs if len(comparison.pairs) <= _MOST_DETAILED else []
    generators = [work for kind, work in GENERATORS.items() if kind in comparison.columns]
    sections = [
        Section("Comparison", [comparison.summary, Bullets(comparison.notes), *_every_pair(comparison)]),
        *(Section(f"{pair.a} and {pair.b}", pair_blocks(pair)) for pair in detailed),
        Section("Each part", _each_part(comparison)),
        Section("To repeat", [Listing(comparison.command)]),
        *inputs_sections(comparison.runs, AMANCIO, *generators),
    ]
    return Document(_title(comparison), _subtitle(comparison), sections)


def overall_blocks(comparison: Comparison) -> list[Block]:
    """The tables and pictures that are not about one pair, the most telling first."""
    return [*_every_pair(comparison), *_each_part(comparison)]


def pair_blocks(pair: Pair) -> list[Block]:
    """All that is about one pair: its glyphs and words if they share any, and then its distance."""
    return [*_usage_blocks(pair), tables.family_table(pair), tables.gap_table(pair)]


def _every_pair(comparison: Comparison) -> list[Block]:
    if len(comparison.pairs) == 1:
        return []
    if comparison.by:
        return [distance_map(comparison), tables.pair_table(comparison)]
    ranking = tables.ranking_table(comparison)
    return [ranking, tables.scorecard(comparison), family_plot(comparison), tables.pair_table(comparison)]


def _each_part(comparison: Comparison) -> list[Block]:
    # Of two related texts, the markers say the same with a sounder test.
    has_markers = len(comparison.parts) <= 2 and is_related(comparison.pairs[0])
    return [
        tables.part_table(comparison),
        part_plot(comparison),
        tables.measurement_table(comparison),
        *(tables.mark_table(part) for part in comparison.parts if not has_markers),
        tables.shared_keyword_table(comparison),
    ]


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
