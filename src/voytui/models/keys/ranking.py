"""Put a search's languages in order, and describe each for the judges of its chances."""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.models.keys.attempt import Figures
from voytui.models.keys.kinship import BRANCH, FAMILY, LANGUAGE, Kinship
from voytui.models.keys.likeness import MEASURES
from voytui.reference.key_tables import UNSPACED, VOWELLESS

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
)
_COMPARED = ("triples", "gain", "long_words", "triples_covered", "distinct_gain", "vocabulary", "rare_words")
_BY_RARITY = ("rare_words", "rare_overlap")
"""These mean the same only among as many languages."""
_OF_THE_FIT = [name for name in MEASURES if name not in _BY_RARITY]
_USUAL_LOG_LENGTH = 7.5
_SUREST = 8.0
_MOST_YEARS = 500


@dataclass(frozen=True, eq=False)
class Ranked:
    """A search's languages, the likeliest first. Each array has a row for each."""

    places: Ints
    """Of its best finalist."""
    own: Floats
    """The text's length and writing, how well it fits, and what kind of table it fits."""
    leads: Floats
    """How it stands among its rivals."""


def ranking_inputs(figures: Figures, kinship: Kinship) -> Floats:
    """By finalist. What each measure of fit is worth changes with the length and the writing."""
    form = figures.writing.form
    settings = [1, (figures.log_length - _USUAL_LOG_LENGTH) / 2, form == UNSPACED, form == VOWELLESS]
    about_table = [np.log(figures.attested), *kinship.traits[figures.tables].T]
    return np.column_stack(
        [*(figures.columns(*_RANKED) * 10 * setting for setting in settings), *about_table]
    )


def ranked(figures: Figures, kinship: Kinship, ranking: Floats) -> Ranked:
    """`ranking` has the weights of `ranking_inputs`."""
    scores = ranking_inputs(figures, kinship) @ ranking
    weights = np.exp(scores - scores.max())
    groups = kinship.groups[:, figures.tables]
    akin = groups[:, :, None] == groups[:, None, :]
    shares = akin @ weights / weights.sum()
    order = np.lexsort((-scores, -shares[LANGUAGE]))
    places = order[np.sort(np.unique(groups[LANGUAGE, order], return_index=True)[1])]
    tables = figures.tables[places]

    writing = figures.writing
    common = [
        figures.log_length,
        writing.form == UNSPACED,
        writing.form == VOWELLESS,
        writing.many,
        writing.annealed,
    ]
    own = [
        np.tile(common, (len(places), 1)),
        figures.columns(*_OF_THE_FIT)[places],
        np.sqrt(figures.columns("long_words")[places]),
        kinship.traits[tables],
    ]
    leads = [figures.columns(*_BY_RARITY)[places], _nearest_rivals(tables, kinship)]
    compared = figures.columns(*_COMPARED)
    for level in (LANGUAGE, BRANCH, FAMILY):
        # Where every finalist is akin, the worst of them stands in for a stranger.
        rivals = np.where(akin[level, places, :, None], compared.min(axis=0), compared).max(axis=1)
        share = np.clip(shares[level, places], 1e-9, 1 - 1e-9)
        leads += [compared[places] - rivals, np.clip(np.log(share / (1 - share)), -_SUREST, _SUREST)]
    return Ranked(places, np.column_stack(own), np.column_stack(leads))


def _nearest_rivals(tables: Ints, kinship: Kinship) -> Floats:
    """What a lead is worth depends on the rival: an earlier or later stage, say, or one book of scripture."""
    rivals = np.full(len(tables), tables[0])
    rivals[0] = tables[:2][-1]
    years = np.clip(kinship.years[rivals] - kinship.years[tables], -_MOST_YEARS, _MOST_YEARS)
    return np.column_stack([years, kinship.traits[rivals]])
