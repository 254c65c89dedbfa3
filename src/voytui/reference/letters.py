"""A text as one run of numbered glyphs: what key tables count, and what a key is searched on."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import regex

from voytui.arrays import Bools, Floats, Ints, ranges
from voytui.text.glyphs import SPACE, spell
from voytui.text.model import Text
from voytui.text.transforms import is_vowel

OTHER = 1
"""The code of whatever is unreadable, or too rare for a code of its own."""
UNKNOWN = "\ufffd"
"""Its glyph."""
FIRST_GLYPH = 2
MOST_CODES = 256
_LEAST_SPACE_SHARE = 0.1
"""Below it, words would average over nine glyphs, so the spaces are taken to be missing."""
_SYLLABLE = regex.compile(r"\p{Hangul}|(?=[\p{L}\p{M}])\P{Indic_Syllabic_Category=Other}")


@dataclass(frozen=True, eq=False)
class Letters:
    """`SPACE` and `OTHER` come first among the glyphs, and the rest follow from commonest to rarest."""

    codes: Ints
    glyphs: list[str]

    @classmethod
    def ranked(cls, codes: Ints, glyphs: Sequence[str], most: int = MOST_CODES) -> "Letters":
        """Equal glyphs become one, runs of spaces shrink to one, and an empty glyph is left out."""
        first = {" ": SPACE, UNKNOWN: OTHER}
        names = [*first, *glyphs]
        for place, glyph in enumerate(names):
            first.setdefault(glyph, place)
        codes = np.array([first[glyph] for glyph in glyphs])[codes]
        codes = codes[codes != first.get("", -1)]
        repeated_space = np.zeros(len(codes), bool)
        repeated_space[1:] = (codes[1:] == SPACE) & (codes[:-1] == SPACE)
        codes = codes[~repeated_space]
        counts = np.bincount(codes, minlength=len(names))
        counts[:FIRST_GLYPH] = 0
        commonest = np.argsort(-counts, kind="stable")[: min(most - FIRST_GLYPH, np.count_nonzero(counts))]
        kept = np.concatenate([[SPACE, OTHER], commonest])
        new = np.full(len(names), OTHER)
        new[kept] = np.arange(len(kept))
        return cls(new[codes], [names[old] for old in kept.tolist()])

    def __len__(self) -> int:
        return len(self.codes)

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.codes, minlength=len(self.glyphs))

    @property
    def has_spaces(self) -> bool:
        return bool(self.counts[SPACE])

    @property
    def lacks_spaces(self) -> bool:
        """Has it so few, or none, that some of its signs may stand for more?"""
        return bool(self.counts[SPACE] < _LEAST_SPACE_SHARE * len(self))

    def respelt(self, spellings: Iterable[Sequence[str]]) -> "Letters":
        """With each glyph replaced by any number of others."""
        listed = list(spellings)
        lengths = np.array([len(each) for each in listed])
        starts = np.cumsum(lengths) - lengths
        glyphs = [glyph for each in listed for glyph in each]
        return Letters.ranked(ranges(starts[self.codes], lengths[self.codes]), glyphs or [" "])

    def unspaced(self) -> "Letters":
        return Letters(self.codes[self.codes != SPACE], self.glyphs)

    def spaced_at(self, spaces: Sequence[int] | Ints) -> "Letters":
        """With these codes turned into the space."""
        codes = np.arange(len(self.glyphs))
        codes[list(spaces)] = SPACE
        return Letters(codes[self.codes], self.glyphs)

    def backwards(self) -> "Letters":
        return Letters(self.codes[::-1], self.glyphs)

    def pair_shares(self, size: int) -> Floats:
        """A square table for the first `size` codes. Rarer glyphs count as `OTHER`."""
        codes = np.where(self.codes < size, self.codes, OTHER)
        counts = np.bincount(codes[:-1] * size + codes[1:], minlength=size * size)
        return np.asarray(counts.reshape(size, size) / max(counts.sum(), 1), np.float32)

    @cached_property
    def triples(self) -> tuple[Ints, Ints]:
        """The distinct runs of three codes, one a column, and the count of each."""
        size = len(self.glyphs)
        cells = (self.codes[:-2] * size + self.codes[1:-1]) * size + self.codes[2:]
        distinct, counts = np.unique(cells, return_counts=True)
        return np.array(np.unravel_index(distinct, (size, size, size))), counts

    @cached_property
    def as_bytes(self) -> bytes:
        return self.codes.astype(np.uint8).tobytes()

    @cached_property
    def words(self) -> Counter[bytes]:
        return Counter(filter(None, self.as_bytes.split(bytes([SPACE]))))


def written_glyphs(text: Text) -> Letters:
    """However many there are. The tokens of a text without words are its glyphs, and it has no spaces."""
    if not text.has_words:
        codes = text.ids
        glyphs = list(text.vocabulary)
    else:
        spelling = spell(text)
        codes = np.concatenate([[SPACE], spelling.running(text.ids)])
        glyphs = [" ", *spelling.glyphs[1:]]
    glyphs = [UNKNOWN if text.unreadable in glyph else glyph for glyph in glyphs]
    return Letters.ranked(codes, glyphs, FIRST_GLYPH + len(glyphs))


def letters_of(text: Text) -> Letters:
    """Return the text as one run of letters, with Indic and Korean syllables parted into theirs."""
    written = written_glyphs(text)
    return written.respelt(map(letters_in, written.glyphs))


def letters_in(glyph: str) -> list[str]:
    """The scripts of India, South-East Asia and Korea pack a few dozen letters into hundreds of syllables.

    >>> letters_in("कि"), len(letters_in("한")), letters_in("ἄ"), letters_in("ch")
    (['क', 'ि'], 3, ['ἄ'], ['ch'])
    """
    return list(unicodedata.normalize("NFD", glyph)) if _SYLLABLE.match(glyph) else [glyph]


def unaccented(letter: str) -> str:
    """
    >>> unaccented("ἄ")
    'α'
    """
    return unicodedata.normalize("NFD", letter)[:1]


_is_vowel = lru_cache(maxsize=8192)(is_vowel)


def vowels_among(letters: Sequence[str]) -> Bools:
    """Return a mask of the letters that are vowels by their script, and not by how a text uses them."""
    return np.array([_is_vowel(letter) for letter in letters])
