import gzip
import io
import json
import lzma
import zipfile
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.options import ReadingOptions
from voytui.report.export import ANALYSIS_FORMATS, render
from voytui.text.loading import parse
from voytui.text.source import read_source


def zipped(*names):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name in names:
            archive.writestr(name, "application/epub+zip" if name == "mimetype" else "x")
    return content.getvalue()


REFUSED = {
    "is empty": lambda: b" \n",
    "a PDF": lambda: b"%PDF-1.7 words",
    "cut-off Word": lambda: zipped("[Content_Types].xml", "word/document.xml")[:130],
    "Excel": lambda: zipped("[Content_Types].xml", "xl/workbook.xml"),
    "EPUB": lambda: zipped("mimetype"),
    "PNG image": lambda: b"\x89PNG\r\n\x1a\n",
    "JPEG image": lambda: b"\xff\xd8\xff\xe0",
    "binary data": lambda: Random(0).randbytes(5000),
    "cut-off xz": lambda: lzma.compress(b"some words " * 500)[:-20],
    "256 MB": lambda: gzip.compress(b"a" * 2**24) * 640,
    "20 million words": lambda: gzip.compress(b"a " * 2**23) * 640,
    "limit of 20 million": lambda: gzip.compress(b"a-b/" * 2**22) * 5,
    "only in headers, scripts and notes": lambda: b"<html><body><div class='note'>some words</div>",
    "no words": lambda: b"# only a comment",
    "unmatched": lambda: b"<f1r.1,@P0> d[a:oiin",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_cause(read, cause):
    with pytest.raises(voytui.VoytuiError, match=cause):
        read(REFUSED[cause]())


def test_missing_files_and_folders(tmp_path):
    for path, cause in ((tmp_path / "none", "does not exist"), (tmp_path, "is a folder with no text")):
        with pytest.raises(voytui.VoytuiError, match=cause):
            voytui.load(path)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"tokens": "letters"}, "one of prose, glyphs, signs, characters"),
        ({"max_words": 0}, "whole number from 1"),
        ({"encoding": "klingon"}, "Unknown --encoding"),
        ({"colour": 1}, "Unknown option colour"),
        ({"currier": "A"}, "needs a transliteration"),
    ],
)
def test_bad_options(read, options, cause):
    with pytest.raises(voytui.VoytuiError, match=cause):
        read("some words", **options)


SHORT = {
    "one word": "word",
    "two words": "a b",
    "one word repeated": "word " * 3000,
    "two words in turn": "ab cd " * 1500,
    "no word repeated": " ".join(f"w{n}" for n in range(3000)),
    "all unreadable": "<f1r.1,@P0> " + "a?.?b.??." * 1000,
    "a huge word": "a" * 10**7,
}


@pytest.mark.parametrize("name", SHORT)
def test_degenerate_texts_get_what_can_be_computed(read, name):
    analysis = voytui.analyze(read(SHORT[name]))
    report = json.loads(json.dumps(analysis.to_dict(), allow_nan=False))
    assert report["verdicts"]["natural"]["answer"] != "compatible"
    assert report["verdicts"]["language"]["answer"] is None
    assert all(verdict["summary"] for verdict in report["verdicts"].values())
    assert all(render(analysis, format) for format in ANALYSIS_FORMATS)


FRAGMENTS = [
    *"<>[]{}:;.,@?/!%*#$=-'\"|& \n\r\t\0\x1b\xad\u200d\u0301İאa1",
    *("#=IVTFF Eva- 2.0\n", "<f1r>", "<f1r.1,@P0>", "\n<f1r.2,+L0;H>", "<AA001>", "<!", "<->", "<@H=2>"),
    *(
        "<html>",
        "<p>",
        "</p>",
        "<TEI>",
        "</TEI>",
        "<?xml version='1.0'?>",
        "<lb break='no'/>",
        "&amp;",
        "&#0;",
    ),
    *("*** START OF THE PROJECT GUTENBERG", "\n*** END OF THE PROJECT GUTENBERG", "chol", "-\n", "\nII\n"),
]
OPTIONS = st.builds(
    ReadingOptions,
    tokens=st.sampled_from([None, None, "prose", "glyphs", "characters"]),
    split_compounds=st.booleans(),
    uncertain_spaces=st.sampled_from(["split", "join"]),
    pages=st.sampled_from([None] * 8 + ["f1r-", "x"]),
)


@given(
    st.binary() | st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3)).map("".join).map(str.encode),
    OPTIONS,
)
def test_any_bytes_end_in_a_text_or_our_error(data, options):
    try:
        text = parse(read_source("fuzz", None, data), options)
    except voytui.VoytuiError as error:
        assert str(error).endswith(".")
    else:
        assert text.words == voytui.Text.from_words(text.words).words
        assert text.vocabulary == tuple(dict.fromkeys(text.words))
        assert text.place(len(text) - 1)
