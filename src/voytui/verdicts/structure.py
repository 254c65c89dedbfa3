"""Each statistic of word structure against the range of real texts of the same length."""

from dataclasses import dataclass

import numpy as np

from voytui.engine.word_structure import WordStructure
from voytui.reference.store import Reference
from voytui.verdicts.ranges import Range, range_among

_LEAST_TEXTS = 10  # Fewer give no range worth the name.


@dataclass(frozen=True)
class StructureRanges:
    figures: dict[str, Range]
    """By the keys of `STRUCTURE_STATISTICS`."""
    tokens: int | None = None
    """The length of the real texts: the text's own, or the reference's longest."""
    outside: int = 0
    """How many of the statistics are outside their range."""
    as_unusual: float | None = None
    """The share of the real texts that have at least as many outside."""
    obstacle: str | None = None
    """Why the statistics stand alone."""


def structure_ranges(structure: WordStructure, reference: Reference) -> StructureRanges:
    """Return each statistic's range among real texts, or the statistics alone with the reason."""
    statistics = structure.statistics
    tokens = min(len(structure.alphabet.text), reference.lengths[-1])

    def alone(obstacle: str) -> StructureRanges:
        return StructureRanges({key: Range(value) for key, value in statistics.items()}, obstacle=obstacle)

    if not structure.alphabet.has_words:
        return alone("the text has no words, and the reference holds words")
    if tokens < reference.lengths[0]:
        return alone(f"the reference starts at {reference.lengths[0]:,} words")
    samples = reference.at(tokens)
    if not set(statistics) <= set(samples.features):
        return alone("the reference was built without these statistics. Build it again to have them")
    if len(np.unique(samples.text)) < _LEAST_TEXTS:
        return alone(f"the reference has under {_LEAST_TEXTS} texts of this length")
    ranges = {key: range_among(value, samples.column(key), samples.kind) for key, value in statistics.items()}
    outside = sum(each.inside is False for each in ranges.values())
    real_outside = np.zeros(len(samples.natural.text), int)
    for key, each in ranges.items():
        if each.low is not None and each.high is not None:
            real = samples.natural.column(key)
            real_outside += (real < each.low) | (real > each.high)
    return StructureRanges(ranges, tokens, outside, float(np.mean(real_outside >= outside)))
