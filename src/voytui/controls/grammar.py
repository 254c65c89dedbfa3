"""A small probabilistic grammar with a cache: phrases of word classes, whose words tend to return."""

from itertools import accumulate

from voytui.controls.copying import unused_words
from voytui.controls.request import Request

# Each text draws its own grammar from these ranges.
_CLOSED_SIZES = (2, 15)
_OPEN_SIZES = (150, 4000)
_ZIPF_EXPONENT = (0.8, 1.2)
_RECALLED = (0.05, 0.45)
_MEMORIES = (10, 30, 100, 300)


def make(request: Request) -> list[str]:
    """Return sentences of a random grammar, whose classes of invented words each follow Zipf's law."""
    random = request.random
    unused = unused_words(request.source.vocabulary)
    closed = [random.randint(*_CLOSED_SIZES) for _ in range(random.randint(3, 7))]
    sizes = closed + [random.randint(*_OPEN_SIZES) for _ in range(random.randint(2, 4))]
    lexicon = [[next(unused) for _ in range(size)] for size in sizes]
    exponent = random.uniform(*_ZIPF_EXPONENT)
    zipf = [list(accumulate(rank**-exponent for rank in range(1, size + 1))) for size in sizes]
    recalled = random.uniform(*_RECALLED)
    memory = random.choice(_MEMORIES)

    def phrase() -> list[int]:
        function_words = random.sample(range(len(closed)), random.choice((0, 1, 1, 2)))
        return function_words + random.choices(range(len(closed), len(sizes)), k=random.choice((1, 1, 2)))

    phrases = [phrase() for _ in range(random.randint(4, 12))]
    rules = [random.choices(phrases, k=random.randint(2, 5)) for _ in range(random.randint(3, 30))]
    used: list[list[str]] = [[] for _ in sizes]
    words: list[str] = []
    while len(words) < request.count_to_invent:
        for word_class in (word_class for part in random.choice(rules) for word_class in part):
            if word_class >= len(closed) and used[word_class] and random.random() < recalled:
                words.append(random.choice(used[word_class][-memory:]))
            else:
                words += random.choices(lexicon[word_class], cum_weights=zipf[word_class])
            used[word_class].append(words[-1])
    return words[: request.count_to_invent]
