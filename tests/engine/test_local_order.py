from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

import voytui
from benchmarks.artefacts import ARTEFACTS, shuffled_with
from voytui.engine.local_order import LOCAL_LEVEL, local_test
from voytui.engine.neighbours import Neighbours, dealt, dependence

WORDS = st.lists(st.sampled_from("abcdef"), min_size=4, max_size=60)


@given(WORDS)
def test_tallies_match_plain_counting(words):
    ranked = Neighbours(voytui.Text.from_words(words).ids, np.random.default_rng(0))
    found = ranked.tallies(ranked.ranks)
    pairs = list(pairwise(words))
    triples = list(zip(words, words[1:], words[2:], strict=False))
    assert found["pairs"] == len(pairs) - len(set(pairs))
    assert found["triples"] == len(triples) - len(set(triples))
    assert found["doubled"] == sum(a == b for a, b in pairs)
    assert found["both_ways"] == sum(a < b and (b, a) in pairs for a, b in set(pairs))


def test_dependence_is_pearsons_statistic_on_large_counts():
    table = np.array([[9000, 2000], [3000, 7000]])
    expected = scipy.stats.chi2_contingency(table, correction=False).statistic
    assert dependence(table) == pytest.approx(expected, rel=1e-3)


def test_dealing_keeps_units_and_makes_every_order_as_likely():
    random = np.random.default_rng(0)
    orders = Counter(tuple(dealt(np.arange(4), np.array([0, 0, 0, 1]), random)) for _ in range(600))
    assert {order[-1] for order in orders} == {3}
    assert len(orders) == 6
    assert scipy.stats.chisquare(list(orders.values())).pvalue > 0.01


@pytest.mark.parametrize("kind", ["page-shuffle", "line-shuffle"])
def test_local_shuffles_seldom_pass_for_ordered(compendium, kind):
    copies = (voytui.generate(kind, compendium, words=2000, seed=seed) for seed in range(100))
    assert sum(local_test(each).p < 0.05 for each in copies) <= 9


@pytest.mark.parametrize(("gap", "within"), [("\n", "blocks of 10"), (" ", "lines")])
def test_real_order_is_found_however_the_lines_fall(read, compendium, gap, within):
    test = local_test(read(gap.join(compendium.words[:3000])))
    assert test.within == within
    assert test.p < 1e-4


@pytest.mark.parametrize("artefact", ARTEFACTS)
def test_wrong_spaces_and_line_edges_alone_are_not_word_order(compendium, artefact):
    copies = (shuffled_with(artefact, compendium, seed) for seed in range(10))
    assert sum(local_test(each).p < LOCAL_LEVEL for each in copies) <= 1


@pytest.mark.filterwarnings("error")
@given(st.lists(st.sampled_from(["a", "b", "ab", "c", "1", "2"]), min_size=1, max_size=40))
def test_any_short_text_is_tested_without_a_warning(words):
    test = local_test(voytui.Text.from_words(words))
    assert np.isfinite([*test.t.values(), *test.ratios.values()]).all()
