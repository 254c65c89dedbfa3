"""Proof in bits for words whose letters are in no order: bags of letters.

Both codes recall the bags that came before, spell a new one in the same way, and give the order of its
glyphs in the same way. The key adds only the language's common words and its letters' frequencies, so no text
gains by being read as bags.
"""

from collections.abc import Collection
from functools import cached_property
from math import lgamma, log

import numpy as np

from voytui.arrays import Bools, Floats, Ints, ratio
from voytui.ciphers import adaptive
from voytui.reference.letters import OTHER
from voytui.text.glyphs import SPACE

_LONGEST_WORD = 40
_DISCOUNTS = np.array([0.2, 0.5, 0.7, 0.85])[:, None, None]
_CONCENTRATIONS = np.array([3, 15, 60, 250])[:, None]
"""Of the Pitman-Yor process that recalls bags. The best pair is taken."""
_STRENGTHS = np.array([60, 250, 1000])[:, None]
"""How many of the text's words or letters outweigh the language's frequencies. The best is taken."""
_SETTING_BITS = 8.0
"""For those choices. Only the key is charged."""


def letter_counts(words: Collection[bytes], size: int) -> Ints:
    """Return, by word and code, how often the word has the code. Each word has one `SPACE`."""
    codes = np.frombuffer(b"".join(word + bytes([SPACE]) for word in words), np.uint8)
    word_of = np.cumsum(codes == SPACE) - (codes == SPACE)
    return np.bincount(word_of * size + codes, minlength=len(words) * size).reshape(-1, size)


