"""Words with their figures, each with a strip of where it falls."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from voytui.arrays import Ints
from voytui.document import Column
from voytui.report.word_table import word_table
from voytui.searching.matches import histogram
from voytui.searching.strips import strip
from voytui.tui.open_text import Reading
from voytui.tui.widgets.grid import Grid, Special

_COLUMNS_BEFORE_THE_STRIP = 3


class WordGrid(Grid):
    """Its rows are word ids."""

    def __init__(self, reading: Reading, columns: Sequence[str], *, title: str = "", empty: str) -> None:
        super().__init__(empty=empty)
        self._reading = reading
        self._column_keys = columns
        self._heading = title or reading.unit.title()

    def is_marked(self, row: int) -> bool:
        return self._reading.text.vocabulary[row] in self._reading.stars

    def show_words(self, words: Ints) -> None:
        text = self._reading.text
        index = self._reading.concordance
        table = word_table(self._reading.words, ready_only=True)
        shown = [column for key in self._column_keys for column in table.columns if column.key == key]
        shown[0] = replace(shown[0], title=self._heading)
        about = "Where it falls, from the text's start to its end."
        shown.insert(_COLUMNS_BEFORE_THE_STRIP, Column("where", "Where", range(text.types), help=about))
        special = {
            "word": Special(order=lambda: np.argsort(index.alphabetical)),
            "where": Special(
                draw=lambda word, width: strip(histogram(index.positions(word), len(text), width)),
                order=lambda: np.arange(text.types),
                style="drawn",
                exported=False,
            ),
        }
        self.show(replace(table, columns=shown), words, special)
