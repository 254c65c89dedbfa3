"""Words as numbers that are the same in any table's codes, so that lists of them compare as arrays."""

import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Floats, Ints, ranges
from voytui.reference.letters import unaccented
from voytui.text.glyphs import SPACE

Numbers = NDArray[np.uint64]

INDEX_BITS = 20
_PLACE_FACTORS = np.full(64, 0x9E3779B97F4A7C15, np.uint64).cumprod()


def letter_numbers(letters: Sequence[str]) -> Numbers:
    """Accents are not counted: scribes and ciphers add and drop them freely."""
    bare = (unaccented(letter).encode(errors="replace") for letter in letters)
    return np.fromiter(map(zlib.crc32, bare), np.uint64)


def shortened(numbers: Numbers) -> Ints:
    """To `INDEX_BITS`, with 0 left for no word. Now and then two words then share a number."""
    return np.asarray(np.maximum(numbers >> np.uint64(64 - INDEX_BITS), 1), np.int32)


@dataclass(frozen=True, eq=False)
class SpeltWords:
    codes: Ints
    """`SPACE` follows each word."""

    @classmethod
    def of(cls, words: Collection[bytes]) -> Self:
        return cls(np.frombuffer(bytes([SPACE]).join([*words, b""]), np.uint8).astype(np.intp))

    @cached_property
    def lengths(self) -> Ints:
        return np.diff(np.flatnonzero(self.codes == SPACE), prepend=-1) - 1

    @cached_property
    def _factors(self) -> Numbers:
        return _PLACE_FACTORS.take(ranges(np.zeros_like(self.lengths), self.lengths + 1), mode="wrap")

    def numbers(self, letters: Numbers) -> Numbers:
        """By word. `letters` has each code's `letter_numbers`."""
        sums = np.cumsum(letters[self.codes] * self._factors)[self.codes == SPACE]
        return np.asarray(np.diff(sums, prepend=np.uint64(0)))


@dataclass(frozen=True, eq=False)
class WordList:
    numbers: Numbers
    """In order, each once."""
    shares: Floats

    @classmethod
    def summing(cls, numbers: Numbers, shares: Floats) -> Self:
        distinct, places = np.unique(numbers, return_inverse=True)
        return cls(distinct, np.bincount(places, shares).astype(float))

    @classmethod
    def mean(cls, lists: Sequence[Self]) -> Self:
        shares = np.concatenate([each.shares for each in lists]) / len(lists)
        return cls.summing(np.concatenate([each.numbers for each in lists]), shares)

    def shares_of(self, numbers: Numbers) -> Floats:
        """0 for a word that is not listed."""
        if not len(self.numbers):
            return np.zeros(len(numbers))
        places = np.searchsorted(self.numbers[:-1], numbers)
        return np.where(self.numbers[places] == numbers, self.shares[places], 0)
