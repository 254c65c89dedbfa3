"""Word (DOCX): the body with tracked changes accepted. Notes, headers and comments are other parts."""

from __future__ import annotations

import io
import re
import zlib

from voytui.errors import VoytuiError
from voytui.options import ReadingOptions
from voytui.text.formats import xml_tree
from voytui.text.formats.line_writer import LineWriter
from voytui.text.formats.reader import Reader, require_size
from voytui.text.formats.transcription import Transcription
from voytui.text.formats.xml_tree import Element, name_of
from voytui.text.source import Source

_BODY = re.compile(r"word/document\d?\.xml")
# Deleted text, ruby, and the second copy of a text box that is kept for older programs.
_SKIPPED = frozenset({"del", "moveFrom", "rt", "Fallback", "pPr", "rPr", "sdtPr", "tblPr"})
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")


def _recognises(source: Source, _: ReadingOptions) -> bool:
    return bool(source.package)


def _read(source: Source, _: ReadingOptions) -> Transcription:
    root = xml_tree.parse(_body(source), "Word", source.name)
    writer = LineWriter()
    if any(map(_starts_page, xml_tree.descendants(root, "br", "pageBreakBefore"))):
        writer.start_page(None)
    _walk(root, writer)
    notes = ("Read the document's body, without its notes, comments, headers and deleted or hidden text.",)
    return writer.finish("word", notes=notes, typed_freely=True)


def _body(source: Source) -> str:
    import zipfile

    try:
        with zipfile.ZipFile(io.BytesIO(source.package)) as archive:
            part = next(each for each in archive.infolist() if _BODY.fullmatch(each.filename))
            require_size(part.file_size, READER.megabytes, "a Word file's unpacked text", source.name)
            with archive.open(part) as file:
                # No more than it declares is unpacked.
                return file.read(part.file_size).decode("utf-8-sig")
    except (zipfile.BadZipFile, zlib.error, StopIteration, EOFError, OSError, RuntimeError, ValueError):
        raise VoytuiError(f"{source.name} is a damaged Word (DOCX) file. Save it again.") from None


def _attribute(element: Element, name: str) -> str:
    return element.get(element.tag.removesuffix(name_of(element)) + name, "")


def _is_on(element: Element | None) -> bool:
    return element is not None and _attribute(element, "val") not in _OFF


def _starts_page(element: Element) -> bool:
    """Only breaks that were typed: the others move with the font."""
    return _attribute(element, "type") == "page" if name_of(element) == "br" else _is_on(element)


def _walk(element: Element, writer: LineWriter) -> None:
    for child in element:
        name = name_of(child)
        if name == "t":
            writer.write(child.text or "")
        elif name == "rPr" and name_of(element) == "r" and _is_on(child.find("{*}vanish")):
            return
        elif name == "pPr" and writer.has_text() and _is_on(child.find("{*}pageBreakBefore")):
            writer.start_page(None)
        elif name in ("br", "cr"):
            writer.end_line()
            if name == "br" and _starts_page(child):
                writer.start_page(None)
        elif name == "sym" and re.fullmatch("[0-9A-Fa-f]{4}", _attribute(child, "char")):
            writer.write(chr(int(_attribute(child, "char"), 16)))
        elif name in _CHARACTERS:
            writer.write(_CHARACTERS[name])
        elif name == "p":
            writer.end_line()
            _walk(child, writer)
            writer.end_paragraph()
        elif name not in _SKIPPED:
            _walk(child, writer)


READER = Reader("Word", _recognises, _read, xml_tree.MEGABYTES, is_wrapper=True)
