"""A reference's error rates, each on texts that the model being tested was not fitted on."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from voytui.arrays import Bools
from voytui.engine.clustering import VOCABULARY_CUTS
from voytui.evaluation.trials import Trial
from voytui.models.calibration import FOLDS, calibrated
from voytui.models.languages import LanguageFit, language_model
from voytui.models.naturalness import answer_for, naturalness_model
from voytui.papers.amancio import Q2_NATURAL, Q3_LANGUAGE, Framework, nearest
from voytui.papers.espitia import gaussians
from voytui.progress import Progress, on_executor
from voytui.reference.catalogue import BOOK
from voytui.reference.profile import from_feature
from voytui.reference.store import NATURAL, Reference

Outcome = dict[str, Any]
Group = tuple[bool, str, int]
"""Whether trials are from outside the reference, their kind and their length."""


@dataclass(frozen=True)
class _Plan:
    """Test these trials on the reference without these texts."""

    removed: Bools
    trials: list[Trial]
    judge: Callable[[Reference, list[Trial]], Iterable[Outcome]]


def evaluate(
    reference: Reference,
    trials: list[Trial],
    *,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> dict[str, Any]:
    """Each held-out author or language is taken out of the centres, the covariances and the calibration."""
    progress = progress or Progress()
    languages = np.array([credit.language for credit in reference.credits])
    is_book = np.array([credit.genre == BOOK for credit in reference.credits])
    plans = [
        plan
        for plan in _plans(reference, trials, languages, is_book)
        if plan.trials and not plan.removed.all()
    ]
    results: dict[int, list[tuple[Group, Outcome]]] = {}
    for number, result in on_executor(partial(_carry_out, reference), plans, executor, None):
        results[number] = result
        progress.report("Cross-validating", len(results), len(plans))
    outcomes: defaultdict[Group, defaultdict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for group, outcome in (each for number in sorted(results) for each in results[number]):
        for name, value in outcome.items():
            outcomes[group][name].append(value)
    rows = [
        (outside, _summary(kind, length, outcomes[outside, kind, length], reference))
        for outside, kind, length in sorted(outcomes)
    ]
    return {
        "reference": reference.name,
        "folds": FOLDS,
        "languages": len(reference.language_names),
        "books": [row for outside, row in rows if not outside and row["kind"] == NATURAL],
        "controls": [row for outside, row in rows if not outside and row["kind"] != NATURAL],
        "outside": [row for outside, row in rows if outside],
        "paper2": _paper_two(reference, languages, is_book),
    }


def _plans(
    reference: Reference, trials: list[Trial], languages: np.ndarray, is_book: Bools
) -> Iterable[_Plan]:
    fold = reference.author_of % FOLDS
    inside = [(trial, trial.text) for trial in trials if trial.text is not None]
    yield _Plan(np.zeros_like(is_book), [trial for trial in trials if trial.text is None], _all_verdicts)
    for each in range(FOLDS):
        yield _Plan(
            is_book & (fold == each), [trial for trial, text in inside if fold[text] == each], _all_verdicts
        )
    for code in sorted(set(languages[is_book].tolist())):
        own = languages == code
        books = [trial for trial, text in inside if own[text] and trial.kind == NATURAL]
        if (own & ~is_book).any():
            yield _Plan(own & is_book, books, _testament_only)
        yield _Plan(own, books, _unknown_language)


def _carry_out(reference: Reference, plan: _Plan) -> list[tuple[Group, Outcome]]:
    rest, results = calibrated(reference.without(plan.removed)), []
    for length in sorted({trial.length for trial in plan.trials}):
        alike = [trial for trial in plan.trials if trial.length == length]
        if len(rest.at(length).natural.text):
            judged = zip(alike, plan.judge(rest, alike), strict=True)
            results += [((trial.text is None, trial.kind, length), outcome) for trial, outcome in judged]
    return results


def _language_fits(reference: Reference, trials: list[Trial]) -> list[tuple[LanguageFit, int]]:
    """Each trial's fit, and the rank of its own language, counting from 0."""
    model, fits = language_model(reference, reference.at(trials[0].length)), []
    for trial in trials:
        fit = model.judge(trial.profile)
        codes = [code for code, _ in fit.ranking]
        truth = "" if trial.text is None else reference.credits[trial.text].language
        fits.append((fit, codes.index(truth) if truth in codes else 10**6))
    return fits


