import regex
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import voytui
from voytui.tui.widgets.search import matching

WORDS = ["a", "b", "ab", "ba", "aab", "bab", "a-b", "a^b", "b]a", "[a", "abba", "c"]
PIECES = [*"ab.^$*+?|()[]-", "[^a]", "[^", "[^-b]", "[^]a]", r"\w", r"\W", r"\s", r"\n", r"\b", r"\B", r"\["]
PIECES += [r"(.)\1", "(?=b)", "(?<![^a])", "(?![^b])", r"\A", r"\Z", "[[:space:]]", "(?s)", "{2}"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=5).map("".join))
def test_a_pattern_finds_what_it_finds_in_each_word_alone(pattern):
    try:
        expected = [bool(regex.search(pattern, word)) for word in WORDS]
    except regex.error:
        assume(False)
    assert matching(voytui.Text.from_words(WORDS), f"/{pattern}", ()).tolist() == expected
