"""Word, Markdown, CoNLL-U, DECODE, OpenITI, STA, and the formats that are refused by name."""

import gzip
import io
import zipfile

import pytest
from docx import Document

import voytui
from voytui.text.glyphs import spell


def docx(body):
    saved = io.BytesIO()
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("word/footnotes.xml", "<no>no</no>")
        archive.writestr("word/document.xml", f"<w:document xmlns:w='{space}'>{body}</w:document>")
    return saved.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def test_word_with_tracked_changes_hidden_text_and_tables(read):
    body = (
        f"<w:p>{run('o')}{run('ne ', '<w:b/>')}<w:del><w:r><w:delText>no</w:delText></w:r></w:del>"
        f"<w:ins>{run('two')}</w:ins>{run('no', '<w:vanish/>')}<w:r><w:instrText>NO</w:instrText></w:r></w:p>"
        f"<w:tbl><w:tr><w:tc><w:p>{run('three')}</w:p></w:tc><w:tc><w:p>{run('four')}</w:p></w:tc></w:tr></w:tbl>"
    )
    text = read(docx(body))
    assert (text.words, text.format) == (["one", "two", "three", "four"], "word")
    assert "page" not in text.lines


def test_word_as_another_program_writes_it(read):
    document = Document()
    document.sections[0].header.paragraphs[0].text = "no"
    document.add_heading("One")
    document.add_paragraph("two\tthree\nfour")
    document.add_page_break()
    document.add_paragraph("five")
    saved = io.BytesIO()
    document.save(saved)
    text = read(saved.getvalue())
    assert text.words == ["one", "two", "three", "four", "five"]
    assert text.column("label").tolist() == ["1.1", "1.2", "1.2", "1.3", "2.1"]


def test_a_transliteration_pasted_into_word(read):
    text = read(
        docx(f"<w:p>{run('&lt;f1r.1,@P0&gt; chol.dy')}</w:p><w:p>{run('&lt;f2r.1,@P0&gt; or')}</w:p>")
    )
    assert (text.words, text.format, text.place(2)) == (["chol", "dy", "or"], "ivtff", "f2r.1")


def test_files_past_their_formats_limit(read):
    with pytest.raises(voytui.VoytuiError, match="limit of 100 MB for Word"):
        read(docx(" " * (101 << 20)))
    with pytest.raises(voytui.VoytuiError, match="limit of 10 MB for Markdown"):
        read(gzip.compress(b"---\ntitle: a\n---\n" + b"a" * (11 << 20), 1))


def test_a_damaged_word_file(read):
    whole = docx(f"<w:p>{run('one two three ' * 50)}</w:p>")
    with pytest.raises(voytui.VoytuiError, match="damaged or cut-off Word"):
        read(whole[:130] + bytes(20) + whole[150:])


def test_markdown(file):
    saved = (
        "One\n===\n\nt**w**o ![no](no.png) [three][r][^1] <!-- no --> <https://no.example> https://no.example/no\n"
        "\n```python\nno\n```\n\n```\nfour\n```\n\n| five |\n|---|\n\n[r]: https://no.example\n[^1]: No.\n"
    )
    text = voytui.load(file(saved, "a.md"))
    assert (text.words, text.format) == (["one", "two", "three", "four", "five"], "markdown")


def test_a_comment_is_no_markdown_heading(read):
    assert read("# typed in May\nqokedy.chol.dar\n# next page\nch*l.daiin.o*y\n").format == "dotted"


def conllu(*rows):
    return "".join("\t".join([*row.split(), *"_" * 6]) + "\n" for row in rows) + "\n"


def test_conllu_reads_the_written_words(read):
    saved = (
        "# sent_id = a\n"
        + conllu("1 Vas aller VERB", "2-3 au _ _", "2 à à ADP", "3 le le DET", "3.1 no no X", "4 ! ! PUNCT")
        + conllu("1 lit lit NOUN")
    )
    assert (read(saved).words, read(saved).place(0)) == (["vas", "au", "lit"], "a")
    assert read(saved, column="lemma").words == ["aller", "à", "le", "lit"]
    with pytest.raises(voytui.VoytuiError, match="CoNLL-U, but for the line 'stray'"):
        read(saved + "stray\n")


