import random
import re
from dataclasses import replace
from html import unescape

import pytest

import voytui
from voytui.ciphers.alignment import Alignment
from voytui.ciphers.library import library_of
from voytui.ciphers.passages import Passage
from voytui.document import Document
from voytui.reference.store import load_reference
from voytui.report import key_report
from voytui.report.export import render_document
from voytui.studies.key_study import study_key


def aligned(text, key, passages=()):
    return Alignment.of(text, key, passages, library_of(load_reference()))


@pytest.fixture(scope="module")
def sample():
    text = voytui.load(voytui.sample_path("manuscript")).window(0, 300)
    return text, voytui.find_key(text).best


@pytest.fixture
def letter(file, compendium):
    """Numbers without word spaces, among clear text."""
    lines = [
        " ".join(str(10 + ord(each) % 32) for each in "".join(compendium.words[start : start + 5]))
        for start in range(0, 200, 5)
    ]
    lines[1] = f"[<b>dear sir] {lines[1]}"
    return voytui.load(file("\n".join(lines)))


@pytest.mark.parametrize("reversal", [None, "words", "lines", "text"])
@pytest.mark.parametrize("steps", [(), ("clear 3-5",), ("vigenere key",)])
def test_the_reading_is_the_keys_own(sample, steps, reversal):
    text, key = sample
    key = replace(key, steps=steps, reversal=reversal)
    in_cipher = re.compile(r"\[.*?\] ?" if reversal else "^$")
    assert (
        in_cipher.sub("", aligned(text, key).reading(key)).split()
        == in_cipher.sub("", key.reading(text)).split()
    )


def test_a_search_finds_what_a_plain_scan_does(sample):
    text, key = sample
    places = aligned(text, key)
    letters = key.reading(text).replace(" ", "")
    for start in random.Random(0).sample(range(len(letters) - 4), 30):
        sought = letters[start : start + 4]
        expected = [list(each.span()) for each in re.finditer(f"{sought[:2]}.{sought[3]}", letters)]
        assert places.find(key, f"{sought[:2].upper()} ?{sought[3]}").tolist() == expected


def test_a_crib_pins_its_signs_or_says_why_it_cannot(sample):
    text, key = sample
    places = aligned(text, key)
    first, second, third = "".join(text.words[:2])[:3]
    assert places.pins_for(key, 0, "X yz") == {first: "x", second: "y", third: "z"}
    assert places.pins_for(key.pinning(second, ""), 0, "xz") == {first: "x", third: "z"}
    with pytest.raises(voytui.VoytuiError, match="would be both"):
        places.pins_for(key, 0, "abcdefghijklmnop")
    with pytest.raises(voytui.VoytuiError, match="past the end"):
        places.pins_for(key, len(places) - 1, "ab")


def test_unread_passages_are_marked_beside_clear_ones(sample):
    text, key = sample
    passages = [Passage(0, 10, "clear"), Passage(10, 200, "read"), Passage(200, 300, "unread")]
    places = aligned(text, replace(key, steps=("clear 0-10",)), passages)
    assert places.is_unread[places.opens_token].tolist() == [False] * 200 + [True] * 100


def test_the_page_has_each_word_under_its_signs(letter, monkeypatch):
    study = study_key(letter, cipher=["substitution"])
    assert study.spaced_reading(study.verdict.best).startswith("of plants the garden lies [<b>dear sir] on a")
    monkeypatch.setattr(key_report, "MOST_ALIGNED", 100)
    page = render_document(Document("", "", key_report.interlinear_sections(study)), "html")
    pairs = [tuple(map(unescape, each)) for each in re.findall("<bdi>([^<]*)</bdi> <bdi>([^<]*)</bdi>", page)]
    assert pairs[:2] == [("1:", ""), ("25·16", "of")]
    assert ("[<b>dear", "[<b>dear") in pairs
    assert sum(signs.count("·") + 1 for signs, reading in pairs if reading) == 100
    assert "first 100 signs" in page
