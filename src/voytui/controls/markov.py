"""A random walk over a text's word pairs."""

from random import Random

import numpy as np

from voytui.text.model import Text


def markov(text: Text, count: int, random: Random) -> list[str]:
    """Each word follows the last as often as it does in the text, whose end leads to its start."""
    followers = np.roll(text.ids, -1)[np.argsort(text.ids, kind="stable")].tolist()
    counts, starts = text.counts.tolist(), (text.counts.cumsum() - text.counts).tolist()
    word, walk = random.choice(followers), []
    for _ in range(count):
        walk.append(text.vocabulary[word])
        word = followers[starts[word] + random.randrange(counts[word])]
    return walk
