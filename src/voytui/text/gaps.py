"""What parts words and what parts signs, as in `ᚹ•ᚣᛠᚹᛟ`, `8-5-12-12-15 23-15` or `h e l l o / w o`."""

import re
from collections import Counter
from itertools import chain, pairwise

import regex

from voytui.text.formats.named_glyphs import spell_out
from voytui.text.letters import DIVIDERS, LETTERS
from voytui.text.plain import UNSPACED, sample_of
from voytui.text.plan import SPACE, WIDE_SPACE, marks_in

_SIGN = re.compile(r"[^\W_]++")
_GAP = re.compile(r"(?<=[^\W_])(?:[^\w\n]|_)++(?=[^\W_])")
_GLANCE = 2000
_NEARLY_ALL = 0.9
_MOST = 0.5
_LEAST_WORDS = 8
_LEAST_KINDS = 10
"""Fewer different signs are no alphabet."""
_SHORTEST_WORDS = 2.5
_LONGEST_WORDS = 12
"""These two bound the mean length of words, in signs. Groups outside them are not taken for words."""
_MOST_SIGNS = 800
_MOST_NAMES = 100
_FEW_KINDS = 0.2
"""Names of signs recur, so they have fewer types than this for each token. Words have more."""

_LEAST_DIVIDERS = 10
_LEADING_MARK = 0.4
"""A divider is at least this share of all marks. Among cipher glyphs, no one mark is so common."""
_DIVIDERS_A_LINE = 2
"""A mark that comes less often may only end lines or clauses."""
_DOUBLED = 0.01
"""A glyph may stand twice in a row, and a divider does so only by a slip: once in a hundred at most."""
_DIVIDED_LINES = 0.08
"""If this share of lines end with the divider, a line that ends without it ends inside a word."""
_MARK = regex.compile(r"\p{P}")
_BETWEEN_WORDS = regex.compile(rf"(?<=[{LETTERS}\d])[\p{{P}}|+∙⋅](?=[{LETTERS}\d])")
_SPACED_DIVIDER = re.compile(rf" ([|/:.{DIVIDERS}])(?= )")
_RUNS_ON = regex.compile(rf"(?<=[{LETTERS}])/?[ \t]*+(\n\s*+)([{LETTERS}]++)")
_CLAUSE_MARK = regex.compile(rf"(?<=[{LETTERS}])(?:(?!['’?])\p{{Po}})++(?=[{LETTERS}])")
_SYLLABLES = regex.compile(r"(?<!\p{L})\p{L}{1,3}+\p{N}{0,2}+-(?=[\p{L}*])")


def two_gaps(body: str) -> tuple[str, str] | None:
    """What parts signs and what parts words, where the two commonest gaps do so."""
    if not _are_signs(body[:_GLANCE]):
        return None
    sample = sample_of(body)
    gaps = Counter(_GAP.findall(sample))
    if len(gaps) <= 1:
        return None
    (inner, within), (outer, between) = gaps.most_common(2)
    # Among spaced signs only a stroke or a wider space parts words. Any other mark may be a sign.
    is_space = outer.strip() in ("", "/", "|") or not any(map(str.isspace, inner))
    if not is_space or between < _LEAST_WORDS or within + between < _NEARLY_ALL * gaps.total():
        return None
    alone = {mark for gap in gaps for mark in gap.split(" ")[1:-1]} - {"", *".,/|"}
    if (inner.isspace() and alone) or ((inner + outer).isspace() and _is_in_columns(sample)):
        return None
    found = inner.strip() or SPACE, outer.strip() or (WIDE_SPACE if inner[-1].isspace() else SPACE)
    words = list(chain.from_iterable(_lines_of(sample, *found)))
    kinds = len(set(chain.from_iterable(words)))
    return found if _LEAST_KINDS <= kinds <= _MOST_SIGNS and _vary_as_words_do(words) else None


def spelt_out(body: str, sign_gap: str, word_gap: str) -> tuple[str, tuple[str, ...]]:
    """The text with plain spaces between its words, and the signs in them that have long names."""
    groups: dict[str, None] = {}
    lines = _lines_of(body, sign_gap, word_gap)
    return "\n".join(" ".join(spell_out(word, groups) for word in line) for line in lines), tuple(groups)


