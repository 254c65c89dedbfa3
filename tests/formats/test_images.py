"""What a page carries besides its words: its image and its bifolio."""

import pytest

import voytui

PAGE = (
    '<PcGts><Page imageFilename="{}"><TextRegion><TextEquiv><Unicode>boil the root</Unicode></TextEquiv>'
    "</TextRegion></Page></PcGts>"
)


def write(path, content=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    return path


@pytest.mark.parametrize(
    ("named", "present", "expected"),
    [
        ("1r.jpg", "page/1r.jpg", "page/1r.jpg"),
        ("1r.jpg", "1r.jpg", "1r.jpg"),
        ("scans/1r.tif", "scans/1r.tif", "scans/1r.tif"),
        (r"C:\Scans\1r.jpg", "page/1r.jpg", "page/1r.jpg"),
        ("missing.jpg", "other.jpg", "page/missing.jpg"),
    ],
)
def test_a_page_has_the_image_that_its_file_names(tmp_path, named, present, expected):
    write(tmp_path / present)
    text = voytui.load(write(tmp_path / "page" / "a.xml", PAGE.format(named)))
    assert text.lines["image"].tolist() == [str(tmp_path / expected)]


def test_only_an_image_or_a_web_address_can_be_named(tmp_path):
    write(tmp_path / "run.bat")
    assert "image" not in voytui.load(write(tmp_path / "a.xml", PAGE.format("run.bat"))).lines
    address = "https://example.org/iiif/1r/full"
    assert voytui.load(write(tmp_path / "a.xml", PAGE.format(address))).lines["image"].tolist() == [address]


def test_a_page_in_a_folder_has_the_image_beside_it(tmp_path):
    write(tmp_path / "1r.txt", "boil the root")
    write(tmp_path / "1v.txt", "strain it well")
    image = write(tmp_path / "1v.png")
    assert voytui.load(tmp_path).lines["image"].tolist() == ["", str(image)]


def test_bifolios_of_different_quires_differ(tmp_path):
    pages = {"f1r": "$Q=A $B=1", "f8v": "$Q=A $B=1", "f9r": "$Q=B $B=1", "f10r": "$Q=B"}
    body = "".join(f"<{page}> <! {known}>\n<{page}.1,@P0> chol.dar\n" for page, known in pages.items())
    assert voytui.load(write(tmp_path / "a.txt", body)).lines["bifolio"].tolist() == ["A1", "A1", "B1", ""]


def test_a_locus_may_span_the_panels_of_a_foldout(tmp_path):
    text = voytui.load(write(tmp_path / "a.txt", "<88v.1>oham.1oe=\n<89r1-r2.1>koe.oy=\n<90r.1>8an=\n"))
    assert text.words == ["oham", "1oe", "koe", "oy", "8an"]
    assert text.lines["page"].tolist() == ["88v", "89r1-r2", "90r"]
