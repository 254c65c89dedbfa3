"""`rail-fence 3 0`: undo a zigzag over 3 rails, which began 0 places into its first descent."""

import re

import numpy as np

from voytui.arrays import Ints
from voytui.errors import VoytuiError
from voytui.text.model import Text
from voytui.text.steps import columns


def zigzag(rails: int, offset: int) -> Ints:
    """Return the rail of each place in one descent and ascent. As columns, these are their turns.

    >>> zigzag(3, 1).tolist()
    [1, 2, 1, 0]
    """
    return np.roll([*range(rails), *range(rails - 2, 0, -1)], -offset)


def apply(text: Text, argument: str) -> Text:
    """Return the tokens in the order of the zigzag, with as many on each line as before."""
    found = re.fullmatch(r"(\d{1,4})(?: +(\d{1,4}))?", argument)
    if not found or int(found[1]) < 2:
        raise VoytuiError("The step `rail-fence` needs from 2 to 9,999 rails, as in `rail-fence 3`.")
    turns = zigzag(int(found[1]), int(found[2] or 0))
    return columns.reordered(text, columns.reading_order(len(text), turns))
