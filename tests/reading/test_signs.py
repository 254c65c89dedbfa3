"""Each sign is a letter, a word, punctuation or dirt, as the text uses it."""

import re
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits

import pytest

import voytui

WRITTEN = voytui.sample_path("compendium").read_text()
MARKS = "!$%*+/:;=?@^_~"


def enciphered(words, key):
    return [word.translate(str.maketrans(key)) for word in words]


def lines_of(words, length=10):
    return "\n".join(" ".join(words[start : start + length]) for start in range(0, len(words), length))


def share_alike(found, wanted):
    assert len(found) == len(wanted)
    return sum(one == other for one, other in zip(found, wanted, strict=True)) / len(wanted)


@pytest.mark.parametrize("sign", ";!:/?_*#7&")
@pytest.mark.parametrize("letter", "tsm")
def test_a_mark_that_stands_for_a_letter_stays_in_its_words(read, compendium, letter, sign):
    text = read(WRITTEN.replace(letter, sign).replace(letter.upper(), sign))
    # The text's own semicolons and colons cannot be told from the letter.
    assert share_alike(text.words, enciphered(compendium.words, {letter: sign})) > 0.99
    assert text.readable.all()
    assert any("as letters" in note and sign in note for note in text.notes)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("length", [150, 3000])
def test_a_cipher_under_any_key_keeps_its_words(read, compendium, seed, length):
    signs = ascii_lowercase + (ascii_uppercase if seed % 2 else "") + digits + MARKS
    key = dict(zip(ascii_lowercase, Random(seed).sample(signs, 26), strict=True))
    words = enciphered(compendium.words[:length], key)
    text = read(lines_of(words))
    assert (text.words, text.tokenising) == (words, "glyphs")


@pytest.mark.parametrize("letters", ["dn", "ts"])
def test_points_and_commas_can_be_glyphs(read, compendium, letters):
    words = enciphered(compendium.words[:500], dict(zip(letters + "eao", ".,EA0", strict=True)))
    assert read(lines_of(words)).words == words


@pytest.mark.parametrize("between", [", ", ",", ".", "-"])
def test_numbers_in_a_list_are_signs(read, between):
    numbers = list(map(str, Random(0).choices(range(1, 60), k=300)))
    text = read(between.join(numbers))
    assert (text.words, text.tokenising) == (numbers, "signs")


@pytest.mark.parametrize("seed", range(4))
def test_a_cipher_that_keeps_capitals_and_punctuation(read, compendium, seed):
    key = dict(zip(ascii_lowercase, Random(seed).sample(ascii_lowercase + digits + "$%+=", 26), strict=True))
    both = key | {letter.upper(): sign.upper() for letter, sign in key.items()}
    text = read(WRITTEN.translate(str.maketrans(both)))
    assert share_alike(text.words, enciphered(compendium.words, key)) > 0.999


@pytest.mark.parametrize("rate", [0.005, 0.02, 0.1])
def test_misread_letters_leave_prose_as_prose(read, compendium, rate):
    chance = Random(1)
    misread = {"o": "0", "l": "1", "s": "5", "e": "c", "g": "9", "i": "!"}
    text = read(
        re.sub(
            r"\B[olsegi]", lambda found: misread[found[0]] if chance.random() < rate else found[0], WRITTEN
        )
    )
    assert text.tokenising == "prose"
    assert abs(len(text) - len(compendium)) < 0.002 * len(compendium)
    assert not [word for word in text.vocabulary if re.search("[A-Z.,“]", word)]


def test_code_numbers_among_words_are_words(read, compendium):
    code = {word: str(100 + 7 * number) for number, word in enumerate(compendium.vocabulary[::5])}
    text = read(re.sub(r"[A-Za-z'’-]+", lambda word: code.get(word[0].lower(), word[0]), WRITTEN))
    assert text.words == [code.get(word, word) for word in compendium.words]


def test_numbers_that_count_up_are_not_words(read, compendium):
    words = compendium.words[:600]
    verses = [f"{start // 6 + 1} " + " ".join(words[start : start + 6]) + "." for start in range(0, 600, 6)]
    assert read(" ".join(verses)).words == words


