"""The papers' measurements of each part, and which of them differ by more than they do within a real text."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from voytui.arrays import Floats
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.glyphs import HEADLINE
from voytui.options import RunOptions
from voytui.reference.profile import SHUFFLES, from_feature
from voytui.reference.store import Reference
from voytui.studies.comparison.scale import differences_within_texts
from voytui.studies.comparison.windows import Windows

COMPARED = (*MEASUREMENTS, *HEADLINE)
_LEAST_PAIRS = 20
_WITHIN = 0.95


@dataclass(frozen=True)
class Interval:
    """The mean over windows, with the lowest and the highest."""

    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class SideBySide:
    columns: dict[str, Interval]
    differs: bool | None
    """None where there is no limit to judge by."""
    pairs: list[list[str]]
    """Those that differ."""
    times_limit: float | None


def limits_for(reference: Reference, window: int, options: RunOptions, notes: list[str]) -> dict[str, float]:
    """For each measurement, the difference that 95% of pairs of windows from one real text stay within."""
    if window < reference.lengths[0]:
        notes.append("The parts are too short to say which single measurements differ.")
        return {}
    samples = reference.at(window).natural.only(list(COMPARED))
    differences = np.nan_to_num(differences_within_texts(samples))
    if len(differences) < _LEAST_PAIRS:
        notes.append("The reference has too few long texts to say which single measurements differ.")
        return {}
    limits = dict(zip(COMPARED, np.quantile(differences, _WITHIN, axis=0).tolist(), strict=True))
    if options.null != "text" or options.shuffles < SHUFFLES:
        notes.append(f"X is not judged: real texts were measured with {SHUFFLES} shuffles of the whole text.")
        return {
            key: limit for key, limit in limits.items() if key in HEADLINE or not MEASUREMENTS[key].normalised
        }
    return limits


def side_by_side(columns: Mapping[str, Windows | None], limits: Mapping[str, float]) -> dict[str, SideBySide]:
    """A column is None for a part that is too short for these windows."""
    return {
        key: _row(
            key, {name: each[key] if each else np.zeros(0) for name, each in columns.items()}, limits.get(key)
        )
        for key in COMPARED
    }


def _row(key: str, by_column: dict[str, Floats], limit: float | None) -> SideBySide:
    means = {name: float(values.mean()) for name, values in by_column.items() if len(values)}
    cells = dict.fromkeys(by_column, Interval())
    for name, mean in means.items():
        values = by_column[name]
        cells[name] = Interval(*from_feature(key, np.array([mean, values.min(), values.max()])).tolist())
    gaps = {(a, b): abs(means[a] - means[b]) for a, b in combinations(means, 2)}
    if not gaps or not limit:
        return SideBySide(cells, None, [], None)
    pairs = [list(pair) for pair, gap in gaps.items() if gap > limit]
    return SideBySide(cells, bool(pairs), pairs, max(gaps.values()) / limit)
