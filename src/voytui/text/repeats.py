"""Long passages that a text holds twice, as after a slip in pasting."""

import numpy as np

from voytui.arrays import Bools, Ints, run_starts

LEAST_WORDS = 32
"""Formulas and refrains are shorter. Lengths are powers of two, as runs are hashed by doubling."""
LEAST_SIGNS = 256
"""`LEAST_WORDS` for a text without words, at eight signs to a word."""
LEAST_SHARE = 0.02
"""Fewer repeated words than this move no verdict, and many real texts have them."""

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_SHIFT = np.uint64(29)
_SAMPLED_BELOW = np.uint64(2**60)


def repeated_tokens(ids: Ints, length: int) -> Bools:
    """Which tokens lie in a run of `length` or more that has come before. None, where they are few."""
    none = np.zeros(len(ids), bool)
    if len(ids) <= length:
        return none
    runs = _hashed_runs(ids, length)
    # Equal runs are sampled alike, so a sixteenth of them shows whether sorting all is worth while.
    sample = np.sort(runs[runs < _SAMPLED_BELOW])
    if len(sample) > length and (sample[1:] != sample[:-1]).all():
        return none
    ordered = np.sort(runs)
    if np.count_nonzero(ordered[1:] == ordered[:-1]) * length < LEAST_SHARE * len(ids):
        return none
    order = np.argsort(runs, kind="stable")
    again = np.ones(len(runs), np.int32)
    again[order[run_starts(runs[order])]] = 0
    edges = np.zeros(len(ids) + 1, np.int32)
    edges[: len(runs)] += again
    edges[length:] -= again
    repeated = np.cumsum(edges[:-1]) > 0
    return repeated if repeated.mean() >= LEAST_SHARE else none


def _hashed_runs(ids: Ints, length: int) -> np.ndarray:
    hashes = ids.astype(np.uint64) + np.uint64(1)
    span = 1
    while span < length:
        mixed = hashes[:-span] * _MIXER
        hashes = (mixed ^ (mixed >> _SHIFT)) + hashes[span:]
        span *= 2
    return hashes
