"""However a structured file is garbled, it gives a text whose lines agree with its table, or our error."""

from hypothesis import given
from hypothesis import strategies as st

import voytui
from voytui.options import ReadingOptions
from voytui.text.formats import transcribe
from voytui.text.loading import to_text
from voytui.text.source import read_source

TAGS = """w choice app lem rdg g gap lb pb l p div surface sourceDoc note subst Page TextRegion TextLine
TextEquiv Unicode TextBlock String HYP ReadingOrder word verse br span"""
ATTRIBUTES = [
    *("", "", "break='no'", "n='1'", "type='edition'", "part='F'", "CONTENT='a b'", "form='a'", "index='x'"),
    *("ID='a' IDNEXT='a'", "class='ocr_page'"),
]
WORDS = st.sampled_from(["", " ", "\n", "a", "b-", "c d", "&yogh;", "&amp;#10;", "PROJECT GUTENBERG"])


def element(inside):
    parts = (
        st.sampled_from(TAGS.split()),
        st.sampled_from(ATTRIBUTES),
        st.lists(inside, max_size=4).map("".join),
    )
    return st.builds("<{0} {1}>{2}</{0}>".format, *parts)


MARKUP = st.builds(
    "<{0}>{1}</{0}>".format,
    st.sampled_from(["TEI", "PcGts", "alto", "osis", "html", "other"]),
    st.lists(st.recursive(WORDS, element), max_size=4).map("".join),
)
PIECES = [
    *',,;\t\n\n"{}[]:1a $?',
    *("page,line,text\n", "t1,t2,t3\n", "transcriber,", '{"text":', '"1r"', '"a\\nb"', "null", "```\n"),
    *("#IMAGE NAME: a\n", "<CLEARTEXT ", "######OpenITI#\n", "PageV01P001", "1\ta\t_\t_\t_\t_\t0\t_\t_\t_\n"),
]
OPTIONS = st.builds(
    ReadingOptions,
    column=st.sampled_from([None] * 5 + ["text", "1", "1-2"]),
    pages=st.sampled_from([None] * 5 + ["1"]),
)


@given(
    MARKUP | st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.sampled_from(["a", "a.csv", "a.json", "a.md"]),
    OPTIONS,
)
def test_garbled_files(saved, name, options):
    try:
        found = transcribe(read_source(name, None, saved.encode()), options)
        assert {len(column) for column in found.columns.values()} <= {found.body.count("\n") + 1}
        text = to_text(found, options)
    except voytui.VoytuiError as error:
        assert str(error).endswith(".")
    else:
        assert text.place(len(text) - 1)
