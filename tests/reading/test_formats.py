import pytest

import voytui

BOOK = "Once there was a miller.\n\nHe had a mill.\n"
WORDS = ["once", "there", "was", "a", "miller", "he", "had", "a", "mill"]
TITLE = "The Project Gutenberg eBook of The Mill\n\nTitle: The Mill\n\n"
START = "*** START OF THE PROJECT GUTENBERG EBOOK THE MILL ***\n\n"
END = "\n*** END OF THE PROJECT GUTENBERG EBOOK THE MILL ***\nTerms of use follow here.\n"
SMALL_PRINT = (
    "***START**THE SMALL PRINT!**FOR ETEXTS**\nLegal words.\n*END*THE SMALL PRINT! FOR ETEXTS*END*\n\n"
)


@pytest.mark.parametrize(
    "saved",
    [
        TITLE + START + BOOK + END,
        (TITLE + START + "Produced by volunteers\n\n" + BOOK + END).replace("OF THE", "OF THIS"),
        TITLE + SMALL_PRINT + BOOK + "\nEnd of Project Gutenberg's The Mill\n",
        TITLE + START + BOOK,
        TITLE + BOOK + END,
        TITLE + START + BOOK.replace("\n\n", "\n\n" + SMALL_PRINT) + END,
        TITLE + START + BOOK.replace("\n\n", END + TITLE + START) + END,
    ],
)
def test_gutenberg(read, saved):
    text = read(saved)
    assert (text.words, text.format) == (WORDS, "gutenberg")
    assert any("Project Gutenberg's header" in note for note in text.notes)


def test_html(read):
    text = read(
        "<!DOCTYPE html><html><head><title>No</title><style>p {}</style></head><body><script>no()</script>"
        "<p><b>O</b>nce there&nbsp;was<br>a mil<i>l</i>er.<span class='footnote'>no</span><!-- no -->"
        "<p>He had &#97; mill."
    )
    assert (text.words, text.format) == (WORDS, "html")


def test_tei(read):
    text = read(
        "<?xml version='1.0'?><TEI "
        "xmlns='http://www.tei-c.org/ns/1.0'><teiHeader><title>No</title></teiHeader><text><body><l>Once "
        "th<hi>e</hi>re&nbsp;was<note>no</note></l><l>a mil\n<lb break='no'/>ler</l><p>He "
        "<choice><sic>had</sic><corr>no</corr></choice> a mill</p></body></text></TEI>"
    )
    assert (text.words, text.format) == (WORDS, "tei")


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ("<script>no()</script>\n<html><p>one two", "one two"),
        ("<center>one</center>two<br>three", "one two three"),
        ("<?xml version='1.0'?><bible><verse>one</verse><verse>two</verse></bible>", "one two"),
        (
            "<TEI><p>exam<pb n='2'/>ple sam-<lb break='no'/>ple one<lb/>two</p></TEI>",
            "example sample one two",
        ),
        ("<TEI><p><forename>Ann</forename><surname>Lee</surname></p></TEI>", "ann lee"),
        ("<!DOCTYPE TEI SYSTEM 'tei.dtd'><TEI><p>ri&yogh;t &yogh;e</p></TEI>", "ri\U000f0000t \U000f0000e"),
    ],
)
def test_markup_as_it_is_found(read, saved, words):
    assert read(saved).words == words.split()


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        ("<f1r.1,@P0> chol<~>shol<->dy", "chol shol dy"),
        ("<f1r.1,@P0> <%>d[a:o]iin.{cto}y.o[:y]l.ch<!a.b,c>ey.@221;y<$>", "daiin ctoy ol chey @221;y"),
        ("#=IVTFF Eva- 1.5\n<f1r.1,@P0;H> cth!res.%%%\n<f1r.2,+P0;H> ol", "cthres ol"),
        ("#=IVTFF Eva- 2.0 M\n<f1r.1,@P0> ch ol.da/\n/iin", "chol daiin"),
        ("#=IVTFF v101 2.0 M\n<f1r.1,@P0> fa!9%.#Ak*", "fa!9% #Ak*"),
        ("<f1r.P1.1;H>  sory.ck!har.cth*ar{plant}-", "sory ckhar cth?ar"),
        (
            "<f1r.1,+P0> fachys ykal ar <!cf. f1v>\n<f1r.2,+P0> sory ckhar.\n<f1r.3,+P0> or.y",
            "fachys ykal ar sory ckhar or y",
        ),
        ("f1r.P.1 fachys.ykal\nF1R.P.2 sory", "fachys ykal sory"),
        ("<html><pre>&lt;F1R.P.1;H&gt; fachys.ykal\n&lt;F1R.P.2;H&gt; sory</pre>", "fachys ykal sory"),
        ("<1r.1>fa19s.9,hae=", "fa19s 9 hae"),
    ],
)
def test_transliteration_marks(read, saved, words):
    text = read(saved)
    assert (text.words, text.format) == (words.split(), "ivtff")


def test_one_transcriber_is_read(read):
    lines = "<f1r.1,@P0;C> a.b\n<f1r.1,@P0;H> c.d\n<f1r.2,+P0;H> e\n"
    assert (read(lines).words, read(lines).transcriber) == (["c", "d", "e"], "H")
    assert read(lines, transcriber="C").words == ["a", "b"]
    with pytest.raises(voytui.VoytuiError, match=r"H \(2 loci\), C \(1 loci\)"):
        read(lines, transcriber="F")


def test_tokens_know_their_place_and_a_hand_can_change_on_a_page(read):
    text = read("<f9v> <! $H=@ $L=B>\n<f9v.1,@P0> <@H=2>a\n<f9v.2,+P0> b\n<f9v.3,+P0> c.<@H=3>d")
    assert text.column("hand").tolist() == ["2", "2", "3", "3"]
    assert text.place(3) == "f9v.3"


@pytest.mark.parametrize(
    ("options", "tokens"),
    [
        ({}, 7200),
        ({"currier": "A"}, 3600),
        ({"hand": [1, 2]}, 7200),
        ({"section": "herbal", "loci": "P"}, 3480),
        ({"quire": "B", "pages": "f6r-f7v,f12"}, 1200),
        ({"loci": "L0"}, 240),
        ({"uncertain_spaces": "join"}, 7176),
    ],
)
def test_filters_combine_and_take_lists(transliteration, options, tokens):
    assert len(voytui.load(transliteration, **options)) == tokens


def test_a_filter_that_selects_nothing_lists_what_exists(transliteration):
    with pytest.raises(voytui.VoytuiError, match=r"--section Z selects nothing\. The file has H, S"):
        voytui.load(transliteration, section="Z")
