"""A text by the rules of Espitia and Larralde (2019)."""

from collections.abc import Callable

import numpy as np

from voytui.document import Plot, Series, Table, formatted
from voytui.engine.clustering import PUBLISHED_CUT
from voytui.engine.laws import log_binned
from voytui.studies.analysis import Analysis
from voytui.studies.laws import Law

_LEAST_DENSITY = 0.05
"""A smaller one prints as 0.0."""
_LAWS = {
    "zipf": "Zipf's rank law",
    "heaps": "Heaps' law",
    "frequency": "Power law of counts",
    "degree": "Power law of degrees",
}


def summary(analysis: Analysis) -> str:
    """Return the text's place on the paper's map, with how often the map is right."""
    place = analysis.clustering
    at = place.at
    found = (
        f"Cut at {at.vocabulary:,} distinct words ({at.tokens:,} in all), {at.nu0:.1%} of the words have no "
        f"two neighbours that meet, ν(0), and {at.nu1:.1%} have only such neighbours, ν(1). Of those, "
        f"{formatted(at.hapax0, '.1%')} and {formatted(at.hapax1, '.1%')} occur once, ν′H."
    )
    if not place.densities:
        return f"{found} The text has too few distinct words for the paper's map of languages."
    if max(place.densities.values()) < _LEAST_DENSITY:
        return f"{found} On the paper's map it lies far from every language."
    densest = place.names[next(iter(place.densities))]
    return (
        f"{found} On the paper's map the densest Gaussian there is that of {densest}. {_hit_rate(analysis)}"
    )


def _hit_rate(analysis: Analysis) -> str:
    hits = analysis.clustering.hits
    if not hits:
        return "The reference has too few books to test that ranking."
    return (
        f"That ranking puts the right language first for {np.mean(hits):.0%} of {len(hits):,} held-out books."
    )


def _law_table(analysis: Analysis) -> Table:
    fitted = {"all": analysis.laws, f"{PUBLISHED_CUT:,} distinct": analysis.laws_at_cut}
    rows = [
        vars(law) | {"law": _LAWS[key], "words": words}
        for words, laws in fitted.items()
        if laws
        for key, law in vars(laws).items()
    ]
    return Table.of(
        "Laws",
        rows,
        ("law", "Law"),
        ("words", "Words"),
        ("exponent", "Exponent", ".3f"),
        ("error", "Error", ".3f"),
        ("x_min", "From", "d"),
        ("p", "p", "p"),
        note="Shuffled text obeys these laws too. A power law is implausible if p, which --power-law-p works "
        f"out, is under 0.1. The paper cuts a text at {PUBLISHED_CUT:,} distinct words, if it has more.",
    )


def density_table(analysis: Analysis) -> Table:
    """Return each language's Gaussian density at the text's (ν(0), ν(1)), unless it is near 0."""
    place = analysis.clustering
    rows = [
        {"name": place.names[code], "code": code, "density": each}
        for code, each in place.densities.items()
        if each >= _LEAST_DENSITY
    ]
    note = (
        "The density of each language's Gaussian at the text's ν(0) and ν(1), where it is not near 0. "
        + _hit_rate(analysis)
    )
    if place.scored is not place.at:
        note += " Compounds are kept whole for this, as they are in the reference."
    return Table.of(
        "Densities on the map",
        rows,
        ("name", "Language"),
        ("code", "Code"),
        ("density", "Density", ".1f"),
        note=note,
    )


def _law_plot(law: Law, title: str, x_label: str, y_label: str, points: str, caption: str) -> Plot:
    series = [Series(points, *law.points)]
    if law.exponent is not None:
        series.append(Series(f"exponent {law.exponent:.2f}", *law.fitted, "line"))
    return Plot(title, x_label, y_label, series, caption, log_x=True, log_y=True)


def _zipf_plot(analysis: Analysis) -> Plot:
    caption = "Most texts fall near a line of slope −1, whatever the order of their words."
    return _law_plot(analysis.laws.zipf, "Zipf's law", "rank", "count", "log-binned", caption)


def _heaps_plot(analysis: Analysis) -> Plot:
    caption = "How the vocabulary grows as the text goes on."
    return _law_plot(analysis.laws.heaps, "Heaps' law", "words read", "distinct words", "vocabulary", caption)


def _tail_plot(law: Law, title: str, name: str) -> Plot:
    caption = f"The share of words with at least each {name}, and the power law fitted to its tail."
    return _law_plot(law, title, name, "share of words", "words", caption)


def _count_plot(analysis: Analysis) -> Plot:
    return _tail_plot(analysis.laws.frequency, "Counts", "count")


def _degree_plot(analysis: Analysis) -> Plot:
    return _tail_plot(analysis.laws.degree, "Degrees", "number of neighbours")


def clustering_plot(analysis: Analysis) -> Plot:
    """Return C(k): clustering against degree, by word, as a mean at each degree, and log-binned."""
    at = analysis.clustering.at
    degrees, means = (each[at.by_degree[1] > 0] for each in at.by_degree)
    series = [
        Series("words", *at.by_word, "cloud"),
        Series("mean at each degree", degrees, means),
        Series("log-binned", *log_binned(degrees, means), "line"),
    ]
    caption = (
        "The share of a word's neighbours that meet each other (C) against how many it has (k), with the "
        f"text cut at {at.vocabulary:,} distinct words."
    )
    return Plot("C(k)", "degree k", "clustering C", series, caption, log_x=True, log_y=True)


def _nu_plot(analysis: Analysis) -> Plot:
    at = analysis.clustering.at
    caption = f"The share of words with each value of clustering, at {at.vocabulary:,} distinct words."
    return Plot("ν(C)", "clustering C", "share of words", [Series("words", *at.shares)], caption, log_y=True)


def _map_plot(analysis: Analysis) -> Plot:
    at = analysis.clustering.scored
    known = analysis.clustering.gaussians
    outlines = (each.ellipse() for each in known.values())
    series = [Series("", across, up, "outline") for across, up in outlines]
    series.append(Series("this text", np.array([at.nu0]), np.array([at.nu1]), "marked"))
    labels = [(each.mean[0], each.mean[1], code) for code, each in known.items()]
    caption = (
        f"The paper's map at {at.vocabulary:,} distinct words. Each ellipse holds 95% of a language's "
        "Gaussian; they overlap widely."
    )
    return Plot(
        "ν(0)–ν(1) map", "ν(0)", "ν(1)", series, caption, labels=[(at.nu0, at.nu1, "this text"), *labels]
    )


TABLES: dict[str, Callable[[Analysis], Table]] = {"laws": _law_table, "densities": density_table}
FIGURES: dict[str, Callable[[Analysis], Plot]] = {
    "zipf": _zipf_plot,
    "heaps": _heaps_plot,
    "counts": _count_plot,
    "degrees": _degree_plot,
    "clustering": clustering_plot,
    "nu": _nu_plot,
    "map": _map_plot,
}
