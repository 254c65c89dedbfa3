"""Proof in bits: a key is real if it shortens the description of the text (minimum description length).

Two complete codes for the same signs are compared. One knows no language. The other states the key, the
reading under a language's model, and which of its signs each letter took. As far as the first describes the
text, chance saves b bits with probability at most 2^-b, however hard a search tries.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import lgamma, log, log2

import numpy as np

from voytui.arrays import Floats, Ints, ranges
from voytui.ciphers import adaptive
from voytui.ciphers.models import LanguageModel, coded
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters
from voytui.text.glyphs import SPACE

MARGIN = 10.0
"""The bits that a trusted key saves. Chance does so less than once in a thousand texts."""
MOST_JUDGED = 5000
"""Signs. Later ones add little, as the code without a language has by then learnt the text's own habits."""
_WINDOWS = 4
_OWN_STRENGTH = 5.0
"""How many uses of a context in the reading outweigh what the language expects after it."""
_SPECIAL_BITS = 5.0
"""For saying that a sign is a null, a code or a group: about one sign in 32 is."""

Values = Sequence[str | None]
"""By sign's code: its letters, `" "` for the word space, `""` for a null, or None for a code."""


@dataclass(frozen=True, eq=False)
class Reading:
    """A text's signs under a key, in a language model's codes."""

    signs: Ints
    spellings: list[tuple[int, ...]]
    """By sign's code: the codes of its letters."""
    model: LanguageModel

    @classmethod
    def of(cls, signs: Ints, values: Values, model: LanguageModel) -> "Reading":
        spellings = [(OTHER,) if each is None else tuple(coded(each, model)) for each in values]
        spellings[:FIRST_GLYPH] = (SPACE,), (OTHER,)
        return cls(signs, spellings, model)

    @cached_property
    def lengths(self) -> Ints:
        """By position: how many letters the sign there gives."""
        return np.array([len(each) for each in self.spellings])[self.signs]

    @cached_property
    def codes(self) -> Ints:
        """The letters, with `OTHER` for each code and each unreadable sign."""
        starts = np.cumsum([0, *map(len, self.spellings)])
        every = np.array([code for each in self.spellings for code in each])
        return every[ranges(starts[self.signs], self.lengths)]

    @cached_property
    def used(self) -> list[tuple[int, ...]]:
        """The spellings of the signs that occur, but for the word space and unreadable signs."""
        return [self.spellings[sign] for sign in np.unique(self.signs).tolist() if sign >= FIRST_GLYPH]


def judged(signs: Letters, spaced: bool) -> Ints:
    """Return the codes that bits are counted on: all of a short text's, or windows from end to end."""
    codes = signs.codes if spaced else signs.codes[signs.codes != SPACE]
    if len(codes) <= MOST_JUDGED:
        return codes
    length = MOST_JUDGED // _WINDOWS
    starts = np.linspace(0, len(codes) - length, _WINDOWS).astype(int)
    return codes[ranges(starts, np.full(_WINDOWS, length))]


def saving(signs: Letters, values: Values, model: LanguageModel, key_bits: float | None = None) -> float:
    """Return the bits that a key saves after its own cost, but before that of its kind and language.

    Parameters
    ----------
    signs : Letters
        Their word spaces are left out for a model without them.
    values : sequence
        See `Values`. The first two, of the space and of an unreadable sign, are ignored.
    model : LanguageModel
    key_bits : float, optional
        The cost of stating the values, where less is needed than a letter for each sign.
    """
    reading = Reading.of(judged(signs, model.spaced), values, model)
    letters = reading.codes[reading.codes != OTHER]
    if not len(letters):
        return -(key_bits or 0) - MARGIN
    stated = cost_of_key(reading) if key_bits is None else key_bits
    shared = stated + _choice_bits(reading)
    without_key = adaptive.free_bits(reading.signs)
    if any(len(each) != 1 for each in reading.used) or len(set(reading.used)) < len(reading.used):
        # Merging signs that behave alike shortens any text. Only what the language adds is proof.
        grouping = max(shared - lgamma(len(np.unique(letters)) + 1) / log(2), shared - stated)
        without_key = min(without_key, grouping + adaptive.free_bits(letters))
    return without_key - shared - language_bits(reading.codes, model)


def language_bits(codes: Ints, model: LanguageModel) -> float:
    """Return the bits that these letters take in a language. `OTHER` takes none, and cuts the context.

    A fixed model fails on old spelling, so six predictors are mixed: the language at three orders, and the
    letters' own counts at three, each with the language as its prior. One bit says that the fixed model is
    used instead, as suits a short text.
    """
    known = codes != OTHER
    longest, trigrams, pairs = model.predictions(codes)
    _, after_one, after_two, after_three = adaptive.history(codes)
    own = [
        adaptive.updated(prior, seen, _OWN_STRENGTH)
        for prior, seen in ((pairs, after_one), (trigrams, after_two), (longest, after_three))
    ]
    mixture = adaptive.mixed(np.array([longest, trigrams, pairs, *own])[:, known])
    return 1 + min(adaptive.bits_of(longest[known]), adaptive.bits_of(mixture))


def cost_of_key(reading: Reading) -> float:
    """Return the bits for stating each sign's value: about 4.2 a sign, or 3 where few share a letter."""
    letter_bits: Floats = -np.log2(np.maximum(reading.model.shares, 2.0**-10))
    single = [each[0] for each in reading.used if len(each) == 1 and each[0] != OTHER]
    special = [each for each in reading.used if len(each) != 1 or each[0] == OTHER]
    freely = letter_bits[single].sum()
    distinct = list(set(single))
    # The reading tells which letters occur. One sign is named for each, and then the letters of the rest.
    named = (lgamma(len(single) + 1) - lgamma(len(single) - len(distinct) + 1)) / log(2)
    once_each = named + freely - letter_bits[distinct].sum()
    groups = sum(_SPECIAL_BITS + letter_bits[list(each)].sum() for each in special if len(each) > 1)
    nulls = special.count(())
    others = subset_bits(len(reading.used), len(special)) + subset_bits(len(special), nulls)
    return float(1 + min(freely, once_each) + (others + groups if special else 0))


def subset_bits(total: int, chosen: int) -> float:
    """Return the bits for saying how many of the items are chosen, and which."""
    return log2(total + 1) + (lgamma(total + 1) - lgamma(chosen + 1) - lgamma(total - chosen + 1)) / log(2)


def _choice_bits(reading: Reading) -> float:
    """Return the bits that lead from the letters back to the signs."""
    numbers = {each: number for number, each in enumerate(dict.fromkeys(reading.spellings))}
    value_of = np.array([numbers[each] for each in reading.spellings])
    values = value_of[reading.signs]
    homophones = np.bincount(value_of[np.unique(reading.signs)], minlength=len(numbers))
    before, is_code = adaptive.earlier(reading.signs), values == numbers[(OTHER,)]
    others = values[~is_code]
    bits = adaptive.choice_bits((before[~is_code], adaptive.earlier(others)), homophones[others])
    bits += adaptive.bits_of(adaptive.by_frequency(before[is_code]))
    uses = Counter(values.tolist())
    spelt = reading.codes.astype(np.uint8).tobytes()
    for spelling, number in numbers.items():
        # A null or a code could stand anywhere, and a group wherever its letters follow one another.
        if uses[number] and (len(spelling) != 1 or spelling[0] == OTHER):
            places = spelt.count(bytes(spelling)) if len(spelling) > 1 else len(values)
            bits += subset_bits(max(places, uses[number]), uses[number])
    return bits
