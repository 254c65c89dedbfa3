"""What stands beside what, in statistics that take a fraction of a millisecond for each order of words."""

import numpy as np

from voytui.arrays import Floats, Ints, ratio

_NAMED_WORDS = 16
_RARITY_STEPS = (8, 3, 2)
CLASSES = _NAMED_WORDS + len(_RARITY_STEPS) + 1
_COMMONEST = 8
_COMMON = 30
_WORD_BITS = 22
_CHANCE_BITS = 20


class Neighbours:
    """A text's words numbered by falling count, and the statistics of any order of those numbers."""

    def __init__(self, ids: Ints, random: np.random.Generator) -> None:
        counts = np.bincount(ids)
        # Ties go by chance. By first occurrence, a word's number would tell its place.
        order = np.lexsort((random.random(len(counts)), -counts))
        self.ranks: Ints = np.argsort(order)[ids].astype(np.int64)
        self.counts: Ints = counts[order]
        self.class_of: Ints = _NAMED_WORDS + (self.counts[:, None] < _RARITY_STEPS).sum(axis=1)
        """The commonest words are each a class, and the others are pooled by count."""
        self.class_of[:_NAMED_WORDS] = np.arange(min(_NAMED_WORDS, len(counts)))
        logs = np.log(self.counts)
        self._commonness = np.nan_to_num(ratio(logs - logs[self.ranks].mean(), logs[self.ranks].std()))

    def tallies(self, ranks: Ints) -> dict[str, float]:
        """Return, for this order of the words, counts of neighbours and sums that vary as counts do."""
        before = ranks[:-1]
        after = ranks[1:]
        pairs = self._pairs(before, after)
        either_way = recurrences(self._pairs(np.minimum(before, after), np.maximum(before, after)))
        recurring = recurrences(pairs)
        beside = self._table(ranks, 1)
        apart = self._table(ranks, 2)
        return {
            "pairs": recurring,
            "doubled": np.count_nonzero(before == after),
            "choice": dependence(beside),
            "direction": _asymmetry(beside),
            "common_together": beside[:_COMMONEST, :_COMMONEST].sum(),
            "rare_pairs": recurrences(pairs[(before >= _COMMON) & (after >= _COMMON)]),
            "both_ways": either_way - recurring,
            "triples": recurrences(self._pairs(pairs[:-1], ranks[2:])),
            "frames": recurrences(self._pairs(ranks[:-2], ranks[2:])),
            "wide_frames": recurrences(self._pairs(ranks[:-3], ranks[3:])),
            "echoed": int(np.count_nonzero(ranks[:-2] == ranks[2:])),
            "choice_apart": dependence(apart),
            "direction_apart": _asymmetry(apart),
        }

    def likeness(self, ranks: Ints, lag: int) -> float:
        """The correlation of log counts between words so far apart."""
        commonness = self._commonness[ranks]
        return float(commonness[:-lag] @ commonness[lag:]) / len(ranks)

    def _pairs(self, first: Ints, second: Ints) -> Ints:
        return first * len(self.counts) + second

    def _table(self, ranks: Ints, lag: int) -> Ints:
        classes = self.class_of[ranks]
        cells = classes[:-lag] * CLASSES + classes[lag:]
        return np.bincount(cells, minlength=CLASSES**2).reshape(CLASSES, CLASSES)


def recurrences(keys: Ints) -> int:
    """How many keys have come before.

    >>> recurrences(np.array([5, 1, 5, 5]))
    2
    """
    ordered = np.sort(keys)
    return int(np.count_nonzero(ordered[1:] == ordered[:-1]))


def dependence(table: Ints) -> float:
    """Pearson's χ², damped in cells where little is expected."""
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / max(table.sum(), 1)
    return float(((table - expected) ** 2 / (expected + 1)).sum())


def dealt(ranks: Ints, units: Ints, random: np.random.Generator) -> Ints:
    """Shuffled within each unit, in order of unit. One sort of packed integers is the fastest way."""
    chance = random.integers(0, 1 << _CHANCE_BITS, len(ranks))
    packed = (units.astype(np.int64) << _CHANCE_BITS | chance) << _WORD_BITS | ranks
    return np.asarray(np.sort(packed) & ((1 << _WORD_BITS) - 1))


def _asymmetry(table: Ints | Floats) -> float:
    return float(((table - table.T) ** 2 / (table + table.T + 2)).sum() / 2)
