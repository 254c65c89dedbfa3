"""Languages by word statistics: distances to each language's texts, turned into calibrated probabilities.

Books of one language scatter about their mean with one covariance. A Testament lies farther from that
mean, by an offset and a wider covariance that are learnt from languages that have both.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats
from voytui.models.metric import Metric, covariance, filled
from voytui.reference.catalogue import SCRIPTURE
from voytui.reference.profile import Profile
from voytui.reference.store import Reference, Slice, load_reference

_FAR = 50.0
_WITHIN_SHRINKAGE = 0.05
_GAP_SHRINKAGE = 0.5
_BETWEEN_SHRINKAGE = 0.1
# Features that compare a text with its shuffles follow its genre more than its language, and are not here.
_FEATURES = """
    M raw_L raw_C raw_r hapax top1 top3 top10 top50 h1 h2 h3 alphabet doubled echoed glyph1 glyph2
    glyph3 glyph4 glyph6 glyph8 glyph10 glyph13 glyph16 glyph19 glyph22 glyph26 pair1 pair3 pair10
    pair30 pair100 length length_sd type_length type_length_sd frequent_length length_lag1 length_lag2
    of_length1 of_length2 of_length3 of_length4 of_length5 of_length6 of_length7 of_length8 h_first
    h_first_two h_first_types h_first_two_types same_first same_first_nearby first1 first2 first3 first5
    first8 first12 h_last h_last_two h_last_types h_last_two_types same_last same_last_nearby last1
    last2 last3 last5 last8 last12 link mode1 mode2 mode3 mode4 mode6 mode8 alternation alternation2
    attraction asymmetry vowels vowel_pairs vowel_first vowel_last suffixed prefixed ending_varies
    beginning_varies
"""


def language_features(available: Iterable[str]) -> list[str]:
    named = set(_FEATURES.split())
    return [feature for feature in available if feature in named]


def language_samples(samples: Slice) -> Slice:
    """The model knows a language from its books and its scripture."""
    real = samples.natural
    return real.where(real.book | (real.genre == SCRIPTURE))


@dataclass(frozen=True)
class LanguageFit:
    codes: list[str]
    probabilities: Floats
    """One for each code. What they lack of 1 is the probability of none."""

    @property
    def ranking(self) -> list[tuple[str, float]]:
        return [
            (self.codes[i], float(self.probabilities[i]))
            for i in np.argsort(-self.probabilities, kind="stable")
        ]

    @property
    def none(self) -> float:
        return max(0.0, 1 - float(self.probabilities.sum()))

    @property
    def answer(self) -> str | None:
        """The language that is likelier than not, if there is one."""
        code, probability = self.ranking[0]
        return code if probability > 0.5 else None


class Centres:
    """The mean of each language's books, and of each Testament."""

    def __init__(self, samples: Slice) -> None:
        self.values = filled(samples.values)
        is_book = samples.book
        self.codes = sorted(set(samples.language.tolist()))
        language = np.searchsorted(self.codes, samples.language)
        groups, first, group_of = np.unique(
            np.where(is_book, language, len(self.codes) + samples.text),
            return_index=True,
            return_inverse=True,
        )
        members = group_of == np.arange(len(groups))[:, None]
        self.means = members @ self.values / members.sum(axis=1, keepdims=True)
        self.language = language[first]
        self.of_books = is_book[first]
        self.texts = np.array([len(set(samples.text[rows].tolist())) for rows in members])
        self.book_residuals = (self.values - self.means[group_of])[is_book]


class Spreads:
    """How far texts lie from their language's centre, and languages from each other."""

    def __init__(self, centres: Centres) -> None:
        books = centres.of_books
        book, testament = np.nonzero(centres.language[books, None] == centres.language[~books])
        gaps = centres.means[books][book] - centres.means[~books][testament]
        self.offset = gaps.mean(axis=0)
        within = covariance(centres.book_residuals, _WITHIN_SHRINKAGE)
        means = self.shifted(centres)
        self.overall = means.mean(axis=0, keepdims=True)
        self.narrow = Metric(within)
        self.wide = Metric(within + covariance(gaps - self.offset, _GAP_SHRINKAGE))
        self.between = Metric(within + covariance(means - self.overall, _BETWEEN_SHRINKAGE))

    def shifted(self, centres: Centres) -> Floats:
        """Each centre, with a Testament moved to where its language's books should be."""
        return np.asarray(centres.means + np.outer(~centres.of_books, self.offset))


def log_distances(points: Floats, centres: Centres, spreads: Spreads) -> Floats:
    """By point and language, to its books (narrow) and to its nearest centre (wide); then to all text."""
    found = np.full((len(points), 2, len(centres.codes) + 1), _FAR)
    books = centres.of_books
    if books.any():
        narrow = spreads.narrow.distances(points, centres.means[books]) / (1 + 1 / centres.texts[books])
        found[:, 0, centres.language[books]] = np.log(narrow)
    wide = np.log(spreads.wide.distances(points, spreads.shifted(centres)))
    np.minimum.at(found[:, 1].T, centres.language, wide.T)
    found[:, 0, -1] = np.log(spreads.between.distances(points, spreads.overall))[:, 0]
    return found


def log_probabilities(distances: Floats, calibration: Floats) -> Floats:
    """For each language and, last, for none of them."""
    slope, book_bonus, none_slope, none_level, floor = calibration
    scores = np.logaddexp(book_bonus - slope * distances[:, 0], -slope * distances[:, 1])
    # The floor makes "none" win for a text that is far from everything.
    scores[:, -1] = np.logaddexp(none_level - none_slope * distances[:, 0, -1], floor)
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))


@dataclass(frozen=True)
class LanguageModel:
    features: list[str]
    centres: Centres
    spreads: Spreads
    calibration: Floats

    def judge(self, profile: Profile) -> LanguageFit:
        point = np.array([[profile.get(feature, np.nan) for feature in self.features]])
        chances = np.exp(
            log_probabilities(log_distances(point, self.centres, self.spreads), self.calibration)
        )
        return LanguageFit(self.centres.codes, chances[0, :-1])


def language_model(reference: Reference, samples: Slice) -> LanguageModel:
    """A reference too small to be calibrated gives its languages' centres, and the shipped one the rest."""
    teacher = reference if reference.calibration else load_reference()
    features = language_features([feature for feature in samples.features if feature in teacher.features])
    centres = Centres(language_samples(samples).only(features))
    taught = centres
    if teacher is not reference:
        taught = Centres(language_samples(teacher.at(samples.length)).only(features))
    calibration = teacher.interpolate(np.array([teacher.calibration]), samples.length)[0]
    return LanguageModel(features, centres, Spreads(taught), calibration)