class Bags:
    """The readable words of a run of codes, of which there are `size` kinds."""

    def __init__(self, codes: Ints, size: int) -> None:
        written = codes.astype(np.uint8).tobytes().split(bytes([SPACE]))
        self.words = [word for word in written if 0 < len(word) <= _LONGEST_WORD and OTHER not in word]
        numbers: dict[bytes, int] = {}
        self.ids = np.array([numbers.setdefault(bytes(sorted(word)), len(numbers)) for word in self.words])
        self.letters = letter_counts(numbers, size)
        """By bag and code."""

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.ids)

    @cached_property
    def _orders(self) -> Floats:
        """By bag: in how many orders it can be written."""
        letters = self.letters[:, SPACE + 1 :]
        log_factorials = np.array([lgamma(each + 1) for each in range(letters.sum(axis=1).max() + 1)])
        return np.asarray(np.exp(log_factorials[letters.sum(axis=1)] - log_factorials[letters].sum(axis=1)))

    @cached_property
    def _spelt(self) -> Floats:
        """By bag: its probability as a new one, by a length and then a multinomial draw of glyphs."""
        lengths = self.letters.sum(axis=1) - 1
        glyphs = np.exp2(-self.letters @ self._glyph_bits)
        drawn = np.bincount(lengths)[lengths] / len(lengths) * self._orders * glyphs
        return np.asarray(drawn / (1 - np.cumsum(drawn) + drawn))

    @cached_property
    def _glyph_bits(self) -> Floats:
        """By code: its bits in a new bag, were its frequency known. The space takes none."""
        uses = self.letters.sum(axis=0)
        return np.where(
            np.arange(len(uses)) == SPACE, 0, np.log2(uses[SPACE + 1 :].sum() / np.maximum(uses, 1))
        )

    def _learning_bits(self, bags: Bools, expected: Floats | None = None) -> float:
        """Return what it adds to spelling these bags that the glyphs' frequencies are learnt on the way."""
        uses = self.letters[bags].sum(axis=0)
        glyphs = np.repeat(np.arange(len(uses)), uses)[uses[SPACE] :]
        seen = adaptive.earlier(glyphs), np.arange(len(glyphs))
        present = np.flatnonzero(self.letters.any(axis=0))[SPACE + 1 :]
        bits = adaptive.choice_bits(seen, len(present))
        if expected is not None:
            prior = expected[glyphs] / expected[present].sum()
            bits = min(bits, adaptive.bits_of(adaptive.cheapest(adaptive.updated(prior, seen, _STRENGTHS))))
        return float(bits - uses @ self._glyph_bits)

    def _recalled(self, ids: Ints) -> Floats:
        """Return the probability of each of these bags, given those before it, by a Pitman-Yor process."""
        uses = adaptive.earlier(ids)
        types = np.cumsum(uses == 0) - (uses == 0)
        weights = np.where(uses, uses - _DISCOUNTS, (_CONCENTRATIONS + _DISCOUNTS * types) * self._spelt[ids])
        rows = weights / (np.arange(len(ids)) + _CONCENTRATIONS)
        return adaptive.cheapest(np.concatenate(rows))

    @cached_property
    def chances(self) -> Floats:
        """By bag: the geometric mean of its probabilities in the code without a key."""
        return np.asarray(np.exp(np.bincount(self.ids, np.log(self._recalled(self.ids))) / self.counts))

    @cached_property
    def without_key(self) -> float:
        """The bits that the bags take with no language, or less if the glyphs in their order do better."""
        running = np.frombuffer(bytes([SPACE]).join([*self.words, b""]), np.uint8).astype(np.intp)
        as_bags = float(-self.counts @ np.log2(self.chances)) + self._learning_bits(self.counts > 0)
        return min(as_bags, adaptive.free_bits(running) - self._order_bits())

    def _order_bits(self) -> float:
        """Return the bits for the order within each bag: at random, or as it was last time, or sorted."""
        places = self._sorting_order()
        last: dict[int, bytes] = {}
        repeats, is_sorted = [], []
        for bag, word in zip(self.ids.tolist(), self.words, strict=True):
            repeats.append(last[bag] == word if bag in last else np.nan)
            is_sorted.append(sorted(word, key=places.__getitem__) == list(word))
            last[bag] = word
        at_random = 1 / self._orders[self.ids]
        as_before = np.where(np.isnan(repeats), at_random, repeats)
        alphabet_bits = lgamma(np.count_nonzero(self.letters.sum(axis=0))) / log(2)
        rules = (as_before, 0.0), (np.array(is_sorted), alphabet_bits)
        kept = np.array([0, 0.5, 0.9, 0.999])[:, None]
        return min(
            bits + adaptive.bits_of(adaptive.cheapest(kept * rule + (1 - kept) * at_random))
            for rule, bits in rules
        )

    def _sorting_order(self) -> list[int]:
        """Return each code's place in the alphabet that the words come nearest to being sorted by."""
        size = self.letters.shape[1]
        pairs = [word[at] * size + word[at + 1] for word in self.words for at in range(len(word) - 1)]
        before = np.bincount(np.array(pairs, int), minlength=size * size).reshape(size, size)
        np.fill_diagonal(before, 0)
        places = [0] * size
        left = list(range(size))
        for place in range(size):
            among = before[np.ix_(left, left)]
            follows = np.nan_to_num(ratio(among.sum(axis=0), among.sum(axis=0) + among.sum(axis=1)), nan=1)
            places[left.pop(int(follows.argmin()))] = place
        return places

    def saving(self, shares: Floats, total: float, letter_shares: Floats) -> float:
        """Return the bits that a language saves, before the cost of the key.

        `shares` has each bag's frequency among its common words, or 0, and `total` is the sum over all
        those words. `letter_shares` has the frequency of each glyph's letter.
        """
        is_listed = shares[self.ids] > 0
        listed = self.ids[is_listed]
        seen = adaptive.earlier(listed), np.arange(len(listed))
        with_key = (
            adaptive.choice_bits((adaptive.earlier(is_listed.astype(int)), np.arange(len(is_listed))), 2)
            + adaptive.bits_of(adaptive.cheapest(adaptive.updated(shares[listed] / total, seen, _STRENGTHS)))
            + adaptive.bits_of(self._recalled(self.ids[~is_listed]))
            + self._learning_bits(shares == 0, letter_shares)
        )
        return self.without_key - with_key - _SETTING_BITS
