"""The tests of the key search. Each goes through the search and the verdict that a user's text does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from voytui.arrays import Arrays, Ints
from voytui.ciphers.key import Key
from voytui.ciphers.kind import Task
from voytui.ciphers.library import Library, library_of
from voytui.ciphers.naming.calibration import CALIBRATION
from voytui.ciphers.naming.kinship import BRANCH, FAMILY, LANGUAGE
from voytui.ciphers.search import search
from voytui.errors import VoytuiError
from voytui.progress import on_executor
from voytui.reference import splits
from voytui.reference.catalogue import BOOK, SCRIPTURE, Credit
from voytui.reference.letters import unaccented
from voytui.reference.ngram_tables import NGRAMS
from voytui.reference.store import Reference
from voytui.training.evaluation.rates import Testing
from voytui.training.keys.cases import Case, HeldOut, loaded
from voytui.training.keys.examples import examples_of
from voytui.training.keys.fitting import fit_calibration
from voytui.training.ngrams import counted_ngrams
from voytui.training.parts import Build
from voytui.verdicts.key_summary import KeySummary

Test = TypeVar("Test")
Outcome = TypeVar("Outcome")

RIGHT_KEY = 0.85
"""A key is right when it reads this share of the letters rightly, accents apart."""
_WORDS = 1500
_FAKE_WORDS = (100, 300, 1000, 4000)
_DRAW = 1000
"""Far from the draws of the calibration's examples."""
_TEXTS_A_TASK = 20


@dataclass(frozen=True)
class Row:
    """One line of the table of error rates."""

    title: str
    takes: Callable[[Credit], bool]
    case: Case
    every: int = 1
    """Costly tests take only every so many of their texts."""
    lengths: tuple[int, ...] = ()
    """If any, the texts take these in turn."""


def _novel(credit: Credit) -> bool:
    return credit.genre == BOOK


def _encyclopedia(credit: Credit) -> bool:
    return credit.corpus == "wikipedia"


def is_historical(credit: Credit) -> bool:
    """Return whether it is a herbal, a treatise or the like: neither a novel, scripture nor Wikipedia."""
    return credit.genre not in (BOOK, SCRIPTURE) and not _encyclopedia(credit)


def _not_scripture(credit: Credit) -> bool:
    return credit.genre != SCRIPTURE


def _novel_with_vowels(credit: Credit) -> bool:
    return _novel(credit) and credit.language != "arb"


def _fakes(title: str, *changes: str, signs: int = 0) -> Row:
    return Row(title, _not_scripture, Case(0, changes, signs), 9, _FAKE_WORDS)


ROWS = (
    Row("Novels, 40 words", _novel, Case(40), 3),
    Row("Novels, 100 words", _novel, Case(100)),
    Row("Novels", _novel, Case(_WORDS), 2),
    Row("Historical, 100 words", is_historical, Case(100)),
    Row("Historical", is_historical, Case(_WORDS)),
    Row("Historical, known from one scripture", is_historical, Case(_WORDS, searched=SCRIPTURE)),
    Row("Wikipedia", _encyclopedia, Case(_WORDS)),
    Row("Wikipedia, with no Wikipedia searched", _encyclopedia, Case(_WORDS, searched="no unsigned")),
    Row("Novels, 10% misread", _novel, Case(_WORDS, ("misread",)), 2),
    Row("Novels, 20% of spaces misplaced", _novel, Case(_WORDS, ("misplaced spaces",)), 2),
    Row("Novels, no spaces", _novel, Case(_WORDS, ("no spaces",)), 2),
    Row("Novels, backwards", _novel, Case(_WORDS, ("backwards",)), 6),
    Row("Novels, no vowels", _novel_with_vowels, Case(_WORDS, ("no vowels",)), 6),
    Row("Novels, no accents", _novel, Case(_WORDS, ("no accents",)), 6),
    Row("Novels, 60 signs, no spaces, 3,000 words", _novel, Case(3000, ("no spaces",), signs=60), 3),
    Row(
        "Historical, 60 signs with the space, 600 words",
        is_historical,
        Case(600, ("space as a sign",), 60),
        5,
    ),
    Row("Language unheard of: novels", _novel, Case(_WORDS, absent=True)),
    Row("Language unheard of: historical", is_historical, Case(_WORDS, absent=True)),
    Row("Language unheard of: Wikipedia", _encyclopedia, Case(_WORDS, absent=True)),
    _fakes("Self-citation", "self-citation"),
    _fakes("Grille", "grille"),
    _fakes("Verbose cipher", "verbose cipher"),
    _fakes("Shuffled signs", "shuffled signs"),
    _fakes("Shuffled signs, 60 of them", "shuffled signs", "no spaces", signs=60),
    _fakes("Double transposition", "transposed"),
    _fakes("Several mixed alphabets", "several alphabets"),
)


@dataclass(frozen=True, eq=False)
class Tested:
    """What came of one test. Each list has the language, the branch and the family."""

    row: str
    text: int
    case: Case
    bits: float = 0
    shown: bool = False
    letters: float = 0
    stated: Sequence[float] = (0, 0, 0)
    named: Sequence[bool] = (False, False, False)
    right: Sequence[bool] = (False, False, False)
    glyphs: list[tuple[float, bool]] = field(default_factory=list)
    """By glyph of a right key: its stated confidence, and whether it is right."""


