"""Words with their statistics, each with a strip of where it falls."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

import numpy as np
from textual.binding import BindingType

from voytui.arrays import Ints
from voytui.document import Column
from voytui.report.word_table import word_table
from voytui.searching.matches import histogram
from voytui.searching.strips import strip
from voytui.tui.keys import STAR_KEY
from voytui.tui.messages import Star, to_search
from voytui.tui.open_text import Reading
from voytui.tui.widgets.grid import Computed, Grid, Special

if TYPE_CHECKING:
    from voytui.ciphers.key import Key

_COLUMNS_BEFORE_THE_STRIP = 3
READING = "reading"


def reading_of(word: str, key: "Key") -> str:
    """To stand beside the word, where a blank would say nothing."""
    read = key.read(word)
    return read.strip() or ("(space)" if read else "(nothing)")


def reading_column(key: "Key", words: Sequence[str]) -> Column:
    """Return the column of the words' readings, whose heading warns if the key is not trusted."""
    read = Computed(len(words), lambda row: reading_of(words[row], key))
    if key.trusted:
        return Column(READING, "Reading", read, help=f"Under the key into {key.language_name}.")
    return Column(READING, "Untrusted", read, help="Under a key that is not trusted: it may well be chance.")


class WordGrid(Grid):
    """Its rows are word ids."""

    BINDINGS: ClassVar[list[BindingType]] = [STAR_KEY]

    def __init__(self, reading: Reading, columns: Sequence[str], *, title: str = "", empty: str) -> None:
        super().__init__(empty=empty)
        self._reading = reading
        self._column_keys = columns
        self._heading = title or reading.unit.title()

    def is_marked(self, row: int) -> bool:
        return self._reading.text.vocabulary[row] in self._reading.stars

    def action_star(self) -> None:
        if self.row is not None:
            self.post_message(Star(self.row))

    def action_select(self) -> None:
        if self.row is not None:
            self.post_message(to_search(self.row))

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
        if key := self._reading.shown_key:
            shown.insert(1, reading_column(key, text.vocabulary))
            special[READING] = Special(order=lambda: np.argsort(key.read_each(text.vocabulary)), style="lit")
        self.show(replace(table, columns=shown), words, special)
