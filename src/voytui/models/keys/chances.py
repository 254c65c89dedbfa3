"""From a search's figures to the chances that its language, branch, family and key are right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Floats, Ints
from voytui.models.classifier import Classifier
from voytui.models.keys.attempt import Figures
from voytui.models.keys.spelling_model import Fit
from voytui.reference.catalogue import SCRIPTURE, Credit
from voytui.reference.figures import Arrays
from voytui.reference.key_tables import UNSPACED, VOWELLESS, KeyTables

LANGUAGE, BRANCH, FAMILY, KEY = range(4)
"""The columns of `Weighing.chances`. The first three are also the rows of `Kinship.groups`."""
CLASSES = 8
"""Twice the nearest group that is right (3 for none), plus 1 where the key is wrong."""
FEWEST_RIVALS = 100
"""With fewer languages, a lead over the others says little, and only the fit itself counts."""
LENGTHS = (75, 150, 300, 600, 1200, 2500, 5000, 10_000, 20_000)
"""In glyphs."""
_USUAL_LOG_LENGTH = 7.5
_USUAL_LOG_WORDS = 10.0
_SUREST = 8.0
_COMPARED = [
    Fit._fields.index(name)
    for name in ("triples", "gain", "short_words", "long_words", "commonest_met", "vocabulary")
]


@dataclass(frozen=True, eq=False)
class Kinship:
    """What is known of each table, apart from its counts."""

    groups: Ints
    """By level and table: numbers for its language, branch and family."""
    traits: Floats
    """By table: whether it is of scripture, and how many words it was counted from."""

    @classmethod
    def of(cls, tables: KeyTables, credits: Sequence[Credit]) -> Self:
        scripture = np.array([credit.genre == SCRIPTURE for credit in credits])[tables.text]
        size = np.log(tables.arrays["words"]) - _USUAL_LOG_WORDS
        return cls(groups_of(credits)[:, tables.text], np.column_stack([scripture, size]))


def groups_of(credits: Sequence[Credit]) -> Ints:
    """By level and text. A language whose branch or family is not known is its own."""
    levels = [
        [credit.language for credit in credits],
        [credit.branch or credit.language for credit in credits],
        [credit.family or credit.branch or credit.language for credit in credits],
    ]
    return np.array([np.unique(names, return_inverse=True)[1] for names in levels])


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
    among_rivals: Judge
    alone: Judge
    glyph: Judge
    """Whether one glyph's letter is right, from `Polisher.firmness`."""
    usual: Floats
    """What right keys reach, by form, each of `LENGTHS`, triples or words, and lowest twentieth or median."""

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        judges = [Judge(*(arrays[f"{judge}_{name}"] for name in _JUDGE_ARRAYS)) for judge in _JUDGES]
        return cls(arrays["ranking"], judges[0], judges[1], judges[2], arrays["usual"])

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        return {"ranking": self.ranking, "usual": self.usual} | {
            f"{judge}_{name}": getattr(getattr(self, judge), name)
            for judge in _JUDGES
            for name in _JUDGE_ARRAYS
        }

    def usual_for(self, figures: Figures) -> Floats:
        by_length = self.usual[figures.writing.form].reshape(len(LENGTHS), -1).T
        return np.array([np.interp(figures.traits[0], np.log(LENGTHS), each) for each in by_length])

    def weigh(self, figures: Figures, kinship: Kinship) -> Weighing:
        if not len(figures.tables):
            return Weighing(figures, np.zeros(0, int), np.zeros((0, 4)))
        places, own, against_rivals = describe(figures, kinship, self.ranking)
        if kinship.groups[LANGUAGE].max() + 1 >= FEWEST_RIVALS:
            by_class = self.among_rivals.chances(np.hstack([own, against_rivals]))
        else:
            by_class = self.alone.chances(own)
        by_class = by_class.reshape(len(places), -1, 2)
        chances = np.column_stack(
            [by_class.sum(axis=2).cumsum(axis=1)[:, :KEY], by_class[:, :, 0].sum(axis=1)]
        )
        # Each language is judged by itself, but only one can be right, and none before a better one.
        chances[:, LANGUAGE] = np.minimum.accumulate(chances[:, LANGUAGE])
        rest = chances[1:, LANGUAGE]
        rest *= min(1, (1 - chances[0, LANGUAGE]) / max(rest.sum(), 1e-12))
        return Weighing(figures, places, chances)


_JUDGES = ("among_rivals", "alone", "glyph")
_JUDGE_ARRAYS = ("bounds", "hidden", "output")


def ranking_inputs(figures: Figures, kinship: Kinship) -> Floats:
    """By finalist. What each measure of fit is worth changes with the length and the writing."""
    form = figures.writing.form
    settings = [1, (figures.traits[0] - _USUAL_LOG_LENGTH) / 2, form == UNSPACED, form == VOWELLESS]
    about_table = [np.log(figures.attested), *kinship.traits[figures.tables].T]
    return np.column_stack([*(figures.fits * 10 * setting for setting in settings), *about_table])


def describe(figures: Figures, kinship: Kinship, ranking: Floats) -> tuple[Ints, Floats, Floats]:
    """Each language's best finalist, in order, with the inputs for its own fit and for its lead."""
    scores = ranking_inputs(figures, kinship) @ ranking
    weights = np.exp(scores - scores.max())
    groups = kinship.groups[:, figures.tables]
    akin = groups[:, :, None] == groups[:, None, :]
    shares = akin @ weights / weights.sum()
    order = np.lexsort((-scores, -shares[LANGUAGE]))
    places = order[np.sort(np.unique(groups[LANGUAGE, order], return_index=True)[1])]

    writing = figures.writing
    common = [
        *figures.traits,
        writing.form == UNSPACED,
        writing.form == VOWELLESS,
        writing.many,
        writing.annealed,
    ]
    own = np.column_stack(
        [
            np.tile(common, (len(places), 1)),
            figures.fits[places],
            np.sqrt(figures.fits[places, Fit._fields.index("long_words")]),
            kinship.traits[figures.tables[places]],
        ]
    )
    compared = figures.fits[:, _COMPARED]
    leads = [np.log(figures.attested[places])]
    for level in (LANGUAGE, BRANCH, FAMILY):
        # Where every finalist is akin, the worst of them stands in for a stranger.
        rivals = np.where(akin[level, places, :, None], compared.min(axis=0), compared).max(axis=1)
        share = np.clip(shares[level, places], 1e-9, 1 - 1e-9)
        leads += [compared[places] - rivals, np.clip(np.log(share / (1 - share)), -_SUREST, _SUREST)]
    return places, own, np.column_stack(leads)
