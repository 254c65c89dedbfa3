"""The period of a repeated key, from signs that coincide a whole number of periods apart (Friedman)."""

import numpy as np

from voytui.arrays import Ints
from voytui.reference.letters import FIRST_GLYPH

LONGEST_PERIOD = 30
_FEWEST_ROWS = 5


def coincidence(codes: Ints, period: int = 1) -> tuple[float, int]:
    """Return the index of coincidence within the columns of a period, and the pairs that it rests on."""
    known = np.flatnonzero(codes >= FIRST_GLYPH)
    cells, columns = np.bincount(codes[known] * period + known % period), np.bincount(known % period)
    pairs = int(columns @ (columns - 1)) // 2
    return float(cells @ (cells - 1)) / 2 / max(pairs, 1), pairs


def periodicity(codes: Ints) -> dict[int, float]:
    """Return, by period from 2, the z-score of its columns' index of coincidence against the whole text's."""
    overall, _ = coincidence(codes)
    scores = {}
    for period in range(2, min(LONGEST_PERIOD, len(codes) // _FEWEST_ROWS) + 1):
        within, pairs = coincidence(codes, period)
        scores[period] = (within - overall) * (pairs / max(overall, 1e-9)) ** 0.5
    return scores
