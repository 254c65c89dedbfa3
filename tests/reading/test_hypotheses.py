import inspect
import json
from dataclasses import fields
from string import ascii_lowercase

import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.options import TRANSFORMS, ReadingOptions
from voytui.text.glyphs import spell
from voytui.text.rules import format_rules

KEY = dict(zip("qhkrmbdotnexjzavupyclfsigw", ascii_lowercase, strict=True))
WORDS = st.lists(st.text("abcd", min_size=1, max_size=5), min_size=1, max_size=30)


def under(written, rules=None, transform=(), **options):
    return " ".join(
        voytui.apply_rules(voytui.Text.from_words(written.split(), **options), rules, transform).words
    )


def test_the_sample_under_its_key_is_the_compendium(file, command, compendium):
    key = file(format_rules(KEY), "key.txt")
    text = voytui.load(voytui.sample_path("manuscript"), rules=key)
    assert text.words == compendium.words
    assert text.original.words == voytui.load(voytui.sample_path("manuscript")).words
    assert command("text", voytui.sample_path("manuscript"), "--rules", key).out.split() == compendium.words


@given(WORDS, st.dictionaries(st.sampled_from("abcd"), st.text("abcd ", max_size=3), min_size=1))
def test_rules_for_single_glyphs_agree_with_translate(words, rules):
    wanted = " ".join(words).translate(str.maketrans(rules)).split()
    if wanted:
        assert under(" ".join(words), rules).split() == wanted
    else:
        with pytest.raises(voytui.VoytuiError, match="leave nothing"):
            under(" ".join(words), rules)


@pytest.mark.parametrize(
    ("written", "rules", "wanted"),
    [
        ("chol col", {"c": "x", "ch": "k"}, "kol xol"),
        ("yky y", {"y<end>": "us", "<start>y": "con", "<start>y<end>": "et"}, "conkus et"),
        ("o@221; o2", {"2": "x"}, "o@221; ox"),
        ("or aiin ol aiin", {"r a": "ra"}, "oraiin ol aiin"),
        ("abxc d", {" ": "y", "x": " "}, "ab cyd"),
        ("ab c", {" ": ""}, "a b c"),
        ("e\u0331e", {"e": "x"}, "e\u0331x"),
    ],
)
def test_rules(written, rules, wanted):
    assert under(written, rules) == wanted


def test_a_glyph_group_is_replaced_only_whole():
    assert under("chol col", {"c": "x"}, glyph_groups="ch") == "chol xol"


def test_a_key_in_capitals_fits_prose(read):
    assert read("Abc, cab.", replace="A=x,B=y").words == ["xyc", "cxy"]


def test_a_key_for_signs_makes_words_across_lines(read, file):
    key = file("grr = <space>\nbar = th\n1 = e\n12 = n\nzz =\na b = d", "key.txt")
    text = read("bar 1 grr 1 zz\n12 a b grr grr lip 1", tokens="signs", rules=key)
    assert (text.words, text.has_words) == (["the", "end", "⟨lip⟩e"], True)
    assert spell(text).lengths.tolist() == [3, 3, 2]
    assert [row["line"] for row in text.rows()] == [1, 1, 2]


def test_signs_merge_and_stay_signs(read):
    text = read("12 1 grr 2 12", tokens="signs", replace="1=12,grr=")
    assert (text.words, text.tokenising) == (["12", "12", "2", "12"], "signs")


@pytest.mark.parametrize(
    ("transform", "wanted"),
    [
        ("drop-vowels", "rm vrmq cn"),
        ("sort-letters", "aamr eimqruuv a acnō"),
        ("reverse", "amra euqmuriv a ōnac"),
        ("reverse-lines", "ōnac a euqmuriv amra"),
        ("drop-vowels,reverse", "mr qmrv nc"),
        ("drop-vowels,remove-spaces", "r m v r m q c n"),
    ],
)
def test_transforms(transform, wanted):
    assert under("arma virumque a canō", transform=transform) == wanted


