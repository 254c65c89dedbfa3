"""One search of one text in one writing, and the figures that it is judged by."""

from dataclasses import dataclass

import numpy as np

from voytui.arrays import Floats, Ints
from voytui.models.keys.grouping import keys_with_many_signs
from voytui.models.keys.likeness import MEASURES, measured
from voytui.models.keys.search import Candidate, Scope, Searcher
from voytui.models.keys.spelling_model import Fit
from voytui.models.keys.writing import Writing
from voytui.reference.key_tables import SEARCHED
from voytui.reference.letters import FIRST_GLYPH, OTHER, Letters


@dataclass(frozen=True, eq=False)
class Figures:
    """All that the calibration sees of a search."""

    writing: Writing
    tables: Ints
    """The finalists."""
    measures: Floats
    """By finalist and each of `MEASURES`."""
    attested: Ints
    """By finalist: how many tables of its language were searched."""
    traits: Floats
    """Of the text alone."""

    @property
    def log_length(self) -> float:
        return float(self.traits[0])

    @property
    def variety(self) -> Floats:
        return self.traits[1:]

    def fit(self, place: int) -> Fit:
        return Fit(*self.measures[place, : len(Fit._fields)].tolist())

    def columns(self, *names: str) -> Floats:
        return self.measures[:, [MEASURES.index(name) for name in names]]


def attempt(
    searcher: Searcher, text: Letters, writing: Writing, scope: Scope
) -> tuple[list[Candidate], Figures]:
    """`text` has had the writing undone."""
    usable = searcher.with_form(scope, writing.form)
    found = []
    if usable.tables.any():
        if writing.many:
            keys = keys_with_many_signs(searcher, text, writing, usable)
        else:
            keys = searcher.keys(text, writing.form, usable)
        keys += searcher.keys_in_hand(text, writing.form, usable)
        found = searcher.finalists(text, writing, usable, keys) if keys else []
    tables = np.array([each.table for each in found], int)
    attested = np.bincount(searcher.language, scope.tables)[searcher.language[tables]].astype(int)
    measures = measured(searcher, text, writing.form, usable, found)
    return found, Figures(writing, tables, measures, attested, _traits(text))


def _traits(text: Letters) -> Floats:
    """How long and how varied a text is, which tells how well chance alone would let a key fit."""
    shares = text.counts / len(text)
    _, triple_counts = text.triples
    return np.array(
        [
            np.log(len(text)),
            np.log(np.count_nonzero(text.counts[FIRST_GLYPH:]) + 1),
            np.sqrt(shares[SEARCHED:].sum() + shares[OTHER]),
            _entropy(shares),
            2 * _entropy(shares) - _entropy(text.pair_shares(len(text.glyphs))),
            _entropy(triple_counts / triple_counts.sum()),
        ]
    )


def _entropy(shares: Floats) -> float:
    present = shares[shares > 0]
    return float(-present @ np.log(present))
