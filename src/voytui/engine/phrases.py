"""Word statistics that need no shuffles: how skewed the counts are, and how often phrases recur."""

import numpy as np

from voytui.text.model import Text


def phrase_statistics(text: Text) -> dict[str, float]:
    ranked = np.sort(text.counts)[::-1]
    tokens = len(text)
    ids = text.ids.astype(np.int64)
    pairs, pair_of = np.unique(ids * text.types + np.roll(ids, -1), return_inverse=True)
    third = np.roll(ids, -2)
    triples = len(np.unique(pair_of * text.types + third))
    # Dealing what follows each middle word among its occurrences keeps every pair and breaks triples.
    middle = np.roll(ids, -1)
    dealt = np.empty_like(third)
    scattered = np.random.default_rng(0).permutation(tokens)
    dealt[np.argsort(middle, kind="stable")] = third[scattered[np.argsort(middle[scattered], kind="stable")]]
    by_pairs_alone = len(np.unique(pair_of * text.types + dealt))
    return {
        "hapax": float((ranked == 1).mean()),
        "twice": float((ranked == 2).mean()),
        **{f"top{rank}": float(ranked[:rank].sum() / tokens) for rank in (1, 3, 10, 50)},
        "pairs_recur": float((1 - len(pairs) / tokens) ** 0.5),
        "triples_recur": float((1 - triples / tokens) ** 0.5 - (1 - by_pairs_alone / tokens) ** 0.5),
    }
