"""Does the text behave like a natural language?"""

from dataclasses import dataclass, field, replace
from typing import ClassVar, Literal, Self

import numpy as np

from voytui.arrays import Floats
from voytui.control_kinds import CONTROLS
from voytui.display import listed
from voytui.document import Plot, Series, Table
from voytui.models.natural.features import FEATURES
from voytui.models.natural.judge import SHORTEST, judge_for
from voytui.models.natural.kinds import MIDDLE, Kind, carries_message, compare_kinds
from voytui.models.natural.model import DOUBT, Model
from voytui.models.natural.nearest import NearText, Share, era_of, nearest_texts, shares
from voytui.papers.amancio import Q2_NATURAL, BookRecord
from voytui.reference.samples import NATURAL
from voytui.reference.store import load_reference
from voytui.serialise import UNREPORTED
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.natural_summary import IMITATORS, Driver, brief_of, summary_of, what_is
from voytui.verdicts.verdict import Cell, Verdict
from voytui.verdicts.wording import undecided

_DRIVERS = 5
_PRINTED_TEXTS = 5
_DRAWN_REAL = 300
_DRAWN_CONTROLS = 15
_DRAWN_KINDS = 6
_CREDITS = listed(f"{kind} follows {each.credit}" for kind, each in CONTROLS.items() if each.credit)

Answer = Literal["compatible", "borderline", "incompatible", "undecided"]


@dataclass(frozen=True)
class Window:
    answer: Answer
    p: float
    closest_kind: str


