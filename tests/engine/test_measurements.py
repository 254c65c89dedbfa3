"""The fast path against networkx and the definitions, written out plainly."""

import json
import math
import statistics
from collections import Counter
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from benchmarks.published import KEYWORDS, TABLE_3
from voytui.engine import paths
from voytui.engine.catalogue import MEASUREMENTS

CENSUS = dict(
    zip(
        "ABCDEFGHIJKLM",
        ["210", "021U", "021C", "201", "021D", "120U", "111U", "030T", "120C", "111D", "030C", "300", "120D"],
        strict=True,
    )
)


def by_definition(words):
    counts, directed = Counter(words), nx.DiGraph((a, b) for a, b in pairwise(words) if a != b)
    graph, repeats = directed.to_undirected(), [a for a, b in pairwise(words) if a == b]
    distances = dict(nx.all_pairs_shortest_path_length(graph))

    def intermittency(word):
        places = [place for place, each in enumerate(words) if each == word]
        gaps = np.diff([*places, places[0] + len(words)])
        return gaps.std() / gaps.mean()

    by_word = {
        "L": {word: sum(distances[word].values()) / (len(counts) - 1) for word in counts},
        "C": nx.clustering(graph),
        "I": {word: intermittency(word) for word in counts if counts[word] >= 5},
        "k": dict(graph.degree),
        "s": {word: 2 * counts[word] / (graph.degree[word] + (word in repeats)) for word in counts},
    }
    frequent, census = dict(counts.most_common(50)), nx.triadic_census(directed)
    values = {"M": len(counts), "d": nx.diameter(graph), "B": len(repeats)}
    for key, each in by_word.items():
        values[key] = statistics.fmean(each.values()) if each else None
        values[f"{key}*"] = (
            statistics.fmean(each[word] for word in each if word in frequent) if each else None
        )
    logs = [math.log(each) for each in by_word["s"].values() if each > 1]
    values["gamma_s"] = 1 + len(logs) / sum(logs) if logs else None
    values["r"] = nx.degree_assortativity_coefficient(graph) if len(set(by_word["k"].values())) > 1 else None
    return values | {f"m_{letter}": census[name] for letter, name in CENSUS.items()}, by_word


@st.composite
def texts(draw):
    """From a few words that all meet to long chains of words that occur once."""
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    length, types, once = (
        draw(st.integers(0, 260)),
        draw(st.integers(2, 120)),
        draw(st.sampled_from([0, 0.5, 0.97, 1])),
    )
    ids = np.where(random.random(length) < once, 1000 + np.arange(length), random.zipf(1.2, length) % types)
    return [str(each) for each in (0, 1, *ids)]


@given(texts())
def test_raw_values_agree_with_networkx(words):
    measured, (expected, by_word) = (
        voytui.measure(voytui.Text.from_words(words), shuffles=1),
        by_definition(words),
    )
    assert {key: measured[key].raw for key in expected} == pytest.approx(expected, abs=1e-9)
    for key, column in (("L", "path_length"), ("C", "clustering"), ("k", "degree"), ("s", "selectivity")):
        assert {row["word"]: row[column] for row in measured.words.rows()} == pytest.approx(by_word[key])


@given(texts())
def test_the_diameter_and_common_words_stay_exact_past_the_limit(words):
    text = voytui.Text.from_words(words)
    exact = voytui.measure(text, shuffles=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paths, "EXACT_TYPES", 1)
        patch.setattr(paths, "EXACT_TYPES_STRUNG_OUT", 1)
        sampled = voytui.measure(text, shuffles=1)
    assert (sampled["d"].raw, sampled["L*"].raw) == pytest.approx((exact["d"].raw, exact["L*"].raw))
    assert sampled["L"].estimated
    assert not exact["L"].estimated


def test_the_estimate_of_l_for_a_chain():
    measured = voytui.measure(voytui.Text.from_words(map(str, range(30_000))), shuffles=1)
    assert measured["L"].raw == pytest.approx(30_001 / 3, rel=0.002)
    assert measured["d"].raw == 29_999


@pytest.mark.parametrize("code", ["kor", "zul", "mal"])
def test_the_estimate_of_l_for_real_texts(corpora, monkeypatch, code):
    text = voytui.load(corpora / "nt" / f"{code}.txt.xz")
    sampled = voytui.measure(text, shuffles=1)
    monkeypatch.setattr(paths, "EXACT_TYPES", 10**6)
    assert sampled["L"].estimated
    assert sampled["L"].raw == pytest.approx(voytui.measure(text, shuffles=1)["L"].raw, rel=0.002)


@pytest.mark.parametrize(
    ("name", "file"), [("IT2a-n", "voynich/IT2a-n.txt"), ("nt-eng-37919", "nt/eng.txt.xz")]
)
def test_the_expected_values(corpora, name, file):
    expected = json.loads((corpora.parent / "expected" / f"{name}.json").read_bytes())
    report = voytui.analyze(voytui.load(corpora / file, max_words=37_919)).to_dict()
    assert {key: report["measurements"][key]["raw"] for key in expected["raw"]} == pytest.approx(
        expected["raw"], abs=1e-9, rel=0
    )
    for ours, theirs in zip(report["keywords"], expected["keywords"], strict=False):
        assert {key: ours[key] for key in theirs} == pytest.approx(theirs, abs=1e-9)


def test_paper_ones_voynich_tables(voynich):
    measured = voytui.measure(voynich, shuffles=100)
    for key, published in TABLE_3.items():
        assert abs(measured[key].X - published) <= {"gamma_s": 0.1, "B": 0.35}.get(key, 0.04), key
    assert set(KEYWORDS["voynich"].split()) <= set(voynich.spelt(measured.words.keywords(18)))


def test_x_epsilon_and_d(analysis):
    each, null = analysis.measured["k"], analysis.measured.shuffled["k"]
    x = each.raw / statistics.mean(null)
    epsilon = x * statistics.stdev(null) / statistics.mean(null)
    assert (each.X, each.epsilon, each.D) == pytest.approx((x, epsilon, abs(x - 1) / epsilon))
    assert len(analysis.measured.measurements) == len(MEASUREMENTS) == 29


def test_the_seed_decides_and_the_cores_do_not(compendium):
    one, three, other = (
        voytui.measure(compendium, **how).measurements for how in ({"jobs": 1}, {"jobs": 3}, {"seed": 1})
    )
    assert one == three != other


def test_progress_and_cancellation(compendium):
    stages = []

    def watch(stage, done, total):
        stages.append(stage)
        if done == 3:
            progress.cancel()

    progress = voytui.Progress(watch)
    with pytest.raises(voytui.Cancelled):
        voytui.measure(compendium, shuffles=1000, progress=progress)
    assert stages[-1] == "Shuffle 3 of 1000"
