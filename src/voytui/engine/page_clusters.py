"""Groups of pages that are spelt alike, found without labels.

A group is cut in two along the direction in which its pages differ most. The cut stands only if the pages
lie in two heaps there, more clearly than pages spread evenly do, which is the hardest case without a gap.
Pages that merely vary, as those of any real book do, therefore stay together. A mixture of multinomials
then settles each page.
"""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Bools, Floats, Ints, renumber
from voytui.engine.page_features import leading_axes, log_shares, root_shares

MOST_CHOSEN = 8
DRAWS = 199
LARGEST_P = 0.01
_LEAST_PAGES = 3
FEWEST_TESTED = 2 * _LEAST_PAGES
_DRAWN_PAGES = 400
_AXES = 4
_SETTLING_STEPS = 20


@dataclass(frozen=True)
class Cut:
    pages: Ints
    beyond: Bools
    gain: float
    separation: float
    """The share of the pages' spread that the cut explains. Of an even spread, it explains 0.75."""
    p: float

    @property
    def stands(self) -> bool:
        return self.p <= LARGEST_P


def cluster_pages(counts: Floats, wanted: int | None, seed: int) -> tuple[Ints, list[Cut]]:
    """Each row's cluster, numbered from 0 by first occurrence, and the cuts that were made."""
    if not len(counts):
        return np.zeros(0, int), []
    random = np.random.default_rng(seed)
    points = root_shares(counts)
    sizes = counts.sum(axis=1)
    # Short pages are noisier; but past the usual length, pages differ by their matter and not by chance.
    weights = np.minimum(sizes / np.median(sizes), 1)
    least = 1 if wanted and len(counts) <= (2 * _LEAST_PAGES - 1) * (wanted - 1) else _LEAST_PAGES
    clusters = np.zeros(len(counts), int)
    made: list[Cut] = []
    possible: list[Cut] = []
    uncut = [np.arange(len(counts))]
    while len(made) + 1 < (wanted or MOST_CHOSEN):
        possible += [
            _best_cut(points, weights, pages, least, random) for pages in uncut if len(pages) >= 2 * least
        ]
        possible = sorted((cut for cut in possible if wanted or cut.stands), key=lambda cut: cut.gain)
        if not possible:
            break
        cut = possible.pop()
        made.append(cut)
        uncut = [cut.pages[cut.beyond], cut.pages[~cut.beyond]]
        clusters[uncut[0]] = len(made)
    return renumber(_settled(counts, clusters))[0], made


def _best_cut(points: Floats, weights: Floats, pages: Ints, least: int, random: np.random.Generator) -> Cut:
    weights = weights[pages]
    centred = points[pages] - np.average(points[pages], axis=0, weights=weights)
    along = centred @ leading_axes(centred * np.sqrt(weights)[:, None], _AXES, random)[:, 0]
    gains, separations = _cuts(along[None], weights, least)
    beyond = np.zeros(len(pages), bool)
    beyond[np.argsort(along)[least + gains.argmax() :]] = True
    drawn = weights[:: len(pages) // _DRAWN_PAGES + 1]
    even = (random.random((DRAWS, len(drawn)), np.float32) - 0.5) / np.sqrt(drawn)
    as_clear = np.count_nonzero(_cuts(even, drawn, least)[1] >= separations[0])
    return Cut(pages, beyond, float(gains.max()), float(separations[0]), (int(as_clear) + 1) / (DRAWS + 1))


def _cuts(values: Floats, weights: Floats, least: int) -> tuple[Floats, Floats]:
    """For each row, the spread that each cut of its sorted values explains, and the best one's share."""
    total = weights.sum()
    centred = values - (values @ weights / total)[:, None]
    order = np.argsort(centred, axis=1)
    allowed = slice(least - 1, len(weights) - least)
    sums = np.cumsum(np.take_along_axis(centred * weights, order, axis=1), axis=1)[:, allowed]
    below = np.cumsum(weights[order], axis=1)[:, allowed]
    gains = sums**2 * total / (below * (total - below))
    return gains, gains.max(axis=1) / np.maximum(centred**2 @ weights, np.finfo(np.float32).eps)


def _settled(counts: Floats, clusters: Ints) -> Ints:
    """Move each page to the cluster whose pairs make it likeliest, as long as no cluster is emptied."""
    numbers = np.arange(clusters.max() + 1)
    for _ in range(_SETTLING_STEPS):
        members = (clusters == numbers[:, None]).astype(counts.dtype)
        moved = (counts @ log_shares(members @ counts).T).argmax(axis=1)
        if (moved == clusters).all() or len(np.unique(moved)) < len(numbers):
            break
        clusters = moved
    return clusters
