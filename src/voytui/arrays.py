"""Array types and the few array idioms that several packages share."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Arrays = Mapping[str, NDArray[Any]]

_LARGEST_REUSED_BYTES = 31 << 20


def reuse_freed_memory() -> None:
    """Spare each large temporary array its page faults, which took a quarter of an analysis.

    glibc gives memory back to the system unless it has seen a larger block freed. This one is never touched.
    """
    np.empty(_LARGEST_REUSED_BYTES, np.uint8)


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Return `range(start, start + length)` for each pair, joined end to end.

    >>> ranges(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    before = np.cumsum(lengths) - lengths
    return np.asarray(np.repeat(starts - before, lengths) + np.arange(lengths.sum()))


def run_starts(values: NDArray[Any]) -> Ints:
    """Return the index at which each run of equal values begins."""
    changes = np.ones(len(values), bool)
    changes[1:] = values[1:] != values[:-1]
    return np.flatnonzero(changes)


def stable_order(values: Ints) -> Ints:
    """Return a stable argsort of integers that are not negative, several times faster than numpy's.

    >>> stable_order(np.array([2, 0, 2, 1])).tolist()
    [1, 3, 0, 2]
    """
    bits = len(values).bit_length()
    return np.sort(values.astype(np.int64) << bits | np.arange(len(values))) & ((1 << bits) - 1)


def renumber(ids: Ints) -> tuple[Ints, Ints]:
    """Return the ids numbered 0, 1, 2... by first occurrence, and the old id of each new one."""
    first = np.full(int(ids.max(initial=-1)) + 1, len(ids))
    np.minimum.at(first, ids, np.arange(len(ids)))
    old = ids[np.sort(first[first < len(ids)])]
    new = np.empty(len(first), np.int32)
    new[old] = np.arange(len(old))
    return new[ids], old


def ratio(numerator: Any, denominator: Any) -> Floats:
    """Return the quotient, with NaN where the denominator is zero."""
    result = np.full(np.broadcast(numerator, denominator).shape, np.nan)
    np.divide(numerator, denominator, out=result, where=np.asarray(denominator) != 0)
    return result


def defined(value: Any) -> float | None:
    """Return a plain float, or None for the NaN that marks an undefined value inside arrays."""
    return float(value) if value is not None and np.isfinite(value) else None


def correlation(first: NDArray[Any], second: NDArray[Any]) -> float:
    """Return Pearson's correlation; NaN where either side does not vary."""
    if len(first) < 2:
        return np.nan
    a = first - first.mean()
    b = second - second.mean()
    return float(ratio((a * b).sum(), np.sqrt((a * a).sum() * (b * b).sum())))
