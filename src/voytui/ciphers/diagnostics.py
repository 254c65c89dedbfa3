"""The cheap statistics of a text's signs that tell one kind of cipher from another."""

from collections import Counter
from math import sqrt
from typing import NamedTuple

import numpy as np

from voytui.arrays import Ints
from voytui.ciphers.periods import coincidence, periodicity
from voytui.reference.letters import FIRST_GLYPH, Letters
from voytui.text.glyphs import SPACE

_MOST_SIGNS = 2000
_STRETCH = 500
"""What grows or falls with a text's length is counted in so many signs."""


class Statistic(NamedTuple):
    """A value, and how far it may stray by chance."""

    value: float
    error: float = 1


def statistics_of(signs: Letters) -> dict[str, Statistic]:
    """Return the statistics of the first 2,000 signs, by name."""
    spaced = signs.codes[: np.cumsum(signs.codes != SPACE).searchsorted(_MOST_SIGNS) + 1]
    codes = spaced[spaced != SPACE]
    counts = np.bincount(codes[:_STRETCH], minlength=FIRST_GLYPH)[FIRST_GLYPH:]
    total, once = max(counts.sum(), 1), np.count_nonzero(counts == 1)
    index, _ = coincidence(codes)
    scores = periodicity(codes) or {1: 0}
    period = max(scores, key=scores.__getitem__)
    digits = int(np.array([len(glyph) == 1 and glyph.isdigit() for glyph in signs.glyphs])[codes].sum())
    is_double = (codes[1:] == codes[:-1]) & (codes[1:] >= FIRST_GLYPH)
    return {
        "all_signs": Statistic(len(signs.glyphs) - FIRST_GLYPH),
        "signs": Statistic(int(np.count_nonzero(counts))),
        # The share of the text whose signs occur once: Good and Turing's chance of a new sign.
        "once": Statistic(once / total, sqrt(once + 1) / total),
        "digits": Statistic(digits / max(len(codes), 1), 0.1),
        "spaces": Statistic(np.count_nonzero(spaced == SPACE) / max(len(spaced), 1), 0.01),
        "index": Statistic(index, (index + 1 / total) / sqrt(total)),
        "period": Statistic(period),
        "periodic": Statistic(scores[period]),
        "within": Statistic(coincidence(codes, period)[0], 0.002),
        "pairs": _repeated_pairs(spaced),
        "one_way": _one_way(spaced),
        # Counted in the pairs that the text falls into from its start, and between those pairs.
        "doubles": Statistic(int(is_double[::2].sum()), 0.5),
        "between": Statistic(int(is_double[1::2].sum())),
    }


def _neighbours(codes: Ints) -> tuple[Ints, Ints]:
    is_pair = (codes[:-1] >= FIRST_GLYPH) & (codes[1:] >= FIRST_GLYPH)
    return codes[:-1][is_pair], codes[1:][is_pair]


def _repeated_pairs(codes: Ints) -> Statistic:
    """Return how often pairs recur, against the same signs in random order."""
    first, second = _neighbours(codes)
    _, counts = np.unique(first * (codes.max(initial=0) + 1) + second, return_counts=True)
    # One more of each keeps a short text's ratio near 1.
    seen = counts @ (counts - 1) / 2 + 1
    expected = coincidence(first)[0] * coincidence(second)[0] * len(first) * (len(first) - 1) / 2 + 1
    # Even long texts differ by a twentieth.
    return Statistic(seen / expected, (sqrt(seen) + seen / 20) / expected)


def _one_way(codes: Ints) -> Statistic:
    """Return the chance that two meetings of the same two signs have them in the same order."""
    first, second = _neighbours(codes)
    pairs = Counter(pair for pair in zip(first.tolist(), second.tolist(), strict=True) if pair[0] != pair[1])
    same = sum(count * (count - 1) for count in pairs.values())
    turned = sum(count * pairs[pair[::-1]] for pair, count in pairs.items())
    return Statistic((same + 1) / (same + turned + 2), 0.01 + 1 / sqrt(same + turned + 4))
