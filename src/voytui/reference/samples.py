"""Windows of real texts, and controls, as figures at a ladder of lengths."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Arrays, Bools, Floats, Ints

NATURAL = "natural"
_MISSING = 0
_ROUNDING = 1e-9
_PER_ROW = ("values", "text", "kind", "opening", "language", "genre", "book", "fold")


@dataclass(frozen=True)
class Slice:
    """The samples that reach one length, with their features at exactly that length."""

    length: int
    features: tuple[str, ...]
    values: Floats
    text: Ints
    """The place in the reference's credits of the text that each came from."""
    kind: NDArray[np.str_]
    opening: Bools
    """Whether the sample is real and starts where its text does, as the papers' do."""
    language: NDArray[np.str_]
    genre: NDArray[np.str_]
    book: Bools
    """Whether its text is a book, in the papers' sense."""
    fold: Ints

    def where(self, rows: Bools) -> "Slice":
        return replace(self, **{name: getattr(self, name)[rows] for name in _PER_ROW})

    @cached_property
    def natural(self) -> "Slice":
        return self.where(self.kind == NATURAL)

    def column(self, feature: str) -> Floats:
        return self.values[:, self.features.index(feature)]

    def only(self, features: Sequence[str]) -> "Slice":
        columns = [self.features.index(feature) for feature in features]
        return replace(self, features=tuple(features), values=self.values[:, columns])

    def vector(self, profile: Mapping[str, float]) -> Floats:
        return np.array([profile.get(feature, np.nan) for feature in self.features])


@dataclass(frozen=True)
class Sample:
    """One window or control, with a row of values for each rung that it reaches."""

    text: int
    kind: str
    opening: bool
    values: Floats


def between(lengths: Sequence[int], length: float) -> tuple[int, int, float]:
    """The rungs on either side, and how far along from one to the other, in log length.

    >>> between([100, 400], 200), between([100, 400], 900)
    ((0, 1, 0.5), (1, 1, 0.0))
    """
    place = round(float(np.interp(np.log(length), np.log(lengths), np.arange(len(lengths)))), 9)
    return int(np.floor(place)), int(np.ceil(place)), place % 1


def pack(samples: Sequence[Sample], lengths: Sequence[int], features: Sequence[str], bits: int) -> Arrays:
    """As plain arrays, with each feature rounded to so many bits of its range at each rung."""
    reach = np.array([len(sample.values) for sample in samples])
    arrays = {
        "lengths": np.array(lengths[: reach.max()]),
        "features": np.array(features),
        "text": np.array([sample.text for sample in samples], np.int32),
        "kind": np.array([sample.kind for sample in samples]),
        "opening": np.array([sample.opening for sample in samples]),
        "reach": reach.astype(np.int8),
    }
    for rung in range(reach.max()):
        values = np.array([sample.values[rung] for sample in samples if len(sample.values) > rung], float)
        low = np.fmin.reduce(values)
        step = np.maximum(np.fmax.reduce(values) - low, _ROUNDING) / (2**bits - 2)
        steps = np.nan_to_num(((values - low) / step).round() + 1, nan=_MISSING).astype(np.uint16)
        # High and low bytes compress better apart, and a feature's values together.
        arrays[f"bytes{rung}"] = np.array([steps.T >> 8, steps.T & 255], np.uint8, order="C")
        arrays[f"scale{rung}"] = np.array([low, step])
    return arrays


class Samples:
    """What `pack` gave, unpacked a rung at a time."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.lengths: list[int] = arrays["lengths"].tolist()
        self.features: tuple[str, ...] = tuple(arrays["features"].tolist())
        self.text: Ints = arrays["text"]
        self.kind: NDArray[np.str_] = arrays["kind"]
        self.opening: Bools = arrays["opening"]
        self._reach: Ints = arrays["reach"]

    def at(self, length: float) -> tuple[Bools, Floats]:
        """Which samples reach this length, and their values there."""
        low, high, along = between(self.lengths, length)
        reached = self._reach > high
        values = self._rung(high)
        if low != high:
            values = values * along + self._rung(low)[reached[self._reach > low]] * (1 - along)
        return reached, values

    def _rung(self, rung: int) -> Floats:
        high_bytes, low_bytes = self._arrays[f"bytes{rung}"]
        steps = (high_bytes.astype(np.uint16) << 8 | low_bytes).T
        low, step = self._arrays[f"scale{rung}"]
        return np.where(steps == _MISSING, np.nan, (steps - 1.0) * step + low)