def test_abbreviating_shortens_words_and_can_be_undone(compendium):
    short = voytui.apply_rules(compendium, transform="abbreviate")
    assert len("".join(short.words)) < 0.9 * len("".join(compendium.words))
    signs = dict(item.split() for item in short.changes[0].partition(": ")[2].rstrip(".").split(", "))
    assert (
        voytui.apply_rules(short, {sign: meant.strip("-") for sign, meant in signs.items()}).words
        == compendium.words
    )


@pytest.mark.parametrize("name", TRANSFORMS)
def test_every_transform_keeps_the_pages(transliteration, name):
    text = voytui.load(transliteration, transform=name, currier="B")
    assert set(text.column("page")) == set(text.original.column("page"))
    assert text.words != text.original.words


def test_a_result_follows_the_content_of_the_rules(file, command):
    def report():
        return json.loads(
            command("report", file("okal otal opal"), "--rules", "k.txt", "--format", "json").out
        )

    file("k = t", "k.txt")
    first = report()
    file("k = t\np = t", "k.txt")
    second = report()
    assert (first["text"]["types"], second["text"]["types"]) == (2, 1)
    assert first["run"]["rules_sha256"] != second["run"]["rules_sha256"]


def test_the_rules_file_is_never_overwritten(file, command):
    key = file("k = t", "key.txt")
    command("text", file("okal"), "--rules", key, "-o", key, status=2)
    with pytest.raises(voytui.VoytuiError):
        voytui.export(voytui.analyze(voytui.load(file("okal"), rules=key)), key)
    assert key.read_text() == "k = t"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"transform": "shout"}, "one of drop-vowels"),
        ({"transform": "remove-spaces,reverse"}, "before remove-spaces"),
        ({"replace": "k=t p=f"}, "with commas between"),
        ({"replace": "k"}, "is not one rule"),
        ({"rules": "nowhere.txt"}, "does not exist"),
    ],
)
def test_bad_hypotheses_are_refused(read, options, cause):
    with pytest.raises(voytui.VoytuiError, match=cause):
        read("okal otal", **options)


def test_the_text_command(file, command):
    path = file("Okal, otal.\n\nDaiin!")
    assert command("text", path).out == "okal otal\ndaiin\n"
    assert command("text", path, "--transform", "remove-spaces").out == "okalotal\ndaiin\n"
    printed = command("text", path, "--replace", "k=t,z=x", "--with-original")
    assert printed.out == "1  okal otal\n   otal otal\n\n3  daiin\n   daiin\n\n"
    assert "matched nothing: z" in printed.err


def test_rows(transliteration):
    text = voytui.load(transliteration)
    rows = text.rows()
    assert [row["word"] for row in rows] == text.words
    wanted = {"page": "f1v", "line": "f1v.2", "place": 3, "currier": "A", "section": "H", "$F": "a"}
    assert rows[312].items() >= wanted.items()
    assert json.loads(json.dumps(rows[:5])) == rows[:5]


def test_load_shows_every_reading_option():
    shown = inspect.signature(voytui.load).parameters
    assert all(shown[each.name].default == each.default for each in fields(ReadingOptions))


@pytest.mark.parametrize("old", ["a", "a b"])
@pytest.mark.parametrize(
    ("new", "limit"), [("x" * 900_000, "256 MB"), ("x " * 30_000, "20 million")], ids="ab"
)
def test_the_limits_count_a_text_after_its_rules(old, new, limit):
    text = voytui.Text.from_words(["a", "b"] * 1000)
    with pytest.raises(voytui.VoytuiError, match=f"under these rules is over the limit of {limit}"):
        voytui.apply_rules(text, {old: new})


def test_the_longest_of_many_nested_rules_wins():
    rules = {"a" * length: f"{length}," for length in range(1, 30)}
    assert voytui.apply_rules(voytui.Text.from_words(["a" * 40, "aab"]), rules).words == ["29,11,", "2,b"]
