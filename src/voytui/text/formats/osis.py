"""OSIS, in which Bibles are published: the verses, without titles and notes."""

from voytui.options import ReadingOptions
from voytui.text.formats import xml_tree
from voytui.text.formats.line_writer import LineWriter
from voytui.text.formats.reader import Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.formats.xml_tree import Element
from voytui.text.source import Source

_SKIPPED = ("header", "note", "rdg", "figure", "titlePage")
_LINES = ("verse", "l", "lb")
_BLOCKS = ("chapter", "div", "p", "lg", "title")


def _recognises(source: Source, _: ReadingOptions) -> bool:
    return xml_tree.root_name(source.body) == "osis"


def _read(source: Source, _: ReadingOptions) -> Transcription:
    writer = LineWriter()
    _walk(xml_tree.parse(source.body, READER.title, source.name), writer)
    return writer.finish("osis")


def _walk(element: Element, writer: LineWriter, in_word: bool = False) -> None:
    name = xml_tree.name_of(element)
    # A part that is not canonical may still hold verses, as a book of the Apocrypha does.
    is_editors = element.get("canonical", "false" if name == "title" else "") == "false"
    if name in _SKIPPED or (is_editors and element.find(".//{*}verse") is None):
        writer.tallies[xml_tree.LEFT_OUT] += xml_tree.count_words(element)
    else:
        is_word = name == "w"
        writer.write(" " * is_word + _own(element.text, in_word or is_word))
        for child in element:
            _walk(child, writer, in_word or is_word)
            writer.write(_own(child.tail, in_word or is_word))
        writer.write(" " * is_word)
    if name in _BLOCKS:
        writer.end_paragraph()
    elif name in _LINES:
        writer.end_line()


def _own(text: str | None, in_word: bool) -> str:
    """Slashes part a word's morphemes."""
    return (text or "").replace("/", "") if in_word else text or ""


READER = Reader("OSIS", _recognises, _read, xml_tree.MEGABYTES)
