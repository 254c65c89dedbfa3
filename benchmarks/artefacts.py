"""Shuffled words with a fault of transcription or layout, which a test of word order must not take for it."""

from random import Random

import voytui
from voytui.text.model import WORDS_PER_MADE_LINE

ARTEFACTS = ("split words", "split and joined words", "moved spaces", "line edges")
WRONG_SPACES = 0.1
CHANGED_EDGES = 0.7


def shuffled_with(artefact: str, text: voytui.Text, seed: int) -> voytui.Text:
    random = Random(seed)
    words = random.sample(text.words, len(text))
    if artefact == "line edges":
        for first in range(0, len(words) - WORDS_PER_MADE_LINE, WORDS_PER_MADE_LINE):
            last = first + WORDS_PER_MADE_LINE - 1
            if random.random() < CHANGED_EDGES:
                words[first] = random.choice("ptk") + words[first][1:]
            if random.random() < CHANGED_EDGES:
                words[last] = words[last][:-1] + random.choice("mg")
        return voytui.Text.from_words(words)
    written = []
    for word in words:
        space = " "
        if random.random() < WRONG_SPACES:
            if artefact == "split and joined words" and random.random() < 0.5:
                space = ""
            elif len(word) > 1:
                cut = random.randrange(1, len(word))
                word = f"{word[:cut]} {word[cut:]}"
                space = "" if artefact == "moved spaces" else " "
        written.append(word + space)
    return voytui.Text.from_words("".join(written).split())
