"""A page's image is named, and handed to the system. Nothing is fetched."""

import pytest

import voytui
from voytui.studies.images import image_address

PATTERN = "https://images.invalid/{page}.jpg"


@pytest.fixture
def opened(monkeypatch):
    addresses = []
    monkeypatch.setattr("click.launch", lambda address: addresses.append(address) or 0)
    return addresses


def test_a_pages_own_image_comes_before_the_pattern(file):
    file("some words", "pages/1r.txt")
    file("other words", "pages/2 r#.txt")
    image = file("", "pages/1r.jpg")
    text = voytui.load("pages", images=PATTERN)
    first, last = text.line_of[[0, -1]]
    assert image_address(text, first) == str(image.absolute())
    assert image_address(text, last) == "https://images.invalid/2%20r%23.jpg"
    image.unlink()
    assert image_address(text, first) == "https://images.invalid/1r.jpg"
    assert image_address(voytui.load("pages"), first) is None


@pytest.mark.parametrize(("name", "is_given"), [("f1r.png", True), ("f1r.sh", False)])
def test_only_an_image_file_that_exists_is_given(file, transliteration, name, is_given):
    text = voytui.load(transliteration, images=name.replace("f1r", "{page}"))
    assert image_address(text, text.line_of[0]) is None
    file("", name)
    assert bool(image_address(text, text.line_of[0])) == is_given


@pytest.mark.anyio
async def test_the_pattern_is_asked_for_once_and_follows_the_cursor(launch, transliteration, opened):
    async with launch(transliteration, until="Reading notes") as user:
        await user.press(*"/f2v", "enter", "i", *"https://images.invalid/", "enter")
        await user.sees("needs {page}")
        await user.press(*"{page}.jpg", "enter")
        await user.sees("Opening")
    async with launch(transliteration) as user:
        await user.turn_to("6", "All pages")
        await user.press("j", "i")
        await user.until(lambda: len(opened) == 2)
    assert opened == [PATTERN.format(page="f2v"), PATTERN.format(page="f1v")]


@pytest.mark.anyio
async def test_labels_are_marked(launch, file):
    loci = "#=IVTFF Eva- 2.0\n<f1r>\n<f1r.1,@Lz> otaly\n<f1r.2,@P0> daiin.chol\n"
    async with launch(file(loci), until="Reading notes") as user:
        await user.press("4")
        await user.sees("otaly (label) f1r.2 daiin chol Press")
