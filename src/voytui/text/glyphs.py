"""What a glyph is: a grapheme cluster, an `@nnn;` code, or a group that the user names."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
import regex

from voytui.arrays import Ints, ranges
from voytui.text.model import Text
from voytui.text.stream import BREAK, intern

GLYPH = regex.compile(r"@\d{3};|\X")
EVA_GROUPS = ("ch", "sh", "cth", "ckh", "cph", "cfh", "iiin", "iin", "in", "iir", "ir", "eee", "ee", "qo")
SPACE = 0


@dataclass(frozen=True)
class Spelling:
    """A vocabulary in glyph codes. `SPACE` stands before the first word and after each."""

    codes: Ints
    glyphs: list[str]
    starts: Ints
    lengths: Ints

    def running(self, ids: Ints) -> Ints:
        """The glyphs of these words in order, each word followed by `SPACE`."""
        return self.codes[ranges(self.starts[ids], self.lengths[ids] + 1)]


def glyph_pattern(groups: Sequence[str]) -> regex.Pattern[str]:
    named = chain.from_iterable(EVA_GROUPS if group.lower() == "eva" else [group] for group in groups)
    longest_first = [regex.escape(group) + r"(?!\p{M})" for group in sorted(named, key=len, reverse=True)]
    return regex.compile("|".join([*longest_first, GLYPH.pattern]))


def spell(text: Text) -> Spelling:
    groups = text.options.listed("glyph_groups")
    joined = BREAK.join(["", *(word.replace(BREAK, " ").replace("\r", " ") for word in text.vocabulary), ""])
    simple = not groups and joined.isascii() and "@" not in joined
    codes, glyphs = intern(joined if simple else glyph_pattern(groups).findall(joined))
    spaces = np.flatnonzero(codes == SPACE)
    return Spelling(codes, glyphs, spaces[:-1] + 1, np.diff(spaces) - 1)
