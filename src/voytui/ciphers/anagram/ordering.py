"""Put the letters of each word back in order: as a common word has them, or else as the language favours."""

from collections.abc import Mapping

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.ciphers.models import LanguageModel, NgramModel, coded
from voytui.reference.letters import OTHER
from voytui.reference.ngram_tables import CODES
from voytui.text.glyphs import SPACE, glyphs_of
from voytui.text.model import Text

_MOST_WORDS = 5000
"""The commonest of a text's words are put in order. They are all of a text of 20,000."""
_LONGEST = 14
_BEAM = 24
_CONTEXT = 4


def ordered_words(
    text: Text, values: Mapping[str, str | None], known: list[list[str]], model: LanguageModel | None
) -> list[str]:
    """Return a word of the text, in its right order, for each bag of its glyphs.

    `known` has the letters of common words, the commonest first. With no model, other bags are left out.
    """
    glyph_of = {letter: glyph for glyph, letter in values.items() if letter}
    spelt = [[glyph_of[each] for each in word] for word in known if glyph_of.keys() >= set(word)]
    in_order = {tuple(sorted(word)): "".join(word) for word in reversed(spelt)}
    words = map(glyphs_of(text).findall, text.spelt(np.argsort(-text.counts, kind="stable")))
    bags = list(dict.fromkeys(tuple(sorted(word)) for word in words if 1 < len(word) <= _LONGEST))[
        :_MOST_WORDS
    ]
    if model:
        code_of = {glyph: coded(letter, model)[0] for letter, glyph in glyph_of.items()}
        for length in range(2, _LONGEST + 1):
            if alike := [bag for bag in bags if len(bag) == length and bag not in in_order]:
                codes = np.array([[code_of.get(glyph, OTHER) for glyph in bag] for bag in alike])
                for bag, order in zip(alike, _likeliest_orders(codes, model).tolist(), strict=True):
                    in_order[bag] = "".join(bag[place] for place in order)
    return [in_order[bag] for bag in bags if bag in in_order]


def _likeliest_orders(bags: Ints, model: LanguageModel) -> Ints:
    """Return, for bags of one length, the places of their letters in the likeliest order (beam search)."""
    count, length = bags.shape
    rows = np.arange(count)[:, None]
    orders = np.zeros((count, 1, 0), int)
    contexts = np.full((count, 1, _CONTEXT), OTHER)
    contexts[..., -1] = SPACE
    bits = np.zeros((count, 1))
    for _ in range(length):
        is_left = (orders[..., None] != np.arange(length)).all(axis=2)
        # Of equal letters only the first is taken, or the beam would fill with one word.
        is_left[..., 1:] &= ~(is_left[..., :-1] & (bags[:, 1:] == bags[:, :-1])[:, None])
        word, beam, place = np.nonzero(is_left & np.isfinite(bits)[..., None])
        longer = np.full(is_left.shape, np.inf)
        longer[word, beam, place] = bits[word, beam] + _bits(contexts[word, beam], bags[word, place], model)
        beam, place = np.divmod(np.argsort(longer.reshape(count, -1))[:, :_BEAM], length)
        bits = longer[rows, beam, place]
        orders = np.dstack([orders[rows, beam], place])
        contexts = np.dstack([contexts[rows, beam, 1:], bags[rows, place]])
    bits += _bits(contexts.reshape(-1, _CONTEXT), np.full(bits.size, SPACE), model).reshape(bits.shape)
    return np.asarray(orders[rows[:, 0], bits.argmin(axis=1)])


def _bits(contexts: Ints, letters: Ints, model: LanguageModel) -> Floats:
    if isinstance(model, NgramModel):
        return -np.log2(
            model.fivegram_probabilities(contexts @ CODES ** np.arange(_CONTEXT, 0, -1) + letters)
        )
    return np.asarray(-np.log2(model.trigrams[contexts[:, -2], contexts[:, -1], letters]))
