"""Discrete power laws by maximum likelihood (Clauset, Shalizi and Newman 2009)."""

from dataclasses import dataclass

import numpy as np
import scipy

from voytui.arrays import Floats, Ints, ranges
from voytui.progress import Progress, in_threads

_STEEPEST = 20.0  # A tail of nearly equal values would send the exponent to infinity.
_TABLE = 1000
_NEWTON_STEPS = 40
_SETS_AT_ONCE = 25


@dataclass(frozen=True)
class PowerLaw:
    exponent: float
    error: float
    x_min: int
    tail: int
    distance: float
    """Kolmogorov-Smirnov, between the tail and the law at every integer."""

    def survival(self, values: Ints) -> Floats:
        """Return P(X ≥ value), among values in the tail."""
        return np.asarray(
            scipy.special.zeta(self.exponent, values) / scipy.special.zeta(self.exponent, self.x_min)
        )


def fit_power_law(sample: Ints) -> PowerLaw | None:
    """Return the fit whose x_min gives the least Kolmogorov-Smirnov distance; None for under four values."""
    return _fit(*np.unique(sample[sample > 0], return_counts=True))


def _fit(values: Ints, counts: Ints) -> PowerLaw | None:
    if len(values) < 4:
        return None
    tails = counts[::-1].cumsum()[::-1]
    mean_logs = (counts * np.log(values))[::-1].cumsum()[::-1] / tails
    candidates = np.arange(len(values) - 2)
    exponents = _exponents(values[candidates], mean_logs[candidates])
    scales = scipy.special.zeta(exponents, values[candidates])

    def gaps(owner: Ints, point: Ints) -> Floats:
        """At a value and at the next integer. Between those the sample is flat, so no gap is wider."""
        law_from = scipy.special.zeta(exponents[owner], values[point]) / scales[owner]
        law_after = law_from - values[point] ** -exponents[owner] / scales[owner]
        sample_from = tails[point] / tails[owner]
        sample_after = sample_from - counts[point] / tails[owner]
        return np.asarray(np.maximum(np.abs(law_from - sample_from), np.abs(law_after - sample_after)))

    def distances(chosen: Ints) -> Floats:
        lengths = len(values) - chosen
        every = gaps(np.repeat(chosen, lengths), ranges(chosen, lengths))
        return np.maximum.reduceat(every, lengths.cumsum() - lengths)

    # The gaps at two points of a tail bound its distance from below, which rules most tails out.
    points = np.searchsorted(-tails, -np.outer((0.6, 0.2), tails[candidates]))
    at_least = gaps(candidates, np.minimum(points, len(values) - 1)).max(axis=0)
    hopeful = candidates[at_least <= distances(np.argsort(at_least + tails[candidates] ** -0.5)[:2]).min()]
    full = distances(hopeful)
    best = hopeful[full.argmin()]
    exponent = float(exponents[best])
    tail = int(tails[best])
    return PowerLaw(exponent, (exponent - 1) / tail**0.5, int(values[best]), tail, float(full.min()))


def _exponents(x_min: Ints, mean_log: Floats) -> Floats:
    """Newton's method on the exact likelihood, from the closed form that Espitia and Larralde stop at."""
    exponent: Floats = np.minimum(1 + 1 / (mean_log - np.log(x_min - 0.5)), _STEEPEST)
    step = 1e-4
    moving = np.arange(len(x_min))
    for _ in range(_NEWTON_STEPS):
        now = exponent[moving]
        below, at, above = np.log(scipy.special.zeta(now + np.array([[-step], [0], [step]]), x_min[moving]))
        slope = (above - below) / (2 * step) + mean_log[moving]
        curvature = np.maximum((above - 2 * at + below) / step**2, 1e-6)
        exponent[moving] = np.clip(now - slope / curvature, (1 + now) / 2, _STEEPEST)
        # The error that is left is about the square of the last step.
        if not len(moving := moving[np.abs(exponent[moving] - now) > 1e-3]):
            break
    return exponent


def goodness_of_fit(
    sample: Ints,
    law: PowerLaw,
    *,
    sets: int = 1000,
    seed: int = 0,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> float:
    """Return the bootstrap p: the share of synthetic sets that fit worse. Under 0.1 rules the law out."""
    progress = progress or Progress()
    head, head_counts = np.unique(sample[(sample > 0) & (sample < law.x_min)], return_counts=True)
    size = int(head_counts.sum()) + law.tail
    tabled = law.x_min + np.arange(_TABLE + 1)
    survival = law.survival(tabled) * law.tail / size
    values = np.concatenate([head, tabled[:-1]])
    chances = np.concatenate([head_counts / size, -np.diff(survival), survival[-1:]])

    def fits_worse(number: int) -> bool:
        random = np.random.default_rng([seed, number])
        drawn = random.multinomial(size, chances / chances.sum())
        # Past the table the continuous law is as good as exact.
        beyond = (tabled[-1] - 0.5) * (1 + random.pareto(law.exponent - 1, drawn[-1])) + 0.5
        far, far_counts = np.unique(np.minimum(beyond, 1e15).astype(int), return_counts=True)
        near = np.flatnonzero(drawn[:-1])
        fit = _fit(np.append(values[near], far), np.append(drawn[near], far_counts))
        return fit is None or fit.distance >= law.distance

    worse = 0
    batches = [range(sets)[start : start + _SETS_AT_ONCE] for start in range(0, sets, _SETS_AT_ONCE)]
    for done, count in enumerate(in_threads(lambda batch: sum(map(fits_worse, batch)), batches, jobs), 1):
        worse += count
        progress.report("Synthetic power laws", done, len(batches))
    return (worse + 1) / (sets + 1)
