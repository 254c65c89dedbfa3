import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.report.comparison_tables import pair_table
from voytui.studies.comparison.families import FAMILIES
from voytui.studies.comparison.scale import mean_difference, scales


@pytest.fixture(scope="module")
def text(compendium):
    return compendium.window(0, 3000)


@pytest.fixture(scope="module")
def scorecard(text):
    return voytui.compare(text, controls=["grille", "shuffle", "substitution"], languages=["Latin"])


def test_currier_a_and_b(voynich):
    found = voytui.compare(voynich, by="currier").to_dict()
    a, b = found["parts"]
    assert (a["tokens"], b["tokens"], found["window"], a["windows"]) == (11_415, 23_205, 3805, 3)
    assert {"chedy", "shedy"} <= {mark["word"] for mark in b["marks"]}


def test_herbal_a_and_b_differ(corpora):
    herbal = voytui.load(corpora / "voynich" / "ZL3b-n.txt", section="H")
    comparison = voytui.compare(herbal, by="currier")
    (pair,) = comparison.pairs
    assert pair.vocabulary.differs
    assert pair.distance > pair.floor
    assert comparison.summary.startswith(
        "Currier A and Currier B differ in their glyphs and words: “ed” is in 0.1%"
    )


def test_hands_are_compared_in_their_alphabet_first(corpora):
    text = voytui.load(corpora / "voynich" / "ZL3b-n.txt")
    comparison = voytui.compare(text, by="hand", shuffles=1)
    assert comparison.summary.startswith(
        "By their glyphs and glyph pairs, Hand 2 and Hand 3 are the most alike"
    )
    table = pair_table(comparison)
    assert list(zip(table["a"], table["b"], strict=True)).index(("Hand 1", "Hand 3")) >= 5


def test_a_long_texts_control_is_made_from_a_sample_of_it(compendium, monkeypatch):
    monkeypatch.setattr("voytui.studies.comparison.comparing._CONTROL_STRETCHES", 3)
    comparison = voytui.compare(compendium, controls=["shuffle"], shuffles=1)
    assert [part.tokens for part in comparison.parts] == [len(compendium), 3000]
    assert "from 3,000 words" in comparison.notes[0]


def test_sorted_latin_is_closer_in_spelling_to_the_voynich_text(corpora, voynich):
    latin = voytui.load(corpora / "historical" / "lat" / "apicius-de_re_coquinaria.txt.xz", max_words=4500)
    sorted_latin = voytui.Text.from_words("".join(sorted(word)) for word in latin.words)
    plain, changed = voytui.distances(voynich, [latin, sorted_latin])
    assert changed.by["spelling"] < plain.by["spelling"]


def test_a_cipher_is_at_no_distance_and_ranks_first(scorecard):
    assert scorecard.ranking[0] == "substitution"
    assert scorecard.pair("compendium.txt", "substitution").distance == pytest.approx(0, abs=1e-6)
    assert scorecard.summary.startswith("Of the 4 others, substitution is closest to compendium.txt")
    ranked = [scorecard.pair("compendium.txt", name).distance for name in scorecard.ranking]
    assert ranked == sorted(ranked)


def test_a_shuffle_differs_in_order_and_not_in_spelling(scorecard):
    pair = scorecard.pair("compendium.txt", "shuffle")
    assert pair.by["order"] > 2 * pair.floor_by["order"]
    assert pair.by["spelling"] < pair.floor_by["spelling"]
    assert not pair.vocabulary.differs
    rows = scorecard.measurements
    assert any((pair.a, pair.b) in row.pairs for row in rows.values())
    assert (pair.a, pair.b) not in rows["h2"].pairs


def test_the_json_keeps_the_first_releases_keys(scorecard):
    found = scorecard.to_dict()
    assert found["columns"] == ["compendium.txt", "grille", "shuffle", "substitution", "Latin (reference)"]
    for record, keys in (
        (found, "schema runs by window columns parts measurements shared_keywords notes summary"),
        (found["parts"][0], "name tokens types windows marks keywords"),
        (found["measurements"]["k"], "columns differs pairs times_limit"),
        (found["pairs"][0], "a b distance floor by vocabulary"),
    ):
        assert set(keys.split()) <= set(record)
    assert all(
        cell["low"] <= cell["value"] <= cell["high"]
        for cell in found["measurements"]["k"]["columns"].values()
    )
    assert (len(found["pairs"]), found["pairs"][-1]["vocabulary"]) == (10, None)


