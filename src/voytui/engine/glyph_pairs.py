"""Which glyph stands where in the word, which follows which, and what carries over to the next word."""

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.engine.alphabet import Alphabet

PLACES_IN_WORD = ("alone", "opening", "inside", "closing")
TABLED_GLYPHS = 60
"""Rarer glyphs share one row and one column of a table of pairs."""


def mutual_information(table: Floats | Ints) -> float:
    """Return the mutual information of a contingency table's rows and columns, in bits.

    >>> mutual_information(np.array([[5, 0], [0, 5]]))
    1.0
    """
    if not table.any():
        return np.nan
    shares = table / table.sum()
    by_chance = np.outer(shares.sum(axis=1), shares.sum(axis=0))
    seen = shares > 0
    return max(0.0, float((shares[seen] * np.log2(shares[seen] / by_chance[seen])).sum()))


def place_counts(alphabet: Alphabet, word_counts: Ints) -> Ints:
    """Return the count of each glyph (a column) in each of `PLACES_IN_WORD` (a row)."""
    place = np.full(len(alphabet.codes), PLACES_IN_WORD.index("inside"), np.int32)
    place[alphabet.starts] = PLACES_IN_WORD.index("opening")
    place[alphabet.starts + alphabet.lengths - 1] = PLACES_IN_WORD.index("closing")
    place[alphabet.starts[alphabet.lengths == 1]] = PLACES_IN_WORD.index("alone")
    cells = place * len(alphabet) + alphabet.codes
    counts = np.bincount(
        cells, word_counts.astype(float)[alphabet.word_of], len(PLACES_IN_WORD) * len(alphabet)
    )
    return counts.astype(int).reshape(len(PLACES_IN_WORD), -1)


def pair_counts(alphabet: Alphabet) -> Ints:
    """Return how often the column's glyph follows the row's: within words, or along a text that has none.

    The last row and column are for the glyphs past `TABLED_GLYPHS`.
    """
    if not alphabet.has_words:
        running = alphabet.first[alphabet.text.ids]
        return _tabled(alphabet, running[:-1], running[1:])
    joined = alphabet.joined
    weights = alphabet.text.counts.astype(float)[alphabet.word_of[joined]]
    return _tabled(alphabet, alphabet.codes[joined], alphabet.codes[joined + 1], weights)


def link_bits(alphabet: Alphabet, ids: Ints) -> float:
    """Return the mutual information of a word's last glyph and the next word's first, in bits.

    `ids` is the text's words, as they stand or shuffled.
    """
    readable = alphabet.text.readable[ids]
    neighbours = readable[:-1] & readable[1:]
    before = alphabet.last[ids[:-1][neighbours]]
    after = alphabet.first[ids[1:][neighbours]]
    return mutual_information(_tabled(alphabet, before, after))


def _tabled(alphabet: Alphabet, before: Ints, after: Ints, weights: Floats | None = None) -> Ints:
    other = min(len(alphabet), TABLED_GLYPHS)
    size = other + 1
    cells = np.minimum(before, other) * size + np.minimum(after, other)
    return np.bincount(cells, weights, size * size).astype(int).reshape(size, size)
