"""Clustering and the census of three-node motifs, from one listing of the triangles."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from voytui.arrays import Floats, Ints, ranges
from voytui.engine.network import IN, MUTUAL, OUT, Network
from voytui.progress import Progress

_WEDGES_AT_ONCE = 1 << 18
_REVERSED = {OUT: IN, IN: OUT, MUTUAL: MUTUAL}
_OPEN = {
    (OUT, OUT): "021D",
    (IN, IN): "021U",
    (OUT, IN): "021C",
    (OUT, MUTUAL): "111U",
    (IN, MUTUAL): "111D",
    (MUTUAL, MUTUAL): "201",
}


def _classify(ab: int, ac: int, bc: int) -> tuple[str, list[str]]:
    """A triangle's name in the triad census, and the open motif that each corner would be alone."""
    pairs = ((ab, ac), (_REVERSED[ab], bc), (_REVERSED[ac], _REVERSED[bc]))
    corners = [_OPEN[min(pair), max(pair)] for pair in pairs]
    mutual = (ab, ac, bc).count(MUTUAL)
    if mutual == 0:
        return "030T" if "021D" in corners else "030C", corners
    if mutual == 1:
        return "120" + min(corners)[-1], corners
    return "210" if mutual == 2 else "300", corners


_CLOSED = {ab << 4 | ac << 2 | bc: _classify(ab, ac, bc) for ab, ac, bc in product(_REVERSED, repeat=3)}


def triads(network: Network, progress: Progress) -> tuple[Floats, dict[str, int]]:
    """Return each word's local clustering coefficient, and the triad census of connected motifs."""
    size = len(network)
    at_link = np.zeros(len(network.neighbours), np.int64)
    shapes = np.zeros(64, np.int64)
    for ab, ac, bc in _triangles(network):
        progress.check()
        shapes += np.bincount(network.kinds[ab] << 4 | network.kinds[ac] << 2 | bc, minlength=64)
        np.add.at(at_link, ab, 1)
        np.add.at(at_link, ac, 1)
    # A triangle was counted on both links of its lowest corner, so that corner has it twice.
    triangles = np.bincount(network.owners, at_link, size) / 2 + np.bincount(
        network.neighbours, at_link, size
    )
    clustering = 2 * triangles / np.maximum(network.degree * (network.degree - 1), 1)

    by_kind = np.bincount(network.owners * 4 + network.kinds, minlength=4 * size).reshape(size, 4)
    census: Counter[str] = Counter()
    for (one, other), name in _OPEN.items():
        wedges = by_kind[:, one] * (by_kind[:, other] - (one == other))
        census[name] = int(wedges.sum()) // (2 if one == other else 1)
    for code, count in enumerate(shapes.tolist()):
        if code in _CLOSED:
            name, corners = _CLOSED[code]
            census[name] += count
            for corner in corners:
                census[corner] -= count
    return clustering[network.node_of], dict(census)


def _triangles(network: Network) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Each triangle once, from its corner a of lowest degree: entries ab and ac, and the kind of bc."""
    upward = np.flatnonzero(network.neighbours < network.owners)
    owners = network.owners[upward]
    neighbours = network.neighbours[upward]
    kinds = network.kinds[upward]
    size = len(network)
    keys = owners * len(network) + neighbours
    # Nearly every wedge closes among the best-linked words, whose links fit a table.
    core = min(size, int(8 * len(upward) ** 0.5) + 1, 8192)
    table = np.zeros(core * core, np.int8)
    in_core = np.searchsorted(owners, core)
    table[owners[:in_core] * core + neighbours[:in_core]] = kinds[:in_core]

    for links, tabled in ((upward[neighbours < core], True), (upward[neighbours >= core], False)):
        row_starts = network.starts[network.owners[links]]
        wedges = links - row_starts
        cuts = np.searchsorted(np.cumsum(wedges), np.arange(_WEDGES_AT_ONCE, wedges.sum(), _WEDGES_AT_ONCE))
        for start, stop in pairwise([0, *cuts.tolist(), len(links)]):
            part = links[start:stop]
            counts = wedges[start:stop]
            ac = ranges(row_starts[start:stop], counts)
            wanted = np.repeat(network.neighbours[part] * (core if tabled else size), counts)
            wanted += network.neighbours[ac]
            if tabled:
                bc = table[wanted]
            else:
                found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
                bc = kinds[found] * (keys[found] == wanted)
            closed = np.flatnonzero(bc != 0)
            yield np.repeat(part, counts)[closed], ac[closed], bc[closed]
