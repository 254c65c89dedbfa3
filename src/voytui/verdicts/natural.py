"""Does the text behave like a natural language?"""

from dataclasses import dataclass
from typing import ClassVar, Literal, Self

import numpy as np

from voytui.display import listed
from voytui.document import Table
from voytui.models.naturalness import WORD_FEATURES, answer_for, has_enough_texts, naturalness_model
from voytui.papers.amancio import Q2_NATURAL
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.verdict import Cell, Verdict
from voytui.verdicts.wording import KIND_PHRASES, p_phrase, undecided

SHORTEST = 2000
_DRIVERS = 5

Answer = Literal["compatible", "borderline", "incompatible", "undecided"]


@dataclass(frozen=True)
class Driver:
    key: str
    name: str
    z: float


@dataclass(frozen=True)
class Window:
    answer: Answer
    p: float
    closest_kind: str


@dataclass(frozen=True, kw_only=True)
class NaturalVerdict(Verdict):
    QUESTION = "Does it behave like a natural language?"
    TITLE = "Natural?"
    COLUMNS = ("natural", "natural_p", "closest_kind")

    answer: Answer
    p: float | None
    closest_kind: str | None
    drivers: list[Driver]
    """The features farthest from real texts' mean."""
    windows: list[Window]
    paper: dict[str, float | None]
    """Amancio et al.'s c for their representative measurements. They take c > 0.05 as compatible."""

    @classmethod
    def judge(cls, evidence: Evidence) -> Self:
        paper = {key: evidence.compatibility(key) for key in Q2_NATURAL}
        if obstacle := evidence.obstacle_below(SHORTEST):
            return cls(
                answer="undecided",
                p=None,
                closest_kind=None,
                summary=undecided(obstacle),
                drivers=[],
                windows=[],
                paper=paper,
            )
        model = naturalness_model(evidence.samples)
        fits = [model.judge(profile) for profile in evidence.profiles]
        p = float(np.median([fit.p for fit in fits]))
        closest = max(fits[0].kinds, key=lambda kind: np.median([fit.kinds[kind] for fit in fits]))
        z = {key: float(np.median([fit.z.get(key, 0) for fit in fits])) for key in fits[0].z}
        farthest = sorted(z, key=lambda key: -abs(z[key]))[:_DRIVERS]
        drivers = [Driver(key, WORD_FEATURES[key], z[key]) for key in farthest]
        windows = [Window(answer_for(fit.p, fit.closest), fit.p, fit.closest) for fit in fits]
        return cls(
            answer=answer_for(p, closest),
            p=p,
            closest_kind=closest,
            summary=_summary(p, closest, drivers, windows, has_enough_texts(evidence.samples)),
            drivers=drivers,
            windows=windows,
            paper=paper,
        )

    @property
    def short_answer(self) -> str:
        return self.answer

    def answers(self) -> dict[str, str | None]:
        return {"natural": self.answer, "closest_kind": self.closest_kind}

    def figures(self) -> dict[str, Cell]:
        return {"natural_p": self.p}

    def driver_table(self) -> Table:
        return Table.of(
            "What sets it apart from real texts",
            self.drivers,
            ("key", "Key"),
            ("name", "Feature"),
            ("z", "Deviations", "+.1f"),
            note="Standard deviations from the mean of real texts.",
        )

    TABLES: ClassVar = {"drivers": driver_table}


def _summary(p: float, closest: str, drivers: list[Driver], windows: list[Window], enough: bool) -> str:
    real = "real texts of this length" if enough else "the shipped real texts (your reference has too few)"
    within = f"word statistics are within the range of {real} ({p_phrase(p)})"
    kind = f"Of the kinds of text tried it is closest to {KIND_PHRASES[closest]}"
    if answer_for(p, closest) == "compatible":
        summary = f"Its {within}. {kind}"
    elif p >= 0.05:
        summary = f"It is closer to {KIND_PHRASES[closest]} than to natural text, although its {within}"
    else:
        why = listed(f"{'high' if each.z > 0 else 'low'} {each.name}" for each in drivers[:2])
        place = "at the edge of" if p >= 0.01 else "outside"
        summary = f"Its word statistics are {place} the range of {real} ({p_phrase(p)}), above all in {why}. "
        summary += f"{kind}, though it may be none of them"
    if len({window.answer for window in windows}) > 1:
        summary += f"; its windows disagree ({', '.join(window.answer for window in windows)})"
    return summary + "."
