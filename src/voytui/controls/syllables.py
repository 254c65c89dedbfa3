"""Each syllable written as a word, as Vietnamese is."""

from functools import cache

from voytui.controls.request import Request
from voytui.text.transforms import is_vowel

_SPLIT = (0.5, 1, 1)
"""The share of the words that are split. Each text draws one."""


def make(request: Request) -> list[str]:
    """Return the source's words, with all or about half of them parted into syllables."""
    share = request.random.choice(_SPLIT)
    syllables = cache(_syllables)
    written: list[str] = []
    for word in request.glyphs_by_word():
        written += syllables(word) if request.random.random() < share else ["".join(word)]
    return written


def _syllables(word: tuple[str, ...]) -> list[str]:
    """Cut before each consonant that leads to a further vowel; with no known vowel, into pairs."""
    vowels = [place for place, glyph in enumerate(word) if is_vowel(glyph)]
    cuts = [place - 1 for place in vowels[1:] if place - 1 not in vowels]
    starts = [0, *cuts] if vowels else list(range(0, len(word), 2))
    return ["".join(word[start:end]) for start, end in zip(starts, [*starts[1:], None], strict=True)]
