"""Whether a text needs its key at all."""

from collections.abc import Mapping

from voytui.ciphers.bits import MARGIN, saving
from voytui.ciphers.models import LanguageModel, coded
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters
from voytui.reference.ngram_tables import base_letters

_MOST_RESPELT = 0.25
"""Of the letters. Old spelling, abbreviations and a relative's alphabet change fewer than a cipher does."""


def is_plain(signs: Letters, values: Mapping[str, str | None], model: LanguageModel) -> bool:
    """Return whether the key only respells a text that is readable as it stands.

    A spelling writes one letter for another, as old Latin has u for v. Only a cipher exchanges letters, or
    puts a digit or a symbol for one, so the text is plain unless undoing that much saves bits.
    """
    changed = {
        sign: letter
        for sign in signs.glyphs[FIRST_GLYPH:]
        if (letter := values.get(sign)) is not None and base_letters(letter) != base_letters(sign)
    }
    is_foreign = [sign in changed or OTHER in coded(sign, model) for sign in signs.glyphs]
    if signs.counts[FIRST_GLYPH:] @ is_foreign[FIRST_GLYPH:] > _MOST_RESPELT * len(signs):
        return False
    enciphered = {
        sign: letter for sign, letter in changed.items() if sign.isdigit() or _is_in_a_cycle(sign, changed)
    }
    if not enciphered:
        return True
    as_it_stands = saving(signs, signs.glyphs, model, key_bits=0)
    undone = [enciphered.get(sign, sign) for sign in signs.glyphs]
    return saving(signs, undone, model, key_bits=MARGIN * len(enciphered)) < as_it_stands + MARGIN


def _is_in_a_cycle(sign: str, changed: Mapping[str, str]) -> bool:
    letter: str | None = sign
    for _ in changed:
        letter = changed.get(letter or "")
        if letter == sign:
            return True
    return False
