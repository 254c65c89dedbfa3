"""The language model: distances to each language's texts, turned into calibrated probabilities.

Books of one language scatter about their mean with one covariance. A Testament lies farther from that
mean, by an offset and a wider covariance that are learnt from languages that have both.
"""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats
from voytui.models.metric import Metric, covariance, filled
from voytui.reference.catalogue import BOOK
from voytui.reference.profile import Profile, language_features
from voytui.reference.store import Reference, Slice, load_reference

_FAR = 50.0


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
        self.values, is_book = filled(samples.values), samples.genre == BOOK
        self.codes = sorted(set(samples.language.tolist()))
        language = np.searchsorted(self.codes, samples.language)
        groups, first, group_of = np.unique(
            np.where(is_book, language, len(self.codes) + samples.text),
            return_index=True,
            return_inverse=True,
        )
        members = group_of == np.arange(len(groups))[:, None]
        self.means = members @ self.values / members.sum(axis=1, keepdims=True)
        self.language, self.of_books = language[first], is_book[first]
        self.texts = np.array([len(set(samples.text[rows].tolist())) for rows in members])
        self.book_residuals = (self.values - self.means[group_of])[is_book]


class Spreads:
    """How far texts lie from their language's centre, and languages from each other."""

    def __init__(self, centres: Centres) -> None:
        books = centres.of_books
        book, testament = np.nonzero(centres.language[books, None] == centres.language[~books])
        gaps = centres.means[books][book] - centres.means[~books][testament]
        self.offset = gaps.mean(axis=0)
        within, means = covariance(centres.book_residuals, 0.05), self.shifted(centres)
        self.overall = means.mean(axis=0, keepdims=True)
        self.narrow = Metric(within)
        self.wide = Metric(within + covariance(gaps - self.offset, 0.5))
        self.between = Metric(within + covariance(means - self.overall, 0.1))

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
    centres = Centres(samples.natural.only(features))
    taught = centres if teacher is reference else Centres(teacher.at(samples.length).natural.only(features))
    calibration = teacher.interpolate(np.array([teacher.calibration]), samples.length)[0]
    return LanguageModel(features, centres, Spreads(taught), calibration)
