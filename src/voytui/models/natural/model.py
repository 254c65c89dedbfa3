"""The naturalness test at one length: a text's rank among real texts, on two statistics.

A classifier's score catches what is like the generators that it was shown. The Mahalanobis distance lets
others stand out too. Each rank is among real texts that were held out with their author and work, as in
cross-conformal prediction, and p is Bonferroni's bound on the two.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np

from voytui.arrays import Arrays, Bools, Floats
from voytui.control_kinds import CONTROLS
from voytui.models.classifier import Classifier, fit_classifier
from voytui.models.natural.balance import is_real, real_weights
from voytui.reference.samples import NATURAL, Slice
from voytui.reference.store import Reference

DOUBT = 0.02
"""`borderline` below this p: one real text in fifty, by design."""
REJECTION = 0.005
"""`incompatible` below this p, or beyond every real text."""
DOUBT_SHARES = np.array([0.75, 0.25])
"""Of the score and the distance. The score gets more, as it catches more generators that it was not shown."""
LEAST_TEXTS = 100
"""Among fewer real texts, p could not fall below `DOUBT`."""
NULL_KINDS = (
    *(kind for kind, each in CONTROLS.items() if not (each.carries_message or each.imitates_voynich)),
    "random-spaces",
)
"""What the score is fitted against: kinds whose words say nothing, and owe nothing to the Voynich text."""

_SCORE_NOISE = 0.3
_DISTANCE_NOISE = 0.08
"""Each is about twice the standard deviation over the seeds of the features' shuffles."""
_PENALTY = 1e-4
"""On the weights' squares. Ten times as much lets more generators pass."""
_STEPS = 200
_SHRINKAGE = 0.1
"""Of the covariance toward the identity, as many features are nearly collinear."""
_TAIL = 3.0
"""Deviations beyond about so many count by their logarithm."""
_LEAST_SPREAD = 1e-6
_ARRAYS = ("mean", "spread", "whitening", "hidden", "output", "real_scores", "distances", "weights")

Answer = Literal["compatible", "borderline", "incompatible"]


@dataclass(frozen=True)
class Scores:
    """A row for each text."""

    score: Floats
    """log10 of how much better real text fits than the `NULL_KINDS` do on average."""
    distance: Floats
    """From the centre of real texts, as a multiple of the median real text's."""

    def median(self) -> "Scores":
        """Return one row for the windows of one text."""
        return Scores(np.median(self.score, keepdims=True), np.median(self.distance, keepdims=True))

    def nudged(self, way: int) -> "Scores":
        """Return them as other shuffles might have given them: more extreme for +1, and less for −1."""
        return Scores(self.score - way * _SCORE_NOISE, self.distance * (1 + way * _DISTANCE_NOISE))


