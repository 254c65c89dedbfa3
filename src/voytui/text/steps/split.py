"""`split WAY GROUP:BITS GROUP:BITS…`: the glyphs are cut into groups, and each group becomes one sign.

Of all cuts, that of the fewest bits is taken. The way is one of these:

- `in-words`: the word spaces are kept, and a sign is written `{qo}`.
- `by-place`: a space only ends a sign, and the place in a word tells signs apart: `qo-`, `-qo-`, `-qo`, `qo`.
- `unbroken`: spaces and the ends of lines mean nothing.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import inf

import numpy as np

from voytui.arrays import ranges
from voytui.errors import VoytuiError
from voytui.text.glyphs import GLYPH, glyphs_of
from voytui.text.model import Text
from voytui.text.stream import Stream, intern

WAYS = IN_WORDS, BY_PLACE, UNBROKEN = "in-words", "by-place", "unbroken"
LONGEST = {IN_WORDS: 5, BY_PLACE: 10, UNBROKEN: 5}
"""Glyphs in a group."""
_UNLISTED_BITS = 16
_UNLISTED_GLYPH_BITS = 5
"""A group that is not listed costs about what a new entry would."""
_LOST_SPACE_BITS = 6
"""The cost of reading one word as two that ran together: a chance of 1 in 64."""
_ENTRY = re.compile(r"(.+):(-?\d{1,3}(?:\.\d+)?)")

Run = tuple[str, ...]
"""Glyphs that no group reaches beyond: a word, or the whole of an unbroken text."""


def apply(text: Text, argument: str) -> Text:
    """Return the text with each group as one sign, on the line where it begins.

    >>> apply(Text.from_words(["qody", "dyol"]), "in-words qo:4 dy:3 ol:4").words
    ['{qo}{dy}', '{dy}{ol}']
    >>> apply(Text.from_words(["qody", "dy"]), "by-place qo-:4 -dy:3 dy:4").words
    ['qo-', '-dy', 'dy']
    """
    way, *listed = argument.split() or [""]
    entries = [found for each in listed if (found := _ENTRY.fullmatch(each))]
    if way not in WAYS or not entries or len(entries) < len(listed):
        raise VoytuiError(
            f"The step `split` needs one of {', '.join(WAYS)}, and then groups with their bits, "
            "as in `split in-words qo:4 dy:3.5`."
        )
    if way != UNBROKEN and not text.has_words:
        raise VoytuiError(f"`split {way}` needs words, and {text.name} has none. Use `split {UNBROKEN}`.")
    bits = {entry[1]: float(entry[2]) for entry in entries}
    runs = runs_of(text, way)
    cuts = [_cut(run, bits, way, joiner_of(text)) for run in runs]
    if way == UNBROKEN:
        lengths = np.array([len(each) for each in runs_of(text, IN_WORDS)])[text.ids]
        line_of = np.repeat(text.line_of, lengths)[list(cuts[0])]
        return text.retokenised(Stream(*intern(cuts[0].values()), line_of), tokenising="signs")
    if way == IN_WORDS:
        braced = [[f"{{{name}}}" for name in cut.values()] for cut in cuts]
        glyphs = tuple(sorted({sign for word in braced for sign in word}))
        words = Stream(text.ids, ["".join(word) for word in braced], text.line_of)
        return text.retokenised(words, tokenising="glyphs", glyphs=glyphs)
    codes, names = intern(name for cut in cuts for name in cut.values())
    lengths = np.array([len(cut) for cut in cuts])
    places = ranges((np.cumsum(lengths) - lengths)[text.ids], lengths[text.ids])
    signs = Stream(codes[places], names, np.repeat(text.line_of, lengths[text.ids]))
    return text.retokenised(signs, tokenising="signs")


def runs_of(text: Text, way: str) -> list[Run]:
    """Return the glyphs of each distinct word, or all the text's glyphs as one run."""
    words = [tuple(each) for each in map(glyphs_of(text).findall, text.vocabulary)]
    return [tuple(glyph for each in text.ids.tolist() for glyph in words[each])] if way == UNBROKEN else words


def joiner_of(text: Text) -> str:
    """Return what stands between the glyphs in a group's name. Signs' names could run together."""
    return "+" if text.tokenising == "signs" else ""


def glyphs_in(sign: str, text: Text, way: str) -> list[str]:
    """Return the glyphs of the text that one of this step's signs was made of."""
    name = {IN_WORDS: sign[1:-1], BY_PLACE: sign.removeprefix("-").removesuffix("-"), UNBROKEN: sign}[way]
    if text.has_words:
        return glyphs_of(text).findall(name)
    return name.split(joiner_of(text)) if joiner_of(text) else GLYPH.findall(name)


def names_at(run: Sequence[str], start: int, way: str, joiner: str) -> Iterator[str]:
    """Yield the name of each group that could begin here, the shortest first."""
    before = "-" if way == BY_PLACE and start else ""
    for end in range(start + 1, min(start + LONGEST[way], len(run)) + 1):
        yield before + joiner.join(run[start:end]) + ("-" if way == BY_PLACE and end < len(run) else "")


def _cut(run: Run, bits: Mapping[str, float], way: str, joiner: str) -> dict[int, str]:
    """Return the groups by their starts. By place, a word of unlisted groups may be two that ran together."""
    least, groups = _cheapest(run, bits, way, joiner)
    if way == BY_PLACE and len(run) <= 2 * LONGEST[way] and not bits.keys() >= set(groups.values()):
        for at in range(1, len(run)):
            (first, before), (second, after) = (
                _cheapest(each, bits, way, joiner) for each in (run[:at], run[at:])
            )
            if first + second + _LOST_SPACE_BITS < least:
                least = first + second + _LOST_SPACE_BITS
                groups = before | {at + start: name for start, name in after.items()}
    return groups


def _cheapest(run: Run, bits: Mapping[str, float], way: str, joiner: str) -> tuple[float, dict[int, str]]:
    """Return the bits of the cheapest cut, and its groups by their starts (Viterbi)."""
    least = [0.0] + [inf] * len(run)
    last = [(0, "")] * len(least)
    for start in range(len(run)):
        for end, name in enumerate(names_at(run, start, way, joiner), start + 1):
            total = least[start] + bits.get(name, _UNLISTED_BITS + _UNLISTED_GLYPH_BITS * (end - start))
            if total < least[end]:
                least[end] = total
                last[end] = start, name
    groups = [last[-1]]
    while groups[-1][0]:
        groups.append(last[groups[-1][0]])
    return least[-1], dict(reversed(groups))
