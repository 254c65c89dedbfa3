"""Decide for each sign, from how the text uses it, whether it is a letter, a word, punctuation or dirt."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import regex

from voytui.text.census import Census
from voytui.text.letters import AFTER_A_LETTER, AND_SIGNS, BRACKETS, JOINERS, LETTER, LETTERS, is_punctuation
from voytui.text.model import UNREADABLE

_MANY_WORDS = 0.1
"""Signs in this share of the words are an alphabet, and no accident."""
_SOME_WORDS = 0.005
_COMMON_LETTER = 0.03
_LEAST_TYPES = 3
_MOST = 0.5
# Punctuation stands at the edges of words. Points are also found inside abbreviations and addresses.
_MISPLACED = 0.1
_MISPLACED_POINTS = 1 / 3
_MISPLACED_AMONG_GLYPHS = 0.2
# What a divider parts are words: they are as long as the others, or they occur elsewhere.
_WORD_SIZED = 0.85
_PIECES_KNOWN = 0.35
_PAIRED = 0.7
_SENTENCE_ENDS = 0.003
_CAPITALS_WITH_TWINS = 0.1
_CAPITALS_INSIDE = 0.2

_NUMBER = re.compile(r"\d\d")
_PIECE = regex.compile(rf"[{LETTERS}\p{{N}}]++")
_SENTENCE_END = regex.compile(r"\p{Term}")
# The saltillo and the palochka are commonly typed as capitals wherever they stand.
_INNER_CAPITAL = regex.compile(r"[\p{Ll}\d](?![\ua78b\u04c0])\p{Lu}")
_PICTURE = regex.compile(r"(?![\u2500-\u259f°©®™])\p{So}")
_HEBREW_QUOTE = regex.compile(r'\p{Hebrew}"\p{Hebrew}')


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

    def having(self, *roles: Role) -> str:
        return "".join(sorted(sign for sign, role in self.roles.items() if role in roles))


def decide_signs(census: Census, as_prose: bool = False) -> Signs:
    """With `as_prose`, no digit or mark is a letter, and capitals are folded."""
    roles = _words_by_themselves(census)
    settled = {*JOINERS, *AFTER_A_LETTER, *_paired_brackets(census)}
    for sign in census.words_with.keys() - settled:
        role = _role_of_mark(sign, census) if is_punctuation(sign) else _role_of_symbol(sign, census)
        if role is Role.LETTER and as_prose:
            role = Role.DIRT
        if role is Role.LETTER or (role and sign not in roles):
            roles[sign] = role
    if as_prose:
        return Signs(roles)

    # Where signs make an alphabet, the rare ones belong to it too.
    unsure = {sign for sign in census.signs - settled if not is_punctuation(sign)} - roles.keys()
    unsure |= set(Signs(roles).having(Role.LETTER, Role.DIRT)) - set(".,")
    if _share_of_words(census, unsure) >= 2 * _MANY_WORDS:
        roles |= dict.fromkeys(unsure, Role.LETTER)
    letters = set(Signs(roles).having(Role.LETTER))
    punctuated = _is_punctuated(census, letters)
    is_alphabet = _share_of_words(census, letters) >= _MANY_WORDS
    # With no punctuation about, question marks inside words are a transcriber's, who wrote glyphs.
    if not punctuated and len(census.words_with.get(UNREADABLE, ())) >= _LEAST_TYPES:
        is_alphabet = True
    if not _capitals_are_glyphs(census, is_alphabet):
        return Signs(roles, punctuated=punctuated)
    # Among glyphs, a point that is often inside words needs no other proof.
    for point in census.words_with.keys() & set(".,"):
        if census.words_with[point].total() >= _MISPLACED_AMONG_GLYPHS * census.uses(point):
            roles[point] = Role.LETTER
            letters.add(point)
    return Signs(roles, keeps_case=True, punctuated=_is_punctuated(census, letters))


def _role_of_mark(sign: str, census: Census) -> Role | None:
    """Punctuation belongs to words where it often stands inside them, and does not part words there."""
    words = census.words_with[sign]
    if len(words) < _LEAST_TYPES or (sign == '"' and _HEBREW_QUOTE.search("".join(words))):
        return None
    misplaced = words.total() / census.uses(sign)
    if misplaced < (_MISPLACED_POINTS if sign in ".," else _MISPLACED):
        return None
    if role := _role_between_words(sign, words, census):
        return role
    if unicodedata.category(sign) == "Pd" and not census.is_spelt_at_edges(sign):
        return Role.PUNCTUATION
    is_everywhere = misplaced >= _MISPLACED_POINTS and words.total() >= _COMMON_LETTER * census.total
    if census.share_misread(sign) > _MOST:
        return Role.DIRT
    return (
        Role.LETTER if (is_everywhere and sign not in ".,") or census.is_spelt_at_edges(sign) else Role.DIRT
    )


def _role_of_symbol(sign: str, census: Census) -> Role | None:
    """A digit or symbol is a letter where words are spelt with it, and not merely marked with it."""
    words = census.words_with[sign]
    inside = Counter({word: count for word, count in words.items() if _has_inside(word, sign)})
    if len(inside) >= _LEAST_TYPES:
        if not sign.isnumeric() and (role := _role_between_words(sign, inside, census)):
            return role
        if census.share_misread(sign) > _MOST:
            return Role.DIRT
    if len(words) < _LEAST_TYPES:
        return None
    # A footnote's or a verse's number leaves a word that the text has without it.
    unmarked = _share(words, lambda word: "".join(LETTER.findall(word)) in census.known)
    outside_numbers = sum(count for word, count in words.items() if not _NUMBER.search(word))
    is_common = outside_numbers >= max(_SOME_WORDS * census.total, _MOST * census.uses(sign))
    if is_common and unmarked < _MOST:
        return Role.LETTER
    return Role.DIRT if len(inside) >= _LEAST_TYPES and inside.total() > _MISPLACED * words.total() else None


def _role_between_words(sign: str, words: Counter[str], census: Census) -> Role | None:
    """Does the sign part two words, or interrupt one?"""
    pieces = {word: _PIECE.findall(word) for word in words}
    parted = Counter({word: count for word, count in words.items() if len(pieces[word]) > 1})
    whole = _share(parted, lambda word: word.replace(sign, "") in census.known)
    if whole > _MOST and len(parted) >= _LEAST_TYPES:
        return Role.SILENT
    if not parted:
        return None
    letters = sum(len("".join(pieces[word])) * count for word, count in parted.items())
    length = letters / sum(len(pieces[word]) * count for word, count in parted.items())
    if length >= _WORD_SIZED * census.word_length(without=sign):
        return Role.PUNCTUATION
    # Single letters are found everywhere, and prove nothing.
    known = _share(
        parted, lambda word: all(len(each) > 1 and each in census.known for each in word.split(sign))
    )
    return Role.PUNCTUATION if known >= _PIECES_KNOWN else None


def _has_inside(word: str, sign: str) -> bool:
    before, _, after = word.partition(sign)
    return bool(LETTER.search(before) and LETTER.search(after))


def _share(words: Counter[str], passes: Callable[[str], bool]) -> float:
    """Of the distinct words, each counted at most twice, so that no single word decides."""
    weights = {word: min(count, 2) for word, count in words.items()}
    return sum(weight for word, weight in weights.items() if passes(word)) / max(1, sum(weights.values()))


def _share_of_words(census: Census, signs: set[str]) -> float:
    holding = {word: count for sign in signs for word, count in census.words_with.get(sign, {}).items()}
    return sum(holding.values()) / max(1, census.total)


def _paired_brackets(census: Census) -> str:
    """The brackets that open and close in turn, or that a text has too few of to tell."""
    paired = ""
    for pair in BRACKETS:
        if not any(len(census.words_with.get(sign, ())) >= _LEAST_TYPES for sign in pair):
            continue
        order = "".join(re.findall(f"[{re.escape(pair)}]", "".join(chunk for chunk, _ in census.marked)))
        if 2 * order.count(pair) >= _PAIRED * len(order):
            paired += pair
    return paired


def _words_by_themselves(census: Census) -> dict[str, Role]:
    """The signs for "and", pictures such as ℥ inside lines, and other symbols that often stand alone."""
    alone = census.within_lines
    often = max(_LEAST_TYPES, 2 * _SOME_WORDS * census.total)
    signs = [sign for sign in alone if len(sign) == 1 and alone[sign] >= often and _could_be_a_word(sign)]
    signs += _PICTURE.findall("".join(alone))
    return dict.fromkeys([*signs, *census.signs.intersection(AND_SIGNS)], Role.WORD)


def _could_be_a_word(sign: str) -> bool:
    return not is_punctuation(sign) and unicodedata.category(sign)[0] in "SP" and sign not in JOINERS


def _is_punctuated(census: Census, letters: set[str]) -> bool:
    """Nobody punctuates without points or commas, of whatever script, or free-standing strokes."""
    marks = "".join(filter(_SENTENCE_END.match, census.signs - letters - set("!?:;")))
    ends = sum(count for chunk, count in census.marked if chunk[-1:] in marks or not chunk.strip("/|"))
    return ends >= _SENTENCE_ENDS * census.total


def _capitals_are_glyphs(census: Census, is_alphabet: bool) -> bool:
    """Capitals are only capitals where words are found both with and without them."""
    capitalised = {
        core: count for core, count in census.cores.items() if len(core) > 2 and core != core.lower()
    }
    total = sum(capitalised.values())
    inside = {core: count for core, count in capitalised.items() if _INNER_CAPITAL.search(core)}
    if sum(inside.values()) >= _CAPITALS_INSIDE * census.total:
        return len(inside) >= _LEAST_TYPES or is_alphabet
    twins = sum(count for core, count in capitalised.items() if core.lower() in census.cores)
    if twins > _CAPITALS_WITH_TWINS * total:
        return False
    is_habit = sum(inside.values()) >= max(_CAPITALS_INSIDE * total, _COMMON_LETTER * census.total)
    return is_alphabet or (is_habit and len(inside) >= _LEAST_TYPES)
