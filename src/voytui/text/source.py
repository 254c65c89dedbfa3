"""From a path or standard input to a `Source`: a decoded file, or the pages of a folder or ZIP archive."""

import hashlib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import MAX_BYTES, STANDARD_INPUT, PathLike, is_report
from voytui.text.binary import ZIP, Archive, refuse_binary, unpack
from voytui.text.decoding import decode
from voytui.text.page_files import choose_pages, files_in, note_on, split_suffix
from voytui.text.stored import name_of, read_stored, too_large

_WORD_BODY = re.compile(r"word/document\d?\.xml")
_WORD_STYLES = "word/styles.xml"
_ESCAPES = r"\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,512}(?:\x07|\x1b\\))"
# As a file comes when it is copied from a chat or a README.
_CODE_FENCE = re.compile(r"\s*+```\w*+ *+((?:\n(?!```)[^\n]*+)*+)\n```\s*+")
_LINE_ENDS = ("\r\n", "\r", "\x85", "\u2028")


@dataclass(frozen=True)
class Source:
    """A decoded file; or a folder or ZIP archive, which has `pages`."""

    name: str
    path: str | None
    sha256: str
    body: str = ""
    encoding: str | None = None
    notes: tuple[str, ...] = ()
    styles: str | None = None
    """For a Word file, whose `body` is the XML of its text: the XML of its styles."""
    pages: tuple["Source", ...] = ()

    @property
    def suffix(self) -> str:
        """In small letters, and under any suffix of packing: `.csv` for `Words.CSV.gz`."""
        return split_suffix(self.name)[1]

    @property
    def is_mets(self) -> bool:
        """Whether it is a METS file, which gives the order of the pages beside it."""
        return self.name.lower().endswith("mets.xml")


class NoPage(VoytuiError):
    """An empty file, or a report: a folder may hold these beside its pages."""


def read_source(path: PathLike, encoding: str | None, stored: bytes | None = None) -> Source:
    """Return a file, folder or ZIP archive, decoded. `stored` is the file's bytes, if they are at hand."""
    name = name_of(path)
    where = None if str(path) == STANDARD_INPUT else str(Path(path).absolute())
    if stored is not None or not (where and Path(where).is_dir()):
        return _read_file(where, name, read_stored(path) if stored is None else stored, encoding)
    folder = Path(where)

    def read_page(within: str) -> Source:
        file = folder / within
        return _read_file(str(file), f"{name}/{within}", read_stored(file), encoding, is_page=True)

    return replace(_read_pages(name, files_in(folder, name), read_page), path=where)


def _read_pages(name: str, sizes: Mapping[str, int], read_page: Callable[[str], Source]) -> Source:
    files, others = choose_pages(sizes, name)
    pages = []
    size = 0
    digest = hashlib.sha256()
    for within in files:
        try:
            page = read_page(within)
        except NoPage:
            others.append(within)
            continue
        size += len(page.body) + len(page.styles or "")
        if size > MAX_BYTES:
            raise too_large(name)
        digest.update(f"{within}\0{page.sha256}\0".encode(errors="surrogateescape"))
        pages.append(page)
    if all(page.is_mets for page in pages):
        raise VoytuiError(f"{name} is a folder with no text in it. Give a file, or a folder of pages.")
    encodings = {page.encoding for page in pages if page.encoding}
    return Source(
        name,
        None,
        digest.hexdigest(),
        encoding=", ".join(sorted(encodings - {"ascii"} or encodings)) or None,
        notes=note_on(others, "that are not pages"),
        pages=tuple(pages),
    )


def _read_archive(name: str, archive: Archive, encoding: str | None) -> Source:
    def read_page(within: str) -> Source:
        return _read_file(None, f"{name}/{within}", archive.read(within), encoding, is_page=True)

    return _read_pages(name, archive.sizes, read_page)


def _read_file(
    where: str | None, name: str, stored: bytes, encoding: str | None, is_page: bool = False
) -> Source:
    sha256 = hashlib.sha256(stored).hexdigest()
    data, packing = (stored, None) if stored.startswith(ZIP) else unpack(stored, name)
    notes = [f"Unpacked from {packing}."] if packing else []
    if data.startswith(ZIP):
        archive = Archive(data, name)
        if part := next(filter(_WORD_BODY.fullmatch, archive.sizes), None):
            body = archive.read(part).decode("utf-8-sig", "replace")
            styles = archive.read(_WORD_STYLES) if _WORD_STYLES in archive.sizes else b"<styles/>"
            return Source(
                name, where, sha256, body, None, tuple(notes), styles.decode("utf-8-sig", "replace")
            )
        if not is_page:
            return replace(_read_archive(name, archive, encoding), path=where, sha256=sha256)
    if is_page and is_report(data):
        raise NoPage(name)
    refuse_binary(data, name)
    body, encoding = decode(data, encoding, name)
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
        raise NoPage(f"{name} is empty. Give a file that holds some text.")
    return Source(name, where, sha256, body, encoding, tuple(notes))
