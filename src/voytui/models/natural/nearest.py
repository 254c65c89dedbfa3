"""The real texts, genres and periods whose word statistics are nearest a text's."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats
from voytui.models.natural.model import Model
from voytui.reference.catalogue import Credit
from voytui.reference.samples import NATURAL, Slice
from voytui.reference.store import Reference

NEIGHBOURS = 20
UNDATED = "undated"
_ERAS = {500: "before 500", 1200: "500 to 1200", 1500: "1200 to 1500", 1700: "1500 to 1700"}
_LAST_ERA = "since 1700"


@dataclass(frozen=True)
class NearText:
    title: str
    author: str
    language: str
    genre: str
    period: str
    distance: float
    """In units of the median real text's distance from the centre."""


@dataclass(frozen=True)
class Share:
    name: str
    share: float


@dataclass(frozen=True)
class Nearest:
    texts: list[NearText]
    genres: list[Share]
    """Of the nearest texts, each weighted as in the model so that a large genre does not win by size."""
    periods: list[Share]


class Neighbourhood:
    def __init__(self, model: Model, samples: Slice, reference: Reference) -> None:
        """`samples` are those that the model was fitted on."""
        real = samples.kind == NATURAL
        self._model = model
        self._credits = reference.credits
        self._text = samples.text[real]
        self._weights = np.bincount(samples.text, model.weights)
        self._places = model.place(model.deviations(samples.values[real]))

    def around(self, deviations: Floats) -> Nearest:
        gaps = self._places - self._model.place(deviations)
        distances = np.sqrt((gaps * gaps).mean(axis=1)) / self._model.usual_distance
        order = np.argsort(distances)
        nearest_windows = order[np.sort(np.unique(self._text[order], return_index=True)[1])][:NEIGHBOURS]
        texts = self._text[nearest_windows]
        credits = [self._credits[text] for text in texts]
        return Nearest(
            [
                NearText(each.title, each.author, each.language_name, each.genre, each.period, distance)
                for each, distance in zip(credits, distances[nearest_windows].tolist(), strict=True)
            ],
            _shares((credit.genre for credit in credits), self._weights[texts]),
            _shares(map(era_of, credits), self._weights[texts]),
        )


def era_of(credit: Credit) -> str:
    if credit.year is None:
        return UNDATED
    return next((name for end, name in _ERAS.items() if credit.year < end), _LAST_ERA)


def _shares(names: Iterable[str], weights: Floats) -> list[Share]:
    totals: defaultdict[str, float] = defaultdict(float)
    for name, share in zip(names, (weights / weights.sum()).tolist(), strict=True):
        totals[name] += share
    return [Share(name, totals[name]) for name in sorted(totals, key=totals.__getitem__, reverse=True)]
