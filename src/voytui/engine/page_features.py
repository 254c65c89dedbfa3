"""Stretches of a text as counts of its commonest glyph pairs."""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats, Ints, ranges, renumber
from voytui.engine.alphabet import Alphabet

Pair = tuple[str | None, str | None]
"""A glyph and the next. None is a word's edge; in a text without words, it is any glyph."""

_FEATURES = 300
_RANKED_GLYPHS = 250
_RARE = _RANKED_GLYPHS
_EDGE = _RANKED_GLYPHS + 1
_SIZE = _RANKED_GLYPHS + 2
_SMOOTHING = 0.5
_POWER_STEPS = 4
_TOKENS_AT_ONCE = 100_000


@dataclass(frozen=True, eq=False)
class PairFeatures:
    pairs: list[Pair]
    kinds: Ints
    """By token, its kind: the word, or a sign with the next."""
    columns: Ints
    """The pairs of each kind, end to end, as places in `pairs`. One past the last is any other pair."""
    lengths: Ints
    """By kind, how many of `columns` are its own."""

    @classmethod
    def of(cls, alphabet: Alphabet) -> "PairFeatures":
        kinds, keys, lengths = _within_words(alphabet) if alphabet.has_words else _along_signs(alphabet)
        weights = np.repeat(np.bincount(kinds).astype(float), lengths)
        totals = np.bincount(keys, weights, _SIZE * _SIZE).reshape(_SIZE, _SIZE)
        unnamed = [_RARE, *np.flatnonzero(~alphabet.legible[:_RARE])]
        totals[unnamed, :] = 0
        totals[:, unnamed] = 0
        seen = np.flatnonzero(totals)
        chosen = seen[np.argsort(-totals.ravel()[seen], kind="stable")[:_FEATURES]]
        column_of = np.full(_SIZE * _SIZE, len(chosen), np.int16)
        column_of[chosen] = np.arange(len(chosen))
        names: dict[int, str | None] = {**dict(enumerate(alphabet.glyphs[:_RARE])), _EDGE: None}
        pairs = [(names[key // _SIZE], names[key % _SIZE]) for key in chosen.tolist()]
        return cls(pairs, kinds, column_of[keys], lengths)

    def counts(self, starts: Ints, wanted: Ints) -> Floats:
        """A row for each wanted stretch, which runs from its start to the next one's."""
        width = len(self.pairs) + 1
        sizes = np.diff(starts, append=len(self.kinds))[wanted]
        kinds = self.kinds[ranges(starts[wanted], sizes)]
        rows = np.repeat(np.arange(len(wanted)) * width, sizes)
        firsts = np.cumsum(self.lengths) - self.lengths
        counts = np.zeros(len(wanted) * width, np.float32)
        for start in range(0, len(kinds), _TOKENS_AT_ONCE):
            tokens = slice(start, start + _TOKENS_AT_ONCE)
            lengths = self.lengths[kinds[tokens]]
            cells = np.repeat(rows[tokens] - rows[start], lengths)
            cells += self.columns[ranges(firsts[kinds[tokens]], lengths)]
            found = np.bincount(cells)
            counts[rows[start] :][: len(found)] += found
        return counts.reshape(len(wanted), width)

    def totals(self, values: Floats) -> Floats:
        """By kind, the sum over its pairs of a value for each column."""
        return np.add.reduceat(values[self.columns], np.cumsum(self.lengths) - self.lengths, dtype=float)


def _within_words(alphabet: Alphabet) -> tuple[Ints, Ints, Ints]:
    word_edges = np.append(alphabet.starts, len(alphabet.codes))
    edged = np.insert(np.minimum(alphabet.codes, _RARE), word_edges, _EDGE)
    return alphabet.text.ids, edged[:-1] * _SIZE + edged[1:], alphabet.lengths + 1


def _along_signs(alphabet: Alphabet) -> tuple[Ints, Ints, Ints]:
    """Each sign counts by itself and with the next."""
    codes = np.minimum(alphabet.first, _RARE)[alphabet.text.ids]
    kinds, with_next = renumber(codes * _SIZE + np.pad(codes[1:], (0, 1), constant_values=_RARE))
    keys = np.column_stack([with_next, with_next // _SIZE * _SIZE + _EDGE]).ravel()
    return kinds, keys, np.full(len(with_next), 2)


def root_shares(counts: Floats) -> Floats:
    """The Hellinger transform of each row, which evens out the sampling noise of common and rare pairs."""
    return np.asarray(np.sqrt(counts / counts.sum(axis=1, keepdims=True)))


def log_shares(counts: Floats) -> Floats:
    """The logarithm of each count's share of its row, with half a count added to each (Jeffreys)."""
    smoothed = counts + _SMOOTHING
    return np.asarray(np.log(smoothed / smoothed.sum(axis=-1, keepdims=True)))


def total_variation(first: Floats, second: Floats) -> float:
    """The share of counts that would have to change to turn one mix into the other.

    What sampling alone would give is taken off, as it would flatter short stretches.
    """
    seen = np.abs(first / first.sum() - second / second.sum()).sum() / 2
    shares = (first + second) / (first + second).sum()
    by_chance = np.sqrt(2 / np.pi * shares * (1 / first.sum() + 1 / second.sum())).sum() / 2
    return float(np.sqrt(max(seen**2 - by_chance**2, 0)))


def leading_axes(centred: Floats, count: int, random: np.random.Generator) -> Floats:
    """The directions in which the rows vary most, as columns, by subspace iteration."""
    axes = random.standard_normal((centred.shape[1], min(count, *centred.shape)), np.float32)
    for _ in range(_POWER_STEPS):
        axes = np.linalg.qr(centred.T @ (centred @ axes))[0]
    scores = centred @ axes
    return np.asarray(axes @ np.linalg.eigh(scores.T @ scores)[1][:, ::-1])
