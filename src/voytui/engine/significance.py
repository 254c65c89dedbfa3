"""Is a word burstier than chance? p against random placement, and the false-discovery q."""

from functools import cache

import numpy as np

from voytui.arrays import Floats, Ints

_DRAWS = 1000
_LARGEST_SIMULATED = 400
_GRID = np.sinh(np.linspace(-2, 7, 181))
SMALLEST_P = 1e-15  # About the precision of a double.
_LEAST_LOG = -80


def burst_p(intermittencies: Floats, counts: Ints, tokens: int) -> Floats:
    """Return P(I ≥ the word's) for a word of its count placed at random. NaN stays NaN.

    With gaps as shares of the text, (I² + 1) / n is Greenwood's statistic: their sum of squares.
    """
    p = np.full(len(counts), np.nan)
    tested = np.flatnonzero(~np.isnan(intermittencies))
    count = counts[tested].astype(float)
    # Two tokens cannot share a place, which evens a frequent word's gaps by this factor.
    squares = (intermittencies[tested] ** 2 * tokens / np.maximum(tokens - count, 1) + 1) / count
    mean, sd = _greenwood_moments(count)
    z = (squares - mean) / sd
    simulated = _simulated_count(counts[tested])
    for each in np.unique(simulated).tolist():
        alike = simulated == each
        above = _GRID.searchsorted(z[alike])
        points = _GRID[np.union1d(above - 1, above).clip(0, len(_GRID) - 1)]
        p[tested[alike]] = np.exp(np.interp(z[alike], points, _log_tail(each, points)))
    return p


def _simulated_count(counts: Ints) -> Ints:
    """The nearest simulated count that is no larger. Its null is more skewed, so p errs high."""
    ladder = np.unique(np.geomspace(5, _LARGEST_SIMULATED, 28).round().astype(int))
    return ladder[ladder.searchsorted(counts, "right") - 1]


def _greenwood_moments(n: Floats | float) -> tuple[Floats, Floats]:
    return np.asarray(2 / (n + 1)), np.sqrt(4 * (n - 1) / ((n + 1) ** 2 * (n + 2) * (n + 3)))


@cache
def _exponentials() -> Floats:
    return np.random.default_rng(0).standard_exponential((_LARGEST_SIMULATED, _DRAWS))


def _log_tail(n: int, points: Floats) -> Floats:
    """log P(z ≥ each point) for n gaps.

    All gaps but the largest are simulated, and the chance that the largest is large enough has a
    closed form (Asmussen and Kroese 2006). So a thousand draws reach far into the tail.
    """
    others = _exponentials()[: n - 1]
    total = others.sum(axis=0)
    rest = (others * others).sum(axis=0) / total**2
    largest = others.max(axis=0) / total
    mean, sd = _greenwood_moments(float(n))
    squares = np.minimum(mean + sd * points, 1)[:, None]
    needed = (rest + np.sqrt(np.maximum(squares * (1 + rest) - rest, 0))) / (1 + rest)
    least = largest / (1 + largest)

    def chance(gap: Floats) -> Floats:
        # Single precision is far finer than the simulation, and three times as fast.
        logs = np.log(np.maximum(1 - gap, SMALLEST_P).astype(np.float32))
        return np.asarray(np.exp(np.maximum((n - 1) * logs, _LEAST_LOG)).sum(axis=-1, dtype=float))

    tail = np.minimum(n * chance(np.maximum(needed, least)) / _DRAWS, 1)
    tail[tail >= n * chance(least) / _DRAWS] = 1
    return np.log(np.maximum(tail, SMALLEST_P))


def false_discovery_q(p: Floats) -> Floats:
    """Return q: Benjamini and Hochberg's adjustment of p, over the values that are defined."""
    order = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    q = np.full(len(p), np.nan)
    scaled = p[order] * len(order) / np.arange(1, len(order) + 1)
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return q
