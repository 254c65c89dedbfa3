"""Word (DOCX): the body with tracked changes accepted. Notes, headers and comments are other parts."""

from __future__ import annotations

import re

from voytui.options import ReadingOptions
from voytui.text.formats import xml_tree
from voytui.text.formats.line_writer import LineWriter
from voytui.text.formats.reader import Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.formats.xml_tree import Element, name_of
from voytui.text.source import Source

# Deleted text, ruby, and the second copy of a text box that is kept for older programs.
_SKIPPED = frozenset({"del", "moveFrom", "rt", "Fallback", "pPr", "rPr", "sdtPr", "tblPr"})
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_NOTE_MARKS = ("footnoteReference", "endnoteReference")
_CODE = re.compile("[0-9A-Fa-f]{4,5}")
_OFF = ("0", "false", "off")


def _recognises(source: Source, _: ReadingOptions) -> bool:
    return source.styles is not None


def _read(source: Source, _: ReadingOptions) -> Transcription:
    root = xml_tree.parse(source.body, READER.title, source.name)
    writer = LineWriter()
    if any(map(_starts_page, xml_tree.descendants(root, "br", "pageBreakBefore"))):
        writer.start_page(None)
    _Walk(
        writer, _hidden_styles(xml_tree.parse(source.styles or "<styles/>", READER.title, source.name))
    ).read(root)
    notes = ("Read the document's body, without its notes, comments, headers and deleted or hidden text.",)
    return writer.finish("word", notes=notes, typed_freely=True)


def _hidden_styles(styles: Element) -> set[str]:
    return {
        _attribute(style, "styleId")
        for style in xml_tree.children(styles, "style")
        if _is_on(style.find("{*}rPr/{*}vanish"))
    }


def _attribute(element: Element, name: str) -> str:
    return element.get(element.tag.removesuffix(name_of(element)) + name, "")


def _is_on(element: Element | None) -> bool:
    return element is not None and _attribute(element, "val") not in _OFF


def _starts_page(element: Element) -> bool:
    """Only breaks that were typed: the others move with the font."""
    return _attribute(element, "type") == "page" if name_of(element) == "br" else _is_on(element)


def _runs_on(paragraph: Element) -> bool:
    """It is a drop capital, or its end was deleted."""
    frame = paragraph.find("{*}pPr/{*}framePr")
    is_capital = frame is not None and _attribute(frame, "dropCap") in ("drop", "margin")
    return is_capital or paragraph.find("{*}pPr/{*}rPr/{*}del") is not None


class _Walk:
    def __init__(self, writer: LineWriter, hidden_styles: set[str]) -> None:
        self._writer = writer
        self._hidden_styles = hidden_styles
        self._boxes: list[Element] = []
        """Text boxes, which are read after the paragraph that they are anchored in."""

    def read(self, element: Element) -> None:
        writer = self._writer
        for child in element:
            name = name_of(child)
            if name == "t":
                writer.write(child.text or "")
            elif self._hides_its_run(child, name, element):
                return
            elif name == "pPr" and writer.has_text() and _is_on(child.find("{*}pageBreakBefore")):
                writer.start_page(None)
            elif name in ("br", "cr"):
                writer.end_line()
                if name == "br" and _starts_page(child):
                    writer.start_page(None)
            elif name in ("sym", "symEx") and _CODE.fullmatch(_attribute(child, "char")):
                writer.write(chr(int(_attribute(child, "char"), 16)))
            elif name in _CHARACTERS:
                writer.write(_CHARACTERS[name])
            elif name == "txbxContent":
                self._boxes.append(child)
            elif name == "p":
                self._paragraph(child)
            elif name not in _SKIPPED:
                self.read(child)
                if name in ("tc", "body"):
                    self._end_paragraph()

    def _paragraph(self, paragraph: Element) -> None:
        if not any(self._is_hidden(each, "pStyle") for each in xml_tree.children(paragraph, "pPr")):
            self.read(paragraph)
            if not _runs_on(paragraph):
                self._end_paragraph()

    def _end_paragraph(self) -> None:
        self._writer.end_paragraph()
        boxes, self._boxes = self._boxes, []
        for box in boxes:
            self.read(box)

    def _hides_its_run(self, child: Element, name: str, parent: Element) -> bool:
        """The run is hidden, or the rest of it is a note's own mark."""
        if name in _NOTE_MARKS:
            return _attribute(child, "customMarkFollows") not in ("", *_OFF)
        return name == "rPr" and name_of(parent) == "r" and self._is_hidden(child, "rStyle")

    def _is_hidden(self, properties: Element, style: str) -> bool:
        if (own := properties.find("{*}vanish")) is not None:
            return _is_on(own)
        return any(
            _attribute(each, "val") in self._hidden_styles for each in xml_tree.children(properties, style)
        )


READER = Reader("Word", _recognises, _read, xml_tree.MEGABYTES, is_wrapper=True)
