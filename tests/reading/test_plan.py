"""The plan of reading: what is chosen, what each option overrides, and clear text among cipher."""

import csv
import re
from random import Random
from string import ascii_lowercase, ascii_uppercase

import pytest

import voytui
from voytui.text.glyphs import spell

WORDS = re.findall("[a-z]+", voytui.sample_path("compendium").read_text().lower())
LETTERS = "".join(WORDS[:100])


def enciphered(names, seed=0):
    key = dict(zip(ascii_lowercase, Random(seed).sample(list(names), 26), strict=True))
    return [key[letter] for letter in LETTERS]


def cut(items, shortest, longest, seed=0):
    chance, pieces = Random(seed), []
    while items:
        length = chance.randint(shortest, longest)
        pieces.append(items[:length])
        items = items[length:]
    return pieces


NUMBERS = enciphered(map(str, range(10, 99)))
DIGITS = "".join(NUMBERS)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("shortest", "longest", "between"), [(8, 60, "\n"), (5, 5, " "), (10, 10, " "), (9999, 9999, "")]
)
def test_unbroken_digits_lose_nothing(read, shortest, longest, between, seed):
    content = between.join(cut(DIGITS, shortest, longest, seed))
    assert (read(content).words, read(content).tokenising) == (list(DIGITS), "characters")
    assert read(content, sign_width=2).words == NUMBERS


def test_a_sign_that_is_cut_short_is_kept_and_noted(read):
    text = read("1234 5\n67", sign_width=3)
    assert (text.words, text.tokenising) == (["123", "456", "7"], "signs")
    assert any("fewer than 3" in note for note in text.notes)


@pytest.mark.parametrize(
    "names",
    [
        [row + column for row in "ADFGVX" for column in "ADFGVX"],
        [first + rest for first in "KvqZm" for rest in ("", "i", "v", "L3", "14", "x")],
    ],
)
def test_short_names_are_signs(read, names):
    signs = enciphered(names)
    text = read("\n".join(map(" ".join, cut(signs, 10, 20))))
    assert (text.words, text.tokenising) == (signs, "signs")


def test_a_list_of_words_is_no_cipher_in_rows(read):
    assert read("\n".join(dict.fromkeys(WORDS[:300]))).tokenising == "prose"


def test_a_comment_goes_and_a_row_that_opens_with_its_mark_stays(read):
    rows = cut("".join(enciphered(ascii_uppercase)), 17, 17)
    rows[3] = "#" + rows[3][1:]
    assert read("# Copied from the scan\n" + "\n".join(rows)).words == list("".join(rows))


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp1253", "cp1255", "cp1256", "cp1258", "cp874"])
def test_a_grid_keeps_its_signs_apart_in_any_encoding(read, encoding):
    high = bytes(range(128, 256)).decode(encoding, "ignore").encode(encoding)
    signs = list(high + 4 * ascii_uppercase.encode() * 2)
    Random(0).shuffle(signs)
    text = read(b"\n".join(map(bytes, cut(signs, 17, 17))), encoding=encoding)
    first_seen = list(dict.fromkeys(signs))
    assert text.ids.tolist() == list(map(first_seen.index, signs))


@pytest.mark.parametrize("index", ["₂", "2"])
def test_a_syllables_index_stays(read, index):
    words = f"ka-ra{index} pa{index}-no ku-ra si-da-ro ne-wo ka-ra".split()
    assert read(" ".join(words)).words == words


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shape", ["{}", "[{}]", "<<{}>>"])
@pytest.mark.parametrize("between", [" ", ""])
def test_clear_text_stays_in_place_and_the_cipher_reads_as_alone(read, between, shape, seed):
    clear = iter(cut([word.title() + "," for word in WORDS[200:900] if len(word) > 1], 3, 9, seed))
    chunks, wanted = [], []
    for stretch in cut(NUMBERS, 10, 50, seed):
        phrase = next(clear)
        chunks += f"{shape.format(' '.join(phrase))} {between.join(stretch)}".split()
        wanted += [*phrase, *(stretch if between else "".join(stretch))]
    content = "\n".join(map(" ".join, cut(chunks, 12, 12)))
    text = read(content)
    assert text.words == (NUMBERS if between else list(DIGITS))
    assert text.with_clear.words == wanted
    assert text.clear.tolist() == [not token.isdecimal() for token in wanted]
    assert read(content, sign_width=2).words == NUMBERS


def test_brackets_may_hold_the_cipher(read):
    stretches = [f"and so we say [{' '.join(stretch)}]" for stretch in cut(NUMBERS, 30, 40)]
    assert read("\n".join(stretches)).words == NUMBERS


def test_brackets_and_tables_in_prose_are_no_clear_text(read):
    lines = [" ".join(line) for line in cut(WORDS[:600], 10, 10)]
    bracketed = [f"[{line}]" if number % 3 else line for number, line in enumerate(lines)]
    table = " ".join(map(str, range(400)))
    assert read("\n".join(bracketed)).words == read("\n".join([*lines, table])).words == WORDS[:600]


