"""A folder of pages as one text."""

import gzip
import json

import pytest

import voytui
from voytui.text import page_files


@pytest.fixture
def folder(file, tmp_path):
    def write(files):
        for name, content in files.items():
            file(content, f"book/{name}")
        return tmp_path / "book"

    return write


def alto(line):
    return f"<alto><Page><TextBlock><TextLine><String CONTENT='{line}'/></TextLine></TextBlock></Page></alto>"


def test_pages_come_in_natural_order_without_what_is_no_page(folder):
    path = folder(
        {
            "f10r.txt": "five",
            "f2v.txt.gz": gzip.compress(b"four"),
            "F2r.txt": "# typed in May\none two\n\nthree\n".encode("utf-16"),
            "f3r.txt": "\n",
            **dict.fromkeys(["f2r.jpg", "README.md", ".DS_Store", "f10r.txt~", ".git/config"], "no"),
        }
    )
    text = voytui.load(path)
    assert text.words == ["one", "two", "three", "four", "five"]
    assert text.column("label").tolist() == ["F2r.2", "F2r.2", "F2r.4", "f2v.1", "f10r.1"]
    assert (text.name, text.path) == ("book", str(path))
    assert any("4 files that are not pages" in note for note in text.notes)
    assert voytui.load(path, pages="f2v-f10r").words == ["four", "five"]


def test_ranges_of_pages_with_any_names(folder):
    path = folder({f"scan-{number}.txt": word for number, word in enumerate(["one", "two", "three"], 9)})
    assert voytui.load(path, pages="scan-10").words == ["two"]
    assert voytui.load(path, pages="scan-9-scan-10").words == ["one", "two"]
    assert voytui.load(path, pages="10-11").words == ["two", "three"]


def test_a_page_exported_twice_is_read_once(folder):
    files = {"alto/1.xml": alto("one"), "txt/1.txt": "one", "alto/2.xml": alto(""), "txt/3.txt": "two"}
    assert voytui.load(folder(files | {"mets.xml": "<mets></mets>"})).words == ["one", "two"]


def test_volumes_keep_their_pages_apart(folder):
    text = voytui.load(folder({"v10/1.txt": "two", "v9/1.txt": "one"}))
    assert (text.words, text.lines["page"].tolist()) == (["one", "two"], ["v9/1", "v10/1"])


def test_transliterated_pages_share_one_transcriber(folder):
    path = folder({"1": "<f1r.1,@P0;C> no\n<f1r.1,@P0;H> a.b", "2": "<f1v.1,@P0;H> c"})
    assert (voytui.load(path).words, voytui.load(path, pages="f1v").words) == (["a", "b", "c"], ["c"])


def test_a_named_glyph_is_the_same_on_every_page(folder):
    page = "<TEI><p>a<g ref='#{}'/> a<g ref='#{}'/></p></TEI>"
    text = voytui.load(folder({"1.xml": page.format("x", "y"), "2.xml": page.format("y", "x")}))
    assert text.ids.tolist() == [0, 1, 1, 0]


def test_the_digest_follows_the_pages(folder):
    before = voytui.load(folder({"1.txt": "one", "2.txt": "two"})).sha256
    assert voytui.load(folder({"2.jpg": "no"})).sha256 == before
    assert voytui.load(folder({"2.txt": "three"})).sha256 != before


def test_refusals(folder, monkeypatch):
    path = folder({"1.txt": "one", "2.xml": "<TEI><p>cut"})
    with pytest.raises(voytui.VoytuiError, match=r"book/2\.xml is not well-formed"):
        voytui.load(path)
    monkeypatch.setattr(page_files, "MAX_FILES", 1)
    with pytest.raises(voytui.VoytuiError, match=r"over 1 files.*voytui batch"):
        voytui.load(path)


def test_commands_take_a_folder_and_add_no_page_to_it(folder, command):
    path = folder({"1.txt": "one two", "2.txt": "two three"})
    assert json.loads(command("report", path, "--format", "json").out)["text"]["tokens"] == 4
    assert "two,2," in command("words", path).out
    for name in ("1.txt", "report.txt"):
        command("report", path, "-o", path / name, status=2)
    command("words", path, "-o", path / "words.csv")
    assert voytui.load(path).words == ["one", "two", "two", "three"]
