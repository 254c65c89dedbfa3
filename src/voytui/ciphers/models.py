"""Language models: the probability of each letter, given the letters before it."""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

import numpy as np

from voytui.arrays import Arrays, Floats, Ints
from voytui.reference.letters import OTHER
from voytui.reference.ngram_tables import (
    CODE_BITS,
    CODES,
    Counts,
    base_letters,
    cells_of,
    counts_in,
    letters_in_table,
)
from voytui.text.glyphs import SPACE

_DISCOUNT = 1.0
_STRENGTH = 40.0
"""Of the Pitman-Yor interpolation. Both were chosen on historical texts that were not counted."""


class LanguageModel(Protocol):
    """What the measure in bits needs of a language. Codes 0 and 1 are the word space and `OTHER`."""

    @property
    def language(self) -> str: ...

    @property
    def letters(self) -> list[str]:
        """The letter for each code."""

    @property
    def spaced(self) -> bool:
        """Whether it expects word spaces."""

    @property
    def shares(self) -> Floats:
        """The frequency of each code."""

    @property
    def trigrams(self) -> Floats:
        """The probability of a third code after two others, by all three."""

    def predictions(self, codes: Ints) -> Floats:
        """Return each letter's probability, in three rows: at the model's highest order, at 3 and at 2."""


def coded(letters: str, model: LanguageModel) -> list[int]:
    """Return the model's codes for these letters. Accents that it lacks are dropped; so are its spaces."""
    if letters in model.letters:
        return [model.letters.index(letters)] if model.spaced or letters != " " else []
    codes = []
    for character in letters.lower():
        spelt = character if character in model.letters else base_letters(character)
        codes += [model.letters.index(each) if each in model.letters else OTHER for each in spelt]
    return [code for code in codes if model.spaced or code != SPACE] if codes or not letters else [OTHER]


class NgramModel:
    """A letter 5-gram model of one language, without accents, interpolated down to single letters.

    No counted n-gram holds `OTHER`, so a context is cut short at that code.
    """

    def __init__(self, arrays: Arrays, language: str, spaced: bool) -> None:
        self._arrays = arrays
        self.language = language
        self.spaced = spaced
        self.letters = letters_in_table(arrays, language)

    @cached_property
    def fourgrams(self) -> Counts:
        return counts_in(self._arrays, self.language, self.spaced, 4)

    @cached_property
    def fivegrams(self) -> Counts:
        return counts_in(self._arrays, self.language, self.spaced, 5)

    @cached_property
    def _dense(self) -> list[Floats]:
        """The tables of orders 1 to 3."""
        cells, counts = self.fourgrams
        triples = np.bincount(cells % CODES**3, counts, CODES**3).reshape(CODES, CODES, CODES)
        table: Floats = (np.arange(CODES) < len(self.letters)) / len(self.letters)
        tables = []
        for seen in (triples.sum(axis=(0, 1)), triples.sum(axis=0), triples):
            kept = np.maximum(seen - _DISCOUNT, 0)
            total = seen.sum(axis=-1, keepdims=True) + _STRENGTH
            table = (kept + (total - kept.sum(axis=-1, keepdims=True)) * table) / total
            tables.append(table.astype(np.float32))
        return tables

    @property
    def shares(self) -> Floats:
        return self._dense[0]

    @property
    def trigrams(self) -> Floats:
        return self._dense[2]

    @cached_property
    def _fourgram_contexts(self) -> tuple[Floats, Floats]:
        """By three letters: what a fourth's count is divided by, and the weight left to trigrams."""
        cells, counts = self.fourgrams
        total = np.bincount(cells >> CODE_BITS, counts, CODES**3) + _STRENGTH
        kept = np.bincount(cells >> CODE_BITS, counts - _DISCOUNT, CODES**3)
        return total.astype(np.float32), (1 - kept / total).astype(np.float32)

    def fourgram_table(self) -> Floats:
        """Return the probability of a fourth code after three others, by all four. It takes 4 MB."""
        cells, counts = self.fourgrams
        total, left = self._fourgram_contexts
        table = left.reshape(CODES, CODES, CODES, 1) * self.trigrams
        table.ravel()[cells] += (counts - _DISCOUNT) / total[cells >> CODE_BITS]
        return np.asarray(table)

    @cached_property
    def _kept_before(self) -> Floats:
        return np.concatenate([[0], np.cumsum(self.fivegrams.counts - _DISCOUNT, dtype=float)])

    def fivegram_probabilities(self, cells: Ints) -> Floats:
        """Return the probability of each 5-gram's last letter. `cells_of` gives the cells."""
        # In order, the searches stay within the processor's cache.
        cells, places = np.unique(cells.astype(np.int32), return_inverse=True)
        last_four = cells % CODES**4
        total, left = (each[last_four >> CODE_BITS] for each in self._fourgram_contexts)
        after_three = np.maximum(_count_of(self.fourgrams, last_four) - _DISCOUNT, 0) / total
        after_three += left * self.trigrams.ravel()[cells % CODES**3]
        context = cells >> CODE_BITS
        start, end = (self.fivegrams.cells.searchsorted((context + step) << CODE_BITS) for step in (0, 1))
        kept = self._kept_before[end] - self._kept_before[start]
        # The context's own count holds the 5-grams that were too rare to store.
        total = np.maximum(_count_of(self.fourgrams, context), kept + _DISCOUNT * (end - start)) + _STRENGTH
        seen = np.maximum(_count_of(self.fivegrams, cells) - _DISCOUNT, 0)
        return np.asarray(((seen + (total - kept) * after_three) / total)[places])

    def predictions(self, codes: Ints) -> Floats:
        """Return each letter's probability, in three rows: at orders 5, 3 and 2."""
        cells = cells_of(codes, 5)
        shorter = [self._dense[order - 1].ravel()[cells % CODES**order] for order in (3, 2)]
        return np.array([self.fivegram_probabilities(cells), *shorter])


def _count_of(table: Counts, cells: Ints) -> Floats:
    places = table.cells[:-1].searchsorted(cells)
    return np.where(table.cells[places] == cells, table.counts[places], 0)


def encoded(letters: Sequence[str], model: LanguageModel) -> Ints:
    """Return the codes of a run of letters, such as a string."""
    code_of = {letter: coded(letter, model) for letter in set(letters)}
    return np.array([code for letter in letters for code in code_of[letter]], np.intp)
