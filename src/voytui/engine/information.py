"""Montemurro and Zanette's ranking of words (PLoS ONE 8(6):e66344)."""

from dataclasses import dataclass, field

import numpy as np
import scipy

from voytui.arrays import Floats, ranges, run_starts, stable_order
from voytui.text.model import Text

_SHORTEST_PART = 20


@dataclass(frozen=True)
class Information:
    by_word: Floats
    """Bits per word of text. NaN for a word that occurs once or has an unreadable glyph."""
    scale: int | None
    """The length of part, in words, at which the whole text's information is greatest."""
    curve: dict[int, float] = field(default_factory=dict)
    """The whole text's bits per word, at each length of part that was tried."""


def information(text: Text) -> Information:
    """Each word's mutual information with the equal parts of the text, less its mean over shuffles."""
    tokens = len(text)
    counts = text.counts
    if tokens < 2 * _SHORTEST_PART or counts.max() < 2:
        return Information(np.full(text.types, np.nan), None)
    repeated = np.flatnonzero(counts > 1)
    positions = stable_order(text.ids)
    positions = positions[np.repeat(counts > 1, counts)]
    word = np.repeat(np.arange(len(repeated)), counts[repeated])
    distinct, count_of = np.unique(counts[repeated], return_inverse=True)
    found: dict[int, Floats] = {}

    def total(parts: int) -> float:
        if parts not in found:
            cells = run_starts(word * parts + positions * parts // tokens)
            in_cell = np.diff(cells, append=len(word))
            shared = in_cell > 1
            observed = np.bincount(
                word[cells[shared]], scipy.special.xlogy(in_cell[shared], in_cell[shared]), len(repeated)
            )
            found[parts] = (observed - _expected(distinct, tokens, parts)[count_of]) / (tokens * np.log(2))
        return float(found[parts].sum())

    # The curve has one broad peak with small ripples, so narrow in on it.
    low = 2.0
    high = float(tokens // _SHORTEST_PART)
    best = 2
    for points in (9, 9, 9):
        best = max([*np.geomspace(low, high, points).round().astype(int).tolist(), best], key=total)
        step = (high / low) ** (1 / (points - 1))
        low = max(low, best / step)
        high = min(high, best * step)
    by_word = np.full(text.types, np.nan)
    by_word[repeated] = found[best]
    curve = {round(tokens / parts): total(parts) for parts in sorted(found, reverse=True)}
    return Information(np.where(text.readable, by_word, np.nan), round(tokens / best), curve)


def _expected(counts: np.ndarray, tokens: int, parts: int) -> Floats:
    """The mean over shuffles of the sum of m ln m, where m of a word's tokens fall in each part."""
    size = round(tokens / parts)
    mean = counts * size / tokens
    reach = 8 * np.sqrt(mean) + 8
    low = np.maximum(np.maximum(mean - reach, counts + size - tokens), 0).astype(int)
    lengths = np.minimum(np.minimum(counts, size), mean + reach).astype(int) - low + 1
    m = ranges(low, lengths)
    n = np.repeat(counts, lengths)
    firsts = lengths.cumsum() - lengths
    log_chance = -scipy.special.gammaln(np.array([m, n - m, size - m, tokens - n - size + m]) + 1).sum(axis=0)
    chance = np.exp(log_chance - np.repeat(np.maximum.reduceat(log_chance, firsts), lengths))
    return np.asarray(
        tokens
        / size
        * np.add.reduceat(chance * scipy.special.xlogy(m, m), firsts)
        / np.add.reduceat(chance, firsts)
    )
