"""Encodings that are detected far into a file, or in a file that has no language."""

from random import Random
from string import ascii_letters

import pytest

import voytui
from voytui.text.source import read_source

ASCII = "Boil the root in milk, and strain it well.\n" * 600
RUSSIAN = "Прошлым летом река была очень мелкой, и моя сестра собирала ягоды возле старого замка.\n"
POLISH = "Zeszłego lata rzeka była bardzo płytka, więc moja siostra zbierała jeżyny koło źródła.\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (ASCII + RUSSIAN * 5, "cp1251"),
        (ASCII + RUSSIAN * 5, "koi8-r"),
        (ASCII + POLISH * 5, "cp1250"),
        (ASCII + POLISH * 5, "iso-8859-2"),
        (ASCII + POLISH, "utf-16-le"),
        (ASCII.replace("\n", " ") + RUSSIAN * 5, "cp1251"),
        (f"<?xml version='1.0' encoding='iso-8859-2'?>\n<p>{ASCII}ą</p>", "iso-8859-2"),
        ("K+AGE-R~{<:~}Z+AOk-\n" * 20, "ascii"),
    ],
    ids=range(8),
)
def test_a_file_is_decoded_as_it_was_written(text, encoding):
    assert read_source("a.txt", None, text.encode(encoding)).body == text


@pytest.mark.parametrize("seed", range(30))
def test_a_grid_keeps_its_signs_apart_whichever_encoding_is_picked(file, seed):
    random = Random(seed)
    printed = [sign for sign in bytes(range(0x80, 0x100)).decode("cp1252", "ignore") if sign.isprintable()]
    signs = random.choices([*ascii_letters, *random.sample(printed, 20)], k=340)
    rows = ("".join(signs[start : start + 17]) for start in range(0, 340, 17))
    text = voytui.load(file("\r\n".join(rows).encode("cp1252")))
    assert text.ids.tolist() == voytui.Text.from_words(signs).ids.tolist()
