"""`find_key` and `voytui key`, on the samples and on ciphers made from them."""

import json
from pathlib import Path
from random import Random
from string import ascii_lowercase

import pytest

import voytui


@pytest.fixture(scope="module")
def manuscript():
    return voytui.load(voytui.sample_path("manuscript"))


@pytest.fixture(scope="module")
def verdict(manuscript):
    return voytui.find_key(manuscript)


@pytest.fixture(scope="module")
def opening(compendium):
    return " ".join(compendium.words[:1000])


def share_right(reading, plain):
    return sum(map(str.__eq__, reading, plain)) / len(reading)


def with_many_signs(plain, seed=0):
    """Three signs for each common letter and for the space, one for the rest."""
    random = Random(seed)
    numbers = [f"{ord(each)}{random.randrange(3) if each in ' etaoinshr' else 0}" for each in plain]
    return "\n".join(" ".join(numbers[start : start + 20]) for start in range(0, len(numbers), 20))


def test_the_sample_is_read(verdict, manuscript, compendium):
    assert (verdict.answer, verdict.branch, verdict.family) == ("eng", "Germanic", "Indo-European")
    assert verdict.writing == "as spelt"
    assert len(verdict.reading) >= 300
    assert " ".join(compendium.words).startswith(verdict.reading)
    assert verdict.best.read_each(manuscript.words) == compendium.words
    assert sum(each.probability for each in verdict.ranking) + verdict.none_probability == pytest.approx(1)


def test_a_readable_text_gets_no_key(compendium):
    found = voytui.find_key(compendium)
    assert (found.answer, found.readable, found.key, found.reading) == ("eng", True, None, None)
    assert "already readable" in found.summary


def test_one_changed_letter_gets_a_key(opening, read):
    assert voytui.find_key(read(opening.replace("t", "7"))).key["7"] == "t"


@pytest.mark.parametrize("seed", range(3))
def test_the_glyphs_names_do_not_matter(compendium, seed):
    plain = compendium.window(1000 * seed, 150)
    first, second = (voytui.find_key(voytui.generate("substitution", plain, seed=seed + n)) for n in (0, 9))
    assert first.ranking == second.ranking
    assert first.reading == second.reading
    assert share_right(first.reading, " ".join(plain.words)) > 0.98


@pytest.mark.parametrize(
    ("transform", "writing", "begins"),
    [
        ("reverse", "backwards", "of plants the garden lies"),
        ("reverse-lines", "backwards", "of plants the garden lies"),
        ("remove-spaces", "without spaces", "ofplantsthegardenlies"),
        ("drop-vowels", "without vowels", "f plnts th grdn ls"),
    ],
)
def test_other_writings(compendium, transform, writing, begins):
    written = voytui.apply_rules(compendium.window(0, 1500), transform=transform)
    rotated = dict(zip(ascii_lowercase, ascii_lowercase[7:] + ascii_lowercase[:7], strict=True))
    found = voytui.find_key(voytui.apply_rules(written, rotated))
    assert (found.answer, found.writing) == ("eng", writing)
    assert found.reading.startswith(begins)


def test_a_text_written_from_its_end(opening):
    found = voytui.find_key(voytui.Text.from_words(opening[::-1].split()))
    assert opening.startswith(found.reading)


def test_many_signs_for_one_letter(opening, read):
    found = voytui.find_key(read(with_many_signs(opening)))
    assert (found.answer, found.writing) == ("eng", "with many signs for one letter")
    assert share_right(found.reading, opening) > 0.98


def test_signs_for_two_letters_and_for_nothing_are_found(compendium, read):
    plain = " ".join(compendium.words[:1500])
    marked = plain.replace("th", "θ")
    with_nulls = "∅".join(marked[start : start + 47] for start in range(0, len(marked), 47))
    found = voytui.find_key(read(with_many_signs(with_nulls)))
    assert (found.key[f"{ord('θ')}0"], found.key[f"{ord('∅')}0"]) == ("th", "")
    assert found.best.pins == {}
    assert share_right(found.reading, plain) > 0.98


@pytest.mark.parametrize("kind", ["self-citation", "grille", "verbose-cipher"])
def test_generated_text_gets_no_key(kind):
    found = voytui.find_key(voytui.generate(kind, words=1000, seed=77))
    assert (found.answer, found.branch, found.writing, found.key, found.reading) == (None,) * 5
    assert found.bits < 0
    assert found.cipher is None
    assert [each.state for each in found.passages] == ["unread"]
    assert f"loses {int(-found.bits):,} bits" in found.summary
    assert not len(found.language_table())
    assert not found.best.trusted


def test_gibberish_gains_no_trust_by_repetition():
    words = voytui.generate("grille", words=40, seed=1).words
    assert voytui.find_key(voytui.Text.from_words(words * 200)).key is None


@pytest.mark.parametrize("words", [["a"], ["ab", "ba"] * 100, ["???"] * 100])
def test_too_little_is_undecided(words):
    found = voytui.find_key(voytui.Text.from_words(words))
    assert (found.short_answer, found.ranking, found.best) == ("undecided", [], None)


