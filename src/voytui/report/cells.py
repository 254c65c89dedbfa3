"""Text set in a terminal's cells."""

import unicodedata
from bisect import bisect
from functools import cache
from itertools import accumulate, dropwhile

from rich.cells import get_character_cell_size

from voytui.display import isolated


@cache
def _cells(character: str) -> int:
    # Rich gives no cell to the spacing vowel signs of Indic scripts, but terminals give them one.
    return 1 if unicodedata.category(character) == "Mc" else get_character_cell_size(character)


def width_of(text: str) -> int:
    return len(text) if text.isascii() else sum(map(_cells, text))


def cropped(text: str, width: int) -> str:
    """As much of its start as fits."""
    return text[: bisect(list(accumulate(map(_cells, text))), width)]


def fitted(text: str, width: int, right: bool = False) -> str:
    """Exactly this many cells wide. Text set to the right loses its start, and other text its end."""
    if len(text) <= width and text.isascii():
        return text.rjust(width) if right else text.ljust(width)
    if width_of(text) > width:
        kept = max(width - 1, 0)
        if right:
            text = text[len(text) - len(cropped(text[::-1], kept)) :]
            # A mark that has lost its letter would sit on the ellipsis.
            text = "…"[:width] + "".join(dropwhile(lambda sign: unicodedata.category(sign)[0] == "M", text))
        else:
            text = cropped(text, kept) + "…"[:width]
    padding = " " * (width - width_of(text))
    return padding + isolated(text) if right else isolated(text) + padding
