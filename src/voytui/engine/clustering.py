"""Espitia and Larralde's clustering statistics, which they compare at equal vocabulary."""

from dataclasses import dataclass, field

import numpy as np

from voytui.arrays import Floats, Ints, defined, ratio
from voytui.engine.network import build_network
from voytui.engine.triads import triads
from voytui.progress import Progress
from voytui.serialise import UNREPORTED
from voytui.text.model import Text

PUBLISHED_CUT = 11_260  # Types: the paper cuts every text there.
VOCABULARY_CUTS = (1000, 2000, 4000, 8000, PUBLISHED_CUT)


@dataclass(frozen=True)
class Clustering:
    vocabulary: int
    tokens: int
    nu0: float
    """The share of words whose clustering is 0; `nu1`, whose clustering is 1."""
    nu1: float
    hapax0: float | None
    """The share of those words that occur once: the paper's ν'_H."""
    hapax1: float | None
    by_word: tuple[Ints, Floats] = field(metadata=UNREPORTED)
    """C(k) of single words: each distinct pair of a degree from 2 and a clustering above 0."""
    by_degree: tuple[Ints, Floats] = field(metadata=UNREPORTED)
    """C(k): each degree from 2, and its words' mean clustering."""
    shares: tuple[Floats, Floats] = field(metadata=UNREPORTED)
    """ν(C): each value of clustering, and the share of words that have it."""


def largest_cut(text: Text) -> int:
    """Return the paper's 11,260 types, or a smaller cut that references also hold, or all there is."""
    return max((cut for cut in VOCABULARY_CUTS if cut <= text.types), default=text.types)


def clustering_at(text: Text, vocabulary: int, progress: Progress | None = None) -> Clustering:
    """Return the clustering statistics of the text's longest opening with this many types."""
    vocabulary = min(vocabulary, text.types)
    ids = text.ids[: tokens_at(text, vocabulary)]
    network = build_network(ids, vocabulary)
    local, _ = triads(network, progress or Progress())
    once = np.bincount(ids) == 1
    degree = network.degree[network.node_of]
    degrees = np.unique(degree[degree > 1])
    values, counts = np.unique(local, return_counts=True)
    points = np.unique((degree + 1j * local)[local > 0])

    def hapax_share(value: int) -> float | None:
        return defined(ratio(once[local == value].sum(), (local == value).sum()))

    return Clustering(
        vocabulary=vocabulary,
        tokens=len(ids),
        nu0=float((local == 0).mean()),
        nu1=float((local == 1).mean()),
        hapax0=hapax_share(0),
        hapax1=hapax_share(1),
        by_word=(points.real.astype(int), points.imag),
        by_degree=(degrees, np.bincount(degree, local)[degrees] / np.bincount(degree)[degrees]),
        shares=(values, counts / vocabulary),
    )


def tokens_at(text: Text, vocabulary: int) -> int:
    """Return the length of the longest opening that has no more than this many types."""
    return len(text) if vocabulary >= text.types else int(np.argmax(text.ids == vocabulary))
