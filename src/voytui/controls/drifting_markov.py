"""A random walk over the word pairs of one stretch of a text after another, so that its topics change."""

import numpy as np

from voytui.controls.markov import walk
from voytui.controls.request import Request

_STRETCH = 1000


def make(request: Request) -> list[str]:
    """Return first-order Markov walks of `_STRETCH` words, each over the source's next stretch."""
    text = request.source
    stretches = np.array_split(text.ids, max(1, len(text) // _STRETCH))
    words: list[str] = []
    while len(words) < request.count:
        stretch = stretches[len(words) // _STRETCH % len(stretches)]
        words += text.spelt(walk(stretch, 1, _STRETCH, request.random))
    return words[: request.count]
