"""How far a text lies from real texts, and which kind of text it is closest to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from voytui.arrays import Floats
from voytui.engine.catalogue import MEASUREMENTS
from voytui.models.metric import Metric, covariance, filled
from voytui.reference.profile import Profile
from voytui.reference.splits import FOLDS
from voytui.reference.store import NATURAL, Slice, load_reference

_RAW = ("L", "C", "r", "nu0", "nu1")
WORD_FEATURES = {
    **{key: each.in_a_sentence for key, each in MEASUREMENTS.items() if key not in ("d", "gamma_N")},
    **{f"raw_{key}": f"raw {MEASUREMENTS[key].in_a_sentence}" for key in _RAW[:3]},
    "raw_nu0": "share of words with clustering 0",
    "raw_nu1": "share of words with clustering 1",
    "nu0": "words with clustering 0, against shuffles",
    "nu1": "words with clustering 1, against shuffles",
    "hapax": "share of words that occur once",
    "twice": "share of words that occur twice",
    "top1": "share of the commonest word",
    **{f"top{rank}": f"share of the {rank} commonest words" for rank in (3, 10, 50)},
    "pairs_recur": "recurring pairs of words",
    "triples_recur": "recurring triples, beyond what pairs explain",
}
KIND_FEATURES = (
    *WORD_FEATURES,
    "length",
    "length_sd",
    "length_lag1",
    "length_lag2",
    "link",
    "suffixed",
    "prefixed",
    "same_first",
    "same_last",
    "same_first_nearby",
    "same_last_nearby",
    "ending_varies",
    "beginning_varies",
)
_LEAST_TEXTS = 100
_SHRINKAGE = 0.02
_TAIL_FREEDOM = 5
_NATURAL_ODDS = 30


@dataclass(frozen=True)
class NaturalFit:
    p: float
    kinds: dict[str, float]
    """A log score for each kind of text, 0 for the closest."""
    z: dict[str, float]

    @property
    def closest(self) -> str:
        return max(self.kinds, key=self.kinds.__getitem__)


def answer_for(p: float, closest_kind: str) -> Literal["compatible", "borderline", "incompatible"]:
    if p < 0.01:
        return "incompatible"
    return "compatible" if p >= 0.05 and closest_kind == NATURAL else "borderline"


class _Cloud:
    """The mean and covariance of some texts."""

    def __init__(self, values: Floats, shrinkage: float, pooled: Floats | None = None) -> None:
        self.mean = values.mean(axis=0, keepdims=True)
        own = covariance(values - self.mean, shrinkage)
        self.metric = Metric(own if pooled is None else (own + pooled) / 2)

    def distances(self, points: Floats) -> Floats:
        return self.metric.distances(points, self.mean)[:, 0]

    def log_density(self, point: Floats) -> float:
        """Of a Student's t, as texts have heavier tails than a Gaussian; up to a constant."""
        size = point.shape[1]
        spread = np.log1p(self.distances(point)[0] * size / _TAIL_FREEDOM)
        return float(-self.metric.log_volume - (_TAIL_FREEDOM + size) / 2 * spread)


class _Kinds:
    """A cloud for each kind of text, on some of the features."""

    def __init__(self, samples: Slice, features: Iterable[str]) -> None:
        self._samples = samples.only([key for key in features if key in samples.features])
        values = filled(self._samples.values)
        by_kind = {kind: values[samples.kind == kind] for kind in dict.fromkeys(samples.kind.tolist())}
        pooled = covariance(np.vstack([each - each.mean(axis=0) for each in by_kind.values()]), 0.05)
        self._clouds = {kind: _Cloud(each, 0.05, pooled) for kind, each in by_kind.items()}

    def scores(self, profile: Profile) -> dict[str, float]:
        point = self._samples.vector(profile)[None]
        scores = {kind: cloud.log_density(point) for kind, cloud in self._clouds.items()}
        scores[NATURAL] += float(np.log(_NATURAL_ODDS))
        return {kind: score - max(scores.values()) for kind, score in scores.items()}


class Naturalness:
    """p is the text's rank in Mahalanobis distance among real texts, each held out with its author."""

    def __init__(self, samples: Slice) -> None:
        self._real = real = samples.natural.only([key for key in WORD_FEATURES if key in samples.features])
        values, fold = filled(real.values), real.fold % FOLDS
        self._cloud = _Cloud(values, _SHRINKAGE)
        self._held_out = np.concatenate(
            [
                _Cloud(values[fold != each], _SHRINKAGE).distances(values[fold == each])
                for each in np.unique(fold)
            ]
        )
        self._by_words, self._by_spelling_too = _Kinds(samples, WORD_FEATURES), _Kinds(samples, KIND_FEATURES)

    def judge(self, profile: Profile) -> NaturalFit:
        point = self._real.vector(profile)[None]
        farther = int(np.count_nonzero(self._held_out >= self._cloud.distances(point)[0]))
        p = (farther + 1) / (len(self._held_out) + 1)
        z = ((point - self._cloud.mean)[0] / np.sqrt(np.diag(self._cloud.metric.covariance))).tolist()
        kinds = self._by_words.scores(profile)
        # Odd spelling alone, as in a code book, does not make natural word order unnatural.
        if p < 0.05 or kinds[NATURAL] < 0:
            kinds = self._by_spelling_too.scores(profile)
        return NaturalFit(
            p,
            kinds,
            {key: each for key, each in zip(self._real.features, z, strict=True) if not np.isnan(each)},
        )


def has_enough_texts(samples: Slice) -> bool:
    """A rank among fewer could not reach p < 0.01 honestly."""
    return len(set(samples.text.tolist())) >= _LEAST_TEXTS


def naturalness_model(samples: Slice) -> Naturalness:
    return Naturalness(samples if has_enough_texts(samples) else load_reference().at(samples.length))
