"""Under a key that is mostly right, find the signs that stand for several letters, or for none."""

import numpy as np

from voytui.arrays import Bools, Floats, Ints
from voytui.ciphers.pairs.spelling_model import SpellingModel
from voytui.reference.letters import FIRST_GLYPH, Letters

_PAIRS = 60
_TRIPLES = 30
_FEWEST_USES = 8
_MOST_USES = 150
_LEAST_GAIN = 1.2
_LEAST_GAIN_IN_ALL = 50
"""Nats over the best single letter: at each use, and at all of them."""


def signs_for_groups(text: Letters, key: Ints, doubted: Bools, model: SpellingModel) -> dict[str, str]:
    """By glyph, where a group is far likelier than any one letter."""
    reading = key[text.codes]
    options = [np.zeros((1, 0), int), np.arange(len(model.letters))[:, None]]
    options += [_commonest(model.pairs, _PAIRS), _commonest(model.triples, _TRIPLES)]
    spelt = [_times_spelt(reading, each, len(model.letters)) for each in options]
    found = {}
    for glyph in np.flatnonzero(doubted & (text.counts >= _FEWEST_USES)).tolist():
        uses = text.counts[glyph]
        places = 2 + np.flatnonzero(text.codes[2:-2] == glyph)[:_MOST_USES]
        around = reading[places + np.array([[-2], [-1], [1], [2]])]
        others = [each.copy() for each in spelt]
        others[1][key[glyph]] -= np.count_nonzero(text.codes[:-1] == glyph)
        scores = [
            _log_chances(model, around, each) + _cost_of_choosing(uses, times) / uses
            for each, times in zip(options, others, strict=True)
        ]
        length = int(np.argmax([each.max() for each in scores]))
        gain = scores[length].max() - scores[1].max()
        if gain > max(_LEAST_GAIN, _LEAST_GAIN_IN_ALL / uses):
            run = options[length][scores[length].argmax()]
            found[text.glyphs[glyph]] = "".join(model.letters[code] for code in run)
    return found


def _commonest(shares: Floats, count: int) -> Ints:
    """By run of letters and place in it."""
    within_words = shares[(slice(FIRST_GLYPH, None),) * shares.ndim]
    cells = np.argsort(-within_words, axis=None)[:count]
    return FIRST_GLYPH + np.column_stack(np.unravel_index(cells, within_words.shape))


def _times_spelt(reading: Ints, runs: Ints, letters: int) -> Ints:
    """How often the reading has each run already. An empty one stands between any two letters."""
    weights = letters ** np.arange(runs.shape[1])
    cells = np.lib.stride_tricks.sliding_window_view(reading[:-1], runs.shape[1]) @ weights
    return np.asarray(np.bincount(cells, minlength=letters ** runs.shape[1])[runs @ weights])


def _log_chances(model: SpellingModel, around: Ints, runs: Ints) -> Floats:
    """By run: the mean for it and the next two letters. `around` has two on each side of each use."""
    letters = [*around[:2], *runs.T[:, :, None], *around[2:]]
    chances = sum(
        model.log_chances[triple] for triple in zip(letters, letters[1:], letters[2:], strict=False)
    )
    return np.asarray(np.atleast_2d(chances).mean(axis=1))


def _cost_of_choosing(uses: int, others: Ints) -> Floats:
    """The log chance that this sign was taken just where it was, and the run spelt out elsewhere."""
    share = uses / (uses + others)
    return np.asarray(uses * np.log(share) + others * np.log(np.maximum(1 - share, 1e-12)))
