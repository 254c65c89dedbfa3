"""The tests of the key search: each row's texts go through the same rounds and choices as a user's."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.errors import VoytuiError
from voytui.files import files_under
from voytui.models.keys.chances import KEY, RIGHT_KEY, Calibration
from voytui.models.keys.deciding import Choice, decide, obstacle_to, rounds_for
from voytui.models.keys.finder import KeyFinder
from voytui.models.keys.kinship import BRANCH, FAMILY, LANGUAGE, Kinship
from voytui.models.keys.writing import Writing
from voytui.progress import on_executor
from voytui.reference import splits
from voytui.reference.catalogue import BOOK, SCRIPTURE, Credit
from voytui.reference.key_tables import UNSPACED
from voytui.text.loading import load
from voytui.training.evaluation.rates import Testing
from voytui.training.keys.building import taught_outcomes
from voytui.training.keys.cases import Case
from voytui.training.keys.fitting import fit_calibration, teaches_glyphs, truths
from voytui.training.keys.trials import Outcome, Trials

_WORDS = 1500
_FAKE_WORDS = (100, 300, 1000, 4000)
_DRAW = 1000
"""Far from the draws of the calibration's lessons."""
_TEXTS_A_TASK = 10


@dataclass(frozen=True)
class Row:
    title: str
    takes: Callable[[Credit], bool]
    case: Case
    every: int = 1
    """Costly tests take only every so many of their texts."""
    lengths: tuple[int, ...] = ()
    """If any, the texts take these in turn."""
    unheard_of: bool = False
    """Whether the calibration too has seen no text of the language, as with one that is truly absent."""


def _novel(credit: Credit) -> bool:
    return credit.genre == BOOK


def _encyclopedia(credit: Credit) -> bool:
    return credit.corpus == "wikipedia"


def _historical(credit: Credit) -> bool:
    return credit.genre not in (BOOK, SCRIPTURE) and not _encyclopedia(credit)


def _not_scripture(credit: Credit) -> bool:
    return credit.genre != SCRIPTURE


def _novel_with_vowels(credit: Credit) -> bool:
    return _novel(credit) and credit.language != "arb"


def _absent(title: str, takes: Callable[[Credit], bool]) -> list[Row]:
    row = Row(f"Language absent: {title}", takes, Case(_WORDS, absent=True))
    return [row, replace(row, title=f"Language unheard of: {title}", unheard_of=True)]


def _fakes(kind: str) -> Row:
    return Row(kind.capitalize(), _not_scripture, Case(0, (kind,)), 7, _FAKE_WORDS)


ROWS = (
    Row("Novels, 40 words", _novel, Case(40), 3),
    Row("Novels, 100 words", _novel, Case(100)),
    Row("Novels", _novel, Case(_WORDS), 2),
    Row("Historical, 100 words", _historical, Case(100)),
    Row("Historical", _historical, Case(_WORDS)),
    Row("Historical, known from one scripture", _historical, Case(_WORDS, searched=SCRIPTURE)),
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
        "Historical, 60 signs with the space, 600 words", _historical, Case(600, ("space as a sign",), 60), 5
    ),
    *_absent("novels", _novel),
    *_absent("historical", _historical),
    *_absent("Wikipedia", _encyclopedia),
    _fakes("self-citation"),
    _fakes("grille"),
    _fakes("verbose cipher"),
    _fakes("shuffled signs"),
    Row(
        "Shuffled signs, 60 of them",
        _not_scripture,
        Case(0, ("shuffled signs", "no spaces"), 60),
        15,
        _FAKE_WORDS,
    ),
)


@dataclass(frozen=True, eq=False)
class Tested:
    row: str
    text: int
    case: Case
    language_chance: float = 0
    branch_chance: float = 0
    key_chance: float = 0
    named: bool = False
    branch_named: bool = False
    shown: bool = False
    right_language: bool = False
    right_branch: bool = False
    right_key: bool = False
    right_writing: bool = False
    letters: float = 0
    glyphs: Floats = field(default_factory=lambda: np.zeros((0, 2)))
    """By glyph of a right key: its stated confidence, and whether it is right."""


@dataclass(frozen=True)
class OutsideRate:
    kind: str
    texts: int
    named: int
    grouped: int
    keyed: int


def run_tests(testing: Testing) -> list[Tested]:
    reference = testing.reference
    finder = KeyFinder(reference)
    trials = Trials(dict(finder.tables.arrays), reference.credits, testing.paths, testing.store)
    unseen = _calibrations(finder, trials, testing)
    listed = [
        (text, [(row.title, case, unseen(text, row)) for row, case in cases])
        for text, cases in sorted(tests_of(trials).items())
    ]
    tasks = [listed[start : start + _TEXTS_A_TASK] for start in range(0, len(listed), _TEXTS_A_TASK)]
    done: dict[int, list[Tested]] = {}
    work = partial(_carry_out, trials, finder.kinship)
    for number, tested in on_executor(work, tasks, testing.executor, testing.jobs):
        done[number] = tested
        testing.progress.report("Searching for held-out texts' keys", len(done), len(tasks))
    return [each for number in sorted(done) for each in done[number]]


