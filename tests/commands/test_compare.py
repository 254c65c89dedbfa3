import csv
import json
import shlex
from pathlib import Path

import pytest

import voytui
from voytui.cli.comparing import compare
from voytui.options import PART_KINDS
from voytui.report.comparison_plots import COMPARISON_PLOTS
from voytui.report.comparison_tables import COMPARISON_TABLES

ENGLISH = voytui.sample_path("compendium")


@pytest.fixture
def compared(command):
    return lambda *arguments: json.loads(
        command("compare", *arguments, "--shuffles", 2, "--format", "json").out
    )


@pytest.mark.parametrize("format", ["text", "markdown", "html"])
def test_the_reports(command, transliteration, format):
    printed = command("compare", transliteration, "--by", "hand", "--shuffles", 2, "--format", format).out
    assert "Hand 1 and Hand 2" in printed
    assert "voytui compare pages.txt --by hand --shuffles 2" in printed
    assert ("<svg" in printed) == (format == "html")


def test_by_quire_and_by_locus(compared, transliteration, file):
    assert compared(transliteration, "--by", "quire")["columns"] == ["Quire A (1)", "Quire B (2)"]
    labelled = file(transliteration.read_text().replace("8,+P0", "8,+Lz").replace(".1,+P0", ".1,+Ri"))
    found = compared(labelled, "--by", "locus")
    assert found["columns"] == ["Labels", "Paragraphs"]
    assert "Radial text, with 240" in found["notes"][0]


@pytest.mark.parametrize("by", [*PART_KINDS, "currier,hand"])
def test_search_takes_every_kind_of_part_that_compare_does(command, transliteration, by):
    found = json.loads(command("search", transliteration, "*y", "--by", by, "--format", "json").out)
    assert len(found["rates"]) == {"bifolio": 6, "currier,hand": 4}.get(by, 2)
    assert sum(rate["matches"] for rate in found["rates"]) == found["total"] * len(by.split(","))


def test_several_kinds_of_part_stand_side_by_side(command, compared, transliteration):
    found = compared(transliteration, "--by", "currier,bifolio", "--currier", "A")
    assert found["columns"] == ["Currier A", "Bifolio A1", "Bifolio A2", "Bifolio A3"]
    assert "one or more of" in command("compare", transliteration, "--by", "hand,foot", status=2).err


def test_a_file_without_the_marks_stays_whole(compared, transliteration):
    assert compared(transliteration, ENGLISH, "--by", "hand")["columns"] == [
        "Hand 1",
        "Hand 2",
        "compendium.txt",
    ]


def test_each_side_has_its_own_options_and_a_name_that_says_so(compared, transliteration):
    found = compared(
        transliteration, "--loci", "P", "--hand", 1, "--vs", "--hand", 2, "--vs", ENGLISH, "--max-words", 3000
    )
    assert found["columns"] == ["pages.txt (Hand 1)", "pages.txt (Hand 2)", "compendium.txt"]
    options = [(run["loci"], run["hand"], run["max_words"]) for run in found["runs"]]
    assert options == [("P", "1", None), ("P", "2", None), (None, None, 3000)]


def test_shared_options_pass_over_a_file_that_they_do_not_suit(compared, transliteration):
    generated = voytui.sample_path("self-citation")
    found = compared(
        transliteration, ENGLISH, generated, "--glyph-groups", "eva", "--hand", 1, "--max-words", 900
    )
    assert [(run["glyph_groups"], run["hand"]) for run in found["runs"]] == [
        ("eva", "1"),
        (None, None),
        ("eva", None),
    ]
    assert "not written in EVA" in found["runs"][1]["text"]["notes"][-1]


def test_a_filter_that_suits_no_file_is_refused(command):
    assert "--hand" in command("compare", ENGLISH, ENGLISH, "--hand", 1, status=2).err
    assert "before the first --vs" in command("compare", "--vs", ENGLISH, status=2).err


def test_any_file_name_is_a_file_and_the_command_repeats_the_run(command, compared, file, compendium):
    names = ["--vs", "a:currier=A b.txt", "one/x.txt", "two/x.txt"]
    for name, part in zip(names, compendium.windows(700, 4), strict=True):
        file(part.written(), name)
    first = json.loads(command("compare", "--shuffles", 2, "--format", "json", "--", *names).out)
    assert first["columns"] == names
    assert compared(*shlex.split(first["command"])[2:]) == first
    sided = compared("one/x.txt", "--glyph-groups", "th", "--vs", "two/x.txt", "--control", "markov")
    assert compared(*shlex.split(sided["command"])[2:]) == sided


def test_tables_and_figures_as_files(command, compared, transliteration):
    arguments = (transliteration, "--by", "hand", "--shuffles", 2)
    (pair,) = compared(*arguments)["pairs"]
    command("compare", *arguments, "-o", "pairs.csv")
    (row,) = csv.DictReader(Path("pairs.csv").read_text().splitlines())
    assert (row["a"], float(row["distance"]), float(row["order"])) == (
        pair["a"],
        pair["distance"],
        pair["by"]["order"],
    )
    choices = {option.name: list(getattr(option.type, "choices", ())) for option in compare.params}
    assert (choices["table"], choices["figure"]) == (list(COMPARISON_TABLES), list(COMPARISON_PLOTS))
    for name in COMPARISON_TABLES:
        command("compare", *arguments, "-o", "table.tex", "--table", name)
        assert "toprule" in Path("table.tex").read_text("utf-8")
    for name in COMPARISON_PLOTS:
        command("compare", *arguments, "-o", "figure.svg", "--figure", name)
        assert "Hand 2" in Path("figure.svg").read_text("utf-8")


def test_it_uses_the_cache_unless_told_not_to(compared, transliteration, home, monkeypatch):
    fresh = compared(transliteration, "--by", "hand", "--no-cache")
    assert not home.exists()
    compared(transliteration, "--by", "hand")
    monkeypatch.delattr("voytui.studies.comparison.windows.measure")
    assert compared(transliteration, "--by", "hand") == fresh


def test_a_side_takes_its_own_rules_and_transforms(compared, file):
    file("e = a\n", "key.txt")
    found = compared(
        ENGLISH, "--max-words", 900, "--vs", "--transform", "sort-letters", "--vs", "--rules", "key.txt"
    )
    assert found["columns"] == ["compendium.txt", "compendium.txt (sort-letters)", "compendium.txt (key.txt)"]
    assert all(pair["by"]["spelling"] > pair["floor_by"]["spelling"] for pair in found["pairs"])
