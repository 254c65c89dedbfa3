import json

import numpy as np
import pytest

import voytui
from voytui.models.natural import model
from voytui.models.natural.judge import PART, judge_for
from voytui.reference.catalogue import find_texts
from voytui.report.export import render_findings
from voytui.report.reference_reports import evaluation_document
from voytui.training import naturalness as part
from voytui.training.evaluation import natural_holdouts
from voytui.training.evaluation.error_rates import evaluate
from voytui.training.figure_store import FigureStore
from voytui.training.parts import Build, build_parts


@pytest.fixture
def own(file, compendium, monkeypatch):
    """A reference with a naturalness model of its own, from fewer texts than are really asked for."""
    monkeypatch.setattr(model, "LEAST_TEXTS", 10)
    monkeypatch.setattr(part, "LEAST_TEXTS", 10)
    monkeypatch.setattr(model, "_STEPS", 30)
    for number in range(10):
        file(compendium.window(600 * number, 2100).written(), f"texts/eng/{number}.txt")
    file(voytui.generate("shuffle", compendium, words=2100).written(), "texts/controls/shuffle/a.txt")
    texts = [each for each in find_texts("texts") if each[1].language == "eng"]
    catalogued = voytui.Reference([credit for _, credit in texts], [], {})
    build = Build(catalogued, [path for path, _ in texts], FigureStore(), None, 1, voytui.Progress())
    return build_parts(build, [part.PART])


def test_a_reference_of_ones_own_gets_a_model_and_its_error_rates(own, compendium):
    assert own.parts[PART]["fitted"].tolist() == [2000]
    judge = judge_for(compendium, own)
    assert judge.reference is own
    assert [len(window) for window in judge.windows] == [2000] * 4

    found = evaluate(own, ["texts"], only=["natural"], jobs=1)
    rates = json.loads(render_findings(found, evaluation_document, "json"))["natural"]
    assert {(row["group"], row["texts"]) for row in rates["by_corpus"]} == {
        ("texts", 10),
        ("books, misread", 10),
    }
    # Each text gives four controls, but one may fall short once its long repeats are out.
    assert 36 <= sum(row["texts"] for row in rates["controls"]) <= 40
    assert {row["group"] for row in rates["generator_left_out"]} == {
        row["group"] for row in rates["controls"]
    }
    assert rates["local"][0]["real_distinct"] == 1
    assert [(row["group"], row["compatible"]) for row in rates["outside"]] == [("shuffle", 0)] * 2
    assert "left out of the fitting" in render_findings(found, evaluation_document, "text")


def test_nothing_is_tested_on_what_was_fitted(own, monkeypatch):
    tests = []

    def watched(test, fitted, known, tested, reference):
        tests.append(test)
        field = "kind" if test == natural_holdouts.GENERATOR else "text"
        assert len(fitted.weights) == len(known.text)
        assert not np.isin(getattr(tested, field), getattr(known, field)).any()
        return []

    monkeypatch.setattr(natural_holdouts, "_test", watched)
    evaluate(own, only=["natural"], jobs=1)
    assert {natural_holdouts.ORIGIN, natural_holdouts.GENERATOR} <= set(tests)


def test_an_unknown_model_is_refused():
    with pytest.raises(voytui.VoytuiError, match="must be one of natural"):
        evaluate(voytui.load_reference(), only=["nothing"])
