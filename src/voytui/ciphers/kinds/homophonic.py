"""Homophonic substitution: a common letter has several signs."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from voytui.ciphers.classical import bare_words
from voytui.ciphers.code_groups import with_codes
from voytui.ciphers.gibbs_search import LONGEST_UNASKED, PLAIN_BITS, short_keys
from voytui.ciphers.kind import Cipher, Enciphered, Solution, Task
from voytui.ciphers.proposing import homophonic_solutions
from voytui.text.model import Text

_SECONDS = 1.0
_WIDE_SECONDS = 4.0
_USES_FOR_PAIRS = 15
"""Of a sign, on average. With more, the search on pairs goes first, as it knows every language."""


def _suits(task: Task) -> bool:
    """An analysis leaves a long text with word spaces to the wide search."""
    return not task.steps and (task.wide or task.signs.lacks_spaces or len(task.signs) < LONGEST_UNASKED)


def _solve(task: Task) -> Iterator[Solution]:
    length = len(task.signs)
    sampled = short_keys(task, "homophonic", seconds=_WIDE_SECONDS if task.wide else _SECONDS)
    is_sampled_first = length < min(LONGEST_UNASKED, _USES_FOR_PAIRS * len(task.signs.glyphs))
    if is_sampled_first:
        yield from sampled
        if task.best and task.best.bits >= PLAIN_BITS:
            return
    for found in homophonic_solutions(task):
        yield with_codes(task, found) if found.trusted else found
    if not (is_sampled_first or task.is_settled) and (task.wide or length < LONGEST_UNASKED):
        yield from sampled


def with_homophones(letters: Sequence[str], names: Sequence[str], random: np.random.Generator) -> list[str]:
    """Return a sign for each letter. The names are shared out among the letters by their frequency."""
    counts = Counter(letters)
    unused = random.permutation(names).tolist()
    table = {letter: [unused.pop()] for letter in counts}
    for name in unused:
        table[max(counts, key=lambda letter: counts[letter] / len(table[letter]))].append(name)
    return [table[letter][random.integers(len(table[letter]))] for letter in letters]


def signs_text(signs: Sequence[str]) -> Text:
    """Return a text of these signs, without word spaces."""
    return replace(Text.from_words(signs), tokenising="signs")


def _encipher(plain: Text, random: np.random.Generator) -> Enciphered:
    letters = "".join(bare_words(plain))
    names = [str(10 + number) for number in range(len(set(letters)) + random.integers(15, 36))]
    return Enciphered(signs_text(with_homophones(letters, names, random)), letters)


CIPHER = Cipher(
    name="homophonic",
    what="a letter has several signs",
    turn=10,
    suits=_suits,
    solve=_solve,
    encipher=_encipher,
    test_letters=600,
    is_cheap=True,
)
