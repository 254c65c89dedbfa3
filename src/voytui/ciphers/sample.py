"""The part of a text that a key is searched on, with the user's pins laid into it."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from voytui.arrays import ranges
from voytui.errors import VoytuiError
from voytui.reference.letters import FIRST_GLYPH, UNKNOWN, Letters, letters_in, written_glyphs
from voytui.text.glyphs import GLYPH
from voytui.text.letters import folded, normalised
from voytui.text.model import Text
from voytui.text.rules import WORD_END, WORD_START

MOST_SEARCHED = 20_000
"""Glyphs. More would slow the search, and not better the key."""
_WINDOWS = 8
_PROBED = 500
_PINNED = "\0"
"""Before a letter, it names the glyph that all the pins to that letter become."""


@dataclass(frozen=True, eq=False)
class Sample:
    """The signs as the pair search takes them."""

    letters: Letters
    """With syllables spelt out, and each pinned glyph replaced by its letters, a space or nothing."""
    pins: dict[int, str]
    """The letters that the pins fix, by their codes in `letters`."""

    @classmethod
    def of(cls, signs: Letters, pins: Mapping[str, str | None]) -> "Sample":
        letters = signs.respelt(
            _pinned(pins[glyph]) if glyph in pins else letters_in(glyph) for glyph in signs.glyphs
        )
        glyphs = enumerate(letters.glyphs)
        return cls(letters, {code: glyph[1:] for code, glyph in glyphs if glyph.startswith(_PINNED)})

    def under(self, key: Mapping[str, str]) -> list[str]:
        """By code: its pinned letter, or else its letter in this key."""
        glyphs = enumerate(self.letters.glyphs)
        return [
            self.pins.get(code) or key.get(glyph, glyph if code < FIRST_GLYPH else UNKNOWN)
            for code, glyph in glyphs
        ]

    def free_glyphs(self) -> dict[str, int]:
        """The code of each glyph that the search must find a letter for."""
        glyphs = enumerate(self.letters.glyphs)
        return {glyph: code for code, glyph in glyphs if code >= FIRST_GLYPH and code not in self.pins}


def as_code(sign: str) -> str:
    """Return how a reading shows a code, a sign whose meaning is not known.

    >>> as_code("114")
    '⟨114⟩'
    """
    return f"⟨{sign}⟩"


def is_code(letter: str) -> bool:
    """Return whether a key's letter marks its sign as a code."""
    return letter.startswith("⟨") and letter.endswith("⟩")


def value_of(glyph: str, values: Mapping[str, str | None]) -> str | None:
    """Return a glyph's value under a key. A syllable's is made of those of its letters."""
    if glyph in values:
        return values[glyph]
    parts = [values.get(part) for part in letters_in(glyph)]
    return None if None in parts else unicodedata.normalize("NFC", "".join(filter(None, parts)))


def can_be_pinned(written: str) -> bool:
    """Return whether a rule with this left side reads its glyphs the same everywhere."""
    return bool(written) and not any(mark in written for mark in (" ", WORD_START, WORD_END))


def checked_pins(text: Text, pins: Mapping[str, str]) -> dict[str, str | None]:
    """Return the pins in the form that reading gave the text's own glyphs, with None for a code."""
    if not isinstance(pins, Mapping) or not all(
        isinstance(side, str) for pin in pins.items() for side in pin
    ):
        raise VoytuiError('Each pin must give a glyph its letter, as in {"k": "t"}.')
    for pinned in pins:
        if not can_be_pinned(pinned):
            raise VoytuiError(
                f"The rule for `{pinned}` cannot be part of a key, which reads each glyph the same "
                "everywhere. Apply it first with `voytui text --rules`, and search the result."
            )
    if not pins:
        return {}
    glyphs = normalised(list(pins), "the pins")
    if text.tokenising == "prose":
        glyphs = list(map(folded, glyphs))
    letters = normalised(list(pins.values()), "the pins")
    return {glyph: None if is_code(each) else each for glyph, each in zip(glyphs, letters, strict=True)}


def with_pinned_groups(text: Text, pins: Mapping[str, str | None]) -> Text:
    """Return the text with one glyph for each group that is pinned as a whole."""
    groups = [pinned for pinned in pins if len(pinned) > 1]
    return replace(text, glyphs=(*text.glyphs, *groups)) if groups else text


def signs_of(text: Text) -> Letters:
    """Return the signs that a key is sought on: a short text's, or windows of a long one from end to end."""
    text = text.without_repeats
    probed = text.spelt(text.ids[:: max(1, len(text) // _PROBED)])
    token_length = 1 + sum(map(len, probed)) / len(probed) if text.has_words else 1
    tokens = int(MOST_SEARCHED / token_length) + _WINDOWS
    if len(text) > tokens:
        starts = np.linspace(0, len(text) - tokens // _WINDOWS, _WINDOWS).astype(int)
        text = text.take(ranges(starts, np.full(_WINDOWS, tokens // _WINDOWS)))
    whole = written_glyphs(text)
    return Letters.ranked(whole.codes[:MOST_SEARCHED], whole.glyphs, len(whole.glyphs))


def _pinned(letters: str | None) -> list[str]:
    if letters is None:
        return [UNKNOWN]
    spelt = [each for glyph in GLYPH.findall(letters.lower()) for each in letters_in(glyph)]
    return [each if each in (" ", UNKNOWN) else _PINNED + each for each in spelt]
