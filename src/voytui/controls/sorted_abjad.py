"""No vowels, and each word's letters sorted: an abjad, anagrammed."""

from dataclasses import replace

from voytui.controls import scribe
from voytui.controls.request import Request
from voytui.text.model import Text
from voytui.text.transforms import is_vowel


def make(request: Request) -> list[str]:
    """The alphabet's order is random. A word of vowels alone keeps them."""
    words = request.glyphs_by_word()
    alphabet = sorted({glyph for word in words for glyph in word})
    place = {glyph: request.random.random() for glyph in alphabet}
    vowels = set(filter(is_vowel, alphabet))
    consonants = ([glyph for glyph in word if glyph not in vowels] or word for word in words)
    return ["".join(sorted(word, key=place.__getitem__)) for word in consonants]


def vary(request: Request, other: bool) -> Request:
    """Half of a reference's are made from a text with a scribe's habits."""
    return replace(request, text=Text.from_words(scribe.make(request))) if other else request
