"""XML of no known schema: running text if it is a document, a table if it is a list of records."""

import re
from collections import Counter

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.formats import xml_tree
from voytui.text.formats.line_writer import LineWriter
from voytui.text.formats.named_glyphs import NamedGlyphs
from voytui.text.formats.reader import HEAD, Reader
from voytui.text.formats.records import Table, read_table
from voytui.text.formats.transcription import Transcription
from voytui.text.formats.xml_tree import Element, name_of
from voytui.text.source import Source

_EXPORT = "Export its text as plain text, TEI, PAGE XML or ALTO."
_UNSUPPORTED = {
    r"<(?:\w+:)?mets[\s>]": ("a METS list of files", "Give the folder of its pages."),
    r"<svg[\s>]": ("an SVG image", "voytui reads transcriptions: type the text out."),
    r"<document[^>]*abbyy\.com": ("ABBYY FineReader XML", _EXPORT),
    r"<FoLiA[\s>]": ("FoLiA XML", _EXPORT),
    r"<ANNOTATION_DOCUMENT[\s>]": ("an ELAN annotation file", "Export one tier as tab-delimited text."),
    r"<(?:tmx|xliff)[\s>]": ("a translation memory (TMX or XLIFF)", "Export one language as plain text."),
    r"<(?:rdf:RDF|graphml|gexf|plist|xsd?:schema|xsl:stylesheet)[\s>]": ("XML data", "Give a transcription."),
    r"<(?:rss|feed)[\s>]": ("a news feed (RSS or Atom)", _EXPORT),
    r"<mediawiki[\s>]": ("a MediaWiki dump", "Extract its text first, for example with WikiExtractor."),
    r"<(?:office:document|w:wordDocument|w:document|pkg:package|Workbook)\b": (
        "an office document saved as XML",
        "Save it as DOCX, CSV or plain text.",
    ),
}
_SKIPPED = re.compile(r".*header|meta|metadata|(?:book|doc)?info(?:rmation)?|description|(?:foot)?notes?|f|x")
_TAGGED_WORD = re.compile(r"^[^<\s]\S*+\t\S++(?:\t.*)?$", re.MULTILINE)
_WORDS = ("w", "word", "tok", "token")
_FEWEST_RECORDS = 2
# A file with less running text than this has its words in attributes, if it has any.
_LEAST_TEXT_IN_ELEMENTS = 0.05


def _recognises(source: Source, _: ReadingOptions) -> bool:
    """It declares itself, or opens with a tag that it closes. A locus such as `<f1r>` is never closed."""
    declarations = xml_tree.prologue(source.body)
    if "<?xml" in declarations or "<!DOCTYPE" in declarations:
        return True
    root = xml_tree.root_name(source.body)
    return bool(root and re.search(rf"</(?:\w+:)?{re.escape(root)}>\s*$", source.body[-HEAD:]))


def _read(source: Source, options: ReadingOptions) -> Transcription:
    start = len(xml_tree.prologue(source.body))
    for opening, (kind, remedy) in _UNSUPPORTED.items():
        if re.match(opening, source.body[start : start + HEAD]):
            raise VoytuiError(f"{source.name} is {kind}, which voytui does not read. {remedy}")
    head = source.body[:HEAD]
    if 2 * len(_TAGGED_WORD.findall(head)) > head.count("\n"):
        raise VoytuiError(
            f"{source.name} is a vertical corpus file (VRT), which voytui does not read. "
            "Delete the lines that are tags, and give the rest as a table."
        )
    glyphs = NamedGlyphs()
    root = xml_tree.parse(source.body, READER.title, source.name, glyphs)
    if records := _records(root, options):
        table = Table.of_records(records, source.name, options.listed("column"))
        return read_table(table, "xml", source.name, options)
    writer = LineWriter()
    _walk(root, writer)
    return writer.finish("xml", named_glyphs=glyphs.characters)


def _is_mixed(element: Element) -> bool:
    """It has words of its own, so that its children are marks in running text."""
    return any(text and not text.isspace() for text in (element.text, *(child.tail for child in element)))


def _records(root: Element, options: ReadingOptions) -> list[dict[str, str]]:
    """The elements of the commonest kind that has fields, where those hold the file's content."""
    elements = list(root.iter())
    words = xml_tree.count_words(root)
    is_in_attributes = words < _LEAST_TEXT_IN_ELEMENTS * len(elements) or not words
    holders = [each for each in elements if _has_fields(each, is_in_attributes or bool(options.column))]
    if not holders:
        return []
    tag = Counter(each.tag for each in holders).most_common(1)[0][0]
    records = [each for each in elements if each.tag == tag]
    is_table = len(records) >= _FEWEST_RECORDS and 2 * sum(map(xml_tree.count_words, records)) > words
    if not (is_in_attributes or options.column or is_table):
        return []
    if not options.column and any(len({child.tag for child in each}) < len(each) for each in records):
        return []
    return list(map(_fields, records))


def _has_fields(element: Element, in_attributes: bool) -> bool:
    if not len(element):
        return in_attributes and bool(element.attrib)
    is_flat = not any(len(child) for child in element)
    return is_flat and not _is_mixed(element) and len({child.tag for child in element}) == len(element) > 1


def _fields(record: Element) -> dict[str, str]:
    fields = {str(name).rpartition("}")[2]: str(value) for name, value in record.items()}
    for each in record if len(record) else [record]:
        fields[name_of(each)] = f"{fields.get(name_of(each), '')} {xml_tree.text_of(each)}"
    return fields


def _walk(element: Element, writer: LineWriter) -> None:
    is_mixed = _is_mixed(element)
    writer.write_lines(element.text if is_mixed and element.text else "")
    for child in element:
        name = name_of(child).lower()
        if _SKIPPED.fullmatch(name):
            writer.tallies[xml_tree.LEFT_OUT] += xml_tree.count_words(child)
        elif name in _WORDS:
            writer.write(f" {xml_tree.text_of(child)} ")
        elif is_mixed and (child.text or len(child)):
            _walk(child, writer)
        else:
            writer.end_line()
            _walk(child, writer)
            writer.end_paragraph()
        writer.write_lines(child.tail if is_mixed and child.tail else "")


READER = Reader("XML", _recognises, _read, xml_tree.MEGABYTES, is_wrapper=True)
