"""A changed text, line by line under its original."""

import numpy as np

from voytui.display import printable
from voytui.text.model import Text


def tokens_on_line(text: Text, line: int) -> slice:
    """The positions of the tokens of a row of `text.lines`."""
    # With another type, the search would first copy every token's line.
    start, end = text.line_of.searchsorted(np.array([line, line + 1], text.line_of.dtype)).tolist()
    return slice(start, end)


def _written(text: Text, line: int) -> str:
    return printable(text.space.join(text.spelt(text.ids[tokens_on_line(text, line)])))


def interlinear(text: Text) -> str:
    """Each line with its label, and beneath it what the rules and transforms made of it."""
    original = text.original or text
    lines = original.line_of[original.line_starts].tolist()
    labels = [printable(str(label)) for label in original.lines["label"][lines].tolist()]
    width = max(map(len, labels))
    written = []
    for line, label in zip(lines, labels, strict=True):
        written.append(f"{label:>{width}}  {_written(original, line)}\n")
        if text.original:
            written.append(f"{'':{width}}  {_written(text, line)}\n\n")
    return "".join(written)