@dataclass(frozen=True, kw_only=True)
class NaturalVerdict(Verdict):
    QUESTION = "Does it behave like a natural language?"
    TITLE = "Natural?"
    COLUMNS = ("natural", "natural_p", "closest_kind", "natural_distance", "natural_score")
    METHOD = (
        "Naturalness was judged on statistics of word frequency and word order alone, by a classifier of "
        "real against generated texts and by the Mahalanobis distance from real texts; p is Bonferroni's "
        "bound on the text's two ranks among real texts, each held out with its author and work. Three "
        f"further generators, which imitate the Voynich text, had no part in p: {_CREDITS}."
    )

    answer: Answer
    p: float | None = None
    p_is_limit: bool = False
    """Whether p is the smallest that the reference can give."""
    real_texts: int = 0
    """How many it was ranked among."""
    near: Answer | None = None
    """The other answer, where the text lies near the line between two."""
    distance: float | None = None
    """From the centre of real texts, as a multiple of the median real text's. It does not saturate."""
    score: float | None = None
    """log10 of how much better real text fits than the generators of meaningless words do on average."""
    closest_kind: str | None = None
    carries_message: bool | None = None
    """Whether the closest kind does."""
    kinds: dict[str, float] = field(default_factory=dict)
    """Closest first: log10 of each kind's odds against the closest."""
    by_kind: dict[str, Kind] = field(default_factory=dict)
    nearest: list[NearText] = field(default_factory=list)
    genres: list[Share] = field(default_factory=list)
    """With `periods`: plain shares of `nearest`, which seldom name a text's own."""
    periods: list[Share] = field(default_factory=list)
    drivers: list[Driver] = field(default_factory=list)
    """The features whose values are rarest among real texts."""
    windows: list[Window] = field(default_factory=list)
    paper: dict[str, float | None]
    """Amancio et al.'s c for their representative measurements. They take c > 0.05 as compatible."""
    paper_books: BookRecord | None = None
    others: list[Series] = field(default_factory=list, metadata=UNREPORTED, compare=False, repr=False)
    """The score and distance of some held-out real texts, and of the closest kinds."""

    @classmethod
    def judge(cls, evidence: Evidence) -> Self:
        paper = {key: evidence.compatibility(key) for key in Q2_NATURAL}
        books = None if evidence.obstacle else evidence.framework.book_record()
        if obstacle := evidence.shortfall(SHORTEST) or evidence.obstacle:
            return cls(answer="undecided", summary=undecided(obstacle), paper=paper, paper_books=books)
        judge = judge_for(evidence.text, evidence.reference)
        of_kinds = judge if judge.classifier else judge_for(evidence.text, load_reference())
        model = judge.model
        scores = judge.scores
        whole = scores.median()
        deviations = np.median(judge.deviations, axis=0)
        drivers = _drivers(model, deviations)
        odd = [each.key for each in drivers if each.as_far < MIDDLE[0]]
        answer = judge.answer
        of_whole = np.median(of_kinds.deviations, axis=0)
        kinds = of_kinds.kinds(of_whole, answer)
        nearest = nearest_texts(model, judge.reference, deviations)
        p = float(model.p(whole)[0])
        nudged = [model.answers(whole.nudged(way))[0] for way in (1, -1)]
        answers = model.answers(scores)
        remarks = [f"Its windows disagree: {', '.join(answers)}."] if len(set(answers)) > 1 else []
        if judge.reference is not evidence.reference:
            remarks.append("The real texts and kinds are the shipped ones, as your reference has no model.")
        elif of_kinds is not judge:
            remarks.append("The kinds of text are the shipped ones, as your reference lacks some.")
        # A reference of shorter texts cuts a text into other windows than the shipped one does.
        by_window = np.resize(of_kinds.deviations, judge.deviations.shape)
        verdict = cls(
            answer=answer,
            summary="",
            near=next((each for each in nudged if each != answer), None),
            p=p,
            p_is_limit=p <= model.least_p,
            real_texts=model.texts,
            distance=float(whole.distance[0]),
            score=float(whole.score[0]),
            closest_kind=next(iter(kinds)),
            carries_message=carries_message(next(iter(kinds))),
            kinds=kinds,
            by_kind=compare_kinds(of_kinds.model, list(kinds), of_whole, odd),
            drivers=drivers,
            nearest=[
                NearText(each.title, each.author, each.language_name, each.genre, each.period, distance)
                for each, distance in nearest
            ],
            genres=shares(credit.genre for credit, _ in nearest),
            periods=shares(era_of(credit) for credit, _ in nearest),
            windows=[
                Window(each, its_p, next(iter(of_kinds.kinds(by_window[row], each))))
                for row, (each, its_p) in enumerate(zip(answers, model.p(scores).tolist(), strict=True))
            ],
            paper=paper,
            paper_books=books,
            others=_others(model, list(kinds)),
        )
        summary = summary_of(verdict, odd, model.ranks(whole)[:, 0])
        return replace(verdict, summary=" ".join([summary, *remarks]))

    @property
    def short_answer(self) -> str:
        return self.answer

    @property
    def brief(self) -> str:
        return super().brief if self.answer == "undecided" else brief_of(self)

    def answers(self) -> dict[str, str | None]:
        return {"natural": self.answer, "closest_kind": self.closest_kind}

    def figures(self) -> dict[str, Cell]:
        return {"natural_p": self.p, "natural_distance": self.distance, "natural_score": self.score}

    def driver_table(self) -> Table:
        return Table.of(
            "Its most unusual features",
            self.drivers,
            ("name", "Feature"),
            ("z", "z", "+.1f"),
            ("as_far", "Real texts as far out", ".1%"),
            ("key", "Key"),
            note="z is in standard deviations from real texts' mean. A feature is an oddity where under "
            f"{MIDDLE[0]:.1%} of them lie as far out on that side. Of {len(FEATURES)} features, real "
            "texts often have some.",
        )

    def kind_table(self) -> Table:
        odd = [each for each in self.drivers if each.as_far < MIDDLE[0]]
        numbers = {each.key: str(number) for number, each in enumerate(odd, 1)}
        legend = "; ".join(f"{numbers[each.key]}, {each}" for each in odd)
        rows = [
            vars(each)
            | {"kind": kind, "what": what_is(kind), "score": self.kinds[kind]}
            | {"reproduces": " ".join(numbers[key] for key in each.reproduces) or None}
            for kind, each in sorted(self.by_kind.items(), key=lambda pair: not pair[1].carries_message)
        ]
        return Table.of(
            "What could have written it",
            rows,
            ("carries_message", "Message"),
            ("kind", "Kind"),
            ("what", "What it is"),
            ("score", "Fit", ".1f"),
            ("as_extreme", "As extreme", ".0%"),
            ("reproduces", "Oddities"),
            note="Kinds that carry a message come first. A fit of 0 is the closest, and −1 is a tenth as "
            "likely. As extreme: the share of that kind's texts with a p as small as this text's. "
            "Oddities: those of its unusual features that lie within the middle 95% of that kind's texts "
            f"({legend or 'it has none'}). "
            f"Designed to imitate the Voynich text: {listed(IMITATORS)}. Half of the sorted-abjad texts "
            "have a scribe's habits too.",
        )

    def nearest_table(self) -> Table:
        return Table.of(
            "Nearest real texts",
            self.nearest,
            ("title", "Title"),
            ("language", "Language"),
            ("genre", "Genre"),
            ("period", "Period"),
            ("distance", "Distance", ".2f"),
            note="By word statistics. They do not tell a text's language, genre or date.",
            printed=_PRINTED_TEXTS,
        )

    def kind_plot(self) -> Plot:
        series = list(self.others)
        if self.score is not None and self.distance is not None:
            series.append(Series("this text", np.array([self.score]), np.array([self.distance]), "marked"))
        return Plot(
            "Among real texts and controls",
            "← generated · Classifier's score · real →",
            "Distance from real texts (typical = 1)",
            series,
            f"Each point is a held-out real text of similar length, or a text of one of the closest kinds. "
            f"About {DOUBT:.0%} of real texts, those farthest to the left or top, are doubted.",
        )

    TABLES: ClassVar = {"kinds": kind_table, "drivers": driver_table, "nearest": nearest_table}
    FIGURES: ClassVar = {"kinds": kind_plot}


def _drivers(model: Model, deviations: Floats) -> list[Driver]:
    """By rank and not by z, which overstates a feature with a long tail, such as doubled words."""
    outward = model.deviations(model.samples.values[model.plain]) * np.sign(deviations)
    as_far = np.average(outward >= np.abs(deviations), axis=0, weights=model.plain_weights)
    every = map(Driver, FEATURES, FEATURES.values(), deviations.tolist(), as_far.tolist())
    return sorted(every, key=lambda driver: (driver.as_far, -abs(driver.z)))[:_DRIVERS]


def _others(model: Model, closest_first: list[str]) -> list[Series]:
    series = []
    for kind in dict.fromkeys([NATURAL, *closest_first[:_DRAWN_KINDS]]):
        rows = np.flatnonzero(model.samples.kind == kind)
        rows = rows[:: max(1, len(rows) // (_DRAWN_REAL if kind == NATURAL else _DRAWN_CONTROLS))]
        place = (model.held_out.score[rows], model.held_out.distance[rows])
        series.append(Series(kind, *place, "cloud" if kind == NATURAL else "group"))
    return series
