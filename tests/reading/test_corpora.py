import lzma

import pytest
import regex

import voytui
from voytui.training.figure_store import digest_of


@pytest.mark.parametrize(
    ("name", "split", "joined", "currier"),
    [
        ("ZL3b-n", (39_026, 8363), (36_278, 9437), (11_620, 24_070)),
        ("IT2a-n", (37_919, 8151), (37_919, 8151), (11_415, 23_205)),
        ("GC2a-n", (40_701, 9904), (38_242, 10_640), (11_867, 25_455)),
        ("CD2a-n", (16_260, 4069), (16_260, 4069), (7115, 9145)),
        ("LSI_ivtff_0d", (37_919, 8151), (37_919, 8151), (11_415, 23_205)),
    ],
)
def test_voynich_counts(corpora, name, split, joined, currier):
    path = corpora / "voynich" / f"{name}.txt"
    for spaces, counts in (("split", split), ("join", joined)):
        text = voytui.load(path, uncertain_spaces=spaces)
        assert (len(text), text.types) == counts
    assert tuple(len(voytui.load(path, currier=each)) for each in "AB") == currier


@pytest.mark.parametrize("part", range(6))
def test_the_shipped_reference_was_built_with_this_tokenising(corpora, part):
    reference = voytui.load_reference()
    for credit, digest in list(zip(reference.credits, reference.digests, strict=True))[part::18]:
        text = voytui.load(corpora / credit.file)
        assert (text.tokenising, digest_of(text)) == ("prose", digest), credit.file


def test_gutenberg_files_lose_their_boilerplate(corpora):
    for path in (corpora / "gutenberg").glob("*.xz"):
        text = voytui.load(path)
        assert (text.tokenising, text.format) == ("prose", "gutenberg")
        assert not {"ebooks", "trademark"} & set(text.vocabulary), path.name
        assert len(text) > 0.8 * len(lzma.decompress(path.read_bytes()).split())


@pytest.mark.parametrize(
    ("code", "spelling"),
    [
        ("hyw", r"\w[՛՞՚]\w"),
        ("chq", r"\w˜\w"),
        ("npi", r"\w\u200d\w"),
        ("gle", r"\w-\w"),
        ("mam", r"\w-\w"),
        ("ppk", r"\w'$"),
        ("ake", r"\w'$"),
    ],
)
def test_signs_that_belong_to_a_spelling_stay_in_its_words(corpora, code, spelling):
    text = voytui.load(corpora / "nt" / f"{code}.txt.xz")
    assert sum(bool(regex.search(spelling, word)) for word in text.vocabulary) > 5
