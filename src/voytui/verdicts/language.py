"""Which language is the text nearest?"""

from collections import Counter
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from voytui.display import listed
from voytui.document import Table
from voytui.models.languages import LanguageFit, language_model
from voytui.papers.amancio import NearLanguage
from voytui.reference.catalogue import BOOK
from voytui.reference.store import Reference
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.verdict import Cell, Verdict
from voytui.verdicts.wording import percent, plural, undecided

SHORTEST = 700
_PRINTED = 10


@dataclass(frozen=True)
class Candidate:
    code: str
    name: str
    probability: float
    evidence: str


@dataclass(frozen=True, kw_only=True)
class LanguageVerdict(Verdict):
    QUESTION = "Which language is nearest?"
    TITLE = "Language"
    COLUMNS = ("language", "nearest_language", "nearest_probability")

    answer: str | None
    ranking: list[Candidate]
    """Empty where the verdict is undecided."""
    none_probability: float | None
    """That it is none of them. With the ranking's probabilities it sums to 1."""
    windows: list[str | None]
    paper: list[NearLanguage]

    @classmethod
    def judge(cls, evidence: Evidence) -> Self:
        names = evidence.reference.language_names
        paper = evidence.nearest_in_panel()
        obstacle = evidence.obstacle_below(SHORTEST)
        if not obstacle and not all("h1" in profile for profile in evidence.profiles):
            obstacle = "nearly every word has an unreadable glyph"
        if obstacle:
            summary = undecided(obstacle)
            return cls(
                answer=None, summary=summary, ranking=[], none_probability=None, windows=[], paper=paper
            )

        model = language_model(evidence.reference, evidence.samples)
        fits = [model.judge(profile) for profile in evidence.profiles]
        fit = LanguageFit(fits[0].codes, np.mean([each.probabilities for each in fits], axis=0))
        behind = _evidence_behind(evidence.reference)
        ranking = [
            Candidate(code, names[code], probability, behind[code]) for code, probability in fit.ranking
        ]
        summary = _summary(fit, ranking)
        windows = [each.answer for each in fits]
        if len(set(windows)) > 1:
            summary += (
                f" Its windows disagree: {', '.join(names[code] if code else 'none' for code in windows)}."
            )
        return cls(
            answer=fit.answer,
            summary=summary,
            ranking=ranking,
            none_probability=fit.none,
            windows=windows,
            paper=paper,
        )

    @property
    def short_answer(self) -> str:
        if not self.ranking:
            return "undecided"
        return self.ranking[0].name if self.answer else "none fits"

    def answers(self) -> dict[str, str | None]:
        return {"language": self.answer}

    def figures(self) -> dict[str, Cell]:
        best = self.ranking[0] if self.ranking else None
        return {
            "nearest_language": best.code if best else None,
            "nearest_probability": best.probability if best else None,
        }

    def language_table(self) -> Table:
        note = f"The probability that it is none of these is {percent(self.none_probability or 0)}."
        return Table.of(
            "Languages",
            self.ranking,
            ("name", "Language"),
            ("code", "Code"),
            ("probability", "Probability", ".3f"),
            ("evidence", "Evidence"),
            note=note if self.ranking else "",
            printed=_PRINTED,
        )

    TABLES: ClassVar = {"languages": language_table}


def _summary(fit: LanguageFit, ranking: list[Candidate]) -> str:
    best = ranking[0]
    if fit.answer:
        return (
            f"Nearest is {best.name}, with probability {percent(best.probability)} among "
            f"{plural(len(ranking), 'language')}, on the evidence of {best.evidence}."
        )
    if fit.none >= 0.5:
        return (
            f"None of the {plural(len(ranking), 'reference language')} fits. The least distant is "
            f"{best.name}, with probability {percent(best.probability)}, which is no identification."
        )
    likeliest = listed(f"{each.name} ({percent(each.probability)})" for each in ranking[:2])
    return f"No one language is likelier than not. The likeliest are {likeliest}."


def _evidence_behind(reference: Reference) -> dict[str, str]:
    counts = Counter(
        (credit.language, "book" if credit.genre == BOOK else "Testament") for credit in reference.credits
    )
    return {
        code: listed(plural(counts[code, noun], noun) for noun in ("book", "Testament") if counts[code, noun])
        for code in reference.language_names
    }
