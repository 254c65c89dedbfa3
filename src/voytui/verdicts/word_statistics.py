"""The ranking of languages by the statistics of words, which needs no key."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from voytui.display import listed
from voytui.models.languages import LanguageFit, language_model, language_samples
from voytui.reference.catalogue import SCRIPTURE
from voytui.reference.store import Reference
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.wording import percent, plural

SHORTEST = 700


@dataclass(frozen=True)
class Candidate:
    code: str
    name: str
    probability: float
    evidence: str


@dataclass(frozen=True)
class WordRanking:
    ranking: list[Candidate]
    answer: str | None
    none_probability: float
    windows: list[str | None]

    @property
    def summary(self) -> str:
        best = self.ranking[0]
        if self.answer:
            return (
                f"Nearest is {best.name}, with probability {percent(best.probability)} among "
                f"{plural(len(self.ranking), 'language')}, on the evidence of {best.evidence}."
            )
        if self.none_probability >= 0.5:
            return (
                f"None of the {plural(len(self.ranking), 'reference language')} fits. The least distant is "
                f"{best.name}, with probability {percent(best.probability)}, which is no identification."
            )
        likeliest = listed(f"{each.name} ({percent(each.probability)})" for each in self.ranking[:2])
        return f"No one language is likelier than not. The likeliest are {likeliest}."


def rank_by_words(evidence: Evidence) -> WordRanking | str:
    """The ranking, or why there is none."""
    if obstacle := evidence.obstacle_below(SHORTEST):
        return obstacle
    if not all("h1" in profile for profile in evidence.profiles):
        return "nearly every word has an unreadable glyph"
    if not len(language_samples(evidence.samples).text):
        return "the reference has no book of this length"
    model = language_model(evidence.reference, evidence.samples)
    fits = [model.judge(profile) for profile in evidence.profiles]
    fit = LanguageFit(fits[0].codes, np.mean([each.probabilities for each in fits], axis=0))
    names = evidence.reference.language_names
    behind = _texts_behind(evidence.reference)
    ranking = [
        Candidate(code, names[code], probability, _counted(behind, code)) for code, probability in fit.ranking
    ]
    return WordRanking(ranking, fit.answer, fit.none, [each.answer for each in fits])


def _texts_behind(reference: Reference) -> Counter[tuple[str, str]]:
    return Counter(
        (credit.language, "book" if is_book else "Testament")
        for credit, is_book in zip(reference.credits, reference.books.tolist(), strict=True)
        if is_book or credit.genre == SCRIPTURE
    )


def _counted(behind: Counter[tuple[str, str]], code: str) -> str:
    return listed(plural(behind[code, noun], noun) for noun in ("book", "Testament") if behind[code, noun])
