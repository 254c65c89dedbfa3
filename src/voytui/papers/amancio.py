"""Paper 1's framework: its panel, compatibility c, the four ζ conditions and its rankings."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy

from voytui.arrays import Floats, Ints, correlation, defined, ratio
from voytui.engine.catalogue import MEASUREMENTS
from voytui.reference.catalogue import BOOK, TESTAMENT
from voytui.reference.profile import from_feature
from voytui.reference.store import Reference, Slice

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
        is_papers = set(PANEL) <= set(texts.language[texts.genre == TESTAMENT].tolist())
        self.panel = self.first_texts(PANEL if is_papers else sorted(languages))
        books = {
            code: texts.where((texts.language == code) & (texts.genre == BOOK)) for code in sorted(languages)
        }
        most = sorted(books, key=lambda code: (code not in BOOK_LANGUAGES, -len(books[code].text)))
        self.books = {code: books[code] for code in [code for code in most if len(books[code].text) >= 3][:2]}

    def first_texts(self, languages: Sequence[str]) -> Slice:
        """For each language, its first Testament or else its first book."""
        rows = np.zeros(len(self.texts.text), bool)
        for code in languages:
            own = np.flatnonzero(self.texts.language == code)
            rows[own[np.argmax(self.texts.genre[own] == TESTAMENT)]] = True
        return self.texts.where(rows)

    def bandwidth(self, key: str) -> float:
        return min((float(_values(books, key).std(ddof=1)) for books in self.books.values()), default=np.nan)

    def compatibility(self, key: str, value: float, texts: Slice | None = None) -> float | None:
        """Eq. 1: twice the smaller tail of a sum of Gaussians, one on each text's value."""
        below = scipy.special.ndtr(
            ratio(value - _values(texts or self.panel, key), self.bandwidth(key))
        ).mean()
        return defined(2 * min(below, 1 - below))


def _values(texts: Slice, key: str) -> Floats:
    return from_feature(key, texts.column(key))


def nearest(texts: Slice, values: dict[str, float], keys: Sequence[str]) -> tuple[Ints, Floats]:
    """Eq. 3: the rows in order of squared distance between z-scores, and those distances."""
    known = np.column_stack([_values(texts, key) for key in keys])
    z = ratio(known - [values[key] for key in keys], known.std(axis=0))
    distances = np.nansum(z**2, axis=1)
    order = np.argsort(distances, kind="stable")
    return order, distances[order]


def combine_rankings(rankings: Sequence[Sequence[str]]) -> list[tuple[str, float]]:
    """Eq. 4: the languages by log10 of the product of their normalised ranks, best first.

    The paper divides by the number of texts, which there equals the number of languages. Only the
    latter makes each factor a probability; the order is the same.
    """
    shared = set.intersection(*map(set, rankings)) if rankings else set()
    scores = {
        code: sum(float(np.log10((each.index(code) + 1) / len(each))) for each in rankings) for code in shared
    }
    return sorted(scores.items(), key=lambda pair: (pair[1], pair[0]))


def variation_interval(values: Floats) -> tuple[float, float]:
    """The 95% interval of v = sd / mean, from the noncentral t distribution (McKay 1932)."""
    root = len(values) ** 0.5
    t = root * float(ratio(abs(values.mean()), values.std(ddof=1)))
    high, low = scipy.special.nctdtrinc(len(values) - 1, [0.025, 0.975], t)
    return float(ratio(root, high)), np.inf if low <= 0 else root / float(low)


def table_one(reference: Reference, length: int | None = None) -> dict[str, Any]:
    """Paper 1's Table 1 for this reference. `new` is the set with a text for each language."""
    length = int(np.clip(length or VOYNICH_LENGTH, reference.lengths[0], reference.lengths[-1]))
    framework = Framework(reference.at(length))
    sets = {"new": framework.panel, **framework.books}
    holds_one = reference.interpolate(reference.distances, length) <= 1
    rows = {key: _row(framework, sets, key, holds_one[:, column]) for column, key in enumerate(MEASUREMENTS)}
    return {
        "reference": reference.name,
        "tokens": length,
        "panel": framework.panel.language.tolist(),
        "sets": {name: len(texts.text) for name, texts in sets.items()},
        "measurements": rows,
    }


def _row(framework: Framework, sets: dict[str, Slice], key: str, holds_one: np.ndarray) -> dict[str, Any]:
    values = {name: _values(texts, key) for name, texts in sets.items()}
    varied = {name: each for name, each in values.items() if len(each) > 1}
    v = {name: float(ratio(each.std(ddof=1), abs(each.mean()))) for name, each in varied.items()}
    intervals = {name: variation_interval(each) for name, each in varied.items()}
    rho = {
        name: float(holds_one[texts.text].mean())
        for name, texts in sets.items()
        if MEASUREMENTS[key].normalised
    }
    c = {
        code: framework.compatibility(key, float(_values(framework.first_texts([code]), key)[0]), books)
        for code, books in framework.books.items()
    }
    comparable = "new" in v and bool(framework.books)
    vocabularies = np.concatenate([_values(texts, "M") for texts in sets.values()])
    return {
        "mean": {name: defined(each.mean()) for name, each in values.items()},
        "sd": {name: defined(each.std(ddof=1)) for name, each in varied.items()},
        "rho": rho,
        "v": {name: defined(each) for name, each in v.items()},
        "v_interval": {name: [defined(end) for end in ends] for name, ends in intervals.items()},
        "v_ratio": {code: defined(ratio(v.get("new", np.nan), v[code])) for code in framework.books},
        "c": c,
        "R_M": defined(correlation(np.concatenate(list(values.values())), vocabularies)),
        "zeta1": not any(rho.values()) if rho else None,
        "zeta2": all(v["new"] > v[code] for code in c) if comparable else None,
        "zeta3": all(_apart(intervals["new"], intervals[code]) for code in c) if comparable else None,
        "zeta4": all((each or 0) > 0.05 for each in c.values()) if c else None,
    }


def _apart(one: tuple[float, float], other: tuple[float, float]) -> bool:
    shared = min(one[1], other[1]) - max(one[0], other[0])
    return bool(shared <= 0.05 * min(max(one[1], other[1]) - min(one[0], other[0]), 1e3))
