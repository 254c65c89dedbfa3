"""Mahalanobis distances under a shrunk covariance, with undefined features left out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voytui.arrays import Floats

_LEAST_VARIANCE = 1e-8


def filled(values: Floats) -> Floats:
    """Reference rows with each undefined value replaced by its column's mean."""
    known = ~np.isnan(values)
    return np.where(known, values, np.nansum(values, axis=0) / np.maximum(known.sum(axis=0), 1))


def covariance(residuals: Floats, shrinkage: float) -> Floats:
    """Shrunk towards its diagonal."""
    full = residuals.T @ residuals / len(residuals)
    return np.asarray((1 - shrinkage) * full + np.diag(shrinkage * np.diag(full) + _LEAST_VARIANCE))


@dataclass(frozen=True)
class Metric:
    covariance: Floats

    @cached_property
    def _factor(self) -> Floats:
        return np.linalg.cholesky(self.covariance)

    def distances(self, points: Floats, centres: Floats) -> Floats:
        """Squared distance per feature, from each point to each centre."""
        known = ~np.isnan(points).any(axis=0)
        if not known.all():
            return Metric(self.covariance[np.ix_(known, known)]).distances(
                points[:, known], centres[:, known]
            )
        white = np.linalg.solve(self._factor, (np.vstack([points, centres]) - centres[0]).T).T
        a = white[: len(points)]
        b = white[len(points) :]
        squares = (a * a).sum(axis=1)[:, None] + (b * b).sum(axis=1) - 2 * a @ b.T
        return np.asarray(np.maximum(squares, 1e-9) / points.shape[1])
