"""The tests of the key search. Each goes through the search and the verdict that a user's text does."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeVar

from voytui.arrays import Arrays
from voytui.ciphers.key import Key
from voytui.ciphers.kind import Task
from voytui.ciphers.library import Library, library_of
from voytui.ciphers.naming.calibration import CALIBRATION
from voytui.ciphers.naming.kinship import BRANCH, FAMILY, LANGUAGE
from voytui.ciphers.search import search
from voytui.errors import VoytuiError
from voytui.reference import splits
from voytui.reference.catalogue import BOOK, SCRIPTURE, Credit
from voytui.reference.letters import unaccented
from voytui.reference.ngram_tables import NGRAMS
from voytui.training.evaluation.rates import Testing
from voytui.training.keys.cases import Case
from voytui.training.keys.examples import examples_of
from voytui.training.keys.fitting import fit_calibration
from voytui.training.keys.held_out import HeldOut, Trial, outcomes_of
from voytui.training.parts import Build
from voytui.verdicts.key_summary import KeySummary

Outcome = TypeVar("Outcome")

RIGHT_KEY = 0.85
"""A key is right when it reads this share of the letters rightly, accents apart."""
_WORDS = 1500
_FAKE_WORDS = (100, 300, 1000, 4000)
_DRAW = 1000
"""Far from the draws of the calibration's examples."""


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
    _fakes("Word code", "word code"),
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
    trials = []
    for row in rows:
        texts = [text for text in sorted(testing.paths) if row.takes(reference.credits[text])]
        if not (row.case.absent or row.case.is_fake):
            texts = [text for text in texts if held_out.can_be_named(text, row.case)]
        for turn, text in enumerate(texts[:: row.every]):
            words = row.lengths[turn % len(row.lengths)] if row.lengths else row.case.words
            trials.append(
                Trial(text, testing.paths[text], replace(row.case, words=words, draw=_DRAW), row.title)
            )
    return run_trials(testing, trials, _test)


def run_trials(
    testing: Testing, trials: Sequence[Trial], run: Callable[[Library, Trial], Outcome]
) -> list[Outcome]:
    """Return the outcomes of held-out trials, each under a calibration that was fitted without its fold.

    For an absent language the fold is by language, so that the language is unheard of.
    """
    reference = testing.reference
    if len(testing.paths) < len(reference.credits) and reference.parts.keys() & {NGRAMS, CALIBRATION}:
        raise VoytuiError(
            "The key search's models must be refitted to test them. Give all the reference's folders."
        )
    paths = [path for _, path in sorted(testing.paths.items())]
    build = Build(reference, paths, testing.store, testing.executor, testing.jobs, testing.progress)
    if CALIBRATION not in reference.parts:
        return outcomes_of(build, trials, run)
    examples = examples_of(build)
    folds = {False: reference.folds, True: splits.folds(reference.credits, "language")}

    @cache
    def without(absent: bool, fold: int) -> dict[str, Arrays]:
        seen = [each for each in examples if folds[absent][each.text] != fold]
        return {CALIBRATION: fit_calibration(seen, library_of(reference).kinship)}

    refitted = [
        replace(each, parts=without(each.case.absent, folds[each.case.absent][each.text])) for each in trials
    ]
    return outcomes_of(build, refitted, run)


def _test(library: Library, trial: Trial) -> Tested:
    row, text, case = trial.label, trial.text, trial.case
    cipher, meanings = case.made_from(trial.source)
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
