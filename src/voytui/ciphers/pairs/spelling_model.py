"""What a table expects of a text as spelt, without spaces or without vowels, and how well a key meets it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from voytui.arrays import Bools, Floats, Ints
from voytui.reference.key_tables import UNSPACED, VOWELLESS, KeyTables
from voytui.reference.letters import MOST_CODES, OTHER, Letters, vowels_among
from voytui.text.glyphs import SPACE

LONG_WORD = 4
_SHORTEST_WITHOUT_SPACES = 3
_COMMONEST = 20
_RARER_STILL_USED = 3
"""A word counts in full until it is this many times rarer than in the table."""
_RAREST_LETTER = 1e-4
_PRIOR_SHARE = 3e-4
"""A context that is rarer than this says less than the next shorter one."""
_DIRT = 0.02
_LONGEST_SKIP = 3
_MOST_POOLED = 80
_LETTERS_SEARCHED_FOR_WORDS = 5000
_TINY = 1e-12


class Fit(NamedTuple):
    """How well a text fits a table under a key. The overlaps run from 0 to 1."""

    pairs: float
    triples: float
    gain: float
    """Nats a letter by which the table predicts the reading better than the reading's own letter counts."""
    short_words: float
    long_words: float
    words_met: float
    """The share of the table's long words, by their use, that the reading has at all."""
    commonest_met: float
    """The share of its commonest words that the reading uses about as often. A close relative lacks some."""

    @property
    def words(self) -> float:
        return self.short_words + self.long_words


