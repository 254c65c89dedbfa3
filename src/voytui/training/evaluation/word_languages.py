"""How often word statistics, and the papers' own rules, find a held-out book's language."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from voytui.arrays import Bools
from voytui.document import Block, Table
from voytui.engine.clustering import VOCABULARY_CUTS
from voytui.models.calibration import calibrated
from voytui.models.languages import language_model, language_samples
from voytui.papers.amancio import LEVEL, Q2_NATURAL, Q3_LANGUAGE, Framework, nearest
from voytui.papers.espitia import gaussians
from voytui.progress import on_executor
from voytui.reference import splits
from voytui.reference.profile import from_feature
from voytui.reference.store import Reference, Slice
from voytui.training.evaluation.rates import Rates, Testing

LENGTHS = (625, 2500, 10_000)
_TOP = 5
_BINS = 10


@dataclass(frozen=True)
class _Plan:
    """Test these books on the reference without those texts."""

    left_out: str
    tested: Bools
    removed: Bools


@dataclass(frozen=True)
class _Outcome:
    length: int
    first: bool
    in_top: bool
    named: bool
    stated: float


@dataclass(frozen=True)
class RankingRate:
    left_out: str
    length: int
    texts: int
    first: float
    top_five: float
    named: float
    wrongly_named: float
    stated: float
    gap: float


@dataclass(frozen=True)
class AmancioRate:
    length: int
    texts: int
    first: float
    fails: float


@dataclass(frozen=True)
class EspitiaRate:
    vocabulary: int
    texts: int
    first: float


@dataclass(frozen=True)
class WordLanguageRates(Rates):
    TITLE = "Language, by word statistics"

    ranking: list[RankingRate]
    amancio: list[AmancioRate]
    espitia: list[EspitiaRate]

    @classmethod
    def measure(cls, testing: Testing) -> Self | None:
        reference = testing.reference
        plans = [plan for plan in _plans(reference) if plan.tested.any() and not plan.removed.all()]
        outcomes: defaultdict[tuple[str, int], list[_Outcome]] = defaultdict(list)
        carried_out = on_executor(partial(_carry_out, reference), plans, testing.executor, testing.jobs)
        for done, (number, results) in enumerate(carried_out, 1):
            testing.progress.report("Ranking held-out books' languages", done, len(plans))
            for outcome in results:
                outcomes[plans[number].left_out, outcome.length].append(outcome)
        if not outcomes:
            return None
        lengths = sorted({length for _, length in outcomes})
        return cls(
            [_summary(left_out, outcomes[left_out, length]) for left_out, length in sorted(outcomes)],
            [rate for length in lengths if (rate := _amancio(reference, length))],
            _espitia(reference),
        )

    def blocks(self) -> list[Block]:
        books = ("texts", "Books", "d")
        first = ("first", "First", ".1%")
        return [
            Table.of(
                "The ranking by word statistics",
                self.ranking,
                ("left_out", "Left out"),
                ("length", "Words", ",d"),
                books,
                first,
                ("top_five", "Top five", ".1%"),
                ("named", "Named", ".1%"),
                ("wrongly_named", "Wrongly", ".1%"),
                ("stated", "Stated", ".1%"),
                ("gap", "Gap", ".1%"),
                note="First: the right language ranks first. Stated: the first language's mean probability. "
                "Gap: its mean distance from the hit rate, in bins of ten points.",
            ),
            Table.of(
                "Amancio et al.'s rules",
                self.amancio,
                ("length", "Words", ",d"),
                books,
                first,
                ("fails", "Not compatible", ".1%"),
                note="First: their distance ranks the right language first, among all. Not compatible: "
                f"c ≤ {LEVEL} on one or more of their ten measurements.",
            ),
            Table.of(
                "Espitia and Larralde's rule",
                self.espitia,
                ("vocabulary", "Types", ",d"),
                books,
                first,
                note="The right language's Gaussian is the densest, among only the languages that have one.",
            ),
        ]


def _plans(reference: Reference) -> list[_Plan]:
    books = reference.books
    languages = reference.column("language")
    has_other_text = np.isin(languages, languages[~books])
    plans = []
    codes = sorted(set(languages[books].tolist()))
    for fold in range(splits.FOLDS):
        by_author = books & (reference.folds == fold)
        spoken = np.isin(languages, codes[fold :: splits.FOLDS])
        plans += [
            _Plan("its author", by_author, by_author),
            _Plan("its language's books", spoken & books & has_other_text, spoken & books),
            _Plan("its whole language", spoken & books, spoken),
        ]
    return plans


def _openings(reference: Reference, length: int, texts: Bools) -> Slice:
    samples = reference.at(length)
    return samples.where(samples.opening & texts[samples.text])


def _carry_out(reference: Reference, plan: _Plan) -> list[_Outcome]:
    rest = calibrated(reference.without(plan.removed))
    outcomes = []
    for length in (length for length in LENGTHS if length <= reference.lengths[-1]):
        known = rest.at(length)
        if not len(language_samples(known).text):
            continue
        model = language_model(rest, known)
        tested = _openings(reference, length, plan.tested)
        for truth, row in zip(tested.language.tolist(), tested.values.tolist(), strict=True):
            fit = model.judge(dict(zip(tested.features, row, strict=True)))
            top = fit.ranking[:_TOP]
            codes = [code for code, _ in top]
            outcomes.append(_Outcome(length, codes[0] == truth, truth in codes, bool(fit.answer), top[0][1]))
    return outcomes


def _summary(left_out: str, outcomes: list[_Outcome]) -> RankingRate:
    first = np.array([each.first for each in outcomes])
    named = np.array([each.named for each in outcomes])
    stated = np.array([each.stated for each in outcomes])
    excess_by_bin = np.bincount(np.minimum(_BINS * stated, _BINS - 1).astype(int), stated - first)
    return RankingRate(
        left_out,
        outcomes[0].length,
        len(outcomes),
        first=float(first.mean()),
        top_five=float(np.mean([each.in_top for each in outcomes])),
        named=float(named.mean()),
        wrongly_named=float((named & ~first).mean()),
        stated=float(stated.mean()),
        gap=float(np.abs(excess_by_bin).sum() / len(outcomes)),
    )


def _amancio(reference: Reference, length: int) -> AmancioRate | None:
    first = []
    fails = []
    for fold in range(splits.FOLDS):
        held = reference.books & (reference.folds == fold)
        known = reference.without(held).at(length)
        if not known.opening.any():
            continue
        framework = Framework(known)
        everyone = framework.first_texts(sorted(set(framework.texts.language.tolist())))
        tested = _openings(reference, length, held)
        for row, truth in enumerate(tested.language.tolist()):
            values = {key: float(from_feature(key, tested.column(key)[row])) for key in Q2_NATURAL}
            first.append(everyone.language[nearest(everyone, values, Q3_LANGUAGE)[0][0]] == truth)
            fails.append(any((framework.compatibility(*each) or 0) <= LEVEL for each in values.items()))
    return AmancioRate(length, len(first), float(np.mean(first)), float(np.mean(fails))) if first else None


def _espitia(reference: Reference) -> list[EspitiaRate]:
    rates = []
    for cut, vocabulary in enumerate(VOCABULARY_CUTS):
        hits = []
        for text in np.flatnonzero(reference.books & ~np.isnan(reference.nu[:, 0, cut, 0])):
            known = gaussians(reference, vocabulary, reference.author_of[text])
            truth = reference.credits[text].language
            if truth in known:
                point = reference.nu[text, 0, cut, :2]
                densities = {code: each.density(*point) for code, each in known.items()}
                hits.append(max(densities, key=densities.__getitem__) == truth)
        if hits:
            rates.append(EspitiaRate(vocabulary, len(hits), float(np.mean(hits))))
    return rates
