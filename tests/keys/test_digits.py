"""Unbroken digits, and the step that cuts them."""

import numpy as np
import pytest

import voytui
from voytui.ciphers.classical import bare_words, unspaced_text
from voytui.text.steps import stepped


@pytest.mark.parametrize(
    ("step", "signs"),
    [
        ("cut ..", "12 83 45 61 2"),
        ("cut .. without 8", "12 34 56 12"),
        ("cut 1. 3.. 12.", "128 345 6 12"),
        ("cut 45 61", "1 2 8 3 45 61 2"),
    ],
)
def test_the_longest_shape_is_cut_first(step, signs):
    assert stepped(unspaced_text("128345612"), [step]).words == signs.split()


def test_a_sign_stays_on_the_line_of_its_first_digit():
    text = stepped(unspaced_text("1234567890123"), ["cut ..."])
    assert text.written() == "123 456 789 012\n3\n"


@pytest.mark.parametrize("step", ["cut", "cut a.", "cut (1+)+", "cut .. without", "cut .. without 12"])
def test_a_bad_step_is_refused(step):
    with pytest.raises(voytui.VoytuiError, match="needs the shapes"):
        stepped(unspaced_text("123"), [step])


def test_a_cut_that_leaves_nothing_is_refused():
    with pytest.raises(voytui.VoytuiError, match="leave nothing"):
        stepped(unspaced_text("111"), ["cut .. without 1"])


def test_a_straddling_checkerboard_with_a_null_is_read(compendium):
    random = np.random.default_rng(0)
    numbers = [*"0134578", *(first + second for first in "26" for second in "012345678")]
    table = dict(zip("etaoinshrdlcumwfgypbvkjxq", numbers, strict=True))
    plain = "".join(bare_words(compendium))[:400]
    digits = "".join(each + "9" * (random.random() < 0.06) for letter in plain for each in table[letter])
    found = voytui.find_key(unspaced_text(digits), cipher="digits", language="eng")
    assert found.best.steps == ("cut 2. 6. without 9",)
    assert found.reading.replace(" ", "")[:60] == plain[:60]
