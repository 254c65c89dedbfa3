"""Clear text among cipher: in brackets, or as plain words among signs."""

import re
from collections import Counter
from itertools import groupby, pairwise
from math import log2

import regex

from voytui.text import wordless
from voytui.text.letters import LETTER, LETTERS
from voytui.text.plain import sample_of
from voytui.text.plan import NONE, TAGS, WORDS

OPEN = "\ufdd0"
CLOSE = "\ufdd1"
"""Noncharacters, which enclose clear text in a body until it is taken out."""
USUAL_BRACKETS = ("<<>>", "[]")

_PAIRED = 0.8
"""Where fewer of a bracket's uses enclose whole words, it is an editor's mark or a glyph."""
_LEAST_SHARE = 0.05
"""Prose has a few foreign words in brackets too."""
_FOREIGN_BITS = 0.75
"""Languages of one script differ by less than this a letter, and a language and its cipher by more."""
_SIGN_SHARE = 1 / 3
"""Of the tokens. A letter that is a tenth in cipher has more, since a word takes five signs."""
_LONG_STRETCH = 6
"""Dates and sums are fewer signs in a row."""
_PHRASE = 3
"""So many words in a row are a phrase of clear text. One or two may be the names of signs."""
_MOST = 0.5
_GLANCE = 1000
_LETTERS = regex.compile(r"\p{L}++")
_AROUND_NUMBERS = re.compile(r"[\[(]([\d\s.,]{6,3000}+)[\])]")
# Short names in capitals, such as PHI, are signs.
_WORD = regex.compile(rf"(?=.*?\p{{Ll}}|.*?\p{{L}}{{4}})(?=.*?[{LETTERS}]{{2}})\D++")
PASSAGE = re.compile(f"{OPEN}([^{OPEN}{CLOSE}\n]*+){CLOSE}")


def marked(words: str) -> str:
    """Clear text as it stands in a body. It may have several lines."""
    return "\n".join(f"{OPEN}{line}{CLOSE}" for line in words.split("\n"))


def take_out(body: str, marks: str) -> tuple[str, list[int], dict[int, str]]:
    """The body with a line break for each passage, the old line of each new one, and the passages.

    `marks` is the plan's part. A passage is listed under the new line that follows it.
    """
    for mark in marks.split():
        body = _with_words(body) if mark == WORDS else _with_brackets(body, mark)
    if OPEN not in body:
        return body, [], {}
    rows: list[str] = []
    lines: list[int] = []
    passages: dict[int, str] = {}
    for number, line in enumerate(body.split("\n")):
        pieces = PASSAGE.split(line)
        passages.update(enumerate(pieces[1::2], len(rows) + 1))
        rows += pieces[::2]
        lines += [number] * len(pieces[::2])
    return "\n".join(rows), lines, {row: words for row, words in passages.items() if words.strip()}


def _with_brackets(body: str, pairs: str) -> str:
    """Mark what these brackets enclose. Each pair, such as `<<>>`, is its two halves."""
    for pair in sorted(set(pairs.split()) - {NONE, TAGS}):
        body = _enclosed_by(pair).sub(lambda found: marked(found[1]), body)
    return body


