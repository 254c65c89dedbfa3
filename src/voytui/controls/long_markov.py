"""A random walk over a text's triples of words, which copies whole phrases from it."""

from voytui.controls.markov import vary, walk
from voytui.controls.request import Request

__all__ = ["make", "vary"]


def make(request: Request) -> list[str]:
    """Return a second-order Markov chain of the source's words."""
    text = request.source
    return text.spelt(walk(text.ids, 2, request.count, request.random))
