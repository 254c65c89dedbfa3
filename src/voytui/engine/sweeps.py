"""Breadth-first search from many sources at once, a bit for each."""

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Ints, ranges
from voytui.engine.network import Network
from voytui.progress import Progress

_RINGS = 5
_MOST_WORDS = 64
_STATE_WORDS = 1 << 21
# Fewer and larger steps cost a little padding, and spare threads their turns at the interpreter.
_GATHER_WORDS = 1 << 18
_FREE_PADDING = 1 << 14


def depths_from_hub(network: Network, limit: int) -> Ints | None:
    """Return each node's distance from the best-linked one, or None if any is past `limit`."""
    depth = np.full(len(network), -1)
    depth[0] = 0
    frontier = np.zeros(1, np.intp)
    for level in range(1, limit + 2):
        reached = network.neighbours[ranges(network.starts[frontier], network.degree[frontier])]
        reached = reached[depth[reached] < 0]
        if not len(reached):
            return depth
        depth[reached] = level
        frontier = np.unique(reached) if 100 * len(reached) < len(depth) else np.flatnonzero(depth == level)
    return None


class BitSweep:
    """Sums of distances in a small-world network.

    A row of bits for each node marks the sources that have not reached it yet, and a level of the
    search is the AND of its neighbours' rows. Rows are ordered by distance from the hub: a path
    through the hub reaches ring r from ring s by level r + s, so inner rings drop out uncomputed.
    """

    def __init__(self, network: Network, depth: Ints, progress: Progress) -> None:
        self.depth = depth
        self._network = network
        self._progress = progress
        size = len(network)
        ring = np.clip(depth, 1, _RINGS)
        node_at = np.argsort(ring.astype(np.uint8), kind="stable")
        self._row_of = np.empty(size, np.intp)
        self._row_of[node_at] = np.arange(size)
        self._neighbour_rows = self._row_of[network.neighbours]
        self._ring_ends = np.cumsum(np.bincount(ring, minlength=_RINGS + 1)).tolist()
        self._words = max(1, min(_MOST_WORDS, _STATE_WORDS // size, -(-size // 64)))
        self._groups = self._group_rows(network.degree[node_at], network.starts[node_at])

    def _group_rows(self, degree: Ints, starts: Ints) -> list[tuple[int, int, Ints]]:
        """Runs of rows of like degree, each with a table of neighbours that fits the CPU's cache."""
        groups = []
        row = 0
        rising = -degree
        for end in self._ring_ends:
            while row < end:
                widest = int(degree[row])
                alike = int(rising[row:end].searchsorted(-0.75 * widest, "right"))
                entries = widest * self._words
                rows = min(max(alike, _FREE_PADDING // entries), _GATHER_WORDS // entries, end - row) or 1
                # A short row repeats its last neighbour, which changes no AND.
                slots = np.minimum(np.arange(widest)[:, None], degree[row : row + rows] - 1)
                groups.append((row, row + rows, self._neighbour_rows[starts[row : row + rows] + slots]))
                row += rows
        return groups

    def __call__(self, sources: Ints) -> tuple[Ints, int]:
        """Each node's summed distance from these sources, and the greatest single distance."""
        size = len(self._network)
        sources = sources[np.argsort(self.depth[sources], kind="stable")]
        totals = np.full(size, len(sources))
        farthest = 1
        totals[self._row_of[sources]] -= 1
        for block in self._blocks(sources):
            sums, levels = self._search(block)
            totals += sums
            farthest = max(farthest, levels)
        return totals[self._row_of], farthest

    def _blocks(self, sources: Ints) -> list[Ints]:
        """The few far sources need many levels, so they get a narrow block of their own."""
        most = 64 * self._words
        if len(sources) <= most // 2:
            return [sources]
        far = 64 * max(1, self._words // 4)
        near = sources[: max(0, len(sources) - far)]
        return [near[start : start + most] for start in range(0, len(near), most)] + [sources[len(near) :]]

    def _search(self, sources: Ints) -> tuple[Ints, int]:
        unreached = self._first_level(sources)
        following = np.empty_like(unreached)
        size, words = unreached.shape
        sums = np.zeros((size, words), np.uint16 if self.depth.max() < 500 else np.uint32)
        gathered = np.empty(max(table.size for _, _, table in self._groups) * words, np.uint64)
        deepest_source = int(self.depth[sources[-1]])
        level = 1
        first_open = 0
        while (missing := np.bitwise_count(unreached[first_open:])).any():
            self._progress.check()
            sums[first_open:] += missing
            level += 1
            first_open = self._ring_ends[min(max(level - deepest_source, 0), _RINGS - 1)]
            following[:first_open] = 0
            for start, stop, table in self._groups:
                if start >= first_open:
                    rows = gathered[: table.size * words].reshape(*table.shape, words)
                    unreached.take(table, axis=0, out=rows, mode="clip")
                    np.bitwise_and.reduce(rows, axis=0, out=following[start:stop])
            unreached, following = following, unreached
        return np.einsum("ij->i", sums, dtype=np.int64), level

    def _first_level(self, sources: Ints) -> NDArray[np.uint64]:
        network = self._network
        count = len(sources)
        words = -(-count // 64)
        bit = np.uint64(1) << (np.arange(count, dtype=np.uint64) & np.uint64(63))
        unreached = np.full((len(network), words), ~np.uint64(0))
        unreached[:, -1] >>= np.uint64(-count % 64)
        degree = network.degree[sources]
        rows = np.append(self._row_of[sources], self._neighbour_rows[ranges(network.starts[sources], degree)])
        owner = np.append(np.arange(count), np.repeat(np.arange(count), degree))
        np.subtract.at(unreached.reshape(-1), rows * words + (owner >> 6), bit[owner])
        return unreached
