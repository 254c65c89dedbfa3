"""Apply rules to a text's tokens: all at once, the longest first, and only to whole glyphs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import groupby
from os.path import commonprefix

import numpy as np
import regex

from voytui.arrays import Ints
from voytui.files import MAX_BYTES
from voytui.text.glyphs import GLYPH, glyph_pattern, groups_of
from voytui.text.letters import folded, normalised
from voytui.text.model import Text
from voytui.text.rules import WORD_END, WORD_START, Rules
from voytui.text.stored import too_large
from voytui.text.stream import BREAK, Stream, intern
from voytui.text.word_limit import require_within_limit

# Each token is set between these, so that a rule can name its edges.
_OPEN = "\x02"
_CLOSE = "\x03"
_SPACE = " "
_SIGN = f"{_OPEN}[^{_CLOSE}]*+{_CLOSE}"
_TRIE_DEPTH = 8
"""Enough branchings to part `MAX_RULES` rules, and few enough for the compiler's recursion."""


@dataclass(frozen=True)
class Replaced:
    tokens: Stream
    tokenising: str
    glyphs: tuple[str, ...]
    unused: list[str]
    """The rules that matched nothing."""


def replace_glyphs(text: Text, rules: Rules) -> Replaced:
    """Return the tokens of `text` under `rules`, or refuse if they would pass the limits on a text."""
    sought = _as_sought(text, rules)
    table = {pattern: rules[written] for pattern, written in sought.items()}
    tokens = Stream(text.ids, [_OPEN + word + _CLOSE for word in text.vocabulary], text.line_of)
    if text.has_words:
        matched, result = _in_words(text, tokens, table)
    else:
        matched, result = _in_signs(text, tokens, table)
    used = {sought[pattern] for pattern in matched & sought.keys()}
    return replace(result, unused=[written for written in rules if written not in used])


def _as_sought(text: Text, rules: Rules) -> dict[str, str]:
    """Each rule's left side as it would stand among the tokens, and as it was written."""
    sought = {}
    for written, old in zip(rules, normalised(list(rules), "the rules"), strict=True):
        # Prose is held in small letters, and keys are often printed in capitals.
        if text.tokenising == "prose" and folded(old) not in rules:
            old = folded(old)
        if text.has_words:
            edged = old.replace(WORD_START, _OPEN).replace(WORD_END, _CLOSE)
            sought[edged.replace(_SPACE, _CLOSE + _SPACE + _OPEN)] = written
        else:
            is_a_run = text.tokenising == "characters" and old not in text.index
            signs = GLYPH.findall(old.replace(_SPACE, "")) if is_a_run else old.split()
            sought["".join(_OPEN + sign + _CLOSE for sign in signs)] = written
    sought.pop("", None)
    return sought


def _in_words(text: Text, tokens: Stream, table: dict[str, str]) -> tuple[set[str], Replaced]:
    pattern = regex.compile(rf"{_longest_of([*groups_of(text), *table])}(?!\p{{M}})|{GLYPH.pattern}")
    meanings = {_OPEN: "", _CLOSE: "", **table}
    if any(_SPACE in old for old in table):
        pieces = _pieces(tokens, pattern, _SPACE)
        matched = set(pieces.types)
        spelt = [meanings.get(piece, piece) for piece in pieces.types]
        _require_within_limits(text, spelt, pieces.counts)
        words = _gathered(pieces, spelt)
    else:
        codes, found = intern(pattern.findall(BREAK.join([*tokens.types, ""])))
        matched = set(found)
        spelt = [meanings.get(piece, piece) for piece in found]
        word_of = np.cumsum(codes == found.index(BREAK)).clip(max=text.types - 1)
        _require_within_limits(text, spelt, np.bincount(codes, text.counts[word_of]).astype(np.int64))
        spellings = "".join(map(spelt.__getitem__, codes.tolist())).split(BREAK)[:-1]
        words = replace(tokens, types=spellings).rewrite(regex.compile(r"\n|[^ \n]+").findall)
    has_capitals = any(new != new.lower() for new in table.values())
    result = Replaced(words, "glyphs" if has_capitals else text.tokenising, text.glyphs, [])
    if _CLOSE + _SPACE + _OPEN in table and not any(_SPACE in new for new in table.values()):
        # No space is left, so the text has no words.
        glyphs = replace(pieces, types=spelt).rewrite(glyph_pattern(groups_of(text)).findall)
        result = Replaced(glyphs, "characters", text.glyphs, [])
    return matched, result


