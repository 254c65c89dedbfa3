"""A text as a careless transcriber might give it. It is still a real text."""

import numpy as np

from voytui.controls.request import Request
from voytui.text.glyphs import SPACE, spell

RATE = 0.05


def make(request: Request) -> list[str]:
    """Each glyph may be replaced by another, drawn as often as the text uses it."""
    text = request.source.window(0, request.count)
    spelling = spell(text)
    running = spelling.running(text.ids).copy()
    letters = running[running != SPACE]
    random = request.numpy_random()
    wrong = np.flatnonzero((random.random(len(running)) < RATE) & (running != SPACE))
    drawn = random.choice(letters, (len(wrong), 8))
    running[wrong] = drawn[np.arange(len(wrong)), (drawn != running[wrong, None]).argmax(axis=1)]
    written = [" " if code == SPACE else glyph for code, glyph in enumerate(spelling.glyphs)]
    return "".join(map(written.__getitem__, running.tolist())).split()
