"""Alphabets that are full of marks, in which a mark is a glyph unless it stands where punctuation does."""

from collections.abc import Callable

import regex

from voytui.text.census import SENTENCE_ENDS, Census
from voytui.text.letters import BRACKETS, DIVIDERS

_MISPLACED = 0.1
"""A mark is a glyph if this share of its chunks have it where punctuation does not stand."""
_CLOSES = regex.compile(r"[\p{Term}\p{Pe}=-]")
_OPENS = regex.compile(r"[\p{Ps}¿¡]")
_ENCLOSES = regex.compile(r"""[\p{Pi}\p{Pf}"'…„\u201a]""")
_PARTS = regex.compile(rf"[{DIVIDERS}–—―\p{{Cc}}\u200b]")


def punctuation_among_glyphs(census: Census) -> set[str]:
    """The marks that are no glyphs. Nobody punctuates without points or commas."""
    parting = set(filter(_PARTS.match, census.signs))
    marks = parting | set(filter(_stripping, census.signs))
    # Each mark that proves to be a glyph may show that its neighbours stand inside words too.
    while glyphs := {mark for mark in marks - parting if _is_misplaced(mark, "".join(marks), census)}:
        marks -= glyphs
    marks -= {bracket for pair in BRACKETS if not marks.issuperset(pair) for bracket in pair}
    ends = sum(map(census.uses, marks & set(".,")))
    return marks if ends >= SENTENCE_ENDS * census.total else parting


def _stripping(mark: str) -> Callable[[str, str], str] | None:
    """What takes this mark off a word, if it stands in its usual place."""
    if _ENCLOSES.match(mark):
        return str.strip
    if _OPENS.match(mark):
        return str.lstrip
    return str.rstrip if _CLOSES.match(mark) else None


def _spells(mark: str, chunk: str, marks: str) -> bool:
    """Is it in a word made only of marks, as in Morse's code?"""
    return mark in chunk[:-1] and len(set(chunk)) > 1 and not chunk.strip(marks)


def _is_misplaced(mark: str, marks: str, census: Census) -> bool:
    strip = _stripping(mark) or str.strip
    holding = [chunk for chunk, _ in census.marked if mark in chunk]
    if mark in "\"'" and len({chunk.startswith(mark) for chunk in holding}) == 1:
        return True  # A quotation is both opened and closed.
    misplaced = sum(mark in strip(chunk, marks) or _spells(mark, chunk, marks) for chunk in holding)
    return misplaced >= _MISPLACED * len(holding)