def test_footnote_numbers_are_not_letters(read, compendium):
    marks = iter(range(10**6))
    assert (
        read(re.sub(r"(?<=[a-z])(?=[.,] )", lambda _: str(next(marks) % 9 + 1), WRITTEN)).words
        == compendium.words
    )


def test_missing_spaces_after_points_do_not_make_them_letters(read, compendium):
    assert read(re.sub(r"([,.;]) ", r"\1", WRITTEN)).words == compendium.words


def test_a_mark_for_the_manuscripts_line_ends_does_not_part_words(read, compendium):
    places = iter(range(10**6))
    marked = re.sub(r"(?<=[a-z]{2})(?=[a-z]{2})", lambda _: "" if next(places) % 20 else "|", WRITTEN)
    assert read(marked).words == compendium.words


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("Sage & rue, ⁊ salt &c.", "sage & rue ⁊ salt & c"),
        ("Take of salt ℥ ij, and stir.", "take of salt ℥ ij and stir"),
        ("die Ver⸗\nsammlung, die Versammlung", "die versammlung die versammlung"),
        ("[M]arcus et frat[er su]us in mur<o>", "marcus et frater suus in muro"),
        ("אל־הבאר", "אל הבאר"),
        ("ἀλλ’ ὁ ἀλλ\u02bc ἡ ἀλλ\u1fbd οὐ", "ἀλλ ὁ ἀλλ ἡ ἀλλ οὐ"),
        ("الكتـــاب ـ كله", "الكتاب كله"),
        ("She \u017faid \u017fhe", "she said she"),
        ("col·legi coŀlegi", "col·legi col·legi"),
        ("ᠠᠬ\u180eᠠ ᠮᠣᠷᠢ", "ᠠᠬᠠ ᠮᠣᠷᠢ"),
        ("In prin\ufffdpio erat \ufffd verbum.", "in prin?pio erat ? verbum"),
    ],
)
def test_spellings(read, written, words):
    assert read(written).words == words.split()


@pytest.mark.parametrize(
    "label",
    [
        "<verg. aen. 1.{}>\t",
        "Gen 1:{} ",
        "MAT.1.{}\t",
        "[{}] ",
        "l{}: ",
        "{:02} - ",
        "1 Kings 2:{} ",
        "TEXT: ",
    ],
)
def test_a_label_that_opens_every_line_is_left_out(read, compendium, label):
    lines = lines_of(compendium.words[:300]).split("\n")
    text = read("\n".join(label.format(number) + line for number, line in enumerate(lines, 1)))
    assert text.words == compendium.words[:300]
    assert text.format != "plain" or any("labels that open 30 lines" in note for note in text.notes)


def test_lines_that_open_with_a_hash_are_text_where_they_read_like_it(read, compendium):
    assert read("# " + WRITTEN.replace("\n\n", "\n\n# ")).words == compendium.words
    assert read(re.sub("(?m)^(?=.)", "# ", WRITTEN)).words == compendium.words
    commented = "# Typed from the scan.\n# Second draft.\n" + WRITTEN.replace("\n\n", "\n# folio 3 recto\n")
    assert read(commented).words == compendium.words


def test_a_transcribers_notation_for_a_cipher(read, compendium):
    words = enciphered(compendium.words[:400], dict(zip("etaq", "603M", strict=True)))
    broken = f"{words[200][:1]},,\n{words[200][1:]}"
    text = read(f"{lines_of(words[:200])}. [in clear] {broken} {lines_of(words[201:])}.\n<CATCHWORD 0h6>")
    assert text.words == words


@pytest.mark.parametrize(
    "names",
    [list(map(str, range(11, 99, 3))), ascii_uppercase, ["a", "b", "grr", "c", "ih", "d", "zzz", "e"] * 4],
)
def test_signs_with_spaces_between_them(read, compendium, names):
    key = {
        letter: name + letter * (len(name) > 2) for letter, name in zip(ascii_lowercase, names, strict=False)
    }
    key |= {"e": "x", "t": "y", "a": "bar", "o": "three"} if "grr" in names else {}
    signs = [key[letter] for letter in "".join(compendium.words[:400]) if letter in key]
    text = read(lines_of(signs, 20))
    assert (text.words, text.tokenising, text.has_words) == (signs, "signs", False)


