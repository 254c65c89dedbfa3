from dataclasses import replace
from itertools import combinations
from types import SimpleNamespace

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.engine import similar_words
from voytui.engine.alphabet import Alphabet
from voytui.engine.similar_words import similar_network, similar_word_statistics
from voytui.reference.store import load_reference
from voytui.report.glyph_report import decay_plot
from voytui.studies.similar_words import similar_words as beside_reference

WORDS = st.lists(st.text("abc?", min_size=1, max_size=4), min_size=1, max_size=45)


def levenshtein(a, b):
    if not a or not b:
        return len(a) + len(b)
    return min(
        levenshtein(a[1:], b) + 1, levenshtein(a, b[1:]) + 1, levenshtein(a[1:], b[1:]) + (a[0] != b[0])
    )


def links(text):
    first, second = similar_network(Alphabet.of(text)).nonzero()
    return set(map(frozenset, zip(text.spelt(first), text.spelt(second), strict=True)))


@given(WORDS)
def test_the_network_joins_the_readable_words_that_are_one_edit_apart(words):
    readable = {word for word in words if "?" not in word}
    expected = {frozenset(two) for two in combinations(readable, 2) if levenshtein(*two) == 1}
    assert links(voytui.Text.from_words(words)) == expected


def test_a_group_of_letters_is_one_glyph():
    words = ["chol", "ol", "dol"]
    assert len(links(voytui.Text.from_words(words))) == 1
    assert len(links(voytui.Text.from_words(words, glyph_groups="eva"))) == 3


def test_the_figures_are_those_of_a_count_of_every_pair():
    random = np.random.default_rng(0)
    words = ["".join(random.choice(list("abcde?"), random.integers(1, 4))) for _ in range(95)]
    readable = [(place // 10, word) for place, word in enumerate(words) if "?" not in word]
    pairs = [(b[0] - a[0], levenshtein(a[1], b[1]) <= 1) for a, b in combinations(readable, 2)]
    text = voytui.Text.from_words(words)
    found = similar_word_statistics(text)
    assert found["decay_shuffled"] == pytest.approx(np.mean([alike for _, alike in pairs]))
    for distance in (0, 1, 8):
        share = np.mean([alike for apart, alike in pairs if apart == distance])
        assert found[f"decay_{distance}"] * found["decay_shuffled"] == pytest.approx(share)
    assert np.isnan(found["decay_16"])
    graph = nx.Graph(map(tuple, links(text)))
    types = len({word for _, word in readable})
    assert found["similar_degree"] == pytest.approx(2 * len(graph.edges) / types)
    assert found["similar_component"] == pytest.approx(max(map(len, nx.connected_components(graph))) / types)


def test_self_citation_decays_and_its_shuffle_does_not():
    text = voytui.load(voytui.sample_path("self-citation"))
    lines = voytui.study_glyphs(text).to_dict()["decay"]["lines"]
    assert lines["0"]["value"] > lines["4"]["value"] > lines["64"]["value"]
    flat = voytui.study_glyphs(voytui.generate("shuffle", text)).decay.lines.values()
    assert [each.value for each in flat] == pytest.approx([1] * len(flat), abs=0.15)


@pytest.mark.parametrize(("suffix", "reader"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
def test_the_command_writes_the_network(command, file, suffix, reader):
    words = np.random.default_rng(0).choice(["chol", "daiin", "chor", "dain", "shol", "qokedy"], 60)
    command("network", file(" ".join(words)), "--similar", "-o", f"similar.{suffix}")
    graph = reader(f"similar.{suffix}")
    assert not graph.is_directed() and len(graph) == 6
    assert sorted(map(sorted, graph.edges)) == [["chol", "chor"], ["chol", "shol"], ["daiin", "dain"]]


def test_a_network_that_is_too_large_is_refused_and_the_rest_is_studied(monkeypatch):
    monkeypatch.setattr(similar_words, "_MOST_LINKS", 2)
    text = voytui.Text.from_words(["ab", "ac", "ad", "ae"])
    with pytest.raises(voytui.VoytuiError, match="pairs of similar words"):
        links(text)
    assert voytui.study_glyphs(text).decay is None


def test_figures_stand_beside_those_that_the_reference_has(compendium):
    shipped = load_reference()
    samples = shipped.at(len(compendium))
    values = np.select([samples.kind == "natural", samples.kind == "self-citation"], [2.0, 5.0], 9.0)
    samples = replace(samples, features=("decay_1",), values=values[:, None])
    reference = SimpleNamespace(lengths=shipped.lengths, at=lambda _: samples)
    network, decay = beside_reference(compendium, reference)
    assert (decay.lines[1].low, decay.lines[1].high, decay.lines[1].self_citation) == (2, 2, 5)
    assert decay.lines[2].median is network["similar_share"].median is None
    plot = decay_plot(replace(voytui.study_glyphs(compendium), decay=decay))
    assert {"shuffled", "this text", "real texts", "self-citation"} <= {each.label for each in plot.series}
