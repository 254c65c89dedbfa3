"""How often real texts are doubted and generated ones pass, and how the local null behaves."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self, TypeVar

import numpy as np

from voytui.document import Block, Table
from voytui.engine.local_order import LOCAL_LEVEL
from voytui.models.natural.balance import MISREAD
from voytui.models.natural.judge import PART
from voytui.reference.samples import NATURAL
from voytui.reference.splits import SET_ASIDE
from voytui.reference.store import Reference
from voytui.training.evaluation.natural_holdouts import (
    FAMILY,
    FRESH,
    GENERATOR,
    GENRE,
    ORIGIN,
    Outcome,
    hold_out,
)
from voytui.training.evaluation.natural_trials import LocalTrial, OutsideTrial, try_outside_files, try_texts
from voytui.training.evaluation.rates import Rates, Testing

Trial = TypeVar("Trial", Outcome, LocalTrial, OutsideTrial)

_WHOLE_FILE = 0


@dataclass(frozen=True)
class RealRate:
    group: str
    length: int
    texts: int
    not_compatible: float
    incompatible: float
    genre_named: float | None
    period_named: float | None


@dataclass(frozen=True)
class ControlRate:
    group: str
    length: int
    texts: int
    compatible: float
    kind_right: float


@dataclass(frozen=True)
class LocalRate:
    group: str
    length: int
    texts: int
    real_distinct: float
    page_shuffled_distinct: float


@dataclass(frozen=True)
class OutsideRate:
    group: str
    length: int | None
    texts: int
    compatible: int
    incompatible: int
    closest: str


@dataclass(frozen=True)
class NaturalRates(Rates):
    TITLE = "Natural?"

    set_aside: list[RealRate]
    set_aside_controls: list[ControlRate]
    by_corpus: list[RealRate]
    by_genre: list[RealRate]
    controls: list[ControlRate]
    generator_left_out: list[ControlRate]
    family_left_out: list[RealRate]
    genre_left_out: list[RealRate]
    fresh: list[RealRate]
    fresh_controls: list[ControlRate]
    outside: list[OutsideRate]
    local: list[LocalRate]

    @classmethod
    def measure(cls, testing: Testing) -> Self | None:
        reference = testing.reference
        if PART not in reference.parts:
            return None
        windows, local = try_texts(testing)
        by_test: defaultdict[str, list[Outcome]] = defaultdict(list)
        for outcome in hold_out(testing, windows):
            by_test[outcome.test].append(outcome)
        held_out = by_test[ORIGIN]
        set_aside = [each for each in held_out if reference.folds[each.text] == SET_ASIDE]
        return cls(
            set_aside=_real_rates(set_aside, reference, "corpus"),
            set_aside_controls=_control_rates(set_aside),
            by_corpus=_real_rates(held_out, reference, "corpus"),
            by_genre=_real_rates(held_out, reference, "genre"),
            controls=_control_rates(held_out),
            generator_left_out=_control_rates(by_test[GENERATOR]),
            family_left_out=_real_rates(by_test[FAMILY], reference, "corpus"),
            genre_left_out=_real_rates(by_test[GENRE], reference, "corpus"),
            fresh=_real_rates(by_test[FRESH], reference, "corpus"),
            fresh_controls=_control_rates(by_test[FRESH]),
            outside=_outside_rates(try_outside_files(testing)),
            local=_local_rates(local, reference),
        )

    def blocks(self) -> list[Block]:
        def table(title: str, rows: Iterable[object], *columns: tuple[str, ...], note: str = "") -> Table:
            leading = (("group", "Texts"), ("length", "Words", ",d"), ("texts", "Count", "d"))
            return Table.of(title, rows, *leading, *columns, note=note)

        doubted = (("not_compatible", "Not compatible", ".1%"), ("incompatible", "Incompatible", ".1%"))
        named = (("genre_named", "Genre named", ".0%"), ("period_named", "Period named", ".0%"))
        passed = ("compatible", "Compatible", ".1%")
        right = ("kind_right", "Kind right", ".1%")
        return [
            "Each author and work is held out of the fitting, and for scripture and encyclopedias each "
            "language. Each text counts once, and its windows share that count.",
            table(
                "Real texts in the fifth that was set aside",
                self.set_aside,
                *doubted,
                note="No feature or constant of the shipped model was chosen on these texts.",
            ),
            table("Controls made from that fifth", self.set_aside_controls, passed, right),
            table("All real texts, by corpus", self.by_corpus, *doubted, *named),
            table(
                "All real texts, by genre",
                self.by_genre,
                *doubted,
                *named,
                note="Named: its own genre is one of the two nearest, or its own period the nearest.",
            ),
            table("All controls", self.controls, passed, right),
            table(
                "Each generator, left out of the fitting",
                self.generator_left_out,
                passed,
                note="This is how a generator that voytui does not know may fare.",
            ),
            table("Real texts, with their whole language family left out", self.family_left_out, *doubted),
            table("Real texts, with their whole genre left out", self.genre_left_out, *doubted),
            table("Fresh windows of real texts, at lengths between the models'", self.fresh, *doubted),
            table("Fresh controls, at those lengths", self.fresh_controls, passed, right),
            table(
                "Files outside the reference",
                self.outside,
                ("compatible", "Compatible", "d"),
                ("incompatible", "Incompatible", "d"),
                ("closest", "Closest kinds"),
                note="Nothing was fitted on these. With no number of words, the file was judged whole.",
            ),
            table(
                "Distinct from shuffles within lines",
                self.local,
                ("real_distinct", "Real", ".1%"),
                ("page_shuffled_distinct", "Page-shuffled", ".1%"),
            ),
        ]


def _grouped(trials: Iterable[Trial], name: Callable[[Trial], str]) -> list[tuple[str, int, list[Trial]]]:
    groups: defaultdict[tuple[str, int], list[Trial]] = defaultdict(list)
    for trial in trials:
        groups[name(trial), trial.length or _WHOLE_FILE].append(trial)
    return [(group, length, groups[group, length]) for group, length in sorted(groups)]


def _share(outcomes: list[Outcome], holds: Callable[[Outcome], bool]) -> float:
    windows = Counter(outcome.text for outcome in outcomes)
    return sum(holds(outcome) / windows[outcome.text] for outcome in outcomes) / len(windows)


def _share_known(outcomes: list[Outcome], holds: Callable[[Outcome], bool | None]) -> float | None:
    return None if holds(outcomes[0]) is None else _share(outcomes, lambda each: bool(holds(each)))


def _real_rates(outcomes: list[Outcome], reference: Reference, by: str) -> list[RealRate]:
    def group_of(outcome: Outcome) -> str:
        return "books, misread" if outcome.kind == MISREAD else str(reference.column(by)[outcome.text])

    real = [
        each
        for each in outcomes
        if each.kind == NATURAL or (each.kind == MISREAD and reference.books[each.text])
    ]
    return [
        RealRate(
            group,
            length,
            len({each.text for each in alike}),
            not_compatible=_share(alike, lambda each: each.answer != "compatible"),
            incompatible=_share(alike, lambda each: each.answer == "incompatible"),
            genre_named=_share_known(alike, lambda each: each.genre_named),
            period_named=_share_known(alike, lambda each: each.period_named),
        )
        for group, length, alike in _grouped(real, group_of)
    ]


def _control_rates(outcomes: list[Outcome]) -> list[ControlRate]:
    controls = [each for each in outcomes if each.kind not in (NATURAL, MISREAD)]
    return [
        ControlRate(
            kind,
            length,
            len(alike),
            compatible=_share(alike, lambda each: each.answer == "compatible"),
            kind_right=_share(alike, lambda each: each.closest_kind == each.kind),
        )
        for kind, length, alike in _grouped(controls, lambda each: each.kind)
    ]


def _local_rates(trials: list[LocalTrial], reference: Reference) -> list[LocalRate]:
    by_corpus = _grouped(trials, lambda each: reference.credits[each.text].corpus)
    return [
        LocalRate(
            corpus,
            length,
            len(alike),
            real_distinct=float(np.mean([each.real_p < LOCAL_LEVEL for each in alike])),
            page_shuffled_distinct=float(np.mean([each.page_shuffled_p < LOCAL_LEVEL for each in alike])),
        )
        for corpus, length, alike in _grouped(trials, lambda _: "all") + by_corpus
    ]


def _outside_rates(trials: list[OutsideTrial]) -> list[OutsideRate]:
    rates = []
    for folder, length, alike in _grouped(trials, lambda each: each.folder):
        answers = Counter(each.answer for each in alike)
        closest = Counter(each.closest_kind for each in alike).most_common()
        named = ", ".join(f"{kind} {count}" for kind, count in closest)
        rates.append(
            OutsideRate(
                folder, length or None, len(alike), answers["compatible"], answers["incompatible"], named
            )
        )
    return rates
