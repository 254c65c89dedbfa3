"""Texts that show no words: rows of characters, and signs with spaces between them."""

import re
from itertools import filterfalse
from math import sqrt

import numpy as np
import regex

from voytui.text.glyphs import GLYPH
from voytui.text.letters import normalised
from voytui.text.plain import sample_of
from voytui.text.stream import Stream

_UNSPACED_SCRIPT = regex.compile(
    r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
)
_PRIVATE_USE = 0xF0000
_OPENING = 10_000
_NEARLY_ALL = 0.9
_MOST = 0.5
_LONGER_THAN_WORDS = 15
"""In characters. Runs of one length that are longer than this are rows, and no words."""
_SURELY_NO_WORD = 30
"""Where runs vary in length, as words do, their median must pass twice that to make them rows."""
_LEAST_CHARACTERS = 50
_LEAST_KINDS = 5
_LEAST_GROUPS = 10
_GROUPS_TO_TRY = 200
_SHORTEST_GROUP = 4
_LONGEST_CODE_GROUP = 6
"""Six digits number a million entries. Longer groups that seldom recur are rows, and no code's."""
_LEAST_CODE_GROUPS = 50
_LONGEST_LISTED_WORD = 12
"""Lines of one run each are a list of words up to this median length, and rows of signs beyond it."""
_CAPITALS_IN_PROSE = 0.15
"""Below this share of the characters, capitals open sentences and names. Above it they are glyphs."""

_LEAST_SIGNS = 20
# A language's vocabulary outgrows this many times the root of the text's length; an alphabet never does.
_GROWTH = 7
_MOST_NUMBERED_SIGNS = 800
_MOST_NAMED_SIGNS = 250
_TOO_FEW_FOR_WORDS = 100
"""A language uses more different words than this in `_TOO_SHORT_TO_TELL` tokens."""
_TOO_SHORT_TO_TELL = 1000
"""In fewer tokens, signs and words cannot be told by their variety, and numbers count as signs."""
_FLAT = 0.02
"""A language's commonest word usually has over this share. Numbers that are spread flatter are signs."""
_SINGLE_LETTER_NAMES = 0.2
_PAIRS_A_SIGN = 3
"""Signs combine freely, in so many different pairs each. A repeated passage has about one a word."""
_NAME = re.compile(r"[!-~]{1,3}[.,]{0,2}")
_LEAST_NAMED = 50
_LEAST_NAMES = 15
_CODE_GROUP = re.compile(r"[\d.,;:/-]")
_NUMBERED = re.compile(r"\D{0,2}\d++\D{0,3}")


def is_unspaced_script(body: str) -> bool:
    """Is it Chinese, Japanese, Thai or the like, as they are usually written?"""
    sample = "" if body.isascii() else sample_of(body)
    spaces = sample.count(" ")
    unspaced = len(_UNSPACED_SCRIPT.findall(sample)) if len(sample) > _LONGER_THAN_WORDS * spaces else 0
    return 2 * unspaced > len(sample) - spaces and unspaced > max(
        _LONGER_THAN_WORDS * spaces, 3 * len(sample.split())
    )


def is_wordless(body: str) -> bool:
    """Is it in rows of characters, or in spaced signs?"""
    return is_rows(body) or are_signs(Stream.split(body))


def is_rows(body: str) -> bool:
    """Is it in runs too long for words, or in a cipher clerk's groups of one length?"""
    opening = body[:_OPENING]
    chunks = opening.split()
    lengths = np.fromiter(map(len, chunks), int)
    if lengths.sum() < _LEAST_CHARACTERS or len(set("".join(chunks))) < _LEAST_KINDS:
        return False
    usual = np.median(lengths)
    is_even = np.bincount(lengths).max() >= _NEARLY_ALL * (len(chunks) - 1)
    if usual > (_LONGER_THAN_WORDS if is_even else _SURELY_NO_WORD):
        return True
    # Groups that recur are words, of a language or a code. It takes more of them to rule out a code.
    are_digits = len(_CODE_GROUP.findall(opening)) >= _NEARLY_ALL * lengths.sum()
    tried = chunks[:_GROUPS_TO_TRY]
    if usual < _SHORTEST_GROUP or len(set(tried)) < _NEARLY_ALL * len(tried):
        return False
    if are_digits and usual > _LONGEST_CODE_GROUP:
        return True
    if len(chunks) == len(re.findall(r"(?m)^.*\S", opening)) and usual > _LONGEST_LISTED_WORD:
        return True
    return bool(is_even and len(tried) >= (_LEAST_CODE_GROUPS if are_digits else _LEAST_GROUPS))


