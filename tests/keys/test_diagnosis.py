import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.ciphers.classical import bare_words
from voytui.ciphers.diagnosis import diagnose
from voytui.ciphers.kind import Task
from voytui.ciphers.periods import coincidence
from voytui.training.evaluation.diagnosis import playfair


def kinds_of(text):
    return [finding.kind for finding in diagnose(Task(text, None))]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("archive/auckland1918", "vigenere"),
        ("archive/lejava1921", "transposition"),
        ("archive/ferdinand1634", "nomenclator"),
        ("archive/siena25", "substitution"),
        ("ciphers/zodiac408", "homophonic"),
        ("ciphers/decode_r1071_start", "word code"),
        ("ciphers/beale1", "no cipher structure"),
        ("controls/naibbe/naibbe_pliny_book16", "verbose"),
    ],
)
def test_real_ciphers_are_named(corpora, name, kind):
    assert kinds_of(voytui.load(corpora / f"{name}.txt"))[0] == kind


def test_the_voynich_text_favours_no_cheap_search(voynich):
    assert set(kinds_of(voynich)) <= {"verbose", "word code"}


def test_sorted_words_are_an_anagram(compendium):
    assert kinds_of(voytui.apply_rules(compendium.window(0, 120), transform="sort-letters"))[0] == "anagram"


def test_the_index_of_coincidence_counts_pairs_within_columns():
    codes = np.array([2, 3, 2, 3, 2, 1])
    assert (coincidence(codes), coincidence(codes, 2)) == ((4 / 10, 10), (1, 4))


@given(st.lists(st.text("ab1?", min_size=1, max_size=4), min_size=1, max_size=30))
def test_any_text_gets_a_finding_with_finite_figures(words):
    findings = diagnose(Task(voytui.Text.from_words(words), None))
    assert findings
    assert not any("nan" in each.why or "inf" in each.why for each in findings)


def test_playfair_never_doubles_a_letter_within_a_pair_and_is_named(compendium):
    cipher = playfair("".join(bare_words(compendium.window(0, 130))), np.random.default_rng(0))
    assert all(first != second for first, second in zip(cipher.words[::2], cipher.words[1::2], strict=True))
    assert kinds_of(cipher)[0] == "playfair"
