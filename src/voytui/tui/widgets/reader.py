"""The text as written, wrapped lazily, with the matches of a search lit and any reading beneath each line."""

from functools import cached_property

import numpy as np

from voytui.display import isolated, printable
from voytui.report.cells import width_of
from voytui.searching.matches import Matches
from voytui.text.interlinear import tokens_on_line
from voytui.text.model import Text
from voytui.text.prose import word_pattern
from voytui.tui.widgets.beneath import Beneath, Respell, Setting, shown
from voytui.tui.widgets.rows import Piece, Rows

_SLACK = 14
_NARROWEST = 20
_WIDEST = 110
_MARGIN = 3
_SAMPLED_LINES = 50
_SAMPLED_CHARACTERS = 200
_WIDE_SCRIPT = 1.1
"""Cells to a character, above which a row holds only `_WIDE_SHARE` as many characters."""
_WIDE_SHARE = 0.55
_LABEL_LOCUS = "L"
"""How IVTFF's types of locus begin for a word that stands by a drawing."""

Span = tuple[int, int]


class Reader(Rows):
    """A long line is cut at the first space after every so many characters, so any row is found at once."""

    def __init__(self, text: Text) -> None:
        super().__init__()
        self._text = text
        self._first = int(text.line_of[0])
        kept = slice(self._first, int(text.line_of[-1]) + 1)
        self._source = text.lines["source"][kept]
        self._labels = text.lines["label"][kept]
        self._gutter = _MARGIN + int(np.strings.str_len(self._labels.astype(str)).max())
        self.matches: Matches | None = None
        self.number = 0
        """Of the match that the cursor was last taken to."""
        self._match_row = -1
        self._lit = np.zeros(0, bool)
        self._spans: dict[tuple[int, int], dict[int, Span]] = {}
        self._row_width = 0
        self._step = 1
        self._starts = np.arange(len(self._source) + 1)
        """Each line's first row."""
        self._heights = np.ones(len(self._source), int)
        """The rows that each piece of a line takes: 2 where a reading stands beneath it."""
        self._beneath: Beneath | None = None
        self.show_beneath(None)

    def show_beneath(self, respell: Respell | None, setting: Setting = "aligned") -> None:
        """Set each line's tokens beneath it, as `respell` gives them, or with None take them away.

        A text that rules or transforms have changed always stands beneath its original.
        """
        line = self._line_at(self.cursor)
        self._beneath = Beneath(self._text, respell, setting) if respell or self._text.original else None
        self._heights[self._text.line_of[self._text.line_starts] - self._first] = 2 if self._beneath else 1
        self._lay_out(line)

    @cached_property
    def _lengths(self) -> np.ndarray:
        return np.fromiter(map(len, self._source), int)

    def on_resize(self) -> None:
        width = max(_NARROWEST, min(self.room - 1 - self._gutter, _WIDEST))
        sampled = self._source[:: len(self._source) // _SAMPLED_LINES + 1]
        sample = "".join(line[:_SAMPLED_CHARACTERS] for line in sampled)
        if width_of(sample) > _WIDE_SCRIPT * len(sample):
            width = int(width * _WIDE_SHARE)
        if width == self._row_width or not self.size.width:
            return
        self._row_width = width
        self._step = max(width - _SLACK, width // 2)
        self._lay_out(self._line_at(self.cursor))

    def _lay_out(self, line: int) -> None:
        """Count the rows again, and keep the cursor at its match or else at this line."""
        was_at_match = self.at_match
        pieces = np.ones(len(self._source), int)
        if self._row_width:
            pieces += np.maximum(0, -((self._row_width - self._lengths) // self._step))
        self._starts = np.concatenate([[0], (pieces * self._heights).cumsum()])
        self.set_count(int(self._starts[-1]))
        self.cursor = int(self._starts[line])
        if self.matches and was_at_match:
            self.go_to_match(self.matches, self.number)

    def _piece_count(self, line: int) -> int:
        return int((self._starts[line + 1] - self._starts[line]) // self._heights[line])

    def _place_of(self, row: int) -> tuple[int, int, bool]:
        """The row's line, its piece of that line, and whether it is the reading beneath that piece."""
        line = self._line_at(row)
        piece, lower = divmod(row - int(self._starts[line]), int(self._heights[line]))
        return line, piece, bool(lower)

    def _line_at(self, row: int) -> int:
        return int(self._starts.searchsorted(row, "right")) - 1

    def _cut(self, line: int, piece: int) -> int:
        """Where in the line this piece of it starts."""
        source: str = self._source[line]
        if piece == 0:
            return 0
        if piece >= self._piece_count(line):
            return len(source)
        earliest = piece * self._step
        space = source.find(" ", earliest, earliest + self._row_width - self._step)
        return space + 1 if space >= 0 else earliest

    def row_text(self, row: int) -> str:
        line, piece, is_beneath = self._place_of(row)
        if is_beneath:
            return "".join(text for text, _ in self._reading(line, piece)).strip()
        return shown(self._source[line][self._cut(line, piece) : self._cut(line, piece + 1)])

    def text_line(self) -> int:
        return self._first + self._line_at(self.cursor)

    def token_at_cursor(self) -> int:
        """The first token of the cursor's line, or of the next line that has any."""
        return int(self._text.line_of.searchsorted(self.text_line()))

    @property
    def at_match(self) -> bool:
        return self.cursor == self._match_row

    def go_to_token(self, position: int) -> None:
        line = int(self._text.line_of[position]) - self._first
        self.move_to(int(self._starts[line]), centre=True)

    def go_to_match(self, matches: Matches, number: int) -> None:
        """Light all the matches, and go to one."""
        if matches is not self.matches:
            self._lit = np.zeros(len(self._text), bool)
            for offset in range(matches.length):
                self._lit[matches.positions + offset] = True
        self.matches = matches
        self.number = number
        self._spans.clear()
        position = int(matches.positions[number])
        line = int(self._text.line_of[position]) - self._first
        is_changed = self._text.original is not None
        if self._beneath and is_changed:
            start = self._beneath.offset_of(position)
        else:
            start = self._spans_of(line, int(self._text.ids[position])).get(position, (0, 0))[0]
        self._match_row = self._row_at(line, start) + is_changed
        self.move_to(self._match_row, centre=True)

    def _row_at(self, line: int, offset: int) -> int:
        piece = min(offset // self._step, self._piece_count(line) - 1)
        if offset < self._cut(line, piece):
            piece -= 1
        return int(self._starts[line] + piece * self._heights[line])

    def _tokens_of(self, line: int) -> slice:
        return tokens_on_line(self._text, self._first + line)

    def _spans_of(self, line: int, word: int) -> dict[int, Span]:
        """Where in the line each lit token of this word is written, by the token's position."""
        if (line, word) not in self._spans:
            text = self._text
            tokens = self._tokens_of(line)
            positions = tokens.start + np.flatnonzero(text.ids[tokens] == word)
            written = word_pattern(text.vocabulary[word], text.tokenising).finditer(self._source[line])
            pairs = zip(positions.tolist(), written, strict=False)
            self._spans[line, word] = {at: found.span() for at, found in pairs if self._lit[at]}
        return self._spans[line, word]

    def _lit_in(self, line: int, start: int, stop: int) -> list[tuple[Span, str]]:
        # The words of a changed text are not those of the source, so they are lit only beneath it.
        if not self.matches or self._text.original:
            return []
        tokens = self._tokens_of(line)
        words = np.unique(self._text.ids[tokens][self._lit[tokens]]).tolist()
        if stop - start < len(self._source[line]):
            # A line may be a whole book, in which only this row's words are worth looking for.
            folded = self._source[line][start:stop].casefold()
            words = [word for word in words if self._text.vocabulary[word].casefold() in folded]
        return sorted(
            (span, self._light_of(position))
            for word in words
            for position, span in self._spans_of(line, word).items()
            if start <= span[0] < stop
        )

    def _light_of(self, position: int) -> str:
        """The style of a token that is part of a match, and else none."""
        if not (self.matches and self._lit[position]):
            return ""
        return (
            "cursor" if 0 <= position - self.matches.positions[self.number] < self.matches.length else "lit"
        )

    def _laid_out(self, line: int, piece: int) -> list[tuple[int, str, str]]:
        if not self._beneath:
            return []
        span = (self._cut(line, piece), self._cut(line, piece + 1))
        return self._beneath.laid_out(self._first + line, span, self.room - self._gutter - 1)

    def _reading(self, line: int, piece: int) -> list[Piece]:
        pieces = []
        for position, gap, reading in self._laid_out(line, piece):
            pieces += [(gap, "drawn"), *self._read_token(position, reading)]
        return pieces

    def _read_token(self, position: int, reading: str) -> list[Piece]:
        return [(reading, self._light_of(position) or "drawn")]

    def pieces(self, row: int) -> list[Piece]:
        if row >= self.count:
            return []
        line, piece, is_beneath = self._place_of(row)
        label = "" if piece or is_beneath else printable(str(self._labels[line]))
        pointer, style = ("›", "cursor") if row == self.cursor else (" ", "muted")
        pieces = [(f"{pointer}{label:>{self._gutter - 2}} ", style), (" ", "")]
        if is_beneath:
            return pieces + self._reading(line, piece)
        source = self._source[line]
        done = self._cut(line, piece)
        stop = self._cut(line, piece + 1)
        for (start, end), part in self._lit_in(line, done, stop):
            if start >= done:
                pieces += [(shown(source[done:start]), ""), (shown(source[start : min(end, stop)]), part)]
                done = end
        pieces.append((isolated(shown(source[done:stop])), ""))
        if "loci" in self._text.lines and self._text.lines["loci"][self._first + line].startswith(
            _LABEL_LOCUS
        ):
            pieces.append(("  (label)", "muted"))
        return pieces
