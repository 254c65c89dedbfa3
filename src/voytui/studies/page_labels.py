"""What a file says of its pages, laid over what was found without it."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from voytui.arrays import Ints
from voytui.engine.information import information
from voytui.engine.keyness import Mark, marks_of
from voytui.text.model import Text
from voytui.text.selection import SECTIONS

LABELS = {
    "currier": "Currier's language",
    "hand": "Hand",
    "quire": "Quire",
    "bifolio": "Bifolio",
    "section": "Section",
}
_KEYWORDS = 10
_INFORMATIVE_WORDS = 100
_LINKED_SECTIONS = 20
"""The longest. More would give over 190 pairs to read."""


@dataclass(frozen=True)
class Agreement:
    label: str
    """A key of `LABELS`."""
    pages: int
    """That have both a cluster and this label."""
    matched: float
    """The share of them that carry their cluster's commonest label."""
    baseline: float
    """The share that carry the commonest label of all, which one cluster would match."""
    counts: dict[int, dict[str, int]]
    """Pages by cluster and label."""


@dataclass(frozen=True)
class Section:
    name: str
    start: int
    words: int
    keywords: list[Mark]


@dataclass(frozen=True)
class SharedKeywords:
    a: str
    b: str
    words: list[str]


@dataclass(frozen=True)
class Topics:
    """After Montemurro and Zanette (2013)."""

    scale: int | None
    curve: dict[int, float]
    """By the length of the parts: the bits per word that words tell of their part, beyond shuffles."""
    links: list[SharedKeywords]
    """The sections that both favour some of the 100 most informative words, those that share most first."""


def page_labels(text: Text, starts: Ints) -> dict[str, list[str]]:
    """For each kind of label that the text has, the one that most of each page's words carry."""
    found = {}
    for kind in LABELS:
        if coded := _coded(text, kind):
            values, codes = coded
            pages = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(text)))
            tally = np.bincount(pages * len(values) + codes, minlength=len(starts) * len(values))
            found[kind] = [values[code] for code in tally.reshape(len(starts), -1).argmax(axis=1)]
    return found


def _coded(text: Text, kind: str) -> tuple[list[str], Ints] | None:
    """The labels of a kind, and each token's place among them."""
    if kind not in text.lines:
        return None
    values, codes = np.unique(text.lines[kind], return_inverse=True)
    return (values.tolist(), codes[text.line_of]) if any(values) else None


def agreement(kind: str, labels: list[str], cluster_of: Ints) -> Agreement | None:
    """None unless the clustered pages have two labels or more. A negative cluster is none."""
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    for label, cluster in zip(labels, cluster_of.tolist(), strict=True):
        if label and cluster >= 0:
            counts[cluster + 1][label] += 1
    overall = sum(counts.values(), Counter[str]())
    if len(overall) < 2:
        return None
    pages = overall.total()
    matched = sum(max(each.values()) for each in counts.values())
    by_cluster = {cluster: dict(counts[cluster].most_common()) for cluster in sorted(counts)}
    return Agreement(kind, pages, matched / pages, max(overall.values()) / pages, by_cluster)


def section_tokens(text: Text, changes: list[int]) -> dict[str, Ints]:
    """The positions in each section that the file names, or else in each stretch between two changes."""
    values, codes = _coded(text, "section") or ([], text.ids)
    titles = SECTIONS if text.format == "ivtff" else {}
    parts = {
        f"{value} {titles.get(value, '')}".strip(): tokens
        for code, value in enumerate(values)
        if value and len(tokens := np.flatnonzero(codes == code))
    }
    if len(parts) < 2:
        bounds = pairwise([0, *changes, len(text)])
        parts = {f"{start + 1:,}–{end:,}": np.arange(start, end) for start, end in bounds}
    return parts if len(parts) > 1 else {}


def sections(text: Text, parts: dict[str, Ints]) -> list[Section]:
    """Each part with the words that it uses more than the rest does, in the text's order."""
    found = []
    for name, tokens in parts.items():
        own = np.bincount(text.ids[tokens], minlength=text.types)
        keywords = marks_of(text.vocabulary, own, text.counts, len(text), text.readable, _KEYWORDS)
        found.append(Section(name, int(tokens[0]), len(tokens), keywords))
    return sorted(found, key=lambda section: section.start)


def topics(text: Text, parts: dict[str, Ints]) -> Topics:
    """The curve of information against scale, and the informative words that each two parts both favour."""
    found = information(text)
    informative = np.argsort(-found.by_word, kind="stable")[:_INFORMATIVE_WORDS]
    informative = informative[found.by_word[informative] > 0]
    favoured = {}
    for name in sorted(parts, key=lambda name: -len(parts[name]))[:_LINKED_SECTIONS]:
        expected = text.counts[informative] * len(parts[name]) / len(text)
        own = np.bincount(text.ids[parts[name]], minlength=text.types)[informative]
        # Two standard deviations, as a short section is above its share of many words by chance.
        favoured[name] = own > expected + 2 * np.sqrt(expected)
    links = [
        SharedKeywords(a, b, words)
        for a, b in combinations(favoured, 2)
        if (words := text.spelt(informative[favoured[a] & favoured[b]]))
    ]
    return Topics(found.scale, found.curve, sorted(links, key=lambda link: -len(link.words)))
