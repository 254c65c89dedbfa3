from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import voytui
from voytui.controls import GENERATED
from voytui.models.classifier import fit_classifier
from voytui.models.natural.balance import real_weights
from voytui.models.natural.features import FEATURES, features_of
from voytui.models.natural.judge import PART, judge_for
from voytui.models.natural.model import Model
from voytui.reference.splits import SET_ASIDE


def answer_for(text, reference=None):
    return judge_for(text, reference or voytui.load_reference()).scores.median().answers[0]


def test_the_classifier_finds_known_chances():
    random = np.random.default_rng(0)
    classes = random.integers(0, 2, 4000)
    inputs = random.normal(classes * 2.0 - 1, 1)[:, None]
    fitted = fit_classifier(inputs, classes, np.ones(len(classes)), 2, seed=0)
    points = np.array([-1.0, 0.0, 0.5])
    # For unit Gaussians at −1 and 1, the log odds are 2x.
    assert np.diff(fitted.log_chances(points[:, None]))[:, 0] == pytest.approx(2 * points, abs=0.25)


@settings(max_examples=15)
@given(st.integers(1, 3000), st.integers(0, 100))
def test_features_are_finite_for_any_vocabulary(types, seed):
    words = np.random.default_rng(seed).integers(0, types, 2000).astype(str)
    assert np.isfinite(list(features_of(voytui.Text.from_words(words.tolist())).values())).all()


def test_phrases_are_counted_as_a_plain_loop_counts_them(compendium):
    words = compendium.words[:2000]
    found = features_of(voytui.Text.from_words(words))
    for size in (3, 4, 6):
        runs = {tuple((words * 2)[start : start + size]) for start in range(2000)}
        assert found[f"run{size}"] == pytest.approx(np.log((2000 - len(runs) + 3) / 2000))


def test_the_shipped_figures_come_from_these_features(corpora):
    reference = voytui.load_reference()
    samples = reference.at(4000, PART)
    assert samples.features == tuple(FEATURES)
    text = voytui.load(corpora / reference.credits[200].file).without_repeats
    stored = samples.values[(samples.text == 200) & samples.opening][0]
    step = np.ptp(samples.values, axis=0) / 126
    assert (np.abs(samples.vector(features_of(text.window(0, 4000))) - stored) <= step).all()


def test_parallel_gospels_do_not_outvote_herbals():
    reference = voytui.load_reference()
    real = reference.at(2000, PART).natural
    weights = real_weights(real, reference)
    assert weights.sum() == pytest.approx(1)
    assert weights[real.genre == "scripture"].sum() < 10 * weights[real.genre == "herbal"].sum()


def test_error_rates_on_the_fifth_that_was_set_aside():
    reference = voytui.load_reference()
    samples = reference.at(8000, PART)
    model = Model.fit(samples.where(samples.fold != SET_ASIDE), reference)
    tested = samples.where(samples.fold == SET_ASIDE)
    passed = np.array(model.score(model.deviations(tested.values)).answers) == "compatible"
    corpora = reference.column("corpus")[tested.text]
    for corpus in set(corpora):
        allowed = 0.08 if corpus == "wikipedia" else 0.05
        assert 1 - passed[(corpora == corpus) & (tested.kind == "natural")].mean() <= allowed, corpus
    for kind in GENERATED:
        assert passed[tested.kind == kind].mean() <= 0.02, kind


@pytest.mark.parametrize("kind", GENERATED)
def test_controls_are_not_compatible_and_their_kind_is_among_the_closest(compendium, kind):
    judge = judge_for(voytui.generate(kind, compendium, seed=3).without_repeats, voytui.load_reference())
    assert judge.scores.answers != ["compatible"]
    assert judge.scores.kinds[0, judge.models.nearer.kinds.index(kind)] >= -1


def test_a_misread_text_is_still_real(compendium):
    misread = voytui.generate("misread", compendium)
    wrong = [a != b for a, b in zip("".join(compendium.words), "".join(misread.words), strict=True)]
    assert np.mean(wrong) == pytest.approx(0.05, abs=0.005)
    assert answer_for(misread) == "compatible"


@pytest.mark.parametrize("words", [["a", "b", "c"] * 900, [str(n) for n in range(2500)], ["a"] * 2500])
def test_degenerate_texts_are_incompatible(words):
    assert answer_for(voytui.Text.from_words(words)) == "incompatible"


def test_published_imitations_do_not_pass(corpora):
    for folder in ("selfcitation", "naibbe", "markov"):
        for path in (corpora / "controls" / folder).iterdir():
            assert answer_for(voytui.load(path, max_words=8000)) != "compatible", path.name


def test_the_report_gives_every_kind_and_names_the_nearest_texts(analysis):
    natural = analysis.to_dict()["verdicts"]["natural"]
    assert set(natural["kinds"]) == {"natural", *GENERATED}
    assert natural["kinds"][natural["closest_kind"]] == max(natural["kinds"].values()) == 0
    assert sum(each["share"] for each in natural["genres"]) == pytest.approx(1)
    assert natural["nearest"][0]["title"] in natural["summary"]
    assert natural["summary"].startswith("Its words are used as in real texts.")


def test_the_distance_goes_on_where_p_stops(compendium):
    reference = voytui.load_reference()
    shuffled = voytui.generate("shuffle", compendium)
    near, far = (
        judge_for(each, reference).scores
        for each in (shuffled, voytui.Text.from_words(sorted(shuffled.words)))
    )
    assert near.p == pytest.approx(far.p)
    assert far.distance > 1.5 * near.distance


def test_an_imitator_of_the_voynich_text_is_called_one():
    hoax = voytui.load(voytui.sample_path("self-citation"), max_words=2500)
    assert "designed to imitate the Voynich text" in voytui.analyze(hoax).verdicts.natural.summary


def test_order_matters_only_if_it_survives_the_local_null(analysis, compendium):
    assert analysis.verdicts.shuffled.local.answer == "distinct"
    assert analysis.verdicts.shuffled.summary.startswith("Word order matters.")
    other = voytui.load(voytui.sample_path("manuscript"))
    two_topics = voytui.Text.from_words(compendium.words[:1000] + other.words[1000:2000])
    by_page = voytui.analyze(voytui.generate("page-shuffle", two_topics)).verdicts["shuffled"]
    assert (by_page["answer"], by_page["local"]["answer"]) == ("distinct", "compatible")
    assert by_page["summary"].startswith("Only the vocabulary changes along the text")


def test_a_large_reference_without_stored_models_judges_by_its_own_texts(compendium):
    shipped = voytui.load_reference()
    as_first_released = replace(shipped, parts={"profiles": shipped.parts["profiles"]})
    assert judge_for(compendium.window(0, 2500), as_first_released).reference is as_first_released
    assert answer_for(compendium, as_first_released) == "compatible"
    assert answer_for(voytui.generate("shuffle", compendium), as_first_released) != "compatible"
