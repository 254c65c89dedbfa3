"""The last changes to a sampled key, on 5-grams, and how sure each of its letters is."""

import numpy as np

from voytui.arrays import Floats, Ints, ranges
from voytui.ciphers.gibbs import MOST_BITS, Sampler, sign_places
from voytui.reference.letters import OTHER
from voytui.reference.ngram_tables import CODES, cells_of

_ORDER = 5
_CHOICES = 6
_DOUBTFUL_BITS = 25
"""A letter that loses more than this on 4-grams is not tried on 5-grams."""
_PASSES = 10


def polish(sampler: Sampler, key: Ints, random: np.random.Generator) -> dict[str, float]:
    """Change the key while that shortens it, and return the bits that each sign loses at its next best."""
    costs = sampler.anneal(key, np.zeros(2), random) + sampler.letter_bits
    costs -= costs.min(axis=1, keepdims=True)
    is_tried = (costs.argsort(axis=1).argsort(axis=1) < _CHOICES) & (costs < _DOUBTFUL_BITS)
    is_tried[np.arange(len(key)), key] = True
    doubtful = sampler.free[is_tried[sampler.free].sum(axis=1) > 1]
    signs, letters = np.nonzero(is_tried[doubtful])
    signs = doubtful[signs]

    windows = np.lib.stride_tricks.sliding_window_view(
        np.append([OTHER] * (_ORDER - 1), sampler.text), _ORDER
    )
    window, slots, bounds = sign_places(windows, len(key))
    strides = slots @ CODES ** np.arange(_ORDER)[::-1]
    lengths = np.diff(bounds)[signs]
    uses, trial = ranges(bounds[signs], lengths), np.repeat(np.arange(len(signs)), lengths)
    for _ in range(_PASSES if len(signs) else 0):
        cells = (
            cells_of(key[sampler.text], _ORDER)[window[uses]] + (letters - key[signs])[trial] * strides[uses]
        )
        bits = np.minimum(-np.log2(sampler.model.fivegram_probabilities(cells)), MOST_BITS)
        reading = np.bincount(trial, bits * (cells % CODES != OTHER))
        costs[doubtful] = np.inf
        costs[signs, letters] = reading + _key_bits(sampler, key, signs, letters)
        gains = costs[doubtful, key[doubtful]] - costs[doubtful].min(axis=1)
        # Changes that share no 5-gram can be made together.
        is_changed = np.zeros(len(windows), bool)
        for sign in doubtful[np.argsort(-gains)[: np.count_nonzero(gains)]]:
            own = window[bounds[sign] : bounds[sign + 1]]
            if not is_changed[own].any():
                is_changed[own] = True
                key[sign] = costs[sign].argmin()
        if not is_changed.any():
            break
    best, second = np.sort(costs[sampler.free])[:, :2].T
    return dict(zip(sampler.free_signs, (second - best).tolist(), strict=True))


def _key_bits(sampler: Sampler, key: Ints, signs: Ints, letters: Ints) -> Floats:
    """Return the bits for stating each of these letters, and for the choice of this sign among its signs."""
    counts = sampler.counts[signs]
    others = sampler.letter_counts(key)[sampler.first_counts[signs] + letters]
    others -= counts * (key[signs] == letters)
    choice = sampler.n_log_n[others + counts] - sampler.n_log_n[others]
    return np.asarray(sampler.letter_bits[letters] + choice)
