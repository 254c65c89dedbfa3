"""The real texts whose word statistics are nearest a text's."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats
from voytui.models.natural.model import Model
from voytui.reference.catalogue import Credit
from voytui.reference.store import Reference

NEIGHBOURS = 20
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


def nearest_texts(model: Model, reference: Reference, deviations: Floats) -> list[tuple[Credit, float]]:
    """Return the `NEIGHBOURS` nearest texts, each with the Mahalanobis distance of its nearest window."""
    real = model.samples.natural
    gaps = model.place(model.deviations(real.values)) - model.place(deviations)
    distances = np.sqrt((gaps * gaps).mean(axis=1)) / model.usual_distance
    order = np.argsort(distances)
    windows = order[np.sort(np.unique(real.text[order], return_index=True)[1])][:NEIGHBOURS]
    return [(reference.credits[real.text[window]], float(distances[window])) for window in windows]


def era_of(credit: Credit) -> str:
    """Return the span of years that the text was written in, such as "1200 to 1500", or "undated"."""
    if credit.year is None:
        return "undated"
    return next((name for end, name in _ERAS.items() if credit.year < end), _LAST_ERA)


def shares(names: Iterable[str]) -> list[Share]:
    """Return each name's share of them all, the commonest first."""
    counts = Counter(names)
    return [Share(name, count / counts.total()) for name, count in counts.most_common()]
