"""Is the text distinct from its own words, shuffled?"""

from typing import Literal, TypedDict

from voytui.engine import Measured
from voytui.engine.catalogue import MEASUREMENTS
from voytui.engine.distinctness import shuffle_test
from voytui.engine.shuffles import describe_null
from voytui.papers.amancio import Q1_SHUFFLED
from voytui.verdicts.wording import p_phrase, plural, undecided

LEVEL = 0.05
SHORTEST = 100
SHORTEST_TO_CLEAR = 1000
"""Below this many words, too many real texts pass for shuffled for a null result to mean much."""
FEWEST_SHUFFLES_TO_CLEAR = 5


class ShuffledVerdict(TypedDict):
    answer: Literal["distinct", "compatible", "undecided"]
    p: float | None
    summary: str
    t: dict[str, float]
    """Student's t for each measurement in the joint test."""
    paper: dict[str, float | None]
    """Paper 1's D for its informative measurements. It takes D > 1 as distinct."""


def shuffled_verdict(measured: Measured) -> ShuffledVerdict:
    test, tokens, where = (
        shuffle_test(measured),
        len(measured.text),
        describe_null(measured.text, measured.null),
    )
    paper = {key: measured[key].D for key in Q1_SHUFFLED}

    def without_answer(reason: str, p: float | None = None) -> ShuffledVerdict:
        return ShuffledVerdict(answer="undecided", p=p, summary=undecided(reason), t=test.t, paper=paper)

    if tokens < SHORTEST:
        return without_answer(f"the text has {plural(tokens, 'word')}, and the test needs {SHORTEST}")
    if measured.text.types == tokens:
        return without_answer("no word repeats, so every order of the words gives the same network")
    if measured.shuffles < 2:
        return without_answer("one shuffle cannot show how shuffles vary; use --shuffles 10")
    if test.p is None:
        return without_answer(
            f"shuffling {where} does not vary the measurements, so there is nothing to test"
        )
    if test.p < LEVEL:
        clearest = MEASUREMENTS[max(test.t, key=lambda key: abs(test.t[key]))]
        summary = (
            f"Word order matters: the text differs from its own words shuffled {where} ({p_phrase(test.p)}). "
            f"The clearest sign is the {clearest.in_a_sentence} ({clearest.key})."
        )
        return ShuffledVerdict(answer="distinct", p=test.p, summary=summary, t=test.t, paper=paper)
    found = f"no difference from shuffled words was found ({p_phrase(test.p)})"
    if tokens < SHORTEST_TO_CLEAR:
        return without_answer(
            f"{found}, but under {SHORTEST_TO_CLEAR:,} words real texts can look so too", test.p
        )
    if measured.shuffles < FEWEST_SHUFFLES_TO_CLEAR:
        return without_answer(
            f"{found}, but {measured.shuffles} shuffles make a weak test; use --shuffles 10", test.p
        )
    summary = f"The test cannot tell the text from its own words shuffled {where} ({p_phrase(test.p)})."
    return ShuffledVerdict(answer="compatible", p=test.p, summary=summary, t=test.t, paper=paper)
