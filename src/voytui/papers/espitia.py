"""Espitia and Larralde's map: a Gaussian over (ν(0), ν(1)) for each language, and for random spaces."""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats
from voytui.engine.clustering import VOCABULARY_CUTS
from voytui.reference.splits import FOLDS
from voytui.reference.store import Reference

RANDOM = "random"
_LEAST_BOOKS = 4
"""One more than the three points that a bivariate Gaussian needs to have any area."""


@dataclass(frozen=True)
class Gaussian:
    mean: Floats
    covariance: Floats

    def density(self, points: Floats) -> Floats:
        """Return the probability density at each row of (ν(0), ν(1))."""
        offsets = points - self.mean
        exponents = (offsets @ np.linalg.inv(self.covariance) * offsets).sum(axis=-1) / 2
        return np.asarray(np.exp(-exponents) / (2 * np.pi * np.linalg.det(self.covariance) ** 0.5))

    def ellipse(self) -> Floats:
        """Points, as two rows, on the contour that holds 95%."""
        angle = np.linspace(0, 2 * np.pi, 60)
        circle = np.sqrt(-2 * np.log(0.05)) * np.array([np.cos(angle), np.sin(angle)])
        return np.asarray(self.mean[:, None] + np.linalg.cholesky(self.covariance) @ circle)


def gaussians(reference: Reference, vocabulary: int, without_fold: int | None = None) -> dict[str, Gaussian]:
    """By language code and `RANDOM`, where at least four books reach this cut. Maximum likelihood."""
    if vocabulary not in VOCABULARY_CUTS:
        return {}
    points = reference.nu[:, :, VOCABULARY_CUTS.index(vocabulary), :2].astype(float)
    languages = np.where(reference.books, reference.column("language"), "")
    languages[reference.folds == without_fold] = ""
    sets = {code: points[languages == code, 0] for code in sorted(set(languages.tolist()) - {""})}
    sets[RANDOM] = points[languages != "", 1]
    reached = {code: each[~np.isnan(each[:, 0])] for code, each in sets.items()}
    return {
        code: Gaussian(each.mean(axis=0), np.cov(each.T, ddof=0) + 1e-12 * np.eye(2))
        for code, each in reached.items()
        if len(each) >= _LEAST_BOOKS
    }


def hits(reference: Reference, vocabulary: int) -> list[bool]:
    """Return whether its own language's Gaussian is the densest, for each book whose language has one.

    Each fold of authors is tested on Gaussians that were fitted without it.
    """
    found: list[bool] = []
    for fold in range(FOLDS):
        if known := gaussians(reference, vocabulary, fold):
            points = reference.nu[:, 0, VOCABULARY_CUTS.index(vocabulary), :2]
            languages = reference.column("language")
            tested = reference.books & (reference.folds == fold) & ~np.isnan(points[:, 0])
            tested &= np.isin(languages, list(known))
            densest = np.argmax([each.density(points[tested]) for each in known.values()], axis=0)
            found += (np.array(list(known))[densest] == languages[tested]).tolist()
    return found
