"""Evidence on one sign: where it stands in words, and what is left of them without it."""

from collections import Counter
from collections.abc import Callable

import regex

from voytui.text.census import SENTENCE_ENDS, Census

COMMON_LETTER = 0.03
"""A letter that is not rare is in this share of the words."""
LEAST_TYPES = 3
"""A sign in fewer different words may be a slip or an abbreviation, and shows no habit of spelling."""
HEBREW_QUOTE = regex.compile(r'\p{Hebrew}"\p{Hebrew}')
_MOST = 0.5
_MISPLACED = 0.1
"""A letter has at least this share of its uses inside words. Punctuation stands at their edges."""
# Shares of the words that hold a letter.
_INSIDE = 0.25
_OPENING = 0.04
_ENDING = 0.15
_ALONE = 0.25
# What a letter would part is shorter than words are.
_NO_SHORTER = 0.92
_LEAST_KNOWN = 0.3
_AS_OFTEN = 0.75
"""Strings are words if they are known nearly as often as the text's own words recur."""
_SENTENCE_END = regex.compile(r"\p{Term}")
# No key puts its apostrophe after a stop or before a capital, or has a curly one beside it.
_TRUE_APOSTROPHE = regex.compile(r"[.,;:!?]'|'\p{Lu}|\p{L}’\p{L}")


def is_placed_as_a_letter(sign: str, census: Census) -> bool:
    """Is it common inside words, and does it also stand at their edges, as no divider does?"""
    is_inside = census.spelling.count(sign) >= max(LEAST_TYPES, _MISPLACED * census.writing.count(sign))
    if sign.isnumeric() or not (is_inside and sign.isprintable()):
        return False
    if census.uses(sign) < COMMON_LETTER * census.total:
        return False
    custom = {"'": _TRUE_APOSTROPHE, '"': HEBREW_QUOTE}.get(sign)
    if custom and any(custom.search(chunk) for chunk, _ in census.marked):
        return False
    words = census.written_with(sign)
    if words.pop(sign, 0) > _ALONE * words.total():
        return False
    inside = Counter({word: count for word, count in words.items() if sign in word.strip(sign)})
    if len(inside) < max(LEAST_TYPES, _INSIDE * len(words)) or not _stands_at_edges(sign, len(words), census):
        return False
    # Without a divider or an editor's mark, words are left. Without a letter, they seldom are.
    pieces = [piece for word in words.elements() for piece in word.split(sign) if piece]
    if sum(map(len, pieces)) >= _NO_SHORTER * census.word_length(without=sign) * len(pieces):
        return False
    return not interrupts(sign, inside, census) and census.share_misread(sign, words) <= _MOST


def _stands_at_edges(sign: str, words: int, census: Census) -> bool:
    """Punctuation ends words too, so ending them counts only for a hyphen, or where there is none."""
    opening = sum(chunk[:1] == sign != chunk[-1] and chunk[1:2].isalpha() for chunk, _ in census.marked)
    # Marks on both sides enclose a word, as the points of `.xij.` do.
    enclosed = sum(count for chunk, count in census.marked if chunk[:1] == sign == chunk[-1] != chunk)
    if sign == "." and enclosed > opening:
        return False
    if opening >= _OPENING * words:
        return True
    if sign != "-" and is_punctuated(census, {sign}):
        return False
    ending = sum(chunk[-1] == sign != chunk[0] and chunk[-2].isalpha() for chunk in census.inside_lines)
    return ending >= _ENDING * words


def interrupts(sign: str, words: Counter[str], census: Census) -> bool:
    """Are these words found elsewhere without the sign?"""
    whole = share(words, lambda word: word.replace(sign, "") in census.known)
    return len(words) >= LEAST_TYPES and whole > as_often_as_words(census)


def as_often_as_words(census: Census) -> float:
    """Above this share of known words, some strings are words. In a short text, few words are known."""
    return min(_MOST, max(_LEAST_KNOWN, _AS_OFTEN * census.recurrence))


def share(words: Counter[str], passes: Callable[[str], bool]) -> float:
    """Of the distinct words, each counted at most twice, so that no single word decides."""
    weights = {word: min(count, 2) for word, count in words.items()}
    return sum(weight for word, weight in weights.items() if passes(word)) / max(1, sum(weights.values()))


def is_punctuated(census: Census, letters: set[str]) -> bool:
    """Nobody punctuates without points or commas, of whatever script, or free-standing strokes."""
    marks = "".join(filter(_SENTENCE_END.match, census.signs - letters - set("!?:;")))
    ends = sum(count for chunk, count in census.marked if chunk[-1:] in marks or not chunk.strip("/|"))
    return ends >= SENTENCE_ENDS * census.total
