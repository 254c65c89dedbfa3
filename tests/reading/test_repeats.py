"""Slips in preparing a file must not move its verdicts."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.engine.glyphs import glyph_statistics
from voytui.text.repeats import LEAST_SHARE, repeated_tokens

WRITTEN = voytui.sample_path("compendium").read_text()


@given(st.lists(st.integers(0, 2), max_size=300), st.sampled_from([2, 4, 8]))
def test_repeats_agree_with_a_plain_search(ids, length):
    seen = set()
    wanted = np.zeros(len(ids), bool)
    for start in range(len(ids) - length + 1):
        run = tuple(ids[start : start + length])
        wanted[start : start + length] |= run in seen
        seen.add(run)
    found = repeated_tokens(np.array(ids, np.int32), length)
    assert found.tolist() == (wanted & (wanted.sum() >= LEAST_SHARE * len(ids))).tolist()


@pytest.mark.parametrize(
    "again", [WRITTEN, "\n".join(WRITTEN.split("\n")[200:400])], ids=["whole", "quarter"]
)
def test_a_long_repeat_is_noted_and_left_out_of_the_verdicts(read, compendium, again):
    text = read(WRITTEN + "\n" + again)
    assert any("repeat long earlier passages" in note for note in text.notes)
    assert text.without_repeats.words == compendium.words
    assert voytui.analyze(text).verdicts.figures() == voytui.analyze(compendium).verdicts.figures()


def test_refrains_are_not_repeats(read, compendium):
    refrain = " ".join(compendium.words[:25])
    text = read(WRITTEN.replace("\n\n", f"\n{refrain}\n"))
    assert text.without_repeats is text


def test_a_word_that_has_run_together_moves_no_figure(compendium):
    words = compendium.words[:1500]
    slipped = voytui.Text.from_words([*words[:700], "".join(words[:70]), *words[700:]])
    assert glyph_statistics(slipped) == pytest.approx(glyph_statistics(voytui.Text.from_words(words)))


def test_a_text_without_words_is_not_judged_by_its_words(read, compendium):
    text = read(" ".join("".join(compendium.words[:1000])))
    verdicts = voytui.analyze(text).verdicts
    assert (text.tokenising, verdicts.natural.answer) == ("signs", "undecided")
    assert "read as signs" in verdicts.natural.summary
