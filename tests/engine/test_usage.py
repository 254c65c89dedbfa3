from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import voytui
from voytui.engine.usage import Lexicon, compare_usage, separation
from voytui.options import ReadingOptions


def usage(a, b, seed=0):
    return compare_usage(Lexicon(a), Lexicon(b), seed)


def test_the_statistic_is_chen_and_qins():
    random = np.random.default_rng(0)
    counts = random.poisson(4, (7, 5)).astype(float)
    deal = np.array([1, 0, 1, 0, 0, 1, 0.0])
    points = counts / 20 / np.sqrt(counts.sum(axis=0) / 140)

    def mean_product(one, other):
        pairs = product(np.flatnonzero(deal == one), np.flatnonzero(deal == other))
        return np.mean([points[i] @ points[j] for i, j in pairs if i != j])

    expected = (mean_product(1, 1) + mean_product(0, 0) - 2 * mean_product(1, 0)) * 60 * 80 / 140
    assert separation(counts, np.full(7, 20.0), deal[None]) == pytest.approx([expected])


def test_a_planted_habit_is_found_and_named(compendium):
    first, second = compendium.windows(4000, 2)
    changed = voytui.Text.from_words(word.replace("ing", "yng") for word in second.words)
    found = usage(first, changed)
    marker = next(each for each in found.glyphs.markers if each.item == "yn")
    assert (found.differs, found.units) == (True, "blocks")
    assert marker.b == pytest.approx(np.mean(["yn" in word for word in changed.words]))


def test_a_hyphen_stands_for_the_rest_of_the_word(compendium):
    changed = voytui.Text.from_words(
        f"q{word}" if word.startswith("t") else f"{word}z" for word in compendium.words
    )
    markers = {marker.item for marker in usage(compendium, changed).glyphs.markers}
    assert {"q-", "-z"} <= markers


def test_bursty_words_raise_no_false_alarm(compendium):
    random = np.random.default_rng(0)
    stretch = np.arange(len(compendium)) // 100
    halves = [np.isin(stretch, random.permutation(82)[:41]) for _ in range(30)]
    assert sum(usage(compendium.take(half), compendium.take(~half)).differs for half in halves) <= 1


def test_random_halves_of_herbal_as_pages_do_not_differ(corpora):
    herbal = voytui.load(corpora / "voynich" / "ZL3b-n.txt", section="H", currier="A")
    random = np.random.default_rng(0)
    pages = herbal.column("page")
    halves = [np.isin(pages, random.permutation(np.unique(pages))[::2]) for _ in range(30)]
    found = [usage(herbal.take(half), herbal.take(~half)) for half in halves]
    assert {each.units for each in found} == {"pages"}
    assert sum(each.differs for each in found) <= 1


def test_another_alphabet_is_not_compared(compendium):
    greek = str.maketrans("abcdefghijklmnopqrstuvwx", "αβγδεζηθικλμνξοπρστυφχψω")
    assert (
        usage(compendium, voytui.Text.from_words(word.translate(greek) for word in compendium.words)) is None
    )


def test_glyph_groups_on_one_side_make_no_difference(compendium):
    grouped = replace(compendium, options=ReadingOptions(glyph_groups="th,er,in"))
    found = usage(compendium, grouped)
    assert (found.differs, found.shared_words) == (False, 1)
