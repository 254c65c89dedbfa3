"""What a file says of its pages, laid over what was found without it."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from voytui.arrays import Ints
from voytui.engine.keyness import Mark, marks_of
from voytui.text.model import Text

LABELS = {"currier": "Currier's language", "hand": "Hand", "quire": "Quire", "section": "Section"}
_SECTION_NAMES = {
    "A": "astronomical",
    "B": "biological",
    "C": "cosmological",
    "H": "herbal",
    "P": "pharmaceutical",
    "S": "marginal stars",
    "T": "text only",
    "Z": "zodiac",
}
_KEYWORDS = 10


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
    counts: dict[int, Counter[str]] = {}
    for label, cluster in zip(labels, cluster_of.tolist(), strict=True):
        if label and cluster >= 0:
            counts.setdefault(cluster + 1, Counter())[label] += 1
    overall = sum(counts.values(), Counter[str]())
    if len(overall) < 2:
        return None
    pages = overall.total()
    matched = sum(max(each.values()) for each in counts.values())
    by_cluster = {cluster: dict(counts[cluster].most_common()) for cluster in sorted(counts)}
    return Agreement(kind, pages, matched / pages, max(overall.values()) / pages, by_cluster)


def sections(text: Text, changes: list[int]) -> list[Section]:
    """The sections that the file names, or else the stretches between changes. One alone has no keywords."""
    values, codes = _coded(text, "section") or ([], text.ids)
    members = {value: np.flatnonzero(codes == code) for code, value in enumerate(values) if value}
    parts = {_section_name(text, value): tokens for value, tokens in members.items() if len(tokens)}
    if len(parts) < 2:
        bounds = pairwise([0, *changes, len(text)])
        parts = {f"{start + 1:,}–{end:,}": np.arange(start, end) for start, end in bounds}
    if len(parts) < 2:
        return []
    found = []
    for name, tokens in parts.items():
        own = np.bincount(text.ids[tokens], minlength=text.types)
        keywords = marks_of(text.vocabulary, own, text.counts, len(text), text.readable, _KEYWORDS)
        found.append(Section(name, int(tokens[0]), len(tokens), keywords))
    return sorted(found, key=lambda section: section.start)


def _section_name(text: Text, value: str) -> str:
    return f"{value} {_SECTION_NAMES[value]}" if text.format == "ivtff" and value in _SECTION_NAMES else value
