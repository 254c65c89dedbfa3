"""From a solution to what the user sees: its language, and a `Key` for the text's own glyphs."""

from collections.abc import Mapping
from dataclasses import replace
from math import prod

import numpy as np

from voytui.ciphers.bits import language_bits
from voytui.ciphers.key import Key, KeyEntry, Reversal
from voytui.ciphers.kind import Solution, Task
from voytui.ciphers.models import encoded
from voytui.ciphers.naming.calibration import Naming
from voytui.ciphers.pairs.writing import WITHOUT_SPACES, Writing
from voytui.ciphers.proposing import finalists_for, scope_of
from voytui.ciphers.sample import Sample, as_code, value_of
from voytui.reference.key_tables import SPELT, UNSPACED
from voytui.reference.letters import FIRST_GLYPH, OTHER, UNKNOWN, Letters, letters_in
from voytui.text.glyphs import glyphs_of, spell
from voytui.text.model import Text
from voytui.text.steps import stepped

_LEAST_SHARE_OF_HOMOPHONES = 0.1
"""Under this, the further signs of a letter are variants or slips, and the cipher is a simple one."""
_READ_FOR_DIRECTION = 2000
_UNJUDGED = 0.5
"""The confidence of a sign that has no margin, as when the judged part of the text lacks it."""


def naming_of(task: Task, solution: Solution) -> Naming | None:
    """Return the languages that a solution's reading may be in, among all that have a table."""
    # Nulls and groups are found after the pair search has named a poorer reading.
    if solution.naming and all(value is None or len(value) == 1 for value in solution.values.values()):
        return solution.naming
    signs = solution.signs
    sample = Sample.of(signs, {sign: solution.values.get(sign) for sign in signs.glyphs[FIRST_GLYPH:]})
    writing = Writing(SPELT if solution.model.spaced else UNSPACED)
    scope = scope_of(replace(task, language=solution.model.language), sample)
    scope = replace(scope, start=sample.under({}))
    letters = writing.undone(sample.letters)
    # Codes say nothing of the language, and would only dilute its fit.
    letters = Letters(letters.codes[letters.codes != OTHER], letters.glyphs)
    found, finalists = finalists_for(task.library, letters, writing, scope)
    return task.library.calibration.named(finalists, task.library.kinship) if found else None


def has_homophones(solution: Solution) -> bool:
    """Return whether over a tenth of the signs in the text are further homophones of their letters."""
    commonest: dict[str, int] = {}
    total = 0
    for sign, count in zip(solution.signs.glyphs, solution.signs.counts.tolist(), strict=True):
        if letter := solution.values.get(sign):
            commonest[letter] = max(count, commonest.get(letter, 0))
            total += count
    return sum(commonest.values()) < (1 - _LEAST_SHARE_OF_HOMOPHONES) * total


def key_of(task: Task, solution: Solution) -> Key:
    """Return the solution as a key for the whole of the task's text."""
    signs = stepped(task.text, solution.steps)
    cipher = solution.cipher
    writing = [solution.writing] if solution.writing not in ("", Writing().name) else []
    if not (solution.model.spaced or WITHOUT_SPACES in solution.writing or solution.steps):
        writing.insert(0, WITHOUT_SPACES)
    if cipher in ("substitution", "homophonic"):
        cipher = "homophonic" if has_homophones(solution) else "substitution"
        writing += [Writing(many=True).name] if cipher == "homophonic" else []
    key = Key(
        _entries(signs, solution, task.pins),
        language=solution.model.language,
        language_name=task.library.reference.language_names[solution.model.language],
        alphabet=solution.model.letters[FIRST_GLYPH:],
        writing=", ".join(writing) or Writing().name,
        cipher=cipher,
        bits=solution.bits,
        steps=solution.steps,
        reversal=None,
        glyph_pattern=glyphs_of(signs).pattern,
        has_words=signs.has_words,
        has_spaces=solution.model.spaced,
    )
    return _best_way_round(key, task.text, solution) if solution.backwards else key


def _entries(signs: Text, solution: Solution, pins: Mapping[str, str | None]) -> list[KeyEntry]:
    spelling = spell(signs)
    uses = np.repeat(signs.counts, spelling.lengths + 1)
    counts = np.bincount(spelling.codes[1:], uses, len(spelling.glyphs)).astype(int).tolist()
    counted = dict(sorted(zip(spelling.glyphs[1:], counts[1:], strict=True), key=lambda each: -each[1]))
    entries = []
    for glyph in dict.fromkeys([*counted, *pins]):
        if glyph == UNKNOWN or (signs.unreadable in glyph and glyph not in pins):
            continue
        letter = value_of(glyph, {**solution.values, **pins} if glyph in pins else solution.values)
        is_whole = not signs.has_words or glyph.isdecimal()
        confidence = prod(solution.confidence.get(part, _UNJUDGED) for part in letters_in(glyph))
        stated = None if glyph in pins else 0.0 if letter is None else confidence
        if letter is None and (glyph in pins or (glyph in solution.values and is_whole)):
            letter = as_code(glyph)
        entries.append(KeyEntry(glyph, letter, counted.get(glyph, 0), stated))
    return entries


def _best_way_round(key: Key, text: Text, solution: Solution) -> Key:
    """Pairs cannot tell whether each word, each line or the whole was turned round. Longer runs can."""
    part = text.window(0, _READ_FOR_DIRECTION)

    def bits(turned: Key) -> float:
        return language_bits(encoded(turned.reading(part), solution.model), solution.model)

    ways: list[Reversal] = ["text", "lines", "words"] if text.has_words else ["text", "lines"]
    return min((replace(key, reversal=way) for way in ways), key=bits)
