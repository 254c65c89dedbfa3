"""Distances in a network that is strung out, as when few words repeat.

A run of words that occur once is a chain. Dijkstra's algorithm sees each chain as one weighted link,
and distances along it follow from those at its two ends.
"""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from voytui.arrays import Ints, run_starts
from voytui.progress import Progress

_CELLS_AT_ONCE = 1 << 21


class ChainSweep:
    """Called like `BitSweep`. `nodes` is the text, spelt in the network's node numbers."""

    def __init__(self, nodes: Ints, progress: Progress) -> None:
        self._nodes = nodes
        self._progress = progress
        anchored = np.bincount(nodes)[nodes] > 1
        anchored[[0, -1]] = True
        self._anchors = np.flatnonzero(anchored)
        self._position_of = np.empty(int(nodes.max()) + 1, np.intp)
        self._position_of[nodes] = np.arange(len(nodes))

    @cached_property
    def depth(self) -> Ints:
        """Distance from the middle of a longest-looking path."""
        from_one_end = self._from(self._from(0).argmax())
        from_other_end = self._from(from_one_end.argmax())
        return self._from(np.maximum(from_one_end, from_other_end).argmin())

    def _from(self, node: int | np.intp) -> Ints:
        return self(np.array([node]))[0]

    def __call__(self, sources: Ints) -> tuple[Ints, int]:
        # Along the text, distance from a source rises, peaks and falls between each two anchors.
        # So the sum over sources is the double running sum of its changes of slope.
        bends = np.zeros(len(self._nodes) + 2, np.int64)
        at_start = farthest = 0
        step = max(1, min(128, _CELLS_AT_ONCE // len(self._anchors)))
        for block in np.split(sources, range(step, len(sources), step)):
            self._progress.check()
            anchors = np.union1d(self._anchors, self._position_of[block])
            distance = self._to_anchors(block, anchors)
            gaps = np.diff(anchors)
            twice_to_peak = np.diff(distance) + gaps
            bends[anchors[:-1] + 1] += len(block)
            bends[anchors[1:] + 1] += len(block)
            for rounding in (0, 1):
                np.subtract.at(bends, (anchors[:-1] + 1 + (twice_to_peak + rounding) // 2).ravel(), 1)
            at_start += int(distance[:, 0].sum())
            farthest = max(farthest, int((distance[:, :-1] + twice_to_peak // 2).max()), int(distance.max()))
        return (at_start + bends.cumsum().cumsum())[self._position_of], farthest

    def _to_anchors(self, sources: Ints, anchors: Ints) -> Ints:
        kept, at = np.unique(self._nodes[anchors], return_inverse=True)
        gaps = np.diff(anchors)
        pairs = at[:-1] * len(kept) + at[1:]
        by_length = np.lexsort((gaps, pairs))
        shortest = by_length[run_starts(pairs[by_length])]
        ends = at[:-1][shortest].astype(np.int32), at[1:][shortest].astype(np.int32)
        links = csr_array((gaps[shortest], ends), shape=(len(kept), len(kept)))
        distance: Ints = dijkstra(links, directed=False, indices=kept.searchsorted(sources)).astype(np.int64)
        return distance[:, at]
