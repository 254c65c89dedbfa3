"""How unevenly each word is spread along the text."""

import numpy as np

from voytui.arrays import Floats, Ints, stable_order
from voytui.text.model import Text

LEAST_COUNT = 5  # Fewer gaps say little of their spread.


def intermittency(ids: Ints, counts: Ints) -> Floats:
    """Return the sd of each word's gaps over their mean, the last wrapping round (Amancio et al., Eq. 6).

    About 1 for a word placed at random, higher for bursts, NaN for fewer than five occurrences.

    >>> ids = np.array([0, 1] * 5)
    >>> intermittency(ids, np.bincount(ids)).tolist()
    [0.0, 0.0]
    """
    positions = stable_order(ids)
    ends = np.cumsum(counts)
    gaps = np.diff(positions, append=0)
    gaps[ends - 1] = len(ids) + positions[ends - counts] - positions[ends - 1]
    squares = np.add.reduceat(gaps * gaps, ends - counts).astype(float)
    spread = np.sqrt(np.maximum(counts * squares - float(len(ids)) ** 2, 0)) / len(ids)
    return np.where(counts >= LEAST_COUNT, spread, np.nan)


def omega(text: Text, intermittencies: Floats) -> Floats:
    """Return Amancio et al.'s keyword score Ω = (I − 1) √log₁₀ count (Eq. 5); NaN for an unreadable word."""
    return np.where(text.readable, (intermittencies - 1) * np.sqrt(np.log10(text.counts)), np.nan)
