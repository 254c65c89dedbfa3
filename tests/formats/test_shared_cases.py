"""The files in ../shared, each with the result that its index gives."""

import csv

import pytest

import voytui
from benchmarks.inputs import CORPORA
from voytui.engine.glyphs import glyph_statistics
from voytui.text.glyphs import spell

CASES = CORPORA.parent / "cases"


def cases(folder=CASES):
    if not (folder / "index.tsv").is_file():
        return [pytest.param(None, marks=pytest.mark.skip(reason="needs ../shared/cases"))]
    lines = (folder / "index.tsv").read_text("utf-8").splitlines()
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [pytest.param(row, id=row["file"]) for row in rows]


# The others that may be refused are read, and must stay so.
REFUSED_AS = {
    "cuneiform.atf": "is ATF.*plain text",
    "latex.tex": "is LaTeX.*plain text",
    "sign-records.json": r"--column.*signs\.id \(S125\)",
}


@pytest.mark.parametrize("case", cases())
def test_case(case):
    typed = case["options"].split()
    options = {flag.removeprefix("--"): value for flag, value in zip(typed[::2], typed[1::2], strict=True)}
    if case["file"] in REFUSED_AS:
        assert case["may_refuse"] == "yes"
        with pytest.raises(voytui.VoytuiError, match=REFUSED_AS[case["file"]]):
            voytui.load(CASES / case["file"], **options)
        return
    text = voytui.load(CASES / case["file"], **options)
    assert set(case["has"].split()) <= set(text.words)
    assert not set(case["lacks"].split()) & set(text.words)
    assert len(text) == int(case["words"])


@pytest.mark.parametrize("case", cases(CASES / "markup"))
def test_markup(case):
    assert voytui.load(CASES / "markup" / case["file"]).words == case["words"].split()


def test_signs_in_records_are_read_once_their_key_is_named(corpora):
    text = voytui.load(CASES / "sign-records.json", column="signs.id")
    assert (len(text), text.words[:3]) == (25, ["S125", "S291", "S376"])


def test_sta_has_a_glyph_for_each_pair(corpora):
    text = voytui.load(corpora / "formats" / "ZL3b-sta.txt")
    readable = text.ids[text.readable[text.ids]]
    assert len(text) == 39_026
    assert not any("Z1" in word for word in text.vocabulary)
    assert spell(text).lengths[readable].mean() == pytest.approx(4.03, abs=0.02)
    assert glyph_statistics(text)["h2"] == pytest.approx(2.44, abs=0.02)


def test_a_real_alto_page_has_the_words_of_its_plain_text(corpora):
    text = voytui.load(corpora / "formats" / "clm13027-38r.xml")
    assert text.words == voytui.load(corpora / "formats" / "clm13027-38r.txt").words
    assert "⁊" in text.words
    assert text.place(0) == "38r.1"


@pytest.mark.parametrize(
    ("name", "format", "tokens"),
    [
        ("formats/got_proiel-ud-test.conllu", "conllu", 10_198),
        ("formats/vms.csv", "csv", 33_669),
        ("ciphers/rongorongo_tahua.csv", "csv", 1832),
        ("ciphers/indus_inscriptions.csv", "csv", 19_947),
        ("ciphers/decode_r1071_start.txt", "decode", 269),
    ],
)
def test_counts(corpora, name, format, tokens):
    text = voytui.load(corpora / name)
    assert (text.format, len(text)) == (format, tokens)


@pytest.mark.parametrize(
    ("name", "tokenising", "opening"),
    [
        ("decode_r478.txt", "signs", "23i 27 22i 2i9 80"),
        ("wallis_letter.csv", "signs", "125 300 28 395 349"),
        ("indus_inscriptions.csv", "signs", "410 017 410 017 405"),
        ("linear_b_tablets.csv", "prose", "ka-*56-so e-u-ko-ro wa-ti-jo pu-na-si-jo wo-ne-wa-ta"),
        ("etruscan_etp.csv", "prose", "cleusinas laris larisal clan mi"),
    ],
)
def test_ciphers_in_tables_and_decode_files(corpora, name, tokenising, opening):
    text = voytui.load(corpora / "ciphers" / name)
    assert (text.tokenising, text.words[:5]) == (tokenising, opening.split())
