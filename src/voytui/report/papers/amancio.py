"""A text by the rules of Amancio et al. (2013)."""

from collections.abc import Callable
from functools import partial

import numpy as np

from voytui.display import listed
from voytui.document import Plot, Series, Table, formatted
from voytui.engine.catalogue import MEASUREMENTS
from voytui.papers.amancio import ACCEPTED, LEVEL, Q1_SHUFFLED, Q2_NATURAL, Q3_LANGUAGE, Q4_STYLE
from voytui.studies.analysis import Analysis

_LEAST_D = 1  # The paper's own threshold.
_CONCLUSION = (
    "Amancio et al. concluded that the Voynich text differs from its shuffles and is mostly compatible with "
    f"natural languages: {ACCEPTED} of their 10 measurements passed, all but I* and B."
)
_DIFFERENCE = (
    "voytui's own answer can differ. They set each measurement alone against 15 New Testaments, and tried no "
    "generator but shuffling; voytui ranks a text among hundreds of many genres, on statistics taken "
    "together, such as how pairs and phrases recur. Its copy of their rule is harsher on the Voynich text "
    "than theirs was, as its Testaments and its C, s* and gamma_s are not quite theirs."
)
_QUESTIONS = {"Q1": Q1_SHUFFLED, "Q2": Q2_NATURAL, "Q3": Q3_LANGUAGE, "Q4": Q4_STYLE}
_BANDWIDTHS_DRAWN = 4
_CURVE_POINTS = 300
_SET_WIDTH = 0.5


def summary(analysis: Analysis) -> str:
    """Return what the paper concluded, and what its rules say of this text and of real books."""
    verdicts = analysis.verdicts
    distances = verdicts.shuffled.paper.values()
    distinct = sum(each is not None and each > _LEAST_D for each in distances)
    sentences = [
        _CONCLUSION,
        f"By their rules, this text differs from its shuffles on {distinct} of {len(distances)} "
        "measurements; a shuffled text does on about a third.",
    ]
    if known := {key: c for key, c in verdicts.natural.paper.items() if c is not None}:
        failing = [key for key, c in known.items() if c <= LEVEL]
        passed = len(known) - len(failing)
        sentences.append(
            f"It is compatible with natural languages on {passed} of {len(known)}"
            + (f" (not on {listed(failing)})" if failing else "")
            + f", which {'meets' if passed >= ACCEPTED else 'falls short of'} their {ACCEPTED}."
        )
    if books := verdicts.natural.paper_books:
        sentences.append(
            f"Real books of its length pass a median of {books.median_passed:g}, and {books.accepted:.0%} of "
            f"{books.books:,} pass {ACCEPTED} or more."
        )
    sentences.append(_DIFFERENCE)
    if ranking := verdicts.language.paper:
        sentences.append(
            f"The nearest of their {len(ranking)} languages is {ranking[0].name}. {_hit_rate(analysis)}"
        )
    if verdicts.style.ranking:
        sentences.append(verdicts.style.summary)
    return " ".join(sentences)


def _hit_rate(analysis: Analysis) -> str:
    books = analysis.verdicts.natural.paper_books
    if not (books and books.in_panel):
        return "The reference has no books to test that ranking on."
    return (
        f"That ranking puts the right language first for {books.language_right / books.in_panel:.0%} of "
        f"{books.in_panel:,} real books in those languages."
    )


def measurement_table(analysis: Analysis) -> Table:
    """Return X, ε, D and c for each measurement, and which of the paper's questions use it."""
    rows = [
        vars(each)
        | {
            "key": key,
            "term": MEASUREMENTS[key].name,
            "c": analysis.ranges[key].c if key in analysis.ranges else None,
            "questions": " ".join(name for name, keys in _QUESTIONS.items() if key in keys),
        }
        for key, each in analysis.measured.measurements.items()
    ]
    note = (
        "X is the text's value over its shuffles' mean, ε its error, and D = |X − 1| / ε. c is the "
        "compatibility with the paper's panel alone, one New Testament a language, so it can disagree with "
        "the range of all real texts. Q1, distinct from shuffles: D > 1. Q2, natural: c > 0.05. Q3 ranks "
        "languages, and Q4 books."
    )
    if analysis.judged.notes:
        note += " c is for the text as the verdicts measure it, and not for X as shown."
    return Table.of(
        "The paper's measurements",
        rows,
        ("key", "Key"),
        ("term", "Measurement"),
        ("X", "X", ".3f"),
        ("epsilon", "ε", ".3f"),
        ("D", "D", ".1f"),
        ("c", "c", ".2f"),
        ("questions", "Used for"),
        note=note,
    )


