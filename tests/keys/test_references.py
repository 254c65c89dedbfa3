"""Key tables in users' own references, and references that have none."""

from pathlib import Path

import pytest

import voytui
from voytui.reference.catalogue import find_texts
from voytui.training import ngrams
from voytui.training.evaluation.error_rates import evaluate
from voytui.training.evaluation.keys_trials import run_trials
from voytui.training.evaluation.rates import Testing
from voytui.training.figure_store import FigureStore
from voytui.training.keys.cases import Case
from voytui.training.keys.held_out import HeldOut, Trial

STORED = Path(__file__).parents[1] / "reference"


@pytest.fixture(scope="module")
def folder(tmp_path_factory, compendium):
    """Two texts in a language of our own: English with each word's letters sorted."""
    folder = tmp_path_factory.mktemp("texts")
    (folder / "sorted").mkdir()
    for number in range(2):
        words = compendium.words[3000 * number :][:1200]
        (folder / "sorted" / f"{number}.txt").write_text(" ".join("".join(sorted(word)) for word in words))
    return folder


@pytest.fixture(scope="module")
def own(folder):
    return voytui.build_reference(folder, jobs=1)


def test_an_own_reference_reads_its_own_language_and_no_other(own, compendium):
    unseen = voytui.apply_rules(compendium.window(6000, 1000), transform="sort-letters")
    found = voytui.find_key(voytui.generate("substitution", unseen), reference=own)
    assert (found.answer, found.branch) == ("sorted", None)
    assert found.reading[:80] == " ".join(unseen.words)[:80]
    assert "The shipped reference gave the 5-gram models and calibration" in found.summary
    assert voytui.find_key(compendium, reference=own).answer is None


def test_a_miniature_build_is_evaluated(own, folder):
    rates = {each.test: each for each in evaluate(own, [folder], only=["keys"], jobs=1).rates["keys"].whole}
    assert rates["Novels"].first == 1
    assert rates["Language unheard of: novels"].wrongly_named == 0
    assert rates["Grille"].false_key == 0


def what_is_known(library, trial):
    tables = set(library.tables.text[library.usable].tolist())
    return trial.text, tables, set(library.model("eng", True).letters)


def test_each_text_is_left_out_of_its_own_test(file, compendium, monkeypatch):
    """Each text has a letter of its own, which would give it away in the n-grams."""
    monkeypatch.setattr(ngrams, "_FEWEST_WORDS", 1000)
    marks = "þð"
    for number, mark in enumerate(marks):
        file(compendium.window(3000 * number, 700).written().replace("th", mark), f"texts/eng/{number}.txt")
    built = voytui.build_reference("texts", jobs=1)
    paths = dict(enumerate(path for path, _ in find_texts("texts")))
    testing = Testing(built, [], paths, FigureStore(), None, 1, voytui.Progress())
    outcomes = run_trials(testing, [Trial(*each, Case(100)) for each in paths.items()], what_is_known)
    known = {text: (tables, letters & set(marks)) for text, tables, letters in outcomes}
    assert known == {0: ({1}, {"ð"}), 1: ({0}, {"þ"})}


@pytest.mark.parametrize(("release", "lacking"), [("0.1.0", "key tables"), ("0.2.0", "5-gram models")])
def test_what_a_stored_reference_lacks_comes_from_the_shipped_one(compendium, release, lacking):
    cipher = voytui.generate("substitution", compendium.window(5000, 1000))
    stored = STORED / f"stored-by-{release}.npz"
    language = voytui.analyze(cipher, reference=stored).verdicts.language
    assert (language.answer, language.trusted) == ("eng", True)
    assert f"The shipped reference gave the {lacking}" in language.summary


def test_a_reference_text_without_words_gets_a_table(file, compendium, read):
    def signs(words):
        return " ".join(str(ord(letter)) for letter in "".join(words))

    file(signs(compendium.words[:4000]), "signs/eng/a.txt")
    own = voytui.build_reference("signs", jobs=1)
    assert (
        voytui.find_key(read(signs(compendium.words[5000:6000])), reference=own).best.letters["101"] == "101"
    )


@pytest.mark.parametrize(
    ("case", "kept"),
    [
        (Case(0), {"nt/lat.txt.xz", "wikipedia/lat.txt.xz", "wikipedia/ita.txt.xz"}),
        (Case(0, absent=True), {"wikipedia/ita.txt.xz"}),
        (Case(0, searched="scripture"), {"nt/lat.txt.xz", "wikipedia/ita.txt.xz"}),
        (Case(0, searched="no unsigned"), {"nt/lat.txt.xz"}),
    ],
)
def test_a_trial_leaves_out_what_its_case_says(case, kept):
    shipped = voytui.load_reference()
    files = shipped.column("file")
    text = files.tolist().index("books/lat/apuleius-metamorphoses.txt.xz")
    searched = set(files[HeldOut(shipped).searched(text, case)])
    assert searched & {files[text], "nt/lat.txt.xz", "wikipedia/lat.txt.xz", "wikipedia/ita.txt.xz"} == kept
