"""The commonest beginnings and endings of words."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from voytui.arrays import Ints
from voytui.engine.alphabet import Alphabet

Side = Literal["beginning", "ending"]


def commonest_affixes(alphabet: Alphabet, side: Side, length: int, top: int) -> tuple[Ints, Ints, Ints]:
    """Return the `top` affixes' glyphs as rows, the tokens that have each, and the types that do.

    Only a word that is longer than the affix has one.
    """
    words, codes = _affixes(alphabet, side, length)
    shape = (len(alphabet),) * length
    keys = np.ravel_multi_index(list(codes), shape)
    affixes, which, types = np.unique(keys, return_inverse=True, return_counts=True)
    tokens = np.bincount(which, alphabet.sound_counts[words]).astype(int)
    best = np.argsort(-tokens, kind="stable")[:top]
    return np.transpose(np.unravel_index(affixes[best], shape)), tokens[best], types[best]


def words_with_affix(alphabet: Alphabet, side: Side, glyphs: Sequence[str]) -> Ints:
    """Return the ids of the words that begin or end with these glyphs, and are longer."""
    words, codes = _affixes(alphabet, side, len(glyphs))
    wanted = [alphabet.glyphs.index(glyph) for glyph in glyphs]
    return np.asarray(words[np.equal(codes.T, wanted).all(axis=1)])


def _affixes(alphabet: Alphabet, side: Side, length: int) -> tuple[Ints, Ints]:
    """The words that have an affix of this length, and a column of its glyphs for each."""
    words = np.flatnonzero((alphabet.lengths > length) & (alphabet.sound_counts > 0))
    starts = alphabet.starts[words]
    if side == "ending":
        starts = starts + alphabet.lengths[words] - length
    return words, alphabet.codes[starts + np.arange(length)[:, None]]
