"""How a script builds its words: learnt from a text, or a sketch of EVA."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise, product

import numpy as np

from voytui.errors import VoytuiError
from voytui.text.glyphs import glyphs_of
from voytui.text.model import Text

Word = tuple[str, ...]
EDGE = ""
_COMMONEST_WORDS = 3000
_COMMONEST_UNITS = 200

# A sketch from published descriptions, commonest first. No count of the Voynich text went into it.
_EVA_PREFIXES = ("", "qo", "o", "ch", "sh", "y", "ol", "l", "d ch", "ch o", "s", "p ch")
_EVA_MIDFIXES = (
    "k",
    "",
    "t",
    "d",
    "k ee",
    "e",
    "t e",
    "ee",
    "k e",
    "k ch",
    "t ch",
    "ckh",
    "cth",
    "k eee",
    "p",
    "f",
)
_EVA_SUFFIXES = (
    "dy",
    "y",
    "a iin",
    "ol",
    "ar",
    "al",
    "or",
    "a in",
    "o",
    "a m",
    "o dy",
    "a ir",
    "s",
    "a iiin",
)
_EVA_FAMILIES = (
    "k t p f",
    "ol or al ar",
    "n in iin iiin ir",
    "e ee eee",
    "ch sh ee ckh cth",
    "o y",
    "r s d",
    "dy y",
)


@dataclass(frozen=True)
class Habits:
    words: Mapping[Word, float]
    """Model words as units, commonest first, with their weights."""
    legal: frozenset[tuple[str, str]]
    """The units that may stand side by side. `EDGE` is a word's start or end."""
    weights: Mapping[str, float]
    look_alikes: Mapping[str, list[str]]
    prefixes: list[str]
    openers: list[str]
    """Units that open a paragraph, as gallows do."""
    closers: list[str]
    """Units that end a word cut short by the margin."""
    staples: Mapping[str, float]
    """Units whose words must keep this share of the text."""

    def allows(self, word: Word) -> bool:
        return self.legal.issuperset(pairwise((EDGE, *word, EDGE)))


def learn_habits(text: Text) -> Habits:
    """Return the text's own habits of building words from glyphs."""
    split = glyphs_of(text).findall
    commonest = np.argsort(-text.counts, kind="stable")
    commonest = commonest[text.readable[commonest]][:_COMMONEST_WORDS]
    words = {tuple(split(text.vocabulary[word][:40])): float(text.counts[word]) for word in commonest}
    if len(words) < 20:
        raise VoytuiError(f"{text.name} has too few different words to imitate. Give a text with 20 or more.")
    return _from_words(words)


@cache
def eva_habits() -> Habits:
    """Return habits sketched from EVA's prefixes, midfixes and suffixes, which need no source text."""
    words: dict[Word, float] = {}
    for parts in product(*(enumerate(slot, 2) for slot in (_EVA_PREFIXES, _EVA_MIDFIXES, _EVA_SUFFIXES))):
        word = tuple(" ".join(part for _, part in parts).split())
        if all(a[-1] != b[0] and (a[-1] not in "dls" or b[0] not in "de") for a, b in pairwise(word)):
            words.setdefault(word, 1 / float(np.prod([rank for rank, _ in parts])))
    words = {
        word: words[word] for word in sorted(words, key=words.__getitem__, reverse=True) if word[0][0] != "e"
    }
    habits = _from_words(words)
    families = [family.split() for family in _EVA_FAMILIES]
    joins = product(
        ("ol", "al", "or", "ar", "y", "dy"), ("ch", "sh", "k", "t", "d", "a", "ol", "ar", "al", "y")
    )
    return replace(
        habits,
        legal=habits.legal | set(joins) | set(product("ktpf", ("ch", "sh", "o", "ol"))),
        look_alikes={
            unit: [other for family in families if unit in family for other in family if other != unit]
            for unit in habits.weights
        },
        prefixes=["o", "y", "l", "ch", "sh", "d", "qo", "o", "qo", "k", "t"],
        openers=list("pptkf"),
        closers=list("mmg"),
        staples={"iin": 0.2, "ol": 0.25, "dy": 0.25},
    )


def _from_words(words: Mapping[Word, float]) -> Habits:
    pairs: Counter[tuple[str, str]] = Counter()
    weights: Counter[str] = Counter()
    for word, weight in words.items():
        for pair in pairwise((EDGE, *word, EDGE)):
            pairs[pair] += 1
            weights[pair[1]] += weight  # type: ignore[assignment]
    del weights[EDGE]
    by_count = [pair for pair, _ in pairs.most_common()]
    firsts = [b for a, b in by_count if a == EDGE]
    lasts = [a for a, b in by_count if b == EDGE]
    total = sum(words.values())
    return Habits(
        words=words,
        legal=frozenset(pair for pair, count in pairs.items() if count > len(words) / 1500),
        weights=weights,
        look_alikes=_look_alikes(pairs, [unit for unit, _ in weights.most_common(_COMMONEST_UNITS)]),
        prefixes=firsts[:7],
        openers=firsts[3:7] or firsts,
        closers=lasts[:2],
        staples={
            unit: 0.7 * sum(n for word, n in words.items() if unit in word) / total for unit in lasts[:3]
        },
    )


def _look_alikes(pairs: Counter[tuple[str, str]], units: list[str]) -> dict[str, list[str]]:
    """For each unit, the three that stand in the most similar surroundings."""
    around = [EDGE, *units]
    contexts = np.sqrt(
        [[pairs[a, unit] for a in around] + [pairs[unit, b] for b in around] for unit in units]
    )
    contexts /= np.maximum(np.linalg.norm(contexts, axis=1, keepdims=True), 1)
    nearest = np.argsort(-(contexts @ contexts.T).round(9), kind="stable").tolist()
    return {
        unit: [units[i] for i in row if units[i] != unit][:3]
        for unit, row in zip(units, nearest, strict=True)
    }
