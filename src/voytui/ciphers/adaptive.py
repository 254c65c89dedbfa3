"""Adaptive codes, which learn a sequence as they go, and the mixing of their predictions."""

import numpy as np

from voytui.arrays import Floats, Ints

_LONGEST_CONTEXT = 3
_STRENGTHS = np.array([1.5, 6, 24, 1e4])[:, None]
"""How many uses of a context outweigh the next shorter one. The last leaves contexts almost unused."""
_PSEUDOCOUNTS = np.array([0.15, 0.5, 2, 16])[:, None]
"""For each symbol, from a very uneven use of them to a flat one."""
_DISCOUNTS = np.array([0.3, 0.5, 0.7, 0.7])[:, None]
_NOVELTIES = np.array([5, 5, 5, 40])[:, None]
"""Of a long tail. Without it, sorting a word code's signs into common and rare would pass for a key."""
_SHARE = 0.01
"""Of the weight, at each step, that is dealt out afresh. The best predictor then changes for 9 bits."""
_BLOCK = 48


def earlier(values: Ints) -> Ints:
    """Return, for each position, how often its value has come before."""
    count = len(values)
    ordered, order = np.divmod(np.sort(values.astype(np.int64) * count + np.arange(count)), max(count, 1))
    is_first = np.ones(count, bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    before = np.empty(count, np.intp)
    before[order] = np.arange(count) - np.maximum.accumulate(np.arange(count) * is_first)
    return before


def history(codes: Ints) -> list[tuple[Ints, Ints]]:
    """Return, for contexts of 0 to 3 symbols, how often each n-gram and each context has come before."""
    size = int(codes.max(initial=0)) + 2
    cells = codes.astype(np.int64) + 1
    found = [(earlier(cells), np.arange(len(codes)))]
    for _ in range(_LONGEST_CONTEXT):
        before = np.concatenate([[0], cells[:-1]])
        if before.max() * size * len(codes) >= 2**62:
            before = np.unique(before, return_inverse=True)[1]
        cells = before * size + codes + 1
        found.append((earlier(cells), np.concatenate([[0], found[-1][0][:-1]])))
    return found


def updated(prior: Floats, seen: tuple[Ints, Ints], strength: Floats | float) -> Floats:
    """Return the prior probabilities, moved towards the counts so far (a Dirichlet posterior)."""
    return np.asarray((seen[0] + strength * prior) / (seen[1] + strength))


def cheapest(probabilities: Floats) -> Floats:
    """Return the row that takes the fewest bits in all."""
    return np.asarray(probabilities[np.log(probabilities).sum(axis=1).argmax()])


def choice_bits(seen: tuple[Ints, Ints], choices: Ints | int) -> float:
    """Return the bits for a run of choices among so many symbols, by an adaptive code without context."""
    return bits_of(cheapest(updated(1 / np.asarray(choices), seen, _PSEUDOCOUNTS * choices)))


def bits_of(probabilities: Floats) -> float:
    """Return the length of a code that gave its symbols these probabilities."""
    return float(-np.log2(probabilities).sum())


def by_frequency(counts: Ints) -> Floats:
    """Return each symbol's probability from how often it has come before, as `earlier` gives that.

    The symbols may be used about evenly, or have a long tail of rare ones as words do (Pitman and Yor 1997).
    """
    totals, is_new = np.arange(len(counts)), counts == 0
    symbols, known = max(is_new.sum(), 1), np.cumsum(is_new) - is_new
    even = updated(np.array(1 / symbols), (counts, totals), _PSEUDOCOUNTS * symbols)
    as_new = (_NOVELTIES + _DISCOUNTS * known) / np.maximum(symbols - known, 1)
    long_tailed = np.where(is_new, as_new, counts - _DISCOUNTS) / (totals + _NOVELTIES)
    return cheapest(np.vstack([even, long_tailed]))


def free_bits(codes: Ints) -> float:
    """Return the bits that a sequence takes in an adaptive code that knows no language.

    The code interpolates contexts of 0 to 3 symbols. It has the best of a few strengths for each, at no
    charge, which can only count against a key.
    """
    if not len(codes):
        return 0.0
    first, *longer = history(codes)
    orders = [by_frequency(first[0])]
    for seen in longer:
        orders.append(cheapest(updated(orders[-1], seen, _STRENGTHS)))
    return min(bits_of(orders[-1]), bits_of(mixed(np.array(orders))))


def mixed(predictions: Floats) -> Floats:
    """Return each symbol's probability when the rows are weighed by their recent success.

    This is fixed share (Herbster and Warmuth 1998). Blocks run side by side, each with the weights that
    the block before it alone would leave, so no symbol's probability depends on a later one.
    """
    rows, count = predictions.shape
    blocks = -(-count // _BLOCK)
    padded = np.ones((rows, (blocks + 1) * _BLOCK), np.float32)
    padded[:, _BLOCK : _BLOCK + count] = predictions
    by_step = np.ascontiguousarray(padded.reshape(rows, blocks + 1, _BLOCK).transpose(2, 0, 1))
    weights = np.full((rows, blocks + 1), 1 / rows, np.float32)
    found = np.empty((_BLOCK, blocks + 1), np.float32)
    for _ in range(2):
        for step, own in enumerate(by_step):
            weights *= own
            weights *= (1 - _SHARE) / weights.sum(axis=0, out=found[step])
            weights += _SHARE / rows
        weights = np.roll(weights, 1, axis=1)
    return np.asarray(found.T.ravel()[_BLOCK : _BLOCK + count], float)
