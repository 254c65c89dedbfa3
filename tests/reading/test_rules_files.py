import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.text.rules import digest_of_rules, format_rules, parse_rules, read_rules


@pytest.mark.parametrize("line", ["k = t", "k t", "k\tt", "k=t", "k -> t", "k→t", "k,t", " k : t  # why"])
def test_rules_as_people_type_them(line):
    assert parse_rules(f"# gallows\n\n{line}\r\n") == {"k": "t"}


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("# = e", {"#": "e"}),
        ("# e", {"#": "e"}),
        ("= = e", {"=": "e"}),
        ("k = #", {"k": "#"}),
        ("k =", {"k": ""}),
        ("k = # a null", {"k": ""}),
        ('k = " "', {"k": " "}),
        ("grr bar = ch", {"grr bar": "ch"}),
        ("# so k = t", {}),
    ],
)
def test_any_sign_can_be_replaced(line, rule):
    assert parse_rules(line) == rule


SIDE = st.text("ab#=->:,→ ;ᚠ", min_size=1, max_size=3)


@given(st.dictionaries(SIDE, SIDE | st.just("")))
def test_what_is_written_is_read_back(rules):
    assert parse_rules(format_rules(rules, ["A remark\nof two lines."])) == rules


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("k = t\nthis is prose", "Line 2 of key.txt is not a rule"),
        ("k = t\nk = p", "Line 2 of key.txt gives `k` a second meaning"),
        ("# voytui rules 3\nk = t", "later voytui"),
    ],
)
def test_bad_rules_are_refused(file, written, cause):
    with pytest.raises(voytui.VoytuiError, match=cause):
        read_rules(file(written, "key.txt"))


def test_the_digest_follows_the_meaning():
    assert digest_of_rules(parse_rules("a b\nc d")) == digest_of_rules(parse_rules("# so\nc=d\na=b"))
    assert digest_of_rules({"a": "b"}) != digest_of_rules({"a": "c"})