def test_a_code_for_words_has_words(read, compendium):
    assert read(lines_of([str(7 * number) for number in compendium.ids[:3000]])).tokenising == "glyphs"


@pytest.mark.parametrize(("width", "between"), [(17, "\n"), (60, "\n"), (10**6, ""), (5, " ")])
def test_rows_of_characters(read, compendium, width, between):
    letters = "".join(filter(str.isalpha, "".join(compendium.words[:200]))).upper()
    letters = letters if width == 5 else letters.translate(str.maketrans("ETAO", ";.?e"))
    text = read(between.join(letters[start : start + width] for start in range(0, len(letters), width)))
    assert ("".join(text.words), text.tokenising) == (letters, "characters")
    assert text.readable.all()


def test_a_divider_does_the_work_of_the_space_across_lines(read, compendium):
    words = [word for word in compendium.words[:500] if word.isalpha()]
    running = "•".join(words)
    assert read("\n".join(running[start : start + 40] for start in range(0, len(running), 40))).words == words


@pytest.mark.parametrize(
    ("name", "tokenising", "length", "kinds"),
    [
        ("copiale", "signs", 73_252, 85),
        ("copiale_page2", "signs", 610, 85),
        ("beale1", "signs", 520, 298),
        ("beale2", "signs", 762, 182),
        ("dagapeyeff", "signs", 196, 18),
        ("cryptool_nomenclator", "signs", 346, 54),
        ("soyga_tables", "signs", 46_656, 23),
        ("zodiac408", "characters", 408, 54),
        ("dorabella", "characters", 87, 20),
        ("gold_bug", "characters", 204, 21),
    ],
)
def test_ciphers_without_words_have_their_published_sizes(corpora, name, tokenising, length, kinds):
    text = voytui.load(corpora / "ciphers" / f"{name}.txt")
    assert (text.tokenising, len(text), text.types) == (tokenising, length, kinds)


def test_the_borg_cipher_has_clean_words(corpora):
    text = voytui.load(corpora / "ciphers" / "borg_32r_46v.txt")
    assert all(re.fullmatch(r"[A-Za-z\d?]+", word) for word in text.vocabulary)
    assert {"wMd68x", "i69h6qxwn", "q?wo"} <= set(text.vocabulary)
    assert not {"mutat", "ana", "CATCHWORD"} & set(text.vocabulary)
    assert not text.readable[text.index["q?wo"]]


def test_runic_words_run_across_lines(corpora):
    koan = "".join(voytui.load(corpora / "ciphers" / "liber_primus_koan.txt").words)
    assert (len(koan), len(set(koan))) == (780, 24)
    book = voytui.load(corpora / "ciphers" / "liber_primus.txt")
    assert len(re.findall("[ᚠ-ᛪ]", "".join(book.words))) == 15_933
    assert "ᛋᚪᚳᚱᛖᛞ" in book.index
    assert "ᚳᚱᛖᛞ" not in book.index


def test_syllables_stay_in_their_words(corpora):
    tablets = voytui.load(corpora / "ciphers" / "linear_b_tablets.csv")
    assert tablets.words[:4] == ["ka-*56-so", "e-u-ko-ro", "wa-ti-jo", "pu-na-si-jo"]
    assert not [word for word in tablets.vocabulary if re.search(r"[][(),]", word)]


def test_a_code_number_among_words_is_one_glyph(read, compendium):
    words = [str(100 + len(word)) if at % 5 == 1 else word for at, word in enumerate(compendium.words[:500])]
    glyphs = {each.glyph for each in voytui.study_glyphs(read(" ".join(words))).glyphs}
    assert set(filter(str.isdecimal, glyphs)) == set(filter(str.isdecimal, words))
