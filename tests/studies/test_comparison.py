import json

import pytest

import voytui
from voytui.studies.stability import rebound


def test_currier_a_and_b(voynich):
    found = voytui.compare(voynich, by="currier").to_dict()
    a, b = found["parts"]
    assert (a["tokens"], b["tokens"], found["window"], a["windows"]) == (11_415, 23_205, 3805, 3)
    assert {"chedy", "shedy"} <= {mark["word"] for mark in b["marks"]}


def test_a_shuffle_differs_in_order_and_not_in_spelling(compendium):
    found = voytui.compare(compendium, controls=["shuffle"], languages=["lat"]).to_dict()
    assert found["columns"] == ["compendium.txt", "shuffle", "Latin (reference)"]
    rows = found["measurements"]
    assert found["columns"][:2] in rows["m_G"]["pairs"]
    assert found["columns"][:2] not in rows["h2"]["pairs"]
    assert all(cell["low"] <= cell["value"] <= cell["high"] for cell in rows["k"]["columns"].values())


def test_halves_of_books_outside_the_reference_seldom_differ(corpora):
    flags = []
    for path in (corpora / "gutenberg").glob("*.xz"):
        found = voytui.compare(voytui.load(path, max_words=24_000).windows(12_000, 2)).to_dict()
        flags += [row["differs"] for row in found["measurements"].values()]
    assert sum(flags) / len(flags) <= 0.08


@pytest.mark.parametrize(
    ("options", "cause"),
    [({}, "needs two texts"), ({"by": "hand"}, "no hand marks"), ({"languages": ["xxx"]}, "no language")],
)
def test_comparisons_that_cannot_be_made(compendium, options, cause):
    with pytest.raises(voytui.VoytuiError, match=cause):
        voytui.compare(compendium, **options)


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_the_compare_command(command, transliteration, format):
    assert "Hand 1 and Hand 2" in command("compare", transliteration, "--by", "hand", "--format", format).out
    assert (
        "Marks of pages.txt"
        in command("compare", transliteration, voytui.sample_path(), "--format", format).out
    )


def test_sensitivity_tries_each_choice(command, transliteration):
    found = json.loads(command("sensitivity", transliteration, "--format", "json").out)
    assert [run["change"] for run in found["runs"]] == [
        *("as read", "uncertain spaces join", "glyph groups eva", "labels out"),
        *("bifolios renested", "bifolios in any order", "seed 1", "seed 2"),
    ]
    assert found["verdicts"]["language"] == {"stable": True, "answers": [None]}
    assert {each["stable"] for each in found["keywords"]} == {True, False}


def test_sensitivity_marks_an_answer_that_changes(command):
    report = command("sensitivity", voytui.sample_path(), voytui.sample_path("shuffled")).out
    assert "Shuffled? no distinct, compatible" in " ".join(report.split())


def test_renested_sheets_keep_their_leaves_paired(transliteration):
    text = rebound(voytui.load(transliteration), seed=3, within_quires=True)
    leaves = list(dict.fromkeys(int(page[1:-1]) for page in text.column("page")))
    assert sorted(leaves) == list(range(1, 13)) != leaves
    assert [a + b for a, b in zip(leaves[:3], leaves[5:2:-1], strict=True)] == [7, 7, 7]
