"""The text with its reading beneath, in which one glyph's letter is lit."""

from collections.abc import Iterator

import numpy as np

from voytui.ciphers.key import UNREAD, Key
from voytui.display import isolated, printable
from voytui.tui.widgets.reader import Reader
from voytui.tui.widgets.rows import Piece

_SPACE = "·"
"""For a glyph that stands for a word space, so that it too can be lit."""


class KeyedReader(Reader):
    key: Key | None = None
    glyph: str | None = None

    def show_key(self, key: Key | None, glyph: str | None) -> None:
        """The text stays where it is scrolled to."""
        had_key = self.key is not None
        self.key = key
        self.glyph = glyph
        letters = key.letters if key else {}
        self._letters = {each: _SPACE if letter == " " else letter for each, letter in letters.items()}
        if had_key != (key is not None):
            self.show_beneath(self._read_each if key else None)
        self.redraw()

    def _read_each(self, words: list[str]) -> list[str]:
        return self.key.read_each(words) if self.key else words

    def _glyphs_at(self, position: int) -> list[str]:
        return self.key.glyphs_in(self._text.vocabulary[self._text.ids[position]]) if self.key else []

    def _read_token(self, position: int, reading: str) -> list[Piece]:
        if not self.key:
            return super()._read_token(position, reading)
        glyphs = self._glyphs_at(position)
        pieces = [
            (printable(self._letters.get(glyph, UNREAD)), "lit" if glyph == self.glyph else "drawn")
            for glyph in (glyphs[::-1] if self.key.reversal else glyphs)
        ]
        whole = "".join(letter for letter, _ in pieces)
        return [*pieces, (isolated(whole).removeprefix(whole), "drawn")]

    def tokens_shown(self) -> list[int]:
        self._reveal_cursor()
        places = map(self._place_of, range(self.top, min(self.top + self.page_height, self.count)))
        return [
            position
            for line, piece, is_beneath in places
            if is_beneath
            for position, _, _ in self._laid_out(line, piece)
        ]

    def reveal_glyph(self) -> None:
        """Go to where it is written, unless such a place is on screen."""
        shown = self.tokens_shown()
        if shown and not any(self.glyph in self._glyphs_at(position) for position in shown):
            self.step(1)

    def step(self, direction: int) -> None:
        """To the glyph's nearest place off the screen, coming round at the text's end."""
        shown = self.tokens_shown()
        if not (shown and self._beneath):
            return
        position = next(self._places_from(shown[-1] + 1 if direction > 0 else shown[0], direction), None)
        if position is not None:
            line = int(self._text.line_of[position]) - self._first
            self.move_to(self._row_at(line, self._beneath.offset_of(position)), centre=True)

    def _places_from(self, position: int, direction: int) -> Iterator[int]:
        glyph = self.glyph or ""
        text = self._text
        may_have_it = np.fromiter((glyph in word for word in text.vocabulary), bool)
        places = np.flatnonzero(may_have_it[text.ids])
        in_order = np.roll(places, -int(places.searchsorted(position)))[::direction]
        return (int(place) for place in in_order if glyph in self._glyphs_at(place))
