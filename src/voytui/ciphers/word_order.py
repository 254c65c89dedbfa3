"""Whether the words of a readable text are out of order, as a transposition of words leaves them."""

import numpy as np

from voytui.ciphers.bits import MARGIN
from voytui.ciphers.models import NgramModel, encoded
from voytui.reference.letters import OTHER
from voytui.reference.ngram_tables import CODES, cells_of
from voytui.text.glyphs import SPACE
from voytui.text.model import Text

_WINDOW = 120
_WINDOWS = 3
_FAMILIAR_BITS = 3.0
"""A letter. The model knows nothing of what follows a dearer word, such as a name or an abbreviation."""
_TRUST = 0.8
"""The power of the model's odds. Both were chosen on historical texts, with one real telegram in view."""
_OPENING = 3
"""The letters of a word that a 5-gram links with the word before."""


def is_jumbled(text: Text, model: NgramModel) -> bool:
    """Return whether a random order explains the neighbouring words `MARGIN` bits better than prose does.

    `model` is the spaced one of the text's language. Of a long text, the median of three windows counts.
    """
    windows = text.windows(_WINDOW, _WINDOWS)
    return text.has_words and bool(np.median([order_bits(each, model) for each in windows]) < -MARGIN)


def order_bits(text: Text, model: NgramModel) -> float:
    """Return the bits that the language saves in saying which word follows each on its line."""
    words = [[SPACE, *encoded(word, model).tolist(), SPACE] for word in text.vocabulary]
    codes = np.concatenate([[OTHER, *word] for word in words])
    lengths = np.array([len(word) + 1 for word in words])
    ends = np.cumsum(lengths)
    cells = cells_of(codes, 5)
    bits = np.cumsum(-np.log2(model.fivegram_probabilities(cells)))
    is_familiar = bits[ends - 1] - bits[ends - lengths + 1] < _FAMILIAR_BITS * (lengths - 2)
    cells = cells[ends - 1, None]
    odds = np.ones((text.types, text.types))
    for letters in np.array([(word + [OTHER] * _OPENING)[1 : _OPENING + 1] for word in words]).T:
        cells = cells % CODES**4 * CODES + letters
        chances = model.fivegram_probabilities(cells.ravel()).reshape(cells.shape)
        odds *= np.where(letters == OTHER, 1, chances) ** _TRUST
    shares = text.counts / len(text)
    for _ in range(3):
        # Each word is used as often as the text has it, whatever the order (Sinkhorn scaling).
        odds /= shares @ odds
        odds /= (odds @ shares)[:, None]
    first, second = text.ids[:-1], text.ids[1:]
    is_counted = is_familiar[first] & is_familiar[second] & (np.diff(text.line_of) == 0)
    return float(np.log2(odds[first, second])[is_counted].sum())
