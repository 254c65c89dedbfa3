"""What a glyph is: a grapheme cluster, an `@nnn;` code, or a group that the user names."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from weakref import WeakKeyDictionary

import numpy as np
import regex

from voytui.arrays import Ints, ranges
from voytui.text.model import Text
from voytui.text.stream import BREAK, intern

GLYPH = regex.compile(r"@\d{3};|\X")
EVA_GROUPS = ("ch", "sh", "cth", "ckh", "cph", "cfh", "iiin", "iin", "in", "iir", "ir", "eee", "ee", "qo")
SPACE = 0

_WHOLE_SIGN = regex.compile(r"\n|.+")
_SPELLINGS: "WeakKeyDictionary[Text, Spelling]" = WeakKeyDictionary()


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


def glyph_pattern(groups: Sequence[str], expand: bool = True) -> regex.Pattern[str]:
    """With `expand`, `eva` stands for its groups."""
    named = _expanded(groups) if expand else groups
    longest_first = [regex.escape(group) + r"(?!\p{M})" for group in sorted(named, key=len, reverse=True)]
    return regex.compile("|".join([*longest_first, GLYPH.pattern]))


def _expanded(groups: Sequence[str]) -> list[str]:
    return list(chain.from_iterable(EVA_GROUPS if group.lower() == "eva" else [group] for group in groups))


def groups_of(text: Text) -> list[str]:
    """The groups of characters that are one glyph in this text, by its format or by the user's wish."""
    return [*text.glyphs, *_expanded(text.options.listed("glyph_groups"))]


def glyphs_of(text: Text) -> regex.Pattern[str]:
    """Matches each glyph of this text's words. A sign is one glyph, however long its name."""
    return glyph_pattern(groups_of(text), expand=False) if text.has_words else _WHOLE_SIGN


def spell(text: Text) -> Spelling:
    """The text's vocabulary in glyph codes, kept for as long as the text lives."""
    if text not in _SPELLINGS:
        _SPELLINGS[text] = _spelling_of(text)
    return _SPELLINGS[text]


def _spelling_of(text: Text) -> Spelling:
    joined = BREAK.join(["", *(word.replace(BREAK, " ").replace("\r", " ") for word in text.vocabulary), ""])
    pattern = glyphs_of(text)
    simple = pattern.pattern == GLYPH.pattern and joined.isascii() and "@" not in joined
    codes, glyphs = intern(joined if simple else pattern.findall(joined))
    spaces = np.flatnonzero(codes == SPACE)
    codes.flags.writeable = False
    return Spelling(codes, glyphs, spaces[:-1] + 1, np.diff(spaces) - 1)
