"""Plain files: a sample of them, their paragraphs, and whether points part their words."""

import re

import numpy as np

from voytui.text.letters import LETTER
from voytui.text.model import Columns
from voytui.text.notation import looks_like_eva

_SAMPLE = 20_000
UNSPACED = 15
"""With fewer than one space in so many characters, something else must part the words."""
_DOUBLED = 0.01
"""A point that parts words is doubled only by a slip. One that is doubled more often is a glyph."""
_EVEN_ROWS = 12
"""So many different rows of one length are a cipher's grid, in which a point is a glyph."""
_SPACES_A_DOT = 4
"""With more spaces than this to each point between glyphs, and one after a mark, the text is not dotted."""


def sample_of(body: str, size: int = _SAMPLE) -> str:
    """Enough of a text to tell its habits: five pieces of this size, from all along it."""
    if len(body) <= 5 * size:
        return body
    return "\n".join(body[start : start + size] for start in range(0, len(body), len(body) // 5 + 1))


def is_dotted(body: str) -> bool:
    """Or spaced, but with the old transliterations' line ends or {comments}."""
    sample = sample_of(body)
    dots = len(re.findall(r"\.(?<=[^\s.]\.)(?=[^\s.])", sample))
    is_spaced = ", " in sample or ". " in sample
    if not LETTER.search(sample) or (
        is_spaced and _SPACES_A_DOT * dots < sample.count(" ") - sample.count("  ") * 2
    ):
        return False
    chunks = len(sample.split())
    if dots >= max(1, chunks):
        # In a row of characters, the point may be a glyph or a full stop.
        is_word_sized = len(sample) < UNSPACED * (dots + chunks + sample.count(","))
        return (
            is_word_sized
            and not _has_even_rows(sample)
            and len(re.findall(r"[^\s.]\.\.[^\s.]", sample)) <= 1 + _DOUBLED * dots
        )
    if is_spaced:
        return False
    line_ends, comments = (len(re.findall(mark, sample)) for mark in (r"(?m)[-=]$", r"\{[a-z]{3,20}\}"))
    return looks_like_eva(sample) and (
        line_ends >= max(3, 0.8 * len(re.findall(".+", sample))) or comments >= 3
    )


def _has_even_rows(sample: str) -> bool:
    rows = sample.split("\n")[:_EVEN_ROWS]
    return len(set(rows)) == _EVEN_ROWS and len(set(map(len, rows))) == 1


def line_table(body: str) -> Columns:
    """Paragraphs are parted by blank lines; where there are next to none, each line is one."""
    source = body.split("\n")
    blank = np.array([not line or line.isspace() for line in source])
    gaps = np.count_nonzero(blank[:-1] & ~blank[1:])
    numbers = np.arange(len(source))
    paragraph = np.cumsum(blank) if gaps * 200 > len(source) else numbers
    return {"source": np.array(source, object), "label": numbers + 1, "paragraph": paragraph}
