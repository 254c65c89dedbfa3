"""A file's bytes as they are stored, within the limit on size."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from voytui.errors import VoytuiError
from voytui.files import MAX_BYTES, STANDARD_INPUT, PathLike, standard_input


def name_of(path: PathLike) -> str:
    """Return what messages call the input: its file's or folder's own name, or "standard input"."""
    if str(path) == STANDARD_INPUT:
        return "standard input"
    name = Path(path).name
    return name if name not in ("", "..") else Path(path).resolve().name or str(path)


def too_large(name: str) -> VoytuiError:
    """Return the error, for the caller to raise, for an input of over `MAX_BYTES` once unpacked."""
    return VoytuiError(
        f"{name} is over the limit of {MAX_BYTES >> 20} MB of unpacked text. Split it into parts."
    )


def check_file(path: PathLike) -> None:
    """The refusals that need no reading."""
    if str(path) != STANDARD_INPUT:
        with explained(path):
            if Path(path).stat().st_size > MAX_BYTES:
                raise too_large(name_of(path))


def read_stored(path: PathLike) -> bytes:
    """Return the bytes of a file or standard input, still packed. A file is cut at `MAX_BYTES` + 1."""
    check_file(path)
    if str(path) == STANDARD_INPUT:
        return standard_input()
    with explained(path), Path(path).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def sha256_of(path: PathLike, largest: int = MAX_BYTES) -> str | None:
    """None for a file that is larger or cannot be read, and for a pipe, which reading would empty."""
    try:
        if str(path) != STANDARD_INPUT and Path(path).is_file() and Path(path).stat().st_size <= largest:
            return hashlib.sha256(Path(path).read_bytes()).hexdigest()
    except OSError:
        pass
    return None


@contextmanager
def explained(path: PathLike) -> Iterator[None]:
    """Return a context in which an `OSError` becomes a `VoytuiError` with the path and a remedy."""
    try:
        yield
    except FileNotFoundError:
        raise VoytuiError(f"{path} does not exist. Check the name and the folder.") from None
    except OSError as error:
        raise VoytuiError(
            f"Cannot read {path}: {error.strerror}. Check the path and its permissions."
        ) from None
