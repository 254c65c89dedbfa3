"""A comparison's figures."""

from collections.abc import Callable
from functools import partial

import numpy as np

from voytui.arrays import Floats
from voytui.document import Heatmap, Picture, Plot, Series
from voytui.engine.glyphs import HEADLINE
from voytui.errors import VoytuiError
from voytui.report.comparison_tables import UNIT, ranked_pairs
from voytui.studies.comparison import Comparison, Pair
from voytui.studies.comparison.families import FAMILIES
from voytui.studies.comparison.summary import contrasts_of, in_one_alphabet

_MOST_DRAWN = 8
_LABELLED = 8


def family_plot(comparison: Comparison) -> Plot:
    """Return the closest texts' distances from the first, by family of statistics, over the floor."""
    pairs = ranked_pairs(comparison)[:_MOST_DRAWN]
    places = np.arange(len(FAMILIES) + 1)

    def by_place(whole: float, by_family: dict[str, float | None]) -> Floats:
        return np.array([whole, *by_family.values()], float)

    series = []
    for pair in pairs:
        heights = by_place(pair.distance, pair.by)
        series += [Series(pair.b, places, heights, "group"), Series("", places, heights, "dashed")]
    series.append(Series("floor", places, by_place(pairs[0].floor, pairs[0].floor_by), "area"))
    caption = UNIT
    if len(comparison.ranking) > 1:
        caption += f" It is drawn for {pairs[0].b}."
    if len(comparison.ranking) > len(pairs):
        caption += f" Only the closest {len(pairs)} are shown."
    return Plot(
        f"Distance from {comparison.columns[0]}",
        "",
        "distance",
        series,
        caption,
        x_names=["All", *(family.title for family in FAMILIES.values())],
    )


def distance_map(comparison: Comparison) -> Heatmap:
    """Every pair's distance: in glyphs for parts in one alphabet, else in general statistics."""
    by_glyphs = comparison.by and in_one_alphabet(comparison.pairs)
    names = comparison.columns
    values = np.full((len(names), len(names)), np.nan)
    for pair in comparison.pairs:
        a = names.index(pair.a)
        b = names.index(pair.b)
        values[a, b] = values[b, a] = (pair.vocabulary or pair).distance if by_glyphs else pair.distance
    caption = "Two real texts, in any languages, are 1 apart on average."
    if by_glyphs:
        caption = "The share of glyphs and glyph pairs by which two parts differ (total variation distance)."
    return Heatmap("Distance of each pair", names, names, values, "distance", caption)


def part_plot(comparison: Comparison, key: str = "h2") -> Plot:
    """One of the glyph statistics for every part: its mean over windows, and their range."""
    cells = comparison.measurements[key].columns
    known = {name: cell for name, cell in cells.items() if cell.value is not None}
    means = Series("", np.arange(len(known)), np.array([cell.value for cell in known.values()]), "marked")
    ranges = [
        Series("", np.full(2, place), np.array([cell.low, cell.high]), "outline")
        for place, cell in enumerate(known.values())
    ]
    caption = f"The mean over windows of {comparison.window:,} words, with the lowest and the highest."
    return Plot(f"{key} of each part", "", HEADLINE[key], [*ranges, means], caption, x_names=list(known))


def usage_plot(pair: Pair, kind: str) -> Plot:
    """Return each common word's or glyph's share of one side against the other, on logarithmic axes."""
    contrast = contrasts_of(pair)[kind]
    # A logarithmic axis has no place for an item that one side lacks.
    least = contrast.shares[contrast.shares > 0].min() / 2
    a, b = 100 * np.maximum(contrast.shares, least)
    markers = contrast.markers[:_LABELLED]
    labels = [(100 * max(each.a, least), 100 * max(each.b, least), each.item) for each in markers]
    ends = 100 * np.array([least, contrast.shares.max()])
    series = [Series(kind, a, b, "cloud"), Series("equal use", ends, ends, "line")]
    if labels:
        x, y, _ = zip(*labels, strict=True)
        series.append(Series("clearest differences", np.array(x), np.array(y), "marked"))
    what = "common glyph or pair of glyphs" if kind == "glyphs" else f"common {kind.removesuffix('s')}"
    return Plot(
        f"{kind.capitalize()}: {pair.b} against {pair.a}",
        f"% of {pair.a}",
        f"% of {pair.b}",
        series,
        f"Each point is a {what}. Those that one side lacks lie at the edge.",
        log_x=True,
        log_y=True,
        labels=labels,
    )


def _closest_usage_plot(kinds: tuple[str, ...], comparison: Comparison) -> Plot:
    for pair in ranked_pairs(comparison):
        for kind in contrasts_of(pair).keys() & kinds:
            return usage_plot(pair, kind)
    raise VoytuiError(
        f"No other text shares {comparison.columns[0]}'s alphabet, so their {kinds[0]} cannot be drawn. "
        "Try --figure distances."
    )


COMPARISON_PLOTS: dict[str, Callable[[Comparison], Picture]] = {
    "distances": family_plot,
    "pairs": distance_map,
    "glyphs": partial(_closest_usage_plot, ("glyphs", "signs")),
    "words": partial(_closest_usage_plot, ("words", "signs")),
    **{key: partial(part_plot, key=key) for key in ("h1", "h2", "h3", "length")},
}
