"""Words that set one text apart from others, by log-likelihood (Dunning 1993)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from voytui.arrays import Bools, Floats, Ints
from voytui.text.model import Text

_P_OF_ONE_IN_10000 = 15.13  # χ² with one degree of freedom. It is strict, as every word is tested.


@dataclass(frozen=True)
class Mark:
    word: str
    count: int
    per_10000: float
    elsewhere_per_10000: float
    log_likelihood: float


def marks(texts: Sequence[Text], top: int = 25) -> list[list[Mark]]:
    """Return each text's keywords: those that it uses more than all the others together do."""
    overall: Counter[str] = Counter()
    for text in texts:
        overall.update(dict(zip(text.vocabulary, text.counts.tolist(), strict=True)))
    found = []
    for text in texts:
        both = np.array([overall[word] for word in text.vocabulary])
        found.append(marks_of(text.vocabulary, text.counts, both, overall.total(), text.readable, top))
    return found


def marks_of(
    items: Sequence[str], own: Ints, overall: Ints, total: int, eligible: Bools, top: int
) -> list[Mark]:
    """Return the items that a part uses more than the rest of a whole does, by falling keyness (G²).

    `own` is the part's count of each item, and `overall` the whole's, which has `total` in all.
    """
    size = int(own.sum())
    if not 0 < size < total:
        return []
    rates = 10_000 * own / size
    elsewhere = 10_000 * (overall - own) / (total - size)
    tested = np.flatnonzero((rates > elsewhere) & eligible)
    scores = log_likelihood(own[tested], size, (overall - own)[tested], total - size)
    best = np.argsort(-scores, kind="stable")[: min(top, np.count_nonzero(scores > _P_OF_ONE_IN_10000))]
    return [
        Mark(items[item], int(own[item]), float(rates[item]), float(elsewhere[item]), float(score))
        for item, score in zip(tested[best], scores[best], strict=True)
    ]


def log_likelihood(here: Ints, size: int, there: Ints, other_size: int) -> Floats:
    """Return Dunning's G² for each item, over all four cells of its table."""
    seen = np.array([here, there, size - here, other_size - there])
    share = (here + there) / (size + other_size)
    expected = np.array([size * share, other_size * share, size * (1 - share), other_size * (1 - share)])
    return np.asarray(2 * scipy.special.rel_entr(seen, expected).sum(axis=0))
