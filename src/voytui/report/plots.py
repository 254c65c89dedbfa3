"""What each plot shows, worked out once for the terminal and for files."""

from collections.abc import Callable
from functools import partial

import numpy as np

from voytui.display import printable
from voytui.document import Picture, Plot, Series, figure
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.laws import log_binned
from voytui.errors import VoytuiError
from voytui.report.glyph_report import length_plot, pair_map
from voytui.report.page_report import page_map
from voytui.studies.analysis import Analysis
from voytui.studies.laws import Law
from voytui.verdicts.ranges import Range

_MOST_POINTS = 3000


def keyword_plot(analysis: Analysis) -> Plot:
    words = analysis.words
    ranked, counts, bursts = words.keywords(None), words["count"], words["intermittency"]
    keywords, others = ranked[:10], ranked[10 :: len(ranked) // _MOST_POINTS + 1]
    return Plot(
        "Keywords",
        "count",
        "intermittency",
        [
            Series("words", counts[others], bursts[others], "cloud"),
            Series("keywords", counts[keywords], bursts[keywords], "marked"),
        ],
        "Keywords are frequent and come in bursts. A word placed at random has intermittency near 1.",
        log_x=True,
        labels=[
            (counts[word], bursts[word], printable(analysis.text.vocabulary[word], 16)) for word in keywords
        ],
    )


def reference_plot(analysis: Analysis, key: str | None = None) -> Plot:
    """By default, for the measurement that is farthest from real texts."""
    drivers = [each.key for each in analysis.verdicts.natural.drivers]
    key = key or next((each for each in drivers if each in MEASUREMENTS), "I*")
    about = MEASUREMENTS[key]
    against = analysis.ranges.get(key, Range(None))
    value = against.value
    series = []
    if value is not None and against.histogram:
        counts, edges = against.histogram
        steps = np.concatenate([[0], np.repeat(100 * counts / counts.sum(), 2), [0]])
        series = [
            Series("real texts", np.repeat(edges, 2), steps, "outline"),
            Series("this text", np.array([value, value]), np.array([0, steps.max()]), "line"),
        ]
    return Plot(
        f"{about.symbol} in real texts",
        f"{about.name}{', X' * about.normalised}",
        "% of real texts",
        series,
        f"The text has {figure(value, 'n')}, against reference texts of {analysis.judged.tokens:,} words. "
        + about.reading,
    )


def _law_plot(law: Law, title: str, x_label: str, y_label: str, points: str, caption: str) -> Plot:
    series = [Series(points, *law.points)]
    if law.exponent is not None:
        series.append(Series(f"exponent {law.exponent:.2f}", *law.fitted, "line"))
    return Plot(title, x_label, y_label, series, caption, log_x=True, log_y=True)


def zipf_plot(analysis: Analysis) -> Plot:
    caption = "Most texts fall near a line of slope −1, whatever the order of their words."
    return _law_plot(analysis.laws.zipf, "Zipf's law", "rank", "count", "log-binned", caption)


def heaps_plot(analysis: Analysis) -> Plot:
    caption = "How the vocabulary grows as the text goes on."
    return _law_plot(analysis.laws.heaps, "Heaps' law", "words read", "distinct words", "vocabulary", caption)


def _tail_plot(law: Law, title: str, name: str) -> Plot:
    caption = f"The share of words with at least each {name}, and the power law fitted to its tail."
    return _law_plot(law, title, name, "share of words", "words", caption)


def count_plot(analysis: Analysis) -> Plot:
    return _tail_plot(analysis.laws.frequency, "Counts", "count")


def degree_plot(analysis: Analysis) -> Plot:
    return _tail_plot(analysis.laws.degree, "Degrees", "degree")


def clustering_plot(analysis: Analysis) -> Plot:
    at = analysis.clustering.at
    degrees, means = (each[at.by_degree[1] > 0] for each in at.by_degree)
    series = [
        Series("mean at each degree", degrees, means),
        Series("log-binned", *log_binned(degrees, means), "line"),
    ]
    caption = f"Clustering against degree, with the text cut at {at.vocabulary:,} types."
    return Plot("C(k)", "degree k", "clustering C", series, caption, log_x=True, log_y=True)


def nu_plot(analysis: Analysis) -> Plot:
    at = analysis.clustering.at
    caption = f"The share of words with each value of clustering, at {at.vocabulary:,} types."
    return Plot("ν(C)", "clustering C", "share of words", [Series("words", *at.shares)], caption, log_y=True)


def map_plot(analysis: Analysis) -> Plot:
    at = analysis.clustering.at
    known = analysis.clustering.gaussians
    series = [Series("", *each.ellipse(), style="outline") for each in known.values()]  # type: ignore[misc]
    return Plot(
        "ν(0)–ν(1) map",
        "ν(0)",
        "ν(1)",
        [*series, Series("this text", np.array([at.nu0]), np.array([at.nu1]), "marked")],
        f"Paper 2's map at {at.vocabulary:,} types. Each ellipse holds 95% of a language's Gaussian; they "
        "overlap widely.",
        labels=[
            (at.nu0, at.nu1, "this text"),
            *((each.mean[0], each.mean[1], code) for code, each in known.items()),
        ],
    )


PLOTS: dict[str, Callable[[Analysis], Plot]] = {
    "keywords": keyword_plot,
    "reference": reference_plot,
    "zipf": zipf_plot,
    "heaps": heaps_plot,
    "counts": count_plot,
    "degrees": degree_plot,
    "clustering": clustering_plot,
    "nu": nu_plot,
    "map": map_plot,
    "lengths": lambda analysis: length_plot(analysis.structure),
}
FIGURES: dict[str, Callable[[Analysis], Picture]] = {
    "pages": lambda analysis: page_map(analysis.pages),
    "pairs": lambda analysis: pair_map(analysis.structure),
    **PLOTS,
}


def plot_maker(name: str) -> Callable[[Analysis], Plot]:
    """For one of `PLOTS`, or a measurement's key for its reference distribution."""
    if name in MEASUREMENTS:
        return partial(reference_plot, key=name)
    if name not in PLOTS:
        raise VoytuiError(
            f"There is no figure {name!r}. Give one of {', '.join(FIGURES)}, or a measurement's key."
        )
    return PLOTS[name]


def figure_maker(name: str) -> Callable[[Analysis], Picture]:
    """As `plot_maker`, and for heat maps too."""
    return FIGURES.get(name) or plot_maker(name)
