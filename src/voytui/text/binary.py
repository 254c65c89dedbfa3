"""Files that are not plain bytes of text: packed ones, ZIP archives, and those that are refused."""

import bz2
import gzip
import io
import lzma
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from voytui.errors import VoytuiError
from voytui.files import MAX_BYTES
from voytui.text.stored import too_large
from voytui.text.word_limit import BLOCK, require_within_limit, rough_word_count

ZIP = b"PK\x03\x04"
_HEAD = 65_536
_PACKINGS = {
    "gzip": (rb"\x1f\x8b", gzip.open),
    "bzip2": (rb"BZh[1-9](1AY&SY|\x17rE8P)", bz2.open),
    "xz": (rb"\xfd7zXZ\0", lzma.open),
}
_DAMAGE = (EOFError, OSError, ValueError, lzma.LZMAError, zlib.error, zipfile.BadZipFile)
_SAVE_AS_TEXT = "Save or export it as plain text first."
_TRANSCRIBE = "voytui reads transcriptions: type the text out, or run OCR."
_NOT_TEXT = (
    (rb"%PDF-", "a PDF", "Extract its text first, for example with pdftotext."),
    (ZIP, "a ZIP archive inside a folder or archive", "Give it by itself."),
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
# Documents that are ZIP archives, each known by one of its members.
_DOCUMENTS = (
    ("xl/workbook.xml", "an Excel (XLSX) workbook", "Save the sheet as CSV first."),
    ("ppt/presentation.xml", "a PowerPoint (PPTX) file", _SAVE_AS_TEXT),
    ("content.xml mimetype", "an OpenDocument file (ODT, ODS)", "Save it as DOCX, CSV or plain text first."),
    ("mimetype", "an EPUB", _SAVE_AS_TEXT),
)


def refuse_binary(data: bytes, name: str) -> None:
    """Refuse a file whose first bytes are those of a format that holds no plain text."""
    head = data[:_HEAD]
    for signature, kind, remedy in _NOT_TEXT:
        if re.match(signature, head, re.DOTALL):
            raise VoytuiError(f"{name} is {kind}, not text. {remedy}")


def unpack(stored: bytes, name: str) -> tuple[bytes, str | None]:
    """Return the bytes and the name of their packing. A file past a limit is refused block by block."""
    packing = next((key for key, (magic, _) in _PACKINGS.items() if re.match(magic, stored)), None)
    stream = _PACKINGS[packing][1](io.BytesIO(stored)) if packing else io.BytesIO(stored)  # type: ignore[operator]
    blocks = []
    size = 0
    words = 0
    with _explained(f"{packing} archive", name):
        while block := stream.read(BLOCK):
            size += len(block)
            words += rough_word_count(block)
            if size > MAX_BYTES:
                raise too_large(name)
            require_within_limit(words, name)
            if packing:
                blocks.append(block)
    return b"".join(blocks) if packing else stored, packing


class Archive:
    """A ZIP archive, read in memory. `sizes` gives each file's unpacked size, by its path."""

    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        self._kind = (
            "Word (DOCX) file"
            if re.search(rb"word/document|\[Content_Types]", data[:_HEAD])
            else "ZIP archive"
        )
        with _explained(self._kind, name):
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        self.sizes = {each.filename: each.file_size for each in self._zip.infolist() if not each.is_dir()}
        for members, kind, remedy in _DOCUMENTS:
            if self.sizes.keys() >= set(members.split()):
                raise VoytuiError(f"{name} is {kind}, not text. {remedy}")

    def read(self, member: str) -> bytes:
        """Return one file's bytes. No more than it declares is unpacked."""
        if self.sizes[member] > MAX_BYTES:
            raise too_large(self._name)
        with _explained(self._kind, self._name), self._zip.open(member) as file:
            return file.read(self.sizes[member])


@contextmanager
def _explained(kind: str, name: str) -> Iterator[None]:
    try:
        yield
    except VoytuiError:
        raise
    except _DAMAGE:
        raise VoytuiError(f"{name} is a damaged or cut-off {kind}. Copy it again.") from None
    except RuntimeError:
        raise VoytuiError(f"{name} is locked, or packed by an unknown method. Unpack it first.") from None
