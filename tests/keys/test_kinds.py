"""The test that every kind of cipher must pass."""

from collections import Counter

import numpy as np
import pytest

import voytui
from voytui.ciphers.bits import MOST_JUDGED
from voytui.ciphers.kinds import kinds
from voytui.ciphers.sample import MOST_SEARCHED
from voytui.cli.keys import KINDS
from voytui.training.evaluation.ciphers import plain_part


def letters(reading):
    return [each for each in reading if each.isalpha()]


@pytest.mark.parametrize("kind", kinds())
def test_it_reads_its_own_cipher_and_the_saved_key_reads_it_again(kind, compendium, file):
    cipher = kinds()[kind]
    random = np.random.default_rng(0)
    text, plain = cipher.encipher(plain_part(compendium, cipher.test_letters, random), random)
    found = voytui.find_key(text, cipher=kind)
    assert (found.answer, found.cipher, found.trusted) == ("eng", kind, True)
    reading = found.best.reading(text)
    assert (Counter(letters(reading)) & Counter(plain)).total() > 0.9 * len(plain)
    assert "the" in reading
    assert (found.passages[0].start, found.passages[-1].end) == (0, len(text))

    saved = voytui.text.rules.read_rules(file(found.best.to_rules(), "key.txt"))
    again = voytui.apply_rules(text, saved, steps=saved.steps)
    assert letters("".join(again.words)) == letters(reading)


@pytest.mark.parametrize("kind", kinds())
def test_it_reads_a_cipher_that_is_longer_than_what_is_searched(kind, compendium):
    text, plain = kinds()[kind].encipher(compendium, np.random.default_rng(1))
    assert len(plain) > MOST_JUDGED and len("".join(text.words)) > MOST_SEARCHED
    found = voytui.find_key(text, cipher=kind, language="eng")
    assert found.trusted
    assert (Counter(letters(found.best.reading(text))) & Counter(plain)).total() > 0.9 * len(plain)


@pytest.mark.parametrize("kind", kinds())
def test_it_trusts_no_key_for_its_own_cipher_of_shuffled_letters(kind, compendium):
    cipher = kinds()[kind]
    random = np.random.default_rng(1)
    written = list(" ".join(plain_part(compendium, cipher.test_letters, random).words))
    text, _ = cipher.encipher(voytui.Text.from_words("".join(random.permutation(written)).split()), random)
    found = voytui.find_key(text, cipher=kind, language="eng")
    assert (found.key, found.answer, found.family) == (None, None, None)


@pytest.mark.parametrize("kind", ["vigenere", "transposition"])
def test_a_right_crib_does_not_spoil_a_key_that_takes_steps(kind, compendium):
    random = np.random.default_rng(0)
    text, plain = kinds()[kind].encipher(plain_part(compendium, 300, random), random)
    found = voytui.find_key(text, cipher=kind, language="eng", cribs=plain[20:29])
    assert "".join(letters(found.best.reading(text))) == plain


def test_the_command_lists_every_kind():
    assert list(kinds()) == KINDS.split(", ")


def test_an_unknown_kind_is_refused(compendium):
    with pytest.raises(voytui.VoytuiError, match="must be one of substitution"):
        voytui.find_key(compendium, cipher="enigma")
