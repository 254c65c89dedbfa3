import random
from dataclasses import replace

import pytest

import voytui
from voytui.ciphers.library import library_of
from voytui.progress import Progress
from voytui.reference.store import load_reference
from voytui.studies import decipherment
from voytui.studies.decipherment import Decipherment
from voytui.text.rules import parse_rules
from voytui.text.steps import stepped


@pytest.fixture(scope="module")
def library():
    return library_of(load_reference())


@pytest.fixture(scope="module")
def start():
    text = voytui.load(voytui.sample_path("manuscript")).window(0, 400)
    return Decipherment(text, (voytui.find_key(text),))


@pytest.fixture(scope="module")
def vigenere(compendium):
    text = stepped(compendium.window(0, 120), ["vigenere lemon"])
    return Decipherment(text, (voytui.find_key(text, cipher="vigenere"),))


@pytest.mark.parametrize("seed", range(5))
def test_the_saved_rules_give_the_reading_whatever_is_pinned(start, seed):
    chance = random.Random(seed)
    state = start
    for entry in chance.sample(start.key.entries, 6):
        state = state.pinning({entry.glyph: chance.choice(["x", "th", " ", "", "é", "=", "א", "⟨1⟩"])})
    read = voytui.apply_rules(state.text, parse_rules(state.to_rules()))
    assert read.words == state.key.reading(state.text).split()
    for glyph in state.pins:
        state = state.unpinning(glyph)
    assert state.key == start.key
    assert state.verdict is start.search


def test_a_saved_key_has_its_steps_and_those_of_the_hypothesis(vigenere, compendium):
    written = voytui.apply_rules(vigenere.text, transform="reverse")
    turned_back = voytui.apply_rules(written, transform="reverse")
    turned_back = replace(turned_back, options=replace(written.options, transform="reverse"))
    rules = parse_rules(replace(vigenere, text=turned_back).to_rules())
    assert voytui.apply_rules(written, rules).words == compendium.words[:120]


@pytest.mark.parametrize("pins", [{"m": "o"}, {"m": "t", "c": "e"}])
def test_the_bits_of_a_pin_are_those_of_a_search_with_every_glyph_pinned(start, library, pins):
    state = start.pinning(pins).measured(library)
    whole = voytui.find_key(start.text, pins=state.key.letters, language="eng")
    assert state.gained < -100
    assert state.key.bits == pytest.approx(whole.bits, abs=10)


def test_a_changed_letter_makes_a_keyword_pay_for_a_table(vigenere, library):
    state = vigenere.pinning({"w": "v"}).measured(library)
    whole = voytui.find_key(state.text, pins=state.key.letters, start=state.key, cipher="vigenere")
    assert state.key.bits == pytest.approx(whole.bits, abs=10)


def test_a_code_leaves_the_standing_as_it_was(vigenere, library):
    state = vigenere.pinning({"e": "⟨e⟩"}).measured(library)
    for each in (state, state.searched_again(None, False, library, Progress())):
        assert (each.key.bits, each.key.read("the")) == (pytest.approx(vigenere.key.bits), "th⟨e⟩")


def test_stored_work_comes_back_with_the_steps_that_its_pins_follow(vigenere, library, compendium):
    unread = voytui.find_key(vigenere.text, cipher="substitution")
    left = replace(vigenere, searches=(unread, vigenere.search), cribs=("garden",)).pinning({"w": "v"})
    restored = Decipherment.restored(vigenere.text, unread, left.stored)
    assert (restored.key, restored.stored) == (None, left.stored)
    key = restored.searched_again(None, False, library, Progress()).key
    assert key.reading(vigenere.text).split() == [each.replace("w", "v") for each in compendium.words[:120]]


def test_a_search_that_loses_the_key_tries_its_language_alone(start, library, monkeypatch):
    task_for = decipherment.task_for

    def misled(*given, language, **options):
        return task_for(*given, language=language or "fin", **options)

    monkeypatch.setattr(decipherment, "task_for", misled)
    key = start.searched_again(None, False, library, Progress()).key
    assert (key.language, key.trusted) == ("eng", True)


def test_an_anagram_key_claims_no_bits_for_a_pin_until_it_is_searched_again(start, library):
    found = replace(start.search, best=replace(start.key, cipher="anagram"))
    state = replace(start, searches=(found,)).pinning({"m": "o"}).measured(library)
    assert (state.is_measured, state.key.bits) == (False, start.key.bits)
    assert "have not been measured" in state.verdict.summary
