"""`vigenere lemon`: subtract a keyword, again and again. An alphabet may follow it, if not a to z."""

from string import ascii_lowercase

import numpy as np

from voytui.errors import VoytuiError
from voytui.text.glyphs import SPACE, spell
from voytui.text.model import Text
from voytui.text.stream import Stream, intern


def apply(text: Text, argument: str, direction: int = 1) -> Text:
    """Return the text in small letters, less the keyword; or with `direction` -1, the keyword less the text.

    An unreadable glyph uses up a letter of the keyword. A space or any other sign does not, and stays.
    """
    keyword, _, alphabet = argument.lower().partition(" ")
    alphabet = alphabet.strip() or ascii_lowercase
    if not keyword or not set(keyword) <= set(alphabet) or len(set(alphabet)) < len(alphabet):
        raise VoytuiError(
            "The steps `vigenere` and `beaufort` need a keyword in the letters a to z, or a keyword and "
            "then its alphabet, with each letter once."
        )
    spelling = spell(text)
    codes = spelling.running(text.ids)
    place_of = {letter: place for place, letter in enumerate(alphabet)}
    places = np.array([place_of.get(glyph.lower(), -1) for glyph in spelling.glyphs])[codes]
    is_unreadable = np.array([glyph == text.unreadable for glyph in spelling.glyphs])[codes]
    turn = np.cumsum((places >= 0) | is_unreadable) - 1
    shifts = np.array([place_of[letter] for letter in keyword])[turn % len(keyword)]
    shifted = len(spelling.glyphs) + direction * (places - shifts) % len(alphabet)
    glyphs = np.array([*spelling.glyphs, *alphabet], object)[np.where(places >= 0, shifted, codes)]
    ids, tokens = intern("".join(glyphs).split(spelling.glyphs[SPACE])[:-1])
    return text.retokenised(Stream(ids, tokens, text.line_of))
