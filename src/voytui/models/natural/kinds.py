"""What could have written a text: a classifier of every kind, and how each kind's samples compare with it."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from voytui.arrays import Arrays, Bools, Floats
from voytui.control_kinds import CONTROLS
from voytui.models.classifier import Classifier
from voytui.models.natural.model import Model, fit_kinds, generators_in, tamed
from voytui.reference.samples import NATURAL

CLEARLY = 1.0
"""In powers of ten: a kind is clearly closer than another if it fits ten times as well."""
MIDDLE = (0.025, 0.975)
"""A kind reproduces a value that is within the middle 95% of its samples', as for every range."""
_NETWORKS = 3
"""Far from all its samples, one network's choice turns on its random start. The mean of three seldom does."""


@dataclass(frozen=True)
class Kind:
    carries_message: bool
    as_extreme: float
    """The share of its samples whose p is as small as the text's."""
    reproduces: list[str]
    """The keys of those of the text's oddities that its samples have to the same degree."""


@dataclass(frozen=True)
class KindClassifier:
    kinds: list[str]
    """`NATURAL` first."""
    hidden: Floats
    output: Floats

    @classmethod
    def fit(cls, model: Model) -> Self:
        inputs = tamed(model.deviations(model.samples.values))
        kinds = generators_in(model.samples)
        fitted = [fit_kinds(inputs, model.samples, model.weights, kinds, seed) for seed in range(_NETWORKS)]
        hidden = np.array([each.hidden for each in fitted])
        return cls([NATURAL, *kinds], hidden, np.array([each.output for each in fitted]))

    def to_arrays(self, length: int) -> Arrays:
        return {f"{length} every kind's {name}": np.array(each) for name, each in vars(self).items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, length: int) -> Self | None:
        """None for a reference stored by 0.2.0, which has none."""
        if f"{length} every kind's kinds" not in arrays:
            return None
        kinds, hidden, output = (arrays[f"{length} every kind's {each.name}"] for each in fields(cls))
        return cls(kinds.tolist(), hidden, output)

    def fits(self, deviations: Floats, doubted: Bools) -> Floats:
        """Return, by text and kind, log10 of the kind's posterior odds against the likeliest kind.

        For a doubted text no kind is favoured beforehand. For any other, plain writing is as likely as all
        the rest together, since a light disguise has the same word statistics.
        """
        networks = map(Classifier, self.hidden, self.output)
        fits = np.mean([network.log_chances(tamed(deviations)) for network in networks], axis=0, dtype=float)
        fits[doubted, 0] -= np.log(len(self.kinds) - 1)
        return np.asarray((fits - fits.max(axis=1, keepdims=True)) / np.log(10))


def carries_message(kind: str) -> bool:
    """Return whether this kind is real text, or a control that disguises a real message."""
    return kind == NATURAL or CONTROLS[kind].carries_message


def compare_kinds(model: Model, kinds: list[str], deviations: Floats, odd: list[str]) -> dict[str, Kind]:
    """Return how each kind's samples compare with a text that has these deviations and odd features."""
    columns = [model.samples.features.index(key) for key in odd]
    values = (model.mean + deviations * model.spread)[columns]
    as_extreme = model.p(model.held_out) <= model.p(model.score(deviations[None]))
    events = np.column_stack([as_extreme, model.samples.values[:, columns] < values])
    compared = {}
    for kind in kinds:
        rows = np.flatnonzero(model.samples.kind == kind)
        weights = model.plain_weights if kind == NATURAL else np.full(len(rows), 1 / len(rows))
        extreme, *below = (weights @ events[rows]).tolist()
        reproduced = [key for key, share in zip(odd, below, strict=True) if MIDDLE[0] < share < MIDDLE[1]]
        compared[kind] = Kind(carries_message(kind), min(extreme, 1), reproduced)
    return compared
