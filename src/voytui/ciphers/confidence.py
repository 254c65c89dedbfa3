"""How sure each sign's letter is, from the bits that would be lost under any other."""

import numpy as np

from voytui.arrays import Floats
from voytui.ciphers.bits import Reading
from voytui.ciphers.pairs.polishing import n_log_n
from voytui.reference.letters import FIRST_GLYPH, OTHER

_TEMPERATURE = 2.0
"""Bits for each doubling of the odds. 5-grams from other texts are about twice too sure."""
_TRIGRAM_OFFSET, _TRIGRAM_SCALE = 6.0, 10.0
"""Bits. On trigrams the odds grow only as a square, since a table may have no letter for a sign of an old
spelling. Both were fitted on held-out novels, historical texts and Wikipedia, without the set-aside fifth."""


def margins_of(reading: Reading) -> Floats:
    """Return, by sign's code, the bits that its trigrams lose under its next best single letter.

    It is NaN for a sign that does not stand for one letter, or does not occur.
    """
    model = reading.model
    size = len(model.letters)
    costs = -np.log2(model.trigrams[:size, :size, :size])
    padded = np.pad(reading.codes, 2, constant_values=OTHER)
    is_single = reading.lengths == 1
    places = (np.cumsum(reading.lengths) - 1)[is_single]
    signs = reading.signs[is_single]
    order = np.argsort(signs, kind="stable")
    far, near, _, next_one, last = (padded[places[order] + step] for step in range(5))
    by_use = costs[far, near] + costs[near, :, next_one] + costs.transpose(1, 2, 0)[next_one, last]
    present, starts, uses = np.unique(signs[order], return_index=True, return_counts=True)
    letters = np.array([reading.spellings[sign][0] for sign in present.tolist()], int)
    rows = np.arange(len(present))
    others = np.tile(np.bincount(reading.codes, minlength=size), (len(present), 1))
    others[rows, letters] -= uses
    # A sign that joins others on one letter must also pay for the choice among them.
    totals = np.add.reduceat(by_use, starts) + (n_log_n(others + uses[:, None]) - n_log_n(others)) / np.log(2)
    own = totals[rows, letters]
    totals[rows, letters] = np.inf
    margins = np.full(len(reading.spellings), np.nan)
    margins[present] = np.where(letters == OTHER, np.nan, totals[:, FIRST_GLYPH:].min(axis=1) - own)
    return margins


def confidence_of(margin: float) -> float:
    """Return the probability that a value with this margin on 5-grams is right, if the key as a whole is."""
    return float(1 + np.tanh(margin * np.log(2) / _TEMPERATURE / 2)) / 2


def trigram_confidence_of(margin: float) -> float:
    """Return the same for a margin from `margins_of`."""
    odds = ((max(margin, 0) + _TRIGRAM_OFFSET) / _TRIGRAM_SCALE) ** 2
    return 1 - 1 / (1 + odds)
