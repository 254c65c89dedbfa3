"""A homophonic cipher that keeps the spaces: letters have two or three forms, chosen at random."""

from unicodedata import normalize

from voytui.controls.request import Request

_MARKS = ("", "\N{COMBINING DOT ABOVE}", "\N{COMBINING MACRON}")
_WITH_HOMOPHONES = (0.2, 0.5, 1, 1)
"""The share of the alphabet that has further forms. Each text draws one."""


def make(request: Request) -> list[str]:
    """Return the source's words, with some or all letters varied at random by a dot or a macron."""
    random = request.random
    words = request.glyphs_by_word()
    share = random.choice(_WITH_HOMOPHONES)
    forms = {}
    for glyph in sorted({glyph for word in words for glyph in word}):
        count = random.randint(2, 3) if glyph[0].isalnum() and random.random() < share else 1
        forms[glyph] = [normalize("NFC", glyph + mark) for mark in _MARKS[:count]]
    return ["".join([random.choice(forms[glyph]) for glyph in word]) for word in words]