def _in_signs(text: Text, tokens: Stream, table: dict[str, str]) -> tuple[set[str], Replaced]:
    runs = [old for old in table if old.count(_OPEN) > 1]
    pieces = _pieces(tokens, regex.compile(f"{_longest_of(runs)}|{_SIGN}"), "") if runs else tokens
    matched = set(pieces.types)
    _require_within_limits(text, [table.get(piece, piece[1:-1]) for piece in pieces.types], pieces.counts)
    if not any(_SPACE in table[old] and table[old].strip(_SPACE) == "" for old in matched & table.keys()):
        spelt = replace(pieces, types=[table.get(piece, piece[1:-1]) for piece in pieces.types])
        split = glyph_pattern(text.glyphs) if text.tokenising == "characters" else regex.compile(r"\n|\S+")
        return matched, Replaced(
            spelt.rewrite(split.findall).without(_SPACE), text.tokenising, text.glyphs, []
        )
    # A key that finds the word space makes words. A long name that it leaves must stay one glyph in them.
    left = {piece: _as_one_glyph(piece[1:-1]) for piece in pieces.types if piece not in table}
    words = _gathered(pieces, [left[piece] if piece in left else table[piece] for piece in pieces.types])
    return matched, Replaced(words, "glyphs", tuple(name for name in left.values() if len(name) > 1), [])


def _longest_of(strings: Iterable[str], depth: int = _TRIE_DEPTH) -> str:
    """A pattern for the longest of these that matches. It is a trie, so many cost little more than one."""
    ordered = sorted(set(strings), reverse=True)
    if len(ordered) < 2 or not depth:
        return f"(?:{'|'.join(map(regex.escape, ordered))})" if ordered else "(?!)"
    branches = []
    for _, group in groupby(ordered, key=lambda each: each[:1]):
        alike = list(group)
        stem = commonprefix(alike)  # noqa: RUF071
        branches.append(regex.escape(stem) + _longest_of((each[len(stem) :] for each in alike), depth - 1))
    return f"(?:{'|'.join(branches)})"


def _require_within_limits(text: Text, pieces: list[str], counts: Ints) -> None:
    """Measure the text that the rules would make, before it fills the memory."""
    name = f"{text.name} under these rules"
    size = int(_lengths(pieces) @ counts)
    if size > MAX_BYTES:
        raise too_large(name)
    spaces = np.array([piece.count(_SPACE) for piece in pieces])
    require_within_limit(size if text.tokenising == "characters" else int(spaces @ counts), name)


def _as_one_glyph(sign: str) -> str:
    return sign if GLYPH.fullmatch(sign) else f"⟨{sign}⟩"


def _pieces(tokens: Stream, pattern: regex.Pattern[str], between: str) -> Stream:
    """The running text, cut by a pattern that may reach across tokens and lines."""
    codes, types = intern(pattern.findall(between.join(map(tokens.types.__getitem__, tokens.codes.tolist()))))
    token_ends = np.cumsum(_lengths(tokens.types)[tokens.codes] + len(between))
    lengths = _lengths(types)[codes]
    token_of = np.searchsorted(token_ends, np.cumsum(lengths) - lengths, side="right")
    return Stream(codes, types, tokens.line_of[token_of])


def _lengths(strings: Iterable[str]) -> np.ndarray:
    return np.fromiter(map(len, strings), np.int64)


def _gathered(pieces: Stream, meanings: list[str]) -> Stream:
    """The words that the pieces spell, each on the line where it begins."""
    parts = replace(pieces, types=meanings).rewrite(regex.compile(r"[\n ]|[^\n ]+").findall)
    if not len(parts.codes):
        return parts
    is_spelt = np.array([part != _SPACE for part in parts.types])[parts.codes]
    return parts.joined(is_spelt & np.append(is_spelt[1:], False)).without(_SPACE)
