"""Espitia and Larralde's null: the text's letters in order, with a space after each at even odds."""

import numpy as np

from voytui.controls.request import Request
from voytui.text.glyphs import SPACE, spell


def make(request: Request) -> list[str]:
    """Return the source's glyphs cut into words of geometric length, two glyphs on average."""
    text = request.source
    count = request.words
    spelling = spell(text)
    # A word has at least one letter and a new word two on average, so this many are plenty.
    running = spelling.running(text.ids[: 3 * count + 100 if count else None])
    punctuation = [
        code for code, glyph in enumerate(spelling.glyphs) if glyph in "'-" and text.tokenising == "prose"
    ]
    running = running[~np.isin(running, [SPACE, *punctuation])]
    spaced = request.numpy_random().integers(0, 2, len(running))
    written = [glyph + space for glyph in spelling.glyphs for space in ("", " ")]
    return "".join(map(written.__getitem__, (2 * running + spaced).tolist())).split()[:count]
