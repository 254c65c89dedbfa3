"""The naturalness model for a text of any length, from a reference's models at a ladder of lengths."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from voytui.arrays import Arrays, Floats
from voytui.models.natural.features import features_of
from voytui.models.natural.kinds import KindClassifier
from voytui.models.natural.model import Answer, Model, Scores
from voytui.reference.profile import MOST_WINDOWS
from voytui.reference.samples import between
from voytui.reference.store import Reference, load_reference
from voytui.text.model import Text

PART = "natural"
ORDER = "word order"
"""The part's array of real texts' effect of word order: by rung, its middle 95% and its median."""
LADDER = (2000, 4000, 8000, 20_000, 40_000)
SHORTEST = LADDER[0]


@dataclass(frozen=True)
class Judge:
    """One text, set against one reference."""

    reference: Reference
    model: Model
    classifier: KindClassifier | None
    deviations: Floats
    """By window and feature."""

    @cached_property
    def scores(self) -> Scores:
        """By window."""
        return self.model.score(self.deviations)

    @property
    def answer(self) -> Answer:
        """For the median window."""
        return self.model.answers(self.scores.median())[0]

    def kinds(self, deviations: Floats, answer: Answer) -> dict[str, float]:
        """Return log10 of each kind's odds against the closest, closest first. Empty with no `classifier`."""
        if not self.classifier:
            return {}
        fits = self.classifier.fits(deviations[None], np.array([answer != "compatible"]))[0].tolist()
        return dict(sorted(zip(self.classifier.kinds, fits, strict=True), key=lambda pair: -pair[1]))


def judge_for(text: Text, reference: Reference) -> Judge:
    """Return the text's features against the reference's model, or the shipped one's where it has none.

    The features' own shuffles have a fixed seed, as the reference's had, so a text has one answer.
    """
    if PART not in reference.parts:
        reference = load_reference()
    part = reference.parts[PART]
    lengths = part["fitted"].tolist()
    windows = [text]
    if len(text) > lengths[-1]:
        windows = text.windows(int(np.clip(len(text) // 2, SHORTEST, lengths[-1])), MOST_WINDOWS)
    values = np.array([list(features_of(window).values()) for window in windows])
    rung, deviations = standardised(values, len(windows[0]), lengths, part)
    model = Model.from_arrays(part, reference.at(rung, PART))
    return Judge(reference, model, KindClassifier.from_arrays(part, rung), deviations)


def standardised(values: Floats, length: int, rungs: Sequence[int], models: Arrays) -> tuple[int, Floats]:
    """Return the nearest rung, and the values as deviations from real texts of this very length."""
    low, high, along = between(rungs, length)
    mean, spread = (
        models[f"{rungs[low]} {name}"] * (1 - along) + models[f"{rungs[high]} {name}"] * along
        for name in ("mean", "spread")
    )
    return rungs[high if along > 0.5 else low], (values - mean) / spread
