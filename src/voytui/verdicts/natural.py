"""Does the text behave like a natural language?"""

from dataclasses import dataclass, field
from typing import ClassVar, Literal, Self

import numpy as np

from voytui.document import Plot, Series, Table
from voytui.models.natural.judge import SHORTEST, Judge, judge_for
from voytui.models.natural.model import DOUBT, Scores
from voytui.models.natural.nearest import NEIGHBOURS, NearText, Neighbourhood, Share
from voytui.options import CONTROLS
from voytui.papers.amancio import Q2_NATURAL
from voytui.reference.samples import NATURAL
from voytui.serialise import UNREPORTED
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.natural_summary import Driver, Finding, summary_of
from voytui.verdicts.verdict import Cell, Verdict
from voytui.verdicts.wording import KIND_PHRASES, undecided

_DRIVERS = 5
_PRINTED_TEXTS = 5
_DRAWN_REAL = 300
_DRAWN_CONTROLS = 25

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
        "real against generated texts together with the Mahalanobis distance from real texts; p is the "
        "text's rank on both among real texts of the same length, each held out with its author and work."
    )

    answer: Answer
    p: float | None = None
    distance: float | None = None
    """From the centre of real texts, as a multiple of the median real text's. It does not saturate."""
    score: float | None = None
    """log10 of how much better real text fits than the generators do on average."""
    closest_kind: str | None = None
    kinds: dict[str, float] = field(default_factory=dict)
    """Closest first: log10 of each kind's fit over the closest's, with no kind favoured beforehand."""
    genres: list[Share] = field(default_factory=list)
    periods: list[Share] = field(default_factory=list)
    nearest: list[NearText] = field(default_factory=list)
    drivers: list[Driver] = field(default_factory=list)
    """The features farthest from real texts' mean."""
    windows: list[Window] = field(default_factory=list)
    paper: dict[str, float | None]
    """Amancio et al.'s c for their representative measurements. They take c > 0.05 as compatible."""
    others: list[Series] = field(default_factory=list, metadata=UNREPORTED, compare=False, repr=False)
    """The score and distance of some held-out real texts and controls."""

    @classmethod
    def judge(cls, evidence: Evidence) -> Self:
        paper = {key: evidence.compatibility(key) for key in Q2_NATURAL}
        if obstacle := evidence.shortfall(SHORTEST) or evidence.obstacle:
            return cls(answer="undecided", summary=undecided(obstacle), paper=paper)
        judge = judge_for(evidence.text, evidence.reference, evidence.measured.seed)
        model = judge.models.nearer
        whole = judge.scores.median()
        deviations = np.median(np.nan_to_num(judge.models.deviations(judge.values)), axis=0)
        finding = Finding(
            answer=whole.answers[0],
            p=float(whole.p[0]),
            distance=float(whole.distance[0]),
            kinds=_ranked_kinds(judge, whole, 0),
            nearest=Neighbourhood(model, judge.samples, judge.reference).around(deviations),
            drivers=_drivers(judge, deviations.tolist()),
            windows=judge.scores.answers,
            borrowed=judge.reference is not evidence.reference,
        )
        return cls(
            answer=finding.answer,
            summary=summary_of(finding),
            p=finding.p,
            distance=finding.distance,
            score=float(whole.real_score[0]),
            closest_kind=next(iter(finding.kinds)),
            kinds=finding.kinds,
            genres=finding.nearest.genres,
            periods=finding.nearest.periods,
            nearest=finding.nearest.texts,
            drivers=finding.drivers,
            windows=[
                Window(
                    answer, float(judge.scores.p[row]), next(iter(_ranked_kinds(judge, judge.scores, row)))
                )
                for row, answer in enumerate(finding.windows)
            ],
            paper=paper,
            others=_others(judge),
        )

    @property
    def short_answer(self) -> str:
        return self.answer

    def answers(self) -> dict[str, str | None]:
        return {"natural": self.answer, "closest_kind": self.closest_kind}

    def figures(self) -> dict[str, Cell]:
        return {"natural_p": self.p, "natural_distance": self.distance, "natural_score": self.score}

    def driver_table(self) -> Table:
        return Table.of(
            "What sets it apart from real texts",
            self.drivers,
            ("name", "Feature"),
            ("z", "Deviations", "+.1f"),
            ("key", "Key"),
            note="Standard deviations above (+) or below (−) the mean of real texts.",
        )

    def kind_table(self) -> Table:
        rows = [
            {
                "kind": kind,
                "name": KIND_PHRASES[kind],
                "score": score,
                "note": "made to imitate the Voynich text" if _imitates_voynich(kind) else "",
            }
            for kind, score in self.kinds.items()
        ]
        return Table.of(
            "Kinds of text, closest first",
            rows,
            ("name", "Kind"),
            ("score", "Score", ".1f"),
            ("note", "Note"),
            note="0 is the closest, and −1 fits a tenth as well. No kind is favoured beforehand. Scores "
            "within 1 of each other are about as close, and the text may be none of these.",
        )

    def nearest_table(self) -> Table:
        def shares(found: list[Share]) -> str:
            return ", ".join(f"{each.name} {each.share:.0%}" for each in found[:3])

        among = f" Among the nearest {NEIGHBOURS}: {shares(self.genres)}; {shares(self.periods)}."
        return Table.of(
            "Nearest real texts",
            self.nearest,
            ("title", "Title"),
            ("language", "Language"),
            ("genre", "Genre"),
            ("period", "Period"),
            ("distance", "Distance", ".2f"),
            note="By word statistics, which follow grammar and genre. They do not date a text or name its "
            "language." + (among if self.nearest else ""),
            printed=_PRINTED_TEXTS,
        )

    def kind_plot(self) -> Plot:
        series = list(self.others)
        if self.score is not None and self.distance is not None:
            series.append(Series("this text", np.array([self.score]), np.array([self.distance]), "marked"))
        return Plot(
            "Among real texts and controls",
            "← more like generated text · more like real text →",
            "Distance from real texts (typical = 1)",
            series,
            f"Each point is a held-out text of similar length. The {DOUBT:.0%} of real texts that lie "
            "farthest to the left or top are doubted.",
        )

    TABLES: ClassVar = {"drivers": driver_table, "kinds": kind_table, "nearest": nearest_table}
    FIGURES: ClassVar = {"kinds": kind_plot}


def _imitates_voynich(kind: str) -> bool:
    return kind in CONTROLS and CONTROLS[kind].imitates_voynich


def _ranked_kinds(judge: Judge, scores: Scores, row: int) -> dict[str, float]:
    scored = zip(judge.models.nearer.kinds, scores.kinds[row].tolist(), strict=True)
    return dict(sorted(scored, key=lambda pair: -pair[1]))


def _drivers(judge: Judge, deviations: list[float]) -> list[Driver]:
    every = [
        Driver(key, judge.names[key], z) for key, z in zip(judge.samples.features, deviations, strict=True)
    ]
    return sorted(every, key=lambda driver: -abs(driver.z))[:_DRIVERS]


def _others(judge: Judge) -> list[Series]:
    model = judge.models.nearer
    series = []
    for kind in model.kinds:
        rows = np.flatnonzero(judge.samples.kind == kind)
        most = _DRAWN_REAL if kind == NATURAL else _DRAWN_CONTROLS
        rows = rows[:: max(1, len(rows) // most)]
        place = (model.real_scores[rows], model.distances[rows] / model.usual_distance)
        series.append(
            Series("real texts", *place, "cloud") if kind == NATURAL else Series(kind, *place, "group")
        )
    return series
