import csv
import json
from collections import Counter
from fnmatch import fnmatchcase
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import voytui
from voytui.searching import patterns
from voytui.searching.concordance import Concordance
from voytui.searching.matches import find_place
from voytui.searching.query import escaped
from voytui.studies.searches import search

WORDS = st.lists(st.text("ab", min_size=1, max_size=4), min_size=1, max_size=30)


def starts(text, query, **options):
    return [match.word for match in search(text, query, **options).matches]


@settings(max_examples=300)
@given(WORDS, st.lists(st.text("ab*?", min_size=1, max_size=5), min_size=1, max_size=3))
def test_phrases_of_wildcards_agree_with_fnmatch(words, terms):
    runs = [words[at : at + len(terms)] for at in range(len(words) - len(terms) + 1)]
    expected = [at for at, run in enumerate(runs) if all(map(fnmatchcase, run, terms))]
    found = search(voytui.Text.from_words(words), " ".join(terms))
    assert [match.word for match in found.matches] == expected
    assert {each.form: each.count for each in found.forms} == Counter(" ".join(runs[at]) for at in expected)
    assert found.total == sum(found.strip) == sum(rate.matches for rate in found.rates) == len(expected)
    assert sum(rate.words for rate in found.rates) == len(words)


@given(st.lists(st.text("a*?/\\<>=:.5[", min_size=1, max_size=3), min_size=1, max_size=10))
def test_any_word_can_be_asked_for_exactly(words):
    expected = [at for at, word in enumerate(words) if word == words[0]]
    assert starts(voytui.Text.from_words(words), escaped(words[0])) == expected


def test_counts_and_stars_narrow_a_term():
    text = voytui.Text.from_words(["ab", "b", "ab", "cb", "b", "ab"])
    assert starts(text, "*b >=2 <3") == [1, 4]
    assert starts(text, "=1 * b") == [3]
    assert starts(text, "* :starred ab", starred=["b"]) == [1, 4]


def test_a_regular_expression_and_prose_ignore_case(compendium):
    expected = [at for at, word in enumerate(compendium.words) if word[0] == "b" and word[-1] == "h"]
    assert starts(compendium, r"/^B\p{L}*h$") == starts(compendium, "B*h") == expected != []


@pytest.mark.parametrize(
    "pattern", ["/a{9999999}{99}", "/(?R)", "/(?au)a", "/(", r"/^(a|aa)+\1$", "/" + "(" * 9999]
)
def test_no_pattern_kills_or_hangs(pattern, monkeypatch):
    monkeypatch.setattr(patterns, "SECONDS", 0.5)
    with pytest.raises(voytui.VoytuiError, match="pattern"):
        search(voytui.Text.from_words(["a" * 200 + "b"]), pattern)


def test_many_stars_on_a_long_word():
    assert starts(voytui.Text.from_words(["a" * 3000, "a" * 50 + "b"]), "*a" * 40 + "*b") == [1]


def test_lines_and_pages_are_marked_and_found(read):
    text = read(
        "<f1r> <! $I=H>\n<f1r.1,@P0> kor.chol\n<f1r.2,+P0> daiin.shedy\n"
        "<f10r1> <! $I=S>\n<f10r1.1,@P0> chol.daiin.otedy.qokedy\n"
    )
    first, second = search(text, "chol.daiin", context=2).matches
    assert (first.left, first.match, first.right) == ("kor", "chol ¦ daiin", "shedy ‖ chol")
    assert (second.place, second.left) == ("f10r1.1", "daiin shedy ‖")
    rates = [(each.part, each.matches, each.per_thousand) for each in search(text, "*edy").rates]
    assert rates == [("herbal", 1, 250), ("stars", 2, 500)]
    places = {
        "f1r": 0,
        "f1": 0,
        "F1R.2": 2,
        "f10r": 4,
        "10r1": 4,
        "f10": 4,
        "f2r": None,
        "f": None,
        "kor": None,
    }
    assert {name: find_place(text, name) for name in places} == places


def test_a_number_is_a_line_only_where_it_could_be_no_word(read):
    prose = read("one two\nthree four\nfive")
    assert [find_place(prose, name) for name in ("2", "<2>", ">2", "<2", "4")] == [2, 2, None, None, None]
    code = read("11 45\n45 67\n11", tokens="signs")
    assert [find_place(code, name) for name in ("2", "<2>")] == [None, 2]


def test_characters_need_no_spaces(read):
    assert starts(read("春天的花园里春天", tokens="characters"), "春天") == [0, 6]


def test_a_words_company():
    text = voytui.Text.from_words(["chol", "dar", "chor", "dar", "chol", "ol", "chol", "hol", "cholo", "dar"])
    index = Concordance(text)
    assert index.positions(0).tolist() == [0, 4, 6]
    assert text.spelt(index.neighbours(text.index["dar"], 1)[0]) == ["chol", "chor"]
    assert set(text.spelt(index.spelt_alike(0))) == {"chor", "hol", "cholo"}
    assert index.context_order(index.occurrences(0), 1).tolist() == [0, 2, 1]


def test_the_command(command, compendium, tmp_path):
    path = voytui.sample_path("compendium")
    expected = list(pairwise(compendium.words)).count(("of", "the"))
    found = json.loads(command("search", path, "of", "the", "--format", "json", "--top", 3).out)
    assert (found["total"], len(found["matches"])) == (expected, 3)
    assert f"It occurs {expected} times" in command("search", path, "of the").out
    command("search", path, "of the", "-o", "found.csv")
    rows = list(csv.DictReader((tmp_path / "found.csv").read_text("utf-8").splitlines()))
    assert len(rows) == expected
    assert "no parts by hand" in command("search", path, "the", "--by", "hand", status=2).err
