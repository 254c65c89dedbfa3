"""Does the text behave like a natural language?"""

from typing import Any, Literal, TypedDict

import numpy as np

from voytui.display import listed
from voytui.models.naturalness import answer_for, has_enough_texts, naturalness_model
from voytui.papers.amancio import Q2_NATURAL
from voytui.reference.profile import WORD_FEATURES
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.wording import KIND_PHRASES, p_phrase, undecided

SHORTEST = 2000
_DRIVERS = 5


class NaturalVerdict(TypedDict):
    answer: Literal["compatible", "borderline", "incompatible", "undecided"]
    p: float | None
    closest_kind: str | None
    summary: str
    drivers: list[dict[str, Any]]
    """The features farthest from real texts' mean: `key`, `name` and `z`."""
    windows: list[dict[str, Any]]
    paper: dict[str, float | None]
    """Paper 1's c for its representative measurements. It takes c > 0.05 as compatible."""


def natural_verdict(evidence: Evidence) -> NaturalVerdict:
    paper = {
        key: None if evidence.obstacle else evidence.framework.compatibility(key, evidence.value(key))
        for key in Q2_NATURAL
    }
    if obstacle := evidence.obstacle_below(SHORTEST):
        return NaturalVerdict(
            answer="undecided",
            p=None,
            closest_kind=None,
            summary=undecided(obstacle),
            drivers=[],
            windows=[],
            paper=paper,
        )
    model, enough = naturalness_model(evidence.samples), has_enough_texts(evidence.samples)
    fits = [model.judge(profile) for profile in evidence.profiles]
    p = float(np.median([fit.p for fit in fits]))
    closest = max(fits[0].kinds, key=lambda kind: np.median([fit.kinds[kind] for fit in fits]))
    answer = answer_for(p, closest)
    z = {key: float(np.median([fit.z.get(key, 0) for fit in fits])) for key in fits[0].z}
    drivers = sorted(z, key=lambda key: -abs(z[key]))[:_DRIVERS]
    windows = [
        {"answer": answer_for(fit.p, fit.closest), "p": fit.p, "closest_kind": fit.closest} for fit in fits
    ]

    real = "real texts of this length" if enough else "the shipped real texts (your reference has too few)"
    within = f"word statistics are within the range of {real} ({p_phrase(p)})"
    kind = f"Of the kinds of text tried it is closest to {KIND_PHRASES[closest]}"
    if answer == "compatible":
        summary = f"Its {within}. {kind}"
    elif p >= 0.05:
        summary = f"It is closer to {KIND_PHRASES[closest]} than to natural text, although its {within}"
    else:
        why = listed(f"{'high' if z[key] > 0 else 'low'} {WORD_FEATURES[key]}" for key in drivers[:2])
        place = "at the edge of" if p >= 0.01 else "outside"
        summary = f"Its word statistics are {place} the range of {real} ({p_phrase(p)}), above all in {why}. "
        summary += f"{kind}, though it may be none of them"
    if len({window["answer"] for window in windows}) > 1:
        summary += f"; its windows disagree ({', '.join(str(window['answer']) for window in windows)})"
    return NaturalVerdict(
        answer=answer,
        p=p,
        closest_kind=closest,
        summary=summary + ".",
        drivers=[{"key": key, "name": WORD_FEATURES[key], "z": z[key]} for key in drivers],
        windows=windows,
        paper=paper,
    )
