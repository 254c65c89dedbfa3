"""A changed text, line by line under its original."""

import numpy as np

from voytui.display import printable
from voytui.text.model import Text


def words_on_line(text: Text, line: int) -> list[str]:
    """The tokens of a row of `text.lines`."""
    start, end = text.line_of.searchsorted(np.array([line, line + 1], text.line_of.dtype))
    return text.spelt(text.ids[start:end])


def as_a_line(text: Text, words: list[str]) -> str:
    return printable(text.space.join(words))


def interlinear(text: Text) -> str:
    """Each line with its label, and beneath it what the rules and transforms made of it."""
    original = text.original or text
    lines = original.line_of[original.line_starts].tolist()
    labels = [printable(str(label)) for label in original.lines["label"][lines].tolist()]
    width = max(map(len, labels))
    written = []
    for line, label in zip(lines, labels, strict=True):
        written.append(f"{label:>{width}}  {as_a_line(original, words_on_line(original, line))}\n")
        if text.original:
            written.append(f"{'':{width}}  {as_a_line(text, words_on_line(text, line))}\n\n")
    return "".join(written)
