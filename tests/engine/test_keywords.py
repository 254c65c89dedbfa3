import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

import voytui
from benchmarks.published import INFORMATION_RANKING, INFORMATION_SCALE
from voytui.engine.keyness import marks
from voytui.engine.layout import layout
from voytui.engine.shuffles import shuffled, units_of
from voytui.engine.significance import burst_p, false_discovery_q
from voytui.engine.words import WordTable


@pytest.mark.parametrize("count", [5, 12, 70, 600])
def test_p_matches_a_plain_simulation(count):
    random, tokens = np.random.default_rng(count), 20_000
    places = np.sort([random.choice(tokens, count, replace=False) for _ in range(10_000)])
    gaps = np.diff(places, append=places[:, :1] + tokens)
    p = burst_p(gaps.std(axis=1) / gaps.mean(axis=1), np.full(len(gaps), count), tokens)
    for level in (0.2, 0.05, 0.01):
        assert (p < level).mean() == pytest.approx(level, rel=0.35)


@given(st.lists(st.floats(0, 1), min_size=1))
def test_q_is_benjamini_and_hochbergs(p):
    assert false_discovery_q(np.array(p)) == pytest.approx(scipy.stats.false_discovery_control(p))


def test_shuffled_texts_seldom_have_a_significant_keyword(compendium):
    copies = (voytui.generate("shuffle", compendium, seed=seed) for seed in range(200))
    assert sum(np.nanmin(WordTable(each)["q"]) < 0.05 for each in copies) <= 18


def test_known_keywords_are_significant(corpora):
    text = voytui.load(corpora / "nt" / "eng.txt.xz", max_words=37_919)
    assert WordTable(text)["q"][text.ids_of(["begat", "pilate"])].max() < 0.01


def test_unreadable_words_are_never_keywords():
    text = voytui.Text.from_words(["a?"] * 9 + ["b", "c"] * 20)
    assert text.spelt(WordTable(text).keywords()) == ["b", "c"]


def test_the_information_ranking_of_the_voynich_text(voynich):
    words = WordTable(voynich)
    assert words.information.scale == pytest.approx(INFORMATION_SCALE, rel=0.1)
    assert len(set(voynich.spelt(words.keywords(10, "information"))) & set(INFORMATION_RANKING.split())) >= 9


def test_information_is_for_words_that_keep_to_one_part():
    words = np.random.default_rng(0).choice(list("abcdefgh"), 4000).tolist()
    words[1000:1400:4] = "x" * 100
    text = voytui.Text.from_words(words)
    assert text.spelt(WordTable(text).keywords(1, "information")) == ["x"]


@pytest.mark.parametrize("null", ["section", "page", "line"])
def test_stricter_nulls_keep_words_in_their_units(transliteration, compendium, null):
    for text in (voytui.load(transliteration), compendium):
        units = units_of(text, null)
        copy = shuffled(text.ids, units, seed=0)
        assert len(set(units.tolist())) > 1
        assert (copy != text.ids).mean() > 0.5
        assert sorted(zip(units, copy, strict=True)) == sorted(zip(units, text.ids, strict=True))


def test_layout_finds_a_planted_habit_and_nothing_else(compendium):
    control = voytui.generate("shuffle", compendium)
    assert not any(found for kinds in layout(control).values() for found in kinds.values())
    words = control.words
    words[9:1000:10] = ["amen"] * 100
    found = layout(voytui.Text.from_words(words))["line_end"]["words"][0]
    assert (found.item, found.observed, found.expected) == ("amen", 100, pytest.approx(10))


def test_keyness_is_the_log_likelihood():
    mark = marks(
        [voytui.Text.from_words(["a"] * 90 + ["b"] * 910), voytui.Text.from_words(["a"] * 10 + ["b"] * 1990)]
    )[0][0]
    assert (mark.word, mark.log_likelihood) == (
        "a",
        pytest.approx(scipy.stats.chi2_contingency([[90, 910], [10, 1990]], False, 0).statistic),
    )
