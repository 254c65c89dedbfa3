"""Files that are not text, known by their first bytes."""

import re

from voytui.errors import VoytuiError

_HEAD = 65_536
_ZIP = b"PK\x03\x04"
_SAVE_AS_TEXT = "Save or export it as plain text first."
_SAVE_AS_CSV = "Save the sheet as CSV first."
_TRANSCRIBE = "voytui reads transcriptions: type the text out, or run OCR."
_NOT_TEXT = (
    (rb"%PDF-", "a PDF", "Extract its text first, for example with pdftotext."),
    (rb"PK\x03\x04.*(application/epub|META-INF/container)", "an EPUB", _SAVE_AS_TEXT),
    (rb"PK\x03\x04.*opendocument\.spreadsheet", "an OpenDocument (ODS) spreadsheet", _SAVE_AS_CSV),
    (rb"PK\x03\x04.*opendocument", "an OpenDocument (ODT) file", "Save it as DOCX or plain text first."),
    (rb"PK\x03\x04.*xl/(_rels|work|theme)", "an Excel (XLSX) workbook", _SAVE_AS_CSV),
    (rb"PK\x03\x04.*ppt/", "a PowerPoint (PPTX) file", _SAVE_AS_TEXT),
    (rb"PK\x03\x04.*word/", "a damaged or cut-off Word (DOCX) file", "Copy it again."),
    (rb"PK\x03\x04", "a ZIP archive, or a document packed as one", "Unpack it, and give the file or folder."),
    (rb"\xd0\xcf\x11\xe0", "an old or locked Office file (DOC, XLS)", "Save it as DOCX, CSV or plain text."),
    (rb"\{\\rtf", "an RTF document", "Save it as DOCX or plain text first."),
    (rb".{257}ustar[\0 ][0 ]", "a tar archive", "Unpack it first."),
    (rb"\x89PNG", "a PNG image", _TRANSCRIBE),
    (rb"\xff\xd8\xff", "a JPEG image", _TRANSCRIBE),
    (rb"GIF8[79]a", "a GIF image", _TRANSCRIBE),
    (rb"II\*\0|MM\0\*", "a TIFF image", _TRANSCRIBE),
    (rb"RIFF....WEBP", "a WebP image", _TRANSCRIBE),
    (rb"BM....\0\0\0\0", "a BMP image", _TRANSCRIBE),
    (rb"AT&TFORM", "a DjVu scan", "Extract its text first, for example with djvutxt."),
)
# An entry in a ZIP archive's directory, which ends the file: 46 bytes of fields, and then its name.
_WORD_ENTRY = re.compile(rb"PK\x01\x02.{42}word/document\d?\.xml", re.DOTALL)


def is_word_file(data: bytes) -> bool:
    return data.startswith(_ZIP) and _WORD_ENTRY.search(data) is not None


def refuse_binary(data: bytes, name: str) -> None:
    head = data[:_HEAD]
    for signature, kind, remedy in _NOT_TEXT:
        if re.match(signature, head, re.DOTALL):
            raise VoytuiError(f"{name} is {kind}, not text. {remedy}")
