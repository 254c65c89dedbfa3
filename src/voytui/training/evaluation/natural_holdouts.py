"""The naturalness model fitted again without some texts or a generator, and tested on what was left out."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from voytui.arrays import Bools, Floats
from voytui.models.natural.judge import PART, standardised
from voytui.models.natural.kinds import KindClassifier
from voytui.models.natural.model import NULL_KINDS, Model
from voytui.progress import on_executor
from voytui.reference import splits
from voytui.reference.store import Reference
from voytui.training.evaluation.natural_trials import LENGTHS, Window
from voytui.training.evaluation.rates import Testing

ORIGIN = "author and work"
FAMILY = "language family"
GENRE = "genre"
GENERATOR = "generator"
FRESH = "fresh windows"


@dataclass(frozen=True)
class Outcome:
    test: str
    length: int
    text: int
    kind: str
    answer: str
    closest_kind: str | None
    """None where the test fits no classifier of kinds."""


@dataclass(frozen=True)
class _Plan:
    test: str
    held: Bools
    """By text."""
    kind: str | None = None
    fresh: tuple[Window, ...] = ()


def hold_out(testing: Testing, fresh: list[Window]) -> list[Outcome]:
    """Return the answer for every sample and fresh window, from each model that was fitted without it."""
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
    for kind in NULL_KINDS:
        yield _Plan(GENERATOR, np.zeros(len(reference.credits), bool), kind)


def _carry_out(reference: Reference, plan: _Plan) -> list[Outcome]:
    fitted = reference.parts[PART]["fitted"].tolist()
    models = {}
    classifiers = {}
    outcomes: list[Outcome] = []
    for length in fitted if plan.fresh else [length for length in LENGTHS if length in fitted]:
        samples = reference.at(length, PART)
        held = plan.held[samples.text] | (samples.kind == plan.kind)
        known = samples.where(~held)
        if len(set(known.natural.fold.tolist())) < 2 or not (held.any() or plan.fresh):
            continue
        models[length] = model = Model.fit(known, reference)
        if plan.test == ORIGIN:
            classifiers[length] = KindClassifier.fit(model)
        if length in LENGTHS and held.any():
            tested = samples.where(held)
            judged = _judged(model, classifiers.get(length), model.deviations(tested.values))
            described = zip(tested.text.tolist(), tested.kind.tolist(), judged, strict=True)
            outcomes += [Outcome(plan.test, length, text, kind, *found) for text, kind, found in described]
    for length in sorted({window.length for window in plan.fresh}):
        if models and length <= max(models):
            windows = [window for window in plan.fresh if window.length == length]
            values = np.array([window.values for window in windows])
            stored = {key: each for model in models.values() for key, each in model.to_arrays().items()}
            rung, deviations = standardised(values, length, list(models), stored)
            judged = _judged(models[rung], classifiers[rung], deviations)
            outcomes += [
                Outcome(FRESH, length, window.text, window.kind, *found)
                for window, found in zip(windows, judged, strict=True)
            ]
    return outcomes


def _judged(
    model: Model, classifier: KindClassifier | None, deviations: Floats
) -> list[tuple[str, str | None]]:
    answers = model.answers(model.score(deviations))
    if not classifier:
        return [(answer, None) for answer in answers]
    closest = classifier.fits(deviations, np.array(answers) != "compatible").argmax(axis=1)
    return [(answer, classifier.kinds[kind]) for answer, kind in zip(answers, closest.tolist(), strict=True)]
