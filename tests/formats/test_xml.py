"""TEI, and XML of other kinds."""

import pytest

import voytui
from voytui.text.glyphs import spell


def tei(body, header=""):
    return (
        f"<TEI xmlns='http://www.tei-c.org/ns/1.0'><teiHeader><title>No</title>{header}</teiHeader>"
        f"<text><body>{body}</body></text></TEI>"
    )


@pytest.mark.parametrize(
    "body",
    [
        "<p>one <choice>\n<corr>no</corr>\n<sic>two</sic>\n</choice> three</p>",
        "<p>one t<choice><expan>no</expan><abbr>w</abbr></choice>o "
        "<choice><orig/><reg>three</reg></choice></p>",
        "<p>one <expan><abbr>t<am>x</am></abbr><ex>wo</ex></expan> th<supplied>re</supplied>e</p>",
        "<p>one t<subst>\n<del>no</del>\n<add>w</add>\n</subst>o three</p>",
        "<p><app><rdg>no</rdg><lem>one</lem></app> <app><rdgGrp><rdg>two</rdg><rdg>no</rdg></rdgGrp></app>"
        " <app><lem/><rdg>no</rdg></app>three</p>",
        "<p>one two three</p><app from='#a'><lem>no</lem></app><div type='apparatus'>no</div>",
        "<p>one t-\n<pb n='2'/><fw>no</fw>\n<lb break='no'/>wo three</p>",
        "<p>one t⸗<pb n='2' break='no'/><fw>no</fw>\n<cb/><lb/>wo three</p>",
        "<p>one t<g ref='char:EOLhyphen'/>wo th<lb type='worddiv'/>ree</p>",
        "<l><w>one</w><w part='I'>t</w></l><l><w part='F'>wo</w><w>\n<m>th</m>\n<m>ree</m>\n</w></l>",
        "<p>one<g type='interpunct'/>two <gap reason='sampling'><desc>no</desc></gap> three</p>",
        "<p>one<!-- no --> <![CDATA[two]]><?no no?> <cit><quote>three</quote><bibl>no</bibl></cit></p>",
        "<div type='edition' subtype='primary'><ab>one two three</ab></div>"
        "<div type='edition' subtype='transliteration'><ab>no</ab></div><div type='translation'>no</div>",
        "<div type='translation'><p>one two three</p></div>",
    ],
)
def test_tei_reads_what_stands_on_the_page(read, body):
    text = read(tei(body))
    assert (text.words, text.format) == (["one", "two", "three"], "tei")


@pytest.mark.parametrize(
    "saved",
    [
        f"<teiCorpus><teiHeader>no</teiHeader>{tei('<p>one</p>')}{tei('<p>two three</p>')}</teiCorpus>",
        "<t:TEI xmlns:t='http://www.tei-c.org/ns/1.0'><t:text><t:p>one two three</t:p></t:text></t:TEI>",
        "<TEI><sourceDoc><surface n='1r'><line>one</line><line>two three</line></surface></sourceDoc></TEI>",
        "<!DOCTYPE TEI.2 [<!ENTITY w 'two'>]><TEI.2><text><div1>one "
        "&w;</div1><div1>three</div1></text></TEI.2>",
        "<p>one<lb/>two</p>\n<p><choice><sic>three</sic><corr>no</corr></choice></p>",
        f"<!-- {'licence ' * 4000} -->" + tei("<p>one two three</p>"),
    ],
)
def test_tei_in_other_shapes(read, saved):
    text = read(saved)
    assert (text.words, text.format) == (["one", "two", "three"], "tei")


def test_tei_pages_and_lines(read):
    saved = tei(
        "<pb n='1r'/><p>one\ntwo<lb/>th\n<pb n='1v'/><lb break='no'/>ree four<pb n='9' ed='print'/> five"
        "<lb/>six</p><pb n='1r'/><p>seven</p>"
    )
    text = read(saved)
    assert text.column("label").tolist() == ["1r.1", "1r.1", "1r.2", "1v.1", "1v.1", "1v.2", "1r(2).1"]
    assert read(saved, pages="1v").words == ["four", "five", "six"]


def test_a_named_glyph_is_one_glyph_and_a_gap_is_unreadable(read):
    header = "<charDecl><glyph xml:id='rum'><mapping>ꝝ</mapping></glyph></charDecl>"
    text = read(tei("<p><g ref='#per'/>sona <g ref='#pro'/>sona ea<g ref='#rum'/> er<gap/>t</p>", header))
    assert (text.types, text.words[2]) == (4, "eaꝝ")
    assert spell(text).lengths.tolist()[:3] == [5, 5, 3]
    assert text.readable.tolist() == [True, True, True, False]


