"""Amancio et al.'s Table 1 for a reference: which measurements meet their four ζ conditions."""

from dataclasses import dataclass

import numpy as np
import scipy

from voytui.arrays import Bools, Floats, correlation, defined, ratio
from voytui.engine.catalogue import MEASUREMENTS
from voytui.papers.amancio import LEVEL, VOYNICH_LENGTH, Framework, values_of
from voytui.reference.store import Reference, Slice
from voytui.serialise import Result

PANEL_SET = "new"
"""The paper's name for its set with one text in each language."""
_MOST_OVERLAP = 0.05
"""The paper's ζ3: two 95% intervals of v are apart if they share at most this much of their union."""
_WIDEST_INTERVAL = 1e3
"""Stands for an unbounded union, of which any overlap would be a small share."""

BySet = dict[str, float | None]


@dataclass(frozen=True)
class TableOneRow:
    mean: BySet
    sd: BySet
    rho: dict[str, float]
    """The share of texts whose X ± ε holds 1."""
    v: BySet
    """sd / mean."""
    v_interval: dict[str, list[float | None]]
    v_ratio: BySet
    """The panel's v over that of one language's books."""
    c: BySet
    """A language's text in the panel, against its books."""
    R_M: float | None
    """The correlation with vocabulary."""
    zeta1: bool | None
    zeta2: bool | None
    zeta3: bool | None
    zeta4: bool | None


@dataclass(frozen=True)
class TableOne(Result):
    reference: str
    tokens: int
    panel: list[str]
    sets: dict[str, int]
    """How many texts each set has: the panel, then each language's books."""
    measurements: dict[str, TableOneRow]


def table_one(reference: Reference, length: int | None = None) -> TableOne:
    """Return the table at this length: by default the Voynich text's, as the paper's figures are."""
    length = int(np.clip(length or VOYNICH_LENGTH, reference.lengths[0], reference.lengths[-1]))
    framework = Framework(reference.at(length))
    sets = {PANEL_SET: framework.panel, **framework.books}
    holds_one = reference.interpolate(reference.distances, length) <= 1
    return TableOne(
        reference.name,
        length,
        framework.panel.language.tolist(),
        {name: len(texts.text) for name, texts in sets.items()},
        {key: _row(framework, sets, key, holds_one[:, column]) for column, key in enumerate(MEASUREMENTS)},
    )


def variation_interval(values: Floats) -> tuple[float, float]:
    """The 95% interval of v = sd / mean, from the noncentral t distribution (McKay 1932)."""
    root = len(values) ** 0.5
    t = root * float(ratio(abs(values.mean()), values.std(ddof=1)))
    high, low = scipy.special.nctdtrinc(len(values) - 1, [0.025, 0.975], t)
    return float(ratio(root, high)), np.inf if low <= 0 else root / float(low)


def _row(framework: Framework, sets: dict[str, Slice], key: str, holds_one: Bools) -> TableOneRow:
    values = {name: values_of(texts, key) for name, texts in sets.items()}
    varied = {name: each for name, each in values.items() if len(each) > 1}
    v = {name: float(ratio(each.std(ddof=1), abs(each.mean()))) for name, each in varied.items()}
    intervals = {name: variation_interval(each) for name, each in varied.items()}
    rho = {
        name: float(holds_one[texts.text].mean())
        for name, texts in sets.items()
        if MEASUREMENTS[key].normalised
    }
    c = {
        code: framework.compatibility(key, float(values_of(framework.first_texts([code]), key)[0]), books)
        for code, books in framework.books.items()
    }
    comparable = PANEL_SET in v and bool(framework.books)
    vocabularies = np.concatenate([values_of(texts, "M") for texts in sets.values()])
    return TableOneRow(
        mean={name: defined(each.mean()) for name, each in values.items()},
        sd={name: defined(each.std(ddof=1)) for name, each in varied.items()},
        rho=rho,
        v={name: defined(each) for name, each in v.items()},
        v_interval={name: [defined(end) for end in ends] for name, ends in intervals.items()},
        v_ratio={code: defined(ratio(v.get(PANEL_SET, np.nan), v[code])) for code in framework.books},
        c=c,
        R_M=defined(correlation(np.concatenate(list(values.values())), vocabularies)),
        zeta1=not any(rho.values()) if rho else None,
        zeta2=all(v[PANEL_SET] > v[code] for code in c) if comparable else None,
        zeta3=all(_apart(intervals[PANEL_SET], intervals[code]) for code in c) if comparable else None,
        zeta4=all((each or 0) > LEVEL for each in c.values()) if c else None,
    )


def _apart(one: tuple[float, float], other: tuple[float, float]) -> bool:
    shared = min(one[1], other[1]) - max(one[0], other[0])
    spanned = max(one[1], other[1]) - min(one[0], other[0])
    return bool(shared <= _MOST_OVERLAP * min(spanned, _WIDEST_INTERVAL))
