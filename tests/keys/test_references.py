"""Key tables in users' own references, and references that have none."""

from pathlib import Path

import pytest

import voytui
from voytui.reference.store import SHIPPED
from voytui.training.evaluation.error_rates import evaluate
from voytui.training.figure_store import FigureStore
from voytui.training.keys.cases import Case
from voytui.training.keys.trials import Trials

FIRST_FORMAT = Path(__file__).parents[1] / "reference" / "stored-by-0.1.0.npz"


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
    assert "calibrated on the shipped reference" in found.summary
    assert voytui.find_key(compendium, reference=own).answer is None


def test_each_text_is_left_out_of_its_own_test(own, folder):
    rates = {each.test: each for each in evaluate(own, [folder], only=["keys"], jobs=1).rates["keys"].whole}
    assert rates["Novels"].first == 1
    assert rates["Language absent: novels"].wrongly_named == 0
    assert rates["Grille"].false_key == 0


def test_a_reference_without_tables_says_how_to_get_them(compendium):
    with pytest.raises(voytui.VoytuiError, match="reference build"):
        voytui.find_key(compendium, reference=FIRST_FORMAT)
    language = voytui.analyze(compendium.window(0, 1000), reference=str(FIRST_FORMAT)).verdicts.language
    assert language.ranking
    assert language.key is None


def test_the_shipped_reference_is_under_12_megabytes():
    assert SHIPPED.stat().st_size < 12_000_000


def test_a_reference_text_without_words_gets_a_table(file, compendium, read):
    def signs(words):
        return " ".join(str(ord(letter)) for letter in "".join(words))

    file(signs(compendium.words[:4000]), "signs/eng/a.txt")
    own = voytui.build_reference("signs", jobs=1)
    assert (
        voytui.find_key(read(signs(compendium.words[5000:6000])), reference=own).best.letters["101"] == "101"
    )


def test_a_calibration_of_another_shape_gives_way_to_the_shipped_one(compendium):
    shipped = voytui.load_reference()
    arrays = {name: array for name, array in shipped.parts["keys"].items() if "with_words" not in name}
    found = voytui.find_key(compendium, reference=shipped.with_part("keys", arrays))
    assert found.answer == "eng"
    assert "calibrated on the shipped reference" in found.summary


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
    trials = Trials(dict(shipped.parts["keys"]), shipped.credits, {}, FigureStore(None))
    files = shipped.column("file")
    text = files.tolist().index("books/lat/apuleius-metamorphoses.txt.xz")
    searched = set(files[trials.searched(text, case)])
    assert searched & {files[text], "nt/lat.txt.xz", "wikipedia/lat.txt.xz", "wikipedia/ita.txt.xz"} == kept
