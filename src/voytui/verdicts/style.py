"""Which reference book is the text nearest in style? Paper 1's fourth question, by its own rule."""

from typing import Any, TypedDict

from voytui.papers.amancio import Q4_STYLE, nearest
from voytui.reference.catalogue import BOOK
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.wording import undecided

_SHOWN = 20


class StyleVerdict(TypedDict):
    ranking: list[dict[str, Any]]
    summary: str


def style_verdict(evidence: Evidence) -> StyleVerdict:
    if evidence.obstacle:
        return StyleVerdict(ranking=[], summary=undecided(evidence.obstacle))
    texts = evidence.framework.texts
    books = texts.where(texts.genre == BOOK)
    if len(books.text) < 2:
        return StyleVerdict(ranking=[], summary=undecided("the reference has under two books of this length"))
    rows, distances = nearest(books, {key: evidence.value(key) for key in Q4_STYLE}, Q4_STYLE)
    credits = [evidence.reference.credits[text] for text in books.text[rows[:_SHOWN]]]
    ranking = [
        {
            "title": credit.title,
            "author": credit.author,
            "language": credit.language_name,
            "distance": distance,
        }
        for credit, distance in zip(credits, distances.tolist(), strict=False)
    ]
    summary = (
        f"By paper 1's rule the nearest of {len(rows):,} books is “{credits[0].title}” "
        f"({credits[0].language_name}). The rule is not calibrated, and says nothing of authorship or "
        "language."
    )
    return StyleVerdict(ranking=ranking, summary=summary)
