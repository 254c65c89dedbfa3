"""N-gram tables: the counts of letter 4-grams and 5-grams in each language that has enough text."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Arrays, Floats, Ints
from voytui.reference.key_tables import from_levels, to_levels
from voytui.reference.letters import FIRST_GLYPH, OTHER, UNKNOWN, Letters
from voytui.text.glyphs import SPACE

NGRAMS = "ngrams"
"""The name of their part in a reference."""
CODE_BITS = 5
CODES = 2**CODE_BITS
"""The space, `OTHER` and up to 30 letters."""
ORDERS = (4, 5)
_MOST_KEPT = 110_000
"""Of each order and form. It keeps the shipped reference under 25 MB."""
_RAREST_LETTER = 1e-5
_OLD_SPELLING = {"v": "u", "j": "i"}
_OLD_SPELLING_EVERY = 4
"""Few ciphers before 1700 tell u from v or i from j, so every fourth text is counted without them."""


class Counts(NamedTuple):
    """The n-grams of one order."""

    cells: Ints
    """In ascending order. Each holds its letters' codes as digits in base `CODES`."""
    counts: Floats


@lru_cache(maxsize=8192)
def base_letters(glyph: str) -> str:
    """Return the glyph's letters in lower case, without accents or strokes. Anything else is left out.

    >>> base_letters("É"), base_letters("ł"), base_letters("ß"), base_letters("'")
    ('e', 'l', 'ss', '')
    """
    letters = [each for each in unicodedata.normalize("NFKD", glyph.casefold()) if each.isalpha()]
    return "".join(map(_without_stroke, letters))


def _without_stroke(letter: str) -> str:
    name, found, _ = unicodedata.name(letter, "").partition(" WITH ")
    try:
        return unicodedata.lookup(name) if found else letter
    except KeyError:
        return letter


def cells_of(codes: Ints, order: int) -> Ints:
    """Return, for each position, the cell of the n-gram that ends there. `OTHER` precedes the text."""
    padded = np.concatenate([np.full(order - 1, OTHER), codes], dtype=np.int32)
    cells = np.zeros(len(codes), np.int32)
    for start in range(order):
        cells <<= CODE_BITS
        cells |= padded[start : start + len(codes)]
    return cells


def count_ngrams(language: str, texts: Sequence[Letters]) -> dict[str, NDArray[Any]]:
    """Return one language's arrays: its letters, and its n-grams with and without word spaces."""
    bare = [_bare(text, (place + 1) % _OLD_SPELLING_EVERY == 0) for place, text in enumerate(texts)]
    totals: Counter[str] = Counter()
    for text in bare:
        totals.update(dict(zip(text.glyphs[FIRST_GLYPH:], text.counts[FIRST_GLYPH:].tolist(), strict=True)))
    least = _RAREST_LETTER * totals.total()
    letters = [letter for letter, count in totals.most_common(CODES - FIRST_GLYPH) if count >= least]
    code_of = {letter: code for code, letter in enumerate([" ", UNKNOWN, *letters])}
    spaced = np.concatenate(
        [np.array([code_of.get(each, OTHER) for each in text.glyphs], np.int8)[text.codes] for text in bare]
    )
    spaced = spaced[spaced != OTHER]
    arrays: dict[str, NDArray[Any]] = {f"{language} letters": np.array(letters)}
    for is_spaced, codes in ((True, spaced), (False, spaced[spaced != SPACE])):
        for order in ORDERS:
            arrays[_name(language, is_spaced, order)] = _packed(cells_of(codes, order)[order:])
    return arrays


def _bare(text: Letters, is_old: bool) -> Letters:
    spelling = str.maketrans(_OLD_SPELLING if is_old else {})
    spelt = [base_letters(glyph).translate(spelling) for glyph in text.glyphs[FIRST_GLYPH:]]
    return text.respelt([" ", UNKNOWN, *spelt])


def _packed(cells: Ints) -> NDArray[np.uint8]:
    """Return the commonest n-grams as rows of bytes: four for the gaps between cells, one for counts."""
    distinct, counts = np.unique(cells, return_counts=True)
    least = max(2, np.sort(counts)[::-1][_MOST_KEPT] + 1 if len(counts) > _MOST_KEPT else 0)
    kept = counts >= least
    gaps = np.diff(distinct[kept], prepend=0).astype("<u4")
    return np.vstack([gaps.view(np.uint8).reshape(-1, 4).T, to_levels(counts[kept])]).copy(order="C")


def languages_in(arrays: Arrays) -> list[str]:
    """Return the codes of the languages that have n-grams, the best attested first."""
    return [name.removesuffix(" letters") for name in arrays if name.endswith(" letters")]


def letters_in_table(arrays: Arrays, language: str) -> list[str]:
    """Return the language's letter for each code."""
    return [" ", UNKNOWN, *arrays[f"{language} letters"].tolist()]


def counts_in(arrays: Arrays, language: str, spaced: bool, order: int) -> Counts:
    """Return the language's stored n-grams of this order."""
    rows = arrays[_name(language, spaced, order)]
    gaps = np.stack(list(rows[:4]), axis=1).view("<i4").ravel()
    return Counts(np.cumsum(gaps, dtype=np.int32), from_levels(rows[4]))


def _name(language: str, spaced: bool, order: int) -> str:
    return f"{language} {'spaced' if spaced else 'unspaced'} {order}"
