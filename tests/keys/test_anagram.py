"""Anagrammed and sorted words."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import voytui
from voytui.ciphers.anagram.bags import Bags
from voytui.ciphers.anagram.ordering import ordered_words
from voytui.ciphers.library import library_of
from voytui.ciphers.models import encoded
from voytui.text.steps import stepped


def shuffled(text):
    random = np.random.default_rng(0)
    return voytui.Text.from_words(["".join(random.permutation(list(word))) for word in text.words])


def test_sorted_words_come_back_in_order(compendium):
    plain = compendium.window(0, 600)
    text = voytui.apply_rules(plain, {"e": "x", "x": "t", "t": "e"}, "sort-letters")
    found = voytui.find_key(text, cipher="anagram")
    assert (found.answer, found.best.letters["x"]) == ("eng", "e")
    assert np.mean(np.array(found.best.reading(text).split()) == plain.words) > 0.7


def test_it_reads_anagrams_without_vowels(compendium):
    text = shuffled(voytui.apply_rules(compendium.window(0, 1200), transform="drop-vowels"))
    key = voytui.find_key(text, cipher="anagram").best
    assert key.trusted
    assert (key.language, key.letters["t"], key.letters["h"]) == ("eng", "t", "h")
    assert "without vowels" in key.writing


def test_a_pin_is_kept(compendium):
    found = voytui.find_key(shuffled(compendium.window(0, 500)), cipher="anagram", pins={"k": "z"})
    assert (found.best.letters["k"], found.best.letters["e"]) == ("z", "e")


@pytest.mark.parametrize("change", [shuffled, lambda text: stepped(text, ["sort-letters"])])
def test_self_citation_gains_nothing_as_bags(change):
    text = change(voytui.load(voytui.sample_path("self-citation")).window(0, 800))
    assert voytui.find_key(text, cipher="anagram").best.bits < 0


def test_the_count_of_orders_is_that_of_distinct_permutations():
    words = [(2, 3, 3, 4), (2,), (4, 4, 4), (2, 3, 4, 5, 5)]
    bags = Bags(np.array([code for word in words for code in (*word, 0)]), 6)
    assert bags._orders == pytest.approx([len(set(permutations(word))) for word in words])


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.text("aenrst", min_size=2, max_size=4))
def test_a_short_unknown_word_takes_the_best_of_all_its_orders(word):
    model = library_of(voytui.load_reference()).model("eng", True)

    def likelihood(order):
        return np.log(model.predictions(encoded(f" {''.join(order)} ", model))[0]).sum()

    (found,) = ordered_words(voytui.Text.from_words([word]), {each: each for each in word}, [], model)
    assert likelihood(found) == pytest.approx(max(map(likelihood, permutations(word))))


def test_the_step_needs_words(compendium):
    with pytest.raises(voytui.VoytuiError, match="in their right order"):
        stepped(compendium, ["unscramble"])
    with pytest.raises(voytui.VoytuiError, match="needs words"):
        stepped(compendium, ["remove-spaces", "unscramble the"])
