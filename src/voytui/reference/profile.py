"""A text as the numbers that verdicts compare. None of them changes when glyphs are renamed."""

from collections.abc import Iterable

import numpy as np

from voytui.arrays import Floats
from voytui.engine import Measured
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.glyphs import HEADLINE, glyph_statistics
from voytui.engine.phrases import phrase_statistics

Profile = dict[str, float]

SHUFFLES = 10
_OFFSET = 0.02
_RAW = ("L", "C", "r", "nu0", "nu1")
WORD_FEATURES = {
    **{key: each.in_a_sentence for key, each in MEASUREMENTS.items() if key not in ("d", "gamma_N")},
    **{f"raw_{key}": f"raw {MEASUREMENTS[key].in_a_sentence}" for key in _RAW[:3]},
    "raw_nu0": "share of words with clustering 0",
    "raw_nu1": "share of words with clustering 1",
    "nu0": "words with clustering 0, against shuffles",
    "nu1": "words with clustering 1, against shuffles",
    "hapax": "share of words that occur once",
    "twice": "share of words that occur twice",
    "top1": "share of the commonest word",
    **{f"top{rank}": f"share of the {rank} commonest words" for rank in (3, 10, 50)},
    "pairs_recur": "recurring pairs of words",
    "triples_recur": "recurring triples, beyond what pairs explain",
}
KIND_FEATURES = (
    *WORD_FEATURES,
    "length",
    "length_sd",
    "length_lag1",
    "length_lag2",
    "link",
    "suffixed",
    "prefixed",
    "same_first",
    "same_last",
    "same_first_nearby",
    "same_last_nearby",
    "ending_varies",
    "beginning_varies",
)
# Features that compare a text with its shuffles follow its genre more than its language.
_UNFIT_FOR_LANGUAGE = {
    *MEASUREMENTS,
    "nu0",
    "nu1",
    "raw_nu0",
    "raw_nu1",
    "twice",
    "pairs_recur",
    "triples_recur",
} - {"M"}


def language_features(available: Iterable[str]) -> list[str]:
    return [feature for feature in available if feature not in _UNFIT_FOR_LANGUAGE]


def profile_of(measured: Measured) -> Profile:
    """NaN, or no entry, marks what the text does not have."""
    return {
        **{key: float(to_feature(key, measured.value(key))) for key in (*MEASUREMENTS, "nu0", "nu1")},
        **{f"raw_{key}": measured.raw[key] for key in _RAW},
        **phrase_statistics(measured.text),
        **glyph_statistics(measured.text),
    }


def to_feature(key: str, value: float) -> Floats:
    """Logarithms make ratios near normal. B and m_L are often 0, and only r can be negative."""
    return np.asarray(np.arcsinh(value) if key == "r" else np.log(value + _OFFSET))


def from_feature(key: str, feature: Floats) -> Floats:
    """Back to X, or to the raw value of a measurement that has no X."""
    if key in HEADLINE:
        return feature
    return np.sinh(feature) if key == "r" else np.maximum(np.exp(feature) - _OFFSET, 0)
