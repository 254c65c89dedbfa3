"""Espitia and Larralde's universal laws: Zipf, Heaps, and the power laws of counts and of degrees."""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats, Ints


@dataclass(frozen=True)
class Line:
    """A least-squares line through logarithms: y = scale · x ** slope."""

    slope: float
    error: float
    scale: float


def log_binned(x: Ints | Floats, y: Ints | Floats, per_decade: int = 5) -> tuple[Floats, Floats]:
    """Return the geometric mean of x and the mean of y, in bins of equal width in log x."""
    bins = (np.log10(x) * per_decade + 1e-9).astype(int)
    sizes = np.bincount(bins)
    used = sizes > 0
    return np.exp(np.bincount(bins, np.log(x))[used] / sizes[used]), np.bincount(bins, y)[used] / sizes[used]


def fit_line(x: Ints | Floats, y: Ints | Floats) -> Line | None:
    """Return the least-squares line of log y on log x, or None for under four points."""
    if len(x) < 4:
        return None
    (slope, intercept), covariance = np.polyfit(np.log(x), np.log(y), 1, cov=True)
    return Line(float(slope), float(covariance[0, 0] ** 0.5), float(np.exp(intercept)))


def rank_frequency(counts: Ints) -> tuple[Floats, Floats]:
    """Return Zipf's curve: ranks and their counts, log-binned."""
    return log_binned(np.arange(1, len(counts) + 1), np.sort(counts)[::-1])


def vocabulary_growth(ids: Ints) -> tuple[Ints, Ints]:
    """Return Heaps' curve: lengths evenly spaced in their logarithm, and the types seen by each."""
    lengths = np.unique(np.geomspace(1, len(ids), 200).round().astype(int))
    return lengths, np.maximum.accumulate(ids)[lengths - 1] + 1


def survival(sample: Ints) -> tuple[Ints, Floats]:
    """Return each distinct positive value, and the share of the sample that is at least as large."""
    values, counts = np.unique(sample[sample > 0], return_counts=True)
    return values, counts[::-1].cumsum()[::-1] / max(counts.sum(), 1)
