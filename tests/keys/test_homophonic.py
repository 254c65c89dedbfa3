"""The Gibbs search for short and homophonic keys, and cribs."""

from collections import Counter
from math import log2

import numpy as np
import pytest

import voytui
from voytui.ciphers.classical import bare_words
from voytui.ciphers.cribs import crib_pins
from voytui.ciphers.gibbs import MOST_BITS, Sampler
from voytui.ciphers.gibbs_search import short_keys
from voytui.ciphers.kind import Crib, Task
from voytui.ciphers.kinds.homophonic import signs_text, with_homophones
from voytui.ciphers.library import library_of
from voytui.errors import Cancelled


def task_of(signs, **options):
    return Task(signs_text(signs), library_of(voytui.load_reference()), "eng", **options)


def enciphered(plain, kinds):
    return with_homophones(plain, [str(10 + each) for each in range(kinds)], np.random.default_rng(0))


@pytest.fixture(scope="module")
def plain(compendium):
    return "".join(bare_words(compendium))[:400]


def share_right(solution, signs, plain):
    return np.mean([solution.values[sign] == letter for sign, letter in zip(signs, plain, strict=True)])


@pytest.mark.parametrize("seed", range(5))
def test_the_sampler_weighs_letters_as_a_plain_sum_over_the_text_does(seed):
    random = np.random.default_rng(seed)
    # So few signs fill several places of a 4-gram, in every pattern.
    task = task_of(random.choice(list("ABC"), 120).tolist())
    model = task.models(spaced=False)[0]
    sampler = Sampler(task.signs, model, {})
    key = sampler.start(random)
    costs = sampler.anneal(key, np.ones(1), random)
    table = model.fourgram_table()

    def bits(letter):
        key[sampler.free[-1]] = letter
        read = [1, 1, 1, *key[sampler.text].tolist()]
        language = sum(min(-log2(table[tuple(read[at : at + 4])]), MOST_BITS) for at in range(120))
        return language + sum(count * log2(count) for count in Counter(read[3:]).values())

    letters = range(2, len(model.letters))
    # Each 4-gram's cost is rounded to a sixteenth of a bit.
    assert np.ptp(costs[sampler.free[-1], letters] - list(map(bits, letters))) < 2.5


def test_signs_may_stand_for_the_word_space(compendium):
    plain = " ".join(bare_words(compendium))[:400]
    signs = enciphered(plain, 50)
    *_, best = short_keys(task_of(signs), "homophonic")
    assert best.trusted
    assert share_right(best, signs, plain) > 0.95


def test_a_pin_is_kept_even_if_it_is_wrong(plain):
    signs = enciphered(plain, 60)
    *_, best = short_keys(task_of(signs, pins={signs[0]: "zz", signs[1]: None}), "homophonic")
    assert (best.values[signs[0]], best.values[signs[1]]) == ("zz", None)
    assert share_right(best, signs, plain) > 0.85


def test_a_sign_with_more_uses_has_a_wider_margin(plain):
    signs = enciphered(plain, 80)
    *_, best = short_keys(task_of(signs), "homophonic")
    margins = [best.margins[sign] for sign, _ in Counter(signs).most_common()]
    assert np.mean(margins[:20]) > 2 * np.mean(margins[-20:]) > 0


def test_nothing_is_spent_where_no_key_could_pay(plain):
    stages = []
    task = task_of(enciphered(plain, 400), progress=voytui.Progress(lambda *report: stages.append(report)))
    assert (list(short_keys(task, "homophonic")), stages) == ([], [])


def test_the_search_can_be_stopped(plain):
    progress = voytui.Progress(lambda *_: progress.cancel())
    with pytest.raises(Cancelled):
        list(short_keys(task_of(enciphered(plain, 60), progress=progress), "homophonic"))


def test_cribs_are_placed_where_they_occur(plain):
    signs = enciphered(plain[:200], 50)
    task = task_of(signs, cribs=[Crib(plain[120:132].upper()), Crib(plain[5:9], 5)])
    assert crib_pins(task)[0] == {signs[at]: plain[at] for at in (*range(120, 132), *range(5, 9))}


@pytest.mark.parametrize("crib", [Crib("abc"), Crib("ab", 7), Crib("ba", 0)])
def test_a_crib_cannot_give_a_sign_two_letters_or_overrun_the_text(crib):
    assert crib_pins(task_of(list("XYXYXYXY"), pins={"X": "a"}, cribs=[crib])) == []


def test_zodiac_408_is_read_with_no_option(corpora):
    found = voytui.find_key(voytui.load(corpora / "ciphers" / "zodiac408.txt"))
    assert (found.answer, found.cipher) == ("eng", "homophonic")
    assert found.reading.replace(" ", "").startswith("ilikekillingpeoplebecauseitissomuchfun")
    assert (
        found.opening.words[:4] == found.reading_blocks()[-1].words[:4] == ["i", "like", "killing", "people"]
    )