def _enclosed_by(pair: str) -> re.Pattern[str]:
    """Matches whole words between the halves of this pair."""
    opening, closing = re.escape(pair[: len(pair) // 2]), re.escape(pair[len(pair) // 2 :])
    inside = rf"((?:(?!{opening}|{closing}).){{1,3000}}+)"
    return re.compile(rf"(?s){opening}(?<!\S{opening}){inside}{closing}[.,;:?]*+(?!\S)")


def brackets_in(body: str) -> str:
    """The usual pairs that this text sets around whole words. Numbers and signs in them are cipher."""
    used = []
    for pair in USUAL_BRACKETS:
        uses = body.count(pair[: len(pair) // 2])
        passages = _enclosed_by(pair).findall(body) if uses else []
        if len(passages) <= _PAIRED * uses or sum(map(len, passages)) > (1 - _LEAST_SHARE) * len(body):
            continue
        worded = list(filter(LETTER.search, passages))
        if len(worded) > _MOST * uses and not wordless.is_wordless(" ".join(worded)):
            used.append(pair)
    return " ".join(used)


def is_foreign(body: str, pairs: str) -> bool:
    """Is much of the text in these brackets, and in other characters than the rest?

    The measure is the Kullback-Leibler divergence of the two character frequencies, over distinct words.
    """
    pieces = PASSAGE.split(_with_brackets(sample_of(body), pairs))
    inside, outside = " ".join(pieces[1::2]), " ".join(pieces[::2])
    own, rest = (Counter("".join(set(part.lower().split()))) for part in (inside, outside))
    if len(inside) < _LEAST_SHARE * len(outside) or not rest:
        return False
    smoothed = rest + Counter(own.keys() | rest.keys())
    bits = sum(n * log2(n / own.total() * smoothed.total() / smoothed[sign]) for sign, n in own.items())
    # Stating the frequencies costs half the log of the sample's size for each.
    return bits > _FOREIGN_BITS * own.total() + len(own) / 2 * log2(own.total() + 1)


def has_words_among_signs(body: str) -> bool:
    """Do words keep together in phrases, and leave long stretches of signs that do not count up?"""
    glance = sample_of(body, _GLANCE).split()
    if _signs_in([chunk for chunk in glance if not chunk[:2].isalpha()]) < _SIGN_SHARE * len(glance):
        return False
    runs = _runs(sample_of(body))
    phrases = [len(run) for are_words, run in runs if are_words]
    signs = [chunk for are_words, run in runs if not are_words and _is_long(run) for chunk in run]
    if sum(words for words in phrases if words >= _PHRASE) <= _MOST * sum(phrases):
        return False
    numbers = [int(sign[-9:]) for sign in signs if sign.isdecimal()]
    counts_up = sum(before < after for before, after in pairwise(numbers)) > _PAIRED * len(signs)
    is_much = _signs_in(signs) >= _SIGN_SHARE * (_signs_in(signs) + sum(phrases))
    return is_much and not counts_up and wordless.is_wordless(" ".join(signs))


def _with_words(body: str) -> str:
    """Mark the words, and whatever has a shape that the long stretches of signs do not."""
    stretches = [run for are_words, run in _runs(PASSAGE.sub("", body)) if not are_words and _is_long(run)]
    # The edge of a stretch may still be clear text, such as `a` or `&`.
    inner = [chunk for run in stretches for chunk in (run[2:-2] or filter(str.isdecimal, run))]
    shapes = set(map(_shape, inner))
    is_unbroken = wordless.is_rows(" ".join(inner))

    def is_clear(chunk: str) -> bool:
        shape = _shape(chunk)
        return _is_word(chunk) or not (shape in shapes or (is_unbroken and shape.isdecimal()))

    def judged(line: re.Match[str]) -> str:
        if line[0][0] == OPEN or not any(map(_is_word, line[0].split())):
            return line[0]
        runs = [(clear, " ".join(run)) for clear, run in groupby(line[0].split(), is_clear)]
        return " ".join(marked(run) if clear or _is_a_letter(run) else run for clear, run in runs)

    body = re.sub(f"{PASSAGE.pattern}|[^{OPEN}\n]++", judged, _AROUND_NUMBERS.sub(r"\1", body))
    return body.replace(f"{CLOSE} {OPEN}", " ")


def _shape(chunk: str) -> str:
    return re.sub(r"\d", "0", _LETTERS.sub("a", chunk.rstrip(".,;:")))


def _is_word(chunk: str) -> bool:
    return _WORD.fullmatch(chunk) is not None


def _is_a_letter(run: str) -> bool:
    return len(run) == 1 and run.isalpha()


def _runs(text: str) -> list[tuple[bool, list[str]]]:
    """Each run of words or of other chunks, and whether they are words."""
    return [(are_words, list(run)) for are_words, run in groupby(text.split(), _is_word)]


def _signs_in(chunks: list[str]) -> int:
    """Digits that run together are about two to a sign."""
    return sum(max(1, len(chunk) // 2) if chunk.isdecimal() else 1 for chunk in chunks)


def _is_long(run: list[str]) -> bool:
    return _signs_in(run) >= _LONG_STRETCH
