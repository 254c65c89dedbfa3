"""A text's glyphs, ranked by count, and its vocabulary spelt in those ranks."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voytui.arrays import Bools, Ints
from voytui.text.glyphs import SPACE, spell
from voytui.text.model import Text

LONGEST_WORD = 40
"""Anything longer is words run together, and says nothing of how words are built."""


@dataclass(frozen=True, eq=False)
class Alphabet:
    """Rank 0 is the commonest glyph. Ties go by first occurrence, so no renaming changes a rank."""

    text: Text
    glyphs: list[str]
    counts: Ints
    codes: Ints
    """The glyphs of the vocabulary's words, end to end. Arrays this long have 32 bits, to spare memory."""
    lengths: Ints

    @classmethod
    def of(cls, text: Text) -> "Alphabet":
        spelling = spell(text)
        glyphs = spelling.glyphs[1:]
        codes = spelling.codes[spelling.codes != SPACE] - 1
        lengths = spelling.lengths
        counts = np.bincount(codes, np.repeat(text.counts, lengths)).astype(int)
        order = np.argsort(-counts, kind="stable")
        ranked = [glyphs[code] for code in order.tolist()]
        return cls(text, ranked, counts[order], np.argsort(order).astype(np.int32)[codes], lengths)

    def __len__(self) -> int:
        return len(self.glyphs)

    @property
    def has_words(self) -> bool:
        return self.text.has_words

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.lengths) - self.lengths

    @cached_property
    def first(self) -> Ints:
        """By word id, its first glyph."""
        return self.codes[self.starts]

    @cached_property
    def last(self) -> Ints:
        return self.codes[self.starts + self.lengths - 1]

    @cached_property
    def word_of(self) -> Ints:
        """The word id of each of `codes`."""
        return np.repeat(np.arange(len(self.lengths), dtype=np.int32), self.lengths)

    @cached_property
    def joined(self) -> Ints:
        """The places in `codes` of the glyphs that another follows in the same word."""
        return np.flatnonzero(self.word_of[:-1] == self.word_of[1:]).astype(np.int32)

    @cached_property
    def legible(self) -> Bools:
        """By rank: is it a glyph, and not the mark of an unreadable one?"""
        return np.array([glyph != self.text.unreadable for glyph in self.glyphs])

    @cached_property
    def sound_counts(self) -> Ints:
        """By word id, its count; or 0 for a word that is partly unreadable or run together."""
        return np.where(self.text.readable & (self.lengths <= LONGEST_WORD), self.text.counts, 0)

    def holding(self, before: str | None, after: str | None) -> Ints:
        """The ids of the words in which one glyph follows another. None is the word's edge."""
        if before is None and after is not None:
            return np.flatnonzero(self.first == self.glyphs.index(after))
        if after is None and before is not None:
            return np.flatnonzero(self.last == self.glyphs.index(before))
        if before is None or after is None:
            return np.zeros(0, int)
        places = self.joined[self.codes[self.joined] == self.glyphs.index(before)]
        return np.unique(self.word_of[places[self.codes[places + 1] == self.glyphs.index(after)]])

    def words_with(self, glyphs: Iterable[str]) -> Ints:
        """The ids of the words that have any of these glyphs."""
        return np.unique(self.word_of[np.isin(self.codes, list(map(self.glyphs.index, glyphs)))])
