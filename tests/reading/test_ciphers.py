"""Ciphers under any key keep their words, and what voytui writes reads back."""

import re
from random import Random
from string import ascii_lowercase, digits, punctuation

import pytest

import voytui
from voytui.text.glyphs import spell

WRITTEN = voytui.sample_path("compendium").read_text()
WORDS = re.findall("[a-z]+", WRITTEN.lower())


def key_from(signs, seed):
    return str.maketrans(dict(zip(ascii_lowercase, Random(seed).sample(signs, 26), strict=True)))


def lines_of(tokens, length=10, between=" "):
    return "\n".join(between.join(tokens[start : start + length]) for start in range(0, len(tokens), length))


@pytest.mark.parametrize("sign", ".,-'\"|=[")
def test_a_keys_mark_is_kept_at_the_edges_of_words_in_punctuated_prose(read, sign):
    prose = re.sub(rf"[^A-Za-z.,;\s]|{re.escape(sign)}", "", WRITTEN[:6000].replace("—", " "))
    cipher = re.sub("[tT]", lambda _: sign, prose)
    words = [word.replace("t", sign) for word in re.findall("[a-z]+", prose.lower())]
    assert read(cipher).words == words


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("letters", ["", ascii_lowercase])
def test_an_alphabet_of_marks_beside_real_punctuation(read, letters, seed):
    key = key_from(re.sub("[.,]", "", letters + digits + punctuation), seed)
    words = [word.translate(key) for word in WORDS[:400]]
    stopped = [word + Random(place).choice([".", ",", *[""] * 10]) for place, word in enumerate(words)]
    text = read(lines_of(stopped))
    assert text.words == words
    assert text.readable.all()


@pytest.mark.parametrize(
    "signs", [ascii_lowercase + digits, punctuation, list(map(chr, range(0xE000, 0xE020)))]
)
def test_groups_of_five_in_any_alphabet(read, signs):
    letters = "".join(WORDS[:200]).translate(key_from(signs, 1))
    assert read(lines_of(re.findall(".{1,5}", letters))).words == list(letters)


def test_rows_of_spaced_signs_may_open_with_a_comments_mark(read):
    signs = list("".join(WORDS[:100]).translate(str.maketrans("oe", "#;")))
    assert read(lines_of(signs, 20)).words == signs


def test_morse_code_keeps_its_points(read):
    code = ".... . .-.. .-.. --- .-- --- .-. .-.. -.. - .... .. ..."
    assert read(code).words == code.split()


@pytest.mark.parametrize(("inner", "outer"), [("-", " "), (".", " "), (" ", " / "), (" ", "   ")])
def test_numbers_for_letters_keep_their_word_spaces(read, inner, outer):
    words = [inner.join(str(ord(letter) - 96) for letter in word) for word in WORDS[:200]]
    text = read(lines_of(words, 6, outer))
    assert text.has_words
    assert spell(text).lengths[text.ids].tolist() == list(map(len, WORDS[:200]))


def test_many_numbers_for_a_letter_keep_their_word_spaces(read):
    chance = Random(0)
    words = [[str(ord(letter) - 96 + 30 * chance.randrange(3)) for letter in word] for word in WORDS[:200]]
    text = read(lines_of(["-".join(word) for word in words]))
    assert spell(text).lengths[text.ids].tolist() == list(map(len, words))


def test_numbers_in_columns_have_no_words(read):
    numbers = list(map(str, Random(0).choices(range(1, 36), k=400)))
    assert read(lines_of([f"{number:>2}" for number in numbers], 20)).words == numbers


@pytest.mark.parametrize(
    ("content", "options", "is_plain"),
    [
        ("The rue, and the sage.", {}, True),
        ("L'eau est peut-être là.", {"transform": "sort-letters"}, False),
        ("In prin\ufffdpio erat verbum.", {}, False),
        ("ab cd ab", {"tokens": "characters"}, False),
    ],
)
def test_what_is_written_reads_back(command, file, read, content, options, is_plain):
    flags = [f"--{name}={value}" for name, value in options.items()]
    printed = command("text", file(content), *flags)
    text = read(content, **options)
    advised = re.search(r"give --tokens (\w+)", printed.err)
    assert printed.out == text.written()
    assert (advised is None) == is_plain
    again = read(printed.out, tokens=advised and advised[1])
    assert (again.words, again.has_words) == (text.words, text.has_words)


@pytest.mark.parametrize(
    ("width", "key"), [(10**6, {"o": "#"}), (40, {"a": ".", "t": "+", "e": "!", "n": ":"})]
)
def test_rows_are_neither_comments_nor_dotted_words(read, width, key):
    letters = "".join(WORDS[:300]).translate(str.maketrans(key))
    assert read(lines_of(letters, width, "")).words == list(letters)


def test_a_word_that_is_a_hash_may_open_a_line(read):
    words = ["#", *(word.translate(key_from(digits + "!$%&*+=@^~ABCDEF", 0)) for word in WORDS[:150])]
    words = [word.replace("7", "#") for word in words]
    assert read(lines_of(words)).words == words
