"""The naturalness model for a text of any length, from the models on either side of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from voytui.arrays import Floats
from voytui.models.natural import features, first_release
from voytui.models.natural.model import Model, Scores, can_fit
from voytui.reference.profile import MOST_WINDOWS, Profile
from voytui.reference.samples import Slice, between
from voytui.reference.store import Reference, load_reference
from voytui.text.model import Text

PART = "natural"
LADDER = (2000, 4000, 8000, 20_000, 40_000)
SHORTEST = LADDER[0]


@dataclass(frozen=True)
class Between:
    """The models at two rungs, and how far a length lies from the first to the second."""

    shorter: Model
    longer: Model
    along: float

    @classmethod
    def at(cls, length: int, lengths: Sequence[int], model_at: Callable[[int], Model]) -> "Between":
        low, high, along = between(lengths, length)
        shorter = model_at(lengths[low])
        longer = shorter if low == high else model_at(lengths[high])
        if shorter.kinds != longer.kinds:
            # In a small reference, a kind of control may not reach the longer rung.
            return cls(shorter, shorter, 0)
        return cls(shorter, longer, along)

    @property
    def nearer(self) -> Model:
        return self.longer if self.along > 0.5 else self.shorter

    def deviations(self, values: Floats) -> Floats:
        """From real texts of this very length."""
        mean = self.shorter.mean * (1 - self.along) + self.longer.mean * self.along
        spread = self.shorter.spread * (1 - self.along) + self.longer.spread * self.along
        return np.asarray((values - mean) / spread)

    def score(self, values: Floats) -> Scores:
        deviations = self.deviations(values)
        return self.shorter.score(deviations).blended(self.longer.score(deviations), self.along)


@dataclass(frozen=True)
class Judge:
    """All that is needed to judge one text."""

    reference: Reference
    windows: list[Text]
    models: Between
    samples: Slice
    """Those that the nearer model was fitted on."""
    names: Mapping[str, str]
    """Of the features."""
    measure: Callable[[Text, int], Profile]
    seed: int

    @cached_property
    def values(self) -> Floats:
        """By window and feature."""
        return np.array([self.samples.vector(self.measure(window, self.seed)) for window in self.windows])

    @cached_property
    def scores(self) -> Scores:
        """By window."""
        return self.models.score(self.values)


def judge_for(text: Text, reference: Reference, seed: int = 0) -> Judge:
    """A reference with too few texts for a model of its own borrows the shipped one's."""
    if PART in reference.parts:
        return _from_stored_models(text, reference, seed)
    return _from_profiles(text, reference, seed) or _from_stored_models(text, load_reference(), seed)


def _windows(text: Text, longest: int) -> list[Text]:
    if len(text) <= longest:
        return [text]
    return text.windows(int(np.clip(len(text) // 2, SHORTEST, longest)), MOST_WINDOWS)


def _from_stored_models(text: Text, reference: Reference, seed: int) -> Judge:
    part = reference.parts[PART]
    lengths = part["fitted"].tolist()
    windows = _windows(text, lengths[-1])
    length = len(windows[0])
    models = Between.at(length, lengths, partial(Model.from_arrays, part))
    samples = reference.at(models.nearer.length, PART)
    return Judge(reference, windows, models, samples, features.FEATURES, features.features_of, seed)


def _from_profiles(text: Text, reference: Reference, seed: int) -> Judge | None:
    """A reference from before there were stored models has one fitted now."""
    if reference.lengths[-1] < SHORTEST:
        return None
    windows = _windows(text, reference.lengths[-1])
    samples = reference.at(len(windows[0])).only(list(first_release.FEATURES))
    if not can_fit(samples):
        return None
    model = Model.fit(samples, reference)
    models = Between(model, model, 0)
    return Judge(reference, windows, models, samples, first_release.FEATURES, first_release.features_of, seed)