def test_pins_stay_and_the_rest_follows(manuscript, verdict):
    glyph_of = {letter: glyph for glyph, letter in verdict.key.items()}
    found = voytui.find_key(manuscript.window(0, 300), pins={glyph_of["v"]: "u"})
    assert found.best.pins == {glyph_of["v"]: "u"}
    assert found.confidence[glyph_of["v"]] is None
    assert found.key[glyph_of["e"]] == "e"


def test_a_pin_may_be_several_letters_a_space_or_nothing(opening):
    written = opening.replace("th", "θ").replace("e", "e0").replace(" a", "+a").replace("s", "ks")
    pins = {"θ": "th", "0": "", "+": " ", "ks": "s"}
    found = voytui.find_key(voytui.Text.from_words(written.split()), pins=pins)
    assert share_right(found.reading, opening) > 0.99


def test_pins_solve_what_is_too_short_without_them(manuscript, verdict):
    short = manuscript.window(0, 16)
    pins = {glyph: letter for glyph, letter in verdict.key.items() if letter in "etaonsl"}
    key = voytui.find_key(short, pins=pins, language="English").best
    assert share_right(key.reading(short), verdict.reading) > 0.8


def test_wrong_pins_lose_the_trust(manuscript, verdict):
    glyph_of = {letter: glyph for glyph, letter in verdict.key.items()}
    pins = {glyph_of["e"]: "k", glyph_of["t"]: "u", glyph_of["a"]: "m"}
    assert voytui.find_key(manuscript.window(0, 500), pins=pins).key is None


def test_another_language_is_tried_but_not_believed(manuscript):
    found = voytui.find_key(manuscript, language="fin")
    assert (found.answer, found.key, found.best.language) == (None, None, "fin")
    assert "English fits better" in found.summary
    with pytest.raises(voytui.VoytuiError, match=r"lat \(Latin\)"):
        voytui.find_key(manuscript, language="latinn")


def test_a_key_is_changed_without_a_search(verdict, manuscript):
    word = manuscript.words[0]
    changed = verdict.best.pinning(word[0], "i")
    assert (changed.read(word), changed.pins) == ("if", {word[0]: "i"})
    assert verdict.best.read(word) == "of"


def test_a_saved_key_reads_the_text(command, manuscript, compendium):
    assert "English" in command("key", manuscript.path, "-o", "key.txt").err
    assert voytui.load(manuscript.path, rules="key.txt").words == compendium.words
    report = json.loads(command("key", manuscript.path, "--rules", "key.txt", "--format", "json").out)
    assert report["answer"] == "eng"
    assert set(report["confidence"].values()) == {None}


def test_no_file_is_written_without_a_key(command, tmp_path, compendium):
    assert "needs none" in command("key", compendium.path, "-o", "key.txt", status=2).err
    assert not (tmp_path / "key.txt").exists()


def test_reports_carry_the_key_and_the_reading(analysis, verdict):
    assert analysis.verdicts.language.key == verdict.key
    voytui.export(analysis, "report.md")
    written = Path("report.md").read_text("utf-8")
    assert "The key" in written
    assert "garden" in written[:3000]


@pytest.mark.parametrize(
    ("name", "language", "phrase"),
    [("borg_32r_46v.txt", "lat", "et aliis"), ("copiale.txt", "deu", "hocherleuchte")],
)
def test_real_ciphers_are_read(corpora, name, language, phrase):
    found = voytui.find_key(voytui.load(corpora / "ciphers" / name))
    assert found.answer == language
    assert phrase in found.reading


@pytest.mark.parametrize("name", ["soyga_tables.txt", "beale1.txt", "dagapeyeff.txt"])
def test_hoaxes_and_unsolved_ciphers_get_nothing(corpora, name):
    found = voytui.find_key(voytui.load(corpora / "ciphers" / name))
    assert (found.answer, found.branch, found.family, found.key) == (None,) * 4


def test_a_search_for_many_signs_keeps_pinned_spaces_and_a_key_in_hand(opening, read):
    text = read(with_many_signs(opening))
    found = voytui.find_key(text, pins={"320": " "}, start=voytui.find_key(text).best)
    assert share_right(found.reading, opening) > 0.98


def test_the_wide_search_reads_a_short_text_without_spaces(compendium):
    plain = compendium.window(3000, 60)
    cipher = voytui.apply_rules(voytui.generate("substitution", plain, seed=1), transform="remove-spaces")
    key = voytui.find_key(cipher, wide=True).best
    assert share_right(key.reading(cipher), "".join(plain.words)) > 0.9


def test_a_language_that_is_left_out_is_not_named(manuscript):
    reference = voytui.load_reference()
    found = voytui.find_key(manuscript, reference=reference.without(reference.column("language") == "eng"))
    assert "eng" not in [each.code for each in found.ranking]
    assert found.branch == "Germanic"
