"""Scripts whose glyphs are syllables, made of letters."""

import unicodedata

import pytest

import voytui

LANGUAGES = ["hin", "kor"]


@pytest.fixture(params=LANGUAGES)
def known(request, corpora):
    """A language's code, words of its Wikipedia sample, and the reference without that sample."""
    file = f"wikipedia/{request.param}.txt.xz"
    reference = voytui.load_reference()
    words = voytui.load(corpora / file).words[2000:3500]
    return request.param, words, reference.without(reference.column("file") == file)


def test_a_plain_text_is_readable(known):
    _, words, reference = known
    found = voytui.find_key(voytui.Text.from_words(words), reference=reference)
    assert (found.readable, found.key) == (True, None)


def test_a_cipher_of_its_letters_is_read(known):
    code, words, reference = known
    spelt = [unicodedata.normalize("NFD", word) for word in words]
    signs = {letter: chr(0xE000 + place) for place, letter in enumerate(sorted(set("".join(spelt))))}
    cipher = ["".join(map(signs.get, word)) for word in spelt]
    found = voytui.find_key(voytui.Text.from_words(cipher), reference=reference)
    assert found.ranking[0].code == code
    letters = "".join(spelt)
    assert sum(found.key.get(signs[letter]) == letter for letter in letters) > 0.85 * len(letters)


def test_a_key_within_the_script_is_saved_by_syllable(corpora, file):
    words = voytui.load(corpora / "wikipedia" / "hin.txt.xz").words[:1500]
    swapped = str.maketrans("कतनमरसहपाीेि", "तकमनसरपहीािे")
    cipher = file(" ".join(words).translate(swapped), "cipher.txt")
    rules = file(voytui.find_key(voytui.load(cipher)).best.to_rules(), "key.txt")
    assert sum(map(str.__eq__, voytui.load(cipher, rules=rules).words, words)) > 0.95 * len(words)
