"""The naturalness model at one length: a classifier of real against generated, and a distance from real.

The classifier catches the generators that it was shown. The distance lets others stand out too. p is a
text's rank on the two together, among real texts that were each held out with their author and work.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Literal, Self

import numpy as np

from voytui.arrays import Arrays, Bools, Floats, Ints
from voytui.models.classifier import Classifier, fit_classifier
from voytui.models.natural.balance import is_real, real_weights
from voytui.reference.samples import NATURAL, Slice
from voytui.reference.store import Reference

DOUBT = 0.02
REJECTION = 0.005
CLEARLY = 1.0
"""In powers of ten: a kind of text is clearly closer than another if it fits ten times as well."""
LEAST_TEXTS = 100
"""A rank among fewer real texts would say too little."""

_DISTANCE_SHARE = 0.4
"""Of the real texts that are doubted, about so many are doubted for their distance."""
_PENALTY = 1e-4
_STEPS = 200
_SHRINKAGE = 0.1
_TAIL = 3.0
_LEAST_SPREAD = 1e-6
_ARRAYS = ("mean", "spread", "whitening", "hidden", "output", "real_scores", "distances", "weights")

Answer = Literal["compatible", "borderline", "incompatible"]


@dataclass(frozen=True)
class Scores:
    """A row for each text."""

    p: Floats
    distance: Floats
    """From the centre of real texts, as a multiple of the median real text's."""
    margin: Floats
    """The distance as a multiple of the farthest real text's."""
    real_score: Floats
    """log10 of how much better real text fits than the generators do on average."""
    kinds: Floats
    """By kind: log10 of its fit over the best kind's, with every kind equally likely beforehand."""

    def blended(self, other: "Scores", along: float) -> "Scores":
        def mixed(name: str) -> Floats:
            return np.asarray(getattr(self, name) * (1 - along) + getattr(other, name) * along)

        kinds = mixed("kinds")
        p = self.p ** (1 - along) * other.p**along
        kinds = kinds - kinds.max(axis=1, keepdims=True)
        return Scores(p, mixed("distance"), mixed("margin"), mixed("real_score"), kinds)

    def median(self) -> "Scores":
        """One row for the windows of one text."""
        rows = {each.name: np.median(getattr(self, each.name), axis=0)[None] for each in fields(self)}
        return Scores(**rows | {"kinds": rows["kinds"] - rows["kinds"].max()})

    @property
    def answers(self) -> list[Answer]:
        shortfall = -self.kinds[:, 0]
        doubted = (self.p < DOUBT) | (shortfall > 0)
        rejected = ((self.p < REJECTION) & (shortfall > CLEARLY)) | (self.margin > 1)
        named: tuple[Answer, ...] = ("compatible", "borderline", "incompatible")
        return [named[level] for level in np.where(rejected, 2, doubted).tolist()]


