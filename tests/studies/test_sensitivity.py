import json

import numpy as np

import voytui
from voytui.studies.stability import rebound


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
    assert "Shuffled? no distinct; compatible" in " ".join(report.split())


def test_renested_sheets_keep_their_leaves_paired(transliteration):
    text = rebound(voytui.load(transliteration), seed=3, within_quires=True)
    leaves = list(dict.fromkeys(int(page[1:-1]) for page in text.column("page")))
    assert sorted(leaves) == list(range(1, 13)) != leaves
    assert [a + b for a, b in zip(leaves[:3], leaves[5:2:-1], strict=True)] == [7, 7, 7]


def test_a_very_long_text_is_judged_on_the_windows_that_its_report_uses(file):
    drawn = np.random.default_rng(0).integers(0, 60, 170_000).tolist()
    path = file(" ".join(f"w{chr(97 + each % 26)}{chr(97 + each // 26)}" for each in drawn))
    study = voytui.sensitivity(path, shuffles=2)
    whole = voytui.analyze(voytui.load(path), shuffles=2).verdicts
    assert study.runs[0].tokens == len(drawn)
    assert study.runs[0].outcome.figures["natural_p"] == whole.natural.p
    assert "4 windows of 40,000 words" in study.summary
