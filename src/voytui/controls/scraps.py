"""A text cut into scraps of a few words, which are shuffled: phrases stay, and topics go."""

from voytui.controls.request import Request


def make(request: Request) -> list[str]:
    """Return the source's words in runs of two to five, with the runs in random order."""
    # Longer scraps would be like a real miscellany of short entries.
    scraps = cut(request, 2, 5)
    request.random.shuffle(scraps)
    return [word for scrap in scraps for word in scrap]


def cut(request: Request, shortest: int, longest: int) -> list[list[str]]:
    """Return the source's words in order, as runs of random lengths."""
    words = request.source.window(0, request.count).words
    scraps = []
    start = 0
    while start < len(words):
        scraps.append(words[start : start + request.random.randint(shortest, longest)])
        start += len(scraps[-1])
    return scraps
