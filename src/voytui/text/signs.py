"""Decide for each sign, from how the text uses it, whether it is a letter, a word, punctuation or dirt."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

import regex

from voytui.text import wraps
from voytui.text.alphabets import punctuation_among_glyphs
from voytui.text.census import Census
from voytui.text.letters import AFTER_A_LETTER, AND_SIGNS, BRACKETS, JOINERS, LETTER, LETTERS, is_punctuation
from voytui.text.model import UNREADABLE
from voytui.text.placing import (
    COMMON_LETTER,
    HEBREW_QUOTE,
    LEAST_TYPES,
    as_often_as_words,
    interrupts,
    is_placed_as_a_letter,
    is_punctuated,
    share,
)

_MANY_WORDS = 0.1
"""Signs in this share of the words are an alphabet, and no accident."""
_SOME_WORDS = 0.005
"""A digit or symbol in one word of 200 may be a letter. A rarer one is dirt or a mere mark."""
_MOST = 0.5
# Punctuation stands at the edges of words. Points are also found inside abbreviations and addresses.
_MISPLACED = 0.1
_MISPLACED_POINTS = 1 / 3
_MISPLACED_AMONG_GLYPHS = 0.2
# What a divider parts are words: they are as long as the others, or they occur elsewhere.
_WORD_SIZED = 0.85
_PIECES_KNOWN = 0.35
_PAIRED = 0.7
"""Brackets open and close in turn in at least this share of their uses. Glyphs come in any order."""
_CAPITALS_WITH_TWINS = 0.1
"""If over this share of capitalised words occur in lower case too, capitals are no glyphs."""
_CAPITALS_INSIDE = 0.2
"""Prose has capitals at the starts of words. With this share inside them, they may be glyphs."""

_NUMBER = re.compile(r"\d\d")
_PIECE = regex.compile(rf"[{LETTERS}\p{{N}}]++")
# The saltillo and the palochka are commonly typed as capitals wherever they stand.
_INNER_CAPITAL = regex.compile(r"[\p{Ll}\d](?![\ua78b\u04c0])\p{Lu}")
_PICTURE = regex.compile(r"(?![\u2500-\u259f°©®™])\p{So}")


class Role(Enum):
    LETTER = auto()
    WORD = auto()
    """It stands alone, for a word."""
    DIRT = auto()
    """It is no letter, yet parts no words: a misreading, say. It stays inside its word."""
    SILENT = auto()
    """It is an editor's mark, across which the word goes on."""
    PUNCTUATION = auto()


@dataclass(frozen=True)
class Signs:
    roles: dict[str, Role]
    """A sign without a role is dirt if it is a digit or symbol between letters, and else punctuation."""
    keeps_case: bool = False
    """Capitals are glyphs of their own."""
    punctuated: bool = True
    syllabic: bool = False
    """A number after a letter is the index of a syllabic sign, as in `ra₂`."""

    def having(self, *roles: Role) -> str:
        return "".join(sorted(sign for sign, role in self.roles.items() if role in roles))


