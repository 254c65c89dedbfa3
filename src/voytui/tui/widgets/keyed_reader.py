"""The cipher with each letter under its sign, and a cursor that goes from sign to sign."""

from bisect import bisect_right
from functools import lru_cache
from typing import ClassVar

import numpy as np
from textual import events
from textual.binding import BindingType
from textual.content import Content

from voytui.arrays import run_starts
from voytui.ciphers.alignment import Alignment
from voytui.ciphers.key import Key
from voytui.display import isolated, printable
from voytui.report.cells import fitted, width_of
from voytui.tui.keys import key
from voytui.tui.widgets.rows import Piece, Rows

_SPACE = "·"
"""For a sign that stands for a word space, so that it too can be lit."""
_NARROWEST = 20
_CONTEXT = 30
"""Signs before a page of the running reading, so that its first word is whole."""


class KeyedReader(Rows):
    """Each strip of the text takes two rows. It must not be displayed before `show`."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "select", "Type", show=True),
        key("left,h", "sign(-1)", "Previous sign", id="left"),
        key("right,l", "sign(1)", "Next sign", id="right"),
    ]
    places: Alignment
    key: Key
    place = 0
    sought = ""
    matches = np.zeros((0, 2), int)
    """Those of `sought` in the reading. Without any, the places of the cursor's sign are lit."""
    _column = 0
    """That which the cursor keeps to, as it goes up and down."""
    _laid_out_for: object = None

    def show(self, places: Alignment, key: Key) -> None:
        """The cursor stays at its place, unless the signs are others."""
        old = getattr(self, "places", None)
        if old is None or len(old) != len(places):
            self.place = int(np.argmax(places.codes < places.first_clear))
        self.places, self.key = places, key
        self._letters = places.letters(key)
        self.matches = places.find(key, self.sought)
        self._words = lru_cache(1)(lambda start, stop: places.words(key, start, stop))
        under = [_SPACE if letter == " " else letter for letter in self._letters]
        tiers = [list(map(printable, tier)) for tier in (places.names, under)]
        self._widths = [max(1, *map(width_of, cell)) for cell in zip(*tiers, strict=True)]
        self._cells = [
            [
                isolated(each) + " " * (width - width_of(each))
                for each, width in zip(tier, self._widths, strict=True)
            ]
            for tier in tiers
        ]
        self.on_resize()
        self.redraw()

    def on_resize(self) -> None:
        """Cut the lines into strips, between words where that can be done."""
        if not hasattr(self, "places") or self._laid_out_for == (self.places, self._widths, self.room):
            return
        places = self.places
        self._laid_out_for = (places, self._widths, self.room)
        self._labels = places.signs.lines["label"].astype(str)
        self._gutter = int(np.strings.str_len(self._labels).max()) + 3
        is_clear = places.codes >= places.first_clear
        self._gaps = (
            np.append(places.opens_token[1:] & bool(places.signs.space) | is_clear[1:], False) | is_clear
        )
        self._offsets = np.append(0, np.cumsum(np.array(self._widths)[places.codes] + self._gaps))
        offsets, opens = self._offsets.data, np.flatnonzero(places.opens_token).data
        room = max(self.room - self._gutter + bool(places.signs.space), _NARROWEST)
        self._starts = [0]
        for end in [*run_starts(places.line_of)[1:].tolist(), len(places)]:
            while offsets[end] - offsets[start := self._starts[-1]] > room and start + 1 < end:
                fitting = max(bisect_right(offsets, offsets[start] + room) - 1, start + 1)
                word = opens[bisect_right(opens, fitting) - 1]
                self._starts.append(word if word > start else fitting)
            self._starts.append(end)
        self.set_count(2 * len(self._starts) - 2)
        self.cursor = self._row_of(self.place)

    @property
    def sign(self) -> str:
        return self.places.names[int(self.places.codes[self.place])]

    def _row_of(self, place: int) -> int:
        return 2 * bisect_right(self._starts, place) - 2

    def go_to(self, place: int) -> None:
        self.place = max(0, min(place, len(self.places) - 1))
        row = self._row_of(self.place)
        self._column = int(self._offsets[self.place] - self._offsets[self._starts[row // 2]])
        super().move_to(row, centre=not self.top - 2 <= row <= self.top + self.page_height)

    def move_to(self, row: int, centre: bool = False) -> None:
        strip = max(0, min(row, self.count - 1)) // 2
        start, stop = self._starts[strip : strip + 2]
        self.place = min(bisect_right(self._offsets.data, self._offsets[start] + self._column), stop) - 1
        super().move_to(2 * strip, centre)

    def _reveal_cursor(self) -> None:
        super()._reveal_cursor()
        self.top = max(self.top, self.cursor + 2 - max(self.page_height, 2))
        self.top += self.top % 2

    def action_move(self, rows: int) -> None:
        super().action_move(2 * rows)

    def action_sign(self, step: int) -> None:
        self.go_to(self.place + step)

    def on_click(self, event: events.Click) -> None:
        """`Rows` goes on to move the cursor to the row."""
        self._column = max(0, event.x - self._gutter)

    def go_to_sign(self, sign: str) -> None:
        """Go to its first place from the top of the screen on."""
        found = np.flatnonzero(self.places.codes == self.places.names.index(sign))
        self.go_to(int(found[found.searchsorted(self._starts[self.top // 2]) % len(found)]))

    def step(self, direction: int) -> None:
        """Go to the next place that is lit, or the previous one, coming round at the text's end."""
        codes = self.places.codes
        found = self.matches[:, 0] if len(self.matches) else np.flatnonzero(codes == codes[self.place])
        number = found.searchsorted(self.place + direction, "left" if direction > 0 else "right")
        self.go_to(int(found[(number - (direction < 0)) % len(found)]))

    def find(self, sought: str) -> None:
        """Light what reads so, and go to the first match from the cursor on."""
        self.sought = sought
        self.matches = self.places.find(self.key, sought) if self.display else self.matches
        if sought and len(self.matches):
            self.go_to(int(self.matches[self.matches[:, 0].searchsorted(self.place) % len(self.matches), 0]))
        self.redraw()

    def text_line(self) -> int | None:
        return int(self.places.line_of[self.place]) if self.display else None

    def row_text(self, row: int) -> str:
        return "".join(text for text, _ in self.pieces(row + 1)[2:]).strip()

    def pieces(self, row: int) -> list[Piece]:
        if row >= self.count:
            return []
        places = self.places
        strip, tier = divmod(row, 2)
        start, stop = self._starts[strip : strip + 2]
        line = places.line_of[start]
        label = "" if tier or (start and line == places.line_of[start - 1]) else printable(self._labels[line])
        mark = "~" if tier and places.is_unread[start:stop].any() else " "
        pieces = [("›" if row == self.cursor else " ", "cursor" if row == self.cursor else "")]
        pieces.append((f"{label:>{self._gutter - 3}}{mark} ", "muted"))
        codes = places.codes[start:stop]
        is_lit = codes == places.codes[self.place]
        if len(self.matches):
            here = np.arange(start, stop)
            is_lit = self.matches[:, 0].searchsorted(here, "right") > self.matches[:, 1].searchsorted(
                here, "right"
            )
        is_muted = (codes >= places.first_clear) | (places.is_unread[start:stop] & bool(tier))
        styles = np.where(is_lit, "lit", np.where(is_muted, "muted", "drawn" if tier else "")).tolist()
        if self.has_focus and row - tier == self.cursor:
            styles[self.place - start] = "cursor"
        cells = [self._cells[tier][code] for code in codes.tolist()]
        if not tier and (written := places.unshifted):
            names = [printable(written.names[code]) for code in written.codes[start:stop].tolist()]
            cells = [fitted(name, self._widths[code]) for name, code in zip(names, codes, strict=True)]
        for cell, style, gap in zip(cells, styles, self._gaps[start:stop].tolist(), strict=True):
            pieces.append((cell, style))
            if gap:
                pieces.append((" ", style if style in ("drawn", "muted") else ""))
        return pieces

    def running_reading(self, room: int) -> Content:
        """Return the reading as words, from the start of the cursor's page, with the cursor's letter lit."""
        page = max(room * 3 // 5, 1)
        start = self.place // page * page
        parts: list[str | tuple[str, str]] = []
        for word in self._words(max(0, start - _CONTEXT), start + room):
            if word.stop > start:
                read = [printable(self._letters[code]) for code in self.places.codes[word.start : word.stop]]
                if self.place in word:
                    at = self.place - word.start
                    parts += ["".join(read[:at]), (read[at], "bold underline $text-accent")]
                    read = read[at + 1 :]
                if read != [" "]:
                    parts.append(("".join(read) + " ", "dim" if self.places.is_unread[word.start] else ""))
        return Content.assemble(*parts)
