"""Texts that a key reads only in part, and keys that the user brings."""

import csv
import json
from string import ascii_lowercase

import pytest

import voytui
from voytui.ciphers.library import library_of
from voytui.ciphers.passages import CLEAR, states_of
from voytui.reference.key_tables import SPELT


def shifted(words, by):
    table = str.maketrans(ascii_lowercase, ascii_lowercase[by:] + ascii_lowercase[:by])
    return [word.translate(table) for word in words]


def states(found):
    return [each.state for each in found.passages]


@pytest.fixture(scope="module")
def words(compendium):
    return compendium.words[1000:1400]


def test_a_key_that_changes_midway_reads_only_its_half(words):
    found = voytui.find_key(voytui.Text.from_words(shifted(words[:240], 7) + shifted(words[240:], 11)))
    assert states(found) == ["read", "unread"]
    assert found.passages[0].end == pytest.approx(240, abs=4)
    assert found.short_answer == "English, in part"
    assert "stays unread" in found.brief
    assert found.reading.split()[:12] == words[:12]


def test_clear_text_is_kept_and_the_cipher_after_it_is_read(words, file, command):
    path = file(" ".join(words[:260] + shifted(words[260:], 7)))
    found = voytui.find_key(voytui.load(path))
    assert (states(found), found.readable) == (["clear", "read"], False)
    command("key", path, "-o", "key.txt")
    for printed in (command("key", path, "--reading"), command("text", path, "--rules", "key.txt")):
        read = printed.out.replace("[", "").replace("]", "").split()
        assert sum(map(str.__eq__, read, words)) > 0.97 * len(words)


def test_exchanged_letters_need_a_key_but_an_old_spelling_does_not(words):
    def found(old, new):
        return voytui.find_key(
            voytui.Text.from_words(each.translate(str.maketrans(old, new)) for each in words)
        )

    assert found("bgkpv", "gkpvb").key["g"] == "b"
    assert found("vjy", "uii").readable


def test_a_short_plain_text_pays_for_no_key(words):
    assert voytui.find_key(voytui.Text.from_words(words[:14])).readable


def test_rules_are_tested_and_not_replaced(words, file):
    path = file(" ".join(shifted(words, 7)))

    def under(shift, **more):
        rules = dict(zip(shifted(ascii_lowercase, shift), ascii_lowercase, strict=True)) | more
        return voytui.analyze(voytui.apply_rules(voytui.load(path), rules)).verdicts.language

    right, wrong = under(7), under(8)
    assert (right.answer, wrong.answer, wrong.reading) == ("eng", None, None)
    assert wrong.bits < 0 < right.bits
    assert "does not read" in wrong.brief
    assert under(7, **{"<start>aol<end>": "the"}).answer == "eng"


def test_pinning_the_whole_key_gives_the_bits_of_finding_it(words):
    text = voytui.Text.from_words(shifted(words, 7))
    found = voytui.find_key(text)
    assert voytui.find_key(text, pins=found.key).bits == pytest.approx(found.bits, abs=1)


def test_a_key_found_under_a_transform_gives_its_reading_back(words, file, command):
    path = file(" ".join(word[::-1] for word in shifted(words, 7)))
    command("key", path, "--transform", "reverse", "-o", "key.txt")
    assert voytui.load(path, rules="key.txt").words == words


def test_a_saved_key_marks_the_glyphs_that_it_does_not_read(compendium, file, command):
    path = file(" ".join(shifted([*compendium.words[:700], "ж", *compendium.words[700:]], 7)))
    command("key", path, "-o", "key.txt")
    assert voytui.load(path, rules="key.txt").words[700] == "?"


def test_the_reading_has_its_word_spaces_restored(words, file, command):
    printed = command("key", file("".join(shifted(words, 7))), "--reading").out.split()
    assert len(set(printed) & set(words)) > 0.75 * len(set(words))


def test_counts_are_those_of_the_whole_text(compendium):
    counts = {each.glyph: each.count for each in voytui.find_key(compendium).best.entries}
    assert counts["e"] == "".join(compendium.words).count("e")


@pytest.mark.parametrize("row", range(4))
def test_the_shared_answers(corpora, command, row):
    cases = corpora.parent / "cases"
    with (cases / "answers.tsv").open(encoding="utf-8") as table:
        case = list(csv.DictReader(table, delimiter="\t"))[row]
    printed = " ".join(command("key", cases / case["file"]).out.split())
    assert case["must_say"] in printed
    assert not case["must_not_say"] or case["must_not_say"] not in printed
    assert json.loads(command("key", cases / case["file"], "--format", "json").out)["answer"] == "eng"


def test_signs_that_are_no_letters_are_never_clear_text(compendium):
    """The word spaces between them must not count for a language."""
    words = ["".join(chr(0xE000 + ord(letter)) for letter in word) for word in compendium.words[:400]]
    library = library_of(voytui.load_reference())
    # Such a table has met rare letters at the ends of words.
    for table in [
        place for place, code in enumerate(library.searcher.codes) if code in ("chu", "orv", "amh")
    ]:
        model = library.searcher.model(table, SPELT)
        assert CLEAR not in states_of(voytui.Text.from_words(words), None, model, may_be_clear=True)