def with_signs_apart(body: str) -> str:
    """In a grid of single bytes, give a private-use sign to each that would join its neighbour or vanish."""
    rows = body[:_OPENING].split("\n")[:-2]
    lengths = set(map(len, filter(None, rows)))
    is_grid = len(rows) > 1 and len(lengths) == 1 and min(lengths) > _LONGEST_LISTED_WORD
    if not is_grid or " " in body or is_unspaced_script(body):
        return body
    signs = [sign for sign in set(body) if not sign.isascii()]
    lost = [sign for sign in signs if GLYPH.fullmatch(f"a{sign}") or normalised([sign], "") != [sign]]
    lost += filterfalse(str.isprintable, signs)
    return body.translate({ord(sign): _PRIVATE_USE + ord(sign) for sign in lost})


def rows_are_prose(body: str) -> bool:
    """Have they kept a language's punctuation, with capitals after full stops?"""
    sample = sample_of(body)
    stops = sample.count(".")
    capitals = sum(map(str.isupper, sample))
    sentences = len(regex.findall(r"\.\p{P}?\s*+(?:\p{P}?\p{Lu}|$)", sample))
    return stops > 0 and sentences > _MOST * stops and capitals < _CAPITALS_IN_PROSE * len(sample)


def are_signs(tokens: Stream) -> bool:
    """Are the tokens too few in kind, or too short, to be the words of a language?"""
    total = len(tokens.codes)
    kinds = len(tokens.types)
    if total < _LEAST_SIGNS or kinds < _LEAST_KINDS:
        return False
    counts = tokens.counts
    if _share(tokens, _NUMBERED) >= _NEARLY_ALL:
        is_closed = kinds <= min(_GROWTH * sqrt(total), _MOST_NUMBERED_SIGNS)
        return bool(is_closed or total < _TOO_SHORT_TO_TELL or counts.max() < _FLAT * total)
    if kinds > _MOST_NAMED_SIGNS:
        return False
    single = _share(tokens, GLYPH)
    is_named = total >= _LEAST_NAMED and kinds >= _LEAST_NAMES and _share(tokens, _NAME) >= _NEARLY_ALL
    if single >= _NEARLY_ALL or is_named:
        return True
    # A passage that is merely repeated has few words too, but they do not combine freely.
    pairs = np.unique(tokens.codes[:-1].astype(np.int64) * kinds + tokens.codes[1:])
    if len(pairs) < _PAIRS_A_SIGN * kinds or kinds > _GROWTH * sqrt(total):
        return False
    is_too_few = _LEAST_SIGNS <= kinds <= _TOO_FEW_FOR_WORDS and total >= _TOO_SHORT_TO_TELL
    return is_too_few or single >= _SINGLE_LETTER_NAMES


def _share(tokens: Stream, pattern: re.Pattern[str] | regex.Pattern[str]) -> float:
    """Of the tokens; only the commonest types are tried, as the rest cannot make nearly all."""
    counts = tokens.counts
    commonest = int(counts.argmax())
    if len(tokens.types) > _MOST_NAMED_SIGNS and not pattern.fullmatch(tokens.types[commonest]):
        return 0.0
    matching = [pattern.fullmatch(token) is not None for token in tokens.types]
    return float(counts[matching].sum() / counts.sum())


def without_headings(signs: Stream, notes: list[str]) -> Stream:
    """Among signs of one character, a line that is mostly longer things is a heading or a rule."""
    is_long = np.array([GLYPH.fullmatch(sign) is None for sign in signs.types])[signs.codes]
    if not is_long.any() or is_long.mean() > 1 - _NEARLY_ALL:
        return signs
    is_heading = np.bincount(signs.line_of, is_long) > _MOST * np.bincount(signs.line_of)
    if not is_heading.any():
        return signs
    notes.append(f"Left out {is_heading.sum():,} lines of headings among the signs.")
    return signs.only(~is_heading[signs.line_of])
