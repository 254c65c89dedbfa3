"""HTML, and hOCR, which is HTML with classes for pages and lines."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.formats import xml_tree
from voytui.text.formats.line_writer import LineWriter
from voytui.text.formats.reader import HEAD, Reader
from voytui.text.formats.transcription import Transcription
from voytui.text.source import Source

_ROOTS = re.compile(r"html|head|body|meta|title|p|div|h[1-6]|article|section", re.IGNORECASE)
_STRUCTURE = re.compile(r"<(?:html|body|p|div|br|td|pre|h[1-6]|li|main|center)[\s/>]|</span>", re.IGNORECASE)
_DOCTYPE = re.compile(r"<!doctype\s+html", re.IGNORECASE)

# fmt: off
_INLINE = frozenset({
    "a", "abbr", "b", "bdi", "bdo", "big", "cite", "code", "del", "dfn", "em", "font", "hi", "i", "ins",
    "kbd", "mark", "q", "ruby", "s", "samp", "small", "span", "strike", "strong", "sub", "sup", "time", "tt",
    "u", "var", "wbr",
})
_SKIPPED = frozenset({
    "aside", "footer", "head", "header", "nav", "noscript", "rp", "rt", "script", "style", "svg", "template",
    "title",
})
_NOTE_CLASSES = frozenset({
    "doc-endnotes", "doc-footnote", "doc-noteref", "endnote", "fnanchor", "footnote", "footnote-ref",
    "footnotes", "note", "ocr_footer", "ocr_pageno", "pagenum", "pg-boilerplate", "sidenote",
})
# fmt: on
_CELLS = ("td", "th")
_OCR_LINES = frozenset({"ocr_line", "ocrx_line", "ocr_header", "ocr_caption", "ocr_textfloat"})
_OCR_IMAGE = re.compile(r'image "([^"]*)"')


def _recognises(source: Source, _: ReadingOptions) -> bool:
    root = xml_tree.root_name(source.body)
    declarations = xml_tree.prologue(source.body)
    if root.lower() == "html" or _DOCTYPE.search(declarations):
        return True
    if not root.isalnum() or "<?xml" in declarations or "<!DOCTYPE" in declarations:
        return False
    return bool(_ROOTS.fullmatch(root) or (root.isalpha() and _STRUCTURE.search(source.body, 0, HEAD)))


def _read(source: Source, _: ReadingOptions) -> Transcription:
    return read_html(source.body, "html", source.name)


def read_html(body: str, format: str, name: str) -> Transcription:
    """Return the markup's text, without headers, scripts and notes. Refuse it if only they have words."""
    from lxml import etree

    collector = _Collector()
    parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True)  # type: ignore[arg-type]
    try:
        etree.fromstring(body.encode(errors="replace") or b" ", parser)
    except etree.XMLSyntaxError as error:
        raise VoytuiError(f"{name} is not well-formed HTML: {error.msg}. Mend it there.") from None
    if collector.writer.tallies[xml_tree.LEFT_OUT] and not collector.writer.has_text():
        raise VoytuiError(
            f"{name} has words only in headers, scripts and notes, which are left out. Save it as plain text."
        )
    return collector.writer.finish(format)


class _Open(NamedTuple):
    tag: str
    is_skipped: bool
    is_in_ocr_line: bool
    is_in_ocr_word: bool


class _Collector:
    """An lxml parser target that keeps the text a reader would see. It builds no tree, so any depth goes."""

    def __init__(self) -> None:
        self.writer = LineWriter()
        self._open = [_Open("", False, False, False)]

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        around = self._open[-1]
        kinds = f"{attributes.get('class', '')} {attributes.get('role', '')}".split() if attributes else []
        is_note = tag not in ("html", "body") and not _NOTE_CLASSES.isdisjoint(kinds)
        is_second_reading = tag == "del" and around.is_in_ocr_line
        is_skipped = around.is_skipped or is_note or is_second_reading or tag in _SKIPPED
        is_ocr_line = not _OCR_LINES.isdisjoint(kinds)
        is_in_ocr_word = around.is_in_ocr_word or "ocrx_word" in kinds
        self._open.append(_Open(tag, is_skipped, around.is_in_ocr_line or is_ocr_line, is_in_ocr_word))
        if is_skipped:
            return
        self._boundary("br" if is_ocr_line else tag)
        if "ocr_page" in kinds:
            image = _OCR_IMAGE.search(attributes.get("title", ""))
            self.writer.start_page(None, image[1] if image else None)
        elif "ocrx_word" in kinds:
            self.writer.write(" ")

    def end(self, _tag: str) -> None:
        closed = self._open.pop() if len(self._open) > 1 else self._open[0]
        if closed.is_in_ocr_word and not self._open[-1].is_in_ocr_word:
            self.writer.write(" ")
        if not closed.is_skipped:
            self._boundary(closed.tag)

    def data(self, text: str) -> None:
        if self._open[-1].is_skipped:
            self.writer.tallies[xml_tree.LEFT_OUT] += len(text.split())
        elif self._open[-1].is_in_ocr_word and text.isspace():
            return  # Indentation between the boxes of its characters.
        elif self._open[-1].is_in_ocr_line:
            self.writer.write(text)
        else:
            self.writer.write_lines(text)

    def close(self) -> None:
        """lxml calls this at the end of the document."""

    def _boundary(self, tag: str) -> None:
        if tag == "br":
            self.writer.end_line()
        elif tag in _CELLS:
            self.writer.write(" ")
        elif tag not in _INLINE:
            self.writer.end_paragraph()


READER = Reader("HTML", _recognises, _read, xml_tree.MEGABYTES, is_wrapper=True)