def test_clear_text_follows_windows_and_rules(read):
    text = read("[Dear sir] 1 2 3 [and so] 4 5\n6 7 [Yours]", tokens="signs", clear_text="[]")
    assert text.written() == "1 2 3 4 5\n6 7\n"
    assert text.window(1, 4).written(clear=True) == "2 3 [and so] 4 5\n"
    read_out = voytui.apply_rules(text, {"1": "a", "6": ""})
    assert read_out.written(clear=True) == "[Dear sir] a 2 3 [and so] 4 5\n7 [Yours]\n"


def test_decode_tags_hold_clear_text(read):
    text = read("#IMAGE NAME: 1r.jpg\n1 2 , <CLEARTEXT IT et, il?\npapa> 3 4 , 5 <CATCHWORD 9>")
    assert (text.words, text.with_clear.words) == (["12", "34", "5"], ["12", "et,", "il?", "papa", "34", "5"])


@pytest.mark.parametrize(
    ("content", "options", "words"),
    [
        ("ab+cd+ef", {"word_gap": "+"}, "ab cd ef"),
        ("ab cd", {"word_gap": "none"}, "a b c d"),
        ("ab•cd•" * 6, {"word_gap": "space", "letters": "•"}, "ab•cd•" * 6),
        ("ka-ra ti-a", {"sign_gap": "-"}, "{ka}{ra} {ti}a"),
        ("ka-ra ti-a", {"sign_gap": "-", "tokens": "signs"}, "ka ra ti a"),
        ("ka ra ti", {"sign_gap": " "}, "ka ra ti"),
        ("a. bb., c. d.", {"sign_gap": "space", "word_gap": ","}, "a{bb} cd"),
        ("a b  c d", {"word_gap": "spaces"}, "ab cd"),
        ("1 2 3, 4 5, " * 5, {"word_gap": ","}, "123 45 " * 5),
        ("11 12 13 14 15 " * 5, {"word_gap": "none"}, None),
        ("The ;op, 7he end.", {"letters": ";7"}, "the ;op 7he end"),
        ("a.b c,d", {"letters": ".", "tokens": "glyphs"}, "a.b c d"),
        ("one (two three) four", {"clear_text": "()"}, "one four"),
        ("x y one\nz w two", {"labels": 2}, "one two"),
        ("# note\nl1: one\nl2: two\nl3: three", {"labels": 0, "tokens": "glyphs"}, None),
    ],
)
def test_each_part_can_be_given(read, content, options, words):
    assert read(content, **options).words == (words or content).split()


@pytest.mark.parametrize(
    "options",
    [
        {"sign_width": 0},
        {"sign_width": 2, "tokens": "prose"},
        {"clear_text": "brackets"},
        {"word_gap": "blank"},
    ],
)
def test_a_part_that_means_nothing_is_refused(read, options):
    with pytest.raises(voytui.VoytuiError, match="--" + next(iter(options)).replace("_", "-")):
        read("one two", **options)


def test_a_question_mark_that_is_named_a_letter_is_readable(read):
    assert read("o?e two", tokens="glyphs", letters="?").readable.all()


def test_notes_print_the_plan(command, file):
    rows = ["-".join(str(ord(letter) - 96) for letter in word) for word in WORDS[:100]]
    lines = [f"r.{number} " + " ".join(row) for number, row in enumerate(cut(rows, 5, 5), 1)]
    printed = command("text", file("\n".join(lines)), "--notes").err
    plan = dict(re.findall(r"(?m)^--([\w-]+) +(\S+)$", printed))
    assert {"tokens": "glyphs", "word-gap": "space", "sign-gap": "-", "labels": "1"}.items() <= plan.items()


def test_the_archives_ciphers_have_their_signs(corpora):
    folder = corpora / "archive"
    rows = csv.DictReader((folder / "index.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    for row in rows:
        text = voytui.load(folder / row["file"])
        written = (folder / row["file"]).read_text("utf-8")
        if text.tokenising == "signs":
            assert text.words == written.split(), row["file"]
        elif text.tokenising == "characters":
            assert len(text) == int(row["signs"]), row["file"]
        else:
            assert row["file"][:4] in ("agad", "amme", "andr", "anov")
            assert len(text) == len(written.split()), row["file"]
    text = voytui.load(folder / "andreae1616.txt")
    assert spell(text).lengths[text.ids].sum() == 168


@pytest.mark.parametrize(
    ("name", "clear"),
    [("agad1757", "Monsieur Moi"), ("forster1644", "ie vous en"), ("geleen1633", "Soviel nun anfangs")],
)
def test_a_cipher_as_transcribed_has_the_signs_of_the_cipher_alone(corpora, name, clear):
    text = voytui.load(corpora / "archive" / "as_transcribed" / f"{name}_raw.txt")
    assert text.words == voytui.load(corpora / "archive" / f"{name}.txt").words
    assert text.clear_text[0].words.startswith(clear)


def test_an_archives_unbroken_digits(corpora):
    text = voytui.load(corpora / "archive" / "as_transcribed" / "labbe1577_unbroken.txt")
    assert text.words == list("".join((corpora / "archive" / "labbe1577.txt").read_text().split()))
