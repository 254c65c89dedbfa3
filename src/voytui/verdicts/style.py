"""Which reference book is the text nearest in style? Amancio et al.'s fourth question, by their own rule."""

from dataclasses import dataclass
from typing import ClassVar, Self

from voytui.document import Table
from voytui.papers.amancio import Q4_STYLE, nearest
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.verdict import Verdict
from voytui.verdicts.wording import undecided

_RANKED = 20
_PRINTED = 5


@dataclass(frozen=True)
class NearBook:
    title: str
    author: str
    language: str
    distance: float


@dataclass(frozen=True, kw_only=True)
class StyleVerdict(Verdict):
    QUESTION = "Which reference book is nearest in style?"
    TITLE = "Style"
    HEADLINE = False

    ranking: list[NearBook]

    @classmethod
    def judge(cls, evidence: Evidence) -> Self:
        if evidence.obstacle:
            return cls(ranking=[], summary=undecided(evidence.obstacle))
        texts = evidence.framework.texts
        books = texts.where(texts.book)
        if len(books.text) < 2:
            return cls(ranking=[], summary=undecided("the reference has under two books of this length"))
        rows, distances = nearest(books, {key: evidence.value(key) for key in Q4_STYLE}, Q4_STYLE)
        credits = [evidence.reference.credits[text] for text in books.text[rows[:_RANKED]]]
        ranking = [
            NearBook(credit.title, credit.author, credit.language_name, distance)
            for credit, distance in zip(credits, distances.tolist(), strict=False)
        ]
        summary = (
            f"By Amancio et al.'s rule the nearest of {len(rows):,} books is “{ranking[0].title}” "
            f"({ranking[0].language}). The rule is not calibrated, and says nothing of authorship or "
            "language."
        )
        return cls(ranking=ranking, summary=summary)

    @property
    def short_answer(self) -> str:
        return self.ranking[0].title if self.ranking else "undecided"

    def book_table(self) -> Table:
        return Table.of(
            "Nearest books",
            self.ranking,
            ("title", "Title"),
            ("author", "Author"),
            ("language", "Language"),
            ("distance", "Distance", ".2f"),
            note="Amancio et al.'s distance (their Eq. 3) on seven measurements. It is not calibrated.",
            printed=_PRINTED,
        )

    TABLES: ClassVar = {"books": book_table}
