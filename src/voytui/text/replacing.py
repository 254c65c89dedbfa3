"""Apply rules to a text's tokens: all at once, the longest first, and only to whole glyphs."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import regex

from voytui.text.glyphs import GLYPH, glyph_pattern, groups_of
from voytui.text.letters import folded, normalised
from voytui.text.model import Text
from voytui.text.rules import WORD_END, WORD_START, Rules
from voytui.text.stream import BREAK, Stream, intern

# Each token is set between these, so that a rule can name its edges.
_OPEN = "\x02"
_CLOSE = "\x03"
_SPACE = " "
_SIGN = f"{_OPEN}[^{_CLOSE}]*+{_CLOSE}"


@dataclass(frozen=True)
class Replaced:
    tokens: Stream
    tokenising: str
    glyphs: tuple[str, ...]
    unused: list[str]
    """The rules that matched nothing."""


def replace_glyphs(text: Text, rules: Rules) -> Replaced:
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
    pattern = glyph_pattern([*groups_of(text), *table], expand=False)
    meanings = {_OPEN: "", _CLOSE: "", **table}
    if any(_SPACE in old for old in table):
        pieces = _pieces(tokens, pattern, _SPACE)
        matched = set(pieces.types)
        words = _gathered(pieces, [meanings.get(piece, piece) for piece in pieces.types])
    else:
        found = pattern.findall(BREAK.join(tokens.types))
        matched = set(found)
        spellings = "".join(map(meanings.get, found, found)).split(BREAK)
        words = replace(tokens, types=spellings).rewrite(regex.compile(r"\n|[^ \n]+").findall)
    has_capitals = any(new != new.lower() for new in table.values())
    result = Replaced(words, "glyphs" if has_capitals else text.tokenising, text.glyphs, [])
    if _CLOSE + _SPACE + _OPEN in table and not any(_SPACE in new for new in table.values()):
        # No space is left, so the text has no words.
        spelt = replace(pieces, types=[meanings.get(piece, piece) for piece in pieces.types])
        result = Replaced(
            spelt.rewrite(glyph_pattern(groups_of(text)).findall), "characters", text.glyphs, []
        )
    return matched, result


def _in_signs(text: Text, tokens: Stream, table: dict[str, str]) -> tuple[set[str], Replaced]:
    runs = sorted((old for old in table if old.count(_OPEN) > 1), key=len, reverse=True)
    pieces = (
        _pieces(tokens, regex.compile("|".join([*map(regex.escape, runs), _SIGN])), "") if runs else tokens
    )
    matched = set(pieces.types)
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
