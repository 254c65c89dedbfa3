"""Groups of pages that are spelt alike, found without labels.

A group is cut in two along its first principal component (divisive clustering). The cut stands only if the
pages are more clearly bimodal there than a uniform spread is, which is the hardest case without a gap.
Pages that merely vary, as those of any real book do, therefore stay together. A mixture of multinomials
then settles each page, by hard EM.
"""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Bools, Floats, Ints, renumber
from voytui.engine.page_features import leading_axes, log_shares, root_shares

MOST_CHOSEN = 8
DRAWS = 199  # So that p can reach 0.005.
FIRST_P = 0.025
"""The level of the first cut. With it, under 1% of shuffled texts get a second cluster."""
LATER_P = 0.01
"""Stricter, as each group is tried again."""
_LEAST_PAGES = 3
"""On each side of a cut. One or two pages that stand apart are outliers, and no cluster."""
FEWEST_TESTED = 2 * _LEAST_PAGES
_DRAWN_PAGES = 400
_AXES = 6
_TURNS = 3
_PAGES_FOR_TURNING = 24
_TURNED_SEPARATION = 0.88
"""A turned axis is a second try, so it must do more than beat chance."""
_TINY = np.finfo(np.float32).eps
_SETTLING_STEPS = 20


@dataclass(frozen=True)
class Cut:
    pages: Ints
    beyond: Bools
    gain: float
    separation: float
    """The share of the pages' spread that the cut explains. Of an even spread, it explains 0.75."""
    p: float
    stands: bool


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
    scores = centred @ leading_axes(centred * np.sqrt(weights)[:, None], _AXES, random)
    level = FIRST_P if len(pages) == len(points) else LATER_P
    cut = _tested_cut(pages, scores[:, :1], weights, least, level, random)
    if cut.stands or len(pages) < _PAGES_FOR_TURNING:
        return cut
    if _cuts(_parted(scores.T[None], weights), weights, least)[1][0] < _TURNED_SEPARATION:
        return cut
    return _tested_cut(pages, scores, weights, least, LATER_P, random)


def _tested_cut(
    pages: Ints, scores: Floats, weights: Floats, least: int, level: float, random: np.random.Generator
) -> Cut:
    """`scores` has a row for each page, and a column for each axis that the cut may use."""
    along = _parted(scores.T[None], weights)
    gains, separations = _cuts(along, weights, least)
    beyond = np.zeros(len(pages), bool)
    beyond[np.argsort(along[0])[least + gains.argmax() :]] = True
    drawn = weights[:: len(pages) // _DRAWN_PAGES + 1]
    spreads = np.sqrt(weights @ scores**2)[:, None]
    even = (random.random((DRAWS, len(spreads), len(drawn)), np.float32) - 0.5) * (spreads / np.sqrt(drawn))
    as_clear = np.count_nonzero(_cuts(_parted(even, drawn), drawn, least)[1] >= separations[0])
    p = (int(as_clear) + 1) / (DRAWS + 1)
    return Cut(pages, beyond, float(gains.max()), float(separations[0]), p, stands=p <= level)


def _parted(scores: Floats, weights: Floats) -> Floats:
    """For each set of axes, the pages along the first, once it is turned to part its two halves most.

    Among many groups that are equally far apart, the first axis alone shows no gap.
    """
    scores = scores - (scores @ weights / weights.sum())[..., None]
    along = scores[:, 0]
    for _ in range(_TURNS if scores.shape[1] > 1 else 0):
        direction = (scores @ (np.sign(along) * weights)[..., None]).transpose(0, 2, 1)
        direction /= np.maximum(np.linalg.norm(direction, axis=2, keepdims=True), _TINY)
        along = (direction @ scores)[:, 0]
    return np.asarray(along)


def _cuts(values: Floats, weights: Floats, least: int) -> tuple[Floats, Floats]:
    """For each row, the spread that each cut of its sorted values explains, and the best one's share."""
    total = weights.sum()
    centred = values - (values @ weights / total)[:, None]
    order = np.argsort(centred, axis=1)
    allowed = slice(least - 1, len(weights) - least)
    sums = np.cumsum(np.take_along_axis(centred * weights, order, axis=1), axis=1)[:, allowed]
    below = np.cumsum(weights[order], axis=1)[:, allowed]
    gains = sums**2 * total / (below * (total - below))
    return gains, gains.max(axis=1) / np.maximum(centred**2 @ weights, _TINY)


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
