"""The search's parts, each against a plain computation of the same thing."""

from collections import Counter

import numpy as np
import pytest
import scipy
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.ciphers.pairs import one_to_one
from voytui.ciphers.pairs.polishing import Polisher
from voytui.ciphers.pairs.spelling_model import SpellingModel
from voytui.reference.key_tables import (
    SEARCHED,
    SPELT,
    UNSPACED,
    VOWELLESS,
    KeyTables,
    count_tables,
    join_tables,
)
from voytui.reference.letters import FIRST_GLYPH, Letters, letters_of


@pytest.fixture(scope="module")
def tables(compendium):
    return KeyTables(join_tables([count_tables(compendium)], ["eng"]))


def overlap_with(model, written):
    counts = Counter(zip(written, written[1:], written[2:], strict=False))
    code = {letter: number for number, letter in enumerate(model.letters)}
    return sum(
        np.sqrt(count / counts.total() * model.triples[tuple(map(code.get, triple))])
        for triple, count in counts.items()
    )


@given(st.lists(st.text("abcé", min_size=1, max_size=5), min_size=1, max_size=30))
def test_letters_spell_their_text_with_the_commonest_glyph_first(words):
    letters = letters_of(voytui.Text.from_words(words))
    assert "".join(letters.glyphs[code] for code in letters.codes) == f" {' '.join(words)} "
    assert (np.diff(letters.counts[FIRST_GLYPH:]) <= 0).all()


def test_a_table_keeps_its_texts_figures(tables, compendium):
    counts = SpellingModel.of(tables, 0, SPELT)
    assert counts.triples.sum() == pytest.approx(1)
    assert counts.word_length == pytest.approx(np.mean([len(word) for word in compendium.words]), rel=0.05)
    the = bytes(map(counts.letters.index, "the"))
    assert counts.words[the] == pytest.approx(compendium.words.count("the") / len(compendium), rel=0.25)


@pytest.mark.parametrize(
    ("form", "dropped", "least"), [(SPELT, "", 0.96), (UNSPACED, " ", 0.88), (VOWELLESS, "aeiou", 0.85)]
)
def test_triples_without_some_letters_are_near_those_counted(tables, compendium, form, dropped, least):
    written = " ".join(compendium.words).translate(dict.fromkeys(map(ord, dropped)))
    assert overlap_with(SpellingModel.of(tables, 0, form), " ".join(written.split())) > least


def test_the_fit_of_triples_is_their_overlap_when_glyphs_share_a_letter(tables, compendium):
    model = SpellingModel.of(tables, 0, SPELT)
    words = compendium.words[:300]
    text = letters_of(voytui.Text.from_words(word.upper() if n % 2 else word for n, word in enumerate(words)))
    key = np.array([model.letters.index(glyph.lower()) for glyph in text.glyphs])
    assert model.fit(text, key).triples == pytest.approx(
        overlap_with(model, f" {' '.join(words)} "), rel=1e-4
    )


def test_swap_gains_are_exact():
    text, table = np.random.default_rng(0).random((2, 6, 6))
    gains = one_to_one.swap_gains(text, table[None])[0]
    for first, second in np.ndindex(6, 6):
        order = np.arange(6)
        order[[first, second]] = second, first
        assert gains[first, second] == pytest.approx((text * (table[order][:, order] - table)).sum())


def test_the_key_of_pairs_is_as_good_as_scipys(tables, compendium):
    text = np.sqrt(letters_of(compendium.window(2000, 150)).pair_shares(SEARCHED))
    table = tables.roots(SPELT, slice(1))
    keys, overlaps = one_to_one.best_keys(text, table)
    options = {"maximize": True, "rng": np.random.default_rng(0), "partial_match": np.array([[0, 0], [1, 1]])}
    assert sorted(keys[0]) == list(range(SEARCHED))
    assert overlaps[0] >= scipy.optimize.quadratic_assignment(text, table[0], options=options).fun - 1e-3


@pytest.mark.parametrize("seed", range(3))
def test_no_single_change_betters_a_polished_key(tables, compendium, seed):
    model = SpellingModel.of(tables, 0, SPELT)
    text = letters_of(compendium.window(500 * seed, 80))
    free = np.arange(len(text.glyphs)) >= FIRST_GLYPH
    polisher = Polisher(text, model, free, np.ones(len(model.letters), bool))
    key = polisher.polished(np.arange(len(text.glyphs)))
    for glyph, letter in np.ndindex(len(key), len(model.letters)):
        changed = np.where(np.arange(len(key)) == glyph, letter, key)
        assert not free[glyph] or polisher.score(changed) <= polisher.score(key) + 0.01


def test_respelling_joins_spaces_and_drops_what_is_empty():
    letters = Letters.ranked(np.array([1, 0, 2, 0, 3]), [" ", "a", "b", "c"])
    new = {"a": ["x", "y"], "b": [], "c": ["x"]}
    respelt = letters.respelt(new.get(glyph, [glyph]) for glyph in letters.glyphs)
    assert "".join(respelt.glyphs[code] for code in respelt.codes) == "xy x"
