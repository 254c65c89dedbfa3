"""Is the text distinct from its own words, shuffled?"""

from dataclasses import dataclass, field
from typing import ClassVar, Literal, Self

from voytui.document import Table
from voytui.engine import Measured
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.distinctness import ShuffleTest, shuffle_test
from voytui.engine.shuffles import describe_null
from voytui.papers.amancio import Q1_SHUFFLED
from voytui.serialise import UNREPORTED
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.verdict import Cell, Verdict
from voytui.verdicts.wording import p_phrase, plural, undecided

LEVEL = 0.05
SHORTEST = 100
SHORTEST_TO_CLEAR = 1000
"""Below this many words, too many real texts pass for shuffled for a null result to mean much."""
FEWEST_SHUFFLES_TO_CLEAR = 5

Answer = Literal["distinct", "compatible", "undecided"]


@dataclass(frozen=True, kw_only=True)
class ShuffledVerdict(Verdict):
    QUESTION = "Is it distinct from shuffled words?"
    TITLE = "Shuffled?"
    COLUMNS = ("shuffled", "shuffled_p")

    answer: Answer
    p: float | None
    t: dict[str, float]
    """Student's t for each measurement in the joint test."""
    paper: dict[str, float | None]
    """Amancio et al.'s D for their informative measurements. They take D > 1 as distinct."""
    ratios: dict[str, float | None] = field(metadata=UNREPORTED)

    @classmethod
    def judge(cls, evidence: Evidence) -> Self:
        measured = evidence.measured
        test = shuffle_test(measured)
        obstacle = _obstacle(measured, test)
        answer, summary = ("undecided", undecided(obstacle)) if obstacle else _answer(measured, test)
        return cls(
            answer=answer,  # type: ignore[arg-type]
            p=None if obstacle else test.p,
            summary=summary,
            t=test.t,
            paper={key: measured[key].D for key in Q1_SHUFFLED},
            ratios={key: measured[key].X for key in test.t},
        )

    @property
    def short_answer(self) -> str:
        return self.answer

    def answers(self) -> dict[str, str | None]:
        return {"shuffled": self.answer}

    def figures(self) -> dict[str, Cell]:
        return {"shuffled_p": self.p}

    def shuffle_table(self) -> Table:
        rows = [
            {"key": key, "name": MEASUREMENTS[key].name, "X": self.ratios[key], "t": t}
            for key, t in self.t.items()
        ]
        return Table.of(
            "Against shuffles",
            rows,
            ("key", "Key"),
            ("name", "Measurement"),
            ("X", "× shuffled", ".3f"),
            ("t", "Deviations", "+.1f"),
            note="The text's value as a multiple of its shuffles', and how many of their standard deviations "
            "it lies from them (Student's t).",
        )

    TABLES: ClassVar = {"shuffles": shuffle_table}


def _obstacle(measured: Measured, test: ShuffleTest) -> str | None:
    text = measured.text
    if len(text) < SHORTEST:
        return f"the text has {plural(len(text), 'word')}, and the test needs {SHORTEST}"
    if text.types == len(text):
        return "no word repeats, so every order of the words gives the same network"
    if measured.shuffles < 2:
        return "one shuffle cannot show how shuffles vary; use --shuffles 10"
    if test.p is None:
        where = describe_null(text, measured.null)
        return f"shuffling {where} does not vary the measurements, so there is nothing to test"
    return None


def _answer(measured: Measured, test: ShuffleTest) -> tuple[Answer, str]:
    assert test.p is not None
    where = describe_null(measured.text, measured.null)
    if test.p < LEVEL:
        clearest = MEASUREMENTS[max(test.t, key=lambda key: abs(test.t[key]))]
        return "distinct", (
            f"Word order matters: the text differs from its own words shuffled {where} ({p_phrase(test.p)}). "
            f"The clearest sign is the {clearest.in_a_sentence} ({clearest.key})."
        )
    found = f"no difference from shuffled words was found ({p_phrase(test.p)})"
    if len(measured.text) < SHORTEST_TO_CLEAR:
        return "undecided", undecided(
            f"{found}, but under {SHORTEST_TO_CLEAR:,} words real texts can look so too"
        )
    if measured.shuffles < FEWEST_SHUFFLES_TO_CLEAR:
        return "undecided", undecided(
            f"{found}, but {measured.shuffles} shuffles make a weak test; use --shuffles 10"
        )
    return "compatible", (
        f"The test cannot tell the text from its own words shuffled {where} ({p_phrase(test.p)})."
    )
