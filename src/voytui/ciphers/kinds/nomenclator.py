"""Nomenclators: signs for letters, among which some are nulls and some are codes for syllables or words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from voytui.ciphers.classical import bare_words
from voytui.ciphers.gibbs_search import LONGEST_UNASKED, PLAIN_BITS, short_keys
from voytui.ciphers.kind import Cipher, Enciphered, Solution, Task
from voytui.ciphers.kinds.homophonic import signs_text, with_homophones
from voytui.reference.letters import FIRST_GLYPH
from voytui.text.model import Text

_SECONDS = 0.4
_WIDE_SECONDS = 2.0
_MOST_LETTER_SIGNS = 200
"""The commonest signs. No key has so many for its letters, so the rest are codes."""
_FEW_RARE = 0.1
"""The share of the signs that are used once."""


def _solve(task: Task) -> Iterator[Solution]:
    # Any trusted key has been offered nulls and codes. Only many rare signs need a search of their own.
    has_few_rare = np.mean(task.signs.counts[FIRST_GLYPH:] == 1) < _FEW_RARE
    if task.best and task.best.bits >= PLAIN_BITS and has_few_rare:
        return
    seconds = _WIDE_SECONDS if task.wide else _SECONDS
    codes = dict.fromkeys(task.signs.glyphs[FIRST_GLYPH + _MOST_LETTER_SIGNS :])
    task = replace(task, pins={**codes, **task.pins}) if codes else task
    # A key is named a nomenclator's once it is found to have codes.
    yield from short_keys(task, "homophonic", seconds=seconds, may_be_codes=True)


def _encipher(plain: Text, random: np.random.Generator) -> Enciphered:
    """Give codes to words, mostly common ones, until they are 5 to 30% of the signs."""
    words = bare_words(plain)
    counts, share = Counter(words), random.uniform(0.05, 0.3)
    numbers = (100 + random.permutation(max(900, len(counts)))).astype(str).tolist()
    codes: dict[str, str] = {}
    coded, spelt = 0, sum(map(len, words))
    for word in sorted(counts, key=lambda word: -counts[word] * random.random() ** 2):
        coded, spelt = coded + counts[word], spelt - counts[word] * len(word)
        if coded > share * (coded + spelt):
            break
        codes[word] = numbers.pop()
    letters = "".join(word for word in words if word not in codes)
    names = [str(10 + number) for number in range(len(set(letters)) + 10)]
    signs = iter(with_homophones(letters, names, random))
    written = [[codes[word]] if word in codes else [next(signs) for _ in word] for word in words]
    return Enciphered(signs_text([sign for word in written for sign in word]), letters)


CIPHER = Cipher(
    name="nomenclator",
    what="most signs are letters, and some are nulls or codes for syllables and words",
    turn=20,
    suits=lambda task: not task.steps and (task.wide or len(task.signs) < LONGEST_UNASKED),
    solve=_solve,
    encipher=_encipher,
    test_letters=1200,
    is_cheap=True,
)
