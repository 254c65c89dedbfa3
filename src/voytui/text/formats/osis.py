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


def _walk(element: Element, writer: LineWriter) -> None:
    name = xml_tree.name_of(element)
    if name in _SKIPPED or (name == "title" and element.get("canonical") != "true"):
        writer.tallies[xml_tree.LEFT_OUT] += xml_tree.count_words(element)
    elif name == "w":
        # Slashes part a word's morphemes.
        writer.write(f" {xml_tree.text_of(element).replace('/', '')} ")
    else:
        writer.write(element.text or "")
        for child in element:
            _walk(child, writer)
            writer.write(child.tail or "")
    if name in _BLOCKS:
        writer.end_paragraph()
    elif name in _LINES:
        writer.end_line()


READER = Reader("OSIS", _recognises, _read, xml_tree.MEGABYTES)
