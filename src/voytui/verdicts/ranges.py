"""Each measurement and glyph statistic against the range of real texts of the same length."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import median

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Floats, Ints, defined
from voytui.display import listed
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.glyphs import HEADLINE
from voytui.reference.profile import from_feature
from voytui.reference.store import NATURAL
from voytui.serialise import UNREPORTED
from voytui.verdicts.evidence import Evidence

_MIDDLE = (0.025, 0.5, 0.975)
_DRAWN = (0.002, 0.998)
_MOST = 0.5
"""A kind of control passes for real text on a figure if half or more of its samples are in range."""
_BINS = 30
# The stored values are rounded, and many texts tie at a value such as 0.
_SLACK = 1e-3


@dataclass(frozen=True)
class Range:
    """The text's value against the middle 95% of real texts."""

    value: float | None
    low: float | None = None
    median: float | None = None
    high: float | None = None
    inside: bool | None = None
    rank: float | None = None
    """The share of real texts below the value, with half of those that tie."""
    controls: dict[str, float] = field(default_factory=dict)
    """The share of each kind of control that falls within it."""
    histogram: tuple[Ints, Floats] | None = field(
        default=None, metadata=UNREPORTED, compare=False, repr=False
    )
    """Of real texts: the count in each bin, and the bins' edges."""

    @property
    def passing_kinds(self) -> list[str]:
        """The kinds of control that mostly fall within it."""
        return [kind for kind, share in self.controls.items() if share >= _MOST]

    @property
    def remoteness(self) -> float:
        """How far the value is from the median, in widths of the range."""
        if self.value is None or self.median is None or self.low is None or self.high is None:
            return 0
        return abs(self.value - self.median) / (self.high - self.low) if self.high > self.low else 0


@dataclass(frozen=True)
class MeasurementRange(Range):
    c: float | None = None
    """Amancio et al.'s compatibility with their panel."""


@dataclass(frozen=True)
class GlyphRanges:
    groups: str | None
    statistics: dict[str, Range]
    summary: str
    h2_by_language: dict[str, float] = field(metadata=UNREPORTED)
    """The median over each reference language's texts, by its name."""


def measurement_ranges(evidence: Evidence) -> dict[str, MeasurementRange]:
    """Empty where the text cannot be compared."""
    if evidence.obstacle:
        return {}
    return {
        key: MeasurementRange(**vars(range_of(evidence, key)), c=evidence.compatibility(key))
        for key in MEASUREMENTS
    }


def glyph_ranges(evidence: Evidence) -> GlyphRanges:
    """Return each headline glyph statistic against real texts, with a sentence on those outside."""
    statistics = {key: range_of(evidence, key) for key in HEADLINE}
    groups = evidence.text.options.glyph_groups
    outside = [key for key, each in statistics.items() if each.inside is False]
    if evidence.obstacle:
        found = "Not compared with real texts"
    elif outside:
        found = f"Outside the range of real texts: {listed(outside)}"
    else:
        found = "All are within the range of real texts"
    grouped = f"the groups {groups} count as one glyph each" if groups else "each character is one glyph"
    summary = f"{found}. These statistics depend on what counts as a glyph (--glyph-groups); here {grouped}."
    return GlyphRanges(groups, statistics, summary, _by_language(evidence, "h2"))


def _by_language(evidence: Evidence, key: str) -> dict[str, float]:
    if evidence.obstacle:
        return {}
    real = evidence.samples.natural
    values = defaultdict(list)
    for code, value in zip(real.language.tolist(), real.column(key).tolist(), strict=True):
        if defined(value) is not None:
            values[evidence.reference.language_names[code]].append(value)
    return {name: median(each) for name, each in values.items()}


def range_of(evidence: Evidence, key: str) -> Range:
    """Return the text's value of one statistic against the reference's samples of its length."""
    value = defined(evidence.value(key))
    if evidence.obstacle:
        return Range(value)
    return range_among(value, from_feature(key, evidence.samples.column(key)), evidence.samples.kind)


def range_among(value: float | None, values: Floats, kinds: NDArray[np.str_]) -> Range:
    """Against samples of these kinds, real and generated."""
    real = values[(kinds == NATURAL) & ~np.isnan(values)]
    low, middle, high = np.quantile(real, _MIDDLE) if len(real) else (np.nan,) * 3
    slack = _SLACK * (high - low)
    within = (values >= low - slack) & (values <= high + slack)
    generated = sorted(set(kinds.tolist()) - {NATURAL})
    return Range(
        value,
        defined(low),
        defined(middle),
        defined(high),
        inside=None if value is None else bool(low - slack <= value <= high + slack),
        rank=None if value is None or not len(real) else float(np.mean(np.sign(value - real)) + 1) / 2,
        controls={kind: float(within[kinds == kind].mean()) for kind in generated},
        histogram=np.histogram(real, _BINS, tuple(np.quantile(real, _DRAWN))) if len(real) else None,
    )
