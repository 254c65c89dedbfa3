"""A folder of pages as one text."""

import gzip
import io
import json
import zipfile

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


PAGES = ["boil the root in milk and strain it", "dry the leaves in the shade for winter"]


@pytest.mark.parametrize(
    "again",
    [
        {"1r.normalised.xml": alto("boil ye root in mylk and strain it")},
        {"1r.signs.xml": alto("bõil thẽ r\uf1acoot ĩn mi͛lk ãnd ſtrain it")},
        {"txt/1r.txt": PAGES[0]},
        {"other/1r_ALTO.xml": alto(PAGES[0])},
        {"1r (1).xml": alto(PAGES[0])},
        {"all.xml": alto(" ".join(PAGES))},
    ],
)
def test_twins_are_known_by_their_words(folder, again):
    text = voytui.load(folder({"1r.xml": alto(PAGES[0]), "1v.xml": alto(PAGES[1]), **again}))
    assert text.words == " ".join(PAGES).split()
    assert any(f"same pages again, such as {next(iter(again))}" in note for note in text.notes)


@pytest.mark.parametrize(
    "files",
    [
        {"a/1r.txt": PAGES[0], "b/1r.xml": PAGES[1]},
        {"1_left.txt": PAGES[0], "1_right.txt": PAGES[1]},
        {"1.txt": PAGES[0], "2.txt": PAGES[0], "3.txt": PAGES[0]},
    ],
)
def test_namesakes_and_repeated_pages_are_no_twins(folder, files):
    saved = {name: alto(words) if name.endswith("xml") else words for name, words in files.items()}
    assert voytui.load(folder(saved)).words == " ".join(files.values()).split()


def zipped(files):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return saved.getvalue()


def test_a_zip_archive_is_read_as_its_folder(folder, file):
    files = {
        "herbal/page/10.xml": alto(PAGES[1]),
        "herbal/page/9.xml": alto(PAGES[0]),
        "herbal/txt/9.txt": PAGES[0],
        "herbal/9.jpg": "no",
        "__MACOSX/herbal/9.xml": "no",
        "log.txt": "no",
    }
    packed = voytui.load(file(zipped(files), "export.zip"))
    assert packed.words == " ".join(PAGES).split()
    assert packed.rows() == voytui.load(folder(files)).rows()
    with pytest.raises(voytui.VoytuiError, match="damaged or cut-off ZIP"):
        voytui.load(file(zipped(files)[:300], "cut.zip"))


def test_the_limit_counts_what_is_unpacked(folder, file, monkeypatch):
    for module in ("source", "page_files"):
        monkeypatch.setattr(f"voytui.text.{module}.MAX_BYTES", 100_000)
    word = zipped({"word/document.xml": f"<document><p><t>{'a ' * 30_000}</t></p></document>"})
    assert len(voytui.load(folder({"1.docx": word}))) == 30_000
    for path in (folder({"2.docx": word}), file(zipped({"1.txt": "a " * 60_000}), "a.zip")):
        with pytest.raises(voytui.VoytuiError, match="over the limit"):
            voytui.load(path)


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
