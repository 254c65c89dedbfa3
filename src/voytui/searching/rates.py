"""How common a search's matches are in each part of a text."""

from dataclasses import dataclass, field

import numpy as np

from voytui.arrays import Ints
from voytui.errors import VoytuiError
from voytui.searching.matches import Matches
from voytui.serialise import UNREPORTED
from voytui.text.model import Text
from voytui.text.selection import SECTIONS

RATE_BY = ("section", "currier", "hand", "quire", "page")
PER = 1000
_STRETCHES = 10


@dataclass(frozen=True)
class Rate:
    part: str
    words: int
    matches: int
    per_thousand: float
    first: int | None = field(metadata=UNREPORTED)
    """The number of its first match."""


def rates(matches: Matches, by: str | None = None) -> list[Rate]:
    """A match counts where it starts. By default by section, or for a text without sections by tenths."""
    names, part_of = _parts(matches.text, by)
    words = np.bincount(part_of, minlength=len(names)).tolist()
    parts, firsts, counts = np.unique(part_of[matches.positions], return_index=True, return_counts=True)
    first = dict(zip(parts.tolist(), firsts.tolist(), strict=True))
    found = dict(zip(parts.tolist(), counts.tolist(), strict=True))
    return [
        Rate(name, words[part], found.get(part, 0), PER * found.get(part, 0) / words[part], first.get(part))
        for part, name in enumerate(names)
    ]


def _parts(text: Text, by: str | None) -> tuple[list[str], Ints]:
    """The parts' names in the text's order, and each token's part."""
    column = by or "section"
    if column not in RATE_BY or column not in text.lines:
        if by:
            known = ", ".join(name for name in RATE_BY if name in text.lines)
            remedy = f"Give one of {known}." if known else "Leave --by out."
            raise VoytuiError(f"{text.name} has no parts by {by}. {remedy}")
        return _stretches(text)
    starts = text.line_starts
    values = text.lines[column][text.line_of[starts]].tolist()
    numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
    if len(numbers) == 1 and not by:
        return _stretches(text)
    titles = SECTIONS if column == "section" else {}
    names = [titles.get(value, str(value) or "unmarked") for value in numbers]
    return names, np.repeat([numbers[value] for value in values], np.diff(starts, append=len(text)))


def _stretches(text: Text) -> tuple[list[str], Ints]:
    count = min(_STRETCHES, len(text))
    edges = np.arange(count + 1) * len(text) // count
    unit = "" if "page" in text.lines else "line "
    names = [f"from {unit}{text.place(start)}" for start in edges[:-1].tolist()]
    return names, np.repeat(np.arange(count), np.diff(edges))
