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
    texts = [each for each in find_texts("texts") if each[1].language == "eng"]
    catalogued = voytui.Reference([credit for _, credit in texts], [], {})
    build = Build(catalogued, [path for path, _ in texts], FigureStore(), None, 1, voytui.Progress())
    return build_parts(build, [part.PART])


def test_a_reference_of_ones_own_gets_a_model_and_its_error_rates(own, compendium):
    assert own.parts[PART]["fitted"].tolist() == [2000]
    judge = judge_for(compendium, own)
    assert judge.reference is own
    assert len(judge.deviations) == 4

    found = evaluate(own, ["texts"], only=["natural"], jobs=1)
    rates = json.loads(render_findings(found, evaluation_document, "json"))["natural"]
    assert {(row["group"], row["texts"]) for row in rates["by_corpus"]} == {
        ("texts", 10),
        ("books, misread", 10),
    }
    # Each text gives eight controls. Two may be of one kind, and one may fall short without its repeats.
    assert 64 <= sum(row["texts"] for row in rates["controls"]) <= 80
    assert {row["group"] for row in rates["generator_left_out"]} == {
        row["group"] for row in rates["controls"]
    } & set(model.NULL_KINDS)
    assert rates["local"][0]["real_distinct"] == 1
    assert "left out of the fitting" in render_findings(found, evaluation_document, "text")


def test_nothing_is_tested_on_what_was_fitted(own, monkeypatch):
    fitted = []
    fit = model.Model.fit
    monkeypatch.setattr(model.Model, "fit", lambda samples, of: fitted.append(samples) or fit(samples, of))
    tests = set()
    for plan in natural_holdouts._plans(own, []):
        for outcome in natural_holdouts._carry_out(own, plan):
            tests.add(plan.test)
            field = "kind" if plan.test == natural_holdouts.GENERATOR else "text"
            assert not np.isin(getattr(outcome, field), getattr(fitted[-1], field))
    assert {natural_holdouts.ORIGIN, natural_holdouts.GENERATOR} <= tests


def test_an_unknown_model_is_refused():
    with pytest.raises(voytui.VoytuiError, match="must be one of natural"):
        evaluate(voytui.load_reference(), only=["nothing"])
