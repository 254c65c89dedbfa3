"""The key search's part of a reference: its tables and, where there are languages enough, its calibration."""

from concurrent.futures import Executor
from functools import partial

from voytui.arrays import Arrays
from voytui.models.keys.chances import FEWEST_RIVALS
from voytui.models.keys.kinship import Kinship, groups_of
from voytui.models.keys.writing import Writing
from voytui.progress import Progress, on_executor
from voytui.reference.key_tables import KEYS, TABLE_VERSION, count_tables, join_tables
from voytui.training.figure_store import digest_of
from voytui.training.keys.cases import Case
from voytui.training.keys.fitting import fit_calibration
from voytui.training.keys.lessons import lessons
from voytui.training.keys.trials import Outcome, Trials
from voytui.training.parts import Build, Part, Source

_FEWEST_WITH_OTHER_TEXTS = 200
"""Only a text whose language has another can teach what a right key looks like."""
_TEXTS_A_TASK = 20


def _measure(source: Source) -> Arrays:
    key = (TABLE_VERSION, digest_of(source.text))
    return source.store.kept("key-tables", key, partial(count_tables, source.text))


def _assemble(build: Build, figures: list[Arrays]) -> Arrays:
    credits = build.reference.credits
    arrays = join_tables(figures, [credit.language for credit in credits])
    if len(build.reference.language_names) < FEWEST_RIVALS:
        return arrays
    trials = Trials(arrays, credits, dict(enumerate(build.paths)), build.store)
    if sum(trials.can_be_named(text, Case(0)) for text in trials.paths) < _FEWEST_WITH_OTHER_TEXTS:
        return arrays
    outcomes = taught_outcomes(trials, build.executor, build.jobs, build.progress)
    build.progress.report("Calibrating the key search")
    return (
        arrays | fit_calibration(outcomes, Kinship.of(trials.tables, credits), groups_of(credits)).to_arrays()
    )


PART = Part(KEYS, _assemble, _measure)


def taught_outcomes(
    trials: Trials, executor: Executor | None, jobs: int | None, progress: Progress
) -> list[Outcome]:
    """Of all the calibration's lessons whose texts are at hand."""
    listed = [(text, each) for text, each in lessons(trials).items() if text in trials.paths]
    tasks = [listed[start : start + _TEXTS_A_TASK] for start in range(0, len(listed), _TEXTS_A_TASK)]
    done: dict[int, list[Outcome]] = {}
    for number, outcomes in on_executor(partial(_carry_out, trials), tasks, executor, jobs):
        done[number] = outcomes
        progress.report("Trying known keys", len(done), len(tasks))
    return [outcome for number in sorted(done) for outcome in done[number]]


def _carry_out(trials: Trials, task: list[tuple[int, list[tuple[Case, Writing]]]]) -> list[Outcome]:
    return [trials.outcome(text, case, writing) for text, listed in task for case, writing in listed]
