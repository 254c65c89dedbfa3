"""From a search's figures to the chances that its language, branch, family and key are right."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Arrays, Floats, Ints
from voytui.models.classifier import Classifier
from voytui.models.keys.attempt import Figures
from voytui.models.keys.kinship import BRANCH, FAMILY, LANGUAGE, Kinship
from voytui.models.keys.ranking import ranked
from voytui.reference.key_tables import UNSPACED

KEY = FAMILY + 1
"""With `LANGUAGE`, `BRANCH` and `FAMILY`, the columns of `Weighing.chances`."""
RIGHT_KEY, PARTLY_RIGHT, NOTHING_FOUND = range(3)
"""The classes of `Panel.finding`."""
FEWEST_RIVALS = 100
"""With fewer languages, a lead over the others says little, and only the fit itself counts."""
LENGTHS = (75, 150, 300, 600, 1200, 2500, 5000, 10_000, 20_000)
"""In glyphs."""


@dataclass(frozen=True, eq=False)
class Judge:
    """A few small networks that vote, on inputs kept within the range that they were fitted on."""

    bounds: Floats
    """By input: its lowest and highest value, its mean and its spread."""
    hidden: Floats
    output: Floats

    def chances(self, inputs: Floats) -> Floats:
        low, high, mean, spread = self.bounds
        scaled = (np.clip(inputs, low, high) - mean) / spread
        votes = [
            Classifier(*layers).log_chances(scaled) for layers in zip(self.hidden, self.output, strict=True)
        ]
        return np.asarray(np.exp(votes).mean(axis=0))


@dataclass(frozen=True, eq=False)
class Panel:
    """Telling a reading from chance, and a language from its relatives, rest on different measures."""

    finding: Judge
    """It also sees the text's variety, which would only let the others learn each language by heart."""
    with_words: Judge
    """Where something was found: is the language right, or only its branch, or its family, or nothing?"""
    without_words: Judge

    def chances(self, figures: Figures, inputs: Floats) -> Floats:
        """By row, in the columns `LANGUAGE`, `BRANCH`, `FAMILY` and `KEY`."""
        finding = self.finding.chances(np.hstack([inputs, np.tile(figures.variety, (len(inputs), 1))]))
        judge = self.without_words if figures.writing.form == UNSPACED else self.with_words
        akin = judge.chances(inputs).cumsum(axis=1)[:, :KEY]
        return np.column_stack([akin * (1 - finding[:, [NOTHING_FOUND]]), finding[:, RIGHT_KEY]])


@dataclass(frozen=True, eq=False)
class Weighing:
    """A search's languages, the likeliest first."""

    figures: Figures
    places: Ints
    """Of each language's best finalist."""
    chances: Floats
    """By language, in the columns `LANGUAGE`, `BRANCH`, `FAMILY` and `KEY`."""


@dataclass(frozen=True, eq=False)
class Calibration:
    ranking: Floats
    """The weights of `ranking_inputs`."""
    among_rivals: Panel
    alone: Panel
    glyph: Judge
    """Whether one glyph's letter is right, from `Polisher.firmness`."""
    usual: Floats
    """What right keys reach, by form, each of `LENGTHS`, triples or words, and lowest twentieth or median."""

    @staticmethod
    def is_among(arrays: Arrays) -> bool:
        return all(f"{judge}_bounds" in arrays for judge in _JUDGES)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        judges = [Judge(*(arrays[f"{judge}_{name}"] for name in _JUDGE_ARRAYS)) for judge in _JUDGES]
        return cls(arrays["ranking"], Panel(*judges[:3]), Panel(*judges[3:6]), judges[6], arrays["usual"])

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {"ranking": self.ranking, "usual": self.usual} | {
            f"{judge}_{name}": attrgetter(f"{judge}.{name}")(self)
            for judge in _JUDGES
            for name in _JUDGE_ARRAYS
        }

    def usual_for(self, figures: Figures) -> Floats:
        by_length = self.usual[figures.writing.form].reshape(len(LENGTHS), -1).T
        return np.array([np.interp(figures.log_length, np.log(LENGTHS), each) for each in by_length])

    def weigh(self, figures: Figures, kinship: Kinship) -> Weighing:
        if not len(figures.tables):
            return Weighing(figures, np.zeros(0, int), np.zeros((0, 4)))
        languages = ranked(figures, kinship, self.ranking)
        if kinship.groups[LANGUAGE].max() + 1 >= FEWEST_RIVALS:
            chances = self.among_rivals.chances(figures, np.hstack([languages.own, languages.leads]))
        else:
            chances = self.alone.chances(figures, languages.own)
        # The judges know more than the ranking, and may put the leader's relatives before it.
        branches = kinship.groups[BRANCH, figures.tables[languages.places]]
        order = np.lexsort((-chances[:, LANGUAGE], branches != branches[0]))
        chances = chances[order]
        # Each language is judged by itself, but only one can be right, and none before a better one.
        chances[:, LANGUAGE] = np.minimum.accumulate(chances[:, LANGUAGE])
        rest = chances[1:, LANGUAGE]
        rest *= min(1, (1 - chances[0, LANGUAGE]) / max(rest.sum(), 1e-12))
        return Weighing(figures, languages.places[order], chances)


_JUDGES = [
    *(f"{panel}.{judge.name}" for panel in ("among_rivals", "alone") for judge in fields(Panel)),
    "glyph",
]
_JUDGE_ARRAYS = ("bounds", "hidden", "output")
