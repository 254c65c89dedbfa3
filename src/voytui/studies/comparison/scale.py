"""What real texts say of each statistic: how far apart two of them lie, and how much of that is noise."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from voytui.arrays import Floats
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.glyphs import HEADLINE
from voytui.reference.store import Slice, load_reference
from voytui.studies.comparison.families import FAMILIES

COMPARED = (*MEASUREMENTS, *HEADLINE)


@dataclass(frozen=True)
class Scale:
    unit: float
    """The mean difference between two real texts."""
    weight: float
    """The share of its variance among real texts that is not found within one: its reliability."""


@lru_cache(maxsize=8)
def scales(window: int) -> Mapping[str, Scale]:
    """From the shipped reference whichever is in use, so that a distance means the same to everyone."""
    shipped = load_reference()
    keys = [key for family in FAMILIES.values() for key in family.features]
    real = shipped.at(max(window, shipped.lengths[0])).natural.only(keys)
    found = {}
    for key, values, within in zip(keys, real.values.T, differences_within_texts(real).T, strict=True):
        unit = mean_difference(values[np.isfinite(values)])
        weight = 1 - (float(np.nanmean(within)) / unit) ** 2 if unit else 0
        if weight > 0:
            found[key] = Scale(unit, weight)
    return found


def limits(window: int) -> dict[str, float]:
    """For each of `COMPARED`, the difference that 95% of pairs of windows from one real text stay within."""
    shipped = load_reference()
    if window < shipped.lengths[0]:
        return {}
    differences = np.nan_to_num(differences_within_texts(shipped.at(window).natural.only(COMPARED)))
    return dict(zip(COMPARED, np.quantile(differences, 0.95, axis=0).tolist(), strict=True))


def differences_within_texts(real: Slice) -> Floats:
    """By pair of windows from one text, and by feature."""
    order = np.argsort(real.text, kind="stable")
    texts = np.split(order, np.flatnonzero(np.diff(real.text[order])) + 1)
    pairs = np.array([pair for rows in texts for pair in combinations(rows.tolist(), 2)], int).reshape(-1, 2)
    return np.asarray(np.abs(real.values[pairs[:, 0]] - real.values[pairs[:, 1]]))


def mean_difference(values: Floats) -> float:
    """The mean distance between two of the values (Gini's), which is 0 for one alone."""
    count = len(values)
    if count < 2:
        return 0.0
    weights = 2 * np.arange(1, count + 1) - count - 1
    return max(0.0, float(2 * (weights @ np.sort(values)) / (count * (count - 1))))
