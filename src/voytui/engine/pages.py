"""A text's pages, or blocks where it has none, and how alike they are."""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats, Ints, ratio, run_starts
from voytui.engine.page_features import root_shares
from voytui.text.model import Text

_LEAST_WORDS = 30
"""A shorter page has too few glyph pairs to give their shares, and is not compared."""
_USUAL_BLOCK = 200
_SHORTEST_BLOCK = 50
_FEWEST_BLOCKS = 30
_MOST_BLOCKS = 1000  # Bounds the time, which grows with the pairs of blocks.
_ROOT_BIAS = 0.6
"""The mean root of a count whose mean is m is close to m / √(m + this)."""
_SIGNS_IN_A_WORD = 3
"""How many signs tell as much of a page as one word, with its several pairs of glyphs, does."""


@dataclass(frozen=True, eq=False)
class Pages:
    starts: Ints
    sizes: Ints
    names: list[str]
    are_blocks: bool
    least: int
    """The fewest tokens that tell anything of a page."""


def block_starts(tokens: int, has_words: bool) -> Ints:
    """Blocks of one length, but for the last, which takes what is left over or is half a block at least."""
    scale = 1 if has_words else _SIGNS_IN_A_WORD
    size = min(max(tokens // _FEWEST_BLOCKS, _SHORTEST_BLOCK * scale), _USUAL_BLOCK * scale)
    size = max(size, -(-tokens // _MOST_BLOCKS))
    return np.arange(0, max(tokens - size // 2, 1), size)


def page_starts(text: Text) -> Ints:
    """Empty for a text that names no two pages."""
    if "page" not in text.lines:
        return np.zeros(0, int)
    starts = text.line_starts[run_starts(text.lines["page"][text.line_of[text.line_starts]])]
    return starts if len(starts) > 1 else starts[:0]


def pages_of(text: Text, has_words: bool) -> Pages:
    """The text's pages in order, or numbered blocks if it names no two pages."""
    starts = page_starts(text)
    are_blocks = not len(starts)
    if are_blocks:
        starts = block_starts(len(text), has_words)
        names = [str(number) for number in range(1, len(starts) + 1)]
    else:
        names = [str(name) for name in text.lines["page"][text.line_of[starts]].tolist()]
    least = _LEAST_WORDS if has_words else _LEAST_WORDS * _SIGNS_IN_A_WORD
    return Pages(starts, np.diff(starts, append=len(text)), names, are_blocks, least)


def departures(counts: Floats) -> Floats:
    """For each row of pair counts, a unit vector of how it departs from the usual mix of pairs.

    The product of two is their cosine similarity, from −1 to 1.
    """
    points = root_shares(counts)
    # Any short page lacks the rare pairs. So each is set against a usual page of its own length.
    totals = counts.sum(axis=1, keepdims=True)
    usual = np.sqrt(counts.sum(axis=0) / counts.sum())
    expected = totals * usual**2
    vectors = points - usual * np.sqrt(expected / (expected + _ROOT_BIAS))
    vectors -= vectors.mean(axis=0)
    return np.nan_to_num(ratio(vectors, np.linalg.norm(vectors, axis=1, keepdims=True))).astype(np.float32)
