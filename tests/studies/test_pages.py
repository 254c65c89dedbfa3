import csv
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import voytui
from benchmarks.structure import currier_match, drifting, false_alarm, largest_change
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


def test_a_steady_drift_is_no_change_and_hides_no_join(compendium):
    words = drifting(compendium.words, np.random.default_rng(0))
    found = voytui.study_pages(voytui.Text.from_words(words))
    assert (found.changes, found.drift.start, found.drift.end) == ([], 0, len(words))
    assert "drifts steadily" in render(found, "text")
    joined = voytui.study_pages(voytui.Text.from_words(words[:3000] + [word[::-1] for word in words[3000:]]))
    assert [change.word for change in joined.changes] == [pytest.approx(3000, abs=40)]


def test_a_staircase_is_changes_and_no_drift(words):
    keys = [str.maketrans("eta"[:step], "ABC"[:step]) for step in range(3)]
    found = voytui.study_pages(voytui.Text.from_words(w.translate(key) for key in keys for w in words[:2000]))
    assert [change.word for change in found.changes] == pytest.approx([2000, 4000], abs=40)
    assert found.drift is None


def quires(words, habit_of):
    """Three quires of four sheets. Each leaf writes one letter as a digit, in the share that it is given."""
    random = np.random.default_rng(0)
    lines = ["#=IVTFF Eva- 2.0 M 5"]
    for leaf in range(24):
        quire, sheet = leaf // 8, min(leaf % 8, 7 - leaf % 8)
        for side in "rv":
            page = ".".join(random.choice([word for word in words[:3000] if word.isalpha()], 120))
            for letter, share in habit_of(leaf, 4 * quire + sheet).items():
                page = "".join("9" if c == letter and random.random() < share else c for c in page)
            name = f"f{leaf + 1}{side}"
            lines += [f"<{name}> <! $Q={'ABC'[quire]} $B={sheet + 1}>", f"<{name}.1,@P0> {page}"]
    return "\n".join(lines)


def test_the_bifolio_test_tells_habits_by_sheet_from_habits_along_the_binding(words, read):
    by_sheet = voytui.study_pages(read(quires(words, lambda _, sheet: {"etaoinshrdlu"[sheet]: 1}))).bifolios
    assert (by_sheet.closer, by_sheet.p) == (12, pytest.approx(0.5**12))
    assert (by_sheet.sheets[5].bifolio, by_sheet.sheets[5].leaves) == ("B2", (10, 15))
    along = voytui.study_pages(read(quires(words, lambda leaf, _: {"etaoinshrdlu"[leaf // 2]: 1}))).bifolios
    assert along.p > 0.5


def test_a_proposed_binding_is_scored_against_the_files(words, file):
    true_place = np.random.default_rng(1).permutation(24)
    path = file(quires(words, lambda leaf, _: dict.fromkeys("et", true_place[leaf] / 23)))
    order = [f"f{leaf + 1}" for leaf in np.argsort(true_place)]
    found = voytui.study_pages(voytui.load(path, pages=order))
    assert [page.page for page in found.pages] == [leaf + side for leaf in order for side in "rv"]
    as_filed = voytui.study_pages(voytui.load(path))
    assert as_filed.binding is None
    assert found.binding.present == pytest.approx(np.diag(page_map(as_filed).values, 1).mean(), abs=1e-4)
    assert found.binding.proposed > found.binding.present and found.binding.p < 0.01


def test_the_matrix_has_a_row_and_a_column_for_each_page_in_the_order_given(command, transliteration):
    command("pages", transliteration, "--pages", "f9v,f2,f1r-f2r", "--table", "similarity", "-o", "m.csv")
    header, *rows = csv.reader(Path("m.csv").read_text().splitlines())
    assert header[1:] == [row[0] for row in rows] == ["f9v", "f2r", "f2v", "f1r", "f1v"]
    values = np.array([row[1:] for row in rows], float)
    assert values == pytest.approx(values.T) and np.diag(values) == pytest.approx(1)


def test_two_pages_are_as_alike_as_in_the_whole_matrix(command, transliteration):
    def matrix(*options):
        command("pages", transliteration, *options, "--table", "similarity", "-o", "m.csv")
        return {row["page"]: row for row in csv.DictReader(Path("m.csv").read_text().splitlines())}

    assert matrix("--pages", "f9v,f1r")["f9v"]["f1r"] == matrix()["f9v"]["f1r"]


def test_topics_peak_near_their_length_and_link_the_sections_that_share_them(read):
    random = np.random.default_rng(0)
    lines = ["#=IVTFF Eva- 2.0 M 5"]
    for page, (section, topic) in enumerate(zip("HBPS" * 2, "abacdefg", strict=True), 1):
        own = random.choice([start + end for start in (topic, "x") for end in "klmno"], 500)
        lines += [f"<f{page}r> <! $I={section}>", f"<f{page}r.1,@P0> {'.'.join(own)}"]
    topics = voytui.study_pages(read("\n".join(lines))).topics
    assert topics.scale == max(topics.curve, key=topics.curve.get)
    assert 100 < topics.scale < 1000 and topics.curve[2000] < topics.curve[topics.scale] / 2
    (link,) = topics.links
    assert ({link.a[0], link.b[0]}, sorted(link.words)) == ({"H", "P"}, ["ak", "al", "am", "an", "ao"])
