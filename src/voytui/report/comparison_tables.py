"""A comparison's tables."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from voytui.document import UNDEFINED, Column, Table, formatted
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.glyphs import HEADLINE
from voytui.engine.usage import Contrast
from voytui.studies.comparison import Comparison, Pair
from voytui.studies.comparison.comparing import Part
from voytui.studies.comparison.families import FAMILIES
from voytui.studies.comparison.summary import closest_first, contrasts_of
from voytui.studies.comparison.windows import Interval

UNIT = "Two real texts are 1 apart on average. The floor is what a text would get against itself."
GLYPH_DISTANCE = "Glyphs is the share of glyphs and glyph pairs by which the two differ."
_PRINTED_PAIRS = 30
_PRINTED_WORDS = 10
_WHOLE_NUMBERS_FROM = 100


def pair_table(comparison: Comparison) -> Table:
    """Every pair, the closest first."""
    pairs = closest_first(comparison.pairs, of_parts=bool(comparison.by))
    names = [
        Column("a", "Part", [pair.a for pair in pairs]),
        Column("b", "Against", [pair.b for pair in pairs]),
    ]
    note = UNIT
    if len(pairs) > _PRINTED_PAIRS:
        note += f" A report prints the closest {_PRINTED_PAIRS} of {len(pairs):,}, and CSV has them all."
    usages = [pair.vocabulary for pair in pairs]
    if any(usages):
        distances = [usage and usage.distance for usage in usages]
        names.append(Column("glyph_distance", "Glyphs", distances, ".0%", GLYPH_DISTANCE))
        note = f"{GLYPH_DISTANCE} Distance is in general statistics. {note}"
    data = [
        *_family_columns(pairs),
        Column("vocabulary_p", "p", [usage and usage.p for usage in usages], "p"),
        Column("shared_words", "Shared words", [usage and usage.shared_words for usage in usages], ".0%"),
    ]
    return Table("Pairs", [*names, *_distance_columns(pairs)], note, _PRINTED_PAIRS, pairs, data)


def ranked_pairs(comparison: Comparison) -> list[Pair]:
    """The first column's pair with each other one, the closest first."""
    return [comparison.pair(comparison.columns[0], name) for name in comparison.ranking]


def ranking_table(comparison: Comparison) -> Table:
    """Return the other texts in order of their distance from the first, the closest on top."""
    pairs = ranked_pairs(comparison)
    columns = [
        Column("rank", "Rank", range(1, len(pairs) + 1), "d"),
        Column("name", "Text", comparison.ranking),
        *_distance_columns(pairs),
    ]
    return Table(f"Closest to {comparison.columns[0]}", columns, UNIT, None, pairs, _family_columns(pairs))


def scorecard(comparison: Comparison) -> Table:
    """Each other column's distance from the first, by family."""
    pairs = ranked_pairs(comparison)
    return Table(
        f"Distance from {comparison.columns[0]}, by family",
        [Column("name", "Text", comparison.ranking), *_family_columns(pairs)],
        "Variety is that of words, motifs are patterns of three words, and intermittency is how words "
        "gather in stretches of the text.",
        subjects=pairs,
    )


def _distance_columns(pairs: Sequence[Pair]) -> list[Column]:
    differs = [pair.vocabulary and pair.vocabulary.differs for pair in pairs]
    return [
        Column("distance", "Distance", [pair.distance for pair in pairs], ".2f"),
        Column("floor", "Floor", [pair.floor for pair in pairs], ".2f"),
        Column("vocabulary_differs", "Words differ", differs, help="Or glyphs. Tested only in one alphabet."),
    ]


def _family_columns(pairs: Sequence[Pair]) -> list[Column]:
    return [
        Column(key, family.title, [pair.by[key] for pair in pairs], ".2f", family.in_a_sentence)
        for key, family in FAMILIES.items()
    ]


def family_table(pair: Pair) -> Table:
    """Return the pair's distance and floor in each family of statistics, and their means."""
    rows = [
        {
            "family": family.in_a_sentence.removeprefix("the ").capitalize(),
            "distance": pair.by[key],
            "floor": pair.floor_by[key],
        }
        for key, family in FAMILIES.items()
    ]
    rows.append({"family": "All, on average", "distance": pair.distance, "floor": pair.floor})
    columns = [("family", "In"), ("distance", "Distance", ".2f"), ("floor", "Floor", ".2f")]
    return Table.of("Distance by family", rows, *columns, note=UNIT)


def gap_table(pair: Pair) -> Table:
    """Return the statistics on which the two are farthest apart, each with its signed gap and floor."""
    return Table.of(
        f"Where {pair.b} is farthest from {pair.a}",
        pair.gaps,
        ("name", "Statistic"),
        ("gap", "Gap", "+.2f"),
        ("floor", "Floor", ".2f"),
        note=f"Above 0, {pair.b} has more.",
    )


