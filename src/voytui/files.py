"""Where voytui keeps things, and how it writes a file without risk to what was there."""

import atexit
import hashlib
import os
import re
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Literal
from weakref import WeakKeyDictionary

import platformdirs

from voytui.errors import VoytuiError

PathLike = str | os.PathLike[str]
Content = str | bytes | Iterable[bytes]

MAX_BYTES = 256 * 2**20
STANDARD_INPUT = "-"
_piped: WeakKeyDictionary[BinaryIO, bytes] = WeakKeyDictionary()
_drafts: set[Path] = set()
# The run record of a report in prose or in JSON, and the first line of a key.
_REPORT = re.compile(rb'voytui \d\S{1,40}, with NumPy|"numpy": "[^"]{1,40}",\s+"sha256"|# voytui rules \d')


def standard_input() -> bytes:
    """What was piped in, up to a byte past the limit. It is kept, as a pipe can be read only once."""
    stream = sys.stdin.buffer
    if stream not in _piped:
        _piped[stream] = stream.read(MAX_BYTES + 1)
    return _piped[stream]


def user_folder(kind: Literal["config", "cache", "data"]) -> Path:
    """Return the user's folder of this kind: under `VOYTUI_HOME`, or else where the system has it."""
    if home := os.environ.get("VOYTUI_HOME"):
        return Path(home, kind)
    return Path(getattr(platformdirs, f"user_{kind}_dir")("voytui", appauthor=False))


def files_under(folder: Path) -> list[Path]:
    """Return every file at any depth, in order, but for hidden ones and a corpus's `index.tsv`."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and path.name != "index.tsv"
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def is_report(content: bytes) -> bool:
    """Return whether this is a report or a key that voytui wrote."""
    return (b"voytui " in content or b'"numpy"' in content) and _REPORT.search(content) is not None


def require_own_output(path: Path) -> None:
    """Refuse to replace a file that voytui did not write: it may be the one that feeds standard input."""
    with _explained(path):
        if path.is_file() and path.stat().st_size:
            content = path.read_bytes()
            receipt = _receipt_of(path)
            is_own = receipt.is_file() and receipt.read_bytes() == hashlib.sha256(content).digest()
            if not (is_own or is_report(content)):
                raise VoytuiError(
                    f"{path} exists, and may be the file that standard input comes from. "
                    "Choose another name, or replace it with --force."
                )


def record_own_output(path: Path) -> None:
    """Keep its checksum for `require_own_output`, as a table or a figure has no run record to be known by."""
    with suppress(OSError):
        if path.is_file():
            _receipt_of(path).parent.mkdir(parents=True, exist_ok=True)
            _receipt_of(path).write_bytes(hashlib.sha256(path.read_bytes()).digest())


def _receipt_of(path: Path) -> Path:
    return user_folder("cache") / "outputs" / hashlib.sha256(bytes(path.resolve())).hexdigest()


def check_writable(path: Path, inputs: Iterable[PathLike] = ()) -> None:
    """Refuse, before any work is done, an output that is an input or cannot be written.

    An input may be a file, a folder of them, or `-`.
    """
    with _explained(path):
        if path.is_dir():
            raise VoytuiError(f"{path} is a folder. Give a file name to write to.")
        inputs = list(inputs)
        if path.is_file() and _is_input(path, inputs):
            raise VoytuiError(f"{path} is an input, and is never overwritten. Choose another name.")
        if any(_would_be_a_page(path, Path(each)) for each in inputs):
            raise VoytuiError(f"{path} would be read as one more page of the text. Write it elsewhere.")
        if path.exists() and not os.access(path, os.W_OK):
            raise VoytuiError(f"{path} is read-only. Choose another name.")
        if not _is_stream(path):
            probe = _beside(path)
            probe.touch(exist_ok=False)
            probe.unlink()
            _drafts.discard(probe)


def _would_be_a_page(path: Path, folder: Path) -> bool:
    is_inside = folder.is_dir() and path.resolve().is_relative_to(folder.resolve())
    return is_inside and any(file.suffix == path.suffix for file in files_under(folder))


def _is_input(path: Path, inputs: list[PathLike]) -> bool:
    if STANDARD_INPUT in map(str, inputs):
        standard_input()
    # A pipe does not say which file feeds it, so that file is known by its content.
    for content in _piped.values():
        if content and path.stat().st_size == len(content) and path.read_bytes() == content:
            return True
    given = [Path(each) for each in inputs if str(each) != STANDARD_INPUT]
    files = (file for each in given for file in (files_under(each) if each.is_dir() else [each]))
    return any(file.exists() and path.samefile(file) for file in files)


@contextmanager
def sole_writer(path: Path) -> Iterator[None]:
    """Keep other runs of voytui from a file that is written bit by bit. A killed run holds no lock."""
    from filelock import FileLock, Timeout

    real = path.resolve()
    lock = FileLock(real.with_name(f".{real.name}.lock"), timeout=0)
    with _explained(path):
        try:
            lock.acquire()
        except Timeout:
            raise VoytuiError(
                f"Another run is writing {path}. Wait for it to finish, or choose another name."
            ) from None
    try:
        yield
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()


def write_atomically(path: Path, content: Content) -> None:
    """Readers see the old file or the whole new one, never a part."""
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    with _explained(path):
        draft = path if _is_stream(path) else _beside(path)
        try:
            with draft.open("wb") as file:
                file.writelines([data] if isinstance(data, bytes) else data)
            if draft != path:
                if path.exists():
                    draft.chmod(path.stat().st_mode)
                draft.replace(path.resolve())
        finally:
            if draft != path:
                draft.unlink(missing_ok=True)
                _drafts.discard(draft)


@atexit.register
def _remove_drafts() -> None:
    """A thread that is still writing at exit never reaches its own cleaning."""
    for draft in _drafts.copy():
        with suppress(OSError):
            draft.unlink()


def _is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()


def _beside(path: Path) -> Path:
    draft = path.resolve().with_name(f".voytui-{secrets.token_hex(6)}.part")
    _drafts.add(draft)
    return draft


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise VoytuiError(
            f"Cannot write {path}: {error.strerror}. Choose a folder that exists and is writable."
        ) from error
