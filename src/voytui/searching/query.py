"""What a query means: a row of terms, each of which passes some words."""

import math
import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import regex

from voytui.arrays import Bools, Ints
from voytui.searching.patterns import match_each
from voytui.text.model import Text

STARRED = ":starred"
_COUNT = re.compile(r"(>=|<=|>|<|=|\d{1,9}\.\.)(\d{1,9})")
_UNFINISHED_COUNTS = (">", "<", ">=", "<=")
_SIGN = re.compile(r"\\\W|.")
_ONE_GLYPH = r"(?!\n)\X"
_DOTTED_FORMATS = ("ivtff", "dotted")


@dataclass(frozen=True)
class Term:
    """What one word must be. An empty spelling passes any."""

    spelling: str = ""
    least: float = 0
    most: float = math.inf
    starred: bool = False

    def __str__(self) -> str:
        parts = [
            self.spelling,
            f">={self.least}" if self.least else "",
            f"<={self.most}" if self.most < math.inf else "",
            STARRED if self.starred else "",
        ]
        return " ".join(filter(None, parts))

    @property
    def is_pattern(self) -> bool:
        """A regular expression, which can take seconds."""
        return self.spelling.startswith("/")

    @property
    def is_plain(self) -> bool:
        signs = _SIGN.findall(self.spelling)
        return bool(signs) and not self.is_pattern and "*" not in signs and "?" not in signs

    def anywhere(self) -> "Term":
        """With a plain spelling allowed at any place in the word."""
        return replace(self, spelling=f"*{self.spelling}*") if self.is_plain else self


def escaped(word: str) -> str:
    """The query for exactly these signs, though they be stars, slashes or the like.

    >>> print(escaped("a*b"))
    a\\*b
    """
    return re.sub(r"[*?/\\<>=:.]", r"\\\g<0>", word)


def parse_query(query: str, text: Text) -> list[Term]:
    """A term for each spelling. A count or `:starred` narrows the spelling before it, or else the first."""
    terms = [Term()]
    for part in unicodedata.normalize("NFC", query).split():
        last = terms[-1]
        if bound := _COUNT.fullmatch(part):
            least, most = _count_range(bound[1], int(bound[2]))
            terms[-1] = replace(last, least=max(least, last.least), most=min(most, last.most))
        elif part == STARRED:
            terms[-1] = replace(last, starred=True)
        elif part not in _UNFINISHED_COUNTS or part in text.index:
            for spelling in _spellings(part, text):
                if terms[-1].spelling:
                    terms.append(Term())
                terms[-1] = replace(terms[-1], spelling=spelling)
    return terms


def _count_range(sign: str, number: int) -> tuple[float, float]:
    if sign.endswith(".."):
        return int(sign.removesuffix("..")), number
    ranges = {">": (number + 1, math.inf), ">=": (number, math.inf), "<": (0, number - 1), "<=": (0, number)}
    return ranges.get(sign, (number, number))


def _spellings(part: str, text: Text) -> list[str]:
    """A phrase may be typed as the file writes it: with dots, or with nothing between characters."""
    if part.startswith("/") or part in text.index:
        return [part]
    if text.format in _DOTTED_FORMATS:
        return re.findall(r"(?:\\\W|[^.])+", part) or [part]
    if text.tokenising == "characters":
        return regex.findall(r"\\\W|\X", part)
    return [part]


def passing(text: Text, term: Term, stars: Collection[str] = ()) -> Bools:
    """By word id: does the word pass the term?"""
    passes = (text.counts >= term.least) & (text.counts <= term.most)
    if term.starred:
        passes &= _only(text, text.ids_of(stars))
    if term.spelling:
        passes &= _spelt_like(text, term)
    return passes


def _only(text: Text, ids: Ints) -> Bools:
    return np.bincount(ids, minlength=text.types) > 0


def _spelt_like(text: Text, term: Term) -> Bools:
    is_prose = text.tokenising == "prose"
    if term.is_pattern:
        return match_each(term.spelling[1:].removesuffix("/"), text.vocabulary, ignore_case=is_prose)
    spelling = term.spelling.lower().replace("’", "'") if is_prose else term.spelling
    signs = _SIGN.findall(spelling)
    if term.is_plain:
        return _only(text, text.ids_of(["".join(sign[-1] for sign in signs)]))
    lines, word_at = _a_word_per_line(text)
    starts = np.fromiter(map(regex.Match.start, _wildcard(signs).finditer(lines)), int)
    return _only(text, word_at[starts])


def _wildcard(signs: list[str]) -> regex.Pattern[str]:
    """Each piece between stars takes its first fit for good, so no run of stars can make it slow."""
    pieces = [""]
    for sign in signs:
        if sign == "*":
            pieces.append("")
        else:
            pieces[-1] += _ONE_GLYPH if sign == "?" else regex.escape(sign[-1])
    if len(pieces) == 1:
        return regex.compile(f"^{pieces[0]}$", regex.MULTILINE)
    first, *middle, last = pieces
    if not (first or last) and len(middle) == 1 and middle[0]:
        # The commonest search, and much the quickest when it need not start at each word's start.
        return regex.compile(f"{middle[0]}.*")
    fits = "".join(f"(?>.*?{piece})" for piece in middle if piece)
    return regex.compile(f"^{first}{fits}.*{last}$", regex.MULTILINE)


@lru_cache(maxsize=1)
def _a_word_per_line(text: Text) -> tuple[str, Ints]:
    """The vocabulary as one string, and the word id at each of its offsets."""
    lengths = np.fromiter(map(len, text.vocabulary), int)
    return "\n".join(text.vocabulary), np.arange(text.types, dtype=np.int32).repeat(lengths + 1)
