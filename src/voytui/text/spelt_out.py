"""Words whose glyphs stand apart, as in `8-5-12-12-15 23-15` or `h e l l o / w o`."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, pairwise

from voytui.text.formats.named_glyphs import spell_out
from voytui.text.plain import sample_of
from voytui.text.word_limit import require_within_limit

_SIGN = re.compile(r"[^\W_]++")
_GAP = re.compile(r"(?<=[^\W_])(?:[^\w\n]|_)++(?=[^\W_])")
_GLANCE = 2000
_NEARLY_ALL = 0.9
_MOST = 0.5
_LEAST_WORDS = 8
_LEAST_KINDS = 10
_SHORTEST_WORDS = 2.5
_LONGEST_WORDS = 12
_MOST_LETTERS = 40
"""With more kinds of sign, a letter has several, and no word is written twice alike."""
_MOST_SIGNS = 250
_MOST_NAMES = 100
_FEW_KINDS = 0.2


@dataclass(frozen=True)
class SpeltOut:
    body: str
    tokens: str
    glyphs: tuple[str, ...]
    note: str


def spelt_out(body: str, name: str) -> SpeltOut | None:
    """The text with plain spaces, if one gap parts its glyphs and another its words."""
    gaps = _two_gaps(body) if _are_signs(body[:_GLANCE]) else None
    if not gaps:
        return None
    inner, outer = gaps
    words = list(filter(None, chain.from_iterable(_lines_of(sample_of(body), inner))))
    kinds = len(set(chain.from_iterable(words)))
    if not (_LEAST_KINDS <= kinds <= _MOST_SIGNS and _vary_as_words_do(words)):
        return None
    require_within_limit(body.count(inner), name)
    lines = _lines_of(body, inner)
    if kinds > _MOST_LETTERS:
        signs = "\n".join(" ".join(chain.from_iterable(line)) for line in lines)
        note = f"Left out the word spaces ({outer!r}), as {kinds} signs are too many for one to a letter."
        return SpeltOut(signs, "signs", (), note)
    groups: dict[str, None] = {}
    written = "\n".join(" ".join(spell_out(word, groups) for word in line) for line in lines)
    note = f"Read {inner!r} as parting glyphs and {outer!r} as parting words; --tokens signs has no words."
    return SpeltOut(written, "glyphs", tuple(groups), note)


def _are_signs(opening: str) -> bool:
    """Numbers, letters, or a few names. Names with hyphens between them are syllables."""
    signs = _SIGN.findall(opening)
    spelling = sum(len(sign) == 1 or sign.isdecimal() for sign in signs)
    are_names = len(set(signs)) < min(_MOST_NAMES, _FEW_KINDS * len(signs)) and "-" not in opening
    return are_names or spelling > _NEARLY_ALL * len(signs)


def _two_gaps(body: str) -> tuple[str, str] | None:
    """A mark that stands alone in the rarer gap is a stroke, as any other may be a sign."""
    sample = sample_of(body)
    gaps = Counter(_GAP.findall(sample))
    if len(gaps) <= 1:
        return None
    (inner, within), (outer, between) = gaps.most_common(2)
    is_space = outer.strip() in ("", "/", "|") or not inner.isspace()
    if not is_space or between < _LEAST_WORDS or within + between < _NEARLY_ALL * gaps.total():
        return None
    # Marks that stand alone among spaced signs are signs too.
    alone = {mark for gap in gaps for mark in gap.split(" ")[1:-1]} - {"", *".,/|"}
    has_other_signs = inner.isspace() and bool(alone)
    if has_other_signs or ((inner + outer).isspace() and _is_in_columns(sample)):
        return None
    return inner, outer


def _is_in_columns(sample: str) -> bool:
    """Do wider gaps only make up for shorter numbers?"""
    lines = [list(_SIGN.finditer(line)) for line in sample.split("\n")]
    pairs = list(chain.from_iterable(map(pairwise, lines)))
    starts = Counter(after.start() - before.start() for before, after in pairs)
    ends = Counter(after.end() - before.end() for before, after in pairs)
    return max(*starts.values(), *ends.values()) >= _NEARLY_ALL * len(pairs)


def _lines_of(body: str, inner: str) -> list[list[list[str]]]:
    """The signs of each word of each line."""
    parted = _GAP.sub(lambda gap: " " if gap[0] == inner else "\0", body)
    return [list(map(_SIGN.findall, line.split("\0"))) for line in parted.split("\n")]


def _vary_as_words_do(words: list[list[str]]) -> bool:
    """A clerk's groups have one length."""
    lengths = Counter(map(len, words))
    mean = sum(map(len, words)) / len(words)
    return _SHORTEST_WORDS <= mean <= _LONGEST_WORDS and max(lengths.values()) < _MOST * len(words)
