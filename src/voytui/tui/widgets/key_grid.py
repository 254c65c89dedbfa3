"""A key as a table of its glyphs, and the line in which a letter is typed."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from textual.binding import BindingType
from textual.message import Message
from textual.widgets import Input

from voytui.ciphers.key import Key, KeyEntry
from voytui.document import Column
from voytui.tui.keys import key
from voytui.tui.widgets.grid import Grid, Special
from voytui.verdicts.key_wording import entry_table
from voytui.verdicts.wording import percent

_LONGEST_LETTERS = 30
"""A glyph may stand for a whole word."""


class KeyGrid(Grid):
    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "select", "Type", show=True),
        key("right_square_bracket", "sort(True)", "Sort", id="sort_down"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._entries: list[KeyEntry] = []

    @property
    def entry(self) -> KeyEntry | None:
        return self._entries[self.row] if self.row is not None else None

    def is_marked(self, row: int) -> bool:
        return self._entries[row].pinned

    def show_key(self, shown: Key) -> None:
        """The cursor stays at its glyph."""
        before = self.entry
        self._entries = shown.entries
        table = entry_table(shown.entries)
        glyph, letter, count, _ = table.columns
        chances = [each.confidence for each in shown.entries]
        worded = [
            "" if each.letter is None else _worded(each.confidence, shown.trusted) for each in shown.entries
        ]
        columns = [glyph, letter, Column("confidence", "Confidence", worded), count]
        special = {
            "letter": Special(style="lit"),
            # Pinned glyphs have no figure, and come last.
            "confidence": Special(order=lambda: np.argsort(np.array(chances, float)), right=True),
        }
        self.show(replace(table, columns=columns), special=special)
        glyphs = [each.glyph for each in shown.entries]
        self.move_to_row(glyphs.index(before.glyph) if before and before.glyph in glyphs else None)


def _worded(confidence: float | None, is_trusted: bool) -> str:
    """A glyph's confidence supposes that the key is right, so under any other key it would mislead."""
    if confidence is None:
        return "pinned"
    return percent(confidence) if is_trusted else "unknown"


class LetterLine(Input):
    """What it holds is selected, so that the first key typed replaces it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "submit", "Pin it", show=True, id="select"),
        key("down", "cycle(1)", "Next letter", show=True, id="list_down"),
        key("up", "cycle(-1)", "Previous", show=True, id="list_up"),
        key("escape", "abandon", "Cancel", show=True, id="back"),
    ]

    @dataclass
    class Abandoned(Message):
        pass

    def __init__(self) -> None:
        super().__init__(placeholder="nothing", compact=True, max_length=_LONGEST_LETTERS)
        self.cursor_blink = False
        self._alphabet: list[str] = []

    def open(self, letter: str, alphabet: list[str]) -> None:
        self._alphabet = sorted(alphabet)
        with self.prevent(Input.Changed):
            self.value = letter
        self.screen.set_focus(self)
        self.select_all()

    def action_cycle(self, step: int) -> None:
        """Through the language's alphabet, which the user's keyboard may not have."""
        letters = self._alphabet
        place = letters.index(self.value) + step if self.value in letters else min(step, 0)
        self.value = letters[place % len(letters)]
        self.select_all()

    def action_abandon(self) -> None:
        self.post_message(self.Abandoned())
