"""A cipher sign by sign, in the order of its reading, so that each letter can stand under its sign."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile
from typing import Self

import numpy as np

from voytui.arrays import Bools, Ints, ranges
from voytui.ciphers.key import UNREAD, Key
from voytui.ciphers.library import Library
from voytui.ciphers.models import NgramModel
from voytui.ciphers.passages import Passage
from voytui.ciphers.sample import as_code, is_code, with_pinned_groups
from voytui.ciphers.spacing import space_places
from voytui.display import listed
from voytui.errors import VoytuiError
from voytui.text.glyphs import GLYPH, spell
from voytui.text.model import Text
from voytui.text.steps import stepped

_CLEAR_WORD = re.compile(r"\S{1,24}")
"""A longer one is cut, so that it fits a row."""
_LONGEST_MEAN_WORD = 8
"""Signs, with its space. Where the sign for a space is rarer than this, the clerk left many out."""


@dataclass(frozen=True, eq=False)
class Alignment:
    """Each place holds one sign, after the key's steps, or one word of clear text."""

    signs: Text
    steps: str
    """The names of those that led to these signs, in a phrase. Empty if they are as written."""
    names: list[str]
    """By code: the signs, and from `first_clear` on the clear words."""
    first_clear: int
    codes: Ints
    line_of: Ints
    opens_token: Bools
    is_unread: Bools
    spacing: NgramModel | None
    """The model that restores word spaces, if the reading lacks them and its language has one."""
    unshifted: Self | None
    """The same places before a keyword's step, which leaves each letter where it was written."""

    @classmethod
    def of(cls, text: Text, key: Key, passages: Sequence[Passage], library: Library) -> Self:
        """Return the places of a text under a key's steps. `passages` say where the key does not read."""
        grouped = with_pinned_groups(key.signs(text), key.pins)
        signs = stepped(grouped, key.all_steps[len(key.steps) :])
        spelling = spell(signs)
        lengths = spelling.lengths[signs.ids]
        starts = np.append(0, np.cumsum(lengths))
        opens_token = np.zeros(starts[-1], bool)
        opens_token[starts[:-1]] = True
        is_unread = _unread(passages, len(signs))[:: -1 if key.reversal == "text" else 1]
        clear = [(each, word) for each in signs.clear_text for word in _CLEAR_WORD.findall(f"[{each.words}]")]
        before = starts[[each.position for each, _ in clear]]
        first_clear = len(spelling.glyphs)
        codes = spelling.codes[ranges(spelling.starts[signs.ids], lengths)]
        spaces = sum(each.count for each in key.entries if each.letter == " ")
        is_spaced = key.has_spaces and (signs.has_words or len(codes) <= _LONGEST_MEAN_WORD * spaces)
        others = tuple(step for step in key.steps if not step.startswith(("vigenere ", "beaufort ")))
        return cls(
            signs,
            listed(step.partition(" ")[0] for step in key.all_steps if not step.startswith("clear ")),
            [*spelling.glyphs, *(word for _, word in clear)],
            first_clear,
            np.insert(codes.astype(np.intp), before, first_clear + np.arange(len(clear))),
            np.insert(np.repeat(signs.line_of, lengths), before, [each.line for each, _ in clear]),
            np.insert(opens_token, before, True),
            np.insert(np.repeat(is_unread, lengths), before, False),
            None if is_spaced or key.language not in library.modelled else library.model(key.language, True),
            None if others == key.steps else cls.of(text, replace(key, steps=others), (), library),
        )

    def __len__(self) -> int:
        return len(self.codes)

    def letters(self, key: Key) -> list[str]:
        """Return what each code reads as. A clear word reads as itself."""
        letters = key.letters
        signs = self.names[: self.first_clear]
        return [*(letters.get(sign, UNREAD) for sign in signs), *self.names[self.first_clear :]]

    def words(self, key: Key, start: int = 0, stop: int | None = None) -> list[range]:
        """Return the places of each word of the reading, from `start` up to `stop`."""
        letters = self.letters(key)
        codes = self.codes[start:stop]
        is_apart = (codes >= self.first_clear) | (np.array(letters) == " ")[codes]
        apart = np.flatnonzero(is_apart)
        if self.spacing:
            items = np.where(is_apart, as_code(""), np.array(letters, object)[codes])
            starts = space_places(items.tolist(), self.spacing)
        else:
            starts = np.flatnonzero(self.opens_token[start:stop] & self.signs.has_words)
        bounds = start + np.unique(np.concatenate([[0, len(codes)], starts, apart, apart + 1]))
        return [range(*each) for each in pairwise(bounds.tolist())]

    def reading(self, key: Key) -> str:
        """Return the whole reading, with its word spaces restored where they can be."""
        read = np.array(self.letters(key), object)[self.codes].tolist()
        return " ".join(" ".join("".join(read[word.start : word.stop]) for word in self.words(key)).split())

    def find(self, key: Key, sought: str) -> Ints:
        """Return where each match starts and stops. Spaces count for nothing, and `?` is any letter."""
        if not (pattern := re.escape("".join(sought.casefold().split())).replace(r"\?", ".")):
            return np.zeros((0, 2), int)
        letters = ["".join(each.casefold().split()) for each in self.letters(key)]
        ends = np.cumsum(np.array(list(map(len, letters)))[self.codes])
        found = re.finditer(pattern, "".join(np.array(letters, object)[self.codes].tolist()))
        spans = np.array([each.span() for each in found], int).reshape(-1, 2)
        return np.column_stack([ends.searchsorted(spans[:, 0], "right"), ends.searchsorted(spans[:, 1]) + 1])

    def pins_for(self, key: Key, start: int, crib: str) -> dict[str, str]:
        """Return the pins that make the signs from this place on read as the crib, a letter each.

        Word spaces, nulls and codes are passed over, and an unreadable sign uses a letter up.
        """
        letters = self.letters(key)
        codes = takewhile(lambda code: code < self.first_clear, self.codes.data[start:])
        signs = (self.names[code] for code in codes if letters[code].strip() and not is_code(letters[code]))
        pins: dict[str, str] = {}
        for letter in GLYPH.findall("".join(crib.lower().split())):
            if (sign := next(signs, None)) is None:
                raise VoytuiError("The crib runs past the end of the passage. Shorten it.")
            if (
                letter != UNREAD
                and self.signs.unreadable not in sign
                and pins.setdefault(sign, letter) != letter
            ):
                raise VoytuiError(
                    f"The crib does not fit here: {sign} would be both {pins[sign]} and {letter}."
                )
        return pins


def _unread(passages: Sequence[Passage], tokens: int) -> Bools:
    """Steps may change the number of tokens, so each takes the state that lies as far along."""
    cipher = [each for each in passages if each.state != "clear"]
    states = np.repeat(
        [each.state == "unread" for each in cipher], [each.end - each.start for each in cipher] or 0
    )
    # Where nothing reads, no part is marked: the key as a whole is not trusted.
    return np.zeros(tokens, bool) if states.all() else states[np.arange(tokens) * len(states) // tokens]
