"""Cut words out of punctuated writing, once each sign has its role."""

import re
from collections import Counter

import numpy as np
import regex

from voytui.text import wraps
from voytui.text.census import Census
from voytui.text.letters import (
    AFTER_A_LETTER,
    BRACKETS,
    LETTER,
    LETTERS,
    PUNCTUATION_TOO,
    folded,
    has_dotless_i,
    is_punctuation,
)
from voytui.text.signs import Role, Signs
from voytui.text.stream import BREAK, Stream

_JOINER = r"""[-'\u200c]|'-|-'|''(?=\p{Ll})|(?<=l)·(?=l)|(?<=\p{Hebrew})"(?=\p{Hebrew})"""
_BRACKET = f"[{re.escape(''.join(BRACKETS))}]"
_BRACKETED_WORD = regex.compile(rf"[{LETTERS}]++(?:{_BRACKET}++[{LETTERS}]++)++\]?")
_BRACKET_IN_A_WORD = re.compile(rf"{_BRACKET}(?<=[^\n].)(?=[^\W\d])")
_BRACKETED_SYLLABLE = re.compile(rf"{_BRACKET}(?:(?<=[\w)\]]-.)(?=[\w*])|(?=-[\w*(\[]))")
# A syllabary's signs of unknown sound, as in `ka-*56-so`.
_NUMBERED_SIGN = r"\*\d{2,3}+"
_FOOTNOTE = regex.compile(r"(\w+)\[\w\]")
_SHORT_WORD = 2
# An apostrophe or hyphen is a letter at the edge of words when this share of all words is spelt so.
_EDGE_LETTER = 0.015
_LEAST_EDGE_TYPES = 4
_INSIDE_TOO = 0.15
"""A hyphen that is a letter stands inside words too, at least this often for each use at an edge."""
_MOST = 0.5
_CODE_NUMBERS = 0.08
"""From this share of the words, numbers are a code's. Fewer are taken for prose's dates and sums."""
_LEAST_CODE_NUMBERS = 8


def cut_words(chunks: Stream, census: Census, signs: Signs, numbers: bool, notes: list[str]) -> Stream:
    """With `numbers`, numbers are words. Adds notes on what was decided for this text."""
    turkish = not signs.keeps_case and has_dotless_i(BREAK.join(chunks.types))
    if turkish:
        notes.append("Lower-cased I as ı, as in Turkish.")
    letters = signs.having(Role.LETTER) + _hyphen_if_a_letter(chunks, census)
    has_numbered_signs = any("-*" in word for word in census.words_with.get("*", ()))
    word = _word_pattern(letters, signs, numbers, has_numbered_signs)
    types = BREAK.join([*chunks.types, ""])
    types = types.replace("’", "'") if signs.keeps_case else folded(types, turkish, letters)
    for sign in signs.having(Role.SILENT):
        types = types.replace(sign, "")
    types = _without_brackets(types, letters, census)
    # Stops that are taken off here leave far fewer words to the pattern.
    for mark, meaning in (*wraps.MARKS.items(), (",", ""), (".", "")):
        if mark[0] not in letters and mark[0] in types:
            types = types.replace(mark + BREAK, meaning + BREAK)
    words = chunks.recut(types.split(BREAK)[:-1], word.findall)
    if not len(words.codes):
        return words
    words = wraps.mend_wraps(words, notes)
    return words if "'" in letters else _without_quotes(words, notes)


def _word_pattern(letters: str, signs: Signs, numbers: bool, has_numbered_signs: bool) -> regex.Pattern[str]:
    letter = LETTERS + regex.escape(letters)
    dirt = signs.having(Role.DIRT)
    dividers = regex.escape(signs.having(Role.PUNCTUATION) + PUNCTUATION_TOO)
    inside = rf"{_JOINER}|(?:(?![{dividers}{letter}])[\p{{N}}\p{{S}}#%@\\{regex.escape(dirt)}])++"
    # A misread letter may open or end its word, unless it looks like punctuation.
    edge = regex.escape("".join(sign for sign in dirt if not is_punctuation(sign))) + "'"
    run = f"[{letter}][{letter}{AFTER_A_LETTER}]*+"
    if signs.syllabic:
        run += r"(?:\p{N}{1,2}+|ₓ)?"
    if has_numbered_signs:
        run = f"(?:{_NUMBERED_SIGN}|{run})"
    choices = [
        BREAK,
        rf"(?:(?<!\d)[{edge}])?{run}(?:(?:{inside}){run})*+(?:[{edge}](?!\d))?[{wraps.HYPHEN}{wraps.CARRIED}]?",
    ]
    if words := signs.having(Role.WORD):
        choices.append(rf"[{regex.escape(words)}][{regex.escape(words)}\p{{M}}]*+")
    return regex.compile("|".join([*choices, r"\d++"] if numbers else choices))


