import math
from collections import Counter

import numpy as np
import powerlaw
import pytest
from scipy import optimize, special

import voytui
from benchmarks.published import HAPAX_BY_BOOK
from voytui.engine.clustering import clustering_at
from voytui.engine.glyphs import glyph_statistics
from voytui.engine.laws import fit_line, rank_frequency, vocabulary_growth
from voytui.engine.powerlaws import fit_power_law, goodness_of_fit


def assert_as_the_package(sample):
    ours, theirs = (
        fit_power_law(sample),
        powerlaw.Fit(sample, discrete=True, estimate_discrete=False, verbose=0),
    )
    assert ours.x_min == theirs.xmin
    assert (ours.exponent, ours.error) == pytest.approx(
        (theirs.power_law.alpha, theirs.power_law.standard_err), abs=0.01
    )


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("column", ["count", "degree"])
def test_power_laws_of_the_sample(analysis, column):
    assert_as_the_package(analysis.words[column])


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "file", ["voynich/IT2a-n.txt", "nt/eng.txt.xz", "nt/fin.txt.xz", "gutenberg/alice.txt.xz"]
)
def test_power_laws_of_real_texts(corpora, file):
    words = voytui.measure(voytui.load(corpora / file, max_words=37_919), shuffles=1).words
    assert_as_the_package(words["count"])
    assert_as_the_package(words["degree"])


@pytest.mark.parametrize("seed", range(8))
def test_the_distance_is_the_least_of_any_tail_at_every_integer(seed):
    sample = np.minimum(np.random.default_rng(seed).zipf(1.8, 150) * (1 + seed % 3), 2000)

    def distance(x_min):
        tail = sample[sample >= x_min]
        fit = optimize.minimize_scalar(
            lambda a: a * np.log(tail).mean() + np.log(special.zeta(a, x_min)),
            bounds=(1.01, 20),
            method="bounded",
        )
        integers = np.arange(x_min, tail.max() + 2)
        by_law = special.zeta(fit.x, integers) / special.zeta(fit.x, x_min)
        return np.abs(by_law - (tail >= integers[:, None]).mean(axis=1)).max()

    assert fit_power_law(sample).distance == pytest.approx(
        min(map(distance, np.unique(sample)[:-2])), abs=1e-4
    )


def test_the_p_value_accepts_power_laws_and_rejects_others():
    def p(sample):
        return goodness_of_fit(sample, fit_power_law(sample), sets=100)

    random = np.random.default_rng(0)
    assert 0.3 < np.mean([p(random.zipf(2.2, 3000)) for _ in range(20)]) < 0.7
    assert p(np.minimum(random.zipf(1.6, 20_000), random.integers(1, 30, 20_000))) < 0.05


def test_zipf_and_heaps_recover_known_exponents():
    assert fit_line(*rank_frequency(10**7 // np.arange(1, 5000))).slope == pytest.approx(-1, abs=0.01)
    assert fit_line(*vocabulary_growth(np.arange(5000))).slope == pytest.approx(1)


def test_the_cut_falls_just_before_the_vocabulary_would_grow():
    at = clustering_at(voytui.Text.from_words(["a", "b", "c", "a", "d", "a", "e", "f"]), 4)
    assert (at.tokens, at.nu0, at.nu1, at.hapax0, at.hapax1) == (6, 0.25, 0.5, 1, 1)


def test_espitia_and_larraldes_don_quixote(corpora):
    text = voytui.load(corpora / "gutenberg" / "don_quixote_en.txt.xz", split_compounds=True)
    at = clustering_at(text, 11_260)
    assert (at.hapax0, at.hapax1) == pytest.approx(HAPAX_BY_BOOK["don_quixote_en"], abs=0.01)


def test_glyph_entropies(compendium):
    running = " ".join(compendium.words) + " "

    def entropy(size):
        counts = Counter(running[start : start + size] for start in range(len(running) - size + 1))
        return -sum(n / counts.total() * math.log2(n / counts.total()) for n in counts.values())

    found = glyph_statistics(compendium)
    expected = entropy(1), entropy(2) - entropy(1), entropy(3) - entropy(2)
    assert (found["h1"], found["h2"], found["h3"]) == pytest.approx(expected)


def test_voynich_entropy_depends_on_the_grouping(voynich):
    assert glyph_statistics(voynich)["h2"] == pytest.approx(2.16, abs=0.02)
    assert glyph_statistics(voytui.load(voynich.path, glyph_groups="eva"))["h2"] == pytest.approx(
        2.47, abs=0.02
    )
