"""Score every table against one reading, to find those that the shortlist missed.

`names` has each glyph's letter, as a place in `KeyTables.names`.
"""

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.reference.key_tables import KeyTables
from voytui.reference.letters import OTHER, Letters
from voytui.reference.word_lists import INDEX_BITS, SpeltWords, shortened
from voytui.text.glyphs import SPACE

_LETTERS = 22
_WORDS = 100
"""Of each, only the commonest are compared."""


def by_pairs(tables: KeyTables, text: Letters, form: int, names: Ints) -> Floats:
    """Return, by table, the overlap of its letter pairs with the reading's, letter for letter."""
    letters, codes = np.unique(names, return_inverse=True)
    # The last row and column stay empty, for letters that the reading lacks.
    roots = np.sqrt(Letters(codes[text.codes], []).pair_shares(len(letters) + 1))
    code_of = np.full(len(tables.names), len(letters))
    code_of[letters] = np.arange(len(letters))
    code_of[OTHER] = len(letters)
    rows = code_of[tables.row_names(form)[:, :_LETTERS]]
    theirs = tables.roots(form, slice(None))[:, :_LETTERS, :_LETTERS]
    return np.asarray(np.einsum("tab,tab->t", roots[rows[:, :, None], rows[:, None, :]], theirs))


def by_words(tables: KeyTables, text: Letters, names: Ints) -> Floats:
    """Loanwords make one genre's pairs alike in many languages, but leave the commonest words their own."""
    words = dict(text.spaced_at(np.flatnonzero(names == SPACE)).words.most_common(_WORDS))
    numbers = SpeltWords.of(words).numbers(tables.name_numbers[names])
    worth = np.zeros(2**INDEX_BITS, np.float32)
    worth[shortened(numbers)] = tables.rarity(numbers) * np.log1p(list(words.values()))
    return np.asarray(worth[tables.commonest].sum(axis=1))
