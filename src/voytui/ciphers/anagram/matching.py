"""Keys for bags of letters: proposed by how often two letters share a word, and polished on common words."""

from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from voytui.arrays import Bools, Floats, Ints
from voytui.ciphers.anagram.bags import Bags, letter_counts
from voytui.ciphers.pairs import one_to_one
from voytui.reference.key_tables import MOST_LETTERS, SEARCHED, KeyTables
from voytui.reference.letters import FIRST_GLYPH, OTHER
from voytui.text.glyphs import SPACE

_LENGTH_POWER = -1.5
"""A word's weight, by its length. Without it, the many pairs of long words would hide the short ones."""
_LEAST_UNLISTED = 0.1
"""Of each letter's uses. The listed words' frequencies are rounded, and may add up to too much."""
_SHORTLIST = 200
_LEAST_SHARE = 1e-4
_LETTER_WEIGHT = 0.5
"""Of the letters' own frequencies in a polish. They settle the letters that no common word has."""
_MOST_SWAPS = 50
_HASHES = np.random.default_rng(0).integers(1, 2**40, 256)
"""By code. A bag's hash is the sum of its letters', so a swap changes it by one product."""


def _sharing(letters: Ints, shares: Floats) -> Floats:
    """Return how often two codes share a word. The space is one member of each."""
    counts = letters.astype(np.float32)
    weights = (shares * np.maximum(counts.sum(axis=1) - 1, 1) ** _LENGTH_POWER).astype(np.float32)
    return np.asarray((counts.T * weights) @ counts - np.diag(weights @ counts))


def _in_rows(letters: Ints, rows: Ints) -> Ints:
    """Return each word's counts of these codes, with all its other letters as `OTHER`."""
    kept = letters[:, rows] * (rows != OTHER)
    kept[:, OTHER] = letters.sum(axis=1) - kept.sum(axis=1)
    return np.asarray(kept)


def _roots(sharing: Floats) -> Floats:
    return np.sqrt(np.maximum(sharing, 0) / max(sharing.sum(), _LEAST_SHARE), dtype=np.float32)


@lru_cache(maxsize=2)
def _language_roots(tables: KeyTables, form: int) -> Floats:
    """Return the square roots of each table's `_sharing`, by the rows of its pairs.

    Its listed words are counted as they are. Its other letters are dealt at random into the other words.
    """
    found = []
    for table, uses in enumerate(np.square(tables.roots(form, slice(None))).sum(axis=2)):
        words = tables.words(table, form)
        shares = np.array(list(words.values()))
        rows = tables.row_codes(form)[table]
        letters = _in_rows(letter_counts(words, MOST_LETTERS), rows)
        uses /= max(uses[SPACE], _LEAST_SHARE)
        rest = np.maximum(uses - shares @ letters, _LEAST_UNLISTED * uses) + _LEAST_SHARE**2
        word = rest / rest[SPACE]
        length = max(word.sum() - 1, 1)
        dealt = np.outer(word, word) * (1 - 1 / length)
        dealt[SPACE] = dealt[:, SPACE] = word
        dealt[SPACE, SPACE] = 0
        found.append(_roots(_sharing(letters, shares) + rest[SPACE] * length**_LENGTH_POWER * dealt))
    return np.array(found)


def proposed(bags: Bags, tables: KeyTables, form: int, usable: Bools) -> list[tuple[int, Ints]]:
    """Return the tables whose letters share words most as the text's glyphs do, the best first.

    Each comes with a code for each of the commonest glyphs.
    """
    letters = _in_rows(np.pad(bags.letters, ((0, 0), (0, SEARCHED))), np.arange(SEARCHED))
    own = _roots(_sharing(letters, bags.counts / len(bags.ids)))
    places = np.flatnonzero(usable & tables.arrays[f"pairs_{form}"].any(axis=(1, 2)))
    if not len(places):
        return []
    roots = _language_roots(tables, form)
    signatures = np.ascontiguousarray(one_to_one.signatures(roots[places]).transpose(1, 0, 2))
    unlikeness = one_to_one.unlikeness(one_to_one.signatures(own[None])[0], signatures)
    shortlist = places[np.argsort(unlikeness)[:_SHORTLIST]]
    rows, overlaps = one_to_one.best_keys(own, roots[shortlist])
    keys = np.take_along_axis(tables.row_codes(form)[shortlist], rows, axis=1)
    return [(int(shortlist[each]), keys[each]) for each in np.argsort(-overlaps)]