def language_table(analysis: Analysis) -> Table:
    """Return the paper's languages, ranked by its Eq. 3: the squared distance to each New Testament."""
    return Table.of(
        "Nearest of the paper's languages",
        analysis.verdicts.language.paper,
        ("name", "Language"),
        ("code", "Code"),
        ("distance", "Distance", ".2f"),
        note="The paper's Eq. 3: squared distance to each New Testament on six measurements. "
        + _hit_rate(analysis),
    )


def book_table(analysis: Analysis) -> Table:
    """Return the reference's books that are nearest in style, which is the paper's Q4."""
    return analysis.verdicts.style.book_table()


def sets_plot(analysis: Analysis, key: str = "B") -> Plot:
    """The paper's Fig. 1."""
    about = MEASUREMENTS[key]
    series = []
    names = []
    if (sets := analysis.paper_sets.get(key)) and (value := analysis.ranges[key].value) is not None:
        groups = {"languages": sets.panel} | {f"{code} books": each for code, each in sets.books.items()}
        for place, values in enumerate(groups.values()):
            across = place + _SET_WIDTH * np.linspace(-0.5, 0.5, len(values))
            series.append(Series("", across, values, "group"))
            series.append(Series("", across[[0, -1]], np.full(2, values.mean()), "dashed"))
        series.append(Series("this text", np.array([len(groups)]), np.array([value]), "marked"))
        names = [*groups, "this text"]
    caption = (
        "After the paper's Fig. 1. Each point is a text: one in each language of the panel, and then the "
        "books of single languages. Dashes are means. A shuffled text would be at 1."
    )
    return Plot(about.name, "", f"X for {about.symbol}", series, caption, x_names=names)


def parzen_plot(analysis: Analysis, key: str) -> Plot:
    """The paper's Fig. 2."""
    about = MEASUREMENTS[key]
    sets = analysis.paper_sets.get(key)
    against = analysis.ranges.get(key)
    series = []
    if sets and sets.bandwidth > 0 and against and against.value is not None:
        reach = _BANDWIDTHS_DRAWN * sets.bandwidth
        along = np.linspace(sets.panel.min() - reach, sets.panel.max() + reach, _CURVE_POINTS)
        along = np.sort(np.append(along, against.value))
        density = sets.density(along)
        below = along <= against.value
        is_lower_tail = 2 * np.trapezoid(density[below], along[below]) < 1
        tail = below if is_lower_tail else along >= against.value
        series = [
            Series("the panel", along, density, "outline"),
            Series("c / 2", along[tail], density[tail], "area"),
            Series("this text", np.full(2, against.value), np.array([0, density.max()]), "line"),
        ]
    caption = (
        f"After the paper's Fig. 2: the Parzen density of its panel for {about.symbol}. The text's "
        f"compatibility, c = {formatted(against and against.c, '.2f')}, is twice the shaded tail."
    )
    return Plot(f"{about.name}: compatibility", f"X for {about.symbol}", "density", series, caption)


TABLES: dict[str, Callable[[Analysis], Table]] = {
    "amancio": measurement_table,
    "panel": language_table,
    "books": book_table,
}
FIGURES: dict[str, Callable[[Analysis], Plot]] = {
    "doubled": sets_plot,
    "parzen-bursts": partial(parzen_plot, key="I*"),
    "parzen-assortativity": partial(parzen_plot, key="r"),
    "parzen-paths": partial(parzen_plot, key="L"),
}
