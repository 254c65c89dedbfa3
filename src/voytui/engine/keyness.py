"""Words that set one text apart from others, by log-likelihood (Dunning 1993)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from voytui.text.model import Text

_P_OF_ONE_IN_10000 = 15.13


@dataclass(frozen=True)
class Mark:
    word: str
    count: int
    per_10000: float
    elsewhere_per_10000: float
    log_likelihood: float


def marks(texts: Sequence[Text], top: int = 25) -> list[list[Mark]]:
    """For each text, the words that it uses more than all the others together do."""
    overall: Counter[str] = Counter()
    for text in texts:
        overall.update(dict(zip(text.vocabulary, text.counts.tolist(), strict=True)))
    total, found = overall.total(), []
    for text in texts:
        both = np.array([overall[word] for word in text.vocabulary])
        sizes = np.array([[len(text)], [total - len(text)]])
        counts = np.array([text.counts, both - text.counts])
        rates = 10_000 * counts / sizes
        score = 2 * scipy.special.rel_entr(counts, both * sizes / total).sum(axis=0)
        score[(rates[0] <= rates[1]) | ~text.readable] = 0
        best = np.argsort(-score, kind="stable")[: min(top, np.count_nonzero(score > _P_OF_ONE_IN_10000))]
        found.append(
            [
                Mark(
                    text.vocabulary[i],
                    int(counts[0, i]),
                    float(rates[0, i]),
                    float(rates[1, i]),
                    float(score[i]),
                )
                for i in best
            ]
        )
    return found