def _lines_of(body: str, sign_gap: str, word_gap: str) -> list[list[list[str]]]:
    """The signs of each word of each line. Stops that close a sign are no part of it."""
    words = re.compile({SPACE: r"\s", WIDE_SPACE: r"\s\s|\t"}.get(word_gap) or re.escape(word_gap))
    signs = re.compile(rf"[^\s{re.escape(marks_in(sign_gap))}.,;:!]++")
    return [list(filter(None, map(signs.findall, words.split(line)))) for line in body.split("\n")]


def _are_signs(opening: str) -> bool:
    """Numbers, letters, or a few names. Names with hyphens between them are syllables."""
    signs = _SIGN.findall(opening)
    spelling = sum(len(sign) == 1 or sign.isdecimal() for sign in signs)
    are_names = len(set(signs)) < min(_MOST_NAMES, _FEW_KINDS * len(signs)) and "-" not in opening
    return are_names or spelling > _NEARLY_ALL * len(signs)


def _is_in_columns(sample: str) -> bool:
    """Do wider gaps only make up for shorter numbers?"""
    lines = [list(_SIGN.finditer(line)) for line in sample.split("\n")]
    pairs = list(chain.from_iterable(map(pairwise, lines)))
    starts = Counter(after.start() - before.start() for before, after in pairs)
    ends = Counter(after.end() - before.end() for before, after in pairs)
    return max(*starts.values(), *ends.values()) >= _NEARLY_ALL * len(pairs)


def _vary_as_words_do(words: list[list[str]]) -> bool:
    """A clerk's groups have one length."""
    lengths = Counter(map(len, words))
    mean = sum(map(len, words)) / len(words)
    return _SHORTEST_WORDS <= mean <= _LONGEST_WORDS and max(lengths.values()) < _MOST * len(words)


def is_syllabic(body: str) -> bool:
    """Is it spelt in syllables with hyphens between them, about one or more to a word, as in `ka-ra₂`?"""
    glance = sample_of(body, _GLANCE)
    words = glance.count(" ") + 1
    return glance.count("-") > _MOST * words and (
        _MOST * words < len(_SYLLABLES.findall(glance)) < _LONGEST_WORDS * words
    )


def word_gap(body: str) -> str:
    """The mark that does the work of the space, as in `ᚹ•ᚣᛠᚹᛟ`, `410-017` or `ab | cde`, or else `space`."""
    glance = sample_of(body, _GLANCE)
    for divider, count in Counter(_SPACED_DIVIDER.findall(glance)).most_common(1):
        if count >= max(_LEAST_WORDS, _NEARLY_ALL * glance.count(" ") / 2):
            return str(divider)
    sample = sample_of(body)
    spaces = sample.count(" ")
    if spaces * UNSPACED > len(sample) or is_syllabic(body):
        return SPACE
    marks = Counter(_BETWEEN_WORDS.findall(sample))
    divider, count = marks.most_common(1)[0] if marks else ("", 0)
    # In a row of cipher glyphs, no mark so outweighs the others.
    is_alone = count >= _LEADING_MARK * len(_MARK.findall(sample))
    lines = len(re.findall(r"(?m)^.*\S", sample))
    least = max(_LEAST_DIVIDERS, 2 * spaces, len(sample) / UNSPACED, _DIVIDERS_A_LINE * lines)
    is_doubled = sample.count(divider * 2) > _DOUBLED * count
    return divider if count >= least and is_alone and not is_doubled and divider not in "'’" else SPACE


def with_spaces(body: str, divider: str, notes: list[str]) -> str:
    """The text with a space for each divider."""
    notes.append(f"Read {divider} as the space.")
    # A scribe who writes the divider at the ends of lines means something by leaving it out.
    line_ends = regex.findall(r"(?m)(\S)/?[ \t]*+$", sample_of(body))
    if line_ends.count(divider) >= _DIVIDED_LINES * len(line_ends):
        body, broken = _RUNS_ON.subn(r"\2\1", body)
        notes += [f"Joined {broken:,} words that run on across a line's end."] if broken else []
    return _CLAUSE_MARK.sub(" ", body).replace(divider, " ")
