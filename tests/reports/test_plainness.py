"""Reports fit a terminal, say each thing once, and claim no more than was found."""

import io
import random
import re

import numpy as np
import pytest
from matplotlib.image import imread

import voytui
from voytui.document import Column, Heatmap, Table, formatted
from voytui.report.analysis_report import analysis_document
from voytui.report.as_text import to_text
from voytui.report.cells import width_of
from voytui.report.figures import to_figure
from voytui.report.study_reports import study_document
from voytui.report.text_table import table_lines


@pytest.fixture(scope="module")
def text():
    return voytui.load(voytui.sample_path("manuscript"), max_words=2500)


@pytest.fixture(scope="module")
def analysis(text):
    return voytui.analyze(text)


@pytest.mark.parametrize("seed", range(20))
def test_a_table_fits_its_width_and_loses_nothing(seed):
    draw = random.Random(seed)

    def phrase():
        return " ".join(draw.choices(["a", "herbal", "星星", "manuscript"], k=draw.randint(1, 9)))

    columns = [Column("", phrase(), [phrase() for _ in range(3)]) for _ in range(draw.randint(1, 7))]
    columns.append(Column("", phrase(), [1234, 5678, 9012], "d"))
    lines = table_lines(Table("", columns), 80)
    assert max(map(width_of, lines)) <= 80
    given = " ".join(str(cell) for column in columns for cell in (column.title, *column.values)).split()
    printed = " ".join(lines).split()
    assert all(printed.count(word) >= given.count(word) for word in given)


def test_the_text_report_s_tables_fit_80_columns(analysis):
    rules = re.findall(r"(?m)^--[- ]*$", to_text(analysis_document(analysis)))
    assert rules and max(map(len, rules)) <= 80


def test_no_figure_stands_in_two_tables_of_glyphs(analysis):
    assert to_text(analysis_document(analysis)).count("Spread of word lengths") == 1


def test_a_report_cites_only_what_it_used(text, analysis):
    for study in (voytui.study_glyphs(text), voytui.study_pages(text)):
        assert "Amancio" not in to_text(study_document(study))
    assert "Clauset, Shalizi" in to_text(analysis_document(analysis))


def test_the_json_report_has_the_findings_on_glyphs_and_pages(text, analysis):
    report = analysis.to_dict()
    glyphs = voytui.study_glyphs(text).to_dict()
    assert report["structure"]["slots"] == glyphs["slots"]
    assert report["structure"]["pairs"] == glyphs["pairs"][:50]
    assert report["pages"]["clusters"] == voytui.study_pages(text).to_dict()["clusters"]
    assert not {"pages", "run", "text"} & report["pages"].keys()


def test_random_signs_are_called_signs_and_get_no_keywords(tmp_path):
    draw = random.Random(0)
    lines = [["start", *draw.choices([f"s{each}" for each in range(30)], k=11)] for _ in range(60)]
    path = tmp_path / "signs.txt"
    path.write_text("\n".join(map(" ".join, lines)))
    report = to_text(analysis_document(voytui.analyze(voytui.load(path, tokens="signs"))))
    assert "720 signs" in report
    assert "None of these stands out" in report
    assert len(re.findall(r"start of a line +\w+ +start", report)) == 1
    assert "The gauge" not in report


def test_what_rounds_to_nothing_has_no_sign():
    assert [formatted(-0.001, ".2f"), formatted(-0.0001, ".1%"), formatted(-0.01, ".2f")] == [
        "0.00",
        "0.0%",
        "-0.01",
    ]


def test_a_concordance_keeps_to_a_line_a_match_and_leans_toward_it():
    text = voytui.Text.from_words(["qokeedyqokeedy", "otedyotedy", "daiin"] * 5 + ["before", "chol", "after"])
    report = to_text(study_document(voytui.search(text, "chol")))
    lines = re.findall(r"(?m)^.* before  chol +after.*$", report)
    assert len(lines) == 1 and len(lines[0]) <= 80


def test_sensitivity_names_its_answers_and_counts_no_test_that_was_not_made():
    study = voytui.sensitivity(voytui.sample_path("manuscript"), max_words=300)
    assert "Undecided in every run" in study.summary
    assert "keywords were not put to the test" in study.summary
    assert re.search(r"Language +yes +English", to_text(study_document(study)))


def test_a_heat_map_s_frame_holds_its_names():
    names = [f"{letter}MMMMMMMMMMMM" for letter in "ABCDEFGH"]
    drawn = to_figure(Heatmap("", names, names, np.eye(8), "distance", ""), "png")
    pixels = imread(io.BytesIO(drawn))
    assert (pixels[-1] == 1).all() and (pixels[:, 0] == 1).all()


def test_no_structure_is_claimed_for_a_few_words():
    study = voytui.study_glyphs(voytui.Text.from_words(["one", "two", "three"]))
    assert not any("slots" in sentence for sentence in study_document(study).opening)
