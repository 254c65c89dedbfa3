"""PAGE XML, ALTO and hOCR."""

import pytest

import voytui


def equivalent(text, index=""):
    return f"<TextEquiv {index}><Unicode>{text}</Unicode></TextEquiv>"


def region(name, *lines, more=""):
    inside = "".join(f"<TextLine>{equivalent(line)}</TextLine>" for line in lines)
    return f"<TextRegion id='{name}' {more}>{inside}{equivalent(' '.join(lines))}</TextRegion>"


def page_xml(content, version="2019-07-15"):
    return (
        f"<PcGts xmlns='http://schema.primaresearch.org/PAGE/gts/pagecontent/{version}'>"
        f"<Metadata><Creator>no</Creator></Metadata><Page imageFilename='C:\\scans\\12r.tif'>{content}</Page>"
        "</PcGts>"
    )


ORDER = (
    "<ReadingOrder><OrderedGroup><RegionRefIndexed index='10' regionRef='c'/>"
    "<OrderedGroupIndexed index='2'><RegionRefIndexed index='1' regionRef='b'/>"
    "<RegionRefIndexed index='0' regionRef='a'/></OrderedGroupIndexed></OrderedGroup></ReadingOrder>"
)
GLYPHS = "".join(f"<Glyph>{equivalent(letter)}</Glyph>" for letter in "two")
PAGES = {
    "reading order": ORDER
    + region("z", "four")
    + region("c", "three")
    + region("b", "two")
    + region("a", "one"),
    "regions only": "<TextRegion>" + equivalent("one two\nthree four") + "</TextRegion>",
    "nested regions": f"<TextRegion>{region('a', 'one two', 'three four')}{equivalent('no')}</TextRegion>",
    "words and glyphs": f"<TextRegion><TextLine><Word>{equivalent('one')}</Word><Word>{GLYPHS}</Word>"
    f"</TextLine><TextLine><Word>{equivalent('no')}</Word>{equivalent('three four')}</TextLine></TextRegion>",
    "several readings": "<TextRegion><TextLine>"
    + equivalent("no", "index='2'")
    + equivalent("one two three four", "index='1'")
    + "</TextLine></TextRegion>",
    "numbered lines": "<TableRegion><TableCell>"
    f"<TextLine custom='readingOrder {{index:1;}}'>{equivalent('three four')}</TextLine>"
    "<TextLine custom='readingOrder "
    f"{{index:0;}}'>{equivalent('one two')}</TextLine></TableCell></TableRegion>",
    "furniture": region("a", "no", more="type='header'")
    + region("b", "one two three four")
    + region("c", "no", more="custom='structure {type:catch-word;}'"),
}


@pytest.mark.parametrize("kind", PAGES)
@pytest.mark.parametrize("version", ["2013-07-15", "2019-07-15"])
def test_page_xml(read, kind, version):
    text = read(page_xml(PAGES[kind], version))
    assert (text.words, text.format, text.place(0)) == (["one", "two", "three", "four"], "page", "12r.1")


def test_a_prefix_and_utf16_make_no_difference(read):
    plain = page_xml(region("a", "été two"))
    prefixed = plain.replace("<", "<pc:").replace("<pc:/", "</pc:").replace("xmlns", "xmlns:pc")
    assert read(f"<?xml version='1.0' encoding='UTF-16'?>{prefixed}".encode("utf-16")).words == ["été", "two"]


def block(*lines, more=""):
    strings = ("".join(f"<String CONTENT='{word}'/>" for word in line.split()) for line in lines)
    return (
        f"<TextBlock {more}>" + "".join(f"<TextLine>{each}</TextLine>" for each in strings) + "</TextBlock>"
    )


def alto(*pages, before=""):
    layout = "".join(f"<Page PHYSICAL_IMG_NR='{n}'>{page}</Page>" for n, page in enumerate(pages, 1))
    return f"<alto xmlns='http://www.loc.gov/standards/alto/ns-v3#'>{before}<Layout>{layout}</Layout></alto>"