def decide_signs(census: Census, as_prose: bool = False) -> Signs:
    """With `as_prose`, no digit or mark is a letter, and capitals are folded."""
    roles = _words_by_themselves(census)
    settled = {*JOINERS, *AFTER_A_LETTER, *_paired_brackets(census), *_breaking_words(census)}
    for sign in census.words_with.keys() - settled:
        role = _role_of_mark(sign, census) if is_punctuation(sign) else _role_of_symbol(sign, census)
        if role is Role.LETTER and as_prose:
            role = Role.DIRT
        if role is Role.LETTER or (role and sign not in roles):
            roles[sign] = role
    if as_prose:
        return Signs(roles)
    candidates = census.signs - (settled - set("-'`"))
    spelling = {sign for sign in candidates if is_placed_as_a_letter(sign, census)}
    roles |= dict.fromkeys(spelling, Role.LETTER)

    # Where signs make an alphabet, the rare ones belong to it too.
    unsure = {sign for sign in census.signs - settled if not is_punctuation(sign)} - roles.keys()
    unsure |= set(Signs(roles).having(Role.LETTER, Role.DIRT)) - set(".,")
    if _share_of_words(census, unsure) >= 2 * _MANY_WORDS:
        roles |= dict.fromkeys(unsure, Role.LETTER)
    letters = set(Signs(roles).having(Role.LETTER))
    punctuated = is_punctuated(census, letters)
    is_alphabet = _share_of_words(census, letters) >= _MANY_WORDS
    # With no punctuation about, question marks inside words are a transcriber's, who wrote glyphs.
    if not punctuated and len(census.words_with.get(UNREADABLE, ())) >= LEAST_TYPES:
        is_alphabet = True
    if not _capitals_are_glyphs(census, is_alphabet, punctuated):
        return Signs(roles, punctuated=punctuated)
    if sum(not sign.isnumeric() for sign in letters) >= LEAST_TYPES:
        return signs_as_glyphs(census, letters)
    # Among glyphs, a point that is often inside words needs no other proof.
    for point in census.words_with.keys() & set(".,"):
        if census.words_with[point].total() >= _MISPLACED_AMONG_GLYPHS * census.uses(point):
            roles[point] = Role.LETTER
            letters.add(point)
    return Signs(roles, keeps_case=True, punctuated=is_punctuated(census, letters))


def signs_as_glyphs(census: Census, letters: Iterable[str] = ()) -> Signs:
    """For an alphabet that is full of marks. `letters` are known to be of it."""
    punctuation = punctuation_among_glyphs(census).difference(letters)
    roles = {sign: Role.PUNCTUATION if sign in punctuation else Role.LETTER for sign in census.signs}
    return Signs(roles, keeps_case=True, punctuated=not punctuation.isdisjoint(".,"))


def _role_of_mark(sign: str, census: Census) -> Role | None:
    """Punctuation belongs to words where it often stands inside them, and does not part words there."""
    words = census.words_with[sign]
    if len(words) < LEAST_TYPES or (sign == '"' and HEBREW_QUOTE.search("".join(words))):
        return None
    misplaced = words.total() / census.uses(sign)
    if misplaced < (_MISPLACED_POINTS if sign in ".," else _MISPLACED):
        return None
    if role := _role_between_words(sign, words, census):
        return role
    if unicodedata.category(sign) == "Pd" and not census.is_spelt_at_edges(sign):
        return Role.PUNCTUATION
    is_everywhere = misplaced >= _MISPLACED_POINTS and words.total() >= COMMON_LETTER * census.total
    if census.share_misread(sign, words) > _MOST:
        return Role.DIRT
    return (
        Role.LETTER if (is_everywhere and sign not in ".,") or census.is_spelt_at_edges(sign) else Role.DIRT
    )


def _role_of_symbol(sign: str, census: Census) -> Role | None:
    """A digit or symbol is a letter where words are spelt with it, and not merely marked with it."""
    words = census.words_with[sign]
    inside = Counter({word: count for word, count in words.items() if _has_inside(word, sign)})
    if len(inside) >= LEAST_TYPES:
        if not sign.isnumeric() and (role := _role_between_words(sign, inside, census)):
            return role
        if census.share_misread(sign, words) > _MOST:
            return Role.DIRT
    if len(words) < LEAST_TYPES:
        return None
    # A footnote's or a verse's number leaves a word that the text has without it.
    unmarked = share(words, lambda word: "".join(LETTER.findall(word)) in census.known)
    outside_numbers = sum(count for word, count in words.items() if not _NUMBER.search(word))
    is_common = outside_numbers >= max(_SOME_WORDS * census.total, _MOST * census.uses(sign))
    if is_common and unmarked < as_often_as_words(census):
        return Role.LETTER
    return Role.DIRT if len(inside) >= LEAST_TYPES and inside.total() > _MISPLACED * words.total() else None


