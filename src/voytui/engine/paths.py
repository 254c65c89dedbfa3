"""Shortest paths: each word's mean distance to the others, and the diameter."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from voytui.arrays import Floats, Ints, stable_order
from voytui.engine.network import Network
from voytui.engine.sweeps import BitSweep, depths_from_hub
from voytui.progress import Progress

EXACT_TYPES = 20_000  # Exact paths take time by the square of the types. Past this they are sampled.
EXACT_TYPES_STRUNG_OUT = 5_000  # And by the depth too, where that is over `STRUNG_OUT_DEPTH`.
STRUNG_OUT_DEPTH = 64
_SAMPLE = 512  # Two samples of this size give L within 0.2%.


class Sweep(Protocol):
    @property
    def depth(self) -> Ints:
        """Each node's distance from one central node."""

    def __call__(self, sources: Ints) -> tuple[Ints, int]:
        """Each node's summed distance from the sources, and the greatest single distance."""


@dataclass(frozen=True)
class Paths:
    by_word: Floats
    frequent_mean: float
    diameter: float
    estimated: bool = False
    """Whether `by_word` comes from sampled sources. The other two are always exact."""


def shortest_paths(network: Network, ids: Ints, frequent: Ints, progress: Progress) -> Paths:
    """Return each word's mean distance to the others, that of the `frequent` words, and the diameter."""
    size = len(network)
    if size == 1:
        return Paths(np.full(1, np.nan), np.nan, np.nan)
    sweep, strung_out = _choose_sweep(network, ids, progress)
    if size <= (EXACT_TYPES_STRUNG_OUT if strung_out else EXACT_TYPES):
        totals, diameter = sweep(np.arange(size))
        by_word = totals[network.node_of] / (size - 1)
        return Paths(by_word, float(by_word[frequent].mean()), diameter)
    from_frequent, farthest = sweep(network.node_of[frequent])
    by_node, farther = _estimate(sweep, size)
    frequent_mean = float(from_frequent.sum()) / (len(frequent) * (size - 1))
    return Paths(by_node[network.node_of], frequent_mean, _diameter(sweep, max(farthest, farther)), True)


def _choose_sweep(network: Network, ids: Ints, progress: Progress) -> tuple[Sweep, bool]:
    # The cost of one grows with the depth, and of the other with the tokens that are not in chains.
    repeated = len(ids) - int(np.count_nonzero(network.degree <= 2))
    limit = max(STRUNG_OUT_DEPTH, min(2000, 1500 * repeated // len(network.neighbours)))
    depth = depths_from_hub(network, limit)
    if depth is not None:
        return BitSweep(network, depth, progress), bool(depth.max() > STRUNG_OUT_DEPTH)
    from voytui.engine.chains import ChainSweep  # It loads scipy.sparse, which few texts need.

    return ChainSweep(network.node_of[ids], progress), True


def _estimate(sweep: Sweep, size: int) -> tuple[Floats, int]:
    """A first sample ranks the words; a second, spread along that ranking, corrects its mean."""
    spread = ((np.arange(_SAMPLE) + 0.5) * size / _SAMPLE).astype(np.intp)
    first_totals, far = sweep(stable_order(sweep.depth)[spread])
    rough = first_totals / _SAMPLE
    second = stable_order(first_totals)[spread]
    second_totals, farther = sweep(second)
    mean = second_totals.mean() / _SAMPLE + rough.mean() - rough[second].mean()
    both = first_totals + second_totals
    return both * (mean * size / (size - 1) / both.mean()), max(far, farther)


def _diameter(sweep: Sweep, found: int) -> int:
    """Search from the outermost nodes inwards, until no pair that is left can be farther apart.

    This is iFUB (Crescenzi et al. 2013).
    """
    outermost = stable_order(sweep.depth.max() - sweep.depth)
    done = 0
    step = 64
    while done < len(outermost) and found < 2 * sweep.depth[outermost[done]]:
        block = outermost[done : done + step]
        found = max(found, sweep(block[2 * sweep.depth[block] > found])[1])
        done = done + step
        step = step * 4
    return found