def tests_of(trials: Trials) -> dict[int, list[tuple[Row, Case]]]:
    """By text: the rows that it is in, with its case for each."""
    tests: dict[int, list[tuple[Row, Case]]] = {}
    for row in ROWS:
        needs_others = not (row.case.absent or row.case.is_fake)
        texts = [text for text in sorted(trials.paths) if row.takes(trials.credits[text])]
        texts = [text for text in texts if not needs_others or trials.can_be_named(text, row.case)]
        for turn, text in enumerate(texts[:: row.every]):
            words = row.lengths[turn % len(row.lengths)] if row.lengths else row.case.words
            tests.setdefault(text, []).append((row, replace(row.case, words=words, draw=_DRAW)))
    return tests


def _calibrations(finder: KeyFinder, trials: Trials, testing: Testing) -> Callable[[int, Row], Calibration]:
    """For each test, one that saw nothing of the text's fold: by author and work, or by language."""
    if finder.borrows_calibration:
        return lambda text, row: finder.calibration
    if len(testing.paths) < len(trials.credits):
        raise VoytuiError(
            "The key search's calibration must be refitted to test it. Give all the reference's folders."
        )
    outcomes = taught_outcomes(trials, testing.executor, testing.jobs, testing.progress)
    fit = partial(fit_calibration, kinship=finder.kinship, groups=trials.groups)

    def by_text(folds: Ints) -> list[Calibration]:
        seen = [[each for each in outcomes if folds[each.text] != fold] for fold in range(splits.FOLDS)]
        fitted = dict(on_executor(fit, seen, testing.executor, testing.jobs))
        return [fitted[fold] for fold in folds.tolist()]

    without_author = by_text(testing.reference.folds)
    without_language = by_text(splits.folds(trials.credits, "language"))
    return lambda text, row: (without_language if row.unheard_of else without_author)[text]


def _carry_out(
    trials: Trials, kinship: Kinship, task: list[tuple[int, list[tuple[str, Case, Calibration]]]]
) -> list[Tested]:
    return [
        _test(trials, kinship, calibration, row, text, case)
        for text, cases in task
        for row, case, calibration in cases
    ]


def _test(
    trials: Trials, kinship: Kinship, calibration: Calibration, row: str, text: int, case: Case
) -> Tested:
    outcomes: dict[Writing, Outcome] = {}

    def search(writing: Writing) -> Choice | None:
        outcomes[writing] = trials.outcome(text, case, writing)
        weighing = calibration.weigh(outcomes[writing].figures, kinship)
        return Choice(weighing, 0) if len(weighing.places) else None

    cipher = trials.cipher(text, case)
    choice = None if obstacle_to(cipher) else decide(rounds_for(cipher, wide=False), search)
    if choice is None:
        return Tested(row, text, case)
    writing = choice.weighing.figures.writing
    outcome = outcomes[writing]
    akin, finding = truths(outcome, kinship, trials.groups)
    glyphs = np.zeros((0, 2))
    if teaches_glyphs(outcome, finding):
        glyphs = np.column_stack(
            [calibration.glyph.chances(outcome.glyphs[:, :-1])[:, 1], outcome.glyphs[:, -1]]
        )
    spaces_right = (writing.form == UNSPACED) == (
        "no spaces" in case.changes
    ) or "misplaced spaces" in case.changes
    return Tested(
        row,
        text,
        case,
        language_chance=choice.chance(LANGUAGE),
        branch_chance=choice.chance(BRANCH),
        key_chance=choice.chance(KEY),
        named=choice.names(LANGUAGE),
        branch_named=choice.names(BRANCH),
        shown=choice.trusted,
        right_language=bool(akin[LANGUAGE, choice.place]),
        right_branch=bool(akin[BRANCH, choice.place]),
        right_key=bool(finding[choice.place] == RIGHT_KEY),
        right_writing=case.can_be_read(writing) and spaces_right,
        letters=float(outcome.right[choice.place]),
        glyphs=glyphs,
    )


def outside_rates(testing: Testing) -> list[OutsideRate]:
    """Of the files in each folder's `controls/KIND/`, which no build reads."""
    finder = KeyFinder(testing.reference)
    choices: dict[str, list[Choice | None]] = {}
    for path in (path for folder in testing.folders for path in files_under(Path(folder, "controls"))):
        if path.parent.name != "controls":
            found = finder.find(load(path))
            choices.setdefault(path.parent.name, []).append(None if isinstance(found, str) else found.choice)
    return [
        OutsideRate(
            kind,
            len(alike),
            named=sum(each.names(LANGUAGE) for each in alike if each),
            grouped=sum(each.names(FAMILY) for each in alike if each),
            keyed=sum(each.trusted for each in alike if each),
        )
        for kind, alike in choices.items()
    ]
