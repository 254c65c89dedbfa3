"""The word table: a row for each word, with the costlier columns worked out when first asked for."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voytui.arrays import Floats, Ints, defined
from voytui.engine.information import Information, information
from voytui.engine.intermittency import intermittency, omega
from voytui.engine.significance import burst_p, false_discovery_q
from voytui.text.model import Text

WordColumns = Mapping[str, NDArray[Any]]

COLUMNS = {
    "count": "How often the word occurs.",
    "intermittency": "How uneven its gaps are: about 1 at random, more for bursts.",
    "omega": "Keyword score: bursty and frequent words score high.",
    "selectivity": "How often it reuses the same neighbours.",
    "degree": "How many different words stand beside it.",
    "clustering": "The share of its neighbours that are neighbours of each other.",
    "path_length": "Its mean number of steps to every other word.",
    "p": "The chance of such bursts, were it placed at random.",
    "q": "The share of false discoveries to expect among words at least this significant.",
    "information": "The bits per word of text that it tells about the place in the text.",
    "repeats": "How often it directly follows itself.",
}


class WordTable:
    """`table["omega"]` is an array by word id, with NaN where undefined; `rows()` gives plain values.

    Made from a text alone, it has the keyword columns at once and the network's columns as NaN.
    """

    def __init__(self, text: Text, measured: WordColumns | None = None, estimated: bool = False) -> None:
        self.text, self.estimated = text, estimated
        self.measured = measured or {"intermittency": intermittency(text.ids, text.counts)}

    def __len__(self) -> int:
        return self.text.types

    def __getitem__(self, column: str) -> NDArray[Any]:
        if column == "count":
            return self.text.counts
        if column == "information":
            return self.information.by_word
        if column in ("omega", "p", "q"):
            return np.asarray(getattr(self, column))
        if column not in COLUMNS:
            raise KeyError(column)
        return self.measured.get(column, np.broadcast_to(np.nan, len(self)))

    @cached_property
    def omega(self) -> Floats:
        return omega(self.text, self["intermittency"])

    @cached_property
    def p(self) -> Floats:
        tested = np.where(self.text.readable, self["intermittency"], np.nan)
        return burst_p(tested, self.text.counts, len(self.text))

    @cached_property
    def q(self) -> Floats:
        return false_discovery_q(self.p)

    @cached_property
    def information(self) -> Information:
        return information(self.text)

    def ranked(self, by: str = "omega") -> Ints:
        """All word ids, highest first; words without a value come last, by count."""
        return np.lexsort((-self.text.counts, -self[by]))

    def keywords(self, top: int | None = 50, by: str = "omega") -> Ints:
        order = self.ranked(by)
        return order[~np.isnan(self[by][order])][:top]

    def rows(self, ids: Ints | None = None) -> list[dict[str, Any]]:
        """The given words, or all by Ω. None is undefined."""
        ids = self.ranked() if ids is None else ids
        columns = {"word": self.text.spelt(ids)} | {name: self[name][ids].tolist() for name in COLUMNS}
        return [
            {name: defined(cell) if isinstance(cell, float) else cell for name, cell in zip(columns, row, strict=True)}
            for row in zip(*columns.values(), strict=True)
        ]
