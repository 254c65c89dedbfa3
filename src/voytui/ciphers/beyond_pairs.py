"""A second proof in bits, for a long text whose spelling is far from its language's model.

On such a text the code without a language soon learns more than the model knows, and `bits.saving` is
negative for the right key. Here one adaptive code runs twice, with the language as its prior: once with the
language's letter pairs alone, and once with its longer contexts too. Generated text can imitate the pairs,
so only what the longer contexts save is proof.
"""

from dataclasses import replace

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.ciphers import adaptive
from voytui.ciphers.bits import Reading, Values, cost_of_key, judged
from voytui.ciphers.kind import Solution, Task
from voytui.ciphers.models import LanguageModel
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters

_FEWEST_SIGNS = 1000
"""On fewer, a code without a language has not yet learnt more than a distant model knows."""
_FEWEST_USES = 10
"""A rarer sign, such as most abbreviations, would not repay the statement of its letter."""
_STRENGTH = 12.0
"""How many uses of a context outweigh its prior. With 3 in its place, fewer right keys were trusted."""


def with_second_proof(task: Task, solution: Solution, key_bits: float | None = None) -> Solution:
    """Return the solution, with this proof's bits if they alone make it trusted. It must have no steps."""
    signs, model = solution.signs, solution.model
    if solution.trusted or len(signs) < _FEWEST_SIGNS:
        return solution
    saved = saving_beyond_pairs(signs, [solution.values.get(sign) for sign in signs.glyphs], model, key_bits)
    # One bit says which proof is used.
    proven = replace(solution, bits=saved - 1 - task.naming_bits(model))
    return proven if proven.trusted else solution


def saving_beyond_pairs(
    signs: Letters, values: Values, model: LanguageModel, key_bits: float | None = None
) -> float:
    """Return the bits that a language's longer contexts save, after the key's cost. See `bits.saving`."""
    reading = _of_common_letters(Reading.of(judged(signs, model.spaced), values, model))
    longest, trigrams, pairs = _sign_predictions(reading)
    history = adaptive.history(reading.signs)
    without_key = min(adaptive.free_bits(reading.signs), _bits_with_priors(history, [pairs] * 3))
    stated = cost_of_key(reading) if key_bits is None else key_bits
    return without_key - stated - _bits_with_priors(history, [pairs, trigrams, longest])


def _of_common_letters(reading: Reading) -> Reading:
    """Return the reading with a code for each sign that is rare, or does not stand for one letter."""
    uses = np.bincount(reading.signs, minlength=len(reading.spellings))
    spellings = [
        each if sign < FIRST_GLYPH or (len(each) == 1 and uses[sign] >= _FEWEST_USES) else (OTHER,)
        for sign, each in enumerate(reading.spellings)
    ]
    return replace(reading, spellings=spellings)


def _sign_predictions(reading: Reading) -> Floats:
    """Return the model's rows for each sign: that it is a letter, which letter, and which of its signs."""
    codes, signs = reading.codes, reading.signs
    is_letter = codes != OTHER
    homophones = np.bincount(codes[np.unique(signs, return_index=True)[1]])[codes]
    as_letter_or_code = (adaptive.earlier(is_letter) + 0.5) / (np.arange(len(codes)) + 1)
    as_sign = (adaptive.earlier(signs) + 0.5) / (adaptive.earlier(codes) + 0.5 * homophones)
    return np.asarray(as_letter_or_code * np.where(is_letter, reading.model.predictions(codes), 1) * as_sign)


def _bits_with_priors(history: list[tuple[Ints, Ints]], priors: list[Floats]) -> float:
    """Return an adaptive code's bits. Each order starts halfway between its prior and the order below."""
    orders = [adaptive.by_frequency(history[0][0])]
    for seen, prior in zip(history[1:], priors, strict=True):
        orders.append(adaptive.updated((prior + orders[-1]) / 2, seen, _STRENGTH))
    mixture = adaptive.mixed(np.array([*orders[1:], priors[-1]]))
    return min(adaptive.bits_of(orders[-1]), adaptive.bits_of(mixture))
