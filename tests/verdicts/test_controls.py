import re
from collections import Counter
from itertools import pairwise
from unicodedata import normalize

import pytest

import voytui
from voytui.control_kinds import CONTROL_KINDS


@pytest.mark.parametrize("kind", CONTROL_KINDS)
@pytest.mark.parametrize("source", [[], [voytui.sample_path("self-citation")]])
def test_each_kind_has_the_length_asked_and_follows_its_seed(command, read, kind, source):
    first, again, other = (
        command("generate", kind, *source, "--words", 500, "--seed", seed).out for seed in (1, 1, 2)
    )
    assert first == again != other
    assert read(first).words == first.split()
    assert len(first.split()) == 500


def test_what_each_rearrangement_keeps(compendium):
    words = compendium.words
    assert Counter(voytui.generate("shuffle", compendium).words) == Counter(words)
    assert set(pairwise(voytui.generate("markov", compendium).words)) <= set(pairwise([*words, words[0]]))
    assert (voytui.generate("substitution", compendium).ids == compendium.ids).all()
    spaced = voytui.generate("random-spaces", compendium).words
    assert "".join(spaced) == "".join(filter(str.isalpha, "".join(words)))
    assert len("".join(spaced)) / len(spaced) == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize("kind", ["self-citation", "grille", "verbose-cipher"])
def test_glyph_habits_are_learnt_from_the_file(compendium, kind):
    runes = voytui.Text.from_words(
        "".join(chr(0x16A0 + ord(sign) % 32) for sign in word) for word in compendium.words
    )
    assert set("".join(voytui.generate(kind, runes, words=300).vocabulary)) <= set("".join(runes.vocabulary))


def test_the_samples_are_what_their_readme_says(command):
    shuffled = command("generate", "shuffle", voytui.sample_path(), "--seed", 2).out
    hoax = command("generate", "self-citation", "--words", 8000, "--seed", 1).out
    assert shuffled == voytui.sample_path("shuffled").read_text("ascii")
    assert hoax == voytui.sample_path("self-citation").read_text("ascii")


def test_a_longer_memory_keeps_triples_and_still_wanders(compendium):
    def runs(words, size):
        return set(zip(*(words[start:] for start in range(size)), strict=False))

    source = [*compendium.words, *compendium.words[:5]]
    walked = voytui.generate("long-markov", compendium).words
    assert runs(walked, 3) <= runs(source, 3)
    assert not runs(walked, 4) <= runs(source, 4)


@pytest.mark.parametrize(("kind", "unit"), [("line-shuffle", "label"), ("page-shuffle", "page")])
def test_a_local_shuffle_keeps_each_word_in_its_unit(transliteration, kind, unit):
    text = voytui.load(transliteration)
    made = voytui.generate(kind, text)
    assert made.words != text.words
    placed = [Counter(zip(each.words, each.column(unit), strict=True)) for each in (text, made)]
    assert placed[0] == placed[1]


def test_each_disguise_keeps_the_message(compendium):
    words = compendium.words

    def made(kind):
        return voytui.generate(kind, compendium, seed=1).words

    assert "".join(made("syllables")) == "".join(words)
    assert [normalize("NFD", word).encode("ascii", "ignore").decode() for word in made("homophones")] == words
    with_fillers = iter(made("fillers"))
    assert all(word in with_fillers for word in words)
    consonants = [sorted(re.sub("[aeiou]", "", word) or word) for word in words]
    assert list(map(sorted, made("sorted-abjad"))) == consonants


def test_rare_words_move_and_common_ones_stay(compendium):
    dealt = voytui.generate("rare-shuffle", compendium).words
    common = dict(Counter(compendium.words).most_common(25))
    stayed = [a == b for a, b in zip(compendium.words, dealt, strict=True)]
    assert all(same for same, word in zip(stayed, dealt, strict=True) if word in common)
    assert Counter(dealt) == Counter(compendium.words)
    assert sum(stayed) < 0.75 * len(dealt)
