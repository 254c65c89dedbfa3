import random
from dataclasses import replace

import pytest

import voytui
from voytui.progress import Progress
from voytui.reference.store import load_reference
from voytui.studies import decipherment
from voytui.studies.decipherment import Decipherment
from voytui.text.rules import parse_rules


@pytest.fixture(scope="module")
def start():
    text = voytui.load(voytui.sample_path("manuscript")).window(0, 400)
    return Decipherment(text, (voytui.find_key(text),))


@pytest.mark.parametrize("seed", range(5))
def test_the_saved_rules_give_the_reading_whatever_is_pinned(start, seed):
    chance = random.Random(seed)
    state = start
    for entry in chance.sample(start.key.entries, 6):
        state = state.pinning(entry.glyph, chance.choice(["x", "th", " ", "", "é", "=", "א"]))
    read = voytui.apply_rules(state.text, parse_rules(state.to_rules()))
    assert read.words == state.key.reading(state.text).split()
    for glyph in state.pins:
        state = state.unpinning(glyph)
    assert state.key == start.key
    assert state.verdict is start.search


def test_a_glyph_that_the_search_never_saw_can_be_pinned(start):
    state = replace(start, text=voytui.Text.from_words([*start.text.words, "coж"]))
    assert state.key.entries[-1].glyph == "ж"
    assert parse_rules(state.to_rules())["ж"] == "?"
    assert state.pinning("ж", "y").key.read("coж") == "thy"


def test_a_search_that_loses_the_key_tries_its_language_alone(start, monkeypatch):
    def misled(text, *, language, **options):
        return voytui.find_key(text, language=language or "fin", **options)

    monkeypatch.setattr(decipherment, "find_key", misled)
    found = start.search_again(None, False, load_reference(), Progress())
    assert (found.best.language, found.trusted) == ("eng", True)