@pytest.mark.parametrize(
    "saved",
    [
        alto(
            f"<TopMargin>{block('no')}</TopMargin><ComposedBlock>{block('one two', 'three')}</ComposedBlock>"
        ),
        alto(block("three", more="ID='b'") + block("one two", more="ID='a' IDNEXT='b'")),
        alto(
            block("three", more="ID='b'") + block("one two", more="ID='a'"),
            before="<ReadingOrder><OrderedGroup><ElementRef REF='a'/><ElementRef REF='b'/></OrderedGroup>"
            "</ReadingOrder>",
        ),
        alto(
            block("no", more="TAGREFS='t'") + block("one two three"),
            before="<Tags><OtherTag ID='t' LABEL='RunningTitleZone'/></Tags>",
        ),
        alto(block("one tw", "o three").replace("'tw'/>", "'tw'/><HYP CONTENT='-'/>")),
        alto(block("one tw-").replace("'tw-'", "'tw-' SUBS_TYPE='HypPart1'"), block("o three")),
    ],
)
def test_alto(read, saved):
    text = read(saved)
    assert (text.words, text.format) == (["one", "two", "three"], "alto")


def test_pages_can_be_chosen(read):
    saved = alto(block("one"), block("two", "three"), block("four"))
    assert [read(saved).place(word) for word in range(4)] == ["1.1", "2.1", "2.2", "3.1"]
    assert read(saved, pages="2-3").words == ["two", "three", "four"]
    with pytest.raises(voytui.VoytuiError, match="--hand needs a transliteration"):
        read(saved, hand="1")


def test_hocr(read):
    line = (
        "<span class='ocr_line'>\n<span class='ocrx_word'>{}</span>\n<span class='ocrx_word'>{}</span></span>"
    )
    pages = (line.format("one", "two"), line.format("three", "four"))
    text = read("<html><body>" + "".join(f"<div class='ocr_page'>{page}</div>" for page in pages))
    assert text.words == ["one", "two", "three", "four"]
    assert text.column("label").tolist() == ["1.1", "1.1", "2.1", "2.1"]


def test_the_order_and_deletions_that_transkribus_notes(read):
    region = (
        "<TextRegion custom='readingOrder {{index:{};}}'><TextLine custom='{}'>"
        "<TextEquiv><Unicode>{}</Unicode></TextEquiv></TextLine></TextRegion>"
    )
    struck = "textStyle {offset:5; length:3;strikethrough:true;}"
    content = region.format(1, "", "uera") + region.format(0, struck, "erat non lux")
    assert read(page_xml(content)).words == ["erat", "lux", "uera"]


def test_a_drop_capital_joins_the_top_line_beside_it_wherever_it_is_listed(read):
    def line(words, left, top, height=20, more=""):
        place = f"HPOS='{left}' VPOS='{top}' WIDTH='{40 * len(words)}' HEIGHT='{height}'"
        return f"<TextLine {place} {more}><String CONTENT='{words}'/></TextLine>"

    text = line("first this", 0, 0) + line("oil the", 45, 20) + line("root in", 45, 40) + line("far", 900, 19)
    capital = line("B", 0, 18, 44, "TAGREFS='d'")
    saved = alto(
        f"<TextBlock>{text}</TextBlock><TextBlock>{capital}</TextBlock>",
        before="<Tags><OtherTag ID='d' LABEL='DropCapitalLine'/></Tags>",
    )
    assert read(saved).words == ["first", "this", "boil", "the", "root", "in", "far"]


def test_a_broken_word_passes_over_a_note_at_the_foot_of_its_page(read):
    saved = alto(block("one tw-") + f"<RightMargin>{block('a note')}</RightMargin>", block("o three"))
    assert read(saved).words == ["one", "two", "a", "note", "three"]
