"""The null models: words shuffled over the whole text, or only within its units."""

import numpy as np

from voytui.arrays import Ints
from voytui.text.model import Text

BLOCK_WORDS = 1000  # Stands for a section where the file names none.


def units_of(text: Text, null: str) -> Ints | None:
    """Return, for each token, the unit that it must stay within. None is the whole text."""
    if null == "text":
        return None
    if null == "line":
        return text.line_of
    column = _column(text, null)
    if column is None:
        return np.arange(len(text)) // BLOCK_WORDS
    return np.unique(text.lines[column], return_inverse=True)[1][text.line_of]


def describe_null(text: Text, null: str) -> str:
    """Return the words that follow "shuffled", such as "within each page"."""
    if null == "text":
        return "over the whole text"
    unit = "line" if null == "line" else _column(text, null) or f"block of {BLOCK_WORDS:,} words"
    return f"within each {unit}"


def _column(text: Text, null: str) -> str | None:
    if null in text.lines and (text.lines[null] != "").any():
        return null
    return "paragraph" if null == "page" else None


def shuffled(ids: Ints, units: Ints | None, seed: int, number: int = 0) -> Ints:
    """Return shuffle `number` of this seed. Each has its own stream, so threads cannot change it."""
    # A stream apart from `default_rng(seed)`, lest a text shuffled with that seed meet its own order.
    random = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=(number,)))
    order = random.permutation(len(ids))
    if units is None:
        return ids[order]
    result = np.empty_like(ids)
    result[np.argsort(units, kind="stable")] = ids[order[np.argsort(units[order], kind="stable")]]
    return result