@pytest.mark.parametrize(
    ("saved", "options"),
    [
        ("<book><v>one t<i>w</i>o<note>no</note></v><v>three</v></book>", {}),
        ("<doc id='1'>\none two\n</doc>\n<doc id='2'>\nthree\n</doc>\n", {}),
        ("<c><meta><by>no</by></meta><s><w>one</w><w>two</w><w>three</w></s></c>", {}),
        ("<r><e><id>a</id><text>one two</text></e><e><id>b</id><text>three</text></e></r>", {}),
        ("<r><e><la>one two</la><en>no no</en></e><e><la>three</la><en>no</en></e></r>", {"column": "la"}),
        ("<r><e page='1' text='one two'/><e page='2' text='three'/></r>", {}),
        (
            "<r><s><token form='one'/><token empty='C'/><token id='2' form='two'/></s><word "
            "form='three'/></r>",
            {},
        ),
        ("<osis><title>no</title><verse sID='1'/>one <note>no</note>two<verse eID='1'/>three</osis>", {}),
    ],
)
def test_other_xml(read, saved, options):
    assert read(saved, **options).words == ["one", "two", "three"]


BOMB = "".join(f"<!ENTITY e{n} '{f'&e{n - 1};' * 10}'>" for n in range(1, 12))


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (f"<!DOCTYPE TEI [<!ENTITY e0 'ha '>{BOMB}]><TEI><p>&e11;</p></TEI>", "not well-formed TEI.*entity"),
        ("<TEI>" + "<hi>" * 5000 + "a" + "</hi>" * 5000 + "</TEI>", "depth"),
        (tei("<p>cut off")[:-20], "not well-formed TEI.*line 1"),
        (tei("<note>only this</note>"), "only in its header, notes"),
        (
            "<r><e><la>unus duo</la><de>eins zwei</de></e><e><la>tres</la><de>drei</de></e></r>",
            "--column.*la",
        ),
        ("<?xml version='1.0'?><svg><text>a</text></svg>", "an SVG image"),
        ("<mets:mets xmlns:mets='m'><mets:name>a</mets:name></mets:mets>", "METS.*folder"),
    ],
    ids=range(7),
)
def test_refusals(read, saved, cause):
    with pytest.raises(voytui.VoytuiError, match=cause):
        read(saved)


def test_nesting_within_the_limit_is_read(read):
    assert read("<TEI>" + "<w><choice>" * 120 + "<sic>a</sic>" + "</choice></w>" * 120 + "</TEI>").words == [
        "a"
    ]


def test_a_declared_encoding_holds_however_late_the_first_accent(read):
    saved = "<?xml version='1.0' encoding='ISO-8859-2'?>" + tei(f"<p>{'et ' * 9000}Wisła</p>")
    assert read(saved.encode("iso-8859-2")).words[-1] == "wisła"


@pytest.mark.parametrize(
    "body",
    [
        "<p>erat <delSpan spanTo='#a'/>non</p><p>non <anchor xml:id='a'/>lux</p>",
        "<p>erat <delSpan spanTo='#missing'/>lux</p>",
        "<p>erat <restore><del>lux</del></restore></p>",
        "<p>erat<milestone unit='verse'/><ruby><rb>lux</rb><rt>light</rt></ruby><formula>x^2</formula></p>",
        "<div><p>erat lux</p></div><div type='commentary'><p>a long remark on it</p></div>",
        "<div type='translation'><p>erat lux</p></div><div type='notes'><p>see</p></div>",
        "<div type='edition'><head>Text</head><ab>erat lux</ab></div>",
    ],
)
def test_deletions_and_an_editors_divisions(read, body):
    assert read(tei(body)).words == ["erat", "lux"]


@pytest.mark.parametrize(
    "doctype",
    [
        "<!DOCTYPE TEI SYSTEM '{dtd}'>",
        "<?editor a > b?><!DOCTYPE TEI PUBLIC 'x' '{dtd}' [<!-- ]> -->]>",
        "<!DOCTYPE TEI [<!ENTITY % more SYSTEM '{dtd}'> %more;]>",
        "<!DOCTYPE TEI [<!ENTITY % more '<!ENTITY &#37; in SYSTEM \"{dtd}\">'> %more; %in;]>",
    ],
)
def test_no_dtd_is_read(read, file, doctype):
    dtd = file("<!ENTITY outside 'secret'>", "outside.dtd")
    text = read(doctype.format(dtd=dtd.as_uri()) + "<TEI><p>one &outside; two</p></TEI>")
    assert text.words == ["one", "\U000f0000", "two"]


def test_an_entity_from_another_file_is_refused(read, file):
    other = file("secret", "outside.txt").as_uri()
    with pytest.raises(voytui.VoytuiError, match="&part; from another file"):
        read(f"<!DOCTYPE TEI [<!ENTITY part SYSTEM '{other}'>]><TEI><p>one &part;</p></TEI>")
