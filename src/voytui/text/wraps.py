"""Words that a line's end has broken."""

from collections import Counter

import numpy as np

from voytui.text.stream import Stream

HYPHEN = "\x01"
"""Ends a word that was written with a hyphen, which may be a compound's."""
CARRIED = "\x02"
"""Ends a word that was written with a mark that can only mean that it goes on."""
MARKS = {"-": HYPHEN, "=": HYPHEN, "⸗": HYPHEN, "\u2e40": HYPHEN, "¬": CARRIED, ",,": CARRIED, "„": CARRIED}
_EITHER = HYPHEN + CARRIED
_FARTHEST_LINE = 6


def mend_wraps(words: Stream, notes: list[str]) -> Stream:
    """Join each marked word that ends a line to the next, and take the marks off."""
    spelt = "".join(words.types)
    if HYPHEN not in spelt and CARRIED not in spelt:
        return words
    marked = _marked(words)
    gaps = np.diff(words.line_of, append=words.line_of[-1])
    broken = np.isin(words.codes, marked, kind="table") & (gaps > 0) & (gaps <= _FARTHEST_LINE)
    counts = words.tally() if broken.any() else Counter()
    # Across an empty line, a hyphen is as likely to be a dash.
    for place in np.flatnonzero(broken & (gaps > 1)).tolist():
        head = words.types[words.codes[place]]
        broken[place] = head[-1] == CARRIED or head[:-1] + words.types[words.codes[place + 1]] in counts
    if broken.any():
        words = words.joined(broken)
        marked = _marked(words)
    spellings = {code: words.types[code].rstrip(_EITHER).replace(CARRIED, "") for code in marked}
    doubtful = [code for code, word in spellings.items() if HYPHEN in word]
    leaning = [_leaning(spellings[code], counts) for code in doubtful]
    # A word that the text has nowhere else goes the way of most that it has.
    habit = sum(leaning)
    compounds = [code for code, own in zip(doubtful, leaning, strict=True) if (own or habit) <= 0]
    for code in compounds:
        spellings[code] = spellings[code].replace(HYPHEN, "-")
    if broken.any():
        kept = words.counts[compounds].sum()
        notes.append(f"Joined {broken.sum():,} words broken at a line's end; {kept:,} kept their hyphen.")
    return words.amended({code: word.replace(HYPHEN, "") for code, word in spellings.items()})


def _marked(words: Stream) -> list[int]:
    return [code for code, word in enumerate(words.types) if HYPHEN in word or CARRIED in word]


def _leaning(word: str, counts: Counter[str]) -> int:
    """1 if the text has the word more often whole, -1 if more often with its hyphen, and else 0."""
    return int(np.sign(counts[word.replace(HYPHEN, "")] - counts[word.replace(HYPHEN, "-")]))
