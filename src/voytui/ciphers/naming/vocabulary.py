"""Check a reading's words against all of a language's tables, which follows genre less than one does."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.ciphers.pairs.spelling_model import LONG_WORD
from voytui.reference.key_tables import KeyTables
from voytui.reference.letters import Letters
from voytui.reference.word_lists import Numbers, SpeltWords, WordList
from voytui.text.glyphs import SPACE

_COMPARED = 150
_COMMON = 50
_COMMONEST = 15
_PARTS = 8
_TINY = 1e-9


class WordLikeness(NamedTuple):
    """Each is scaled to about the range of an overlap."""

    vocabulary: float = 0
    """The overlap of the reading's words with the language's."""
    commonest_known: float = 0
    """The share of the reading's commonest words that the language uses at least a third as often."""
    common_listed: float = 0
    """The share of its common words that the table lists at all."""
    rare_words: float = 0
    """The words that it shares with the table, each counting by how few other tables have it."""
    rare_overlap: float = 0
    """The same, counting also by how often both use them."""
    strangers: float = 0
    """Short words that it uses throughout and the language seldom does: the grammar of another."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Word frequencies, averaged over one language's tables."""

    words: WordList
    unlisted: float
    """The share that is taken for a word which no table lists."""

    @classmethod
    def of(cls, lists: list[WordList]) -> Self:
        least_listed = np.mean([each.shares.min(initial=1) for each in lists])
        return cls(WordList.mean(lists), float(least_listed) / len(lists) / 2)


@dataclass(frozen=True, eq=False)
class Words:
    """A text's distinct words, to be read under one key after another."""

    text: Letters

    @cached_property
    def spelt(self) -> SpeltWords:
        return SpeltWords.of(self.text.words)

    @cached_property
    def once_each(self) -> Letters:
        return Letters(np.concatenate([[SPACE], self.spelt.codes]), self.text.glyphs)

    @cached_property
    def _places(self) -> Ints:
        """By token: its place among the distinct words."""
        place_of = {word: place for place, word in enumerate(self.text.words)}
        return np.array([place_of[word] for word in self.text.as_bytes.split(bytes([SPACE])) if word])

    def read(self, letters: Numbers) -> "ReadWords":
        """`letters` has the number of each glyph's letter."""
        numbers, first, merged = np.unique(
            self.spelt.numbers(letters), return_index=True, return_inverse=True
        )
        tokens = merged[self._places]
        counts = np.bincount(tokens)
        stands_in = np.zeros((len(numbers), _PARTS), bool)
        stands_in[tokens, np.arange(len(tokens)) * _PARTS // len(tokens)] = True
        order = np.lexsort((first, -counts))
        return ReadWords(
            numbers[order],
            counts[order],
            self.spelt.lengths[first[order[:_COMPARED]]],
            stands_in[order[:_COMPARED]].mean(axis=1),
        )


@dataclass(frozen=True, eq=False)
class ReadWords:
    """A reading's distinct words, the commonest first."""

    numbers: Numbers
    counts: Ints
    lengths: Ints
    spread: Floats
    """The share of the text's parts that each stands in. This and `lengths` are of the commonest alone."""

    def likeness(self, tables: KeyTables, own: WordList, language: Vocabulary) -> WordLikeness:
        tokens = self.counts.sum()
        shares = self.counts / tokens
        expected = language.words.shares_of(self.numbers)
        in_table = own.shares_of(self.numbers)
        listed = in_table > 0
        most_overlap = np.sqrt(shares[:_COMPARED].sum() * language.words.shares.sum())
        known = np.minimum(shares, 3 * expected)[:_COMMONEST]
        rarities = tables.rarity(self.numbers[listed])
        allowed = 1 + 2 * tokens * np.maximum(expected[:_COMPARED], language.unlisted)
        surplus = np.log(np.maximum((self.counts[:_COMPARED] - 1) / allowed, 1))
        return WordLikeness(
            vocabulary=np.sqrt(shares * expected).sum() / (most_overlap + _TINY),
            commonest_known=known.sum() / shares[:_COMMONEST].sum(),
            common_listed=float(np.average(listed[:_COMMON], weights=np.sqrt(shares[:_COMMON]))),
            rare_words=float(np.log1p(rarities @ np.log1p(self.counts[listed]))) / 5,
            rare_overlap=float(rarities @ (shares * in_table)[listed] ** 0.25) / 20,
            strangers=3 * (surplus * self.spread)[self.lengths < LONG_WORD].sum() / np.sqrt(tokens),
        )
