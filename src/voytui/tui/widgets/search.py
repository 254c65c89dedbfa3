"""The search line, and what a query means."""

import re
import time
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

import numpy as np
import regex
from textual.binding import BindingType
from textual.message import Message
from textual.widgets import Input

from voytui.arrays import Bools, Ints
from voytui.errors import VoytuiError
from voytui.text.model import Text
from voytui.tui.keys import key

SYNTAX = "text, wild*card?, /pattern, >10, 5..20, :starred"
_COUNT = re.compile(r"(>=|<=|>|<|=|\d{1,9}\.\.)(\d{1,9})")
_SECONDS = 0.5
_ONE_GLYPH = r"(?!\n)\X"
# What might match a line break or the text's ends, and any "[^" that does not plainly open a class.
_NEEDS_A_WORD_ALONE = re.compile(r"\\[^\Wwdb1-9]|\(\?[^:=!<]|\(\*|\[:|\[\^[-\]]|\\[\[\]]|\[\^?\]?[^]]*\[")


class SearchLine(Input):
    BINDINGS: ClassVar[list[BindingType]] = [key("escape", "abandon", "Clear", show=True, id="back")]

    @dataclass
    class Abandoned(Message):
        pass

    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholder=placeholder, compact=True, select_on_focus=False)
        self.display = self.cursor_blink = False

    def open(self) -> None:
        self.display = True
        self.screen.set_focus(self)

    def action_abandon(self) -> None:
        self.post_message(self.Abandoned())


def matching(text: Text, query: str, stars: Collection[str]) -> Bools:
    """By word id: does the word pass every term of the query?"""
    passing = np.ones(text.types, bool)
    for term in unicodedata.normalize("NFC", query).split():
        if bound := _COUNT.fullmatch(term):
            low, high = _count_range(bound[1], int(bound[2]))
            passing &= (text.counts >= low) & (text.counts <= high)
        elif term == ":starred":
            passing &= np.isin(np.arange(text.types), text.ids_of(stars))
        elif term not in (">", "<", ">=", "<=") or term in text.index:
            passing &= _spelt_like(text, term)
    return passing


def _count_range(sign: str, number: int) -> tuple[float, float]:
    if sign.endswith(".."):
        return int(sign[:-2]), number
    ranges = {">": (number + 1, np.inf), ">=": (number, np.inf), "<": (0, number - 1), "<=": (0, number)}
    return ranges.get(sign, (number, number))


def _spelt_like(text: Text, term: str) -> Bools:
    is_prose = text.tokenising == "prose"
    if term.startswith("/"):
        pattern = term[1:].removesuffix("/")
    elif "*" in term or "?" in term:
        pattern = f"^{''.join({'*': '.*', '?': _ONE_GLYPH}.get(sign, regex.escape(sign)) for sign in term)}$"
    else:
        term = term.lower().replace("’", "'") if is_prose else term
        return np.array([term in word for word in text.vocabulary])
    try:
        return _found(regex.compile(pattern, regex.MULTILINE | regex.IGNORECASE * is_prose), text)
    except (regex.error, OverflowError, RecursionError) as error:
        raise VoytuiError(f"Not a pattern yet: {error}") from None
    except TimeoutError:
        raise VoytuiError("That pattern takes too long. Try a simpler one.") from None


def _found(pattern: regex.Pattern[str], text: Text) -> Bools:
    """One search of all words, a line each, unless the pattern needs each word alone."""
    if _NEEDS_A_WORD_ALONE.search(pattern.pattern.replace(_ONE_GLYPH, "")):
        deadline = time.monotonic() + _SECONDS
        return np.array(
            [
                bool(pattern.search(word, timeout=max(deadline - time.monotonic(), 0)))
                for word in text.vocabulary
            ]
        )
    within_a_line = pattern.pattern.replace("[^", "[^\n")
    # Taking the rest of the line makes one match per word, however often the pattern fits it.
    once = regex.compile(f"(?:{within_a_line}).*\n?", pattern.flags)
    lines, word_at = _a_word_per_line(text)
    starts = np.fromiter(map(regex.Match.start, once.finditer(lines, timeout=_SECONDS)), int)
    return np.bincount(word_at[starts], minlength=text.types) > 0


@lru_cache(maxsize=1)
def _a_word_per_line(text: Text) -> tuple[str, Ints]:
    """The vocabulary as one string, and the word id at each of its offsets."""
    lengths = np.fromiter(map(len, text.vocabulary), int)
    return "\n".join(text.vocabulary), np.arange(text.types, dtype=np.int32).repeat(lengths + 1)
