"""From a path or standard input to a string: unpacking, limits and decoding."""

import bz2
import gzip
import hashlib
import io
import lzma
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

import chardet

from voytui.errors import VoytuiError
from voytui.files import MAX_BYTES, STANDARD_INPUT, PathLike
from voytui.text.stored import name_of, read_stored, too_large
from voytui.text.word_limit import BLOCK, require_within_limit, rough_word_count

_PACKINGS = {
    "gzip": (rb"\x1f\x8b", gzip.open),
    "bzip2": (rb"BZh[1-9](1AY&SY|\x17rE8P)", bz2.open),
    "xz": (rb"\xfd7zXZ\0", lzma.open),
}
_SAVE_AS_TEXT = "Save or export it as plain text first."
_TRANSCRIBE = "voytui reads transcriptions: type the text out, or run OCR."
_NOT_TEXT = (
    (rb"%PDF-", "a PDF", "Extract its text first, for example with pdftotext."),
    (rb"PK\x03\x04.*(application/epub|META-INF/container)", "an EPUB", _SAVE_AS_TEXT),
    (rb"PK\x03\x04.*opendocument", "an OpenDocument (ODT) file", _SAVE_AS_TEXT),
    (rb"PK\x03\x04.*word/", "a Word (DOCX) file", _SAVE_AS_TEXT),
    (rb"PK\x03\x04", "a ZIP archive, or a document packed as one", "Unpack it, or save it as plain text."),
    (rb"\xd0\xcf\x11\xe0", "a Word (DOC) or other Office file", _SAVE_AS_TEXT),
    (rb"\{\\rtf", "an RTF document", _SAVE_AS_TEXT),
    (rb".{257}ustar[\0 ][0 ]", "a tar archive", "Unpack it first."),
    (rb"\x89PNG", "a PNG image", _TRANSCRIBE),
    (rb"\xff\xd8\xff", "a JPEG image", _TRANSCRIBE),
    (rb"GIF8[79]a", "a GIF image", _TRANSCRIBE),
    (rb"II\*\0|MM\0\*", "a TIFF image", _TRANSCRIBE),
    (rb"RIFF....WEBP", "a WebP image", _TRANSCRIBE),
    (rb"BM....\0\0\0\0", "a BMP image", _TRANSCRIBE),
)
_ESCAPES = r"\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,512}(?:\x07|\x1b\\))"


@dataclass(frozen=True)
class Source:
    name: str
    path: str | None
    sha256: str
    body: str
    encoding: str
    notes: list[str]


def read_source(path: PathLike, encoding: str | None, stored: bytes | None = None) -> Source:
    """`stored` is the file's bytes, where the caller has them already."""
    name, stored = name_of(path), read_stored(path) if stored is None else stored
    data, packing = _unpack(stored, name)
    if not data.strip():
        raise VoytuiError(f"{name} is empty. Give a file that holds some text.")
    for signature, kind, remedy in _NOT_TEXT:
        if re.match(signature, data[:65536], re.DOTALL):
            raise VoytuiError(f"{name} is {kind}, not text. {remedy}")
    body, encoding = _decode(data, encoding, name)
    body, escapes = re.subn(_ESCAPES, "", body)
    notes = [f"Unpacked from {packing}."] if packing else []
    if escapes:
        notes.append(f"Left out {escapes:,} terminal escape sequences.")
    if damaged := body.count("\ufffd"):
        notes.append(
            f"The file holds {damaged:,} replacement characters (U+FFFD) from an earlier conversion."
        )
    for old, new in (("\r\n", "\n"), ("\r", "\n"), ("\x85", "\n"), ("\u2028", "\n"), ("\ufeff", "")):
        body = body.replace(old, new)
    where = None if str(path) == STANDARD_INPUT else str(Path(path).absolute())
    return Source(name, where, hashlib.sha256(stored).hexdigest(), body, encoding, notes)


def _unpack(stored: bytes, name: str) -> tuple[bytes, str | None]:
    """Block by block, so that a file past a limit is refused before it fills the memory."""
    packing = next((key for key, (magic, _) in _PACKINGS.items() if re.match(magic, stored)), None)
    stream = _PACKINGS[packing][1](io.BytesIO(stored)) if packing else io.BytesIO(stored)  # type: ignore[operator]
    blocks, size, words = [], 0, 0
    try:
        while block := stream.read(BLOCK):
            size += len(block)
            words += rough_word_count(block)
            if size > MAX_BYTES:
                raise too_large(name)
            require_within_limit(words, name)
            if packing:
                blocks.append(block)
    except (EOFError, OSError, lzma.LZMAError, zlib.error):
        raise VoytuiError(f"{name} is a damaged or cut-off {packing} archive. Copy it again.") from None
    return b"".join(blocks) if packing else stored, packing


def _decode(data: bytes, encoding: str | None, name: str) -> tuple[str, str]:
    if not encoding:
        # chardet scores the start of what it is given, so it gets the bytes from the first accent on.
        accent = None if data.isascii() else re.search(rb"[\x80-\xff]", data)
        telling = re.sub(
            _ESCAPES.encode(), b"", data[max(0, accent.start() // 4 - 16) * 4 :] if accent else data
        )
        encoding = chardet.detect(telling, max_bytes=len(data), prefer_superset=bool(accent))["encoding"]
        if encoding is None:
            raise VoytuiError(f"{name} is binary data, not text. If it is text, name its --encoding.")
        if accent and not encoding.lower().startswith("utf"):
            _refuse_damaged_utf8(data, name)
    try:
        return data.decode(encoding), encoding.lower()
    except UnicodeDecodeError as error:
        raise VoytuiError(f"{name} is not {encoding} at byte {error.start:,}. Name its --encoding.") from None
    except (LookupError, ValueError):
        raise VoytuiError(f"Unknown --encoding {encoding!r}. Try utf-8, utf-16 or cp1252.") from None


def _refuse_damaged_utf8(data: bytes, name: str) -> None:
    """A legacy encoding would decode it without complaint, and garble every accent."""
    valid = data.decode("utf-8", "ignore")
    size = len(valid.encode())
    if size - len(valid) > len(data) - size:
        line = data.decode("utf-8", "replace").partition("\ufffd")[0].count("\n") + 1
        raise VoytuiError(
            f"{name} is mostly UTF-8, but has bytes of another encoding, first on line {line:,}. "
            "Mend them, or name its --encoding."
        )
