import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import voytui
from benchmarks.structure import currier_match, false_alarm, largest_change
from voytui.report.export import formats_for, render
from voytui.report.page_report import page_map


@pytest.fixture(scope="module")
def words(compendium):
    return voytui.generate("shuffle", compendium).words


def dialect(words):
    return [word.replace("th", "d").replace("ou", "u") for word in words]


def paged(pages):
    lines = [f"<f{number}r.1,@P0> {'.'.join(page)}" for number, page in enumerate(pages, 1)]
    return "\n".join(["#=IVTFF Eva- 2.0 M 5", *lines])


def test_a_dialect_in_the_middle_is_found_at_both_ends_and_named_by_its_marks(words):
    text = voytui.Text.from_words(words[:3030] + dialect(words[3030:5470]) + words[5470:])
    found = voytui.study_pages(text)
    assert [change.word for change in found.changes] == pytest.approx([3030, 5470], abs=40)
    assert [cluster.marks[0].word for cluster in found.clusters] == ["the", "de"]
    assert [section.start for section in found.sections] == [0, *(change.word for change in found.changes)]
    assert sum(page.words for page in found.pages) == len(text)
    alike = page_map(found).values
    assert np.nanmean(alike[:14, -12:]) > 0 > np.nanmean(alike[:14, 16:26])


def test_scattered_pages_are_clustered_and_a_short_one_is_not(words, read):
    plain = [word for word in words if word.isalpha()]
    foreign = np.random.default_rng(1).random(50) < 0.4
    pages = [(dialect if other else list)(plain[n * 150 :][:150]) for n, other in enumerate(foreign)]
    found = voytui.study_pages(read(paged([*pages, plain[:29]])))
    assert [page.cluster for page in found.pages] == [*(1 + (foreign != foreign[0])), None]


def test_a_change_inside_a_page_is_placed_there(words, read):
    plain = [word for word in words if word.isalpha()]
    found = voytui.study_pages(read(paged([plain[:2000], plain[2000:4000] + dialect(plain[4000:8000])])))
    assert [(change.page, change.word) for change in found.changes] == [("f2r", pytest.approx(4000, abs=40))]


def test_a_change_among_signs_is_found(words, read):
    signs = "".join(words[:4000]) + "".join(dialect(words[4000:]))
    found = voytui.study_pages(read(signs, tokens="characters"))
    assert [change.word for change in found.changes] == [pytest.approx(len("".join(words[:4000])), abs=300)]


@pytest.mark.parametrize("seed", range(4))
def test_many_groups_that_are_equally_far_apart_are_all_found(words, seed):
    random = np.random.default_rng(seed)
    keys = [str.maketrans("etaoinshr", "".join(random.permutation(list("etaoinshr")))) for _ in range(6)]
    text = voytui.Text.from_words(word.translate(key) for key in keys for word in words[:2000])
    assert len(voytui.study_pages(text).clusters) == 6


def test_shuffles_raise_few_alarms(compendium):
    assert sum(false_alarm(compendium, seed) for seed in range(40)) <= 2


@pytest.mark.parametrize("name", ["ZL3b-n", "IT2a-n", "GC2a-n"])
def test_two_clusters_are_curriers_languages(corpora, name):
    assert currier_match(corpora / "voynich" / f"{name}.txt") >= 0.97


def test_labels_have_no_part_in_what_is_found(voynich):
    bare = replace(voynich, lines={column: voynich.lines[column] for column in ("page", "label")})
    found, blind = voytui.study_pages(voynich), voytui.study_pages(bare)
    assert [page.cluster for page in found.pages] == [page.cluster for page in blind.pages]
    assert found.changes == blind.changes
    assert found.agreements[0].matched > 0.97 and not blind.agreements


@pytest.mark.parametrize("languages", [("spa", "por"), ("dan", "swe"), ("rus", "ukr")])
def test_a_join_of_related_languages_is_found(corpora, languages):
    books = [voytui.load(min((corpora / "books" / code).iterdir()), max_words=7130) for code in languages]
    assert largest_change(*books)[0] <= 300


@settings(max_examples=25)
@given(st.lists(st.text("ab?", min_size=1, max_size=4), min_size=1, max_size=8), st.integers(1, 300))
def test_any_text_is_studied_and_reported(pattern, repeats):
    text = voytui.Text.from_words(pattern * repeats)
    pages = voytui.study_pages(text)
    for study in (pages, voytui.study_glyphs(text)):
        assert json.loads(render(study, "json"))["text"]["tokens"] == len(text)
        assert "nan" not in render(study, "markdown").split()
    assert sum(page.words for page in pages.pages) == len(text)


def test_the_command_makes_the_clusters_asked_for_or_says_why_not(command, transliteration, file):
    found = json.loads(command("pages", transliteration, "--clusters", 4, "--format", "json").out)
    assert {page["cluster"] for page in found["pages"]} == {1, 2, 3, 4}
    assert (found["pages"][1]["page"], found["pages"][1]["words"]) == ("f1v", 300)
    assert "24 pages long enough" in command("pages", transliteration, "--clusters", 25, status=2).err
    assert "from 1 to" in command("pages", transliteration, "--clusters", 0, status=2).err
    assert "No block has the 30 words" in command("pages", file("a few words")).out


def test_the_glyphs_command_counts_as_a_plain_count_does(command, compendium):
    found = json.loads(command("glyphs", compendium.path, "--format", "json").out)["glyphs"]
    words = compendium.words
    assert sum(each["count"] for each in found) == len("".join(words))
    for each in found:
        assert each["count"] == "".join(words).count(each["glyph"])
        assert each["first"] == sum(word.startswith(each["glyph"]) for word in words)
        assert each["last"] == sum(word.endswith(each["glyph"]) for word in words)


def test_both_studies_are_written_in_every_format(transliteration, tmp_path):
    text = voytui.load(transliteration)
    for study, expected in ((voytui.study_pages(text), "f1r"), (voytui.study_glyphs(text), "lyph")):
        for format in set(formats_for(study)) - {"pdf", "png"}:
            voytui.export(study, tmp_path / "out", format=format)
            assert expected in (tmp_path / "out").read_text("utf-8"), format


def test_the_whole_report_has_the_changes_clusters_and_sections(words):
    analysis = voytui.analyze(
        voytui.Text.from_words(words[:1000] + [word[::-1] for word in words[1000:2000]])
    )
    rows = [
        len(render(analysis, "csv", table=name).splitlines()) for name in ("changes", "clusters", "sections")
    ]
    assert rows == [2, 5, 3]
    assert "2 groups" in render(analysis, "text")
