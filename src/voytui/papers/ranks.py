"""Amancio et al.'s Eq. 4: one ranking of languages from the rankings of several texts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats

_FINEST_STEPS = 1000
"""Steps of the grid in each unit of a rank's logarithm."""
_LARGEST_GRID = 2**20
_LEAST_P = 1e-12
"""Below this the Fourier transform's rounding shows."""


@dataclass(frozen=True)
class CombinedRank:
    code: str
    log10_delta: float
    p: float
    """The chance of so small a δ for one language named beforehand, were each text's ranking random."""


def combine_rankings(rankings: Sequence[Sequence[str]]) -> list[CombinedRank]:
    """The languages by δ, the product of their normalised ranks, best first.

    The paper divides by the number of texts, which there equals the number of languages. Only the
    latter makes each factor a probability; the order is the same.
    """
    codes = sorted(set.intersection(*map(set, rankings))) if rankings else []
    if not codes:
        return []
    ranks = np.array([[ranking.index(code) + 1 for ranking in rankings] for code in codes])
    lengths = np.array([len(ranking) for ranking in rankings])
    log10_deltas = np.log10(ranks / lengths).sum(axis=1)
    combined = map(CombinedRank, codes, log10_deltas.tolist(), _chances(ranks, lengths).tolist())
    return sorted(combined, key=lambda each: each.log10_delta)


def _chances(ranks: np.ndarray, lengths: np.ndarray) -> Floats:
    """The distribution of a sum of random ranks' logarithms, by convolution on a fine grid."""
    widest = float(np.log(lengths).sum())
    steps = min(_FINEST_STEPS, _LARGEST_GRID / max(widest, 1))
    # Each logarithm is rounded by up to half a step, so equal products can lie this far apart.
    rounding = len(lengths)
    size = 1 << int(widest * steps + 2 * rounding).bit_length()
    spectrum = np.ones(size // 2 + 1, complex)
    for length, texts in zip(*np.unique(lengths, return_counts=True), strict=True):
        places = np.rint(steps * np.log(np.arange(1, length + 1))).astype(int)
        spectrum *= np.fft.rfft(np.bincount(places, minlength=size) / length) ** texts
    at_most = np.fft.irfft(spectrum, size).cumsum()
    observed = np.rint(steps * np.log(ranks)).astype(int).sum(axis=1)
    return np.asarray(np.clip(at_most[observed + rounding], _LEAST_P, 1))
