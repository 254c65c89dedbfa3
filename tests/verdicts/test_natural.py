from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import voytui
from voytui.control_kinds import CONTROLS
from voytui.controls import GENERATED
from voytui.models.classifier import fit_classifier
from voytui.models.natural.balance import real_weights
from voytui.models.natural.features import FEATURES, features_of
from voytui.models.natural.judge import PART, judge_for
from voytui.models.natural.kinds import KindClassifier, carries_message
from voytui.models.natural.model import NULL_KINDS, Model
from voytui.reference.splits import SET_ASIDE
from voytui.verdicts.verdict import BRIEF_LENGTH


def answer_for(text, reference=None):
    return judge_for(text, reference or voytui.load_reference()).answer


def test_the_classifier_finds_known_chances():
    random = np.random.default_rng(0)
    classes = random.integers(0, 2, 4000)
    inputs = random.normal(classes * 2.0 - 1, 1)[:, None]
    fitted = fit_classifier(inputs, classes, np.ones(len(classes)), 2, seed=0, penalty=3e-4, steps=120)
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
    deviations = model.deviations(tested.values)
    passed = np.array(model.answers(model.score(deviations))) == "compatible"
    corpora = reference.column("corpus")[tested.text]
    for corpus in set(corpora):
        assert 1 - passed[(corpora == corpus) & (tested.kind == "natural")].mean() <= 0.03, corpus
    for kind in (*NULL_KINDS, "self-citation", "grille", "verbose-cipher"):
        assert passed[tested.kind == kind].mean() <= 0.02, kind
    classifier = KindClassifier.fit(model)
    closest = classifier.fits(deviations, ~passed).argmax(axis=1)
    has_message = np.array([carries_message(kind) for kind in classifier.kinds])[closest]
    for kind in filter(carries_message, GENERATED):
        assert (passed | has_message)[tested.kind == kind].mean() >= 0.9, kind


def test_the_imitators_of_the_voynich_text_have_no_part_in_p():
    reference = voytui.load_reference()
    samples = reference.at(40_000, PART)
    imitations = np.isin(samples.kind, [kind for kind, each in CONTROLS.items() if each.imitates_voynich])
    models = (Model.fit(samples, reference), Model.fit(samples.where(~imitations), reference))
    first, second = (each.score(each.deviations(samples.values[:50])) for each in models)
    assert first.score == pytest.approx(second.score, abs=0.02)
    assert first.distance == pytest.approx(second.distance)


def test_p_is_about_the_share_of_real_texts_that_are_as_extreme(compendium):
    model = judge_for(compendium, voytui.load_reference()).model
    p = model.p(model.held_out)[model.plain]
    for level in (0.02, 0.1, 0.3):
        assert level / 2 < model.plain_weights[p < level].sum() <= level


@pytest.mark.parametrize("kind", [*NULL_KINDS, "self-citation", "grille", "verbose-cipher"])
def test_controls_are_not_compatible_and_their_kind_is_among_the_closest(compendium, kind):
    judge = judge_for(voytui.generate(kind, compendium, seed=3).without_repeats, voytui.load_reference())
    assert judge.answer != "compatible"
    assert judge.kinds(judge.deviations[0], judge.answer)[kind] >= -1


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
    assert set(natural["kinds"]) == set(natural["by_kind"]) == {"natural", *GENERATED}
    assert natural["kinds"][natural["closest_kind"]] == max(natural["kinds"].values()) == 0
    assert natural["carries_message"] == natural["by_kind"][natural["closest_kind"]]["carries_message"]
    genres = [each["genre"] for each in natural["nearest"]]
    assert all(each["share"] == genres.count(each["name"]) / 20 for each in natural["genres"])
    assert natural["nearest"][0]["title"] in natural["summary"]
    assert "not told apart from real texts" in natural["summary"]
    assert not natural["p_is_limit"]
    messages = list(analysis.verdicts.natural.kind_table()["carries_message"])
    assert messages == sorted(messages, reverse=True)


def test_the_voynich_text_has_one_answer_and_its_p_is_a_limit(corpora):
    text = voytui.load(corpora / "voynich" / "ZL3b-n.txt")
    verdicts = voytui.analyze(text, seed=5).verdicts
    natural = verdicts.natural
    assert (natural.answer, natural.near, natural.p_is_limit) == ("incompatible", None, True)
    assert natural.p == judge_for(text, voytui.load_reference()).model.least_p == 2 / 639
    assert "more extreme than all 638 real texts (p ≤ 0.0031)" in natural.summary
    assert "doubled" not in [each.key for each in natural.drivers]
    assert 1.2 < verdicts.shuffled.local.effect < verdicts.shuffled.local.real_effect[0]
    assert "weaker than in nearly all real texts" in verdicts.shuffled.brief
    assert max(len(natural.brief), len(verdicts.shuffled.brief)) <= BRIEF_LENGTH


def test_the_distance_goes_on_where_p_stops(compendium):
    shuffled = voytui.generate("shuffle", compendium)
    near, far = (
        judge_for(each, voytui.load_reference())
        for each in (shuffled, voytui.Text.from_words(sorted(shuffled.words)))
    )
    assert near.model.p(near.scores) == far.model.p(far.scores) == near.model.least_p
    assert far.scores.distance > 1.5 * near.scores.distance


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
    assert by_page["summary"].startswith("No order was found among neighbouring words")


def test_a_reference_with_no_model_borrows_the_shipped_one_and_says_so(analysis):
    shipped = voytui.load_reference()
    as_first_released = replace(shipped, parts={"profiles": shipped.parts["profiles"]})
    verdicts = voytui.analyze(analysis.text, reference=as_first_released).verdicts
    assert verdicts.natural.p == analysis.verdicts.natural.p
    assert "real texts and kinds are the shipped ones" in verdicts.natural.summary
    assert "the shipped ones" in verdicts.shuffled.summary


def test_a_model_stored_by_the_second_release_ranks_by_its_own_texts(compendium):
    stored = Path(__file__).with_name("stored-by-0.2.0.npz")
    natural = voytui.analyze(compendium.window(0, 2000), reference=stored).verdicts.natural
    # The text is the opening of the first of them.
    assert (natural.answer, natural.nearest[0].title) == ("compatible", "0.txt")
    assert natural.nearest[0].distance < natural.nearest[1].distance / 4
    assert (natural.real_texts, len(natural.nearest)) == (10, 10)
    assert set(natural.kinds) == {"natural", *GENERATED}
    assert "kinds of text are the shipped ones" in natural.summary
    assert len(voytui.analyze(compendium, reference=stored).verdicts.natural.windows) == 4


def test_a_text_without_words_is_too_short_in_signs(file):
    text = voytui.load(file("1 2 3 4 " * 10), tokens="signs")
    assert "has 40 signs" in voytui.analyze(text).verdicts.shuffled.summary
