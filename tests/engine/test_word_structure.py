import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.engine.affixes import commonest_affixes
from voytui.engine.alphabet import Alphabet
from voytui.engine.glyph_pairs import link_bits, pair_counts
from voytui.engine.shuffles import shuffled
from voytui.engine.slots import slot_order
from voytui.engine.word_structure import STRUCTURE_STATISTICS, WordStructure, structure_statistics

word_lists = st.lists(st.text("abcde", min_size=1, max_size=12), min_size=1, max_size=60)


def alphabet_of(words):
    return Alphabet.of(voytui.Text.from_words(words))


@given(word_lists)
def test_pairs_and_endings_are_those_of_a_plain_count(words):
    alphabet = alphabet_of(words)
    table = pair_counts(alphabet)
    found = {(alphabet.glyphs[a], alphabet.glyphs[b]): table[a, b] for a, b in np.argwhere(table)}
    assert found == Counter(pair for word in words for pair in pairwise(word))
    codes, tokens, _ = commonest_affixes(alphabet, "ending", 2, 99)
    endings = ["".join(alphabet.glyphs[code] for code in row) for row in codes]
    assert dict(zip(endings, tokens, strict=True)) == Counter(word[-2:] for word in words if len(word) > 2)


@given(word_lists)
def test_coverage_is_the_share_of_words_that_match_the_slots_as_a_pattern(words):
    alphabet = alphabet_of(words)
    if found := slot_order(alphabet):
        slots = ["|".join(alphabet.glyphs[code] + "+" for code in slot) for slot in found.slots]
        pattern = re.compile("".join(f"({slot})?" for slot in slots))
        assert found.coverage == pytest.approx(np.mean([bool(pattern.fullmatch(word)) for word in words]))


@given(word_lists)
def test_no_renaming_moves_a_figure(words):
    renamed = [word.translate(str.maketrans("abcde", "zяAq3")) for word in words]
    figures = structure_statistics(voytui.Text.from_words(words))
    assert figures == structure_statistics(voytui.Text.from_words(renamed))


def test_planted_slots_are_found_with_a_glyph_that_has_two_places():
    random = np.random.default_rng(0)
    planted = ["qs", "o", "kt", "e", "o", "dl", "y"]
    words = [
        "".join(random.choice(list(slot)) for slot in planted if random.random() < 0.7) for _ in range(3000)
    ]
    alphabet = alphabet_of(filter(None, words))
    found = slot_order(alphabet)
    assert found.coverage == 1
    slots = [{alphabet.glyphs[code] for code in slot} for slot in found.slots]
    assert slots[:2] == [{"q", "s"}, {"o"}]
    assert slots[-4:] == [{"e"}, {"o"}, {"d", "l"}, {"y"}]


def test_the_vowels_of_english_are_found_and_its_slots_cover_less_than_when_sorted(compendium):
    structure = WordStructure(Alphabet.of(compendium))
    vowels = {structure.alphabet.glyphs[code] for code in np.flatnonzero(structure.vowels[:20])}
    assert set("aeiou") <= vowels <= set("aeiouy")
    assert list(structure.statistics) == list(STRUCTURE_STATISTICS)
    in_order = structure_statistics(voytui.Text.from_words("".join(sorted(w)) for w in compendium.words))
    assert in_order["slot_rigidity"] == 1
    assert in_order["slot_coverage"] > 0.9 > 0.8 > structure.statistics["slot_coverage"]


def test_the_link_between_words_agrees_with_scipy(compendium):
    pairs = [(before[-1], after[0]) for before, after in pairwise(compendium.words)]
    entropies = [
        scipy.stats.entropy(list(Counter(items).values()), base=2)
        for items in (*zip(*pairs, strict=True), pairs)
    ]
    expected = entropies[0] + entropies[1] - entropies[2]
    assert link_bits(Alphabet.of(compendium), compendium.ids) == pytest.approx(expected)


def test_voynich_words_are_linked_and_generated_ones_are_not(corpora):
    text = voytui.load(corpora / "voynich" / "ZL3b-n.txt")
    alphabet = Alphabet.of(text)
    assert link_bits(alphabet, text.ids) == pytest.approx(0.17, abs=0.01)
    assert link_bits(alphabet, shuffled(text.ids, text.line_of, 0)) == pytest.approx(0.02, abs=0.01)
    generated = voytui.load(corpora / "controls" / "selfcitation" / "timm_schinner_published.txt")
    assert structure_statistics(generated)["link_bits"] == pytest.approx(0.03, abs=0.01)


@pytest.mark.parametrize("words", [100, 1000, 8000])
def test_letters_in_random_order_have_no_vowels(compendium, words):
    letters = list("".join(compendium.words[:words]))
    for seed in range(5):
        mixed = "".join(np.random.default_rng(seed).permutation(letters))
        found = voytui.study_glyphs(voytui.Text.from_words(re.findall(".{1,5}", mixed)))
        assert not any(each.vowel for each in found.glyphs)
    real = voytui.study_glyphs(compendium.window(0, words))
    assert {each.glyph for each in real.glyphs if each.vowel} >= set("eao")


def test_english_is_built_as_real_texts_are_and_its_letters_sorted_are_not(compendium):
    real = voytui.study_glyphs(compendium).real_texts
    assert (real.tokens, list(real.figures)) == (len(compendium), list(STRUCTURE_STATISTICS))
    assert real.as_unusual > 0.05
    in_order = voytui.Text.from_words("".join(sorted(word)) for word in compendium.words)
    odd = voytui.study_glyphs(in_order).real_texts
    assert odd.figures["slot_rigidity"].inside is False
    assert odd.as_unusual < 0.05


def test_a_reference_without_the_statistics_leaves_them_standing_alone(compendium):
    stored = Path(__file__).parents[1] / "reference/stored-by-0.1.0.npz"
    found = voytui.study_glyphs(compendium, reference=stored).real_texts
    assert "without these statistics" in found.obstacle
    assert found.figures["slot_coverage"].value > 0 and found.figures["slot_coverage"].low is None
