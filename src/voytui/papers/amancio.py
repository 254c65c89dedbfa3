"""Amancio et al.'s framework: their panel, compatibility c and rankings."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy

from voytui.arrays import Floats, Ints, defined, ratio
from voytui.reference.catalogue import SCRIPTURE
from voytui.reference.profile import from_feature
from voytui.reference.store import Slice

# The paper names twelve of its fifteen. Italian, Latin and Maori are our choice.
PANEL = (
    "arb",
    "deu",
    "ell",
    "eng",
    "epo",
    "heb",
    "ita",
    "kor",
    "lat",
    "mri",
    "por",
    "rus",
    "swh",
    "vie",
    "xho",
)
BOOK_LANGUAGES = ("eng", "por")
VOYNICH_LENGTH = 37_919
"""The words of Takahashi's transliteration. The paper's tables fit texts cut to this length."""
LEVEL = 0.05
"""A measurement is compatible where c is above this."""
ACCEPTED = 8
"""The paper calls the Voynich text compatible on so many of the ten `Q2_NATURAL`: all but I* and B."""

Q1_SHUFFLED = (
    "r",
    "L*",
    "C*",
    "I",
    "I*",
    "B",
    "k",
    "gamma_s",
    "s",
    "s*",
    *(f"m_{each}" for each in "ABDFGHIJLM"),
)
Q2_NATURAL = ("r", "L", "L*", "C", "C*", "I", "I*", "B", "gamma_s", "s*")
Q3_LANGUAGE = ("r", "L", "L*", "C", "gamma_s", "s*")
Q4_STYLE = (*Q3_LANGUAGE, "I*")


@dataclass(frozen=True)
class NearLanguage:
    code: str
    name: str
    distance: float


@dataclass(frozen=True)
class BookRecord:
    """How the paper's rules fare on the reference's books of a text's length."""

    books: int
    median_passed: float
    """Of the ten `Q2_NATURAL`."""
    accepted: float
    """The share that pass at least `ACCEPTED`."""
    in_panel: int
    """How many are in one of the panel's languages, and are not its text."""
    language_right: int
    """How many of those Eq. 3 puts nearest their own language."""


class Framework:
    """The paper's sets of texts at one length: a text for each language, and books in two of them.

    A reference without the paper's languages gives the first text of each that it has, and the books
    of the two with most.
    """

    def __init__(self, samples: Slice) -> None:
        self.texts = texts = samples.natural.where(samples.natural.opening)
        self._bandwidths: dict[str, float] = {}
        languages = set(texts.language.tolist())
        is_papers = set(PANEL) <= set(texts.language[texts.genre == SCRIPTURE].tolist())
        self.panel = self.first_texts(PANEL if is_papers else sorted(languages))
        books = {code: texts.where((texts.language == code) & texts.book) for code in sorted(languages)}
        most = sorted(books, key=lambda code: (code not in BOOK_LANGUAGES, -len(books[code].text)))
        self.books = {code: books[code] for code in [code for code in most if len(books[code].text) >= 3][:2]}

    def first_texts(self, languages: Sequence[str]) -> Slice:
        """For each language, its first Testament or else its first book."""
        rows = np.zeros(len(self.texts.text), bool)
        for code in languages:
            own = np.flatnonzero(self.texts.language == code)
            rows[own[np.argmax(self.texts.genre[own] == SCRIPTURE)]] = True
        return self.texts.where(rows)

    def bandwidth(self, key: str) -> float:
        """Return the smaller of the two languages' standard deviations over their books."""
        if key not in self._bandwidths:
            spreads = [float(values_of(books, key).std(ddof=1)) for books in self.books.values()]
            self._bandwidths[key] = min(spreads, default=np.nan)
        return self._bandwidths[key]

    def compatibility(self, key: str, value: float, texts: Slice | None = None) -> float | None:
        """Eq. 1: twice the smaller tail of a sum of Gaussians, one on each text's value."""
        return defined(self._compatibilities(key, np.array([value]), texts or self.panel)[0])

    def _compatibilities(self, key: str, values: Floats, texts: Slice) -> Floats:
        deviations = ratio(values[:, None] - values_of(texts, key), self.bandwidth(key))
        below = scipy.special.ndtr(deviations).mean(axis=1)
        return np.asarray(2 * np.minimum(below, 1 - below))

    def book_record(self) -> BookRecord | None:
        """Return what the rules for Q2 and Q3 make of real books. None where they cannot be tried."""
        books = self.texts.where(self.texts.book & ~np.isin(self.texts.text, self.panel.text))
        if not len(books.text) or not self.books:
            return None
        each_c = [self._compatibilities(key, values_of(books, key), self.panel) for key in Q2_NATURAL]
        passed = (np.array(each_c) > LEVEL).sum(axis=0)
        tried = books.where(np.isin(books.language, self.panel.language))
        values = np.column_stack([values_of(tried, key) for key in Q3_LANGUAGE])
        first = _distances(self.panel, values[:, None], Q3_LANGUAGE).argmin(axis=1)
        right = int((self.panel.language[first] == tried.language).sum())
        accepted = float(np.mean(passed >= ACCEPTED))
        return BookRecord(len(passed), float(np.median(passed)), accepted, len(first), right)


def values_of(texts: Slice, key: str) -> Floats:
    """Return each text's X for this measurement, or its raw value where there is no X."""
    return from_feature(key, texts.column(key))


def nearest(texts: Slice, values: dict[str, float], keys: Sequence[str]) -> tuple[Ints, Floats]:
    """Eq. 3: the rows in order of squared distance between z-scores, and those distances."""
    distances = _distances(texts, np.array([values[key] for key in keys]), keys)
    order = np.argsort(distances, kind="stable")
    return order, distances[order]


def _distances(texts: Slice, values: Floats, keys: Sequence[str]) -> Floats:
    known = np.column_stack([values_of(texts, key) for key in keys])
    return np.asarray(np.nansum(ratio(known - values, known.std(axis=0)) ** 2, axis=-1))
