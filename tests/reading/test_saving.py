"""However a file was saved, it has the words of the clean one."""

import bz2
import gzip
import lzma
import subprocess
import sys
import unicodedata

import pytest

import voytui

FRENCH = "L'été dernier, où la rivière était très basse, ma sœur a cueilli des mûres près du château.\n"
CZECH = "Příliš suchá léta škodí žitu, a proto děti každé ráno nosí vodu ze staré studně za kůlnou.\n"
RUSSIAN = "Прошлым летом река была очень мелкой, и моя сестра собирала ягоды возле старого замка.\n"
CLEAN = "The first café had fine coffee.\nIt was an example of the old kind, and so was the next.\n"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(
            (FRENCH, each)
            for each in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "mac-roman")
        ),
        (FRENCH.replace("œ", "oe"), "latin-1"),
        (CZECH, "cp1250"),
        (RUSSIAN, "cp1251"),
        (RUSSIAN, "koi8-r"),
    ],
)
def test_encodings(read, text, encoding):
    assert read((text * 20).encode(encoding)).words == read(text * 20).words


@pytest.mark.parametrize(
    ("encoding", "named"), [("utf-8", None), ("cp1252", None), ("mac-roman", "mac-roman")]
)
def test_a_first_accent_far_into_the_file(read, encoding, named):
    """chardet tells legacy encodings apart by the first 16 kB, so any but cp1252 must then be named."""
    text = voytui.sample_path("compendium").read_text("ascii") * 15 + "It’s the café’s crème brûlée."
    assert len(text) > 500_000
    assert read(text.encode(encoding), encoding=named).words[-3:] == ["café's", "crème", "brûlée"]


def test_a_stray_byte_in_utf8_is_named_and_garbles_nothing(read):
    with pytest.raises(voytui.VoytuiError, match=r"mostly UTF-8.*line 21"):
        read((RUSSIAN * 20).encode() + b"caf\xe9 noir")


def test_the_encoding_can_be_named(read):
    assert read("мир".encode("koi8-r"), encoding="koi8-r").words == ["мир"]


@pytest.mark.parametrize(
    "saved",
    [
        *(CLEAN.replace("\n", end) for end in ("\r\n", "\r", "\n\n\n", "\n\f", "\n\ufeff", "  \n")),
        *(CLEAN.replace(" ", space) for space in ("\t", "\xa0", "   ", "\u2009")),
        CLEAN.replace("coffee", "cof\xadfee"),
        CLEAN.replace("coffee", "cof\xad\nfee"),
        CLEAN.replace("fi", "ﬁ"),
        CLEAN.replace("fine", "\x1b[31mfine\x1b[0m"),
        CLEAN.replace("It", "12:3 It") + "- 41 -\n",
        CLEAN.upper(),
        unicodedata.normalize("NFD", CLEAN),
    ],
)
def test_invisible_differences(read, saved):
    assert read(saved).words == read(CLEAN).words == CLEAN.lower().replace(".", "").replace(",", "").split()


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lzma.compress, bytes])
@pytest.mark.parametrize("name", ["a [b] (c).dat", "bare"])
def test_packing_is_known_by_content(file, read, pack, name):
    assert voytui.load(file(pack(CLEAN.encode()), name)).words == read(CLEAN).words


def test_standard_input():
    piped = gzip.compress(b"one two one")
    done = subprocess.run([sys.executable, "-m", "voytui", "words", "-"], input=piped, capture_output=True)
    assert done.stdout.splitlines()[1].startswith(b"one,2,")
