import pytest

import voytui
from voytui.engine.distinctness import shuffle_test


def answers(text, **options):
    verdicts = voytui.analyze(text, **options).verdicts
    return tuple(verdicts[question]["answer"] for question in ("shuffled", "natural", "language"))


def test_the_manuscript_is_english_under_a_cipher(analysis, compendium):
    assert answers(analysis.text) == ("distinct", "compatible", "eng")
    plain = voytui.analyze(compendium).verdicts
    assert all(analysis.verdicts[question] == plain[question] for question in plain if question != "language")
    assert analysis.verdicts.language.ranking == plain.language.ranking
    assert len(compendium) >= 6000


def test_language_probabilities_sum_to_one_with_none(analysis):
    language = analysis.verdicts["language"]
    assert sum(each["probability"] for each in language["ranking"]) + language[
        "none_probability"
    ] == pytest.approx(1)
    assert len(language["paper"]) == 15


@pytest.mark.parametrize("options", [{"shuffles": 3}, {"shuffles": 40}, {"seed": 7}, {"null": "section"}])
def test_verdicts_hold_for_any_run_options(analysis, options):
    assert answers(analysis.text, **options) == ("distinct", "compatible", "eng")


def test_other_nulls_are_not_used_for_the_reference_verdicts(analysis):
    strict = voytui.analyze(analysis.text, null="line")
    assert strict.verdicts["natural"] == analysis.verdicts["natural"]
    assert "within each line" in strict.verdicts["shuffled"]["summary"]
    assert "whole-text shuffles" in strict.judged.notes[0]


def test_reading_options_hold_or_say_why_not(compendium):
    assert answers(voytui.load(compendium.path, split_compounds=True))[1:] == ("compatible", "eng")
    for options, reason in (
        ({"tokens": "characters"}, "as characters"),
        ({"tokens": "glyphs"}, "capitals"),
        ({"max_words": 500}, "500 words"),
    ):
        verdicts = voytui.analyze(voytui.load(compendium.path, **options)).verdicts
        assert (verdicts["natural"]["answer"], verdicts["language"]["answer"]) == ("undecided", "eng")
        assert reason in verdicts["natural"]["summary"]


def test_shuffled_texts_are_seldom_called_distinct(compendium):
    copies = (voytui.generate("shuffle", compendium, words=2000, seed=seed) for seed in range(200))
    assert sum(shuffle_test(voytui.measure(each, jobs=1)).p < 0.05 for each in copies) <= 18


@pytest.mark.parametrize("part", range(4))
def test_every_book_is_distinct(books, part):
    for path in books[part::4]:
        measured = voytui.measure(voytui.load(path, max_words=8000), jobs=1)
        assert shuffle_test(measured).p < 0.05, path.name


def test_published_hoaxes_are_not_compatible_and_have_no_language(corpora):
    for path in (corpora / "controls" / "selfcitation").iterdir():
        _, natural, language = answers(voytui.load(path, max_words=8000))
        assert natural != "compatible"
        assert language is None


def test_a_long_text_is_judged_on_windows_and_says_when_they_disagree(corpora):
    halves = [
        voytui.load(corpora / "gutenberg" / f"{name}.txt.xz").words[20_000:65_000]
        for name in ("moby_dick", "don_quijote_es")
    ]
    language = voytui.analyze(voytui.Text.from_words(halves[0] + halves[1])).verdicts["language"]
    assert language["windows"] == ["eng", "spa"]
    assert "windows disagree: English, Spanish" in language["summary"]
