"""Text set in a terminal's cells."""

import unicodedata
from bisect import bisect
from functools import cache
from itertools import accumulate, dropwhile
from typing import TYPE_CHECKING

from rich.cells import chop_cells, get_character_cell_size

from voytui.display import isolated, printable

if TYPE_CHECKING:
    # The app's first paint uses this module, and must not wait for numpy.
    from voytui.document import Quotation


@cache
def _cells(character: str) -> int:
    # Rich gives no cell to the spacing vowel signs of Indic scripts, but terminals give them one.
    return 1 if unicodedata.category(character) == "Mc" else get_character_cell_size(character)


def width_of(text: str) -> int:
    """Return the number of a terminal's cells that the text takes."""
    return len(text) if text.isascii() else sum(map(_cells, text))


def cropped(text: str, width: int) -> str:
    """Return as much of its start as fits."""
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


def quoted_lines(quotation: "Quotation", width: int) -> list[str]:
    """Wrapped to this width, with each word's reading in line beneath it."""
    tiers = [quotation.words, quotation.beneath]
    if not quotation.beneath:
        # A reading without spaces is one long word.
        tiers = [[piece for word in quotation.words for piece in chop_cells(printable(word), width)]]
    rows: list[list[list[str]]] = [[]]
    used = 0
    for stack in zip(*tiers, strict=True):
        shown = [printable(word, width) for word in stack]
        cells = max(map(width_of, shown))
        if rows[-1] and used + cells > width:
            rows.append([])
            used = 0
        rows[-1].append([fitted(word, cells) for word in shown])
        used += cells + 1
    blocks = ["\n".join(" ".join(tier).rstrip() for tier in zip(*row, strict=True)) for row in rows]
    return ("\n\n" if quotation.beneath else "\n").join(blocks).split("\n")
