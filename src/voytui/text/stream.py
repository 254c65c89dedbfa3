"""Tokens as codes into a list of distinct strings, so that string work is done once per type."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, compress, count, filterfalse

import numpy as np
import regex

from voytui.arrays import Bools, Ints, ranges, renumber

BREAK = "\n"
_LINE_END = "\0"
_BLOCK = 1 << 22
_SPACE = regex.compile(r"\s")


def intern(items: Iterable[str]) -> tuple[Ints, list[str]]:
    """A code for each item, and the distinct items in order of first occurrence."""
    codes: defaultdict[str, int] = defaultdict(count().__next__)
    return np.fromiter(map(codes.__getitem__, items), np.int32), list(codes)


@dataclass(frozen=True)
class Stream:
    codes: Ints
    types: list[str]
    line_of: Ints

    @classmethod
    def split(cls, body: str) -> "Stream":
        """Whatever stands between white space."""
        pieces = (block.replace("\0", " ").replace("\n", f" {_LINE_END} ").split() for block in _blocks(body))
        codes, types = intern(chain([_LINE_END], chain.from_iterable(pieces)))
        is_token = codes != 0
        line_of = np.cumsum(~is_token, dtype=np.int32)[is_token] - 1
        return cls(codes[is_token] - 1, types[1:], line_of)

    @property
    def counts(self) -> Ints:
        return np.bincount(self.codes, minlength=len(self.types))

    def tally(self) -> Counter[str]:
        return Counter(dict(zip(self.types, self.counts.tolist(), strict=True)))

    def only(self, kept: Bools) -> "Stream":
        """These tokens alone."""
        return _in_order(self.codes[kept], self.types, self.line_of[kept])

    def without(self, token: str) -> "Stream":
        return self.only(self.codes != self.types.index(token)) if token in self.types else self

    def joined(self, goes_on: Bools, between: str = "") -> "Stream":
        """Each token for which `goes_on` holds becomes one with the next, on its own line."""
        is_first = np.concatenate([[True], ~goes_on[:-1]])
        starts = np.flatnonzero(is_first)
        ends = np.append(starts[1:], len(self.codes))
        several = ends - starts > 1
        spans = zip(starts[several].tolist(), ends[several].tolist(), strict=True)
        spelt = self.types.__getitem__
        made = [between.join(map(spelt, self.codes[start:end].tolist())) for start, end in spans]
        codes = self.codes[starts]
        codes[several] = len(self.types) + np.arange(len(made))
        longer = Stream(codes, [*self.types, *made], self.line_of[starts])
        return longer.amended(dict(enumerate(made, len(self.types))))

    def rewrite(self, change: Callable[[str], Iterable[str]]) -> "Stream":
        """Replace each type with any number of others.

        `change` gets all types in one string, each followed by `BREAK`, and gives the new tokens with
        every `BREAK` still in its place among them. One call is far cheaper than a call per type.
        """
        flat, types = intern(chain([BREAK], change(BREAK.join([*self.types, ""]))))
        breaks = np.flatnonzero(flat == 0)
        lengths = (np.diff(breaks) - 1)[self.codes]
        codes = flat[ranges(breaks[self.codes] + 1, lengths)] - 1
        return Stream(codes, types[1:], np.repeat(self.line_of, lengths))

    def recut(self, spellings: list[str], cut: Callable[[str], Iterable[str]]) -> "Stream":
        """As `respell` and then `rewrite`, but `cut` is spared the types that are only letters."""
        is_whole = np.fromiter(map(str.isalpha, spellings), bool, len(spellings))
        others = BREAK.join([*filterfalse(str.isalpha, spellings), ""])
        flat, types = intern(chain([BREAK], cut(others), filter(str.isalpha, spellings)))
        breaks = np.flatnonzero(flat == 0)
        starts = breaks[-1] + np.cumsum(is_whole)
        starts[~is_whole] = breaks[:-1] + 1
        lengths = np.ones(len(spellings), np.intp)
        lengths[~is_whole] = np.diff(breaks) - 1
        lengths = lengths[self.codes]
        return _in_order(flat[ranges(starts[self.codes], lengths)], types, np.repeat(self.line_of, lengths))

    def holding(self, sign: str) -> list[int]:
        """The codes of the types that hold this sign."""
        return [code for code, spelt in enumerate(self.types) if sign in spelt]

    def counts_of(self, wanted: Iterable[str]) -> Counter[str]:
        """A `tally` of these types alone."""
        counts = self.counts
        return Counter({self.types[code]: int(counts[code]) for code in _places(self.types, wanted)})

    def amended(self, spellings: Mapping[int, str]) -> "Stream":
        """As `respell`, and far quicker, where only a few types change."""
        types = self.types.copy()
        for code, spelt in spellings.items():
            types[code] = spelt
        new = np.arange(len(types), dtype=np.int32)
        first: dict[str, int] = {}
        for code in _places(types, spellings.values()):
            new[code] = first.setdefault(types[code], code)
        return _in_order(new[self.codes], types, self.line_of)

    def respell(self, spellings: Iterable[str]) -> "Stream":
        """Give each type a new spelling; types that then agree become one."""
        new, types = intern(spellings)
        return _in_order(new[self.codes], types, self.line_of)


def _in_order(codes: Ints, types: list[str], line_of: Ints) -> Stream:
    """With the types that occur, in order of first occurrence."""
    codes, old = renumber(codes)
    return Stream(codes, np.array(types, object)[old].tolist(), line_of)


def _places(types: list[str], wanted: Iterable[str]) -> Iterator[int]:
    return compress(count(), map(set(wanted).__contains__, types))


def _blocks(body: str) -> Iterator[str]:
    """Pieces cut at white space, so that a huge text is never one list of strings."""
    start = 0
    while start < len(body):
        space = _SPACE.search(body, start + _BLOCK)
        end = space.end() if space else len(body)
        yield body[start:end]
        start = end
