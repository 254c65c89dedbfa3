"""Fit the five numbers that turn the language model's distances into probabilities."""

from dataclasses import replace

import numpy as np
import scipy

from voytui.arrays import Bools, Floats
from voytui.models.languages import (
    Centres,
    Spreads,
    language_features,
    language_samples,
    log_distances,
    log_probabilities,
)
from voytui.models.metric import filled
from voytui.reference.splits import FOLDS
from voytui.reference.store import Reference, Slice

# The prior: how often a user's text is in a language known from books, from a Testament alone, or not at all.
_KNOWN = 0.55
_TESTAMENT_ONLY = 0.15
_UNKNOWN = 0.30
_LEAST_BOOKS = 100
_LEAST_LANGUAGES = 10
_PULL_TO_START = 1e-4
_START = np.array([10.0, 2.0, 10.0, -8.0, -13.0])


def calibrated(reference: Reference) -> Reference:
    """With a calibration at each length, if every length has enough books and Testaments for one."""
    features = language_features(reference.features)
    rungs = [language_samples(reference.at(length)).only(features) for length in reference.lengths]
    enough = all(
        len(set(each.text[each.book].tolist())) >= _LEAST_BOOKS and len(_with_both(each)) >= _LEAST_LANGUAGES
        for each in rungs
    )
    return replace(reference, calibration=[_fit(each) for each in rungs] if enough else [])


def _with_both(samples: Slice) -> list[str]:
    is_book = samples.book
    return sorted(set(samples.language[is_book].tolist()) & set(samples.language[~is_book].tolist()))


def _fit(samples: Slice) -> list[float]:
    """Maximum likelihood on books that are held out in each of the three ways."""
    is_book = samples.book
    values = filled(samples.values)
    cases: list[tuple[Floats, np.ndarray, float]] = []

    def hold_out(tested: Bools, removed: Bools, weight: float) -> None:
        centres = Centres(samples.where(~removed))
        truth = [
            centres.codes.index(code) if code in centres.codes else -1 for code in samples.language[tested]
        ]
        if truth:
            cases.append((log_distances(values[tested], centres, Spreads(centres)), np.array(truth), weight))

    for fold in range(FOLDS):
        held = is_book & (samples.fold == fold)
        hold_out(held, held, _KNOWN)
    for code in _with_both(samples):
        own = samples.language == code
        hold_out(own & is_book, own & is_book, _TESTAMENT_ONLY)
        hold_out(own & is_book, own, _UNKNOWN)
    distances = np.concatenate([_contenders(each, truth) for each, truth, _ in cases])
    answers = np.concatenate([np.where(truth < 0, -1, 0) for _, truth, _ in cases])
    weights = np.concatenate([np.full(len(truth), weight) for _, truth, weight in cases])

    def loss(calibration: Floats) -> float:
        right = log_probabilities(distances, calibration)[np.arange(len(answers)), answers]
        # A slight pull to the start settles any number that the data leave free.
        return float(
            -np.average(right, weights=weights) + _PULL_TO_START * ((calibration - _START) ** 2).sum()
        )

    return [round(float(each), 3) for each in scipy.optimize.minimize(loss, _START, method="L-BFGS-B").x]


def _contenders(distances: Floats, truth: np.ndarray) -> Floats:
    """The right language first, then its nearest rivals, then none. The rest add nothing to the fit."""
    nearness = distances[:, :, :-1].min(axis=1)
    nearness[truth >= 0, truth[truth >= 0]] = -np.inf
    columns = np.column_stack(
        [np.argsort(nearness, axis=1)[:, : _LEAST_LANGUAGES - 1], np.full(len(truth), -1)]
    )
    return np.take_along_axis(distances, columns[:, None, :], axis=2)
