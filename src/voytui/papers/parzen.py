"""Amancio et al.'s sets of texts for one measurement, and the density that their compatibility c rests on."""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats
from voytui.papers.amancio import Framework, values_of


@dataclass(frozen=True)
class Sets:
    panel: Floats
    """A text in each language."""
    books: dict[str, Floats]
    """By language code."""
    bandwidth: float

    def density(self, values: Floats) -> Floats:
        """Parzen's: the mean of a Gaussian on each of the panel's texts."""
        deviations = (values[:, None] - self.panel) / self.bandwidth
        return np.asarray(np.exp(-(deviations**2) / 2).mean(axis=1) / (self.bandwidth * np.sqrt(2 * np.pi)))


def sets_of(framework: Framework, key: str) -> Sets:
    """Return one measurement's values over the panel and over each language's books."""
    return Sets(
        panel=values_of(framework.panel, key),
        books={code: values_of(books, key) for code, books in framework.books.items()},
        bandwidth=framework.bandwidth(key),
    )