@dataclass(frozen=True)
class Model:
    samples: Slice
    """Those that it was fitted and calibrated on."""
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
        """Return the model of these samples. Only real texts and `NULL_KINDS` bear on any text's p."""
        real = is_real(samples)
        weights = np.zeros(len(real))
        weights[real] = real_weights(samples.where(real), reference)
        mean = weights @ samples.values
        spread = np.sqrt(weights @ (samples.values - mean) ** 2) + _LEAST_SPREAD
        inputs = tamed((samples.values - mean) / spread)

        nulls = [kind for kind in generators_in(samples) if kind in NULL_KINDS]
        classifiers = []
        real_scores = np.zeros(len(real))
        distances = np.zeros(len(real))
        for fold in np.unique(samples.fold).tolist():
            held = samples.fold == fold
            shown = ~held & (real | np.isin(samples.kind, nulls))
            classifiers.append(fit_kinds(inputs[shown], samples.where(shown), weights[shown], nulls, fold))
            real_scores[held] = _score(classifiers[-1], inputs[held])
            distances[held] = _lengths(inputs[held] @ _whitening(inputs[~held], weights[~held]))
        hidden = np.array([each.hidden for each in classifiers])
        output = np.array([each.output for each in classifiers])
        whitening = _whitening(inputs, weights)
        return cls(samples, mean, spread, whitening, hidden, output, real_scores, distances, weights)

    def to_arrays(self) -> Arrays:
        return {f"{self.samples.length} {name}": getattr(self, name).astype(np.float32) for name in _ARRAYS}

    @classmethod
    def from_arrays(cls, arrays: Arrays, samples: Slice) -> Self:
        return cls(samples, **{name: arrays[f"{samples.length} {name}"] for name in _ARRAYS})

    def deviations(self, values: Floats) -> Floats:
        """Return each feature's standard deviations from real texts' mean."""
        return np.asarray((values - self.mean) / self.spread)

    def place(self, deviations: Floats) -> Floats:
        """Return coordinates in which real texts' features are uncorrelated, and vary alike."""
        return np.asarray(tamed(deviations) @ self.whitening)

    def score(self, deviations: Floats) -> Scores:
        classifiers = map(Classifier, self.hidden, self.output)
        score = np.mean([_score(classifier, tamed(deviations)) for classifier in classifiers], axis=0)
        return Scores(score, _lengths(self.place(deviations)) / self.usual_distance)

    @cached_property
    def held_out(self) -> Scores:
        """By sample."""
        return Scores(self.real_scores, self.distances / self.usual_distance)

    def ranks(self, scores: Scores) -> Floats:
        """Return, by statistic and text, the weighted share of plainly written texts that are as extreme."""
        outward = (scores.score, -scores.distance)
        return np.array(
            [
                shares[np.searchsorted(real, own, "right")]
                for own, (real, shares) in zip(outward, self._tails, strict=True)
            ]
        )

    def p(self, scores: Scores) -> Floats:
        """Return the weighted Bonferroni bound on the two ranks. It is never under `least_p`."""
        bound = (self.ranks(scores) / DOUBT_SHARES[:, None]).min(axis=0)
        return np.asarray(np.minimum(bound + self.least_p, 1))

    @property
    def least_p(self) -> float:
        """The chance that one more real text lies beyond all these, on either statistic."""
        return 2 / (self.texts + 1)

    def answers(self, scores: Scores) -> list[Answer]:
        p = self.p(scores)
        rejected = (p < REJECTION) | (p <= self.least_p)
        named: tuple[Answer, ...] = ("compatible", "borderline", "incompatible")
        return [named[level] for level in np.where(rejected, 2, p < DOUBT).tolist()]

    @cached_property
    def _tails(self) -> list[tuple[Floats, Floats]]:
        """For each statistic: real texts' values from the most extreme, and the weight before each."""
        tails = []
        for values in (self.held_out.score[self.plain], -self.held_out.distance[self.plain]):
            order = np.argsort(values)
            tails.append((values[order], np.append(0, np.cumsum(self.plain_weights[order]))))
        return tails

    @cached_property
    def plain(self) -> Bools:
        """By sample: is it a window of a real text as written? Misread copies are only fitted on."""
        return np.asarray(self.samples.kind == NATURAL)

    @cached_property
    def plain_weights(self) -> Floats:
        """By such window. Together a text's have all of its weight."""
        text = self.samples.text[self.plain]
        return np.asarray(np.bincount(self.samples.text, self.weights)[text] / np.bincount(text)[text])

    @cached_property
    def texts(self) -> int:
        """How many real texts a text is ranked among."""
        return len(np.unique(self.samples.text[self.plain]))

    @cached_property
    def usual_distance(self) -> float:
        distances = self.distances[self.plain]
        return float(np.quantile(distances, 0.5, weights=self.plain_weights, method="inverted_cdf"))


def can_fit(samples: Slice) -> bool:
    """Return whether the samples have enough real texts, in several folds, and a null kind."""
    real = samples.natural
    varied = len(set(real.fold.tolist())) > 1 and bool(np.isin(samples.kind, NULL_KINDS).any())
    return varied and len(set(real.text.tolist())) >= LEAST_TEXTS


def tamed(deviations: Floats) -> Floats:
    """Return a classifier's inputs: the deviations drawn in, so that one wild feature cannot rule."""
    return np.asarray(_TAIL * np.arcsinh(deviations / _TAIL))


def generators_in(samples: Slice) -> list[str]:
    """Return the samples' kinds that are not real text, in the order of a classifier's classes from 1."""
    return sorted(set(samples.kind[~is_real(samples)].tolist()))


def fit_kinds(inputs: Floats, samples: Slice, weights: Floats, kinds: list[str], seed: int) -> Classifier:
    """Return a classifier of real text, as class 0, and these generators.

    Real texts, by their `weights`, count as much as all the generators together, and those count alike.
    """
    real = is_real(samples)
    classes = np.where(real, 0, np.searchsorted(kinds, samples.kind) + 1)
    balanced = np.where(real, weights / weights.sum(), 1 / np.bincount(classes)[classes] / len(kinds))
    return fit_classifier(inputs, classes, balanced, len(kinds) + 1, seed, _PENALTY, _STEPS)


def _score(classifier: Classifier, inputs: Floats) -> Floats:
    chances = classifier.log_chances(inputs).astype(float)
    return np.asarray((chances[:, 0] - np.logaddexp.reduce(chances[:, 1:], axis=1)) / np.log(10))


def _whitening(inputs: Floats, weights: Floats) -> Floats:
    covariance = (inputs.T * weights) @ inputs / weights.sum()
    shrunk = (1 - _SHRINKAGE) * covariance + _SHRINKAGE * np.eye(len(covariance))
    return np.asarray(np.linalg.inv(np.linalg.cholesky(shrunk)).T)


def _lengths(places: Floats) -> Floats:
    return np.asarray(np.sqrt((places * places).mean(axis=1)))
