"""How common a search's matches are in each part of a text."""

from dataclasses import dataclass, field

import numpy as np

from voytui.arrays import Ints
from voytui.errors import VoytuiError
from voytui.options import PART_KINDS
from voytui.searching.matches import Matches
from voytui.serialise import UNREPORTED
from voytui.text.model import Text
from voytui.text.selection import SECTIONS, kinds_in, part_marks, part_title

RATE_BY = (*PART_KINDS, "page")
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
    """The matches in each part, where a match counts at its start. By default by section, or by tenths."""
    text = matches.text
    if not by:
        names, part_of = _parts(text, "section", titled=False)
        return _rates(matches, names, part_of) if len(names) > 1 else _rates(matches, *_stretches(text))
    kinds = kinds_in(by, RATE_BY)
    known = [kind for kind in RATE_BY if (part_marks(text.lines, kind) != "").any()]
    if missing := [kind for kind in kinds if kind not in known]:
        remedy = f"Give one of {', '.join(known)}." if known else "Leave --by out."
        raise VoytuiError(f"{text.name} has no parts by {missing[0]}. {remedy}")
    return [rate for kind in kinds for rate in _rates(matches, *_parts(text, kind, titled=len(kinds) > 1))]


def _rates(matches: Matches, names: list[str], part_of: Ints) -> list[Rate]:
    words = np.bincount(part_of, minlength=len(names)).tolist()
    parts, firsts, counts = np.unique(part_of[matches.positions], return_index=True, return_counts=True)
    first = dict(zip(parts.tolist(), firsts.tolist(), strict=True))
    found = dict(zip(parts.tolist(), counts.tolist(), strict=True))
    return [
        Rate(name, words[part], found.get(part, 0), PER * found.get(part, 0) / words[part], first.get(part))
        for part, name in enumerate(names)
    ]


def _parts(text: Text, kind: str, titled: bool) -> tuple[list[str], Ints]:
    """The parts' names in the text's order, and each token's part. A `titled` name says its kind."""
    starts = text.line_starts
    values = part_marks(text.lines, kind)[text.line_of[starts]].tolist()
    numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
    titles = SECTIONS if kind == "section" else {}
    names = [titles.get(value, str(value) or "unmarked") for value in numbers]
    if titled or kind == "locus":
        names = [part_title(kind, value or "unmarked") for value in numbers]
    return names, np.repeat([numbers[value] for value in values], np.diff(starts, append=len(text)))


def _stretches(text: Text) -> tuple[list[str], Ints]:
    count = min(_STRETCHES, len(text))
    edges = np.arange(count + 1) * len(text) // count
    unit = "" if "page" in text.lines else "line "
    names = [f"from {unit}{text.place(start)}" for start in edges[:-1].tolist()]
    return names, np.repeat(np.arange(count), np.diff(edges))
