"""The commonest words stay in their places, and all others are dealt at random."""

import numpy as np

from voytui.controls.request import Request

_KEPT = (30, 50, 100, 200)
"""How many distinct words stay: about as many as a language has function words."""


def make(request: Request) -> list[str]:
    """Return the source's words with all but the commonest permuted. How many types stay is drawn."""
    text = request.source.window(0, request.count)
    kept = np.argsort(-text.counts, kind="stable")[: request.random.choice(_KEPT)]
    is_rare = ~np.isin(text.ids, kept)
    ids = text.ids.copy()
    ids[is_rare] = request.numpy_random().permutation(ids[is_rare])
    return text.spelt(ids)
