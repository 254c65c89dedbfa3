"""How a reference's texts are held out: by author and work, language, family or genre."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

import numpy as np

from voytui.arrays import Bools, Ints
from voytui.reference.catalogue import BOOK, Credit

FOLDS = 5
SET_ASIDE = 0
"""The fold that no feature or constant was chosen on."""

Split = Literal["origin", "author", "work", "language", "family", "genre"]
"""`origin` is author and work together; for scripture and encyclopedias, which have neither, language."""

_NAMELESS = ("anonymous", "various")


def groups(credits: Sequence[Credit], by: Split = "origin") -> Ints:
    """By text: a number shared by the texts that must be held out together."""
    if by == "origin":
        return _joined(groups(credits, "author"), groups(credits, "work"))
    labels = [_label(credit, by) or credit.file for credit in credits]
    return np.unique(labels, return_inverse=True)[1]


def related(credits: Sequence[Credit], by: Split = "origin") -> Bools:
    """By text and text: must the second be left out when the first is tested?"""
    if by == "origin":
        return related(credits, "author") | related(credits, "work")
    numbers = groups(credits, by)
    return np.asarray(numbers[:, None] == numbers)


def folds(credits: Sequence[Credit], by: Split = "origin") -> Ints:
    """By text: its fold. Groups stay whole, and each fold has about a fifth of each corpus."""
    members: defaultdict[int, list[int]] = defaultdict(list)
    for text, group in enumerate(groups(credits, by).tolist()):
        members[group].append(text)

    def largest_first(texts: list[int]) -> tuple[int, bytes]:
        return -len(texts), hashlib.sha256(credits[texts[0]].file.encode(errors="replace")).digest()

    held: defaultdict[str, list[int]] = defaultdict(lambda: [0] * FOLDS)
    fold_of = np.zeros(len(credits), int)
    for texts in sorted(members.values(), key=largest_first):
        corpora = [credits[text].corpus for text in texts]
        loads = [sum(each) for each in zip(*(held[corpus] for corpus in corpora), strict=True)]
        emptiest = loads.index(min(loads))
        for text, corpus in zip(texts, corpora, strict=True):
            held[corpus][emptiest] += 1
            fold_of[text] = emptiest
    return fold_of


def set_aside(credits: Sequence[Credit]) -> Bools:
    """By text: is it in the fifth that is kept for the final figures?"""
    return np.asarray(folds(credits) == SET_ASIDE)


def _label(credit: Credit, by: Split) -> str:
    if by != "author":
        return str(getattr(credit, by))
    name = credit.author.split("(")[0].strip().casefold()
    if name.startswith(_NAMELESS):
        return f"anonymous {credit.language}"
    if not name and credit.genre != BOOK:
        return f"unsigned {credit.language}"
    return name


def _joined(first: Ints, second: Ints) -> Ints:
    """The groups that arise when texts that share either number go together."""
    joined = first.copy()
    for shared in np.flatnonzero(np.bincount(second) > 1):
        linked = joined[second == shared]
        joined[np.isin(joined, linked)] = linked.min()
    return np.unique(joined, return_inverse=True)[1]
