"""What transcribers set around a plain text is no part of it."""

import re

import pytest

import voytui

LINES = [line for line in voytui.sample_path("compendium").read_text().split("\n") if line][:40]


@pytest.fixture
def clean(read):
    return read("\n".join(LINES)).words


@pytest.mark.parametrize(
    "shape",
    ["f1r.{0} {1}", "page.txt:{0}:{1}", "{1} // MBh_1.{0} //", "{1}\t(Gen 1:{0})", "#{1}", "<i>{1}</i>"],
)
def test_labels_and_tags(read, clean, shape):
    assert read("\n".join(shape.format(*line) for line in enumerate(LINES, 1))).words == clean


@pytest.mark.parametrize(
    ("mark", "page"),
    [("--- Page {} ---", "2"), ("fol. {}r", "2r"), ("{}v", "2v"), ("[scan_0{}.jpg]", "scan_02")],
)
def test_lines_that_name_pages_start_them(read, clean, mark, page):
    pages = ["\n".join(LINES[start : start + 10]) for start in range(0, 40, 10)]
    content = "\n".join(f"{mark.format(number)}\n{lines}" for number, lines in enumerate(pages, 1))
    assert read(content).words == clean
    assert read(content, pages=page).words == read(pages[1]).words


@pytest.mark.parametrize("mark", "¬=")
def test_a_mark_that_breaks_many_words_is_no_letter(read, clean, mark):
    broken = re.sub(r"\n([a-z]{2})([a-z])", rf" \1{mark}\n\2", "\n".join(LINES))
    assert read(broken).words == clean


def test_lines_with_a_hash_are_text_in_a_short_file_too(read):
    lines = LINES[4:14]
    marked = [f"# {line}" if number % 4 == 1 else line for number, line in enumerate(lines)]
    assert read("\n".join(marked)).words == read("\n".join(lines)).words


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ("In/IN the/DT garden/NN grows/VBZ the/DT rue/NN ./.\n" * 3, "tagged text"),
        (".. note:: rue\n\n.. image:: rue.png\n", "reStructuredText"),
        ('[page]\nname = "f1r"\ntext = "rue"\nlines = 3\n', "TOML"),
        ('var pages = [{"text": "rue"}];', "a script"),
        (">one\n" + ("ACGTTGCAGT" * 6 + "\n") * 2, "FASTA"),
    ],
)
def test_other_structured_files_are_named(read, content, kind):
    with pytest.raises(voytui.VoytuiError, match=kind):
        read(content)
