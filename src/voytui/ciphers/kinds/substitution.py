"""Simple substitution: one sign for each letter."""

from collections.abc import Iterator

import numpy as np

from voytui.ciphers.adaptive import bits_of
from voytui.ciphers.beyond_pairs import with_second_proof
from voytui.ciphers.gibbs_search import LONGEST_UNASKED, short_keys
from voytui.ciphers.kind import Cipher, Enciphered, Solution, Task
from voytui.ciphers.models import LanguageModel, NgramModel, encoded
from voytui.ciphers.naming.kinship import LANGUAGE
from voytui.ciphers.pairs.writing import Writing
from voytui.ciphers.proposing import pair_solution
from voytui.reference.key_tables import UNSPACED, VOWELLESS
from voytui.reference.letters import FIRST_GLYPH, OTHER, letters_of
from voytui.text.model import Text

_SURE_OF_LANGUAGE = 0.9
"""Under this, a key with word spaces may be a poor one for a text whose spaces are misplaced."""
_MOST_SIGNS = 36
"""With more, the cipher is left to the homophonic kind."""
_MOST_LETTERS = 50
"""A short text in an alphabet shows no more, even with its accents."""
_SECONDS_SAMPLED = 0.3
_SHORT = 600
_MOST_FOREIGN = 0.1
_FIRST_SIGN = 0xE000


def _suits(task: Task) -> bool:
    signs = task.signs
    has_homophones = not signs.has_spaces and len(signs.glyphs) > _MOST_LETTERS and len(signs) < _SHORT
    return not task.steps and (bool(task.pins) or not has_homophones)


def _is_all_pinned(task: Task) -> bool:
    return task.pins.keys() >= set(task.signs.glyphs[FIRST_GLYPH:])


def _writings(task: Task) -> list[Writing]:
    """Return the ways in which the text may have been written, the likeliest first."""
    if _is_all_pinned(task):
        return [Writing(), Writing(UNSPACED), Writing(backwards=True), Writing(VOWELLESS)]
    if not task.signs.has_spaces and " " not in task.pins.values():
        return [Writing(UNSPACED), Writing(UNSPACED, backwards=True)]
    usual = [Writing(), Writing(UNSPACED), Writing(backwards=True), Writing(VOWELLESS)]
    rarer = [Writing(UNSPACED, backwards=True), Writing(VOWELLESS, backwards=True)]
    return usual + rarer if task.wide else usual


def _solve(task: Task) -> Iterator[Solution]:
    writings = _writings(task)
    for done, writing in enumerate(writings):
        task.progress.report("Trying simple keys", done, len(writings))
        if found := pair_solution(task, writing):
            yield found
            assert found.naming
            if found.trusted and found.naming.probabilities[0, LANGUAGE] >= _SURE_OF_LANGUAGE:
                break
    if not task.pins or _is_all_pinned(task):
        yield from _as_it_stands(task)
    if len(task.signs) < LONGEST_UNASKED and len(task.signs.glyphs) <= _MOST_SIGNS and not task.is_settled:
        yield from short_keys(task, "substitution", seconds=_SECONDS_SAMPLED)


def _as_it_stands(task: Task) -> Iterator[Solution]:
    """Yield the pins alone, or with none the key that changes nothing, where no key has paid for itself.

    Pairs can mistake the language of a short text, or of one with many codes, so 5-grams choose it here.
    """
    signs = task.signs
    best = task.best
    if best and best.trusted:
        return
    values = task.pins or {sign: sign.lower() for sign in signs.glyphs}
    key_bits = None if task.pins else 0
    models: list[LanguageModel] = [best.model] if best and not task.pins and best.is_plain else []
    if task.pins or len(signs) <= _SHORT:
        glyphs = (signs.glyphs[code] for code in signs.codes[:_SHORT].tolist())
        written = [letters for glyph in glyphs if (letters := values.get(glyph, glyph))]
        able = [each for each in task.models(" " in written) if _can_spell(each, written)]
        if able:
            models.append(min(able, key=lambda each: bits_of(each.predictions(encoded(written, each))[0])))
    for model in models:
        yield with_second_proof(task, task.proven("substitution", values, model, key_bits=key_bits), key_bits)


def _can_spell(model: NgramModel, written: list[str]) -> bool:
    return bool(np.count_nonzero(encoded(written, model) == OTHER) < _MOST_FOREIGN * len(written))


def _encipher(plain: Text, random: np.random.Generator) -> Enciphered:
    letters = letters_of(plain)
    signs = [chr(_FIRST_SIGN + each) for each in random.permutation(len(letters.glyphs)).tolist()]
    signs[:FIRST_GLYPH] = " ", plain.unreadable
    words = "".join(signs[code] for code in letters.codes.tolist()).split()
    spelt = "".join(letters.glyphs[code] for code in letters.codes.tolist() if code >= FIRST_GLYPH)
    return Enciphered(Text.from_words(words), spelt)


CIPHER = Cipher(
    "substitution",
    "one sign for each letter",
    turn=0,
    suits=_suits,
    solve=_solve,
    encipher=_encipher,
    test_letters=300,
    is_cheap=True,
)
