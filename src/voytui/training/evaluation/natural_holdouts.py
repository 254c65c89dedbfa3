"""The naturalness model fitted again without some texts or a generator, and tested on what was left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from voytui.arrays import Bools
from voytui.models.natural.balance import is_real
from voytui.models.natural.judge import PART, Between
from voytui.models.natural.model import Model, Scores
from voytui.models.natural.nearest import Neighbourhood, era_of
from voytui.progress import on_executor
from voytui.reference import splits
from voytui.reference.samples import NATURAL, Slice
from voytui.reference.store import Reference
from voytui.training.evaluation.natural_trials import LENGTHS, Window
from voytui.training.evaluation.rates import Testing

ORIGIN = "author and work"
FAMILY = "language family"
GENRE = "genre"
GENERATOR = "generator"
FRESH = "fresh windows"
_NAMED_GENRES = 2


@dataclass(frozen=True)
class Outcome:
    test: str
    length: int
    text: int
    kind: str
    answer: str
    closest_kind: str
    genre_named: bool | None = None
    period_named: bool | None = None


@dataclass(frozen=True)
class _Plan:
    test: str
    held: Bools
    """By text."""
    kind: str | None = None
    fresh: tuple[Window, ...] = ()


def hold_out(testing: Testing, fresh: list[Window]) -> list[Outcome]:
    plans = list(_plans(testing.reference, fresh))
    outcomes: dict[int, list[Outcome]] = {}
    work = partial(_carry_out, testing.reference)
    for number, found in on_executor(work, plans, testing.executor, testing.jobs):
        outcomes[number] = found
        testing.progress.report("Refitting the naturalness model", len(outcomes), len(plans))
    return [outcome for number in sorted(outcomes) for outcome in outcomes[number]]


def _plans(reference: Reference, fresh: list[Window]) -> Iterator[_Plan]:
    by_family = splits.folds(reference.credits, "family")
    by_genre = splits.folds(reference.credits, "genre")
    for fold in range(splits.FOLDS):
        held = reference.folds == fold
        yield _Plan(ORIGIN, held, fresh=tuple(window for window in fresh if held[window.text]))
        yield _Plan(FAMILY, by_family == fold)
        yield _Plan(GENRE, by_genre == fold)
    samples = reference.at(LENGTHS[0], PART)
    for kind in sorted(set(samples.kind[~is_real(samples)].tolist())):
        yield _Plan(GENERATOR, np.zeros(len(reference.credits), bool), kind)


def _carry_out(reference: Reference, plan: _Plan) -> list[Outcome]:
    fitted = reference.parts[PART]["fitted"].tolist()
    models = {}
    outcomes: list[Outcome] = []
    for length in fitted if plan.fresh else [length for length in LENGTHS if length in fitted]:
        samples = reference.at(length, PART)
        held = plan.held[samples.text] | (samples.kind == plan.kind)
        known = samples.where(~held)
        if len(set(known.natural.fold.tolist())) < 2 or not (held.any() or plan.fresh):
            continue
        models[length] = Model.fit(known, reference)
        if length in LENGTHS and held.any():
            outcomes += _test(plan.test, models[length], known, samples.where(held), reference)
    for length in sorted({window.length for window in plan.fresh}):
        if models and length <= max(models):
            windows = [window for window in plan.fresh if window.length == length]
            between = Between.at(length, list(models), models.__getitem__)
            scores = between.score(np.array([window.values for window in windows]))
            outcomes += [
                Outcome(FRESH, length, window.text, window.kind, *judged)
                for window, judged in zip(windows, _judged(between.nearer, scores), strict=True)
            ]
    return outcomes


def _judged(model: Model, scores: Scores) -> list[tuple[str, str]]:
    closest = [model.kinds[kind] for kind in scores.kinds.argmax(axis=1).tolist()]
    return list(zip(scores.answers, closest, strict=True))


def _test(test: str, model: Model, known: Slice, tested: Slice, reference: Reference) -> Iterator[Outcome]:
    deviations = model.deviations(tested.values)
    neighbourhood = Neighbourhood(model, known, reference)
    for row, (answer, closest) in enumerate(_judged(model, model.score(deviations))):
        text = int(tested.text[row])
        kind = str(tested.kind[row])
        genre_named = period_named = None
        if test == ORIGIN and kind == NATURAL:
            nearest = neighbourhood.around(deviations[row])
            credit = reference.credits[text]
            genre_named = credit.genre in [each.name for each in nearest.genres[:_NAMED_GENRES]]
            period_named = era_of(credit) == nearest.periods[0].name
        yield Outcome(test, tested.length, text, kind, answer, closest, genre_named, period_named)
