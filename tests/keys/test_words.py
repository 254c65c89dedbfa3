"""Words as evidence of a language, each measure against a plain computation on strings."""

from collections import Counter
from string import ascii_lowercase

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.ciphers.naming.vocabulary import Vocabulary, Words
from voytui.ciphers.pairs import relatives
from voytui.reference.key_tables import SPELT, KeyTables, count_tables, join_tables
from voytui.reference.letters import letters_of
from voytui.reference.word_lists import SpeltWords, letter_numbers

WORDS = st.lists(st.text("abcд", min_size=1, max_size=70), min_size=1, max_size=20)


def numbered(words):
    letters = letters_of(voytui.Text.from_words(words))
    numbers = SpeltWords.of(letters.words).numbers(letter_numbers(letters.glyphs))
    return dict(zip(dict.fromkeys(words), numbers.tolist(), strict=True))


@pytest.fixture(scope="module")
def tables(compendium):
    """English, and a relative that differs in three short words alone."""
    words = compendium.words[:5000]
    relative = [{"the": "dhe", "and": "und", "of": "av"}.get(word, word) for word in words]
    counted = [count_tables(voytui.Text.from_words(each)) for each in (words, relative)]
    return KeyTables(join_tables(counted, ["eng", "relative"]))


def likeness(tables, table, words):
    text = letters_of(voytui.Text.from_words(words))
    own = tables.word_list(table, SPELT)
    read = Words(text).read(letter_numbers([glyph.lower() for glyph in text.glyphs]))
    return read.likeness(tables, own, Vocabulary.of([own]))


@given(WORDS, WORDS)
def test_a_word_has_one_number_whatever_its_codes(some, others):
    together = numbered(others + some)
    assert numbered(some).items() <= together.items()
    assert len(set(together.values())) == len(together)


def test_accents_do_not_part_words():
    assert len(set(numbered(["même", "meme", "mème"]).values())) == 1


def test_the_measures_are_those_of_the_words_as_strings(tables, compendium):
    words = compendium.words[6000:6150]
    letters = tables.letters(0)
    listed = {
        "".join(letters[code] for code in word): share for word, share in tables.words(0, SPELT).items()
    }
    shares = {word: count / len(words) for word, count in Counter(words).most_common()}
    commonest = list(shares)[:15]
    found = likeness(tables, 0, words)
    assert found.vocabulary == pytest.approx(
        sum(np.sqrt(share * listed.get(word, 0)) for word, share in shares.items())
        / sum(listed.values()) ** 0.5
    )
    assert found.commonest_known == pytest.approx(
        sum(min(shares[word], 3 * listed.get(word, 0)) for word in commonest)
        / sum(map(shares.get, commonest))
    )


def test_words_that_read_alike_are_one(tables, compendium):
    words = compendium.words[6000:7000]
    two_signs = [word.upper() if place % 3 else word for place, word in enumerate(words)]
    assert likeness(tables, 0, two_signs) == pytest.approx(likeness(tables, 0, words))


def test_a_relatives_grammar_is_strange_but_a_subjects_term_is_not(tables, compendium):
    words = compendium.words[6000:7500]
    on_one_subject = ["yew" if place < 150 and place % 4 == 0 else word for place, word in enumerate(words)]
    assert likeness(tables, 1, words).strangers > 4 * likeness(tables, 0, on_one_subject).strangers


def test_the_index_finds_the_table_that_shares_most_words(tables, compendium):
    plain = [word for word in compendium.words[6000:7000] if set(word) <= set(ascii_lowercase)]
    text = letters_of(voytui.Text.from_words(plain))
    names = np.array([tables.names.index(glyph) for glyph in text.glyphs])
    english, relative = relatives.by_words(tables, text, names)
    assert english > relative > 0


def test_tables_that_were_stored_without_the_index_get_the_same(tables):
    without = KeyTables({name: array for name, array in tables.arrays.items() if name != "commonest"})
    assert (without.commonest == tables.commonest).all()