def _role_between_words(sign: str, words: Counter[str], census: Census) -> Role | None:
    """Does the sign part two words, or interrupt one?"""
    pieces = {word: _PIECE.findall(word) for word in words}
    parted = Counter({word: count for word, count in words.items() if len(pieces[word]) > 1})
    if interrupts(sign, parted, census):
        return Role.SILENT
    if not parted:
        return None
    letters = sum(len("".join(pieces[word])) * count for word, count in parted.items())
    length = letters / sum(len(pieces[word]) * count for word, count in parted.items())
    if length >= _WORD_SIZED * census.word_length(without=sign):
        return Role.PUNCTUATION
    # Single letters are found everywhere, and prove nothing.
    known = share(
        parted, lambda word: all(len(each) > 1 and each in census.known for each in word.split(sign))
    )
    return Role.PUNCTUATION if known >= _PIECES_KNOWN else None


def _has_inside(word: str, sign: str) -> bool:
    before, _, after = word.partition(sign)
    return bool(LETTER.search(before) and LETTER.search(after))


def _share_of_words(census: Census, signs: set[str]) -> float:
    holding = {word: count for sign in signs for word, count in census.words_with.get(sign, {}).items()}
    return sum(holding.values()) / max(1, census.total)


def _paired_brackets(census: Census) -> str:
    """The brackets that open and close in turn, or that a text has too few of to tell."""
    paired = ""
    for pair in BRACKETS:
        if not any(len(census.words_with.get(sign, ())) >= LEAST_TYPES for sign in pair):
            continue
        order = "".join(re.findall(f"[{re.escape(pair)}]", census.writing))
        if 2 * order.count(pair) >= _PAIRED * len(order):
            paired += pair
    return paired


def _breaking_words(census: Census) -> list[str]:
    """The marks that stand for a hyphen at the ends of lines, and hardly anywhere else."""
    return [
        mark
        for mark in census.words_with.keys() & wraps.MARKS.keys()
        if sum(count for chunk, count in census.inside_lines.items() if mark in chunk)
        < _MISPLACED * census.uses(mark)
    ]


def _words_by_themselves(census: Census) -> dict[str, Role]:
    """The signs for "and", pictures such as ℥ inside lines, and other symbols that often stand alone."""
    alone = census.within_lines
    often = max(LEAST_TYPES, 2 * _SOME_WORDS * census.total)
    signs = [sign for sign in alone if len(sign) == 1 and alone[sign] >= often and _could_be_a_word(sign)]
    signs += _PICTURE.findall("".join(alone))
    return dict.fromkeys([*signs, *census.signs.intersection(AND_SIGNS)], Role.WORD)


def _could_be_a_word(sign: str) -> bool:
    return not is_punctuation(sign) and unicodedata.category(sign)[0] in "SP" and sign not in JOINERS


def _capitals_are_glyphs(census: Census, is_alphabet: bool, punctuated: bool) -> bool:
    """Capitals are only capitals where words are found both with and without them."""
    capitalised = {
        core: count for core, count in census.cores.items() if len(core) > 2 and core != core.lower()
    }
    total = sum(capitalised.values())
    inside = {core: count for core, count in capitalised.items() if _INNER_CAPITAL.search(core)}
    if sum(inside.values()) >= _CAPITALS_INSIDE * census.total:
        return len(inside) >= LEAST_TYPES or is_alphabet
    twins = sum(count for core, count in capitalised.items() if core.lower() in census.cores)
    only_open_words = punctuated and sum(inside.values()) < _CAPITALS_INSIDE * total
    if twins > _CAPITALS_WITH_TWINS * total or only_open_words:
        return False
    is_habit = sum(inside.values()) >= max(_CAPITALS_INSIDE * total, COMMON_LETTER * census.total)
    return is_alphabet or (is_habit and len(inside) >= LEAST_TYPES)
