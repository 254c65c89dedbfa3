"""Words shuffled within each line: the topics stay where they were, and the grammar goes."""

import numpy as np

from voytui.arrays import Ints
from voytui.controls.request import Request


def make(request: Request) -> list[str]:
    """Return the source's words, each moved at random within its own line."""
    return shuffled_within(request, request.source.line_of)


def shuffled_within(request: Request, units: Ints) -> list[str]:
    """`units` gives, for each of the source's tokens, the unit that it must stay within."""
    units = units[: request.count]
    chance = request.numpy_random().random(len(units))
    ids = np.empty(len(units), int)
    ids[np.argsort(units, kind="stable")] = request.source.ids[np.lexsort((chance, units))]
    return request.source.spelt(ids)
