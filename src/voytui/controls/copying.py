"""Simon's process with habits: each word is new, or follows as it did before, or is copied from earlier."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, product

from voytui.controls.request import Request

# Each text draws its own chances from these ranges.
_NEW = (0.1, 0.35)
_HABITUAL = (0.1, 0.4)
_RECENT = (0.05, 0.3)
_MEMORY = 100
_SETTLING = 2000


def make(request: Request) -> list[str]:
    """Return invented words from Simon's process, with its three rates drawn anew for each text."""
    random = request.random
    new, habitual, recent = (random.uniform(*ends) for ends in (_NEW, _HABITUAL, _RECENT))
    unused = unused_words(request.source.vocabulary)
    words = [next(unused)]
    followers: defaultdict[str, list[str]] = defaultdict(list)
    for place in range(1, request.count_to_invent):
        before = followers[words[-1]]
        # New words grow rarer, as Heaps' law has it.
        if random.random() < new * (place / _SETTLING + 0.1) ** -0.25:
            word = next(unused)
        elif before and random.random() < habitual:
            word = random.choice(before)
        elif random.random() < recent:
            word = words[max(0, place - 2 - int(random.expovariate(1 / _MEMORY)))]
        else:
            word = random.choice(words)
        before.append(word)
        words.append(word)
    return words


def unused_words(vocabulary: tuple[str, ...]) -> Iterator[str]:
    """Yield these words, and then compounds of them."""
    for parts in count(1):
        yield from map("".join, product(vocabulary, repeat=parts))