@dataclass(frozen=True)
class Model:
    length: int
    kinds: Sequence[str]
    """`NATURAL` first."""
    mean: Floats
    spread: Floats
    whitening: Floats
    hidden: Floats
    """With `output`, a classifier for each fold. A text gets the mean of their scores."""
    output: Floats
    real_scores: Floats
    """With `distances`: by sample, from the fold that did not see it."""
    distances: Floats
    weights: Floats
    """By sample. 0 for a control."""

    @classmethod
    def fit(cls, samples: Slice, reference: Reference) -> Self:
        real = is_real(samples)
        kinds = [NATURAL, *sorted(set(samples.kind[~real].tolist()))]
        classes = np.where(real, 0, np.searchsorted(kinds[1:], samples.kind) + 1)
        weights = np.zeros(len(real))
        weights[real] = real_weights(samples.where(real), reference)
        known = np.where(np.isnan(samples.values), 0, weights[:, None])
        shares = known / np.maximum(known.sum(axis=0), _LEAST_SPREAD)
        mean = np.nansum(shares * samples.values, axis=0)
        spread = np.sqrt(np.nansum(shares * (samples.values - mean) ** 2, axis=0)) + _LEAST_SPREAD
        inputs = _tamed((samples.values - mean) / spread)

        classifiers = []
        real_scores = np.zeros(len(real))
        distances = np.zeros(len(real))
        for fold in np.unique(samples.fold).tolist():
            held = samples.fold == fold
            balanced = _class_balanced(classes[~held], weights[~held], len(kinds))
            classifier = fit_classifier(
                inputs[~held], classes[~held], balanced, len(kinds), fold, _PENALTY, _STEPS
            )
            classifiers.append(classifier)
            real_scores[held] = _real_score(_fits(classifier, inputs[held]))
            distances[held] = _lengths(inputs[held] @ _whitening(inputs[~held], weights[~held]))
        return cls(
            samples.length,
            kinds,
            mean,
            spread,
            _whitening(inputs, weights),
            np.array([each.hidden for each in classifiers]),
            np.array([each.output for each in classifiers]),
            real_scores,
            distances,
            weights,
        )

    def to_arrays(self) -> Arrays:
        arrays = {name: getattr(self, name).astype(np.float32) for name in _ARRAYS}
        return {
            f"{self.length} {name}": each for name, each in {"kinds": np.array(self.kinds), **arrays}.items()
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays, length: int) -> Self:
        stored = {name: arrays[f"{length} {name}"] for name in _ARRAYS}
        return cls(length, arrays[f"{length} kinds"].tolist(), **stored)

    def deviations(self, values: Floats) -> Floats:
        return np.asarray((values - self.mean) / self.spread)

    def place(self, deviations: Floats) -> Floats:
        """In a space where real texts' features are uncorrelated, and vary alike."""
        return np.asarray(_tamed(deviations) @ self.whitening)

    def score(self, deviations: Floats) -> Scores:
        inputs = _tamed(deviations)
        classifiers = map(Classifier, self.hidden, self.output)
        fits = np.mean([_fits(classifier, inputs) for classifier in classifiers], axis=0)
        real_score = _real_score(fits)
        distance = _lengths(self.place(deviations))
        real = self._real
        held_out = self._strangeness(self.real_scores[real], self.distances[real])
        p = _share_up_to(self._strangeness(real_score, distance), held_out, self.weights[real])
        return Scores(
            # The text counts as one more sample, as no rank can show that p is 0.
            p=(p * real.sum() + 1) / (real.sum() + 1),
            distance=distance / self.usual_distance,
            margin=distance / self.distances[real].max(),
            real_score=real_score,
            kinds=fits - fits.max(axis=1, keepdims=True),
        )

    @cached_property
    def usual_distance(self) -> float:
        real = self._real
        return float(
            np.quantile(self.distances[real], 0.5, weights=self.weights[real], method="inverted_cdf")
        )

    @cached_property
    def _real(self) -> Bools:
        return self.weights > 0

    def _strangeness(self, real_score: Floats, distance: Floats) -> Floats:
        """The smaller of a text's two ranks, each over its share of the doubt."""
        real = self._real
        by_score = _share_up_to(real_score, self.real_scores[real], self.weights[real])
        by_distance = _share_up_to(-distance, -self.distances[real], self.weights[real])
        return np.asarray(np.minimum(by_score / (1 - _DISTANCE_SHARE), by_distance / _DISTANCE_SHARE))


def can_fit(samples: Slice) -> bool:
    real = is_real(samples)
    varied = len(set(samples.fold[real].tolist())) > 1 and not real.all()
    return varied and len(set(samples.text[real].tolist())) >= LEAST_TEXTS


def _tamed(deviations: Floats) -> Floats:
    """One wild feature must not rule, and an undefined one says nothing."""
    return np.asarray(_TAIL * np.arcsinh(np.nan_to_num(deviations) / _TAIL))


def _class_balanced(classes: Ints, real_weights: Floats, kinds: int) -> Floats:
    """Real texts weigh as much as all the generators together, and those weigh alike."""
    of_controls = 1 / np.bincount(classes)[classes] / (kinds - 1)
    return np.where(classes == 0, real_weights / real_weights.sum(), of_controls)


def _fits(classifier: Classifier, inputs: Floats) -> Floats:
    """log10 likelihoods, up to a constant: the classifier's chances without real texts' greater weight."""
    fits = classifier.log_chances(inputs).astype(float)
    fits[:, 0] -= np.log(fits.shape[1] - 1)
    return np.asarray(fits / np.log(10))


def _real_score(fits: Floats) -> Floats:
    generated = np.logaddexp.reduce(fits[:, 1:] * np.log(10), axis=1) - np.log(fits.shape[1] - 1)
    return np.asarray(fits[:, 0] - generated / np.log(10))


def _whitening(inputs: Floats, weights: Floats) -> Floats:
    covariance = (inputs.T * weights) @ inputs / weights.sum()
    shrunk = (1 - _SHRINKAGE) * covariance + _SHRINKAGE * np.eye(len(covariance))
    return np.asarray(np.linalg.inv(np.linalg.cholesky(shrunk)).T)


def _lengths(places: Floats) -> Floats:
    return np.asarray(np.sqrt((places * places).mean(axis=1)))


def _share_up_to(values: Floats, among: Floats, weights: Floats) -> Floats:
    order = np.argsort(among)
    shares = np.concatenate([[0], np.cumsum(weights[order], dtype=float)]) / weights.sum(dtype=float)
    return np.asarray(np.minimum(shares[np.searchsorted(among[order], values, "right")], 1))
