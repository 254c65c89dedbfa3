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
from voytui.text.binary import is_word_file, refuse_binary
from voytui.text.page_files import list_pages, split_suffix
from voytui.text.stored import name_of, read_stored, too_large
from voytui.text.word_limit import BLOCK, require_within_limit, rough_word_count

_PACKINGS = {
    "gzip": (rb"\x1f\x8b", gzip.open),
    "bzip2": (rb"BZh[1-9](1AY&SY|\x17rE8P)", bz2.open),
    "xz": (rb"\xfd7zXZ\0", lzma.open),
}
_ESCAPES = r"\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,512}(?:\x07|\x1b\\))"
# These would take printers' marks in a cipher for control codes. Their superset, cp874, reads Thai.
_SUBSETS = ("iso-8859-11", "tis-620")
# As a file comes when it is copied from a chat or a README.
_CODE_FENCE = re.compile(r"\s*+```\w*+ *+((?:\n(?!```)[^\n]*+)*+)\n```\s*+")
_LINE_ENDS = ("\r\n", "\r", "\x85", "\u2028")


@dataclass(frozen=True)
class Source:
    """A decoded file; or a Word file, whose bytes are its `package`; or a folder, which has `pages`."""

    name: str
    path: str | None
    sha256: str
    body: str = ""
    encoding: str | None = None
    notes: tuple[str, ...] = ()
    package: bytes = b""
    pages: tuple["Source", ...] = ()

    @property
    def suffix(self) -> str:
        """In small letters, and under any suffix of packing: `.csv` for `Words.CSV.gz`."""
        return split_suffix(self.name)[1]


class EmptyFile(VoytuiError):
    """A folder may hold these, as its blank pages."""


def read_source(path: PathLike, encoding: str | None, stored: bytes | None = None) -> Source:
    """`stored` is the file's bytes, where the caller has them already."""
    if stored is not None:
        return _read_file(path, name_of(path), stored, encoding)
    if str(path) != STANDARD_INPUT and Path(path).is_dir():
        return _read_folder(Path(path), encoding)
    return _read_file(path, name_of(path), read_stored(path), encoding)


def _read_folder(folder: Path, encoding: str | None) -> Source:
    name = name_of(folder)
    files, notes = list_pages(folder, name)
    pages = []
    size = 0
    digest = hashlib.sha256()
    for file in files:
        within = file.relative_to(folder).as_posix()
        try:
            page = _read_file(file, f"{name}/{within}", read_stored(file), encoding)
        except EmptyFile:
            continue
        size += len(page.body) + len(page.package)
        if size > MAX_BYTES:
            raise too_large(name)
        digest.update(f"{within}\0{page.sha256}\0".encode(errors="surrogateescape"))
        pages.append(page)
    if not pages:
        raise VoytuiError(f"{name} is a folder with no text in it. Give a file, or a folder of pages.")
    if len(pages) < len(files):
        notes.append(f"Left out {len(files) - len(pages):,} empty files.")
    encodings = {page.encoding for page in pages if page.encoding}
    return Source(
        name,
        str(folder.absolute()),
        digest.hexdigest(),
        encoding=", ".join(sorted(encodings - {"ascii"} or encodings)) or None,
        notes=tuple(notes),
        pages=tuple(pages),
    )


def _read_file(path: PathLike, name: str, stored: bytes, encoding: str | None) -> Source:
    where = None if str(path) == STANDARD_INPUT else str(Path(path).absolute())
    sha256 = hashlib.sha256(stored).hexdigest()
    data, packing = _unpack(stored, name)
    notes = [f"Unpacked from {packing}."] if packing else []
    if is_word_file(data):
        return Source(name, where, sha256, notes=tuple(notes), package=data)
    refuse_binary(data, name)
    body, encoding = _decode(data, encoding or _detect_encoding(data, name), name)
    body, escapes = re.subn(_ESCAPES, "", body)
    if escapes:
        notes.append(f"Left out {escapes:,} terminal escape sequences.")
    if damaged := body.count("\ufffd"):
        notes.append(
            f"The file holds {damaged:,} replacement characters (U+FFFD) from an earlier conversion."
        )
    for line_end in _LINE_ENDS:
        body = body.replace(line_end, "\n")
    body = body.replace("\ufeff", "")
    if fenced := _CODE_FENCE.fullmatch(body):
        body = fenced[1]
        notes.append("Left out the code fence around the whole file.")
    if not body or body.isspace():
        raise EmptyFile(f"{name} is empty. Give a file that holds some text.")
    return Source(name, where, sha256, body, encoding, tuple(notes))


def _unpack(stored: bytes, name: str) -> tuple[bytes, str | None]:
    """Block by block, so that a file past a limit is refused before it fills the memory."""
    packing = next((key for key, (magic, _) in _PACKINGS.items() if re.match(magic, stored)), None)
    stream = _PACKINGS[packing][1](io.BytesIO(stored)) if packing else io.BytesIO(stored)  # type: ignore[operator]
    blocks = []
    size = 0
    words = 0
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


def _detect_encoding(data: bytes, name: str) -> str:
    guess = chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=not data.isascii(), exclude_encodings=_SUBSETS
    )
    encoding = guess["encoding"]
    if encoding is None:
        kind = f"binary data ({guess['mime_type']})".removesuffix(" (application/octet-stream)")
        raise VoytuiError(f"{name} is {kind}, not text. If it is text, name its --encoding.")
    if not (encoding.lower().startswith("utf") or data.isascii()):
        _refuse_damaged_utf8(data, name)
    return encoding


def _decode(data: bytes, encoding: str, name: str) -> tuple[str, str]:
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