DECODE = "#IMAGE NAME: 1r.jpg\n" * 2 + "<CLEARTEXT LA no\nno> {}\n#IMAGE NAME: 1v.jpg\n{} <CATCHWORD 9>"


@pytest.mark.parametrize(
    ("first", "second", "tokens", "tokenising"),
    [
        ("1 2 3^. 4", "5 venus 6", "1 2 3^. 4 5 venus 6", "signs"),
        ("1 2 , 3 4 5 ,", "6 7, 8", "12 345 67 8", "signs"),
        ("1 2  3 4 5", "6 7  8", "12 345 67 8", "signs"),
        ("a b  c venus", "d e  a b", "ab c{venus} de ab", "glyphs"),
    ],
)
def test_decode(read, first, second, tokens, tokenising):
    text = read(DECODE.format(first, second))
    assert (text.words, text.tokenising, text.format) == (tokens.split(), tokenising, "decode")
    assert text.lines["page"].tolist() == ["1r", "1v"]


def test_a_doubtful_decode_group_is_unreadable(read):
    assert read(DECODE.format("1 2 . 3? 4 .", "5 6 .")).readable.tolist() == [True, False, True]


def test_openiti_numbers_a_page_at_its_end(read):
    text = read(
        "######OpenITI#\n#META# no\n### | باب\n# قال ms12 PageV01P001 ثم\n~~خرج %~% ليلا PageV01P002\n"
    )
    assert text.words == ["باب", "قال", "ثم", "خرج", "ليلا"]
    assert text.column("page").tolist() == ["V01P001"] * 2 + ["V01P002"] * 3


@pytest.mark.parametrize("header", ["#=IVTFF STA1 2.0 M\n", ""])
def test_sta(read, header):
    text = read(header + "<f1r.1,@P0> K1A1B2.Lp.[A3:A1]Z1")
    assert spell(text).lengths.tolist() == [3, 1, 2]
    assert text.readable.tolist() == [True, True, False]


@pytest.mark.parametrize(
    "joint", ["", "#=IVTFF Eva- 2.0\n", "# the second file\n", "<f2r> <! $L=B>\n", "<!as <f9r.1>\n"]
)
def test_transliterations_joined_without_a_line_end(read, joint):
    assert read(f"<f1r.1,@P0> chol.dy<$>{joint}<f2r.1,@P0> or").words == ["chol", "dy", "or"]


def test_entities_in_plain_text_but_not_in_a_cipher(read):
    assert read("&thorn;&aelig;t w&#230;s god").words == ["þæt", "wæs", "god"]
    assert read("a&mu;b &xq;c &zz;d", tokens="glyphs").words == ["a&mu;b", "&xq;c", "&zz;d"]


@pytest.mark.parametrize(
    ("saved", "name"),
    [
        ("\\section{One}\nwords\n\\begin{verse}\nmore\n", "LaTeX"),
        ("&P000001 = Tablet\n@obverse\n1. a-na\n", "ATF"),
        ("\\id GEN\n\\c 1\n\\v 1 words\n", "USFM"),
        ("1\n00:00:01,000 --> 00:00:02,000\nwords\n", "subtitles"),
        ("- page: 1r\n  text: one\n- page: 1v\n  text: two\n", "YAML"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:ab\n", "a Git LFS pointer"),
        ("<text>\n" + "hens\tNOUN\then\n" * 5 + "</text>", "a vertical corpus file"),
        ("Saved from a browser\n<TEI>\n" + "<l>one two</l>\n" * 5 + "</TEI>", "XML or HTML with stray text"),
        (b"SQLite format 3\0" + bytes(200), r"binary data \(application/x-sqlite3\)"),
    ],
)
def test_other_structured_files_are_refused_by_name(read, saved, name):
    with pytest.raises(voytui.VoytuiError, match=f"is {name}"):
        read(saved)


def test_conllu_joins_an_elision_as_it_was_written(read):
    rows = [("l'", "SpaceAfter=No"), ("eau", "_"), ("coule", "_")]
    lines = [f"{n}\t{form}\t_\tX\t_\t_\t0\t_\t_\t{misc}" for n, (form, misc) in enumerate(rows, 1)]
    assert read("\n".join(lines)).words == ["l'eau", "coule"]
