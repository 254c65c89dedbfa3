"""Slot filling: a few of a text's sentences keep their common words, and take any rare ones."""

from collections import Counter

from voytui.controls.request import Request
from voytui.controls.scraps import cut

# Each text draws its own settings from these.
_TEMPLATES = (10, 30, 100, 300)
_FIXED_WORDS = (20, 50, 150)


def make(request: Request) -> list[str]:
    """Return sentences drawn from a few of the source's, with each rare word replaced at random."""
    random = request.random
    sentences = cut(request, 4, 14)
    templates = random.choices(sentences, k=random.choice(_TEMPLATES))
    source = [word for sentence in sentences for word in sentence]
    fixed = dict(Counter(source).most_common(random.choice(_FIXED_WORDS)))
    fillings = [word for word in source if word not in fixed] or source
    words: list[str] = []
    while len(words) < request.count:
        words += [word if word in fixed else random.choice(fillings) for word in random.choice(templates)]
    return words
