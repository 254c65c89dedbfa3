"""Change points and drift in a text's spelling, found without labels.

The text is cut into blocks. The run of blocks that differs most from the rest is parted from it if no
reordering of the blocks gives as large a difference (circular binary segmentation), and each part is
searched again. A change is kept only if single blocks show on which side of it they stand, and if a step fits
them better than a steady slope does. It is then placed to the word.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.engine.page_features import PairFeatures, leading_axes, log_shares, root_shares, total_variation

_REORDERINGS = 99
"""To beat them all is p = 0.01."""
_LEAST_CLARITY = 0.85
"""Most changes of topic within a book are less clear, and joins of related languages are clearer."""
_LEAST_BLOCKS = 3
FEWEST_BLOCKS = 10
"""With fewer, no change could reach `_LEAST_CLARITY`."""
_AXES = 10
_TESTED_BOUNDS = 24
_ROUNDING = 1e-4
"""A reordering within this of the text's own contrast is a tie, which single precision may hide."""
_TIED_NATS = 10.0
"""A page's start is taken for the place of a change unless another place is this much likelier."""


@dataclass(frozen=True)
class ChangePoint:
    position: int
    clarity: float
    """The share of the blocks on each side that are more like their own side, in the mean of the two."""
    distance: float
    """The total variation distance between the two sides' glyph pairs."""


@dataclass(frozen=True)
class Drift:
    """A steady change of spelling from the word at `start`, counted from 0, to the one before `end`."""

    start: int
    end: int
    size: float
    """The total variation distance between the glyph pairs of its first and last thirds."""


def change_points(
    features: PairFeatures, blocks: Ints, counts: Floats, page_starts: Ints, seed: int
) -> tuple[list[ChangePoint], Drift | None]:
    """The sharp changes in order, and the largest drift in any stretch between them.

    `blocks` start stretches of equal length, whose pairs are `counts`. `page_starts` may be empty.
    """
    if len(blocks) < FEWEST_BLOCKS:
        return [], None
    random = np.random.default_rng(seed)
    points = root_shares(counts)
    points -= points.mean(axis=0)
    scores = points @ leading_axes(points, _AXES, random)
    bounds = _segment(scores, random)
    clarities = _prune(points, bounds)
    edges = np.append(blocks, len(features.kinds)).tolist()
    found = []
    for start, cut, end, clarity in zip(bounds, bounds[1:], bounds[2:], clarities, strict=False):
        before = counts[start:cut].sum(axis=0)
        after = counts[cut:end].sum(axis=0)
        earliest = edges[(start + cut + 1) // 2]
        latest = edges[(cut + end) // 2]
        position = _placed(features, log_shares(before) - log_shares(after), earliest, latest, page_starts)
        found.append(ChangePoint(position, clarity, total_variation(before, after)))
    drifts = []
    for start, end in pairwise(bounds):
        if end - start >= FEWEST_BLOCKS and _drifts(points[start:end]):
            first, _, last = (third.sum(axis=0) for third in np.array_split(counts[start:end], 3))
            drifts.append(Drift(edges[start], edges[end], total_variation(first, last)))
    return found, max(drifts, key=lambda drift: drift.size, default=None)


def _drifts(points: Floats) -> bool:
    """Whether the first and last thirds are as clearly apart as the sides of a change must be, by a slope."""
    first, _, last = np.array_split(points, 3)
    return _clarity(first, last) >= _LEAST_CLARITY and _slope_fits_best(points)


def _slope_fits_best(points: Floats) -> bool:
    """Whether a line explains more of the blocks' variance than any step, and of their trend than any two.

    The second condition tells a slope from a staircase.
    """
    total = len(points)
    places = np.arange(total) - (total - 1) / 2
    slope = places @ points
    sums = np.cumsum(points - points.mean(axis=0), axis=0)[:-1]
    before = np.arange(1, total)
    by_slope = slope @ slope / (places @ places)
    if by_slope <= ((sums**2).sum(axis=1) * total / (before * (total - before))).max():
        return False
    along = sums @ slope / np.linalg.norm(slope)
    first, second = np.triu_indices(total - 1, 1)
    by_two_steps = (
        along[first] ** 2 / before[first]
        + (along[second] - along[first]) ** 2 / (second - first)
        + along[second] ** 2 / (total - before[second])
    )
    return bool(by_slope > by_two_steps.max())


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
    orders = np.tile(np.arange(len(centred)), (_REORDERINGS + 1, 1))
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
    """Drop from `bounds` the changes that are not clear or not sharp, and give the others' clarities.

    The smallest goes first: a large change often becomes clear once a small one beside it has gone.
    """

    def judged(number: int) -> tuple[float, float]:
        start, cut, end = bounds[number : number + 3]
        before = points[start:cut]
        after = points[cut:end]
        gap = before.mean(axis=0) - after.mean(axis=0)
        size = float(gap @ gap) * len(before) * len(after) / (end - start)
        clarity = _clarity(before, after)
        return size, 0 if clarity >= _LEAST_CLARITY and _slope_fits_best(points[start:end]) else clarity

    changes = [judged(number) for number in range(len(bounds) - 2)]
    while unclear := [(size, n) for n, (size, clarity) in enumerate(changes) if clarity < _LEAST_CLARITY]:
        dropped = min(unclear)[1]
        del changes[dropped]
        del bounds[dropped + 1]
        for number in range(max(dropped - 1, 0), min(dropped + 1, len(changes))):
            changes[number] = judged(number)
    return [clarity for _, clarity in changes]


def _clarity(before: Floats, after: Floats) -> float:
    return (_nearer_own_side(before, after) + _nearer_own_side(after, before)) / 2


def _nearer_own_side(own: Floats, other: Floats) -> float:
    """The share of blocks that are nearer to the rest of their side than to the other side.

    One block is added each way (Laplace's rule), as a side of few blocks proves little.
    """
    centred = own - own.mean(axis=0)
    gap = own.mean(axis=0) - other.mean(axis=0)
    squares = np.einsum("bp,bp->b", centred, centred)
    to_own = squares * (len(own) / (len(own) - 1)) ** 2
    to_other = squares + 2 * centred @ gap + gap @ gap
    return (int(np.count_nonzero(to_own < to_other)) + 1) / (len(own) + 2)


def _placed(features: PairFeatures, log_odds: Floats, earliest: int, latest: int, page_starts: Ints) -> int:
    """The position that makes the words before it likeliest as one side's, and the rest as the other's."""
    by_kind = features.totals(log_odds)
    likelihood = np.append(0, np.cumsum(by_kind[features.kinds[earliest : latest - 1]]))
    starts = page_starts[(page_starts >= earliest) & (page_starts < latest)] - earliest
    likelihood[starts] += _TIED_NATS
    return int(earliest + likelihood.argmax())
