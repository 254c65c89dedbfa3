"""What each figure of an analysis shows, worked out once for the terminal and for files."""

from collections.abc import Callable
from functools import partial

import numpy as np

from voytui.display import printable
from voytui.document import Heatmap, Picture, Plot, Series, formatted
from voytui.engine.catalogue import MEASUREMENTS
from voytui.errors import VoytuiError
from voytui.report.glyph_report import length_plot, pair_map
from voytui.report.page_report import page_map
from voytui.report.papers import PAPERS
from voytui.report.papers.amancio import parzen_plot
from voytui.studies.analysis import Analysis
from voytui.text.selection import SECTIONS
from voytui.verdicts import QUESTIONS
from voytui.verdicts.ranges import Range

_MOST_POINTS = 3000
_LABELLED = 10
_LONGEST_LABEL = 16
_STRIPS = 12
_STRETCHES = 120
_PLACES_NAMED = 6
_FAMILIAR = ("Latin", "English", "Italian", "German", "Greek", "Hebrew", "Arabic")


def keyword_plot(analysis: Analysis) -> Plot:
    """Return intermittency against count for each word, with the keywords named."""
    words = analysis.words
    counts = words["count"]
    intermittency = words["intermittency"]
    ranked = words.keywords(None)
    keywords = ranked[:_LABELLED]
    others = ranked[_LABELLED :: len(ranked) // _MOST_POINTS + 1]
    return Plot(
        "Keywords",
        "count",
        "intermittency",
        [
            Series("words", counts[others], intermittency[others], "cloud"),
            Series("keywords", counts[keywords], intermittency[keywords], "marked"),
        ],
        "Keywords are frequent and come in bursts. A word placed at random lies near 1.",
        log_x=True,
        labels=[
            (counts[word], intermittency[word], printable(analysis.text.vocabulary[word], _LONGEST_LABEL))
            for word in keywords
        ],
    )


def strips_map(analysis: Analysis) -> Heatmap:
    """Return the dispersion plot: how often each keyword occurs in each stretch of the text."""
    text = analysis.text
    keywords = analysis.words.keywords(_STRIPS)
    stretches = min(_STRETCHES, len(text))
    shades = np.zeros((len(keywords), stretches))
    for row, word in enumerate(keywords):
        counts = np.bincount(np.flatnonzero(text.ids == word) * stretches // len(text), minlength=stretches)
        shades[row] = counts / counts.max()
    starts = np.arange(stretches) * len(text) // stretches
    paged = "page" in text.lines
    places = (
        text.lines["page"][text.line_of[starts]].tolist() if paged else [f"{start + 1:,}" for start in starts]
    )
    every = max(1, stretches // _PLACES_NAMED)
    bands = {}
    if "section" in text.lines:
        bands["section"] = [
            SECTIONS.get(mark, mark) for mark in text.lines["section"][text.line_of[starts]].tolist()
        ]
    return Heatmap(
        "Where the keywords fall",
        rows=text.spelt(keywords),
        columns=["" if number % every else str(place) for number, place in enumerate(places)],
        values=shades,
        scale="share of the word's peak",
        caption="Each strip runs from the start of the text to its end, and is dark where the word is "
        "frequent.",
        x_label="page" if paged else "word",
        bands=bands,
    )


def reference_plot(analysis: Analysis, key: str | None = None) -> Plot:
    """Return a measurement's place among real texts; by default, that of the farthest from them."""
    ranges = analysis.ranges
    about = MEASUREMENTS[key or max(ranges, key=lambda each: ranges[each].remoteness, default="I*")]
    against = analysis.ranges.get(about.key, Range(None))
    series = []
    if against.value is not None and against.histogram:
        counts, edges = against.histogram
        steps = np.concatenate([[0], np.repeat(100 * counts / counts.sum(), 2), [0]])
        series = [
            Series("real texts", np.repeat(edges, 2), steps, "outline"),
            Series("this text", np.full(2, against.value), np.array([0, steps.max()]), "line"),
        ]
    standing = f"The text has {formatted(against.value, 'n')}."
    if against.low is not None:
        standing += (
            f" Most real texts of {analysis.judged.tokens:,} words have {formatted(against.low, 'n')} to "
            f"{formatted(against.high, 'n')}."
        )
    return Plot(
        f"{about.name} in real texts",
        f"{about.name}, × shuffled" if about.normalised else about.name,
        "% of real texts",
        series,
        f"{standing} {about.reading}",
    )


def h2_plot(analysis: Analysis) -> Plot:
    """Return the text's conditional entropy h2 among those of the reference's languages."""
    by_language = analysis.glyphs.h2_by_language
    own = analysis.glyphs.statistics["h2"].value
    caption = "h2 is how hard a glyph is to guess from the one before."
    series = []
    labels = []
    if by_language and own is not None:
        names = sorted(by_language, key=by_language.__getitem__)
        values = np.array([by_language[name] for name in names])
        ranks = np.arange(1, len(names) + 1)
        lower = int(np.count_nonzero(values < own))
        series = [
            Series("languages", ranks, values),
            Series("", np.array([0, len(names)]), np.full(2, own), "dashed"),
            Series("this text", np.array([lower + 0.5]), np.array([own]), "marked"),
        ]
        named = dict.fromkeys(name for name in (names[0], *_FAMILIAR, names[-1]) if name in by_language)
        labels = [(lower + 0.5, own, "this text")]
        labels += [
            (names.index(name) + 1, by_language[name], printable(name, _LONGEST_LABEL)) for name in named
        ]
        caption += (
            f" The text has {own:.2f} bits, and {lower or 'none'} of {len(names):,} languages have less. It "
            "depends on what counts as a glyph."
        )
    return Plot(
        "Conditional entropy (h2)",
        "languages, in order of h2",
        "h2, bits",
        series,
        caption,
        labels=labels,
    )


def _verdict_plot(question: str, name: str, analysis: Analysis) -> Plot:
    return QUESTIONS[question].FIGURES[name](analysis.verdicts[question])


VERDICT_PLOTS: dict[str, Callable[[Analysis], Plot]] = {
    name: partial(_verdict_plot, key, name)
    for key, question in QUESTIONS.items()
    for name in question.FIGURES
}
FIGURES: dict[str, Callable[[Analysis], Picture]] = {
    "keywords": keyword_plot,
    "strips": strips_map,
    **VERDICT_PLOTS,
    "h2": h2_plot,
    "pairs": lambda analysis: pair_map(analysis.structure),
    "lengths": lambda analysis: length_plot(analysis.structure),
    "pages": lambda analysis: page_map(analysis.pages),
    "reference": reference_plot,
    **{name: make for paper in PAPERS for name, make in paper.figures.items()},
}


def figure_maker(name: str) -> Callable[[Analysis], Picture]:
    """Return the maker of one of `FIGURES`; or of a measurement's, by its key, or `parzen-` and its key."""
    if name in FIGURES:
        return FIGURES[name]
    if name in MEASUREMENTS:
        return partial(reference_plot, key=name)
    if (key := name.removeprefix("parzen-")) in MEASUREMENTS:
        return partial(parzen_plot, key=key)
    raise VoytuiError(
        f"There is no figure {name!r}. Give one of {', '.join(FIGURES)}, or a measurement's key."
    )
