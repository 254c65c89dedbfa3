"""Treebanks in XML, such as Perseus's and PROIEL's, which keep each word in an attribute."""

import re

from voytui.options import ReadingOptions
from voytui.text.formats import xml_tree
from voytui.text.formats.line_writer import LineWriter
from voytui.text.formats.reader import HEAD, Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.source import Source

_WORD = re.compile(r"<(?:word|token)\s(?:[^<>]{0,500}\s)?form=")
# Their lists of tags come first, and are long.
_HEAD = 10 * HEAD


def _recognises(source: Source, _: ReadingOptions) -> bool:
    return bool(xml_tree.root_name(source.body) and _WORD.search(source.body, 0, _HEAD))


def _read(source: Source, options: ReadingOptions) -> Transcription:
    writer = LineWriter()
    attribute = options.column or "form"
    sentence = None
    for word in xml_tree.descendants(xml_tree.parse(source.body, "XML", source.name), "word", "token"):
        if word.getparent() is not sentence:
            sentence = word.getparent()
            writer.end_paragraph()
        # Annotators insert words that the grammar implies.
        if not word.get("artificial"):
            writer.write(" " + word.get(attribute, ""))
    return writer.finish("treebank", obeyed=("column",))


READER = Reader("XML treebank", _recognises, _read, xml_tree.MEGABYTES)
