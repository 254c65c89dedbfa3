"""Where each token of a reading goes, so that it stands under the word that it reads."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import numpy as np

from voytui.arrays import Ints
from voytui.display import isolated, printable
from voytui.report.cells import width_of
from voytui.text.interlinear import tokens_on_line
from voytui.text.letters import folded
from voytui.text.model import Text

Respell = Callable[[list[str]], list[str]]
"""Gives a reading for each of some tokens."""
Setting = Literal["aligned", "joined", "joined backwards"]
"""Each reading stands under its token, or those of signs run together as words."""

_MOST_ALIGNED = 2000
"""Tokens in a line. Those of a longer line, which may be a whole book, are spread evenly."""
_FARTHEST_WORD = 40
_LINES_KEPT = 200


def shown(source: str) -> str:
    """Return a line of the file as a terminal can show it, without soft hyphens or controls."""
    return printable(unicodedata.normalize("NFC", source.replace("\xad", "").replace("\f", " ")))


@dataclass(frozen=True)
class _Line:
    first: int
    """The position of its first token."""
    offsets: Ints
    """Where in the source each token belongs."""
    is_aligned: bool


class Beneath:
    def __init__(self, text: Text, respell: Respell | None, setting: Setting) -> None:
        self._setting = setting
        self._text = text
        self._original = text.original or text
        self._respell = respell or list
        self._line = lru_cache(_LINES_KEPT)(self._find_offsets)

    def offset_of(self, position: int) -> int:
        line = self._line(int(self._text.line_of[position]))
        return int(line.offsets[position - line.first])

    def laid_out(self, number: int, span: tuple[int, int], room: int) -> list[tuple[int, str, str]]:
        """Each token that belongs under this span of a line: its position, the blanks before it, itself."""
        line = self._line(number)
        source: str = self._text.lines["source"][number]
        start, stop = line.offsets.searchsorted(span).tolist()
        positions = range(line.first + start, line.first + stop)
        words = list(map(printable, self._respell(self._text.spelt(self._text.ids[positions]))))
        if self._setting != "aligned":
            joined = [(position, "", word) for position, word in zip(positions, words, strict=True)]
            return joined[::-1] if self._setting == "joined backwards" else joined
        gaps = [self._text.space if place else "" for place in range(len(words))]
        if line.is_aligned:
            columns = [
                width_of(shown(source[span[0] : offset])) for offset in line.offsets[start:stop].tolist()
            ]
            gaps = _aligned(words, gaps, columns, room) or gaps
        return list(zip(positions, gaps, map(isolated, words), strict=True))

    def _find_offsets(self, number: int) -> _Line:
        source: str = self._text.lines["source"][number]
        own = tokens_on_line(self._text, number)
        written = self._original.ids[tokens_on_line(self._original, number)]
        count = own.stop - own.start
        if count != len(written) or count > _MOST_ALIGNED:
            return _Line(own.start, np.arange(count) * len(source) // max(count, 1), is_aligned=False)
        sought = folded(source) if self._original.tokenising == "prose" else source
        offsets = []
        end = 0
        for word in self._original.spelt(written):
            # A word that was mended in reading is not there as it is spelt, and follows the one before.
            found = sought.find(word, end, end + len(word) + _FARTHEST_WORD)
            offsets.append(min(found if found >= 0 else end, len(source) - 1))
            end = found + len(word) if found >= 0 else end
        return _Line(own.start, np.array(offsets, np.intp), is_aligned=True)


def _aligned(words: list[str], least: list[str], columns: list[int], room: int) -> list[str] | None:
    """The blanks that bring each word to its column, or as near as it can come. None if they do not fit."""
    gaps = []
    used = 0
    for word, gap, column in zip(words, least, columns, strict=True):
        gaps.append(gap.ljust(column - used))
        used += len(gaps[-1]) + width_of(word)
    return gaps if used <= room else None
