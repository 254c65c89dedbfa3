"""The text as written, wrapped lazily, with one word lit."""

import unicodedata
from functools import cached_property

import numpy as np
import regex

from voytui.display import isolated, printable
from voytui.report.cells import width_of
from voytui.text.model import Text
from voytui.text.prose import word_pattern
from voytui.tui.widgets.rows import Piece, Rows

_SLACK = 14
_WIDEST = 110


class Reader(Rows):
    """A long line is cut at the first space after every so many characters, so any row is found at once."""

    def __init__(self, text: Text) -> None:
        super().__init__()
        self._text = text
        self._first, last = int(text.line_of[0]), int(text.line_of[-1])
        self._source = text.lines["source"][self._first : last + 1]
        self._labels = text.lines["label"][self._first : last + 1]
        self._gutter = 3 + max(
            len(str(label)) for label in self._labels[:: len(self._labels) // 500 + 1][::-1]
        )
        self._lit: regex.Pattern[str] | None = None
        self.position: int | None = None
        self._current = (-1, -1)
        self._room, self._step, self._starts = 0, 1, np.arange(len(self._source) + 1)

    @cached_property
    def _lengths(self) -> np.ndarray:
        return np.fromiter(map(len, self._source), int)

    def on_resize(self) -> None:
        room = max(20, min(self.size.width - 2 - self._gutter, _WIDEST))
        sample = "".join(line[:200] for line in self._source[:: len(self._source) // 50 + 1])
        room = room * 5 // 9 if width_of(sample) > 1.1 * len(sample) else room
        if room != self._room:
            line = self._line_at(self.cursor)
            self._room, self._step = room, max(room - _SLACK, room // 2)
            rows = 1 + np.maximum(0, -((room - self._lengths) // self._step))
            self._starts = np.concatenate([[0], rows.cumsum()])
            self.set_count(int(self._starts[-1]))
            self.cursor = int(self._starts[line])
            if self.position is not None:
                self.open_at(self.position)

    def _line_at(self, row: int) -> int:
        return int(self._starts.searchsorted(row, "right")) - 1

    def _cut(self, line: int, piece: int) -> int:
        source: str = self._source[line]
        if piece == 0 or piece >= self._starts[line + 1] - self._starts[line]:
            return len(source) if piece else 0
        space = source.find(" ", piece * self._step, piece * self._step + self._room - self._step)
        return space + 1 if space >= 0 else piece * self._step

    def row_text(self, row: int) -> str:
        line = self._line_at(row)
        piece = row - int(self._starts[line])
        return _shown(self._source[line][self._cut(line, piece) : self._cut(line, piece + 1)])

    def token_at_cursor(self) -> int:
        """The first token of the cursor's line, or of the next line that has any."""
        return int(self._text.line_of.searchsorted(self._first + self._line_at(self.cursor)))

    @property
    def at_current(self) -> bool:
        return self.cursor == self._current[0]

    def open_at(self, position: int) -> None:
        """Light this token's word everywhere, and go to the token."""
        text, self.position = self._text, position
        self._lit = word_pattern(text.vocabulary[text.ids[position]], text.tokenising)
        line = int(text.line_of[position]) - self._first
        earlier = np.count_nonzero(
            text.ids[text.line_of.searchsorted(text.line_of[position]) : position] == text.ids[position]
        )
        self._current = (int(self._starts[line]), -1)
        for row in range(self._starts[line], self._starts[line + 1]):
            found = len(self._lit.findall(self.row_text(row)))
            if earlier < found:
                self._current = (row, int(earlier))
                break
            earlier -= found
        self.move_to(self._current[0], centre=True)

    def pieces(self, row: int) -> list[Piece]:
        if row >= self.count:
            return []
        line, text, done = self._line_at(row), self.row_text(row), 0
        label = printable(str(self._labels[line])) if row == self._starts[line] else ""
        margin = f"{'›' if row == self.cursor else ' '}{label:>{self._gutter - 2}} "
        pieces = [(margin, "cursor" if row == self.cursor else "muted"), (" ", "")]
        for number, found in enumerate(self._lit.finditer(text) if self._lit else ()):
            style = "cursor" if (row, number) == self._current else "lit"
            pieces += [(text[done : found.start()], ""), (found[0], style)]
            done = found.end()
        return [*pieces, (isolated(text[done:]), "")]


def _shown(source: str) -> str:
    return printable(unicodedata.normalize("NFC", source.replace("\xad", "").replace("\f", " ")))