def marker_table(pair: Pair, kind: str, contrast: Contrast) -> Table:
    """Return the words or glyphs whose rates tell the sides apart, with each side's rate."""
    note = "The share of each side's words that are this one."
    if kind == "glyphs":
        note = "The share of each side's words that hold it. “q-” starts a word, and “-y” ends one."
    markers = contrast.markers
    columns = [
        Column("glyphs" if kind == "glyphs" else "word", kind.capitalize(), [each.item for each in markers]),
        Column("a", pair.a, [each.a for each in markers], ".2%"),
        Column("b", pair.b, [each.b for each in markers], ".2%"),
    ]
    return Table(
        f"{kind.capitalize()} that tell {pair.a} from {pair.b}", columns, note, _PRINTED_WORDS, markers
    )


def every_marker(comparison: Comparison) -> Table:
    """The markers of all pairs in one table, for a file of its own."""
    rows = [
        {**vars(marker), "kind": kind, "a": pair.a, "b": pair.b, "share_a": marker.a, "share_b": marker.b}
        for pair in comparison.pairs
        for kind, contrast in contrasts_of(pair).items()
        for marker in contrast.markers
    ]
    return Table.of(
        "What tells the parts apart",
        rows,
        *(("a", "Part"), ("b", "Against"), ("kind", "Kind"), ("item", "Item")),
        *(
            ("share_a", "In the first", ".2%"),
            ("share_b", "In the second", ".2%"),
            ("log_likelihood", "G²", ".1f"),
        ),
    )


def measurement_table(comparison: Comparison) -> Table:
    """Return each measurement's mean and range over each part's windows, and whether the parts differ."""
    rows = comparison.measurements
    note = (
        f"In windows of {comparison.window:,} words: the mean, then the lowest and highest. A value that "
        "order can change is given against shuffles, as X. It differs if two windows of one real text are so "
        "far apart under 5 times in 100."
    )
    if all(row.differs is None for row in rows.values()):
        note += " These windows are too short to judge that: leave out the shortest part."
    elif len(comparison.columns) > 2:
        note += " The widest pair is judged, which passes that limit more often."
    columns = [
        Column("name", "Measurement", [HEADLINE.get(key) or MEASUREMENTS[key].name for key in rows]),
        Column("differs", "Differs", [row.differs for row in rows.values()]),
        *(
            Column(f"column {name}", name, [_interval(row.columns[name]) for row in rows.values()])
            for name in comparison.columns
        ),
    ]
    return Table("Side by side", columns, note)


def measurement_data(comparison: Comparison) -> Table:
    """A row for each measurement and part, in numbers."""
    rows = [
        {"key": key, "part": name, **vars(cell), "differs": row.differs, "times_limit": row.times_limit}
        for key, row in comparison.measurements.items()
        for name, cell in row.columns.items()
    ]
    return Table.of(
        "Side by side",
        rows,
        *(
            ("key", "Key"),
            ("part", "Part"),
            ("value", "Mean", "n"),
            ("low", "Lowest", "n"),
            ("high", "Highest", "n"),
        ),
        *(("differs", "Differs"), ("times_limit", "× limit", ".1f")),
    )


def _interval(cell: Interval) -> str:
    if cell.low is None or cell.high is None:
        return UNDEFINED
    spec = ",.0f" if cell.high >= _WHOLE_NUMBERS_FROM else ".2f"
    between = "–" if cell.low >= 0 else " to "
    return f"{formatted(cell.value, spec)} ({formatted(cell.low, spec)}{between}{formatted(cell.high, spec)})"


def part_table(comparison: Comparison) -> Table:
    """Return each part's tokens and types, and the number of windows measured in it."""
    return Table.of(
        "Parts",
        comparison.parts,
        ("name", "Part"),
        ("tokens", "Words", ",d"),
        ("types", "Distinct", ",d"),
        ("windows", "Windows", "d"),
        note=f"Distances are taken in windows of {comparison.window:,} words.",
    )


def mark_table(part: Part) -> Table:
    """Return the words that this part uses more than the others do, with both rates per 10,000."""
    return Table.of(
        f"Marks of {part.name}",
        part.marks,
        ("word", "Word"),
        ("count", "Count", ",d"),
        ("per_10000", "Per 10,000", ".1f"),
        ("elsewhere_per_10000", "Elsewhere", ".1f"),
        note="Words that it uses more than the other parts do.",
        printed=_PRINTED_WORDS,
    )


def shared_keyword_table(comparison: Comparison) -> Table:
    """Return the words that are among the top 50 keywords of several parts, and those parts."""
    rows = [{"word": word, "parts": ", ".join(names)} for word, names in comparison.shared_keywords.items()]
    return Table.of(
        "Shared keywords", rows, ("word", "Word"), ("parts", "In the top 50 of"), printed=_PRINTED_PAIRS
    )


def _every_pair(comparison: Comparison) -> Table:
    """In one piece, for a file of its own."""
    table = pair_table(comparison)
    return replace(table, columns=[*table.columns, *table.data_only], data_only=(), note=UNIT, printed=None)


COMPARISON_TABLES: dict[str, Callable[[Comparison], Table]] = {
    "pairs": _every_pair,
    "ranking": ranking_table,
    "markers": every_marker,
    "measurements": measurement_data,
    "parts": part_table,
}
