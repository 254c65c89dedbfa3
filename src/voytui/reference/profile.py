"""A text as the numbers that verdicts compare. None of them changes when glyphs are renamed."""

import numpy as np

from voytui.arrays import Floats
from voytui.engine import Measured
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.glyphs import glyph_statistics
from voytui.engine.phrases import phrase_statistics

Profile = dict[str, float]

SHUFFLES = 10
"""The default of a run, so that a text's X is as noisy as the reference's."""
MOST_WINDOWS = 4
"""A text that is longer than the reference's is judged on up to so many windows."""
_OFFSET = 0.02
"""Added before the logarithm, so that a measurement of 0 stays finite."""
_LOGGED = (*MEASUREMENTS, "nu0", "nu1")
_RAW = ("L", "C", "r", "nu0", "nu1")


def profile_of(measured: Measured) -> Profile:
    """NaN, or no entry, marks what the text does not have."""
    return word_profile_of(measured) | glyph_statistics(measured.text)


def word_profile_of(measured: Measured) -> Profile:
    """The part of a profile that spelling cannot change."""
    return {
        **{key: float(to_feature(key, measured.value(key))) for key in _LOGGED},
        **{f"raw_{key}": measured.raw[key] for key in _RAW},
        **phrase_statistics(measured.text),
    }


def to_feature(key: str, value: float) -> Floats:
    """Logarithms make ratios near normal. B and m_L are often 0, and only r can be negative."""
    return np.asarray(np.arcsinh(value) if key == "r" else np.log(value + _OFFSET))


def from_feature(key: str, feature: Floats) -> Floats:
    """Back to X, or to the raw value of a measurement that has no X."""
    if key not in _LOGGED:
        return feature
    return np.sinh(feature) if key == "r" else np.maximum(np.exp(feature) - _OFFSET, 0)
