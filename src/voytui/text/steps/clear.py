"""`clear 0-12,400-612`: set tokens aside as clear text. A range counts from 0, and ends before its end."""

import re
from itertools import groupby

import numpy as np

from voytui.arrays import Bools, run_starts
from voytui.errors import VoytuiError
from voytui.text.model import Passage, Text

_RANGE = re.compile(r"\s*(\d{1,9})-(\d{1,9})\s*")


def apply(text: Text, argument: str) -> Text:
    """Return the other tokens, with these among their clear text, which no later step or rule changes."""
    is_clear = np.zeros(len(text), bool)
    for found in map(_RANGE.fullmatch, argument.split(",")):
        if not found or int(found[1]) >= int(found[2]):
            raise VoytuiError("The step `clear` needs ranges of tokens, as in `clear 0-12,400-612`.")
        is_clear[int(found[1]) : int(found[2])] = True
    if is_clear.all():
        raise VoytuiError(f"The step `clear` leaves nothing of {text.name}. Is this the key to another text?")
    marked = _runs(text, is_clear)
    kept_before = np.append(0, np.cumsum(~is_clear)).tolist()
    pieces = sorted([*text.clear_text, *marked], key=lambda each: each.position)
    places = groupby(pieces, lambda each: (kept_before[each.position], each.line))
    passages = [Passage(*place, text.space.join(each.words for each in run)) for place, run in places]
    return text.take(~is_clear, clear_text=tuple(passages))


def _runs(text: Text, is_clear: Bools) -> list[Passage]:
    """Return the runs of clear tokens. A line's end or an earlier passage ends one."""
    earlier = np.array([each.position for each in text.clear_text], int)
    bounds = np.unique(np.concatenate([run_starts(is_clear), text.line_starts, earlier, [len(text)]]))
    starts, ends = (each[is_clear[bounds[:-1]]] for each in (bounds[:-1], bounds[1:]))
    words = text.words
    runs = zip(starts.tolist(), ends.tolist(), text.line_of[starts].tolist(), strict=True)
    return [Passage(start, line, text.space.join(words[start:end])) for start, end, line in runs]