class Match:
    """A key from a text's bags into one table's common words. `pins` has letters' codes by glyph."""

    def __init__(
        self, bags: Bags, tables: KeyTables, table: int, form: int, start: Ints, pins: Mapping[int, int]
    ) -> None:
        self.bags = bags
        self.table = table
        self.form = form
        words = tables.words(table, form)
        listed = letter_counts(words, MOST_LETTERS) @ _HASHES[:MOST_LETTERS]
        self._hashes, place = np.unique(np.append(listed, 0), return_inverse=True)
        self._shares = np.bincount(place, [*words.values(), 0])
        rows = tables.row_codes(form)[table]
        self._letter_shares = np.full(len(_HASHES), _LEAST_SHARE)
        self._letter_shares[rows] += np.square(tables.roots(form, slice(table, table + 1))[0]).sum(axis=1)
        glyphs = bags.letters.shape[1]
        self.key = _completed(start[:glyphs], max(glyphs, len(tables.letters(table))))
        """By glyph's code: its letter's. Unused letters follow, and codes past the alphabet are no letter."""
        for glyph, letter in pins.items():
            self.key[self.key == letter] = self.key[glyph]
            self.key[glyph] = letter
        self._free = np.setdiff1d(np.arange(FIRST_GLYPH, len(self.key)), list(pins))
        self._letters = np.pad(bags.letters, ((0, 0), (0, len(self.key) - glyphs)))

    def _shares_of(self, hashes: Ints) -> Floats:
        places = self._hashes[:-1].searchsorted(hashes)
        return np.where(self._hashes[places] == hashes, self._shares[places], 0)

    def saving(self) -> float:
        """Return the bits that the table saves under the key, before its own cost."""
        shares = self._shares_of(self._letters @ _HASHES[self.key])
        return self.bags.saving(shares, max(self._shares.sum(), _LEAST_SHARE), self._letter_shares[self.key])

    def swap_gains(self) -> Floats:
        """Return, by two glyphs, about how many bits would be gained if they exchanged their letters."""
        hashes = _HASHES[self.key]
        now = self._letters @ hashes
        # Only a bag that holds one of the two can change.
        bag, glyph = np.nonzero(self._letters[:, FIRST_GLYPH:])
        glyph += FIRST_GLYPH
        surplus = self._letters[bag, glyph, None] - self._letters[bag]
        swapped = now[bag, None] + np.maximum(surplus, 0) * (hashes - hashes[glyph, None])
        chances = self.bags.chances[bag, None]
        changes = np.log2((chances + self._shares_of(swapped)) / (chances + self._shares_of(now)[bag, None]))
        gains = np.eye(len(hashes))[glyph].T @ (self.bags.counts[bag, None] * changes)
        letter_bits = _LETTER_WEIGHT * np.log2(self._letter_shares[self.key])
        gains += (self.bags.counts @ self._letters)[:, None] * (letter_bits - letter_bits[:, None])
        allowed = np.full(gains.shape, -np.inf)
        allowed[np.ix_(self._free, self._free)] = 0
        np.fill_diagonal(allowed, -np.inf)
        return np.asarray(gains + gains.T + allowed)

    def polish(self) -> None:
        """Take the best swap until none gains."""
        for _ in range(_MOST_SWAPS):
            gains = self.swap_gains()
            one, other = divmod(int(gains.argmax()), len(gains))
            if gains[one, other] <= 0:
                return
            self.key[[one, other]] = self.key[[other, one]]


def _completed(start: Ints, size: int) -> Ints:
    """Return a permutation of `size` codes that keeps the letters of a partial key."""
    key = np.pad(start, (0, size - len(start)), constant_values=OTHER)
    key[FIRST_GLYPH:][key[FIRST_GLYPH:] == OTHER] = np.setdiff1d(np.arange(size), key)
    return key
