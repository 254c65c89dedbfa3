"""Each match in its context."""

from collections.abc import Callable
from functools import partial

import numpy as np

from voytui.display import printable
from voytui.document import Column, Table
from voytui.searching.concordance import Concordance
from voytui.searching.matches import Matches
from voytui.tui.widgets.grid import Computed, Grid, Special

_EXPORTED_WORDS = 8
_CELLS_A_WORD = 2
"""At the least, with its space."""


class ConcordanceGrid(Grid):
    def __init__(self, index: Concordance) -> None:
        super().__init__(id="concordance")
        self._index = index
        self.matches: Matches | None = None

    def show_matches(self, matches: Matches) -> None:
        self.matches = matches
        text = matches.text

        def column(key: str, title: str, cell: Callable[[int], str]) -> Column:
            return Column(key, title, Computed(len(matches), cell))

        def drawn(context: Callable[[int, int], str], row: int, width: int) -> str:
            return printable(context(row, width // _CELLS_A_WORD + 1))

        place_title = "Place" if "page" in text.lines else "Line"
        columns = [
            column("place", place_title, lambda row: text.place(matches.positions[row])),
            column("left", "Left", partial(matches.before, reach=_EXPORTED_WORDS)),
            column("word", "Match", matches.written),
            column("right", "Right", partial(matches.after, reach=_EXPORTED_WORDS)),
        ]
        by_context = partial(self._index.context_order, matches)
        special = {
            "place": Special(order=partial(np.arange, len(matches)), style="muted"),
            "left": Special(partial(drawn, matches.before), partial(by_context, -1), right=True),
            "word": Special(order=partial(self._index.order_by, matches, range(matches.length)), style="lit"),
            "right": Special(partial(drawn, matches.after), partial(by_context, 1)),
        }
        self.show(Table("Concordance", columns), special=special)

    def text_line(self) -> int | None:
        if not (self.visible and self.matches) or self.row is None:
            return None
        return int(self.matches.text.line_of[self.matches.positions[self.row]])
