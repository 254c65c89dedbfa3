"""Is the text distinct from its own words, shuffled?"""

from dataclasses import dataclass, field
from typing import ClassVar, Literal, Self

import numpy as np

from voytui.document import Table
from voytui.engine import Measured
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.distinctness import LEVEL, ShuffleTest, shuffle_test
from voytui.engine.local_order import LOCAL_LEVEL, SHUFFLES, TESTED, local_test
from voytui.engine.shuffles import describe_null
from voytui.models.natural.judge import LADDER, ORDER, PART
from voytui.papers.amancio import Q1_SHUFFLED
from voytui.reference.store import Reference, load_reference
from voytui.serialise import UNREPORTED
from voytui.text.model import Text
from voytui.verdicts.evidence import Evidence
from voytui.verdicts.verdict import Cell, Verdict
from voytui.verdicts.wording import p_phrase, plural, undecided

SHORTEST = 100
"""With fewer words, the measurements take too few values for a t test."""
SHORTEST_TO_CLEAR = 1000
"""Below this many words, too many real texts pass for shuffled for a null result to mean much."""
SHORTEST_TO_CLEAR_LOCALLY = 2000
"""At 1,000 words, the test within lines still misses about one real text in eight."""
FEWEST_SHUFFLES_TO_CLEAR = 5
"""With fewer, t has at most three degrees of freedom: too weak a test for a null result to count."""

Answer = Literal["distinct", "compatible", "undecided"]


@dataclass(frozen=True)
class Local:
    """Against shuffles within lines or short blocks, which keep every change of vocabulary."""

    answer: Answer
    p: float | None
    within: str
    t: dict[str, float]
    effect: float | None
    """The association of common neighbours, as a multiple of the shuffles'."""
    real_effect: list[float] | None
    """The same in real texts of its length: the 2.5th, 50th and 97.5th percentiles."""
    ratios: dict[str, float] = field(metadata=UNREPORTED)
    borrowed: bool = field(metadata=UNREPORTED)
    """Whether those real texts are the shipped ones, as the user's reference lacks the statistics."""


