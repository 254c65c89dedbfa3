"""A text's words in random order."""

from voytui.controls.request import Request


def make(request: Request) -> list[str]:
    """Return a uniform random permutation of the source's first `count` words."""
    words = request.source.window(0, request.count).words
    return request.random.sample(words, len(words))
