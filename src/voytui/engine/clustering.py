"""Paper 2's clustering statistics, which it compares at equal vocabulary."""

from dataclasses import dataclass, field

import numpy as np

from voytui.arrays import Floats, Ints, defined, ratio
from voytui.engine.network import build_network
from voytui.engine.triads import triads
from voytui.progress import Progress
from voytui.serialise import UNREPORTED
from voytui.text.model import Text

VOCABULARY_CUTS = (1000, 2000, 4000, 8000, 11260)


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
    by_degree: tuple[Ints, Floats] = field(metadata=UNREPORTED)
    """C(k): each degree from 2, and its words' mean clustering."""
    shares: tuple[Floats, Floats] = field(metadata=UNREPORTED)
    """ν(C): each value of clustering, and the share of words that have it."""


def largest_cut(text: Text) -> int:
    """The paper's 11,260 types, or a smaller cut that references also hold, or all there is."""
    return max((cut for cut in VOCABULARY_CUTS if cut <= text.types), default=text.types)


def clustering_at(text: Text, vocabulary: int, progress: Progress | None = None) -> Clustering:
    """For the text cut just before its vocabulary would pass this size."""
    vocabulary = min(vocabulary, text.types)
    ids = text.ids if vocabulary == text.types else text.ids[: np.argmax(text.ids == vocabulary)]
    network = build_network(ids, vocabulary)
    local, _ = triads(network, progress or Progress())
    once, degree = np.bincount(ids) == 1, network.degree[network.node_of]
    hapax0, hapax1 = (defined(ratio(once[local == value].sum(), (local == value).sum())) for value in (0, 1))
    degrees = np.unique(degree[degree > 1])
    means = np.bincount(degree, local)[degrees] / np.bincount(degree)[degrees]
    values, counts = np.unique(local, return_counts=True)
    nu0, nu1 = float((local == 0).mean()), float((local == 1).mean())
    return Clustering(
        vocabulary, len(ids), nu0, nu1, hapax0, hapax1, (degrees, means), (values, counts / vocabulary)
    )
