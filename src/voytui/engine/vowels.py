"""Which glyphs behave as vowels: the two sets that alternate most, of which the vowels are the fewer."""

import numpy as np

from voytui.arrays import Bools, Ints

_DAMPING = 0.001  # Keeps a very rare glyph from ruling the eigenvector.


def vowels_of(pairs: Ints) -> Bools:
    """Return which glyphs are vowels, by spectral bisection of a table of how often each follows each.

    The eigenvector of the most negative eigenvalue parts the sets. It is taken on the counts' square roots,
    so that one common spelling, such as "th", cannot make a vowel of its own half.
    """
    contacts = np.sqrt(pairs) + np.sqrt(pairs.T)
    np.fill_diagonal(contacts, 0)
    if not contacts.any():
        return np.zeros(len(pairs), bool)
    contacts /= contacts.sum()
    shares = contacts.sum(axis=1)
    scale = np.sqrt(shares + _DAMPING)
    mode = np.linalg.eigh((contacts - np.outer(shares, shares)) / np.outer(scale, scale))[1][:, 0]
    sides: list[Bools] = [(mode > 0) & (shares > 0), (mode < 0) & (shares > 0)]
    return max(sides, key=lambda side: float((shares[side] ** 2).sum() / max(shares[side].sum(), _DAMPING)))


def beats_chance(pairs: Ints, vowels: Bools) -> bool:
    """Return whether the sets alternate more than any two could among independent glyphs.

    With K glyphs and N pairs, chance gives no correlation between neighbours below about −√(2K / N), where
    the spectrum of a random symmetric table ends.
    """
    total = pairs.sum()
    before = pairs[vowels].sum() / max(total, 1)
    after = pairs[:, vowels].sum() / max(total, 1)
    spread = np.sqrt(before * (1 - before) * after * (1 - after))
    if not spread:
        return False
    correlation = (pairs[np.ix_(vowels, vowels)].sum() / total - before * after) / spread
    glyphs = np.count_nonzero(pairs.sum(axis=0) + pairs.sum(axis=1))
    return bool(correlation < -np.sqrt(2 * glyphs / total))


def alternation(pairs: Ints, vowels: Bools) -> float:
    """Return the share of neighbouring glyphs that are a vowel and a consonant, in either order."""
    mixed = vowels[:, None] != vowels
    return float(pairs[mixed].sum() / pairs.sum()) if pairs.any() else np.nan
