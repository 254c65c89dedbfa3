"""The papers' own figures."""

import itertools
import math
import re

import numpy as np
import pytest

import voytui
from voytui.papers.amancio import Q2_NATURAL, Q3_LANGUAGE, Framework, nearest, values_of
from voytui.papers.ranks import combine_rankings
from voytui.report.papers import amancio, espitia


def test_equation_four_multiplies_ranks():
    combined = combine_rankings([["a", "b"], ["a", "b"], ["b", "a"]])
    assert [each.code for each in combined] == ["a", "b"]
    assert [10**each.log10_delta for each in combined] == pytest.approx([1 / 4, 1 / 2])


@pytest.mark.parametrize("seed", range(5))
def test_the_p_of_delta_is_the_share_of_all_rankings_that_do_as_well(seed):
    random = np.random.default_rng(seed)
    rankings = [random.permutation(list("abcdef")).tolist() for _ in range(4)]
    products = np.array([math.prod(ranks) for ranks in itertools.product(range(1, 7), repeat=4)])
    for each in combine_rankings(rankings):
        product = math.prod(ranking.index(each.code) + 1 for ranking in rankings)
        assert each.p == pytest.approx((products <= product).mean())


@pytest.mark.parametrize("key", ["I*", "r", "L"])
def test_the_shaded_tail_is_half_of_c(analysis, key):
    shaded = next(each for each in amancio.parzen_plot(analysis, key).series if each.style == "area")
    assert 2 * np.trapezoid(shaded.y, shaded.x) == pytest.approx(analysis.ranges[key].c, abs=0.002)


def test_figure_one_has_a_point_for_each_text_of_the_three_sets(analysis):
    groups = [each for each in amancio.sets_plot(analysis).series if each.style == "group"]
    assert [len(each.y) for each in groups] == [15, 15, 15]
    assert all(each.y.mean() < 0.5 for each in groups)


def test_each_word_is_a_point_of_c_of_k(analysis):
    cut = analysis.text.window(0, analysis.clustering.at.tokens)
    words = voytui.measure(cut, shuffles=1).words
    expected = {pair for pair in zip(words["degree"], words["clustering"], strict=True) if pair[1]}
    cloud = espitia.clustering_plot(analysis).series[0]
    assert set(zip(cloud.x, cloud.y, strict=True)) == expected


def test_the_laws_are_given_at_the_papers_cut_too(analysis):
    assert analysis.laws_at_cut is None
    words = np.random.default_rng(0).zipf(1.1, 26_000).astype(str).tolist()
    whole = voytui.analyze(voytui.Text.from_words(words), shuffles=2)
    cut = voytui.analyze(whole.text.window(0, whole.clustering.at.tokens), shuffles=2)
    assert cut.text.types == 11_260 < whole.text.types
    assert whole.to_dict()["laws_at_cut"] == cut.to_dict()["laws"] != whole.to_dict()["laws"]


def test_densities_keep_compounds_whole_as_the_reference_does(corpora):
    path = sorted((corpora / "books" / "fra").iterdir())[0]
    whole, split = (
        voytui.analyze(voytui.load(path, max_words=9000, split_compounds=each)).clustering
        for each in (False, True)
    )
    assert split.densities == whole.densities
    assert split.at.nu0 != whole.at.nu0


def test_the_record_of_real_books_is_what_judging_them_one_by_one_gives():
    framework = Framework(voytui.load_reference().at(10_000))
    books = framework.texts.where(framework.texts.book)
    passed = []
    right = []
    for row, language in enumerate(books.language):
        values = {key: values_of(books, key)[row] for key in Q2_NATURAL}
        if language in framework.panel.language:
            right.append(
                framework.panel.language[nearest(framework.panel, values, Q3_LANGUAGE)[0][0]] == language
            )
        passed.append(sum(framework.compatibility(*each) > 0.05 for each in values.items()))
    record = framework.book_record()
    assert (record.books, record.median_passed) == (len(passed), np.median(passed))
    assert record.accepted == pytest.approx(np.mean(np.array(passed) >= 8))
    assert (record.in_panel, record.language_right) == (len(right), sum(right))


def test_each_ranking_of_languages_has_its_hit_rate(analysis):
    assert "mostly compatible with natural languages" in amancio.summary(analysis)
    for table in (amancio.language_table(analysis), espitia.density_table(analysis)):
        assert re.search(r"right language first for \d+% of \d+", table.note)
    assert min(espitia.density_table(analysis)["density"]) >= 0.05
