"""Word spaces for a reading that has none: the likeliest places under a spaced 5-gram model (Viterbi)."""

from collections.abc import Sequence

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.ciphers.models import NgramModel, coded
from voytui.reference.letters import OTHER
from voytui.reference.ngram_tables import CODES, cells_of
from voytui.text.glyphs import SPACE

_CONTEXTS = ("3210", "21 0", "2 10", " 210", " 1 0")
"""The states: the four symbols that end in a letter. A digit says how many letters back one stands."""
_AFTER_LETTER = (0, 2, 3, 0, 2)
_AFTER_SPACE = (1, 4, 1, 1, 4)
"""By state: the next one, without a space before the next letter and with one."""


def space_places(letters: Sequence[str], model: NgramModel) -> Ints:
    """Return the indices of the items that begin a word, but for the first. `model` must be a spaced one.

    An item is a letter, or several that stay together, or empty for a null. A code such as `⟨114⟩` is
    a word, and any other item, such as `?`, an unknown letter.
    """
    codes_of = {each: [OTHER] if each[:1] == "⟨" else coded(each, model) for each in set(letters)}
    codes = np.array([code for each in letters for code in codes_of[each]], np.int32)
    if len(codes) < 2:
        return np.zeros(0, np.intp)
    item_of = np.repeat(np.arange(len(letters)), [len(codes_of[each]) for each in letters])
    joined, parted = _costs(codes, model)
    is_code = np.array([each[:1] == "⟨" for each in letters])[item_of]
    joined[is_code[1:] | is_code[:-1]] = np.inf
    parted[np.diff(item_of) == 0] = np.inf
    return item_of[_cheapest_spaces(joined, parted)]


def bits_with_spaces(codes: Ints, model: NgramModel) -> float:
    """Return the bits that these letters take as whole words, with their spaces in the likeliest places."""
    spaced = np.insert(codes, [0, *_cheapest_spaces(*_costs(codes, model)), len(codes)], SPACE)
    return float(-np.log2(model.fivegram_probabilities(cells_of(spaced, 5))[spaced != OTHER]).sum())


def _costs(codes: Ints, model: NgramModel) -> tuple[Floats, Floats]:
    """Return the bits of each letter but the first, by the state before it: alone, and after a space."""
    padded = np.concatenate([[OTHER, OTHER, SPACE], codes], dtype=np.int32)
    contexts = np.zeros((len(codes) - 1, len(_CONTEXTS)), np.int32)
    for state, symbols in enumerate(_CONTEXTS):
        for symbol in symbols:
            earlier = SPACE if symbol == " " else padded[3 - int(symbol) : -1 - int(symbol)]
            contexts[:, state] = contexts[:, state] * CODES + earlier
    following = codes[1:, None]
    spaced = contexts * CODES + SPACE
    cells = np.array([contexts * CODES + following, spaced, spaced % CODES**4 * CODES + following])
    letter, space, first_letter = model.fivegram_probabilities(cells.ravel()).reshape(cells.shape)
    is_unknown = following == OTHER
    joined = np.where(is_unknown, 1 - space, letter)
    parted = space * np.where(is_unknown, 1, first_letter)
    return -np.log2(joined), -np.log2(parted)


def _cheapest_spaces(joined: Floats, parted: Floats) -> list[int]:
    """Return the positions of the letters that follow a space, on the path of fewest bits."""
    moves = [*enumerate(_AFTER_LETTER), *enumerate(_AFTER_SPACE)]
    totals = [0.0] + [np.inf] * (len(_CONTEXTS) - 1)
    sources = []
    for costs in np.hstack([joined, parted]).tolist():
        reached, source = [np.inf] * len(totals), [0] * len(totals)
        for (old, new), cost in zip(moves, costs, strict=True):
            if totals[old] + cost < reached[new]:
                reached[new], source[new] = totals[old] + cost, old
        totals = reached
        sources.append(source)
    state = totals.index(min(totals))
    places = []
    for position in range(len(sources), 0, -1):
        if state in _AFTER_SPACE:
            places.append(position)
        state = sources[position - 1][state]
    return places[::-1]
