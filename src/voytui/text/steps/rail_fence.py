"""`rail-fence 3 0`: undo a zigzag over 3 rails, which began 0 places into its first descent."""

import re

import numpy as np

from voytui.arrays import Ints
from voytui.errors import VoytuiError
from voytui.text.model import Text
from voytui.text.steps import columns


def reading_order(length: int, rails: int, offset: int) -> Ints:
    """Return, for each place of the plain text, its place in the cipher.

    >>> reading_order(6, 3, 0).tolist()
    [0, 2, 5, 3, 1, 4]
    """
    zigzag = np.r_[0:rails, rails - 2 : 0 : -1]
    return columns.reading_order(length, np.roll(zigzag, -offset))


def apply(text: Text, argument: str) -> Text:
    """Return the tokens in the order of the zigzag, with as many on each line as before."""
    found = re.fullmatch(r"(\d{1,4})(?: +(\d{1,4}))?", argument)
    if not found or int(found[1]) < 2:
        raise VoytuiError("The step `rail-fence` needs from 2 to 9,999 rails, as in `rail-fence 3`.")
    return columns.reordered(text, reading_order(len(text), int(found[1]), int(found[2] or 0)))