@dataclass(frozen=True, kw_only=True)
class ShuffledVerdict(Verdict):
    QUESTION = "Is it distinct from shuffled words?"
    TITLE = "Shuffled?"
    COLUMNS = ("shuffled", "shuffled_p", "shuffled_local", "shuffled_local_p")
    METHOD = (
        "The text was tested as one more draw from its shuffles, by Student's t on four network measurements "
        "with Bonferroni's correction. Word order was tested likewise, on the association of common "
        f"neighbours and on skip-grams, against {SHUFFLES} shuffles within lines that keep each line's first "
        "and last words; pairs that spell a word when joined were left out."
    )

    answer: Answer
    p: float | None
    t: dict[str, float]
    """Student's t for each measurement in the joint test."""
    local: Local
    paper: dict[str, float | None]
    """Amancio et al.'s D for their informative measurements. They take D > 1 as distinct."""
    ratios: dict[str, float | None] = field(metadata=UNREPORTED)

    @classmethod
    def judge(cls, evidence: Evidence) -> Self:
        measured = evidence.measured
        test = shuffle_test(measured)
        local = _local(measured.text, measured.seed, evidence.reference)
        reason = _obstacle(measured, test)
        p = None if reason else test.p
        answer: Answer = "undecided"
        if p is not None:
            answer, reason = _answer(measured, p)
        return cls(
            answer=answer,
            p=p,
            summary=undecided(reason) if reason or p is None else _summary(measured, p, local),
            local=local,
            t=test.t,
            paper={key: measured[key].D for key in Q1_SHUFFLED},
            ratios={key: measured[key].X for key in test.t},
        )

    @property
    def short_answer(self) -> str:
        only_globally = self.answer == "distinct" and self.local.answer == "compatible"
        return "distinct, but not in word order" if only_globally else self.answer

    @property
    def brief(self) -> str:
        if self.p is None or self.answer == "undecided":
            return super().brief
        found = self.summary.partition(". ")[0]
        if self.answer == "compatible" and self.local.answer != "distinct":
            return f"{found}. Its shuffles differ from one another about as much as it does from them."
        in_order = self.local.answer == "distinct"
        p = (self.local.p or self.p) if in_order else self.p
        often = "less than once in 10,000" if p < 1e-4 else f"about once in {1 / p:,.0f}"
        size = f", and {_size(self.local)}" if in_order and self.local.real_effect else ""
        return f"{found}. Chance would give such a difference from its shuffles {often} times{size}."

    def answers(self) -> dict[str, str | None]:
        return {"shuffled": self.answer, "shuffled_local": self.local.answer}

    def figures(self) -> dict[str, Cell]:
        return {"shuffled_p": self.p, "shuffled_local_p": self.local.p}

    def shuffle_table(self) -> Table:
        rows = [
            {"key": key, "name": MEASUREMENTS[key].name, "X": self.ratios[key], "t": t}
            for key, t in self.t.items()
        ]
        rows += [
            {
                "key": "",
                "name": f"{TESTED[key]}, within {self.local.within}",
                "X": self.local.ratios[key],
                "t": t,
            }
            for key, t in self.local.t.items()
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


def _unit(text: Text) -> str:
    return "word" if text.has_words else "sign"


def _obstacle(measured: Measured, test: ShuffleTest) -> str:
    """Empty where there is none."""
    text = measured.text
    if len(text) < SHORTEST:
        return f"the text has {plural(len(text), _unit(text))}, and the test needs {SHORTEST}"
    if text.types == len(text):
        return "no word repeats, so every order of the words gives the same network"
    if measured.shuffles < 2:
        return "one shuffle cannot show how shuffles vary; use --shuffles 10"
    if test.p is None:
        where = describe_null(text, measured.null)
        return f"shuffling {where} does not vary the measurements, so there is nothing to test"
    return ""


def _answer(measured: Measured, p: float) -> tuple[Answer, str]:
    """The answer, and for `undecided` the reason."""
    if p < LEVEL:
        return "distinct", ""
    found = f"no difference from shuffles was found ({p_phrase(p)})"
    if len(measured.text) < SHORTEST_TO_CLEAR:
        length = plural(SHORTEST_TO_CLEAR, _unit(measured.text))
        return "undecided", f"{found}, but under {length} real texts can look so too"
    if measured.shuffles < FEWEST_SHUFFLES_TO_CLEAR:
        return "undecided", f"{found}, but {measured.shuffles} shuffles make a weak test; use --shuffles 10"
    return "compatible", ""


def _local(text: Text, seed: int, reference: Reference) -> Local:
    test = local_test(text, seed)
    p = test.p if len(text) >= SHORTEST else None
    answer: Answer = "undecided"
    if p is not None and p < LOCAL_LEVEL:
        answer = "distinct"
    elif p is not None and len(text) >= SHORTEST_TO_CLEAR_LOCALLY:
        answer = "compatible"
    real = None
    own = reference.parts.get(PART, {})
    borrowed = ORDER not in own or LADDER[len(own[ORDER]) - 1] < min(len(text), LADDER[-1])
    if text.has_words and len(text) >= LADDER[0]:
        stored = (load_reference().parts[PART] if borrowed else own)[ORDER]
        rungs = np.log(LADDER[: len(stored)])
        real = [float(np.interp(np.log(len(text)), rungs, percentile)) for percentile in stored.T]
    return Local(answer, p, test.within, test.t, test.ratios.get("choice"), real, test.ratios, borrowed)


def _size(local: Local) -> str:
    low, _, high = local.real_effect or (0, 0, np.inf)
    if low <= (local.effect or 0) <= high:
        return "the effect is as strong as in real texts"
    return (
        f"the effect is {'weaker' if (local.effect or 0) < low else 'stronger'} than in nearly all real texts"
    )


def _summary(measured: Measured, p: float, local: Local) -> str:
    """Order is said to matter only where it does within lines."""
    unit = _unit(measured.text)
    shuffles = f"its own {unit}s shuffled {describe_null(measured.text, measured.null)} ({p_phrase(p)})"
    if local.p is None:
        within = f"shuffles within {local.within}"
    else:
        within = f"shuffles within {local.within} ({p_phrase(local.p)})"
    if p >= LEVEL and local.answer == "distinct":
        return (
            f"The evidence of order is weak. The main test cannot tell the text from {shuffles}, although it "
            f"differs from {within}."
        )
    if p >= LEVEL:
        return f"No order was found. The test cannot tell the text from {shuffles}."
    if local.answer == "distinct":
        further = "" if measured.null == "line" else f", and even from {within}"
        found = f"{unit.capitalize()} order matters. The text differs from {shuffles}{further}."
        if local.effect is None:
            return found
        found += (
            f" Common {unit}s are tied to their neighbours {local.effect:.2f} times as strongly as in these"
        )
        if not local.real_effect:
            return f"{found}."
        low, usual, high = local.real_effect
        texts = "the shipped ones" if local.borrowed else "them"
        return f"{found}; {_size(local)} (median {usual:.1f}; 95% of {texts} from {low:.1f} to {high:.1f})."
    if local.answer == "undecided":
        return (
            f"The {unit}s are not at random, but it is not clear that their order matters. The text differs "
            f"from {shuffles}, and gives too little evidence to tell it from {within}."
        )
    if measured.null == "line":
        return f"The evidence of order is weak. The text differs from {shuffles}, but in one test of two."
    return (
        f"No order was found among neighbouring {unit}s, though they are not at random. The text differs "
        f"from {shuffles}, but not from {within}. A change of vocabulary along the text does that, and so do "
        "wrong spaces, or glyphs that favour the edges of lines."
    )
