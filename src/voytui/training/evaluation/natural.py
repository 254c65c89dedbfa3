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
from voytui.models.natural.kinds import carries_message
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
from voytui.training.evaluation.natural_trials import LocalTrial, try_texts
from voytui.training.evaluation.rates import Rates, Testing

Trial = TypeVar("Trial", Outcome, LocalTrial)


@dataclass(frozen=True)
class RealRate:
    group: str
    length: int
    texts: int
    not_compatible: float
    incompatible: float


@dataclass(frozen=True)
class ControlRate:
    group: str
    length: int
    texts: int
    compatible: float
    kind_right: float
    message: float
    """The share that are compatible, or closest to a kind that carries a message."""


@dataclass(frozen=True)
class LocalRate:
    group: str
    length: int
    texts: int
    real_distinct: float
    page_shuffled_distinct: float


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
            local=_local_rates(local, reference),
        )

    def blocks(self) -> list[Block]:
        def table(title: str, rows: Iterable[object], *columns: tuple[str, ...], note: str = "") -> Table:
            leading = (("group", "Texts"), ("length", "Words", ",d"), ("texts", "Count", "d"))
            return Table.of(title, rows, *leading, *columns, note=note)

        doubted = (("not_compatible", "Not compatible", ".1%"), ("incompatible", "Incompatible", ".1%"))
        passed = ("compatible", "Compatible", ".1%")
        kinds = (passed, ("kind_right", "Kind right", ".1%"), ("message", "Taken for a message", ".1%"))
        return [
            "Each author and work is held out of the fitting, and for scripture and encyclopedias each "
            "language. Each text counts once, and its windows share that count.",
            table(
                "Real texts in the fifth that was set aside",
                self.set_aside,
                *doubted,
                note="No feature or constant of the shipped model was chosen on these texts.",
            ),
            table("Controls made from that fifth", self.set_aside_controls, *kinds),
            table("All real texts, by corpus", self.by_corpus, *doubted),
            table("All real texts, by genre", self.by_genre, *doubted),
            table("All controls", self.controls, *kinds),
            table(
                "Each generator, left out of the fitting",
                self.generator_left_out,
                passed,
                note="This is how a generator that voytui does not know may fare. The other kinds are "
                "never in the fitting.",
            ),
            table("Real texts, with their whole language family left out", self.family_left_out, *doubted),
            table("Real texts, with their whole genre left out", self.genre_left_out, *doubted),
            table("Fresh windows of real texts, at lengths between the models'", self.fresh, *doubted),
            table("Fresh controls, at those lengths", self.fresh_controls, *kinds),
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
        groups[name(trial), trial.length].append(trial)
    return [(group, length, groups[group, length]) for group, length in sorted(groups)]


def _share(outcomes: list[Outcome], holds: Callable[[Outcome], bool]) -> float:
    windows = Counter(outcome.text for outcome in outcomes)
    return sum(holds(outcome) / windows[outcome.text] for outcome in outcomes) / len(windows)


def _is_taken_for_a_message(outcome: Outcome) -> bool:
    return outcome.answer == "compatible" or bool(
        outcome.closest_kind and carries_message(outcome.closest_kind)
    )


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
            message=_share(alike, _is_taken_for_a_message),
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
