"""Nulls, groups and codes among the signs for letters."""

import numpy as np

import voytui
from voytui.ciphers.classical import bare_words
from voytui.ciphers.kinds.homophonic import signs_text


def key_for(signs):
    return voytui.find_key(signs_text(signs), cipher="nomenclator", language="eng")


def numbered(letters):
    return [str(ord(letter) - 80) for letter in letters]


def test_a_null_and_a_syllable_are_found_and_words_stay_codes(compendium):
    random = np.random.default_rng(0)
    words = [word.replace("th", "{") for word in bare_words(compendium)[:300]]
    rare = [word for word in dict.fromkeys(words) if len(word) > 6]
    codes = {word: str(200 + number) for number, word in enumerate(["of", *rare])}
    signs = [sign for word in words for sign in ([codes[word]] if word in codes else numbered(word))]
    found = key_for([each for sign in signs for each in [sign, "99"][: 1 + (random.random() < 0.08)]])
    assert (found.cipher, found.key["99"], found.key["43"]) == ("nomenclator", "", "th")
    assert min(found.confidence["99"], found.confidence["43"]) > 0.95
    assert found.key["200"] in ("⟨200⟩", "of")
    assert np.mean([found.key[codes[word]] == f"⟨{codes[word]}⟩" for word in rare]) > 0.9
    assert [found.key[sign] for sign in numbered("etaoinshr")] == list("etaoinshr")


def test_a_cipher_without_codes_is_given_none(compendium):
    found = key_for(numbered("".join(bare_words(compendium))[:600]))
    assert found.cipher == "substitution"
    assert {len(letter) for letter in found.key.values()} == {1}


def test_a_real_letter_with_nulls_is_read(corpora):
    text = voytui.load(corpora / "archive" / "alfonso1576.txt")
    reading = voytui.find_key(text, language="ita", cipher="nomenclator").reading
    assert reading.replace(" ", "").startswith("uedessimoquantociscriuesteconlalettera")


def test_a_key_with_many_codes_saves_as_much_when_it_is_tested_as_it_stands(corpora, file):
    path = corpora / "archive" / "sweden4306.txt"
    found = voytui.find_key(voytui.load(path))
    tested = voytui.analyze(voytui.load(path, rules=file(found.best.to_rules(), "key.txt"))).verdicts.language
    assert (tested.answer, round(tested.bits)) == ("nld", round(found.bits))
