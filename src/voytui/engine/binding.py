"""What the similarity of pages says of a manuscript's binding: its bifolios, and an order of its pages."""

import re
from dataclasses import dataclass

import numpy as np
import scipy

from voytui.arrays import Floats, Ints
from voytui.engine.pages import departures

_FOLIO_NUMBER = re.compile(r"(\d{1,6})[rv]\d?$")
_RANDOM_ORDERS = 999  # So that p can reach 0.001.


@dataclass(frozen=True)
class Bifolio:
    bifolio: str
    leaves: tuple[int, int]
    similarity: float
    """Of its two leaves."""
    neighbours: float
    """The mean similarity of its leaves to the leaves of other sheets that are bound next to them."""


@dataclass(frozen=True)
class Bifolios:
    sheets: list[Bifolio]
    closer: int
    """In how many `similarity` is above `neighbours`."""
    p: float
    """Of so many or more, by a one-sided sign test."""


@dataclass(frozen=True)
class Binding:
    """The mean similarity of each page to the next, in three orders."""

    proposed: float
    present: float
    shuffled: float
    """The mean over random orders of the pieces: the runs of pages that both orders keep together."""
    p: float
    """The share of those orders that score as high as the proposed one."""


def bifolio_test(names: list[str], bifolios: list[str], counts: Floats) -> Bifolios | None:
    """Test whether a sheet's two leaves are more alike than neighbouring leaves are.

    Each page has a name such as `f78v`, a bifolio and a row of pair counts. None if no sheet can be tested.
    """
    rows: dict[tuple[int, str], list[int]] = {}
    for row, (name, bifolio) in enumerate(zip(names, bifolios, strict=True)):
        if bifolio and (number := _FOLIO_NUMBER.search(name)):
            rows.setdefault((int(number[1]), bifolio), []).append(row)
    if not rows:
        return None
    by_leaf = departures(np.array([counts[own].sum(axis=0) for own in rows.values()]))
    vectors = {leaf: vector for (leaf, _), vector in zip(rows, by_leaf, strict=True)}
    leaves_of: dict[str, list[int]] = {}
    for leaf, bifolio in sorted(rows):
        leaves_of.setdefault(bifolio, []).append(leaf)
    sheets = []
    for bifolio, leaves in leaves_of.items():
        beside = [
            vectors[leaf] @ vectors[other]
            for leaf in leaves
            for other in (leaf - 1, leaf + 1)
            if other in vectors and other not in leaves
        ]
        if len(leaves) == 2 and beside:
            first, last = leaves
            own = float(vectors[first] @ vectors[last])
            sheets.append(Bifolio(bifolio, (first, last), own, float(np.mean(beside))))
    closer = sum(sheet.similarity > sheet.neighbours for sheet in sheets)
    return (
        Bifolios(sheets, closer, float(scipy.special.bdtrc(closer - 1, len(sheets), 0.5))) if sheets else None
    )


def binding_score(vectors: Floats, file_rows: Ints, seed: int) -> Binding | None:
    """Score the pages' order against the file's, which `file_rows` gives. None if they are the same."""
    present = np.argsort(file_rows)
    firsts = np.flatnonzero(np.diff(np.argsort(present), prepend=-2) != 1)
    if len(firsts) < 2:
        return None
    pieces = np.split(np.arange(len(vectors)), firsts[1:])
    random = np.random.default_rng(seed)
    similarity = vectors @ vectors.T

    def score(order: Ints) -> float:
        return float(similarity[order[:-1], order[1:]].mean(dtype=float))

    proposed = score(np.concatenate(pieces))
    shuffled = np.array(
        [
            score(np.concatenate([pieces[piece] for piece in random.permutation(len(pieces))]))
            for _ in range(_RANDOM_ORDERS)
        ]
    )
    as_high = int(np.count_nonzero((shuffled > proposed) | np.isclose(shuffled, proposed)))
    return Binding(proposed, score(present), float(shuffled.mean()), (as_high + 1) / (_RANDOM_ORDERS + 1))
