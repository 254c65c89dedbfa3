"""Weights for samples, so that a genre or family counts by the square root of its number of texts."""

from collections import Counter

import numpy as np

from voytui.arrays import Bools, Floats
from voytui.reference.samples import NATURAL, Slice
from voytui.reference.store import Reference

MISREAD = "misread"


def is_real(samples: Slice) -> Bools:
    """Return which samples are real text, as written or with some of its letters misread."""
    return np.isin(samples.kind, (NATURAL, MISREAD))


def real_weights(real: Slice, reference: Reference) -> Floats:
    """Return a weight for each real sample. They sum to 1, and a text's windows share its weight."""
    texts, of_text, windows = np.unique(real.text, return_inverse=True, return_counts=True)
    genres = reference.column("genre")[texts]
    # Where families are not known, each language stands for one.
    families = reference.column("family")[texts]
    families = np.where(families == "", reference.column("language")[texts], families)
    kinds = list(zip(genres.tolist(), families.tolist(), strict=True))
    alike = Counter(kinds)
    weights = np.array([alike[kind] for kind in kinds]) ** -0.5
    genre_of = np.unique(genres, return_inverse=True)[1]
    weights *= (np.sqrt(np.bincount(genre_of)) / np.bincount(genre_of, weights))[genre_of]
    return np.asarray((weights / windows)[of_text] / weights.sum())
