import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.options import RunOptions
from voytui.studies.records import option_record, run_record
from voytui.text.glyphs import spell
from voytui.text.rules import format_rules, parse_rules
from voytui.text.steps import stepped


def read(file, written, key, **options):
    text = voytui.load(file(written, "cipher.txt"), rules=file(key, "key.txt"), **options)
    return text.written(clear=True)


@pytest.mark.parametrize(
    ("cipher", "steps", "plain"),
    [
        ("LXFOPV EF RNHR", ["vigenere lemon"], "attack at dawn"),
        ("LX?OPV EF RNHR", ["vigenere LEMON"], "at?ack at dawn"),
        ("bcd ab", ["vigenere b abcd"], "abc da"),
        ("ckmpvc pvw", ["beaufort fortification"], "defend the"),
        (
            "evlna cdtes earof odeec wiree",
            ["remove-spaces", "columns 6 3 2 4 1 5"],
            "wearediscoveredfleeatonce",
        ),
        ("wecrl teerd soeef eaoca ivden", ["remove-spaces", "rail-fence 3"], "wearediscoveredfleeatonce"),
        ("cbd fae", ["remove-spaces", "rail-fence 3 2"], "abcdef"),
        ("eerht owt\neno", ["backwards"], "one two\nthree"),
        ("owt eno\neerht", ["reverse-lines"], "one two\nthree"),
        ("dear sir eno\nowt yours", ["clear 0-2,4-5", "reverse"], "[dear sir] one\ntwo [yours]"),
        ("a b c d e", ["clear 1-2", "clear 0-2"], "[a b c] d e"),
    ],
)
def test_a_file_of_steps_gives_the_reading(file, cipher, steps, plain):
    assert read(file, cipher, format_rules({}, steps=steps), tokens="glyphs") == plain + "\n"


def test_steps_come_before_the_replacements_which_spare_clear_text(file):
    key = format_rules({"<start>a": "x"}, steps=["clear 0-1", "reverse"])
    assert read(file, "aha ab ba", key, tokens="glyphs") == "[aha] ba xb\n"


def test_clear_text_keeps_its_place_when_signs_become_words(file):
    key = format_rules({"1": "a", "2": " "}, steps=["clear 7-8"])
    assert read(file, "1 1 1 1 1 1 2 9 1 2 1 2 1", key, tokens="signs") == "aaaaaa [9] a a a\n"


SIGN = st.sampled_from(["<step>", "step", "#", "=", "reverse", "<step>reverse", "<step> reverse"])
STEP = st.sampled_from(["reverse", "cut 1 # 2  = 3", "split a = b", "columns 2 1"])


@given(st.dictionaries(SIGN, SIGN), st.lists(STEP, max_size=4))
def test_steps_and_rules_are_never_confused(rules, steps):
    written = format_rules(rules, ["<step> reverse"], steps)
    assert written.startswith(f"# voytui rules {2 if steps else 1}\n")
    assert (parse_rules(written), parse_rules(written).steps) == (rules, tuple(steps))


@pytest.mark.parametrize(
    "step",
    [
        *("revers", "reverse 2", "backwards 2", "columns", "columns 1 1", "columns 0 1", "columns a"),
        *("rail-fence 1", "rail-fence x", "vigenere", "vigenere é", "beaufort a aa"),
        *("clear", "clear 2-1", "clear 0-3"),
    ],
)
def test_a_bad_step_is_refused(step):
    with pytest.raises(voytui.VoytuiError, match="step"):
        stepped(voytui.Text.from_words(["ab", "cd", "ef"]), [step])


def test_steps_are_remembered_and_count_in_the_digest(file):
    path = file("ab cd ef", "cipher.txt")
    digests = set()
    for steps in ((), ("reverse",), ("backwards",)):
        text = voytui.load(path, rules=file(format_rules({"a": "x"}, steps=steps), "key.txt"))
        digest = run_record(text, RunOptions()).options["rules_sha256"]
        assert (text.steps, digest) == (steps, option_record(text.options, RunOptions())["rules_sha256"])
        digests.add(digest)
    assert len(digests) == 3


@pytest.mark.parametrize(
    ("cipher", "tokens", "more", "glyphs"),
    [
        ("1 7 2", "signs", {}, ["a", "⟨7⟩", "b"]),
        ("172", "characters", {}, ["a", "⟨7⟩", "b"]),
        ("1 7 2", "signs", {"2": " "}, ["a", "⟨7⟩"]),
        ("172", "glyphs", {}, ["a", "⟨7⟩", "b"]),
    ],
)
def test_a_code_is_one_glyph(file, cipher, tokens, more, glyphs):
    text = voytui.load(file(cipher, "cipher.txt"), tokens=tokens)
    assert spell(voytui.apply_rules(text, {"1": "a", "7": "⟨7⟩", "2": "b"} | more)).glyphs[1:] == glyphs
