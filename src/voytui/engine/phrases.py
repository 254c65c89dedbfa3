"""Word statistics that need no shuffles: how skewed the counts are, and how often phrases recur."""

import numpy as np

from voytui.text.model import Text


def phrase_statistics(text: Text) -> dict[str, float]:
    """Return the shares of hapax legomena and of the top words, and how far trigrams recur beyond bigrams."""
    ranked = np.sort(text.counts)[::-1]
    tokens = len(text)
    ids = text.ids.astype(np.int64)
    middle = np.roll(ids, -1)
    pair_of = np.unique(ids * text.types + middle, return_inverse=True)[1]
    third = np.roll(ids, -2)
    triples = len(np.unique(pair_of * text.types + third))
    # Dealing what follows each middle word among its occurrences keeps every pair and breaks triples.
    dealt = np.empty_like(third)
    scattered = np.random.default_rng(0).permutation(tokens)
    dealt[np.argsort(middle, kind="stable")] = third[scattered[np.argsort(middle[scattered], kind="stable")]]
    by_pairs_alone = len(np.unique(pair_of * text.types + dealt))
    return {
        "hapax": float((ranked == 1).mean()),
        **{f"top{rank}": float(ranked[:rank].sum() / tokens) for rank in (1, 10, 50)},
        "triples_recur": float((1 - triples / tokens) ** 0.5 - (1 - by_pairs_alone / tokens) ** 0.5),
    }