def _without_brackets(types: str, letters: str, census: Census) -> str:
    """Letters that an editor supplied join their word: `prin[ci]pio`, `uer(bum)`."""
    used = [bracket for bracket in "".join(BRACKETS) if bracket in types]
    if not used or any(bracket in letters for bracket in "".join(BRACKETS)):
        return types
    types = _BRACKETED_SYLLABLE.sub("", types)
    if not _BRACKET_IN_A_WORD.search(types):
        return types

    def mended(found: regex.Match[str]) -> str:
        pieces = re.sub(_BRACKET, " ", found[0]).split()
        whole = "".join(pieces)
        if whole in census.known:
            return whole
        note = _FOOTNOTE.fullmatch(found[0])
        is_footnote = note and (note[1] in census.known or len(note[1]) <= _SHORT_WORD)
        # Scripts without capitals often set no space before a parenthesis.
        is_aside = "(" in found[0] and whole.upper() == whole.lower()
        return found[0] if is_footnote or is_aside or all(map(census.known.__contains__, pieces)) else whole

    has_bracket = _BRACKET_IN_A_WORD.search
    return BREAK.join(
        _BRACKETED_WORD.sub(mended, each) if has_bracket(each) else each for each in types.split(BREAK)
    )


def _is_a_letter(marked: dict[str, int], sign: str, counts: Counter[str], total: int) -> bool:
    """Are many words spelt with this sign at an edge, and seldom without it?"""
    spelt_so = [count for word, count in marked.items() if count > max(1, counts[word.strip(sign)])]
    is_common = sum(marked.values()) > _EDGE_LETTER * total and len(spelt_so) >= _LEAST_EDGE_TYPES
    return is_common and sum(spelt_so) > _MOST * sum(marked.values())


def _hyphen_if_a_letter(chunks: Stream, census: Census) -> str:
    edged = [
        code
        for code in chunks.holding("-")
        if (chunk := chunks.types[code]).strip("-") not in (chunk, "") and LETTER.search(chunk)
    ]
    # At a line's end, it may mark a broken word.
    counts = np.bincount(chunks.codes[:-1][np.diff(chunks.line_of) == 0], minlength=len(chunks.types))
    if counts[edged].sum() <= _EDGE_LETTER * census.total:
        return ""
    # A dash that opens speech is never inside a word.
    inside = sum(count for core, count in census.cores.items() if "-" in core and "--" not in core)
    if inside < _INSIDE_TOO * counts[edged].sum():
        return ""
    marked = {chunks.types[code]: int(counts[code]) for code in edged}
    return "-" if _is_a_letter(marked, "-", chunks.tally(), census.total) else ""


def _without_quotes(words: Stream, notes: list[str]) -> Stream:
    """An apostrophe at the edge of a word is a quote, unless this spelling has it as a letter there."""
    marked = {code: word for code in words.holding("'") if (word := words.types[code]).strip("'") != word}
    if not marked:
        return words
    counts = words.counts_of([*marked.values(), *(word.strip("'") for word in marked.values())])
    first = {word: counts[word] for word in marked.values() if word[0] == "'"}
    # English has a possessive in s'.
    last = {word: counts[word] for word in marked.values() if word[-1] == "'" and word[-2] != "s"}
    is_kept = False
    for take_off, at_edge in ((str.removeprefix, first), (str.removesuffix, last)):
        if _is_a_letter(at_edge, "'", counts, len(words.codes)):
            is_kept = True
        else:
            marked = {code: take_off(word, "'") for code, word in marked.items()}
    if is_kept:
        notes.append("The apostrophe is a letter in this spelling, and was kept at the edge of words.")
    return words.amended(marked)


def numbers_are_words(chunks: Stream, census: Census) -> bool:
    """Are they common inside lines, as a code's are, without counting up as verses and lists do?"""
    inside = sum(count for chunk, count in census.within_lines.items() if chunk.rstrip(".,;:!?").isdecimal())
    if inside < max(_LEAST_CODE_NUMBERS, _CODE_NUMBERS * census.total):
        return False
    bare = [chunk.rstrip(".,;:!?") for chunk in chunks.types]
    values = np.array([int(chunk[-9:]) if chunk.isdecimal() else -1 for chunk in bare])[chunks.codes]
    steps = np.diff(values[values >= 0])
    return bool(np.mean(steps == 1) < _MOST)


def split_compounds(words: Stream) -> Stream:
    """An apostrophe that is a letter stays at the edge of its word."""
    return words.rewrite(regex.compile(r"\n|(?:(?<![^\n])')?[^-'\n]++(?:'(?=[-\n]))?").findall)


def word_pattern(word: str, tokenising: str) -> regex.Pattern[str]:
    """Finds a word in a line as it was written."""
    if tokenising == "characters":
        return regex.compile(regex.escape(word))
    if tokenising != "prose":
        return regex.compile(rf"(?<![^\s.,]){regex.escape(word[:200])}(?![^\s.,=-])")
    variants = {"'": "['’‘`\xb4]", "-": "[-\u2010\u2011]", "ı": "[ıI]", "i": "[iİ]"}
    spelt = "".join(variants.get(sign) or regex.escape(sign) for sign in word[:200])
    return regex.compile(rf"(?<![{LETTERS}][-'’]?){spelt}(?![-'’]?[{LETTERS}])", regex.IGNORECASE)
