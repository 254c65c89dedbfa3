import json

import numpy as np
import pytest
import scipy.stats

import voytui
from benchmarks.published import TABLE_1
from voytui.engine import measure
from voytui.engine.word_structure import structure_statistics
from voytui.papers import amancio, amancio_table, espitia
from voytui.reference.catalogue import CORPORA
from voytui.reference.profile import profile_of
from voytui.reference.store import SHIPPED


def test_the_shipped_reference_is_small_credited_and_fitted_on_no_control_file():
    credits = voytui.load_reference().credits
    assert SHIPPED.stat().st_size < 25 * 10**6
    assert {credit.file.split("/")[0] for credit in credits} == set(CORPORA)
    assert all(credit.licence and credit.source for credit in credits)


def test_the_shipped_figures_come_from_this_engine(corpora):
    reference, number = voytui.load_reference(), 200
    window = voytui.load(corpora / reference.credits[number].file, max_words=5000)
    profile = profile_of(measure(window)) | structure_statistics(window)
    samples = reference.at(5000).only(list(profile))
    stored = samples.values[(samples.text == number) & samples.opening][0]
    step = np.nanmax(samples.values, axis=0) - np.nanmin(samples.values, axis=0)
    fresh = samples.vector(profile)
    assert (np.abs(fresh - stored) <= step / 1000).all()


def test_table_one_is_near_the_papers(command):
    rows = json.loads(command("reference", "show", "--format", "json").out)["measurements"]
    for key in ("r", "L", "L*", "C*", "I", "I*", "B", "k", "s", "gamma_s"):
        assert rows[key]["mean"]["new"] == pytest.approx(TABLE_1[key][0], abs=0.04), key
    assert rows["I*"]["zeta1"]
    assert not rows["d"]["zeta1"]
    assert "ζ4" in command("reference", "show").out


def test_compatibility_is_twice_the_smaller_tail():
    paper = amancio.Framework(voytui.load_reference().at(10_000))
    values = np.exp(paper.panel.column("L")) - 0.02
    below = scipy.stats.norm.cdf(1.07, values, paper.bandwidth("L")).mean()
    assert paper.compatibility("L", 1.07) == pytest.approx(2 * min(below, 1 - below))


def test_the_interval_of_v_covers_the_truth():
    intervals = map(amancio_table.variation_interval, np.random.default_rng(0).normal(10, 1, (400, 15)))
    assert np.mean([low < 0.1 < high for low, high in intervals]) == pytest.approx(0.95, abs=0.03)


def test_gaussian_densities():
    each = espitia.gaussians(voytui.load_reference(), 4000)["eng"]
    expected = scipy.stats.multivariate_normal(each.mean, each.covariance).pdf([0.4, 0.3])
    assert each.density(np.array([0.4, 0.3])) == pytest.approx(expected)


def test_a_users_own_reference(command, file, compendium):
    for language, text in (("eng", compendium), ("hoax", voytui.load(voytui.sample_path("self-citation")))):
        for number, part in enumerate(text.windows(1400, 4)):
            file(part.written(), f"texts/{language}/{number}.txt")
    assert "8 texts in 2 languages" in command("reference", "build", "texts", "-o", "own.npz").err
    unseen = file(voytui.generate("self-citation", words=1250, seed=9).written())
    report = json.loads(command("report", unseen, "--reference", "own.npz", "--format", "json").out)
    assert [each["code"] for each in report["verdicts"]["language"]["ranking"]] == ["hoax", "eng"]
    assert "hoax" in command("reference", "show", "--reference", "own.npz").out
    assert "Cross-validated" in command("reference", "evaluate", "--reference", "own.npz").out
    assert "Cross-validated" in command("reference", "evaluate", "texts", "--reference", "own.npz").out
    assert command("report", voytui.sample_path(), "--reference", "own.npz", "--format", "html").out


@pytest.mark.parametrize(
    "content", [b"", b"words", SHIPPED.read_bytes()[:9000]], ids=["empty", "text", "cut"]
)
def test_a_damaged_reference_is_refused(file, content):
    with pytest.raises(voytui.VoytuiError, match="not a voytui reference"):
        voytui.load_reference(file(content))
