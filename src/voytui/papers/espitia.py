"""Espitia and Larralde's map: a Gaussian over (ν(0), ν(1)) for each language, and for random spaces."""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats
from voytui.engine.clustering import VOCABULARY_CUTS
from voytui.reference.store import Reference

RANDOM = "random"
_LEAST_BOOKS = 4


@dataclass(frozen=True)
class Gaussian:
    mean: Floats
    covariance: Floats

    def density(self, nu0: float, nu1: float) -> float:
        offset = np.array([nu0, nu1]) - self.mean
        exponent = offset @ np.linalg.solve(self.covariance, offset) / 2
        return float(np.exp(-exponent) / (2 * np.pi * np.linalg.det(self.covariance) ** 0.5))

    def ellipse(self) -> Floats:
        """Points, as two rows, on the contour that holds 95%."""
        angle = np.linspace(0, 2 * np.pi, 60)
        circle = np.sqrt(-2 * np.log(0.05)) * np.array([np.cos(angle), np.sin(angle)])
        return np.asarray(self.mean[:, None] + np.linalg.cholesky(self.covariance) @ circle)


def gaussians(
    reference: Reference, vocabulary: int, without_author: int | None = None
) -> dict[str, Gaussian]:
    """By language code and `RANDOM`, where at least four books reach this cut. Maximum likelihood."""
    if vocabulary not in VOCABULARY_CUTS:
        return {}
    points = reference.nu[:, :, VOCABULARY_CUTS.index(vocabulary), :2].astype(float)
    languages = np.where(reference.books, reference.column("language"), "")
    languages[reference.author_of == without_author] = ""
    sets = {code: points[languages == code, 0] for code in sorted(set(languages.tolist()) - {""})}
    sets[RANDOM] = points[languages != "", 1]
    reached = {code: each[~np.isnan(each[:, 0])] for code, each in sets.items()}
    return {
        code: Gaussian(each.mean(axis=0), np.cov(each.T, ddof=0) + 1e-12 * np.eye(2))
        for code, each in reached.items()
        if len(each) >= _LEAST_BOOKS
    }
