"""Nulls: words that mean nothing, strewn among those of a message."""

from voytui.controls.request import Request

# Each text draws its own settings from these.
_SHARE = (0.08, 0.35)
_DISTINCT = (3, 10, 30, 100, 1000)


def make(request: Request) -> list[str]:
    """Return the source's words in order, among nulls that are each joined from two half words."""
    random = request.random
    message = request.source.window(0, request.count).words
    halves = [word[: len(word) // 2 + 1] for word in message]
    nulls = ["".join(random.choices(halves, k=2)) for _ in range(random.choice(_DISTINCT))]
    share = random.uniform(*_SHARE)
    words = []
    for word in message:
        while random.random() < share:
            words.append(random.choice(nulls))
        words.append(word)
    return words
