"""Which language is the text nearest?"""

from collections import Counter
from typing import Any, TypedDict

import numpy as np

from voytui.display import listed
from voytui.models.languages import LanguageFit, language_model
from voytui.papers.amancio import Q3_LANGUAGE, nearest
from voytui.reference.catalogue import BOOK
from voytui.reference.store import Reference
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.wording import percent, plural, undecided

SHORTEST = 700


class LanguageVerdict(TypedDict):
    answer: str | None
    summary: str
    ranking: list[dict[str, Any]]
    """`code`, `name`, `probability` and `evidence`. Empty where the verdict is undecided."""
    none_probability: float | None
    """That it is none of them. With the ranking's probabilities it sums to 1."""
    windows: list[str | None]
    paper: list[dict[str, Any]]


def language_verdict(evidence: Evidence) -> LanguageVerdict:
    names, paper = evidence.reference.language_names, []
    if not evidence.obstacle:
        panel = evidence.framework.panel
        rows, distances = nearest(panel, {key: evidence.value(key) for key in Q3_LANGUAGE}, Q3_LANGUAGE)
        paper = [
            {"code": code, "name": names[code], "distance": distance}
            for code, distance in zip(panel.language[rows].tolist(), distances.tolist(), strict=True)
        ]
    obstacle = evidence.obstacle_below(SHORTEST)
    if not obstacle and not all("h1" in profile for profile in evidence.profiles):
        obstacle = "nearly every word has an unreadable glyph"
    if obstacle:
        summary = undecided(obstacle)
        return LanguageVerdict(
            answer=None, summary=summary, ranking=[], none_probability=None, windows=[], paper=paper
        )

    model = language_model(evidence.reference, evidence.samples)
    fits = [model.judge(profile) for profile in evidence.profiles]
    fit = LanguageFit(fits[0].codes, np.mean([each.probabilities for each in fits], axis=0))
    behind = _evidence_behind(evidence.reference)
    ranking: list[dict[str, Any]] = [
        {"code": code, "name": names[code], "probability": probability, "evidence": behind[code]}
        for code, probability in fit.ranking
    ]
    best = ranking[0]
    if fit.answer:
        summary = (
            f"Nearest is {best['name']}, with probability {percent(best['probability'])} among "
            f"{plural(len(ranking), 'language')}, on the evidence of {best['evidence']}."
        )
    elif fit.none >= 0.5:
        summary = (
            f"None of the {plural(len(ranking), 'reference language')} fits. The least distant is "
            f"{best['name']}, with probability {percent(best['probability'])}, which is no identification."
        )
    else:
        likeliest = listed(f"{each['name']} ({percent(each['probability'])})" for each in ranking[:2])
        summary = f"No one language is likelier than not. The likeliest are {likeliest}."
    windows = [each.answer for each in fits]
    if len(set(windows)) > 1:
        summary += f" Its windows disagree: {', '.join(names[code] if code else 'none' for code in windows)}."
    return LanguageVerdict(
        answer=fit.answer,
        summary=summary,
        ranking=ranking,
        none_probability=fit.none,
        windows=windows,
        paper=paper,
    )


def _evidence_behind(reference: Reference) -> dict[str, str]:
    counts = Counter(
        (credit.language, "book" if credit.genre == BOOK else "Testament") for credit in reference.credits
    )
    return {
        code: listed(plural(counts[code, noun], noun) for noun in ("book", "Testament") if counts[code, noun])
        for code in reference.language_names
    }