def test_the_distance_is_the_mean_of_its_families(scorecard):
    for pair in scorecard.pairs:
        assert list(pair.by) == list(FAMILIES)
        assert pair.distance == pytest.approx(np.mean(list(pair.by.values())))


def test_the_quick_distances_are_the_comparisons(text, scorecard):
    (pair,) = voytui.distances(text, voytui.generate("shuffle", text))
    assert pair.by == scorecard.pair("compendium.txt", "shuffle").by


def test_the_distance_falls_as_a_text_gets_closer(text):
    foreign = voytui.generate("grille", words=len(text)).words
    mixed = [
        voytui.Text.from_words(foreign[at] if at % 12 < taken else word for at, word in enumerate(text.words))
        for taken in (12, 6, 3, 1)
    ]
    found = [pair.distance for pair in voytui.distances(text, mixed)]
    assert found == sorted(found, reverse=True)


@given(st.lists(st.floats(-100, 100), min_size=2, max_size=12))
def test_the_mean_difference_is_that_of_every_pair(values):
    expected = np.mean([abs(a - b) for a, b in itertools.combinations(values, 2)])
    assert mean_difference(np.array(values)) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("window", [200, 2500, 10_000])
def test_the_shipped_reference_has_a_scale_for_every_family(window):
    assert all(family.features.keys() & scales(window).keys() for family in FAMILIES.values())


def test_a_short_part_gets_distances_and_sets_every_window(text):
    comparison = voytui.compare([text, text.window(0, 2400), text.window(0, 900)])
    assert comparison.columns == ["compendium.txt", "compendium.txt (2)", "compendium.txt (3)"]
    assert (comparison.window, comparison.distance_window) == (300, 300)
    assert comparison.measurements["h2"].differs is None
    assert any("rough" in note for note in comparison.notes)


def test_texts_without_words_are_compared_as_signs():
    signs = [
        voytui.load(voytui.sample_path(name), tokens="characters", max_words=900)
        for name in ("manuscript", "shuffled")
    ]
    (pair,) = voytui.compare(signs).pairs
    assert pair.by["spelling"] is pair.by["lengths"] is None
    assert pair.distance > 0
    assert not voytui.compare(signs[0], controls=["shuffle"]).pairs[0].vocabulary.differs


def test_odd_texts_get_a_distance_or_a_reason(text):
    unreadable = voytui.Text.from_words(f"{word}?" for word in text.words[:600])
    all_different = voytui.Text.from_words(map(str, range(600)))
    comparison = voytui.compare([text.window(0, 600), unreadable, all_different])
    assert all(np.isfinite(pair.distance) for pair in comparison.pairs)
    with pytest.raises(voytui.VoytuiError, match="without its repeats"):
        voytui.compare([text, voytui.Text.from_words(text.words[:100] * 10)])


@pytest.mark.parametrize(
    ("options", "cause"),
    [({}, "needs two texts"), ({"by": "hand"}, "no hand marks"), ({"languages": ["xxx"]}, "no language")],
)
def test_comparisons_that_cannot_be_made(text, options, cause):
    with pytest.raises(voytui.VoytuiError, match=cause):
        voytui.compare(text, **options)


def test_a_text_that_is_too_short(text):
    with pytest.raises(voytui.VoytuiError, match="has 599 words, and a comparison needs 600"):
        voytui.compare([text, text.window(0, 599)])


def test_a_text_pasted_twice_is_itself(text):
    comparison = voytui.compare([text, voytui.Text.from_words(text.words * 2)])
    assert comparison.pairs[0].distance == pytest.approx(0, abs=0.01)
    assert "repeat a long passage" in comparison.notes[0]
