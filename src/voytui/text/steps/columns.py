"""`columns 3 1 2`: undo a columnar transposition, whose key gives each column's turn from left to right."""

from collections.abc import Sequence

import numpy as np

from voytui.arrays import Ints, stable_order
from voytui.errors import VoytuiError
from voytui.text.model import Text
from voytui.text.stream import Stream


def reading_order(length: int, turns: Sequence[int] | Ints, first: int | None = None) -> Ints:
    """Return, for each place of the plain text or its `first` ones, the place in the cipher.

    The last row may be short. Columns of the same turn are read together, row by row.

    >>> reading_order(5, [2, 1]).tolist(), reading_order(5, [2, 1], first=2).tolist()
    ([2, 0, 3, 1, 4], [2, 0])
    """
    width, count = len(turns), min(length, first or length)
    turn_of = np.asarray(turns)[np.arange(count) % width]
    heights = (length - np.arange(width) + width - 1) // width
    left_out = np.bincount(turns, heights).astype(int) - np.bincount(turn_of, minlength=max(turns) + 1)
    return np.asarray(np.argsort(stable_order(turn_of)) + (np.cumsum(left_out) - left_out)[turn_of])


def apply(text: Text, argument: str) -> Text:
    """Return the tokens in the order of the rows, with as many on each line as before."""
    turns = argument.split()
    if not turns or set(turns) != {str(turn + 1) for turn in range(len(turns))}:
        raise VoytuiError("The step `columns` needs each number from 1 up once, as in `columns 3 1 2`.")
    return reordered(text, reading_order(len(text), list(map(int, turns))))


def reordered(text: Text, order: Ints) -> Text:
    """Return the text with its tokens in this order, while its lines and its clear text stay in place."""
    return text.retokenised(Stream(text.ids[order], list(text.vocabulary), text.line_of))
