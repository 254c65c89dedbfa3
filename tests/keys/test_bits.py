"""The measure in bits, against plain computations and against what any code must obey."""

from collections import Counter
from itertools import product
from math import log2

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.ciphers import adaptive
from voytui.ciphers.beyond_pairs import saving_beyond_pairs
from voytui.ciphers.bits import saving
from voytui.ciphers.kind import Task
from voytui.ciphers.library import library_of
from voytui.ciphers.models import encoded
from voytui.reference.letters import Letters, letters_of
from voytui.reference.ngram_tables import CODES, cells_of, count_ngrams, counts_in, letters_in_table

SEQUENCES = st.lists(st.integers(0, 5), min_size=1, max_size=60)


@pytest.fixture(scope="module")
def library():
    return library_of(voytui.load_reference())


@given(SEQUENCES)
def test_the_history_is_that_of_a_plain_tally(codes):
    padded = [None] * 3 + codes
    for length, (ngrams, contexts) in enumerate(adaptive.history(np.array(codes))):
        runs = [tuple(padded[end - length : end + 1]) for end in range(3, len(padded))]
        assert ngrams.tolist() == [runs[:place].count(run) for place, run in enumerate(runs)]
        before = [run[:-1] for run in runs]
        assert contexts.tolist() == [before[:place].count(run) for place, run in enumerate(before)]


@pytest.mark.parametrize("start", [0, 44, 94])
def test_a_mixture_is_a_probability_distribution(start):
    """Over every way to go on from one opening, within a block and across the ends of two."""
    chance_of_one = np.random.default_rng(0).random((3, start + 6))
    total = 0
    for ending in product([False, True], repeat=6):
        is_one = np.array([True] * start + list(ending))
        total += adaptive.mixed(np.where(is_one, chance_of_one, 1 - chance_of_one))[start:].prod()
    assert total == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("context", ["tion", "qqzx", " th", ""])
def test_the_next_letters_probabilities_sum_to_one(library, context):
    model = library.model("eng", True)
    rows = [model.predictions(np.append(encoded(context, model), code))[:, -1] for code in range(CODES)]
    assert np.sum(rows, axis=0) == pytest.approx(1, abs=1e-4)


def test_stored_ngrams_are_those_of_the_text(compendium):
    words = [word for word in compendium.words[:2000] if word.isalpha()]
    arrays = count_ngrams("eng", [letters_of(voytui.Text.from_words(words))])
    codes = np.array([letters_in_table(arrays, "eng").index(letter) for letter in "".join(words)])
    tally = {cell: count for cell, count in Counter(cells_of(codes, 5)[5:].tolist()).items() if count > 1}
    cells, counts = counts_in(arrays, "eng", False, 5)
    assert cells.tolist() == sorted(tally)
    assert counts == pytest.approx([tally[cell] for cell in sorted(tally)], rel=0.2)


def test_signs_at_random_cost_their_entropy():
    codes = np.random.default_rng(0).integers(20, size=4000)
    assert adaptive.free_bits(codes) == pytest.approx(4000 * log2(20), rel=0.005)


@pytest.mark.parametrize("seed", range(3))
def test_the_true_key_saves_bits_and_none_does_on_shuffled_signs(library, compendium, seed):
    signs = letters_of(compendium.window(1000 * seed, 60)).unspaced()
    model = library.model("eng", False)
    shuffled = Letters(np.random.default_rng(seed).permutation(signs.codes), signs.glyphs)
    assert saving(signs, signs.glyphs, model) > 100
    assert saving(shuffled, signs.glyphs, model) < 0


def test_a_key_that_reads_everything_as_one_word_saves_nothing(library):
    """Its reading is perfect English, but says nothing of which sign stands where."""
    choices = np.random.default_rng(0).integers(8, size=600)
    text = voytui.Text.from_words("".join(chr(0x100 + 8 * (n % 3) + choices[n]) for n in range(600)).split())
    values = {sign: "the"[(ord(sign) - 0x100) // 8] for sign in text.vocabulary[0]}
    assert Task(text, library).proven("homophonic", values, library.model("eng", False)).bits < 0


def test_a_key_to_a_distant_spelling_is_proven_beyond_pairs(library, compendium):
    written = " ".join(compendium.words[:1500])
    old_spelling = {"th": "þ", "w": "uu", "i": "y", "s ": "z ", "o": "oo", "n ": "nne ", "c": "k", "f": "ff"}
    for modern, old in old_spelling.items():
        written = written.replace(modern, old)
    text = voytui.Text.from_words(written.split())
    signs, model = letters_of(text), library.model("eng", True)
    assert saving(signs, signs.glyphs, model) < 0 < saving_beyond_pairs(signs, signs.glyphs, model)
    assert voytui.find_key(text).branch == "Germanic"


@pytest.mark.parametrize("seed", range(3))
def test_a_languages_own_pairs_prove_nothing(library, compendium, seed):
    """A chain that draws each letter from those that follow the last one in English."""
    english = letters_of(compendium)
    random, codes = np.random.default_rng(seed), [0]
    followers = {code: english.codes[1:][english.codes[:-1] == code] for code in set(english.codes.tolist())}
    for _ in range(3000):
        codes.append(random.choice(followers[codes[-1]]))
    chain = Letters(np.array(codes), english.glyphs)
    assert saving_beyond_pairs(chain, chain.glyphs, library.model("eng", True), key_bits=0) < 0
