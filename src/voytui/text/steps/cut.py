"""`cut 1. 2. 33 without 8`: cut unbroken digits into signs of these shapes, after leaving out a null digit.

A full stop stands for any digit. The longest shape that fits is taken, and else one digit is a sign.
"""

import re
from collections.abc import Iterable

import numpy as np

from voytui.errors import VoytuiError
from voytui.text.model import Text
from voytui.text.stream import Stream, intern


def cut(digits: str, shapes: Iterable[str]) -> list[str]:
    """Return the signs of a run of digits.

    >>> cut("1233345", ["1.", "33"])
    ['12', '33', '3', '4', '5']
    """
    return re.findall("|".join([*sorted(shapes, key=len, reverse=True), "."]), digits)


def apply(text: Text, argument: str) -> Text:
    """Return the text with a sign for each token. A sign may run on into the next line."""
    found = re.fullmatch(r"((?:[0-9.]{1,6} +){1,200})(?:without +([0-9]) +)?", argument.strip() + " ")
    if not found:
        raise VoytuiError("The step `cut` needs the shapes of the signs, as in `cut 1. 2. 33 without 8`.")
    shapes, null = found.groups("")
    words = [word.replace(null, "") for word in text.words]
    line_of = np.repeat(text.line_of, list(map(len, words)))
    signs = cut("".join(words), shapes.split())
    lengths = np.array(list(map(len, signs)), np.intp)
    return text.retokenised(Stream(*intern(signs), line_of[np.cumsum(lengths) - lengths]), tokenising="signs")
