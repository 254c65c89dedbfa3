"""Places where a text's spelling changes, found without labels.

The text is cut into blocks. The run of blocks that differs most from the rest is parted from it if no
reordering of the blocks gives as large a difference (circular binary segmentation), and each part is
searched again. A change is kept only if single blocks show on which side of it they stand, and is then placed
to the word.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.engine.page_features import PairFeatures, leading_axes, log_shares, root_shares

REORDERINGS = 99
LEAST_CLARITY = 0.85
_LEAST_BLOCKS = 3
FEWEST_BLOCKS = 10
"""With fewer, no change could reach `LEAST_CLARITY`."""
_AXES = 10
_TESTED_BOUNDS = 24
_ROUNDING = 1e-4
_TIED_NATS = 10.0
"""A page's start is taken for the place of a change unless another place is this much likelier."""


@dataclass(frozen=True)
class ChangePoint:
    position: int
    clarity: float
    """The share of the blocks on each side that are more like their own side, in the mean of the two."""
    distance: float
    """The share of glyph pairs that would have to change to turn one side's mix into the other's."""


def change_points(
    features: PairFeatures, blocks: Ints, counts: Floats, page_starts: Ints, seed: int
) -> list[ChangePoint]:
    """`blocks` start stretches of equal length, whose pairs are `counts`. `page_starts` may be empty."""
    if len(blocks) < FEWEST_BLOCKS:
        return []
    random = np.random.default_rng(seed)
    points = root_shares(counts)
    points -= points.mean(axis=0)
    bounds = _segment(points @ leading_axes(points, _AXES, random), random)
    clarities = _prune(points, bounds)
    edges = np.append(blocks, len(features.kinds))
    found = []
    for start, cut, end, clarity in zip(bounds, bounds[1:], bounds[2:], clarities, strict=False):
        before = counts[start:cut].sum(axis=0)
        after = counts[cut:end].sum(axis=0)
        earliest = edges[(start + cut + 1) // 2]
        latest = edges[(cut + end) // 2]
        position = _placed(features, log_shares(before) - log_shares(after), earliest, latest, page_starts)
        found.append(ChangePoint(position, clarity, _distance(before, after)))
    return found


def _segment(points: Floats, random: np.random.Generator) -> list[int]:
    """The bounds of the runs, with both ends of the text."""
    bounds = {0, len(points)}
    waiting = [(0, len(points))]
    while waiting:
        start, end = waiting.pop()
        if end - start < 2 * _LEAST_BLOCKS:
            continue
        centred = points[start:end] - points[start:end].mean(axis=0)
        if _beats_reorderings(centred, random):
            every_bound = np.arange(len(centred) + 1)
            contrasts = _contrasts(centred[None], every_bound)[0]
            cuts = sorted(
                {start, end, *(start + int(cut) for cut in divmod(contrasts.argmax(), len(contrasts)))}
            )
            bounds.update(cuts)
            waiting += pairwise(cuts)
    return sorted(bounds)


def _beats_reorderings(centred: Floats, random: np.random.Generator) -> bool:
    orders = np.tile(np.arange(len(centred)), (REORDERINGS + 1, 1))
    orders[1:] = random.permuted(orders[1:], axis=1)
    bounds = np.linspace(0, len(centred), min(len(centred), _TESTED_BOUNDS) + 1).round().astype(int)
    largest = _contrasts(centred.take(orders, axis=0), bounds).max(axis=(1, 2))
    return bool(largest[0] > largest[1:].max() * (1 + _ROUNDING) + _ROUNDING)


def _contrasts(orderings: Floats, bounds: Ints) -> Floats:
    """For each ordering of centred blocks and each two bounds, how far the run between stands apart."""
    total = orderings.shape[1]
    sums = (np.arange(total) < bounds[:, None]).astype(orderings.dtype) @ orderings
    squares = (sums**2).sum(axis=2)
    distances = squares[:, :, None] + squares[:, None, :] - 2 * sums @ sums.transpose(0, 2, 1)
    inside = bounds - bounds[:, None]
    clear_of_ends = (bounds % total == 0) | (np.minimum(bounds, total - bounds) >= _LEAST_BLOCKS)
    allowed = (np.minimum(inside, total - inside) >= _LEAST_BLOCKS) & np.outer(clear_of_ends, clear_of_ends)
    scale = np.where(allowed, total / np.maximum(inside * (total - inside), 1), 0)
    return np.asarray(distances * scale.astype(orderings.dtype))


def _prune(points: Floats, bounds: list[int]) -> list[float]:
    """Drop from `bounds` the changes that are not clear, and give the others' clarities.

    The smallest goes first: a large change often becomes clear once a small one beside it has gone.
    """

    def judged(number: int) -> tuple[float, float]:
        start, cut, end = bounds[number : number + 3]
        before = points[start:cut]
        after = points[cut:end]
        gap = before.mean(axis=0) - after.mean(axis=0)
        size = float(gap @ gap) * len(before) * len(after) / (end - start)
        return size, (_loyal(before, after) + _loyal(after, before)) / 2

    changes = [judged(number) for number in range(len(bounds) - 2)]
    while unclear := [(size, n) for n, (size, clarity) in enumerate(changes) if clarity < LEAST_CLARITY]:
        dropped = min(unclear)[1]
        del changes[dropped]
        del bounds[dropped + 1]
        for number in range(max(dropped - 1, 0), min(dropped + 1, len(changes))):
            changes[number] = judged(number)
    return [clarity for _, clarity in changes]


def _loyal(own: Floats, other: Floats) -> float:
    """The share of blocks that are nearer to the rest of their side than to the other side.

    One block is added each way (Laplace's rule), as a side of few blocks proves little.
    """
    centre = own.mean(axis=0)
    to_own = ((own - centre) ** 2).sum(axis=1) * (len(own) / (len(own) - 1)) ** 2
    to_other = ((own - other.mean(axis=0)) ** 2).sum(axis=1)
    return (int(np.count_nonzero(to_own < to_other)) + 1) / (len(own) + 2)


def _distance(before: Floats, after: Floats) -> float:
    """Total variation, less what sampling alone would give, which would flatter short runs."""
    seen = np.abs(before / before.sum() - after / after.sum()).sum() / 2
    shares = (before + after) / (before + after).sum()
    by_chance = np.sqrt(2 / np.pi * shares * (1 / before.sum() + 1 / after.sum())).sum() / 2
    return float(np.sqrt(max(seen**2 - by_chance**2, 0)))


def _placed(features: PairFeatures, log_odds: Floats, earliest: int, latest: int, page_starts: Ints) -> int:
    """The position that makes the words before it likeliest as one side's, and the rest as the other's."""
    by_kind = features.totals(log_odds)
    likelihood = np.append(0, np.cumsum(by_kind[features.kinds[earliest : latest - 1]]))
    starts = page_starts[(page_starts >= earliest) & (page_starts < latest)] - earliest
    likelihood[starts] += _TIED_NATS
    return int(earliest + likelihood.argmax())
