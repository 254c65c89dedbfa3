"""A text's similar words, beside its shuffles, real texts and self-citation."""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import defined
from voytui.engine.similar_words import (
    LINE_DISTANCES,
    NETWORK_STATISTICS,
    has_own_lines,
    similar_word_statistics,
)
from voytui.reference.store import Reference
from voytui.text.model import Text
from voytui.verdicts.ranges import range_among

_MOST_WORDS = 40_000
"""The shipped reference's longest texts. The network grows denser with length, so lengths must match."""


@dataclass(frozen=True)
class Beside:
    """A statistic of the text, the middle 95% of real texts, and the median of self-citation texts."""

    value: float | None
    low: float | None = None
    median: float | None = None
    high: float | None = None
    self_citation: float | None = None


@dataclass(frozen=True)
class Decay:
    """How often two words are the same or one edit apart, by their distance in lines."""

    tokens: int
    """How many words from the text's start were measured, for this and for the network."""
    own_lines: bool
    """False where lines of ten words were used, as they are for the reference's texts."""
    shuffled: float
    """The share of such pairs in shuffles of the text, which is the same at any distance."""
    lines: dict[int, Beside]
    """By distance, the share of such pairs as a multiple of `shuffled`."""


def similar_words(text: Text, reference: Reference) -> tuple[dict[str, Beside], Decay | None]:
    """Return the network's statistics, and the decay curve. A text without words has neither."""
    text = text.window(0, _MOST_WORDS)
    statistics = similar_word_statistics(text, has_own_lines(text))
    if not statistics:
        return {}, None
    samples = reference.at(len(text)) if reference.lengths[0] <= len(text) <= reference.lengths[-1] else None

    def beside(key: str) -> Beside:
        value = defined(statistics[key])
        if samples is None or key not in samples.features:
            return Beside(value)
        values = samples.column(key)
        real = range_among(value, values, samples.kind)
        cited = values[(samples.kind == "self-citation") & np.isfinite(values)]
        return Beside(
            value, real.low, real.median, real.high, float(np.median(cited)) if len(cited) else None
        )

    lines = {distance: beside(f"decay_{distance}") for distance in LINE_DISTANCES}
    decay = Decay(len(text), has_own_lines(text), statistics["decay_shuffled"], lines)
    return {key: beside(key) for key in NETWORK_STATISTICS}, decay
