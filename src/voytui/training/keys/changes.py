"""What may have been done to a text's letters: damage, other ways of writing, and harder ciphers."""

from collections.abc import Callable

import numpy as np

from voytui.arrays import Ints
from voytui.reference.letters import FIRST_GLYPH, Letters, unaccented, vowels_among
from voytui.text.glyphs import SPACE
from voytui.text.stream import intern

Random = np.random.Generator
_MISREAD = 0.1
_MISPLACED = 0.2


def _with_codes(letters: Letters, codes: Ints) -> Letters:
    return Letters.ranked(codes, letters.glyphs)


def _misread(letters: Letters, random: Random) -> Letters:
    """A misread letter becomes any other of the alphabet."""
    codes = letters.codes.copy()
    kinds = len(letters.glyphs) - FIRST_GLYPH
    hit = (random.random(len(codes)) < _MISREAD) & (codes >= FIRST_GLYPH)
    codes[hit] = (
        FIRST_GLYPH + (codes[hit] - FIRST_GLYPH + random.integers(1, max(kinds, 2), hit.sum())) % kinds
    )
    return _with_codes(letters, codes)


def _misplaced_spaces(letters: Letters, random: Random) -> Letters:
    moved = (letters.codes == SPACE) & (random.random(len(letters)) < _MISPLACED)
    codes = letters.codes[~moved]
    return _with_codes(letters, np.insert(codes, random.integers(len(codes), size=moved.sum()), SPACE))


def _no_vowels(letters: Letters, _: Random) -> Letters:
    vowels = vowels_among(letters.glyphs)
    return letters.respelt(
        [] if vowel else [each] for each, vowel in zip(letters.glyphs, vowels, strict=True)
    )


def _transposed(letters: Letters, random: Random) -> Letters:
    """Twice by columns, which no search here undoes."""
    codes = letters.unspaced().codes
    for width in random.integers(5, 16, 2).tolist():
        codes = codes[np.argsort(np.resize(random.permutation(width), len(codes)), kind="stable")]
    return _with_codes(letters, codes)


def _word_code(letters: Letters, _: Random) -> Letters:
    """A sign for each word."""
    codes, words = intern(letters.as_bytes.decode("latin-1").strip("\0").split("\0"))
    return Letters.ranked(codes, [f"word {number}" for number in range(len(words))], FIRST_GLYPH + len(words))


def _several_alphabets(letters: Letters, random: Random) -> Letters:
    """Three to nine keys take turns, as in Vigenère's cipher."""
    kinds = len(letters.glyphs) - FIRST_GLYPH
    keys = np.array([FIRST_GLYPH + random.permutation(kinds) for _ in range(random.integers(3, 10))])
    codes = letters.codes.copy()
    places = np.flatnonzero(codes >= FIRST_GLYPH)
    codes[places] = keys[np.arange(len(places)) % len(keys), codes[places] - FIRST_GLYPH]
    return _with_codes(letters, codes)


CHANGES: dict[str, Callable[[Letters, Random], Letters]] = {
    "misread": _misread,
    "misplaced spaces": _misplaced_spaces,
    "no spaces": lambda letters, _: letters.unspaced(),
    "space as a sign": lambda letters, _: letters,
    "backwards": lambda letters, _: letters.backwards(),
    "no vowels": _no_vowels,
    "no accents": lambda letters, _: letters.respelt([unaccented(each)] for each in letters.glyphs),
    "shuffled signs": lambda letters, random: _with_codes(letters, random.permutation(letters.codes)),
    "transposed": _transposed,
    "word code": _word_code,
    "several alphabets": _several_alphabets,
}
