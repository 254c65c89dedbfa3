"""A random walk over a text's word pairs."""

from dataclasses import replace
from random import Random

import numpy as np

from voytui.arrays import Ints
from voytui.controls.request import Request

_SHORT_STRETCH = 8000


def make(request: Request) -> list[str]:
    """Return a first-order Markov chain of the source's words."""
    text = request.source
    return text.spelt(walk(text.ids, 1, request.count, request.random))


def vary(request: Request, other: bool) -> Request:
    """A walk over a short stretch reuses its phrases more than one over the whole text."""
    return replace(request, text=request.source.window(0, _SHORT_STRETCH)) if other else request


def walk(ids: Ints, memory: int, count: int, random: Random) -> Ints:
    """Each word follows the last `memory` as often as it does in the text, whose end leads to its start."""
    states = np.unique(ids, return_inverse=True)[1]
    for back in range(1, memory):
        states = np.unique(states * len(ids) + np.roll(ids, back), return_inverse=True)[1]
    counts = np.bincount(states)
    following = ((np.argsort(states, kind="stable") + 1) % len(ids)).tolist()
    choices = counts[states].tolist()
    starts = (counts.cumsum() - counts)[states].tolist()
    place = random.choice(following)
    places = []
    for _ in range(count):
        places.append(place)
        place = following[starts[place] + random.randrange(choices[place])]
    return ids[places]
