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
LEVEL = 0.05
"""A text is compatible where c is above this."""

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


class Framework:
    """The paper's sets of texts at one length: a text for each language, and books in two of them.

    A reference without the paper's languages gives the first text of each that it has, and the books
    of the two with most.
    """

    def __init__(self, samples: Slice) -> None:
        self.texts = texts = samples.natural.where(samples.natural.opening)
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
        return min(
            (float(values_of(books, key).std(ddof=1)) for books in self.books.values()), default=np.nan
        )

    def compatibility(self, key: str, value: float, texts: Slice | None = None) -> float | None:
        """Eq. 1: twice the smaller tail of a sum of Gaussians, one on each text's value."""
        below = scipy.special.ndtr(
            ratio(value - values_of(texts or self.panel, key), self.bandwidth(key))
        ).mean()
        return defined(2 * min(below, 1 - below))


def values_of(texts: Slice, key: str) -> Floats:
    return from_feature(key, texts.column(key))


def nearest(texts: Slice, values: dict[str, float], keys: Sequence[str]) -> tuple[Ints, Floats]:
    """Eq. 3: the rows in order of squared distance between z-scores, and those distances."""
    known = np.column_stack([values_of(texts, key) for key in keys])
    z = ratio(known - [values[key] for key in keys], known.std(axis=0))
    distances = np.nansum(z**2, axis=1)
    order = np.argsort(distances, kind="stable")
    return order, distances[order]
