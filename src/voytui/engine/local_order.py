"""A permutation test of word order within lines, which three artefacts cannot pass.

Shuffling within lines keeps every change of vocabulary along the text. A line's first and last words stay
in place, so glyphs that favour its edges count for nothing. A wrong space makes a pair that recurs, so
neighbours count only if both are common words, and do not spell a word when joined.
"""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Bools, Floats, Ints, run_starts
from voytui.engine.distinctness import joint_p
from voytui.engine.neighbours import dealt, recurrences
from voytui.text.model import Text, window_places

SHUFFLES = 20
LOCAL_LEVEL = 0.01
"""Stricter than the main test's, as a line that spans a change of topic has a little order of its own."""
TESTED = {"choice": "Association of common neighbours (χ²)", "frames": "Recurring skip-grams, a _ b"}
_COMMON = 80
"""With fewer common words, short texts show no order. Fragments of words grow commoner beyond."""
_SCALINGS = 4
"""Rounds of iterative proportional fitting. Few cells are left out, so it converges at once."""
_BLOCK = 10
"""Words shuffled together where lines are too short: the length of a usual line."""
_LONGEST_LINE = 20
"""A longer line is cut into pieces of so many words, as it may be a paragraph whose topic changes."""
_SHORTEST_MEAN_LINE = 5
"""A line's two edge words stay in place, so shorter lines leave under three words to shuffle."""
_STRETCHES = 8
_STRETCH_WORDS = 5000


@dataclass(frozen=True)
class LocalTest:
    p: float | None
    """Bonferroni's bound over the statistics that could be tested. Only an excess counts."""
    t: dict[str, float]
    ratios: dict[str, float]
    """Each statistic as a multiple of its shuffles' mean."""
    within: str


def local_test(text: Text, seed: int = 0) -> LocalTest:
    """Return Student's t and the effect size of each of `TESTED`, against shuffles within lines.

    Where lines are very short, blocks stand in for them. Of a long text, some stretches are taken.
    """
    has_lines = len(text) >= _SHORTEST_MEAN_LINE * len(text.line_starts)
    places = window_places(len(text), _STRETCH_WORDS, _STRETCHES)
    units = _insides(text.line_of[places]) if has_lines else places // _BLOCK
    ids = text.ids[places].astype(np.int64)
    common = np.argsort(-text.counts, kind="stable")[:_COMMON]
    spelt = text.spelt(common)
    words = text.index if text.has_words else {}
    apart = np.array([[a + b not in words for b in spelt] for a in spelt])
    rank_of = np.full(text.types, len(common))
    rank_of[common] = np.arange(len(common))

    def statistics(order: Ints) -> tuple[float, float]:
        return _association(rank_of[order], apart), recurrences(order[:-2] * text.types + order[2:])

    random = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(0, 1)))
    shuffles = np.array([statistics(dealt(ids, units, random)) for _ in range(SHUFFLES)])
    t = {}
    ratios = {}
    for key, own, null in zip(TESTED, statistics(ids), shuffles.T, strict=True):
        # Square roots make counts near normal.
        roots = np.sqrt(null + 1)
        if np.ptp(roots) > 1e-9:
            spread = roots.std(ddof=1) * (1 + 1 / SHUFFLES) ** 0.5
            t[key] = float((np.sqrt(own + 1) - roots.mean()) / spread)
            ratios[key] = float(own / null.mean())
    excess = {key: max(each, 0) for key, each in t.items()}
    return LocalTest(joint_p(excess, SHUFFLES), t, ratios, "lines" if has_lines else f"blocks of {_BLOCK}")


def _association(ranks: Ints, counted: Bools) -> float:
    """Pearson's χ² of quasi-independence between neighbours, over the `counted` cells, damped where small."""
    size = len(counted) + 1
    pairs = np.bincount(ranks[:-1] * size + ranks[1:], minlength=size**2).reshape(size, size)
    table = pairs[:-1, :-1] * counted
    expected: Floats = counted.astype(float)
    for axis in (0, 1) * _SCALINGS:
        expected *= table.sum(axis, keepdims=True) / np.maximum(expected.sum(axis, keepdims=True), 1e-9)
    return float(((table - expected) ** 2 / (expected + 1)).sum())


def _insides(lines: Ints) -> Ints:
    """By token: the unit that it is shuffled within. A line's edges are alone, and long lines are cut."""
    starts = run_starts(lines)
    place_in_line = np.arange(len(lines)) - np.repeat(starts, np.diff(starts, append=len(lines)))
    is_first = place_in_line == 0
    return np.cumsum(is_first | np.roll(is_first, -1) | (place_in_line % _LONGEST_LINE == 1))
