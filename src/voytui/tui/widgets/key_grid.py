"""A key as a table of its glyphs, and the line in which a letter, a crib or a search is typed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar
from unicodedata import normalize

import numpy as np
from textual.binding import BindingType
from textual.widgets import Input

from voytui.arrays import Ints
from voytui.ciphers.key import Key, KeyEntry
from voytui.ciphers.sample import is_code
from voytui.document import Column
from voytui.tui.keys import key
from voytui.tui.widgets.grid import Grid, Special
from voytui.verdicts.key_wording import entry_table
from voytui.verdicts.wording import percent

_LONGEST_TYPED = 500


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
        worded = ["" if chance == 0 else _worded(chance, shown.trusted) for chance in chances]
        columns = [glyph, letter, Column("confidence", "Confidence", worded), count]
        special = {
            "glyph": Special(order=lambda: self._order(lambda each: _by_number(each.glyph))),
            "letter": Special(order=lambda: self._order(_by_letter), style="lit"),
            # Pinned glyphs have no figure, and come last.
            "confidence": Special(order=lambda: np.argsort(np.array(chances, float)), right=True),
        }
        self.show(replace(table, columns=columns), special=special)
        self.go_to_glyph(before.glyph if before else "")

    def go_to_glyph(self, glyph: str) -> None:
        """The cursor stays where it is, if the key has no such glyph."""
        glyphs = [each.glyph for each in self._entries]
        self.move_to_row(glyphs.index(glyph) if glyph in glyphs else self.row)

    def _order(self, rank: Callable[[KeyEntry], Any]) -> Ints:
        return np.array(sorted(range(len(self._entries)), key=lambda row: rank(self._entries[row])))


def _by_number(glyph: str) -> list[str]:
    """Return what sorts 9 before 10, and then 09."""
    return [re.sub(r"\d+", lambda digits: digits[0].zfill(20), glyph.casefold()), glyph]


def _by_letter(entry: KeyEntry) -> tuple[bool, str, list[str]]:
    """Return what sorts homophones together, and after the letters all else, such as codes and nulls."""
    letter = (entry.letter or "").strip()
    is_other = not letter or is_code(letter)
    return is_other, letter[:1] if is_other else normalize("NFD", letter), _by_number(entry.glyph)


def _worded(confidence: float | None, is_trusted: bool) -> str:
    """A glyph's confidence supposes that the key is right, so under any other key it would mislead."""
    if confidence is None:
        return "pinned"
    return percent(confidence) if is_trusted else "unknown"


@dataclass(frozen=True)
class Question:
    """What is asked for in the line, and what is done with the answer."""

    prompt: str
    submit: Callable[[str], object]
    """It may refuse by raising a `VoytuiError`."""
    preview: Callable[[str], object] = str
    value: str = ""
    placeholder: str = ""
    choices: Sequence[str] = ()
    """What the arrows step through, such as an alphabet that the user's keyboard may not have."""
    other: Callable[[], object] | None = None
    """Without choices, what an arrow asks instead."""


class AnswerLine(Input):
    """What it holds is selected, so that the first key typed replaces it."""

    BINDINGS: ClassVar[list[BindingType]] = [
        key("enter", "submit", "Done", show=True, id="select"),
        key("down", "cycle(1)", "Next choice", show=True, id="list_down"),
        key("up", "cycle(-1)", "Previous", id="list_up"),
        key("escape", "screen.back", "Cancel", show=True, id="back"),
    ]
    question = Question("", str)

    def __init__(self) -> None:
        super().__init__(compact=True, max_length=_LONGEST_TYPED)
        self.cursor_blink = False

    def ask(self, question: Question) -> None:
        self.question = question
        self.placeholder = question.placeholder
        with self.prevent(Input.Changed):
            self.value = question.value
        self.screen.set_focus(self)
        self.select_all()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "cycle" or bool(self.question.choices or self.question.other)

    def action_cycle(self, step: int) -> None:
        if choices := self.question.choices:
            place = choices.index(self.value) + step if self.value in choices else min(step, 0)
            self.value = choices[place % len(choices)]
            self.select_all()
        elif self.question.other:
            self.question.other()