@dataclass(frozen=True, eq=False)
class SpellingModel:
    """A trigram model from one reference text's table, with its commonest words."""

    language: str
    letters: list[str]
    triples: Floats
    words: dict[bytes, float]
    word_length: float
    spaced: bool

    @classmethod
    def of(cls, tables: KeyTables, table: int, form: int, language: str = "") -> "SpellingModel":
        letters = tables.letters(table)
        triples = tables.triples(table)
        word_length = 1 / max(float(triples[SPACE].sum()), _TINY) - 1
        if form == UNSPACED:
            triples = _skipping(triples, np.arange(len(triples)) == SPACE)
        elif form == VOWELLESS:
            triples = _skipping(triples, vowels_among(letters))
        return cls(language, letters, triples, tables.words(table, form), word_length, form != UNSPACED)

    @classmethod
    def pooled(cls, models: Sequence["SpellingModel"], weights: Floats) -> "SpellingModel":
        """The first model, with the triples of all, and further letters after its own."""
        letters = list(dict.fromkeys(letter for model in models for letter in model.letters))[:_MOST_POOLED]
        triples = np.zeros((len(letters),) * 3, np.float32)
        for model, weight in zip(models, weights / weights.sum(), strict=True):
            # As a product of matrices, moving each axis to the new codes is far quicker than by indexes.
            moved = (np.array(model.letters)[:, None] == letters).astype(np.float32)
            spread = moved.T @ (model.triples @ moved)
            triples += np.float32(weight) * (moved.T @ spread.reshape(len(moved), -1)).reshape(triples.shape)
        return replace(models[0], letters=letters, triples=triples)

    @cached_property
    def pairs(self) -> Floats:
        return np.asarray(self.triples.sum(axis=0))

    @cached_property
    def shares(self) -> Floats:
        return np.asarray(self.pairs.sum(axis=0))

    @cached_property
    def _bigrams(self) -> Floats:
        shares = np.maximum(self.shares, _RAREST_LETTER)
        prior = _PRIOR_SHARE * shares / shares.sum()
        return np.asarray((self.pairs + prior) / (self.pairs.sum(axis=1) + _PRIOR_SHARE)[:, None])

    def _probabilities(self, triples: Floats, first: Ints, second: Ints, third: Ints) -> Floats:
        """Return the probability of the third letter after the other two, smoothed by shorter contexts."""
        contexts = self.triples @ np.ones(len(self.shares), np.float32) + _PRIOR_SHARE
        after_two = (triples + _PRIOR_SHARE * self._bigrams[second, third]) / contexts[first, second]
        return np.asarray((1 - _DIRT) * after_two + _DIRT * np.maximum(self.shares, _RAREST_LETTER)[third])

    @cached_property
    def trigrams(self) -> Floats:
        every = np.arange(len(self.letters))
        return self._probabilities(self.triples, *np.ix_(every, every, every))

    @cached_property
    def log_chances(self) -> Floats:
        return np.log(self.trigrams)

    def predictions(self, codes: Ints) -> Floats:
        """Return each letter's probability in three rows: twice at order 3, the highest, and at 2."""
        padded = np.concatenate([[OTHER, OTHER], codes])
        after_two = self.trigrams[padded[:-2], padded[1:-1], codes]
        return np.array([after_two, after_two, self._bigrams[padded[1:-1], codes]])

    def _cells(self, text: Letters, key: Ints) -> tuple[Ints, Floats]:
        """By triple of the text: its place among the model's, and its share."""
        glyphs, counts = text.triples
        first, second, third = key[glyphs]
        size = len(self.letters)
        return (first * size + second) * size + third, counts / counts.sum()

    def ratios(self, text: Letters, key: Ints) -> Floats:
        """By triple of the text: its share here, over its share in the reading."""
        cells, shares = self._cells(text, key)
        # Several triples of glyphs may read as one triple of letters.
        return np.asarray(self.triples.ravel()[cells] / np.bincount(cells, shares)[cells])

    def gain(self, text: Letters, key: Ints) -> float:
        cells, shares = self._cells(text, key)
        first, second, third = key[text.triples[0]]
        chances = np.log(self._probabilities(self.triples.ravel()[cells], first, second, third))
        letters = np.bincount(third, shares)
        return float(shares @ chances - letters @ np.log(letters + _TINY))

    def fit(self, text: Letters, key: Ints) -> Fit:
        cells, shares = self._cells(text, key)
        pairs = np.bincount(cells % self.pairs.size, shares, self.pairs.size)
        return Fit(
            float(np.sqrt(pairs * self.pairs.ravel()).sum()),
            float(shares @ np.sqrt(self.ratios(text, key))),
            self.gain(text, key),
            *self._word_overlaps(_translated(text.as_bytes, key)),
        )

    @cached_property
    def _word_shares(self) -> tuple[Floats, Bools, Ints]:
        """With which words are long, and the places of the commonest that can be looked for."""
        shares = np.array(list(self.words.values()))
        lengths = np.array(list(map(len, self.words)))
        sought = np.flatnonzero(self.spaced | (lengths >= _SHORTEST_WITHOUT_SPACES))
        return shares, lengths >= LONG_WORD, sought[np.argsort(-shares[sought], kind="stable")[:_COMMONEST]]

    def _word_overlaps(self, reading: bytes) -> tuple[float, float, float, float]:
        expected, is_long, commonest = self._word_shares
        if self.spaced:
            tally = Counter(reading.split(bytes([SPACE])))
            observed = np.array([tally.get(word, 0) for word in self.words]) / tally.total()
        else:
            reading = reading[:_LETTERS_SEARCHED_FOR_WORDS]
            found = np.array(
                [reading.count(word) if len(word) >= _SHORTEST_WITHOUT_SPACES else 0 for word in self.words]
            )
            # A word is also found inside others, which must not count for much.
            observed = np.minimum(found * self.word_length / len(reading), 2 * expected)
        overlaps = np.sqrt(observed * expected)
        met = expected[is_long & (observed > 0)].sum() / max(expected[is_long].sum(), _TINY)
        used = np.minimum(expected, _RARER_STILL_USED * observed)[commonest].sum()
        commonest_met = used / max(expected[commonest].sum(), _TINY)
        return (
            float(overlaps[~is_long].sum()),
            float(overlaps[is_long].sum()),
            float(met),
            float(commonest_met),
        )


def _translated(codes: bytes, key: Ints) -> bytes:
    return codes.translate(key.astype(np.uint8).tobytes().ljust(MOST_CODES))


def _skipping(triples: Floats, dropped: Bools) -> Floats:
    """The triples of the same text without these letters, were it a chain with a memory of two."""
    ahead = _skip_ahead(triples, triples, dropped)
    both = _skip_ahead(ahead.T, triples.T, dropped).T
    both[:, dropped] = 0
    both[SPACE, SPACE] = 0
    both[:, SPACE, SPACE] = 0
    return np.ascontiguousarray(both / both.sum())


def _skip_ahead(shares: Floats, chain: Floats, dropped: Bools) -> Floats:
    """Pass the share of each triple that ends in a dropped letter to the next letter that is kept."""
    onward = chain[:, dropped]
    onward = onward / (onward.sum(axis=2, keepdims=True) + _TINY)
    direct = onward * ~dropped
    reached = direct
    for _ in range(_LONGEST_SKIP - 1):
        reached = direct + (onward[:, :, dropped].transpose(1, 0, 2) @ reached[dropped]).transpose(1, 0, 2)
    passed = np.ascontiguousarray(shares[:, :, dropped].transpose(1, 0, 2)) @ reached
    return np.asarray(shares * ~dropped + passed.transpose(1, 0, 2))
