"""The one calibration: how probable a reading's language is, among the relatives that fit it too.

Bits tell that a key is no accident. They do not tell Serbian from Croatian, or that the true language has no
table at all. Two linear models do: a conditional logit ranks the finalists, and logistic regressions give the
probability that the leader's language, branch and family are right.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from voytui.arrays import Arrays, Floats, Ints
from voytui.ciphers.naming.kinship import BRANCH, FAMILY, LANGUAGE, Kinship
from voytui.ciphers.naming.likeness import MEASURES
from voytui.reference.key_tables import UNSPACED, VOWELLESS

CALIBRATION = "naming"
"""The name of its part in a reference."""
NAMED_ABOVE = 0.5
"""A language, branch or family is named when it is likelier than not."""
FEWEST_RIVALS = 100
"""With fewer languages, a lead over the others says little, and only the fit itself counts."""
_RANKED = (
    "triples",
    "gain",
    "long_words",
    "commonest_met",
    "distinct_gain",
    "vocabulary",
    "commonest_known",
    "rare_words",
    "strangers",
    "has_ngrams",
    "best_gain",
)
_COMPARED = (
    "triples",
    "best_gain",
    "gain",
    "long_words",
    "triples_covered",
    "distinct_gain",
    "vocabulary",
    "rare_words",
)
_BY_RARITY = ("rare_words", "rare_overlap")
"""These mean the same only among as many languages."""
_OF_THE_FIT = [name for name in MEASURES if name not in _BY_RARITY]
_USUAL_LOG_LENGTH = 7.5
_SUREST = 8.0
"""The most log odds that a lead can count for."""


@dataclass(frozen=True, eq=False)
class Finalists:
    """The tables that fit a reading best, and all that the calibration sees of them."""

    form: int
    length: int
    tables: Ints
    measures: Floats
    """By finalist and each of `MEASURES`."""
    attested: Ints
    """By finalist: how many tables of its language were searched."""

    @property
    def size(self) -> float:
        """The logarithm of the length, centred."""
        return float(np.log(self.length) - _USUAL_LOG_LENGTH) / 2

    def columns(self, *names: str) -> Floats:
        return self.measures[:, [MEASURES.index(name) for name in names]]


@dataclass(frozen=True, eq=False)
class Naming:
    """A reading's languages, the likeliest first."""

    tables: Ints
    """The one that fits best of each language."""
    probabilities: Floats
    """By language, and for `LANGUAGE`, `BRANCH` and `FAMILY`: that it is right, if the key is."""


@dataclass(frozen=True, eq=False)
class Ranked:
    """Finalists in order, with the inputs of the logistic regressions for the first."""

    places: Ints
    """Of each language's best finalist."""
    shares: Floats
    """By language: its part of the conditional logit's weight."""
    fit: Floats
    """How well the leader fits."""
    among_rivals: Floats
    """That and its leads over the others, and both again for a table of scripture or of Wikipedia."""


def ranking_inputs(finalists: Finalists, kinship: Kinship) -> Floats:
    """Return a row for each finalist. What a measure is worth changes with the length and the form."""
    settings = [1, finalists.size, finalists.form == UNSPACED, finalists.form == VOWELLESS]
    about_table = [np.log(finalists.attested), *kinship.traits[finalists.tables].T]
    return np.column_stack([*(finalists.columns(*_RANKED) * 10 * each for each in settings), *about_table])


def ranked(finalists: Finalists, kinship: Kinship, ranking: Floats) -> Ranked:
    """Return the languages in order. `ranking` has the weights of `ranking_inputs`."""
    scores = ranking_inputs(finalists, kinship) @ ranking
    weights = np.exp(scores - scores.max())
    groups = kinship.groups[:, finalists.tables]
    akin = groups[:, :, None] == groups[:, None, :]
    shares = akin @ weights / weights.sum()
    order = np.lexsort((-scores, -shares[LANGUAGE]))
    places = order[np.sort(np.unique(groups[LANGUAGE, order], return_index=True)[1])]
    leader = places[0]

    measures = finalists.columns(*_OF_THE_FIT)[leader]
    traits = kinship.traits[finalists.tables[leader]]
    fit = [1, finalists.size, finalists.form == VOWELLESS, *measures, *traits]
    leads = [*finalists.columns(*_BY_RARITY)[leader]]
    compared = finalists.columns(*_COMPARED)
    for level in (LANGUAGE, BRANCH, FAMILY):
        # Where every finalist is akin, the worst of them stands in for a stranger.
        rival = np.where(akin[level, leader, :, None], compared.min(axis=0), compared).max(axis=0)
        share = np.clip(shares[level, leader], 1e-9, 1 - 1e-9)
        leads += [*compared[leader] - rival, np.clip(np.log(share / (1 - share)), -_SUREST, _SUREST)]
    # Most languages rest on one such table, which even the right text fits less well.
    by_kind = np.kron([1, *traits[:2]], [*fit, *leads])
    return Ranked(places, shares[LANGUAGE, places], np.array(fit), by_kind)


@dataclass(frozen=True, eq=False)
class Calibration:
    """The fitted weights."""

    ranking: Floats
    among_rivals: Floats
    """By whether the text lacks word spaces, level, and input of `Ranked.among_rivals`."""
    alone: Floats
    """The same for `Ranked.fit`."""

    @classmethod
    def of(cls, arrays: Arrays) -> Self:
        return cls(arrays["ranking"], arrays["among_rivals"], arrays["alone"])

    def named(self, finalists: Finalists, kinship: Kinship) -> Naming:
        """Return the finalists' languages with their probabilities."""
        found = ranked(finalists, kinship, self.ranking)
        form = int(finalists.form == UNSPACED)
        if kinship.groups[LANGUAGE].max() + 1 >= FEWEST_RIVALS:
            log_odds = self.among_rivals[form] @ found.among_rivals
        else:
            log_odds = self.alone[form] @ found.fit
        # A branch is at least as probable as its language.
        leader = np.maximum.accumulate((1 + np.tanh(log_odds / 2)) / 2)
        return shared_out(finalists.tables[found.places], found.shares, leader, kinship)


def shared_out(tables: Ints, shares: Floats, leader: Floats, kinship: Kinship) -> Naming:
    """Return a naming from the leader's three probabilities. The others follow by their shares."""
    languages = leader[LANGUAGE] * shares / shares[0]
    languages[1:] *= min(1, (1 - leader[LANGUAGE]) / max(languages[1:].sum(), 1e-12))
    groups = kinship.groups[:, tables]
    summed = (groups[:, :, None] == groups[:, None, :]) @ languages
    return Naming(tables, np.where(groups == groups[:, :1], leader[:, None], summed).T)
