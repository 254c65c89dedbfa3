"""Verbose ciphers, and the step that cuts them."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import voytui
from voytui.ciphers.verbose.kernel import expected_uses
from voytui.reference.letters import FIRST_GLYPH, written_glyphs
from voytui.text.steps import stepped
from voytui.text.steps.split import WAYS, glyphs_in
from voytui.training.evaluation.ciphers import share_read


def test_it_reads_the_naibbe_cipher(corpora):
    text = voytui.load(corpora / "controls/naibbe/naibbe_pliny_book16.txt").window(0, 8000)
    key = voytui.find_key(text, cipher="verbose", language="lat").best
    assert key.trusted
    assert (
        share_read(key.reading(text, 45), "pomiferae arbores quaeque mitioribus sucis".replace(" ", "")) > 0.9
    )


def test_self_citation_gets_no_key():
    text = voytui.load(voytui.sample_path("self-citation")).window(0, 1500)
    assert voytui.find_key(text, cipher="verbose", language="lat").key is None


def test_expected_uses_are_those_of_every_cut_and_reading():
    random = np.random.default_rng(0)
    arcs = np.array([[0, 1], [2, 3], [0, 1], [2, -1]], np.int32)
    emissions, transitions = random.random((4, 2)), random.random((2, 2))
    uses, total = np.zeros((4, 2)), 0
    for groups in ([0, 2, 0, 2], [1, 0, 2], [0, 3, 2], [0, 2, 1], [1, 1]):
        for states in product(range(2), repeat=len(groups)):
            weight = emissions[groups, states].prod() * transitions[states[:-1], states[1:]].prod()
            np.add.at(uses, (groups, states), weight)
            total += weight
    assert expected_uses(arcs, np.ones(4), emissions, transitions) == pytest.approx(uses / total)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text("abc", min_size=1, max_size=14), min_size=1, max_size=25), st.sampled_from(WAYS))
def test_a_cut_loses_no_glyph(words, way):
    text = voytui.Text.from_words(words)
    cut = stepped(text, [f"split {way} ab:2 c:3 a-:1 -bc:2.5"])
    signs = written_glyphs(cut)
    spelt = [glyphs_in(signs.glyphs[code], text, way) for code in signs.codes if code >= FIRST_GLYPH]
    assert "".join(map("".join, spelt)) == "".join(words)
    assert cut.lines is text.lines


def test_the_cheapest_cut_is_taken_and_not_the_greediest():
    text = voytui.Text.from_words(["ab", "cd"])
    assert stepped(text, ["split unbroken abc:1 d:9 ab:3 cd:3"]).words == ["ab", "cd"]


@pytest.mark.parametrize("step", ["split", "split in-words", "split somehow a:1", "split unbroken a:1 b"])
def test_a_faulty_step_is_refused(step):
    with pytest.raises(voytui.VoytuiError, match="as in `split in-words"):
        stepped(voytui.Text.from_words(["ab"]), [step])