def run_tests(testing: Testing, rows: Sequence[Row] = ROWS) -> list[Tested]:
    """Return the outcome for each text of each row."""
    reference = testing.reference
    held_out = HeldOut(reference)
    tests: list[tuple[int, Case, str]] = []
    for row in rows:
        texts = [text for text in sorted(testing.paths) if row.takes(reference.credits[text])]
        if not (row.case.absent or row.case.is_fake):
            texts = [text for text in texts if held_out.can_be_named(text, row.case)]
        for turn, text in enumerate(texts[:: row.every]):
            words = row.lengths[turn % len(row.lengths)] if row.lengths else row.case.words
            tests.append((text, replace(row.case, words=words, draw=_DRAW), row.title))
    return held_out_outcomes(testing, tests, _test)


def held_out_outcomes(
    testing: Testing,
    tests: Sequence[tuple[int, Case, Test]],
    run: Callable[[Library, int, Path, Case, Test], Outcome],
) -> list[Outcome]:
    """Return what `run` gives for each test, with a library that has seen nothing of the test's text.

    Its author and work are left out of the tables, and its fold out of the n-grams and the calibration. For
    an absent language the calibration's fold is by language, so that the language is unheard of.
    """
    reference = testing.reference
    by_language = splits.folds(reference.credits, "language")
    ngrams, calibrations = _refitted(testing, by_language)
    tasks = []
    for fold in range(splits.FOLDS):
        own = [each for each in tests if reference.folds[each[0]] == fold]
        texts = sorted({text for text, _, _ in own})
        without = reference.with_part(NGRAMS, ngrams(fold)) if own else reference
        for start in range(0, len(texts), _TEXTS_A_TASK):
            listed = [
                (
                    text,
                    testing.paths[text],
                    case,
                    test,
                    calibrations[case.absent][by_language[text] if case.absent else fold],
                )
                for text in texts[start : start + _TEXTS_A_TASK]
                for tested, case, test in own
                if tested == text
            ]
            tasks.append((without, listed))
    done: dict[int, list[Outcome]] = {}
    for number, outcomes in on_executor(partial(_carry_out, run), tasks, testing.executor, testing.jobs):
        done[number] = outcomes
        testing.progress.report("Searching for held-out texts' keys", len(done), len(tasks))
    return [each for number in sorted(done) for each in done[number]]


def _refitted(testing: Testing, by_language: Ints) -> tuple[Callable[[int], Arrays], list[list[Arrays]]]:
    """Return the n-grams without each fold, and calibrations without each: by author, by language."""
    reference = testing.reference
    library = library_of(reference)
    is_fitted = NGRAMS in reference.parts or CALIBRATION in reference.parts
    if is_fitted and len(testing.paths) < len(reference.credits):
        raise VoytuiError(
            "The key search's models must be refitted to test them. Give all the reference's folders."
        )
    paths = [path for _, path in sorted(testing.paths.items())]
    build = Build(reference, paths, testing.store, testing.executor, testing.jobs, testing.progress)
    examples = examples_of(build) if CALIBRATION in reference.parts else []

    def ngrams(fold: int) -> Arrays:
        return (
            counted_ngrams(build, reference.folds == fold)
            if NGRAMS in reference.parts
            else library.parts[NGRAMS]
        )

    def calibration(folds: Ints, fold: int) -> Arrays:
        seen = [each for each in examples if folds[each.text] != fold]
        return fit_calibration(seen, library.kinship) if examples else dict(library.parts[CALIBRATION])

    return ngrams, [
        [calibration(folds, fold) for fold in range(splits.FOLDS)] for folds in (reference.folds, by_language)
    ]


def _carry_out(
    run: Callable[[Library, int, Path, Case, Test], Outcome],
    task: tuple[Reference, list[tuple[int, Path, Case, Test, Arrays]]],
) -> list[Outcome]:
    reference, tests = task
    library = Library.of(reference)
    held_out = HeldOut(reference)
    outcomes = []
    for text, path, case, test, calibration in tests:
        parts = library.parts | {CALIBRATION: calibration}
        if case.searched != "all":
            # The n-grams would know more of the language than the texts that it keeps.
            own = f"{reference.credits[text].language} "
            parts[NGRAMS] = dict.fromkeys(
                (name for name in parts[NGRAMS] if not name.startswith(own)), np.zeros(0)
            )
        without = replace(library, usable=held_out.searched(text, case)[library.tables.text], parts=parts)
        outcomes.append(run(without, text, path, case, test))
    return outcomes


def _test(library: Library, text: int, path: Path, case: Case, row: str) -> Tested:
    cipher, meanings = case.made_from(loaded(path))
    found = search(Task(cipher, library))
    if isinstance(found, str):
        return Tested(row, text, case)
    key = found.key
    said = KeySummary(found, library)
    judged = list(_judged(key, meanings))
    is_right_way = not (case.is_fake or key.steps) and bool(key.reversal) == ("backwards" in case.changes)
    letters = (
        is_right_way * sum(count * right for count, _, right in judged) / sum(count for count, _, _ in judged)
    )
    tested = Tested(row, text, case, key.bits, key.trusted, letters)
    if not said.languages:
        return tested
    credit, stated = said.languages[0]
    true = library.reference.credits[text]
    is_own = credit.language == true.language
    akin = [
        is_own,
        is_own or credit.branch == true.branch != "",
        is_own or credit.family == true.family != "",
    ]
    return replace(
        tested,
        stated=[key.probability * each for each in stated],
        named=[level in said.named for level in (LANGUAGE, BRANCH, FAMILY)],
        right=[each and not case.is_fake for each in akin],
        glyphs=[(stated, right) for _, stated, right in judged if letters >= RIGHT_KEY],
    )


def _judged(key: Key, meanings: dict[str, str]) -> Iterator[tuple[int, float, bool]]:
    """Yield each glyph's count, its confidence, and whether its letter is right."""
    for each in key.entries:
        is_right = unaccented(each.letter or "") == unaccented(meanings.get(each.glyph, "?"))
        yield each.count, each.confidence or 0, is_right
