"""Anagrams: a simple key, and each word's letters in any order or sorted (Hauer and Kondrak 2016)."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from voytui.ciphers.anagram.bags import Bags
from voytui.ciphers.anagram.matching import Match, proposed
from voytui.ciphers.anagram.ordering import ordered_words
from voytui.ciphers.bits import Reading, cost_of_key, judged
from voytui.ciphers.kind import Cipher, Enciphered, Solution, Task
from voytui.ciphers.kinds import substitution
from voytui.ciphers.models import LanguageModel
from voytui.ciphers.naming.calibration import Naming, shared_out
from voytui.ciphers.naming.kinship import LANGUAGE
from voytui.ciphers.sample import signs_of
from voytui.reference.key_tables import SPELT, VOWELLESS
from voytui.reference.letters import FIRST_GLYPH, Letters
from voytui.text.glyphs import SPACE
from voytui.text.model import Text
from voytui.text.steps import stepped

_FEWEST_WORDS = 50
_MOST_GLYPHS = 96
"""Kinds. Rarer ones count as unreadable."""
_MATCHED = 40
_POLISHED = 10
_WAY_BITS = 1
"""For whether the vowels are written."""
_WRITING = "with each word's letters out of order (the order in rare words is a guess)"
_TEMPERATURE = 20
"""Bits for each doubling of a language's share."""
_EVEN_ODDS, _SLOPE = 0.55, 7.0
"""Of the probability of the language, by the bits saved for each word. They are a logistic regression on 132
trusted keys for held-out texts of 300 to 1,000 words. For 37 of them the true language was left out."""
_SURE_OF_BRANCH = 0.99
"""All 132 had the right branch."""


def _suits(task: Task) -> bool:
    is_own = all(step.startswith("unscramble ") for step in task.steps)
    return is_own and int(task.signs.counts[SPACE]) > _FEWEST_WORDS


def _solve(task: Task) -> Iterator[Solution]:
    signs = Letters.ranked(task.signs.codes, task.signs.glyphs, _MOST_GLYPHS)
    bags = Bags(judged(signs, spaced=True), len(signs.glyphs))
    if len(bags.words) < _FEWEST_WORDS:
        return
    found = []
    for done, form in enumerate((SPELT, VOWELLESS)):
        task.progress.report("Trying anagrams", done, 2)
        if matches := _matches(task, signs, bags, form):
            found.append((_solution(task, signs, matches), matches[0]))
            if found[-1][0].trusted:
                break
    if found:
        solution, match = max(found, key=lambda each: each[0].bits)
        yield _in_order(task, solution, match)


def _matches(task: Task, signs: Letters, bags: Bags, form: int) -> list[Match]:
    """Return the keys that save the most bits, the best first."""
    tables = task.library.tables
    usable = task.library.usable & [task.language in (None, code) for code in task.library.searcher.codes]
    matches = []
    for table, start in proposed(bags, tables, form, usable)[:_MATCHED]:
        letters = tables.letters(table)[FIRST_GLYPH:]
        pins = {
            code: letters.index(letter) + FIRST_GLYPH
            for code, glyph in enumerate(signs.glyphs)
            if (letter := task.pins.get(glyph)) in letters
        }
        matches.append(Match(bags, tables, table, form, start, pins))
    matches = sorted(matches, key=Match.saving, reverse=True)[:_POLISHED]
    for match in matches:
        task.progress.check()
        match.polish()
    return sorted(matches, key=Match.saving, reverse=True)


def _solution(task: Task, signs: Letters, matches: list[Match]) -> Solution:
    best = matches[0]
    model = task.library.searcher.model(best.table, best.form)
    letters = dict(enumerate(model.letters))
    glyphs = signs.glyphs[FIRST_GLYPH:]
    values = {
        **dict(zip(glyphs, map(letters.get, best.key[FIRST_GLYPH:].tolist()), strict=False)),
        **task.pins,
    }
    reading = Reading.of(judged(signs, spaced=True), [values.get(sign) for sign in signs.glyphs], model)
    bits = best.saving() - cost_of_key(reading) - _WAY_BITS - task.naming_bits(model)
    losses = -best.swap_gains().max(axis=1)[FIRST_GLYPH:]
    return Solution(
        "anagram",
        bits,
        model,
        task.signs,
        values,
        writing="without vowels and " * (best.form == VOWELLESS) + _WRITING,
        margins=dict(zip(glyphs, losses.clip(0, 100).tolist(), strict=False)),
        naming=_naming(task, matches),
    )


def _naming(task: Task, matches: list[Match]) -> Naming:
    """Return the languages' probabilities. A relative of the true language saves less for each word."""
    kinship = task.library.kinship
    tables = np.array([match.table for match in matches])
    savings = np.array([match.saving() for match in matches])
    log_odds = _SLOPE * (savings[0] / len(matches[0].bags.words) - _EVEN_ODDS)
    leader = _SURE_OF_BRANCH * np.array([(1 + np.tanh(log_odds / 2)) / 2, 1, 1])
    first = np.sort(np.unique(kinship.groups[LANGUAGE, tables], return_index=True)[1])
    return shared_out(tables[first], np.exp2((savings[first] - savings[0]) / _TEMPERATURE), leader, kinship)


def _in_order(task: Task, solution: Solution, match: Match) -> Solution:
    """Return the solution with the step that orders the words. Only a trusted key guesses unknown ones."""
    if task.steps:
        return replace(solution, signs=signs_of(stepped(task.text, task.steps)), steps=task.steps)
    library = task.library
    language = solution.model.language
    others = [
        table
        for table, code in enumerate(library.searcher.codes)
        if code == language and library.usable[table]
    ]
    known = []
    for table in (match.table, *others):
        letters = library.tables.letters(table)
        words = library.tables.words(table, match.form)
        known += [
            [letters[code] for code in word] for word in sorted(words, key=words.__getitem__, reverse=True)
        ]
    model: LanguageModel = solution.model
    if match.form == SPELT and language in library.modelled:
        model = library.model(language, True)
    listed = ordered_words(task.text, solution.values, known, model if solution.trusted else None)
    steps = (" ".join(["unscramble", *listed]),) if listed else ()
    return replace(solution, signs=signs_of(stepped(task.text, steps)), steps=steps)


def _encipher(plain: Text, random: np.random.Generator) -> Enciphered:
    """Write it under a simple key, and then shuffle or sort the signs of each word."""
    text, letters = substitution.CIPHER.encipher(plain, random)
    is_sorted = random.integers(2)
    words = ["".join(sorted(word) if is_sorted else random.permutation(list(word))) for word in text.words]
    return Enciphered(Text.from_words(words), letters)


CIPHER = Cipher(
    "anagram",
    "one sign for each letter, and each word's letters out of order",
    turn=50,
    suits=_suits,
    solve=_solve,
    encipher=_encipher,
    test_letters=2500,
    is_cheap=True,
)
