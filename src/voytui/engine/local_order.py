"""Does the order of words matter within lines? A change of vocabulary along the text cannot pass this."""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Ints, run_starts
from voytui.engine.distinctness import joint_p
from voytui.engine.neighbours import Neighbours, dealt
from voytui.text.model import Text, window_places

SHUFFLES = 20
LOCAL_LEVEL = 0.01
"""Stricter than the main test's, as a line that spans a change of topic has a little order of its own."""
TESTED = {
    "pairs": "Recurring pairs of words",
    "choice": "Common words' choice of neighbours",
    "direction": "Common words' preference for one order",
    "doubled": "Words that follow themselves",
}
_BLOCK = 10
_LONGEST_LINE = 20
_SHORTEST_MEAN_LINE = 4
_STRETCHES = 10
_STRETCH_WORDS = 5000


@dataclass(frozen=True)
class LocalTest:
    p: float | None
    """Bonferroni's bound over the statistics that could be tested."""
    t: dict[str, float]
    ratios: dict[str, float]
    """Each statistic as a multiple of its shuffles' mean."""
    within: str


def local_test(text: Text, seed: int = 0) -> LocalTest:
    """Is the text a plausible further draw from its shuffles within lines, or short blocks?"""
    has_lines = len(text) >= _SHORTEST_MEAN_LINE * len(text.line_starts)
    within = "lines" if has_lines else f"blocks of {_BLOCK}"
    places = window_places(len(text), _STRETCH_WORDS, _STRETCHES)
    units = _cut(text.line_of[places]) if has_lines else places // _BLOCK
    random = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(0, 1)))
    words = Neighbours(np.unique(text.ids[places], return_inverse=True)[1], random)
    own = words.pair_tallies(words.ranks)
    shuffles = [words.pair_tallies(dealt(words.ranks, units, random)) for _ in range(SHUFFLES)]
    t = {}
    ratios = {}
    for key in TESTED:
        null = np.array([each[key] for each in shuffles], float)
        if np.ptp(null) > 0:
            # Square roots make counts near normal.
            roots = np.sqrt(null + 1)
            spread = roots.std(ddof=1) * (1 + 1 / SHUFFLES) ** 0.5
            t[key] = float((np.sqrt(own[key] + 1) - roots.mean()) / spread)
            ratios[key] = float(own[key] / null.mean())
    return LocalTest(joint_p(t, SHUFFLES), t, ratios, within)


def _cut(lines: Ints) -> Ints:
    """By token: the number of its line, with long lines cut into pieces."""
    starts = run_starts(lines)
    place_in_line = np.arange(len(lines)) - np.repeat(starts, np.diff(starts, append=len(lines)))
    return np.cumsum(place_in_line % _LONGEST_LINE == 0)
