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

    def __init__(self, text: Text, known: WordColumns | None = None, estimated: bool = False) -> None:
        self.text = text
        self.estimated = estimated
        self.known = {"count": text.counts, **(known or {})}

    def __len__(self) -> int:
        return self.text.types

    def __getitem__(self, column: str) -> NDArray[Any]:
        if column not in self.known:
            self.known[column] = self._work_out(column)
        return self.known[column]

    def _work_out(self, column: str) -> Floats:
        text = self.text
        match column:
            case "intermittency":
                return intermittency(text.ids, text.counts)
            case "omega":
                return omega(text, self["intermittency"])
            case "p":
                return burst_p(np.where(text.readable, self["intermittency"], np.nan), text.counts, len(text))
            case "q":
                return false_discovery_q(self["p"])
            case "information":
                return self.information.by_word
            case _ if column in COLUMNS:
                return np.full(len(self), np.nan)
        raise KeyError(column)

    @cached_property
    def information(self) -> Information:
        return information(self.text)

    def ranked(self, by: str = "omega") -> Ints:
        """Return all word ids, highest first; words without a value come last, by count."""
        return np.lexsort((-self.text.counts, -self[by]))

    def keywords(self, top: int | None = 50, by: str = "omega") -> Ints:
        """Return the ids of the `top` words that have a value in the column `by`, highest first."""
        order = self.ranked(by)
        return np.extract(~np.isnan(self[by][order]), order)[:top]

    def rows(self, ids: Ints | None = None) -> list[dict[str, Any]]:
        """Return a row of plain values for these words, or for all by Ω. None is undefined."""
        ids = self.ranked() if ids is None else ids
        columns = {"word": self.text.spelt(ids)} | {name: self[name][ids].tolist() for name in COLUMNS}
        return [
            {
                name: defined(cell) if isinstance(cell, float) else cell
                for name, cell in zip(columns, row, strict=True)
            }
            for row in zip(*columns.values(), strict=True)
        ]
