"""The speed targets, each as a ratio to a peer that is timed in the same run."""

import math
import statistics
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import powerlaw

import voytui
from benchmarks import peer
from benchmarks.inputs import CORPORA, MOBY_DICK, VOYNICH
from benchmarks.timing import VOYTUI, Terminal, peak_megabytes, run, seconds
from voytui.engine.powerlaws import fit_power_law, goodness_of_fit
from voytui.engine.shuffles import shuffled
from voytui.progress import core_count

_PEER_SETS = 20


def measuring() -> None:
    text = voytui.load(VOYNICH)
    orderings = [text.ids, *(shuffled(text.ids, None, 0, number) for number in range(1, 11))]
    with ProcessPoolExecutor(core_count(None), get_context("spawn")) as pool:
        warm = list(pool.map(peer.measure_ordering, orderings[: core_count(None)]))
        theirs = seconds(lambda: list(pool.map(peer.measure_ordering, orderings)))
    measured = voytui.measure(text)
    if wrong := [
        key for key, value in warm[0].items() if not math.isclose(value, measured.raw[key], rel_tol=1e-9)
    ]:
        raise AssertionError(f"The peer disagrees on {wrong}")
    ours = seconds(lambda: voytui.measure(text), 9)
    memory = peak_megabytes(
        sys.executable, "-c", f"import voytui; voytui.measure(voytui.load({str(VOYNICH)!r}))"
    )
    print(
        f"measure: {ours:.3f} s in {memory:.0f} MB; igraph and NetworKit {theirs:.1f} s; {theirs / ours:.0f} "
        "times faster"
    )
    report = seconds(lambda: run(*VOYTUI, "report", "--no-cache", VOYNICH), 5)
    print(f"report --no-cache: {report:.2f} s; {theirs / report:.1f} times faster than the peer's measuring")


def _peer_set(counts: list[int]) -> float:
    """One synthetic set: draw it from the fitted law and the head, and fit it afresh."""
    warnings.simplefilter("ignore")
    law = fit_power_law(np.array(counts))
    head = [count for count in counts if count < law.x_min]
    tail = powerlaw.Power_Law(xmin=law.x_min, parameters=[law.exponent], discrete=True)
    drawn = tail.generate_random(law.tail, estimate_discrete=True)
    return float(powerlaw.Fit([*head, *drawn], discrete=True, verbose=0).D)


def power_law_p() -> None:
    counts = voytui.load(VOYNICH).counts
    law = fit_power_law(counts)
    with ProcessPoolExecutor(core_count(None), get_context("spawn")) as pool:
        list(pool.map(_peer_set, [counts.tolist()] * core_count(None)))
        theirs = (
            seconds(lambda: list(pool.map(_peer_set, [counts.tolist()] * _PEER_SETS))) * 1000 / _PEER_SETS
        )
    ours = seconds(lambda: goodness_of_fit(counts, law), 3)
    print(
        f"power-law p, 1,000 sets: {ours:.2f} s; powerlaw {theirs:.0f} s (from {_PEER_SETS} sets); "
        f"{theirs / ours:.0f} times faster"
    )


def reading() -> None:
    voytui.load(MOBY_DICK)
    for path in (
        VOYNICH,
        MOBY_DICK,
        CORPORA / "nt" / "fin.txt.xz",
        CORPORA / "nt" / "hin.txt.xz",
        CORPORA / "nt" / "rus.txt.xz",
    ):
        rate = len(voytui.load(path)) / seconds(lambda path=path: voytui.load(path), 5)
        print(f"reading {path.name}: {rate / 1e6:.1f} million words a second")


def start_up() -> None:
    def until(text: str, *command: object) -> float:
        with Terminal(*command) as terminal:
            return terminal.until(text)

    with Terminal(*VOYTUI, VOYNICH) as first_run:
        first_run.until("DISTINCT")
        first_run.settled()
    cases = {
        "an empty Textual app": ("painted", sys.executable, Path(__file__).with_name("empty_app.py")),
        "first paint": ("Overview", *VOYTUI, VOYNICH),
        "a cached text's verdicts": ("DISTINCT", *VOYTUI, VOYNICH),
        "a cached text, ready to browse": ("Reading notes", *VOYTUI, VOYNICH),
        "keywords, uncached": ("qokeedy", *VOYTUI, "--no-cache", VOYNICH),
        "verdicts, uncached": ("DISTINCT", *VOYTUI, "--no-cache", VOYNICH),
    }
    rounds = [[until(*case) for case in cases.values()] for _ in range(9)]
    times = [statistics.median(each) for each in zip(*rounds, strict=True)]
    for name, taken in zip(cases, times, strict=True):
        print(f"{name}: {taken:.3f} s; {taken / times[0]:.2f} times the empty app")
    print(f"--help: {seconds(lambda: run(*VOYTUI, '--help'), 5):.3f} s")