def _all_verdicts(reference: Reference, trials: list[Trial]) -> Iterable[Outcome]:
    samples = reference.at(trials[0].length)
    naturalness, framework = naturalness_model(samples), Framework(samples)
    everyone = framework.first_texts(sorted(set(framework.texts.language.tolist())))
    for trial, (language, rank) in zip(trials, _language_fits(reference, trials), strict=True):
        natural = naturalness.judge(trial.profile)
        answer = answer_for(natural.p, natural.closest)
        values = {key: float(from_feature(key, np.array(trial.profile[key]))) for key in Q2_NATURAL}
        by_paper = everyone.language[nearest(everyone, values, Q3_LANGUAGE)[0][0]]
        yield {
            **({} if trial.shuffled_p is None else {"distinct": trial.shuffled_p < 0.05}),
            "compatible": answer == "compatible",
            "not_compatible": answer != "compatible",
            "incompatible": answer == "incompatible",
            "closest": natural.closest,
            "kind_right": natural.closest == trial.kind,
            "first": rank == 0,
            "answered": language.answer is not None,
            "null": language.answer is None,
            "answer_wrong": language.answer is not None and rank != 0,
            "stated": language.ranking[0][1],
            "paper1_first": trial.text is not None and by_paper == reference.credits[trial.text].language,
            "paper_fails": any(
                (framework.compatibility(key, values[key]) or 0) <= 0.05 for key in Q2_NATURAL
            ),
        }


def _testament_only(reference: Reference, trials: list[Trial]) -> Iterable[Outcome]:
    return [
        {"testament_first": rank == 0, "testament_top5": rank < 5, "testament_stated": fit.ranking[0][1]}
        for fit, rank in _language_fits(reference, trials)
    ]


def _unknown_language(reference: Reference, trials: list[Trial]) -> Iterable[Outcome]:
    return [
        {"unknown_null": fit.answer is None, "unknown_stated": fit.ranking[0][1]}
        for fit, _ in _language_fits(reference, trials)
    ]


def _summary(kind: str, length: int, outcomes: dict[str, list[Any]], reference: Reference) -> dict[str, Any]:
    closest = Counter(outcomes.pop("closest", []))
    stated, hit = np.array(outcomes.get("stated", []), float), np.array(outcomes.get("first", []), float)
    gap = np.abs(np.bincount(np.minimum(10 * stated, 9).astype(int), stated - hit)).sum() / max(len(hit), 1)
    return {
        **{
            "kind": kind,
            "length": length,
            "on_ladder": length in reference.lengths,
            "texts": closest.total(),
        },
        **{name: float(np.mean(values)) for name, values in outcomes.items()},
        "calibration_gap": float(gap),
        "closest": ", ".join(f"{name} {count}" for name, count in closest.most_common()),
    }


def _paper_two(reference: Reference, languages: np.ndarray, is_book: np.ndarray) -> list[dict[str, Any]]:
    """How often a book's own language has the densest Gaussian, with its author left out."""
    rows = []
    for cut, vocabulary in enumerate(VOCABULARY_CUTS):
        hits = []
        for text in np.flatnonzero(is_book & ~np.isnan(reference.nu[:, 0, cut, 0])):
            known = gaussians(reference, vocabulary, reference.author_of[text])
            if languages[text] in known:
                densities = {
                    code: each.density(*reference.nu[text, 0, cut, :2]) for code, each in known.items()
                }
                hits.append(max(densities, key=densities.__getitem__) == languages[text])
        rows += (
            [{"vocabulary": vocabulary, "texts": len(hits), "first": float(np.mean(hits))}] if hits else []
        )
    return rows
