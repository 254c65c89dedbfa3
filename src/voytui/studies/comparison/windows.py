"""A part's statistics in windows of one length, as nearly every statistic moves with the length."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from itertools import combinations

import numpy as np

from voytui.arrays import Floats
from voytui.display import listed
from voytui.engine import measure
from voytui.errors import VoytuiError
from voytui.options import RunOptions
from voytui.progress import Progress, in_threads
from voytui.reference.profile import Profile, from_feature, profile_of
from voytui.reference.store import Reference
from voytui.studies.cache import cached
from voytui.text.model import Text

LEAST_WINDOWS = 3
SHORTEST_PART = 600
"""In words: `LEAST_WINDOWS` windows of 200."""
LONGEST_WINDOW = 10_000
_MOST_WINDOWS = 8
_LEAST_MEASURED = 5000
"""Short windows are noisy, so more of them are taken, until they hold this many words."""


@dataclass(frozen=True, eq=False)
class Windows:
    features: Sequence[str]
    values: Floats
    """By window and feature. NaN is undefined."""
    has_words: bool = True
    of_many_texts: bool = False

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, feature: str) -> Floats:
        """Its value in each window that has it."""
        if feature not in self.features:
            return np.zeros(0)
        values = self.values[:, self.features.index(feature)]
        return np.asarray(values[np.isfinite(values)])


@dataclass(frozen=True)
class Interval:
    """The mean over windows, with the lowest and the highest."""

    value: float | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class ByPart:
    """One measurement of every part, with the pairs whose means are farther apart than its limit."""

    columns: dict[str, Interval]
    differs: bool | None = None
    pairs: Sequence[tuple[str, str]] = ()
    times_limit: float | None = None

    @classmethod
    def of(cls, key: str, columns: Mapping[str, Windows], limit: float | None) -> "ByPart":
        cells = dict.fromkeys(columns, Interval())
        means = {}
        for name, windows in columns.items():
            if len(values := windows[key]):
                means[name] = float(values.mean())
                spread = np.array([means[name], values.min(), values.max()])
                cells[name] = Interval(*from_feature(key, spread).tolist())
        gaps = {(a, b): abs(means[a] - means[b]) for a, b in combinations(means, 2)}
        if not gaps or not limit:
            return cls(cells)
        pairs = [pair for pair, gap in gaps.items() if gap > limit]
        return cls(cells, bool(pairs), pairs, max(gaps.values()) / limit)


def window_for(parts: Sequence[Text]) -> int:
    """The longest window of which the shortest part has three, up to `LONGEST_WINDOW`."""
    return min(min(map(len, parts)) // LEAST_WINDOWS, LONGEST_WINDOW)


def windows_of(text: Text, window: int, options: RunOptions, use_cache: bool, progress: Progress) -> Windows:
    """The text's profile in each of several windows of this length, spread evenly along it."""

    def profile(part: Text) -> Profile:
        return profile_of(
            measure(
                part,
                shuffles=options.shuffles,
                seed=options.seed,
                null=options.null,
                jobs=1,
                progress=progress.quiet(),
            )
        )

    def make() -> Windows:
        most = max(_MOST_WINDOWS, _LEAST_MEASURED // window)
        profiles = list(in_threads(profile, text.windows(window, most), options.jobs))
        features = list(dict.fromkeys(feature for each in profiles for feature in each))
        values = np.array([[each.get(feature, np.nan) for feature in features] for each in profiles])
        return Windows(features, values, text.has_words)

    return cached(f"windows-{window}", text, replace(options, reference=None), make, use_cache)


def measured_languages(reference: Reference) -> dict[str, str]:
    """By code, the names of the languages that a text can be compared with, in their order."""
    codes = set(reference.at(reference.lengths[0]).natural.language.tolist())
    return dict(sorted(((code, reference.language_names[code]) for code in codes), key=lambda pair: pair[1]))


def language_windows(reference: Reference, language: str, window: int) -> tuple[str, Windows]:
    """The name and the windows of a reference language, given by its code or its name."""
    names = measured_languages(reference)
    codes = {spelt.casefold(): code for code, name in names.items() for spelt in (name, code)}
    if language.casefold() not in codes:
        near = dict.fromkeys(map(codes.__getitem__, get_close_matches(language.casefold(), codes, cutoff=0)))
        raise VoytuiError(
            f"The reference has no language {language!r} with word statistics to compare. The nearest names "
            f"are {listed(f'{names[code]} ({code})' for code in near)}."
        )
    code = codes[language.casefold()]
    samples = reference.at(window).natural
    values = samples.values[samples.language == code]
    if not len(values):
        raise VoytuiError(
            f"The reference's {names[code]} is too short for windows of {window:,} words. Give --max-words "
            f"{window}, or fewer."
        )
    return f"{names[code]} (reference)", Windows(samples.features, values, of_many_texts=True)
